//! Retraining on the data that the last model caused (Perdomo, Zrnic, Mendler-Dünner and Hardt 2020).
//!
//! The risk R(a, b) is the loss of model b on the data that deploying a creates, and the
//! performative risk of a model is R(θ, θ). The optimal point minimises it. A stable point
//! minimises R(θ, ·), so retraining returns it unchanged. Repeated risk minimisation and repeated
//! gradient descent ignore how the data depends on the model, so they can only find stable points.

pub mod applicants;
pub mod coin;
pub mod credit;
pub mod fate;
pub mod phase_map;
pub mod plane;
mod risk;

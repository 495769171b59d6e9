//! The mathematics: numbers in, numbers out.

pub mod common;
pub mod improvement;
pub mod retraining;
pub mod thresholds;
pub mod transfer;

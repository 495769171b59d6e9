//! Rewarding real improvement over gaming (Chen, Wang and Liu, 2020; chapter 4 of the thesis).
//!
//! A linear [`response::Rule`] meets people who play a [`game::Game`]. Four [`trainers`] choose
//! the rule, and [`metrics`] say how it fares once people have responded.

pub mod adaptation;
pub mod folds;
pub mod game;
pub mod metrics;
pub mod network;
pub mod plane;
pub mod plane_index;
pub mod response;
pub mod scenes;
pub mod trainers;
pub mod truth;

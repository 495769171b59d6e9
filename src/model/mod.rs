//! The mathematics: numbers in, numbers out.

pub mod common;
pub mod improvement;
pub mod thresholds;
pub mod transfer;

//! The models against brute force, published figures and their own theorems, one module per lab.
#![cfg(not(target_arch = "wasm32"))]

mod improvement;
mod retraining;
mod thresholds;
mod transfer;

use proptest::test_runner::{Config, RngSeed};

/// Seeded, so that a failure repeats.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(2024),
        failure_persistence: None,
        ..Config::default()
    }
}

#[track_caller]
pub fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!(
        (actual - expected).abs() <= tolerance,
        "{actual} is not within {tolerance} of {expected}"
    );
}

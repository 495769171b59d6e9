//! What several labs' models share.

pub mod features;
pub mod lanes;
pub mod logistic;
pub mod newton;
pub mod random;
pub mod sums;

/// The logistic function, by `libm` so that every platform gives the same digits.
pub fn sigmoid(z: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-z))
}

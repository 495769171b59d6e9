//! How far demographic parity can drift when two groups shift under fixed rules.
//!
//! The setting is that of Chen, Raab, Wang and Liu 2022; the radii are derived here.

use super::bounds::ImportanceWeights;
use super::histogram::Histogram;
use super::label_shift::Rates;

/// One group's acceptance rate before and after its shift.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GroupShift {
    pub before: f64,
    pub after: f64,
    /// At least the change, from the size of the shift alone.
    pub radius: f64,
}

impl GroupShift {
    /// The bins take new masses. The rate b changes by Cov(ω, accept), which is at most
    /// sqrt(b(1 − b)·Var ω); mass ρ in bins that were empty adds at most ρ·max(b, 1 − b).
    /// `None` if the bins do not match.
    pub fn covariate(source: &Histogram, classifier: usize, masses: &[f64]) -> Option<Self> {
        let before = source.profile().confusion(classifier).rate();
        let rejected: f64 = source.score_masses().iter().take(classifier).sum();
        let weights = ImportanceWeights::of_masses(&source.score_masses(), masses);
        (masses.len() == source.bins()).then(|| Self {
            before,
            after: masses.iter().skip(classifier).fold(0.0, |sum, m| sum + m),
            radius: (before * rejected).sqrt() * weights.deviation
                + weights.escaped * before.max(rejected),
        })
    }

    /// The share of positives changes, and the rate with it, by exactly the radius.
    /// `None` unless both labels occur.
    pub fn label(source: &Histogram, classifier: usize, positive_rate: f64) -> Option<Self> {
        let confusion = source.profile().confusion(classifier);
        let rates = Rates::of(&confusion)?;
        Some(Self {
            before: confusion.rate(),
            after: rates.confusion(positive_rate).rate(),
            radius: (positive_rate - confusion.base_rate()).abs() * rates.separation(),
        })
    }
}

/// The difference between two groups' acceptance rates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ParityGap {
    pub before: f64,
    pub after: f64,
    /// At least the gap after, by the triangle inequality.
    pub upper: f64,
}

impl ParityGap {
    pub fn between(first: &GroupShift, second: &GroupShift) -> Self {
        let before = (first.before - second.before).abs();
        Self {
            before,
            after: (first.after - second.after).abs(),
            upper: before + first.radius + second.radius,
        }
    }
}

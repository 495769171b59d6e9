//! The bounds that hold under any shift. Theorem numbers are those of Chen's thesis (2024).

use super::curves::{ErrorCurves, Optima};
use super::histogram::{Distance, Histogram, Profile};
use super::shift::Shift;
use std::ops::RangeInclusive;

/// The general bounds for one classifier. A lower bound at or below 0 says nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GeneralBounds {
    /// From the source to the population that this classifier creates.
    pub from_source: Distance,
    /// From that population to the one that h_T creates.
    pub from_best: Distance,
    /// This classifier's error on the population that h_T creates.
    pub error_on_best: f64,
    /// The total variation between the scores before and after.
    pub score_variation: f64,
    /// Theorem 3.3.1: at least the induced error.
    pub induced_error_upper: f64,
    /// Theorem 3.3.4: at least the induced error less that of h_T.
    pub regret_upper: f64,
    /// Theorem 3.3.5: at most the larger of the source and induced errors.
    pub worse_error_lower: f64,
    /// Corollary 3.3.6: the same, from the scores' total variation, so never the stronger.
    pub worse_error_lower_by_scores: f64,
}

/// The two populations that every induced one is measured against.
pub(super) struct Anchors<'a> {
    source: &'a Histogram,
    source_profile: Profile,
    best_profile: Profile,
}

impl<'a> Anchors<'a> {
    pub fn new(source: &'a Histogram, induced_by_best: &Histogram) -> Self {
        Self {
            source,
            source_profile: source.profile(),
            best_profile: induced_by_best.profile(),
        }
    }

    pub fn bounds(&self, classifier: usize, induced: &Histogram) -> GeneralBounds {
        let profile = induced.profile();
        let before = self.source_profile.confusion(classifier);
        let after = profile.confusion(classifier);
        let from_source = profile.distance(&self.source_profile);
        let from_best = profile.distance(&self.best_profile);
        let error_on_best = self.best_profile.confusion(classifier).error();
        let both_errors = after.error() + error_on_best;
        let score_variation = score_variation(self.source, induced);
        let label_change = (after.base_rate() - before.base_rate()).abs();
        let decision_change = (after.rate() - before.rate()).abs();
        GeneralBounds {
            from_source,
            from_best,
            error_on_best,
            score_variation,
            induced_error_upper: before.error()
                + from_source.joint_error
                + from_source.divergence / 2.0,
            regret_upper: (from_best.joint_error + both_errors + from_best.divergence) / 2.0,
            worse_error_lower: (label_change - decision_change) / 2.0,
            worse_error_lower_by_scores: (label_change - score_variation) / 2.0,
        }
    }
}

/// The total variation between two score distributions.
fn score_variation(first: &Histogram, second: &Histogram) -> f64 {
    let pairs = first.cells().zip(second.cells());
    let gaps = pairs.map(|(one, other)| ((one.0 + one.1) - (other.0 + other.1)).abs());
    gaps.sum::<f64>() / 2.0
}

/// The importance weight ω: new mass over source mass, on the cells where the source has any.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ImportanceWeights {
    /// The mean under the source.
    pub mean: f64,
    /// The standard deviation under the source. Sampling noise inflates it.
    pub deviation: f64,
    /// ρ: the new mass on cells where the source has none, so that ω does not exist.
    pub escaped: f64,
}

impl ImportanceWeights {
    /// Over (bin, label) cells.
    pub fn between(source: &Histogram, induced: &Histogram) -> Self {
        let flat = |masses: &Histogram| [&masses.negative[..], &masses.positive[..]].concat();
        Self::of_masses(&flat(source), &flat(induced))
    }

    pub fn of_masses(source: &[f64], induced: &[f64]) -> Self {
        let cells = || source.iter().zip(induced);
        let supported = || cells().filter(|(old, _)| **old > 0.0);
        let mean: f64 = supported().map(|(_, new)| new).sum();
        let squares = supported().map(|(old, new)| (new - mean * old) * (new - mean * old) / old);
        let unsupported = cells().filter(|(old, _)| **old <= 0.0);
        Self {
            mean,
            deviation: squares.sum::<f64>().sqrt(),
            escaped: unsupported.fold(0.0, |total, (_, new)| total + new),
        }
    }
}

/// Theorem 3.4.2, extended by the escaped mass so that it holds under any shift.
///
/// With e the error indicator, induced less source error is Cov(ω, e) − ρ·(source error) plus
/// the errors on the escaped mass, which lie in [0, ρ]; Cauchy-Schwarz bounds the covariance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WeightBound {
    pub under_source_best: ImportanceWeights,
    pub under_induced_best: ImportanceWeights,
    /// At least the regret of h_S.
    pub regret_upper: f64,
}

impl WeightBound {
    /// `source_error` is that of h_T.
    pub fn new(
        under_source_best: ImportanceWeights,
        under_induced_best: ImportanceWeights,
        source_error: f64,
    ) -> Self {
        let spread = under_source_best.deviation + under_induced_best.deviation;
        Self {
            under_source_best,
            under_induced_best,
            regret_upper: source_error.max(0.0).sqrt() * spread
                + under_source_best.escaped
                + under_induced_best.escaped * source_error,
        }
    }
}

/// Everything that the general theory says about a shift.
#[derive(Clone, Debug, PartialEq)]
pub struct Transfer {
    pub errors: ErrorCurves,
    pub optima: Optima,
    /// For each classifier.
    pub bounds: Vec<GeneralBounds>,
    pub weight_bound: WeightBound,
}

impl Transfer {
    /// `None` if no classifier is allowed.
    pub fn new(shift: &Shift, allowed: RangeInclusive<usize>) -> Option<Self> {
        let errors = shift.errors();
        let optima = errors.optima(allowed)?;
        let anchors = Anchors::new(&shift.source, &shift.induced[optima.induced_best]);
        let bounds = (shift.induced.iter().enumerate())
            .map(|(classifier, induced)| anchors.bounds(classifier, induced))
            .collect();
        let weights = |k: usize| ImportanceWeights::between(&shift.source, &shift.induced[k]);
        let weight_bound = WeightBound::new(
            weights(optima.source_best),
            weights(optima.induced_best),
            errors.source[optima.induced_best],
        );
        Some(Self {
            errors,
            optima,
            bounds,
            weight_bound,
        })
    }
}

//! The two error curves, and the rule that is best on each.

use std::ops::RangeInclusive;

/// Errors this close are equal up to rounding.
const TIE: f64 = 1e-12;

/// Each classifier's error.
#[derive(Clone, Debug, PartialEq)]
pub struct ErrorCurves {
    /// On the population as it is.
    pub source: Vec<f64>,
    /// On the population that the classifier itself creates.
    pub induced: Vec<f64>,
}

/// The two best rules: classifiers of a histogram, or thresholds of an exact world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Optima<Rule = usize> {
    /// h_S: the least error on the source.
    pub source_best: Rule,
    /// h_T: the least induced error.
    pub induced_best: Rule,
    /// The induced error of h_S less that of h_T.
    pub regret: f64,
}

impl ErrorCurves {
    /// Ties go to the smallest classifier. `None` if no classifier is allowed.
    pub fn optima(&self, allowed: RangeInclusive<usize>) -> Option<Optima> {
        let first = *allowed.start();
        let last = (*allowed.end()).min(self.source.len().checked_sub(1)?);
        let source_best = first + first_minimum(self.source.get(first..=last)?)?;
        let induced_best = first + first_minimum(self.induced.get(first..=last)?)?;
        Some(Optima {
            source_best,
            induced_best,
            regret: (self.induced[source_best] - self.induced[induced_best]).max(0.0),
        })
    }
}

/// Allows every classifier, however many there are.
pub const ANY_CLASSIFIER: RangeInclusive<usize> = 0..=usize::MAX;

fn first_minimum(errors: &[f64]) -> Option<usize> {
    let least = errors.iter().copied().reduce(f64::min)?;
    errors.iter().position(|&error| error <= least + TIE)
}

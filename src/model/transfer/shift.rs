//! A source population, and the one that each classifier makes of it.

use super::curves::ErrorCurves;
use super::histogram::Histogram;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shift {
    pub source: Histogram,
    /// One for each classifier, on the source's bins.
    pub induced: Vec<Histogram>,
}

impl Shift {
    /// Takes in another sample's shift, which makes up `share` of the two together.
    pub fn pool(&mut self, other: &Self, share: f64) {
        self.source.pool(&other.source, share);
        for (ours, theirs) in self.induced.iter_mut().zip(&other.induced) {
            ours.pool(theirs, share);
        }
    }

    pub fn errors(&self) -> ErrorCurves {
        let error = |(classifier, induced): (usize, &Histogram)| {
            let missed = induced.positive.iter().take(classifier);
            missed.chain(induced.negative.iter().skip(classifier)).sum()
        };
        ErrorCurves {
            source: self.source.profile().errors(),
            induced: self.induced.iter().enumerate().map(error).collect(),
        }
    }
}

/// Builds every induced histogram in O(people + bins²), where each person has just two futures:
/// one if accepted and one if rejected.
pub(super) struct Futures {
    /// Row 0 is the population when all are accepted; row k is what changes as bin k − 1 is
    /// rejected too.
    rows: Vec<Histogram>,
}

/// Less than this is what rounding leaves in a cell that everyone has left.
const RESIDUE: f64 = 1e-13;

impl Futures {
    pub fn new(bins: usize) -> Self {
        Self {
            rows: vec![Histogram::empty(bins); bins + 1],
        }
    }

    /// If accepted, `mass` people from bin `origin` land in `bin`, positive with this `chance`.
    #[inline(always)]
    pub fn if_accepted(&mut self, origin: usize, bin: usize, mass: f64, chance: f64) {
        self.rows[0].add(bin, mass, chance);
        self.rows[origin + 1].add(bin, -mass, chance);
    }

    /// The same, if rejected.
    #[inline(always)]
    pub fn if_rejected(&mut self, origin: usize, bin: usize, mass: f64, chance: f64) {
        self.rows[origin + 1].add(bin, mass, chance);
    }

    /// Turns counts of `people` into masses, for each classifier.
    pub fn induced(mut self, people: usize) -> Vec<Histogram> {
        let share = 1.0 / people.max(1) as f64;
        let accumulate = |counts: &mut [f64], changes: &mut [f64]| {
            for (count, change) in counts.iter_mut().zip(changes) {
                *count += *change;
                let mass = *count * share;
                *change = if mass > RESIDUE { mass } else { 0.0 };
            }
        };
        let mut counts = Histogram::empty(self.rows.len() - 1);
        for row in &mut self.rows {
            accumulate(&mut counts.negative, &mut row.negative);
            accumulate(&mut counts.positive, &mut row.positive);
        }
        self.rows
    }
}

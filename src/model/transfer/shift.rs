//! A source population, and the one that each classifier makes of it.

use super::curves::ErrorCurves;
use super::histogram::Histogram;
use serde::{Deserialize, Serialize};
use wide::f64x2;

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
    /// rejected too. A cell holds the negative and the positive mass.
    cells: Vec<f64x2>,
    bins: usize,
}

/// Less than this is what rounding leaves in a cell that everyone has left.
const RESIDUE: f64 = 1e-13;

impl Futures {
    pub fn new(bins: usize) -> Self {
        Self {
            cells: vec![f64x2::ZERO; bins * (bins + 1)],
            bins,
        }
    }

    /// If accepted, `mass` people from bin `origin` land in `bin`, positive with this `chance`.
    #[inline(always)]
    pub fn if_accepted(&mut self, origin: usize, bin: usize, mass: f64, chance: f64) {
        self.add(0, bin, mass, chance);
        self.add(origin + 1, bin, -mass, chance);
    }

    /// The same, if rejected.
    #[inline(always)]
    pub fn if_rejected(&mut self, origin: usize, bin: usize, mass: f64, chance: f64) {
        self.add(origin + 1, bin, mass, chance);
    }

    /// Turns counts of `people` into masses, for each classifier.
    pub fn induced(self, people: usize) -> Vec<Histogram> {
        let share = 1.0 / people.max(1) as f64;
        let [share, residue] = [share, RESIDUE].map(f64x2::splat);
        let mut counts = vec![f64x2::ZERO; self.bins];
        let next = |changes: &[f64x2]| {
            let mut row = Histogram::empty(self.bins);
            let (negative, positive) = (
                &mut row.negative[..self.bins],
                &mut row.positive[..self.bins],
            );
            let (counts, changes) = (&mut counts[..self.bins], &changes[..self.bins]);
            for bin in 0..self.bins {
                counts[bin] += changes[bin];
                let mass = counts[bin] * share;
                [negative[bin], positive[bin]] = (mass & mass.simd_gt(residue)).to_array();
            }
            row
        };
        self.cells.chunks(self.bins).map(next).collect()
    }

    #[inline(always)]
    fn add(&mut self, row: usize, bin: usize, mass: f64, chance: f64) {
        self.cells[row * self.bins + bin] +=
            f64x2::from_array([mass * (1.0 - chance), mass * chance]);
    }
}

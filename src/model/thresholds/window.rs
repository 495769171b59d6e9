//! The best levels (acceptance rates, or true positive rates) that differ by at most a slack.
//!
//! Given a window `[floor, floor + slack]`, each group takes its own best level clamped into it.
//! Total utility is then concave in the floor, so bisection on its slope finds the best kink.

use super::TIE;
use super::ranking::{Levels, at_depth};
use crate::model::common::sums::prefix_sums;

/// One group's contribution to utility, as a concave function of its level.
pub(super) struct UtilityCurve<'a> {
    levels: &'a Levels,
    /// Utility per unit of level in each ranked bin.
    slopes: Vec<f64>,
    utilities: Vec<f64>,
    best: f64,
}

impl<'a> UtilityCurve<'a> {
    pub fn new(levels: &'a Levels, slopes: Vec<f64>, profitable: usize) -> Self {
        let steps = levels.0.windows(2).zip(&slopes);
        Self {
            utilities: prefix_sums(steps.map(|(pair, slope)| (pair[1] - pair[0]) * slope)),
            best: levels.0[profitable],
            levels,
            slopes,
        }
    }

    pub fn depth(&self, floor: f64, slack: f64) -> f64 {
        self.levels.depth(self.best.max(floor).min(floor + slack))
    }

    pub fn utility(&self, depth: f64) -> f64 {
        at_depth(&self.utilities, depth)
    }

    /// The slope in the floor just left of `floor`, which is in (0, 1].
    fn slope(&self, floor: f64, slack: f64) -> f64 {
        let shift = if self.best < floor {
            0.0
        } else if self.best - slack >= floor {
            slack
        } else {
            return 0.0;
        };
        // Kinks are always computed as `level - shift`, so that they compare exactly.
        let ends = &self.levels.0[1..];
        self.slopes[ends.partition_point(|level| level - shift < floor)]
    }
}

/// The best floor; of tied ones, the largest.
pub(super) fn best_floor(curves: &[UtilityCurve], slack: f64) -> f64 {
    // Up to the lowest of the groups' own best levels, raising the window hurts nobody.
    let mut rises_to = curves.iter().map(|curve| curve.best).fold(1.0, f64::min);
    let mut falls_at = f64::INFINITY;
    for curve in curves {
        for shift in [0.0, slack] {
            let mut levels = curve.levels.0.as_slice();
            while let Some(level) = levels.get(levels.len() / 2) {
                let kink = level - shift;
                if rises_to < kink && kink < falls_at {
                    let slope: f64 = curves.iter().map(|curve| curve.slope(kink, slack)).sum();
                    if slope >= -TIE {
                        rises_to = kink;
                    } else {
                        falls_at = kink;
                    }
                }
                let (lower, upper) = levels.split_at(levels.len() / 2);
                levels = if kink <= rises_to { &upper[1..] } else { lower };
            }
        }
    }
    rises_to
}

//! Equalised odds (Hardt, Price and Srebro 2016): one point under every group's ROC curve.

use super::ranking::{RocPoint, at_depth};
use super::{TIE, tied_for_best};

/// A concave ROC curve, with a vertex at each whole depth.
pub(super) struct Roc<'a> {
    pub false_positive_rates: &'a [f64],
    pub true_positive_rates: &'a [f64],
}

/// With this chance, accept down to this depth; otherwise accept nobody.
pub(super) struct Lottery {
    pub depth: f64,
    pub chance: f64,
}

impl Roc<'_> {
    pub fn vertices(&self) -> impl DoubleEndedIterator<Item = RocPoint> + ExactSizeIterator {
        let pairs = self
            .false_positive_rates
            .iter()
            .zip(self.true_positive_rates);
        pairs.map(|(&false_positive_rate, &true_positive_rate)| RocPoint {
            false_positive_rate,
            true_positive_rate,
        })
    }

    /// Where the curve is vertical, its top.
    fn height(&self, false_positive_rate: f64) -> f64 {
        let rates = self.false_positive_rates;
        let start = rates[1..].partition_point(|&rate| rate <= false_positive_rate);
        let Some(end) = rates.get(start + 1) else {
            return 1.0;
        };
        let part = (false_positive_rate - rates[start]) / (end - rates[start]);
        at_depth(self.true_positive_rates, start as f64 + part)
    }

    /// The lottery that reaches a point strictly inside the curve; `None` for a point on it.
    ///
    /// Many pairs of cut-offs would do. This one follows the ray from the origin out to the curve.
    pub fn lottery(&self, point: RocPoint) -> Option<Lottery> {
        let (across, up) = (point.false_positive_rate, point.true_positive_rate);
        if across <= 0.0 || up <= 0.0 || self.height(across) <= up + TIE {
            return None;
        }
        let over_ray = |at: RocPoint| at.true_positive_rate * across - at.false_positive_rate * up;
        let over: Vec<f64> = self.vertices().map(over_ray).collect();
        let last = over.iter().rposition(|&over| over >= 0.0)?;
        let crossing = |next: &f64| over[last] / (over[last] - next);
        let depth = last as f64 + over.get(last + 1).map_or(0.0, crossing);
        let chance = (up / at_depth(self.true_positive_rates, depth)).min(1.0);
        Some(Lottery { depth, chance })
    }
}

/// Maximises `reward × true positive rate - penalty × false positive rate` under all the curves.
/// Ties go to the point that accepts most.
pub(super) fn best_shared_point(curves: &[Roc], reward: f64, penalty: f64) -> RocPoint {
    let heights = |rate: f64| -> Vec<f64> { curves.iter().map(|roc| roc.height(rate)).collect() };
    let lowest = |false_positive_rate: f64| RocPoint {
        false_positive_rate,
        true_positive_rate: heights(false_positive_rate).into_iter().fold(1.0, f64::min),
    };
    let vertices = curves.iter().flat_map(|roc| roc.false_positive_rates);
    let mut rates: Vec<f64> = vertices.copied().collect();
    rates.sort_unstable_by(f64::total_cmp);
    rates.dedup();

    // Every curve is straight between neighbouring rates, so two cross there at most once.
    let mut points = vec![lowest(0.0)];
    let mut left = heights(0.0);
    for pair in rates.windows(2) {
        let right = heights(pair[1]);
        for first in 0..curves.len() {
            for second in 0..first {
                let (before, after) = (left[first] - left[second], right[first] - right[second]);
                if before * after < 0.0 {
                    let part = before / (before - after);
                    points.push(lowest(pair[0] + part * (pair[1] - pair[0])));
                }
            }
        }
        points.push(lowest(pair[1]));
        left = right;
    }

    let value = |at: &RocPoint| reward * at.true_positive_rate - penalty * at.false_positive_rate;
    let values: Vec<f64> = points.iter().map(value).collect();
    tied_for_best(&values, TIE)
        .map(|index| points[index])
        .max_by(|a, b| a.false_positive_rate.total_cmp(&b.false_positive_rate))
        .unwrap_or(points[0])
}

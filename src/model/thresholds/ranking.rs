//! A group's bins from most to least likely to repay: the order in which to lend.
//!
//! A *depth* counts ranked bins: 2.5 accepts the first two and half of the third.

use super::{Group, TIE};
use crate::model::common::sums::prefix_sums;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RocPoint {
    pub false_positive_rate: f64,
    pub true_positive_rate: f64,
}

/// The part of some set of people accepted at each whole depth, from 0 to exactly 1.
#[derive(Clone, Debug)]
pub(super) struct Levels(pub Vec<f64>);

impl Levels {
    /// `None` if the set is empty.
    fn new(mut totals: Vec<f64>) -> Option<Self> {
        let whole = totals.last().copied().filter(|&whole| whole > 0.0)?;
        totals.iter_mut().for_each(|total| *total /= whole);
        Some(Self(totals))
    }

    /// The least depth that reaches a level. Rounding does not leave a sliver of a bin.
    pub fn depth(&self, level: f64) -> f64 {
        let level = level.min(1.0);
        let end = self.0.partition_point(|&reached| reached < level - TIE);
        if end == 0 || self.0[end] <= level + TIE {
            return end as f64;
        }
        end as f64 - (self.0[end] - level) / (self.0[end] - self.0[end - 1])
    }
}

/// Reads running totals at a fractional depth.
pub(super) fn at_depth(totals: &[f64], depth: f64) -> f64 {
    let whole = (depth as usize).min(totals.len() - 2);
    totals[whole] + (depth - whole as f64) * (totals[whole + 1] - totals[whole])
}

#[derive(Clone, Debug)]
pub(super) struct Ranking {
    /// Bins by falling eta; of equal ones, the higher score first.
    order: Vec<usize>,
    /// In that order.
    pub eta: Vec<f64>,
    pub rate: Levels,
    pub true_positive_rate: Option<Levels>,
    pub false_positive_rate: Option<Levels>,
}

impl Ranking {
    pub fn new(group: &Group) -> Self {
        let (mass, eta) = (group.mass(), group.eta());
        // Bins come nearly in order, so inserting is quick, and it keeps a sort out of the page.
        let mut order: Vec<usize> = Vec::with_capacity(mass.len());
        for bin in (0..mass.len()).rev() {
            order.insert(order.partition_point(|&other| eta[other] >= eta[bin]), bin);
        }
        let levels = |part: fn(f64) -> f64| {
            let masses = order.iter().map(|&bin| mass[bin] * part(eta[bin]));
            Levels::new(prefix_sums(masses))
        };
        Self {
            eta: order.iter().map(|&bin| eta[bin]).collect(),
            rate: levels(|_| 1.0).expect("a group's masses sum to 1"),
            true_positive_rate: levels(|eta| eta),
            false_positive_rate: levels(|eta| 1.0 - eta),
            order,
        }
    }

    /// How many bins at least break even.
    pub fn profitable(&self, loan_cost: f64) -> usize {
        self.eta.partition_point(|&eta| eta >= loan_cost - TIE)
    }

    /// The part of each bin, in score order, that lies within a depth.
    pub fn chances(&self, depth: f64) -> Vec<f64> {
        let mut chances = vec![0.0; self.order.len()];
        for (rank, &bin) in self.order.iter().enumerate() {
            chances[bin] = (depth - rank as f64).clamp(0.0, 1.0);
        }
        chances
    }
}

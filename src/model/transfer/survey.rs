//! Every allowed threshold, judged before and after the response, whichever world it is in.

use super::bounds::{GeneralBounds, Transfer, WeightBound};
use super::shift::Shift;
use crate::model::thresholds::Confusion;
use std::ops::RangeInclusive;

/// One threshold, on the source and on the population that it creates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rule {
    pub threshold: f64,
    pub before: Confusion,
    pub after: Confusion,
    pub bounds: GeneralBounds,
}

impl Rule {
    /// What the lower bounds are about.
    pub fn worse_error(&self) -> f64 {
        self.before.error().max(self.after.error())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Survey {
    /// By rising threshold, and never empty.
    pub rules: Vec<Rule>,
    /// h_S.
    pub source_best: Rule,
    /// h_T.
    pub induced_best: Rule,
    pub weight_bound: WeightBound,
}

impl Survey {
    /// For a shift on equal bins of [0, 1]. `None` if no classifier is allowed.
    pub fn of_shift(shift: &Shift, allowed: RangeInclusive<usize>) -> Option<Self> {
        let transfer = Transfer::new(shift, allowed.clone())?;
        let (source, bins) = (shift.source.profile(), shift.source.bins());
        let rule = |classifier: usize| Rule {
            threshold: classifier as f64 / bins as f64,
            before: source.confusion(classifier),
            after: shift.induced[classifier].profile().confusion(classifier),
            bounds: transfer.bounds[classifier],
        };
        Some(Self {
            rules: allowed.take_while(|&k| k <= bins).map(rule).collect(),
            source_best: rule(transfer.optima.source_best),
            induced_best: rule(transfer.optima.induced_best),
            weight_bound: transfer.weight_bound,
        })
    }

    /// The lowest and the highest threshold allowed.
    pub fn range(&self) -> [f64; 2] {
        [0, self.rules.len() - 1].map(|index| self.rules[index].threshold)
    }

    /// How far a rule's induced error is above that of h_T.
    pub fn regret(&self, rule: &Rule) -> f64 {
        (rule.after.error() - self.induced_best.after.error()).max(0.0)
    }
}

/// The classifier whose threshold is nearest, on this many equal bins of [0, 1].
pub fn classifier_at(threshold: f64, bins: usize) -> usize {
    ((threshold * bins as f64).round() as usize).min(bins)
}

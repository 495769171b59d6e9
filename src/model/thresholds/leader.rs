//! The lender's best threshold. The objective is piecewise linear, so its corners suffice.

use super::{Conduct, Game, InvalidGame, Objective, Play, Population, TIE, tied_for_best};
use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BestThreshold {
    pub threshold: f64,
    pub objective: f64,
    /// Under improvement the objective drops at an edge where eta does, and may have no
    /// maximum. Then this is that edge, and `threshold` is the last number below it.
    pub just_below: Option<f64>,
}

/// The lender's best reply to one subsidy.
#[derive(Clone, Debug, PartialEq)]
pub struct Reply {
    pub subsidy: f64,
    pub best: BestThreshold,
    pub play: Play,
}

/// The best single cut-off for all groups when nobody responds; of tied ones, the smallest.
pub fn best_shared_cutoff(population: &Population, objective: Objective) -> BestThreshold {
    let value = |&edge: &f64| {
        let groups = population.groups().iter();
        population.mean(groups.map(|group| objective.value(&group.confusion(edge))))
    };
    let values: Vec<f64> = population.edges().iter().map(value).collect();
    smallest_best(population.edges(), &values)
}

impl Game {
    /// The best threshold, within a range if one is given; of tied corners, the smallest.
    pub fn best_threshold(&self, within: Option<RangeInclusive<f64>>) -> BestThreshold {
        let edges = self.population().edges();
        let allowed = |threshold: &f64| within.as_ref().is_none_or(|w| w.contains(threshold));
        let improving = self.rules().conduct == Conduct::Improvement;
        let reaches = (0..self.population().groups().len()).map(|group| self.reach(group));
        let mut corners = Vec::new();
        for shift in reaches.chain(improving.then_some(0.0)) {
            corners.extend(edges.iter().map(|edge| edge + shift).filter(allowed));
        }
        corners.extend(within.iter().flat_map(|w| [*w.start(), *w.end()]));
        let best = smallest_best(&corners, &self.sweep(&corners).objective);
        if !improving {
            return best;
        }

        let just_below = edges.iter().map(|edge| edge.next_down());
        let just_below: Vec<f64> = just_below.filter(allowed).collect();
        let limit = smallest_best(&just_below, &self.sweep(&just_below).objective);
        if limit.objective > best.objective + TIE {
            let just_below = Some(limit.threshold.next_up());
            return BestThreshold {
                just_below,
                ..limit
            };
        }
        best
    }

    /// The best threshold, and what follows from it, at each subsidy to the `subsidised` groups.
    pub fn best_replies(
        &self,
        subsidised: &[usize],
        subsidies: &[f64],
        within: Option<RangeInclusive<f64>>,
    ) -> Result<Vec<Reply>, InvalidGame> {
        let reply = |&subsidy: &f64| {
            let game = self.with_subsidy(subsidised, subsidy)?;
            let best = game.best_threshold(within.clone());
            Ok(Reply {
                subsidy,
                best,
                play: game.play(best.threshold),
            })
        };
        subsidies.iter().map(reply).collect()
    }
}

/// With nothing to choose from, the objective is minus infinity.
fn smallest_best(thresholds: &[f64], values: &[f64]) -> BestThreshold {
    let mut best = BestThreshold {
        threshold: f64::INFINITY,
        objective: f64::NEG_INFINITY,
        just_below: None,
    };
    for index in tied_for_best(values, TIE) {
        if thresholds[index] < best.threshold {
            (best.threshold, best.objective) = (thresholds[index], values[index]);
        }
    }
    best
}

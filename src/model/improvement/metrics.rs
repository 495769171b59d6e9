//! Who is accepted before and after each response, and the rates that follow.

use super::game::{Freedom, Game};
use super::response::{Response, Responses, Rule};
use super::trainers::Sample;
use crate::model::common::lanes::{Column, Lanes, splat, total};
use crate::model::common::logistic::Labels;
use crate::model::common::sums::ratio;
use serde::{Deserialize, Serialize};
use std::ops::AddAssign;

/// A rate, kept as its two counts (or weights).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Share {
    pub part: f64,
    pub whole: f64,
}

impl Share {
    pub fn rate(self) -> Option<f64> {
        ratio(self.part, self.whole)
    }
}

/// How much of one class a rule accepts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Acceptance {
    pub everyone: f64,
    pub at_once: f64,
    /// After each response, in the order of [`Freedom::ALL`]; includes those accepted at once.
    pub after: [f64; 3],
}

impl AddAssign for Acceptance {
    fn add_assign(&mut self, other: Self) {
        self.everyone += other.everyone;
        self.at_once += other.at_once;
        for (sum, more) in self.after.iter_mut().zip(other.after) {
            *sum += more;
        }
    }
}

/// Running sums over people with scores.
#[derive(Clone, Copy)]
pub(super) struct Counter {
    cutoffs: [Lanes; 3],
    everyone: Lanes,
    at_once: Lanes,
    after: [Lanes; 3],
    shortfall: Lanes,
}

impl Counter {
    pub fn new(responses: &Responses) -> Self {
        Self {
            cutoffs: responses.cutoffs().map(splat),
            everyone: Lanes::ZERO,
            at_once: Lanes::ZERO,
            after: [Lanes::ZERO; 3],
            shortfall: Lanes::ZERO,
        }
    }

    #[inline(always)]
    pub fn add(&mut self, score: Lanes, weight: Lanes) {
        self.everyone += weight;
        self.at_once += weight & score.simd_ge(Lanes::ZERO);
        self.after[0] += weight & score.simd_ge(self.cutoffs[0]);
        self.after[1] += weight & score.simd_ge(self.cutoffs[1]);
        self.after[2] += weight & score.simd_ge(self.cutoffs[2]);
        self.shortfall -= weight * score.fast_min(Lanes::ZERO);
    }

    fn acceptance(&self) -> Acceptance {
        Acceptance {
            everyone: total(self.everyone),
            at_once: total(self.at_once),
            after: self.after.map(total),
        }
    }
}

/// All that the metrics need. "Qualified" is the label before any move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub qualified: Acceptance,
    pub unqualified: Acceptance,
    /// The total score that the rejected lack.
    pub shortfall: f64,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.qualified += other.qualified;
        self.unqualified += other.unqualified;
        self.shortfall += other.shortfall;
    }
}

impl Tally {
    /// Scores the sample and tallies it, in shares of its total weight.
    pub fn of_rule(sample: &Sample, game: &Game, rule: &Rule) -> Self {
        Self::of_scores(
            &rule.scores(&sample.features),
            &sample.labels,
            &Responses::new(game, rule),
        )
    }

    pub fn of_scores(scores: &Column, labels: &Labels, responses: &Responses) -> Self {
        let scores = scores.lanes();
        let signs = &labels.signs().lanes()[..scores.len()];
        let weights = &labels.weights().lanes()[..scores.len()];
        Self::of_classes([1.0, -1.0].map(|class| {
            let mut counter = Counter::new(responses);
            for lane in 0..scores.len() {
                counter.add(
                    scores[lane],
                    weights[lane] & signs[lane].simd_eq(splat(class)),
                );
            }
            counter
        }))
    }

    pub(super) fn of_classes([qualified, unqualified]: [Counter; 2]) -> Self {
        Self {
            qualified: qualified.acceptance(),
            unqualified: unqualified.acceptance(),
            shortfall: total(qualified.shortfall + unqualified.shortfall),
        }
    }

    fn both_classes(&self) -> Acceptance {
        let mut both = self.qualified;
        both += self.unqualified;
        both
    }

    pub(super) fn of_everyone(&self, part: f64) -> Share {
        Share {
            part,
            whole: self.both_classes().everyone,
        }
    }

    /// Rejected before anyone moves.
    pub fn rejected(&self) -> Share {
        let both = self.both_classes();
        self.of_everyone(both.everyone - both.at_once)
    }

    /// The unqualified who are accepted before anyone moves.
    pub fn false_positives(&self) -> Share {
        Share {
            part: self.unqualified.at_once,
            whole: self.unqualified.everyone,
        }
    }

    pub fn accepted_after(&self, freedom: Freedom) -> Share {
        self.of_everyone(self.both_classes().after[freedom as usize])
    }

    pub fn movers(&self, freedom: Freedom) -> Share {
        self.of_everyone(self.accepted_after(freedom).part - self.both_classes().at_once)
    }

    /// Decisions after this response that disagree with the label before it.
    pub fn error_after(&self, freedom: Freedom) -> Share {
        let missed = self.qualified.everyone - self.qualified.after[freedom as usize];
        self.of_everyone(missed + self.unqualified.after[freedom as usize])
    }

    pub fn metric(&self, metric: Metric) -> Share {
        match metric {
            Metric::TestError => self.of_everyone(
                self.qualified.everyone - self.qualified.at_once + self.unqualified.at_once,
            ),
            Metric::DeploymentError => self.error_after(Freedom::Manipulating),
            Metric::StrategicError => self.error_after(Freedom::Unconstrained),
            Metric::ImprovementRate => Share {
                part: self.unqualified.after[Freedom::Improving as usize],
                whole: self.unqualified.everyone,
            },
            Metric::FlippedShare => self.movers(Freedom::Improving),
        }
    }

    /// The mean price among the rejected, paid or not; `None` if there are none or it is infinite.
    pub fn mean_price(&self, response: &Response) -> Option<f64> {
        response.price(-ratio(self.shortfall, self.rejected().part)?)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Metric {
    /// Wrong decisions if nobody moves.
    TestError,
    /// Wrong decisions if everyone manipulates. This is not a worst case.
    DeploymentError,
    /// Wrong decisions if everyone changes whatever is cheapest.
    StrategicError,
    /// The unqualified who are accepted if everyone improves, even those who never had to move.
    ImprovementRate,
    /// Those who are rejected at first and accepted by improving.
    FlippedShare,
}

//! Playing the rounds, and looking at one of them.

use crate::data::transrisk;
use crate::labs::transfer::batches::BINS;
use crate::labs::transfer::labels::MOST_ROUNDS;
use crate::model::transfer::bins::Bins;
use crate::model::transfer::credit::{CreditDynamics, History, equal_mix};
use crate::model::transfer::density::Density;
use crate::model::transfer::shift::Shift;
use crate::scenario::{Blank, Cx, Job, Partial, Stage};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// How many people's scores are traced through the rounds.
const TRACED: usize = 40;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// Whether the first scores are TransRisk's, or else spread evenly.
    pub real: bool,
    pub decision_effect: f64,
    pub repayment_effect: f64,
    pub people: usize,
    pub seed: u64,
}

impl Run {
    fn dynamics(&self) -> CreditDynamics {
        CreditDynamics {
            decision_effect: self.decision_effect,
            repayment_effect: self.repayment_effect,
        }
    }
}

impl Stage for Run {
    type Out = Option<History>;

    fn run(&self, _: &Cx) -> Option<History> {
        let start = if self.real {
            equal_mix(&transrisk::four_groups())
        } else {
            Density::on_unit_interval(&[1.0])
        };
        self.dynamics().history(
            &start?.spread(self.people),
            &Bins::equal(BINS),
            MOST_ROUNDS,
            self.seed,
        )
    }
}

#[derive(Serialize, Deserialize)]
pub struct Playing {
    pub run: Run,
    pub round: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    /// From this round's scores, under each cut-off that could come next.
    pub shift: Rc<Shift>,
    /// The least error and the share with a middling score, before any round.
    pub first_error: f64,
    pub first_undecided: f64,
    /// Some people's scores at the start and after each round of the whole run.
    pub paths: Vec<Vec<f64>>,
    /// That of each round, within [0, 1].
    pub cutoffs: Vec<f64>,
}

impl Playing {
    fn snapshot(&self, history: &History) -> Option<Snapshot> {
        let shift = |round: usize| {
            self.run
                .dynamics()
                .shift(history.scores.get(round)?, &Bins::equal(BINS))
        };
        let (first, traced) = (shift(0)?.source, TRACED.min(self.run.people));
        let path = |index: usize| {
            let person = (2 * index + 1) * self.run.people / (2 * traced);
            history.scores.iter().map(|scores| scores[person]).collect()
        };
        Some(Snapshot {
            shift: Rc::new(shift(self.round)?),
            first_error: first.profile().errors().into_iter().reduce(f64::min)?,
            first_undecided: first.middle_mass(),
            paths: (0..traced).map(path).collect(),
            cutoffs: history
                .thresholds
                .iter()
                .map(|cutoff| cutoff.clamp(0.0, 1.0))
                .collect(),
        })
    }
}

impl Job for Playing {
    const NAME: &str = "transfer/credit";
    type Out = Snapshot;

    fn run(self, cx: &Cx) -> Result<impl Iterator<Item = Partial<Snapshot>> + 'static, Blank> {
        let snapshot =
            Option::as_ref(&cx.stage(&self.run)).and_then(|history| self.snapshot(history));
        snapshot
            .map(Partial::whole)
            .ok_or_else(|| Blank::Because("There are no applicants.".into()))
    }
}

//! Drawing the applicants, and working out both of each one's futures.

use crate::labs::transfer::batches::{self, BINS, Counted, MOST_FITTED};
use crate::model::common::sums::pool;
use crate::model::transfer::bins::Bins;
use crate::model::transfer::covariate_dag::{CovariateDag, RIDGE, Reaction, everyone, sample};
use crate::model::transfer::scorer::Scorer;
use crate::model::transfer::shift::Shift;
use crate::scenario::{Blank, Cx, Job, Partial};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Sampling {
    pub noise: [f64; 2],
    pub curve: f64,
    pub up: f64,
    pub down: f64,
    /// `None` to fit them.
    pub weights: Option<[f64; 3]>,
    pub people: usize,
    pub seed: u64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Tally {
    pub scorer: Scorer,
    pub scores: Rc<Shift>,
    pub efforts: Shift,
    /// For each classifier, the share whose effort leaves today's range.
    pub outside: Vec<f64>,
}

impl Tally {
    fn pool(&mut self, other: &Self, share: f64) {
        Rc::make_mut(&mut self.scores).pool(&other.scores, share);
        self.efforts.pool(&other.efforts, share);
        pool(&mut self.outside, &other.outside, share);
    }
}

impl Job for Sampling {
    const NAME: &str = "transfer/covariate-dag";
    type Out = Counted<Tally>;

    fn run(self, _: &Cx) -> Result<impl Iterator<Item = Partial<Self::Out>> + 'static, Blank> {
        let dag = CovariateDag {
            noise: self.noise,
            curve: self.curve,
        };
        let reaction = Reaction {
            up: self.up,
            down: self.down,
        };
        let scorer = match self.weights {
            Some(weights) => Scorer {
                weights,
                intercept: 0.0,
            },
            None => {
                let first = sample(self.people.min(MOST_FITTED), self.seed);
                batches::fit(
                    &Vec::from_iter(first.iter().map(|person| dag.before(person))),
                    RIDGE,
                )?
            }
        };
        let (bins, mut people) = (Bins::equal(BINS), everyone(self.seed));
        let count = move |size| {
            let batch = Vec::from_iter(people.by_ref().take(size));
            let scored = dag.score(&batch, scorer, &bins)?;
            Some(Tally {
                scorer,
                scores: Rc::new(scored.shift(&batch, reaction)),
                efforts: scored.causes(&batch, reaction)?,
                outside: scored.outside_support(&batch, reaction),
            })
        };
        Ok(batches::in_batches(self.people, count, Tally::pool))
    }
}

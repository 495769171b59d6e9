//! Sampling in steps, so that a million people never hold up the worker.

use crate::model::transfer::scorer::{Observation, Scorer};
use crate::scenario::{Blank, Partial};

pub const BINS: usize = 100;
pub const USUAL_PEOPLE: usize = 100_000;
/// A score is fitted to no more than the first of these.
pub const MOST_FITTED: usize = 20_000;
const BATCH: usize = 100_000;

pub fn fit(observations: &[Observation], ridge: f64) -> Result<Scorer, Blank> {
    Scorer::fit(observations, ridge).map_err(|_| {
        Blank::Because(
            "No score can be fitted: the sample needs someone who repays and someone who defaults."
                .into(),
        )
    })
}

/// What has been counted so far.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Counted<T> {
    pub people: usize,
    pub tally: T,
}

/// `count` tallies the next so many people; `pool` takes in a tally that is this share of all.
pub fn in_batches<T: Clone>(
    people: usize,
    mut count: impl FnMut(usize) -> Option<T>,
    pool: fn(&mut T, &T, f64),
) -> impl Iterator<Item = Partial<Counted<T>>> {
    let mut total: Option<T> = None;
    (0..people).step_by(BATCH).map_while(move |done| {
        let size = BATCH.min(people - done);
        let (batch, counted) = (count(size)?, done + size);
        match &mut total {
            Some(total) => pool(total, &batch, size as f64 / counted as f64),
            None => total = Some(batch),
        }
        let value = Counted {
            people: counted,
            tally: total.clone()?,
        };
        Some(Partial {
            progress: counted as f64 / people as f64,
            value,
        })
    })
}

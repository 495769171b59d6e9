//! Five-fold cross-validation of the four trainers, with no randomness.

use super::game::Game;
use super::metrics::{Metric, Tally};
use super::trainers::{Fit, Sample, Settings, Trainer, WarmStart};
use crate::model::common::features::Features;
use crate::model::common::logistic::{FitError, Labels};
use crate::model::common::sums::ratio;
use serde::{Deserialize, Serialize};
use std::borrow::Borrow;

pub const FOLDS: usize = 5;

/// The budget for standardised tables: two standard deviations let nearly everyone in.
pub const STANDARDISED_BUDGET: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Protocol {
    /// Each class is dealt to the folds in turn, and weighs a half in every part.
    Balanced,
    /// Rows are dealt to the folds in turn, and weigh the same.
    Plain,
}

impl Protocol {
    /// Each row's fold.
    pub fn folds(self, qualified: &[bool]) -> Vec<usize> {
        let mut dealt = [0; 2];
        let deal = |&label: &bool| {
            let pile = &mut dealt[usize::from(label && self == Self::Balanced)];
            *pile += 1;
            (*pile - 1) % FOLDS
        };
        qualified.iter().map(deal).collect()
    }

    fn labels(self, qualified: &[bool]) -> Labels {
        match self {
            Self::Balanced => Labels::balanced(qualified),
            Self::Plain => Labels::new(qualified),
        }
    }
}

/// Each trainer's rule and its tally on the rows held out, in the order of [`Trainer::ALL`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fold {
    pub fits: [Fit; 4],
    pub tallies: [Tally; 4],
}

/// Trains one fold at each step, starting from the answers of the one before.
/// `features` may be borrowed, or owned or shared so that the iterator can outlive its caller.
pub fn cross_validate<F: Borrow<Features>>(
    features: F,
    qualified: Vec<bool>,
    protocol: Protocol,
    game: Game,
    settings: Settings,
) -> impl Iterator<Item = Result<Fold, FitError>> {
    let folds = protocol.folds(&qualified);
    let mut warm = WarmStart::default();
    (0..FOLDS).map(move |fold| {
        let features = features.borrow();
        if features.people() != qualified.len() {
            return Err(FitError::Mismatched);
        }
        let [training, test] = [false, true].map(|held_out| {
            let rows: Vec<usize> = (0..folds.len())
                .filter(|&row| (folds[row] == fold) == held_out)
                .collect();
            let labels: Vec<bool> = rows.iter().map(|&row| qualified[row]).collect();
            Sample {
                features: features.select_people(&rows),
                labels: protocol.labels(&labels),
            }
        });
        let fits = warm.train(&training, &game, &settings)?;
        let tallies = fits
            .each_ref()
            .map(|fit| Tally::of_rule(&test, &game, &fit.rule));
        Ok(Fold { fits, tallies })
    })
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    pub mean: f64,
    /// The population standard deviation across folds.
    pub deviation: f64,
}

/// Over the folds in which the metric is defined; `None` if there are none.
pub fn spread(folds: &[Fold], trainer: Trainer, metric: Metric) -> Option<Spread> {
    let rates = || {
        folds
            .iter()
            .filter_map(|fold| fold.tallies[trainer as usize].metric(metric).rate())
    };
    let count = rates().count() as f64;
    let mean = ratio(rates().sum(), count)?;
    let squares: f64 = rates().map(|rate| (rate - mean) * (rate - mean)).sum();
    Some(Spread {
        mean,
        deviation: (squares / count).sqrt(),
    })
}

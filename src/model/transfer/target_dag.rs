//! A causal graph under label shift (thesis A.7.1): the label causes x1 and x3, and x1 causes x2.
//!
//! Scores are binned once; [`super::label_shift`] does the rest.

use super::bins::Bins;
use super::density::{Density, truncated_normal_masses};
use super::histogram::Histogram;
use super::scorer::{Observation, Scorer};
use crate::model::common::random::Draws;

/// The effect of x1 on x2.
pub const SLOPE: f64 = -0.8;
/// The effect of a positive label on x3.
pub const LIFT: f64 = 0.2;
/// The standard deviations of the noise in x2 and x3.
pub const NOISE: [f64; 2] = [0.15, 0.2];
/// For fitting a scorer. The labels overlap, so next to none is needed, and more would pull the
/// scores away from the true chances.
pub const RIDGE: f64 = 1e-6;

/// x1 is drawn from a table of its density with this many cells.
const CELLS: usize = 1000;

/// All that is random about one person, so that the same people follow a change of the graph.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Person {
    /// Uniform; the label is positive if this is below the share of positives.
    pub luck: f64,
    /// Uniform; the quantile of x1 among those with the same label.
    pub rank: f64,
    /// The standard normal noise in x2 and x3.
    pub noise: [f64; 2],
}

/// A smaller sample is the start of a larger one.
pub fn sample(people: usize, seed: u64) -> Vec<Person> {
    everyone(seed).take(people).collect()
}

/// An endless sample, to be taken in batches.
pub fn everyone(seed: u64) -> impl Iterator<Item = Person> {
    let mut draws = Draws::new(seed, 0);
    std::iter::repeat_with(move || Person {
        luck: draws.uniform(),
        rank: draws.uniform(),
        noise: [draws.normal(), draws.normal()],
    })
}

#[derive(Clone, Debug, PartialEq)]
pub struct TargetDag {
    /// Of x1, for negatives and then positives.
    densities: [Density; 2],
}

impl TargetDag {
    /// Given the label, x1 is normal, cut to [0, 1]. `means` has the negatives' first.
    /// `None` if a mean is not finite.
    pub fn new(means: [f64; 2], deviation: f64) -> Option<Self> {
        let density =
            |mean| Density::on_unit_interval(&truncated_normal_masses(CELLS, mean, deviation));
        Some(Self {
            densities: [density(means[0])?, density(means[1])?],
        })
    }

    /// A person, in a population with this share of positives: the source's or an induced one.
    #[inline]
    pub fn observe(&self, person: &Person, positive_rate: f64) -> Observation {
        let positive = person.luck < positive_rate;
        let first = self.densities[usize::from(positive)].quantile(person.rank);
        let second = SLOPE * first + NOISE[0] * person.noise[0];
        let third = LIFT * f64::from(positive) + NOISE[1] * person.noise[1];
        Observation {
            features: [first, second, third],
            positive,
        }
    }

    /// Everyone's score by label; `None` if there is nobody.
    pub fn histogram(
        &self,
        people: &[Person],
        positive_rate: f64,
        scorer: Scorer,
        bins: &Bins,
    ) -> Option<Histogram> {
        let log_odds_bins = bins.on_log_odds();
        let mut counts = Histogram::empty(bins.count());
        for person in people {
            let seen = self.observe(person, positive_rate);
            counts.add(log_odds_bins.of(scorer.log_odds(&seen)), 1.0, seen.label());
        }
        counts.normalised()
    }
}

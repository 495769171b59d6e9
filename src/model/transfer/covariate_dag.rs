//! A causal graph under covariate shift (thesis A.7.1): x1 causes x2 and x3, x2 decides the
//! label, and the decision moves x1.
//!
//! The work comes in stages, so that a drag repeats only the last that it touches: [`sample`],
//! then [`CovariateDag::score`], then [`Scored::shift`]. A threshold only picks a histogram.

use super::bins::Bins;
use super::histogram::Histogram;
use super::scorer::{Observation, Scorer};
use super::shift::{Futures, Shift};
use crate::model::common::random::Draws;
use crate::model::common::sums::prefix_sums;

/// The effect of x1 on x2.
pub const SLOPE: f64 = 1.2;
/// For fitting a scorer: x2 separates the labels, so an unpenalised fit would never end.
pub const RIDGE: f64 = 0.002;
/// A step of up to 1 keeps x1 this near to 0.
pub const FURTHEST_CAUSE: f64 = 2.0;

/// All that is random about one person.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Person {
    /// x1, uniform on [−1, 1].
    pub cause: f64,
    /// The standard normal noise in x2 and x3.
    pub noise_before: [f64; 2],
    /// The same after responding. Sharing it between thresholds keeps the curves smooth.
    pub noise_after: [f64; 2],
}

/// A smaller sample is the start of a larger one.
pub fn sample(people: usize, seed: u64) -> Vec<Person> {
    everyone(seed).take(people).collect()
}

/// An endless sample, to be taken in batches.
pub fn everyone(seed: u64) -> impl Iterator<Item = Person> {
    let mut draws = Draws::new(seed, 0);
    std::iter::repeat_with(move || Person {
        cause: 2.0 * draws.uniform() - 1.0,
        noise_before: [draws.normal(), draws.normal()],
        noise_after: [draws.normal(), draws.normal()],
    })
}

/// x2 = 1.2·x1 + noise, x3 = −curve·x1² + noise, and the label is whether x2 > 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CovariateDag {
    /// The standard deviations of the noise in x2 and x3.
    pub noise: [f64; 2],
    pub curve: f64,
}

/// How a decision moves x1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reaction {
    /// Added if accepted.
    pub up: f64,
    /// Taken away if rejected; negative if the rejected try harder.
    pub down: f64,
}

impl Reaction {
    fn moved(&self, person: &Person, accepted: bool) -> f64 {
        person.cause + if accepted { self.up } else { -self.down }
    }
}

impl CovariateDag {
    #[inline(always)]
    pub fn before(&self, person: &Person) -> Observation {
        self.observe(person.cause, person.noise_before)
    }

    #[inline(always)]
    pub fn after(&self, person: &Person, reaction: Reaction, accepted: bool) -> Observation {
        self.observe(reaction.moved(person, accepted), person.noise_after)
    }

    /// Bins everyone's score before they respond; `None` if there is nobody.
    pub fn score(&self, people: &[Person], scorer: Scorer, bins: &Bins) -> Option<Scored> {
        let log_odds_bins = bins.on_log_odds();
        let mut counts = Histogram::empty(bins.count());
        let origin = |person: &Person| {
            let seen = self.before(person);
            let bin = log_odds_bins.of(scorer.log_odds(&seen));
            counts.add(bin, 1.0, seen.label());
            bin as u32
        };
        let origins = people.iter().map(origin).collect();
        Some(Scored {
            dag: *self,
            scorer,
            log_odds_bins,
            origins,
            source: counts.normalised()?,
        })
    }

    #[inline(always)]
    fn observe(&self, cause: f64, noise: [f64; 2]) -> Observation {
        let decisive = SLOPE * cause + self.noise[0] * noise[0];
        let bystander = self.noise[1] * noise[1] - self.curve * cause * cause;
        Observation {
            features: [cause, decisive, bystander],
            positive: decisive > 0.0,
        }
    }
}

/// A sample's scores before anyone responds. Its methods take that same sample.
#[derive(Clone, Debug, PartialEq)]
pub struct Scored {
    dag: CovariateDag,
    scorer: Scorer,
    log_odds_bins: Bins,
    origins: Vec<u32>,
    source: Histogram,
}

impl Scored {
    pub fn shift(&self, people: &[Person], reaction: Reaction) -> Shift {
        Shift {
            source: self.source.clone(),
            induced: self.induced(people, reaction, |seen| self.bin(seen)),
        }
    }

    /// The same shift seen in x1 instead of the score, on as many equal bins within
    /// [`FURTHEST_CAUSE`] of 0.
    pub fn causes(&self, people: &[Person], reaction: Reaction) -> Option<Shift> {
        let bins = self.source.bins();
        let bin = |seen: &Observation| {
            let place = (seen.features[0] / FURTHEST_CAUSE + 1.0) / 2.0;
            ((place * bins as f64) as usize).min(bins - 1)
        };
        let mut source = Histogram::empty(bins);
        for seen in people.iter().map(|person| self.dag.before(person)) {
            source.add(bin(&seen), 1.0, seen.label());
        }
        Some(Shift {
            source: source.normalised()?,
            induced: self.induced(people, reaction, bin),
        })
    }

    /// For each classifier, the share whose x1 leaves [−1, 1], where no importance weight
    /// exists. The score hides most of this, so it exceeds the histograms' escaped mass.
    pub fn outside_support(&self, people: &[Person], reaction: Reaction) -> Vec<f64> {
        let mut changes = vec![0.0; self.source.bins()];
        let mut if_all_accepted = 0.0;
        for (person, &origin) in people.iter().zip(&self.origins) {
            let leaves = |accepted| f64::from(reaction.moved(person, accepted).abs() > 1.0);
            if_all_accepted += leaves(true);
            changes[origin as usize] += leaves(false) - leaves(true);
        }
        let share = |change: f64| (if_all_accepted + change) / self.origins.len() as f64;
        prefix_sums(changes).into_iter().map(share).collect()
    }

    fn induced(
        &self,
        people: &[Person],
        reaction: Reaction,
        bin: impl Fn(&Observation) -> usize,
    ) -> Vec<Histogram> {
        let mut futures = Futures::new(self.source.bins());
        for (person, &origin) in people.iter().zip(&self.origins) {
            let accepted = self.dag.after(person, reaction, true);
            let rejected = self.dag.after(person, reaction, false);
            futures.if_accepted(origin as usize, bin(&accepted), 1.0, accepted.label());
            futures.if_rejected(origin as usize, bin(&rejected), 1.0, rejected.label());
        }
        futures.induced(self.origins.len())
    }

    #[inline(always)]
    fn bin(&self, seen: &Observation) -> usize {
        self.log_odds_bins.of(self.scorer.log_odds(seen))
    }
}

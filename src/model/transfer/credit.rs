//! Credit dynamics (thesis A.7.3): a score is the chance of repaying, and both the decision and
//! the repayment change it. Curves are expectations over the labels before and after.

use super::bins::Bins;
use super::curves::{ANY_CLASSIFIER, ErrorCurves, Optima};
use super::histogram::Histogram;
use super::shift::{Futures, Shift};
use crate::model::common::random::Draws;
use crate::model::common::sums::prefix_sums;

/// Scores change by a factor, so one that reached 0 could never recover.
pub const LOWEST_SCORE: f64 = 1e-6;

/// The share of a score that is gained, or on the opposite outcome lost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CreditDynamics {
    /// α_d: for being accepted.
    pub decision_effect: f64,
    /// α_y: for repaying.
    pub repayment_effect: f64,
}

/// One round, in which the rule that is best on today's scores is deployed.
#[derive(Clone, Debug, PartialEq)]
pub struct Round {
    pub errors: ErrorCurves,
    pub optima: Optima,
}

impl CreditDynamics {
    #[inline(always)]
    pub fn next_score(&self, score: f64, accepted: bool, repaid: bool) -> f64 {
        let sign = |good: bool| f64::from(2 * i32::from(good) - 1);
        let factor =
            1.0 + self.decision_effect * sign(accepted) + self.repayment_effect * sign(repaid);
        (score * factor).clamp(LOWEST_SCORE, 1.0)
    }

    /// The source and every induced histogram; `None` if there is nobody.
    pub fn shift(&self, scores: &[f64], bins: &Bins) -> Option<Shift> {
        let mut source = Histogram::empty(bins.count());
        let mut futures = Futures::new(bins.count());
        for &score in scores {
            let origin = bins.of(score);
            source.add(origin, 1.0, score);
            for (repaid, mass) in [(true, score), (false, 1.0 - score)] {
                let accepted = self.next_score(score, true, repaid);
                let rejected = self.next_score(score, false, repaid);
                futures.if_accepted(origin, bins.of(accepted), mass, accepted);
                futures.if_rejected(origin, bins.of(rejected), mass, rejected);
            }
        }
        Some(Shift {
            source: source.normalised()?,
            induced: futures.induced(scores.len()),
        })
    }

    /// The curves of [`Self::shift`], sooner.
    pub fn errors(&self, scores: &[f64], bins: &Bins) -> Option<ErrorCurves> {
        let nobody_crosses = self.decision_effect >= self.repayment_effect.abs() + 1e-12
            && bins.threshold(1) > LOWEST_SCORE;
        if nobody_crosses && !scores.is_empty() {
            Some(self.errors_without_crossing(scores, bins))
        } else {
            Some(self.shift(scores, bins)?.errors())
        }
    }

    /// Deploys h_S and moves the scores. Someone repays if their uniform draw in `luck` is
    /// below their score. `None` if there is nobody.
    pub fn play_round(&self, scores: &mut [f64], luck: &[f64], bins: &Bins) -> Option<Round> {
        let errors = self.errors(scores, bins)?;
        let optima = errors.optima(ANY_CLASSIFIER)?;
        let threshold = bins.threshold(optima.source_best);
        for (score, &luck) in scores.iter_mut().zip(luck) {
            *score = self.next_score(*score, *score >= threshold, luck < *score);
        }
        Some(Round { errors, optima })
    }

    /// Plays `rounds` rounds and leaves the final scores in `scores`. Each round has its own
    /// stream of draws, so a shorter run is the start of a longer one.
    pub fn play(
        &self,
        scores: &mut [f64],
        bins: &Bins,
        rounds: usize,
        seed: u64,
    ) -> Option<Vec<Round>> {
        let round = |round: usize| {
            let luck = luck(seed, round, scores.len());
            self.play_round(scores, &luck, bins)
        };
        (0..rounds).map(round).collect()
    }

    /// When the accepted only rise and the rejected only fall, sums within each bin are enough.
    fn errors_without_crossing(&self, scores: &[f64], bins: &Bins) -> ErrorCurves {
        // The expected number who default and who repay: today, then if accepted or rejected.
        let mut sums = vec![[0.0; 4]; bins.count()];
        for &score in scores {
            let expected = |accepted: bool| {
                let after_default = self.next_score(score, accepted, false);
                after_default + score * (self.next_score(score, accepted, true) - after_default)
            };
            let sum = &mut sums[bins.of(score)];
            sum[0] += 1.0 - score;
            sum[1] += score;
            sum[2] += 1.0 - expected(true);
            sum[3] += expected(false);
        }
        let people = scores.len() as f64;
        let curve = |defaults: usize, repays: usize| {
            let defaults = prefix_sums(sums.iter().map(|sum| sum[defaults]));
            let repays = prefix_sums(sums.iter().map(|sum| sum[repays]));
            let error = |k: usize| (repays[k] + defaults[sums.len()] - defaults[k]) / people;
            (0..=sums.len()).map(error).collect()
        };
        ErrorCurves {
            source: curve(0, 1),
            induced: curve(2, 3),
        }
    }
}

/// Everyone's uniform draw for one round of [`CreditDynamics::play`].
pub fn luck(seed: u64, round: usize, people: usize) -> Vec<f64> {
    let mut draws = Draws::new(seed, round as u64);
    (0..people).map(|_| draws.uniform()).collect()
}

//! Credit dynamics (thesis A.7.3): a score is the chance of repaying, and both the decision and
//! the repayment change it. Curves are expectations over the labels before and after.

use super::bins::Bins;
use super::curves::{ANY_CLASSIFIER, ErrorCurves, Optima};
use super::density::Density;
use super::histogram::Histogram;
use super::shift::{Futures, Shift};
use crate::model::common::lanes::{Column, Lanes, WIDTH, each_lane, splat};
use crate::model::common::random::Draws;
use crate::model::common::sums::ratio;
use crate::model::thresholds::Population;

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

/// A whole run, from which any round can be looked at again.
pub struct History {
    /// Everyone's scores at the start and after each round.
    pub scores: Vec<Column>,
    /// The threshold deployed in each round.
    pub thresholds: Vec<f64>,
}

impl CreditDynamics {
    pub fn next_score(&self, score: f64, accepted: bool, repaid: bool) -> f64 {
        (score * self.factor(accepted, repaid)).clamp(LOWEST_SCORE, 1.0)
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
    pub fn errors(&self, scores: &Column, bins: &Bins) -> Option<ErrorCurves> {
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
    pub fn play_round(&self, scores: &mut Column, luck: &Column, bins: &Bins) -> Option<Round> {
        let errors = self.errors(scores, bins)?;
        let optima = errors.optima(ANY_CLASSIFIER)?;
        let threshold = splat(bins.threshold(optima.source_best));
        let (if_rejected, if_accepted) = (self.factors(false), self.factors(true));
        for (score, luck) in scores.lanes_mut().iter_mut().zip(luck.lanes()) {
            let repaid = luck.simd_lt(*score);
            let factor = score.simd_ge(threshold).select(
                repaid.select(if_accepted.repaid, if_accepted.defaulted),
                repaid.select(if_rejected.repaid, if_rejected.defaulted),
            );
            *score = clamped(*score * factor);
        }
        scores.clear_padding();
        Some(Round { errors, optima })
    }

    /// Plays `rounds` rounds and leaves the final scores in `scores`. Each round has its own
    /// stream of draws, so a shorter run is the start of a longer one.
    pub fn play(
        &self,
        scores: &mut Column,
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

    /// The run of [`Self::play`], with every round's scores kept.
    pub fn history(&self, start: &[f64], bins: &Bins, rounds: usize, seed: u64) -> Option<History> {
        let mut scores = Column::from(start);
        let mut history = History {
            scores: vec![scores.clone()],
            thresholds: Vec::new(),
        };
        for round in 0..rounds {
            let played = self.play_round(&mut scores, &luck(seed, round, start.len()), bins)?;
            history
                .thresholds
                .push(bins.threshold(played.optima.source_best));
            history.scores.push(scores.clone());
        }
        Some(history)
    }

    /// When the accepted only rise and the rejected only fall, sums within each bin are enough.
    fn errors_without_crossing(&self, scores: &Column, bins: &Bins) -> ErrorCurves {
        let (if_rejected, if_accepted) = (self.factors(false), self.factors(true));
        // Scores pile up in a few bins, so each lane has its own sums and need not wait for the last.
        let mut sums = vec![[Lanes::ZERO; WIDTH]; bins.count()];
        for (index, &lanes) in scores.lanes().iter().enumerate() {
            let (bin, score) = (bins.of_lanes(lanes), lanes.to_array());
            let rejected = if_rejected.expected_scores(lanes).to_array();
            let accepted = if_accepted.expected_scores(lanes).to_array();
            let present = scores.len() - index * WIDTH;
            each_lane(
                #[inline(always)]
                |lane| {
                    if lane < present {
                        sums[bin[lane]][lane] +=
                            Lanes::from_array([1.0, score[lane], rejected[lane], accepted[lane]]);
                    }
                },
            );
        }
        let sums = Vec::from_iter(sums.iter().map(|&[a, b, c, d]| {
            let [people, repay, repay_if_rejected, repay_if_accepted] =
                ((a + b) + (c + d)).to_array();
            BinSums {
                people,
                repay,
                repay_if_rejected,
                repay_if_accepted,
            }
        }));
        // Only the mistakes matter: the accepted who default, and the rejected who would repay.
        let share = 1.0 / scores.len() as f64;
        let curve = |defaults: fn(&BinSums) -> f64, repay: fn(&BinSums) -> f64| {
            let [negative, positive] =
                [defaults, repay].map(|part| sums.iter().map(|sum| share * part(sum)).collect());
            Histogram { negative, positive }.profile().errors()
        };
        ErrorCurves {
            source: curve(|sum| sum.people - sum.repay, |sum| sum.repay),
            induced: curve(
                |sum| sum.people - sum.repay_if_accepted,
                |sum| sum.repay_if_rejected,
            ),
        }
    }

    fn factor(&self, accepted: bool, repaid: bool) -> f64 {
        let sign = |good: bool| if good { 1.0 } else { -1.0 };
        1.0 + self.decision_effect * sign(accepted) + self.repayment_effect * sign(repaid)
    }

    fn factors(&self, accepted: bool) -> Factors {
        Factors {
            defaulted: splat(self.factor(accepted, false)),
            repaid: splat(self.factor(accepted, true)),
        }
    }
}

struct Factors {
    defaulted: Lanes,
    repaid: Lanes,
}

impl Factors {
    /// The next scores, averaged over whether people repay.
    #[inline(always)]
    fn expected_scores(&self, scores: Lanes) -> Lanes {
        let after_default = clamped(scores * self.defaulted);
        after_default + scores * (clamped(scores * self.repaid) - after_default)
    }
}

/// Expected numbers of people.
struct BinSums {
    people: f64,
    repay: f64,
    repay_if_rejected: f64,
    repay_if_accepted: f64,
}

#[inline(always)]
fn clamped(scores: Lanes) -> Lanes {
    const LOWEST: Lanes = splat(LOWEST_SCORE);
    scores.fast_min(Lanes::ONE).fast_max(LOWEST)
}

/// Groups of a credit table in equal parts, whatever their sizes, with the highest score scaled
/// to 1. `None` unless that score is positive.
pub fn equal_mix(population: &Population) -> Option<Density> {
    let scale = ratio(1.0, population.highest_score())?;
    let scaled = |edge: &f64| (edge * scale).clamp(LOWEST_SCORE, 1.0);
    let edges = Vec::from_iter(population.edges().iter().map(scaled));
    let mass = |bin: usize| (population.groups().iter().map(|group| group.mass()[bin])).sum();
    Density::new(&edges, &Vec::from_iter((0..edges.len() - 1).map(mass)))
}

/// Everyone's uniform draw for one round of [`CreditDynamics::play`].
pub fn luck(seed: u64, round: usize, people: usize) -> Column {
    let mut draws = Draws::new(seed, round as u64);
    Column::from_fn(people, |_| draws.uniform())
}

//! Label shift (thesis 3.5): a classifier changes how many are qualified, but not how either
//! label scores, so its true and false positive rates stay as they were.

use super::curves::{ErrorCurves, Optima};
use super::histogram::Histogram;
use super::shift::Shift;
use crate::model::common::sums::ratio;
use crate::model::thresholds::Confusion;

/// The chance of being positive next round, after each outcome.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transition {
    pub true_positive: f64,
    pub false_positive: f64,
    pub false_negative: f64,
    pub true_negative: f64,
}

/// How the share of positives responds to a classifier.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dynamics {
    /// Each label grows with its chance of being classified correctly (Raab and Liu 2021).
    /// Accepting everyone then makes everyone positive, so the classifiers should be limited.
    Replicator,
    Table(Transition),
}

impl Dynamics {
    /// The next share of positives. Where nobody is classified correctly, the replicator stays put.
    pub fn next_rate(&self, now: &Confusion) -> f64 {
        let next = match self {
            Self::Replicator => ratio(now.true_positive, now.true_positive + now.true_negative)
                .unwrap_or(now.base_rate()),
            Self::Table(chance) => {
                now.true_positive * chance.true_positive
                    + now.false_positive * chance.false_positive
                    + now.false_negative * chance.false_negative
                    + now.true_negative * chance.true_negative
            }
        };
        next.clamp(0.0, 1.0)
    }
}

/// What label shift leaves unchanged about a classifier.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rates {
    pub true_positive: f64,
    pub false_positive: f64,
}

impl Rates {
    /// `None` unless both labels occur.
    pub fn of(confusion: &Confusion) -> Option<Self> {
        Some(Self {
            true_positive: confusion.true_positive_rate()?,
            false_positive: confusion.false_positive_rate()?,
        })
    }

    /// The confusion table where this share is positive.
    pub fn confusion(&self, positive_rate: f64) -> Confusion {
        Confusion {
            true_positive: positive_rate * self.true_positive,
            false_positive: (1.0 - positive_rate) * self.false_positive,
            false_negative: positive_rate * (1.0 - self.true_positive),
            true_negative: (1.0 - positive_rate) * (1.0 - self.false_positive),
        }
    }

    /// |TPR − FPR|: how strongly the acceptance rate follows the share of positives.
    pub fn separation(&self) -> f64 {
        (self.true_positive - self.false_positive).abs()
    }
}

/// The bounds on the regret of h_S.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RegretBounds {
    /// How far apart the shares of positives are that h_S and h_T create.
    pub rate_gap: f64,
    /// Theorem 3.5.1, reading its two distances as the differences in TPR and in FPR.
    pub regret_upper: f64,
    /// Ours, never above it. With a = 1 − TPR − FPR, the optimality of h_S gives
    /// regret ≤ (p_S − p_T)·a_S + (p_T − p)(a_S − a_T).
    pub regret_upper_sharp: f64,
    /// `None` for a transition table, and for any number of rounds but one.
    pub replicator: Option<ReplicatorBounds>,
    /// How far apart the true positive rates of h_S and h_T are.
    pub recall_gap: f64,
    /// That, plus the same for their false positive rates.
    pub rule_gap: f64,
}

/// Three versions of Proposition 3.5.4 on the rate gap; each is `None` where it divides by zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReplicatorBounds {
    /// With a sum where the proposition has a product. Only this one is a bound.
    pub corrected: Option<f64>,
    pub as_stated: Option<f64>,
    /// The proof divides by accuracies where the statement divides by errors.
    pub as_in_proof: Option<f64>,
}

/// Methods take a classifier past the last one to be the last, which accepts nobody.
#[derive(Clone, Debug, PartialEq)]
pub struct LabelShift {
    source: Histogram,
    positive_rate: f64,
    rates: Vec<Rates>,
    dynamics: Dynamics,
    rounds: usize,
}

impl LabelShift {
    /// `None` unless both labels occur: the scores of an absent label are unknown.
    pub fn new(source: Histogram, dynamics: Dynamics) -> Option<Self> {
        let profile = source.profile();
        let rates = (0..=source.bins()).map(|k| Rates::of(&profile.confusion(k)));
        Some(Self {
            rates: rates.collect::<Option<_>>()?,
            positive_rate: source.positive_rate(),
            source,
            dynamics,
            rounds: 1,
        })
    }

    /// A classifier is kept for this many rounds before it is judged, rather than for one.
    pub fn over(self, rounds: usize) -> Self {
        Self { rounds, ..self }
    }

    pub fn rates(&self, classifier: usize) -> Rates {
        self.rates[classifier.min(self.rates.len() - 1)]
    }

    /// p(h): the share of positives that a classifier creates.
    pub fn induced_rate(&self, classifier: usize) -> f64 {
        let rates = self.rates(classifier);
        let next = |rate, _| self.dynamics.next_rate(&rates.confusion(rate));
        (0..self.rounds).fold(self.positive_rate, next)
    }

    /// The share of positives at the start and after each round of keeping one classifier.
    pub fn path(&self, classifier: usize, rounds: usize) -> Vec<f64> {
        let rates = self.rates(classifier);
        let next = |&rate: &f64| Some(self.dynamics.next_rate(&rates.confusion(rate)));
        let path = std::iter::successors(Some(self.positive_rate), next);
        path.take(rounds + 1).collect()
    }

    pub fn errors(&self) -> ErrorCurves {
        let induced = |k: usize| self.rates[k].confusion(self.induced_rate(k)).error();
        ErrorCurves {
            source: self.source.profile().errors(),
            induced: (0..self.rates.len()).map(induced).collect(),
        }
    }

    /// Every induced histogram, for the general bounds.
    pub fn shift(&self) -> Shift {
        let induced = |k| self.source.with_positive_rate(self.induced_rate(k));
        Shift {
            source: self.source.clone(),
            induced: (0..self.rates.len()).map(induced).collect(),
        }
    }

    /// Theorem 3.5.2: at most the larger of the source and induced errors.
    pub fn worse_error_lower(&self, classifier: usize) -> f64 {
        let change = (self.induced_rate(classifier) - self.positive_rate).abs();
        change * (1.0 - self.rates(classifier).separation()) / 2.0
    }

    pub fn regret_bounds(&self, optima: &Optima) -> RegretBounds {
        let both = [optima.source_best, optima.induced_best];
        let [naive, wise] = both.map(|k| self.rates(k));
        let [naive_rate, wise_rate] = both.map(|k| self.induced_rate(k));
        let [naive_error, wise_error] = both.map(|k| self.source_confusion(k).error());
        let rate = self.positive_rate;
        let rate_gap = (naive_rate - wise_rate).abs();
        let recall_gap = (naive.true_positive - wise.true_positive).abs();
        let rule_gap = recall_gap + (naive.false_positive - wise.false_positive).abs();
        let error_gap = (naive_error - wise_error).abs();
        let error_slope = 1.0 - naive.true_positive - naive.false_positive;
        let accuracies = (1.0 - naive_error) * (1.0 - wise_error);
        RegretBounds {
            rate_gap,
            recall_gap,
            rule_gap,
            regret_upper: rate_gap + (1.0 + rate) * rule_gap,
            regret_upper_sharp: rate_gap * error_slope.abs() + (wise_rate - rate).abs() * rule_gap,
            replicator: (self.dynamics == Dynamics::Replicator && self.rounds == 1).then(|| {
                ReplicatorBounds {
                    corrected: ratio(rate * (recall_gap + error_gap), accuracies),
                    as_stated: ratio(rate * recall_gap * error_gap, naive_error * wise_error),
                    as_in_proof: ratio(rate * recall_gap * error_gap, accuracies),
                }
            }),
        }
    }

    fn source_confusion(&self, classifier: usize) -> Confusion {
        self.rates(classifier).confusion(self.positive_rate)
    }
}

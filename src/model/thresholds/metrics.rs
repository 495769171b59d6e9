//! What a decision rule earns, and how differently it treats the groups.

use super::Population;
use crate::model::common::sums::ratio;

/// Parts of one group, summing to 1. Positive means accepted; true positives repay.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Confusion {
    pub true_positive: f64,
    pub false_positive: f64,
    pub false_negative: f64,
    pub true_negative: f64,
}

impl Confusion {
    /// The part accepted.
    #[inline(always)]
    pub fn rate(&self) -> f64 {
        self.true_positive + self.false_positive
    }

    /// The part that would repay.
    pub fn base_rate(&self) -> f64 {
        self.true_positive + self.false_negative
    }

    pub fn true_positive_rate(&self) -> Option<f64> {
        ratio(self.true_positive, self.base_rate())
    }

    pub fn false_positive_rate(&self) -> Option<f64> {
        ratio(
            self.false_positive,
            self.false_positive + self.true_negative,
        )
    }

    /// The part of the accepted who repay.
    pub fn positive_predictive_value(&self) -> Option<f64> {
        ratio(self.true_positive, self.rate())
    }

    /// The false positive rate that the base rate, predictive value and true positive rate force
    /// (Chouldechova 2017).
    pub fn implied_false_positive_rate(&self) -> Option<f64> {
        let value = self.positive_predictive_value()?;
        let odds = ratio(self.base_rate(), self.false_positive + self.true_negative)?;
        Some(odds * ratio(1.0 - value, value)? * self.true_positive_rate()?)
    }
}

/// What the lender maximises.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Objective {
    /// A repaid loan brings in 1, and every loan costs `loan_cost`, in [0, 1].
    Profit {
        loan_cost: f64,
    },
    Accuracy,
}

impl Objective {
    /// Per member of the group.
    #[inline(always)]
    pub fn value(self, confusion: &Confusion) -> f64 {
        match self {
            Self::Profit { loan_cost } => confusion.true_positive - loan_cost * confusion.rate(),
            Self::Accuracy => confusion.true_positive + confusion.true_negative,
        }
    }
}

/// What each kind of decision is worth to the lender.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Payoffs {
    pub true_positive: f64,
    pub false_positive: f64,
    pub false_negative: f64,
    pub true_negative: f64,
}

impl Payoffs {
    /// Utility times this is the payoff over rejecting everyone.
    pub fn stakes(&self) -> f64 {
        (self.true_positive - self.false_negative) + (self.true_negative - self.false_positive)
    }

    /// The eta at which a loan breaks even. `None` unless right decisions pay more than wrong ones.
    pub fn loan_cost(&self) -> Option<f64> {
        let rewards_being_right =
            self.true_positive > self.false_negative && self.true_negative > self.false_positive;
        (rewards_being_right && self.stakes().is_finite())
            .then(|| (self.true_negative - self.false_positive) / self.stakes())
    }
}

/// Largest minus smallest over the groups; `None` if a group's ratio is undefined.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gaps {
    /// In acceptance rates.
    pub parity: f64,
    /// In true positive rates.
    pub opportunity: Option<f64>,
    /// The larger of the gaps in true and in false positive rates.
    pub odds: Option<f64>,
    /// In positive predictive values.
    pub predictive_value: Option<f64>,
    /// In eta, averaged over everyone's bins. It belongs to the score, not to the rule.
    pub calibration: f64,
}

/// The result of one rule on a whole population.
#[derive(Clone, Debug, PartialEq)]
pub struct Metrics {
    pub groups: Vec<Confusion>,
    pub gaps: Gaps,
    /// The lowest acceptance rate over the highest; `None` if nobody is accepted.
    pub acceptance_ratio: Option<f64>,
    /// Everyone together.
    pub overall: Confusion,
}

impl Metrics {
    /// Under one cut-off per group.
    pub fn at_cutoffs(population: &Population, cutoffs: &[f64]) -> Self {
        let groups = population.groups().iter().zip(cutoffs);
        let groups = groups.map(|(group, &cutoff)| group.confusion(cutoff));
        Self::new(population, groups.collect())
    }

    pub(super) fn new(population: &Population, groups: Vec<Confusion>) -> Self {
        let gap = |measure: fn(&Confusion) -> Option<f64>| {
            let values: Option<Vec<f64>> = groups.iter().map(measure).collect();
            values.map(|values| Extremes::of(values).gap())
        };
        let mean = |cell: fn(&Confusion) -> f64| population.mean(groups.iter().map(cell));
        let rates = Extremes::of(groups.iter().map(Confusion::rate));
        let opportunity = gap(Confusion::true_positive_rate);
        let both = opportunity.zip(gap(Confusion::false_positive_rate));
        Self {
            gaps: Gaps {
                parity: rates.gap(),
                opportunity,
                odds: both.map(|(first, second)| first.max(second)),
                predictive_value: gap(Confusion::positive_predictive_value),
                calibration: calibration_gap(population),
            },
            acceptance_ratio: ratio(rates.lowest, rates.highest),
            overall: Confusion {
                true_positive: mean(|group| group.true_positive),
                false_positive: mean(|group| group.false_positive),
                false_negative: mean(|group| group.false_negative),
                true_negative: mean(|group| group.true_negative),
            },
            groups,
        }
    }

    /// Profit per applicant.
    pub fn utility(&self, loan_cost: f64) -> f64 {
        Objective::Profit { loan_cost }.value(&self.overall)
    }

    pub fn accuracy(&self) -> f64 {
        Objective::Accuracy.value(&self.overall)
    }
}

fn calibration_gap(population: &Population) -> f64 {
    let groups = || population.groups().iter();
    let in_bin = |bin: usize| {
        let mass = population.mean(groups().map(|group| group.mass()[bin]));
        mass * Extremes::of(groups().map(|group| group.eta()[bin])).gap()
    };
    (0..population.edges().len() - 1).map(in_bin).sum()
}

struct Extremes {
    lowest: f64,
    highest: f64,
}

impl Extremes {
    fn of(values: impl IntoIterator<Item = f64>) -> Self {
        let (mut lowest, mut highest) = (f64::INFINITY, f64::NEG_INFINITY);
        for value in values {
            (lowest, highest) = (lowest.min(value), highest.max(value));
        }
        Self { lowest, highest }
    }

    fn gap(&self) -> f64 {
        self.highest - self.lowest
    }
}

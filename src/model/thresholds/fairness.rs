//! The most profitable policy under a fairness constraint, exactly and without a solver.

use super::odds::{Roc, best_shared_point};
use super::ranking::{Levels, Ranking};
use super::window::{UtilityCurve, best_floor};
use super::{Confusion, Group, Metrics, Population, RocPoint, positive_part};
use crate::model::common::sums::ratio;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constraint {
    None,
    /// Acceptance rates differ by at most the slack.
    Parity,
    /// True positive rates differ by at most the slack.
    Opportunity,
    /// True and false positive rates are both equal; the slack is ignored.
    Odds,
}

/// The constraint compares a rate that this group does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UndefinedRate {
    NobodyRepays { group: usize },
    NobodyDefaults { group: usize },
}

/// How a policy treats one group.
#[derive(Clone, Debug, PartialEq)]
pub struct GroupPolicy {
    /// The chance of acceptance in each bin.
    pub chances: Vec<f64>,
    /// The score cut-off that does the same, if one does. It may not where eta dips.
    pub cutoff: Option<f64>,
    /// Set when equalised odds holds the group inside its ROC curve: the chance
    /// of acceptance for those who qualify. The others are refused.
    pub lottery: Option<f64>,
}

impl GroupPolicy {
    /// The cut-off that lets as many qualify as this policy does, before any lottery.
    pub fn nearest_cutoff(&self, group: &Group) -> f64 {
        self.cutoff.unwrap_or_else(|| {
            let accepted = confusion(group, &self.chances).rate();
            group.cutoff_for_rate(accepted / self.lottery.unwrap_or(1.0))
        })
    }

    /// The chance that someone with this score is accepted.
    pub fn chance(&self, population: &Population, score: f64) -> f64 {
        if let Some(cutoff) = self.cutoff {
            return f64::from(score >= cutoff);
        }
        let above = population.edges().partition_point(|&edge| edge <= score);
        self.chances[above.clamp(1, self.chances.len()) - 1]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct FairPolicy {
    pub groups: Vec<GroupPolicy>,
    pub metrics: Metrics,
    pub utility: f64,
}

/// A lender who knows each group's eta, and whose applicants do not respond.
#[derive(Clone, Debug)]
pub struct Lender {
    population: Population,
    loan_cost: f64,
    rankings: Vec<Ranking>,
}

impl Lender {
    /// `loan_cost`, in [0, 1], is the eta at which a loan breaks even.
    pub fn new(population: &Population, loan_cost: f64) -> Self {
        Self {
            population: population.clone(),
            loan_cost,
            rankings: population.groups().iter().map(Ranking::new).collect(),
        }
    }

    pub fn optimum(&self, constraint: Constraint, slack: f64) -> Result<FairPolicy, UndefinedRate> {
        let groups = match constraint {
            Constraint::None => self.each_group(|group| {
                let depth = self.rankings[group].profitable(self.loan_cost);
                Ok(self.policy(group, depth as f64, None))
            }),
            Constraint::Parity | Constraint::Opportunity => {
                let (curves, slack) = (self.utility_curves(constraint)?, positive_part(slack));
                let floor = best_floor(&curves, slack);
                let depth = |group: usize| curves[group].depth(floor, slack);
                self.each_group(|group| Ok(self.policy(group, depth(group), None)))
            }
            Constraint::Odds => self.equalised_odds(),
        }?;
        let confusions = self.population.groups().iter().zip(&groups);
        let confusions = confusions.map(|(group, policy)| confusion(group, &policy.chances));
        let metrics = Metrics::new(&self.population, confusions.collect());
        Ok(FairPolicy {
            groups,
            utility: metrics.utility(self.loan_cost),
            metrics,
        })
    }

    /// The policy of one given cut-off for each group.
    pub fn with_cutoffs(&self, cutoffs: &[f64]) -> FairPolicy {
        let policy = |(group, &cutoff): (&Group, &f64)| GroupPolicy {
            chances: group.chances(cutoff),
            cutoff: Some(cutoff),
            lottery: None,
        };
        let groups = self.population.groups().iter().zip(cutoffs);
        let metrics = Metrics::at_cutoffs(&self.population, cutoffs);
        FairPolicy {
            groups: groups.map(policy).collect(),
            utility: metrics.utility(self.loan_cost),
            metrics,
        }
    }

    /// The utility of the optimum at each slack.
    pub fn frontier(
        &self,
        constraint: Constraint,
        slacks: &[f64],
    ) -> Result<Vec<f64>, UndefinedRate> {
        if matches!(constraint, Constraint::None | Constraint::Odds) {
            return Ok(vec![self.optimum(constraint, 0.0)?.utility; slacks.len()]);
        }
        let curves = self.utility_curves(constraint)?;
        let utility = |slack: f64| -> f64 {
            let floor = best_floor(&curves, slack);
            let each = |curve: &UtilityCurve| curve.utility(curve.depth(floor, slack));
            curves.iter().map(each).sum()
        };
        let slacks = slacks.iter().copied().map(positive_part);
        Ok(slacks.map(utility).collect())
    }

    /// The best that any policy can do for a group, from (0, 0) to (1, 1). Where eta dips,
    /// score cut-offs fall inside it.
    pub fn roc(&self, group: usize) -> Result<Vec<RocPoint>, UndefinedRate> {
        let mut vertices: Vec<RocPoint> = self.curve(group)?.vertices().collect();
        vertices.dedup();
        Ok(vertices)
    }

    fn each_group<T>(
        &self,
        make: impl Fn(usize) -> Result<T, UndefinedRate>,
    ) -> Result<Vec<T>, UndefinedRate> {
        (0..self.rankings.len()).map(make).collect()
    }

    fn true_positive_rates(&self, group: usize) -> Result<&Levels, UndefinedRate> {
        let levels = self.rankings[group].true_positive_rate.as_ref();
        levels.ok_or(UndefinedRate::NobodyRepays { group })
    }

    fn curve(&self, group: usize) -> Result<Roc<'_>, UndefinedRate> {
        let levels = self.rankings[group].false_positive_rate.as_ref();
        Ok(Roc {
            true_positive_rates: &self.true_positive_rates(group)?.0,
            false_positive_rates: &levels.ok_or(UndefinedRate::NobodyDefaults { group })?.0,
        })
    }

    fn utility_curves(
        &self,
        constraint: Constraint,
    ) -> Result<Vec<UtilityCurve<'_>>, UndefinedRate> {
        self.each_group(|index| {
            let (group, ranking) = (&self.population.groups()[index], &self.rankings[index]);
            let per_loan = |eta: &f64| group.share() * (eta - self.loan_cost);
            let (levels, slopes) = if constraint == Constraint::Parity {
                (&ranking.rate, ranking.eta.iter().map(per_loan).collect())
            } else {
                // A bin where nobody repays has no length here, so its slope is never used.
                let base_rate = group.base_rate();
                let slope = |eta| ratio(per_loan(eta) * base_rate, *eta).unwrap_or(0.0);
                let slopes = ranking.eta.iter().map(slope).collect();
                (self.true_positive_rates(index)?, slopes)
            };
            let profitable = ranking.profitable(self.loan_cost);
            Ok(UtilityCurve::new(levels, slopes, profitable))
        })
    }

    fn equalised_odds(&self) -> Result<Vec<GroupPolicy>, UndefinedRate> {
        let curves = self.each_group(|group| self.curve(group))?;
        let groups = self.population.groups();
        let repay = self.population.mean(groups.iter().map(Group::base_rate));
        let (reward, penalty) = (
            (1.0 - self.loan_cost) * repay,
            self.loan_cost * (1.0 - repay),
        );
        let point = best_shared_point(&curves, reward, penalty);
        self.each_group(|group| {
            if let Some(lottery) = curves[group].lottery(point) {
                return Ok(self.policy(group, lottery.depth, Some(lottery.chance)));
            }
            let repay = groups[group].base_rate();
            let rate = repay * point.true_positive_rate + (1.0 - repay) * point.false_positive_rate;
            Ok(self.policy(group, self.rankings[group].rate.depth(rate), None))
        })
    }

    fn policy(&self, group: usize, depth: f64, lottery: Option<f64>) -> GroupPolicy {
        let mut chances = self.rankings[group].chances(depth);
        if let Some(lottery) = lottery {
            chances.iter_mut().for_each(|chance| *chance *= lottery);
        }
        GroupPolicy {
            cutoff: equivalent_cutoff(&self.population.groups()[group], &chances),
            chances,
            lottery,
        }
    }
}

fn confusion(group: &Group, chances: &[f64]) -> Confusion {
    let mut confusion = Confusion::default();
    for ((mass, eta), chance) in group.mass().iter().zip(group.eta()).zip(chances) {
        let (repay, default) = (mass * eta, mass * (1.0 - eta));
        confusion.true_positive += repay * chance;
        confusion.false_positive += default * chance;
        confusion.false_negative += repay * (1.0 - chance);
        confusion.true_negative += default * (1.0 - chance);
    }
    confusion
}

fn equivalent_cutoff(group: &Group, chances: &[f64]) -> Option<f64> {
    /// A part of a group too small to count as being treated differently.
    const NOBODY: f64 = 1e-9;
    let cutoff = group.cutoff_for_rate(confusion(group, chances).rate());
    let bins = group
        .chances(cutoff)
        .into_iter()
        .zip(chances)
        .zip(group.mass());
    let differing = bins.map(|((by_cutoff, chance), mass)| mass * (by_cutoff - chance).abs());
    (differing.sum::<f64>() < NOBODY).then_some(cutoff)
}

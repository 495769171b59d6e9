//! The leader-follower game: one public threshold, and people who pay to reach it.
//!
//! Social burden follows Milli et al. 2019; unequal costs and subsidies follow Hu et al. 2019.

use super::group::Place;
use super::{Confusion, Group, Metrics, Objective, Population, TIE, positive_part};
use crate::model::common::sums::ratio;

/// What raising a score does to the chance of repaying.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conduct {
    /// Nothing.
    Gaming,
    /// Movers repay with their group's eta at the threshold.
    Improvement,
}

/// What a unit of score costs one group.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effort {
    pub cost: f64,
    /// The part of the cost that the lender pays.
    pub subsidy: f64,
}

impl Effort {
    /// What the applicant pays for a unit of score.
    pub fn price(&self) -> f64 {
        self.cost * (1.0 - self.subsidy)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    /// What acceptance is worth to an applicant.
    pub prize: f64,
    /// One for each group.
    pub efforts: Vec<Effort>,
    pub conduct: Conduct,
    pub objective: Objective,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InvalidGame {
    /// The prize must be finite and non-negative.
    Prize,
    /// There must be one effort for each group.
    Groups,
    /// A cost must be finite and positive.
    Cost { group: usize },
    /// A subsidy must be in [0, 1).
    Subsidy { group: usize },
}

/// How one group fares at a threshold. Amounts are means over the group.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GroupPlay {
    /// The lowest true score that ends up accepted.
    pub real_cutoff: f64,
    pub rate: f64,
    /// The part of the group that moves.
    pub movers: f64,
    /// Units of score bought.
    pub moved: f64,
    /// What those who would repay (before any improvement) would need to pay to be accepted,
    /// whether or not they do. `None` if there are none.
    pub social_burden: Option<f64>,
    /// Prizes won minus prices paid.
    pub welfare: f64,
}

/// Everything that follows from one threshold.
#[derive(Clone, Debug, PartialEq)]
pub struct Play {
    pub groups: Vec<GroupPlay>,
    /// Of the decisions made after people respond.
    pub metrics: Metrics,
    /// The lender's profit or accuracy. The bill is no part of it.
    pub objective: f64,
    /// The subsidy paid per applicant.
    pub bill: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    population: Population,
    rules: Rules,
}

impl Game {
    pub fn new(population: &Population, rules: Rules) -> Result<Self, InvalidGame> {
        if !(0.0..f64::INFINITY).contains(&rules.prize) {
            return Err(InvalidGame::Prize);
        }
        if rules.efforts.len() != population.groups().len() {
            return Err(InvalidGame::Groups);
        }
        for (group, effort) in rules.efforts.iter().enumerate() {
            if !(0.0..1.0).contains(&effort.subsidy) {
                return Err(InvalidGame::Subsidy { group });
            }
            let reach = rules.prize / effort.price();
            if !(effort.cost > 0.0 && effort.cost.is_finite() && reach.is_finite()) {
                return Err(InvalidGame::Cost { group });
            }
        }
        let population = population.clone();
        Ok(Self { population, rules })
    }

    pub fn population(&self) -> &Population {
        &self.population
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The same game with no prize, so that nobody moves.
    pub fn without_response(&self) -> Self {
        let mut game = self.clone();
        game.rules.prize = 0.0;
        game
    }

    /// The same game with these groups' subsidy replaced.
    pub fn with_subsidy(&self, groups: &[usize], subsidy: f64) -> Result<Self, InvalidGame> {
        let mut rules = self.rules.clone();
        for &group in groups {
            let effort = rules.efforts.get_mut(group).ok_or(InvalidGame::Groups)?;
            effort.subsidy = subsidy;
        }
        Self::new(&self.population, rules)
    }

    /// The most score that anyone in a group will buy.
    pub fn reach(&self, group: usize) -> f64 {
        self.rules.prize / self.rules.efforts[group].price()
    }

    /// The threshold less the group's reach. Within rounding of an edge it is that edge,
    /// so that "nobody is accepted" stays exact.
    pub fn real_cutoff(&self, group: usize, threshold: f64) -> f64 {
        let (cutoff, edges) = (threshold - self.reach(group), self.population.edges());
        let rounding = TIE * (self.population.highest_score() - self.population.lowest_score());
        match edges.get(edges.partition_point(|&edge| edge < cutoff - rounding)) {
            Some(&edge) if edge <= threshold.min(cutoff + rounding) => edge,
            _ => cutoff,
        }
    }

    /// The highest threshold up to `highest` that leaves a group this much welfare.
    /// Welfare never rises with the threshold, so bisection finds it.
    pub fn break_even(&self, index: usize, welfare: f64, highest: f64) -> f64 {
        let (group, price) = (
            &self.population.groups()[index],
            self.rules.efforts[index].price(),
        );
        let (mut low, mut high) = (self.population.lowest_score(), highest);
        for _ in 0..30 {
            let middle = low.midpoint(high);
            let bar = Bar::new(group, middle, group.place(middle));
            let cut = group.place(middle - self.reach(index));
            if bar.welfare(cut, self.rules.prize, price) >= welfare - TIE {
                low = middle;
            } else {
                high = middle;
            }
        }
        high
    }

    pub fn play(&self, threshold: f64) -> Play {
        let (mut groups, mut confusions, mut bill) = (Vec::new(), Vec::new(), 0.0);
        for (index, group) in self.population.groups().iter().enumerate() {
            let (effort, prize) = (self.rules.efforts[index], self.rules.prize);
            let real_cutoff = self.real_cutoff(index, threshold);
            let bar = Bar::new(group, threshold, group.place(threshold));
            let cut = group.place(real_cutoff);
            let (rate, welfare) = (
                cut.confusion().rate(),
                bar.welfare(cut, prize, effort.price()),
            );
            let moved = positive_part(prize * rate - welfare) / effort.price();
            bill += group.share() * effort.subsidy * effort.cost * moved;
            confusions.push(bar.confusion(cut, self.rules.conduct));
            groups.push(GroupPlay {
                real_cutoff,
                rate,
                movers: bar.movers(cut),
                moved,
                social_burden: bar.repayers_shortfall.map(|gap| effort.price() * gap),
                welfare,
            });
        }
        let metrics = Metrics::new(&self.population, confusions);
        Play {
            groups,
            objective: self.rules.objective.value(&metrics.overall),
            metrics,
            bill,
        }
    }
}

/// What a threshold means for one group whatever the price. Methods take the real cut-off.
pub(super) struct Bar {
    pub threshold: f64,
    /// The mean distance below the threshold of those who would repay.
    pub repayers_shortfall: Option<f64>,
    shortfall: f64,
    eta: f64,
    unmoved: Confusion,
}

impl Bar {
    pub fn new(group: &Group, threshold: f64, place: Place) -> Self {
        Self {
            threshold,
            repayers_shortfall: ratio(place.repayers_shortfall(), group.base_rate()),
            shortfall: place.shortfall(),
            eta: place.eta(),
            unmoved: place.confusion(),
        }
    }

    #[inline(always)]
    pub fn movers(&self, cut: Place) -> f64 {
        positive_part(cut.confusion().rate() - self.unmoved.rate())
    }

    #[inline(always)]
    pub fn confusion(&self, cut: Place, conduct: Conduct) -> Confusion {
        let mut confusion = cut.confusion();
        if conduct == Conduct::Improvement {
            let movers = self.movers(cut);
            confusion.true_positive = self.unmoved.true_positive + movers * self.eta;
            confusion.false_positive = self.unmoved.false_positive + movers * (1.0 - self.eta);
        }
        confusion
    }

    /// Each person loses the price of their shortfall, or the prize if that is less.
    #[inline(always)]
    pub fn welfare(&self, cut: Place, prize: f64, price: f64) -> f64 {
        positive_part(prize - price * (self.shortfall - cut.shortfall()))
    }
}

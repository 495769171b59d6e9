//! The game at many thresholds, and at many subsidies.

use super::game::Bar;
use super::{Conduct, Game, Group, InvalidGame, Objective};
use std::rc::Rc;

/// One group's lot at each threshold; see [`GroupPlay`](super::GroupPlay).
#[derive(Clone, Debug, PartialEq)]
pub struct GroupSweep {
    pub social_burden: Option<Vec<f64>>,
    pub welfare: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    /// The lender's objective at each threshold.
    pub objective: Vec<f64>,
    /// The rows of a subsidy map share the groups that are not subsidised.
    pub groups: Vec<Rc<GroupSweep>>,
}

impl Game {
    /// Thresholds may come in any order; sorted ones take constant time each.
    pub fn sweep(&self, thresholds: &[f64]) -> Sweep {
        let mut objective = vec![0.0; thresholds.len()];
        let groups = (0..self.population().groups().len())
            .map(|group| self.add_group(group, &self.bars(group, thresholds), &mut objective))
            .collect();
        Sweep { objective, groups }
    }

    /// One sweep for each subsidy given to the `subsidised` groups.
    pub fn subsidy_map(
        &self,
        subsidised: &[usize],
        subsidies: &[f64],
        thresholds: &[f64],
    ) -> Result<Vec<Sweep>, InvalidGame> {
        let groups = 0..self.population().groups().len();
        let bars: Vec<_> = groups.clone().map(|g| self.bars(g, thresholds)).collect();
        let mut fixed_objective = vec![0.0; thresholds.len()];
        let once = |group: usize| {
            (!subsidised.contains(&group))
                .then(|| self.add_group(group, &bars[group], &mut fixed_objective))
        };
        let fixed: Vec<_> = groups.clone().map(once).collect();
        let row = |&subsidy: &f64| {
            let game = self.with_subsidy(subsidised, subsidy)?;
            let mut objective = fixed_objective.clone();
            let each = |group: usize| match &fixed[group] {
                Some(sweep) => Rc::clone(sweep),
                None => game.add_group(group, &bars[group], &mut objective),
            };
            let groups = groups.clone().map(each).collect();
            Ok(Sweep { objective, groups })
        };
        subsidies.iter().map(row).collect()
    }

    fn bars(&self, group: usize, thresholds: &[f64]) -> Vec<Bar> {
        let group = &self.population().groups()[group];
        let mut cursor = group.cursor();
        let bar = |&threshold: &f64| Bar::new(group, threshold, cursor.seek(threshold));
        thresholds.iter().map(bar).collect()
    }

    /// Adds one group's part of the objective to `totals`.
    fn add_group(&self, index: usize, bars: &[Bar], totals: &mut [f64]) -> Rc<GroupSweep> {
        let (group, rules) = (&self.population().groups()[index], self.rules());
        let price = rules.efforts[index].price();
        let pass = Pass {
            group,
            bars,
            prize: rules.prize,
            price,
            reach: self.reach(index),
        };
        // Spelling out the common cases gives each a loop free of branches on the rules.
        let welfare = match (rules.conduct, rules.objective) {
            (Conduct::Gaming, Objective::Accuracy) => {
                pass.run(Conduct::Gaming, Objective::Accuracy, totals)
            }
            (Conduct::Gaming, profit) => pass.run(Conduct::Gaming, profit, totals),
            (conduct, objective) => pass.run(conduct, objective, totals),
        };
        let burden = |bar: &Bar| price * bar.repayers_shortfall.unwrap_or(0.0);
        Rc::new(GroupSweep {
            social_burden: (group.base_rate() > 0.0).then(|| bars.iter().map(burden).collect()),
            welfare,
        })
    }
}

/// One group at one price.
struct Pass<'a> {
    group: &'a Group,
    bars: &'a [Bar],
    prize: f64,
    price: f64,
    reach: f64,
}

impl Pass<'_> {
    /// Adds to the objective's `totals`, and gives the group's welfare.
    #[inline(always)]
    fn run(self, conduct: Conduct, objective: Objective, totals: &mut [f64]) -> Vec<f64> {
        let (share, mut cursor) = (self.group.share(), self.group.cursor());
        let mut welfares = vec![0.0; self.bars.len()];
        for ((bar, total), welfare) in self.bars.iter().zip(totals).zip(&mut welfares) {
            let cut = cursor.seek(bar.threshold - self.reach);
            *total += share * objective.value(&bar.confusion(cut, conduct));
            *welfare = bar.welfare(cut, self.prize, self.price);
        }
        welfares
    }
}

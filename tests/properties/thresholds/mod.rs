mod fairness;
mod figures;
mod game;
mod impact;
mod population;

use goodhart::model::thresholds::{
    Conduct, Effort, Game, GroupTable, Objective, Population, Rules,
};
use proptest::collection::vec;
use proptest::prelude::*;
use std::ops::RangeInclusive;

const ROUNDING: f64 = 1e-9;

/// Groups of equal size, each a pair of masses and etas, on bins of width 1 from 0.
fn typed(groups: &[(&[f64], &[f64])]) -> Population {
    let edges: Vec<f64> = (0..=groups[0].0.len()).map(|edge| edge as f64).collect();
    let table = |(mass, eta): &(&[f64], &[f64])| GroupTable {
        share: 1.0,
        mass: mass.to_vec(),
        eta: eta.to_vec(),
    };
    Population::new(&edges, &groups.iter().map(table).collect::<Vec<_>>()).unwrap()
}

/// Mostly whole tenths, 0 and 1 included, so that ties and empty bins are common.
fn tenths() -> impl Strategy<Value = f64> {
    prop_oneof![3 => (0..=10).prop_map(|n| f64::from(n) / 10.0), 1 => 0.0..1.0]
}

/// Up to six uneven bins on [0, 1], with eta in any order.
fn populations(groups: RangeInclusive<usize>) -> impl Strategy<Value = Population> {
    let parts = (1..=6usize).prop_flat_map(move |bins| {
        let table = (0.1..1.0, vec(tenths(), bins), vec(tenths(), bins))
            .prop_map(|(share, mass, eta)| GroupTable { share, mass, eta });
        (vec(0.2..1.0, bins), vec(table, groups.clone()))
    });
    parts.prop_filter_map("an empty group", |(widths, tables)| {
        let edges = goodhart::model::common::sums::prefix_sums(widths);
        let edges: Vec<f64> = edges.iter().map(|e| e / edges[edges.len() - 1]).collect();
        Population::new(&edges, &tables).ok()
    })
}

/// The same people, with the first group's etas sorted and given to all.
fn with_one_rising_eta(population: &Population) -> Population {
    let mut eta = population.groups()[0].eta().to_vec();
    eta.sort_by(f64::total_cmp);
    let tables = population.groups().iter().map(|group| GroupTable {
        share: group.share(),
        mass: group.mass().to_vec(),
        eta: eta.clone(),
    });
    Population::new(population.edges(), &tables.collect::<Vec<_>>()).unwrap()
}

/// A prize of 1 and no subsidy.
fn game(population: &Population, costs: &[f64], conduct: Conduct, objective: Objective) -> Game {
    let efforts = costs.iter().map(|&cost| Effort { cost, subsidy: 0.0 });
    let rules = Rules {
        prize: 1.0,
        efforts: efforts.take(population.groups().len()).collect(),
        conduct,
        objective,
    };
    Game::new(population, rules).unwrap()
}

fn grid(from: f64, to: f64, steps: u32) -> Vec<f64> {
    let at = |step| from + (to - from) * f64::from(step) / f64::from(steps);
    (0..=steps).map(at).collect()
}

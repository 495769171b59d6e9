//! Building the population is timed, because the baseline's running totals are.

use crate::case::{Case, linspace};
use crate::workload::{Work, Workload};
use goodhart::model::thresholds::{
    Conduct, Constraint, Effort, Game, GroupTable, Lender, Objective, Population, Rules, Sweep,
};

pub const WORKLOADS: &[Workload] = &[
    ("fair_frontier", fair_frontier),
    ("subsidy_map", subsidy_map),
];

fn population(case: &Case) -> impl Fn() -> Population + use<> {
    let (edges, eta) = (case.array("edges").to_vec(), case.array("eta"));
    let groups = (case.array("shares").iter()).zip(case.array("masses").chunks(eta.len()));
    let tables = Vec::from_iter(groups.map(|(&share, mass)| GroupTable {
        share,
        mass: mass.to_vec(),
        eta: eta.to_vec(),
    }));
    move || Population::new(&edges, &tables).unwrap()
}

fn fair_frontier(case: &Case) -> Work {
    let (population, slacks) = (population(case), linspace(0.0, 0.5, 101));
    let frontiers = move || {
        let lender = Lender::new(&population(), 0.8);
        [Constraint::Parity, Constraint::Opportunity]
            .map(|constraint| lender.frontier(constraint, &slacks).unwrap())
    };
    Work::new(frontiers, |frontiers| frontiers.concat())
}

fn subsidy_map(case: &Case) -> Work {
    let population = population(case);
    let (subsidies, thresholds) = (linspace(0.0, 0.8, 101), linspace(0.0, 1.5, 1001));
    let map = move || {
        let rules = Rules {
            prize: 1.0,
            efforts: Vec::from([5.0, 10.0].map(|cost| Effort { cost, subsidy: 0.0 })),
            conduct: Conduct::Gaming,
            objective: Objective::Accuracy,
        };
        let game = Game::new(&population(), rules).unwrap();
        game.subsidy_map(&[1], &subsidies, &thresholds).unwrap()
    };
    Work::new(map, |rows: Vec<Sweep>| {
        let mut parts = Vec::from_iter(rows.iter().map(|row| &row.objective[..]));
        for (group, rows) in [&rows[..1], &rows[..]].into_iter().enumerate() {
            let sweeps = || rows.iter().map(move |row| &row.groups[group]);
            parts.extend(sweeps().filter_map(|sweep| sweep.social_burden.as_deref()));
            parts.extend(sweeps().map(|sweep| &sweep.welfare[..]));
        }
        parts.concat()
    })
}

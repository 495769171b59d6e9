//! TransRisk credit scores and repayment by group (US Federal Reserve Board 2007).

use crate::model::thresholds::{GroupTable, Population};

/// The groups, in the order of the populations below.
pub const GROUP_NAMES: [&str; 4] = ["White", "Black", "Hispanic", "Asian"];

const TABLE: &str = include_str!("../../www/data/transrisk.csv");
/// A row's score is the top of its bin, and the first row's is 0.
const LOWEST_EDGE: f64 = -0.5;
const BASIS_POINTS: f64 = 10_000.0;

/// White and Black borrowers, as in Liu et al. 2018.
pub fn two_groups() -> Population {
    first_groups(2)
}

pub fn four_groups() -> Population {
    first_groups(4)
}

fn first_groups(count: usize) -> Population {
    parse(count).expect("the bundled table is a valid population")
}

fn parse(count: usize) -> Option<Population> {
    let cells = |line: &'static str| line.split(',').collect::<Vec<_>>();
    let rows: Vec<_> = TABLE.lines().skip(1).map(cells).collect();
    let (people, bins) = rows.split_first()?;
    let number = |row: &Vec<&str>, index: usize| row.get(index)?.parse::<f64>().ok();
    let column =
        |index| -> Option<Vec<f64>> { bins.iter().map(|row| number(row, index)).collect() };
    let table = |group: usize| {
        let (mass, repaid) = (2 * group + 1, 2 * group + 2);
        Some(GroupTable {
            share: number(people, mass)?,
            mass: column(mass)?,
            eta: column(repaid)?.iter().map(|n| n / BASIS_POINTS).collect(),
        })
    };
    let tables: Vec<GroupTable> = (0..count).map(table).collect::<Option<_>>()?;
    Population::new(&[vec![LOWEST_EDGE], column(0)?].concat(), &tables).ok()
}

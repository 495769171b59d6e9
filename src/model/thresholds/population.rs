//! Groups of people binned on one score scale.

use super::Group;
use std::rc::Rc;

/// One group as typed or read. Shares and masses may be counts: they are scaled to sum to 1.
#[derive(Clone, Debug, PartialEq)]
pub struct GroupTable {
    pub share: f64,
    pub mass: Vec<f64>,
    /// The chance of repaying in each bin.
    pub eta: Vec<f64>,
}

/// Why tables do not make a population. Groups are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InvalidPopulation {
    /// There must be two or more finite, strictly increasing edges.
    Edges,
    /// Shares must be non-negative, with a finite, positive total.
    Shares,
    /// There must be a non-negative mass for each bin, with a finite, positive total.
    Mass { group: usize },
    /// There must be an eta in [0, 1] for each bin.
    Eta { group: usize },
}

/// One or more groups on the same bins. Clones share the tables.
#[derive(Clone, Debug, PartialEq)]
pub struct Population {
    edges: Rc<[f64]>,
    groups: Rc<[Group]>,
}

impl Population {
    pub fn new(edges: &[f64], tables: &[GroupTable]) -> Result<Self, InvalidPopulation> {
        let is_width = |width: f64| width > 0.0 && width.is_normal();
        if edges.len() < 2 || !edges.windows(2).all(|pair| is_width(pair[1] - pair[0])) {
            return Err(InvalidPopulation::Edges);
        }
        let bins = edges.len() - 1;
        let shares: Vec<f64> = tables.iter().map(|table| table.share).collect();
        let shares = normalised(&shares).ok_or(InvalidPopulation::Shares)?;
        let mut groups = Vec::new();
        for (group, (table, share)) in tables.iter().zip(shares).enumerate() {
            let mass = normalised(&table.mass)
                .filter(|mass| mass.len() == bins)
                .ok_or(InvalidPopulation::Mass { group })?;
            if table.eta.len() != bins || !table.eta.iter().all(|eta| (0.0..=1.0).contains(eta)) {
                return Err(InvalidPopulation::Eta { group });
            }
            groups.push(Group::new(edges, share, mass, table.eta.clone()));
        }
        Ok(Self {
            edges: edges.into(),
            groups: groups.into(),
        })
    }

    pub fn edges(&self) -> &[f64] {
        &self.edges
    }

    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    pub fn lowest_score(&self) -> f64 {
        self.edges[0]
    }

    pub fn highest_score(&self) -> f64 {
        self.edges[self.edges.len() - 1]
    }

    /// Whether a score means the same in every group, and a higher one is never worse.
    pub fn has_one_increasing_eta(&self) -> bool {
        let eta = self.groups[0].eta();
        eta.is_sorted() && self.groups.iter().all(|group| group.eta() == eta)
    }

    /// The mean over everyone of a quantity given for each group.
    pub fn mean(&self, values: impl IntoIterator<Item = f64>) -> f64 {
        let groups = self.groups.iter().zip(values);
        groups.map(|(group, value)| group.share() * value).sum()
    }
}

fn normalised(weights: &[f64]) -> Option<Vec<f64>> {
    let total: f64 = weights.iter().sum();
    (total > 0.0 && total.is_finite() && weights.iter().all(|&weight| weight >= 0.0))
        .then(|| weights.iter().map(|weight| weight / total).collect())
}

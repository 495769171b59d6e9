//! Densities that are flat between edges, and drawing from them by quantile.

use super::bins::Bins;
use crate::model::common::sums::{prefix_sums, ratio};

/// The masses of equal bins under a normal density cut to [0, 1], by the midpoint rule.
pub fn truncated_normal_masses(bins: usize, mean: f64, deviation: f64) -> Vec<f64> {
    let square = |bin: usize| {
        let distance = ((bin as f64 + 0.5) / bins as f64 - mean) / deviation.max(1e-9);
        distance * distance
    };
    // Heights are relative to the tallest, so a far or narrow peak cannot underflow to nothing.
    let nearest = (0..bins).map(square).fold(f64::INFINITY, f64::min);
    let heights: Vec<f64> = (0..bins)
        .map(|bin| libm::exp((nearest - square(bin)) / 2.0))
        .collect();
    let total: f64 = heights.iter().sum();
    heights.iter().map(|height| height / total).collect()
}

#[derive(Clone, Debug, PartialEq)]
pub struct Density {
    edges: Vec<f64>,
    /// The share of the mass below each edge.
    below: Vec<f64>,
    by_share: Bins,
}

impl Density {
    /// `masses[i]` lies between the ascending `edges[i]` and `edges[i + 1]`. `None` if the
    /// lengths do not match, a mass is negative or there is no mass.
    pub fn new(edges: &[f64], masses: &[f64]) -> Option<Self> {
        let valid = edges.len() == masses.len() + 1 && masses.iter().all(|&mass| mass >= 0.0);
        let totals = prefix_sums(masses.iter().copied());
        let total = totals[masses.len()];
        (valid && total > 0.0).then(|| {
            let below: Vec<f64> = totals.iter().map(|part| part / total).collect();
            Self {
                edges: edges.to_vec(),
                by_share: Bins::new(below[1..masses.len()].to_vec()),
                below,
            }
        })
    }

    /// On equal cells of [0, 1]; a single mass gives the uniform density.
    pub fn on_unit_interval(masses: &[f64]) -> Option<Self> {
        let cells = masses.len();
        let edges: Vec<f64> = (0..=cells).map(|k| k as f64 / cells as f64).collect();
        Self::new(&edges, masses)
    }

    /// The value with this share of the mass below it.
    pub fn quantile(&self, share: f64) -> f64 {
        let cell = self.by_share.of(share);
        let mass = self.below[cell + 1] - self.below[cell];
        let within = ratio(share - self.below[cell], mass).unwrap_or(0.0);
        self.edges[cell] + within * (self.edges[cell + 1] - self.edges[cell])
    }

    /// Evenly spaced quantiles: a population free of sampling noise, in ascending order.
    pub fn spread(&self, people: usize) -> Vec<f64> {
        let shares = (0..people).map(|person| (person as f64 + 0.5) / people as f64);
        shares.map(|share| self.quantile(share)).collect()
    }
}

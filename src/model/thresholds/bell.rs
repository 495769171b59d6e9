//! A synthetic population: bell-shaped scores on [0, 1] and one logistic eta for all groups.

use super::{GroupTable, InvalidPopulation, Population};
use crate::model::common::sigmoid;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BellGroup {
    pub share: f64,
    pub mean: f64,
}

/// At a bin's centre `x`, mass is proportional to `exp(-(x - mean)² / (2 spread²))`
/// and eta is `sigmoid(slope (x - midpoint))`.
#[derive(Clone, Debug, PartialEq)]
pub struct Bell {
    pub bins: usize,
    pub groups: Vec<BellGroup>,
    pub spread: f64,
    pub slope: f64,
    pub midpoint: f64,
}

impl Default for Bell {
    fn default() -> Self {
        let group = |share, mean| BellGroup { share, mean };
        Self {
            bins: 200,
            groups: vec![group(0.8, 0.65), group(0.2, 0.45)],
            spread: 0.15,
            slope: 12.0,
            midpoint: 0.45,
        }
    }
}

impl Bell {
    pub fn population(&self) -> Result<Population, InvalidPopulation> {
        let bins = self.bins as f64;
        let edges: Vec<f64> = (0..=self.bins).map(|edge| edge as f64 / bins).collect();
        let centres = || (0..self.bins).map(|bin| (bin as f64 + 0.5) / bins);
        let eta = |score: f64| sigmoid(self.slope * (score - self.midpoint));
        let table = |group: &BellGroup| {
            let square = |score: f64| (score - group.mean) * (score - group.mean);
            // Heights are relative to the tallest bin, so a narrow bell cannot underflow to nothing.
            let nearest = centres().map(square).fold(f64::INFINITY, f64::min);
            let variance = self.spread * self.spread;
            let height = |score| libm::exp((nearest - square(score)) / (2.0 * variance));
            GroupTable {
                share: group.share,
                mass: centres().map(height).collect(),
                eta: centres().map(eta).collect(),
            }
        };
        Population::new(&edges, &self.groups.iter().map(table).collect::<Vec<_>>())
    }
}

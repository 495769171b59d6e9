//! The linear rule that a network looks like near a point (LIME; Ribeiro, Singh and Guestrin, 2016).

use super::{Network, Pass};
use crate::model::common::features::Features;
use crate::model::common::lanes::{Column, Lanes, splat};
use crate::model::common::random::Draws;
use nalgebra::DVector;
use std::f64::consts::SQRT_2;

/// Weighted least squares of the logit at `x + offset` on `(offset, 1)`.
#[derive(Clone, Debug, PartialEq)]
pub struct Surrogate {
    probes: Vec<Probe>,
}

#[derive(Clone, Debug, PartialEq)]
struct Probe {
    offset: Vec<f64>,
    /// What a unit of logit here adds to the slope and the level. It is the same for everyone.
    influence: DVector<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LocalRule {
    pub slope: Vec<f64>,
    /// The surrogate's value at the point itself.
    pub level: f64,
}

impl Surrogate {
    /// Offsets weigh `exp(-|offset|^2 / (2 width^2))`. `None` if they do not determine a plane.
    pub fn new(offsets: &[Vec<f64>], width: f64) -> Option<Self> {
        let weights = Column::from_fn(offsets.len(), |probe| {
            let square: f64 = offsets[probe].iter().map(|step| step * step).sum();
            libm::exp(-square / (2.0 * width * width))
        });
        let normal_equations = Features::from_rows(offsets)?.gram(&weights).cholesky()?;
        let probes = offsets.iter().zip(weights.iter()).map(|(offset, &weight)| {
            let design = DVector::from_vec([&offset[..], &[1.0]].concat());
            Probe {
                offset: offset.clone(),
                influence: normal_equations.solve(&design) * weight,
            }
        });
        Some(Self {
            probes: probes.collect(),
        })
    }

    /// Eight standard normal offsets and their negatives; enough for up to eight inputs.
    pub fn random(inputs: usize, draws: &mut Draws) -> Option<Self> {
        let mut offsets = Vec::new();
        for _ in 0..8 {
            let offset: Vec<f64> = (0..inputs).map(|_| draws.normal()).collect();
            offsets.push(offset.iter().map(|step| -step).collect());
            offsets.push(offset);
        }
        Self::new(&offsets, SQRT_2)
    }

    pub fn at(&self, network: &Network, x: &[f64]) -> LocalRule {
        let x: Vec<Lanes> = x.iter().map(|&value| splat(value)).collect();
        let fitted = self.fit(&mut Pass::new(network), &x);
        let first = |lanes: &Lanes| lanes.to_array()[0];
        LocalRule {
            slope: fitted[..x.len()].iter().map(first).collect(),
            level: first(&fitted[x.len()]),
        }
    }

    /// The slopes and then the level.
    pub(super) fn fit(&self, pass: &mut Pass, x: &[Lanes]) -> Vec<Lanes> {
        let mut fitted = vec![Lanes::ZERO; x.len() + 1];
        for probe in &self.probes {
            let logit = pass.forward(|feature| x[feature] + splat(probe.offset[feature]));
            for (sum, &influence) in fitted.iter_mut().zip(probe.influence.as_slice()) {
                *sum += logit * splat(influence);
            }
        }
        fitted
    }
}

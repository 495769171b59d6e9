//! The frozen logistic score that both causal graphs put a threshold on.

use crate::model::common::features::Features;
use crate::model::common::logistic::{self, FitError, Labels};
use crate::model::common::sigmoid;
use serde::{Deserialize, Serialize};

/// What can be seen of a person: x1, x2, x3 and the label.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Observation {
    pub features: [f64; 3],
    pub positive: bool,
}

impl Observation {
    #[inline(always)]
    pub fn label(&self) -> f64 {
        f64::from(self.positive)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scorer {
    pub weights: [f64; 3],
    pub intercept: f64,
}

impl Scorer {
    /// Ridge logistic regression; each graph names its own ridge.
    pub fn fit(observations: &[Observation], ridge: f64) -> Result<Self, FitError> {
        let features = Features::from_fn(observations.len(), 3, |person, feature| {
            observations[person].features[feature]
        });
        let positive = Vec::from_iter(observations.iter().map(|seen| seen.positive));
        let fitted = logistic::fit(&features, &Labels::new(&positive), ridge)?.point;
        Ok(Self {
            weights: [fitted[0], fitted[1], fitted[2]],
            intercept: fitted[3],
        })
    }

    #[inline(always)]
    pub fn log_odds(&self, seen: &Observation) -> f64 {
        let (w, x) = (&self.weights, &seen.features);
        w[0] * x[0] + w[1] * x[1] + w[2] * x[2] + self.intercept
    }

    pub fn score(&self, seen: &Observation) -> f64 {
        sigmoid(self.log_odds(seen))
    }
}

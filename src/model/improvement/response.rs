//! Best responses to a linear rule (Theorem 4.4.2).

use super::game::{Freedom, Game};
use crate::model::common::features::Features;
use crate::model::common::lanes::{Column, Lanes, splat};
use nalgebra::DVector;
use serde::{Deserialize, Serialize};

/// A price that exceeds the budget by no more than this share is a tie, and ties move.
const TIE: f64 = 1e-12;

/// Accepts whoever has `weights . x + intercept >= 0`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    pub weights: Vec<f64>,
    pub intercept: f64,
}

impl Rule {
    /// From a fit's coefficients, the intercept last.
    pub fn from_coefficients(coefficients: &DVector<f64>) -> Self {
        let mut weights = coefficients.as_slice().to_vec();
        let intercept = weights.pop().unwrap_or(0.0);
        Self { weights, intercept }
    }

    pub fn coefficients(&self) -> DVector<f64> {
        DVector::from_vec([&self.weights[..], &[self.intercept]].concat())
    }

    pub fn scores(&self, features: &Features) -> Column {
        features.margins(&self.weights, self.intercept)
    }

    /// One person's score. In the plane it has the same digits as [`Self::scores`].
    #[inline]
    pub fn score(&self, x: &[f64]) -> f64 {
        dot(x, &self.weights) + self.intercept
    }
}

#[inline]
fn dot(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(a, b)| a * b).sum()
}

/// What one person does, and why.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    AlreadyAccepted,
    Moves {
        pays: f64,
    },
    PricedOut {
        would_pay: f64,
    },
    /// The rule gives no weight to anything that this person may change.
    NoWayIn,
}

impl Choice {
    /// Movers land exactly on the boundary, so scoring them again would leave this to rounding.
    pub fn accepted(self) -> bool {
        matches!(self, Self::AlreadyAccepted | Self::Moves { .. })
    }

    pub fn paid(self) -> f64 {
        match self {
            Self::Moves { pays } => pays,
            _ => 0.0,
        }
    }
}

/// How everyone responds to one rule: all movers share a direction.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Response {
    /// The cheapest move that raises the score by 1; zero if nothing does.
    pub direction: Vec<f64>,
    /// The score gained for each unit paid: `sqrt(w' E w)`.
    pub leverage: f64,
    /// The score that the whole budget buys.
    pub reach: f64,
}

impl Response {
    pub fn new(game: &Game, rule: &Rule, freedom: Freedom) -> Self {
        let weights = DVector::from_column_slice(&rule.weights);
        let eased = game.ease(freedom) * &weights;
        Self::along(eased.as_slice(), &rule.weights, game.budget())
    }

    /// `eased` is `E w`.
    pub(super) fn along(eased: &[f64], weights: &[f64], budget: f64) -> Self {
        let omega = dot(eased, weights).max(0.0);
        let per_point = |change: &f64| if omega > 0.0 { change / omega } else { 0.0 };
        Self {
            direction: eased.iter().map(per_point).collect(),
            leverage: omega.sqrt(),
            reach: budget * omega.sqrt(),
        }
    }

    /// The lowest score that ends up accepted.
    pub fn cutoff(&self) -> f64 {
        -self.reach * (1.0 + TIE)
    }

    /// What acceptance would cost someone with this score, affordable or not; `None` if infinite.
    pub fn price(&self, score: f64) -> Option<f64> {
        if score >= 0.0 {
            Some(0.0)
        } else {
            (self.leverage > 0.0).then(|| -score / self.leverage)
        }
    }

    pub fn choice(&self, score: f64) -> Choice {
        match self.price(score) {
            _ if score >= 0.0 => Choice::AlreadyAccepted,
            Some(pays) if score >= self.cutoff() => Choice::Moves { pays },
            Some(would_pay) => Choice::PricedOut { would_pay },
            None => Choice::NoWayIn,
        }
    }

    /// The score that someone gains by responding.
    #[inline]
    pub fn rise(&self, score: f64) -> f64 {
        if (self.cutoff()..0.0).contains(&score) {
            -score
        } else {
            0.0
        }
    }

    /// Where the person at `x`, with this score, ends up.
    pub fn destination(&self, x: &[f64], score: f64) -> Vec<f64> {
        let rise = self.rise(score);
        x.iter()
            .zip(&self.direction)
            .map(|(x, step)| x + rise * step)
            .collect()
    }

    /// Writes everyone's final value of one feature to `moved`, whose memory is reused.
    pub fn move_feature(
        &self,
        features: &Features,
        feature: usize,
        scores: &Column,
        moved: &mut Column,
    ) {
        if moved.len() != scores.len() {
            *moved = Column::zeros(scores.len());
        }
        let (cutoff, step) = (splat(self.cutoff()), splat(self.direction[feature]));
        let moved = moved.lanes_mut();
        let scores = &scores.lanes()[..moved.len()];
        let before = &features.column(feature).lanes()[..moved.len()];
        for lane in 0..moved.len() {
            let fall = scores[lane].fast_min(Lanes::ZERO) & scores[lane].simd_ge(cutoff);
            moved[lane] = before[lane] - fall * step;
        }
    }
}

/// The three responses to a rule.
#[derive(Clone, Debug, PartialEq)]
pub struct Responses(pub(super) [Response; 3]);

impl Responses {
    pub fn new(game: &Game, rule: &Rule) -> Self {
        Self(Freedom::ALL.map(|freedom| Response::new(game, rule, freedom)))
    }

    /// In the order of [`Freedom::ALL`].
    pub fn cutoffs(&self) -> [f64; 3] {
        self.0.each_ref().map(Response::cutoff)
    }
}

impl std::ops::Index<Freedom> for Responses {
    type Output = Response;

    fn index(&self, freedom: Freedom) -> &Response {
        &self.0[freedom as usize]
    }
}

//! The biased coin, in closed form.
//!
//! x = ±1 and P(y = 1 | x) = 1/2 + x·bias. The model predicts 1/2 + θx under squared loss, and
//! deploying it changes the bias. Negative sensitivities, and the clamp that keeps chances valid,
//! are our additions to the published example.

use super::fate::Fate;

/// Both the bias and θ lie within this distance of 0.
pub const LIMIT: f64 = 0.5;

/// The step at which gradient descent is repeated risk minimisation.
pub const EXACT_STEP: f64 = 0.5;

/// Values this close are equal up to rounding.
const TIE: f64 = 1e-12;

/// Enough to settle any path whose error shrinks by half a percent a round.
const LOOK_AHEAD: usize = 4000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Coin {
    /// μ: the bias when θ is 0.
    pub base_bias: f64,
    /// ε: positive where predictions fulfil themselves, negative where they defeat themselves.
    pub sensitivity: f64,
}

/// What gradient descent does to a small error about the inner stable point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Regime {
    /// Shrinks it, from one side.
    Approaches,
    /// Shrinks it, changing sides each round.
    Alternates,
    /// Changes sides without shrinking it.
    Swings,
    /// Keeps its side without shrinking it.
    RunsAway,
}

impl Coin {
    /// The bias that deploying θ causes, which is also the model that retraining returns.
    pub fn bias(&self, theta: f64) -> f64 {
        (self.base_bias + self.sensitivity * theta).clamp(-LIMIT, LIMIT)
    }

    /// The loss of `model` on the data that `deployed` causes.
    pub fn risk(&self, deployed: f64, model: f64) -> f64 {
        0.25 + model * model - 2.0 * model * self.bias(deployed)
    }

    pub fn performative_risk(&self, theta: f64) -> f64 {
        self.risk(theta, theta)
    }

    /// One step of gradient descent.
    pub fn descend(&self, theta: f64, step: f64) -> f64 {
        (theta + 2.0 * step * (self.bias(theta) - theta)).clamp(-LIMIT, LIMIT)
    }

    /// Repeated risk minimisation: the start, then the model after each round.
    pub fn retraining_path(&self, start: f64, rounds: usize) -> Vec<f64> {
        let path = std::iter::successors(Some(start), |&theta| Some(self.bias(theta)));
        path.take(rounds + 1).collect()
    }

    /// Repeated gradient descent: the start, then the model after each round.
    pub fn descent_path(&self, start: f64, step: f64, rounds: usize) -> Vec<f64> {
        let path = std::iter::successors(Some(start), |&theta| Some(self.descend(theta, step)));
        path.take(rounds + 1).collect()
    }

    /// Where descent ends; for retraining, take [`EXACT_STEP`]. θ is bounded, so a path that
    /// runs away converges to an end of its range.
    pub fn fate(&self, start: f64, step: f64) -> Fate {
        Fate::of(self.descent_path(start, step, LOOK_AHEAD).chunks(1))
    }

    /// Where descent stands after as many rounds as [`Self::fate`] looks at.
    pub fn destination(&self, start: f64, step: f64) -> f64 {
        (0..LOOK_AHEAD).fold(start, |theta, _| self.descend(theta, step))
    }

    /// The factor by which descent multiplies a small error about the inner stable point.
    pub fn multiplier(&self, step: f64) -> f64 {
        1.0 - 2.0 * step * (1.0 - self.sensitivity)
    }

    pub fn regime(&self, step: f64) -> Regime {
        match self.multiplier(step) {
            factor if factor >= 1.0 - TIE => Regime::RunsAway,
            factor if factor >= -TIE => Regime::Approaches,
            factor if factor > -1.0 + TIE => Regime::Alternates,
            _ => Regime::Swings,
        }
    }

    /// Ascending. If [`Self::is_stable_everywhere`], only the two ends are listed.
    pub fn stable_points(&self) -> Vec<f64> {
        let inner = self.base_bias / (1.0 - self.sensitivity);
        // At ε = 1 the inner point is not finite, and at an end it is listed as that end.
        let inner = (inner.abs() < LIMIT - TIE).then_some(inner);
        let end = |theta: f64| ((self.bias(theta) - theta).abs() <= TIE).then_some(theta);
        [end(-LIMIT), inner, end(LIMIT)]
            .into_iter()
            .flatten()
            .collect()
    }

    pub fn is_stable_everywhere(&self) -> bool {
        self.base_bias == 0.0 && self.sensitivity == 1.0
    }

    /// The least performative risk; ties go to the largest θ.
    pub fn optimal_point(&self) -> f64 {
        self.optimal_points().last().copied().unwrap_or(LIMIT)
    }

    /// Every end, vertex or kink of the performative risk at which it is least, ascending.
    pub fn optimal_points(&self) -> Vec<f64> {
        let (base, sensitivity) = (self.base_bias, self.sensitivity);
        let mut points = vec![
            -LIMIT,
            LIMIT,
            base / (1.0 - 2.0 * sensitivity),
            (LIMIT - base) / sensitivity,
            (-LIMIT - base) / sensitivity,
        ];
        points.retain(|theta| theta.abs() <= LIMIT);
        let risks = points.iter().map(|&theta| self.performative_risk(theta));
        let least = risks.fold(f64::INFINITY, f64::min);
        points.retain(|&theta| self.performative_risk(theta) <= least + TIE);
        points.sort_unstable_by(f64::total_cmp);
        points.dedup_by(|later, earlier| *later - *earlier <= TIE);
        points
    }
}

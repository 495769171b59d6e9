//! Weighted ridge logistic regression.
//!
//! Minimises `sum q ln(1 + exp(-y (w.x + b + offset))) + ridge |w|^2 / 2` over `(w, b)`, for labels
//! `y = ±1` and weights `q` that sum to 1. The intercept comes last and is not penalised.

use super::features::Features;
use super::lanes::{Column, LossSum};
use super::newton::{Evaluation, Minimum, Newton, Objective};
use nalgebra::{Cholesky, DMatrix, DVector, Dyn};

/// Largest entry of the gradient at which [`fit`] stops.
pub const TOLERANCE: f64 = 1e-9;
/// A pilot fit takes one row in this many: a prime, so that it meets all of a repeating pattern.
const PILOT_STRIDE: usize = 17;
/// It needs this many rows for each coefficient.
const PILOT_ROWS_EACH: usize = 50;
const PILOT_LEAST_LOSS: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FitError {
    /// One class has no weight, so the intercept would run away.
    MissingClass,
    /// The ridge is not a positive number.
    InvalidRidge,
    /// The inputs disagree about the number of people or features.
    Mismatched,
    /// A feature or an offset is not a finite number.
    NotFinite,
}

/// Each person's class and share of the total weight.
#[derive(Clone, Debug, PartialEq)]
pub struct Labels {
    signs: Column,
    weights: Column,
    /// The weight of each class's first member, which the others usually share.
    usual_weights: [f64; 2],
}

impl Labels {
    /// Everyone weighs the same.
    pub fn new(positive: &[bool]) -> Self {
        Self::with_shares(positive, &|_| 1.0 / positive.len() as f64)
    }

    /// Each class that occurs weighs the same.
    pub fn balanced(positive: &[bool]) -> Self {
        let positives = positive.iter().filter(|&&label| label).count();
        let sizes = [positive.len() - positives, positives];
        let share = if sizes.contains(&0) { 1.0 } else { 0.5 };
        let shares = sizes.map(|size| share / size.max(1) as f64);
        Self::with_shares(positive, &|person| shares[usize::from(positive[person])])
    }

    /// `None` unless there is one weight each, none is negative and their sum is positive.
    pub fn weighted(positive: &[bool], weights: &[f64]) -> Option<Self> {
        let sum: f64 = weights.iter().sum();
        let usable = weights.iter().all(|&weight| weight >= 0.0) && sum > 0.0 && sum.is_finite();
        (usable && weights.len() == positive.len())
            .then(|| Self::with_shares(positive, &|person| weights[person] / sum))
    }

    fn with_shares(positive: &[bool], share: &dyn Fn(usize) -> f64) -> Self {
        let sign = |person: usize| 2.0 * f64::from(u8::from(positive[person])) - 1.0;
        let first = |class| positive.iter().position(|&label| label == class);
        Self {
            usual_weights: [false, true].map(|class| first(class).map_or(0.0, share)),
            signs: Column::from_fn(positive.len(), sign),
            weights: Column::from_fn(positive.len(), share),
        }
    }

    /// +1 or -1.
    pub fn signs(&self) -> &Column {
        &self.signs
    }

    pub fn weights(&self) -> &Column {
        &self.weights
    }

    /// An empty sum that is quick for these weights.
    #[inline(always)]
    pub fn loss_sum(&self) -> LossSum {
        LossSum::new(self.usual_weights)
    }

    pub fn has_both_classes(&self) -> bool {
        let people = || self.signs.iter().zip(self.weights.iter());
        let weighs = |class| people().any(|(&sign, &weight)| sign == class && weight > 0.0);
        weighs(1.0) && weighs(-1.0)
    }
}

/// The penalty on every coefficient but the last.
#[derive(Clone, Copy, Debug)]
pub struct Ridge(f64);

impl Ridge {
    /// Checks all that a penalised fit to these people needs in order to have a minimum.
    pub fn checked(strength: f64, features: &Features, labels: &Labels) -> Result<Self, FitError> {
        if features.people() != labels.signs.len() {
            Err(FitError::Mismatched)
        } else if !(strength > 0.0 && strength.is_finite()) {
            Err(FitError::InvalidRidge)
        } else if !labels.has_both_classes() {
            Err(FitError::MissingClass)
        } else {
            Ok(Self(strength))
        }
    }

    pub fn add_to(self, evaluation: &mut Evaluation, point: &DVector<f64>) {
        for feature in 0..point.len() - 1 {
            evaluation.value += 0.5 * self.0 * point[feature] * point[feature];
            evaluation.gradient[feature] += self.0 * point[feature];
        }
    }

    pub fn add_to_hessian(self, hessian: &mut DMatrix<f64>) {
        for feature in 0..hessian.nrows() - 1 {
            hessian[(feature, feature)] += self.0;
        }
    }
}

/// One regression problem.
pub struct Logistic<'a> {
    features: &'a Features,
    labels: &'a Labels,
    ridge: Ridge,
    offsets: Option<&'a Column>,
    /// Each person's weighted second derivative at the point evaluated last.
    curvatures: Column,
}

impl<'a> Logistic<'a> {
    pub fn new(features: &'a Features, labels: &'a Labels, ridge: f64) -> Result<Self, FitError> {
        Ok(Self {
            features,
            labels,
            ridge: Ridge::checked(ridge, features, labels)?,
            offsets: None,
            curvatures: Column::zeros(features.people()),
        })
    }

    /// Adds a fixed amount to each person's margin.
    pub fn with_offsets(mut self, offsets: &'a Column) -> Result<Self, FitError> {
        self.offsets = Some(offsets);
        (offsets.len() == self.features.people())
            .then_some(self)
            .ok_or(FitError::Mismatched)
    }

    /// Starts from `start`; without one, from a pilot fit or from zero.
    pub fn fit(
        &mut self,
        newton: &mut Newton,
        start: Option<&DVector<f64>>,
    ) -> Result<Minimum, FitError> {
        let size = self.features.width() + 1;
        let start = start.cloned().or_else(|| self.pilot_fit(newton));
        let start = start.unwrap_or_else(|| DVector::zeros(size));
        if start.len() != size {
            return Err(FitError::Mismatched);
        }
        let minimum = newton.minimise(self, start);
        minimum
            .value
            .is_finite()
            .then_some(minimum)
            .ok_or(FitError::NotFinite)
    }

    /// In a large table, a fit to a few of the rows takes the first, long steps cheaply.
    fn pilot_fit(&self, newton: &mut Newton) -> Option<DVector<f64>> {
        let (people, size) = (self.features.people(), self.features.width() + 1);
        if self.offsets.is_some() || people < PILOT_STRIDE * PILOT_ROWS_EACH * size {
            return None;
        }
        let rows = Vec::from_iter((0..people).step_by(PILOT_STRIDE));
        let positive = Vec::from_iter(rows.iter().map(|&row| self.labels.signs[row] > 0.0));
        let labels = Labels::weighted(&positive, &self.labels.weights.select(&rows))?;
        let features = self.features.select_people(&rows);
        let mut pilot = Logistic::new(&features, &labels, self.ridge.0).ok()?;
        let fitted = pilot.fit(newton, None).ok()?;
        // A rule that all but separates the few rows can be far out for the rest.
        (fitted.value > PILOT_LEAST_LOSS).then_some(fitted.point)
    }
}

impl Objective for Logistic<'_> {
    fn evaluate(&mut self, point: &DVector<f64>) -> Evaluation {
        let mut value = 0.0;
        let gradient = self
            .features
            .gradient(point.as_slice(), &mut |start, margins| {
                if let Some(offsets) = self.offsets {
                    for (margin, offset) in margins.iter_mut().zip(&offsets.lanes()[start..]) {
                        *margin += *offset;
                    }
                }
                let signs = &self.labels.signs.lanes()[start..][..margins.len()];
                let weights = &self.labels.weights.lanes()[start..][..margins.len()];
                let curvatures = &mut self.curvatures.lanes_mut()[start..][..margins.len()];
                let mut losses = self.labels.loss_sum();
                for lane in 0..margins.len() {
                    let loss = losses.add(weights[lane], signs[lane] * margins[lane]);
                    curvatures[lane] = weights[lane] * loss.curvature;
                    margins[lane] = -(weights[lane] * signs[lane]) * loss.pull;
                }
                value += losses.total();
            });
        // A margin that is not a number drops out of the loss, but not out of the gradient.
        let value = if gradient.sum().is_finite() {
            value
        } else {
            f64::NAN
        };
        let mut evaluation = Evaluation { value, gradient };
        self.ridge.add_to(&mut evaluation, point);
        evaluation
    }

    fn hessian(&self) -> Option<Cholesky<f64, Dyn>> {
        let mut hessian = self.features.gram(&self.curvatures);
        self.ridge.add_to_hessian(&mut hessian);
        hessian.cholesky()
    }
}

/// A single fit. For offsets, warm starts or a series of fits, see [`Logistic`].
pub fn fit(features: &Features, labels: &Labels, ridge: f64) -> Result<Minimum, FitError> {
    Logistic::new(features, labels, ridge)?.fit(&mut Newton::new(TOLERANCE), None)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::common::{random::Draws, sigmoid};

    #[test]
    fn the_intercept_alone_is_the_weighted_log_odds() {
        let labels = Labels::weighted(&[true, false], &[3.0, 1.0]).unwrap();
        let fitted = fit(&Features::from_fn(2, 1, |_, _| 0.0), &labels, 10.0).unwrap();
        assert!((fitted.point[1] - libm::log(3.0)).abs() < 1e-8);
    }

    #[test]
    fn the_fit_is_stationary_despite_huge_offsets_and_a_far_start() {
        let mut draws = Draws::new(3, 0);
        let features = Features::from_fn(501, 2, |_, _| draws.normal());
        let positive: Vec<_> = features
            .column(0)
            .iter()
            .map(|&x| x > draws.normal())
            .collect();
        let labels = Labels::new(&positive);
        for size in [0.0, 1.0, 2000.0] {
            let offsets = Column::from_fn(501, |person| size * (1.0 + (person % 2) as f64));
            let mut problem = Logistic::new(&features, &labels, 0.01)
                .unwrap()
                .with_offsets(&offsets)
                .unwrap();
            let start = DVector::from_element(3, 50.0);
            let fitted = problem
                .fit(&mut Newton::new(TOLERANCE), Some(&start))
                .unwrap();
            let mut gradient = 0.01 * &fitted.point;
            gradient[2] = 0.0;
            for (person, &label) in positive.iter().enumerate() {
                let z = DVector::from_vec(features.row(person)).push(1.0);
                let chance = sigmoid(z.dot(&fitted.point) + offsets[person]);
                gradient += z * (chance - f64::from(u8::from(label))) / 501.0;
            }
            assert!(
                fitted.converged && gradient.amax() < 2e-9,
                "{size}: {fitted:?}"
            );
        }
    }

    #[test]
    fn a_pilot_fit_does_not_change_the_answer() {
        let (mut draws, people) = (Draws::new(4, 0), 2 * PILOT_STRIDE * PILOT_ROWS_EACH);
        let features = Features::from_fn(people, 1, |_, _| draws.normal());
        // The pilot's rows may mislead, or hold one class only.
        let pilot_labels: [fn(f64) -> bool; 3] = [|x| x > 0.0, |x| x < 0.0, |_| true];
        for pilot_label in pilot_labels {
            let label = |(person, &x): (usize, &f64)| match person % PILOT_STRIDE {
                0 => pilot_label(x),
                _ => x > draws.normal(),
            };
            let labels = Labels::new(&Vec::from_iter(
                features.column(0).iter().enumerate().map(label),
            ));
            let mut problem = Logistic::new(&features, &labels, 1e-6).unwrap();
            let [piloted, from_zero] = [None, Some(&DVector::zeros(2))]
                .map(|start| problem.fit(&mut Newton::new(TOLERANCE), start).unwrap());
            assert!(piloted.converged && (piloted.point - from_zero.point).amax() < 1e-7);
        }
    }

    #[test]
    fn problems_without_a_minimum_are_refused() {
        let features = Features::from_fn(2, 1, |person, _| person as f64);
        let both = Labels::new(&[true, false]);
        assert_eq!(
            fit(&features, &Labels::new(&[true, true]), 1.0),
            Err(FitError::MissingClass)
        );
        assert_eq!(
            fit(&features, &Labels::new(&[true]), 1.0),
            Err(FitError::Mismatched)
        );
        assert_eq!(fit(&features, &both, 0.0), Err(FitError::InvalidRidge));
        let broken = Features::from_fn(2, 1, |_, _| f64::NAN);
        assert_eq!(fit(&broken, &both, 1.0), Err(FitError::NotFinite));
    }
}

//! The objective of constructive adaptation (the thesis's B.11, with B.12's sign corrected).
//!
//! With `L` the logistic loss and `R` a smoothed reach, it is the weighted mean of
//! `L(y (s + R_M)) + lambda L(s + R_I)`, plus the ridge and the penalty on forbidden moves.
//! It is minimised over `(w, c)` with `c = b + R_M`, which makes the first term convex.

use super::game::{Freedom, Game};
use super::response::Rule;
use super::trainers::{Sample, Settings};
use crate::model::common::lanes::{Column, Lanes, splat, total};
use crate::model::common::logistic::{FitError, Ridge};
use crate::model::common::newton::{Evaluation, Objective};
use nalgebra::{Cholesky, DMatrix, DVector, Dyn};
use serde::{Deserialize, Serialize};

/// Rounds off the reach's kink at zero weights, where the optimum often lies. Training only.
pub const SMOOTHING: f64 = 1e-3;

/// A direction in which a feature should not be pushed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Forbidden {
    Rise,
    Fall,
    Neither,
}

/// `B sqrt(w' E w + SMOOTHING^2)`, as a function of the coefficients `(w, b)`.
pub struct SmoothReach {
    pub value: f64,
    pub gradient: DVector<f64>,
    /// `B / sqrt(w' E w + SMOOTHING^2)`.
    scale: f64,
}

impl SmoothReach {
    pub fn new(game: &Game, freedom: Freedom, point: &DVector<f64>) -> Self {
        let eased = eased(game, freedom, point);
        let norm = (eased.dot(point).max(0.0) + SMOOTHING * SMOOTHING).sqrt();
        let scale = game.budget() / norm;
        Self {
            value: game.budget() * norm,
            gradient: eased * scale,
            scale,
        }
    }

    /// Adds `factor` times the second derivative.
    fn bend(&self, hessian: &mut DMatrix<f64>, ease: &DMatrix<f64>, factor: f64) {
        if self.value > 0.0 {
            for (index, entry) in ease.iter().enumerate() {
                hessian[(index % ease.nrows(), index / ease.nrows())] +=
                    factor * self.scale * entry;
            }
            hessian.ger(-factor / self.value, &self.gradient, &self.gradient, 1.0);
        }
    }
}

/// `E w`, with a zero in the intercept's place.
fn eased(game: &Game, freedom: Freedom, point: &DVector<f64>) -> DVector<f64> {
    let weights = DVector::from_column_slice(&point.as_slice()[..point.len() - 1]);
    DVector::from_vec([(game.ease(freedom) * weights).as_slice(), &[0.0]].concat())
}

/// The rule whose intercept lies one smoothed reach below that of `point`.
pub(super) fn lowered(game: &Game, freedom: Freedom, point: &DVector<f64>) -> Rule {
    let mut rule = Rule::from_coefficients(point);
    rule.intercept -= SmoothReach::new(game, freedom, point).value;
    rule
}

/// Undoes the lowering: the value at `rule`, and the gradient in `(w, b)`, of an objective that
/// sees scores raised by the reach.
pub(super) fn evaluate_raised(
    objective: &mut dyn Objective,
    game: &Game,
    freedom: Freedom,
    rule: &Rule,
) -> Evaluation {
    let (mut point, last) = (rule.coefficients(), rule.weights.len());
    let reach = SmoothReach::new(game, freedom, &point);
    point[last] += reach.value;
    let mut evaluation = objective.evaluate(&point);
    let slope = evaluation.gradient[last];
    evaluation.gradient.axpy(slope, &reach.gradient, 1.0);
    evaluation
}

pub(super) struct Adaptation<'a> {
    sample: &'a Sample,
    game: &'a Game,
    settings: &'a Settings,
    ridge: Ridge,
    pub lambda: f64,
    // What the last evaluation leaves for the Hessian.
    point: DVector<f64>,
    curvatures: Column,
    improvement_curvatures: Column,
    improvement_pull: f64,
}

impl<'a> Adaptation<'a> {
    pub fn new(
        sample: &'a Sample,
        game: &'a Game,
        settings: &'a Settings,
    ) -> Result<Self, FitError> {
        let (people, width) = (sample.features.people(), sample.features.width());
        if game.roles().len() != width || settings.forbidden.len() > width {
            return Err(FitError::Mismatched);
        }
        Ok(Self {
            sample,
            game,
            settings,
            ridge: Ridge::checked(settings.ridge, &sample.features, &sample.labels)?,
            lambda: settings.lambda,
            point: DVector::zeros(width + 1),
            curvatures: Column::zeros(people),
            improvement_curvatures: Column::zeros(people),
            improvement_pull: 0.0,
        })
    }

    fn reaches(&self) -> [SmoothReach; 2] {
        [Freedom::Improving, Freedom::Manipulating]
            .map(|freedom| SmoothReach::new(self.game, freedom, &self.point))
    }

    /// For each feature that the unconstrained response pushes the forbidden way, the linear form
    /// in the coefficients that gives the push.
    fn violations(&self) -> Vec<DVector<f64>> {
        let ease = self.game.ease(Freedom::Unconstrained);
        let mut forms = Vec::new();
        for (feature, forbidden) in self.settings.forbidden.iter().enumerate() {
            let sign = match forbidden {
                Forbidden::Rise => 1.0,
                Forbidden::Fall => -1.0,
                Forbidden::Neither => continue,
            };
            let entry = |other, _| sign * ease.get((feature, other)).unwrap_or(&0.0);
            forms.push(DVector::from_fn(self.point.len(), entry));
        }
        forms.retain(|form| form.dot(&self.point) > 0.0);
        forms
    }

    /// The two losses, with the gap between the reaches held fixed.
    fn losses(&mut self, gap: f64) -> Evaluation {
        let (labels, lambda) = (&self.sample.labels, self.lambda);
        let (mut value, mut pull) = (0.0, 0.0);
        let gradient =
            self.sample
                .features
                .gradient(self.point.as_slice(), &mut |start, margins| {
                    let length = margins.len();
                    let signs = &labels.signs().lanes()[start..][..length];
                    let weights = &labels.weights().lanes()[start..][..length];
                    let curvatures = &mut self.curvatures.lanes_mut()[start..][..length];
                    let second_curvatures =
                        &mut self.improvement_curvatures.lanes_mut()[start..][..length];
                    let (mut errors, mut rejections) = (labels.loss_sum(), labels.loss_sum());
                    let mut pulls = Lanes::ZERO;
                    for lane in 0..length {
                        let (weight, second_weight) =
                            (weights[lane], weights[lane] * splat(lambda));
                        let accuracy = errors.add(weight, signs[lane] * margins[lane]);
                        let improvement = rejections.add(weight, margins[lane] + splat(gap));
                        pulls += second_weight * improvement.pull;
                        second_curvatures[lane] = second_weight * improvement.curvature;
                        curvatures[lane] = weight * accuracy.curvature + second_curvatures[lane];
                        margins[lane] = -(weight * signs[lane] * accuracy.pull
                            + second_weight * improvement.pull);
                    }
                    value += errors.total() + lambda * rejections.total();
                    pull += total(pulls);
                });
        self.improvement_pull = pull;
        Evaluation { value, gradient }
    }
}

impl Objective for Adaptation<'_> {
    fn evaluate(&mut self, point: &DVector<f64>) -> Evaluation {
        self.point.clone_from(point);
        let [improving, manipulating] = self.reaches();
        let mut evaluation = self.losses(improving.value - manipulating.value);
        let widening = improving.gradient - manipulating.gradient;
        evaluation
            .gradient
            .axpy(-self.improvement_pull, &widening, 1.0);
        self.ridge.add_to(&mut evaluation, point);
        for form in self.violations() {
            let (push, penalty) = (form.dot(point), self.settings.direction_penalty);
            evaluation.value += penalty * push * push;
            evaluation.gradient.axpy(2.0 * penalty * push, &form, 1.0);
        }
        evaluation
    }

    fn hessian(&self) -> Option<Cholesky<f64, Dyn>> {
        let [improving, manipulating] = self.reaches();
        let widening = &improving.gradient - &manipulating.gradient;
        let mut hessian = self.sample.features.gram(&self.curvatures);
        let sums = self
            .sample
            .features
            .weighted_sums(&self.improvement_curvatures);
        hessian.ger(1.0, &sums, &widening, 1.0);
        hessian.ger(1.0, &widening, &sums, 1.0);
        hessian.ger(sums[sums.len() - 1], &widening, &widening, 1.0);
        self.ridge.add_to_hessian(&mut hessian);
        for form in self.violations() {
            hessian.ger(2.0 * self.settings.direction_penalty, &form, &form, 1.0);
        }
        manipulating.bend(
            &mut hessian,
            self.game.ease(Freedom::Manipulating),
            self.improvement_pull,
        );
        // All of the above is positive definite. The last term is concave, and is dropped if it wins.
        let mut exact = hessian.clone();
        improving.bend(
            &mut exact,
            self.game.ease(Freedom::Improving),
            -self.improvement_pull,
        );
        exact.cholesky().or_else(|| hessian.cholesky())
    }
}

//! Newton's method with step halving.
//!
//! A Hessian costs several gradients, so one is kept, with BFGS corrections, for as long as each
//! step still shrinks the gradient quickly. The stopping rule always uses the exact gradient.

use nalgebra::{Cholesky, DMatrix, DVector, Dyn};

const MAX_STEPS: usize = 200;
const MAX_HALVINGS: usize = 60;
const ARMIJO: f64 = 1e-4;
/// A rise of the value by this much, or by this share of a large value, is put down to rounding.
const ROUNDING: f64 = 1e-14;
/// The Hessian is renewed after a step that leaves more than this share of the gradient.
const SLOW: f64 = 0.1;

#[derive(Clone, Debug)]
pub struct Evaluation {
    pub value: f64,
    pub gradient: DVector<f64>,
}

pub trait Objective {
    fn evaluate(&mut self, point: &DVector<f64>) -> Evaluation;

    /// The Hessian, or a positive definite stand-in, at the point evaluated last.
    fn hessian(&self) -> Option<Cholesky<f64, Dyn>>;
}

#[derive(Clone, Debug, PartialEq)]
pub struct Minimum {
    pub point: DVector<f64>,
    pub value: f64,
    pub steps: usize,
    /// If false, `point` is merely the lowest one reached.
    pub converged: bool,
}

/// Reuse one solver along a series of similar problems: it carries its Hessian over.
#[derive(Clone, Debug)]
pub struct Newton {
    tolerance: f64,
    inverse_hessian: Option<DMatrix<f64>>,
}

impl Newton {
    /// Stops once every entry of the gradient is below `tolerance`.
    pub fn new(tolerance: f64) -> Self {
        Self {
            tolerance,
            inverse_hessian: None,
        }
    }

    pub fn minimise(&mut self, objective: &mut dyn Objective, mut point: DVector<f64>) -> Minimum {
        let mut here = objective.evaluate(&point);
        let mut steps = 0;
        self.inverse_hessian
            .take_if(|kept| kept.nrows() != point.len());
        while here.gradient.amax() >= self.tolerance && steps < MAX_STEPS {
            let kept = self.inverse_hessian.take();
            // An old Hessian gets one try at a full step.
            let tries = if kept.is_some() { 1 } else { MAX_HALVINGS };
            let inverse = kept.unwrap_or_else(|| match objective.hessian() {
                Some(hessian) => hessian.inverse(),
                None => DMatrix::identity(point.len(), point.len()),
            });
            let mut step = -(&inverse * &here.gradient);
            match search(objective, &point, &here, &mut step, tries) {
                Some(there) => {
                    if there.gradient.amax() < SLOW * here.gradient.amax() {
                        let change = &there.gradient - &here.gradient;
                        self.inverse_hessian = corrected(inverse, &step, &change);
                    }
                    point += step;
                    here = there;
                    steps += 1;
                }
                None if tries == 1 => here = objective.evaluate(&point),
                None => break,
            }
        }
        let converged = here
            .gradient
            .iter()
            .all(|slope| slope.abs() < self.tolerance);
        Minimum {
            point,
            value: here.value,
            steps,
            converged,
        }
    }
}

/// Halves `step` until it lowers the value by enough (Armijo's rule).
fn search(
    objective: &mut dyn Objective,
    point: &DVector<f64>,
    here: &Evaluation,
    step: &mut DVector<f64>,
    tries: usize,
) -> Option<Evaluation> {
    // Where the curvature has all but vanished, a Newton step is too long for halving to rescue.
    let longest = 1e3 * (1.0 + point.amax());
    *step *= (longest / step.amax()).min(1.0);
    for _ in 0..tries {
        let there = objective.evaluate(&(point + &*step));
        let allowed = ARMIJO * here.gradient.dot(step) + ROUNDING * here.value.abs().max(1.0);
        if there.value <= here.value + allowed {
            return Some(there);
        }
        *step *= 0.5;
    }
    None
}

/// The BFGS update, or `None` where the step met no positive curvature.
fn corrected(
    mut inverse: DMatrix<f64>,
    step: &DVector<f64>,
    change: &DVector<f64>,
) -> Option<DMatrix<f64>> {
    let curvature = step.dot(change);
    (curvature > 0.0).then(|| {
        let image = &inverse * change;
        inverse.ger(
            (1.0 + change.dot(&image) / curvature) / curvature,
            step,
            step,
            1.0,
        );
        inverse.ger(-1.0 / curvature, step, &image, 1.0);
        inverse.ger(-1.0 / curvature, &image, step, 1.0);
        inverse
    })
}

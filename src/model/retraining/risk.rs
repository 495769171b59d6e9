//! The logistic risk on data that has responded, with its derivatives.
//!
//! Facing a deployed model, person i shows x_i − r_i·s, where s is the shift. The margin of a
//! model θ is then θ·x_i − r_i (s·θ): that of a plain linear model on the applicants' table.

use super::applicants::Applicants;
use crate::model::common::lanes::{Column, Lanes, logistic_loss, total};
use crate::model::common::logistic::Ridge;
use crate::model::common::newton::{Evaluation, Newton, Objective};
use nalgebra::{Cholesky, DMatrix, DVector, Dyn};

const QUICK_PASSES: usize = 16;

/// The risk as a function of the model, for one way of tying the data to it.
pub(super) struct Risk<'a> {
    applicants: &'a Applicants,
    ridge: Ridge,
    /// The diagonal of M: the sensitivity on strategic features, else 0. Deploying θ shifts by Mθ.
    response: &'a DVector<f64>,
    data: Data,
    /// The shift, each person's curvature and mean((p − y) r), at the model evaluated last.
    shift: DVector<f64>,
    curvatures: Column,
    response_slope: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Data {
    /// Stays as the last deployed model left it.
    Fixed,
    /// Responds to the model, but the gradient ignores that: it is zero at a stable point.
    RespondsUnnoticed,
    /// Responds to the model, and the gradient is that of the performative risk.
    Responds,
}

impl<'a> Risk<'a> {
    pub fn new(
        applicants: &'a Applicants,
        ridge: Ridge,
        response: &'a DVector<f64>,
        data: Data,
    ) -> Self {
        Self {
            applicants,
            ridge,
            response,
            data,
            shift: DVector::zeros(response.len()),
            curvatures: Column::zeros(applicants.people()),
            response_slope: 0.0,
        }
    }

    pub fn deploy(&mut self, model: &DVector<f64>) {
        self.shift = self.response.component_mul(model);
    }

    /// The gradient alone, which spares a logarithm for each person.
    pub fn gradient(&mut self, model: &DVector<f64>) -> DVector<f64> {
        self.pass(model, false).gradient
    }

    /// The minimum on fixed data. Near it the gradient alone can judge a step, which spares the
    /// logarithms; if that does not succeed soon, the search begins again on the loss itself.
    pub fn refit(&mut self, newton: &mut Newton, start: DVector<f64>) -> DVector<f64> {
        let mut slope = Slope {
            risk: self,
            passes_left: QUICK_PASSES,
        };
        let quick = newton.minimise(&mut slope, start.clone());
        if quick.converged {
            quick.point
        } else {
            newton.minimise(self, start).point
        }
    }

    /// The derivative of the gradient, at the model evaluated last.
    pub fn jacobian(&self) -> DMatrix<f64> {
        let mut jacobian = self.gauss_newton();
        if self.data != Data::Fixed {
            let bend = self.noticed() * self.response_slope;
            for (index, sensitivity) in self.response.iter().enumerate() {
                jacobian[(index, index)] -= bend * sensitivity;
            }
        }
        jacobian
    }

    /// The part of the Jacobian that ignores how the margins bend.
    fn gauss_newton(&self) -> DMatrix<f64> {
        let gram = self.applicants.table.gram(&self.curvatures);
        let actual = if self.data == Data::Fixed { 1.0 } else { 2.0 };
        let [left, right] = [self.noticed(), actual].map(|times| self.lift(times).transpose());
        // Between two matrices `*` fuses multiply-adds where the processor can; `tr_mul` never does.
        let mut matrix = gram.tr_mul(&left).tr_mul(&right);
        self.ridge.add_to_hessian(&mut matrix);
        matrix
    }

    /// How many times the shift enters the gradient of a margin.
    fn noticed(&self) -> f64 {
        if self.data == Data::Responds {
            2.0
        } else {
            1.0
        }
    }

    /// Maps a row of the table, with a 1 appended, to (x − times·r·s, 1).
    fn lift(&self, times: f64) -> DMatrix<f64> {
        let width = self.applicants.width();
        DMatrix::from_fn(width + 1, width + 2, |row, column| {
            if column == width {
                -times * self.shift[row]
            } else {
                f64::from(row == column.min(width))
            }
        })
    }

    fn pass(&mut self, model: &DVector<f64>, with_value: bool) -> Evaluation {
        if self.data != Data::Fixed {
            self.deploy(model);
        }
        let (table, labels) = (&self.applicants.table, &self.applicants.labels);
        let coefficients = self.lift(1.0).tr_mul(model);
        let mut losses = Lanes::ZERO;
        let sums = table.gradient(coefficients.as_slice(), &mut |start, margins| {
            let signs = &labels.signs().lanes()[start..][..margins.len()];
            let shares = &labels.weights().lanes()[start..][..margins.len()];
            let curvatures = &mut self.curvatures.lanes_mut()[start..][..margins.len()];
            for lane in 0..margins.len() {
                let (margin, share) = (signs[lane] * margins[lane], shares[lane]);
                let loss = logistic_loss(margin);
                if with_value {
                    losses += share * loss.value;
                }
                curvatures[lane] = share * loss.curvature;
                margins[lane] = -(share * signs[lane]) * loss.pull;
            }
        });
        self.response_slope = sums[self.applicants.width()];
        let mut evaluation = Evaluation {
            value: total(losses),
            gradient: self.lift(self.noticed()) * sums,
        };
        self.ridge.add_to(&mut evaluation, model);
        evaluation
    }
}

impl Objective for Risk<'_> {
    fn evaluate(&mut self, model: &DVector<f64>) -> Evaluation {
        self.pass(model, true)
    }

    fn hessian(&self) -> Option<Cholesky<f64, Dyn>> {
        (self.jacobian().cholesky()).or_else(|| self.gauss_newton().cholesky())
    }
}

/// A risk whose value is replaced by the length of its gradient, for a limited number of passes.
struct Slope<'a, 'b> {
    risk: &'a mut Risk<'b>,
    passes_left: usize,
}

impl Objective for Slope<'_, '_> {
    fn evaluate(&mut self, model: &DVector<f64>) -> Evaluation {
        let Some(passes_left) = self.passes_left.checked_sub(1) else {
            // No step is accepted on these, so the search gives up.
            return Evaluation {
                value: f64::NAN,
                gradient: DVector::from_element(model.len(), 1.0),
            };
        };
        self.passes_left = passes_left;
        let gradient = self.risk.gradient(model);
        Evaluation {
            value: gradient.norm(),
            gradient,
        }
    }

    fn hessian(&self) -> Option<Cholesky<f64, Dyn>> {
        self.risk.hessian()
    }
}

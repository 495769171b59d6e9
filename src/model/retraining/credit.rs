//! Strategic credit scoring: a ridge logistic model of default, and applicants who move against
//! its weights. They always start from their true features, and their labels do not change.

use super::applicants::Applicants;
use super::fate::{Fate, RUNAWAY};
use super::risk::{Data, Risk};
use crate::model::common::logistic::{FitError, Ridge, TOLERANCE};
use crate::model::common::newton::{Newton, Objective};
use nalgebra::{DMatrix, DVector};

/// A weight for each feature, then the intercept.
pub type Model = DVector<f64>;

const MAX_STEPS: usize = 100;
const MAX_HALVINGS: usize = 40;
/// How many past moves predict the next.
const MEMORY: usize = 4;

/// The starting model, then the model after each round.
#[derive(Clone, Debug, PartialEq)]
pub struct Path(pub Vec<Model>);

impl Path {
    pub fn fate(&self) -> Fate {
        Fate::of(self.0.iter().map(Model::as_slice))
    }
}

/// One tooth of the saw: a model's risk when it was chosen, and once people have responded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoundRisk {
    /// On the data that the model before it caused; for the first, on unmoved data.
    pub promised: f64,
    /// The performative risk.
    pub deployed: f64,
}

/// The least performative risk that was found.
#[derive(Clone, Debug, PartialEq)]
pub struct Optimum {
    pub model: Model,
    /// Proved where everyone responds alike, and where only defaulters respond (the risk is then
    /// convex). Otherwise the minimum may be local, and should not be called optimal.
    pub is_global: bool,
}

/// Every risk includes the ridge term.
#[derive(Clone, Debug)]
pub struct Credit<'a> {
    applicants: &'a Applicants,
    ridge: Ridge,
    /// The sensitivity on each strategic coefficient, else 0.
    response: DVector<f64>,
}

impl<'a> Credit<'a> {
    /// `sensitivity` is ε: how far people move for each unit of weight.
    pub fn new(applicants: &'a Applicants, sensitivity: f64, ridge: f64) -> Result<Self, FitError> {
        if !sensitivity.is_finite() {
            return Err(FitError::NotFinite);
        }
        let moves = |index: usize| applicants.strategic.get(index) == Some(&true);
        Ok(Self {
            applicants,
            ridge: Ridge::checked(ridge, &applicants.table, &applicants.labels)?,
            response: DVector::from_fn(applicants.width() + 1, |index, _| {
                sensitivity * f64::from(moves(index))
            }),
        })
    }

    /// The model that moves nobody.
    pub fn zero(&self) -> Model {
        Model::zeros(self.response.len())
    }

    /// The loss of `model` on the data that `deployed` causes.
    pub fn risk(&self, deployed: &Model, model: &Model) -> f64 {
        let mut risk = self.objective(Data::Fixed);
        risk.deploy(deployed);
        risk.evaluate(model).value
    }

    pub fn performative_risk(&self, model: &Model) -> f64 {
        self.risk(model, model)
    }

    /// The fit to unmoved data.
    pub fn plain_fit(&self) -> Model {
        self.objective(Data::Fixed)
            .refit(&mut Newton::new(TOLERANCE), self.zero())
    }

    /// Repeated risk minimisation.
    pub fn retraining_path(&self, start: Model, rounds: usize) -> Path {
        let mut risk = self.objective(Data::Fixed);
        let mut newton = Newton::new(TOLERANCE);
        follow(start, rounds, &mut |deployed, earlier| {
            risk.deploy(deployed);
            Some(risk.refit(&mut newton, extrapolated(deployed, earlier)))
        })
    }

    /// Repeated gradient descent. It rests once the gradient is as small as an exact fit leaves
    /// it. A path that diverges ends early, while it is still finite.
    pub fn descent_path(&self, start: Model, step: f64, rounds: usize) -> Path {
        let mut risk = self.objective(Data::RespondsUnnoticed);
        follow(start, rounds, &mut |model, _| {
            let gradient = risk.gradient(model);
            (gradient.amax() >= TOLERANCE).then(|| model - gradient * step)
        })
    }

    /// For each model of a path.
    pub fn saw_tooth(&self, path: &Path) -> Vec<RoundRisk> {
        let unmoved = self.zero();
        let before = std::iter::once(&unmoved).chain(&path.0);
        let tooth = |(before, model)| RoundRisk {
            promised: self.risk(before, model),
            deployed: self.performative_risk(model),
        };
        before.zip(&path.0).map(tooth).collect()
    }

    /// A model that retraining returns unchanged, found even where retraining swings around it.
    /// Newton's method on the gradient, halving each step until the gradient shrinks; `None` if
    /// that stalls.
    pub fn stable_point(&self) -> Option<Model> {
        let mut risk = self.objective(Data::RespondsUnnoticed);
        let mut model = self.first_guess();
        let mut gradient = risk.evaluate(&model).gradient;
        for _ in 0..MAX_STEPS {
            if gradient.iter().all(|slope| slope.abs() < TOLERANCE) {
                return Some(model);
            }
            let mut step = risk.jacobian().lu().solve(&gradient)?;
            (model, gradient) = (0..MAX_HALVINGS).find_map(|_| {
                let trial = &model - &step;
                let there = risk.evaluate(&trial).gradient;
                step *= 0.5;
                (there.norm() < gradient.norm()).then_some((trial, there))
            })?;
        }
        None
    }

    /// `None` if the search does not converge.
    pub fn optimal_point(&self) -> Option<Optimum> {
        let minimum = Newton::new(TOLERANCE)
            .minimise(&mut self.objective(Data::Responds), self.first_guess());
        let mut strengths = self.applicants.responses().iter().enumerate();
        // A defaulter's loss is a falling convex function of a margin that moving makes concave.
        let convex = self.response.min() >= 0.0
            && strengths.all(|(person, &strength)| {
                strength == 0.0 || (strength > 0.0 && self.applicants.defaults(person))
            });
        minimum.converged.then(|| Optimum {
            model: minimum.point,
            is_global: convex
                || self.applicants.common_response().is_some()
                || self.response.amax() == 0.0,
        })
    }

    /// Where all respond alike, both points are the plain fit with the shift undone by the
    /// intercept; from zero they lie along a narrow, curved valley.
    fn first_guess(&self) -> Model {
        let Some(strength) = self.applicants.common_response() else {
            return self.zero();
        };
        let mut model = self.plain_fit();
        let lost_margin = strength * self.response.component_mul(&model).dot(&model);
        model[self.applicants.width()] += lost_margin;
        model
    }

    fn objective(&self, data: Data) -> Risk<'_> {
        Risk::new(self.applicants, self.ridge, &self.response, data)
    }
}

/// From the present model and those before it to the next; `None` once it is at rest.
type Update<'a> = dyn FnMut(&Model, &[Model]) -> Option<Model> + 'a;

fn follow(start: Model, rounds: usize, update: &mut Update) -> Path {
    let mut models = vec![start];
    for round in 0..rounds {
        if models[round].amax() >= RUNAWAY {
            break;
        }
        let Some(next) = update(&models[round], &models[..round]) else {
            models.resize(rounds + 1, models[round].clone());
            break;
        };
        models.push(next);
    }
    Path(models)
}

/// Where to start the next fit. Near a stable point or a cycle, each move is much the same
/// mix of the moves before it, so the mix that best explains the last one predicts the next.
/// The fit has one minimum: the guess changes only how soon it is found.
fn extrapolated(present: &Model, earlier: &[Model]) -> Model {
    let recent =
        Vec::from_iter(std::iter::once(present).chain(earlier.iter().rev().take(MEMORY + 1)));
    let Some(depth) = recent.len().checked_sub(2).filter(|&depth| depth > 0) else {
        return present.clone();
    };
    // Latest first.
    let moves = |skip: usize, count: usize| {
        DMatrix::from_fn(present.len(), count, |row, age| {
            recent[skip + age][row] - recent[skip + age + 1][row]
        })
    };
    let (last_move, before) = (present - recent[1], moves(1, depth));
    let mut gram = before.tr_mul(&before);
    // The moves are often nearly parallel.
    gram.set_diagonal(&(gram.diagonal() * (1.0 + 1e-12)));
    let mix = gram
        .cholesky()
        .map(|gram| gram.solve(&before.tr_mul(&last_move)));
    let next_move = mix.map(|mix| moves(0, depth) * mix);
    match next_move.filter(|next| next.norm() <= 2.0 * last_move.norm()) {
        Some(next_move) => present + next_move,
        None => present.clone(),
    }
}

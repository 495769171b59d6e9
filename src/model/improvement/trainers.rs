//! The four ways of choosing a linear rule.

use super::adaptation::{Adaptation, Forbidden, evaluate_raised, lowered};
use super::game::{Freedom, Game, Role};
use super::response::Rule;
use crate::model::common::features::Features;
use crate::model::common::logistic::{FitError, Labels, Logistic};
use crate::model::common::newton::{Evaluation, Minimum, Newton, Objective};
use nalgebra::DVector;
use serde::{Deserialize, Serialize};

const TOLERANCE: f64 = 1e-8;

/// People with their labels before any move.
#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    pub features: Features,
    pub labels: Labels,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Trainer {
    /// Logistic regression that expects nobody to move.
    Static,
    /// The same without the manipulable features.
    DropFeatures,
    /// Expects everyone to move as far as they can afford.
    ManipulationProof,
    /// Guards against manipulation and rewards improvement.
    ConstructiveAdaptation,
}

impl Trainer {
    /// In the order of their discriminants, which index arrays of four.
    pub const ALL: [Self; 4] = [
        Self::Static,
        Self::DropFeatures,
        Self::ManipulationProof,
        Self::ConstructiveAdaptation,
    ];

    /// The value and the gradient in `(w, b)` of what this trainer minimises. Dropping features
    /// restricts the static objective without changing it.
    pub fn objective(
        self,
        sample: &Sample,
        game: &Game,
        settings: &Settings,
        rule: &Rule,
    ) -> Result<Evaluation, FitError> {
        if rule.weights.len() != sample.features.width() {
            return Err(FitError::Mismatched);
        }
        let mut plain = Logistic::new(&sample.features, &sample.labels, settings.ridge)?;
        let mut adaptation = Adaptation::new(sample, game, settings)?;
        Ok(match self {
            Self::Static | Self::DropFeatures => plain.evaluate(&rule.coefficients()),
            Self::ManipulationProof => {
                evaluate_raised(&mut plain, game, Freedom::Unconstrained, rule)
            }
            Self::ConstructiveAdaptation => {
                evaluate_raised(&mut adaptation, game, Freedom::Manipulating, rule)
            }
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub ridge: f64,
    /// The weight of improvement against accuracy; not negative. This and the rest are for
    /// constructive adaptation alone.
    pub lambda: f64,
    /// By feature; those past the end are free.
    pub forbidden: Vec<Forbidden>,
    /// Not negative. It discourages forbidden moves and does not rule them out.
    pub direction_penalty: f64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            ridge: 0.01,
            lambda: 0.2,
            forbidden: Vec::new(),
            direction_penalty: 0.0,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fit {
    pub rule: Rule,
    /// The objective's value.
    pub value: f64,
    pub converged: bool,
}

impl Fit {
    fn new(rule: Rule, minimum: &Minimum) -> Self {
        Self {
            rule,
            value: minimum.value,
            converged: minimum.converged,
        }
    }
}

/// Where a solver last stopped, for the next problem of a series to start from.
#[derive(Clone, Debug)]
struct Trail {
    newton: Newton,
    point: Option<DVector<f64>>,
}

impl Default for Trail {
    fn default() -> Self {
        Self {
            newton: Newton::new(TOLERANCE),
            point: None,
        }
    }
}

impl Trail {
    fn regress(
        &mut self,
        features: &Features,
        labels: &Labels,
        ridge: f64,
    ) -> Result<Minimum, FitError> {
        let minimum =
            Logistic::new(features, labels, ridge)?.fit(&mut self.newton, self.point.as_ref())?;
        self.point = Some(minimum.point.clone());
        Ok(minimum)
    }

    fn adapt(&mut self, problem: &mut Adaptation, plain: &PlainFits, game: &Game) -> Fit {
        let start = self
            .point
            .take()
            .unwrap_or_else(|| plain.start(problem, game));
        let minimum = self.newton.minimise(problem, start);
        let fit = Fit::new(
            lowered(game, Freedom::Manipulating, &minimum.point),
            &minimum,
        );
        self.point = Some(minimum.point);
        fit
    }
}

/// Carries each trainer's answer from one sample to a similar one, such as the next fold.
#[derive(Clone, Debug, Default)]
pub(super) struct WarmStart {
    full: Trail,
    dropped: Trail,
    adapted: Trail,
}

impl WarmStart {
    pub fn train(
        &mut self,
        sample: &Sample,
        game: &Game,
        settings: &Settings,
    ) -> Result<[Fit; 4], FitError> {
        PlainFits::warm(sample, game.roles(), settings.ridge, self)?.train_from(
            sample,
            game,
            settings,
            &mut self.adapted,
        )
    }
}

/// The two regressions that do not depend on the costs, the budget or lambda: cache these.
#[derive(Clone, Debug, PartialEq)]
pub struct PlainFits {
    full: Minimum,
    dropped: Minimum,
}

impl PlainFits {
    pub fn new(sample: &Sample, roles: &[Role], ridge: f64) -> Result<Self, FitError> {
        Self::warm(sample, roles, ridge, &mut WarmStart::default())
    }

    fn warm(
        sample: &Sample,
        roles: &[Role],
        ridge: f64,
        warm: &mut WarmStart,
    ) -> Result<Self, FitError> {
        let Sample { features, labels } = sample;
        if roles.len() != features.width() {
            return Err(FitError::Mismatched);
        }
        let full = warm.full.regress(features, labels, ridge)?;
        let kept: Vec<usize> = (0..roles.len())
            .filter(|&feature| roles[feature] != Role::Manipulable)
            .collect();
        let mut dropped = warm
            .dropped
            .regress(&features.select_features(&kept), labels, ridge)?;
        let mut point = DVector::zeros(roles.len() + 1);
        for (&place, &coefficient) in kept.iter().chain(&[roles.len()]).zip(dropped.point.iter()) {
            point[place] = coefficient;
        }
        dropped.point = point;
        Ok(Self { full, dropped })
    }

    /// All four rules, in the order of [`Trainer::ALL`], for the sample that these fits are of.
    pub fn train(
        &self,
        sample: &Sample,
        game: &Game,
        settings: &Settings,
    ) -> Result<[Fit; 4], FitError> {
        self.train_from(sample, game, settings, &mut Trail::default())
    }

    fn train_from(
        &self,
        sample: &Sample,
        game: &Game,
        settings: &Settings,
        trail: &mut Trail,
    ) -> Result<[Fit; 4], FitError> {
        let mut problem = Adaptation::new(sample, game, settings)?;
        // The objective is not convex, and at a large lambda a cold start can end far higher.
        if trail.point.is_none() && settings.lambda > 1.0 {
            for lambda in lambda_grid().take_while(|&lambda| lambda < settings.lambda) {
                problem.lambda = lambda;
                trail.adapt(&mut problem, self, game);
            }
            problem.lambda = settings.lambda;
        }
        let as_fitted =
            |minimum: &Minimum| Fit::new(Rule::from_coefficients(&minimum.point), minimum);
        // The free intercept absorbs the reach, so the manipulation-proof rule needs no solver.
        let guarded = lowered(game, Freedom::Unconstrained, &self.full.point);
        Ok([
            as_fitted(&self.full),
            as_fitted(&self.dropped),
            Fit::new(guarded, &self.full),
            trail.adapt(&mut problem, self, game),
        ])
    }

    /// Constructive adaptation at each lambda of [`lambda_grid`], each fit starting from the last.
    pub fn lambda_path(
        &self,
        sample: &Sample,
        game: &Game,
        settings: &Settings,
    ) -> Result<Vec<PathPoint>, FitError> {
        self.path_through(&lambda_grid().collect::<Vec<_>>(), sample, game, settings)
    }

    /// The same at other lambdas, which should rise in small steps from a small one.
    pub fn path_through(
        &self,
        lambdas: &[f64],
        sample: &Sample,
        game: &Game,
        settings: &Settings,
    ) -> Result<Vec<PathPoint>, FitError> {
        let (mut problem, mut trail) = (Adaptation::new(sample, game, settings)?, Trail::default());
        let path = lambdas.iter().map(|&lambda| {
            problem.lambda = lambda;
            PathPoint {
                lambda,
                fit: trail.adapt(&mut problem, self, game),
            }
        });
        Ok(path.collect())
    }

    /// Whichever of the two fits scores lower.
    fn start(&self, problem: &mut Adaptation, game: &Game) -> DVector<f64> {
        let [full, dropped] = [&self.full.point, &self.dropped.point];
        let lower = if problem.evaluate(dropped).value < problem.evaluate(full).value {
            dropped
        } else {
            full
        };
        let mut start = lower.clone();
        // No weight on any improvable feature can be a saddle, which Newton's method never leaves.
        let improvable =
            || (0..game.roles().len()).filter(|&feature| game.roles()[feature] == Role::Improvable);
        if improvable().all(|feature| lower[feature].abs() < TOLERANCE) {
            improvable().for_each(|feature| start[feature] = 0.01);
        }
        start
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PathPoint {
    pub lambda: f64,
    pub fit: Fit,
}

/// 25 values from 0.01 to 10, evenly spaced in the logarithm.
pub fn lambda_grid() -> impl Iterator<Item = f64> {
    (-16..=8).map(|eighths| libm::pow(10.0, f64::from(eighths) / 8.0))
}

/// All four rules, in the order of [`Trainer::ALL`].
pub fn train(sample: &Sample, game: &Game, settings: &Settings) -> Result<[Fit; 4], FitError> {
    WarmStart::default().train(sample, game, settings)
}

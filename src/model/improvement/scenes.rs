//! Synthetic populations. The equations are ours: the thesis draws its Figure 4.1 without any.

use super::game::Role::{Improvable, Manipulable};
use super::game::{Game, GameError, Role};
use super::response::Rule;
use super::trainers::Sample;
use super::truth::Truth;
use crate::model::common::features::Features;
use crate::model::common::lanes::Column;
use crate::model::common::logistic::Labels;
use crate::model::common::random::Draws;
use serde::{Deserialize, Serialize};

/// The thesis's value of acceptance.
pub const BUDGET: f64 = 2.0;

/// Each `e` is a fresh standard normal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scene {
    /// `X = 3e`, `y = sign(X + 1.5e)`, `M = 2y + 2e`.
    Plane,
    /// `Z1, Z2 = 2e`, `y = sign(Z1 + Z2 + e)`; the features are `X1 = Z1`, `X2 = Z2 + e`,
    /// `M1 = 2y + 2.5e` and `M2 = y + 2e`.
    Toy,
}

/// The toy scene's roles for a designer who takes `M1` for improvable.
pub const MISSPECIFIED_I: [Role; 4] = [Improvable, Improvable, Improvable, Manipulable];
/// The toy scene's roles for a designer who takes `X1` for manipulable.
pub const MISSPECIFIED_II: [Role; 4] = [Manipulable, Improvable, Manipulable, Manipulable];

#[derive(Clone, Debug, PartialEq)]
pub struct Population {
    pub sample: Sample,
    pub truth: Truth,
}

impl Scene {
    /// The true roles.
    pub fn roles(self) -> &'static [Role] {
        match self {
            Self::Plane => &[Improvable, Manipulable],
            Self::Toy => &[Improvable, Improvable, Manipulable, Manipulable],
        }
    }

    /// A larger population from the same draws starts with the same people.
    pub fn draw(self, people: usize, draws: &mut Draws) -> Population {
        let roles = self.roles();
        let mut columns: Vec<Column> = roles.iter().map(|_| Column::zeros(people)).collect();
        let mut places: Vec<&mut [f64]> =
            columns.iter_mut().map(|column| &mut column[..]).collect();
        let mut x = [0.0; 4];
        let merit = Column::from_fn(people, |person| {
            let merit = self.draw_person(&mut x, draws);
            for (column, value) in places.iter_mut().zip(x) {
                column[person] = value;
            }
            merit
        });
        let qualified: Vec<bool> = merit.iter().map(|&merit| merit >= 0.0).collect();
        let features = Features::from_columns(columns).expect("the columns are equally long");
        let effects = roles
            .iter()
            .map(|&role| f64::from(role == Improvable))
            .collect();
        Population {
            sample: Sample {
                features,
                labels: Labels::new(&qualified),
            },
            truth: Truth { merit, effects },
        }
    }

    /// Fills in the features and returns the merit.
    fn draw_person(self, x: &mut [f64], draws: &mut Draws) -> f64 {
        let mut noise = |deviation: f64| deviation * draws.normal();
        let label = |merit: f64| if merit >= 0.0 { 1.0 } else { -1.0 };
        match self {
            Self::Plane => {
                x[0] = noise(3.0);
                let merit = x[0] + noise(1.5);
                x[1] = 2.0 * label(merit) + noise(2.0);
                merit
            }
            Self::Toy => {
                let causes = [noise(2.0), noise(2.0)];
                let merit = causes[0] + causes[1] + noise(1.0);
                x[0] = causes[0];
                x[1] = causes[1] + noise(1.0);
                x[2] = 2.0 * label(merit) + noise(2.5);
                x[3] = label(merit) + noise(2.0);
                merit
            }
        }
    }
}

/// The applicant of the thesis's Table 2.1, with savings and debt in $10,000. The rule and the
/// costs are ours, chosen so that the unconstrained response is the table's move.
#[derive(Clone, Debug, PartialEq)]
pub struct SavingsAndDebt {
    pub rule: Rule,
    pub costs: [f64; 4],
    pub applicant: [f64; 2],
}

impl Default for SavingsAndDebt {
    fn default() -> Self {
        Self {
            rule: Rule {
                weights: vec![5.0, -10.0],
                intercept: 20.0,
            },
            costs: [1.0, -1.5, -1.5, 2.5],
            applicant: [2.0, 4.0],
        }
    }
}

impl SavingsAndDebt {
    /// Both features may change, so their roles make no difference to the move.
    pub fn game(&self) -> Result<Game, GameError> {
        Game::new(Scene::Plane.roles(), &self.costs, BUDGET)
    }
}

//! The thesis's Table 4.2, by the recipe of its authors' released code, which differs from the text.
//!
//! It needs their preprocessed tables, which we do not distribute. Set `TABLE_4_2_DIR` to a folder
//! of `<name>.csv.gz` files with the columns fold, y, and features prefixed `I:`, `M:` or `N:`.

use super::{THREE_METRICS, assert_row, default_game, percent, sample_of};
use argmin::core::{CostFunction, Error, Executor, Gradient};
use argmin::solver::linesearch::MoreThuenteLineSearch;
use argmin::solver::quasinewton::LBFGS;
use goodhart::model::common::features::Features;
use goodhart::model::common::lanes::Column;
use goodhart::model::common::{logistic, sigmoid};
use goodhart::model::improvement::folds::FOLDS;
use goodhart::model::improvement::game::{Freedom, Game, Role, RoleCosts};
use goodhart::model::improvement::metrics::Tally;
use goodhart::model::improvement::response::{Response, Rule};
use goodhart::model::improvement::trainers::Sample;
use nalgebra::DVector;
use std::path::Path;

/// The published test error, then the deployment error and the improvement rate under exact
/// decisions. The published figures for those two depend on rounding at the boundary.
const TABLE: [(&str, [[f64; 3]; 4]); 4] = [
    (
        "credit",
        [
            [29.52, 33.25, 52.56],
            [29.66, 29.66, 63.29],
            [29.65, 29.28, 38.12],
            [29.60, 29.37, 63.83],
        ],
    ),
    (
        "adult",
        [
            [23.05, 50.00, 44.98],
            [33.56, 33.56, 84.21],
            [24.94, 28.93, 42.89],
            [27.22, 30.01, 74.98],
        ],
    ),
    (
        "german",
        [
            [30.85, 42.05, 63.40],
            [36.10, 36.10, 82.80],
            [33.25, 36.25, 42.50],
            [34.70, 34.90, 83.20],
        ],
    ),
    (
        "spambase",
        [
            [7.11, 34.77, 70.92],
            [10.18, 10.18, 77.46],
            [11.52, 16.10, 43.30],
            [14.37, 15.28, 66.08],
        ],
    ),
];

#[test]
fn table_4_2() {
    let Some(folder) = std::env::var_os("TABLE_4_2_DIR") else {
        eprintln!("skipped: TABLE_4_2_DIR is not set");
        return;
    };
    for (name, expected) in TABLE {
        let table = Table::read(&Path::new(&folder).join(format!("{name}.csv.gz")));
        // The rules are trained for a budget of 2 and scored with a budget of 1.
        let scoring = Game::diagonal(&table.roles, RoleCosts::default(), 1.0).unwrap();
        let tallies: Vec<[Tally; 4]> = (0..FOLDS)
            .map(|fold| {
                let test = table.part(fold, true);
                recipe(&table.part(fold, false), &table.roles)
                    .map(|rule| Tally::of_rule(&test, &scoring, &rule))
            })
            .collect();
        let slack = if name == "german" { 0.3 } else { 0.1 };
        for (trainer, expected) in expected.iter().enumerate() {
            let found = THREE_METRICS.map(|metric| {
                tallies
                    .iter()
                    .map(|fold| percent(&fold[trainer], metric))
                    .sum::<f64>()
                    / FOLDS as f64
            });
            eprintln!("{name} {trainer}: {found:.3?}");
            assert_row(name, &found, expected, &[0.01 + 1e-9, slack, slack]);
        }
    }
}

struct Table {
    roles: Vec<Role>,
    rows: Vec<Vec<f64>>,
}

impl Table {
    fn read(path: &Path) -> Self {
        let file = std::fs::File::open(path).unwrap_or_else(|e| panic!("{}: {e}", path.display()));
        let mut reader = csv::Reader::from_reader(flate2::read::GzDecoder::new(file));
        let role = |heading: &str| match &heading[..2] {
            "I:" => Role::Improvable,
            "M:" => Role::Manipulable,
            "N:" => Role::Immutable,
            _ => panic!("{heading} has no role"),
        };
        let roles = reader.headers().unwrap().iter().skip(2).map(role).collect();
        Self {
            roles,
            rows: reader.deserialize().map(Result::unwrap).collect(),
        }
    }

    fn part(&self, fold: usize, held_out: bool) -> Sample {
        let rows = self
            .rows
            .iter()
            .filter(|row| (row[0] == fold as f64) == held_out);
        let (features, qualified): (Vec<_>, Vec<_>) =
            rows.map(|row| (row[2..].to_vec(), row[1] > 0.0)).unzip();
        sample_of(&features, &qualified)
    }
}

/// The four rules, in the order of `Trainer::ALL`.
fn recipe(sample: &Sample, roles: &[Role]) -> [Rule; 4] {
    let ridge = 1.0 / sample.features.people() as f64;
    let regress = |features| {
        Rule::from_coefficients(
            &logistic::fit(features, &sample.labels, ridge)
                .unwrap()
                .point,
        )
    };
    // Dropping features drops the immutable ones too.
    let improvable = Features::from_fn(sample.features.people(), roles.len(), |person, feature| {
        f64::from(roles[feature] == Role::Improvable) * sample.features.column(feature)[person]
    });
    let (plain, game) = (regress(&sample.features), default_game(roles));
    let [guarded, adapted] =
        [(Freedom::Unconstrained, 0.0), (Freedom::Manipulating, 1.0)].map(|(feared, lambda)| {
            SigmoidRisk {
                sample,
                game: &game,
                feared,
                lambda,
            }
            .minimise(&plain)
        });
    [plain, regress(&improvable), guarded, adapted]
}

/// `-mean[2 y sigmoid(s + R_feared) + lambda sigmoid(s + R_I)] + (|w|^2 + b^2) / 2`.
struct SigmoidRisk<'a> {
    sample: &'a Sample,
    game: &'a Game,
    feared: Freedom,
    lambda: f64,
}

impl SigmoidRisk<'_> {
    fn minimise(self, start: &Rule) -> Rule {
        let solver = LBFGS::new(MoreThuenteLineSearch::new(), 10)
            .with_tolerance_grad(1e-7)
            .unwrap();
        let start = start.coefficients().as_slice().to_vec();
        let result = Executor::new(self, solver)
            .configure(|state| state.param(start).max_iters(500))
            .run();
        Rule::from_coefficients(&result.unwrap().state.best_param.unwrap().into())
    }

    fn evaluate(&self, point: &[f64]) -> (f64, Vec<f64>) {
        let mut gradient = DVector::from_column_slice(point);
        let (rule, mut value) = (
            Rule::from_coefficients(&gradient),
            gradient.norm_squared() / 2.0,
        );
        let Sample { features, labels } = self.sample;
        let scores = rule.scores(features);
        for (freedom, signed, flat) in [
            (self.feared, 2.0, 0.0),
            (Freedom::Improving, 0.0, self.lambda),
        ] {
            let response = Response::new(self.game, &rule, freedom);
            let (omega, budget) = (response.leverage.powi(2), self.game.budget());
            let norm = (omega + 1e-12).sqrt();
            let slopes = Column::from_fn(scores.len(), |person| {
                let factor = -labels.weights()[person] * (signed * labels.signs()[person] + flat);
                let chance = sigmoid(scores[person] + budget * norm);
                value += factor * chance;
                factor * chance * (1.0 - chance)
            });
            let sums = features.weighted_sums(&slopes);
            let widening =
                DVector::from_vec(response.direction).push(0.0) * (budget * omega / norm);
            gradient += widening * sums[point.len() - 1] + sums;
        }
        (value, gradient.as_slice().to_vec())
    }
}

impl CostFunction for SigmoidRisk<'_> {
    type Param = Vec<f64>;
    type Output = f64;

    fn cost(&self, point: &Vec<f64>) -> Result<f64, Error> {
        Ok(self.evaluate(point).0)
    }
}

impl Gradient for SigmoidRisk<'_> {
    type Param = Vec<f64>;
    type Gradient = Vec<f64>;

    fn gradient(&self, point: &Vec<f64>) -> Result<Vec<f64>, Error> {
        Ok(self.evaluate(point).1)
    }
}

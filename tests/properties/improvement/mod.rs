mod counterexamples;
mod network;
mod plane_index;
mod published;
mod responses;
mod tables;
mod training;

use goodhart::model::common::features::Features;
use goodhart::model::common::logistic::Labels;
use goodhart::model::common::random::Draws;
use goodhart::model::improvement::game::{Game, Role, RoleCosts};
use goodhart::model::improvement::metrics::{Metric, Tally};
use goodhart::model::improvement::response::Rule;
use goodhart::model::improvement::scenes::{BUDGET, Scene};
use goodhart::model::improvement::trainers::Sample;
use nalgebra::DMatrix;

const THREE_METRICS: [Metric; 3] = [
    Metric::TestError,
    Metric::DeploymentError,
    Metric::ImprovementRate,
];

fn percent(tally: &Tally, metric: Metric) -> f64 {
    100.0 * tally.metric(metric).rate().unwrap()
}

#[track_caller]
fn assert_row(what: &str, found: &[f64], expected: &[f64], tolerances: &[f64]) {
    assert_eq!(found.len(), expected.len());
    let near =
        (0..found.len()).all(|cell| (found[cell] - expected[cell]).abs() <= tolerances[cell]);
    assert!(near, "{what}: {found:.3?}, expected {expected:?}");
}

fn rule(weights: &[f64], intercept: f64) -> Rule {
    Rule {
        weights: weights.to_vec(),
        intercept,
    }
}

fn default_game(roles: &[Role]) -> Game {
    Game::diagonal(roles, RoleCosts::default(), BUDGET).unwrap()
}

/// One improvable and one manipulable feature.
fn plane_game(improving: f64, cross: f64, manipulating: f64) -> Game {
    Game::new(
        Scene::Plane.roles(),
        &[improving, cross, cross, manipulating],
        BUDGET,
    )
    .unwrap()
}

fn sample_of(rows: &[Vec<f64>], qualified: &[bool]) -> Sample {
    Sample {
        features: Features::from_rows(rows).unwrap(),
        labels: Labels::new(qualified),
    }
}

/// Random roles, costs, a rule and people.
struct Case {
    game: Game,
    rule: Rule,
    sample: Sample,
    draws: Draws,
}

impl Case {
    /// With `separable`, no cost links an improvable feature to a manipulable one.
    fn new(seed: u64, separable: bool) -> Self {
        let mut draws = Draws::new(seed, 0);
        let width = 1 + (6.0 * draws.uniform()) as usize;
        let kinds = [Role::Improvable, Role::Manipulable, Role::Immutable];
        let roles: Vec<Role> = (0..width)
            .map(|_| kinds[(2.5 * draws.uniform()) as usize])
            .collect();
        let linked = |a, b| !separable || a == b;
        let game = game_with(
            &roles,
            &random_costs(&roles, &mut draws, &linked),
            0.5 + 2.0 * draws.uniform(),
        );
        let weights: Vec<f64> = (0..width).map(|_| draws.normal()).collect();
        let features = Features::from_fn(41, width, |_, _| 2.0 * draws.normal());
        let qualified: Vec<bool> = (0..41)
            .map(|person| {
                person == 0 || person > 1 && features.column(0)[person] > 2.0 * draws.normal()
            })
            .collect();
        let shares: Vec<f64> = (0..41).map(|_| 0.5 + draws.uniform()).collect();
        let labels = Labels::weighted(&qualified, &shares).unwrap();
        Self {
            game,
            rule: rule(&weights, draws.normal()),
            sample: Sample { features, labels },
            draws,
        }
    }
}

/// Over all features, and positive definite on each block of roles that are linked.
fn random_costs(
    roles: &[Role],
    draws: &mut Draws,
    linked: &dyn Fn(Role, Role) -> bool,
) -> DMatrix<f64> {
    let width = roles.len();
    let root = DMatrix::from_fn(width, width, |_, _| 0.6 * draws.normal());
    let full = root.tr_mul(&root) + DMatrix::identity(width, width) * 0.1;
    full.map_with_location(|j, k, cost| {
        if linked(roles[j], roles[k]) {
            cost
        } else {
            0.0
        }
    })
}

fn game_with(roles: &[Role], costs: &DMatrix<f64>, budget: f64) -> Game {
    let actionable: Vec<usize> = (0..roles.len())
        .filter(|&j| roles[j] != Role::Immutable)
        .collect();
    let block = costs.select_rows(&actionable).select_columns(&actionable);
    Game::new(roles, block.as_slice(), budget).unwrap()
}

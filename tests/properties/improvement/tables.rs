//! Figures in percent from an independent NumPy implementation. Rows follow `Trainer::ALL`.

use super::{THREE_METRICS, assert_row, default_game, percent};
use goodhart::data::uci::{ADULT, CREDIT, DataSet, GERMAN, SPAMBASE};
use goodhart::model::common::logistic::Labels;
use goodhart::model::common::random::Draws;
use goodhart::model::improvement::folds::{
    Fold, Protocol, STANDARDISED_BUDGET, cross_validate, spread,
};
use goodhart::model::improvement::game::{Freedom, Game, Role, RoleCosts};
use goodhart::model::improvement::metrics::{Metric, Tally};
use goodhart::model::improvement::response::{Response, Rule};
use goodhart::model::improvement::scenes::{MISSPECIFIED_I, MISSPECIFIED_II, Scene};
use goodhart::model::improvement::trainers::{PlainFits, Sample, Settings, Trainer, train};

const DRAWS: u64 = 10;
const SYNTHETIC_TOLERANCES: [f64; 4] = [2.0, 2.0, 3.0, 1.0];

/// For each rule, the mean test error, deployment error, improvement rate and true gain.
fn mean_over_draws<const RULES: usize>(
    scene: Scene,
    rules: &dyn Fn(&Sample) -> [Rule; RULES],
) -> [[f64; 4]; RULES] {
    let game = default_game(scene.roles());
    let mut means = [[0.0; 4]; RULES];
    for seed in 0..DRAWS {
        let test = scene.draw(20_000, &mut Draws::new(seed, 1));
        let training = scene.draw(2_000, &mut Draws::new(seed, 0));
        for (means, rule) in means.iter_mut().zip(rules(&training.sample)) {
            let tally = Tally::of_rule(&test.sample, &game, &rule);
            let response = Response::new(&game, &rule, Freedom::Unconstrained);
            let scores = rule.scores(&test.sample.features);
            let relabelled =
                test.truth
                    .relabelled(&scores, test.sample.labels.weights(), &response);
            let gain = 100.0 * relabelled.true_gain(&tally).rate().unwrap();
            let row = THREE_METRICS
                .map(|metric| percent(&tally, metric))
                .into_iter()
                .chain([gain]);
            for (mean, value) in means.iter_mut().zip(row) {
                *mean += value / DRAWS as f64;
            }
        }
    }
    means
}

fn check_scene(scene: Scene, believed: &[Role], expected: [[f64; 4]; 4]) {
    let rules = |sample: &Sample| {
        train(sample, &default_game(believed), &Settings::default())
            .unwrap()
            .map(|fit| fit.rule)
    };
    for (found, expected) in mean_over_draws(scene, &rules).iter().zip(expected) {
        assert_row(
            &format!("{believed:?}"),
            found,
            &expected,
            &SYNTHETIC_TOLERANCES,
        );
    }
}

#[test]
fn the_plane() {
    let expected = [
        [7.1, 25.6, 24.9, 3.6],
        [14.9, 14.9, 50.4, 5.6],
        [29.4, 7.6, 0.7, 1.4],
        [12.0, 13.1, 46.1, 5.8],
    ];
    check_scene(Scene::Plane, Scene::Plane.roles(), expected);
}

#[test]
fn the_toy_graph_with_right_and_wrong_roles() {
    let unaware = [7.7, 22.5, 38.8, 8.3];
    let right = [
        unaware,
        [14.8, 14.8, 66.6, 10.3],
        [30.1, 9.6, 2.1, 2.8],
        [11.2, 11.9, 56.0, 12.1],
    ];
    let trusting = [
        unaware,
        [9.2, 20.8, 45.2, 8.9],
        [25.2, 8.0, 4.0, 4.1],
        [10.0, 22.3, 58.4, 8.5],
    ];
    let wary = [
        unaware,
        [29.7, 29.7, 69.0, 4.7],
        [41.1, 20.0, 0.2, 0.6],
        [18.4, 14.4, 27.5, 7.1],
    ];
    check_scene(Scene::Toy, Scene::Toy.roles(), right);
    check_scene(Scene::Toy, &MISSPECIFIED_I, trusting);
    check_scene(Scene::Toy, &MISSPECIFIED_II, wary);
}

#[test]
fn the_improvement_rate_stops_measuring_improvement() {
    let rules = |sample: &Sample| {
        [0.01, 0.1, 0.2, 1.0, 10.0].map(|lambda| {
            let settings = Settings {
                lambda,
                ..Settings::default()
            };
            train(sample, &default_game(Scene::Toy.roles()), &settings).unwrap()[3]
                .rule
                .clone()
        })
    };
    let expected = [
        [7.8, 8.7, 6.2],
        [9.8, 37.9, 12.1],
        [11.9, 56.0, 12.1],
        [19.9, 83.2, 3.9],
        [43.2, 98.6, 0.0],
    ];
    for (found, expected) in mean_over_draws(Scene::Toy, &rules).iter().zip(expected) {
        assert_row("toy", &found[1..], &expected, &SYNTHETIC_TOLERANCES[1..]);
    }
}

/// `ends` has the deployment error and the improvement rate at each end of the lambda path.
fn check_data(set: &DataSet, tolerance: f64, expected: [[f64; 4]; 4], ends: [[f64; 2]; 2]) {
    let records = set
        .read(&std::fs::read(format!("www/data/{}", set.file)).unwrap())
        .unwrap();
    let game = Game::diagonal(&set.roles(), RoleCosts::default(), STANDARDISED_BUDGET).unwrap();
    let settings = Settings::default();
    let folds = cross_validate(
        &records.features,
        records.favourable.clone(),
        Protocol::Balanced,
        game.clone(),
        settings.clone(),
    );
    let folds: Vec<Fold> = folds.map(Result::unwrap).collect();
    assert!(
        folds
            .iter()
            .flat_map(|fold| &fold.fits)
            .all(|fit| fit.converged)
    );
    for (trainer, expected) in Trainer::ALL.into_iter().zip(expected) {
        let metrics = THREE_METRICS.into_iter().chain([Metric::FlippedShare]);
        let found: Vec<f64> = metrics
            .map(|metric| 100.0 * spread(&folds, trainer, metric).unwrap().mean)
            .collect();
        assert_row(&format!("{trainer:?}"), &found, &expected, &[tolerance; 4]);
    }

    let sample = Sample {
        labels: Labels::balanced(&records.favourable),
        features: records.features,
    };
    let plain = PlainFits::new(&sample, game.roles(), settings.ridge).unwrap();
    let path = plain.lambda_path(&sample, &game, &settings).unwrap();
    let frontier: Vec<[f64; 2]> = path
        .iter()
        .map(|point| {
            let tally = Tally::of_rule(&sample, &game, &point.fit.rule);
            [Metric::DeploymentError, Metric::ImprovementRate].map(|metric| percent(&tally, metric))
        })
        .collect();
    assert_row("lambda 0.01", &frontier[0], &ends[0], &[1.0; 2]);
    assert_row("lambda 10", &frontier[24], &ends[1], &[1.0; 2]);
    assert!(frontier.is_sorted_by(|a, b| a[1] <= b[1] + 1e-9));
}

#[test]
fn taiwan_credit() {
    let expected = [
        [29.91, 30.62, 53.60, 8.78],
        [30.00, 30.00, 56.04, 10.13],
        [40.30, 30.44, 40.40, 42.91],
        [31.44, 31.44, 64.39, 11.14],
    ];
    check_data(&CREDIT, 0.1, expected, [[29.9, 48.0], [47.5, 100.0]]);
}

#[test]
fn adult() {
    let expected = [
        [18.85, 40.06, 35.51, 11.41],
        [20.91, 20.91, 40.33, 12.04],
        [43.39, 19.28, 1.75, 7.98],
        [21.77, 21.77, 52.08, 11.92],
    ];
    check_data(&ADULT, 0.1, expected, [[19.1, 9.0], [47.6, 100.0]]);
}

#[test]
fn german_credit() {
    let expected = [
        [29.00, 36.17, 58.33, 24.02],
        [30.02, 30.02, 63.67, 28.45],
        [38.43, 29.36, 15.00, 20.14],
        [31.14, 31.33, 80.67, 32.19],
    ];
    check_data(&GERMAN, 0.4, expected, [[26.8, 27.0], [33.3, 100.0]]);
}

#[test]
fn spambase() {
    let expected = [
        [8.15, 25.87, 45.61, 20.46],
        [9.88, 9.88, 55.76, 26.00],
        [34.80, 10.72, 2.81, 24.23],
        [9.37, 8.94, 88.69, 46.64],
    ];
    check_data(&SPAMBASE, 0.1, expected, [[7.9, 18.0], [9.5, 100.0]]);
}

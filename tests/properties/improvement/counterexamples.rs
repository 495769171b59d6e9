//! Small cases against statements in chapter 4 and appendix B of the thesis.

use super::{Case, assert_row, default_game, percent, plane_game, rule, sample_of};
use crate::assert_near;
use goodhart::model::common::logistic::Labels;
use goodhart::model::common::random::Draws;
use goodhart::model::improvement::adaptation::Forbidden;
use goodhart::model::improvement::game::Freedom::{Improving, Manipulating, Unconstrained};
use goodhart::model::improvement::game::Role::{Improvable, Manipulable};
use goodhart::model::improvement::game::{Game, GameError};
use goodhart::model::improvement::metrics::{Metric, Tally};
use goodhart::model::improvement::response::{Choice, Response, Responses};
use goodhart::model::improvement::scenes::Scene;
use goodhart::model::improvement::trainers::{Settings, Trainer};

#[test]
fn scoring_movers_again_rejects_many_by_rounding() {
    let (mut movers, mut rejected) = (0, 0);
    for seed in 0..200 {
        let Case {
            game, rule, sample, ..
        } = Case::new(seed, false);
        let response = Response::new(&game, &rule, Unconstrained);
        for (person, &score) in rule.scores(&sample.features).iter().enumerate() {
            if let Choice::Moves { .. } = response.choice(score) {
                movers += 1;
                rejected += usize::from(
                    rule.score(&response.destination(&sample.features.row(person), score)) < 0.0,
                );
            }
        }
    }
    assert!(rejected > movers / 5, "{rejected} of {movers}");
}

#[test]
fn accepting_everyone_has_a_perfect_improvement_rate_and_flips_nobody() {
    let sample = Scene::Plane.draw(100, &mut Draws::new(0, 0)).sample;
    let tally = Tally::of_rule(&sample, &plane_game(1.0, 0.0, 0.2), &rule(&[0.0, 0.0], 1.0));
    assert_eq!(percent(&tally, Metric::ImprovementRate), 100.0);
    assert_eq!(percent(&tally, Metric::FlippedShare), 0.0);
}

#[test]
fn the_cost_matrix_of_section_4_6_1_is_invalid() {
    for (first, second) in [(1.0, 1.0), (1.0, 0.2), (0.2, 0.2)] {
        for cross in [-1.0, 1.0] {
            let game = Game::new(Scene::Plane.roles(), &[first, cross, cross, second], 2.0);
            assert_eq!(game, Err(GameError::NotPositiveDefinite));
        }
    }
}

#[test]
fn b_3_takes_a_block_of_the_inverse_for_the_inverse_of_a_block() {
    let game = plane_game(1.0, 0.4, 0.2);
    assert_near(
        Response::new(&game, &rule(&[0.0, 1.0], 0.0), Manipulating).reach,
        4.47,
        0.005,
    );
    assert_near(
        game.budget() * game.ease(Unconstrained)[(1, 1)].sqrt(),
        10.0,
        1e-9,
    );
}

/// Constructive adaptation's objective for one qualified person at the origin, without the ridge.
fn objective_at(weight: f64, settings: Settings) -> f64 {
    let mut sample = sample_of(&[vec![0.0], vec![0.0]], &[true, false]);
    // Both classes must weigh something.
    sample.labels = Labels::weighted(&[true, false], &[1.0, 1e-12]).unwrap();
    let settings = Settings {
        lambda: 0.0,
        ridge: 1e-12,
        ..settings
    };
    let game = default_game(&[Manipulable]);
    Trainer::ConstructiveAdaptation
        .objective(&sample, &game, &settings, &rule(&[weight], 0.0))
        .unwrap()
        .value
}

#[test]
fn b_12_needs_a_plus_sign_to_discourage_a_move() {
    let [printed, none, corrected] = [-1.0, 0.0, 1.0].map(|direction_penalty| {
        objective_at(
            1.0,
            Settings {
                forbidden: vec![Forbidden::Rise],
                direction_penalty,
                ..Settings::default()
            },
        )
    });
    assert!(printed < none && none < corrected);
}

#[test]
fn b_11_is_not_convex() {
    let values = [-1.0, 0.0, 1.0].map(|weight| objective_at(weight, Settings::default()));
    // The smoothing takes 0.001 off ln 2.
    assert_row("B.11", &values, &[0.011, 0.692, 0.011], &[0.0005; 3]);
}

#[test]
fn proposition_4_4_3_a_weighted_feature_can_stay_and_an_ignored_one_move() {
    let linked = Game::new(&[Manipulable; 2], &[2.0, 1.0, 1.0, 2.0], 2.0).unwrap();
    let spared = Response::new(&linked, &rule(&[1.0, 2.0], 0.0), Unconstrained);
    assert_row("spared", &spared.direction, &[0.0, 0.5], &[1e-12; 2]);
    let dragged = Response::new(
        &plane_game(1.0, 0.4, 0.2),
        &rule(&[1.0, 0.0], 0.0),
        Unconstrained,
    );
    assert_row("dragged", &dragged.direction, &[1.0, -2.0], &[1e-12; 2]);
}

#[test]
fn proposition_4_4_4_manipulation_can_add_no_reach() {
    let responses = Responses::new(&plane_game(1.0, 0.4, 0.2), &rule(&[1.0, 0.4], 0.0));
    assert_near(responses[Unconstrained].reach, 2.0, 1e-12);
    assert_near(responses[Improving].reach, 2.0, 1e-12);
}

#[test]
fn propositions_4_4_5_and_4_4_6_a_lower_price_can_mean_paying_more() {
    let games = [
        plane_game(1.0, 0.0, 1.0),
        plane_game(1.0, -0.5, 1.0),
        plane_game(1.0, 0.0, 0.2),
    ];
    let responses = games.map(|game| Response::new(&game, &rule(&[1.0, 1.0], 0.0), Unconstrained));
    let prices = responses
        .each_ref()
        .map(|response| response.price(-3.0).unwrap());
    assert_row("price", &prices, &[2.12, 1.5, 1.22], &[0.005; 3]);
    assert_row(
        "paid",
        &responses.map(|response| response.choice(-3.0).paid()),
        &[0.0, 1.5, 1.22],
        &[0.005; 3],
    );
}

#[test]
fn proposition_4_5_1_deployment_error_is_not_a_worst_case() {
    let sample = sample_of(&[vec![-4.7, 0.0]], &[false]);
    let tally = Tally::of_rule(&sample, &plane_game(1.0, 0.0, 0.2), &rule(&[1.0, 1.0], 0.0));
    assert_eq!(percent(&tally, Metric::DeploymentError), 0.0);
    assert_eq!(percent(&tally, Metric::StrategicError), 100.0);
}

#[test]
fn proposition_4_5_2_more_acceptance_need_not_mean_more_qualification() {
    let population = Scene::Plane.draw(20_000, &mut Draws::new(0, 0));
    let (sample, game, rule) = (
        &population.sample,
        plane_game(1.0, 0.0, 0.2),
        rule(&[0.0, 1.0], 0.0),
    );
    let (tally, response) = (
        Tally::of_rule(sample, &game, &rule),
        Response::new(&game, &rule, Unconstrained),
    );
    assert_near(tally.rejected().part, 0.5, 0.01);
    assert_near(tally.accepted_after(Unconstrained).part, 0.95, 0.01);
    let relabelled = population.truth.relabelled(
        &rule.scores(&sample.features),
        sample.labels.weights(),
        &response,
    );
    assert_eq!(relabelled.true_gain(&tally).part, 0.0);
}

#[test]
fn a_large_lambda_need_not_accept_everyone() {
    let sample = sample_of(&[vec![-1.0, 0.0], vec![1.0, 0.0]], &[false, true]);
    let tally = Tally::of_rule(
        &sample,
        &default_game(&[Improvable, Manipulable]),
        &rule(&[1.0, 0.0], 0.0),
    );
    assert_eq!(percent(&tally, Metric::DeploymentError), 0.0);
    assert_eq!(tally.accepted_after(Improving).rate(), Some(1.0));
    assert_eq!(tally.rejected().rate(), Some(0.5));
}

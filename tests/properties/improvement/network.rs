use super::{Case, THREE_METRICS, assert_row, default_game, percent};
use crate::{assert_near, seeded};
use goodhart::model::common::features::Features;
use goodhart::model::common::random::Draws;
use goodhart::model::improvement::game::{Freedom, Game};
use goodhart::model::improvement::network::search::{Attempt, let_down, respond, tally};
use goodhart::model::improvement::network::surrogate::Surrogate;
use goodhart::model::improvement::network::training::{Goal, STEPS, Training};
use goodhart::model::improvement::network::{Layer, Network};
use goodhart::model::improvement::response::{Choice, Response};
use goodhart::model::improvement::scenes::Scene;
use goodhart::model::improvement::trainers::Settings;
use proptest::prelude::*;

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn a_linear_network_is_its_own_surrogate_and_gets_the_linear_response(seed: u64) {
        let Case { game, rule, sample, mut draws } = Case::new(seed, false);
        let inputs = rule.weights.len();
        let network = Network::new(vec![Layer { inputs, parameters: rule.coefficients().as_slice().to_vec() }]).unwrap();
        let surrogate = Surrogate::random(inputs, &mut draws).unwrap();
        for (person, attempts) in respond(&network, &surrogate, &game, &sample.features).iter().enumerate() {
            let x = sample.features.row(person);
            let local = surrogate.at(&network, &x);
            assert_row("slope", &local.slope, &rule.weights, &[1e-8; 6]);
            assert_near(local.level, rule.score(&x), 1e-8);
            for (freedom, attempt) in Freedom::ALL.into_iter().zip(attempts) {
                match (attempt, Response::new(&game, &rule, freedom).choice(rule.score(&x))) {
                    (Attempt::Moves { to, pays }, Choice::Moves { pays: least }) => {
                        prop_assert!(network.logits(&Features::from_rows(std::slice::from_ref(to)).unwrap())[0] >= 0.0);
                        prop_assert!((least..least + game.budget() / 16.0 + 1e-3).contains(pays));
                    }
                    (Attempt::AlreadyAccepted, Choice::AlreadyAccepted) => {}
                    (attempt, choice) => prop_assert!(*attempt == Attempt::OutOfReach && !choice.accepted()),
                }
            }
        }
    }
}

/// Averaged, because one draw's deployment error varies by a few points with its training sample.
#[test]
fn adaptation_trades_test_error_for_deployment_error_and_improvement() {
    const DRAWS: u64 = 2;
    let (game, Settings { ridge, lambda, .. }) =
        (default_game(Scene::Plane.roles()), Settings::default());
    let mut means = [[0.0; 3]; 2];
    for seed in 0..DRAWS {
        let mut draws = Draws::new(seed, 0);
        let [sample, test] =
            [1_000, 10_000].map(|people| Scene::Plane.draw(people, &mut draws).sample);
        let surrogate = Surrogate::random(2, &mut draws).unwrap();
        let mut network = Network::random(2, &mut draws);
        let adaptation = Goal::Adaptation {
            game: &game,
            surrogate: &surrogate,
            lambda,
        };
        for (goal, means) in [Goal::Static, adaptation].into_iter().zip(&mut means) {
            let mut training = Training::new(network, ridge);
            let losses: Vec<f64> = (0..STEPS).map(|_| training.step(&sample, goal)).collect();
            assert!(losses[STEPS - 1] < losses[0]);
            network = training.network().clone();
            let tally = tally(&test, &respond(&network, &surrogate, &game, &test.features));
            for (mean, metric) in means.iter_mut().zip(THREE_METRICS) {
                *mean += percent(&tally, metric) / DRAWS as f64;
            }
        }
        let misled = let_down(&network, &surrogate, &game, &sample.features)
            .rate()
            .unwrap();
        assert!(misled > 0.2);
        assert_near(
            misled,
            let_down_by_the_surrogate(&network, &surrogate, &game, &sample.features),
            0.01,
        );
    }
    assert_row("static", &means[0], &[7.2, 25.1, 26.2], &[2.0, 2.0, 6.0]);
    assert_row("adapted", &means[1], &[12.7, 9.9, 36.4], &[2.0, 2.0, 6.0]);
}

/// The share still rejected of those whom the thesis's Algorithm 1 sends to the surrogate's boundary.
fn let_down_by_the_surrogate(
    network: &Network,
    surrogate: &Surrogate,
    game: &Game,
    features: &Features,
) -> f64 {
    let landings = (0..features.people()).filter_map(|person| {
        let x = features.row(person);
        let local = surrogate.at(network, &x);
        let response = Response::new(
            game,
            &super::rule(&local.slope, 0.0),
            Freedom::Unconstrained,
        );
        (response.rise(local.level) > 0.0).then(|| response.destination(&x, local.level))
    });
    let logits = network.logits(&Features::from_rows(&landings.collect::<Vec<_>>()).unwrap());
    logits.iter().filter(|&&logit| logit < 0.0).count() as f64 / logits.len() as f64
}

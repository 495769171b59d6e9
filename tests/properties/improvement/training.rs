use super::{Case, default_game, percent, sample_of};
use crate::{assert_near, seeded};
use goodhart::model::common::logistic::FitError;
use goodhart::model::common::random::Draws;
use goodhart::model::improvement::adaptation::{Forbidden, SMOOTHING};
use goodhart::model::improvement::folds::Protocol;
use goodhart::model::improvement::game::{Freedom, Game, Role, RoleCosts};
use goodhart::model::improvement::metrics::{Metric, Tally};
use goodhart::model::improvement::response::{Response, Rule};
use goodhart::model::improvement::scenes::Scene;
use goodhart::model::improvement::trainers::{Settings, Trainer, train};
use proptest::prelude::*;

fn with_directions(case: &Case, lambda: f64) -> Settings {
    let pattern = [Forbidden::Rise, Forbidden::Fall, Forbidden::Neither]
        .into_iter()
        .cycle();
    let forbidden = pattern.take(case.rule.weights.len()).collect();
    Settings {
        lambda,
        forbidden,
        direction_penalty: 0.7,
        ..Settings::default()
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn gradients_match_differences(seed: u64) {
        let case = Case::new(seed, false);
        let settings = with_directions(&case, 0.3);
        for trainer in Trainer::ALL {
            let at = |rule: &Rule| trainer.objective(&case.sample, &case.game, &settings, rule).unwrap();
            for (index, &slope) in at(&case.rule).gradient.iter().enumerate() {
                let [above, below] = [1e-6, -1e-6].map(|nudge| {
                    let mut nudged = case.rule.coefficients();
                    nudged[index] += nudge;
                    at(&Rule::from_coefficients(&nudged)).value
                });
                assert_near(slope, (above - below) / 2e-6, 1e-6);
            }
        }
    }

    #[test]
    fn each_fit_is_stationary_for_its_objective(seed: u64, exponent in -2.0..1.0) {
        let case = Case::new(seed, false);
        let settings = with_directions(&case, libm::pow(10.0, exponent));
        for (trainer, fit) in Trainer::ALL.into_iter().zip(train(&case.sample, &case.game, &settings).unwrap()) {
            let mut at = trainer.objective(&case.sample, &case.game, &settings, &fit.rule).unwrap();
            for (feature, &role) in case.game.roles().iter().enumerate() {
                if trainer == Trainer::DropFeatures && role == Role::Manipulable {
                    prop_assert_eq!(fit.rule.weights[feature], 0.0);
                    at.gradient[feature] = 0.0;
                }
            }
            prop_assert!(fit.converged && at.gradient.amax() < 1e-6, "{trainer:?}: {at:?}");
            assert_near(fit.value, at.value, 1e-10);
        }
    }

    #[test]
    fn guarding_against_a_response_restores_the_static_decisions(seed: u64) {
        let Case { game, sample, .. } = Case::new(seed, false);
        let fits = train(&sample, &game, &Settings { lambda: 0.0, ..Settings::default() }).unwrap();
        let dropped = Tally::of_rule(&sample, &game, &fits[1].rule);
        prop_assert_eq!(percent(&dropped, Metric::DeploymentError), percent(&dropped, Metric::TestError));
        let unmoved = fits[0].rule.scores(&sample.features);
        for (fit, freedom) in [(&fits[2], Freedom::Unconstrained), (&fits[3], Freedom::Manipulating)] {
            let response = Response::new(&game, &fit.rule, freedom);
            for (&score, &unmoved) in fit.rule.scores(&sample.features).iter().zip(unmoved.iter()) {
                let borderline = unmoved.abs() <= game.budget() * SMOOTHING;
                prop_assert!(borderline || response.choice(score).accepted() == (unmoved >= 0.0));
            }
        }
    }
}

#[test]
fn the_direction_penalty_discourages_without_forbidding() {
    let sample = Scene::Toy.draw(2000, &mut Draws::new(1, 0)).sample;
    let weights = [0.0, 0.1, 1.0, 10.0].map(|direction_penalty| {
        let forbidden = vec![Forbidden::Neither, Forbidden::Rise];
        let settings = Settings {
            forbidden,
            direction_penalty,
            ..Settings::default()
        };
        train(&sample, &default_game(Scene::Toy.roles()), &settings).unwrap()[3]
            .rule
            .weights[1]
    });
    assert!(
        weights.is_sorted_by(|a, b| a > b) && weights[3] > 0.0 && weights[3] < 0.05,
        "{weights:?}"
    );
}

#[test]
fn adaptation_leaves_the_saddle_at_no_improvable_weight() {
    let rows = [-0.1, 0.1, -0.1, 0.1].map(|x| vec![x]);
    let sample = sample_of(&rows, &[true, true, false, false]);
    let fits = train(
        &sample,
        &default_game(&[Role::Improvable]),
        &Settings::default(),
    )
    .unwrap();
    assert!(fits[3].converged && fits[3].rule.weights[0].abs() > 0.5);
}

#[test]
fn extreme_settings_converge() {
    for (people, budget, lambda) in [
        (6, 0.0, 10.0),
        (6, 50.0, 10.0),
        (500, 50.0, 0.01),
        (500, 0.0, 0.0),
        (500, 10.0, 100.0),
    ] {
        let sample = Scene::Toy.draw(people, &mut Draws::new(2, 0)).sample;
        for roles in [
            Scene::Toy.roles(),
            &[Role::Immutable; 4],
            &[Role::Manipulable; 4],
            &[Role::Improvable; 4],
        ] {
            let game = Game::diagonal(roles, RoleCosts::default(), budget).unwrap();
            let fits = train(
                &sample,
                &game,
                &Settings {
                    lambda,
                    ..Settings::default()
                },
            )
            .unwrap();
            assert!(
                fits.iter().all(|fit| fit.converged),
                "{people} {budget} {lambda} {roles:?}: {fits:?}"
            );
        }
    }
}

#[test]
fn one_class_is_refused() {
    let sample = sample_of(&[vec![0.0], vec![1.0]], &[true, true]);
    let fits = train(
        &sample,
        &default_game(&[Role::Improvable]),
        &Settings::default(),
    );
    assert_eq!(fits, Err(FitError::MissingClass));
}

#[test]
fn balanced_folds_deal_each_class_in_turn() {
    let qualified = [true, false, true, true, true, true, true, false];
    assert_eq!(
        Protocol::Balanced.folds(&qualified),
        [0, 0, 1, 2, 3, 4, 0, 1]
    );
    assert_eq!(Protocol::Plain.folds(&qualified), [0, 1, 2, 3, 4, 0, 1, 2]);
}

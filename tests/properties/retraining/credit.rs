use crate::{assert_near, seeded};
use goodhart::data::uci::CREDIT;
use goodhart::model::common::features::Features;
use goodhart::model::common::logistic::{FitError, Labels, fit};
use goodhart::model::improvement::game::Role;
use goodhart::model::retraining::applicants::{Applicants, Responders};
use goodhart::model::retraining::credit::{Credit, Model};
use goodhart::model::retraining::fate::Fate;
use goodhart::model::retraining::plane::{Plane, widest_swing};
use proptest::collection::vec;
use proptest::prelude::*;

fn opening_applicants(responders: Responders) -> Applicants {
    Applicants::synthetic(2000, &[2.0, 1.0], &[true, false], responders, 0).unwrap()
}

fn few(responders: Responders, seed: u64) -> Applicants {
    Applicants::synthetic(
        41,
        &[1.5, -1.0, 0.5],
        &[true, true, false],
        responders,
        seed,
    )
    .unwrap()
}

/// The response by its definition, which the model never writes out.
fn shown_features(people: &Applicants, sensitivity: f64, model: &[f64], person: usize) -> Vec<f64> {
    let strength = sensitivity * people.responses()[person];
    let mut features = people.true_features(person);
    for (index, feature) in features.iter_mut().enumerate() {
        *feature -= strength * f64::from(people.strategic()[index]) * model[index];
    }
    features
}

#[track_caller]
fn assert_same(first: &Model, second: &Model) {
    assert_near((first - second).amax(), 0.0, 1e-6 * (1.0 + first.amax()));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn retraining_is_a_plain_fit_to_the_features_shown(
        (seed, sensitivity, ridge) in (any::<u64>(), 0.0..5.0, 0.01..0.3),
        strengths in vec(0.0..1.5, 41),
    ) {
        let people = few(Responders::Each(&strengths), seed);
        let credit = Credit::new(&people, sensitivity, ridge).unwrap();
        let labels = Labels::new(&Vec::from_iter((0..41).map(|person| people.defaults(person))));
        let path = credit.retraining_path(credit.plain_fit(), 8);
        let risks = credit.saw_tooth(&path);
        for (round, pair) in path.0.windows(2).enumerate() {
            let shown = Vec::from_iter((0..41).map(|i| shown_features(&people, sensitivity, pair[0].as_slice(), i)));
            let direct = fit(&Features::from_rows(&shown).unwrap(), &labels, ridge).unwrap();
            assert_same(&pair[1], &direct.point);
            assert_near(risks[round + 1].promised, direct.value, 1e-12);
            assert!(risks[round + 1].promised <= risks[round].deployed + 1e-12);
        }
    }

    #[test]
    fn the_stable_point_stays_put_and_the_optimum_is_no_worse(
        (seed, sensitivity, ridge) in (any::<u64>(), 0.0..10.0, 0.001..0.3),
        nudge in vec(-0.3..0.3, 4),
    ) {
        let people = few(Responders::Defaulters, seed);
        let credit = Credit::new(&people, sensitivity, ridge).unwrap();
        let (stable, optimum) = (credit.stable_point().unwrap(), credit.optimal_point().unwrap());
        assert_same(&credit.retraining_path(stable.clone(), 1).0[1], &stable);
        assert_same(&credit.descent_path(stable.clone(), 1.0, 1).0[1], &stable);
        assert!(optimum.is_global);
        for other in [stable, &optimum.model + Model::from_vec(nudge)] {
            assert!(credit.performative_risk(&optimum.model) <= credit.performative_risk(&other) + 1e-12);
        }
    }

    #[test]
    fn the_plane_keeps_every_margin_and_every_move(
        (seed, sensitivity) in (any::<u64>(), 0.0..5.0),
        (model, reference) in (vec(-2.0..2.0, 4), vec(-2.0..2.0, 4)),
    ) {
        let people = few(Responders::Defaulters, seed);
        let plane = Plane::of(&model, &reference, people.strategic());
        for (person, response) in people.responses().iter().enumerate() {
            let shown = shown_features(&people, sensitivity, &model, person);
            let margin = shown.iter().zip(&model).map(|(x, w)| x * w).sum::<f64>() + model[3];
            let moved = plane.respond(plane.place(&people.true_features(person)), sensitivity * response);
            assert_near(moved.0, plane.place(&shown).0, 1e-9);
            assert_near(plane.margin(moved), margin, 1e-9);
        }
    }

    #[test]
    fn without_sensitivity_everything_is_the_plain_fit(seed in any::<u64>(), ridge in 0.01..0.3) {
        let people = few(Responders::Defaulters, seed);
        let credit = Credit::new(&people, 0.0, ridge).unwrap();
        let plain = credit.plain_fit();
        assert_same(&credit.stable_point().unwrap(), &plain);
        assert_same(&credit.optimal_point().unwrap().model, &plain);
        assert_same(&credit.retraining_path(credit.zero(), 1).0[1], &plain);
    }

    #[test]
    fn where_everyone_responds_one_retraining_settles(seed in any::<u64>(), power in -2.0..3.0) {
        let (people, sensitivity) = (few(Responders::Everyone, seed), 10.0_f64.powf(power));
        let credit = Credit::new(&people, sensitivity, 0.05).unwrap();
        let plain = credit.plain_fit();
        let mut expected = plain.clone();
        expected[3] += sensitivity * (plain[0] * plain[0] + plain[1] * plain[1]);
        let path = credit.retraining_path(plain.clone(), 3);
        let optimum = credit.optimal_point().unwrap();
        for model in [&path.0[1], &path.0[3], &credit.stable_point().unwrap(), &optimum.model] {
            assert_same(model, &expected);
        }
        assert!(optimum.is_global);
        assert_near(credit.performative_risk(&expected), credit.risk(&credit.zero(), &plain), 1e-9);
    }
}

#[test]
fn the_scenes_have_their_points_and_fates() {
    let people = opening_applicants(Responders::Defaulters);
    let scenes = [
        (0.3, false, [1.36, 0.410], [1.10, 0.403]),
        (0.8, false, [1.03, 0.482], [0.71, 0.461]),
        (1.2, true, [0.86, 0.514], [0.55, 0.487]),
        (2.0, true, [0.64, 0.548], [0.39, 0.517]),
    ];
    for (sensitivity, swings, stable_row, optimal_row) in scenes {
        let credit = Credit::new(&people, sensitivity, 0.01).unwrap();
        let (stable, optimal) = (
            credit.stable_point().unwrap(),
            credit.optimal_point().unwrap(),
        );
        for (model, [weight, risk]) in [(&stable, stable_row), (&optimal.model, optimal_row)] {
            assert_near(model[0], weight, 0.15);
            assert_near(credit.performative_risk(model), risk, 0.04);
        }
        let descent = credit.descent_path(credit.plain_fit(), 1.0, 400);
        let retraining = credit.retraining_path(credit.plain_fit(), 400);
        assert!(matches!(descent.fate(), Fate::Converges { .. }));
        assert_same(&descent.0[400], &stable);
        if swings {
            assert_eq!(retraining.fate(), Fate::Cycles { period: 2 });
        } else {
            assert!(matches!(retraining.fate(), Fate::Converges { .. }));
            assert_same(&retraining.0[400], &stable);
        }
    }
}

#[test]
fn swinging_refits_promise_little_loss_and_do_worse_than_a_coin() {
    let people = opening_applicants(Responders::Defaulters);
    let credit = Credit::new(&people, 2.0, 0.01).unwrap();
    for risk in &credit.saw_tooth(&credit.retraining_path(credit.plain_fit(), 40))[30..] {
        assert!(risk.promised < 0.35 && risk.deployed > 3.0, "{risk:?}");
    }
}

#[test]
fn too_long_a_step_diverges_without_leaving_the_finite_numbers() {
    let people = opening_applicants(Responders::Defaulters);
    let credit = Credit::new(&people, 3.0, 1.0).unwrap();
    let path = credit.descent_path(credit.plain_fit(), 5.0, 2000);
    assert_eq!(path.fate(), Fate::Diverges);
    assert!(
        credit
            .saw_tooth(&path)
            .iter()
            .all(|risk| risk.deployed.is_finite())
    );
}

#[test]
fn an_optimum_under_mixed_responses_is_not_called_global() {
    let strengths = Vec::from_iter((0..41).map(|person| f64::from(person % 3)));
    let people = few(Responders::Each(&strengths), 0);
    let credit = Credit::new(&people, 0.5, 0.05).unwrap();
    assert!(!credit.optimal_point().unwrap().is_global);
}

#[test]
fn problems_without_a_minimum_are_refused() {
    let alone = Applicants::synthetic(1, &[1.0], &[true], Responders::Everyone, 0).unwrap();
    assert_eq!(
        Credit::new(&alone, 1.0, 0.1).err(),
        Some(FitError::MissingClass)
    );
    let people = few(Responders::Everyone, 0);
    assert_eq!(
        Credit::new(&people, 1.0, 0.0).err(),
        Some(FitError::InvalidRidge)
    );
    let short = Applicants::synthetic(4, &[1.0], &[true], Responders::Each(&[1.0]), 0);
    assert_eq!(short, Err(FitError::Mismatched));
}

#[test]
fn taiwan_credit_has_both_points_at_any_sensitivity() {
    let bytes = std::fs::read(format!("www/data/{}", CREDIT.file)).unwrap();
    let records = CREDIT.read(&bytes).unwrap();
    let defaults = Vec::from_iter(records.favourable.iter().map(|repaid| !repaid));
    let strategic = Vec::from_iter(CREDIT.roles().iter().map(|&role| role == Role::Manipulable));
    for responders in [Responders::Defaulters, Responders::Everyone] {
        let people = Applicants::new(&records.features, &defaults, &strategic, responders).unwrap();
        for sensitivity in [0.8, 3.0, 30.0, 1000.0] {
            let credit = Credit::new(&people, sensitivity, 0.01).unwrap();
            let (stable, optimum) = (
                credit.stable_point().unwrap(),
                credit.optimal_point().unwrap(),
            );
            assert_same(&credit.retraining_path(stable.clone(), 1).0[1], &stable);
            assert!(
                credit.performative_risk(&optimum.model)
                    <= credit.performative_risk(&stable) + 1e-12
            );
        }
    }
}

#[test]
fn extreme_settings_leave_every_number_finite() {
    for (count, sensitivity, ridge) in [
        (2, 3.0, 1e-6),
        (10, 1e3, 1e-4),
        (200, 1e3, 1e-6),
        (200, 30.0, 10.0),
    ] {
        for responders in [Responders::Defaulters, Responders::Everyone] {
            let people =
                Applicants::synthetic(count, &[2.0, 1.0], &[true; 2], responders, 1).unwrap();
            let credit = Credit::new(&people, sensitivity, ridge).unwrap();
            let retraining = credit.retraining_path(credit.plain_fit(), 30);
            let descent = credit.descent_path(credit.plain_fit(), 5.0, 30);
            for risk in [retraining, descent]
                .iter()
                .flat_map(|path| credit.saw_tooth(path))
            {
                assert!(risk.promised.is_finite() && risk.deployed.is_finite());
            }
            let found = (
                credit.stable_point().is_some(),
                credit.optimal_point().is_some(),
            );
            assert_eq!(
                found,
                (true, true),
                "{count} people, sensitivity {sensitivity}"
            );
        }
    }
}

#[test]
fn a_reversal_changes_sign_even_across_the_settled_direction() {
    let (strategic, settled) = ([true, true], [1.0, 0.0, 0.0]);
    let run: [&[f64]; 2] = [&[0.1, 3.0, 0.0], &[0.1, -2.0, 0.0]];
    let reference = widest_swing(&run, &settled, &strategic);
    let sign = |model| Plane::of(model, &reference, &strategic).weights[0].signum();
    assert_eq!([run[0], run[1], &settled].map(sign), [1.0, -1.0, 1.0]);
}

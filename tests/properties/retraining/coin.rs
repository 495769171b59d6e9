use crate::{assert_near, seeded};
use goodhart::model::retraining::coin::{Coin, EXACT_STEP, Regime};
use goodhart::model::retraining::fate::Fate;
use goodhart::model::retraining::phase_map::phase_map;
use proptest::collection::vec;
use proptest::prelude::*;

const ROUNDING: f64 = 1e-12;

fn coin(base_bias: f64, sensitivity: f64) -> Coin {
    Coin {
        base_bias,
        sensitivity,
    }
}

fn any_coin() -> impl Strategy<Value = Coin> {
    let sensitivity = prop_oneof![7 => -3.0..2.0, 1 => Just(0.0), 1 => Just(0.5), 1 => Just(1.0)];
    (-0.49..0.49, sensitivity).prop_map(|(bias, sensitivity)| coin(bias, sensitivity))
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn stable_points_stay_put_and_nothing_beats_the_optimum(coin in any_coin(), step in 0.01..1.0) {
        let (stable, least) = (coin.stable_points(), coin.performative_risk(coin.optimal_point()));
        assert!(!stable.is_empty() && stable.is_sorted());
        for &theta in &stable {
            assert_near(coin.bias(theta), theta, ROUNDING);
            assert_near(coin.descend(theta, step), theta, ROUNDING);
        }
        for theta in (-200..=200).map(|k| f64::from(k) / 400.0).chain(stable) {
            assert!(least <= coin.performative_risk(theta) + ROUNDING);
        }
    }

    #[test]
    fn retraining_is_a_best_reply_with_a_bounded_slope(
        coin in any_coin(),
        (a, b) in (-0.5..0.5_f64, -0.5..0.5_f64),
    ) {
        assert!(coin.risk(a, coin.bias(a)) <= coin.risk(a, b).min(coin.performative_risk(a)) + ROUNDING);
        let reach = (coin.sensitivity * (a - b)).abs();
        assert!((coin.bias(a) - coin.bias(b)).abs() <= reach + ROUNDING);
        assert_near(coin.descend(a, EXACT_STEP), coin.bias(a), ROUNDING);
    }

    #[test]
    fn the_regime_says_whether_a_small_error_shrinks(coin in any_coin(), step in 0.01..1.0) {
        let inner = coin.stable_points().into_iter().find(|theta| theta.abs() < 0.499);
        if let Some(inner) = inner {
            let factor = (coin.descend(inner + 1e-5, step) - inner) / 1e-5;
            assert_near(factor, coin.multiplier(step), 1e-8);
            let attracts = coin.sensitivity < 1.0 && step < 1.0 / (1.0 - coin.sensitivity);
            let shrinks = matches!(coin.regime(step), Regime::Approaches | Regime::Alternates);
            assert_eq!(shrinks, attracts);
        }
    }

    #[test]
    fn the_phase_map_has_the_digits_of_each_path(
        (bias, start, rounds) in (-0.49..0.49, -0.5..0.5, 0..120_usize),
        (sensitivities, steps) in (vec(-3.0..2.0, 0..20), vec(0.01..1.0, 2)),
    ) {
        let map = phase_map(bias, start, &sensitivities, &steps, rounds);
        assert_eq!(map.len(), 2 * sensitivities.len());
        for (cell, ending) in map.iter().enumerate() {
            let (row, column) = (cell / sensitivities.len(), cell % sensitivities.len());
            let path = coin(bias, sensitivities[column]).descent_path(start, steps[row], rounds);
            assert_eq!([ending.previous, ending.last], [path[rounds.saturating_sub(1)], path[rounds]]);
        }
    }
}

#[test]
fn the_scenes_have_their_points_and_fates() {
    let scenes = [
        (0.3, Regime::Approaches, 0.1429, 0.25),
        (-0.8, Regime::Alternates, 0.0556, 0.0385),
        (-1.0, Regime::Swings, 0.05, 0.0333),
        (-1.5, Regime::Swings, 0.04, 0.025),
    ];
    for (sensitivity, regime, stable, optimal) in scenes {
        let coin = coin(0.1, sensitivity);
        assert_eq!(coin.regime(EXACT_STEP), regime);
        assert_eq!(coin.stable_points().len(), 1);
        assert_near(coin.stable_points()[0], stable, 5e-5);
        assert_near(coin.optimal_point(), optimal, 5e-5);
        assert!(matches!(coin.fate(0.0, 0.2), Fate::Converges { .. }));
        assert_near(coin.descent_path(0.0, 0.2, 100)[100], stable, 5e-5);
        match coin.fate(0.0, EXACT_STEP) {
            Fate::Converges { .. } => assert_ne!(regime, Regime::Swings),
            fate => assert_eq!((fate, regime), (Fate::Cycles { period: 2 }, Regime::Swings)),
        }
    }
    assert_eq!(
        coin(0.1, -1.0).retraining_path(0.0, 3),
        [0.0, 0.1, 0.0, 0.1]
    );
}

#[test]
fn the_plain_fit_the_stable_point_and_the_optimum_all_differ() {
    let coin = coin(0.1, 0.3);
    assert_eq!(coin.bias(0.0), 0.1);
    assert_near(
        coin.performative_risk(coin.stable_points()[0]),
        0.2296,
        5e-5,
    );
    assert_near(
        coin.performative_risk(coin.optimal_point()),
        0.225,
        ROUNDING,
    );
}

#[test]
fn retraining_can_miss_the_only_stable_point() {
    let coin = coin(0.1, -1.5);
    assert_eq!(coin.retraining_path(0.0, 40)[39..], [0.5, -0.5]);
    assert_eq!(coin.performative_risk(-0.5), 1.0);
    assert_near(
        coin.performative_risk(coin.optimal_point()),
        0.2475,
        ROUNDING,
    );
}

#[test]
fn a_self_fulfilling_coin_runs_away_from_the_middle_of_three_stable_points() {
    let coin = coin(0.1, 1.5);
    assert_eq!(coin.stable_points(), [-0.5, -0.2, 0.5]);
    assert_eq!(coin.optimal_points(), [-0.5, 0.5]);
    assert_eq!(
        (coin.optimal_point(), coin.performative_risk(0.5)),
        (0.5, 0.0)
    );
    for step in [0.2, EXACT_STEP] {
        assert_eq!(coin.regime(step), Regime::RunsAway);
        assert_near(coin.descent_path(0.0, step, 100)[100], 0.5, ROUNDING);
    }
}

#[test]
fn degenerate_coins_list_each_point_once() {
    let deaf = coin(0.1, 0.0);
    assert_eq!(
        (deaf.stable_points(), deaf.optimal_points()),
        (vec![0.1], vec![0.1])
    );
    assert_eq!(deaf.fate(0.0, EXACT_STEP), Fate::Converges { round: 1 });
    assert_eq!(coin(0.1, 0.8).stable_points(), [0.5]);
    assert_eq!(coin(0.1, 1.2).stable_points(), [-0.5, 0.5]);
    assert!(coin(0.0, 1.0).is_stable_everywhere());
}

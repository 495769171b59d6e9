//! The retraining lab's worked figures and named results, as printed on screen.

use crate::{assert_prints, mount, open, step};
use goodhart::plot::{Figure, Setup};
use goodhart::scenario::words::plain;
use goodhart::scenario::{Screen, Status, Verdict};

fn value(screen: &Screen, name: &str) -> f64 {
    screen.values().get(name).unwrap().value.unwrap()
}

#[track_caller]
fn assert_says(link: &str, words: &str) {
    let sentence = plain(&open(link).report().sentence);
    assert!(sentence.contains(words), "{link}: {sentence}");
}

#[test]
fn the_coin_has_its_points_and_fates() {
    let scenes: [(&str, &[&str]); 5] = [
        (
            "0.3",
            &[
                "refit_period=1",
                "stable=64.3%",
                "stable_loss=0.2296",
                "optimal=75.0%",
                "optimal_loss=0.2250",
            ],
        ),
        ("-0.8", &["refit_period=1", "stable=55.6%", "optimal=53.8%"]),
        (
            "-1",
            &[
                "refit_period=2",
                "stable=55.0%",
                "optimal=53.3%",
                "forecast=50.0%",
                "repay=60.0%",
            ],
        ),
        (
            "-1.5",
            &[
                "refit_period=2",
                "stable=54.0%",
                "optimal=52.5%",
                "optimal_loss=0.2475",
                "loss=1.0000",
            ],
        ),
        (
            "1.5",
            &["refit_period=1", "forecast=100.0%", "optimal_loss=0.0000"],
        ),
    ];
    for (feedback, printed) in scenes {
        let link = format!("#/retraining/coin?eps={feedback}&round=20");
        assert_prints(&link, printed);
        assert_prints(&link, &["steps_period=1"]);
    }
    assert_says("#/retraining/coin?eps=-1.5", "oscillate");
    let readings = open("#/retraining/coin?eps=1.5").report().readings;
    assert!(readings[1].working.contains("0.0%, 30.0% and 100.0%"));
}

#[test]
fn the_ordinary_fit_is_neither_stable_nor_optimal() {
    assert_prints(
        "#/retraining/coin?round=1",
        &["forecast=60.0%", "stable=64.3%", "optimal=75.0%"],
    );
}

#[test]
fn a_click_on_the_map_follows_that_step_size() {
    let mut screen = open("#/retraining/coin");
    let mut figure = Figure::new(Setup {
        size: (864.0, 550.0),
        ..Setup::default()
    });
    screen.outcome.as_ref().unwrap().draw(&mut figure);
    screen
        .drag(&figure.finish().click((600.0, 330.0)).unwrap())
        .unwrap();
    assert_eq!(screen.query().get("method"), Some("steps"));
    assert!(value(&screen, "multiplier") < -1.0);
}

#[test]
fn credit_has_its_points_and_fates() {
    let scenes = [
        (0.3, 1.0, [1.36, 0.410, 1.10, 0.403]),
        (0.8, 1.0, [1.03, 0.482, 0.71, 0.461]),
        (1.2, 2.0, [0.86, 0.514, 0.55, 0.487]),
        (2.0, 2.0, [0.64, 0.548, 0.39, 0.517]),
    ];
    for (gaming, period, expected) in scenes {
        let screen = open(&format!("#/retraining/credit?eps={gaming}&round=20"));
        assert_eq!(
            [
                value(&screen, "refit_period"),
                value(&screen, "steps_period")
            ],
            [period, 1.0]
        );
        // The expected figures come from another sample.
        let allowed = [
            ("stable", 0.15),
            ("stable_loss", 0.04),
            ("optimal", 0.15),
            ("optimal_loss", 0.04),
        ];
        for ((name, tolerance), expected) in allowed.into_iter().zip(expected) {
            assert!(
                (value(&screen, name) - expected).abs() < tolerance,
                "{name} at {gaming}"
            );
        }
    }
}

#[test]
fn oscillation_and_divergence_are_named() {
    assert_says("#/retraining/credit?eps=2", "refits oscillate");
    for round in [3, 20] {
        assert_says(
            &format!("#/retraining/credit?ridge=1&rate=5&round={round}"),
            "steps diverge",
        );
    }
}

#[test]
fn one_exact_refit_settles_when_everyone_games() {
    let report = open("#/retraining/credit?who=everyone&eps=3").report();
    let claim = report.claims.iter().find(|claim| claim.name == "one_refit");
    assert_eq!(claim.unwrap().verdict, Verdict::Holds);
}

#[test]
fn rewinding_replays_the_same_run_without_fitting_again() {
    let mut screen = open("#/retraining/credit?eps=1.2&round=5");
    let before = screen.report();
    for round in [20.0, 0.0, 5.0] {
        screen.edit(&[("round", vec![round])]).unwrap();
        assert_eq!(screen.status, Status::Ready);
    }
    assert_eq!(screen.report(), before);
}

#[test]
fn synthetic_applicants_take_one_step_and_real_ones_report_progress() {
    let [mut synthetic, mut real] =
        ["synthetic", "taiwan"].map(|data| mount(&format!("#/retraining/credit?data={data}")));
    assert!(step(&mut synthetic) && step(&mut real));
    assert_eq!(synthetic.status, Status::Ready);
    assert!(matches!(real.status, Status::Working { progress, .. } if progress > 0.0));
}

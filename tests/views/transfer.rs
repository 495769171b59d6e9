//! The transfer lab's defaults and counterexamples, as printed on screen.

use crate::{assert_prints, open};
use goodhart::plot::Setting;
use goodhart::scenario::{Claim, Status, Verdict};

fn claim(link: &str, name: &str) -> Claim {
    let mut claims = open(link).report().claims.into_iter();
    claims.find(|claim| claim.name == name).unwrap()
}

#[test]
fn the_strategic_scenes_are_exact() {
    assert_prints(
        "#/transfer/strategic",
        &[
            "best_today=0.40",
            "best_after=0.60",
            "error_today=9.6%",
            "error_after=16.0%",
            "reweighted_error=16.0%",
            "least_error=3.5%",
            "regret=12.5 pts",
        ],
    );
    assert_prints(
        "#/transfer/strategic?curve=even&budget=0.25",
        &[
            "best_today=0.50",
            "best_after=0.625",
            "promised_error=25.0%",
            "delivered_error=25.0%",
            "least_error=23.4%",
        ],
    );
    let floor = claim("#/transfer/strategic", "floor").verdict;
    assert!(matches!(floor, Verdict::SaysNothing(_)));
}

#[test]
fn a_cutoff_out_of_range_is_held_at_the_nearer_end() {
    let readings = |query| {
        open(&format!("#/transfer/strategic?{query}"))
            .report()
            .readings
    };
    assert_eq!(readings("t=0"), readings("t=0.3"));
    let doubted = claim("#/transfer/strategic?t=0.3&doubt=0.1", "worst_case_ceiling");
    assert!(doubted.verdict.reason().contains("in range"));
}

#[test]
fn a_cutoff_is_called_the_best_outright_only_when_all_are_allowed() {
    let says = |budget, words| {
        let link = format!("#/transfer/strategic?budget={budget}");
        open(&link).report().sentence.contains(words)
    };
    assert!(says("0", "best cut-off is 0.40"));
    assert!(says("0.45", "best cut-off in range is 0.45"));
}

#[test]
fn the_replicator_scene_prints_its_figures() {
    assert_prints(
        "#/transfer/label-shift",
        &[
            "best_today=0.565",
            "best_after=0.70",
            "regret=3.4 pts",
            "sharp_ceiling=9.2 pts",
            "label_ceiling=65.2 pts",
        ],
    );
    assert_prints(
        "#/transfer/label-shift?round=10",
        &["repay_today=30.0%", "repay_after=3.1%"],
    );
    assert_prints(
        "#/transfer/label-shift?round=0",
        &["regret=0.0 pts", "best_after=0.565"],
    );
    let later = claim("#/transfer/label-shift?round=2", "replicator_ceiling");
    assert!(later.verdict.reason().contains("one round"));
}

/// The claim in the preset that its own erratum names.
fn counterexample(view: &str, name: &str) -> Claim {
    let preset = claim(view, name).erratum.unwrap().preset.unwrap();
    let presets = open(view).view.presets;
    let query = presets
        .iter()
        .find(|scene| scene.name == preset)
        .unwrap()
        .query;
    claim(&format!("{view}?{query}"), name)
}

#[test]
fn the_published_replicator_bound_fails_beside_the_corrected_one() {
    let claim = counterexample("#/transfer/label-shift", "replicator_ceiling");
    assert_eq!(claim.verdict, Verdict::Holds);
    assert!(
        claim
            .sides
            .unwrap()
            .text()
            .contains("33.6 pts ≤ ceiling 82.7 pts")
    );
    let text = claim.erratum.unwrap().text;
    assert!(
        text.contains("4.4 pts as stated and 3.6 pts with"),
        "{text}"
    );
}

#[test]
fn the_published_parity_radius_fails_on_small_drifts() {
    let claim = counterexample("#/transfer/parity", "gap_ceiling");
    assert_eq!(claim.verdict, Verdict::Holds);
    let text = claim.erratum.unwrap().text;
    let numbers: Vec<f64> = text
        .split(' ')
        .filter_map(|word| word.parse().ok())
        .collect();
    assert!(
        matches!(numbers[..], [published, gap] if published < gap / 2.0),
        "{text}"
    );
}

/// Checks sampled readouts against large-sample values, each with its tolerance.
#[track_caller]
fn assert_about(link: &str, expected: &[(&str, f64, f64)]) {
    let values = open(link).values();
    for &(name, value, tolerance) in expected {
        let found = values.get(name).unwrap().value.unwrap();
        assert!(
            (found - value).abs() <= tolerance,
            "{link}: {name} is {found}"
        );
    }
}

#[test]
fn the_graphs_open_on_their_large_sample_values() {
    let rows = [
        ("covariate-dag?", 0.73, [0.133, 0.072, 0.043]),
        ("covariate-dag?people=250000", 0.73, [0.133, 0.072, 0.043]),
        ("covariate-dag?down=-0.4", 0.63, [0.133, 0.190, 0.177]),
        ("target-dag?", 0.8, [0.270, 0.270, 0.209]),
        ("target-dag?people=250000", 0.8, [0.270, 0.270, 0.209]),
    ];
    for (scene, best, [promised, delivered, least]) in rows {
        assert_about(
            &format!("#/transfer/{scene}"),
            &[
                ("best_today", 0.5, 0.05),
                ("best_after", best, 0.05),
                ("promised_error", promised, 0.015),
                ("delivered_error", delivered, 0.015),
                ("least_error", least, 0.015),
            ],
        );
    }
    assert_about(
        "#/transfer/covariate-dag?t=0.97",
        &[("floor", 0.12, 0.015), ("outside", 0.25, 0.01)],
    );
}

#[test]
fn dragging_the_cutoff_over_a_million_people_orders_no_work() {
    let mut screen = open("#/transfer/covariate-dag?people=1000000");
    let before = screen.report().readings;
    screen.drag(&[Setting::new("t", 0.8)]).unwrap();
    assert_eq!(
        (screen.next_order(), &screen.status),
        (None, &Status::Ready)
    );
    assert_ne!(screen.report().readings, before);
}

#[test]
fn transrisk_credit_prints_its_figures() {
    assert_prints(
        "#/transfer/credit",
        &[
            "best_today=0.50",
            "best_after=0.50",
            "error_today=24.3%",
            "error_after=20.4%",
        ],
    );
    assert_prints("#/transfer/credit?decision=0.3", &["error_after=13.9%"]);
}

#[test]
fn parity_holds_today_under_every_kind_of_shift() {
    for kind in ["drift", "respond", "labels"] {
        let link = format!("#/transfer/parity?shift={kind}");
        assert_prints(&link, &["gap_today=0.0 pts", "today_a=50.0%"]);
        assert!(
            open(&link).values().get("gap_after").unwrap().value > Some(0.1),
            "{link}"
        );
    }
}

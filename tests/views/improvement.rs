//! The improvement lab's figures and counterexamples, as printed on screen.

use crate::{assert_prints, open};
use goodhart::plot::{Figure, Handle, Setup};
use goodhart::scenario::{Screen, Verdict};

const RESPONSE: &str = "#/improvement/response";

fn shown(link: &str, name: &str) -> f64 {
    open(link).values().get(name).unwrap().shown().unwrap()
}

fn response(query: &str, name: &str) -> f64 {
    shown(&format!("{RESPONSE}?{query}"), name)
}

fn preset(name: &str) -> &'static str {
    let mut presets = open(RESPONSE).view.presets.iter();
    presets.find(|preset| preset.name == name).unwrap().query
}

#[test]
fn the_borrower_of_table_2_1_spends_her_savings_on_her_debt() {
    assert_prints(
        &format!("{RESPONSE}?story=savings"),
        &["price=1.41", "savings=$0", "debt=$20,000"],
    );
}

#[test]
fn a_matrix_that_is_not_positive_definite_is_refused() {
    for cells in [
        [1.0, 0.45, 0.45, 0.2],
        [1.0, 1.0, 1.0, 1.0],
        [-1.0, 0.0, 0.0, -1.0],
    ] {
        let refusal = open(RESPONSE).edit(&[("costs", cells.to_vec())]);
        assert!(refusal.unwrap_err().contains("positive definite"));
    }
}

fn handles(screen: &Screen) -> Vec<Handle> {
    let mut figure = Figure::new(Setup {
        size: (864.0, 550.0),
        offered: &["costs"],
        ..Setup::default()
    });
    screen.outcome.as_ref().unwrap().draw(&mut figure);
    figure.finish().handles
}

#[test]
fn the_ellipse_follows_the_pointer_and_stays_positive_definite() {
    for (index, pull) in [(0, (30.0, 0.0)), (1, (0.0, 12.0)), (2, (0.0, 40.0))] {
        let mut screen = open(RESPONSE);
        let start = handles(&screen)[index].at;
        let pointer = (start.0 + pull.0, start.1 + pull.1);
        screen
            .drag(&handles(&screen)[index].dragged_to(pointer))
            .unwrap();
        let (settled, end) = (screen.query(), handles(&screen)[index].at);
        let miss = (end.0 - pointer.0).hypot(end.1 - pointer.1);
        assert!(
            miss < 12.0 && end != start,
            "handle {index} misses by {miss}"
        );
        screen
            .drag(&handles(&screen)[index].dragged_to(pointer))
            .unwrap();
        assert_eq!(screen.query(), settled, "handle {index} creeps");
    }
    let mut screen = open(RESPONSE);
    for pull in 0..60 {
        let far = [
            (-900.0, -900.0),
            (1800.0, 0.0),
            (400.0, 1500.0),
            (200.0, 200.0),
        ][pull % 4];
        let settings = handles(&screen)[pull % 3].dragged_to(far);
        assert_eq!(screen.drag(&settings), Ok(()));
    }
}

#[test]
fn each_erratum_shows_in_its_preset() {
    let linked = open(&format!(
        "{RESPONSE}?{}",
        preset("Polish ignored, yet it moves")
    ))
    .report();
    assert!(linked.sentence.contains("giving up polish"));
    let squares = linked
        .claims
        .iter()
        .find(|claim| claim.name == "reaches_add");
    assert!(matches!(
        squares.unwrap().verdict,
        Verdict::AssumptionNotMet(_)
    ));

    let flat = preset("Polish adds no reach");
    let by_skill = response(&format!("{flat}&moves=skill"), "reach");
    assert!((response(flat, "reach") - by_skill).abs() < 1e-12);

    assert!(response(preset("Cheaper, so more is paid"), "movers") > response("", "movers"));

    let groups = preset("Two groups, unequal costs");
    assert!(response(groups, "price_b") > response(groups, "price_a"));
    assert!(response(groups, "movers_b") < response(groups, "movers_a"));

    let gamed = preset("Gaming is not the worst case");
    assert!(response(gamed, "strategic_error") > response(gamed, "deployment_error"));

    let polish = format!("{}&people=20000", preset("A rule of polish alone"));
    assert!((response(&polish, "movers") - 45.0).abs() < 1.5);
    assert_eq!(response(&polish, "true_gain"), 0.0);
}

/// One draw, so twice the tolerances that hold for a mean of ten.
#[test]
fn the_trainers_reach_the_tables_of_the_synthetic_scenes() {
    let rows = [
        ("rule=static", [7.1, 25.6, 24.9, 3.6]),
        ("rule=drop", [14.9, 14.9, 50.4, 5.6]),
        ("rule=proof", [29.4, 7.6, 0.7, 1.4]),
        ("", [12.0, 13.1, 46.1, 5.8]),
        ("scene=toy", [11.2, 11.9, 56.0, 12.1]),
        ("scene=toy&m1=improvable", [10.0, 22.3, 58.4, 8.5]),
        ("scene=toy&x1=manipulable", [18.4, 14.4, 27.5, 7.1]),
    ];
    let measures = [
        ("test_error", 4.0),
        ("deployment_error", 4.0),
        ("improvement_rate", 6.0),
        ("true_gain", 2.0),
    ];
    for (query, row) in rows {
        for ((name, tolerance), expected) in measures.into_iter().zip(row) {
            let found = shown(&format!("#/improvement/trainers?{query}"), name);
            assert!(
                (found - expected).abs() <= tolerance,
                "{query}: {name} is {found}"
            );
        }
    }
}

#[test]
fn a_forbidden_direction_changes_only_constructive_adaptation() {
    let error = |query: &str| {
        shown(
            &format!("#/improvement/trainers?scene=toy&{query}"),
            "test_error",
        )
    };
    assert!(error("forbid=x2&eta=10") > error(""));
    assert_eq!(error("forbid=x2&eta=10&rule=static"), error("rule=static"));
}

#[test]
fn the_improvement_rate_stops_measuring() {
    assert_prints("#/improvement/tradeoff?lambda=10", &["true_gain=0.0 pts"]);
    assert!(shown("#/improvement/tradeoff?lambda=10", "improvement_rate") > 95.0);
    let [on_the_path, alone] = ["tradeoff?lambda=0.17", "trainers?scene=toy&lambda=0.17"]
        .map(|link| shown(&format!("#/improvement/{link}"), "true_gain"));
    assert!((on_the_path - alone).abs() < 0.02 && (alone - 12.1).abs() < 1.0);
}

#[test]
fn the_real_tables_are_printed() {
    let rows = [
        ("german", ["31.3%", "80.7%", "32.2%", "36.2%"]),
        ("adult", ["21.8%", "52.1%", "11.9%", "40.1%"]),
        ("credit", ["31.4%", "64.4%", "11.1%", "30.6%"]),
        ("spambase", ["8.9%", "88.7%", "46.6%", "25.9%"]),
    ];
    for (set, row) in rows {
        let values = open(&format!("#/improvement/datasets?data={set}")).values();
        let names = [
            "deployment_error",
            "improvement_rate",
            "flipped_share",
            "deployment_error_static",
        ];
        assert_eq!(
            names.map(|name| values.get(name).unwrap().text()),
            row,
            "{set}"
        );
    }
}

#[test]
fn the_adapted_network_resists_gaming_and_misleads_its_surrogate() {
    let [fixed, adapted] =
        ["round=300", ""].map(|query| open(&format!("#/improvement/network?{query}")).values());
    let change = |name| {
        adapted.get(name).unwrap().shown().unwrap() - fixed.get(name).unwrap().shown().unwrap()
    };
    assert!(change("deployment_error") < -10.0 && change("improvement_rate") > 5.0);
    assert!(change("test_error") > 0.0 && change("let_down") > 10.0);
}

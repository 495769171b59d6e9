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
    let presets = open(RESPONSE).view.presets.iter();
    presets
        .into_iter()
        .find(|preset| preset.name == name)
        .unwrap()
        .query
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

//! The game's published and hand-worked figures, as printed on screen.

use crate::{assert_prints, open};
use goodhart::scenario::Verdict;

#[test]
fn transrisk_best_replies() {
    assert_prints(
        "#/thresholds/game?t=39",
        &[
            "profit=$3.28",
            "unmoved_profit=$9.11",
            "unmoved_best_t=39.0",
        ],
    );
    // Profit, burdens and welfares are printed in full where the readouts unfold.
    let rows = [
        (
            "0",
            ["best_t=63.0", "rate_a=66.6%", "rate_b=13.0%"],
            ["0.09129", "0.3738", "2.0416", "0.5437", "0.1075"],
        ),
        (
            "0.3",
            ["best_t=63.0", "rate_a=66.6%", "rate_b=15.2%"],
            ["0.09143", "0.3738", "1.4291", "0.5437", "0.1175"],
        ),
        (
            "0.6",
            ["best_t=64.0", "rate_a=65.7%", "rate_b=22.3%"],
            ["0.09110", "0.3925", "0.8471", "0.5337", "0.1427"],
        ),
    ];
    for (subsidy, printed, unfolded) in rows {
        let link = format!("#/thresholds/game?follow=1&subsidy={subsidy}");
        assert_prints(&link, &printed);
        let readings = open(&link).report().readings;
        for (name, figure) in [
            "profit",
            "burden_ratio",
            "burden_ratio",
            "welfare",
            "welfare",
        ]
        .into_iter()
        .zip(unfolded)
        {
            let working = &readings
                .iter()
                .find(|reading| reading.main.name == name)
                .unwrap()
                .working;
            assert!(
                working.contains(&format!("≈ {figure}")),
                "{link}: {working}"
            );
        }
    }
    assert_prints(
        "#/thresholds/game?objective=accuracy",
        &["best_t=50.0", "unmoved_best_t=26.5"],
    );
}

#[test]
fn on_the_synthetic_population_the_subsidy_hurts_both_groups() {
    let link = "#/thresholds/game?data=synthetic&objective=accuracy&follow=1";
    assert_prints(
        link,
        &[
            "t=0.605",
            "accuracy=82.5%",
            "welfare_a=0.844",
            "welfare_b=0.246",
        ],
    );
    assert_prints(
        &format!("{link}&subsidy=0.6"),
        &[
            "best_t=0.700",
            "accuracy=84.2%",
            "welfare_a=0.670",
            "welfare_b=0.228",
        ],
    );
}

/// At 60, A reaches from 40 and B from 50. They lend 80 and 30 loans, of which 71 and 26 are repaid.
#[test]
fn five_bins_by_hand() {
    assert_prints(
        "#/thresholds/game?data=bins",
        &[
            "rate_a=80.0%",
            "rate_b=30.0%",
            "parity_gap=50.0 pts",
            "profit=$4.50",
            "movers_repay=70.0%",
        ],
    );
}

#[test]
fn claims_name_the_assumption_that_fails() {
    let verdict = |query: &str, name: &str| {
        open(&format!("#/thresholds/game?{query}"))
            .report()
            .claims
            .into_iter()
            .find(|claim| claim.name == name)
            .unwrap()
            .verdict
    };
    assert_eq!(verdict("subsidy=0.6", "equal_reach"), Verdict::Holds);
    assert_eq!(
        verdict("data=synthetic", "best_within_reach"),
        Verdict::Holds
    );
    assert!(
        verdict("", "best_within_reach")
            .reason()
            .contains("one curve")
    );
    assert!(
        verdict("subsidy=0.6&moves=improving", "equal_reach")
            .reason()
            .contains("gaming")
    );
}

//! The transfer lab's defaults and counterexamples, as printed on screen.

use crate::{assert_prints, open};
use goodhart::scenario::{Claim, Verdict};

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

//! The figures of the fair policies, of delayed impact and of the subsidy, as printed on screen.

use crate::{assert_prints, mount, open};
use goodhart::labs::thresholds::LAB;
use goodhart::plot::{Figure, Op, Setting, Setup};
use goodhart::scenario::words::plain;
use goodhart::scenario::{Screen, Status, Verdict};

/// Checks figures, given as `readout=figure`, against what the readouts show when unfolded.
#[track_caller]
fn assert_unfolds(link: &str, expected: &[&str]) {
    let readings = open(link).report().readings;
    for (name, figure) in expected.iter().filter_map(|pair| pair.split_once('=')) {
        let reading = readings.iter().find(|reading| reading.main.name == name);
        let working = &reading.unwrap().working;
        let mut words = working.split([' ', '\n', ':']);
        assert!(
            words.any(|word| word == figure),
            "{link}: no {figure} in {working}"
        );
    }
}

#[track_caller]
fn assert_says(link: &str, words: &str) {
    let sentence = plain(&open(link).report().sentence);
    assert!(sentence.contains(words), "{link}: {sentence}");
}

fn value(screen: &Screen, name: &str) -> f64 {
    screen.values().get(name).unwrap().value.unwrap()
}

/// The link to the counterexample that a claim's erratum offers.
fn counterexample(claim: &str) -> String {
    let claims = open("#/thresholds/fairness").report().claims;
    let claim = claims.into_iter().find(|other| other.name == claim);
    let name = claim.unwrap().erratum.unwrap().preset.unwrap();
    let preset = LAB.views[1]
        .presets
        .iter()
        .find(|preset| preset.name == name);
    format!("#/thresholds/fairness?{}", preset.unwrap().query)
}

/// The best profit of the pairs of cut-offs, `step` apart, that close a gap.
fn best_pair(link: &str, step: usize, gap: &str) -> f64 {
    let (mut screen, mut best) = (open(link), f64::MIN);
    for a in (0..=100).step_by(step) {
        for b in (0..=100).step_by(step) {
            let cutoffs = [Setting::new("t_a", a.into()), Setting::new("t_b", b.into())];
            screen.drag(&cutoffs).unwrap();
            if value(&screen, gap) < 1e-9 {
                best = best.max(value(&screen, "profit"));
            }
        }
    }
    best
}

#[test]
fn fair_policies_on_transrisk() {
    for (policy, printed, unfolded) in [
        (
            "shared",
            "profit=$9.11 rate_a=65.7% rate_b=22.3% t_a=39.0 t_b=39.0",
            "shared_t=0.091103 accepted_a=0.6568 accepted_b=0.2228",
        ),
        (
            "none",
            "profit=$9.15 rate_a=66.3% rate_b=16.8% shared_t=39.0",
            "shared_t=0.091471 accepted_a=0.6634 accepted_b=0.1677",
        ),
        (
            "parity",
            "profit=$6.71 rate_a=57.7% rate_b=57.7%",
            "shared_t=0.067098 accepted_a=0.5774 accepted_b=0.5774",
        ),
        (
            "opportunity",
            "profit=$8.61 rate_a=62.5% rate_b=35.6%",
            "shared_t=0.086100 accepted_a=0.6249 accepted_b=0.3561",
        ),
    ] {
        let link = format!("#/thresholds/fairness?policy={policy}");
        assert_prints(&link, &printed.split(' ').collect::<Vec<_>>());
        assert_unfolds(&link, &unfolded.split(' ').collect::<Vec<_>>());
    }
    assert_prints(
        "#/thresholds/fairness?policy=parity&payoffs=1,-10,0,0",
        &["break_even=90.9%", "rate_b=34.2%"],
    );
}

#[test]
fn delayed_impact_on_transrisk() {
    let link = "#/thresholds/impact";
    assert_prints(
        link,
        &[
            "impact_none=8.89",
            "impact_parity=−16.65",
            "impact_opportunity=6.51",
            "peak_rate=23.8%",
            "harm_rate=43.6%",
        ],
    );
    assert_unfolds(link, &["peak_rate=0.2384", "harm_rate=0.4361"]);
    assert_says(
        "#/thresholds/impact?policy=parity",
        "57.7% of Black applicants, which lowers their mean score by 16.65",
    );
    assert_prints(
        "#/thresholds/impact?policy=parity&c=0.90909",
        &["rate_parity=34.2%", "impact=7.33"],
    );
}

#[test]
fn fair_policies_on_the_synthetic_population() {
    for (policy, profit, a, b, impact) in [
        ("none", "0.08250", "0.7117", "0.2218", "9.89"),
        ("parity", "0.06423", "0.5619", "0.5619", "−3.44"),
        ("opportunity", "0.07453", "0.6269", "0.4594", "4.60"),
        ("odds", "0.07223", "0.6178", "0.4475", "5.30"),
    ] {
        let query = format!("data=synthetic&policy={policy}");
        assert_unfolds(
            &format!("#/thresholds/fairness?{query}"),
            &[
                &format!("profit={profit}"),
                &format!("accepted_a={a}"),
                &format!("accepted_b={b}"),
            ],
        );
        assert_prints(
            &format!("#/thresholds/impact?{query}"),
            &[&format!("impact={impact}")],
        );
    }
    assert_unfolds(
        "#/thresholds/impact?data=synthetic",
        &["peak_rate=0.2745", "peak_rate=10.26", "harm_rate=0.5233"],
    );
}

/// From 60 up, A has 60 loans of which 57 are repaid, and B has 20 of which 19 are.
/// In all, 78 of A and 54 of B would repay.
#[test]
fn five_bins_by_hand() {
    assert_prints(
        "#/thresholds/fairness?data=bins",
        &[
            "tp_a=57.0%",
            "fp_a=3.0%",
            "fn_a=21.0%",
            "tn_a=19.0%",
            "tp_b=19.0%",
            "fn_b=35.0%",
            "acceptance_ratio=0.33",
            "ppv_gap=0.0 pts",
            "calibration_gap=0.0 pts",
            "profit=$6.00",
        ],
    );
    // The top 30 of B: 19 + 7 repay and 4 default, so 75 × 0.26 − 150 × 0.04.
    assert_prints(
        "#/thresholds/impact?data=bins",
        &["impact=13.50", "peak_rate=40.0%"],
    );
}

#[test]
fn moving_one_cutoff_leaves_the_other_where_the_policy_had_it() {
    let mut screen = open("#/thresholds/fairness?policy=none");
    screen.drag(&[Setting::new("t_b", 30.0)]).unwrap();
    assert_eq!(screen.query().to_string(), "t_a=38.5&t_b=30");
}

#[test]
fn a_policy_without_a_meaning_says_why() {
    let screen = mount("#/thresholds/fairness?data=bins&repay=1,1,1,1,1,0,0,0,1,1&policy=odds");
    let reason = "Equalised odds has no meaning here, as no group A applicant would default.";
    assert_eq!(screen.status, Status::Because(reason.into()));
}

#[test]
fn parity_must_split_a_tie() {
    let link = counterexample("parity_costs");
    assert_prints(&link, &["profit=$11.00"]);
    assert!(best_pair(&link, 20, "parity_gap").abs() < 1e-12);
}

#[test]
fn equalised_odds_needs_a_lottery() {
    let link = counterexample("odds_cost_more");
    assert_prints(&link, &["profit=$10.00", "lottery_b=100.0%"]);
    assert_says(&link, "a lottery: shortlisted group A applicants");
    assert!(best_pair(&link, 2, "odds_gap").abs() < 1e-12);
}

#[test]
fn the_best_rule_is_not_a_cutoff_on_the_score() {
    assert_prints(
        &counterexample("shared_costs"),
        &["profit=$16.67", "shared_profit=$3.33"],
    );
}

/// 20% of 200 and 80% of 50 are both 40 loans.
#[test]
fn equal_numbers_of_loans_are_not_parity() {
    assert_prints(
        &counterexample("gap_within_slack"),
        &["rate_a=20.0%", "rate_b=80.0%"],
    );
}

#[test]
fn claims_name_the_assumption_that_fails() {
    let verdict = |link: &str, index: usize| {
        open(&format!("#/thresholds/{link}")).report().claims[index]
            .verdict
            .clone()
    };
    assert_eq!(verdict("fairness?policy=odds", 0), Verdict::Holds);
    assert!(
        verdict("fairness?data=synthetic&mean_b=0.65", 0)
            .reason()
            .contains("different rates")
    );
    // If every loan defaults, both predictive values are 0, and both gaps can close.
    let hopeless = "fairness?data=bins&counts=10,0,0,0,10,20,0,0,0,20&repay=1,0,0,0,0,0.5,0,0,0,0&t_a=90&t_b=85";
    assert_prints(
        &format!("#/thresholds/{hopeless}"),
        &["odds_gap=0.0 pts", "ppv_gap=0.0 pts", "fpr_a=50.0%"],
    );
    assert!(
        verdict(hopeless, 0)
            .reason()
            .contains("some loans are repaid")
    );
    assert!(verdict("impact?c=0.15", 0).reason().contains("66.7%"));
    assert_says("#/thresholds/impact?c=0.15&policy=none", "lowers");
    assert!(verdict("impact", 1).reason().contains("never falls"));
    assert_eq!(verdict("impact?data=synthetic", 1), Verdict::Holds);
}

#[test]
fn on_transrisk_the_subsidy_helps_its_group() {
    let link = "#/thresholds/subsidy";
    assert_prints(
        link,
        &[
            "unsubsidised_t=63.0",
            "t=64.0",
            "gain_b=0.035",
            "gain_a=−0.010",
        ],
    );
    assert_unfolds(
        link,
        &[
            "profit=0.09110",
            "burden_ratio=0.8471",
            "welfare=0.5337",
            "welfare=0.1427",
        ],
    );
    assert_unfolds(
        "#/thresholds/subsidy?subsidy=0.3",
        &["profit=0.09143", "welfare=0.1175"],
    );
}

#[test]
fn on_the_synthetic_population_the_reply_to_the_subsidy_hurts_both_groups() {
    let link = "#/thresholds/subsidy?data=synthetic&objective=accuracy";
    for (subsidy, printed) in [
        (
            "0",
            "best_t=0.605 accuracy=82.5% burden_a=0.092 burden_b=0.906 welfare_a=0.844 welfare_b=0.246",
        ),
        (
            "0.4",
            "best_t=0.662 accuracy=83.6% burden_a=0.177 burden_b=0.812 welfare_a=0.748 welfare_b=0.208",
        ),
        (
            "0.6",
            "best_t=0.700 accuracy=84.2% burden_a=0.256 burden_b=0.676 welfare_a=0.670 welfare_b=0.228",
        ),
    ] {
        assert_prints(
            &format!("{link}&subsidy={subsidy}"),
            &printed.split(' ').collect::<Vec<_>>(),
        );
    }
    assert_says(link, "group A loses 0.174 and group B loses 0.018");
    assert_says(
        &format!("{link}&hold=1"),
        "group A is unaffected and group B gains",
    );
    assert_says(&format!("{link}&mean_b=0.35"), "group B gains");
}

#[test]
fn each_flag_on_the_outcome_curve_names_its_own_policy() {
    let screen = open("#/thresholds/impact");
    for (width, flags) in [
        (864.0, ["Demographic parity −16.65", "Equalised odds +7.61"]),
        (343.0, ["Parity −16.65", "Odds +7.61"]),
    ] {
        let mut figure = Figure::new(Setup {
            size: (width, 500.0),
            ..Setup::default()
        });
        screen.outcome.as_ref().unwrap().draw(&mut figure);
        let drawing = figure.finish();
        for flag in flags {
            let written = |op: &Op| matches!(op, Op::Text { text, .. } if text == flag);
            assert!(drawing.ops().any(written), "{flag}");
        }
    }
}

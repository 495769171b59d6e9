use crate::{field, run};
use goodhart::model::thresholds::{
    Conduct, Confusion, Constraint, Effort, Game, GroupTable, Lender, Metrics, Objective,
    Population, Rules, ScoreChange,
};
use serde_json::{Value, json};

#[test]
fn thresholds() {
    run("thresholds", |kind, input| match kind {
        "policy_metrics" => policy_metrics(input),
        "fair_optimum" => fair_optimum(input),
        "strategic_game" => strategic_game(input),
        "outcome_curve" => outcome_curve(input),
        _ => panic!("unknown kind {kind}"),
    });
}

fn groups(input: &Value) -> Vec<Value> {
    match input.get("group") {
        Some(group) => vec![group.clone()],
        None => field(input, "groups"),
    }
}

/// Cases that do not depend on the scale give no edges.
fn population(input: &Value) -> Population {
    let table = |group: &Value| GroupTable {
        share: field(group, "share"),
        mass: field(group, "mass"),
        eta: field(group, "eta"),
    };
    let tables: Vec<_> = groups(input).iter().map(table).collect();
    let edges = field::<Option<Vec<f64>>>(input, "edges")
        .unwrap_or_else(|| (0..=tables[0].mass.len()).map(|k| k as f64).collect());
    Population::new(&edges, &tables).unwrap()
}

fn each<T, U: serde::Serialize>(items: &[T], read: impl Fn(&T) -> U) -> Value {
    items.iter().map(|item| json!(read(item))).collect()
}

fn describe(metrics: &Metrics, loan_cost: f64) -> Value {
    json!({
        "rate": each(&metrics.groups, Confusion::rate),
        "tpr": each(&metrics.groups, Confusion::true_positive_rate),
        "fpr": each(&metrics.groups, Confusion::false_positive_rate),
        "ppv": each(&metrics.groups, Confusion::positive_predictive_value),
        "utility": metrics.utility(loan_cost),
        "accuracy": metrics.accuracy(),
        "parity_gap": metrics.gaps.parity,
        "opportunity_gap": metrics.gaps.opportunity,
        "odds_gap": metrics.gaps.odds,
        "ppv_gap": metrics.gaps.predictive_value,
        "calibration_gap": metrics.gaps.calibration,
    })
}

fn policy_metrics(input: &Value) -> Value {
    let cutoffs: Vec<f64> = field(input, "thresholds");
    let metrics = Metrics::at_cutoffs(&population(input), &cutoffs);
    describe(&metrics, field(input, "c"))
}

fn fair_optimum(input: &Value) -> Value {
    let constraint = match field::<String>(input, "constraint").as_str() {
        "none" => Constraint::None,
        "parity" => Constraint::Parity,
        "opportunity" => Constraint::Opportunity,
        "odds" => Constraint::Odds,
        other => panic!("unknown constraint {other}"),
    };
    let lender = Lender::new(&population(input), field(input, "c"));
    let policy = lender.optimum(constraint, field(input, "slack")).unwrap();
    describe(&policy.metrics, field(input, "c"))
}

fn strategic_game(input: &Value) -> Value {
    let effort = |group: &Value| Effort {
        cost: field(group, "cost"),
        subsidy: field(group, "subsidy"),
    };
    let rules = Rules {
        prize: field(input, "prize"),
        efforts: groups(input).iter().map(effort).collect(),
        conduct: Conduct::Gaming,
        objective: Objective::Accuracy,
    };
    let game = Game::new(&population(input), rules).unwrap();
    let at = |&threshold: &f64| {
        let play = game.play(threshold);
        json!({
            "accuracy": play.objective,
            "bill": play.bill,
            "rate": each(&play.groups, |group| group.rate),
            "burden": each(&play.groups, |group| group.social_burden),
            "welfare": each(&play.groups, |group| group.welfare),
        })
    };
    let best = game.best_threshold(None);
    json!({
        "at": each(&field::<Vec<f64>>(input, "thresholds"), at),
        "best_accuracy": best.objective,
        "best_threshold": best.threshold,
    })
}

fn outcome_curve(input: &Value) -> Value {
    let population = population(input);
    let change = ScoreChange {
        gain: field(input, "gain"),
        loss: field(input, "loss"),
    };
    let rates: Vec<f64> = field(input, "rates");
    let at = |rate: f64| change.at_rate(&population.groups()[0], rate);
    let curve = change.outcome_curve(&population, 0);
    json!({
        "thresholds": each(&rates, |&rate| at(rate).cutoff),
        "impact": each(&rates, |&rate| at(rate).impact),
        "peak_rate": curve.peak.rate,
        "peak_impact": curve.peak.impact,
        "harm_rate": curve.harm_rate,
    })
}

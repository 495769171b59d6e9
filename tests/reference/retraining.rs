use crate::{field, run};
use goodhart::model::common::features::Features;
use goodhart::model::retraining::applicants::{Applicants, Responders};
use goodhart::model::retraining::coin::Coin;
use goodhart::model::retraining::credit::{Credit, Model, Path};
use serde_json::{Value, json};

#[test]
fn retraining() {
    run("retraining", |kind, input| match kind {
        "coin" => coin(input),
        "credit_path" => with_credit(input, credit_path),
        "credit_points" => with_credit(input, credit_points),
        _ => panic!("unknown kind {kind}"),
    });
}

fn coin(input: &Value) -> Value {
    let coin = Coin {
        base_bias: field(input, "mu"),
        sensitivity: field(input, "eps"),
    };
    let (start, rounds) = (field(input, "theta0"), field(input, "rounds"));
    let retrained = coin.retraining_path(start, rounds);
    json!({
        "rrm": retrained,
        "rgd": coin.descent_path(start, field(input, "step"), rounds),
        "rrm_risk": Vec::from_iter(retrained.iter().map(|&theta| coin.performative_risk(theta))),
        "stable": coin.stable_points(),
        "optimal": coin.optimal_point(),
        "optimal_risk": coin.performative_risk(coin.optimal_point()),
    })
}

fn with_credit(input: &Value, solve: fn(&Credit, &Value) -> Value) -> Value {
    let flags = |name| Vec::from_iter(field::<Vec<f64>>(input, name).iter().map(|&x| x > 0.0));
    let features = Features::from_rows(&field::<Vec<_>>(input, "x")).unwrap();
    let strengths: Vec<f64> = field(input, "responds");
    let responders = Responders::Each(&strengths);
    let people = Applicants::new(&features, &flags("y"), &flags("strategic"), responders).unwrap();
    let credit = Credit::new(&people, field(input, "eps"), field(input, "ridge")).unwrap();
    solve(&credit, input)
}

fn credit_path(credit: &Credit, input: &Value) -> Value {
    let rounds = field(input, "rounds");
    let rows = |path: &Path| json!(Vec::from_iter(path.0.iter().map(Model::as_slice)));
    let retrained = credit.retraining_path(credit.plain_fit(), rounds);
    let risks = credit.saw_tooth(&retrained);
    json!({
        "rrm": rows(&retrained),
        "rgd": rows(&credit.descent_path(credit.plain_fit(), field(input, "step"), rounds)),
        "rrm_risk": Vec::from_iter(risks.iter().map(|risk| risk.deployed)),
        "rrm_refit_risk": Vec::from_iter(risks[1..].iter().map(|risk| risk.promised)),
    })
}

fn credit_points(credit: &Credit, _: &Value) -> Value {
    let stable = credit.stable_point().unwrap();
    let optimal = credit.optimal_point().unwrap().model;
    json!({
        "stable": stable.as_slice(),
        "optimal": optimal.as_slice(),
        "stable_risk": credit.performative_risk(&stable),
        "optimal_risk": credit.performative_risk(&optimal),
    })
}

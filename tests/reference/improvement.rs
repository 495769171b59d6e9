use crate::{field, run};
use goodhart::model::common::features::Features;
use goodhart::model::common::logistic::Labels;
use goodhart::model::improvement::game::{Freedom, Game, Role};
use goodhart::model::improvement::metrics::{Metric, Tally};
use goodhart::model::improvement::network::surrogate::Surrogate;
use goodhart::model::improvement::network::{Layer, Network};
use goodhart::model::improvement::response::{Response, Rule};
use goodhart::model::improvement::trainers::{Sample, Settings, Trainer, train};
use serde_json::{Value, json};

type Rows = Vec<Vec<f64>>;

#[test]
fn improvement() {
    run("improvement", |kind, input| match kind {
        "best_response" => best_response(input),
        "metrics" => metrics(input),
        "objective" => objective(input),
        "fit" => fit(input),
        "local_surrogate" => local_surrogate(input),
        _ => panic!("unknown kind {kind}"),
    });
}

fn game(input: &Value) -> Game {
    let costs = field::<Rows>(input, "cost_matrix").concat();
    Game::new(
        &field::<Vec<Role>>(input, "roles"),
        &costs,
        field(input, "budget"),
    )
    .unwrap()
}

fn rule(input: &Value) -> Rule {
    Rule {
        weights: field(input, "w"),
        intercept: field(input, "b"),
    }
}

fn sample(input: &Value) -> Sample {
    let qualified: Vec<bool> = field::<Vec<f64>>(input, "y")
        .iter()
        .map(|&y| y > 0.0)
        .collect();
    let labels = match field::<Option<Vec<f64>>>(input, "weight") {
        Some(weights) => Labels::weighted(&qualified, &weights).unwrap(),
        None => Labels::new(&qualified),
    };
    Sample {
        features: Features::from_rows(&field::<Rows>(input, "x")).unwrap(),
        labels,
    }
}

fn settings(input: &Value) -> Settings {
    Settings {
        ridge: field(input, "ridge"),
        lambda: field(input, "lambda"),
        ..Settings::default()
    }
}

fn best_response(input: &Value) -> Value {
    let (game, rule, rows) = (game(input), rule(input), field::<Rows>(input, "x"));
    let [improving, manipulating, unconstrained] = Freedom::ALL.map(|freedom| {
        let response = Response::new(&game, &rule, freedom);
        let choices = || rows.iter().map(|x| response.choice(rule.score(x)));
        json!({
            "x": rows.iter().map(|x| response.destination(x, rule.score(x))).collect::<Rows>(),
            "accepted": choices().map(|choice| choice.accepted()).collect::<Vec<_>>(),
            "paid": choices().map(|choice| choice.paid()).collect::<Vec<_>>(),
        })
    });
    json!({"improving": improving, "manipulating": manipulating, "unconstrained": unconstrained})
}

fn metrics(input: &Value) -> Value {
    let tally = Tally::of_rule(&sample(input), &game(input), &rule(input));
    let rate = |metric| tally.metric(metric).rate();
    json!({
        "test_error": rate(Metric::TestError),
        "deployment_error": rate(Metric::DeploymentError),
        "strategic_error": rate(Metric::StrategicError),
        "improvement_rate": rate(Metric::ImprovementRate),
        "flipped_share": rate(Metric::FlippedShare),
    })
}

fn by_trainer([st, df, mp, ca]: [Value; 4]) -> Value {
    json!({"st": st, "df": df, "mp": mp, "ca": ca})
}

fn objective(input: &Value) -> Value {
    by_trainer(Trainer::ALL.map(|trainer| {
        let at = trainer
            .objective(&sample(input), &game(input), &settings(input), &rule(input))
            .unwrap();
        json!({"value": at.value, "gradient": at.gradient.as_slice()})
    }))
}

fn fit(input: &Value) -> Value {
    let fits = train(&sample(input), &game(input), &settings(input)).unwrap();
    by_trainer(
        fits.map(|fit| json!({"w": fit.rule.weights, "b": fit.rule.intercept, "value": fit.value})),
    )
}

fn local_surrogate(input: &Value) -> Value {
    let layers = field::<Vec<Value>>(input, "layers")
        .into_iter()
        .map(|layer| {
            let (weights, biases): (Rows, Vec<f64>) = (field(&layer, "w"), field(&layer, "b"));
            let units = weights
                .iter()
                .zip(biases)
                .flat_map(|(unit, bias)| unit.iter().copied().chain([bias]));
            Layer {
                inputs: weights[0].len(),
                parameters: units.collect(),
            }
        });
    let network = Network::new(layers.collect()).unwrap();
    let x: Vec<f64> = field(input, "x");
    let surrogate =
        Surrogate::new(&field::<Rows>(input, "offsets"), field(input, "width")).unwrap();
    let local = surrogate.at(&network, &x);
    let logit = network.logits(&Features::from_rows(&[x]).unwrap())[0];
    json!({"logit": logit, "slope": local.slope, "level": local.level})
}

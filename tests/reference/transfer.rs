use crate::{field, run};
use goodhart::model::common::lanes::Column;
use goodhart::model::transfer::bins::Bins;
use goodhart::model::transfer::bounds::{GeneralBounds, Transfer};
use goodhart::model::transfer::covariate_dag::{CovariateDag, Person, Reaction};
use goodhart::model::transfer::credit::CreditDynamics;
use goodhart::model::transfer::curves::ANY_CLASSIFIER;
use goodhart::model::transfer::histogram::Histogram;
use goodhart::model::transfer::label_shift::{Dynamics, LabelShift, Transition};
use goodhart::model::transfer::parity::{GroupShift, ParityGap};
use goodhart::model::transfer::scorer::Scorer;
use goodhart::model::transfer::shift::Shift;
use goodhart::model::transfer::strategic::Strategic;
use serde_json::{Value, json};

#[test]
fn transfer() {
    run("transfer", |kind, input| match kind {
        "histogram_bounds" => histogram_bounds(input),
        "strategic_response" => strategic_response(input),
        "label_shift" => label_shift(input),
        "sample_curves" => sample_curves(input),
        "parity_shift" => parity_shift(input),
        _ => panic!("unknown kind {kind}"),
    });
}

fn histogram(masses: &Value) -> Histogram {
    Histogram {
        negative: field(masses, "neg"),
        positive: field(masses, "pos"),
    }
}

fn histogram_bounds(input: &Value) -> Value {
    let induced: Vec<Value> = field(input, "induced");
    let shift = Shift {
        source: histogram(&input["source"]),
        induced: induced.iter().map(histogram).collect(),
    };
    let transfer = Transfer::new(&shift, ANY_CLASSIFIER).unwrap();
    let each = |part: fn(&GeneralBounds) -> f64| Vec::from_iter(transfer.bounds.iter().map(part));
    let bound = transfer.weight_bound;
    let weights = [bound.under_source_best, bound.under_induced_best];
    json!({
        "err_source": transfer.errors.source,
        "err_induced": transfer.errors.induced,
        "h_s": transfer.optima.source_best,
        "h_t": transfer.optima.induced_best,
        "diff": transfer.optima.regret,
        "d_hh": each(|b| b.from_source.divergence),
        "lambda": each(|b| b.from_source.joint_error),
        "ub_331": each(|b| b.induced_error_upper),
        "ub_334": each(|b| b.regret_upper),
        "lb_335": each(|b| b.worse_error_lower),
        "lb_336": each(|b| b.worse_error_lower_by_scores),
        "sd_omega": weights.map(|w| w.deviation),
        "escaped": weights.map(|w| w.escaped),
        "ub_342": bound.regret_upper,
    })
}

fn strategic_response(input: &Value) -> Value {
    let eta: Vec<f64> = field(input, "eta");
    let world = Strategic::new(&eta, field(input, "budget")).unwrap();
    let threshold = field(input, "tau");
    let probes: Vec<f64> = field(input, "probes");
    let bounds = world.general_bounds(threshold, world.optima().induced_best);
    json!({
        "omega": Vec::from_iter(probes.iter().map(|&x| world.weight(threshold, x))),
        "var_omega": world.weight_variance(),
        "err_source": world.source_error(threshold),
        "err_induced": world.induced_error(threshold),
        "lb_335": bounds.worse_error_lower,
    })
}

fn label_shift(input: &Value) -> Value {
    let dynamics = match &input["transition"] {
        Value::Null => Dynamics::Replicator,
        table => Dynamics::Table(Transition {
            true_positive: field(table, "tp"),
            false_positive: field(table, "fp"),
            false_negative: field(table, "fn"),
            true_negative: field(table, "tn"),
        }),
    };
    let world = LabelShift::new(histogram(&input["source"]), dynamics).unwrap();
    let errors = world.errors();
    let allowed = field(input, "k_min")..=field(input, "k_max");
    let optima = errors.optima(allowed).unwrap();
    let bounds = world.regret_bounds(&optima);
    let classifiers = || 0..errors.source.len();
    json!({
        "p_induced": Vec::from_iter(classifiers().map(|k| world.induced_rate(k))),
        "err_induced": errors.induced,
        "lb_352": Vec::from_iter(classifiers().map(|k| world.worse_error_lower(k))),
        "h_s": optima.source_best,
        "h_t": optima.induced_best,
        "diff": optima.regret,
        "ub_351": bounds.regret_upper,
        "ub_sharp": bounds.regret_upper_sharp,
        "ub_354": bounds.replicator.and_then(|versions| versions.corrected),
        "path": world.path(optima.source_best, field(input, "rounds")),
    })
}

fn sample_curves(input: &Value) -> Value {
    let world = &input["world"];
    let people: Vec<Vec<f64>> = field(input, "people");
    let thresholds: Vec<f64> = field(input, "taus");
    let bins = Bins::new(thresholds.clone());
    let (errors, shift) = match world["name"].as_str().unwrap() {
        "dag" => {
            let shift = dag_shift(world, &people, &bins);
            (shift.errors(), shift)
        }
        "credit" => {
            let dynamics = CreditDynamics {
                decision_effect: field(world, "alpha_d"),
                repayment_effect: field(world, "alpha_y"),
            };
            let scores = Column::from(&people.concat()[..]);
            let errors = dynamics.errors(&scores, &bins).unwrap();
            (errors, dynamics.shift(&scores, &bins).unwrap())
        }
        name => panic!("unknown world {name}"),
    };
    let classifiers = || thresholds.iter().map(|&threshold| bins.of(threshold));
    json!({
        "err_source": Vec::from_iter(classifiers().map(|k| errors.source[k])),
        "err_induced": Vec::from_iter(classifiers().map(|k| errors.induced[k])),
        "p_induced": Vec::from_iter(classifiers().map(|k| shift.induced[k].positive_rate())),
    })
}

fn dag_shift(world: &Value, rows: &[Vec<f64>], bins: &Bins) -> Shift {
    let people = Vec::from_iter(rows.iter().map(|row| Person {
        cause: row[0],
        noise_before: [row[1], row[2]],
        noise_after: [row[3], row[4]],
    }));
    let dag = CovariateDag {
        noise: [field(world, "sigma2"), field(world, "sigma3")],
        curve: field(world, "curve"),
    };
    let scorer = Scorer {
        weights: field(world, "weights"),
        intercept: field(world, "intercept"),
    };
    let reaction = Reaction {
        up: field(world, "up"),
        down: field(world, "down"),
    };
    let scored = dag.score(&people, scorer, bins).unwrap();
    scored.shift(&people, reaction)
}

fn parity_shift(input: &Value) -> Value {
    let groups: [Value; 2] = field(input, "groups");
    let [first, second] = groups.map(|group| {
        let (source, k) = (histogram(&group["source"]), field(&group, "k"));
        let shift = match input["shift"].as_str().unwrap() {
            "label" => GroupShift::label(&source, k, field(&group, "target")),
            "covariate" => GroupShift::covariate(&source, k, &field::<Vec<_>>(&group, "target")),
            shift => panic!("unknown shift {shift}"),
        };
        shift.unwrap()
    });
    let gap = ParityGap::between(&first, &second);
    json!({
        "gap_source": gap.before,
        "gap_target": gap.after,
        "radius": [first.radius, second.radius],
        "bound": gap.upper,
    })
}

use crate::case::Case;
use crate::workload::{Work, Workload};
use goodhart::model::common::lanes::Column;
use goodhart::model::common::logistic::Labels;
use goodhart::model::improvement::folds::{Protocol, cross_validate};
use goodhart::model::improvement::game::{Freedom, Game, Role};
use goodhart::model::improvement::metrics::{Metric, Tally};
use goodhart::model::improvement::response::{Responses, Rule};
use goodhart::model::improvement::trainers::{PlainFits, Sample, Settings};
use std::cell::RefCell;
use std::rc::Rc;

pub const WORKLOADS: &[Workload] = &[
    ("respond_and_score", respond_and_score),
    ("four_trainers_cv", four_trainers_cv),
    ("lambda_sweep", lambda_sweep),
];

const WIDTH: usize = 14;

fn sample_and_game(case: &Case) -> (Sample, Game) {
    let roles: [Role; WIDTH] = std::array::from_fn(|feature| match feature {
        0..4 => Role::Improvable,
        4..9 => Role::Manipulable,
        _ => Role::Immutable,
    });
    let sample = Sample {
        features: case.features("features", WIDTH),
        labels: Labels::new(&case.flags("labels")),
    };
    (sample, Game::new(&roles, case.array("costs"), 1.0).unwrap())
}

fn rates(tallies: Vec<Tally>) -> Vec<f64> {
    let metrics = [
        Metric::TestError,
        Metric::DeploymentError,
        Metric::StrategicError,
        Metric::ImprovementRate,
        Metric::FlippedShare,
    ];
    let rates = |tally: Tally| metrics.map(|metric| tally.metric(metric).rate().unwrap());
    tallies.into_iter().flat_map(rates).collect()
}

fn respond_and_score(case: &Case) -> Work {
    let (sample, game) = sample_and_game(case);
    let rule = Rule::from_coefficients(&case.array("rule").to_vec().into());
    let mut moves = Vec::new();
    for freedom in Freedom::ALL {
        let free = (0..WIDTH).filter(|&feature| freedom.may_change(game.roles()[feature]));
        moves.extend(free.map(|feature| (freedom, feature)));
    }
    // As in the baseline, the moved features go to memory that is kept between runs.
    let moved = Rc::new(RefCell::new(vec![Column::default(); moves.len()]));
    let buffers = Rc::clone(&moved);
    let respond = move || {
        let (scores, responses) = (rule.scores(&sample.features), Responses::new(&game, &rule));
        for (&(freedom, feature), buffer) in moves.iter().zip(&mut *buffers.borrow_mut()) {
            responses[freedom].move_feature(&sample.features, feature, &scores, buffer);
        }
        Tally::of_scores(&scores, &sample.labels, &responses)
    };
    Work::new(respond, move |tally| {
        let mut results = rates(vec![tally]);
        results.extend(moved.borrow().iter().flat_map(|column| column.iter()));
        results
    })
}

fn four_trainers_cv(case: &Case) -> Work {
    let ((sample, game), qualified) = (sample_and_game(case), case.flags("labels"));
    let tallies = move || {
        let folds = cross_validate(
            &sample.features,
            qualified.clone(),
            Protocol::Plain,
            game.clone(),
            Settings::default(),
        );
        folds.flat_map(|fold| fold.unwrap().tallies).collect()
    };
    Work::new(tallies, rates)
}

fn lambda_sweep(case: &Case) -> Work {
    let ((sample, game), settings) = (sample_and_game(case), Settings::default());
    let tallies = move || {
        let plain = PlainFits::new(&sample, game.roles(), settings.ridge).unwrap();
        let path = plain.lambda_path(&sample, &game, &settings).unwrap();
        let rules = path.iter().map(|point| &point.fit.rule);
        Vec::from_iter(rules.map(|rule| Tally::of_rule(&sample, &game, rule)))
    };
    Work::new(tallies, rates)
}

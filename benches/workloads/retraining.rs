use crate::case::{Case, linspace};
use crate::workload::{Work, Workload};
use goodhart::model::retraining::applicants::{Applicants, Responders};
use goodhart::model::retraining::credit::{Credit, Path};
use goodhart::model::retraining::phase_map::phase_map;

pub const WORKLOADS: &[Workload] = &[
    ("credit_rrm", |case| {
        last_model(case, |credit| {
            credit.retraining_path(credit.plain_fit(), 25)
        })
    }),
    ("credit_rgd", |case| {
        last_model(case, |credit| credit.descent_path(credit.zero(), 1.0, 500))
    }),
    ("coin_phase_map", coin_phase_map),
];

fn last_model(case: &Case, follow: fn(&Credit) -> Path) -> Work {
    let strategic: [bool; 10] = std::array::from_fn(|feature| feature < 3);
    let features = case.features("features", strategic.len());
    let defaults = case.flags("defaults");
    let applicants =
        Applicants::new(&features, &defaults, &strategic, Responders::Defaulters).unwrap();
    Work::new(
        move || follow(&Credit::new(&applicants, 0.8, 0.01).unwrap()),
        |path| path.0.last().unwrap().as_slice().to_vec(),
    )
}

fn coin_phase_map(_: &Case) -> Work {
    let (sensitivities, steps) = (linspace(-3.0, 2.0, 256), linspace(0.01, 1.0, 256));
    Work::new(
        move || phase_map(0.1, 0.0, &sensitivities, &steps, 200),
        |endings| endings.iter().map(|ending| ending.last).collect(),
    )
}

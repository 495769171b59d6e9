use crate::case::Case;
use crate::workload::{Work, Workload};
use goodhart::model::common::lanes::Column;
use goodhart::model::transfer::bins::Bins;
use goodhart::model::transfer::bounds::Transfer;
use goodhart::model::transfer::covariate_dag::{CovariateDag, Person, Reaction};
use goodhart::model::transfer::credit::{CreditDynamics, Round};
use goodhart::model::transfer::curves::ANY_CLASSIFIER;
use goodhart::model::transfer::scorer::Scorer;

pub const WORKLOADS: &[Workload] = &[("dag_bounds", dag_bounds), ("credit_rounds", credit_rounds)];

const BINS: usize = 200;

fn dag_bounds(case: &Case) -> Work {
    let noise = case.features("noise", 4);
    let person = |(index, &cause): (usize, &f64)| Person {
        cause,
        noise_before: [0, 1].map(|row| noise.column(row)[index]),
        noise_after: [2, 3].map(|row| noise.column(row)[index]),
    };
    let people = Vec::from_iter(case.array("causes").iter().enumerate().map(person));
    let dag = CovariateDag {
        noise: [0.15, 0.1],
        curve: 0.8,
    };
    let scorer = Scorer {
        weights: [3.8, 5.2, 0.2],
        intercept: 0.0,
    };
    let reaction = Reaction {
        up: 0.25,
        down: 0.25,
    };
    let transfer = move || {
        let scored = dag.score(&people, scorer, &Bins::equal(BINS)).unwrap();
        Transfer::new(&scored.shift(&people, reaction), ANY_CLASSIFIER).unwrap()
    };
    Work::new(transfer, |transfer| {
        let mut results = [transfer.errors.source, transfer.errors.induced].concat();
        let bounds = || transfer.bounds.iter();
        results.extend(bounds().map(|bounds| bounds.induced_error_upper));
        results.extend(bounds().map(|bounds| bounds.regret_upper));
        results.extend(bounds().map(|bounds| bounds.worse_error_lower));
        results.extend(bounds().map(|bounds| bounds.worse_error_lower_by_scores));
        results.push(transfer.weight_bound.regret_upper);
        results
    })
}

fn credit_rounds(case: &Case) -> Work {
    let start = Column::from(case.array("scores"));
    let luck = Vec::from_iter(case.array("luck").chunks(start.len()).map(Column::from));
    let dynamics = CreditDynamics {
        decision_effect: 0.1,
        repayment_effect: 0.005,
    };
    let rounds = move || {
        let (mut scores, bins) = (start.clone(), Bins::equal(BINS));
        let round = |luck| dynamics.play_round(&mut scores, luck, &bins).unwrap();
        luck.iter().map(round).collect()
    };
    Work::new(rounds, |rounds: Vec<Round>| {
        let curves = |round: Round| [round.errors.source, round.errors.induced];
        rounds.into_iter().flat_map(curves).flatten().collect()
    })
}

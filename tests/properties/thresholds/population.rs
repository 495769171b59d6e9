use super::{ROUNDING, populations, typed};
use crate::{assert_near, seeded};
use goodhart::model::thresholds::{
    Bell, GroupTable, InvalidPopulation, Metrics, Payoffs, Population,
};
use proptest::prelude::*;

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn dots_are_quantiles_whose_labels_track_eta(population in populations(1..=1), count in 0..200usize) {
        let (group, mut surplus) = (&population.groups()[0], 0.0);
        let dots = group.dots(count);
        prop_assert_eq!(dots.len(), count);
        for (index, dot) in dots.iter().enumerate() {
            let below = 1.0 - group.confusion(dot.score).rate();
            assert_near(below, (index as f64 + 0.5) / count as f64, ROUNDING);
            surplus += f64::from(dot.repays) - dot.eta;
            assert_near(surplus, 0.0, 0.5 + ROUNDING);
        }
    }

    #[test]
    fn utility_is_the_scaled_payoff_over_rejecting_everyone(
        population in populations(2..=2),
        cutoffs in [-0.1..1.1, -0.1..1.1],
        [true_positive, true_negative] in [1.0..5.0, 1.0..5.0],
        [false_positive, false_negative] in [-5.0..0.9, -5.0..0.9],
    ) {
        let payoffs = Payoffs { true_positive, false_positive, false_negative, true_negative };
        let payoff = |cutoffs: &[f64]| {
            let all = Metrics::at_cutoffs(&population, cutoffs).overall;
            all.true_positive * true_positive + all.false_positive * false_positive
                + all.false_negative * false_negative + all.true_negative * true_negative
        };
        let utility = Metrics::at_cutoffs(&population, &cutoffs).utility(payoffs.loan_cost().unwrap());
        assert_near(utility * payoffs.stakes(), payoff(&cutoffs) - payoff(&[2.0; 2]), ROUNDING);
    }
}

#[test]
fn payoffs_must_reward_being_right() {
    let loan_cost = |true_positive, false_positive| {
        let (false_negative, true_negative) = (0.0, 0.0);
        Payoffs {
            true_positive,
            false_positive,
            false_negative,
            true_negative,
        }
        .loan_cost()
    };
    assert_eq!(loan_cost(1.0, -4.0), Some(0.8));
    assert_eq!(
        [
            loan_cost(0.0, -4.0),
            loan_cost(1.0, 0.0),
            loan_cost(f64::NAN, -4.0)
        ],
        [None; 3]
    );
}

#[test]
fn a_zero_denominator_leaves_its_gaps_undefined() {
    let population = typed(&[(&[1.0, 1.0], &[0.2, 0.6]), (&[1.0, 0.0], &[1.0, 0.3])]);
    let metrics = Metrics::at_cutoffs(&population, &[1.0, 1.5]);
    assert_eq!(
        (metrics.gaps.odds, metrics.gaps.predictive_value),
        (None, None)
    );
    assert_near(metrics.gaps.opportunity.unwrap(), 0.75, 1e-12);
    assert_eq!(
        Metrics::at_cutoffs(&population, &[1.0, 0.0]).acceptance_ratio,
        Some(0.5)
    );
    assert_eq!(
        Metrics::at_cutoffs(&population, &[2.0, 9.0]).acceptance_ratio,
        None
    );
}

#[test]
fn bad_tables_are_named() {
    let fault = |edges: &[f64], share, mass: &[f64], eta: &[f64]| {
        let (mass, eta) = (mass.to_vec(), eta.to_vec());
        Population::new(edges, &[GroupTable { share, mass, eta }]).unwrap_err()
    };
    for edges in [
        &[0.0][..],
        &[1.0, 1.0],
        &[0.0, f64::NAN],
        &[0.0, f64::INFINITY],
    ] {
        assert_eq!(fault(edges, 1.0, &[1.0], &[0.5]), InvalidPopulation::Edges);
    }
    for bad in [-1.0, f64::NAN, f64::INFINITY] {
        assert_eq!(
            fault(&[0.0, 1.0], bad, &[1.0], &[0.5]),
            InvalidPopulation::Shares
        );
        assert_eq!(
            fault(&[0.0, 1.0], 1.0, &[1.0], &[bad]),
            InvalidPopulation::Eta { group: 0 }
        );
    }
    for mass in [&[0.0][..], &[-1.0], &[f64::NAN], &[0.5, 0.5]] {
        assert_eq!(
            fault(&[0.0, 1.0], 1.0, mass, &[0.5]),
            InvalidPopulation::Mass { group: 0 }
        );
    }
    assert_eq!(
        Population::new(&[0.0, 1.0], &[]),
        Err(InvalidPopulation::Shares)
    );
}

#[test]
fn a_very_narrow_bell_keeps_its_people() {
    let bell = Bell {
        spread: 1e-6,
        ..Bell::default()
    };
    assert_near(
        bell.population().unwrap().groups()[0].cutoff_for_rate(0.5),
        0.65,
        0.003,
    );
}

use super::*;
use crate::seeded;
use goodhart::model::transfer::bins::Bins;
use goodhart::model::transfer::density::Density;

fn any_shift() -> impl Strategy<Value = Shift> {
    (1..7_usize)
        .prop_flat_map(|bins| (any_histogram(bins), vec(any_histogram(bins), bins + 1)))
        .prop_map(|(source, induced)| Shift { source, induced })
}

fn with_qualification(masses: &[f64], qualification: &[f64]) -> Histogram {
    let cells = || masses.iter().zip(qualification);
    Histogram {
        negative: cells().map(|(mass, eta)| mass * (1.0 - eta)).collect(),
        positive: cells().map(|(mass, eta)| mass * eta).collect(),
    }
}

fn whatever_the_rule(source: Histogram, induced: Histogram) -> Shift {
    Shift {
        induced: vec![induced; source.bins() + 1],
        source,
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn every_bound_holds_under_any_shift(shift in any_shift()) {
        checked_transfer(&shift);
    }

    #[test]
    fn the_divergence_is_the_worst_disagreement_of_two_rules(
        (first, second) in (any_histogram(5), any_histogram(5)),
    ) {
        let between = |masses: &Histogram, a, b| masses.score_masses()[a..b].iter().sum::<f64>();
        let pairs = (0..=5).flat_map(|b| (0..=b).map(move |a| (a, b)));
        let gaps = pairs.map(|(a, b)| (between(&first, a, b) - between(&second, a, b)).abs());
        let distance = first.profile().distance(&second.profile());
        assert_near(distance.divergence, 2.0 * gaps.fold(0.0, f64::max), ROUNDING);
    }

    #[test]
    fn without_a_response_nothing_is_lost(source in any_histogram(6)) {
        let transfer = checked_transfer(&whatever_the_rule(source.clone(), source));
        for (before, after) in transfer.errors.source.iter().zip(&transfer.errors.induced) {
            assert_near(*after, *before, ROUNDING);
        }
        assert_eq!(transfer.optima.regret, 0.0);
        assert_near(transfer.weight_bound.regret_upper, 0.0, ROUNDING);
    }

    #[test]
    fn the_corollary_says_nothing_while_each_bin_keeps_its_qualification(
        shapes in [any_histogram(5), any_histogram(5)],
        eta in vec(0.0..1.0, 5),
    ) {
        let [source, induced] = shapes.map(|shape| with_qualification(&shape.score_masses(), &eta));
        for bounds in checked_transfer(&whatever_the_rule(source, induced)).bounds {
            assert_at_most(bounds.worse_error_lower_by_scores, 0.0);
        }
    }

    #[test]
    fn a_bin_counts_the_cuts_at_or_below_a_value(
        cuts in vec(prop_oneof![-2.0..2.0, 0.0..1e-3, Just(0.5), Just(f64::INFINITY), Just(f64::NEG_INFINITY)], 0..12),
        others in vec(-9.0..9.0, 8),
    ) {
        let bins = Bins::new(cuts.clone());
        for &value in cuts.iter().chain(&others) {
            for value in [value, value.next_down()] {
                assert_eq!(bins.of(value), cuts.iter().filter(|&&cut| cut <= value).count());
            }
        }
    }
}

#[test]
fn errors_equal_up_to_rounding_tie_and_the_smallest_rule_wins() {
    let errors = ErrorCurves {
        source: vec![0.1 + 0.2, 0.3, 0.4],
        induced: vec![0.5, 0.2, 0.2],
    };
    let optima = errors.optima(ANY_CLASSIFIER).unwrap();
    assert_eq!((optima.source_best, optima.induced_best), (0, 1));
    assert_eq!(errors.optima(2..=9).unwrap().source_best, 2);
    assert_eq!(errors.optima(3..=9), None);
}

#[test]
fn quantiles_skip_empty_cells() {
    let density = Density::on_unit_interval(&[0.0, 1.0, 0.0, 1.0]).unwrap();
    assert_eq!(density.spread(2), [0.375, 0.875]);
    assert_eq!(density.quantile(0.0), 0.25);
    assert_eq!(Density::on_unit_interval(&[0.0]), None);
}

/// Theorem 3.4.6 promises a positive bound; read as conditional means, its assumptions do not.
#[test]
fn conditional_means_do_not_make_the_lower_bound_positive() {
    let eta = [0.3, 0.3, 0.6, 0.7];
    let source = with_qualification(&[0.2, 0.3, 0.4, 0.1], &eta);
    let induced = with_qualification(&[0.4, 0.2, 0.2, 0.2], &eta);
    let transfer = checked_transfer(&whatever_the_rule(source, induced));
    assert_near(transfer.bounds[2].worse_error_lower, -0.04, ROUNDING);
}

mod bounds;
mod credit;
mod graphs;
mod label_shift;
mod parity;
mod strategic;

use crate::assert_near;
use goodhart::model::transfer::bounds::Transfer;
use goodhart::model::transfer::curves::{ANY_CLASSIFIER, ErrorCurves, Optima};
use goodhart::model::transfer::histogram::Histogram;
use goodhart::model::transfer::shift::Shift;
use proptest::collection::vec;
use proptest::prelude::*;

const ROUNDING: f64 = 1e-11;

#[track_caller]
fn assert_at_most(smaller: f64, larger: f64) {
    assert!(smaller <= larger + ROUNDING, "{smaller} exceeds {larger}");
}

fn histogram(negative: &[f64], positive: &[f64]) -> Histogram {
    Histogram {
        negative: negative.to_vec(),
        positive: positive.to_vec(),
    }
}

/// A quarter of the cells are empty, but both labels occur.
fn any_histogram(bins: usize) -> impl Strategy<Value = Histogram> {
    let masses = || {
        vec(prop_oneof![1 => Just(0.0), 3 => 0.01..1.0], bins)
            .prop_filter("a label is absent", |masses| {
                masses.iter().sum::<f64>() > 0.0
            })
    };
    (masses(), masses()).prop_map(|(no, yes)| histogram(&no, &yes).normalised().unwrap())
}

/// Checks every bound that holds under any shift.
fn checked_transfer(shift: &Shift) -> Transfer {
    let transfer = Transfer::new(shift, ANY_CLASSIFIER).unwrap();
    let (source, induced) = (&transfer.errors.source, &transfer.errors.induced);
    let least = induced[transfer.optima.induced_best];
    for (k, bounds) in transfer.bounds.iter().enumerate() {
        assert_at_most(least, induced[k]);
        assert_at_most(induced[k], bounds.induced_error_upper);
        assert_at_most(induced[k] - least, bounds.regret_upper);
        assert_at_most(bounds.worse_error_lower, source[k].max(induced[k]));
        assert_at_most(bounds.worse_error_lower_by_scores, bounds.worse_error_lower);
    }
    let bound = transfer.weight_bound;
    assert_at_most(transfer.optima.regret, bound.regret_upper);
    for weights in [bound.under_source_best, bound.under_induced_best] {
        assert_near(weights.mean + weights.escaped, 1.0, 1e-9);
    }
    transfer
}

/// Checks the two best thresholds, then the source and induced errors of h_S and the induced
/// error of h_T, allowing for the noise of 100,000 people.
#[track_caller]
fn assert_sampled_row(errors: &ErrorCurves, optima: Optima, thresholds: [f64; 2], row: [f64; 3]) {
    let bins = (errors.source.len() - 1) as f64;
    assert_near(optima.source_best as f64 / bins, thresholds[0], 0.05);
    assert_near(optima.induced_best as f64 / bins, thresholds[1], 0.05);
    assert_near(errors.source[optima.source_best], row[0], 0.015);
    assert_near(errors.induced[optima.source_best], row[1], 0.015);
    assert_near(errors.induced[optima.induced_best], row[2], 0.015);
}

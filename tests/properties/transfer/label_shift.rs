use super::*;
use crate::seeded;
use goodhart::model::transfer::label_shift::{Dynamics, LabelShift, Rates, Transition};

/// In the order: true positive, false positive, false negative, true negative.
pub fn table(chances: [f64; 4]) -> Dynamics {
    Dynamics::Table(Transition {
        true_positive: chances[0],
        false_positive: chances[1],
        false_negative: chances[2],
        true_negative: chances[3],
    })
}

fn any_dynamics() -> impl Strategy<Value = Dynamics> {
    let chances = proptest::array::uniform4(0.0..1.0);
    prop_oneof![Just(Dynamics::Replicator), chances.prop_map(table)]
}

fn replicator_scene() -> LabelShift {
    let source = Histogram::from_normals(200, 0.3, [0.35, 0.65], 0.15);
    LabelShift::new(source, Dynamics::Replicator).unwrap()
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn every_bound_holds(
        source in any_histogram(6),
        dynamics in any_dynamics(),
        allowed in (0..3_usize, 3..7_usize),
        rounds in prop_oneof![Just(1), 0..4_usize],
    ) {
        let world = LabelShift::new(source, dynamics).unwrap().over(rounds);
        let errors = world.errors();
        let optima = errors.optima(allowed.0..=allowed.1).unwrap();
        let bounds = world.regret_bounds(&optima);
        assert_at_most(optima.regret, bounds.regret_upper_sharp);
        assert_at_most(bounds.regret_upper_sharp, bounds.regret_upper);
        if let Some(corrected) = bounds.replicator.and_then(|versions| versions.corrected) {
            assert_at_most(bounds.rate_gap, corrected);
        }
        let shift = world.shift();
        let general = checked_transfer(&shift);
        for (k, induced) in shift.induced.iter().enumerate() {
            assert_near(general.errors.induced[k], errors.induced[k], ROUNDING);
            assert_near(general.bounds[k].worse_error_lower, world.worse_error_lower(k), ROUNDING);
            if let Some(rates) = Rates::of(&induced.profile().confusion(k)) {
                assert_near(rates.true_positive, world.rates(k).true_positive, 1e-9);
                assert_near(rates.false_positive, world.rates(k).false_positive, 1e-9);
            }
        }
    }

    #[test]
    fn a_table_that_keeps_labels_changes_nothing(source in any_histogram(6), k in 0..7_usize) {
        let world = LabelShift::new(source.clone(), table([1.0, 0.0, 1.0, 0.0])).unwrap();
        assert_near(world.errors().induced[k], world.errors().source[k], ROUNDING);
        assert_near(world.path(k, 5)[5], source.positive_rate(), ROUNDING);
    }
}

#[test]
fn the_replicator_scene_gives_its_figures() {
    let world = replicator_scene();
    let optima = world.errors().optima(60..=140).unwrap();
    let bounds = world.regret_bounds(&optima);
    assert_eq!((optima.source_best, optima.induced_best), (113, 140));
    assert_near(optima.regret, 0.034, 5e-4);
    assert_near(bounds.regret_upper_sharp, 0.092, 5e-4);
    assert_near(bounds.regret_upper, 0.652, 5e-4);
    assert_near(world.path(optima.source_best, 10)[10], 0.031, 5e-4);
}

#[test]
fn accepting_everyone_makes_the_replicator_trivial() {
    let world = replicator_scene();
    assert_eq!(world.induced_rate(0), 1.0);
    assert_eq!(world.errors().induced[0], 0.0);
}

#[test]
fn the_replicator_stays_put_where_every_decision_is_wrong() {
    let world = LabelShift::new(histogram(&[0.0, 0.6], &[0.4, 0.0]), Dynamics::Replicator).unwrap();
    assert_eq!(world.path(1, 2), [0.4; 3]);
    let bounds = world.regret_bounds(&world.errors().optima(1..=1).unwrap());
    assert_eq!(bounds.replicator.unwrap().corrected, None);
    assert_eq!(
        LabelShift::new(histogram(&[1.0], &[0.0]), Dynamics::Replicator),
        None
    );
}

#[test]
fn the_published_replicator_bound_fails() {
    let source = histogram(&[0.2, 0.15, 0.1], &[0.2, 0.2, 0.15]);
    let world = LabelShift::new(source, Dynamics::Replicator).unwrap();
    let bounds = world.regret_bounds(&world.errors().optima(1..=2).unwrap());
    let versions = bounds.replicator.unwrap();
    assert_near(bounds.rate_gap, 0.336, 5e-4);
    assert_near(versions.as_stated.unwrap(), 0.044, 5e-4);
    assert_near(versions.as_in_proof.unwrap(), 0.036, 5e-4);
    assert_near(versions.corrected.unwrap(), 0.827, 5e-4);
}

/// Read as distances between laws of X given Y, the last terms of Theorem 3.5.1 vanish.
#[test]
fn the_rate_gap_alone_is_no_bound() {
    let source = histogram(&[0.3, 0.15, 0.05], &[0.05, 0.14, 0.31]);
    let world = LabelShift::new(source, table([0.9; 4])).unwrap();
    let optima = world.errors().optima(ANY_CLASSIFIER).unwrap();
    assert_near(optima.regret, 0.252, ROUNDING);
    assert_near(world.regret_bounds(&optima).rate_gap, 0.0, ROUNDING);
}

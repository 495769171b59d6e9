use super::*;
use crate::seeded;
use goodhart::model::common::random::Draws;
use goodhart::model::transfer::bounds::ImportanceWeights;
use goodhart::model::transfer::strategic::{Response, Strategic};
use goodhart::model::transfer::uncertain_budget::UncertainBudget;

const VIVID: [f64; 5] = [0.0, 0.0, 0.52, 1.0, 1.0];

fn any_qualification() -> impl Strategy<Value = Vec<f64>> {
    vec(
        prop_oneof![1 => Just(0.0), 1 => Just(1.0), 4 => 0.0..1.0],
        1..9,
    )
}

fn any_world() -> impl Strategy<Value = Strategic> {
    let budget = prop_oneof![1 => Just(0.0), 1 => Just(0.5), 8 => 0.001..0.5];
    (any_qualification(), budget).prop_map(|(eta, budget)| Strategic::new(&eta, budget).unwrap())
}

fn grid(cells: usize) -> Vec<f64> {
    (0..=cells).map(|k| k as f64 / cells as f64).collect()
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn every_bound_holds(world in any_world(), threshold in -0.1..1.1) {
        let optima = world.optima();
        let bounds = world.general_bounds(threshold, optima.induced_best);
        let induced = world.induced_error(threshold);
        assert_near(world.reweighted_error(threshold), induced, ROUNDING);
        assert_at_most(induced, bounds.induced_error_upper);
        assert_at_most(induced - world.induced_error(optima.induced_best), bounds.regret_upper);
        assert_at_most(bounds.worse_error_lower, 0.0);
        assert_at_most(bounds.worse_error_lower_by_scores, bounds.worse_error_lower);
        assert_near(bounds.from_source.divergence, world.budget(), ROUNDING);
        assert_at_most(optima.regret, world.weight_bound(optima.induced_best).regret_upper);
    }

    #[test]
    fn no_threshold_beats_the_optima(world in any_world()) {
        let (optima, errors) = (world.optima(), world.errors(&grid(2000)));
        for (&source, &induced) in errors.source.iter().zip(&errors.induced) {
            assert_at_most(world.source_error(optima.source_best), source);
            assert_at_most(world.induced_error(optima.induced_best), induced);
        }
    }

    #[test]
    fn finer_bins_change_no_bound(world in any_world(), threshold in 0.0..1.0) {
        let best = world.optima().induced_best;
        let mut edges = [grid(97), world.pieces(&[threshold, best])].concat();
        edges.sort_by(f64::total_cmp);
        let profile = |deployed| world.histogram(&edges, deployed).profile();
        let bounds = world.general_bounds(threshold, best);
        for (exact, other) in [(bounds.from_source, None), (bounds.from_best, Some(best))] {
            let fine = profile(Some(threshold)).distance(&profile(other));
            assert_near(fine.joint_error, exact.joint_error, ROUNDING);
            assert_near(fine.divergence, exact.divergence, ROUNDING);
        }
    }

    #[test]
    fn the_worst_case_covers_every_budget(
        eta in any_qualification(),
        between in [0.0..0.5, 0.0..0.5],
        threshold in 0.0..1.0,
    ) {
        let models = UncertainBudget::new(&eta, between, 4).unwrap();
        let (worst, span) = (models.worst_case(threshold), models.induced_error(threshold));
        assert_at_most(worst.regret.value, worst.regret_upper.value);
        assert_at_most(worst.worse_error_lower.value, worst.worse_error.value);
        for budget in [between[0], (between[0] + between[1]) / 2.0, between[1]] {
            let world = Strategic::new(&eta, budget).unwrap();
            let induced = world.induced_error(threshold);
            assert_at_most(span.least.value, induced);
            assert_at_most(induced, span.greatest.value);
            let least = world.induced_error(world.optima().induced_best);
            assert_at_most(induced - least, worst.regret.value);
        }
    }
}

#[track_caller]
fn assert_row(world: &Strategic, expected: [f64; 5], tolerance: f64) {
    let optima = world.optima();
    let row = [
        optima.source_best,
        optima.induced_best,
        world.source_error(optima.source_best),
        world.induced_error(optima.source_best),
        world.induced_error(optima.induced_best),
    ];
    for (actual, expected) in row.into_iter().zip(expected) {
        assert_near(actual, expected, tolerance);
    }
}

#[test]
fn qualification_equal_to_the_feature_gives_the_exact_figures() {
    let eta = Vec::from_iter((0..4000).map(|cell| (f64::from(cell) + 0.5) / 4000.0));
    let world = Strategic::new(&eta, 0.25).unwrap();
    assert_row(&world, [0.5, 0.625, 0.25, 0.25, 0.234375], 1e-7);
}

#[test]
fn the_opening_scene_has_a_large_regret() {
    let world = Strategic::new(&VIVID, 0.3).unwrap();
    assert_row(&world, [0.4, 0.6, 0.096, 0.160, 0.0347], 5e-5);
}

#[test]
fn without_a_budget_nobody_moves() {
    let world = Strategic::new(&VIVID, 0.0).unwrap();
    assert_row(&world, [0.4, 0.4, 0.096, 0.096, 0.096], ROUNDING);
    assert_eq!(world.respond(0.4, 0.39, 0.0, 0.5), Response::OutOfReach);
    assert_eq!(Strategic::new(&VIVID, 0.51), None);
    assert_eq!(Strategic::new(&[], 0.1), None);
}

#[test]
fn simulated_people_land_with_the_stated_density() {
    let world = Strategic::new(&VIVID, 0.2).unwrap();
    let mut draws = Draws::new(1, 0);
    let mut landed = [0.0; 20];
    for _ in 0..400_000 {
        let from = draws.uniform();
        let to = match world.respond(0.5, from, draws.uniform(), draws.uniform()) {
            Response::Moves { to, .. } => to,
            _ => from,
        };
        landed[(to * 20.0) as usize] += 1.0 / 400_000.0;
    }
    let exact = world.histogram(&grid(20), Some(0.5)).score_masses();
    for (landed, exact) in landed.into_iter().zip(exact) {
        assert_near(landed, exact, 0.002);
    }
    let [source, induced] = [None, Some(0.5)].map(|rule| world.histogram(&grid(1000), rule));
    let deviation = ImportanceWeights::between(&source, &induced).deviation;
    assert_near(deviation * deviation, world.weight_variance(), 1e-5);
}

/// Setup 4 prints a landing between τ and τ + |B − x|, which does not give a variance of 2B/3.
#[test]
fn the_printed_landing_range_gives_another_variance() {
    let (threshold, budget, cells) = (0.5, 0.2, 1000);
    let world = Strategic::new(&VIVID, budget).unwrap();
    let source = vec![1.0 / cells as f64; cells];
    let mut induced = source.clone();
    for cell in 300..500 {
        let feature = (cell as f64 + 0.5) / cells as f64;
        let movers = source[cell] * (1.0 - world.weight(threshold, feature));
        let range = ((feature - budget) * cells as f64) as usize;
        induced[cell] -= movers;
        (induced[500..500 + range].iter_mut()).for_each(|mass| *mass += movers / range as f64);
    }
    let deviation = ImportanceWeights::of_masses(&source, &induced).deviation;
    assert_near(deviation * deviation, 0.1059, 2e-4);
    assert_near(world.weight_variance(), 0.133, 1e-3);
}

/// Proposition 3.4.7 halves the bound. The closest case known comes near it, but stays below.
#[test]
fn the_halved_bound_is_nearly_reached() {
    let world = Strategic::new(&[0.0, 0.0, 0.5, 1.0, 1.0], 0.3).unwrap();
    let optima = world.optima();
    let halved = world.weight_bound(optima.induced_best).regret_upper / 2.0;
    assert_near(optima.regret / halved, 0.943, 5e-4);
}

#[test]
fn the_people_drawn_follow_the_exact_world() {
    let world = Strategic::new(&[0.0, 0.0, 0.52, 1.0, 1.0], 0.3).unwrap();
    let people = world.people(5000, 0.4);
    let after = || people.iter().map(|person| person.after);
    let wrong = after().filter(|now| (now.feature >= 0.4) != now.positive);
    assert_near(
        wrong.count() as f64 / 5000.0,
        world.induced_error(0.4),
        0.005,
    );
    assert!(after().all(|now| now.height <= world.weight(0.4, now.feature) + ROUNDING));
}

use super::label_shift::table;
use super::*;
use crate::seeded;
use goodhart::model::transfer::bins::Bins;
use goodhart::model::transfer::covariate_dag::{self, CovariateDag, Person, Reaction};
use goodhart::model::transfer::label_shift::LabelShift;
use goodhart::model::transfer::scorer::{Observation, Scorer};
use goodhart::model::transfer::target_dag::{self, TargetDag};

const PEOPLE: usize = 100_000;

fn dag(noise: f64) -> CovariateDag {
    CovariateDag {
        noise: [noise, 0.1],
        curve: 0.8,
    }
}

fn typed_scene(up: f64, down: f64) -> Transfer {
    let people = covariate_dag::sample(PEOPLE, 0);
    let scorer = Scorer {
        weights: [4.0, 0.0, 0.0],
        intercept: 0.0,
    };
    let scored = dag(0.4).score(&people, scorer, &Bins::equal(200)).unwrap();
    checked_transfer(&scored.shift(&people, Reaction { up, down }))
}

fn target_scene(means: [f64; 2], deviation: f64, chances: [f64; 4]) -> LabelShift {
    let (people, dag) = (
        target_dag::sample(PEOPLE, 0),
        TargetDag::new(means, deviation).unwrap(),
    );
    let seen = Vec::from_iter(people.iter().map(|person| dag.observe(person, 0.5)));
    let source = dag.histogram(
        &people,
        0.5,
        Scorer::fit(&seen, target_dag::RIDGE).unwrap(),
        &Bins::equal(200),
    );
    LabelShift::new(source.unwrap(), table(chances)).unwrap()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn histograms_match_each_person_in_turn(
        (seed, count) in (any::<u64>(), 1..60_usize),
        weights in proptest::array::uniform3(-6.0..6.0),
        (noise, intercept, up, down) in (0.0..1.0, -1.0..1.0, -1.0..1.0, -1.0..1.0),
    ) {
        let (people, bins) = (covariate_dag::sample(count, seed), Bins::equal(12));
        let (dag, scorer, reaction) = (dag(noise), Scorer { weights, intercept }, Reaction { up, down });
        let scored = dag.score(&people, scorer, &bins).unwrap();
        let errors = checked_transfer(&scored.shift(&people, reaction)).errors;
        let outside = scored.outside_support(&people, reaction);
        let causes = scored.causes(&people, reaction).unwrap();
        let share = |test: &dyn Fn(&Person) -> bool| {
            people.iter().filter(|person| test(person)).count() as f64 / count as f64
        };
        for (k, &outside) in outside.iter().enumerate() {
            assert_near(causes.induced[k].middle_mass(), 1.0 - outside, ROUNDING);
            let accepts = |seen: Observation| scorer.score(&seen) >= bins.threshold(k);
            let wrong = |seen: Observation| accepts(seen) != seen.positive;
            let after = |person: &Person| dag.after(person, reaction, accepts(dag.before(person)));
            assert_near(errors.source[k], share(&|person| wrong(dag.before(person))), ROUNDING);
            assert_near(errors.induced[k], share(&|person| wrong(after(person))), ROUNDING);
            assert_near(outside, share(&|person| after(person).features[0].abs() > 1.0), ROUNDING);
        }
    }
}

#[test]
fn pooled_batches_give_the_whole_sample() {
    let people = covariate_dag::sample(500, 3);
    let shift = |people: &[Person]| {
        let scorer = Scorer {
            weights: [2.0, 1.0, -1.0],
            intercept: 0.0,
        };
        let scored = dag(0.4).score(people, scorer, &Bins::equal(8)).unwrap();
        scored.shift(people, Reaction { up: 0.1, down: 0.4 })
    };
    let mut pooled = shift(&people[..400]);
    pooled.pool(&shift(&people[400..]), 0.2);
    let (pooled, whole) = (pooled.errors(), shift(&people).errors());
    for k in 0..=8 {
        assert_near(pooled.source[k], whole.source[k], ROUNDING);
        assert_near(pooled.induced[k], whole.induced[k], ROUNDING);
    }
}

#[test]
fn the_rejected_give_up() {
    let Transfer {
        errors,
        optima,
        bounds,
        ..
    } = typed_scene(0.0, 0.5);
    assert_sampled_row(&errors, optima, [0.5, 0.73], [0.133, 0.072, 0.043]);
    for (k, expected) in [(100, 0.03), (160, 0.08), (194, 0.12)] {
        assert_near(bounds[k].worse_error_lower, expected, 0.015);
    }
}

#[test]
fn the_rejected_try_harder() {
    let Transfer { errors, optima, .. } = typed_scene(0.0, -0.4);
    assert_sampled_row(&errors, optima, [0.5, 0.63], [0.133, 0.190, 0.177]);
}

#[test]
fn without_a_reaction_only_noise_separates_the_curves() {
    let Transfer { errors, optima, .. } = typed_scene(0.0, 0.0);
    for (&source, &induced) in errors.source.iter().zip(&errors.induced) {
        assert_near(induced, source, 0.005);
    }
    assert_near(optima.regret, 0.0, 0.002);
}

#[test]
fn the_published_covariate_shifts_have_almost_no_regret() {
    let people = covariate_dag::sample(PEOPLE, 0);
    for (noise, step) in [(0.15, 0.25), (0.25, 0.45)] {
        let seen = Vec::from_iter(people.iter().map(|person| dag(noise).before(person)));
        let scorer = Scorer::fit(&seen, covariate_dag::RIDGE).unwrap();
        let scored = dag(noise)
            .score(&people, scorer, &Bins::equal(200))
            .unwrap();
        let reaction = Reaction {
            up: step,
            down: step,
        };
        let optima = checked_transfer(&scored.shift(&people, reaction)).optima;
        assert_near(optima.regret, 0.0, 0.001);
        assert_near(
            scored.outside_support(&people, reaction)[optima.source_best],
            step,
            0.01,
        );
        if noise == 0.15 {
            for (weight, expected) in scorer.weights.into_iter().zip([3.2, 5.5, 0.0]) {
                assert_near(weight, expected, 0.1);
            }
        }
    }
}

#[test]
fn the_target_graph_opens_on_a_visible_regret() {
    let errors = target_scene([0.4, 0.6], 0.25, [1.0, 0.0, 0.3, 0.0]).errors();
    let optima = errors.optima(40..=160).unwrap();
    assert_sampled_row(&errors, optima, [0.5, 0.8], [0.270, 0.270, 0.209]);
}

#[test]
fn the_published_target_shifts_have_almost_no_regret() {
    for (means, deviation) in [([0.0, 1.0], 0.25), ([0.2, 0.8], 0.15)] {
        let world = target_scene(means, deviation, [1.0, 0.0, 0.8, 0.15]);
        let optima = world.errors().optima(ANY_CLASSIFIER).unwrap();
        assert_near(optima.regret, 0.0, 0.002);
        assert_at_most(
            optima.regret,
            world.regret_bounds(&optima).regret_upper_sharp,
        );
    }
}

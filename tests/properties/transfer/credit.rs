use super::*;
use crate::seeded;
use goodhart::data::transrisk;
use goodhart::model::common::lanes::Column;
use goodhart::model::transfer::bins::Bins;
use goodhart::model::transfer::credit::{CreditDynamics, equal_mix, luck};

fn dynamics(decision_effect: f64, repayment_effect: f64) -> CreditDynamics {
    CreditDynamics {
        decision_effect,
        repayment_effect,
    }
}

fn transrisk_scores() -> Column {
    let density = equal_mix(&transrisk::four_groups()).unwrap();
    Column::from(&density.spread(20_000)[..])
}

fn expected_error(world: CreditDynamics, score: f64, threshold: f64) -> f64 {
    let error = |repaid| match world.next_score(score, score >= threshold, repaid) {
        next if next >= threshold => 1.0 - next,
        next => next,
    };
    score * error(true) + (1.0 - score) * error(false)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn curves_and_rounds_match_each_person_in_turn(
        scores in vec(prop_oneof![6 => 0.0..1.0, 1 => Just(0.0), 1 => Just(0.5), 1 => Just(1.0)], 1..30),
        effects in (prop_oneof![-0.3..1.2, Just(0.0)], prop_oneof![-0.3..0.3, Just(0.0)]),
    ) {
        let (world, bins) = (dynamics(effects.0, effects.1), Bins::equal(10));
        let general = checked_transfer(&world.shift(&scores, &bins).unwrap()).errors;
        let (mut moved, luck) = (Column::from(&scores[..]), luck(1, 0, scores.len()));
        let round = world.play_round(&mut moved, &luck, &bins).unwrap();
        for k in 0..=10 {
            let errors = scores.iter().map(|&q| expected_error(world, q, bins.threshold(k)));
            let direct = errors.sum::<f64>() / scores.len() as f64;
            assert_near(general.induced[k], direct, ROUNDING);
            assert_near(round.errors.induced[k], direct, ROUNDING);
            assert_near(round.errors.source[k], general.source[k], ROUNDING);
        }
        let threshold = bins.threshold(round.optima.source_best);
        for (person, &score) in scores.iter().enumerate() {
            let next = world.next_score(score, score >= threshold, luck[person] < score);
            assert_eq!(moved[person], next);
        }
    }
}

#[test]
fn transrisk_gives_its_figures() {
    for (decision_effect, induced) in [(0.0, 0.243), (0.01, 0.239), (0.1, 0.204), (0.3, 0.139)] {
        let errors = dynamics(decision_effect, 0.0).errors(&transrisk_scores(), &Bins::equal(100));
        let errors = errors.unwrap();
        let optima = errors.optima(ANY_CLASSIFIER).unwrap();
        assert_eq!((optima.source_best, optima.induced_best), (50, 50));
        assert_near(errors.source[50], 0.243, 1e-3);
        assert_near(errors.induced[50], induced, 1e-3);
    }
}

#[test]
fn the_true_positive_rate_moves_so_this_is_no_label_shift() {
    let shift = dynamics(0.1, 0.0).shift(&transrisk_scores(), &Bins::equal(2));
    let shift = shift.unwrap();
    let recall = |masses: &Histogram| masses.profile().confusion(1).true_positive_rate().unwrap();
    assert_near(recall(&shift.source), 0.675, 0.005);
    assert_near(recall(&shift.induced[1]), 0.715, 0.005);
}

#[test]
fn rounds_split_the_population_and_replay_alike() {
    let (world, bins) = (dynamics(0.1, 0.005), Bins::equal(200));
    let mut scores = transrisk_scores();
    let long = world.play(&mut scores, &bins, 20, 7).unwrap();
    assert!(scores.iter().all(|score| !(0.1..0.9).contains(score)));
    let history = world.history(&transrisk_scores(), &bins, 20, 7).unwrap();
    assert_eq!(history.scores[20], scores);
    let short = world.play(&mut transrisk_scores(), &bins, 5, 7).unwrap();
    assert_eq!(short, long[..5]);
    assert_eq!(world.play(&mut Column::zeros(0), &bins, 1, 7), None);
}

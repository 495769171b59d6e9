use super::{ROUNDING, grid, populations, tenths, typed, with_one_rising_eta};
use crate::{assert_near, seeded};
use goodhart::model::thresholds::{Constraint, Lender, ScoreChange};
use proptest::prelude::*;

fn changes() -> impl Strategy<Value = ScoreChange> {
    (1.0..100.0, 0.0..300.0).prop_map(|(gain, loss)| ScoreChange { gain, loss })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn rising_eta_makes_the_curve_concave(population in populations(1..=1), change in changes()) {
        let population = with_one_rising_eta(&population);
        let at = |rate| change.at_rate(&population.groups()[0], rate).impact;
        let impacts: Vec<f64> = grid(0.0, 1.0, 100).into_iter().map(at).collect();
        prop_assert!(impacts.windows(3).all(|run| run[0] + run[2] <= 2.0 * run[1] + ROUNDING));
    }

    #[test]
    fn a_cautious_free_lender_does_no_harm(population in populations(1..=3), change in changes(), caution in tenths()) {
        let least = change.loss / (change.gain + change.loss);
        let lender = Lender::new(&population, least + caution * (1.0 - least));
        for group in lender.optimum(Constraint::None, 0.0).unwrap().metrics.groups {
            prop_assert!(change.impact(&group) >= -ROUNDING);
        }
    }

    #[test]
    fn the_peak_and_the_harm_rate_match_a_grid(population in populations(1..=1), change in changes()) {
        let curve = change.outcome_curve(&population, 0);
        let at = |rate| change.at_rate(&population.groups()[0], rate);
        let harmless = curve.peak.rate..=curve.harm_rate.unwrap_or(1.0);
        for rate in grid(0.0, 1.0, 500) {
            assert_near(at(rate).rate, rate, ROUNDING);
            prop_assert!(at(rate).impact <= curve.peak.impact + ROUNDING);
            prop_assert!(!harmless.contains(&rate) || at(rate).impact >= -ROUNDING);
        }
        if let Some(rate) = curve.harm_rate {
            assert_near(at(rate).impact, 0.0, ROUNDING);
            prop_assert!(at(rate + 1e-6).impact < 0.0);
        }
    }
}

#[test]
fn a_flat_top_peaks_at_its_smallest_rate() {
    let change = ScoreChange {
        gain: 1.0,
        loss: 4.0,
    };
    let population = typed(&[(&[1.0; 4], &[0.0, 0.8, 0.8, 1.0])]);
    let curve = change.outcome_curve(&population, 0);
    assert_eq!(curve.peak.rate, 0.25);
    assert_near(curve.harm_rate.unwrap(), 0.8125, 1e-12);

    let harmful = change.outcome_curve(&typed(&[(&[1.0], &[0.5])]), 0);
    assert_eq!((harmful.peak.rate, harmful.harm_rate), (0.0, Some(0.0)));
}

use super::{ROUNDING, game, grid, populations, tenths, typed, with_one_rising_eta};
use crate::{assert_near, seeded};
use goodhart::data::transrisk;
use goodhart::model::thresholds::{
    Conduct, Game, InvalidGame, Objective, Response, best_shared_cutoff,
};
use proptest::prelude::*;

fn games() -> impl Strategy<Value = Game> {
    let conduct = prop_oneof![Just(Conduct::Gaming), Just(Conduct::Improvement)];
    let profit = tenths().prop_map(|loan_cost| Objective::Profit { loan_cost });
    let objective = prop_oneof![Just(Objective::Accuracy), profit];
    let costs = [2.0..20.0, 2.0..20.0, 2.0..20.0];
    (populations(1..=3), costs, conduct, objective, 0.0..0.5).prop_map(
        |(population, costs, conduct, objective, subsidy)| {
            let game = game(&population, &costs, conduct, objective);
            game.with_subsidy(&[0], subsidy).unwrap()
        },
    )
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn exact_shares_match_a_crowd_of_individuals(game in games(), threshold in -0.2..1.6) {
        const CROWD: usize = 4000;
        let (play, mut bill) = (game.play(threshold), 0.0);
        for (index, group) in game.population().groups().iter().enumerate() {
            let effort = game.rules().efforts[index];
            let [mut accepted, mut movers, mut paid, mut repaid, mut burden] = [0.0; 5];
            for applicant in game.applicants(index, &group.dots(CROWD), threshold) {
                let needed = match applicant.response {
                    Response::AlreadyAccepted => 0.0,
                    Response::Moves { pays } => {
                        movers += 1.0;
                        paid += pays;
                        pays
                    }
                    Response::PricedOut { would_pay } => would_pay,
                };
                burden += needed * applicant.before.eta;
                if applicant.after.score >= threshold {
                    accepted += 1.0;
                    repaid += f64::from(applicant.after.repays);
                }
            }
            let (exact, close) = (play.groups[index], 4.0 / CROWD as f64);
            let mean = |total: f64| total / CROWD as f64;
            assert_near(exact.rate, mean(accepted), close);
            assert_near(exact.movers, mean(movers), close);
            assert_near(exact.welfare, mean(accepted - paid), close);
            assert_near(exact.moved * effort.price(), mean(paid), close);
            assert_near(play.metrics.groups[index].true_positive, mean(repaid), close);
            let total_burden = exact.social_burden.unwrap_or(0.0) * group.base_rate();
            assert_near(total_burden, mean(burden), close * effort.price());
            bill += group.share() * mean(paid) * effort.subsidy / (1.0 - effort.subsidy);
        }
        assert_near(play.bill, bill, 4.0 / CROWD as f64);
    }

    #[test]
    fn a_higher_bar_raises_burden_and_lowers_welfare(game in games()) {
        for group in game.sweep(&grid(-0.5, 2.5, 300)).groups {
            prop_assert!(group.social_burden.iter().flatten().is_sorted_by(|a, b| **a <= *b + ROUNDING));
            prop_assert!(group.welfare.is_sorted_by(|a, b| *a >= b - ROUNDING));
        }
    }

    #[test]
    fn the_map_agrees_with_single_plays(game in games(), thresholds in proptest::collection::vec(-0.5..2.0, 12)) {
        let subsidies = [0.0, 0.3, 0.9];
        for (row, subsidy) in game.subsidy_map(&[0], &subsidies, &thresholds).unwrap().iter().zip(subsidies) {
            let game = game.with_subsidy(&[0], subsidy).unwrap();
            for (column, &threshold) in thresholds.iter().enumerate() {
                let play = game.play(threshold);
                assert_near(row.objective[column], play.objective, ROUNDING);
                for (swept, played) in row.groups.iter().zip(play.groups) {
                    assert_near(swept.welfare[column], played.welfare, ROUNDING);
                    prop_assert_eq!(swept.social_burden.as_ref().map(|all| all[column]), played.social_burden);
                }
            }
        }
    }

    #[test]
    fn no_threshold_on_a_fine_grid_beats_the_best(game in games(), from in -0.2..1.0, span in 0.0..1.0) {
        for within in [None, Some(from..=from + span)] {
            let range = within.clone().unwrap_or(-0.1..=2.1);
            let best = game.best_threshold(within);
            prop_assert!(range.contains(&best.threshold));
            assert_near(game.play(best.threshold).objective, best.objective, ROUNDING);
            let values = game.sweep(&grid(*range.start(), *range.end(), 4000)).objective;
            prop_assert!(values.iter().all(|&value| value <= best.objective + ROUNDING));
        }
    }

    #[test]
    fn the_leader_raises_the_bar_by_a_reach(population in populations(1..=3), costs in [2.0..20.0, 2.0..20.0, 2.0..20.0]) {
        let population = with_one_rising_eta(&population);
        let eta = population.groups()[0].eta();
        let honest = population.edges()[eta.partition_point(|&eta| eta <= 0.5)];
        let unequal = game(&population, &costs, Conduct::Gaming, Objective::Accuracy);
        let shifted = (0..population.groups().len()).map(|group| honest + unequal.reach(group));
        let range = shifted.clone().fold(f64::INFINITY, f64::min)..=shifted.fold(0.0, f64::max);
        let best = unequal.best_threshold(None);
        assert_near(unequal.best_threshold(Some(range.clone())).objective, best.objective, ROUNDING);
        // Empty bins, or an eta of exactly 1/2, tie lower thresholds with the best.
        if !eta.contains(&0.5) && population.groups().iter().all(|group| !group.mass().contains(&0.0)) {
            prop_assert!(range.contains(&best.threshold));
        }

        let equal = game(&population, &[costs[0]; 3], Conduct::Gaming, Objective::Accuracy);
        let ungamed = best_shared_cutoff(&population, Objective::Accuracy).objective;
        assert_near(equal.play(honest + equal.reach(0)).objective, ungamed, ROUNDING);
    }

    #[test]
    fn shown_scores_account_for_everyone_and_every_repayment(game in games(), threshold in -0.2..1.6) {
        let metrics = game.play(threshold).metrics;
        for (group, confusion) in [(None, metrics.overall), (Some(0), metrics.groups[0])] {
            let shown = game.repayment(group, threshold);
            let stretches = shown.stretches.iter().map(|s| (s.from, s.mass, s.repayment));
            let parts = stretches.chain(shown.atom.map(|atom| (atom.score, atom.mass, atom.repayment)));
            assert_near(parts.clone().map(|(_, mass, _)| mass).sum(), 1.0, ROUNDING);
            let accepted = parts.filter(|&(score, ..)| score >= threshold);
            let repaid = accepted.map(|(_, mass, repayment)| mass * repayment).sum();
            assert_near(repaid, confusion.true_positive, ROUNDING);
        }
    }
}

#[test]
fn improvement_has_no_maximum_where_eta_drops() {
    // Accuracy climbs over [1, 2) as the hopeless drop out of reach, then falls with eta at 2.
    let population = typed(&[(&[1.0, 2.0, 0.0], &[0.0, 0.9, 0.1])]);
    let objective = Objective::Accuracy;
    let game = game(&population, &[1.0], Conduct::Improvement, objective);
    let best = game.best_threshold(None);
    assert_eq!(best.just_below, Some(2.0));
    assert_near(best.objective, 1.0 / 3.0 + 0.9 * 2.0 / 3.0, 1e-12);
    assert_near(game.play(2.0).objective, 1.0 / 3.0 + 0.1 * 2.0 / 3.0, 1e-12);
    assert_near(game.play(1.0).objective, 0.9, 1e-12);
}

#[test]
fn the_best_threshold_under_improvement_beats_a_grid_on_the_credit_tables() {
    let population = transrisk::four_groups();
    for objective in [Objective::Accuracy, Objective::Profit { loan_cost: 0.8 }] {
        let game = game(
            &population,
            &[0.04, 0.1, 0.1, 0.04],
            Conduct::Improvement,
            objective,
        );
        let values = game.sweep(&grid(-1.0, 130.0, 131_000)).objective;
        let on_grid = values.into_iter().fold(0.0, f64::max);
        let best = game.best_threshold(None).objective;
        assert!((on_grid - ROUNDING..on_grid + 1e-5).contains(&best));
    }
}

#[test]
fn the_indifferent_move_and_a_bar_out_of_reach_accepts_nobody() {
    let population = typed(&[(&[1.0], &[0.5])]);
    for cost in grid(1.0, 20.0, 190) {
        let game = game(&population, &[cost], Conduct::Gaming, Objective::Accuracy);
        let threshold = 1.0 + game.reach(0);
        assert!(matches!(
            game.response(0, 1.0, threshold),
            Response::Moves { .. }
        ));
        assert!(matches!(
            game.response(0, 0.999, threshold),
            Response::PricedOut { .. }
        ));
        assert_eq!(game.play(threshold).metrics.gaps.predictive_value, None);
    }
}

#[test]
fn impossible_rules_are_refused() {
    let population = typed(&[(&[1.0], &[0.5])]);
    let game = game(&population, &[1.0], Conduct::Gaming, Objective::Accuracy);
    assert_eq!(
        game.with_subsidy(&[0], 1.0),
        Err(InvalidGame::Subsidy { group: 0 })
    );
    assert_eq!(game.with_subsidy(&[1], 0.5), Err(InvalidGame::Groups));
    for bad in [-1.0, f64::NAN, f64::INFINITY] {
        let (mut costly, mut prized) = (game.rules().clone(), game.rules().clone());
        (costly.efforts[0].cost, prized.prize) = (bad, bad);
        assert_eq!(
            Game::new(&population, costly),
            Err(InvalidGame::Cost { group: 0 })
        );
        assert_eq!(Game::new(&population, prized), Err(InvalidGame::Prize));
    }
}

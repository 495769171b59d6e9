//! Published and worked figures, to every digit quoted.

use super::{game, grid, typed};
use crate::assert_near;
use goodhart::data::transrisk;
use goodhart::model::thresholds::{
    Bell, Conduct, Constraint, Game, Lender, Metrics, Objective, Population, ScoreChange,
    best_shared_cutoff,
};

const PROFIT: Objective = Objective::Profit { loan_cost: 0.8 };
const LIU: ScoreChange = ScoreChange {
    gain: 75.0,
    loss: 150.0,
};

/// Each value must round to its figure in `quoted`.
#[track_caller]
fn assert_prints(values: &[f64], quoted: &str) {
    let figures: Vec<&str> = quoted.split_whitespace().collect();
    assert_eq!(values.len(), figures.len());
    for (value, figure) in values.iter().zip(figures) {
        let decimals = figure.split_once('.').map_or(0, |(_, tail)| tail.len());
        assert_eq!(format!("{value:.decimals$}"), figure, "in {quoted}");
    }
}

/// Utility, both rates, and the impact on the second group.
fn policy_row(lender: &Lender, constraint: Constraint, change: ScoreChange) -> [f64; 4] {
    let policy = lender.optimum(constraint, 0.0).unwrap();
    let [a, b] = [0, 1].map(|group| policy.metrics.groups[group]);
    [policy.utility, a.rate(), b.rate(), change.impact(&b)]
}

/// The best threshold and its objective; then both rates, burdens and welfares.
fn reply_row(game: &Game, subsidy: f64) -> Vec<f64> {
    let reply = &game.best_replies(&[1], &[subsidy], None).unwrap()[0];
    let groups = || reply.play.groups.iter();
    let mut row = vec![reply.best.threshold, reply.best.objective];
    row.extend(groups().map(|group| group.rate));
    row.extend(groups().map(|group| group.social_burden.unwrap()));
    row.extend(groups().map(|group| group.welfare));
    row
}

fn bell_game(bell: &Bell) -> Game {
    let population = bell.population().unwrap();
    game(
        &population,
        &[4.0, 10.0],
        Conduct::Gaming,
        Objective::Accuracy,
    )
}

fn credit_game(objective: Objective) -> Game {
    game(
        &transrisk::two_groups(),
        &[0.04, 0.1],
        Conduct::Gaming,
        objective,
    )
}

#[test]
fn fair_policies_on_the_bell() {
    let population = Bell::default().population().unwrap();
    let (lender, change) = (
        Lender::new(&population, 0.8),
        ScoreChange { loss: 225.0, ..LIU },
    );
    for (constraint, quoted) in [
        (Constraint::None, "0.08250 0.7117 0.2218 9.89"),
        (Constraint::Parity, "0.06423 0.5619 0.5619 -3.44"),
        (Constraint::Opportunity, "0.07453 0.6269 0.4594 4.60"),
        (Constraint::Odds, "0.07223 0.6178 0.4475 5.30"),
    ] {
        assert_prints(&policy_row(&lender, constraint, change), quoted);
    }
    let curve = change.outcome_curve(&population, 1);
    let marks = [curve.peak.rate, curve.peak.impact, curve.harm_rate.unwrap()];
    assert_prints(&marks, "0.2745 10.26 0.5233");
}

#[test]
fn the_game_on_the_bell() {
    let game = bell_game(&Bell::default());
    let (honest, gamed) = (game.without_response().play(0.45), game.play(0.45));
    let burden = gamed.groups[1].social_burden.unwrap();
    assert_prints(
        &[honest.objective, gamed.objective, burden],
        "0.8422 0.8037 0.164",
    );
    for (subsidy, quoted) in [
        (0.0, "0.605 0.8254 0.092 0.906 0.844 0.246"),
        (0.4, "0.6617 0.8360 0.177 0.812 0.748 0.208"),
        (0.6, "0.700 0.8422 0.256 0.676 0.670 0.228"),
    ] {
        let row = reply_row(&game, subsidy);
        assert_prints(&[&row[..2], &row[4..]].concat(), quoted);
    }
}

#[test]
fn a_group_further_behind_gains_from_the_subsidy() {
    let mut bell = Bell::default();
    bell.groups[1].mean = 0.35;
    let replies = bell_game(&bell)
        .best_replies(&[1], &[0.0, 0.4, 0.6], None)
        .unwrap();
    let welfare: Vec<f64> = replies.iter().map(|r| r.play.groups[1].welfare).collect();
    assert!(
        welfare[1] > welfare[0] && welfare[2] > welfare[0],
        "{welfare:?}"
    );
}

#[test]
fn the_credit_tables_match_their_source() {
    let population = transrisk::four_groups();
    let groups = population.groups();
    assert_eq!(population.edges().len(), 199);
    assert_eq!(
        (population.lowest_score(), population.highest_score()),
        (-0.5, 100.0)
    );
    let base_rates: Vec<f64> = groups.iter().map(|group| group.base_rate()).collect();
    assert_prints(&base_rates, "0.759 0.337 0.568 0.807");
    let sizes: Vec<f64> = groups.iter().map(|g| g.share() * 174_047.0).collect();
    assert_prints(&sizes, "133165 18274 14702 7906");
    let dips = groups[1].eta().windows(2).filter(|pair| pair[1] < pair[0]);
    assert_eq!(dips.count(), 20);
    assert!(groups[1].mass().contains(&0.0));
}

#[test]
fn liu_et_al_on_the_credit_tables() {
    let population = transrisk::two_groups();
    let lender = Lender::new(&population, 0.8);
    for (constraint, quoted) in [
        (Constraint::None, "0.091471 0.6634 0.1677 8.89"),
        (Constraint::Parity, "0.067098 0.5774 0.5774 -16.65"),
        (Constraint::Opportunity, "0.086100 0.6249 0.3561 6.51"),
    ] {
        assert_prints(&policy_row(&lender, constraint, LIU), quoted);
    }
    let free = lender.optimum(Constraint::None, 0.0).unwrap().groups;
    assert_eq!([free[0].cutoff, free[1].cutoff], [Some(38.5), Some(46.0)]);
    let curve = LIU.outcome_curve(&population, 1);
    assert_prints(
        &[curve.peak.rate, curve.harm_rate.unwrap()],
        "0.2384 0.4361",
    );

    let cautious = Lender::new(&population, 10.0 / 11.0);
    assert_prints(
        &policy_row(&cautious, Constraint::Parity, LIU)[2..],
        "0.3415 7.33",
    );

    let shared = best_shared_cutoff(&population, PROFIT);
    let rates = Metrics::at_cutoffs(&population, &[shared.threshold; 2]).groups;
    let row = [
        shared.threshold,
        shared.objective,
        rates[0].rate(),
        rates[1].rate(),
    ];
    assert_prints(&row, "39.0 0.091103 0.6568 0.2228");
}

#[test]
fn the_game_on_the_credit_tables() {
    let game = credit_game(PROFIT);
    assert_prints(&[game.play(39.0).objective], "0.0328");
    for (subsidy, quoted) in [
        (
            0.0,
            "63.0 0.09129 0.6664 0.1301 0.3738 2.0416 0.5437 0.1075",
        ),
        (
            0.3,
            "63.0 0.09143 0.6664 0.1522 0.3738 1.4291 0.5437 0.1175",
        ),
        (
            0.6,
            "64.0 0.09110 0.6568 0.2228 0.3925 0.8471 0.5337 0.1427",
        ),
    ] {
        assert_prints(&reply_row(&game, subsidy), quoted);
    }
    let game = credit_game(Objective::Accuracy);
    assert_prints(
        &[game.without_response().best_threshold(None).threshold],
        "26.5",
    );
    assert_prints(
        &[0.0, 0.3, 0.6].map(|s| reply_row(&game, s)[0]),
        "50.0 50.0 51.5",
    );
}

/// The most that a pair of cut-offs from `cutoffs` earns while closing a gap, at a loan cost of 1/2.
fn best_pair(population: &Population, cutoffs: &[f64], gap: fn(&Metrics) -> f64) -> f64 {
    let pairs = cutoffs
        .iter()
        .flat_map(|&a| cutoffs.iter().map(move |&b| [a, b]));
    pairs
        .map(|pair| Metrics::at_cutoffs(population, &pair))
        .filter(|metrics| gap(metrics) < 1e-9)
        .fold(f64::NEG_INFINITY, |best, metrics| {
            best.max(metrics.utility(0.5))
        })
}

#[test]
fn parity_needs_a_lottery_on_ties() {
    let population = typed(&[(&[0.5, 0.5], &[0.2, 0.9]), (&[0.8, 0.2], &[0.3, 0.9])]);
    let policy = Lender::new(&population, 0.5).optimum(Constraint::Parity, 0.0);
    assert_near(policy.unwrap().utility, 0.11, 1e-12);
    assert_near(
        best_pair(&population, population.edges(), |m| m.gaps.parity),
        0.0,
        1e-12,
    );
}

#[test]
fn equalised_odds_needs_more_than_two_cutoffs() {
    let population = typed(&[(&[0.5, 0.5], &[0.1, 0.9]), (&[0.5, 0.5], &[0.3, 0.7])]);
    let policy = Lender::new(&population, 0.5)
        .optimum(Constraint::Odds, 0.0)
        .unwrap();
    assert_near(policy.utility, 0.1, 1e-12);
    assert!(policy.groups[0].lottery.is_some() && policy.groups[0].cutoff.is_none());
    assert_eq!(
        (policy.groups[1].lottery, policy.groups[1].cutoff),
        (None, Some(1.0))
    );
    let best = best_pair(&population, &grid(0.0, 2.0, 200), |m| m.gaps.odds.unwrap());
    assert_near(best, 0.0, 1e-12);
}

#[test]
fn the_best_rule_thresholds_eta_and_not_the_score() {
    let population = typed(&[(&[1.0; 3], &[0.9, 0.1, 0.6])]);
    let policy = Lender::new(&population, 0.5)
        .optimum(Constraint::None, 0.0)
        .unwrap();
    let by_score = best_shared_cutoff(&population, Objective::Profit { loan_cost: 0.5 });
    assert_prints(&[policy.utility, by_score.objective], "0.1667 0.0333");
    assert_eq!(policy.groups[0].chances, [1.0, 0.0, 1.0]);
    assert_eq!(policy.groups[0].cutoff, None);
}

#[test]
fn a_subsidised_group_breaks_even_at_a_higher_threshold() {
    let game = credit_game(PROFIT);
    let welfare = game.play(63.0).groups[1].welfare;
    assert_near(game.break_even(1, welfare, 100.0), 63.0, 1e-6);
    let subsidised = game.with_subsidy(&[1], 0.6).unwrap();
    let higher = subsidised.break_even(1, welfare, 100.0);
    assert!(higher > 64.0);
    assert_near(subsidised.play(higher).groups[1].welfare, welfare, 1e-6);
}

#[test]
fn dots_win_a_lottery_at_its_rate() {
    let population = transrisk::two_groups();
    let policy = Lender::new(&population, 0.8)
        .optimum(Constraint::Odds, 0.0)
        .unwrap();
    assert!(policy.groups[0].lottery.is_some());
    let accepted = policy.groups[0].accepts(&population, &population.groups()[0].dots(1000));
    let share = accepted.iter().filter(|accepted| **accepted).count() as f64 / 1000.0;
    assert_near(share, policy.metrics.groups[0].rate(), 0.003);
}

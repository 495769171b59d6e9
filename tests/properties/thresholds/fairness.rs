use super::{ROUNDING, grid, populations, tenths, typed};
use crate::{assert_near, seeded};
use goodhart::data::transrisk;
use goodhart::model::thresholds::{
    Bell, Constraint, FairPolicy, Group, Lender, Metrics, Population, UndefinedRate,
};
use proptest::prelude::*;

fn has_both_labels(population: &Population) -> bool {
    let mixed = |group: &Group| (0.01..0.99).contains(&group.base_rate());
    population.groups().iter().all(mixed)
}

/// What one accepted person adds to the level that parity or opportunity compares.
fn level_per_person(constraint: Constraint, group: &Group, eta: f64) -> f64 {
    match constraint {
        Constraint::Parity => 1.0,
        _ => eta / group.base_rate(),
    }
}

/// A group's (level, utility) as each bin is added by falling eta.
fn greedy_path(constraint: Constraint, group: &Group, loan_cost: f64) -> Vec<(f64, f64)> {
    let mut bins: Vec<_> = group.eta().iter().zip(group.mass()).collect();
    bins.sort_by(|a, b| b.0.total_cmp(a.0));
    let mut path = vec![(0.0, 0.0)];
    for (&eta, mass) in bins {
        let (level, utility) = path[path.len() - 1];
        let step = mass * level_per_person(constraint, group, eta);
        if step > 0.0 {
            path.push((
                level + step,
                utility + group.share() * mass * (eta - loan_cost),
            ));
        }
    }
    path
}

/// The best (level, utility) on a path within a window; of tied ones, the highest.
fn best_within(path: &[(f64, f64)], low: f64, high: f64) -> (f64, f64) {
    let mut best = (0.0, f64::NEG_INFINITY);
    for pair in path.windows(2) {
        let [(from, start), (to, end)] = [pair[0], pair[1]];
        if from <= high + 1e-13 && to >= low - 1e-13 {
            for level in [low.clamp(from, to), high.clamp(from, to)] {
                let utility = start + (end - start) * (level - from) / (to - from);
                if utility >= best.1 - 1e-13 {
                    best = (level, utility);
                }
            }
        }
    }
    best
}

/// The least value of a convex function, by golden-section search.
fn minimum(convex: impl Fn(f64) -> f64) -> f64 {
    let (mut low, mut high) = (-50.0, 50.0);
    for _ in 0..60 {
        let step = (high - low) * 0.382;
        if convex(low + step) < convex(high - step) {
            high -= step;
        } else {
            low += step;
        }
    }
    convex(low)
}

/// By duality, no policy for two groups earns more than this plus the prices of its gaps.
fn priced_utility(
    population: &Population,
    loan_cost: f64,
    price: impl Fn(&Group, f64) -> f64,
) -> f64 {
    let mut total = 0.0;
    for (group, sign) in population.groups().iter().zip([1.0, -1.0]) {
        for (mass, &eta) in group.mass().iter().zip(group.eta()) {
            total += mass * (group.share() * (eta - loan_cost) + sign * price(group, eta)).max(0.0);
        }
    }
    total
}

fn assert_realised(population: &Population, policy: &FairPolicy) {
    for (index, group) in population.groups().iter().enumerate() {
        let (rule, confusion) = (&policy.groups[index], policy.metrics.groups[index]);
        assert!(
            rule.chances
                .iter()
                .all(|chance| (0.0..=1.0).contains(chance))
        );
        if let Some(cutoff) = rule.cutoff {
            let by_cutoff = group.confusion(cutoff);
            assert_near(by_cutoff.true_positive, confusion.true_positive, ROUNDING);
            assert_near(by_cutoff.false_positive, confusion.false_positive, ROUNDING);
        } else {
            assert!(rule.lottery.is_some() || !group.eta().is_sorted());
        }
    }
}

fn assert_ordered_and_fair(population: &Population, loan_cost: f64, slack: f64) {
    let lender = Lender::new(population, loan_cost);
    let solve = |constraint| lender.optimum(constraint, slack).unwrap();
    let [free, parity] = [Constraint::None, Constraint::Parity].map(solve);
    let [opportunity, odds] = [Constraint::Opportunity, Constraint::Odds].map(solve);
    for (more, less) in [
        (&free, &parity),
        (&free, &opportunity),
        (&opportunity, &odds),
    ] {
        assert!(more.utility >= less.utility - ROUNDING);
    }
    assert!(odds.utility >= -ROUNDING);
    assert!(parity.metrics.gaps.parity <= slack + ROUNDING);
    assert!(opportunity.metrics.gaps.opportunity.unwrap() <= slack + ROUNDING);
    assert!(odds.metrics.gaps.odds.unwrap() <= ROUNDING);
    for policy in [free, parity, opportunity, odds] {
        assert_realised(population, &policy);
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn constraints_hold_and_cost_utility(population in populations(1..=4), loan_cost in tenths(), slack in tenths()) {
        prop_assume!(has_both_labels(&population));
        assert_ordered_and_fair(&population, loan_cost, slack * slack);
    }

    #[test]
    fn the_frontier_rises_to_the_free_optimum(population in populations(1..=4), loan_cost in tenths()) {
        prop_assume!(has_both_labels(&population));
        let (lender, slacks) = (Lender::new(&population, loan_cost), grid(0.0, 1.0, 20));
        for constraint in [Constraint::Parity, Constraint::Opportunity] {
            let frontier = lender.frontier(constraint, &slacks).unwrap();
            prop_assert!(frontier.is_sorted_by(|a, b| *a <= b + ROUNDING));
            for (&slack, &utility) in slacks.iter().zip(&frontier) {
                assert_near(lender.optimum(constraint, slack).unwrap().utility, utility, ROUNDING);
            }
            assert_near(frontier[20], lender.frontier(Constraint::None, &[0.0]).unwrap()[0], ROUNDING);
        }
    }

    #[test]
    fn bisection_finds_the_largest_best_kink(population in populations(1..=4), loan_cost in tenths(), slack in tenths()) {
        prop_assume!(has_both_labels(&population));
        let slack = slack * slack;
        for constraint in [Constraint::Parity, Constraint::Opportunity] {
            let groups = population.groups().iter();
            let paths: Vec<_> = groups.map(|group| greedy_path(constraint, group, loan_cost)).collect();
            let kinks = paths.iter().flatten().flat_map(|&(level, _)| [level, (level - slack).max(0.0)]);
            let total = |floor: f64| -> f64 {
                paths.iter().map(|path| best_within(path, floor, floor + slack).1).sum()
            };
            let best = kinks.clone().map(total).fold(0.0, f64::max);
            let floor = kinks.filter(|&kink| total(kink) >= best - 1e-12).fold(0.0, f64::max);

            let policy = Lender::new(&population, loan_cost).optimum(constraint, slack).unwrap();
            assert_near(policy.utility, best, ROUNDING);
            for (path, confusion) in paths.iter().zip(&policy.metrics.groups) {
                let level = match constraint {
                    Constraint::Parity => confusion.rate(),
                    _ => confusion.true_positive_rate().unwrap(),
                };
                assert_near(level, best_within(path, floor, floor + slack).0, ROUNDING);
            }
        }
    }

    #[test]
    fn two_groups_meet_the_dual_bound(population in populations(2..=2), loan_cost in tenths(), slack in 0.0..0.2) {
        prop_assume!(has_both_labels(&population));
        let lender = Lender::new(&population, loan_cost);
        for constraint in [Constraint::Parity, Constraint::Opportunity] {
            let bound = minimum(|price| {
                let level = |group: &Group, eta| price * level_per_person(constraint, group, eta);
                priced_utility(&population, loan_cost, level) + slack * price.abs()
            });
            assert_near(lender.optimum(constraint, slack).unwrap().utility, bound, 1e-7);
        }
        let bound = minimum(|on_true| minimum(|on_false| {
            priced_utility(&population, loan_cost, |group, eta| {
                on_true * eta / group.base_rate() + on_false * (1.0 - eta) / (1.0 - group.base_rate())
            })
        }));
        assert_near(lender.optimum(Constraint::Odds, 0.0).unwrap().utility, bound, 1e-7);
    }

    #[test]
    fn no_point_under_every_roc_beats_equalised_odds(population in populations(3..=4), loan_cost in tenths()) {
        prop_assume!(has_both_labels(&population));
        let lender = Lender::new(&population, loan_cost);
        let best = lender.optimum(Constraint::Odds, 0.0).unwrap();
        let repay = best.metrics.overall.base_rate();
        let path = |group| -> Vec<_> {
            let roc = lender.roc(group).unwrap();
            roc.iter().map(|at| (at.false_positive_rate, at.true_positive_rate)).collect()
        };
        let paths: Vec<_> = (0..population.groups().len()).map(path).collect();
        for across in grid(0.001, 0.999, 200) {
            let up = paths.iter().map(|path| best_within(path, across, across).1).fold(1.0, f64::min);
            let utility = (1.0 - loan_cost) * repay * up - loan_cost * (1.0 - repay) * across;
            prop_assert!(utility <= best.utility + ROUNDING);
        }
    }

    /// Chouldechova 2017. It rules out closing both gaps when base rates differ.
    #[test]
    fn base_rate_ties_the_error_rates_to_predictive_value(population in populations(2..=2), cutoffs in [0.0..1.0, 0.0..1.0]) {
        prop_assume!(has_both_labels(&population));
        for group in Metrics::at_cutoffs(&population, &cutoffs).groups {
            if let Some(precision) = group.positive_predictive_value().filter(|&p| p > 0.0) {
                let odds = group.base_rate() / (1.0 - group.base_rate());
                let implied = odds * (1.0 - precision) / precision * group.true_positive_rate().unwrap();
                assert_near(group.false_positive_rate().unwrap(), implied, ROUNDING);
            }
        }
        let equal = Lender::new(&population, cutoffs[0]).optimum(Constraint::Odds, 0.0).unwrap().metrics;
        let [a, b] = [equal.groups[0], equal.groups[1]];
        if (a.base_rate() - b.base_rate()).abs() > 0.01 && a.false_positive > 0.01 {
            prop_assert!(equal.gaps.predictive_value.unwrap() > 1e-6);
        }
    }
}

#[test]
fn real_tables_and_extreme_bells_stay_fair() {
    let bell = |spread, slope| {
        Bell {
            spread,
            slope,
            ..Bell::default()
        }
        .population()
        .unwrap()
    };
    let bells = [
        bell(0.02, 12.0),
        bell(0.15, 0.0),
        bell(0.15, 100.0),
        bell(0.05, 40.0),
        bell(2.0, -12.0),
    ];
    for population in bells.into_iter().chain([transrisk::four_groups()]) {
        for loan_cost in grid(0.0, 1.0, 10) {
            assert_ordered_and_fair(&population, loan_cost, 0.0);
            assert_ordered_and_fair(&population, loan_cost, 0.05);
        }
    }
}

#[test]
fn a_missing_rate_is_named() {
    let solve = |eta: &[f64], constraint| {
        let population = typed(&[(&[1.0, 1.0], &[0.2, 0.9]), (&[1.0, 1.0], eta)]);
        Lender::new(&population, 0.5).optimum(constraint, 0.0).err()
    };
    assert_eq!(solve(&[0.0, 0.0], Constraint::Parity), None);
    assert_eq!(
        solve(&[0.0, 0.0], Constraint::Opportunity),
        Some(UndefinedRate::NobodyRepays { group: 1 })
    );
    assert_eq!(solve(&[1.0, 1.0], Constraint::Opportunity), None);
    assert_eq!(
        solve(&[1.0, 1.0], Constraint::Odds),
        Some(UndefinedRate::NobodyDefaults { group: 1 })
    );
}

use super::{Case, game_with, plane_game, random_costs, rule, sample_of};
use crate::{assert_near, seeded};
use goodhart::model::common::lanes::Column;
use goodhart::model::improvement::game::{Freedom, Game, GameError, Role};
use goodhart::model::improvement::metrics::{Metric, Tally};
use goodhart::model::improvement::response::{Choice, Response, Responses, Rule};
use goodhart::model::improvement::scenes::{SavingsAndDebt, Scene};
use nalgebra::DVector;
use proptest::prelude::*;

fn omegas(game: &Game, rule: &Rule) -> [f64; 3] {
    Freedom::ALL.map(|freedom| Response::new(game, rule, freedom).leverage.powi(2))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn movers_reach_the_boundary_by_the_cheapest_way_and_then_stay(seed: u64) {
        let Case { game, rule, sample, mut draws } = Case::new(seed, false);
        let cost = |step: &DVector<f64>| (game.costs() * step).dot(step).sqrt();
        for freedom in Freedom::ALL {
            let response = Response::new(&game, &rule, freedom);
            let free = DVector::from_iterator(game.roles().len(), game.roles().iter().map(|&role| f64::from(freedom.may_change(role))));
            for person in 0..10 {
                let x = sample.features.row(person);
                let score = rule.score(&x);
                let moved = response.destination(&x, score);
                let step = DVector::from_vec(moved.clone()) - DVector::from_vec(x.clone());
                prop_assert_eq!(&step.component_mul(&free), &step);
                assert_near(cost(&step), response.choice(score).paid(), 1e-9);
                if let Choice::Moves { pays } = response.choice(score) {
                    assert_near(rule.score(&moved), 0.0, 1e-9);
                    prop_assert!(pays <= game.budget() + 1e-9);
                }
                for (again, once) in response.destination(&moved, rule.score(&moved)).iter().zip(&moved) {
                    assert_near(*again, *once, 1e-9);
                }
                // Any other direction, scaled to reach the boundary, costs at least the price.
                let Some(price) = response.price(score).filter(|_| score < 0.0) else { continue };
                for _ in 0..5 {
                    let other = &step + free.map(|free| free * 0.3 * draws.normal());
                    let rise = other.dot(&DVector::from_vec(rule.weights.clone()));
                    prop_assert!(cost(&other) * (score / rise).abs() >= price - 1e-9);
                }
            }
        }
    }

    #[test]
    fn whole_columns_agree_with_each_persons_choice(seed: u64) {
        let Case { game, rule, sample, .. } = Case::new(seed, false);
        let (scores, tally) = (rule.scores(&sample.features), Tally::of_rule(&sample, &game, &rule));
        let mut moved = Column::default();
        for freedom in Freedom::ALL {
            let response = Response::new(&game, &rule, freedom);
            response.move_feature(&sample.features, 0, &scores, &mut moved);
            let (mut wrong, mut prices) = (0.0, 0.0);
            for (person, &weight) in sample.labels.weights().iter().enumerate() {
                let score = scores[person];
                prop_assert_eq!(moved[person], response.destination(&sample.features.row(person), score)[0]);
                wrong += weight * f64::from(response.choice(score).accepted() != (sample.labels.signs()[person] > 0.0));
                prices += weight * response.price(score).unwrap_or(f64::INFINITY);
            }
            assert_near(tally.error_after(freedom).part, wrong, 1e-12);
            match tally.mean_price(&response) {
                Some(mean) => assert_near(mean * tally.rejected().part / prices, 1.0, 1e-9),
                None => prop_assert!(prices == 0.0 || prices.is_infinite()),
            }
        }
    }

    #[test]
    fn scaling_the_rule_changes_nothing(seed: u64, factor in 0.01..100.0) {
        let Case { game, rule: plain, sample, .. } = Case::new(seed, false);
        let scaled = Rule::from_coefficients(&(plain.coefficients() * factor));
        let [before, after] = [&plain, &scaled].map(|rule| Tally::of_rule(&sample, &game, rule));
        prop_assert_eq!((before.qualified, before.unqualified), (after.qualified, after.unqualified));
        let x = sample.features.row(0);
        let [before, after] = [&plain, &scaled].map(|rule| Response::new(&game, rule, Freedom::Unconstrained).destination(&x, rule.score(&x)));
        prop_assert!((DVector::from_vec(before) - DVector::from_vec(after)).amax() < 1e-9);
    }

    #[test]
    fn more_freedom_reaches_further(seed: u64, separable: bool) {
        let case = Case::new(seed, separable);
        let [improving, manipulating, unconstrained] = omegas(&case.game, &case.rule);
        prop_assert!(unconstrained >= improving.max(manipulating) - 1e-9);
        if separable {
            assert_near(unconstrained, improving + manipulating, 1e-9);
        }
    }

    #[test]
    fn dearer_manipulation_raises_every_price(seed: u64) {
        let Case { game, rule, mut draws, .. } = Case::new(seed, true);
        let roles = game.roles();
        let extra = random_costs(roles, &mut draws, &|a, b| a == Role::Manipulable && a == b);
        let dearer = game_with(roles, &(game.costs() + extra), game.budget());
        let [before, after] = [&game, &dearer].map(|game| Response::new(game, &rule, Freedom::Unconstrained).price(-1.0));
        prop_assert_eq!(after > before, roles.contains(&Role::Manipulable));
    }
}

#[test]
fn a_price_of_exactly_the_budget_moves() {
    for hundredths in 1..200 {
        let root = f64::from(hundredths) / 100.0;
        let response = Response::new(
            &plane_game(root * root, 0.0, 1.0),
            &rule(&[root, 0.0], 0.0),
            Freedom::Improving,
        );
        assert!(response.choice(-2.0).accepted());
        assert!(matches!(
            response.choice(-2.000_001),
            Choice::PricedOut { .. }
        ));
    }
}

#[test]
fn nobody_moves_a_feature_that_the_rule_ignores() {
    let (game, rule) = (plane_game(1.0, 0.4, 0.2), rule(&[1.0, 0.0], 0.0));
    let response = &Responses::new(&game, &rule)[Freedom::Manipulating];
    assert_eq!(response.choice(-1e-300), Choice::NoWayIn);
    assert_eq!(response.choice(0.0), Choice::AlreadyAccepted);
    assert_eq!(response.destination(&[-1.0, 3.0], -1.0), [-1.0, 3.0]);
    let tally = Tally::of_rule(&sample_of(&[vec![-1.0, 3.0]], &[true]), &game, &rule);
    assert_eq!(tally.metric(Metric::ImprovementRate).rate(), None);
    assert_eq!(tally.mean_price(response), None);
}

#[test]
fn unusable_games_are_refused() {
    let refusal = |costs: &[f64], budget| Game::new(Scene::Plane.roles(), costs, budget).err();
    assert_eq!(refusal(&[1.0], 2.0), Some(GameError::WrongSize));
    assert_eq!(
        refusal(&[1.0, 0.1, 0.2, 1.0], 2.0),
        Some(GameError::NotSymmetric)
    );
    assert_eq!(
        refusal(&[1.0, 0.0, 0.0, 1.0], f64::NAN),
        Some(GameError::InvalidBudget)
    );
    for costs in [[1.0, 0.45, 0.45, 0.2], [0.0; 4], [0.2; 4], [f64::NAN; 4]] {
        assert_eq!(refusal(&costs, 2.0), Some(GameError::NotPositiveDefinite));
    }
}

#[test]
fn the_applicant_of_table_2_1_spends_her_savings_on_her_debt() {
    let scene = SavingsAndDebt::default();
    let response = Response::new(&scene.game().unwrap(), &scene.rule, Freedom::Unconstrained);
    let score = scene.rule.score(&scene.applicant);
    super::assert_row(
        "move",
        &response.destination(&scene.applicant, score),
        &[0.0, 2.0],
        &[1e-9; 2],
    );
    assert_near(response.choice(score).paid(), 1.41, 0.005);
}

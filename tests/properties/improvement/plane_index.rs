use super::{plane_game, rule};
use crate::{assert_near, seeded};
use goodhart::model::common::logistic::Labels;
use goodhart::model::common::random::Draws;
use goodhart::model::improvement::game::{Freedom, Game};
use goodhart::model::improvement::metrics::Tally;
use goodhart::model::improvement::plane::PlaneCosts;
use goodhart::model::improvement::plane_index::PlaneIndex;
use goodhart::model::improvement::response::{Responses, Rule};
use goodhart::model::improvement::scenes::Scene;
use proptest::prelude::*;
use std::f64::consts::PI;

/// The second of two groups, against a visit to each of its people.
fn check(people: usize, game: &Game, rule: &Rule) {
    let population = Scene::Plane.draw(people, &mut Draws::new(people as u64, 0));
    let (index, truth) = (PlaneIndex::new(&population, 1, 2), &population.truth);
    let (scores, responses) = (
        rule.scores(&population.sample.features),
        Responses::new(game, rule),
    );
    let members: Vec<f64> = (0..people).map(|person| (person % 2) as f64).collect();
    let qualified: Vec<bool> = truth.merit.iter().map(|&merit| merit >= 0.0).collect();
    let plain = Labels::weighted(&qualified, &members).map_or_else(Tally::default, |labels| {
        Tally::of_scores(&scores, &labels, &responses)
    });
    let size = (people / 2) as f64;
    for freedom in Freedom::ALL {
        let (census, response) = (index.census(rule, &responses, freedom), &responses[freedom]);
        for (counted, share) in [
            (census.tally.qualified, plain.qualified),
            (census.tally.unqualified, plain.unqualified),
        ] {
            assert_eq!(counted.everyone, (share.everyone * size).round());
            assert_eq!(counted.at_once, (share.at_once * size).round());
            assert_eq!(
                counted.after,
                share.after.map(|share| (share * size).round())
            );
        }
        assert_near(census.tally.shortfall, plain.shortfall * size, 1e-9 * size);
        assert_eq!(
            census.relabelled,
            truth.relabelled(&scores, &members, response)
        );
        let wrong = (1..people).step_by(2).filter(|&person| {
            response.choice(scores[person]).accepted()
                != truth.qualified_after(person, scores[person], response)
        });
        assert_eq!(
            census
                .relabelled
                .error_against_new_labels(&census.tally, freedom)
                .part,
            wrong.count() as f64
        );
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_index_counts_exactly(
        people in prop_oneof![0..40_usize, 40..8000_usize],
        angle in prop_oneof![-PI..PI, (-2..2).prop_map(|turns| f64::from(turns) * PI / 2.0)],
        offset in -8.0..8.0_f64,
        cross in -0.4..0.4,
    ) {
        // Keeps a quarter turn exact, so that the rule can ignore a feature altogether.
        let weights = [angle.cos(), angle.sin()].map(|weight: f64| if weight.abs() < 1e-15 { 0.0 } else { weight });
        check(people, &plane_game(1.0, cross, 0.2), &super::rule(&weights, -offset));
    }

    #[test]
    fn the_closed_form_is_the_general_response(
        weights in [-2.0..2.0, -2.0..2.0],
        [improvable, manipulable] in [0.05..5.0_f64, 0.05..5.0],
        tightness in -0.95..0.95,
    ) {
        let link = tightness * (improvable * manipulable).sqrt();
        let (costs, rule) = (PlaneCosts { improvable, link, manipulable }, super::rule(&weights, 0.0));
        let general = Responses::new(&costs.game(Scene::Plane.roles(), 2.0).unwrap(), &rule);
        for freedom in Freedom::ALL {
            let response = costs.response(&rule, 2.0, freedom);
            assert_near(response.reach, general[freedom].reach, 1e-9);
            for (step, expected) in response.direction.iter().zip(&general[freedom].direction) {
                assert_near(*step, *expected, 1e-9 * expected.abs().max(1.0));
            }
        }
        let reach = general[Freedom::Unconstrained].reach;
        assert_near(costs.reach_by_search(&rule, 2.0, 720), reach, 1e-4 * reach);
        assert!(costs.with_easier_link(&rule).response(&rule, 2.0, Freedom::Unconstrained).reach > reach);
        assert!(costs.game(Scene::Toy.roles(), 2.0).is_ok());
    }
}

#[test]
fn the_index_counts_rules_without_a_boundary() {
    for intercept in [-1.0, 0.0, 1.0] {
        check(
            500,
            &plane_game(1.0, 0.0, 0.2),
            &rule(&[0.0, 0.0], intercept),
        );
    }
}

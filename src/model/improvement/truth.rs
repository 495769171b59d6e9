//! What responses do to the true outcome, in scenes where its causes are known.

use super::game::{Freedom, Game};
use super::metrics::{Share, Tally};
use super::response::{Response, Responses, Rule};
use super::scenes::Population;
use crate::model::common::lanes::Column;
use std::ops::AddAssign;

#[derive(Clone, Debug, PartialEq)]
pub struct Truth {
    /// Each person's causes plus their noise. They are qualified if this is at least 0.
    pub merit: Column,
    /// The merit gained by raising each feature by 1.
    pub effects: Vec<f64>,
}

impl Truth {
    /// The label of someone with this score once they have responded, their noise unchanged.
    pub fn qualified_after(&self, person: usize, score: f64, response: &Response) -> bool {
        qualified(
            self.merit[person],
            response.rise(score),
            merit_per_point(&self.effects, response),
        )
    }

    /// Visits everyone; `weights` must be those of the tally that the result is read with.
    pub fn relabelled(&self, scores: &[f64], weights: &[f64], response: &Response) -> Relabelled {
        let per_point = merit_per_point(&self.effects, response);
        let mut changes = Relabelled::default();
        for ((&merit, &score), &weight) in self.merit.iter().zip(scores).zip(weights) {
            changes.record(
                merit >= 0.0,
                qualified(merit, response.rise(score), per_point),
                weight,
            );
        }
        changes
    }
}

/// The merit that a mover gains with each point of score.
pub(super) fn merit_per_point(effects: &[f64], response: &Response) -> f64 {
    effects
        .iter()
        .zip(&response.direction)
        .map(|(effect, step)| effect * step)
        .sum()
}

#[inline(always)]
pub(super) fn qualified(merit: f64, rise: f64, merit_per_point: f64) -> bool {
    merit + rise * merit_per_point >= 0.0
}

/// The movers whose true label a response changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Relabelled {
    pub gained: f64,
    pub lost: f64,
}

impl AddAssign for Relabelled {
    fn add_assign(&mut self, other: Self) {
        self.gained += other.gained;
        self.lost += other.lost;
    }
}

impl Relabelled {
    #[inline]
    pub(super) fn record(&mut self, before: bool, after: bool, weight: f64) {
        match (before, after) {
            (false, true) => self.gained += weight,
            (true, false) => self.lost += weight,
            _ => {}
        }
    }

    /// The rise in the share who are qualified; it can be negative.
    pub fn true_gain(self, tally: &Tally) -> Share {
        tally.of_everyone(self.gained - self.lost)
    }

    /// Decisions that disagree with the labels as they are after the move.
    pub fn error_against_new_labels(self, tally: &Tally, freedom: Freedom) -> Share {
        // Every mover is accepted, so each gain mends an error and each loss makes one.
        tally.of_everyone((tally.error_after(freedom).part - self.gained + self.lost).max(0.0))
    }
}

/// How a rule fares: its tally, and the labels that one response changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Census {
    pub tally: Tally,
    pub relabelled: Relabelled,
}

impl Census {
    /// Under the unconstrained response, in shares of the population.
    pub fn of_rule(population: &Population, game: &Game, rule: &Rule) -> Self {
        let Population { sample, truth } = population;
        let (scores, responses) = (rule.scores(&sample.features), Responses::new(game, rule));
        let response = &responses[Freedom::Unconstrained];
        Self {
            tally: Tally::of_scores(&scores, &sample.labels, &responses),
            relabelled: truth.relabelled(&scores, sample.labels.weights(), response),
        }
    }
}

impl AddAssign for Census {
    fn add_assign(&mut self, other: Self) {
        self.tally += other.tally;
        self.relabelled += other.relabelled;
    }
}

//! Exact tallies of a large two-feature population without visiting everyone.
//!
//! Each class is cut once into small boxes. A box that no cutoff crosses is counted whole, and its
//! people are kept in order of merit, so those whom a move relabels are found by bisection.
//! Rounding is monotone, so the scores of a box's corners bound those of its people exactly.

use super::game::Freedom;
use super::metrics::{Counter, Tally};
use super::response::{Response, Responses, Rule};
use super::scenes::Population;
use super::truth::{Relabelled, merit_per_point, qualified};
use crate::model::common::lanes::{Lanes, WIDTH, splat};
use std::ops::Range;

#[derive(Clone, Copy)]
struct Person {
    x: [f64; 2],
    merit: f64,
}

struct Cell {
    people: Range<usize>,
    low: [f64; 2],
    high: [f64; 2],
    centre: [f64; 2],
    /// The merit nearest to 0: if this person keeps their label, so does everyone here.
    closest_merit: f64,
}

#[derive(Default)]
struct Class {
    /// Cell by cell, and within a cell by distance of the merit from 0.
    people: Vec<Person>,
    cells: Vec<Cell>,
}

/// One group's people. It does not depend on the rule, the costs or the budget.
pub struct PlaneIndex {
    /// The qualified, then the unqualified.
    classes: [Class; 2],
    effects: Vec<f64>,
}

/// Counts of people, not shares.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Census {
    pub tally: Tally,
    pub relabelled: Relabelled,
}

/// A rule in the plane, scoring in the same order of operations as [`Rule::scores`].
#[derive(Clone, Copy)]
struct Line {
    weights: [f64; 2],
    intercept: f64,
}

impl Line {
    #[inline(always)]
    fn score(self, x: [f64; 2]) -> f64 {
        x[0] * self.weights[0] + x[1] * self.weights[1] + self.intercept
    }

    /// The lowest and the highest score in a cell.
    #[inline(always)]
    fn bounds(self, cell: &Cell) -> [f64; 2] {
        let ends = |axis: usize| match self.weights[axis] >= 0.0 {
            true => [cell.low[axis], cell.high[axis]],
            false => [cell.high[axis], cell.low[axis]],
        };
        let (across, up) = (ends(0), ends(1));
        [
            self.score([across[0], up[0]]),
            self.score([across[1], up[1]]),
        ]
    }
}

impl PlaneIndex {
    /// Indexes the first two features of every `groups`-th person, starting from `group`.
    pub fn new(population: &Population, group: usize, groups: usize) -> Self {
        let (features, truth) = (&population.sample.features, &population.truth);
        let (across, up, merits) = (
            &features.column(0)[..],
            &features.column(1)[..],
            &truth.merit[..],
        );
        let mut classes = <[Class; 2]>::default();
        for person in (group..merits.len()).step_by(groups.max(1)) {
            let (x, merit) = ([across[person], up[person]], merits[person]);
            classes[usize::from(merit < 0.0)]
                .people
                .push(Person { x, merit });
        }
        for class in &mut classes {
            // Balances the time spent on whole cells against that spent inside crossed ones.
            let capacity = (class.people.len().isqrt() / 4).max(16);
            class.split(0..class.people.len(), capacity);
        }
        Self {
            classes,
            effects: truth.effects.clone(),
        }
    }

    /// The tally of all three responses, and the labels that the one with `freedom` changes.
    pub fn census(&self, rule: &Rule, responses: &Responses, freedom: Freedom) -> Census {
        let line = Line {
            weights: [rule.weights[0], rule.weights[1]],
            intercept: rule.intercept,
        };
        let response = &responses[freedom];
        let per_point = merit_per_point(&self.effects, response);
        let mut relabelled = Relabelled::default();
        if per_point > 0.0 {
            relabelled.gained = self.classes[1].relabelled(line, response, per_point) as f64;
        } else if per_point < 0.0 {
            relabelled.lost = self.classes[0].relabelled(line, response, per_point) as f64;
        }
        let tally = Tally::of_classes(
            self.classes
                .each_ref()
                .map(|class| class.count(line, responses)),
        );
        Census { tally, relabelled }
    }
}

impl Class {
    /// Halves these people along their wider side until each part fits in a cell.
    fn split(&mut self, range: Range<usize>, capacity: usize) {
        let people = &mut self.people[range.clone()];
        let (mut low, mut high, mut sum) = ([f64::INFINITY; 2], [f64::NEG_INFINITY; 2], [0.0; 2]);
        for &Person {
            x: [across, up], ..
        } in people.iter()
        {
            low = [low[0].min(across), low[1].min(up)];
            high = [high[0].max(across), high[1].max(up)];
            sum = [sum[0] + across, sum[1] + up];
        }
        if people.len() > capacity {
            let (axis, half) = (
                usize::from(high[1] - low[1] > high[0] - low[0]),
                people.len() / 2,
            );
            people.select_nth_unstable_by(half, |a, b| a.x[axis].total_cmp(&b.x[axis]));
            self.split(range.start..range.start + half, capacity);
            self.split(range.start + half..range.end, capacity);
        } else if !people.is_empty() {
            people.sort_unstable_by_key(|person| person.merit.abs().to_bits());
            let centre = sum.map(|sum| sum / people.len() as f64);
            let centre = [0, 1].map(|axis| centre[axis].max(low[axis]).min(high[axis]));
            self.cells.push(Cell {
                people: range,
                low,
                high,
                centre,
                closest_merit: people[0].merit,
            });
        }
    }

    fn count(&self, line: Line, responses: &Responses) -> Counter {
        let mut counter = Counter::new(responses);
        let [first, second, third] = responses.cutoffs();
        let cutoffs = Lanes::from_array([0.0, first, second, third]);
        let alone = |people: usize| Lanes::from_array([people as f64, 0.0, 0.0, 0.0]);
        for cell in &self.cells {
            let [lowest, highest] = line.bounds(cell);
            if !(splat(lowest).simd_lt(cutoffs) & splat(highest).simd_ge(cutoffs)).any() {
                counter.add(splat(line.score(cell.centre)), alone(cell.people.len()));
                continue;
            }
            let (fours, rest) = self.people[cell.people.clone()].as_chunks::<WIDTH>();
            for [a, b, c, d] in fours {
                let scores = [
                    line.score(a.x),
                    line.score(b.x),
                    line.score(c.x),
                    line.score(d.x),
                ];
                counter.add(Lanes::from_array(scores), Lanes::ONE);
            }
            for person in rest {
                counter.add(splat(line.score(person.x)), alone(1));
            }
        }
        counter
    }

    /// For the class whose merit the move pushes towards 0.
    fn relabelled(&self, line: Line, response: &Response, per_point: f64) -> usize {
        let cutoff = response.cutoff();
        let flips = |merit: f64, rise: f64| qualified(merit, rise, per_point) == (per_point > 0.0);
        let mut count = 0;
        for cell in &self.cells {
            let [lowest, highest] = line.bounds(cell);
            let most = -lowest.max(cutoff);
            if highest < cutoff || lowest >= 0.0 || !flips(cell.closest_merit, most) {
                continue;
            }
            let least = if lowest >= cutoff {
                response.rise(highest)
            } else {
                0.0
            };
            let people = &self.people[cell.people.clone()];
            let certain = people.partition_point(|person| flips(person.merit, least));
            count += certain;
            for person in people[certain..]
                .iter()
                .take_while(|person| flips(person.merit, most))
            {
                count += usize::from(flips(person.merit, response.rise(line.score(person.x))));
            }
        }
        count
    }
}

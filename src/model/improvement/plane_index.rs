//! Exact tallies of a large two-feature population without visiting everyone.
//!
//! Each class is cut once into small boxes. A box that no cutoff crosses is counted whole, and its
//! people are kept in order of merit, so those whom a move relabels are found by bisection.
//! Rounding is monotone, so the scores of a box's corners bound those of its people exactly.

use super::game::Freedom;
use super::metrics::{Counter, Tally};
use super::response::{Response, Responses, Rule};
use super::scenes::Population;
use super::truth::{Census, Relabelled, merit_per_point, qualified};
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
        let members = (group..merits.len()).step_by(groups.max(1));
        let mut classes = [(); 2].map(|()| Vec::with_capacity(members.len() * 9 / 16));
        for person in members {
            let (x, merit) = ([across[person], up[person]], merits[person]);
            classes[usize::from(merit < 0.0)].push(Person { x, merit });
        }
        Self {
            classes: classes.map(|people| Class::new(&people)),
            effects: truth.effects.clone(),
        }
    }

    /// The tally of all three responses, and the labels that the one with `freedom` changes, as
    /// counts of people.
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

/// Cuts one measure of some people into bins that hold about equally many.
struct Quantiles {
    low: f64,
    slots_per_unit: f64,
    /// The bin of each of many equal slots.
    bins: Vec<u8>,
}

impl Quantiles {
    const SLOTS: usize = 2048;
    /// Uneven bins cost only time, so the first few people may speak for all.
    const CONSULTED: usize = 16_384;

    fn new(people: &[Person], measure: fn(&Person) -> f64, bins: usize) -> Self {
        let values = people.iter().take(Self::CONSULTED).map(measure);
        let low = values.clone().fold(f64::MAX, f64::min);
        let high = values.clone().fold(f64::MIN, f64::max);
        let mut quantiles = Self {
            low,
            slots_per_unit: Self::SLOTS as f64 / (high - low),
            bins: Vec::new(),
        };
        let (mut counts, total, mut below) = (vec![0; Self::SLOTS], values.len(), 0);
        values.for_each(|value| counts[quantiles.slot(value)] += 1);
        for count in counts {
            quantiles.bins.push((below * bins / (total + 1)) as u8);
            below += count;
        }
        quantiles
    }

    #[inline(always)]
    fn slot(&self, value: f64) -> usize {
        (((value - self.low) * self.slots_per_unit) as usize).min(Self::SLOTS - 1)
    }

    #[inline(always)]
    fn bin(&self, value: f64) -> usize {
        self.bins[self.slot(value)].into()
    }
}

impl Cell {
    /// Finishes putting these people in order of merit. They are nearly so, which suits insertion.
    fn new(everyone: &mut [Person], range: Range<usize>) -> Self {
        let people = &mut everyone[range.clone()];
        let (mut low, mut high, mut sum) = (people[0].x, people[0].x, [0.0; 2]);
        for mut place in 0..people.len() {
            let person = people[place];
            for axis in 0..2 {
                let value = person.x[axis];
                if value < low[axis] {
                    low[axis] = value;
                } else if value > high[axis] {
                    high[axis] = value;
                }
                sum[axis] += value;
            }
            while place > 0 && people[place - 1].merit.abs() > person.merit.abs() {
                people[place] = people[place - 1];
                place -= 1;
            }
            people[place] = person;
        }
        let mean = |axis: usize| sum[axis] / people.len() as f64;
        Self {
            low,
            high,
            centre: [0, 1].map(|axis| mean(axis).max(low[axis]).min(high[axis])),
            closest_merit: people[0].merit,
            people: range,
        }
    }
}

impl Class {
    /// One counting sort, by cell of a grid of quantiles and then roughly by merit.
    fn new(unsorted: &[Person]) -> Self {
        // Balances the time spent on whole cells against that spent inside crossed ones.
        let capacity = (unsorted.len().isqrt() / 6).max(16);
        let (side, ranks) = ((unsorted.len() / capacity).isqrt().clamp(1, 255), 32);
        let columns = Quantiles::new(unsorted, |person| person.x[0], side);
        let rows = Quantiles::new(unsorted, |person| person.x[1], side);
        let merits = Quantiles::new(unsorted, |person| person.merit.abs(), ranks);
        let mut next = vec![0_u32; side * side * ranks];
        let mut keys = Vec::with_capacity(unsorted.len());
        for person in unsorted {
            let cell = columns.bin(person.x[0]) * side + rows.bin(person.x[1]);
            let key = cell * ranks + merits.bin(person.merit.abs());
            next[key] += 1;
            keys.push(key as u32);
        }
        let mut placed = 0;
        for count in &mut next {
            placed += std::mem::replace(count, placed);
        }
        let mut people = unsorted.to_vec();
        for (person, key) in unsorted.iter().zip(keys) {
            people[next[key as usize] as usize] = *person;
            next[key as usize] += 1;
        }
        let (mut cells, mut start) = (Vec::new(), 0);
        for ends in next.chunks(ranks) {
            let end = ends[ranks - 1] as usize;
            if end > start {
                cells.push(Cell::new(&mut people, start..end));
            }
            start = end;
        }
        Self { people, cells }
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

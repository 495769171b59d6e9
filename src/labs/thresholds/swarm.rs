//! Each group's dots piled along the score axis, every dot at its own score.

use crate::model::thresholds::Dot;
use crate::plot::{Frame, Person, Plot, Point};
use std::rc::Rc;

/// How much of a panel's height the tallest pile may take.
const PILE: f64 = 0.72;

/// Places for all the groups' dots, at one size and on one scale.
pub struct Swarm<'a> {
    dots: &'a [Rc<[Dot]>],
    radius: f64,
    /// For each group and dot, in the data space of a panel whose y runs from 0 to 1.
    heights: Vec<Vec<f64>>,
}

/// The lowest row in which each dot clears its left neighbour by `pitch`.
fn rows(dots: &[Dot], pitch: f64) -> Vec<usize> {
    let mut ends: Vec<f64> = Vec::new();
    let place = |dot: &Dot| {
        let row = ends
            .iter()
            .position(|end| dot.score - end >= pitch)
            .unwrap_or(ends.len());
        ends.resize(ends.len().max(row + 1), 0.0);
        ends[row] = dot.score;
        row
    };
    dots.iter().map(place).collect()
}

impl<'a> Swarm<'a> {
    /// `panel` is any one of the groups' equal panels.
    pub fn new(dots: &'a [Rc<[Dot]>], panel: &Frame) -> Self {
        let (per_pixel, height) = (
            (panel.x.1 - panel.x.0) / panel.rect.width(),
            panel.rect.height(),
        );
        let mut radius = 4.0;
        loop {
            let pitch = 2.1 * radius;
            let rows: Vec<Vec<usize>> = dots
                .iter()
                .map(|dots| rows(dots, pitch * per_pixel))
                .collect();
            let tallest = rows
                .iter()
                .flatten()
                .max()
                .map_or(1.0, |row| *row as f64 + 1.0);
            if tallest * pitch <= PILE * height || radius <= 1.5 {
                // Dots that cannot shrink any further overlap instead.
                let rise = pitch.min(PILE * height / tallest);
                let heights = rows.iter().map(|rows| {
                    rows.iter()
                        .map(|&row| (radius + 2.0 + row as f64 * rise) / height)
                        .collect()
                });
                return Self {
                    dots,
                    radius,
                    heights: heights.collect(),
                };
            }
            radius -= 0.5;
        }
    }

    pub fn place(&self, group: usize, dot: usize) -> Point {
        (self.dots[group][dot].score, self.heights[group][dot])
    }

    /// Draws one group on the still layer. People are numbered group after group.
    pub fn draw(&self, plot: &mut Plot, group: usize) {
        plot.baseline();
        plot.still(|plot| {
            for (index, dot) in self.dots[group].iter().enumerate() {
                let person = Person {
                    at: self.place(group, index),
                    group,
                    qualified: dot.repays,
                };
                plot.person(group * self.dots[group].len() + index, &person, self.radius);
            }
        });
    }
}

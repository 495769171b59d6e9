//! Each group's dots piled along the score axis, every dot at its own score.

use super::source::Source;
use crate::model::thresholds::{Dot, GroupPolicy, Stretch};
use crate::plot::{Figure, Frame, Ink, Paint, Pen, Person, Plot, Point, Side, text_width};
use crate::scenario::Unit;
use std::rc::Rc;

/// How much of a panel's height the tallest pile may take.
const PILE: f64 = 0.72;
/// Up to this many edges, each bin has room for a label of its own.
const FEW_EDGES: usize = 6;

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
        self.draw_as(plot, group, group);
    }

    /// The same, in the colour and shape of the group `look`.
    pub fn draw_as(&self, plot: &mut Plot, group: usize, look: usize) {
        plot.baseline();
        plot.still(|plot| {
            for (index, dot) in self.dots[group].iter().enumerate() {
                let person = Person {
                    at: self.place(group, index),
                    group: look,
                    qualified: dot.repays,
                };
                plot.person(group * self.dots[group].len() + index, &person, self.radius);
            }
        });
    }
}

/// The top line of a figure: what filled and hollow mean and, if it fits before `right`, the axis.
pub fn key(figure: &mut Figure, source: &Source, right: f64) {
    let end = figure.people_key((2.0, 8.0), Ink::Muted, 0, ["would repay", "would default"]);
    if end + 100.0 < right {
        let title = format!("{} →", source.axis_title());
        figure
            .sheet()
            .still(|sheet| sheet.text((right + 4.0, 8.0), Side::Left, &title, Ink::Muted.font()));
    }
}

/// Tints and names the accepted scores of a panel. Where no cut-off does the same as the policy,
/// the tint's height is the chance of acceptance.
pub fn accepted(plot: &mut Plot, edges: &[f64], policy: &GroupPolicy) {
    let (frame, font) = (plot.frame, Ink::Strong.font());
    let top = frame.x.1;
    if let Some(cutoff) = policy.cutoff {
        let cutoff = cutoff.max(0.0);
        plot.block((cutoff, 0.0), (top, 1.0), Paint::ACCEPTED);
        if frame.to_pixels((cutoff, 0.0)).0 < frame.rect.right - 80.0 {
            plot.label("Accepted", font, &[((top, 1.0), Side::BelowLeft)]);
        }
        return plot.curve(&plot.vertical(cutoff), Pen::RULE);
    }
    let (mut outline, mut level) = (Vec::new(), 0.0);
    for (&edge, &chance) in edges.iter().zip(policy.chances.iter().chain([&0.0])) {
        if chance != level {
            outline.extend([(edge, level), (edge, chance)]);
            level = chance;
        }
    }
    plot.polygon(&outline, Paint::ACCEPTED);
    if edges.last() == outline.last().map(|(edge, _)| edge) {
        outline.pop();
    }
    plot.curve(&outline, Ink::Strong.pen(1.5));
    if edges.len() > FEW_EDGES {
        if let Some(chance) = policy.lottery {
            let (words, corner) = (
                format!("Lottery: {}", Unit::PERCENT.show(chance)),
                (top, chance),
            );
            plot.label(
                &words,
                font,
                &[(corner, Side::BelowLeft), (corner, Side::AboveLeft)],
            );
        }
        return;
    }
    for (pair, &chance) in edges
        .windows(2)
        .zip(&policy.chances)
        .filter(|(_, chance)| **chance > 0.0)
    {
        let middle = pair[0].midpoint(pair[1]);
        let noun = if plot.figure.is_narrow() {
            ""
        } else {
            " get a loan"
        };
        let words = format!("{}{noun}", Unit::PERCENT.decimals(0).show(chance));
        let side = if chance > 0.7 {
            Side::Below
        } else {
            Side::Above
        };
        plot.label(
            &words,
            font,
            &[
                ((middle, chance), side),
                ((middle, chance.min(0.6)), Side::Above),
                ((middle, chance), Side::Below),
            ],
        );
    }
}

/// The room that [`name`] needs on the left of the groups' panels.
pub fn margin(source: &Source) -> f64 {
    let widths = source
        .names()
        .iter()
        .map(|name| text_width(name, Ink::Strong.font().bold()));
    widths.fold(0.0, f64::max).round() + 12.0
}

pub fn name(plot: &mut Plot, source: &Source, group: usize) {
    let at = plot.frame.nudge((0.0, 0.0), (-6.0, -12.0));
    plot.still(|plot| {
        plot.text(
            at,
            Side::Left,
            source.names()[group],
            Ink::Group(group).font().bold(),
        )
    });
}

/// Repayment against score: through the middles of narrow bins and along the tops of wide ones,
/// broken where nobody is.
pub fn by_score(stretches: &[Stretch], top: f64) -> Vec<Point> {
    let (mut points, mut end) = (Vec::new(), None);
    for stretch in stretches {
        if end
            .replace(stretch.to)
            .is_some_and(|end| stretch.from - end > top / 100.0)
        {
            points.push((f64::NAN, f64::NAN));
        }
        if stretch.to - stretch.from > top / 50.0 {
            points.extend([
                (stretch.from, stretch.repayment),
                (stretch.to, stretch.repayment),
            ]);
        } else {
            points.push((stretch.from.midpoint(stretch.to), stretch.repayment));
        }
    }
    points
}

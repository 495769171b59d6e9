//! A small causal graph above the feature that it starts from.

use super::pile;
use crate::model::transfer::histogram::Histogram;
use crate::plot::{Figure, Frame, Ink, Pen, Point, Rect, Scale, Side, text_width};
use std::ops::Range;

/// A panel lower than this has no room for the feature.
const BOTH: f64 = 200.0;

pub struct Graph {
    /// Names and places on the unit square, from its top left. The first three are the features
    /// that the score reads, and the last is the decision.
    pub nodes: [(&'static str, Point); 5],
    /// From cause to effect.
    pub edges: [(usize, usize); 3],
    /// The node that the decision changes.
    pub moved: usize,
}

impl Graph {
    /// Returns the room left under the graph, if there is any.
    pub fn draw(
        &self,
        figure: &mut Figure,
        panel: Rect,
        weights: [f64; 3],
        feedback: &str,
    ) -> Option<Rect> {
        let split = if panel.height() < BOTH {
            panel.bottom
        } else {
            panel.top + (0.62 * panel.height()).min(190.0)
        };
        let font = Ink::Strong.font().sized(13.0);
        let area = Rect {
            bottom: split,
            ..panel
        }
        .inset(34.0, 38.0, 34.0, 46.0);
        let boxes = self.nodes.map(|(name, (x, y))| {
            let (x, y, half) = (
                area.left + x * area.width(),
                area.top + y * area.height(),
                text_width(name, font) / 2.0 + 7.0,
            );
            Rect::spanning((x - half, y - 10.0), (x + half, y + 10.0))
        });
        let decision = boxes[4];
        let largest = weights
            .iter()
            .fold(1e-9, |most: f64, weight| most.max(weight.abs()));
        figure.sheet().still(|sheet| {
            sheet.text(
                (panel.left - 4.0, panel.top + 8.0),
                Side::Right,
                "What causes what",
                Ink::Strong.font().bold(),
            );
            let mut join = |from: Rect, to: Rect, pen: Pen| {
                let inside = |node: Rect| {
                    node.inset(-2.0, -2.0, -2.0, -2.0)
                        .clip_segment(from.centre(), to.centre())
                };
                if let Some(((_, tail), (tip, _))) = inside(from).zip(inside(to)) {
                    sheet.arrow(tail, tip, pen);
                }
            };
            for (cause, effect) in self.edges {
                join(boxes[cause], boxes[effect], Ink::Strong.pen(1.5));
            }
            for (feature, weight) in boxes
                .iter()
                .zip(weights)
                .filter(|(_, weight)| weight.abs() > 0.02 * largest)
            {
                join(
                    *feature,
                    decision,
                    Ink::Line.pen(0.75 + weight.abs() / largest),
                );
            }
            let (level, from, to) = (
                area.bottom + 22.0,
                decision.centre().0,
                boxes[self.moved].centre().0,
            );
            let loop_pen = Ink::Strong.pen(1.5).dashed();
            sheet.line(
                &[(from, decision.bottom + 2.0), (from, level), (to, level)],
                loop_pen,
            );
            sheet.arrow((to, level), (to, boxes[self.moved].bottom + 2.0), loop_pen);
            sheet.text((panel.centre().0, level), Side::Below, feedback, font);
            for (node, (name, _)) in boxes.iter().zip(self.nodes) {
                sheet.block(
                    (node.left, node.top),
                    (node.right, node.bottom),
                    Ink::Faint.into(),
                );
                sheet.text(node.centre(), Side::Centre, name, font);
            }
        });
        (split < panel.bottom).then_some(Rect {
            top: split,
            ..panel
        })
    }
}

/// One feature after the response, with its outline today.
pub fn feature(
    figure: &mut Figure,
    room: Rect,
    title: &str,
    range: Range<f64>,
    tallest: f64,
    [today, after]: [&Histogram; 2],
) -> Frame {
    let mut plot = figure.plot(room.inset(0.0, 30.0, 0.0, 24.0), range, 0.0..tallest);
    plot.title(title);
    plot.x_axis(Scale::Plain);
    pile::draw(&mut plot, after, 0);
    pile::ghost(&mut plot, today);
    plot.frame
}

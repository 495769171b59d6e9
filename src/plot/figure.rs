//! The sheet that a view draws on.

use super::labels::Label;
use super::{Drawing, Frame, Op, Plot, Rect};
use std::ops::Range;

/// What the screen adds to an outcome when it asks for a figure.
#[derive(Clone, Copy, Default)]
pub struct Setup<'a> {
    pub size: (f64, f64),
    /// The people whom the focused readout counts; the others are dimmed.
    pub lit: Option<&'a dyn Fn(usize) -> bool>,
    pub picked: Option<usize>,
    /// The controls that get handles.
    pub offered: &'a [&'a str],
    /// The readouts whose markers are withheld.
    pub hidden: &'a [String],
    /// A pinned figure, whose rules and curves stay as ghosts.
    pub pinned: Option<&'a Drawing>,
    /// Whether to keep the numbers behind each labelled line.
    pub tabulate: bool,
    /// Leaves out text and keys, for a thumbnail.
    pub wordless: bool,
}

pub struct Figure<'a> {
    pub(super) setup: Setup<'a>,
    pub(super) drawing: Drawing,
    pub(super) labels: Vec<Label>,
    /// The present layer: see [`Plot::still`].
    pub(super) still: bool,
    frames: Vec<Frame>,
}

impl<'a> Figure<'a> {
    pub fn new(setup: Setup<'a>) -> Self {
        let drawing = Drawing {
            size: setup.size,
            ..Drawing::default()
        };
        Self {
            setup,
            drawing,
            labels: Vec::new(),
            still: false,
            frames: Vec::new(),
        }
    }

    pub fn bounds(&self) -> Rect {
        Rect::spanning((0.0, 0.0), self.setup.size)
    }

    /// True on a phone or a small projector, where panels cannot stand side by side.
    pub fn is_narrow(&self) -> bool {
        self.setup.size.0 < 560.0
    }

    /// True in a low embed or when presenting, where a lesser panel should be left out.
    pub fn is_short(&self) -> bool {
        self.setup.size.1 < 400.0
    }

    /// Whether marks that would give this readout away may be drawn.
    pub fn shows(&self, readout: &str) -> bool {
        !self.setup.hidden.iter().any(|name| name == readout)
    }

    /// Whether this control gets a handle, for marks that belong to one.
    pub fn offers(&self, key: &str) -> bool {
        self.setup.offered.contains(&key)
    }

    /// As [`Self::shows`], for a number that several readouts give.
    pub fn shows_all(&self, readouts: &[&str]) -> bool {
        readouts.iter().all(|readout| self.shows(readout))
    }

    /// The person being followed.
    pub fn picked(&self) -> Option<usize> {
        self.setup.picked
    }

    pub fn plot(&mut self, rect: Rect, x: Range<f64>, y: Range<f64>) -> Plot<'_, 'a> {
        self.on(Frame::new(rect, x, y))
    }

    /// Draws in a frame, which may have been drawn in before.
    pub fn on(&mut self, frame: Frame) -> Plot<'_, 'a> {
        if !self.frames.contains(&frame) {
            self.frames.push(frame);
        }
        Plot {
            figure: self,
            frame,
        }
    }

    /// A plot whose data are the figure's pixels, for diagrams and for marks that span panels.
    pub fn sheet(&mut self) -> Plot<'_, 'a> {
        let (width, height) = self.setup.size;
        self.plot(self.bounds(), 0.0..width, height..0.0)
    }

    pub(super) fn push(&mut self, op: Op) {
        if self.setup.wordless && matches!(op, Op::Text { .. }) {
            return;
        }
        if self.still {
            self.drawing.still.push(op)
        } else {
            self.drawing.live.push(op)
        }
    }

    pub fn finish(mut self) -> Drawing {
        self.place_labels();
        let ghosts = self.setup.pinned.iter().flat_map(|pinned| &pinned.traces);
        let ghosts = ghosts
            .filter(|trace| {
                self.frames.contains(&trace.frame) && !self.drawing.traces.contains(trace)
            })
            .map(|trace| Op::Line {
                points: trace.points.clone(),
                pen: trace.pen.faded(0.3),
            });
        let ghosts: Vec<Op> = ghosts.collect();
        self.drawing.live.splice(..0, ghosts);
        self.drawing
    }
}

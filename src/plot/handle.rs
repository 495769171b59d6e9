//! The parts of a figure that can be dragged or clicked.

use super::drawing::Drag;
use super::labels::Label;
use super::{Ink, Plot, Point, Side};
use std::rc::Rc;

/// A new value for one cell of one control. A number has only cell 0; a choice is its index.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setting {
    pub key: &'static str,
    pub cell: usize,
    pub value: f64,
}

impl Setting {
    pub fn new(key: &'static str, value: f64) -> Self {
        Self {
            key,
            cell: 0,
            value,
        }
    }
}

/// A place where the screen lays a focusable slider over the figure.
#[derive(Clone)]
pub struct Handle {
    /// The control, and its cell, that the keys change.
    pub key: &'static str,
    pub cell: usize,
    /// In pixels once it is on a plot.
    pub at: Point,
    /// Narrower limits than the control's own.
    pub limits: Option<(f64, f64)>,
    pub small: bool,
    cue: Option<String>,
    drag: Drag,
}

impl Handle {
    /// Sets one number from the pointer's place in data space.
    pub fn new(key: &'static str, at: Point, value: impl Fn(Point) -> f64 + 'static) -> Self {
        Self::for_cell(key, 0, at, value)
    }

    /// Sets one cell of a matrix.
    pub fn for_cell(
        key: &'static str,
        cell: usize,
        at: Point,
        value: impl Fn(Point) -> f64 + 'static,
    ) -> Self {
        let drag = Rc::new(move |pointer| {
            vec![Setting {
                key,
                cell,
                value: value(pointer),
            }]
        });
        Self {
            key,
            cell,
            at,
            limits: None,
            small: false,
            cue: None,
            drag,
        }
    }

    /// A drag also sets something else, as on a map.
    pub fn and(self, setting: impl Fn(Point) -> Setting + 'static) -> Self {
        let first = self.drag;
        Self {
            drag: Rc::new(move |pointer| [first(pointer), vec![setting(pointer)]].concat()),
            ..self
        }
    }

    /// Keeps pointer and keys within limits that depend on other cells.
    pub fn within(self, low: f64, high: f64) -> Self {
        Self {
            limits: Some((low, high)),
            ..self
        }
    }

    /// Words beside the handle, shown only where it is offered.
    pub fn cue(self, text: impl Into<String>) -> Self {
        Self {
            cue: Some(text.into()),
            ..self
        }
    }

    /// For handles that should not compete with the main one.
    pub fn small(self) -> Self {
        Self {
            small: true,
            ..self
        }
    }

    /// What dragging the handle to a pixel asks for, before snapping and limits.
    pub fn dragged_to(&self, pixel: Point) -> Vec<Setting> {
        (self.drag)(pixel)
    }
}

impl Plot<'_, '_> {
    /// Adds a handle, if its control is offered. One that would leave the figure stays at the edge.
    pub fn handle(&mut self, handle: Handle) {
        if !self.figure.setup.offered.contains(&handle.key) {
            return;
        }
        let (frame, drag) = (self.frame, handle.drag);
        let reach = frame.rect.inset(-24.0, -24.0, -24.0, -24.0);
        let at = self
            .figure
            .bounds()
            .inset(10.0, 10.0, 10.0, 10.0)
            .clamp(reach.clamp(frame.to_pixels(handle.at)));
        if let Some(text) = handle.cue {
            let spots = [Side::Right, Side::Left, Side::Above, Side::Below]
                .map(|side| (at, side))
                .to_vec();
            let (font, within) = (Ink::Lever.font().bold(), self.figure.bounds());
            self.figure.labels.push(Label {
                text,
                font,
                spots,
                gap: 16.0,
                within,
                still: false,
            });
        }
        let drag: Drag = Rc::new(move |pixel| drag(frame.to_data(pixel)));
        self.figure.drawing.handles.push(Handle {
            at,
            drag,
            cue: None,
            ..handle
        });
    }

    /// Makes a click anywhere on the plot set controls from its place in data space.
    pub fn on_click(&mut self, settings: impl Fn(Point) -> Vec<Setting> + 'static) {
        let frame = self.frame;
        self.figure.drawing.surfaces.push((
            frame.rect,
            Rc::new(move |pixel| settings(frame.to_data(pixel))),
        ));
    }
}

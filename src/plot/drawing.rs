//! The display list that a figure records.

use super::raster::Image;
use super::{Font, Frame, Handle, Paint, Pen, Point, Rect, Setting};
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// One thing to paint, in pixels.
#[derive(Clone, PartialEq)]
pub enum Op {
    Line {
        points: Vec<Point>,
        pen: Pen,
    },
    Polygon {
        points: Vec<Point>,
        paint: Paint,
    },
    Block {
        rect: Rect,
        paint: Paint,
    },
    Disc {
        at: Point,
        radius: f64,
        paint: Paint,
    },
    Ring {
        at: Point,
        radius: f64,
        pen: Pen,
    },
    /// `at` is on the baseline; `upright` text reads from the bottom up.
    Text {
        at: Point,
        text: String,
        font: Font,
        align: Align,
        upright: bool,
        halo: bool,
    },
    Image {
        rect: Rect,
        image: Image,
    },
}

/// Someone who can be picked, and where they are drawn.
#[derive(Clone, Copy)]
pub struct Pick {
    pub person: usize,
    pub at: Point,
}

/// A curve or a rule, as a pin keeps it.
#[derive(PartialEq)]
pub(super) struct Trace {
    pub frame: Frame,
    pub points: Vec<Point>,
    pub pen: Pen,
}

pub(super) type Drag = Rc<dyn Fn(Point) -> Vec<Setting>>;

/// A finished figure.
#[derive(Default)]
pub struct Drawing {
    pub size: (f64, f64),
    /// Painted first. The screen keeps these pixels for as long as the list stays the same.
    pub still: Vec<Op>,
    pub live: Vec<Op>,
    pub handles: Vec<Handle>,
    pub picks: Vec<Pick>,
    /// The room that each piece of text takes.
    pub text_boxes: Vec<Rect>,
    /// Each labelled line's name and points in data space, if they were asked for.
    pub series: Vec<(String, Vec<Point>)>,
    pub(super) surfaces: Vec<(Rect, Drag)>,
    pub(super) traces: Vec<Trace>,
}

impl Drawing {
    pub fn ops(&self) -> impl Iterator<Item = &Op> {
        self.still.iter().chain(&self.live)
    }

    /// The person drawn nearest to a point, if any is within a fingertip of it.
    pub fn person_at(&self, at: Point) -> Option<usize> {
        let distance = |pick: &&Pick| super::geometry::distance(pick.at, at);
        let nearest = self
            .picks
            .iter()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        (distance(&nearest) <= 16.0).then_some(nearest.person)
    }

    /// What a click sets, where a plot takes clicks.
    pub fn click(&self, at: Point) -> Option<Vec<Setting>> {
        let (_, settings) = self.surfaces.iter().find(|(rect, _)| rect.contains(at))?;
        Some(settings(at))
    }
}

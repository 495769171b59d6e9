//! The theme and the marks that figures share.
//!
//! A view draws on a [`Figure`], which records a [`Drawing`]: a display list that the page replays
//! to a canvas and [`svg`] writes to a file.

mod axes;
mod drawing;
mod figure;
mod geometry;
mod handle;
mod labels;
mod marks;
mod people;
pub mod raster;
pub mod svg;
mod theme;

pub use axes::Scale;
pub use drawing::{Align, Drawing, Op, Pick};
pub use figure::{Figure, Setup};
pub use geometry::{Frame, Point, Rect};
pub use handle::{Handle, Setting};
pub use labels::{Side, text_width};
pub use marks::Plot;
pub use people::{MOST_MARKS, Person, Shape};
pub use theme::{Dash, FONT_FAMILY, Font, Ink, Paint, Pen, Theme};

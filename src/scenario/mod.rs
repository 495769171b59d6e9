//! What a view is made of: controls, links, readouts, claims, stages, jobs and lessons.

mod claim;
mod control;
mod display;
pub mod export;
mod form;
mod job;
pub mod lesson;
mod link;
mod readout;
mod screen;
pub mod share;
mod stage;
mod unit;
mod view;
pub mod words;

pub use claim::{Claim, Erratum, Sides, Verdict};
pub use control::{Control, Kind, control};
pub use display::Display;
pub use form::{Form, MOST_PEOPLE, SEED};
pub use job::{File, Job, Order, Partial, Reply, Request, Runner, Server, runner};
pub use link::{Query, Route};
pub use readout::{Quantity, Reading, Readout, Values};
pub use screen::{Report, Screen, Status};
pub use stage::{Blank, Cx, Stage};
pub use unit::Unit;
pub use view::{Cell, Lab, Mark, Note, Outcome, Preset, Rows, Scenario, View, locate, read};

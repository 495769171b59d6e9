//! How a cut-off fares on the applicants that it creates.
//!
//! Each world but `parity` reduces to a [`study::Study`], which the files beside it draw and word.

mod batches;
mod binned;
mod bound;
pub(super) mod covariate_dag;
pub(super) mod credit;
mod curves;
mod general;
mod graph;
mod label_shift;
mod labels;
mod ladder;
mod layout;
mod parity;
mod pile;
mod readouts;
mod strategic;
mod study;
pub(super) mod target_dag;

use crate::scenario::Lab;

/// The names of five equal bins of the score.
const FIFTHS: [&str; 5] = ["0–.2", ".2–.4", ".4–.6", ".6–.8", ".8–1"];

pub const LAB: Lab = Lab {
    name: "transfer",
    title: "Transfer",
    question: "Does a rule still work on the people it creates?",
    summary: "A cut-off changes who applies. See its error before and after, and how much the theory can promise.",
    views: &[
        strategic::VIEW,
        label_shift::VIEW,
        covariate_dag::VIEW,
        target_dag::VIEW,
        credit::VIEW,
        parity::VIEW,
    ],
};

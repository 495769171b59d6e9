//! How a cut-off fares on the applicants that it creates.
//!
//! Each world but `parity` reduces to a [`study::Study`], which the files beside it draw and word.

mod bound;
mod curves;
mod general;
mod layout;
mod readouts;
mod strategic;
mod study;

use crate::scenario::Lab;

pub const LAB: Lab = Lab {
    name: "transfer",
    title: "Transfer",
    question: "Does a rule still work on the people it creates?",
    summary: "A cut-off changes who applies. See its error before and after, and how much the theory can promise.",
    views: &[strategic::VIEW],
};

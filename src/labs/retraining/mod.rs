//! Retraining on the data that the last model caused.

mod coin;
mod credit;
mod run;
mod theorems;

pub use credit::Retrain;

use crate::scenario::Lab;

pub const LAB: Lab = Lab {
    name: "retraining",
    title: "Retraining",
    question: "Does retraining ever catch up with the people it moves?",
    summary: "A model that changes its own data may settle, swing or run away, and where it settles need not be best.",
    views: &[coin::VIEW, credit::VIEW],
};

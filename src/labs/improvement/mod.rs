//! Rules that reward real improvement over gaming.

mod board;
mod costs;
mod datasets;
mod design;
mod measures;
mod network;
mod plane;
mod response;
mod tradeoff;
mod trainers;

pub use datasets::Validate;
pub use network::Learn;
pub use tradeoff::TrainPath;
pub use trainers::TrainFour;

use crate::scenario::Lab;

pub const LAB: Lab = Lab {
    name: "improvement",
    title: "Improvement",
    question: "Can a rule make people better, not just look better?",
    summary: "Skill against polish: drag the rule and the costs, then train rules that reward real improvement.",
    views: &[
        response::VIEW,
        trainers::VIEW,
        tradeoff::VIEW,
        datasets::VIEW,
        network::VIEW,
    ],
};

//! Rules that reward real improvement over gaming.

mod costs;
mod measures;
mod plane;
mod response;

use crate::scenario::Lab;

pub const LAB: Lab = Lab {
    name: "improvement",
    title: "Improvement",
    question: "Can a rule make people better, not just look better?",
    summary: "Skill against polish: drag the rule and the costs, then train rules that reward real improvement.",
    views: &[response::VIEW],
};

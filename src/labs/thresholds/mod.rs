//! One score, a cut-off, and people who react to it.

mod fairness;
mod game;
mod gaps;
mod impact;
mod ledger;
mod policies;
mod rules;
mod source;
mod subsidy;
mod swarm;

use crate::scenario::Lab;

pub const LAB: Lab = Lab {
    name: "thresholds",
    title: "Thresholds",
    question: "Who pays when a cut-off can be gamed?",
    summary: "Real credit scores, a lender’s cut-off, fairness gaps and a subsidy that can backfire.",
    views: &[game::VIEW, fairness::VIEW, impact::VIEW, subsidy::VIEW],
};

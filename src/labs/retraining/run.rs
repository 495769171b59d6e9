//! What both views call the two ways to retrain, a run's rounds, and its fate.

use crate::model::retraining::fate::Fate;
use crate::scenario::{Form, Readout, Unit, control};

/// The last round on show. A run's fate is judged on many more.
pub const ROUNDS: usize = 20;

/// Repeated risk minimisation and repeated gradient descent, in the order that arrays keep.
pub const METHODS: [&str; 2] = ["Full refits", "Gradient steps"];
pub const REFITS: usize = 0;
pub const STEPS: usize = 1;

pub fn round(form: &mut Form, default: usize) -> usize {
    let round = control("round", "Round", "How many times the lender has retrained.");
    form.count(
        round.range(0.0..=ROUNDS as f64, 1.0).playable().front(1),
        default,
    )
}

/// Follows a method's name.
pub fn verb(fate: Fate) -> &'static str {
    match fate {
        Fate::Converges { .. } => "converge",
        Fate::Cycles { .. } => "oscillate",
        Fate::Diverges => "diverge",
        Fate::Unsettled => "keep moving",
    }
}

pub fn period(method: usize, fate: Fate) -> Readout<'static> {
    let (name, label) = [
        ("refit_period", "Cycle of full refits"),
        ("steps_period", "Cycle of gradient steps"),
    ][method];
    let period = match fate {
        Fate::Converges { .. } => Some(1.0),
        Fate::Cycles { period } => Some(period as f64),
        Fate::Diverges | Fate::Unsettled => None,
    };
    Readout::new(name, label, Unit::COUNT, period)
        .detail(format!("they {}", verb(fate)))
        .explain(
            "How many rounds pass before the model repeats, judged far beyond the rounds on show: 1 if it converges.",
            "the least p with θ(t + p) = θ(t), for large t",
        )
}

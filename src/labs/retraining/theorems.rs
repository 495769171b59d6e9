//! What is true of retraining in any world.

use crate::scenario::{Claim, Unit};

pub const LOSS: Unit = Unit::plain(4);
const MOVE: Unit = Unit::plain(6);

pub fn optimal_is_no_worse(optimal: f64, stable: f64) -> Claim {
    Claim::new(
        "optimal_no_worse",
        "A stable model never loses less than the optimal one.",
        "The optimal model has the least loss once people have responded to it. A stable one is only the best reply to the data that it has already caused (Perdomo et al., 2020).",
    )
    .at_most(("optimal:", optimal), ("stable:", stable), LOSS)
}

/// `moved` is the further of a refit's move and a gradient step's; solvers leave a trace of one.
pub fn stable_stays(moved: f64) -> Claim {
    Claim::new(
        "stable_stays",
        "Neither method moves a stable model.",
        "It already has the least loss on the data that it causes, so the gradient there points nowhere better.",
    )
    .equal(("largest move:", MOVE.round(moved)), ("none:", 0.0), MOVE)
}

pub fn refit_promises(promised: f64, deployed: f64) -> Claim {
    Claim::new(
        "refit_promises",
        "A refit never looks worse on the data that it was fitted to.",
        "The old model was one of its candidates. This says nothing about the data that the new model will cause.",
    )
    .at_most(("next refit promises", promised), ("loss now", deployed), LOSS)
}

/// `spread` is the widest gap from the plain fit to the stable model, the optimal one or the first refit.
pub fn without_feedback(spread: f64, sensitivity: f64) -> Claim {
    Claim::new(
        "no_feedback",
        "If nobody responds, one refit gives a model that is both stable and optimal.",
        "The data no longer depends on the model, so all three are the ordinary fit.",
    )
    .equal(
        ("widest gap:", MOVE.decimals(4).round(spread)),
        ("none:", 0.0),
        LOSS,
    )
    .assuming(sensitivity == 0.0, "the model leaves the data as it is")
}

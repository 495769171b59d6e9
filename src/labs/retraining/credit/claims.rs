//! What is always true of strategic credit scoring.

use super::{EVERYONE, Scored};
use crate::labs::retraining::run::REFITS;
use crate::labs::retraining::theorems::{self, LOSS};
use crate::scenario::Claim;

pub fn claims(scored: &Scored) -> Vec<Claim> {
    let (runs, job, round) = (&scored.runs, &scored.scenario.job, scored.scenario.round);
    let refits = &runs.rules[REFITS];
    let one_refit = Claim::new(
        "one_refit",
        "If everyone games alike, one refit is stable and optimal, however strong the gaming.",
        "All shift by the same amount, so the refit keeps the weights and moves the intercept to match. It then loses just what the first rule promised.",
    )
    .equal(("after one refit:", refits[1].deployed), ("optimal:", runs.optimal.deployed), LOSS)
    .assuming(job.everyone, "everyone games")
    .erratum(
        "The code published with Perdomo et al. (2020) has everyone game, and under strong gaming its refits keep moving. Its solver stops early; exact refits settle in one round.",
        Some(EVERYONE),
    );
    let mut claims = vec![
        theorems::optimal_is_no_worse(runs.optimal.deployed, runs.stable.deployed),
        one_refit,
    ];
    if let [now, next, ..] = &refits[round.min(refits.len())..] {
        claims.push(theorems::refit_promises(next.promised, now.deployed));
    }
    claims.extend([
        theorems::stable_stays(runs.stable_moves),
        theorems::without_feedback(runs.spread, job.sensitivity),
    ]);
    claims
}

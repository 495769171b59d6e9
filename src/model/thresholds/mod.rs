//! One score, a cut-off, and people who react to it.
//!
//! Everything is an exact share of a binned population: scores are uniform inside a bin and
//! `eta`, the chance of repaying, is constant there. People are accepted when `score >= threshold`.

mod applicants;
mod bell;
mod fairness;
mod game;
mod group;
mod impact;
mod leader;
mod metrics;
mod odds;
mod population;
mod ranking;
mod repayment;
mod sweep;
mod window;

pub use applicants::{Applicant, Dot, Response};
pub use bell::{Bell, BellGroup};
pub use fairness::{Constraint, FairPolicy, GroupPolicy, Lender, UndefinedRate};
pub use game::{Conduct, Effort, Game, GroupPlay, InvalidGame, Play, Rules};
pub use group::Group;
pub use impact::{ImpactPoint, OutcomeCurve, ScoreChange};
pub use leader::{BestThreshold, Reply, best_shared_cutoff};
pub use metrics::{Confusion, Gaps, Metrics, Objective, Payoffs};
pub use population::{GroupTable, InvalidPopulation, Population};
pub use ranking::RocPoint;
pub use repayment::{Atom, Repayment, Stretch};
pub use sweep::{GroupSweep, Sweep};

/// Quantities of order 1 that differ by less than this are tied: the rest is rounding.
const TIE: f64 = 1e-12;

/// `max(value, 0)`. In WebAssembly `f64::max` is a library call, too slow for the sweeps.
#[inline(always)]
fn positive_part(value: f64) -> f64 {
    if value > 0.0 { value } else { 0.0 }
}

/// The indices of the values within `tolerance` of the largest.
fn tied_for_best(values: &[f64], tolerance: f64) -> impl Iterator<Item = usize> {
    let best = values.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    (0..values.len()).filter(move |&index| values[index] >= best - tolerance)
}

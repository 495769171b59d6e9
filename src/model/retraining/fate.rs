//! Naming where a path of models is going.

use serde::{Deserialize, Serialize};

/// A move below this share of the model's size, or of 1, is no move.
const STILL: f64 = 1e-7;
/// A return to within this share of one round's move closes a cycle.
const CLOSED: f64 = 1e-6;
const LONGEST_PERIOD: usize = 16;
/// A coefficient this large is on its way to infinity.
pub const RUNAWAY: f64 = 1e9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    /// Nothing moves after this round.
    Converges {
        round: usize,
    },
    Cycles {
        period: usize,
    },
    Diverges,
    /// Still moving with no pattern: the path is too short, or chaotic.
    Unsettled,
}

impl Fate {
    /// Judges by the end of the path, so give it more rounds than are shown.
    pub fn of<'a>(path: impl IntoIterator<Item = &'a [f64]>) -> Self {
        Self::of_models(&Vec::from_iter(path))
    }

    fn of_models(path: &[&[f64]]) -> Self {
        let [.., previous, last] = path else {
            return Self::Unsettled;
        };
        if !last.iter().all(|value| value.abs() < RUNAWAY) {
            return Self::Diverges;
        }
        let still = STILL * last.iter().fold(1.0, |size, value| value.abs().max(size));
        let last_move = distance(previous, last);
        if last_move <= still {
            let moves = |pair: &[&[f64]]| distance(pair[0], pair[1]) > still;
            let round = path.windows(2).rposition(moves).map_or(0, |at| at + 1);
            return Self::Converges { round };
        }
        let period_within = |share: f64| {
            let returns = |&period: &usize| {
                distance(path[path.len() - 1 - period], last) <= share * last_move
            };
            (2..path.len().min(LONGEST_PERIOD + 1)).find(returns)
        };
        // A cycle approached from alternate sides closes first at twice its period.
        match period_within(CLOSED).and(period_within(1e3 * CLOSED)) {
            Some(period) => Self::Cycles { period },
            None => Self::Unsettled,
        }
    }
}

fn distance(first: &[f64], second: &[f64]) -> f64 {
    let gaps = first.iter().zip(second).map(|(a, b)| (a - b).abs());
    gaps.fold(0.0, f64::max)
}

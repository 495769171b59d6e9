//! Gradient descent on the coin, for a whole grid of sensitivities and step sizes at once.

use super::coin::LIMIT;
use crate::model::common::lanes::{Column, Lanes, WIDTH, splat};

/// Lanes that advance together: enough to keep the processor busy while each waits on itself.
const GROUP: usize = 4;
/// Rounds between looks at whether a group has settled; even, to keep the phase of a swing.
const STRIDE: usize = 8;

/// The end of one path. The two differ where it still swings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ending {
    pub previous: f64,
    pub last: f64,
}

/// One row for each step size, one column for each sensitivity. The digits are those of
/// [`super::coin::Coin::descent_path`].
pub fn phase_map(
    base_bias: f64,
    start: f64,
    sensitivities: &[f64],
    steps: &[f64],
    rounds: usize,
) -> Vec<Ending> {
    let columns = Column::from(sensitivities);
    let mut endings = Vec::with_capacity(steps.len() * sensitivities.len() + GROUP * WIDTH);
    for (row, &step) in steps.iter().enumerate() {
        for lanes in columns.lanes().chunks(GROUP) {
            let mut coins = Coins {
                base_bias: splat(base_bias),
                pull: splat(2.0 * step),
                sensitivities: [Lanes::ZERO; GROUP],
            };
            coins.sensitivities[..lanes.len()].copy_from_slice(lanes);
            let previous = coins.settle([splat(start); GROUP], rounds.saturating_sub(1));
            let last = coins.descend(previous, rounds.min(1));
            let [previous, last]: [[f64; GROUP * WIDTH]; 2] = bytemuck::cast([previous, last]);
            let cells = previous.into_iter().zip(last);
            endings.extend(cells.map(|(previous, last)| Ending { previous, last }));
        }
        endings.truncate((row + 1) * sensitivities.len());
    }
    endings
}

type Thetas = [Lanes; GROUP];

struct Coins {
    base_bias: Lanes,
    pull: Lanes,
    sensitivities: [Lanes; GROUP],
}

impl Coins {
    /// Descends, but skips the strides that remain once one has changed nothing.
    fn settle(&self, mut thetas: Thetas, rounds: usize) -> Thetas {
        for _ in 0..rounds / STRIDE {
            let later = self.descend(thetas, STRIDE);
            if later == thetas {
                break;
            }
            thetas = later;
        }
        self.descend(thetas, rounds % STRIDE)
    }

    fn descend(&self, mut thetas: Thetas, rounds: usize) -> Thetas {
        let [a, b, c, d] = self.sensitivities;
        for _ in 0..rounds {
            thetas = [
                self.step(thetas[0], a),
                self.step(thetas[1], b),
                self.step(thetas[2], c),
                self.step(thetas[3], d),
            ];
        }
        thetas
    }

    #[inline(always)]
    fn step(&self, theta: Lanes, sensitivity: Lanes) -> Lanes {
        let bias = clamped(self.base_bias + sensitivity * theta);
        clamped(theta + self.pull * (bias - theta))
    }
}

#[inline(always)]
fn clamped(value: Lanes) -> Lanes {
    value.fast_min(splat(LIMIT)).fast_max(splat(-LIMIT))
}

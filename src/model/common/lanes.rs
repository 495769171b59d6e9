//! Arithmetic on four people at once.
//!
//! Only exactly rounded operations are used, in a fixed order and never fused, so every platform
//! gives the same digits. The hot loops are written with explicit lanes because a build for size
//! does not vectorise them.

use std::f64::consts::{LN_2, LOG2_E, SQRT_2};
use std::ops::{Deref, DerefMut};
use wide::u64x4;

pub use wide::f64x4 as Lanes;

pub const WIDTH: usize = 4;

/// One number per person, readable as a slice or as lanes. The last lanes are padded with zeros.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Column {
    lanes: Vec<Lanes>,
    people: usize,
}

impl Column {
    pub fn zeros(people: usize) -> Self {
        let lanes = vec![Lanes::ZERO; people.div_ceil(WIDTH)];
        Self { lanes, people }
    }

    pub fn from_fn(people: usize, mut value: impl FnMut(usize) -> f64) -> Self {
        let mut column = Self::zeros(people);
        for (person, slot) in column.iter_mut().enumerate() {
            *slot = value(person);
        }
        column
    }

    pub fn select(&self, people: &[usize]) -> Self {
        let values: &[f64] = self;
        Self::from_fn(people.len(), |index| values[people[index]])
    }

    pub fn lanes(&self) -> &[Lanes] {
        &self.lanes
    }

    /// Whoever writes anything but zero to the padding must call [`Self::clear_padding`].
    pub fn lanes_mut(&mut self) -> &mut [Lanes] {
        &mut self.lanes
    }

    pub fn clear_padding(&mut self) {
        bytemuck::cast_slice_mut(&mut self.lanes)[self.people..].fill(0.0_f64);
    }
}

impl From<&[f64]> for Column {
    fn from(values: &[f64]) -> Self {
        let mut column = Self::zeros(values.len());
        column.copy_from_slice(values);
        column
    }
}

impl Deref for Column {
    type Target = [f64];

    fn deref(&self) -> &[f64] {
        &bytemuck::cast_slice(&self.lanes)[..self.people]
    }
}

impl DerefMut for Column {
    fn deref_mut(&mut self) -> &mut [f64] {
        &mut bytemuck::cast_slice_mut(&mut self.lanes)[..self.people]
    }
}

/// Use this in hot loops. In a build for size, `Lanes::splat`, and any operator that mixes lanes
/// with a plain number, fill memory in a loop and are several times slower.
#[inline(always)]
pub const fn splat(value: f64) -> Lanes {
    Lanes::from_array([value, value, value, value])
}

/// The sum of the lanes; the crate's own reduction adds in an order that depends on the platform.
#[inline(always)]
pub fn total(lanes: Lanes) -> f64 {
    let [a, b, c, d] = lanes.to_array();
    (a + b) + (c + d)
}

/// A loop over the lanes, spelt out because a build for size does not unroll one.
#[inline(always)]
pub fn each_lane(mut visit: impl FnMut(usize)) {
    visit(0);
    visit(1);
    visit(2);
    visit(3);
}

/// The logistic loss of a margin, with its derivatives.
pub struct LogisticLoss {
    /// `ln(1 + exp(-margin))`.
    pub value: Lanes,
    /// Minus the first derivative: `sigmoid(-margin)`.
    pub pull: Lanes,
    /// The second derivative.
    pub curvature: Lanes,
}

/// Accurate to a few units in the last place, and cannot overflow. Unused fields cost nothing.
#[inline(always)]
pub fn logistic_loss(margin: Lanes) -> LogisticLoss {
    loss_from_odds(margin, decay(margin.abs()))
}

#[inline(always)]
fn loss_from_odds(margin: Lanes, odds: Fraction) -> LogisticLoss {
    let (likelier, rarer) = odds.chances();
    let wrong = margin.simd_lt(Lanes::ZERO);
    LogisticLoss {
        value: ln_1p(odds) - (wrong & margin),
        pull: wrong.select(likelier, rarer),
        curvature: likelier * rarer,
    }
}

/// A weighted sum of logistic losses over at most 250 lanes, accurate to about 1e-16 absolutely.
///
/// Nearly always a weight is one of two values, one for each class. People who share a weight
/// need only one logarithm between them, that of a product of chances in [1/2, 1].
pub struct LossSum {
    shared: [f64; 2],
    products: [Lanes; 2],
    rest: Lanes,
}

impl LossSum {
    #[inline(always)]
    pub fn new(shared: [f64; 2]) -> Self {
        Self {
            shared,
            products: [Lanes::ONE, Lanes::ONE],
            rest: Lanes::ZERO,
        }
    }

    /// Returns the unweighted loss, for its derivatives.
    #[inline(always)]
    pub fn add(&mut self, weight: Lanes, margin: Lanes) -> LogisticLoss {
        let odds = decay(margin.abs());
        let first = weight.simd_eq(splat(self.shared[0]));
        let other = weight & !first;
        let second = other.simd_eq(splat(self.shared[1]));
        let (_, rarer) = odds.chances();
        self.products[0] -= self.products[0] * (rarer & first);
        self.products[1] -= self.products[1] * (rarer & second);
        self.rest -= weight * margin.fast_min(Lanes::ZERO);
        let unshared = other & !second;
        if unshared.simd_gt(Lanes::ZERO).any() {
            self.rest += unshared * ln_1p(odds);
        }
        loss_from_odds(margin, odds)
    }

    #[inline(always)]
    pub fn total(self) -> f64 {
        let logarithm = |product: Lanes| {
            let [a, b, c, d] = product.to_array();
            libm::log((a * b) * (c * d))
        };
        total(self.rest)
            - self.shared[0] * logarithm(self.products[0])
            - self.shared[1] * logarithm(self.products[1])
    }
}

/// Accurate to about 1e-16 absolutely, though not relatively near 0.
#[inline(always)]
pub fn tanh(x: Lanes) -> Lanes {
    let Fraction { above, below } = decay(x.abs() * splat(2.0));
    ((below - above) / (below + above)).copysign(x)
}

/// `c[0] + c[1] x + c[2] x^2 + c[3] x^3`.
#[inline(always)]
fn cubic(x: Lanes, square: Lanes, c: [f64; 4]) -> Lanes {
    (x * splat(c[1]) + splat(c[0])) + (x * splat(c[3]) + splat(c[2])) * square
}

/// Left undivided, because every use ends in a division that can take this one's place.
#[derive(Clone, Copy)]
struct Fraction {
    above: Lanes,
    below: Lanes,
}

impl Fraction {
    /// For odds of at most 1, the chances of the likelier and of the rarer outcome.
    #[inline(always)]
    fn chances(self) -> (Lanes, Lanes) {
        let scale = Lanes::ONE / (self.above + self.below);
        (self.below * scale, self.above * scale)
    }
}

struct DecayConstants {
    cap: Lanes,
    log2_e: Lanes,
    /// Adding this rounds to an integer and leaves it, biased as an exponent, in the lowest bits.
    rounder: Lanes,
    /// Minus `ln(2)`, in a short part whose multiples are exact and the rest.
    minus_ln_2: [Lanes; 2],
    /// Padé's [6/6] approximant of `exp(r)` is `p(r) / p(-r)`, where `p` has these and `r^6`.
    /// For `|r| <= ln(2) / 2` it is off by 2e-19.
    pade: [Lanes; 6],
}

static DECAY: DecayConstants = DecayConstants {
    cap: splat(230.0),
    log2_e: splat(LOG2_E),
    rounder: splat(6_755_399_441_055_744.0 + 1023.0),
    minus_ln_2: [
        splat(-0.693_145_751_953_125),
        splat(-1.428_606_820_309_417_3e-6),
    ],
    pade: [
        splat(665_280.0),
        splat(332_640.0),
        splat(75_600.0),
        splat(10_080.0),
        splat(840.0),
        splat(42.0),
    ],
};

/// `exp(-x)` for `x >= 0`, levelling off near 1e-100 so that products never turn subnormal.
#[inline(always)]
fn decay(x: Lanes) -> Fraction {
    // V8 rebuilds a literal vector at every use, which costs more than reading it from memory.
    let constants = std::hint::black_box(&DECAY);
    let (minus_ln_2, pade) = (&constants.minus_ln_2, &constants.pade);
    let x = x.fast_min(constants.cap);
    let rounded = constants.rounder - x * constants.log2_e;
    let exponent = rounded - constants.rounder;
    let r = (exponent * minus_ln_2[0] - x) + exponent * minus_ln_2[1];
    let square = r * r;
    let even = ((square + pade[4]) * square + pade[2]) * square + pade[0];
    let odd = ((square * pade[5] + pade[3]) * square + pade[1]) * r;
    let power: Lanes = bytemuck::cast(bytemuck::cast::<_, u64x4>(rounded) << 52_u32);
    Fraction {
        above: (even + odd) * power,
        below: even - odd,
    }
}

/// `ln(1 + x)` for `x` in [0, 1], by the series of `2 atanh(s)` with `|s| < 0.172`.
#[inline(always)]
fn ln_1p(Fraction { above, below }: Fraction) -> Lanes {
    let halved = above.simd_gt(below * splat(SQRT_2 - 1.0));
    let s = (above - (halved & below)) / (above + (halved & below) + (below + below));
    // The square of a tiny `s` is lost in the sum anyway; its powers would turn subnormal.
    let s2 = s * s + splat(1e-30);
    let s4 = s2 * s2;
    let s8 = s4 * s4;
    let low = cubic(s2, s4, [2.0, 2.0 / 3.0, 2.0 / 5.0, 2.0 / 7.0]);
    let middle = cubic(s2, s4, [2.0 / 9.0, 2.0 / 11.0, 2.0 / 13.0, 2.0 / 15.0]);
    let high = s2 * splat(2.0 / 19.0) + splat(2.0 / 17.0);
    s * (low + s8 * (middle + s8 * high)) + (halved & splat(LN_2))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::common::sigmoid;

    #[test]
    fn the_loss_agrees_with_libm() {
        for step in -20_000..20_000 {
            let margin = f64::from(step) * 0.0107;
            let loss = logistic_loss(splat(margin));
            let value = libm::log1p(libm::exp(-margin));
            assert!((loss.value.to_array()[0] / value - 1.0).abs() < 2e-15);
            assert!((loss.pull.to_array()[3] / sigmoid(-margin) - 1.0).abs() < 2e-15);
        }
    }

    #[test]
    fn shared_and_unshared_weights_give_the_plain_sum() {
        let weights = Lanes::from_array([0.2, 0.5, 0.3, 0.0]);
        for shared in [[0.2, 0.5], [0.2, 0.2], [0.0, 0.3], [0.3, 0.0], [0.7, 0.9]] {
            let (mut sum, mut plain) = (LossSum::new(shared), 0.0);
            for step in -20..20 {
                let margin = Lanes::from_array([0.1, -1.0, 30.0, 2.0]) * f64::from(step);
                plain += total(weights * sum.add(weights, margin).value);
            }
            assert!((sum.total() / plain - 1.0).abs() < 1e-14);
        }
    }

    #[test]
    fn huge_margins_do_not_overflow() {
        let [wrong, right, ..] = logistic_loss(Lanes::from_array([-1e300, 1e300, 0.0, 0.0]))
            .value
            .to_array();
        assert_eq!(wrong, 1e300);
        assert!((0.0..1e-99).contains(&right));
    }
}

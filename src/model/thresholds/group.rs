//! One group's bins, with the running totals that answer any question about a cut-off.

use super::{Confusion, Stretch, TIE, positive_part};

/// A mass of people, split by what they would do with a loan.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Split {
    repay: f64,
    default: f64,
}

impl Split {
    #[inline(always)]
    fn plus(self, other: Self, times: f64) -> Self {
        Self {
            repay: self.repay + other.repay * times,
            default: self.default + other.default * times,
        }
    }

    #[inline(always)]
    fn total(self) -> f64 {
        self.repay + self.default
    }
}

/// `E[max(x - score, 0)]` inside a bin, where it is quadratic in the offset of `x`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Shortfall {
    at_low: f64,
    below: f64,
    half_density: f64,
}

impl Shortfall {
    #[inline(always)]
    fn at(&self, offset: f64) -> f64 {
        self.at_low + offset * (self.below + offset * self.half_density)
    }

    /// The same curve in the bin that starts `width` higher.
    fn next(&self, width: f64, below: f64, density: f64) -> Self {
        Self {
            at_low: self.at(width),
            below,
            half_density: 0.5 * density,
        }
    }
}

/// Totals are kept from both ends, so that "nobody" is exactly 0 on either side of a cut-off.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Bin {
    low: f64,
    width: f64,
    eta: f64,
    density: Split,
    below: Split,
    above: Split,
    shortfall: Shortfall,
    repayers_shortfall: Shortfall,
}

impl Bin {
    /// The bin on top of this one, with `above` still to be filled in.
    fn next(&self, low: f64, width: f64, density: f64, eta: f64) -> Self {
        let below = self.below.plus(self.density, self.width);
        let density = Split {
            repay: density * eta,
            default: density * (1.0 - eta),
        };
        Self {
            low,
            width,
            eta,
            density,
            below,
            above: Split::default(),
            shortfall: self
                .shortfall
                .next(self.width, below.total(), density.total()),
            repayers_shortfall: self.repayers_shortfall.next(
                self.width,
                below.repay,
                density.repay,
            ),
        }
    }
}

/// One group of a [`Population`](super::Population).
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    share: f64,
    mass: Vec<f64>,
    eta: Vec<f64>,
    /// Ends with an empty bin of no width at the top edge, which stands for all higher scores.
    bins: Vec<Bin>,
}

impl Group {
    pub(super) fn new(edges: &[f64], share: f64, mass: Vec<f64>, eta: Vec<f64>) -> Self {
        let mut bins = Vec::with_capacity(edges.len());
        let mut bin = Bin::default();
        for ((pair, &mass), &eta) in edges.windows(2).zip(&mass).zip(&eta) {
            let width = pair[1] - pair[0];
            bin = bin.next(pair[0], width, mass / width, eta);
            bins.push(bin);
        }
        bins.push(bin.next(edges[mass.len()], 0.0, 0.0, bin.eta));

        let mut above = Split::default();
        for bin in bins.iter_mut().rev() {
            bin.above = above;
            above = above.plus(bin.density, bin.width);
        }
        Self {
            share,
            mass,
            eta,
            bins,
        }
    }

    /// This group's part of the population.
    pub fn share(&self) -> f64 {
        self.share
    }

    /// The part of the group in each bin.
    pub fn mass(&self) -> &[f64] {
        &self.mass
    }

    /// The chance of repaying in each bin.
    pub fn eta(&self) -> &[f64] {
        &self.eta
    }

    /// The part of the group that would repay.
    pub fn base_rate(&self) -> f64 {
        self.bins[self.mass.len()].below.repay
    }

    /// The bins that have people in them, by rising score.
    pub fn stretches(&self) -> Vec<Stretch> {
        let peopled = self
            .bins
            .iter()
            .zip(&self.mass)
            .filter(|(_, mass)| **mass > 0.0);
        let stretch = |(bin, &mass): (&Bin, &f64)| Stretch {
            from: bin.low,
            to: bin.low + bin.width,
            mass,
            repayment: bin.eta,
        };
        peopled.map(stretch).collect()
    }

    /// Whether, among the scores that people have, a higher one is never worse.
    pub fn has_increasing_eta(&self) -> bool {
        self.stretches()
            .is_sorted_by_key(|stretch| stretch.repayment)
    }

    /// An edge belongs to the bin above it, and a score off the scale to the nearest bin.
    pub fn eta_at(&self, score: f64) -> f64 {
        self.place(score).eta()
    }

    /// What accepting every score from `cutoff` up does to this group.
    pub fn confusion(&self, cutoff: f64) -> Confusion {
        self.place(cutoff).confusion()
    }

    /// The highest cut-off on the scale that accepts this part of the group.
    /// A rate within rounding of an edge's gives exactly that edge.
    pub fn cutoff_for_rate(&self, rate: f64) -> f64 {
        let rate = rate.min(self.confusion(self.bins[0].low).rate());
        let index = self
            .bins
            .partition_point(|bin| bin.above.total() >= rate - TIE);
        let bin = &self.bins[index.min(self.mass.len())];
        let surplus = bin.above.plus(bin.density, bin.width).total() - rate;
        if surplus > TIE && bin.width > 0.0 {
            bin.low + surplus / bin.density.total()
        } else {
            bin.low
        }
    }

    /// The part of each bin that a cut-off accepts.
    pub fn chances(&self, cutoff: f64) -> Vec<f64> {
        let bins = self.bins[..self.mass.len()].iter();
        bins.map(|bin| 1.0 - Place::new(bin, cutoff).inside() / bin.width)
            .collect()
    }

    pub(super) fn place(&self, score: f64) -> Place<'_> {
        let index = self.bins.partition_point(|bin| bin.low <= score);
        Place::new(&self.bins[index.saturating_sub(1)], score)
    }

    pub(super) fn cursor(&self) -> Cursor<'_> {
        Cursor {
            bins: &self.bins,
            index: 0,
        }
    }
}

/// A score, located in its bin.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    bin: &'a Bin,
    offset: f64,
}

// The release profile optimises for size, and would leave these as calls in the sweeps.
impl<'a> Place<'a> {
    #[inline(always)]
    fn new(bin: &'a Bin, score: f64) -> Self {
        let offset = positive_part(score - bin.low);
        Self { bin, offset }
    }

    #[inline(always)]
    fn inside(self) -> f64 {
        if self.offset < self.bin.width {
            self.offset
        } else {
            self.bin.width
        }
    }

    pub fn eta(self) -> f64 {
        self.bin.eta
    }

    /// People per unit of score.
    pub fn density(self) -> f64 {
        self.bin.density.total()
    }

    #[inline(always)]
    pub fn confusion(self) -> Confusion {
        let (bin, inside) = (self.bin, self.inside());
        let accepted = bin.above.plus(bin.density, bin.width - inside);
        let rejected = bin.below.plus(bin.density, inside);
        Confusion {
            true_positive: accepted.repay,
            false_positive: accepted.default,
            false_negative: rejected.repay,
            true_negative: rejected.default,
        }
    }

    /// `E[max(this score - score, 0)]` over the group.
    #[inline(always)]
    pub fn shortfall(self) -> f64 {
        self.bin.shortfall.at(self.offset)
    }

    /// The part of [`Self::shortfall`] that belongs to people who would repay.
    pub fn repayers_shortfall(self) -> f64 {
        self.bin.repayers_shortfall.at(self.offset)
    }
}

/// Locates scores by walking from the last one: constant time each when they are sorted.
pub(super) struct Cursor<'a> {
    bins: &'a [Bin],
    index: usize,
}

impl<'a> Cursor<'a> {
    #[inline(always)]
    pub fn seek(&mut self, score: f64) -> Place<'a> {
        while self.index + 1 < self.bins.len() && self.bins[self.index + 1].low <= score {
            self.index += 1;
        }
        while self.bins[self.index].low > score && self.index > 0 {
            self.index -= 1;
        }
        Place::new(&self.bins[self.index], score)
    }
}

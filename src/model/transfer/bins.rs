//! Cutting a line into bins, and finding a value's bin in constant time.

use crate::model::common::lanes::{Lanes, WIDTH, splat};

/// Cells of the look-up table for each cut: enough that a cell seldom holds two cuts.
const CELLS_PER_CUT: usize = 8;

/// Bin `k` runs from the threshold of classifier `k`, inclusive, to that of the next.
#[derive(Clone, Debug, PartialEq)]
pub struct Bins {
    /// The ascending cuts, then a NaN, which no value reaches and so ends every search.
    cuts: Vec<f64>,
    /// For each cell of an even grid, how many cuts lie in earlier cells.
    first_guess: Vec<u32>,
    origin: Lanes,
    cells_per_unit: Lanes,
    last_cell: Lanes,
}

impl Bins {
    /// One more bin than there are cuts, which may come in any order and may be infinite.
    pub fn new(mut cuts: Vec<f64>) -> Self {
        cuts.retain(|cut| !cut.is_nan());
        cuts.sort_unstable_by(f64::total_cmp);
        let mut finite = cuts.iter().copied().filter(|cut| cut.is_finite());
        let first = finite.next().unwrap_or(0.0);
        let span = finite.next_back().map_or(0.0, |last| last - first);
        let cells = CELLS_PER_CUT * cuts.len() + 1;
        let mut bins = Self {
            cuts: Vec::new(),
            first_guess: vec![0; cells + 1],
            // The grid overhangs the cuts, because values often pile up just beyond them.
            origin: splat(first - span / 2.0),
            cells_per_unit: splat(cells as f64 / (2.0 * span).max(1e-9)),
            last_cell: splat(cells as f64),
        };
        let mut filled = 0;
        for (earlier, &cut) in cuts.iter().enumerate() {
            let end = bins.cells(splat(cut))[0] + 1;
            bins.first_guess[filled..end].fill(earlier as u32);
            filled = end;
        }
        bins.first_guess[filled..].fill(cuts.len() as u32);
        cuts.push(f64::NAN);
        Self { cuts, ..bins }
    }

    /// Equal bins on [0, 1]; the two outer ones also take what lies beyond.
    pub fn equal(count: usize) -> Self {
        Self::new((1..count).map(|k| k as f64 / count as f64).collect())
    }

    /// The same bins for log-odds, which spares a sigmoid for each person.
    pub fn on_log_odds(&self) -> Self {
        let log_odds = |cut: &f64| {
            let chance = cut.clamp(0.0, 1.0);
            libm::log(chance / (1.0 - chance))
        };
        Self::new(self.cuts().iter().map(log_odds).collect())
    }

    pub fn count(&self) -> usize {
        self.cuts.len()
    }

    pub fn cuts(&self) -> &[f64] {
        &self.cuts[..self.cuts.len() - 1]
    }

    /// The least value that a classifier accepts: infinite for the first and the last.
    pub fn threshold(&self, classifier: usize) -> f64 {
        match classifier.checked_sub(1) {
            None => f64::NEG_INFINITY,
            Some(cut) => self.cuts().get(cut).copied().unwrap_or(f64::INFINITY),
        }
    }

    /// How many cuts are at or below the value.
    #[inline(always)]
    pub fn of(&self, value: f64) -> usize {
        self.search(self.cells(splat(value))[0], value)
    }

    /// The same for four values.
    #[inline(always)]
    pub fn of_lanes(&self, values: Lanes) -> [usize; WIDTH] {
        let (cells, values) = (self.cells(values), values.to_array());
        [
            self.search(cells[0], values[0]),
            self.search(cells[1], values[1]),
            self.search(cells[2], values[2]),
            self.search(cells[3], values[3]),
        ]
    }

    #[inline(always)]
    fn search(&self, cell: usize, value: f64) -> usize {
        let mut bin = self.first_guess[cell] as usize;
        // The first step is a coin toss for the branch predictor, so it is taken without a branch.
        bin += usize::from(value >= self.cuts[bin]);
        while value >= self.cuts[bin] {
            bin += 1;
        }
        bin
    }

    #[inline(always)]
    fn cells(&self, values: Lanes) -> [usize; WIDTH] {
        // Adding this rounds to an integer in the lowest bits, sooner than a cast would.
        const ROUNDER: Lanes = splat((1_u64 << 52) as f64);
        let places = (values - self.origin) * self.cells_per_unit;
        let inside = (places & places.simd_gt(Lanes::ZERO)).fast_min(self.last_cell);
        let cells: [u64; WIDTH] = bytemuck::cast(inside + ROUNDER);
        let low = |lane: usize| cells[lane] as u32 as usize;
        [low(0), low(1), low(2), low(3)]
    }
}

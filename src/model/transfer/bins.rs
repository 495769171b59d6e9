//! Cutting a line into bins, and finding a value's bin in constant time.

/// Cells of the look-up table for each cut: enough that a cell seldom holds two cuts.
const CELLS_PER_CUT: usize = 8;

/// Bin `k` runs from the threshold of classifier `k`, inclusive, to that of the next.
#[derive(Clone, Debug, PartialEq)]
pub struct Bins {
    /// The ascending cuts, then a NaN, which no value reaches and so ends every search.
    cuts: Vec<f64>,
    /// For each cell of an even grid, how many cuts lie in earlier cells.
    first_guess: Vec<u32>,
    origin: f64,
    cells_per_unit: f64,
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
            origin: first - span / 2.0,
            cells_per_unit: cells as f64 / (2.0 * span).max(1e-9),
        };
        let mut earlier = 0;
        for cell in 0..=cells {
            while cuts.get(earlier).is_some_and(|&cut| bins.cell(cut) < cell) {
                earlier += 1;
            }
            bins.first_guess[cell] = earlier as u32;
        }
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
        let mut bin = self.first_guess[self.cell(value)] as usize;
        // The first step is a coin toss for the branch predictor, so it is taken without a branch.
        bin += usize::from(value >= self.cuts[bin]);
        while value >= self.cuts[bin] {
            bin += 1;
        }
        bin
    }

    #[inline(always)]
    fn cell(&self, value: f64) -> usize {
        let cell = ((value - self.origin) * self.cells_per_unit) as i32;
        (cell.max(0) as usize).min(self.first_guess.len() - 1)
    }
}

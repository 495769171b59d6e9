//! How far demographic parity can drift when two groups shift under fixed rules.
//!
//! The setting is that of Chen, Raab, Wang and Liu 2022; the radii are derived here.

use super::bounds::ImportanceWeights;
use super::histogram::Histogram;
use super::label_shift::Rates;

/// One group's acceptance rate before and after its shift.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GroupShift {
    pub before: f64,
    pub after: f64,
    /// At least the change, from the size of the shift alone.
    pub radius: f64,
    pub size: ShiftSize,
}

/// What a radius is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ShiftSize {
    Covariate(ImportanceWeights),
    Label { change: f64, separation: f64 },
}

/// The masses of the bins after the strategic response, with a budget counted in bins. Those
/// who would pass the top of the scale stop there.
pub fn responded(masses: &[f64], classifier: usize, budget: f64) -> Vec<f64> {
    let mut after = masses.to_vec();
    if classifier >= masses.len() {
        return after;
    }
    for (origin, mass) in masses[..classifier].iter().enumerate() {
        let spare = budget - ((classifier - origin) as f64 - 0.5);
        // The chance of moving, spare / budget, is spread evenly over `spare` bins.
        for step in 0..spare.ceil() as usize {
            let movers = mass * (spare - step as f64).min(1.0) / budget;
            after[origin] -= movers;
            after[(classifier + step).min(masses.len() - 1)] += movers;
        }
    }
    after
}

impl GroupShift {
    /// The bins take new masses. The rate b changes by Cov(ω, accept), which is at most
    /// sqrt(b(1 − b)·Var ω); mass ρ in bins that were empty adds at most ρ·max(b, 1 − b).
    /// `None` if the bins do not match.
    pub fn covariate(source: &Histogram, classifier: usize, masses: &[f64]) -> Option<Self> {
        let before = source.profile().confusion(classifier).rate();
        let rejected: f64 = source.score_masses().iter().take(classifier).sum();
        let weights = ImportanceWeights::of_masses(&source.score_masses(), masses);
        (masses.len() == source.bins()).then(|| Self {
            before,
            after: masses.iter().skip(classifier).fold(0.0, |sum, m| sum + m),
            radius: (before * rejected).sqrt() * weights.deviation
                + weights.escaped * before.max(rejected),
            size: ShiftSize::Covariate(weights),
        })
    }

    /// The share of positives changes, and the rate with it, by exactly the radius.
    /// `None` unless both labels occur.
    pub fn label(source: &Histogram, classifier: usize, positive_rate: f64) -> Option<Self> {
        let confusion = source.profile().confusion(classifier);
        let rates = Rates::of(&confusion)?;
        let (change, separation) = (
            (positive_rate - confusion.base_rate()).abs(),
            rates.separation(),
        );
        Some(Self {
            before: confusion.rate(),
            after: rates.confusion(positive_rate).rate(),
            radius: change * separation,
            size: ShiftSize::Label { change, separation },
        })
    }

    /// b·Var ω, which the code of Chen et al. takes for the covariate radius. It is no bound.
    pub fn published_radius(&self) -> Option<f64> {
        match self.size {
            ShiftSize::Covariate(weights) => {
                Some(self.before * weights.deviation * weights.deviation)
            }
            ShiftSize::Label { .. } => None,
        }
    }
}

/// The difference between two groups' acceptance rates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ParityGap {
    pub before: f64,
    pub after: f64,
    /// At least the gap after, by the triangle inequality.
    pub upper: f64,
    /// The same with [`GroupShift::published_radius`].
    pub published: Option<f64>,
}

impl ParityGap {
    pub fn between(first: &GroupShift, second: &GroupShift) -> Self {
        let before = (first.before - second.before).abs();
        Self {
            before,
            after: (first.after - second.after).abs(),
            upper: before + first.radius + second.radius,
            published: (first.published_radius().zip(second.published_radius()))
                .map(|(one, other)| before + one + other),
        }
    }
}

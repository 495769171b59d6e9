//! Delayed impact (Liu et al. 2018): what lending does to a group's mean score.
//!
//! Unlike theirs, the new scores are not clamped to the scale.

use super::{Confusion, Group, Population, TIE, positive_part, tied_for_best};

/// A repaid loan raises the borrower's score by `gain`; a default lowers it by `loss`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScoreChange {
    pub gain: f64,
    pub loss: f64,
}

impl ScoreChange {
    /// The change in the whole group's mean score under any policy.
    pub fn impact(&self, confusion: &Confusion) -> f64 {
        self.gain * confusion.true_positive - self.loss * confusion.false_positive
    }

    /// The eta at which a loan leaves a borrower's expected score as it was.
    pub fn break_even(&self) -> f64 {
        self.loss / (self.gain + self.loss)
    }

    /// Where a cut-off puts a group on its outcome curve.
    pub fn at_cutoff(&self, group: &Group, cutoff: f64) -> ImpactPoint {
        let confusion = group.confusion(cutoff);
        ImpactPoint {
            cutoff,
            rate: confusion.rate(),
            impact: self.impact(&confusion),
        }
    }

    /// Where lending from the top score down to a rate puts a group.
    pub fn at_rate(&self, group: &Group, rate: f64) -> ImpactPoint {
        self.at_cutoff(group, group.cutoff_for_rate(rate))
    }

    pub fn outcome_curve(&self, population: &Population, group: usize) -> OutcomeCurve {
        let group = &population.groups()[group];
        let edges = population.edges().iter().rev();
        let points: Vec<ImpactPoint> = edges.map(|&edge| self.at_cutoff(group, edge)).collect();
        let impacts: Vec<f64> = points.iter().map(|point| point.impact).collect();
        let tolerance = TIE * (self.gain.abs() + self.loss.abs());
        let peak = tied_for_best(&impacts, tolerance).next().unwrap_or(0);
        let mut segments = points[peak..].windows(2);
        let harm_rate = segments
            .find(|pair| pair[1].impact < -tolerance)
            .map(|pair| {
                let remaining = positive_part(pair[0].impact);
                pair[0].rate
                    + (pair[1].rate - pair[0].rate) * remaining / (remaining - pair[1].impact)
            });
        OutcomeCurve {
            peak: points[peak],
            harm_rate,
            points,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ImpactPoint {
    pub cutoff: f64,
    pub rate: f64,
    pub impact: f64,
}

/// Impact against acceptance rate, lending from the top score down.
#[derive(Clone, Debug, PartialEq)]
pub struct OutcomeCurve {
    /// One for each edge, by rising rate; the curve is straight between them.
    pub points: Vec<ImpactPoint>,
    /// Of tied peaks, the one with the smallest rate.
    pub peak: ImpactPoint,
    /// The first rate from the peak on past which impact is negative.
    pub harm_rate: Option<f64>,
}

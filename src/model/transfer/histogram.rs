//! A distribution over (score bin, label).
//!
//! With K bins there are K + 1 classifiers: classifier `k` accepts bins `k` and above.

use super::density::truncated_normal_masses;
use crate::model::common::lanes::{Column, Lanes, splat};
use crate::model::common::sums::{pool, ratio};
use crate::model::thresholds::Confusion;
use serde::{Deserialize, Serialize};

/// The mass of each label in each bin; together they sum to 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Histogram {
    pub negative: Vec<f64>,
    pub positive: Vec<f64>,
}

impl Histogram {
    pub fn empty(bins: usize) -> Self {
        Self {
            negative: vec![0.0; bins],
            positive: vec![0.0; bins],
        }
    }

    /// Each label's scores are normal, cut to [0, 1]. `means` has the negatives' first.
    pub fn from_normals(bins: usize, positive_rate: f64, means: [f64; 2], deviation: f64) -> Self {
        let [negative, positive] = means.map(|mean| truncated_normal_masses(bins, mean, deviation));
        Self { negative, positive }.with_positive_rate(positive_rate)
    }

    /// Scales counts or unnormalised masses to sum to 1; `None` if there is nobody.
    pub fn normalised(&self) -> Option<Self> {
        let scale = ratio(1.0, self.score_masses().iter().sum())?;
        Some(self.scaled(scale, scale))
    }

    pub fn bins(&self) -> usize {
        self.negative.len()
    }

    /// Each run of `width` bins becomes one.
    pub fn merged(&self, width: usize) -> Self {
        let merge = |masses: &[f64]| masses.chunks(width).map(|run| run.iter().sum()).collect();
        Self {
            negative: merge(&self.negative),
            positive: merge(&self.positive),
        }
    }

    pub fn positive_rate(&self) -> f64 {
        self.positive.iter().sum()
    }

    /// The mass of each bin, whatever the label.
    pub fn score_masses(&self) -> Vec<f64> {
        self.cells().map(|(no, yes)| no + yes).collect()
    }

    /// The mass in the middle half of the bins.
    pub fn middle_mass(&self) -> f64 {
        let quarter = self.bins() / 4;
        self.score_masses()[quarter..self.bins() - quarter]
            .iter()
            .sum()
    }

    /// Label shift: each label keeps its shape. A label that never occurs stays absent.
    pub fn with_positive_rate(&self, rate: f64) -> Self {
        self.scaled(
            ratio(1.0 - rate, self.negative.iter().sum()).unwrap_or(0.0),
            ratio(rate, self.positive_rate()).unwrap_or(0.0),
        )
    }

    /// Covariate shift: each bin keeps its share of positives, taken as a half where it was empty.
    pub fn with_score_masses(&self, masses: &[f64]) -> Self {
        let mut shifted = Self::empty(self.bins());
        for (bin, ((no, yes), &mass)) in self.cells().zip(masses).enumerate() {
            shifted.add(bin, mass, ratio(yes, no + yes).unwrap_or(0.5));
        }
        shifted
    }

    /// Takes in another sample on the same bins, which makes up `share` of the two together.
    pub fn pool(&mut self, other: &Self, share: f64) {
        pool(&mut self.negative, &other.negative, share);
        pool(&mut self.positive, &other.positive, share);
    }

    /// The greatest density that either label has by itself, on equal bins of [0, 1]. No label
    /// shift can exceed it.
    pub fn tallest_label(&self) -> f64 {
        let peak = |masses: &[f64]| {
            let tallest = masses.iter().copied().fold(0.0, f64::max);
            ratio(tallest, masses.iter().sum()).unwrap_or(0.0)
        };
        peak(&self.negative).max(peak(&self.positive)) * self.bins() as f64
    }

    /// What every classifier does on this distribution.
    pub fn profile(&self) -> Profile {
        let mut totals = [(); 2].map(|()| Column::zeros(self.bins() + 1));
        let [negative, positive] = totals.each_mut().map(|totals| &mut totals[1..]);
        let mut sums = (0.0, 0.0);
        for (bin, (no, yes)) in self.cells().enumerate() {
            sums = (sums.0 + no, sums.1 + yes);
            (negative[bin], positive[bin]) = sums;
        }
        let [rejected_negative, rejected_positive] = totals;
        Profile {
            rejected_negative,
            rejected_positive,
        }
    }

    /// Adds a mass of people whose label is positive with the given chance.
    #[inline(always)]
    pub(super) fn add(&mut self, bin: usize, mass: f64, chance: f64) {
        self.negative[bin] += mass * (1.0 - chance);
        self.positive[bin] += mass * chance;
    }

    /// The negative and positive mass of each bin.
    pub(super) fn cells(&self) -> impl Iterator<Item = (f64, f64)> {
        let pairs = self.negative.iter().zip(&self.positive);
        pairs.map(|(&no, &yes)| (no, yes))
    }

    fn scaled(&self, negative: f64, positive: f64) -> Self {
        Self {
            negative: self.negative.iter().map(|mass| mass * negative).collect(),
            positive: self.positive.iter().map(|mass| mass * positive).collect(),
        }
    }
}

impl Confusion {
    /// The part that is classified wrongly.
    pub fn error(&self) -> f64 {
        self.false_positive + self.false_negative
    }
}

/// A histogram's running totals, which give any classifier's confusion table in constant time.
#[derive(Clone, Debug, PartialEq)]
pub struct Profile {
    rejected_negative: Column,
    rejected_positive: Column,
}

impl Profile {
    /// A classifier past the last one accepts nobody, as the last one does.
    pub fn confusion(&self, classifier: usize) -> Confusion {
        let last = self.rejected_negative.len() - 1;
        let true_negative = self.rejected_negative[classifier.min(last)];
        let false_negative = self.rejected_positive[classifier.min(last)];
        Confusion {
            true_positive: self.rejected_positive[last] - false_negative,
            false_positive: self.rejected_negative[last] - true_negative,
            false_negative,
            true_negative,
        }
    }

    /// Every classifier's error.
    pub fn errors(&self) -> Vec<f64> {
        let classifiers = 0..self.rejected_negative.len();
        classifiers.map(|k| self.confusion(k).error()).collect()
    }

    /// How far apart two distributions on the same bins are, in the eyes of threshold rules.
    pub fn distance(&self, other: &Self) -> Distance {
        // The padding's zeros repeat the first classifier, which rejects nobody.
        let (mut least_error, mut lowest, mut highest) =
            (splat(f64::INFINITY), Lanes::ZERO, Lanes::ZERO);
        let ours = self
            .rejected_negative
            .lanes()
            .iter()
            .zip(self.rejected_positive.lanes());
        let theirs = other
            .rejected_negative
            .lanes()
            .iter()
            .zip(other.rejected_positive.lanes());
        for ((&no, &yes), (&other_no, &other_yes)) in ours.zip(theirs) {
            let gap = (yes + no) - (other_yes + other_no);
            least_error = least_error.fast_min((yes - no) + (other_yes - other_no));
            (lowest, highest) = (lowest.fast_min(gap), highest.fast_max(gap));
        }
        let least = |lanes: Lanes| lanes.to_array().into_iter().fold(f64::INFINITY, f64::min);
        let (least_error, lowest, highest) = (
            least(least_error),
            least(lowest),
            -least(Lanes::ZERO - highest),
        );
        Distance {
            joint_error: least_error + self.confusion(0).error() + other.confusion(0).error(),
            divergence: 2.0 * (highest - lowest),
        }
    }
}

/// The two terms of the bounds of Ben-David et al. 2010.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Distance {
    /// λ: the least sum of errors that one classifier makes on the two distributions.
    pub joint_error: f64,
    /// The H×H divergence. Two thresholds disagree on an interval, so it is twice the largest
    /// difference in an interval's mass.
    pub divergence: f64,
}

//! Strategic response, solved exactly (thesis 3.4.3).
//!
//! Features are uniform on [0, 1]. Someone less than the budget B below the threshold τ moves
//! with chance 1 − (τ − x)/B, to a uniform point between τ and x + B. The label is drawn at the
//! new feature, so this is a covariate shift.

use super::bounds::{Anchors, GeneralBounds, ImportanceWeights, WeightBound};
use super::curves::{ANY_CLASSIFIER, ErrorCurves, Optima};
use super::histogram::Histogram;
use super::survey::{Rule, Survey};
use crate::model::common::sums::prefix_sums;

pub const LARGEST_BUDGET: f64 = 0.5;

/// Dividing by a smaller budget would add more rounding error than the whole shift is worth.
const SMALLEST_BUDGET: f64 = 1e-8;

/// What one person does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Response {
    AlreadyAccepted,
    OutOfReach,
    Fails { chance: f64 },
    Moves { chance: f64, to: f64 },
}

/// Every method holds its threshold within [B, 1 − B], where the closed forms are valid.
#[derive(Clone, Debug, PartialEq)]
pub struct Strategic {
    /// η = P(y = 1 | x), on equal cells of [0, 1].
    qualification: Vec<f64>,
    /// The integrals of η and of x·η up to each cell's edge.
    mass_below: Vec<f64>,
    moment_below: Vec<f64>,
    budget: f64,
}

impl Strategic {
    /// `None` without a cell, with a chance outside [0, 1] or with a budget outside [0, 1/2].
    pub fn new(qualification: &[f64], budget: f64) -> Option<Self> {
        let valid = !qualification.is_empty()
            && qualification.iter().all(|eta| (0.0..=1.0).contains(eta))
            && (0.0..=LARGEST_BUDGET).contains(&budget);
        let width = 1.0 / qualification.len() as f64;
        let moment = |(cell, eta): (usize, &f64)| eta * width * (cell as f64 + 0.5) * width;
        valid.then(|| Self {
            qualification: qualification.to_vec(),
            mass_below: prefix_sums(qualification.iter().map(|eta| eta * width)),
            moment_below: prefix_sums(qualification.iter().enumerate().map(moment)),
            budget: if budget < SMALLEST_BUDGET {
                0.0
            } else {
                budget
            },
        })
    }

    pub fn budget(&self) -> f64 {
        self.budget
    }

    /// The nearest threshold in [B, 1 − B].
    pub fn held(&self, threshold: f64) -> f64 {
        threshold.clamp(self.budget, 1.0 - self.budget)
    }

    /// P(y = 1 | x).
    pub fn qualification(&self, feature: f64) -> f64 {
        self.qualification[self.cell(feature)]
    }

    /// `luck` and `landing` are the person's own uniform draws, kept from one threshold to the next.
    pub fn respond(&self, threshold: f64, feature: f64, luck: f64, landing: f64) -> Response {
        let threshold = self.held(threshold);
        let spare = feature + self.budget - threshold;
        if feature >= threshold {
            return Response::AlreadyAccepted;
        }
        if spare <= 0.0 {
            return Response::OutOfReach;
        }
        let chance = spare / self.budget;
        if luck < chance {
            let to = threshold + landing * spare;
            Response::Moves { chance, to }
        } else {
            Response::Fails { chance }
        }
    }

    /// The importance weight ω, which is also the induced density.
    pub fn weight(&self, threshold: f64, feature: f64) -> f64 {
        let threshold = self.held(threshold);
        if (threshold - self.budget..threshold).contains(&feature) {
            (threshold - feature) / self.budget
        } else if (threshold..threshold + self.budget).contains(&feature) {
            2.0 - (feature - threshold) / self.budget
        } else {
            1.0
        }
    }

    /// The variance of ω, whatever the threshold.
    pub fn weight_variance(&self) -> f64 {
        2.0 * self.budget / 3.0
    }

    pub fn source_error(&self, threshold: f64) -> f64 {
        let threshold = self.held(threshold);
        let missed = self.integrals(threshold).mass;
        let found = self.mass_below[self.qualification.len()] - missed;
        (missed + (1.0 - threshold) - found).max(0.0)
    }

    pub fn induced_error(&self, threshold: f64) -> f64 {
        let (threshold, budget) = (self.held(threshold), self.budget);
        if budget == 0.0 {
            return self.source_error(threshold);
        }
        // ω − 1 falls with slope 1/B on both sides, and is 0 at the far end of each.
        let positives_gained = |from: f64, to: f64, far_end: f64| {
            let (from, to) = (self.integrals(from), self.integrals(to));
            (far_end * (to.mass - from.mass) - (to.moment - from.moment)) / budget
        };
        let below = positives_gained(threshold - budget, threshold, threshold - budget);
        let above = positives_gained(threshold, threshold + budget, threshold + budget);
        let movers = budget / 2.0;
        (self.source_error(threshold) + below + movers - above).max(0.0)
    }

    /// Proposition 3.4.1: the source's mistakes, each weighted by ω. It equals the induced
    /// error, but is reached by another route, so that comparing the two is a real check.
    pub fn reweighted_error(&self, threshold: f64) -> f64 {
        let threshold = self.held(threshold);
        let weighted_loss = |piece: &[f64]| {
            let middle = (piece[0] + piece[1]) / 2.0;
            let eta = self.qualification(middle);
            let loss = if middle < threshold { eta } else { 1.0 - eta };
            (piece[1] - piece[0]) * self.weight(threshold, middle) * loss
        };
        self.pieces(&[threshold])
            .windows(2)
            .map(weighted_loss)
            .sum()
    }

    pub fn errors(&self, thresholds: &[f64]) -> ErrorCurves {
        ErrorCurves {
            source: thresholds.iter().map(|&t| self.source_error(t)).collect(),
            induced: thresholds.iter().map(|&t| self.induced_error(t)).collect(),
        }
    }

    /// The exact best thresholds; ties go to the lowest.
    pub fn optima(&self) -> Optima<f64> {
        // Between these knots the source error is linear and the induced error quadratic.
        let knots = self.cell_edges().flat_map(|edge| self.reach(edge));
        let mut candidates = ascending(knots.map(|knot| self.held(knot)).collect());
        let vertices: Vec<f64> = (candidates.windows(2))
            .filter_map(|piece| self.vertex(piece[0], piece[1]))
            .collect();
        candidates.extend(vertices);
        let candidates = ascending(candidates);
        let best = self.errors(&candidates).optima(ANY_CLASSIFIER);
        let best = best.expect("the ends of the range are candidates");
        Optima {
            source_best: candidates[best.source_best],
            induced_best: candidates[best.induced_best],
            regret: best.regret,
        }
    }

    /// Theorem 3.4.2, which here is 2·sqrt(2B/3 · source error of h_T). Proposition 3.4.7
    /// prints half of it, which does not follow from the theorem.
    pub fn weight_bound(&self, induced_best: f64) -> WeightBound {
        let weights = ImportanceWeights {
            mean: 1.0,
            deviation: self.weight_variance().sqrt(),
            escaped: 0.0,
        };
        WeightBound::new(weights, weights, self.source_error(induced_best))
    }

    /// The two best rules, and `steps + 1` evenly spaced ones.
    pub fn survey(&self, steps: usize) -> Survey {
        let best = self.optima();
        let rule = |threshold| self.rule(threshold, best.induced_best);
        let stride = (1.0 - 2.0 * self.budget) / steps.max(1) as f64;
        let thresholds = (0..=steps).map(|step| self.budget + stride * step as f64);
        let thresholds = thresholds.chain([best.source_best, best.induced_best]);
        Survey {
            rules: ascending(thresholds.collect())
                .into_iter()
                .map(rule)
                .collect(),
            source_best: rule(best.source_best),
            induced_best: rule(best.induced_best),
            weight_bound: self.weight_bound(best.induced_best),
        }
    }

    pub fn general_bounds(&self, threshold: f64, induced_best: f64) -> GeneralBounds {
        self.rule(threshold, induced_best).bounds
    }

    /// Exact: every extreme that the bounds seek lies at the edge of a piece.
    pub fn rule(&self, threshold: f64, induced_best: f64) -> Rule {
        let (threshold, induced_best) = (self.held(threshold), self.held(induced_best));
        let edges = self.pieces(&[threshold, induced_best]);
        let source = self.histogram(&edges, None);
        let classifier = edges.partition_point(|&edge| edge < threshold);
        let induced = self.histogram(&edges, Some(threshold));
        Rule {
            threshold,
            before: source.profile().confusion(classifier),
            after: induced.profile().confusion(classifier),
            bounds: Anchors::new(&source, &self.histogram(&edges, Some(induced_best)))
                .bounds(classifier, &induced),
        }
    }

    /// Ascending edges between which η is constant and each threshold's ω is linear.
    pub fn pieces(&self, thresholds: &[f64]) -> Vec<f64> {
        let kinks = thresholds.iter().flat_map(|&t| self.reach(self.held(t)));
        ascending(self.cell_edges().chain(kinks).collect())
    }

    /// The source, or the population that a threshold creates. Exact on that threshold's pieces.
    pub fn histogram(&self, edges: &[f64], deployed: Option<f64>) -> Histogram {
        let mut histogram = Histogram::empty(edges.len().saturating_sub(1));
        for (bin, piece) in edges.windows(2).enumerate() {
            let middle = (piece[0] + piece[1]) / 2.0;
            let density = deployed.map_or(1.0, |threshold| self.weight(threshold, middle));
            let mass = density * (piece[1] - piece[0]);
            histogram.add(bin, mass, self.qualification(middle));
        }
        histogram
    }

    /// Where the induced error has a minimum strictly inside one of its quadratic pieces.
    fn vertex(&self, from: f64, to: f64) -> Option<f64> {
        let middle = (from + to) / 2.0;
        let [left, centre, right] = [from, middle, to].map(|t| self.induced_error(t));
        let curvature = left - 2.0 * centre + right;
        let vertex = middle + (to - from) * (left - right) / (4.0 * curvature);
        // A vertex that rounding has nudged off a knot would win the tie against it.
        (curvature > 0.0 && from + 1e-9 < vertex && vertex < to - 1e-9).then_some(vertex)
    }

    fn reach(&self, centre: f64) -> [f64; 3] {
        [centre - self.budget, centre, centre + self.budget]
    }

    fn cell_edges(&self) -> impl Iterator<Item = f64> {
        let cells = self.qualification.len();
        (0..=cells).map(move |edge| edge as f64 / cells as f64)
    }

    fn cell(&self, feature: f64) -> usize {
        let cells = self.qualification.len();
        ((feature * cells as f64) as usize).min(cells - 1)
    }

    fn integrals(&self, up_to: f64) -> Integrals {
        let cell = self.cell(up_to);
        let edge = cell as f64 / self.qualification.len() as f64;
        let rest = self.qualification[cell] * (up_to - edge);
        Integrals {
            mass: self.mass_below[cell] + rest,
            moment: self.moment_below[cell] + rest * (edge + up_to) / 2.0,
        }
    }
}

/// Of η and of x·η, from 0.
struct Integrals {
    mass: f64,
    moment: f64,
}

fn ascending(mut values: Vec<f64>) -> Vec<f64> {
    values.sort_unstable_by(f64::total_cmp);
    values.dedup();
    values
}

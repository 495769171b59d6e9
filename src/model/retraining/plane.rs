//! A linear rule in any number of features, seen without loss on a plane.
//!
//! The first axis combines the strategic features as the rule weighs them, and the second the
//! rest. The rule's boundary is then a line, and every response is along the first axis.

pub struct Plane {
    /// The length of the rule's weights along each axis; negative once they have turned round.
    pub weights: [f64; 2],
    pub intercept: f64,
    /// Each feature's axis, and its part in that axis's unit vector.
    shares: Vec<(usize, f64)>,
}

impl Plane {
    /// Each axis points within a right angle of the weights of `reference`, so that a single
    /// feature keeps its direction while its weight changes sign.
    pub fn of(model: &[f64], reference: &[f64], strategic: &[bool]) -> Self {
        let axis = |feature: usize| usize::from(!strategic[feature]);
        let (mut squares, mut agreement) = ([0.0_f64; 2], [0.0_f64; 2]);
        for feature in 0..strategic.len() {
            squares[axis(feature)] += model[feature] * model[feature];
            agreement[axis(feature)] += model[feature] * reference[feature];
        }
        let weights = [0, 1].map(|axis| squares[axis].sqrt().copysign(agreement[axis]));
        let share = |feature: usize| match weights[axis(feature)] {
            0.0 => (axis(feature), 0.0),
            length => (axis(feature), model[feature] / length),
        };
        Self {
            weights,
            intercept: model[strategic.len()],
            shares: (0..strategic.len()).map(share).collect(),
        }
    }

    pub fn place(&self, features: &[f64]) -> (f64, f64) {
        let mut place = [0.0; 2];
        for (&(axis, share), value) in self.shares.iter().zip(features) {
            place[axis] += share * value;
        }
        place.into()
    }

    /// Where someone at `place` goes, if they move `strength` for each unit of weight.
    pub fn respond(&self, place: (f64, f64), strength: f64) -> (f64, f64) {
        (place.0 - strength * self.weights[0], place.1)
    }

    /// The rule's log-odds of default.
    pub fn margin(&self, place: (f64, f64)) -> f64 {
        self.weights[0] * place.0 + self.weights[1] * place.1 + self.intercept
    }
}

/// A reference under which a reversal of the weights shows as a change of sign: the model of a run
/// with the longest strategic weights, turned to agree with `settled`.
pub fn widest_swing(run: &[&[f64]], settled: &[f64], strategic: &[bool]) -> Vec<f64> {
    let weight = |model: &[f64]| Plane::of(model, settled, strategic).weights[0];
    let widest = run.iter().copied().fold(settled, |widest, model| {
        if weight(model).abs() > weight(widest).abs() {
            model
        } else {
            widest
        }
    });
    let turn = weight(widest).signum();
    let part = |feature: usize| {
        if strategic[feature] {
            turn * widest[feature]
        } else {
            settled[feature]
        }
    };
    (0..strategic.len()).map(part).collect()
}

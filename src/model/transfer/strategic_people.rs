//! People who stand for the strategic world. Their draws come from a lattice, so that a few of
//! them follow its densities closely.

use super::strategic::{Response, Strategic};

/// The steps of the lattice: the golden ratio, and the two of Roberts's plastic sequence.
const STEPS: [f64; 3] = [0.618_033_988_75, 0.754_877_666_25, 0.569_840_291];

/// Someone at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    pub feature: f64,
    /// With the feature, a point that is uniform under the population's density.
    pub height: f64,
    pub positive: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Responder {
    pub before: Standing,
    pub response: Response,
    pub after: Standing,
}

impl Strategic {
    /// `count` people by rising feature, each with the same draws at every threshold.
    pub fn people(&self, count: usize, threshold: f64) -> Vec<Responder> {
        let person = |index: usize| {
            let place = index as f64 + 0.5;
            let [luck, landing, merit] = STEPS.map(|step| (place * step).fract());
            let standing = |feature: f64, height: f64| Standing {
                feature,
                height,
                positive: merit < self.qualification(feature),
            };
            let before = standing(place / count as f64, 1.0 - luck);
            let response = self.respond(threshold, before.feature, luck, landing);
            let after = match response {
                // Among those who land at one point, the chance of moving was uniform.
                Response::Moves { chance, to } => standing(to, 2.0 - chance),
                _ => before,
            };
            Responder {
                before,
                response,
                after,
            }
        };
        (0..count).map(person).collect()
    }
}

//! Repayment against the score that people show: what the measure means once it is a target.

use super::game::Bar;
use super::{Conduct, Game, TIE};

/// A range of shown scores over which repayment is constant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stretch {
    pub from: f64,
    pub to: f64,
    pub mass: f64,
    pub repayment: f64,
}

/// The movers, who all show exactly the threshold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Atom {
    pub score: f64,
    pub mass: f64,
    pub repayment: f64,
}

/// Masses, the atom's included, sum to 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Repayment {
    /// By rising score, leaving out the scores that nobody shows.
    pub stretches: Vec<Stretch>,
    pub atom: Option<Atom>,
}

impl Game {
    /// After the response, for one group or (with `None`) for everyone together.
    /// For the curve before it, ask [`Game::without_response`].
    pub fn repayment(&self, group: Option<usize>, threshold: f64) -> Repayment {
        let groups = self.population().groups();
        let weight = |index: usize| match group {
            Some(chosen) => f64::from(index == chosen),
            None => groups[index].share(),
        };
        let members = || (0..groups.len()).filter(|&index| weight(index) > 0.0);
        let cutoffs: Vec<f64> = (0..groups.len())
            .map(|index| self.real_cutoff(index, threshold))
            .collect();

        let mut breaks = self.population().edges().to_vec();
        breaks.extend(members().map(|index| cutoffs[index]).chain([threshold]));
        breaks.retain(|&score| score >= self.population().lowest_score());
        breaks.sort_unstable_by(f64::total_cmp);
        let stretch = |pair: &[f64]| {
            let (from, to) = (pair[0], pair[1]);
            let (mut mass, mut repaid) = (0.0, 0.0);
            for index in members().filter(|&index| !(cutoffs[index]..threshold).contains(&from)) {
                let place = groups[index].place(from);
                let staying = weight(index) * place.density() * (to - from);
                mass += staying;
                repaid += staying * place.eta();
            }
            (mass > 0.0).then(|| Stretch {
                from,
                to,
                mass,
                repayment: repaid / mass,
            })
        };

        let (mut mass, mut repaid) = (0.0, 0.0);
        for index in members() {
            let group = &groups[index];
            let (landing, cut) = (group.place(threshold), group.place(cutoffs[index]));
            let movers = Bar::new(group, threshold, landing).movers(cut);
            let repayers = match self.rules().conduct {
                Conduct::Gaming => {
                    cut.confusion().true_positive - landing.confusion().true_positive
                }
                Conduct::Improvement => movers * landing.eta(),
            };
            mass += weight(index) * movers;
            repaid += weight(index) * repayers;
        }
        Repayment {
            stretches: breaks.windows(2).filter_map(stretch).collect(),
            atom: (mass > TIE).then(|| Atom {
                score: threshold,
                mass,
                repayment: (repaid / mass).clamp(0.0, 1.0),
            }),
        }
    }
}

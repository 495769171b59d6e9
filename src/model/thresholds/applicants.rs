//! Individuals who stand for a group in a figure, and what each of them does.

use super::{Conduct, Game, Group, GroupPolicy, Population, TIE};

/// A person at a fixed quantile of their group.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dot {
    pub score: f64,
    pub eta: f64,
    pub repays: bool,
}

/// One person's best response. Someone who would only break even still moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Response {
    AlreadyAccepted,
    Moves { pays: f64 },
    PricedOut { would_pay: f64 },
}

/// A dot once the threshold is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Applicant {
    pub before: Dot,
    pub response: Response,
    /// Movers show the threshold as their score. Only improvement changes whether they repay.
    pub after: Dot,
}

/// Error diffusion: along any run of labels, the count that repay is within 1 of the sum of eta.
#[derive(Default)]
struct Labels {
    owed: f64,
}

impl Labels {
    fn next(&mut self, chance: f64) -> bool {
        self.owed += chance;
        let happens = self.owed >= 0.5;
        self.owed -= f64::from(happens);
        happens
    }

    fn dot(&mut self, score: f64, eta: f64) -> Dot {
        let repays = self.next(eta);
        Dot { score, eta, repays }
    }
}

impl Group {
    /// The middle person of each of `count` equal slices of the group, by rising score.
    pub fn dots(&self, count: usize) -> Vec<Dot> {
        let mut labels = Labels::default();
        let dot = |index: usize| {
            let score = self.cutoff_for_rate(1.0 - (index as f64 + 0.5) / count as f64);
            labels.dot(score, self.eta_at(score))
        };
        (0..count).map(dot).collect()
    }
}

impl GroupPolicy {
    /// Which dots are accepted. A lottery's wins are spread evenly, among repayers and defaulters alike.
    pub fn accepts(&self, population: &Population, dots: &[Dot]) -> Vec<bool> {
        let mut lotteries = [Labels::default(), Labels::default()];
        let accepts =
            |dot: &Dot| lotteries[usize::from(dot.repays)].next(self.chance(population, dot.score));
        dots.iter().map(accepts).collect()
    }
}

impl Game {
    pub fn response(&self, group: usize, score: f64, threshold: f64) -> Response {
        let rules = self.rules();
        match rules.efforts[group].price() * (threshold - score) {
            price if price <= 0.0 => Response::AlreadyAccepted,
            price if price <= rules.prize * (1.0 + TIE) => Response::Moves { pays: price },
            price => Response::PricedOut { would_pay: price },
        }
    }

    /// What a group's dots do at a threshold.
    pub fn applicants(&self, group: usize, dots: &[Dot], threshold: f64) -> Vec<Applicant> {
        let improved_eta = self.population().groups()[group].eta_at(threshold);
        let mut labels = Labels::default();
        let applicant = |&before: &Dot| {
            let response = self.response(group, before.score, threshold);
            let after = match (response, self.rules().conduct) {
                (Response::Moves { .. }, Conduct::Gaming) => Dot {
                    score: threshold,
                    ..before
                },
                (Response::Moves { .. }, Conduct::Improvement) => {
                    labels.dot(threshold, improved_eta)
                }
                _ => before,
            };
            Applicant {
                before,
                response,
                after,
            }
        };
        dots.iter().map(applicant).collect()
    }
}

//! The game with one improvable and one manipulable feature, in closed form.
//!
//! A page can follow a drag with this alone, and so loads no linear algebra.

use super::game::{Freedom, Game, GameError, Role};
use super::response::{Response, Responses, Rule};
use serde::{Deserialize, Serialize};
use std::f64::consts::TAU;

/// A 2×2 cost matrix, the improvable feature first.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlaneCosts {
    pub improvable: f64,
    /// Negative if raising both together is cheaper.
    pub link: f64,
    pub manipulable: f64,
}

impl Default for PlaneCosts {
    fn default() -> Self {
        Self::from_cells(&[1.0, 0.0, 0.0, 0.2])
    }
}

impl PlaneCosts {
    /// From four cells, row by row.
    pub fn from_cells(cells: &[f64]) -> Self {
        Self {
            improvable: cells[0],
            link: cells[1],
            manipulable: cells[3],
        }
    }

    pub fn cells(self) -> [f64; 4] {
        [self.improvable, self.link, self.link, self.manipulable]
    }

    /// The size of link at which some move would be free.
    pub fn link_limit(self) -> f64 {
        (self.improvable * self.manipulable).sqrt()
    }

    /// Positive definite by more than rounding. The methods below assume it.
    pub fn is_valid(self) -> bool {
        self.improvable.min(self.manipulable) >= 1e-6
            && self.link.abs() < self.link_limit() * (1.0 - 1e-6)
    }

    pub fn of_move(self, [up, across]: [f64; 2]) -> f64 {
        let square = self.improvable * up * up
            + 2.0 * self.link * up * across
            + self.manipulable * across * across;
        square.sqrt()
    }

    /// The move in this direction that costs exactly the budget.
    pub fn furthest(self, direction: [f64; 2], budget: f64) -> [f64; 2] {
        direction.map(|step| step * budget / self.of_move(direction))
    }

    /// Moves that cost exactly the budget, evenly round the ellipse; the last repeats the first.
    pub fn ellipse(self, budget: f64, steps: u32) -> impl Iterator<Item = [f64; 2]> {
        let root = self.improvable.sqrt();
        let rest = (self.manipulable - self.link * self.link / self.improvable).sqrt();
        (0..=steps).map(move |step| {
            let (sine, cosine) = libm::sincos(TAU * f64::from(step) / f64::from(steps));
            let across = budget * cosine / rest;
            [
                budget * sine / root - self.link / self.improvable * across,
                across,
            ]
        })
    }

    pub fn response(self, rule: &Rule, budget: f64, freedom: Freedom) -> Response {
        let (first, second) = (rule.weights[0], rule.weights[1]);
        let determinant = self.improvable * self.manipulable - self.link * self.link;
        let eased = match freedom {
            Freedom::Improving => [first / self.improvable, 0.0],
            Freedom::Manipulating => [0.0, second / self.manipulable],
            Freedom::Unconstrained => [
                (self.manipulable * first - self.link * second) / determinant,
                (self.improvable * second - self.link * first) / determinant,
            ],
        };
        Response::along(&eased, &rule.weights, budget)
    }

    pub fn responses(self, rule: &Rule, budget: f64) -> Responses {
        Responses(Freedom::ALL.map(|freedom| self.response(rule, budget, freedom)))
    }

    /// The most score that any of `steps` moves round the ellipse gains: a check on the formula.
    pub fn reach_by_search(self, rule: &Rule, budget: f64, steps: u32) -> f64 {
        self.ellipse(budget, steps)
            .map(|[up, across]| up * rule.weights[0] + across * rule.weights[1])
            .fold(0.0, f64::max)
    }

    /// These costs with the link moved a tenth of the way to its limit, on the side that lowers
    /// every price under this rule (Proposition 4.4.5).
    pub fn with_easier_link(self, rule: &Rule) -> Self {
        let direction = self.response(rule, 1.0, Freedom::Unconstrained).direction;
        let limit = self.link_limit().copysign(-direction[0] * direction[1]);
        Self {
            link: self.link + 0.1 * (limit - self.link),
            ..self
        }
    }

    /// The game over any number of features, each costed by its role. The link is shared among
    /// the pairs of an improvable and a manipulable feature, so the matrix stays positive definite.
    pub fn game(self, roles: &[Role], budget: f64) -> Result<Game, GameError> {
        let count = |role| roles.iter().filter(|&&other| other == role).count();
        let pairs = (count(Role::Improvable) * count(Role::Manipulable)) as f64;
        let actionable = || {
            let numbered = roles.iter().enumerate();
            numbered.filter(|(_, role)| **role != Role::Immutable)
        };
        let mut cells = Vec::new();
        for (row, role) in actionable() {
            cells.extend(actionable().map(|(column, other)| match role {
                _ if role != other => self.link / pairs.sqrt(),
                _ if row != column => 0.0,
                Role::Improvable => self.improvable,
                _ => self.manipulable,
            }));
        }
        Game::new(roles, &cells, budget)
    }
}

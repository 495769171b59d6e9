//! A bound, stated once and shown three ways: as a claim, a readout and a band.

use crate::plot::{Ink, Paint};
use crate::scenario::{Claim, Erratum, Readout, Unit};

/// The tint between a true value and its bound.
pub const SLACK: Paint = Ink::Muted.faded(0.16);

/// The words of a bound.
pub struct Theorem {
    /// Of its claim and of its readout.
    pub name: &'static str,
    pub label: &'static str,
    /// What it bounds.
    pub quantity: &'static str,
    pub unit: Unit,
    /// True of a lower bound.
    pub floor: bool,
    /// Its number in the thesis, or whose it is.
    pub source: &'static str,
    pub statement: &'static str,
    pub why: &'static str,
    pub formula: &'static str,
    /// The same with a `#` for each term.
    pub arithmetic: &'static str,
}

/// A theorem in the present scenario.
pub struct Bound {
    pub theorem: &'static Theorem,
    pub truth: f64,
    pub limit: f64,
    terms: Vec<f64>,
    pub erratum: Option<Erratum>,
    /// What a published statement that is no bound gives in its place.
    pub published: Option<f64>,
}

/// Puts a term in place of each `#`, and ends with the result.
pub fn worked(formula: &str, arithmetic: &str, terms: &[f64], result: f64) -> String {
    const FINE: Unit = Unit::plain(4);
    let mut text = format!("{formula}\n");
    for (index, piece) in arithmetic.split('#').enumerate() {
        text += piece;
        text += &terms
            .get(index)
            .map_or(String::new(), |&term| FINE.show(term));
    }
    text + " ≈ " + &FINE.show(result)
}

impl Theorem {
    pub fn at(&'static self, truth: f64, limit: f64, terms: &[f64]) -> Bound {
        Bound {
            theorem: self,
            truth,
            limit,
            terms: terms.to_vec(),
            erratum: None,
            published: None,
        }
    }
}

impl Bound {
    pub fn says_nothing(&self) -> bool {
        if self.theorem.floor {
            self.theorem.unit.round(self.limit) <= 0.0
        } else {
            self.limit >= 1.0
        }
    }

    pub fn claim(&self) -> Claim {
        let theorem = self.theorem;
        let (claim, quantity) = (
            Claim::new(theorem.name, theorem.statement, theorem.why),
            theorem.quantity.to_lowercase(),
        );
        let (left, right, because) = if theorem.floor {
            (
                ("floor", self.limit),
                (&*quantity, self.truth),
                "the floor is not above zero",
            )
        } else {
            (
                (&*quantity, self.truth),
                ("ceiling", self.limit),
                "the ceiling is 100% or more",
            )
        };
        Claim {
            erratum: self.erratum.clone(),
            ..claim
                .at_most(left, right, theorem.unit)
                .says_nothing_if(self.says_nothing(), because)
        }
    }

    pub fn readout<'a>(&self) -> Readout<'a> {
        let theorem = self.theorem;
        let working = worked(theorem.formula, theorem.arithmetic, &self.terms, self.limit);
        Readout::new(theorem.name, theorem.label, theorem.unit, self.limit)
            .detail(if self.says_nothing() {
                "says nothing here"
            } else {
                ""
            })
            .explain(theorem.statement, working)
    }
}

pub fn claims(bounds: &[Bound]) -> Vec<Claim> {
    bounds.iter().map(Bound::claim).collect()
}

//! A bound, stated once and shown three ways: as a claim, a readout and a band.

use crate::plot::{Figure, Ink, Paint, Rect, Side};
use crate::scenario::{Claim, Erratum, Readout, Unit};

/// The tint between a true value and its bound.
pub const SLACK: Paint = Ink::Muted.faded(0.16);
const HEADING: f64 = 46.0;
const RUNG: f64 = 30.0;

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
    fn is_empty(&self) -> bool {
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
                .says_nothing_if(self.is_empty(), because)
        }
    }

    pub fn readout<'a>(&self) -> Readout<'a> {
        let theorem = self.theorem;
        let working = worked(theorem.formula, theorem.arithmetic, &self.terms, self.limit);
        Readout::new(theorem.name, theorem.label, theorem.unit, self.limit)
            .detail(if self.is_empty() {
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

/// A published value takes a rung of its own, so its bound should come last.
pub fn ladder_height(bounds: &[Bound]) -> f64 {
    let published = bounds.iter().filter(|bound| bound.published.is_some());
    HEADING + RUNG * (bounds.len() + published.count()) as f64
}

/// One rung per bound, on a scale from 0 to 100%: a band from the true value to the limit.
/// The last are left out if there is no room.
pub fn ladder(bounds: &[Bound], figure: &mut Figure, rect: Rect) {
    let (small, left) = (Ink::Muted.font().sized(13.0), rect.left - 4.0);
    figure.sheet().still(|sheet| {
        let heading = Ink::Strong.font().bold();
        sheet.text(
            (left, rect.top + 8.0),
            Side::Right,
            "How loose is each bound?",
            heading,
        );
        let y = rect.top + 28.0;
        sheet.dot((rect.left + 4.0, y), 4.0, Ink::Strong.into());
        sheet.text((rect.left + 8.0, y), Side::Right, "truth", small);
        sheet.block(
            (rect.left + 54.0, y - 5.0),
            (rect.left + 56.0, y + 5.0),
            Ink::Muted.into(),
        );
        sheet.text((rect.left + 57.0, y), Side::Right, "bound", small);
        sheet.text((rect.right + 4.0, y), Side::Left, "from 0 to 100%", small);
    });
    let rungs = ((rect.height() - HEADING) / RUNG + 0.2) as usize;
    let stretch = (rect.height() - HEADING) / (ladder_height(bounds) - HEADING);
    let pitch = RUNG * stretch.clamp(1.0, 1.45);
    for (index, bound) in bounds.iter().take(rungs).enumerate() {
        let (theorem, top) = (
            bound.theorem,
            rect.top + HEADING + 0.5 * (pitch - RUNG) + pitch * index as f64,
        );
        let shown = figure.shows(theorem.name);
        let (mut sheet, y) = (figure.sheet(), top + 17.0);
        let x = |value: f64| rect.left + 4.0 + value.clamp(0.0, 1.0) * (rect.width() - 5.0);
        sheet.still(|sheet| {
            sheet.line(&[(x(0.0), y), (x(1.0), y)], Ink::Faint.pen(1.0));
            sheet.text(
                (rect.right + 4.0, top + 3.0),
                Side::Left,
                theorem.source,
                small,
            );
        });
        let sign = if theorem.floor { "≥" } else { "≤" };
        let value = if shown {
            theorem.unit.show(bound.limit)
        } else {
            "?".into()
        };
        let ink = if shown && bound.is_empty() {
            Ink::Muted
        } else {
            Ink::Strong
        };
        let text = format!("{} {sign} {value}", theorem.quantity);
        sheet.text(
            (left, top + 3.0),
            Side::Right,
            &text,
            ink.font().sized(13.0),
        );
        if !shown {
            sheet.dot((x(bound.truth), y), 4.0, Ink::Strong.into());
            continue;
        }
        let limit = x(bound.limit);
        sheet.block(
            (x(bound.truth), y - 4.0),
            (limit, y + 4.0),
            Ink::Muted.faded(0.3),
        );
        if (0.0..=1.0).contains(&bound.limit) {
            sheet.block(
                (limit - 1.0, y - 5.0),
                (limit + 1.0, y + 5.0),
                Ink::Muted.into(),
            );
        }
        sheet.dot((x(bound.truth), y), 4.0, Ink::Strong.into());
        if let Some(published) = bound.published.filter(|_| index + 1 < rungs) {
            let (at, below) = (x(published), y + 7.0);
            sheet.line(
                &[(at - 4.0, y - 4.0), (at + 4.0, y + 4.0)],
                Ink::Strong.pen(1.5),
            );
            sheet.line(
                &[(at - 4.0, y + 4.0), (at + 4.0, y - 4.0)],
                Ink::Strong.pen(1.5),
            );
            let verdict = if published < bound.truth {
                ", too low"
            } else {
                ""
            };
            let text = format!("× as published: {}{verdict}", theorem.unit.show(published));
            sheet.text((left + 1.0, below - 2.0), Side::BelowRight, &text, small);
        }
    }
}

//! A theorem, evaluated on the present scenario.

use super::Unit;

/// Rounding must not refute a theorem that holds with equality.
const ROUNDING: f64 = 1e-9;

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Holds,
    /// True but empty, and why.
    SaysNothing(String),
    /// The assumption that the scenario breaks.
    AssumptionNotMet(String),
    /// The assumptions hold and the sides disagree: a published slip being shown, or our fault.
    Fails,
}

/// `left ≤ right`, or `left = right`, each with its name.
#[derive(Clone, Debug, PartialEq)]
pub struct Sides {
    pub left: (String, f64),
    pub right: (String, f64),
    pub equal: bool,
    pub unit: Unit,
}

/// A folded note on a published statement that needs correcting. A test must reproduce it.
#[derive(Clone, Debug, PartialEq)]
pub struct Erratum {
    pub text: String,
    /// The name of this view's preset with the counterexample.
    pub preset: Option<&'static str>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    pub name: &'static str,
    pub statement: &'static str,
    /// `None` when there is nothing to compare.
    pub sides: Option<Sides>,
    pub verdict: Verdict,
    /// The reason that it is true, and its source.
    pub why: &'static str,
    pub erratum: Option<Erratum>,
}

impl Claim {
    /// Says nothing until it is given sides.
    pub fn new(name: &'static str, statement: &'static str, why: &'static str) -> Self {
        let verdict = Verdict::SaysNothing("there is nothing to compare".into());
        Self {
            name,
            statement,
            sides: None,
            verdict,
            why,
            erratum: None,
        }
    }

    pub fn at_most(self, left: (&str, f64), right: (&str, f64), unit: Unit) -> Self {
        self.compare(left, right, false, unit)
    }

    pub fn equal(self, left: (&str, f64), right: (&str, f64), unit: Unit) -> Self {
        self.compare(left, right, true, unit)
    }

    fn compare(self, left: (&str, f64), right: (&str, f64), equal: bool, unit: Unit) -> Self {
        let excess = if equal {
            (left.1 - right.1).abs()
        } else {
            left.1 - right.1
        };
        let holds = excess <= ROUNDING * right.1.abs().max(1.0);
        let sides = Sides {
            left: (left.0.into(), left.1),
            right: (right.0.into(), right.1),
            equal,
            unit,
        };
        Self {
            sides: Some(sides),
            verdict: if holds {
                Verdict::Holds
            } else {
                Verdict::Fails
            },
            ..self
        }
    }

    /// Call after giving the sides. Of several unmet assumptions, the first is named.
    pub fn assuming(mut self, met: bool, assumption: &str) -> Self {
        if !met && !matches!(self.verdict, Verdict::AssumptionNotMet(_)) {
            self.verdict = Verdict::AssumptionNotMet(assumption.into());
        }
        self
    }

    /// Call after giving the sides. It never covers up a failure.
    pub fn says_nothing_if(mut self, vacuous: bool, because: &str) -> Self {
        if vacuous && matches!(self.verdict, Verdict::Holds | Verdict::SaysNothing(_)) {
            self.verdict = Verdict::SaysNothing(because.into());
        }
        self
    }

    pub fn erratum(self, text: impl Into<String>, preset: Option<&'static str>) -> Self {
        Self {
            erratum: Some(Erratum {
                text: text.into(),
                preset,
            }),
            ..self
        }
    }
}

impl Verdict {
    pub fn label(&self) -> &'static str {
        match self {
            Self::Holds => "Holds",
            Self::SaysNothing(_) => "Says nothing here",
            Self::AssumptionNotMet(_) => "Assumption not met",
            Self::Fails => "Fails",
        }
    }

    /// What qualifies the label, as a sentence.
    pub fn reason(&self) -> String {
        match self {
            Self::SaysNothing(because) => format!("Here {because}."),
            Self::AssumptionNotMet(assumption) => format!("It assumes that {assumption}."),
            Self::Holds | Self::Fails => String::new(),
        }
    }
}

impl Sides {
    /// Both sides as printed, with the sign that stands between them and the slack.
    pub fn text(&self) -> String {
        let (left, right) = (self.unit.round(self.left.1), self.unit.round(self.right.1));
        let sign = match (self.equal, left) {
            (true, _) if left == right => "=",
            (true, _) => "≠",
            (false, _) if left <= right => "≤",
            (false, _) => ">",
        };
        let slack = if sign == "≤" {
            format!("; slack {}", self.unit.of_change().show(right - left))
        } else {
            String::new()
        };
        format!(
            "{} {} {sign} {} {}{slack}",
            self.left.0,
            self.unit.show(left),
            self.right.0,
            self.unit.show(right)
        )
    }
}

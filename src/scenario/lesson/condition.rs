//! Statements about readouts, such as `profit >= 0.9 * before.profit`, in the units on screen.

use crate::scenario::words::quoted;
use crate::scenario::{Quantity, Values};

/// The numbers that a step's words and conditions can name.
#[derive(Clone, Copy)]
pub struct Facts<'a> {
    /// Of the question's scene, named `before.<name>`.
    pub before: &'a Values,
    pub now: &'a Values,
}

impl<'a> Facts<'a> {
    pub fn get(self, name: &str) -> Result<&'a Quantity, String> {
        let found = match name.trim().strip_prefix("before.") {
            Some(name) => self.before.get(name),
            None => self.now.get(name.trim()),
        };
        found.ok_or_else(|| format!("This scene has no readout {}.", quoted(name)))
    }

    /// Puts today's numbers in place of each `{{name}}`.
    pub fn fill(self, text: &str) -> Result<String, String> {
        let mut pieces = text.split("{{");
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            match piece
                .split_once("}}")
                .filter(|(name, _)| is_name(name.trim()))
            {
                Some((name, rest)) => filled.extend([self.get(name)?.text().as_str(), rest]),
                None => filled.extend(["{{", piece]),
            }
        }
        Ok(filled)
    }
}

fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic())
        && text
            .chars()
            .all(|letter| letter.is_ascii_alphanumeric() || "_.".contains(letter))
}

/// A number, a readout, or a number times a readout.
#[derive(Debug)]
struct Term<'a> {
    factor: f64,
    readout: Option<&'a str>,
}

impl<'a> Term<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let number = |text: &str| {
            text.trim()
                .replace('−', "-")
                .parse()
                .ok()
                .filter(|value: &f64| value.is_finite())
        };
        if let Some(factor) = number(text) {
            return Some(Self {
                factor,
                readout: None,
            });
        }
        let (factor, name) = text.split_once('*').unwrap_or(("1", text));
        is_name(name.trim()).then_some(Self {
            factor: number(factor)?,
            readout: Some(name.trim()),
        })
    }

    /// Readouts count as printed, so that a verdict never contradicts the screen.
    fn value(&self, facts: Facts) -> Result<Option<f64>, String> {
        let Some(name) = self.readout else {
            return Ok(Some(self.factor));
        };
        let Quantity { printed, unit, .. } = facts.get(name)?;
        Ok(printed.map(|value| self.factor * value * unit.scale))
    }
}

#[derive(Debug)]
pub struct Condition<'a> {
    left: Term<'a>,
    sign: &'static str,
    right: Term<'a>,
}

impl<'a> Condition<'a> {
    pub fn parse(text: &'a str) -> Result<Self, String> {
        let source = if text.trim() == "always" {
            "0 = 0"
        } else {
            text
        };
        let split = ["<=", ">=", "≤", "≥", "<", ">", "="]
            .into_iter()
            .find_map(|sign| {
                let (left, right) = source.split_once(sign)?;
                Some(Self {
                    left: Term::parse(left)?,
                    sign,
                    right: Term::parse(right)?,
                })
            });
        split.ok_or_else(|| {
            format!(
                "{} is not a condition such as “profit >= 0.9 * before.profit”.",
                quoted(text)
            )
        })
    }

    /// False where a side is undefined.
    pub fn holds(&self, facts: Facts) -> Result<bool, String> {
        let (Some(left), Some(right)) = (self.left.value(facts)?, self.right.value(facts)?) else {
            return Ok(false);
        };
        let equal = (left - right).abs() < 1e-9;
        Ok(match self.sign {
            "<=" | "≤" => equal || left < right,
            ">=" | "≥" => equal || left > right,
            "<" => !equal && left < right,
            ">" => !equal && left > right,
            _ => equal,
        })
    }

    /// The first readout that it names.
    pub fn subject<'f>(&self, facts: Facts<'f>) -> Option<&'f Quantity> {
        facts.get(self.left.readout.or(self.right.readout)?).ok()
    }

    /// As a goal is put to a student: "Profit ≥ $8.20".
    pub fn describe(&self, facts: Facts) -> Result<String, String> {
        let unit = self.subject(facts).map(|quantity| quantity.unit);
        let side = |term: &Term| match term.readout.filter(|name| !name.starts_with("before.")) {
            Some(name) if term.factor == 1.0 => Ok(facts.get(name)?.label.clone()),
            Some(name) => Ok(format!("{} × {}", term.factor, facts.get(name)?.label)),
            None => Ok::<_, String>(match (term.value(facts)?, unit) {
                (Some(value), Some(unit)) => unit.in_full(value / unit.scale),
                _ => term.factor.to_string(),
            }),
        };
        let sign = self.sign.replace("<=", "≤").replace(">=", "≥");
        Ok(format!(
            "{} {sign} {}",
            side(&self.left)?,
            side(&self.right)?
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::Unit;

    fn scene(profit: f64) -> Values {
        Values(vec![
            Quantity::new("profit", "Profit", Unit::DOLLARS, Some(profit)),
            Quantity::new("gap", "Gap", Unit::POINTS, None),
        ])
    }

    #[test]
    fn conditions_read_the_numbers_as_printed() {
        let facts = Facts {
            before: &scene(0.1),
            now: &scene(0.089_996),
        };
        let holds = |text| Condition::parse(text).and_then(|condition| condition.holds(facts));
        assert_eq!(holds("profit >= 0.9 * before.profit"), Ok(true));
        assert_eq!(holds("profit < 9"), Ok(false));
        assert_eq!(holds("gap <= 2"), Ok(false));
        assert!(holds("loss < 1").unwrap_err().contains("loss"));
        assert!(holds("profit is big").is_err());
        assert_eq!(
            Condition::parse("profit>=0.9*before.profit")
                .unwrap()
                .describe(facts)
                .unwrap(),
            "Profit ≥ $9.00"
        );
        assert_eq!(
            facts
                .fill("{{before.profit}} to {{ profit }}, {{2}}")
                .unwrap(),
            "$10.00 to $9.00, {{2}}"
        );
    }
}

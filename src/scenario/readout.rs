//! The numbers beside a figure.

use super::Unit;
use super::words::{group_readout, thousands};

/// A named number. Lessons, `hide`, exports and the element's event refer to it by `name`.
#[derive(Clone, Debug, PartialEq)]
pub struct Quantity {
    pub name: String,
    pub label: String,
    /// `None` where it is undefined.
    pub value: Option<f64>,
    /// The value as it is printed.
    pub printed: Option<f64>,
    pub unit: Unit,
    /// What is printed when there is no value.
    pub absent: &'static str,
    /// The group whose colour it takes.
    pub group: Option<usize>,
}

impl Quantity {
    pub fn new(name: &str, label: &str, unit: Unit, value: Option<f64>) -> Self {
        Self {
            name: name.to_owned(),
            label: label.to_owned(),
            value,
            printed: value.map(|value| unit.round(value)),
            unit,
            absent: "undefined",
            group: None,
        }
    }

    /// The value in the unit on screen, unrounded.
    pub fn shown(&self) -> Option<f64> {
        self.value.map(|value| value * self.unit.scale)
    }

    pub fn text(&self) -> String {
        self.printed
            .map_or(self.absent.into(), |value| self.unit.show(value))
    }

    /// The change from an earlier value, as the difference of the two printed numbers.
    pub fn change_from(&self, before: &Self) -> Option<String> {
        let change = self.printed? - before.printed?;
        (self.unit == before.unit).then(|| self.unit.of_change().signed(change))
    }
}

/// A readout as plain data.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub main: Quantity,
    /// The counts behind a rate, as in "32 of 40".
    pub tally: String,
    /// Lesser numbers on the line below, each as its label and then its value.
    pub parts: Vec<Quantity>,
    /// Words after the parts.
    pub detail: String,
    /// What it means, in words.
    pub meaning: &'static str,
    /// The formula, and then the same with today's numbers, line by line.
    pub working: String,
    pub sampled: bool,
    pub front: bool,
    /// Whether it can light up the people that it counts.
    pub lights: bool,
}

pub struct Readout<'a> {
    pub reading: Reading,
    pub counts: Option<Box<dyn Fn(usize) -> bool + 'a>>,
}

impl<'a> Readout<'a> {
    /// Exact, and folded under "More numbers", unless told otherwise.
    pub fn new(name: &str, label: &str, unit: Unit, value: impl Into<Option<f64>>) -> Self {
        let reading = Reading {
            main: Quantity::new(name, label, unit, value.into()),
            tally: String::new(),
            parts: Vec::new(),
            detail: String::new(),
            meaning: "",
            working: String::new(),
            sampled: false,
            front: false,
            lights: false,
        };
        Self {
            reading,
            counts: None,
        }
    }

    /// A sampled rate with its counts, as in "32 of 40".
    pub fn share(name: &str, label: &str, count: usize, total: usize) -> Self {
        let share = (total > 0).then(|| count as f64 / total as f64);
        Self::new(name, label, Unit::PERCENT, share)
            .tally(format!("{} of {}", thousands(count), thousands(total)))
            .sampled()
    }

    /// The largest of some values less the smallest. It prints as the difference of the two as
    /// they print, so that a class's own subtraction agrees with it.
    pub fn gap(name: &str, label: &str, unit: Unit, values: &[Option<f64>]) -> Self {
        let extremes = values
            .iter()
            .try_fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| {
                Some((low.min((*value)?), high.max((*value)?)))
            });
        Self::new(name, label, unit, extremes.map(|(low, high)| high - low))
            .printed_as(extremes.map(|(low, high)| unit.round(high) - unit.round(low)))
    }

    /// For a sum or a difference of other numbers on screen: the same arithmetic on those, as printed.
    pub fn printed_as(mut self, value: impl Into<Option<f64>>) -> Self {
        self.reading.main.printed = value.into();
        self
    }

    /// Stands unfolded. About three do.
    pub fn front(mut self) -> Self {
        self.reading.front = true;
        self
    }

    pub fn sampled(mut self) -> Self {
        self.reading.sampled = true;
        self
    }

    /// The counts behind the value, shown if there is one.
    pub fn tally(mut self, tally: String) -> Self {
        if self.reading.main.value.is_some() {
            self.reading.tally = tally;
        }
        self
    }

    pub fn detail(mut self, detail: impl Into<String>) -> Self {
        self.reading.detail = detail.into();
        self
    }

    /// Says why in place of the detail, if the value is undefined.
    pub fn or_because(self, reason: &str) -> Self {
        if self.reading.main.value.is_none() {
            self.detail(reason)
        } else {
            self
        }
    }

    /// A word in place of "undefined", where having no value is itself the result.
    pub fn or_word(mut self, word: &'static str) -> Self {
        self.reading.main.absent = word;
        self
    }

    pub fn part(
        mut self,
        name: &str,
        label: &str,
        unit: Unit,
        value: impl Into<Option<f64>>,
    ) -> Self {
        self.reading
            .parts
            .push(Quantity::new(name, label, unit, value.into()));
        self
    }

    /// One part per group in its colour, named `<stem>_a`, `<stem>_b` and so on.
    pub fn by_group(
        mut self,
        stem: &str,
        labels: &[&str],
        unit: Unit,
        values: &[Option<f64>],
    ) -> Self {
        for (group, (&value, label)) in values.iter().zip(labels).enumerate() {
            let name = group_readout(stem, group);
            self.reading.parts.push(Quantity {
                group: Some(group),
                ..Quantity::new(&name, label, unit, value)
            });
        }
        self
    }

    /// What unfolds: the meaning in words, and the formula worked with today's numbers.
    pub fn explain(mut self, meaning: &'static str, working: impl Into<String>) -> Self {
        (self.reading.meaning, self.reading.working) = (meaning, working.into());
        self
    }

    /// The people, by index, who light up when it has the focus.
    pub fn counts(mut self, counts: impl Fn(usize) -> bool + 'a) -> Self {
        self.reading.lights = true;
        self.counts = Some(Box::new(counts));
        self
    }
}

/// Every named number of a scene.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Values(pub Vec<Quantity>);

impl Values {
    /// A part's label is joined to its readout's, so that it reads alone.
    pub fn of(readings: &[Reading]) -> Self {
        let mut all = Vec::new();
        for Reading { main, parts, .. } in readings {
            all.push(main.clone());
            all.extend(parts.iter().map(|part| {
                // A group's rate under a gap is not itself a gap, so its stem says what it is.
                let stem = part
                    .name
                    .rsplit_once('_')
                    .filter(|(stem, _)| part.group.is_some() && *stem != main.name);
                let stem = stem
                    .map(|(stem, _)| stem.replace('_', " ") + " of ")
                    .unwrap_or_default();
                Quantity {
                    label: format!("{}: {stem}{}", main.label, part.label),
                    ..part.clone()
                }
            }));
        }
        Self(all)
    }

    pub fn get(&self, name: &str) -> Option<&Quantity> {
        self.0.iter().find(|quantity| quantity.name == name)
    }
}

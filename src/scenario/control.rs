//! One declaration of a control gives its widget, its place in the link, its checks and its docs.

use super::Unit;
use super::unit::tidy;
use super::words::quoted;
use std::ops::RangeInclusive;

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Number,
    /// The name in the link and the label of each option. The value is an option's index.
    Choice(Vec<(&'static str, &'static str)>),
    /// Cells go row by row.
    Matrix {
        rows: Vec<String>,
        columns: Vec<String>,
    },
    /// Set by "New sample", without a slider.
    Seed,
}

/// A rule across a matrix's cells; the error completes "The matrix …".
#[derive(Clone, Copy, Debug)]
pub struct Check(fn(&[f64]) -> Result<(), String>);

impl PartialEq for Check {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Control {
    pub key: &'static str,
    pub label: String,
    pub help: &'static str,
    pub kind: Kind,
    pub min: f64,
    pub max: f64,
    pub step: f64,
    pub unit: Unit,
    pub whole: bool,
    pub logarithmic: bool,
    pub symmetric: bool,
    pub playable: bool,
    /// Its place among the controls that are not folded away.
    pub front: Option<usize>,
    /// The heading that it is folded under.
    pub section: &'static str,
    /// The choice, and its option, that moving this control by hand selects.
    pub releases: Option<(&'static str, usize)>,
    pub default: Vec<f64>,
    pub value: Vec<f64>,
    pub check: Option<Check>,
}

/// Starts a declaration. Unless told otherwise it runs from 0 to 1 and is folded under "More".
pub fn control(key: &'static str, label: impl Into<String>, help: &'static str) -> Control {
    Control {
        key,
        label: label.into(),
        help,
        kind: Kind::Number,
        min: 0.0,
        max: 1.0,
        step: 0.01,
        unit: Unit::plain(2),
        whole: false,
        logarithmic: false,
        symmetric: false,
        playable: false,
        front: None,
        section: "",
        releases: None,
        default: Vec::new(),
        value: Vec::new(),
        check: None,
    }
}

impl Control {
    /// Pointer and keys move by `step`, which also sets the decimals; typing may go finer.
    pub fn range(self, range: RangeInclusive<f64>, step: f64) -> Self {
        let (min, max, step) = (tidy(*range.start()), tidy(*range.end()), tidy(step));
        let unit = self.unit;
        Self {
            min,
            max,
            step,
            ..self
        }
        .unit(unit)
    }

    pub fn unit(self, unit: Unit) -> Self {
        let exact = |&decimals: &usize| {
            (unit.decimals(decimals).round(self.step) - self.step).abs() < 1e-12
        };
        Self {
            unit: unit.decimals((0..6).find(exact).unwrap_or(6)),
            ..self
        }
    }

    /// A share from 0 to `most`, shown in percent.
    pub fn percent(self, most: f64) -> Self {
        self.range(0.0..=most, 0.01).unit(Unit::PERCENT)
    }

    /// The slider stops at round values, evenly through the decades of a positive range.
    pub fn logarithmic(self) -> Self {
        Self {
            logarithmic: true,
            ..self
        }
    }

    /// A square matrix whose mirrored cells change together.
    pub fn symmetric(self) -> Self {
        Self {
            symmetric: true,
            ..self
        }
    }

    /// A round of a run, with buttons to play, step and rewind.
    pub fn playable(self) -> Self {
        Self {
            playable: true,
            ..self
        }
    }

    /// Stands unfolded at this place. Place 0 is the main control, and should be a slider.
    pub fn front(self, place: usize) -> Self {
        Self {
            front: Some(place),
            ..self
        }
    }

    /// For a control that can follow an optimum (see [`Mark`](super::Mark)): moving it by hand
    /// selects this option of that choice.
    pub fn releases(self, choice: &'static str, option: usize) -> Self {
        Self {
            releases: Some((choice, option)),
            ..self
        }
    }

    /// Refuses cells that break a rule. The error completes a sentence about the control.
    pub fn check(self, rule: fn(&[f64]) -> Result<(), String>) -> Self {
        Self {
            check: Some(Check(rule)),
            ..self
        }
    }

    /// Sorts the unfolded controls first.
    pub fn place(&self) -> usize {
        self.front.unwrap_or(usize::MAX)
    }

    /// Where a logarithmic slider stops.
    pub fn stops(&self) -> Vec<f64> {
        const DECADE: [f64; 11] = [1.0, 1.2, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0];
        let round =
            (-6..8).flat_map(|power| DECADE.map(|lead| tidy(lead * libm::exp10(power.into()))));
        let inner = round.filter(|&stop| {
            self.min < stop && stop < self.max && (!self.whole || stop.fract() == 0.0)
        });
        std::iter::once(self.min)
            .chain(inner)
            .chain([self.max])
            .collect()
    }

    /// The nearest value that a slider can take.
    pub fn snap(&self, value: f64) -> f64 {
        let value = if value.is_nan() {
            self.min
        } else {
            value.clamp(self.min, self.max)
        };
        if self.logarithmic {
            let distance = |stop: &f64| (stop / value).max(value / stop);
            return self
                .stops()
                .into_iter()
                .min_by(|a, b| distance(a).total_cmp(&distance(b)))
                .unwrap_or(value);
        }
        tidy((value / self.step).round() * self.step).clamp(self.min, self.max)
    }

    /// The value some steps of an arrow key away.
    pub fn stepped(&self, value: f64, steps: isize) -> f64 {
        if !self.logarithmic {
            return self.snap(value + steps as f64 * self.step);
        }
        let (stops, here) = (self.stops(), self.snap(value));
        let index = stops.partition_point(|&stop| stop < here);
        stops[index.saturating_add_signed(steps).min(stops.len() - 1)]
    }

    /// The label of the control, or of one of its cells.
    pub fn cell_label(&self, cell: usize) -> String {
        match &self.kind {
            Kind::Matrix { rows, columns } => {
                let names = [
                    self.label.as_str(),
                    &rows[cell / columns.len()],
                    &columns[cell % columns.len()],
                ];
                names
                    .into_iter()
                    .filter(|name| !name.is_empty())
                    .collect::<Vec<_>>()
                    .join(", ")
            }
            _ => self.label.clone(),
        }
    }

    /// Sets a cell, and its mirror image if the matrix is symmetric.
    pub fn put(&self, cells: &mut [f64], cell: usize, value: f64) {
        cells[cell] = value;
        if self.symmetric {
            let side = cells.len().isqrt();
            cells[cell % side * side + cell / side] = value;
        }
    }

    pub fn encode(&self, cells: &[f64]) -> String {
        match &self.kind {
            Kind::Choice(options) => options[cells[0] as usize].0.to_owned(),
            _ => cells
                .iter()
                .map(f64::to_string)
                .collect::<Vec<_>>()
                .join(","),
        }
    }

    /// What the control takes, with numbers written by `write`.
    pub fn expects(&self, write: &dyn Fn(f64) -> String) -> String {
        let range = format!("from {} to {}", write(self.min), write(self.max));
        match &self.kind {
            Kind::Choice(options) => format!(
                "one of {}",
                options
                    .iter()
                    .map(|(name, _)| *name)
                    .collect::<Vec<_>>()
                    .join(", ")
            ),
            Kind::Matrix { .. } => format!("{} numbers, each {range}", self.default.len()),
            _ if self.whole => format!("a whole number {range}"),
            _ => format!("a number {range}"),
        }
    }

    fn fits(&self, cells: &[f64]) -> bool {
        let fits = |cell: &f64| {
            (self.min..=self.max).contains(cell) && (!self.whole || cell.fract() == 0.0)
        };
        cells.len() == self.default.len() && cells.iter().all(fits)
    }

    fn check_across(&self, cells: &[f64]) -> Result<(), String> {
        let side = cells.len().isqrt();
        if self.symmetric
            && (0..cells.len()).any(|cell| cells[cell] != cells[cell % side * side + cell / side])
        {
            return Err("must be symmetric".into());
        }
        self.check.map_or(Ok(()), |Check(rule)| rule(cells))
    }

    /// Checks what a widget gives; the message is in the widget's words and units.
    pub fn accept(&self, cells: &[f64]) -> Result<(), String> {
        if !self.fits(cells) {
            return Err(format!(
                "{} must be {}.",
                self.label,
                self.expects(&|value| self.unit.in_full(value))
            ));
        }
        self.check_across(cells)
            .map_err(|fault| format!("{} {fault}.", self.label))
    }

    /// Reads and checks what a link gives; the message is in the link's terms.
    pub fn decode(&self, text: &str) -> Result<Vec<f64>, String> {
        let cells: Option<Vec<f64>> = match &self.kind {
            Kind::Choice(options) => options
                .iter()
                .position(|(name, _)| *name == text)
                .map(|index| vec![index as f64]),
            _ => text
                .split(',')
                .map(|cell| cell.trim().parse().ok())
                .collect(),
        };
        let Some(cells) = cells.filter(|cells| self.fits(cells)) else {
            return Err(format!(
                "“{}” must be {}, not {}.",
                self.key,
                self.expects(&|value| value.to_string()),
                quoted(text)
            ));
        };
        self.check_across(&cells)
            .map_err(|fault| format!("“{}” {fault}.", self.key))?;
        Ok(cells)
    }
}

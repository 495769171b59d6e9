//! Reading a link: a scenario declares each control as it asks for the value.

use super::words::quoted;
use super::{Control, Kind, Query, Unit, control};

/// No view takes more people than this.
pub const MOST_PEOPLE: usize = 1_000_000;
pub const SEED: &str = "seed";
const PEOPLE: &str = "people";
/// The last integer that a float holds exactly.
const LAST_SEED: f64 = ((1_u64 << 53) - 1) as f64;

#[derive(Clone, Debug, Default)]
pub struct Form {
    unread: Query,
    section: &'static str,
    /// The shortest query that gives the same scenario.
    pub query: Query,
    pub controls: Vec<Control>,
    /// What was wrong with the link. Each such control keeps its default.
    pub problems: Vec<String>,
}

impl Form {
    pub(super) fn new(query: Query) -> Self {
        Self {
            unread: query,
            ..Self::default()
        }
    }

    /// Reports the keys that nothing read. Any link may carry `seed` and `people`.
    pub(super) fn close(&mut self) {
        let declared = self.controls.len();
        if self.unread.get(SEED).is_some() {
            self.seed();
        }
        if self.unread.get(PEOPLE).is_some() {
            self.people("People", 1, MOST_PEOPLE);
        }
        for unused in self.controls.drain(declared..) {
            self.query.take(unused.key);
        }
        for (key, _) in std::mem::take(&mut self.unread).pairs().take(5) {
            self.problems
                .push(format!("This view has no setting {}.", quoted(key)));
        }
    }

    pub fn find(&self, key: &str) -> Option<&Control> {
        self.controls.iter().find(|control| control.key == key)
    }

    /// Folded controls declared from here on stand under this heading.
    pub fn section(&mut self, heading: &'static str) {
        self.section = heading;
    }

    fn declare(&mut self, mut control: Control, kind: Kind, default: Vec<f64>) -> &[f64] {
        (control.kind, control.section) = (kind, self.section);
        (control.value, control.default) = (default.clone(), default);
        match self
            .unread
            .take(control.key)
            .map(|text| control.decode(&text))
        {
            Some(Ok(cells)) if cells != control.default => {
                self.query.set(control.key, control.encode(&cells));
                control.value = cells;
            }
            Some(Err(problem)) => self.problems.push(problem),
            _ => {}
        }
        self.controls.push(control);
        &self.controls[self.controls.len() - 1].value
    }

    pub fn number(&mut self, control: Control, default: f64) -> f64 {
        self.declare(control, Kind::Number, vec![default])[0]
    }

    /// A whole number.
    pub fn count(&mut self, mut control: Control, default: usize) -> usize {
        control.whole = true;
        self.number(control, default as f64) as usize
    }

    /// Each option is its name in the link, its label and its value. The first is the default.
    pub fn choice<T: Copy>(
        &mut self,
        control: Control,
        options: &[(&'static str, &'static str, T)],
    ) -> T {
        options[self.option(
            control,
            options
                .iter()
                .map(|&(name, label, _)| (name, label))
                .collect(),
        )]
        .2
    }

    fn option(&mut self, control: Control, options: Vec<(&'static str, &'static str)>) -> usize {
        let control = control.range(0.0..=options.len() as f64 - 1.0, 1.0);
        self.declare(control, Kind::Choice(options), vec![0.0])[0] as usize
    }

    /// Off at first; `1` in the link turns it on.
    pub fn switch(&mut self, control: Control) -> bool {
        self.choice(control, &[("0", "No", false), ("1", "Yes", true)])
    }

    /// Cells row by row. A single row may have an empty name.
    pub fn matrix(
        &mut self,
        control: Control,
        rows: &[&str],
        columns: &[&str],
        default: &[f64],
    ) -> Vec<f64> {
        let owned = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
        self.declare(
            control,
            Kind::Matrix {
                rows: owned(rows),
                columns: owned(columns),
            },
            default.to_vec(),
        )
        .to_vec()
    }

    /// The common key `seed`. Asking for it gives the view its "New sample" button.
    pub fn seed(&mut self) -> u64 {
        let mut seed =
            control(SEED, "Seed", "Which random sample is drawn.").range(0.0..=LAST_SEED, 1.0);
        seed.whole = true;
        self.declare(seed, Kind::Seed, vec![0.0])[0] as u64
    }

    /// The common key `people`, from 1 to the most that keeps this view live.
    pub fn people(&mut self, label: &'static str, default: usize, most: usize) -> usize {
        let people =
            control(PEOPLE, label, "How many people are drawn.").range(1.0..=most as f64, 1.0);
        self.count(people.unit(Unit::COUNT).logarithmic(), default)
    }
}

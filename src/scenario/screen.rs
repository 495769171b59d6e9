//! The state of one view on show, without a browser: links in, edits, and the latest outcome.

use super::unit::tidy;
use super::words::quoted;
use super::{
    Blank, Claim, Control, Cx, Display, Form, Kind, Mark, Note, Order, Outcome, Quantity, Query,
    Reading, Reply, Values, View,
};
use crate::plot::Setting;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    Ready,
    /// A job is this far along. `stale` if the outcome on show is for earlier settings.
    Working {
        progress: f64,
        stale: bool,
    },
    /// These settings have no outcome.
    Because(String),
}

impl Status {
    /// Whether the outcome on show is for other settings than the controls have.
    pub fn is_stale(&self) -> bool {
        matches!(self, Self::Working { stale: true, .. } | Self::Because(_))
    }
}

/// An outcome's words and numbers, less what the link withholds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    pub sentence: String,
    pub readings: Vec<Reading>,
    pub claims: Vec<Claim>,
    pub marks: Vec<Mark>,
    pub note: Note,
}

pub struct Screen {
    pub view: &'static View,
    pub form: Form,
    pub display: Display,
    /// The last whole outcome.
    pub outcome: Option<Rc<dyn Outcome>>,
    pub status: Status,
    cx: Cx,
    /// The settings under which the outstanding order was given.
    ordered_for: Query,
}

impl Screen {
    pub fn new(view: &'static View, query: Query) -> Self {
        let mut screen = Self {
            view,
            form: Form::default(),
            display: Display::default(),
            outcome: None,
            status: Status::Ready,
            cx: Cx::default(),
            ordered_for: Query::default(),
        };
        screen.open(query);
        screen
    }

    /// Follows a link to this view. Its faults become [`Self::problems`].
    pub fn open(&mut self, mut query: Query) {
        let mut problems = Vec::new();
        self.display = Display::take(&mut query, &mut problems);
        self.evaluate(query);
        if let Some(show) = &mut self.display.show {
            let known = self.view.controls();
            for key in show.extract_if(.., |key| known.iter().all(|control| control.key != key)) {
                problems.push(format!(
                    "“show” names {}, which is not a control of this view.",
                    quoted(&key)
                ));
            }
            if show.is_empty() && !problems.is_empty() {
                self.display.show = None;
            }
        }
        self.form.problems.extend(problems);
    }

    pub fn problems(&self) -> Vec<String> {
        let mut problems = self.form.problems.clone();
        if !self.display.hide.is_empty() && self.status == Status::Ready {
            let values = Values::of(&self.readings());
            let unknown = self
                .display
                .hide
                .iter()
                .filter(|name| *name != "sentence" && values.get(name).is_none());
            problems.extend(unknown.take(5).map(|name| {
                format!(
                    "“hide” names {}, which is not a readout of this scene.",
                    quoted(name)
                )
            }));
        }
        problems
    }

    /// The shortest link to what is on show.
    pub fn query(&self) -> Query {
        self.display.onto(self.form.query.clone())
    }

    fn evaluate(&mut self, query: Query) {
        let (form, evaluate) = self.view.open(query);
        self.form = form;
        self.cx.board.get_mut().begin();
        let result = evaluate(&self.cx);
        self.cx.board.get_mut().sweep();
        self.cx.sweep();
        let progress = self.cx.board.get_mut().next().map(|(_, progress)| progress);
        self.status = match result {
            Ok(outcome) => {
                self.outcome = Some(outcome);
                progress.map_or(Status::Ready, |progress| Status::Working {
                    progress,
                    stale: false,
                })
            }
            Err(Blank::Waiting) => Status::Working {
                progress: progress.unwrap_or(0.0),
                stale: true,
            },
            Err(Blank::Because(reason)) => Status::Because(reason),
        };
    }

    /// Takes what a pointer or a key asks for, as nearly as each control allows.
    pub fn drag(&mut self, settings: &[Setting]) -> Result<(), String> {
        let mut edits: Vec<(&'static str, Vec<f64>)> = Vec::new();
        for setting in settings {
            let Some(control) = self
                .form
                .find(setting.key)
                .filter(|control| setting.cell < control.value.len())
            else {
                continue;
            };
            let earlier = edits
                .iter()
                .position(|(key, _)| *key == setting.key)
                .map(|index| edits.remove(index).1);
            let mut cells = earlier.unwrap_or_else(|| control.value.clone());
            control.put(&mut cells, setting.cell, control.snap(setting.value));
            edits.push((setting.key, cells));
        }
        self.edit(&edits)
    }

    /// Gives controls exact values, or says why not and changes nothing.
    pub fn edit(&mut self, edits: &[(&'static str, Vec<f64>)]) -> Result<(), String> {
        let mut query = self.form.query.clone();
        let mut chose = false;
        for (key, _) in edits {
            self.release(key, &mut query);
        }
        for (key, cells) in edits {
            let Some(control) = self.form.find(key) else {
                continue;
            };
            control.accept(cells)?;
            query.set(key, control.encode(cells));
            chose |= matches!(control.kind, Kind::Choice(_));
        }
        // A key whose meaning the edit changed must not linger: 0.7 is no cut-off on a scale to 100.
        for control in self.view.form(query.clone()).controls {
            let Some(before) = self
                .form
                .find(control.key)
                .filter(|before| !same_scale(before, &control))
            else {
                continue;
            };
            if query.take(control.key).is_some() && !chose {
                let cells: Vec<f64> = before
                    .value
                    .iter()
                    .map(|cell| cell.clamp(control.min, control.max))
                    .collect();
                let edited = edits.iter().find(|(key, _)| *key == control.key);
                query.set(
                    control.key,
                    before.encode(edited.map_or(&cells, |(_, cells)| cells)),
                );
            }
        }
        self.evaluate(query);
        self.form.problems.clear();
        Ok(())
    }

    /// Stops following an optimum, leaving every control that followed it where it stands.
    fn release(&self, key: &str, query: &mut Query) {
        let Some((choice, option)) = self.form.find(key).and_then(|control| control.releases)
        else {
            return;
        };
        let followed = self
            .marks()
            .into_iter()
            .filter(|mark| mark.followed)
            .map(|mark| (mark.key, mark.value));
        for (key, value) in followed.chain([(choice, option as f64)]) {
            if let Some(control) = self.form.find(key) {
                query.set(
                    key,
                    control.encode(&[tidy(value).clamp(control.min, control.max)]),
                );
            }
        }
    }

    pub fn has_jobs(&self) -> bool {
        !self.cx.board.borrow().is_empty()
    }

    /// The job to take a step of, if any is unfinished. Pass the reply to [`Self::receive`].
    pub fn next_order(&mut self) -> Option<Order> {
        self.ordered_for = self.form.query.clone();
        self.cx
            .board
            .get_mut()
            .next()
            .map(|(order, _)| order.clone())
    }

    pub fn receive(&mut self, order: Order, reply: Reply) {
        let (query, problems) = (
            self.form.query.clone(),
            std::mem::take(&mut self.form.problems),
        );
        let overtaken = !self.cx.board.get_mut().holds(&order);
        self.cx.board.get_mut().post(order, reply);
        if overtaken && matches!(self.status, Status::Working { stale: true, .. }) {
            // The drag has moved on. Showing the outcome for where it was keeps the figure moving.
            let (_, evaluate) = self.view.open(self.ordered_for.clone());
            self.outcome = evaluate(&self.cx).ok().or(self.outcome.take());
        }
        self.evaluate(query);
        self.form.problems = problems;
    }

    fn readings(&self) -> Vec<Reading> {
        self.outcome
            .iter()
            .flat_map(|outcome| outcome.readouts())
            .map(|readout| readout.reading)
            .collect()
    }

    fn marks(&self) -> Vec<Mark> {
        self.outcome
            .as_ref()
            .map(|outcome| outcome.marks())
            .unwrap_or_default()
    }

    /// The controls as they stand: one that follows an optimum has its value, to one more decimal.
    pub fn controls(&self) -> Vec<Control> {
        let mut controls = self.form.controls.clone();
        for mark in self.marks().iter().filter(|mark| mark.followed) {
            for control in controls
                .iter_mut()
                .filter(|control| control.key == mark.key)
            {
                control.value = vec![
                    control
                        .unit
                        .decimals(control.unit.decimals + 1)
                        .round(mark.value),
                ];
            }
        }
        controls
    }

    /// Every readout, hidden or not, and then every number control: what lessons can refer to.
    pub fn values(&self) -> Values {
        let mut values = Values::of(&self.readings());
        let numbers = self
            .controls()
            .into_iter()
            .filter(|control| control.kind == Kind::Number);
        values.0.extend(numbers.map(|control| {
            Quantity::new(
                control.key,
                &control.label,
                control.unit,
                Some(control.value[0]),
            )
        }));
        values
    }

    pub fn report(&self) -> Report {
        let Some(outcome) = &self.outcome else {
            return Report::default();
        };
        let mut report = Report {
            readings: self.readings(),
            marks: self.marks(),
            note: outcome.note(),
            ..Report::default()
        };
        if self.display.hide.is_empty() {
            (report.sentence, report.claims) = (outcome.sentence(), outcome.claims());
            return report;
        }
        // Any sentence, claim or worked formula might quote a withheld number.
        report
            .readings
            .retain(|reading| !self.display.hides(&reading.main.name));
        for reading in &mut report.readings {
            reading.parts.retain(|part| !self.display.hides(&part.name));
            reading.working.clear();
        }
        report
            .marks
            .retain(|mark| mark.followed || !self.display.hides(mark.readout));
        report
    }
}

fn same_scale(a: &Control, b: &Control) -> bool {
    (a.min, a.max, &a.default) == (b.min, b.max, &b.default)
}

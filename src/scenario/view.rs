//! Labs and views: `link → Scenario → Outcome → figure, readouts, claims and words`.

use super::words::quoted;
use super::{Blank, Claim, Control, Cx, Form, Kind, Query, Readout, Route};
use crate::plot::Figure;
use std::rc::Rc;

pub struct Lab {
    /// As in the link.
    pub name: &'static str,
    pub title: &'static str,
    /// The question that leads to it from the home page.
    pub question: &'static str,
    pub summary: &'static str,
    /// The first is the default.
    pub views: &'static [View],
}

pub struct View {
    /// As in the link.
    pub name: &'static str,
    pub tab: &'static str,
    /// The title.
    pub question: &'static str,
    /// What the figure shows, for someone who cannot see it. The live sentence follows it.
    pub figure: &'static str,
    pub presets: &'static [Preset],
    /// `read::<YourScenario>`.
    pub read: fn(&mut Form) -> Evaluate,
}

/// A named scene.
pub struct Preset {
    pub name: &'static str,
    pub query: &'static str,
}

/// The settings of a view, as a plain struct.
pub trait Scenario: Sized + 'static {
    type Outcome: Outcome + 'static;

    /// Declares each control while reading it. It must be cheap: the work belongs to `evaluate`.
    fn read(form: &mut Form) -> Self;

    /// Pure: the same scenario gives the same digits everywhere.
    fn evaluate(self, cx: &Cx) -> Result<Self::Outcome, Blank>;
}

pub type Evaluate = Box<dyn FnOnce(&Cx) -> Result<Rc<dyn Outcome>, Blank>>;

pub fn read<S: Scenario>(form: &mut Form) -> Evaluate {
    let scenario = S::read(form);
    Box::new(move |cx| Ok(Rc::new(scenario.evaluate(cx)?)))
}

/// Everything that the screen shows of one scenario. People are known by their index.
pub trait Outcome {
    /// What is happening and why, in at most two lines (about 190 letters).
    fn sentence(&self) -> String;

    fn readouts(&self) -> Vec<Readout<'_>>;

    /// The first stands unfolded.
    fn claims(&self) -> Vec<Claim>;

    fn draw(&self, figure: &mut Figure);

    /// What one person had, did and paid, and why.
    fn story(&self, _person: usize) -> Option<String> {
        None
    }

    /// One row per person, or per whatever else the figure is made of, for export.
    fn rows(&self) -> Option<Rows<'_>> {
        None
    }

    fn marks(&self) -> Vec<Mark> {
        Vec::new()
    }

    /// What is measured here and what is assumed.
    fn note(&self) -> Note;
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Note {
    /// Always in sight.
    pub summary: &'static str,
    /// Folded under "About the data".
    pub about: String,
}

/// An optimum on a slider's track.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub key: &'static str,
    pub value: f64,
    /// The readout that it would give away.
    pub readout: &'static str,
    /// The outcome used this value in place of the control's own, so the slider stands here.
    pub followed: bool,
}

pub struct Rows<'a> {
    pub columns: Vec<&'a str>,
    pub count: usize,
    pub row: Box<dyn Fn(usize) -> Vec<Cell> + 'a>,
}

pub enum Cell {
    /// Left empty if it is not finite.
    Number(f64),
    Text(String),
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<bool> for Cell {
    fn from(yes: bool) -> Self {
        if yes { "yes" } else { "no" }.into()
    }
}

impl View {
    pub(super) fn open(&self, query: Query) -> (Form, Evaluate) {
        let mut form = Form::new(query);
        let evaluate = (self.read)(&mut form);
        form.close();
        (form, evaluate)
    }

    pub fn form(&self, query: Query) -> Form {
        self.open(query).0
    }

    /// The default scene and one for each option of each choice: between them, every control.
    pub fn variants(&self) -> Vec<Form> {
        let mut forms = vec![self.form(Query::default())];
        let mut tried: Vec<(&str, &str)> = Vec::new();
        let mut next = 0;
        while let Some(form) = forms.get(next).cloned() {
            for control in &form.controls {
                let Kind::Choice(options) = &control.kind else {
                    continue;
                };
                for &(option, _) in &options[1..] {
                    if !tried.contains(&(control.key, option)) {
                        tried.push((control.key, option));
                        let mut query = form.query.clone();
                        query.set(control.key, option.into());
                        forms.push(self.form(query));
                    }
                }
            }
            next += 1;
        }
        forms
    }

    /// Every control that the view can have, as first declared.
    pub fn controls(&self) -> Vec<Control> {
        let mut all: Vec<Control> = Vec::new();
        for control in self.variants().into_iter().flat_map(|form| form.controls) {
            if all.iter().all(|known| known.key != control.key) {
                all.push(control);
            }
        }
        all
    }
}

/// The lab and the view that a link names.
pub fn locate(
    labs: &'static [Lab],
    route: &Route,
) -> Result<(&'static Lab, &'static View), String> {
    let lab = labs
        .iter()
        .find(|lab| lab.name == route.lab)
        .ok_or_else(|| format!("There is no lab {}.", quoted(&route.lab)))?;
    let view = lab
        .views
        .iter()
        .find(|view| view.name == route.view || route.view.is_empty());
    Ok((
        lab,
        view.ok_or_else(|| format!("This lab has no view {}.", quoted(&route.view)))?,
    ))
}

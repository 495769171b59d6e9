//! Lessons: steps that set a scene, ask a question and reveal what happens.

mod condition;
mod format;
mod render;

pub use condition::{Condition, Facts};
pub use format::MOST_BYTES;
pub use render::Render;

use super::words::quoted;
use super::{Display, Lab, Route, locate};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lesson {
    pub title: String,
    pub steps: Vec<Step>,
}

/// All of it is text as its author wrote it, so that a half-written step can be kept.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Step {
    pub title: String,
    /// A link; its `show` and `hide` say what the step offers and withholds.
    pub scene: String,
    /// Markdown with LaTeX. `{{name}}` stands for a number of the scene.
    pub question: String,
    pub task: Task,
    /// The link that the reveal moves to; if empty, the same scene with nothing hidden.
    pub reveal_scene: String,
    /// Like `question`, about the reveal's scene. `{{before.name}}` is from the question's.
    pub reveal: String,
    /// What the reveal asserts, as conditions.
    pub asserts: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Task {
    #[default]
    None,
    /// A bet that may be skipped.
    Guess(Vec<Choice>),
    Choice(Vec<Choice>),
    /// A readout of the reveal's scene, in the unit on screen.
    Number {
        readout: String,
        tolerance: String,
    },
    /// Conditions to meet by moving the controls.
    Goal(Vec<String>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choice {
    pub text: String,
    /// A condition, or `always`; empty for an option that is never right.
    pub right_if: String,
}

impl Lesson {
    /// A link that carries the whole lesson and opens it at a step, counted from 1.
    pub fn link(&self, number: usize, room: Display) -> Option<Route> {
        let mut route = self.steps.get(number - 1)?.route();
        route.query = Display {
            step: Some(number),
            lesson: Some(self.to_string()),
            ..room
        }
        .onto(route.query);
        Some(route)
    }
}

impl Task {
    pub fn is_exercise(&self) -> bool {
        !matches!(self, Self::None | Self::Guess(_))
    }

    pub fn choices(&self) -> &[Choice] {
        match self {
            Self::Guess(choices) | Self::Choice(choices) => choices,
            _ => &[],
        }
    }

    pub fn choice_mut(&mut self, index: usize) -> Option<&mut Choice> {
        match self {
            Self::Guess(choices) | Self::Choice(choices) => choices.get_mut(index),
            _ => None,
        }
    }

    /// Whether an answer is right: an option's text, a typed number, or for a goal nothing.
    /// The error is a fault of the answer's form or of the step.
    pub fn check(&self, answer: &str, facts: Facts) -> Result<bool, String> {
        match self {
            Self::None => Ok(true),
            Self::Guess(choices) | Self::Choice(choices) => {
                let choice = choices
                    .iter()
                    .find(|choice| choice.text == answer)
                    .ok_or("Choose an answer first.")?;
                Ok(!choice.right_if.is_empty()
                    && Condition::parse(&choice.right_if)?.holds(facts)?)
            }
            Self::Number { readout, tolerance } => {
                let quantity = facts.get(readout)?;
                let given = quantity.unit.parse(answer).ok_or("Type a number first.")?;
                let tolerance = parse_tolerance(tolerance)?;
                Ok(quantity.value.is_some_and(|value| {
                    (given - value).abs() * quantity.unit.scale <= tolerance + 1e-9
                }))
            }
            Self::Goal(goals) => goals.iter().try_fold(true, |met, goal| {
                Ok(Condition::parse(goal)?.holds(facts)? && met)
            }),
        }
    }

    /// The right answer, as a student would give it.
    pub fn answer(&self, facts: Facts) -> String {
        match self {
            Self::Number { readout, .. } => facts
                .get(readout)
                .map(|quantity| quantity.text())
                .unwrap_or_default(),
            _ => {
                let right = self
                    .choices()
                    .iter()
                    .filter(|choice| self.check(&choice.text, facts) == Ok(true));
                right
                    .map(|choice| choice.text.as_str())
                    .collect::<Vec<_>>()
                    .join("; ")
            }
        }
    }
}

fn parse_tolerance(text: &str) -> Result<f64, String> {
    let tolerance = super::Unit::plain(0)
        .parse(text)
        .filter(|tolerance| *tolerance >= 0.0);
    tolerance.ok_or_else(|| format!("The tolerance {} is not a number from 0.", quoted(text)))
}

impl Step {
    pub fn route(&self) -> Route {
        Route::parse(&self.scene)
    }

    pub fn has_reveal(&self) -> bool {
        !self.reveal.is_empty()
            || !self.reveal_scene.is_empty()
            || !matches!(self.task, Task::None | Task::Goal(_))
    }

    /// Checks the step against the numbers of its two scenes: a false reveal is never shown.
    pub fn verify(&self, facts: Facts) -> Result<(), String> {
        for assertion in &self.asserts {
            if !Condition::parse(assertion)?.holds(facts)? {
                return Err(format!(
                    "Its reveal asserts {}, which is false of its scene.",
                    quoted(assertion)
                ));
            }
        }
        match &self.task {
            Task::Number { readout, .. } => facts.get(readout).map(drop),
            Task::Goal(_) => self.task.check("", facts).map(drop),
            task => task
                .choices()
                .iter()
                .try_for_each(|choice| task.check(&choice.text, facts).map(drop)),
        }
    }

    /// Unless it says otherwise, the reveal offers the same controls as the question.
    pub fn reveal_route(&self) -> Route {
        let mut asked = self.route();
        asked.query.take("hide");
        if self.reveal_scene.is_empty() {
            return asked;
        }
        let mut route = Route::parse(&self.reveal_scene);
        if let Some(show) = asked
            .query
            .take("show")
            .filter(|_| route.query.get("show").is_none() && route.view == asked.view)
        {
            route.query.set("show", show);
        }
        route
    }

    /// The first fault that can be seen without evaluating the step's scenes.
    pub fn check(&self, labs: &'static [Lab]) -> Result<(), String> {
        if self.scene.is_empty() {
            return Err("It has no scene.".into());
        }
        for mut route in [self.route(), self.reveal_route()] {
            let (_, view) = locate(labs, &route)?;
            let mut problems = Vec::new();
            Display::take(&mut route.query, &mut problems);
            problems.extend(view.form(route.query).problems);
            problems.into_iter().next().map_or(Ok(()), Err)?;
        }
        let right_ifs = self
            .task
            .choices()
            .iter()
            .map(|choice| &choice.right_if)
            .filter(|text| !text.is_empty());
        let goals = match &self.task {
            Task::Goal(goals) if goals.is_empty() => {
                return Err("Its goal has no condition.".into());
            }
            Task::Goal(goals) => goals.as_slice(),
            Task::Number { tolerance, .. } => parse_tolerance(tolerance).map(|_| &[])?,
            Task::Guess(_) | Task::Choice(_) if right_ifs.clone().count() == 0 => {
                return Err("None of its options is marked right.".into());
            }
            _ => &[],
        };
        right_ifs
            .chain(goals)
            .chain(&self.asserts)
            .try_for_each(|text| Condition::parse(text).map(drop))
    }
}

//! The fields for what a step asks: options, a number or a goal.

use super::step_form::Editing;
use crate::app::parts::{button, select, tag, text};
use crate::scenario::lesson::{Choice, Task};
use crate::scenario::{Route, Values};
use leptos::prelude::*;

const TASKS: [&str; 5] = [
    "Nothing",
    "A guess, which may be skipped",
    "A choice",
    "A number",
    "A goal to reach",
];

pub fn task_kind(editing: Editing) -> AnyView {
    let kind = Signal::derive(move || match editing.step().task {
        Task::None => 0,
        Task::Guess(_) => 1,
        Task::Choice(_) => 2,
        Task::Number { .. } => 3,
        Task::Goal(_) => 4,
    });
    tag(
        "div",
        "row",
        vec![
            text("span", "", "It asks for"),
            select(
                "It asks for",
                TASKS.map(String::from).to_vec(),
                kind,
                move |kind| set_task(editing, kind),
            ),
        ],
    )
}

fn set_task(editing: Editing, kind: usize) {
    editing.change(&|step| {
        let mut choices = step.task.choices().to_vec();
        if choices.is_empty() {
            choices = vec![
                Choice {
                    text: String::new(),
                    right_if: "always".into(),
                },
                Choice::default(),
            ];
        }
        step.task = match kind {
            1 => Task::Guess(choices),
            2 => Task::Choice(choices),
            3 => Task::Number {
                readout: String::new(),
                tolerance: "0.1".into(),
            },
            4 => Task::Goal(vec![String::new()]),
            _ => Task::None,
        };
    });
    editing.reshaped.notify();
}

pub fn task_fields(editing: Editing, scene: RwSignal<Route>, readouts: Values) -> AnyView {
    let resize = move |longer: bool| {
        editing.change(&|step| match &mut step.task {
            Task::Guess(choices) | Task::Choice(choices) => choices.resize(
                (choices.len() + 2 * usize::from(longer) - 1).max(1),
                Choice::default(),
            ),
            Task::Goal(goals) => goals.resize(
                (goals.len() + 2 * usize::from(longer) - 1).max(1),
                String::new(),
            ),
            _ => {}
        });
        editing.reshaped.notify();
    };
    let resizers = || {
        tag(
            "div",
            "row",
            vec![
                button("", "Add another", move || resize(true)),
                button("", "Remove the last", move || resize(false)),
            ],
        )
    };
    let advice = || {
        text(
            "p",
            "muted",
            "A condition compares readouts, by the names under “Readouts to hide”, in the units on screen: profit >= 0.9 * before.profit",
        )
    };
    let fields = match editing.step().task {
        Task::None => Vec::new(),
        Task::Guess(choices) | Task::Choice(choices) => {
            let pair = |index: usize| {
                let text = editing.field("Option", 1, move |step| {
                    Some(&mut step.task.choice_mut(index)?.text)
                });
                let right = editing.field("Right if (a condition, or always)", 1, move |step| {
                    Some(&mut step.task.choice_mut(index)?.right_if)
                });
                tag("div", "pair", vec![text, right])
            };
            (0..choices.len())
                .map(pair)
                .chain([resizers(), advice()])
                .collect()
        }
        Task::Goal(goals) => {
            let goal = |index: usize| {
                editing.field("Condition", 1, move |step| {
                    if let Task::Goal(goals) = &mut step.task {
                        goals.get_mut(index)
                    } else {
                        None
                    }
                })
            };
            (0..goals.len())
                .map(goal)
                .chain([resizers(), advice()])
                .collect()
        }
        Task::Number { readout, .. } => {
            let chosen = readouts
                .0
                .iter()
                .position(|quantity| quantity.name == readout)
                .map_or(0, |index| index + 1);
            let labels = std::iter::once("Choose a readout".into())
                .chain(readouts.0.iter().map(|quantity| quantity.label.clone()))
                .collect();
            let choose = move |index: usize| {
                let Some(name) = readouts
                    .0
                    .get(index.wrapping_sub(1))
                    .map(|quantity| &quantity.name)
                else {
                    return;
                };
                editing.change(&|step| {
                    if let Task::Number { readout, .. } = &mut step.task {
                        readout.clone_from(name);
                    }
                });
                // The answer should not be on screen while it is being asked for.
                scene
                    .write()
                    .change_display(|display| display.set_hidden(name, true));
            };
            let tolerance = editing.field("Tolerance, in the unit on screen", 1, |step| {
                if let Task::Number { tolerance, .. } = &mut step.task {
                    Some(tolerance)
                } else {
                    None
                }
            });
            vec![
                select("Readout asked for", labels, Signal::stored(chosen), choose),
                tolerance,
            ]
        }
    };
    tag("div", "stack", fields)
}

//! The form for one step of a lecturer's own lesson.

use super::editor::{Draft, present_scene};
use super::offer::offer;
use crate::app::lesson::Prepared;
use crate::app::parts::{alert, button, dynamic, select, tag, text, words};
use crate::app::session::Session;
use crate::app::task::{self, sleep};
use crate::scenario::lesson::{Choice, Step, Task};
use crate::scenario::{Control, Route, Values};
use leptos::prelude::*;

const TASKS: [&str; 5] = [
    "Nothing",
    "A guess, which may be skipped",
    "A choice",
    "A number",
    "A goal to reach",
];
/// How long typing must pause before the step is checked.
const CHECK_DELAY: i32 = 600;

/// A labelled field that reports each keystroke.
pub fn field(
    label: &'static str,
    value: String,
    rows: usize,
    typed: impl Fn(String) + 'static,
) -> AnyView {
    fn concrete(
        label: &'static str,
        value: String,
        rows: usize,
        typed: Box<dyn Fn(String)>,
    ) -> AnyView {
        let typed = move |event| typed(event_target_value(&event));
        let input = match rows {
            1 => view! { <input type="text" prop:value=value on:input=typed /> }.into_any(),
            _ => view! { <textarea rows=rows.to_string() prop:value=value on:input=typed></textarea> }.into_any(),
        };
        tag("label", "field", vec![text("span", "", label), input])
    }
    concrete(label, value, rows, Box::new(typed))
}

#[derive(Clone, Copy)]
struct Editing {
    session: Session,
    draft: Draft,
    index: usize,
    /// Changes when the task's fields must be built anew.
    reshaped: Trigger,
}

impl Editing {
    fn step(self) -> Step {
        self.draft
            .lesson
            .read()
            .steps
            .get(self.index)
            .cloned()
            .unwrap_or_default()
    }

    fn change(self, change: &dyn Fn(&mut Step)) {
        self.draft.change(&|lesson| {
            lesson
                .steps
                .get_mut(self.index)
                .into_iter()
                .for_each(change)
        });
    }

    fn field(
        self,
        label: &'static str,
        rows: usize,
        slot: impl Fn(&mut Step) -> Option<&mut String> + 'static,
    ) -> AnyView {
        let value = slot(&mut self.step()).cloned().unwrap_or_default();
        field(label, value, rows, move |typed| {
            self.change(&|step| {
                slot(step)
                    .into_iter()
                    .for_each(|text| text.clone_from(&typed))
            })
        })
    }
}

pub fn step_form(session: Session, draft: Draft, index: usize) -> AnyView {
    let editing = Editing {
        session,
        draft,
        index,
        reshaped: Trigger::new(),
    };
    let scene = RwSignal::new(editing.step().route());
    Effect::watch(
        move || scene.get(),
        move |scene: &Route, _, _| editing.change(&|step| step.scene = scene.to_string()),
        false,
    );
    let contents = contents_of(editing);
    let reveal_scene = words(move || {
        Some(editing.step().reveal_scene)
            .filter(|link| !link.is_empty())
            .unwrap_or("the same scene".into())
    });
    let set_reveal =
        move |link: String| editing.change(&|step| step.reveal_scene.clone_from(&link));
    let kind = Signal::derive(move || match editing.step().task {
        Task::None => 0,
        Task::Guess(_) => 1,
        Task::Choice(_) => 2,
        Task::Number { .. } => 3,
        Task::Goal(_) => 4,
    });
    let task = move || {
        editing.reshaped.track();
        let readouts = contents
            .get()
            .map(|(_, readouts)| readouts)
            .unwrap_or_default();
        untrack(|| task_fields(editing, scene, readouts))
    };
    let content = vec![
        editing.field("Title", 1, |step| Some(&mut step.title)),
        editing.field(
            "Question (Markdown; $…$ for LaTeX; {{name}} for a readout)",
            3,
            |step| Some(&mut step.question),
        ),
        editing.field("Caption, shown on reveal", 3, |step| Some(&mut step.reveal)),
        link_row(
            "Scene",
            words(move || editing.step().scene),
            vec![button("", "Use the present scene", move || {
                scene.set(present_scene(session))
            })],
        ),
        link_row(
            "Reveal",
            reveal_scene,
            vec![
                button("", "Reveal the present scene", move || {
                    set_reveal(present_scene(session).to_string())
                }),
                button("", "Clear", move || set_reveal(String::new())),
            ],
        ),
        dynamic(move || {
            contents
                .get()
                .map(|(controls, readouts)| untrack(|| offer(scene, &controls, &readouts)))
                .into_any()
        }),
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
        ),
        dynamic(task),
        alert(fault_of(editing).into()),
    ];
    tag("div", "stack form", content)
}

fn link_row(label: &'static str, link: Signal<String>, buttons: Vec<AnyView>) -> AnyView {
    tag(
        "div",
        "row",
        [
            text("span", "", label),
            tag("code", "", vec![link.into_any()]),
        ]
        .into_iter()
        .chain(buttons)
        .collect(),
    )
}

/// The controls and readouts of the step's scene.
fn contents_of(editing: Editing) -> RwSignal<Option<(Vec<Control>, Values)>> {
    let (contents, settler) = (RwSignal::new(None), task::Task::default());
    let scene = Memo::new(move |_| {
        let mut route = editing.step().route();
        route.query.take("show");
        route.query.take("hide");
        route
    });
    Effect::new(move || {
        let route = scene.get();
        settler.start(async move {
            let screen = editing.session.room.engine().settle(&route).await.ok();
            contents.set(
                screen.map(|screen| (screen.controls(), Values::of(&screen.report().readings))),
            );
        });
    });
    contents
}

/// Why the step could not be played as it stands.
fn fault_of(editing: Editing) -> RwSignal<Option<String>> {
    let (fault, checker) = (RwSignal::new(None), task::Task::default());
    Effect::new(move || {
        let step = editing.step();
        checker.start(async move {
            sleep(CHECK_DELAY).await;
            fault.set(
                Prepared::new(&editing.session.room.engine(), step)
                    .await
                    .err(),
            );
        });
    });
    fault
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

fn task_fields(editing: Editing, scene: RwSignal<Route>, readouts: Values) -> AnyView {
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

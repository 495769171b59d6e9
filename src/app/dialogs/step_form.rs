//! The form for one step of a lecturer's own lesson.

use super::editor::{Draft, present_scene};
use super::offer::offer;
use super::task_form::{task_fields, task_kind};
use crate::app::lesson::Prepared;
use crate::app::parts::{alert, button, dynamic, tag, text, words};
use crate::app::session::Session;
use crate::app::task::{Task, sleep};
use crate::scenario::lesson::Step;
use crate::scenario::{Control, Route, Values};
use leptos::prelude::*;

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
pub struct Editing {
    session: Session,
    draft: Draft,
    index: usize,
    /// Changes when the task's fields must be built anew.
    pub reshaped: Trigger,
}

impl Editing {
    pub fn step(self) -> Step {
        self.draft
            .lesson
            .read()
            .steps
            .get(self.index)
            .cloned()
            .unwrap_or_default()
    }

    pub fn change(self, change: &dyn Fn(&mut Step)) {
        self.draft.change(&|lesson| {
            lesson
                .steps
                .get_mut(self.index)
                .into_iter()
                .for_each(change)
        });
    }

    pub fn field(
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
        task_kind(editing),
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
    let (contents, settler) = (RwSignal::new(None), Task::default());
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
    let (fault, checker) = (RwSignal::new(None), Task::default());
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

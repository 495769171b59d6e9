//! The dialogs: sharing, exporting, writing a lesson, a student's answers and the keys.

mod editor;
mod export;
mod offer;
mod output;
mod share;
mod step_form;
mod worksheet;

use super::keys::KEYS;
use super::lesson::Player;
use super::parts::{Icon, button, dynamic, icon_button, tag, text};
use super::session::Session;
use crate::scenario::lesson::{Step, Task};
use leptos::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Dialog {
    Share,
    Export,
    Editor,
    Answers,
    Keys,
}

pub fn dialogs(session: Session, player: Player, dialog: RwSignal<Option<Dialog>>) -> AnyView {
    let node = NodeRef::<leptos::html::Dialog>::new();
    let close = move || drop(node.get_untracked().inspect(|node| node.close()));
    let draft = editor::Draft::new(session.room);
    dynamic(move || {
        let Some(which) = dialog.get() else {
            return ().into_any();
        };
        let (title, content) = untrack(|| match which {
            Dialog::Share => ("Share this scene", share::share(session)),
            Dialog::Export => ("Export", export::export(session, player)),
            Dialog::Editor => ("My lesson", editor::editor(session, player, draft, close)),
            Dialog::Answers => ("My answers", answers(session, player, close)),
            Dialog::Keys => ("Keys", keys()),
        });
        Effect::new(move |_| {
            node.get()
                .filter(|node| node.is_connected())
                .map(|node| node.show_modal())
        });
        view! {
            <dialog node_ref=node aria-label=title on:close=move |_| _ = dialog.try_set(None)>
                {tag("div", "line", vec![text("h2", "", title), icon_button(Icon::Close, "Close", close)])}
                {content}
            </dialog>
        }
        .into_any()
    })
}

fn keys() -> AnyView {
    tag(
        "dl",
        "keys",
        KEYS.iter()
            .flat_map(|(key, action)| [text("dt", "", *key), text("dd", "", *action)])
            .collect(),
    )
}

fn answers(session: Session, player: Player, close: impl Fn() + 'static) -> AnyView {
    let lesson = player.lesson.get().unwrap_or_default();
    let asked = lesson
        .steps
        .iter()
        .zip(1..)
        .filter(|(step, _)| step.task != Task::None);
    let line = |(step, number): (&Step, usize)| {
        let answer = session
            .room
            .recall(&player.answer_key(number))
            .unwrap_or("no answer".into());
        format!("\n{number}. {}\n   {answer}\n", step.title)
    };
    let report = format!("{}\n{}", lesson.title, asked.map(line).collect::<String>());
    let explore = move || {
        close();
        player.leave();
    };
    let content = vec![
        text(
            "p",
            "muted",
            "These stay in this browser. Copy them to hand them in.",
        ),
        output::output(
            "My answers",
            Some("answers.txt".into()),
            Signal::stored(report),
        ),
        button("primary", "Explore the lab freely", explore),
    ];
    tag("div", "stack", content)
}

//! The open dialog, and the two that are only a few lines.

use super::editor::{self, Draft};
use super::{Dialog, export, output, share};
use crate::app::keys::KEYS;
use crate::app::lesson::Player;
use crate::app::parts::{Icon, button, icon_button, tag, text};
use crate::app::session::Session;
use crate::scenario::lesson::{Lesson, Step, Task};
use leptos::prelude::*;

// Kept apart, so that it can load with the module's second half.
#[inline(never)]
pub fn modal(
    session: Session,
    player: Player,
    which: Dialog,
    dialog: RwSignal<Option<Dialog>>,
    undo: RwSignal<Vec<Lesson>>,
) -> AnyView {
    let node = NodeRef::<leptos::html::Dialog>::new();
    let close = move || drop(node.get_untracked().inspect(|node| node.close()));
    let (title, content) = untrack(|| match which {
        Dialog::Share => ("Share this scene", share::share(session)),
        Dialog::Export => ("Export", export::export(session, player)),
        Dialog::Editor => (
            "My lesson",
            editor::editor(session, player, Draft::new(session.room, undo), close),
        ),
        Dialog::Answers => ("My answers", answers(session, player, close)),
        Dialog::Keys => ("Keys", keys()),
    });
    Effect::new(move |_| node.get().map(|node| node.show_modal()));
    view! {
        <dialog node_ref=node aria-label=title on:close=move |_| _ = dialog.try_set(None)>
            {tag("div", "line", vec![text("h2", "", title), icon_button(Icon::Close, "Close", close)])}
            {content}
        </dialog>
    }
    .into_any()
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

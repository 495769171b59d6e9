//! The dialogs: sharing, exporting, writing a lesson, a student's answers and the keys.

mod editor;
mod export;
mod modal;
mod offer;
mod output;
mod share;
mod step_form;
mod task_form;
mod worksheet;

use super::lesson::Player;
use super::parts::dynamic;
use super::session::Session;
use crate::scenario::lesson::Lesson;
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
    // What the editor can undo outlasts closing it.
    let undo = RwSignal::new(Vec::<Lesson>::new());
    dynamic(move || match dialog.get() {
        Some(which) => modal::modal(session, player, which, dialog, undo),
        None => ().into_any(),
    })
}

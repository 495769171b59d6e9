//! Keys that belong to the whole screen: the clicker, the key list, and a surrounding deck's keys.

use super::browser;
use super::dialogs::Dialog;
use super::lesson::Player;
use super::session::Session;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, KeyboardEvent};

pub const KEYS: [(&str, &str); 7] = [
    (
        "← → ↑ ↓",
        "Move the focused slider or handle; with Shift, a handle moves ten steps",
    ),
    ("Home, End", "Go to either end"),
    (
        "Page Down",
        "When presenting: reveal, then go to the lesson’s next step",
    ),
    ("Page Up", "When presenting: go back a step"),
    (
        "Tab",
        "Go to the next control; a readout lights up the people it counts",
    ),
    ("Esc", "Close a dialog, or stop following a person"),
    ("?", "Show this list"),
];

/// What a clicker sends, and what moves a deck.
const DECK_KEYS: [&str; 15] = [
    "PageDown",
    "PageUp",
    "ArrowLeft",
    "ArrowRight",
    "ArrowUp",
    "ArrowDown",
    "Home",
    "End",
    " ",
    "Escape",
    ".",
    "b",
    "n",
    "p",
    "o",
];

pub fn pressed(event: &Event, session: Session, player: Player, dialog: RwSignal<Option<Dialog>>) {
    let Some(event) = event
        .dyn_ref::<KeyboardEvent>()
        .filter(|event| !(event.ctrl_key() || event.meta_key() || event.alt_key()))
    else {
        return;
    };
    let target: Option<Element> = event.target().and_then(|target| target.dyn_into().ok());
    let on = |selector| {
        target
            .as_ref()
            .is_some_and(|target| target.matches(selector).unwrap_or(false))
    };
    let key = event.key();
    let pages = key.starts_with("Page");
    let taken_by_focus = match key.as_str() {
        _ if dialog.read_untracked().is_some() => true,
        _ if pages => false,
        _ if on("input[type=text], select") => true,
        " " => on("button, summary, input[type=checkbox], input[type=radio]"),
        "Home" | "End" => on("input[type=range], [role=slider]"),
        _ => key.starts_with("Arrow") && on("input[type=range], input[type=radio], [role=slider]"),
    };
    let (presenting, embedded) =
        untrack(|| (session.display.read().present, session.is_embedded()));
    let handled = taken_by_focus
        || untrack(|| match key.as_str() {
            "?" => dialog.try_set(Some(Dialog::Keys)).is_none(),
            "Escape" => session.picked.write().take().is_some(),
            "PageDown" if presenting && (player.is_on() || !embedded) => player.advance(),
            "PageUp" if presenting => player.retreat(),
            _ => false,
        });
    // A clicker must not move the slider that happens to have the focus.
    if pages && !taken_by_focus && (presenting || embedded) && (handled || on("input, select")) {
        event.prevent_default();
    }
    if handled {
        // A deck around an element listens on the document.
        event.stop_propagation();
    } else if session.room.owns_page && DECK_KEYS.contains(&key.as_str()) {
        pass_to_deck(event);
    }
}

/// A frame swallows its keys, so `reveal-keys.js` in the page around it is told of them.
fn pass_to_deck(event: &KeyboardEvent) {
    if let Some(parent) = window()
        .parent()
        .ok()
        .flatten()
        .filter(|parent| *parent != window())
    {
        let message = [
            ("goodhart", "key".into()),
            ("key", event.key().into()),
            ("keyCode", event.key_code().into()),
            ("shiftKey", event.shift_key().into()),
        ];
        parent.post_message(&browser::object(&message), "*").ok();
    }
}

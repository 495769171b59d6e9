//! The widgets for a view's controls: the main few, and the rest folded under "More".

use super::{slider, typed};
use crate::app::parts::{checkbox, folded, keyed, select, tag, text, when, words};
use crate::app::session::Session;
use crate::scenario::{Control, Kind};
use leptos::prelude::*;

/// Options whose labels are this short together stand side by side.
const SEGMENTED_LETTERS: usize = 26;

/// At lecture size, no more than this fit above the readouts.
const PRESENTED_CONTROLS: usize = 3;

/// The unfolded or the folded controls, in order. Those that a link picks out are all unfolded.
fn offered<T>(session: Session, unfolded: bool, read: impl Fn(&Control) -> T) -> Vec<T> {
    let (display, controls) = (session.display.read(), session.controls.read());
    let mut offered: Vec<&Control> = controls
        .iter()
        .filter(|control| control.kind != Kind::Seed && display.offers(control.key))
        .collect();
    let room = if display.present {
        PRESENTED_CONTROLS
    } else {
        usize::MAX
    };
    offered.retain(|control| {
        (control.front.is_some_and(|place| place < room) || display.show.is_some()) == unfolded
    });
    // Folded controls keep the order of their sections.
    if unfolded {
        offered.sort_by_key(|control| control.place());
    }
    offered.into_iter().map(read).collect()
}

/// A widget is rebuilt when this changes, and otherwise only updated.
fn identity(control: &Control) -> String {
    let shape = match &control.kind {
        Kind::Choice(options) => options.iter().map(|(_, label)| *label).collect(),
        Kind::Matrix { rows, columns } => rows.concat() + &columns.concat(),
        Kind::Number | Kind::Seed => String::new(),
    };
    [control.key, &control.label, &shape].join("\n")
}

pub fn controls(session: Session) -> AnyView {
    let child = move |identity: &str| match identity.split_once('\n') {
        Some((key, _)) => widget(session, key),
        None => text("h2", "", identity),
    };
    let sections = Memo::new(move |_| {
        let mut sections = Vec::new();
        for section in offered(session, false, |control| control.section) {
            if !sections.contains(&section) {
                sections.push(section);
            }
        }
        sections
    });
    let under_headings = move || {
        let mut rows: Vec<String> = Vec::new();
        for (section, identity) in offered(session, false, |control| {
            (control.section, identity(control))
        }) {
            if !section.is_empty() && !rows.iter().any(|row| row == section) {
                rows.push(section.to_owned());
            }
            rows.push(identity);
        }
        rows
    };
    let summary = words(move || {
        let named: Vec<String> = sections
            .get()
            .iter()
            .filter(|section| !section.is_empty())
            .map(|section| section.to_ascii_lowercase())
            .collect();
        if named.is_empty() {
            "More".into()
        } else {
            format!("More: {}", named.join(", "))
        }
    });
    let more = when(
        move || !sections.with(Vec::is_empty),
        move || folded(summary, keyed(under_headings, child)),
    );
    tag(
        "section",
        "controls",
        vec![keyed(move || offered(session, true, identity), child), more],
    )
}

fn widget(session: Session, key: &str) -> AnyView {
    let find = move |key: &str| {
        session
            .controls
            .with(|controls| controls.iter().find(|control| control.key == key).cloned())
    };
    let Some(first) = find(key) else {
        return ().into_any();
    };
    let (key, kind, help, label) = (
        first.key,
        first.kind.clone(),
        first.help,
        first.label.clone(),
    );
    // Until it is removed, a widget whose control is gone keeps showing the last one.
    let control = Memo::new(move |last: Option<&Control>| {
        find(key).unwrap_or_else(|| last.unwrap_or(&first).clone())
    });
    let content = match kind {
        Kind::Choice(options) => choice(session, control, label, &options),
        Kind::Matrix { rows, columns } => typed::matrix(session, control, &rows, &columns),
        Kind::Number | Kind::Seed => slider::slider(session, control),
    };
    view! { <div class="control" data-widget=key title=help>{content}</div> }.into_any()
}

fn choice(
    session: Session,
    control: Memo<Control>,
    label: String,
    options: &[(&'static str, &'static str)],
) -> AnyView {
    let key = control.read().key;
    let chosen = Signal::derive(move || control.read().value[0] as usize);
    let choose = move |index: usize| drop(session.edit(key, vec![index as f64]));
    if let [("0", _), ("1", _)] = options {
        return checkbox(
            label,
            Signal::derive(move || chosen.get() == 1),
            move |on| choose(on.into()),
        );
    }
    let labels = options.iter().map(|(_, label)| *label);
    let input = if labels.clone().map(str::len).sum::<usize>() + label.len() / 2
        <= SEGMENTED_LETTERS
    {
        let radio = |(index, text): (usize, &'static str)| {
            view! {
                <label>
                    <input type="radio" name=key prop:checked=move || chosen.get() == index on:change=move |_| choose(index) />
                    <span>{text}</span>
                </label>
            }
        };
        view! { <div class="segments" role="radiogroup" aria-label=label.clone()>{labels.enumerate().map(radio).collect_view()}</div> }.into_any()
    } else {
        select(&label, labels.map(String::from).collect(), chosen, choose)
    };
    tag("div", "line", vec![text("span", "", label), input])
}

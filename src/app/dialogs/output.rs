//! Text to take away. It can always be selected, because a sandboxed frame cannot save files.

use crate::app::browser;
use crate::app::parts::{Words, button, tag};
use leptos::prelude::*;

/// A text area freezes on much more than this.
const LONGEST_SHOWN: usize = 2_000_000;

pub fn output(label: &'static str, file_name: Option<String>, content: Words) -> AnyView {
    let (area, status) = (NodeRef::<leptos::html::Textarea>::new(), RwSignal::new(""));
    let copy = move || {
        area.get_untracked().inspect(|area| area.select());
        status.set(match browser::copy_selection() {
            true if content.read_untracked().len() > LONGEST_SHOWN => "Only the start was copied.",
            true => "Copied.",
            false => "Copying is not allowed here. The text is selected: copy it yourself.",
        });
    };
    let shown = move || {
        content.with(|text| {
            let cut = text.len() > LONGEST_SHOWN;
            status.set(if cut {
                "Only the start is shown; Download takes it all."
            } else {
                ""
            });
            text[..text.floor_char_boundary(LONGEST_SHOWN)].to_owned()
        })
    };
    let rows = if file_name.is_some() { "6" } else { "3" };
    let mut actions = vec![button("outlined", "Copy", copy)];
    actions.extend(file_name.map(|name| {
        button("outlined", "Download", move || {
            content.with_untracked(|text| browser::download_text(&name, text))
        })
    }));
    actions.push(view! { <span class="muted" role="status">{status}</span> }.into_any());
    view! {
        <div class="output">
            <textarea node_ref=area readonly spellcheck="false" rows=rows aria-label=label prop:value=shown></textarea>
            {tag("div", "row", actions)}
        </div>
    }
    .into_any()
}

/// A row of buttons, one of them pressed.
pub fn tabs(names: Vec<&'static str>, chosen: RwSignal<usize>) -> AnyView {
    let tab = |(index, name): (usize, &'static str)| {
        let pressed = move || (chosen.get() == index).to_string();
        view! { <button type="button" class="option" aria-pressed=pressed on:click=move |_| chosen.set(index)>{name}</button> }.into_any()
    };
    tag(
        "div",
        "row",
        names.into_iter().enumerate().map(tab).collect(),
    )
}

//! Readouts: each lights up the people that it counts, and unfolds to its formula.

use crate::app::parts::{folded, group_class, keyed, tag, text, when, words};
use crate::app::session::Session;
use crate::scenario::{Quantity, Reading};
use leptos::prelude::*;

pub fn readouts(session: Session) -> AnyView {
    let names = move |front: bool| {
        let report = session.report.read();
        report
            .readings
            .iter()
            .filter(|reading| reading.front == front)
            .map(|reading| reading.main.name.clone())
            .collect::<Vec<_>>()
    };
    let child = move |name: &str| readout(session, name.to_owned());
    let more = move || folded("More numbers", keyed(move || names(false), child));
    let any_folded = move || {
        session
            .report
            .read()
            .readings
            .iter()
            .any(|reading| !reading.front)
    };
    let stale = move || session.status.read().is_stale();
    view! { <section class="readouts" class:stale=stale>{keyed(move || names(true), child)} {when(any_folded, more)}</section> }.into_any()
}

/// Writes a quantity, and its change against the pin. One effect does it all: this runs on every drag step.
fn quantity(
    session: Session,
    class: &'static str,
    latest: impl Fn(&mut dyn FnMut(&Quantity)) + 'static,
) -> AnyView {
    let node = NodeRef::<leptos::html::Span>::new();
    let change = RwSignal::new(String::new());
    Effect::new(move |before: Option<Option<Quantity>>| {
        let (node, mut shown) = (node.get()?, before.flatten());
        latest(&mut |quantity| {
            let pinned = session
                .pin
                .with(|pin| quantity.change_from(pin.as_ref()?.values.get(&quantity.name)?));
            if change.with_untracked(|change| change != pinned.as_deref().unwrap_or_default()) {
                change.set(pinned.unwrap_or_default());
            }
            if shown.as_ref() != Some(quantity) {
                if shown.is_none() {
                    node.set_attribute("data-readout", &quantity.name).ok();
                }
                node.first_child()
                    .inspect(|text| text.set_node_value(Some(&quantity.text())));
                shown = Some(quantity.clone());
            }
        });
        shown
    });
    view! { <span class=class><span node_ref=node>" "</span><span class="change">{change}</span></span> }.into_any()
}

fn readout(session: Session, name: String) -> AnyView {
    let wanted = name.clone();
    let reading = Memo::new(move |_| {
        session
            .report
            .read()
            .readings
            .iter()
            .find(|reading| reading.main.name == wanted)
            .cloned()
    });
    let field = move |read: fn(&Reading) -> &str| {
        let text = Memo::new(move |_| {
            reading.with(|reading| reading.as_ref().map(read).unwrap_or_default().to_owned())
        });
        words(move || text.get()).into_any()
    };
    let parts = move || {
        reading
            .read()
            .iter()
            .flat_map(|reading| &reading.parts)
            .map(|part| format!("{}\n{}", part.name, part.label))
            .collect()
    };
    let part = move |key: &str| {
        let (name, label) = key.split_once('\n').unwrap_or_default();
        let name = name.to_owned();
        let find = move |visit: &mut dyn FnMut(&Quantity)| {
            reading
                .read()
                .iter()
                .flat_map(|reading| &reading.parts)
                .filter(|part| part.name == name)
                .for_each(visit)
        };
        let mut group = None;
        find(&mut |part| group = part.group);
        tag(
            "span",
            "part",
            vec![tag(
                "span",
                group_class(group),
                vec![format!("{label} ").into_any(), quantity(session, "", find)],
            )],
        )
    };
    let light = move |on: bool| {
        let lit = Some(name.clone()).filter(|_| {
            on && reading
                .read_untracked()
                .as_ref()
                .is_some_and(|reading| reading.lights)
        });
        if session.focus.get_untracked() != lit {
            session.focus.set(lit);
        }
    };
    let light = StoredValue::new(light);
    let light = move |on| _ = light.try_with_value(|light| light(on));
    let tallied = move || {
        reading
            .read()
            .as_ref()
            .is_some_and(|reading| !reading.tally.is_empty())
    };
    let open = RwSignal::new(false);
    let working = move || {
        let exactness = |reading: &Reading| {
            if reading.sampled {
                "Sampled: it varies from one sample to the next."
            } else {
                "Exact: nothing is sampled."
            }
        };
        let exactness = reading.read().as_ref().map_or("", exactness);
        let lines = vec![
            tag("p", "", vec![field(|reading| reading.meaning)]),
            tag("p", "formula", vec![field(|reading| &reading.working)]),
            text("p", "", exactness),
        ];
        tag("div", "working", lines)
    };
    view! {
        <details
            class="readout"
            on:toggle=move |event| _ = open.try_set(event_target::<web_sys::HtmlDetailsElement>(&event).open())
            on:pointerenter=move |_| light(true)
            on:pointerleave=move |_| light(false)
            on:focusin=move |_| light(true)
            on:focusout=move |_| light(false)
        >
            <summary>
                <span class="label">{field(|reading| &reading.main.label)}</span>
                {quantity(session, "value", move |visit| reading.read().iter().for_each(|reading| visit(&reading.main)))}
                <span class="parts">
                    {when(tallied, move || tag("span", "", vec![field(|reading| &reading.tally)]))}
                    {keyed(parts, part)}
                    <span>{field(|reading| &reading.detail)}</span>
                </span>
            </summary>
            {when(move || open.get(), working)}
        </details>
    }
    .into_any()
}

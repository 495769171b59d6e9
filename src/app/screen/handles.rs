//! A figure's handles as real sliders, for pointer, finger and keyboard.

use super::figure::Stage;
use crate::app::parts::keyed;
use crate::app::session::Session;
use crate::plot::{Drawing, Handle, Point, Setting};
use crate::scenario::Control;
use leptos::prelude::*;
use web_sys::{KeyboardEvent, PointerEvent};

/// Handles are told apart by control and cell, and among those by their order.
fn identities(drawing: &Drawing) -> impl Iterator<Item = (String, &Handle)> {
    drawing.handles.iter().enumerate().map(|(index, handle)| {
        let twins = drawing.handles[..index]
            .iter()
            .filter(|other| (other.key, other.cell) == (handle.key, handle.cell));
        (
            format!("{} {} {}", handle.key, handle.cell, twins.count()),
            handle,
        )
    })
}

pub fn handles(session: Session, stage: Stage) -> AnyView {
    // A handle that is in use stays, even if its value takes it off the figure.
    let in_use = RwSignal::new(None::<String>);
    Effect::new(move || {
        session.restaged.track();
        in_use.set(None);
    });
    // Moving an element would take the focus from it, so those that stay keep their order.
    let listed = Memo::new(move |before: Option<&Vec<String>>| {
        let mut drawn: Vec<String> = identities(&stage.drawing.read())
            .map(|(identity, _)| identity)
            .collect();
        let mut listed = before.cloned().unwrap_or_default();
        listed.retain(|identity| {
            drawn.contains(identity) || in_use.read().as_ref() == Some(identity)
        });
        drawn.retain(|identity| !listed.contains(identity));
        [listed, drawn].concat()
    });
    keyed(
        move || listed.get(),
        move |identity| handle(session, stage, identity.to_owned(), in_use),
    )
}

fn limits(handle: &Handle, control: &Control) -> (f64, f64) {
    let (low, high) = handle.limits.unwrap_or((control.min, control.max));
    // Inwards to the slider's stops, so that snapping cannot carry a value back out.
    let inwards = |limit: f64, way: isize| match control.snap(limit) {
        stop if (stop - limit) * way as f64 >= -1e-12 => stop,
        stop => control.stepped(stop, way),
    };
    (inwards(low, 1), inwards(high, -1))
}

fn handle(
    session: Session,
    stage: Stage,
    identity: String,
    in_use: RwSignal<Option<String>>,
) -> AnyView {
    let identity = StoredValue::new(identity);
    let last_drawn = StoredValue::new_local(None::<Handle>);
    let current = move || {
        let drawing = stage.drawing.get();
        if let Some((_, drawn)) =
            identities(&drawing).find(|(other, _)| *other == *identity.read_value())
        {
            last_drawn.set_value(Some(drawn.clone()));
        }
        let handle = last_drawn.get_value()?;
        let control = session
            .controls
            .read_untracked()
            .iter()
            .find(|control| control.key == handle.key && handle.cell < control.value.len())?
            .clone();
        Some((handle, control))
    };
    let send = move |handle: &Handle, control: &Control, mut settings: Vec<Setting>| {
        let (low, high) = limits(handle, control);
        settings[0].value = settings[0].value.max(low).min(high);
        session.drag(&settings);
    };

    // From the pointer to the handle's centre, while it is held.
    let grip = StoredValue::new(None::<Point>);
    let grabbed = move |event: PointerEvent| {
        let (Some((handle, _)), Some(at), 0) =
            (untrack(current), stage.locate(&event), event.button())
        else {
            return;
        };
        grip.set_value(Some((handle.at.0 - at.0, handle.at.1 - at.1)));
        event_target::<web_sys::Element>(&event)
            .set_pointer_capture(event.pointer_id())
            .ok();
        in_use.set(identity.try_get_value());
        session.stop();
    };
    let moved = move |event: PointerEvent| {
        let Some(grip) = grip.get_value() else { return };
        if let (Some((handle, control)), Some(at)) = (untrack(current), stage.locate(&event)) {
            send(
                &handle,
                &control,
                handle.dragged_to((at.0 + grip.0, at.1 + grip.1)),
            );
        }
    };
    let pressed = move |event: KeyboardEvent| {
        let Some((handle, control)) = untrack(current) else {
            return;
        };
        let stride = if event.shift_key() { 10 } else { 1 };
        let value = match event.key().as_str() {
            "ArrowRight" | "ArrowUp" => control.stepped(control.value[handle.cell], stride),
            "ArrowLeft" | "ArrowDown" => control.stepped(control.value[handle.cell], -stride),
            "Home" => control.min,
            "End" => control.max,
            _ => return,
        };
        event.prevent_default();
        send(
            &handle,
            &control,
            vec![Setting {
                key: handle.key,
                cell: handle.cell,
                value,
            }],
        );
    };

    let node = NodeRef::<leptos::html::Div>::new();
    Effect::new(move |before: Option<Vec<String>>| {
        let (Some(node), Some((handle, control))) = (node.get(), current()) else {
            return Vec::new();
        };
        let ((low, high), value, zoom) = (
            limits(&handle, &control),
            control.value[handle.cell],
            session.zoom(),
        );
        let attributes = [
            (
                "class",
                if handle.small {
                    "handle small"
                } else {
                    "handle"
                }
                .to_owned(),
            ),
            (
                "style",
                format!(
                    "transform:translate({:.1}px,{:.1}px)",
                    handle.at.0 * zoom,
                    handle.at.1 * zoom
                ),
            ),
            ("data-control", handle.key.to_owned()),
            (
                "aria-label",
                format!("{}, on the figure", control.cell_label(handle.cell)),
            ),
            ("aria-valuemin", low.min(value).to_string()),
            ("aria-valuemax", high.max(value).to_string()),
            ("aria-valuenow", value.to_string()),
            ("aria-valuetext", control.unit.in_full(value)),
        ];
        for (index, (name, value)) in attributes.iter().enumerate() {
            if before.as_ref().and_then(|before| before.get(index)) != Some(value) {
                node.set_attribute(name, value).ok();
            }
        }
        attributes.into_iter().map(|(_, value)| value).collect()
    });
    view! {
        <div
            node_ref=node
            role="slider"
            tabindex="0"
            data-prevent-swipe=""
            on:focus=move |_| in_use.set(identity.try_get_value())
            on:blur=move |_| _ = in_use.try_set(None)
            on:pointerdown=grabbed
            on:pointermove=moved
            on:lostpointercapture=move |_| _ = grip.try_set_value(None)
            on:keydown=pressed
        ></div>
    }
    .into_any()
}

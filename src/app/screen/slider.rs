//! A number: its slider, its typed twin, the mark of an optimum, and the buttons of a run.

use super::typed;
use crate::app::parts::{Icon, alert, icon_button, play_button, tag, text};
use crate::app::session::Session;
use crate::app::task::sleep;
use crate::plot::Setting;
use crate::scenario::{Control, Status};
use leptos::prelude::*;

/// A whole run plays in about this long, though no round is shown for over half a second.
const RUN_MILLISECONDS: f64 = 10_000.0;

/// The range input's minimum, maximum and step. A logarithmic one counts stops.
fn track(control: &Control) -> [f64; 3] {
    if control.logarithmic {
        [0.0, control.stops().len() as f64 - 1.0, 1.0]
    } else {
        [control.min, control.max, control.step]
    }
}

fn position(control: &Control, value: f64) -> f64 {
    let nearest = control.snap(value);
    if control.logarithmic {
        control.stops().partition_point(|&stop| stop < nearest) as f64
    } else {
        value
    }
}

/// A CSS variable for how far along the track a value lies.
fn along(control: &Control, value: f64) -> String {
    let [min, max, _] = track(control);
    format!(
        "--along:{:.4}",
        ((position(control, value) - min) / (max - min).max(f64::EPSILON)).clamp(0.0, 1.0)
    )
}

pub fn slider(session: Session, control: Memo<Control>) -> AnyView {
    let Control {
        key,
        label,
        help,
        playable,
        ..
    } = control.get_untracked();
    let input = NodeRef::<leptos::html::Input>::new();
    // The limits must be in place before the value, or the browser clamps it to the old ones.
    Effect::new(move |limits: Option<[f64; 3]>| {
        let (control, Some(input)) = (control.read(), input.get()) else {
            return [0.0; 3];
        };
        let (track, value) = (track(&control), control.value[0]);
        if limits != Some(track) {
            for (name, limit) in ["min", "max", "step"].into_iter().zip(track) {
                input.set_attribute(name, &limit.to_string()).ok();
            }
        }
        input.set_value_as_number(position(&control, value));
        input
            .set_attribute("aria-valuetext", &control.unit.in_full(value))
            .ok();
        input.set_attribute("style", &along(&control, value)).ok();
        track
    });
    let moved = move |event| {
        let position = event_target::<web_sys::HtmlInputElement>(&event).value_as_number();
        let value = control.with_untracked(|control| {
            if control.logarithmic {
                control.stops()[position as usize]
            } else {
                position
            }
        });
        session.drag(&[Setting::new(key, value)]);
    };
    let mark = Memo::new(move |_| {
        let value = session.report.with(|report| {
            report
                .marks
                .iter()
                .find(|mark| mark.key == key)
                .map(|mark| mark.value)
        })?;
        Some(along(&control.read(), value))
    });
    let problem = RwSignal::new(None);
    let mut line = vec![text("span", "", label.clone())];
    line.extend(playable.then(|| transport(session, control)));
    line.extend(typed::cells(session, control, problem));
    view! {
        {tag("div", "line", line)}
        <div class="track">
            <span class="mark" style=move || mark.get().unwrap_or("display:none".into())></span>
            <input node_ref=input type="range" data-control=key aria-label=label aria-description=help on:input=moved />
        </div>
        {alert(problem.into())}
    }
    .into_any()
}

fn transport(session: Session, control: Memo<Control>) -> AnyView {
    let key = control.read_untracked().key;
    let stepped = move |steps| {
        control
            .with_untracked(|control| [Setting::new(key, control.stepped(control.value[0], steps))])
    };
    let start = move || [Setting::new(key, f64::MIN)];
    let at_end = move || control.try_with_untracked(|control| control.value[0] >= control.max);
    let play = move || {
        if session.moving.get_untracked() {
            return session.stop();
        }
        let pause = control
            .with_untracked(|control| RUN_MILLISECONDS * control.step / (control.max - control.min))
            .clamp(40.0, 500.0);
        session.drag(&if at_end() == Some(true) {
            start()
        } else {
            stepped(1)
        });
        session.animate(async move {
            loop {
                sleep(pause as i32).await;
                match (at_end(), session.status.get_untracked()) {
                    (Some(false), Status::Working { stale: true, .. })
                        if session.failure.read_untracked().is_none() => {}
                    (Some(false), _) => session.drive(&stepped(1)),
                    _ => break,
                }
            }
        });
    };
    let buttons = vec![
        icon_button(Icon::Rewind, "Rewind", move || session.drag(&start())),
        icon_button(Icon::Back, "Step back", move || session.drag(&stepped(-1))),
        play_button(session.moving.into(), play),
        icon_button(Icon::Forward, "Step forward", move || {
            session.drag(&stepped(1))
        }),
    ];
    tag("div", "steppers", buttons)
}

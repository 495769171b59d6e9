//! The figure: a canvas that follows the outcome, with handles laid over it.

use super::handles::handles;
use crate::app::browser;
use crate::app::canvas::Painter;
use crate::app::session::Session;
use crate::app::task::{Task, sleep};
use crate::plot::{Drawing, Figure, Point, Setup};
use crate::scenario::words::plain;
use crate::scenario::{Outcome, Status};
use leptos::prelude::*;
use std::rc::Rc;

/// How long the scene must rest before a screen reader is told of it.
const QUIET_MILLISECONDS: i32 = 500;

pub fn draw(outcome: &dyn Outcome, setup: Setup) -> Drawing {
    let mut figure = Figure::new(setup);
    outcome.draw(&mut figure);
    figure.finish()
}

/// The figure on show, and its place on the page.
#[derive(Clone, Copy)]
pub struct Stage {
    pub drawing: RwSignal<Rc<Drawing>, LocalStorage>,
    canvas: NodeRef<leptos::html::Canvas>,
}

impl Stage {
    /// A pointer's place in the drawing, whatever a slide deck has scaled it by.
    pub fn locate(self, event: &web_sys::MouseEvent) -> Option<Point> {
        let (bounds, size) = (
            self.canvas.get_untracked()?.get_bounding_client_rect(),
            self.drawing.read_untracked().size,
        );
        let (x, y) = (
            f64::from(event.client_x()) - bounds.left(),
            f64::from(event.client_y()) - bounds.top(),
        );
        Some((x * size.0 / bounds.width(), y * size.1 / bounds.height()))
    }
}

pub fn figure(session: Session) -> AnyView {
    let stage = Stage {
        drawing: RwSignal::new_local(Rc::default()),
        canvas: NodeRef::new(),
    };
    // Width, height and pixel ratio.
    let measured = RwSignal::new(None::<[f64; 3]>);
    Effect::new(move || {
        let Some(canvas) = stage.canvas.get() else {
            return;
        };
        let target = canvas.clone();
        let measure = move || {
            let size = Some([
                canvas.client_width().into(),
                canvas.client_height().into(),
                window().device_pixel_ratio(),
            ]);
            measured.maybe_update(|old| std::mem::replace(old, size) != size);
        };
        measure();
        browser::observe_size(&target, measure.clone());
        browser::listen(window().into(), "resize", move |_| measure());
    });
    keep_painted(session, stage, measured);

    let clicked = move |event: web_sys::MouseEvent| {
        let (Some(at), drawing) = (stage.locate(&event), stage.drawing.get_untracked()) else {
            return;
        };
        match (drawing.person_at(at), drawing.click(at)) {
            (None, Some(settings)) => session.drag(&settings),
            (person, _) => session.picked.set(person),
        }
    };
    let progress = Memo::new(move |_| match session.status.get() {
        Status::Working { progress, .. } if session.failure.read().is_none() => Some(progress),
        _ => None,
    });
    let spoken = spoken(session);
    view! {
        <div
            class="figure"
            class:stale=move || session.status.read().is_stale()
            aria-busy=move || (progress.get().is_some() || measured.read().is_none()).to_string()
        >
            <canvas
                node_ref=stage.canvas
                role="img"
                aria-label=move || format!("{} {}", session.place.get().view.figure, spoken.get())
                on:click=clicked
            ></canvas>
            {handles(session, stage)}
            <progress aria-label="Computing" hidden=move || progress.get().is_none() value=move || progress.get().unwrap_or(0.0).to_string()></progress>
            <p class="unseen" aria-live="polite">{spoken}</p>
        </div>
    }
    .into_any()
}

fn keep_painted(session: Session, stage: Stage, measured: RwSignal<Option<[f64; 3]>>) {
    let size = Memo::new(move |_| {
        let [width, height, _] = measured
            .get()
            .filter(|[width, height, _]| width.min(*height) >= 1.0)?;
        Some((width / session.zoom(), height / session.zoom()))
    });
    let pinned = RwSignal::new_local(None::<Drawing>);
    Effect::new(move || {
        let pin = session
            .pin
            .read()
            .as_ref()
            .map(|pin| Rc::clone(&pin.outcome))
            .zip(size.get());
        pinned.set(pin.map(|(outcome, size)| {
            draw(
                &*outcome,
                Setup {
                    size,
                    hidden: &session.display.read().hide,
                    ..Setup::default()
                },
            )
        }));
    });
    Effect::new(move |painter: Option<Option<Painter>>| {
        let mut painter = painter
            .flatten()
            .or_else(|| Painter::new(stage.canvas.get()?))?;
        let (Some(size), Some([.., pixel_ratio])) = (size.get(), measured.get()) else {
            return Some(painter);
        };
        let (display, focus, pinned) = (session.display.read(), session.focus.get(), pinned.read());
        let offered: Vec<&str> = session
            .controls
            .read()
            .iter()
            .map(|control| control.key)
            .filter(|key| display.offers(key))
            .collect();
        let drawing = session.outcome.get().map(|outcome| {
            let lit = focus.and_then(|name| {
                outcome
                    .readouts()
                    .into_iter()
                    .find(|readout| readout.reading.main.name == name)?
                    .counts
            });
            let (hidden, picked) = (&display.hide, session.picked.get());
            draw(
                &*outcome,
                Setup {
                    size,
                    lit: lit.as_deref(),
                    picked,
                    offered: &offered,
                    hidden,
                    pinned: pinned.as_ref(),
                    ..Setup::default()
                },
            )
        });
        let drawing = Rc::new(drawing.unwrap_or_else(|| {
            Figure::new(Setup {
                size,
                ..Setup::default()
            })
            .finish()
        }));
        painter.paint(
            &drawing,
            session.room.theme.get(),
            pixel_ratio * session.zoom(),
        );
        list_people(session, &drawing);
        stage.drawing.set(drawing);
        Some(painter)
    });
}

/// Orders people for the keyboard. The order is kept while the same people are on show.
fn list_people(session: Session, drawing: &Drawing) {
    let total = |people: &mut dyn Iterator<Item = usize>| {
        people.fold((0, 0_usize), |(count, sum), person| {
            (count + 1, sum.wrapping_add(person))
        })
    };
    let listed = total(&mut session.pickable.read_untracked().iter().copied());
    if listed != total(&mut drawing.picks.iter().map(|pick| pick.person)) {
        let mut picks = drawing.picks.clone();
        picks.sort_unstable_by(|a, b| a.at.0.total_cmp(&b.at.0));
        session
            .pickable
            .set(picks.iter().map(|pick| pick.person).collect());
    }
}

/// The live sentence, once a drag has ended.
fn spoken(session: Session) -> RwSignal<String> {
    let (spoken, waiter, changed) = (
        RwSignal::new(String::new()),
        Task::default(),
        StoredValue::new(false),
    );
    Effect::new(move || {
        session.report.track();
        changed.set_value(true);
        if waiter.is_running() {
            return;
        }
        waiter.start(async move {
            while changed.try_update_value(std::mem::take) == Some(true) {
                sleep(QUIET_MILLISECONDS).await;
            }
            spoken.set(plain(&session.report.read_untracked().sentence));
        });
    });
    spoken
}

//! One lab inside somebody else's page: the Rust half of `<goodhart-lab>`.

use super::engine::Host;
use super::room::Room;
use super::session::Session;
use super::{browser, screen};
use crate::scenario::{Route, Status, Values};
use leptos::prelude::*;
use std::any::Any;
use wasm_bindgen::JsValue;

/// Dropping it unmounts the lab and frees all that it holds.
pub struct Embedded {
    session: Session,
    _mounted: Box<dyn Any>,
}

impl Embedded {
    /// `changed` is called with the scenario and its readouts whenever they are whole.
    pub fn mount(
        parent: web_sys::HtmlElement,
        host: Box<dyn Host>,
        link: &str,
        changed: js_sys::Function,
    ) -> Self {
        let (sender, made) = std::sync::mpsc::channel();
        let route = Route::parse(link);
        let mounted = leptos::mount::mount_to(parent, move || {
            let room = Room::new(host, false);
            let session = Session::new(room, route, |_, _| {});
            sender.send(session).ok();
            Effect::new(move || {
                if session.status.get() == Status::Ready {
                    changed.call1(&JsValue::NULL, &detail(session)).ok();
                }
            });
            room.dress(screen::screen(session))
        });
        Self {
            session: made.recv().expect("mounting runs at once"),
            _mounted: Box::new(mounted),
        }
    }

    pub fn open(&self, link: &str) {
        self.session.open(Route::parse(link));
    }
}

fn detail(session: Session) -> JsValue {
    let (route, values) = (
        session.route.get(),
        session.report.with(|report| Values::of(&report.readings)),
    );
    let readouts: Vec<(&str, JsValue)> = values
        .0
        .iter()
        .map(|quantity| {
            (
                quantity.name.as_str(),
                quantity.shown().map_or(JsValue::NULL, JsValue::from),
            )
        })
        .collect();
    browser::object(&[
        ("lab", route.lab.into()),
        ("view", route.view.into()),
        ("scenario", route.query.to_string().into()),
        ("readouts", browser::object(&readouts)),
    ])
}

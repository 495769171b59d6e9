//! The site: the address chooses the home page or a lab, and follows the lab's controls.

use super::engine::Host;
use super::room::Room;
use super::session::{Entry, Session};
use super::task::{Task, sleep};
use super::{browser, home, screen};
use crate::labs::LABS;
use crate::scenario::{Route, locate};
use leptos::prelude::*;
use wasm_bindgen::JsValue;

/// Browsers limit how often the address may change, and each change costs a frame's work.
const ADDRESS_DELAY: i32 = 400;

pub fn mount_site(parent: web_sys::HtmlElement, host: Box<dyn Host>) {
    leptos::mount::mount_to(parent, move || site(Room::new(host, true))).forget();
}

fn write_address(address: &str, entry: Entry) -> Option<()> {
    let history = window().history().ok()?;
    match entry {
        Entry::New => history
            .push_state_with_url(&JsValue::NULL, "", Some(address))
            .ok(),
        Entry::Same => history
            .replace_state_with_url(&JsValue::NULL, "", Some(address))
            .ok(),
    }
}

fn site(room: Room) -> AnyView {
    let here = || Route::parse(&window().location().hash().unwrap_or_default());
    let address = RwSignal::new(here());
    let (writer, unwritten) = (Task::default(), StoredValue::new(None::<(Route, Entry)>));
    let flush = move || {
        if let Some((route, entry)) = unwritten.try_update_value(Option::take).flatten() {
            write_address(&route.to_string(), entry);
        }
    };
    let follow = move |route: Route, entry: Entry| {
        if entry == Entry::New {
            flush();
        }
        // A deck's or a course page's Back button is not the frame's to fill.
        let entry = if route.query.get("embed").is_some() {
            Entry::Same
        } else {
            entry
        };
        unwritten.update_value(|unwritten| {
            *unwritten = Some((route, unwritten.take().map_or(entry, |(_, entry)| entry)))
        });
        if !writer.is_running() {
            writer.start(async move {
                sleep(ADDRESS_DELAY).await;
                flush();
            });
        }
    };
    browser::listen(window().into(), "hashchange", move |_| {
        unwritten.set_value(None);
        address.set(here());
    });
    // Before a click can follow a link, the entry that it leaves must be up to date.
    browser::listen(window().into(), "pointerdown", move |_| flush());

    let in_lab =
        Memo::new(move |_| address.with(|route| LABS.iter().any(|lab| lab.name == route.lab)));
    let page = move || {
        window().scroll_to_with_x_and_y(0.0, 0.0);
        let in_lab = in_lab.get();
        untrack(|| {
            if in_lab {
                lab(room, address, follow)
            } else {
                front(room, address)
            }
        })
    };
    room.dress(page.into_any())
}

fn lab(room: Room, address: RwSignal<Route>, follow: impl Fn(Route, Entry) + 'static) -> AnyView {
    let session = Session::new(room, address.get_untracked(), follow);
    let open = move |route: &Route, _: Option<&Route>, _| {
        if LABS.iter().any(|lab| lab.name == route.lab) {
            session.open(route.clone());
        }
    };
    Effect::watch(move || address.get(), open, false);
    Effect::new(move || {
        document().set_title(&format!("{} · Goodhart", session.place.get().view.question))
    });
    screen::screen(session)
}

fn front(room: Room, address: RwSignal<Route>) -> AnyView {
    document().set_title("Goodhart: what happens to a rule when people respond to it");
    home::home(
        room,
        Memo::new(move |_| {
            address.with(|route| locate(LABS, route).err().filter(|_| !route.lab.is_empty()))
        }),
    )
}

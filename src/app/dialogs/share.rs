//! The link, a QR code for the room, and snippets for other pages.

use super::offer::offer;
use super::output::{output, tabs};
use crate::app::parts::{dynamic, tag, text, words};
use crate::app::session::Session;
use crate::app::task::Task;
use crate::scenario::share::{QrCode, snippets};
use crate::scenario::{Route, Values};
use leptos::prelude::*;

pub fn share(session: Session) -> AnyView {
    let mut route = session.route.get();
    for of_this_room in ["present", "embed"] {
        route.query.take(of_this_room);
    }
    let (route, page) = (
        RwSignal::new(route),
        StoredValue::new(session.room.engine().0.page()),
    );
    let link = words(move || format!("{}{}", page.read_value(), route.read()));
    let title = session.place.get().view.question;
    let snippets = move |route: &Route| snippets(&page.read_value(), route, title);
    let chosen = RwSignal::new(0);
    let mut scene = vec![
        output("Link", None, link),
        offer(
            route,
            &session.controls.read(),
            &Values::of(&session.report.read().readings),
        ),
    ];
    if page.read_value().starts_with("file:") {
        scene.push(text("p", "muted", "This link names a file on this computer. For others to open it, put the file on a web server and share from there."));
    }
    let content = vec![
        tag(
            "div",
            "split",
            vec![tag("div", "stack", scene), qr_code(session, link)],
        ),
        text("h3", "", "Put it on a page"),
        tabs(
            snippets(&route.read())
                .iter()
                .map(|snippet| snippet.name)
                .collect(),
            chosen,
        ),
        tag(
            "p",
            "muted",
            vec![words(move || snippets(&route.read())[chosen.get()].advice.into()).into_any()],
        ),
        output(
            "Snippet",
            None,
            words(move || snippets(&route.read()).swap_remove(chosen.get()).text),
        ),
    ];
    tag("div", "stack", content)
}

fn qr_code(session: Session, link: Signal<String>) -> AnyView {
    let (code, encoder) = (RwSignal::new(Err(String::new())), Task::default());
    Effect::new(move || {
        let job = QrCode(link.get());
        encoder.start(async move { code.set(session.room.engine().run(&job).await) });
    });
    let large = RwSignal::new(false);
    let picture = move || {
        match code.get() {
        // Scanners want dark on light, and four squares of margin.
        Ok(squares) => view! {
            <button type="button" aria-pressed=move || large.get().to_string() title="Enlarge for the room" on:click=move |_| large.update(|large| *large = !*large)>
                <svg role="img" aria-label="QR code of the link" viewBox=format!("-4 -4 {0} {0}", squares.side + 8)>
                    <path d=squares.path />
                </svg>
            </button>
        }
        .into_any(),
        Err(reason) => text("p", "muted", reason),
    }
    };
    view! { <div class="qr" class:large=large>{dynamic(picture)}</div> }.into_any()
}

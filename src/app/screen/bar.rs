//! The site's bar: labs, views and the tools for teaching.

use crate::app::browser;
use crate::app::dialogs::Dialog;
use crate::app::lesson::Player;
use crate::app::parts::{Icon, button, dynamic, icon_button, tag, when, words};
use crate::app::session::Session;
use crate::labs::LABS;
use crate::scenario::{Query, Route};
use leptos::prelude::*;

pub fn bar(session: Session, player: Player, dialog: RwSignal<Option<Dialog>>) -> AnyView {
    let room = Memo::new(move |_| {
        session
            .display
            .with(|display| display.room().onto(Query::default()))
    });
    let link = move |lab: &str, view: &str, label: &'static str, current: bool| {
        let address = Route::new(lab, view, room.get()).to_string();
        view! { <a href=address aria-current=current.then_some("page")>{label}</a> }.into_any()
    };
    let lab = Memo::new_with_compare(
        move |_| session.place.get().lab,
        |old, new| old.map(|lab| lab.name) != new.map(|lab| lab.name),
    );
    let menu = NodeRef::<leptos::html::Details>::new();
    browser::listen(window().into(), "click", move |event| {
        let on_summary = event_target::<web_sys::Element>(&event)
            .matches(".labs > summary")
            .unwrap_or(false);
        menu.get_untracked()
            .filter(|_| !on_summary)
            .inspect(|menu| menu.set_open(false));
    });
    let labs = move || {
        let links = LABS
            .iter()
            .map(|other| link(other.name, "", other.title, other.name == lab.get().name))
            .collect();
        view! {
            <details class="labs" node_ref=menu>
                <summary>{lab.get().title}</summary>
                {tag("div", "menu", links)}
            </details>
        }
        .into_any()
    };
    let tabs = move || {
        let place = session.place.get();
        let links = place.lab.views.iter().map(|view| {
            link(
                place.lab.name,
                view.name,
                view.tab,
                view.name == place.view.name,
            )
        });
        let strip = NodeRef::<leptos::html::Div>::new();
        // On a phone the tabs scroll, and the present one must be in sight.
        Effect::new(move |_| {
            let strip = strip.get()?;
            let tab = strip
                .query_selector("[aria-current]")
                .ok()??
                .get_bounding_client_rect();
            strip.set_scroll_left(
                (tab.right() - strip.get_bounding_client_rect().right() + 32.0) as i32,
            );
            Some(())
        });
        view! { <div node_ref=strip class="tabs">{links.collect_view()}</div> }.into_any()
    };
    let lesson = words(move || {
        if player.is_on() {
            "Leave the lesson"
        } else {
            "Start the lesson"
        }
        .into()
    });
    view! {
        <header class="bar">
            <a class="brand" href="#/">"Goodhart"</a>
            <nav aria-label="Labs and views">{dynamic(labs)} {dynamic(tabs)}</nav>
            {tools(session, dialog)}
            {button("outlined", lesson, move || if player.is_on() { player.leave() } else { player.start() })}
        </header>
    }
    .into_any()
}

/// In the bar where there is room, and otherwise at the foot of the panel.
pub fn tools(session: Session, dialog: RwSignal<Option<Dialog>>) -> AnyView {
    let opener =
        move |label: &'static str, which| button("aside", label, move || dialog.set(Some(which)));
    let presenting = move || session.display.with(|display| display.present);
    let site_tools = move || {
        let present = move || {
            let on = !untrack(presenting);
            session.set_display(|display| display.present = on);
            browser::set_full_screen(on);
        };
        let theme = move || {
            session.room.switch_theme();
            session.set_display(|display| display.theme = None);
        };
        let label = words(move || {
            if presenting() {
                "Stop presenting"
            } else {
                "Present"
            }
            .into()
        });
        (
            opener("My lesson", Dialog::Editor),
            button("", label, present),
            icon_button(Icon::Theme, "Switch between light and dark", theme),
        )
            .into_any()
    };
    tag(
        "div",
        "tools",
        vec![
            opener("Share", Dialog::Share),
            opener("Export", Dialog::Export),
            when(move || !session.is_embedded(), site_tools),
        ],
    )
}

//! The one screen that shows any view.

mod bar;
mod claims;
mod controls;
mod figure;
mod handles;
mod readouts;
mod scene;
mod slider;
mod typed;

pub use figure::{draw, figure};

use super::dialogs::{self, Dialog};
use super::lesson::Player;
use super::parts::{Icon, alert, button, dynamic, folded, icon_button, rich, tag, when, words};
use super::session::Session;
use super::{browser, keys};
use crate::scenario::Status;
use leptos::prelude::*;

pub fn screen(session: Session) -> AnyView {
    let (player, dialog) = (Player::new(session), RwSignal::new(None::<Dialog>));
    let root = NodeRef::<leptos::html::Div>::new();
    Effect::new(move || {
        let Some(root) = root.get() else { return };
        let target = if session.room.owns_page {
            window().into()
        } else {
            root.into()
        };
        browser::listen(target, "keydown", move |event| {
            keys::pressed(&event, session, player, dialog)
        });
    });
    let panel = move || {
        session.place.track();
        untrack(|| {
            let sections = vec![
                scene::scene_tools(session),
                controls::controls(session),
                readouts::readouts(session),
                claims::claims(session),
                note(session),
            ];
            tag("div", "sections", sections)
        })
    };
    view! {
        <div
            node_ref=root
            class="lab"
            class:present=move || session.display.with(|display| display.present)
            class:embedded=move || session.is_embedded()
            class:teaching=move || player.is_on()
            data-lab=move || session.place.get().lab.name
            data-view=move || session.place.get().view.name
        >
            {when(move || !session.is_embedded(), move || bar::bar(session, player, dialog))}
            <div class="body" role=session.room.owns_page.then_some("main")>
                <div class="head">
                    <h1>{move || player.title().unwrap_or_else(|| session.place.get().view.question.into())}</h1>
                    {when(move || player.is_on(), move || player.view(dialog))}
                    {messages(session)}
                </div>
                {sentence(session)}
                <div class="panel">{dynamic(panel)} {bar::tools(session, dialog)}</div>
                {figure(session)}
            </div>
            {dialogs::dialogs(session, player, dialog)}
        </div>
    }
    .into_any()
}

fn messages(session: Session) -> AnyView {
    let problems = Signal::derive(move || {
        session
            .problems
            .with(|problems| (!problems.is_empty()).then(|| problems.join(" ")))
    });
    let failure = move || {
        tag(
            "div",
            "row",
            vec![
                alert(session.failure.into()),
                button("outlined", "Try again", move || session.publish()),
            ],
        )
    };
    (
        alert(problems),
        when(move || session.failure.with(Option::is_some), failure),
    )
        .into_any()
}

/// The live sentence, or the story of the person being followed.
fn sentence(session: Session) -> AnyView {
    let story = Memo::new(move |_| {
        let person = session
            .picked
            .get()
            .filter(|person| session.pickable.with(|people| people.contains(person)))?;
        session.outcome.get()?.story(person)
    });
    let text = move || match session.status.get() {
        Status::Because(reason) => rich(&reason),
        _ => rich(
            &story
                .get()
                .unwrap_or_else(|| session.report.with(|report| report.sentence.clone())),
        ),
    };
    let steppers = move || {
        let buttons = vec![
            icon_button(Icon::Back, "Previous person", move || {
                scene::pick_next(session, -1)
            }),
            icon_button(Icon::Forward, "Next person", move || {
                scene::pick_next(session, 1)
            }),
            icon_button(Icon::Close, "Stop following", move || {
                session.picked.set(None)
            }),
        ];
        tag("div", "steppers", buttons)
    };
    let following = move || story.with(Option::is_some);
    let explains = move || {
        session
            .status
            .with(|status| matches!(status, Status::Because(_)))
    };
    view! {
        <div class="sentence" class:story=following class:explains=explains>
            <p aria-live=move || following().then_some("polite")>{dynamic(text)}</p>
            {when(following, steppers)}
        </div>
    }
    .into_any()
}

fn note(session: Session) -> AnyView {
    let note = Memo::new(move |_| session.report.with(|report| report.note.clone()));
    let about = move || {
        folded(
            "About the data",
            tag("p", "", vec![words(move || note.get().about).into_any()]),
        )
    };
    let summary = tag(
        "p",
        "",
        vec![words(move || note.get().summary.into()).into_any()],
    );
    tag(
        "section",
        "note",
        vec![summary, when(move || !note.get().about.is_empty(), about)],
    )
}

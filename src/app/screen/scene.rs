//! The row above the controls: named scenes, follow one person, pin, new sample and reset.

use crate::app::parts::{button, select, tag, when, words};
use crate::app::session::{Pin, Session};
use crate::scenario::{Query, SEED, Values};
use leptos::prelude::*;

pub fn scene_tools(session: Session) -> AnyView {
    let pin = move || {
        let values = session
            .report
            .with_untracked(|report| Values::of(&report.readings));
        let outcome = session
            .outcome
            .get_untracked()
            .filter(|_| session.pin.with_untracked(Option::is_none));
        session
            .pin
            .set(outcome.map(|outcome| Pin { outcome, values }));
    };
    let reset = move || {
        session.picked.set(None);
        session.set_scene(session.base.get_value());
    };
    let resample = move || {
        let seed = getrandom::u32().unwrap_or(js_sys::Date::now() as u64 as u32) % 1_000_000;
        session.edit(SEED, vec![seed.into()]).ok();
    };
    let samples = move || {
        session
            .controls
            .with(|controls| controls.iter().any(|control| control.key == SEED))
    };
    let has_people = move || !session.pickable.with(Vec::is_empty);
    let pinned = words(move || {
        if session.pin.with(Option::is_some) {
            "Unpin"
        } else {
            "Pin"
        }
        .into()
    });
    let unrestricted = move || session.display.with(|display| display.show.is_none());
    let tools = vec![
        when(
            move || unrestricted() && !session.place.get().view.presets.is_empty(),
            move || presets(session),
        ),
        when(has_people, move || {
            button("aside", "Follow", move || pick_next(session, 1))
        }),
        button("", pinned, pin),
        when(samples, move || button("", "New sample", resample)),
        button("", "Reset", reset),
    ];
    tag("div", "scene", tools)
}

fn presets(session: Session) -> AnyView {
    let view = session.place.get_untracked().view;
    let queries: Vec<&str> = std::iter::once("")
        .chain(view.presets.iter().map(|preset| preset.query))
        .collect();
    let scenes: Vec<Query> = queries
        .iter()
        .map(|query| view.form(Query::parse(query)).query)
        .collect();
    let names = std::iter::once("The opening scene")
        .chain(view.presets.iter().map(|preset| preset.name))
        .map(String::from)
        .collect();
    // Past the list's end, nothing is selected, so that any scene can be chosen.
    let chosen = Memo::new(move |_| {
        let scene = session.scene();
        scenes
            .iter()
            .position(|preset| *preset == scene)
            .unwrap_or(scenes.len())
    });
    let list = select("Scenes", names, chosen.into(), move |index| {
        session.set_scene(Query::parse(queries[index]))
    });
    tag("span", "scenes", vec!["Scenes".into_any(), list])
}

/// Follows the next person to the right or left, starting in the middle of the crowd.
pub fn pick_next(session: Session, step: isize) {
    let people = session.pickable.get_untracked();
    let place = people
        .iter()
        .position(|&person| Some(person) == session.picked.get_untracked());
    let next = place.map_or(people.len() as isize / 2, |place| {
        (place as isize + step).rem_euclid(people.len() as isize)
    });
    session.picked.set(people.get(next as usize).copied());
}

//! Tick boxes for a link's `show` and `hide`.

use crate::app::parts::{checkbox, folded, tag};
use crate::scenario::{Control, Display, Kind, Quantity, Route, Values};
use leptos::prelude::*;

/// `readouts` are those that the link's scene has.
pub fn offer(route: RwSignal<Route>, controls: &[Control], readouts: &Values) -> AnyView {
    let display = Memo::new(move |_| Display::split(route.get().query).0);
    let show = move |keys: Option<Vec<String>>| {
        route.write().change_display(|display| display.show = keys)
    };
    let mut controls: Vec<&Control> = controls
        .iter()
        .filter(|control| control.kind != Kind::Seed)
        .collect();
    controls.sort_by_key(|control| control.place());
    let keys = StoredValue::new(
        controls
            .iter()
            .map(|control| control.key)
            .collect::<Vec<_>>(),
    );
    let control_box = |control: &&Control| {
        let key = control.key;
        let set = move |on: bool| {
            let display = display.get_untracked();
            let shown = keys.get_value().into_iter().filter(|&other| {
                if other == key {
                    on
                } else {
                    display.offers(other)
                }
            });
            let shown: Vec<String> = shown.map(String::from).collect();
            show((shown.len() < keys.read_value().len()).then_some(shown));
        };
        checkbox(
            control.label.clone(),
            Signal::derive(move || display.read().offers(key)),
            set,
        )
    };
    let readout_box = |quantity: &Quantity| {
        let name = StoredValue::new(quantity.name.clone());
        let set = move |on: bool| {
            route
                .write()
                .change_display(|display| display.set_hidden(&name.read_value(), on))
        };
        checkbox(
            format!("{} ({})", quantity.label, quantity.name),
            Signal::derive(move || display.read().hides(&name.read_value())),
            set,
        )
    };
    let all = checkbox(
        "All".into(),
        Signal::derive(move || display.read().show.is_none()),
        move |on| show((!on).then(Vec::new)),
    );
    let control_boxes = std::iter::once(all)
        .chain(controls.iter().map(control_box))
        .collect();
    (
        folded("Controls to offer", tag("div", "boxes", control_boxes)),
        folded(
            "Readouts to hide",
            tag("div", "boxes", readouts.0.iter().map(readout_box).collect()),
        ),
    )
        .into_any()
}

//! A reveal's motion from one scene to the next.

use crate::app::browser;
use crate::app::session::{Entry, Session};
use crate::app::task::next_frame;
use crate::scenario::{Control, Kind, Route};
use leptos::prelude::*;

const GLIDE_MILLISECONDS: f64 = 450.0;

impl Session {
    /// Goes to a link, letting the sliders travel there.
    pub fn glide(self, route: Route) {
        let (from, left) = (self.controls.get_untracked(), self.place.get_untracked());
        self.go(route, Entry::Same);
        let same_place = left == self.place.get_untracked();
        let (target, to) = (untrack(|| self.scene()), self.controls.get_untracked());
        let travels = |control: Control| {
            let start = from.iter().find(|start| {
                (start.key, start.max, &start.kind) == (control.key, control.max, &Kind::Number)
            })?;
            (start.value != control.value && !control.logarithmic)
                .then(|| (start.value[0], control))
        };
        let journeys: Vec<(f64, Control)> = to.into_iter().filter_map(travels).collect();
        if !same_place || journeys.is_empty() || browser::prefers_reduced_motion() {
            return;
        }
        let show = move |share: f64| {
            let mut query = target.clone();
            for (start, control) in journeys.iter().filter(|_| share < 1.0) {
                let eased = share * share * (3.0 - 2.0 * share);
                query.set(
                    control.key,
                    control.encode(&[control.snap(start + eased * (control.value[0] - start))]),
                );
            }
            self.pass_through(query);
        };
        show(0.0);
        self.animate(async move {
            let (start, mut share) = (next_frame().await, 0.0);
            while share < 1.0 {
                share = (next_frame().await - start) / GLIDE_MILLISECONDS;
                show(share);
            }
        });
    }
}

//! A [`Screen`] as signals, with what belongs to the moment: focus, the pin, motion and jobs.

use super::room::Room;
use super::task::Task;
use crate::labs::LABS;
use crate::plot::Setting;
use crate::scenario::{
    Control, Display, Lab, Outcome, Query, Report, Route, Screen, Status, Values, View, locate,
};
use leptos::prelude::*;
use std::rc::Rc;

#[derive(Clone, Copy)]
pub struct Place {
    pub lab: &'static Lab,
    pub view: &'static View,
}

impl PartialEq for Place {
    fn eq(&self, other: &Self) -> bool {
        (self.lab.name, self.view.name) == (other.lab.name, other.view.name)
    }
}

impl Place {
    /// A link that names no place still gets a working lab, and a message.
    fn of(route: &Route) -> (Self, Option<String>) {
        let lab = LABS
            .iter()
            .find(|lab| lab.name == route.lab)
            .unwrap_or(&LABS[0]);
        match locate(LABS, route) {
            Ok((lab, view)) => (Self { lab, view }, None),
            Err(problem) => (
                Self {
                    lab,
                    view: &lab.views[0],
                },
                Some(problem),
            ),
        }
    }

    pub fn route(self, query: Query) -> Route {
        Route::new(self.lab.name, self.view.name, query)
    }
}

/// A kept outcome, and its readouts as they stood.
pub struct Pin {
    pub outcome: Rc<dyn Outcome>,
    pub values: Values,
}

/// Whether a change deserves its own entry in the browser's history.
#[derive(Clone, Copy, PartialEq)]
pub enum Entry {
    New,
    Same,
}

#[derive(Clone, Copy)]
pub struct Session {
    pub room: Room,
    screen: StoredValue<Screen, LocalStorage>,
    pub place: RwSignal<Place>,
    /// The last link that was followed, as opposed to edited.
    pub opened: RwSignal<Route>,
    /// The shortest link to what is on show.
    pub route: RwSignal<Route>,
    pub display: RwSignal<Display>,
    pub controls: RwSignal<Vec<Control>>,
    pub outcome: RwSignal<Option<Rc<dyn Outcome>>, LocalStorage>,
    pub report: RwSignal<Report>,
    pub status: RwSignal<Status>,
    pub problems: RwSignal<Vec<String>>,
    /// Why a job could not be run.
    pub failure: RwSignal<Option<String>>,
    /// The readout whose people are lit.
    pub focus: RwSignal<Option<String>>,
    pub picked: RwSignal<Option<usize>>,
    /// The people in the figure, from left to right.
    pub pickable: RwSignal<Vec<usize>>,
    pub pin: RwSignal<Option<Pin>, LocalStorage>,
    /// Anything that moves the controls by itself. The user's next edit stops it.
    motion: Task,
    pub moving: RwSignal<bool>,
    /// Fires when the whole scene is set, so that fields drop any refused text.
    pub restaged: Trigger,
    /// The scene that Reset returns to.
    pub base: StoredValue<Query>,
    jobs: Task,
    last_edited: StoredValue<&'static str>,
    on_address: StoredValue<Box<dyn Fn(Route, Entry)>, LocalStorage>,
}

fn set_if_new<T: PartialEq + Send + Sync + 'static>(signal: RwSignal<T>, value: T) {
    if signal.with_untracked(|old| *old != value) {
        signal.set(value);
    }
}

impl Session {
    /// `on_address` hears of each change that did not come from [`Self::open`].
    pub fn new(room: Room, route: Route, on_address: impl Fn(Route, Entry) + 'static) -> Self {
        let (place, problem) = Place::of(&route);
        let session = Self {
            room,
            screen: StoredValue::new_local(Screen::new(place.view, route.query.clone())),
            place: RwSignal::new(place),
            opened: RwSignal::default(),
            route: RwSignal::default(),
            display: RwSignal::default(),
            controls: RwSignal::default(),
            outcome: RwSignal::new_local(None),
            report: RwSignal::default(),
            status: RwSignal::new(Status::Ready),
            problems: RwSignal::default(),
            failure: RwSignal::default(),
            focus: RwSignal::default(),
            picked: RwSignal::default(),
            pickable: RwSignal::default(),
            pin: RwSignal::new_local(None),
            motion: Task::default(),
            moving: RwSignal::default(),
            restaged: Trigger::new(),
            base: StoredValue::default(),
            jobs: Task::default(),
            last_edited: StoredValue::default(),
            on_address: StoredValue::new_local(Box::new(on_address)),
        };
        session.arrive(route, problem);
        session
    }

    /// Follows a link from outside.
    pub fn open(self, route: Route) {
        self.stop();
        let (place, problem) = Place::of(&route);
        if place == self.place.get_untracked() {
            self.screen
                .update_value(|screen| screen.open(route.query.clone()));
        } else {
            self.jobs.cancel();
            self.screen
                .set_value(Screen::new(place.view, route.query.clone()));
            self.place.set(place);
            self.pin.set(None);
            self.focus.set(None);
        }
        self.arrive(route, problem);
    }

    fn arrive(self, route: Route, problem: Option<String>) {
        self.screen.update_value(|screen| {
            screen.form.problems.extend(problem);
            // Where an author set the scene, Reset returns to theirs.
            let staged =
                screen.display.embed || screen.display.show.is_some() || !self.room.owns_page;
            self.base.set_value(if staged {
                screen.form.query.clone()
            } else {
                Query::default()
            });
        });
        self.last_edited.set_value("");
        self.picked.set(None);
        self.opened.set(route);
        self.restaged.notify();
        self.publish();
    }

    /// Follows a link from inside.
    pub fn go(self, route: Route, entry: Entry) {
        self.open(route);
        self.announce(entry);
    }

    /// Changes the scene within this view, keeping the pin, the lesson and what is on offer.
    pub fn set_scene(self, scene: Query) {
        self.stop();
        self.restaged.notify();
        self.last_edited.set_value("");
        self.screen
            .update_value(|screen| screen.open(screen.display.onto(scene)));
        self.publish();
        self.announce(Entry::New);
    }

    pub fn set_display(self, change: impl FnOnce(&mut Display)) {
        self.screen
            .update_value(|screen| change(&mut screen.display));
        self.publish();
        self.announce(Entry::Same);
    }

    /// The link's keys that set the scenario.
    pub fn scene(self) -> Query {
        self.route.track();
        self.screen.with_value(|screen| screen.form.query.clone())
    }

    pub fn values(self) -> Values {
        self.outcome.track();
        self.screen.with_value(Screen::values)
    }

    /// A pointer's or a key's request. One that a control refuses just has no effect.
    pub fn drag(self, settings: &[Setting]) {
        self.stop();
        // A click on a map may name a control that the link does not offer.
        let display = self.display.get_untracked();
        let offered = settings
            .iter()
            .filter(|setting| display.offers(setting.key));
        self.drive(&offered.copied().collect::<Vec<_>>());
    }

    /// As [`Self::drag`], from inside [`Self::animate`].
    pub fn drive(self, settings: &[Setting]) {
        let changed = self.screen.try_update_value(|screen| {
            let before = screen.form.query.clone();
            screen.drag(settings).is_ok() && screen.form.query != before
        });
        if let (Some(true), Some(first)) = (changed, settings.first()) {
            self.edited(first.key);
        }
    }

    /// An exact value, typed or chosen.
    pub fn edit(self, key: &'static str, cells: Vec<f64>) -> Result<(), String> {
        self.stop();
        self.screen
            .try_update_value(|screen| screen.edit(&[(key, cells)]))
            .unwrap_or(Ok(()))?;
        self.edited(key);
        Ok(())
    }

    fn edited(self, key: &'static str) {
        self.publish();
        self.announce(if self.last_edited.get_value() == key {
            Entry::Same
        } else {
            Entry::New
        });
        self.last_edited.set_value(key);
    }

    fn announce(self, entry: Entry) {
        self.on_address
            .with_value(|on_address| on_address(self.route.get_untracked(), entry));
    }

    pub fn animate(self, motion: impl Future<Output = ()> + 'static) {
        self.moving.set(true);
        self.motion.start(async move {
            motion.await;
            self.moving.set(false);
        });
    }

    pub fn stop(self) {
        self.motion.cancel();
        set_if_new(self.moving, false);
    }

    /// Shows a passing scene, which the address does not follow.
    pub fn pass_through(self, scene: Query) {
        self.screen
            .update_value(|screen| screen.open(screen.display.onto(scene)));
        self.publish();
    }

    /// Hands the screen's state to the signals, and keeps its jobs going.
    pub fn publish(self) {
        self.screen.with_value(|screen| {
            // The figure goes first: setting a canvas font makes the browser restyle whatever has changed.
            self.outcome.set(screen.outcome.clone());
            set_if_new(self.route, self.place.get_untracked().route(screen.query()));
            set_if_new(self.display, screen.display.clone());
            set_if_new(self.room.linked_theme, screen.display.theme);
            set_if_new(self.status, screen.status.clone());
            set_if_new(self.problems, screen.problems());
            set_if_new(self.failure, None);
            self.controls.set(screen.controls());
            self.report.set(screen.report());
        });
        if matches!(self.status.get_untracked(), Status::Working { .. }) && !self.jobs.is_running()
        {
            self.jobs.start(self.run_jobs());
        }
    }

    async fn run_jobs(self) {
        while let Some(order) = self.screen.try_update_value(Screen::next_order).flatten() {
            match self.room.engine().step(&order).await {
                Ok(reply) => self
                    .screen
                    .update_value(|screen| screen.receive(order, reply)),
                Err(reason) => return self.failure.set(Some(reason)),
            }
            self.publish();
        }
    }

    /// Presenting scales type and marks.
    pub fn zoom(self) -> f64 {
        if self.display.with(|display| display.present) {
            1.5
        } else {
            1.0
        }
    }

    /// Whether the site's own navigation is left out.
    pub fn is_embedded(self) -> bool {
        !self.room.owns_page || self.display.with(|display| display.embed)
    }
}

//! Playing a lesson, the lab's own or one that came in the link.

mod glide;
mod prepared;
mod step;

pub use prepared::Prepared;

use super::session::{Entry, Place, Session};
use super::task::Task;
use crate::labs::LABS;
use crate::scenario::lesson::{Lesson, Step};
use crate::scenario::{Display, Query, Route, locate};
use leptos::prelude::*;
use std::sync::Arc;

#[derive(Clone, PartialEq)]
enum Source {
    Lab(&'static str),
    Text(String),
}

#[derive(Clone, Copy)]
pub struct Player {
    session: Session,
    /// The step's number, from 1.
    number: Memo<Option<usize>>,
    pub lesson: RwSignal<Option<Arc<Lesson>>>,
    prepared: RwSignal<Option<Arc<Prepared>>>,
    revealed: RwSignal<bool>,
    problem: RwSignal<Option<String>>,
    retry: Trigger,
}

impl Player {
    pub fn new(session: Session) -> Self {
        let player = Self {
            session,
            number: Memo::new(move |_| session.display.read().step),
            lesson: RwSignal::default(),
            prepared: RwSignal::default(),
            revealed: RwSignal::default(),
            problem: RwSignal::default(),
            retry: Trigger::new(),
        };
        player.keep_loaded();
        player.keep_prepared();
        Effect::new(move || player.complete_link());
        player
    }

    fn keep_loaded(self) {
        let source = Memo::new(move |_| {
            let display = self.session.display.read();
            display.step.map(|_| {
                display
                    .lesson
                    .clone()
                    .map_or(Source::Lab(self.session.place.get().lab.name), Source::Text)
            })
        });
        let loader = Task::default();
        Effect::new(move || {
            self.retry.track();
            self.lesson.set(None);
            self.problem.set(None);
            let Some(source) = source.get() else {
                return loader.cancel();
            };
            loader.start(async move {
                let lesson = match source {
                    Source::Lab(lab) => self.session.room.engine().lesson(lab).await,
                    Source::Text(text) => Lesson::parse(&text).map_err(|fault| {
                        format!("The “lesson” in this link cannot be read. {fault}")
                    }),
                };
                match lesson {
                    Ok(lesson) => self.lesson.set(Some(Arc::new(lesson))),
                    Err(problem) => self.problem.set(Some(problem)),
                }
            });
        });
    }

    fn keep_prepared(self) {
        let preparer = Task::default();
        Effect::new(move || {
            preparer.cancel();
            self.prepared.set(None);
            self.revealed.set(false);
            let (Some(lesson), Some(number)) = (self.lesson.get(), self.number.get()) else {
                return;
            };
            let Some(step) = lesson.steps.get(number - 1).cloned() else {
                return self.problem.set(Some(format!(
                    "“step” is {number}, but this lesson has {} steps.",
                    lesson.steps.len()
                )));
            };
            self.problem.set(None);
            preparer.start(async move {
                match Prepared::new(&self.session.room.engine(), step).await {
                    Ok(prepared) => self.prepared.set(Some(Arc::new(prepared))),
                    Err(fault) => self
                        .problem
                        .set(Some(format!("Step {number} cannot be played. {fault}"))),
                }
            });
        });
    }

    /// A link may name a step and leave its scene to the lesson.
    fn complete_link(self) {
        let (opened, Some(step), false) = (
            self.session.opened.get(),
            self.step(),
            self.revealed.get_untracked(),
        ) else {
            return;
        };
        let (scene, (display, given)) = (step.route(), Display::split(opened.query.clone()));
        let Ok(place) = locate(LABS, &scene).map(|(lab, view)| Place { lab, view }) else {
            return;
        };
        let same_view = place == self.session.place.get_untracked();
        if opened.view.is_empty() || (given.is_empty() && display.show.is_none()) {
            let query = if same_view {
                scene.query.clone().with(&given)
            } else {
                scene.query.clone()
            };
            let complete = place.route(display.onto(query));
            if complete != opened {
                return self.session.go(complete, Entry::Same);
            }
        }
        if same_view {
            self.session.base.set_value(Display::split(scene.query).1);
        }
    }

    fn step(self) -> Option<Step> {
        self.lesson
            .get()?
            .steps
            .get(self.number.get()? - 1)
            .cloned()
    }

    pub fn is_on(self) -> bool {
        self.number.get().is_some()
    }

    pub fn title(self) -> Option<String> {
        self.step()
            .map(|step| step.title)
            .filter(|title| !title.is_empty())
    }

    /// A step's link with the keys that keep the room and the lesson as they are.
    fn in_lesson(self, mut route: Route, number: usize) -> Route {
        let display = self.session.display.get_untracked();
        route.query = Display {
            step: Some(number),
            lesson: display.lesson.clone(),
            ..display.room()
        }
        .onto(route.query);
        route
    }

    /// False if there is no such step.
    fn go(self, number: usize) -> bool {
        let step = self
            .lesson
            .get_untracked()
            .and_then(|lesson| lesson.steps.get(number.checked_sub(1)?).cloned());
        let Some(step) = step else { return false };
        self.revealed.set(false);
        self.session.pin.set(None);
        self.session
            .go(self.in_lesson(step.route(), number), Entry::New);
        true
    }

    pub fn start(self) {
        let room = Display {
            step: Some(1),
            ..self.session.display.get_untracked().room()
        };
        self.session.go(
            Route::new(
                self.session.place.get_untracked().lab.name,
                "",
                room.onto(Query::default()),
            ),
            Entry::New,
        );
    }

    pub fn play(self, lesson: &Lesson, number: usize) {
        let room = self.session.display.get_untracked().room();
        if let Some(route) = lesson.link(number, room) {
            self.revealed.set(false);
            self.session.go(route, Entry::New);
        }
    }

    /// Keeps the scene, with every control and number.
    pub fn leave(self) {
        let (room, scene) = untrack(|| (self.session.display.get().room(), self.session.scene()));
        self.session.go(
            self.session.place.get_untracked().route(room.onto(scene)),
            Entry::New,
        );
    }

    fn reveal(self) {
        if let (Some(step), Some(number)) = untrack(|| (self.step(), self.number.get())) {
            self.revealed.set(true);
            self.session
                .glide(self.in_lesson(step.reveal_route(), number));
        }
    }

    /// The clicker's forward key. False at the lesson's end.
    pub fn advance(self) -> bool {
        match (self.number.get_untracked(), untrack(|| self.step())) {
            (None, _) => self.start(),
            (_, Some(step)) if step.has_reveal() && !self.revealed.get_untracked() => self.reveal(),
            (Some(number), _) => return self.go(number + 1),
        }
        true
    }

    /// The clicker's back key. False at the lesson's start.
    pub fn retreat(self) -> bool {
        self.number.get_untracked().is_some_and(|number| {
            self.go(if self.revealed.get_untracked() {
                number
            } else {
                number - 1
            })
        })
    }
}

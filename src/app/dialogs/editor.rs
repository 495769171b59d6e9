//! A lecturer's own lesson: its list of steps, and the ways in and out.

use super::output::{output, tabs};
use super::step_form::{field, step_form};
use super::worksheet::worksheet;
use crate::app::browser;
use crate::app::lesson::Player;
use crate::app::parts::{Icon, alert, button, dynamic, icon_button, tag, text, when, words};
use crate::app::room::Room;
use crate::app::session::Session;
use crate::app::task::Task;
use crate::scenario::lesson::{Lesson, MOST_BYTES, Step};
use crate::scenario::{Display, Route};
use leptos::prelude::*;
use wasm_bindgen_futures::JsFuture;

const KEPT_AS: &str = "lesson";

/// The lesson being written. Every change is kept at once.
#[derive(Clone, Copy)]
pub struct Draft {
    room: Room,
    pub lesson: RwSignal<Lesson>,
    /// The step whose form is open.
    open: RwSignal<Option<usize>>,
    /// Changes whenever the fields must be filled anew.
    rearranged: Trigger,
    /// What there was before each deletion or replacement.
    undo: RwSignal<Vec<Lesson>>,
    problem: RwSignal<Option<String>>,
}

impl Draft {
    pub fn new(room: Room, undo: RwSignal<Vec<Lesson>>) -> Self {
        Self {
            room,
            lesson: RwSignal::default(),
            open: RwSignal::default(),
            rearranged: Trigger::new(),
            undo,
            problem: RwSignal::default(),
        }
    }

    /// Takes up what is kept, which another tab may have changed.
    fn recall(self) {
        let kept = self
            .room
            .recall(KEPT_AS)
            .and_then(|text| Lesson::parse(&text).ok());
        if let Some(kept) = kept.filter(|kept| *kept != *self.lesson.read_untracked()) {
            self.lesson.set(kept);
            self.rearranged.notify();
        }
    }

    /// Refuses a change that would make the lesson too large to open again.
    pub fn change(self, change: &dyn Fn(&mut Lesson)) {
        let mut lesson = self.lesson.get_untracked();
        change(&mut lesson);
        let text = lesson.to_string();
        self.problem.set(Lesson::parse(&text).err());
        if self.problem.read_untracked().is_none() {
            self.room.remember(KEPT_AS, &text);
            self.lesson.set(lesson);
        }
    }

    fn rearrange(self, open: Option<usize>, change: &dyn Fn(&mut Lesson)) {
        self.undo.write().push(self.lesson.get_untracked());
        self.change(change);
        self.open.set(open);
        self.rearranged.notify();
    }

    fn undo(self) {
        let Some(earlier) = self.undo.write().pop() else {
            return;
        };
        self.change(&|lesson| lesson.clone_from(&earlier));
        self.open.set(None);
        self.rearranged.notify();
    }
}

/// The scene on show as a step's link, without the keys of the room or of a lesson.
pub fn present_scene(session: Session) -> Route {
    let Display { show, hide, .. } = session.display.get_untracked();
    session.place.get_untracked().route(
        Display {
            show,
            hide,
            ..Display::default()
        }
        .onto(untrack(|| session.scene())),
    )
}

pub fn editor(
    session: Session,
    player: Player,
    draft: Draft,
    close: impl Fn() + Copy + Send + Sync + 'static,
) -> AnyView {
    draft.recall();
    browser::listen(window().into(), "storage", move |_| draft.recall());
    let add = move || {
        let step = Step {
            title: session.place.get_untracked().view.question.into(),
            scene: present_scene(session).to_string(),
            ..Step::default()
        };
        let end = draft.lesson.read_untracked().steps.len();
        draft.rearrange(Some(end), &|lesson| lesson.steps.push(step.clone()));
    };
    let play = move |number: usize| {
        close();
        player.play(&draft.lesson.get_untracked(), number);
    };
    let has_steps = move || !draft.lesson.read().steps.is_empty();
    let offered = RwSignal::new(None);
    let copy_played = move || {
        button("", "Edit a copy of this lesson", move || {
            offered.set(
                player
                    .lesson
                    .get_untracked()
                    .map(|lesson| (*lesson).clone()),
            )
        })
    };
    let actions = vec![
        button("primary", "Add the present scene as a step", add),
        when(has_steps, move || {
            button("outlined", "Play", move || play(1))
        }),
        open_file(draft, offered),
        when(
            move || {
                player
                    .lesson
                    .read()
                    .as_ref()
                    .is_some_and(|played| **played != *draft.lesson.read())
            },
            copy_played,
        ),
        when(
            move || !draft.undo.read().is_empty(),
            move || button("", "Undo", move || draft.undo()),
        ),
    ];
    let steps = move || {
        draft.rearranged.track();
        let (open, lesson) = (draft.open.get(), draft.lesson.get_untracked());
        let title = field("Lesson title", lesson.title, 1, move |title| {
            draft.change(&|lesson| lesson.title.clone_from(&title))
        });
        let rows = (0..lesson.steps.len())
            .map(|index| untrack(|| row(session, draft, index, open == Some(index), play)));
        tag(
            "div",
            "stack",
            vec![title, tag("ol", "steps", rows.collect())],
        )
    };
    let content = vec![
        text(
            "p",
            "muted",
            "Set up a scene in any lab, then add it here. The lesson is kept in this browser as you type.",
        ),
        tag("div", "row", actions),
        alert(draft.problem.into()),
        take_in(draft, offered),
        dynamic(steps),
        when(has_steps, move || ways_out(session, draft)),
    ];
    tag("div", "stack", content)
}

fn row(
    session: Session,
    draft: Draft,
    index: usize,
    open: bool,
    play: impl Fn(usize) + 'static,
) -> AnyView {
    let number = index + 1;
    let title = words(move || {
        format!(
            "{number}. {}",
            draft
                .lesson
                .read()
                .steps
                .get(index)
                .map_or("", |step| &step.title)
        )
    });
    let swap = move |other: usize| {
        if other < draft.lesson.read_untracked().steps.len() {
            draft.rearrange(None, &|lesson| lesson.steps.swap(index, other));
        }
    };
    let line = vec![
        button(if open { "strong" } else { "" }, title, move || {
            draft.open.set((!open).then_some(index))
        }),
        icon_button(Icon::Play, &format!("Play from step {number}"), move || {
            play(number)
        }),
        icon_button(Icon::Up, &format!("Move step {number} up"), move || {
            swap(index.wrapping_sub(1))
        }),
        icon_button(Icon::Down, &format!("Move step {number} down"), move || {
            swap(index + 1)
        }),
        icon_button(Icon::Close, &format!("Delete step {number}"), move || {
            draft.rearrange(None, &|lesson| drop(lesson.steps.remove(index)))
        }),
    ];
    let mut content = vec![tag("div", "line", line)];
    content.extend(open.then(|| step_form(session, draft, index)));
    tag("li", "", content)
}

fn open_file(draft: Draft, offered: RwSignal<Option<Lesson>>) -> AnyView {
    let reader = Task::default();
    let chosen = move |event| {
        let input = event_target::<web_sys::HtmlInputElement>(&event);
        let Some(file) = input.files().and_then(|files| files.get(0)) else {
            return;
        };
        reader.start(async move {
            // One byte past the limit is enough to refuse a file, however large.
            let start = file
                .slice_with_i32_and_i32(0, MOST_BYTES as i32 + 1)
                .map(|start| JsFuture::from(start.array_buffer()));
            let bytes = match start {
                Ok(reading) => reading
                    .await
                    .ok()
                    .map(|buffer| js_sys::Uint8Array::new(&buffer).to_vec()),
                Err(_) => None,
            };
            input.set_value("");
            let lesson = bytes
                .ok_or("It could not be read.".to_owned())
                .and_then(|bytes| Lesson::from_bytes(&bytes));
            draft.problem.set(
                lesson
                    .as_ref()
                    .err()
                    .map(|fault| format!("{} was not opened. {fault}", file.name())),
            );
            offered.set(lesson.ok());
        });
    };
    view! { <label class="outlined file">"Open a file" <input type="file" class="unseen" accept=".md,.markdown,.txt" on:change=chosen /></label> }.into_any()
}

/// Takes in another lesson, asking first if that could cost any work.
fn take_in(draft: Draft, offered: RwSignal<Option<Lesson>>) -> AnyView {
    let accept = move |replace: bool| {
        let Some(other) = offered.write().take() else {
            return;
        };
        draft.rearrange(None, &|lesson| {
            if replace {
                lesson.clone_from(&other)
            } else {
                lesson.steps.extend_from_slice(&other.steps)
            }
        });
    };
    let nothing_to_lose = move || draft.lesson.read().steps.is_empty();
    Effect::new(move || {
        if offered.read().is_some() && nothing_to_lose() {
            accept(true);
        }
    });
    let ask = move || {
        let choices = vec![
            text("span", "strong", "You already have a lesson."),
            button("outlined", "Add to it", move || accept(false)),
            button("outlined", "Replace it", move || accept(true)),
            button("", "Cancel", move || offered.set(None)),
        ];
        tag("div", "row", choices)
    };
    when(move || offered.read().is_some() && !nothing_to_lose(), ask)
}

fn ways_out(session: Session, draft: Draft) -> AnyView {
    let chosen = RwSignal::new(0);
    let page = StoredValue::new(session.room.engine().0.page());
    let link = words(move || {
        draft
            .lesson
            .read()
            .link(1, Display::default())
            .map(|route| format!("{}{route}", page.read_value()))
            .unwrap_or_default()
    });
    let file = words(move || draft.lesson.read().to_string());
    let content = move || match chosen.get() {
        0 => output("Link to my lesson", None, link),
        1 => output("My lesson as a file", Some("lesson.md".into()), file),
        _ => worksheet(session.room, draft.lesson.get().into()),
    };
    tag(
        "div",
        "stack",
        vec![
            text("h3", "", "Share it"),
            tabs(vec!["Link", "File", "Worksheet"], chosen),
            dynamic(content),
        ],
    )
}

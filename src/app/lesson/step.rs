//! What a step shows above the figure: its words, its task, and the way on.

use super::{Player, Prepared};
use crate::app::dialogs::Dialog;
use crate::app::parts::{Icon, alert, button, dynamic, icon_button, tag, text, when, words};
use crate::scenario::Display;
use crate::scenario::lesson::{Condition, Facts, Task};
use leptos::prelude::*;
use std::sync::Arc;

impl Player {
    pub fn view(self, dialog: RwSignal<Option<Dialog>>) -> AnyView {
        let count = move || {
            self.lesson
                .read()
                .as_ref()
                .map_or(0, |lesson| lesson.steps.len())
        };
        let number = move || self.number.get().unwrap_or(1);
        let nav = vec![
            icon_button(Icon::Back, "Previous step", move || {
                _ = self.go(untrack(number) - 1)
            }),
            tag(
                "span",
                "",
                vec![
                    words(move || {
                        if count() > 0 {
                            format!("{} of {}", number(), count())
                        } else {
                            String::new()
                        }
                    })
                    .into_any(),
                ],
            ),
            icon_button(Icon::Forward, "Next step", move || {
                _ = self.go(untrack(number) + 1)
            }),
        ];
        let last = Signal::derive(move || number() >= count());
        let content = move || {
            self.prepared
                .get()
                .map(|prepared| untrack(|| self.content(prepared, last, dialog)))
                .into_any()
        };
        let failed = move || {
            tag(
                "div",
                "row",
                vec![
                    alert(self.problem.into()),
                    button("outlined", "Try again", move || self.retry.notify()),
                ],
            )
        };
        view! {
            {tag("div", "steppers paging", nav)}
            <section
                class="lesson"
                aria-label="Lesson"
                aria-busy=move || (self.prepared.read().is_none() && self.problem.read().is_none()).to_string()
            >
                {when(move || self.problem.read().is_some(), failed)}
                {dynamic(content)}
            </section>
        }
        .into_any()
    }

    /// Where a student's answer to a step is remembered.
    pub fn answer_key(self, number: usize) -> String {
        let lesson = self.lesson.get_untracked().unwrap_or_default();
        format!(
            "answer/{}/{number}/{}",
            lesson.title,
            lesson.steps.get(number - 1).map_or("", |step| &step.title)
        )
    }

    fn content(
        self,
        prepared: Arc<Prepared>,
        last: Signal<bool>,
        dialog: RwSignal<Option<Dialog>>,
    ) -> AnyView {
        let (task, has_reveal) = (prepared.step.task.clone(), prepared.step.has_reveal());
        let prepared = StoredValue::new(prepared);
        let (answer, verdict) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
        let html = move || {
            prepared.with_value(|step| {
                if self.revealed.get() && !step.reveal.is_empty() {
                    &step.reveal
                } else {
                    &step.question
                }
                .clone()
            })
        };
        let check = move || verdict.set(self.check(&prepared.get_value(), &answer.get_untracked()));
        let exercise = task.is_exercise();
        let input = match &task {
            Task::None => ().into_any(),
            Task::Guess(_) | Task::Choice(_) => self.choices(prepared, answer, move || {
                if exercise {
                    verdict.set(String::new())
                } else {
                    drop(self.check(&prepared.get_value(), &answer.get_untracked()))
                }
            }),
            Task::Number { .. } => self.number_field(prepared, answer, check),
            Task::Goal(goals) => tag(
                "ul",
                "goals",
                goals
                    .iter()
                    .map(|goal| self.goal(prepared, goal.clone()))
                    .collect(),
            ),
        };
        let asking = move || has_reveal && !self.revealed.get();
        let forward = words(move || match (asking(), last.get()) {
            (true, _) if exercise => "Show the answer".into(),
            (true, _) => "Reveal".into(),
            (_, false) => "Next".into(),
            (_, true) => "Finish".into(),
        });
        let go_on = move || {
            if !self.advance() {
                dialog.set(Some(Dialog::Answers));
            }
        };
        // The reveal's numbers are those of its own scene, which the learner may have left.
        let revealed_scene = Memo::new(move |_| {
            let (_, query) = Display::split(prepared.read_value().step.reveal_route().query);
            self.session.place.get().view.form(query).query
        });
        let strayed = move || {
            self.revealed.get()
                && !self.session.moving.get()
                && *revealed_scene.read() != self.session.scene()
        };
        view! {
            <div class="words" aria-live="polite" class:left=strayed inner_html=html></div>
            <div class="row">
                {input}
                {when(move || exercise && !self.revealed.get(), move || button("primary", "Check", check))}
                {button(if exercise { "outlined" } else { "primary" }, forward, go_on)}
                {when(strayed, move || button("", "Back to the scene described", move || self.reveal()))}
                <span class="result" role="status">{verdict}</span>
                {when(move || exercise, move || button("aside", "My answers", move || dialog.set(Some(Dialog::Answers))))}
            </div>
        }
        .into_any()
    }

    /// Marks an answer, remembers it, and gives the verdict.
    fn check(self, prepared: &Prepared, answer: &str) -> String {
        let (task, now) = (&prepared.step.task, untrack(|| self.session.values()));
        let (facts, given) = match task {
            Task::Goal(_) if self.session.status.read_untracked().is_stale() => {
                return "Wait for the result.".into();
            }
            Task::Goal(_) => (
                Facts {
                    now: &now,
                    ..prepared.facts()
                },
                untrack(|| {
                    self.session
                        .place
                        .get()
                        .route(self.session.scene())
                        .to_string()
                }),
            ),
            _ => (prepared.facts(), answer.to_owned()),
        };
        task.check(answer, facts).map_or_else(
            |fault| fault,
            |right| {
                let key = self.answer_key(self.number.get_untracked().unwrap_or(1));
                self.session.room.remember(
                    &key,
                    &format!("{given} ({})", if right { "right" } else { "not right" }),
                );
                if right { "Right." } else { "Not yet." }.into()
            },
        )
    }

    fn choices(
        self,
        prepared: StoredValue<Arc<Prepared>>,
        answer: RwSignal<String>,
        chosen: impl Fn() + Copy + 'static,
    ) -> AnyView {
        let prepared = prepared.get_value();
        let option = |label: &String| {
            let right = prepared.step.task.check(label, prepared.facts()) == Ok(true);
            let (value, mine) = (label.clone(), label.clone());
            let mine = Memo::new(move |_| *answer.read() == mine);
            let note = move || match (self.revealed.get(), right, mine.get()) {
                (true, true, true) => "✓ yours, and right: ",
                (true, true, false) => "✓ ",
                (true, false, true) => "Yours: ",
                _ => "",
            };
            let choose = move |_| {
                answer.set(value.clone());
                chosen();
            };
            view! {
                <button
                    type="button"
                    class="option"
                    class:right=move || right && self.revealed.get()
                    hidden=move || self.revealed.get() && !right && !mine.get()
                    disabled=self.revealed
                    aria-pressed=move || mine.get().to_string()
                    on:click=choose
                >
                    {note}
                    {label.clone()}
                </button>
            }
            .into_any()
        };
        prepared
            .step
            .task
            .choices()
            .iter()
            .map(|choice| option(&choice.text))
            .collect_view()
            .into_any()
    }

    fn number_field(
        self,
        prepared: StoredValue<Arc<Prepared>>,
        answer: RwSignal<String>,
        check: impl Fn() + 'static,
    ) -> AnyView {
        let prepared = prepared.get_value();
        let Task::Number { readout, .. } = &prepared.step.task else {
            return ().into_any();
        };
        let unit = prepared
            .facts()
            .get(readout)
            .map(|quantity| quantity.unit)
            .ok();
        let right = format!("Answer: {}", prepared.step.task.answer(prepared.facts()));
        view! {
            <label class="answer">
                {format!("Your answer {}", unit.map_or("", |unit| unit.prefix))}
                <input
                    type="text"
                    class="typed"
                    autocomplete="off"
                    disabled=self.revealed
                    on:input=move |event| answer.set(event_target_value(&event))
                    on:keydown=move |event| if event.key() == "Enter" { check() }
                />
                {unit.map_or("", |unit| unit.suffix)}
            </label>
            {when(move || self.revealed.get(), move || text("span", "strong", right.clone()))}
        }
        .into_any()
    }

    fn goal(self, prepared: StoredValue<Arc<Prepared>>, goal: String) -> AnyView {
        let state = Memo::new(move |_| {
            let (prepared, now) = (prepared.get_value(), self.session.values());
            let (condition, facts) = (Condition::parse(&goal).ok()?, prepared.facts());
            let (words, live) = (
                condition.describe(facts).ok()?,
                Facts { now: &now, ..facts },
            );
            // Following a goal as it is approached would give a withheld number away.
            Some(
                match condition
                    .subject(live)
                    .filter(|_| self.session.display.read().hide.is_empty())
                {
                    Some(subject) => (
                        condition.holds(live) == Ok(true),
                        format!("{words} (now {})", subject.text()),
                    ),
                    None => (false, words),
                },
            )
        });
        let met = move || state.read().as_ref().is_some_and(|(met, _)| *met);
        let line = move || {
            state
                .get()
                .map(|(met, words)| format!("{} {words}", if met { "✓" } else { "○" }))
        };
        view! { <li class:strong=met>{line}</li> }.into_any()
    }
}

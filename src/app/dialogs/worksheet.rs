//! A lesson as a page to print, with or without its answers.

use super::output::output;
use crate::app::canvas;
use crate::app::engine::Engine;
use crate::app::lesson::Prepared;
use crate::app::parts::{alert, button, checkbox, tag, when};
use crate::app::room::Room;
use crate::app::screen::draw;
use crate::app::task::Task;
use crate::plot::{Setup, Theme, svg};
use crate::scenario::lesson::{self, Condition, Lesson, Step};
use html_escape::encode_text;
use leptos::prelude::*;
use std::sync::Arc;

const STYLES: &str = include_str!("../../../www/styles/worksheet.css");
const FIGURE: (f64, f64) = (760.0, 420.0);

pub fn worksheet(room: Room, lesson: Arc<Lesson>) -> AnyView {
    let (answers, page, problem) = (
        RwSignal::new(false),
        RwSignal::new(String::new()),
        RwSignal::new(None),
    );
    let writer = Task::default();
    Effect::new(move || {
        let (lesson, answers) = (Arc::clone(&lesson), answers.get());
        page.set(String::new());
        writer.start(async move {
            match document_of(&room.engine(), &lesson, answers).await {
                Ok(html) => page.set(html),
                Err(fault) => problem.set(Some(fault)),
            }
        });
    });
    let ready = move || {
        let frame = NodeRef::<leptos::html::Iframe>::new();
        let print = move || {
            // A sandboxed frame may not reach into the preview; there, the text below is the way out.
            let print = |preview: web_sys::Window| {
                js_sys::Reflect::get(&preview, &"print".into())
                    .ok()
                    .and_then(|_| preview.print().ok())
            };
            if frame
                .get_untracked()
                .and_then(|frame| frame.content_window())
                .and_then(print)
                .is_none()
            {
                problem.set(Some("Printing is not allowed here. Save the text below as an HTML file, and print that.".into()));
            }
        };
        let preview = view! { <iframe node_ref=frame class="preview" title="Worksheet" srcdoc=page></iframe> };
        tag(
            "div",
            "stack",
            vec![
                preview.into_any(),
                button("primary", "Print", print),
                output(
                    "Worksheet as HTML",
                    Some("worksheet.html".into()),
                    page.into(),
                ),
            ],
        )
    };
    let busy = move || page.read().is_empty() && problem.read().is_none();
    let content = vec![
        checkbox("With answers".into(), answers.into(), move |on| {
            answers.set(on)
        }),
        alert(problem.into()),
        when(busy, || {
            view! { <progress aria-label="Working out the lesson"></progress> }.into_any()
        }),
        when(move || !page.read().is_empty(), ready),
    ];
    tag("div", "stack", content)
}

async fn document_of(engine: &Engine, lesson: &Lesson, answers: bool) -> Result<String, String> {
    let title = encode_text(&lesson.title);
    let mut html = format!(
        "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><title>{title}</title><style>{STYLES}</style>\n<main><h1>{title}</h1>\n"
    );
    for (step, number) in lesson.steps.iter().zip(1..) {
        html += &section(engine, step, number, answers)
            .await
            .map_err(|fault| format!("Step {number} cannot be printed. {fault}"))?;
    }
    Ok(html + "</main></html>\n")
}

async fn section(
    engine: &Engine,
    step: &Step,
    number: usize,
    answers: bool,
) -> Result<String, String> {
    let prepared = Prepared::new(engine, step.clone()).await?;
    let (screen, facts) = (engine.settle(&step.route()).await?, prepared.facts());
    let drawing = screen.outcome.map(|outcome| {
        draw(
            &*outcome,
            Setup {
                size: FIGURE,
                hidden: &screen.display.hide,
                ..Setup::default()
            },
        )
    });
    let figure = svg::write(
        &drawing.unwrap_or_default(),
        Theme::Light,
        screen.view.figure,
        &canvas::embed,
    );
    let items: Vec<String> = match &step.task {
        lesson::Task::Goal(goals) => goals
            .iter()
            .map(|goal| Condition::parse(goal)?.describe(facts))
            .collect::<Result<_, _>>()?,
        task => task
            .choices()
            .iter()
            .map(|choice| choice.text.clone())
            .collect(),
    };
    let items: String = items
        .iter()
        .map(|item| format!("<li>{}</li>", encode_text(item)))
        .collect();
    let ending = match step.task.answer(facts) {
        _ if !answers => "<div class=\"lines\"></div>".to_owned(),
        answer => format!(
            "<div class=\"answer\"><b>{}</b>{}</div>",
            encode_text(&answer),
            prepared.reveal
        ),
    };
    let address = format!("{}{}", engine.0.page(), step.route());
    let (title, address) = (encode_text(&step.title), encode_text(&address));
    Ok(format!(
        "<section><h2>{number}. {title}</h2>{}{figure}<small>{address}</small><ul>{items}</ul>{ending}</section>\n",
        prepared.question
    ))
}

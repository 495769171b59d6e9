//! The figure as SVG or PNG, the numbers as tables and CSV, and the lesson as a worksheet.

use super::output::{output, tabs};
use super::worksheet::worksheet;
use crate::app::browser;
use crate::app::canvas::{self, Painter};
use crate::app::lesson::Player;
use crate::app::parts::{alert, button, dynamic, tag, text};
use crate::app::screen::draw;
use crate::app::session::Session;
use crate::app::task::{Task, sleep};
use crate::plot::{Drawing, Setup, svg};
use crate::scenario::export::{csv, readout_rows, series_rows};
use crate::scenario::{Cell, Rows, Unit, Values};
use leptos::prelude::*;
use std::rc::Rc;

/// Drawn at this size and shown at full slide width, labels are about 20 points high.
const SLIDE: (f64, f64) = (880.0, 520.0);
const ROWS_PER_TURN: usize = 4_000;

pub fn export(session: Session, player: Player) -> AnyView {
    let chosen = RwSignal::new(0);
    let place = session.place.get();
    let file = move |ending: &str| format!("{}-{}{ending}", place.lab.name, place.view.name);
    let content = move || {
        let (chosen, waiting) = (chosen.get(), session.status.read().is_stale());
        untrack(|| match chosen {
            4 => lesson(session, player),
            _ if waiting => text("p", "muted", "There is no result for these settings yet."),
            0 => picture(session, file(".png")),
            1 => output(
                "SVG",
                Some(file(".svg")),
                Signal::stored(svg::write(
                    &slide(session),
                    session.room.theme.get(),
                    place.view.question,
                    &canvas::embed,
                )),
            ),
            2 => numbers(session, file("-readouts.csv")),
            _ => rows(session, file("-rows.csv")),
        })
    };
    tag(
        "div",
        "stack",
        vec![
            tabs(vec!["PNG", "SVG", "Numbers", "Rows", "Worksheet"], chosen),
            dynamic(content),
        ],
    )
}

fn slide(session: Session) -> Drawing {
    let hidden = &session.display.read().hide;
    let setup = Setup {
        size: SLIDE,
        hidden,
        picked: session.picked.get(),
        ..Setup::default()
    };
    let pinned = session
        .pin
        .read()
        .as_ref()
        .map(|pin| draw(&*pin.outcome, setup));
    let setup = Setup {
        pinned: pinned.as_ref(),
        tabulate: true,
        ..setup
    };
    session
        .outcome
        .get()
        .map(|outcome| draw(&*outcome, setup))
        .unwrap_or_default()
}

fn picture(session: Session, name: String) -> AnyView {
    let canvas: web_sys::HtmlCanvasElement = browser::create("canvas");
    if let Some(mut painter) = Painter::new(canvas.clone()) {
        painter.paint(&Rc::new(slide(session)), session.room.theme.get(), 3.0);
    }
    let url = canvas.to_data_url().unwrap_or_default();
    let image = view! { <img src=url.clone() alt=session.place.get().view.figure /> }.into_any();
    let actions = vec![
        button("outlined", "Download", move || {
            browser::download(&name, &url)
        }),
        text(
            "span",
            "muted",
            "Or copy or save the picture from its context menu.",
        ),
    ];
    tag("div", "stack", vec![image, tag("div", "row", actions)])
}

fn table(caption: &str, rows: &Rows) -> AnyView {
    let cell = |cell: Cell| match cell {
        Cell::Number(number) if number.is_finite() => {
            text("td", "number", Unit::COUNT.in_full(number))
        }
        Cell::Number(_) => text("td", "number", "undefined"),
        Cell::Text(words) => text("td", "", words),
    };
    let head = tag(
        "tr",
        "",
        rows.columns
            .iter()
            .map(|column| text("th", "", *column))
            .collect(),
    );
    let body = (0..rows.count)
        .map(|index| tag("tr", "", (rows.row)(index).into_iter().map(cell).collect()));
    tag(
        "table",
        "",
        vec![
            text("caption", "", caption),
            tag("thead", "", vec![head]),
            tag("tbody", "", body.collect()),
        ],
    )
}

fn numbers(session: Session, name: String) -> AnyView {
    let (values, drawing) = (Values::of(&session.report.read().readings), slide(session));
    let (readouts, lines) = (readout_rows(&values), series_rows(&drawing.series));
    let mut content = vec![
        output(
            "Readouts as CSV",
            Some(name),
            Signal::stored(csv(&readouts, 0..readouts.count)),
        ),
        table("Readouts", &readouts),
    ];
    content.extend((lines.count > 0).then(|| table("Points along the figure’s lines", &lines)));
    tag("div", "stack", content)
}

fn rows(session: Session, name: String) -> AnyView {
    let outcome = session
        .outcome
        .get()
        .filter(|outcome| outcome.rows().is_some());
    let Some(outcome) = outcome.filter(|_| session.display.read().hide.is_empty()) else {
        return text("p", "muted", "This scene has no rows to export.");
    };
    let (finished, progress) = (RwSignal::new(String::new()), RwSignal::new(0.0));
    Task::default().start(async move {
        let Some(rows) = outcome.rows() else { return };
        let mut text = String::new();
        for start in (0..rows.count.max(1)).step_by(ROWS_PER_TURN) {
            text += &csv(&rows, start..rows.count.min(start + ROWS_PER_TURN));
            progress.set(start as f64 / rows.count.max(1) as f64);
            sleep(0).await;
        }
        finished.set(text);
    });
    dynamic(move || {
        match finished.read().is_empty() {
        false => output("Rows as CSV", Some(name.clone()), finished.into()),
        true => view! { <progress aria-label="Writing the rows" value=move || progress.get().to_string()></progress> }.into_any(),
    }
    })
}

/// The lesson being played, or else the lab's.
fn lesson(session: Session, player: Player) -> AnyView {
    let (lesson, problem) = (RwSignal::new(player.lesson.get()), RwSignal::new(None));
    let lab = session.place.get().lab.name;
    if lesson.read().is_none() {
        Task::default().start(async move {
            match session.room.engine().lesson(lab).await {
                Ok(loaded) => lesson.set(Some(loaded.into())),
                Err(reason) => problem.set(Some(reason)),
            }
        });
    }
    (
        alert(problem.into()),
        dynamic(move || {
            lesson
                .get()
                .map(|lesson| untrack(|| worksheet(session.room, lesson)))
                .into_any()
        }),
    )
        .into_any()
}

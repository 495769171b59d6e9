//! The home page: a lab already in motion, and each lab behind its question.

use super::browser;
use super::canvas::Painter;
use super::parts::{Icon, alert, dynamic, icon_button, play_button, rich};
use super::room::Room;
use super::screen::{draw, figure};
use super::session::Session;
use super::task::next_frame;
use crate::labs::LABS;
use crate::plot::{Setting, Setup};
use crate::scenario::{Lab, Query, Route, Screen};
use leptos::prelude::*;
use std::f64::consts::TAU;
use std::rc::Rc;

const OPENING: &str = "#/thresholds/game?show=t&plots=none";
/// The cut-off sways twice and then rests, so that an idle page costs nothing.
const SWAY_MILLISECONDS: f64 = 9_000.0;
const SWAYS: f64 = 2.0;
const THUMBNAIL: (f64, f64) = (680.0, 440.0);

pub fn home(room: Room, problem: Memo<Option<String>>) -> AnyView {
    let session = Session::new(room, Route::parse(OPENING), |_, _| {});
    if !browser::prefers_reduced_motion() {
        sway(session);
    }
    let toggle = move || {
        if session.moving.get_untracked() {
            session.stop()
        } else {
            sway(session)
        }
    };
    view! {
        <div class="home">
            <header class="bar">
                <a class="brand" href="#/">"Goodhart"</a>
                <div class="tools">{icon_button(Icon::Theme, "Switch between light and dark", move || room.switch_theme())}</div>
            </header>
            <main>
                {alert(problem.into())}
                <section class="hero">
                    <div class="pitch">
                        <h1>"What happens to a rule when people respond to it?"</h1>
                        <p>"A lender sets a cut-off. Applicants learn where it is, and those who can afford to, jump. These labs let you move the rule and watch profit, fairness and the theorems follow."</p>
                        <p class="row">
                            <a class="primary" href="#/thresholds?step=1">"Start with a ten-minute lesson"</a>
                            <a class="outlined" href="#/thresholds">"Open the lab"</a>
                        </p>
                    </div>
                    <div class="demo">
                        {figure(session)}
                        <div class="caption">
                            {play_button(session.moving.into(), toggle)}
                            <p>{dynamic(move || rich(&session.report.read().sentence))}</p>
                        </div>
                    </div>
                </section>
                <ul class="cards">{LABS.iter().map(|lab| card(room, lab)).collect_view()}</ul>
            </main>
            <footer>
                "After Yatong Chen’s 2024 thesis and Manuel Gomez Rodriguez’s 2020 lecture. Everything runs in your browser, and nothing is sent anywhere."
            </footer>
        </div>
    }
    .into_any()
}

fn sway(session: Session) {
    let Some(control) = session
        .controls
        .read_untracked()
        .iter()
        .find(|control| control.front == Some(0))
        .cloned()
    else {
        return;
    };
    session.animate(async move {
        let (start, mut sways) = (next_frame().await, 0.0);
        while sways < SWAYS {
            sways = ((next_frame().await - start) / SWAY_MILLISECONDS).min(SWAYS);
            let value =
                control.value[0] + 0.2 * (control.max - control.min) * libm::sin(TAU * sways);
            session.drive(&[Setting::new(control.key, value)]);
        }
    });
}

fn card(room: Room, lab: &'static Lab) -> impl IntoView {
    let canvas = NodeRef::<leptos::html::Canvas>::new();
    Effect::new(move |_| {
        let (canvas, outcome) = (
            canvas.get()?,
            Screen::new(&lab.views[0], Query::default()).outcome?,
        );
        let drawing = draw(
            &*outcome,
            Setup {
                size: THUMBNAIL,
                wordless: true,
                ..Setup::default()
            },
        );
        Painter::new(canvas)?.paint(&Rc::new(drawing), room.theme.get(), 1.0);
        Some(())
    });
    view! {
        <li>
            <a href=format!("#/{}", lab.name)>
                <canvas node_ref=canvas aria-hidden="true"></canvas>
                <span class="kicker">{lab.title}</span>
                <h2>{lab.question}</h2>
                <p>{lab.summary}</p>
            </a>
        </li>
    }
}

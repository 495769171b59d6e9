//! The frame's own rules: links, edits, stages and jobs.

use crate::{mount, open};
use goodhart::plot::{Figure, Setting};
use goodhart::scenario::*;
use serde::{Deserialize, Serialize};
use std::cell::Cell;

#[test]
fn a_bad_link_names_its_fault_and_still_works() {
    let faults = [
        ("colour=red", "colour"),
        ("t=101", "“t”"),
        ("t=NaN", "“t”"),
        ("t=", "“t”"),
        ("data=census", "census"),
        ("seed=-1", "seed"),
        ("seed=1.5", "seed"),
        ("people=0", "people"),
        ("people=1e12", "people"),
        ("show=t,nothing", "nothing"),
        ("hide=nothing", "nothing"),
        ("embed=yes", "embed"),
        ("step=0", "step"),
        ("data=bins&counts=1,2", "counts"),
        (
            "data=bins&counts=0,0,0,0,0,1,1,1,1,1",
            "someone in each group",
        ),
    ];
    for (query, named) in faults {
        let screen = mount(&format!("#/thresholds/game?subsidy=0.3&{query}"));
        assert!(
            matches!(&screen.problems()[..], [problem] if problem.contains(named)),
            "{query}: {:?}",
            screen.problems()
        );
        assert_eq!(
            (&screen.status, screen.query().get("subsidy")),
            (&Status::Ready, Some("0.3")),
            "{query}"
        );
    }
}

#[test]
fn a_link_holds_only_what_differs_from_the_defaults() {
    let screen = open("#/thresholds/game?t=48.0&subsidy=0.30&seed=7&embed=0&show=t,mean_b");
    assert_eq!(screen.query().to_string(), "subsidy=0.3&show=t,mean_b");
}

#[test]
fn a_drag_lands_on_short_decimals() {
    let mut screen = open("#/thresholds/game");
    screen
        .drag(&[Setting::new("subsidy", 0.701_3), Setting::new("t", 1e9)])
        .unwrap();
    assert_eq!(screen.query().to_string(), "subsidy=0.7&t=100");
}

#[test]
fn a_choice_resets_only_what_it_gives_a_new_meaning() {
    let mut screen = open("#/thresholds/game?data=synthetic&mean_b=0.3&t=0.7&subsidy=0.2");
    screen.edit(&[("data", vec![0.0])]).unwrap();
    assert_eq!(
        (screen.query().to_string().as_str(), screen.problems().len()),
        ("subsidy=0.2", 0)
    );
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut screen = open("#/thresholds/game?t=40");
    assert_eq!(
        screen.edit(&[("subsidy", vec![0.95])]).unwrap_err(),
        "Subsidy to group B must be a number from 0% to 90%."
    );
    assert_eq!(screen.query().to_string(), "t=40");
}

#[test]
fn moving_a_followed_control_takes_it_over() {
    let mut screen = open("#/thresholds/game?follow=1");
    assert_eq!(screen.values().get("t").unwrap().text(), "63.0");
    screen.drag(&[Setting::new("t", 62.5)]).unwrap();
    assert_eq!(screen.query().to_string(), "t=62.5");
}

#[test]
fn hiding_a_readout_withholds_whatever_might_quote_it() {
    let report = open("#/thresholds/game?hide=best_t,rate_b").report();
    assert!(report.sentence.is_empty() && report.claims.is_empty() && report.marks.is_empty());
    assert!(
        report
            .readings
            .iter()
            .all(|reading| reading.working.is_empty())
    );
    let values = Values::of(&report.readings);
    assert_eq!(
        ["best_t", "rate_b", "rate_a"].map(|name| values.get(name).is_some()),
        [false, false, true]
    );
}

thread_local! {
    static SQUARINGS: Cell<usize> = const { Cell::new(0) };
}

#[derive(Clone, PartialEq)]
struct Square(f64);

impl Stage for Square {
    type Out = f64;

    fn run(&self, _: &Cx) -> f64 {
        SQUARINGS.set(SQUARINGS.get() + 1);
        self.0 * self.0
    }
}

/// Counts up to its number, one step at a time.
#[derive(Serialize, Deserialize)]
struct Count(usize);

impl Job for Count {
    const NAME: &str = "count";
    type Out = usize;

    fn run(self, _: &Cx) -> Result<impl Iterator<Item = Partial<usize>> + 'static, Blank> {
        Ok((1..=self.0).map(move |value| Partial {
            progress: value as f64 / self.0 as f64,
            value,
        }))
    }
}

struct Toy {
    count: usize,
    side: f64,
}

impl Scenario for Toy {
    type Outcome = Toy;

    fn read(form: &mut Form) -> Self {
        Self {
            count: form.count(control("count", "", "").range(1.0..=9.0, 1.0), 3),
            side: form.number(control("side", "", ""), 0.5),
        }
    }

    fn evaluate(self, cx: &Cx) -> Result<Toy, Blank> {
        Ok(Self {
            side: *cx.stage(&Square(self.side)),
            count: *cx.job(&Count(self.count))?.value,
        })
    }
}

impl Outcome for Toy {
    fn sentence(&self) -> String {
        format!("{} {}", self.count, self.side)
    }

    fn readouts(&self) -> Vec<Readout<'_>> {
        Vec::new()
    }

    fn claims(&self) -> Vec<Claim> {
        Vec::new()
    }

    fn draw(&self, _: &mut Figure) {}

    fn note(&self) -> Note {
        Note::default()
    }
}

static TOY: View = View {
    name: "toy",
    tab: "",
    question: "",
    figure: "",
    presets: &[],
    read: read::<Toy>,
};
static TOY_JOBS: &[Runner] = &[runner::<Count>()];

/// Takes a step of the job, with a drag between the order and its reply.
fn step_with(screen: &mut Screen, server: &mut Server, drag: &[Setting]) -> (String, Status) {
    let order = screen.next_order().unwrap();
    screen.drag(drag).unwrap();
    screen.receive(order.clone(), server.step(Request { order, file: None }));
    (screen.report().sentence, screen.status.clone())
}

#[test]
fn a_job_reports_progress_and_survives_an_unrelated_drag() {
    let (mut screen, mut server) = (Screen::new(&TOY, Query::default()), Server::new(TOY_JOBS));
    assert_eq!(
        screen.status,
        Status::Working {
            progress: 0.0,
            stale: true
        }
    );
    let partly = |progress| Status::Working {
        progress,
        stale: false,
    };
    assert_eq!(
        step_with(&mut screen, &mut server, &[]),
        ("1 0.25".into(), partly(1.0 / 3.0))
    );
    assert_eq!(
        step_with(&mut screen, &mut server, &[Setting::new("side", 1.0)]),
        ("2 1".into(), partly(2.0 / 3.0))
    );
    assert_eq!(
        step_with(&mut screen, &mut server, &[]),
        ("3 1".into(), Status::Ready)
    );
    assert_eq!((screen.next_order(), SQUARINGS.get()), (None, 2));
}

#[test]
fn an_overtaken_job_shows_only_as_a_stale_whole() {
    let (mut screen, mut server) = (
        Screen::new(&TOY, Query::parse("count=1")),
        Server::new(TOY_JOBS),
    );
    let drag = [Setting::new("count", 2.0), Setting::new("side", 1.0)];
    assert_eq!(
        step_with(&mut screen, &mut server, &drag),
        (
            "1 0.25".into(),
            Status::Working {
                progress: 0.0,
                stale: true
            }
        )
    );
    step_with(&mut screen, &mut server, &[]);
    assert_eq!(
        step_with(&mut screen, &mut server, &[]),
        ("2 1".into(), Status::Ready)
    );
}

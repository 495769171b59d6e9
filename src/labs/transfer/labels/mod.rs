//! Label shift, which `label-shift` and `target-dag` share: decisions change how many would
//! repay, but not how either kind of applicant scores.

mod bounds;

use super::binned::Binned;
use super::bound::Bound;
use super::study::{Viewing, change, score};
use crate::model::transfer::histogram::Histogram;
use crate::model::transfer::label_shift::{Dynamics, LabelShift, Transition};
use crate::model::transfer::shift::Shift;
use crate::plot::{Figure, Rect};
use crate::scenario::{
    Blank, Claim, Control, Cx, Form, Mark, Note, Outcome, Readout, Rows, Stage, control,
};
use std::rc::Rc;

pub use bounds::{COUNTEREXAMPLE, SAME_SHARE};

pub const MOST_ROUNDS: usize = 20;
/// Any taller, and a spike would flatten the rest of the pile.
const TALLEST: f64 = 6.0;

/// The control for the rounds of a run.
pub fn rounds(label: &str, help: &'static str) -> Control {
    control("round", label, help)
        .range(0.0..=MOST_ROUNDS as f64, 1.0)
        .playable()
        .front(1)
}

pub fn read_table(form: &mut Form, place: usize) -> Dynamics {
    let table = control(
        "table",
        "Chance of repaying next round",
        "For each decision, among those who would repay now and those who would not.",
    );
    let cells = form.matrix(
        table.front(place),
        &["Accepted", "Rejected"],
        &["Repays", "Defaults"],
        &[1.0, 0.0, 0.3, 0.0],
    );
    Dynamics::Table(Transition {
        true_positive: cells[0],
        false_positive: cells[1],
        false_negative: cells[2],
        true_negative: cells[3],
    })
}

pub fn read_share(form: &mut Form, usual: f64) -> f64 {
    let share = control("p", "Share who would repay", "Among today’s applicants.");
    form.number(share.percent(1.0).range(0.01..=0.99, 0.01), usual)
}

/// The centre of each label's bell, the defaulters' first, and their spread.
pub fn read_bells(form: &mut Form, means: [f64; 2], spread: f64) -> ([f64; 2], f64) {
    let default = control(
        "mean_default",
        "Centre, would default",
        "Where the bell of those who would default peaks.",
    );
    let repay = control(
        "mean_repay",
        "Centre, would repay",
        "Where the bell of those who would repay peaks.",
    );
    let deviation =
        control("spread", "Spread", "The standard deviation of each bell.").range(0.05..=0.5, 0.01);
    (
        [form.number(default, means[0]), form.number(repay, means[1])],
        form.number(deviation, spread),
    )
}

/// How the share who would repay changes, and for how long.
#[derive(Clone, Copy)]
pub struct Evolution {
    pub dynamics: Dynamics,
    pub round: usize,
    /// The lowest and the highest cut-off.
    pub allowed: [f64; 2],
}

impl Evolution {
    pub fn read(form: &mut Form, dynamics: Dynamics, allowed: [f64; 2]) -> Self {
        let round = form.count(
            rounds(
                "Rounds",
                "How long the cut-off is kept before it is judged.",
            ),
            1,
        );
        let lowest = control(
            "lowest",
            "Lowest cut-off allowed",
            "Without limits, accepting everyone can be trivially best.",
        );
        let highest = control(
            "highest",
            "Highest cut-off allowed",
            "Without limits, rejecting everyone can be trivially best.",
        );
        Self {
            dynamics,
            round,
            allowed: [
                form.number(lowest, allowed[0]),
                form.number(highest, allowed[1]),
            ],
        }
    }
}

#[derive(Clone, PartialEq)]
struct Evolving {
    source: Histogram,
    dynamics: Dynamics,
    round: usize,
}

impl Stage for Evolving {
    type Out = Option<(Rc<LabelShift>, Rc<Shift>)>;

    fn run(&self, _: &Cx) -> Self::Out {
        let world = LabelShift::new(self.source.clone(), self.dynamics)?.over(self.round);
        let shift = Rc::new(world.shift());
        Some((Rc::new(world), shift))
    }
}

/// What tells the two views apart.
pub trait Setting {
    fn note(&self) -> Note;

    fn draw(&self, shifted: &Shifted, figure: &mut Figure, panel: Rect);
}

pub struct Shifted {
    pub binned: Binned,
    pub world: Rc<LabelShift>,
    pub evolution: Evolution,
    setting: Box<dyn Setting>,
}

impl Shifted {
    /// `people` is the size of the sample that `source` counts, if it is one.
    pub fn new(
        cx: &Cx,
        viewing: Viewing,
        evolution: Evolution,
        source: Histogram,
        people: Option<usize>,
        setting: Box<dyn Setting>,
    ) -> Result<Self, Blank> {
        let Evolution {
            dynamics,
            round,
            allowed,
        } = evolution;
        let (world, shift) = Option::clone(&cx.stage(&Evolving {
            source,
            dynamics,
            round,
        }))
        .ok_or_else(lacks_a_label)?;
        let mut binned = Binned::new(cx, viewing, shift, allowed, people)?;
        let own = bounds::regret(&world, &binned);
        binned.study.bounds.extend(own);
        Ok(Self {
            binned,
            world,
            evolution,
            setting,
        })
    }
}

pub fn lacks_a_label() -> Blank {
    Blank::Because(
        "The applicants must include someone who would repay and someone who would default.".into(),
    )
}

impl Outcome for Shifted {
    fn sentence(&self) -> String {
        let (study, rule) = (&self.binned.study, &self.binned.study.rule);
        let share = change(rule.before.base_rate(), rule.after.base_rate());
        let response = match self.evolution.round {
            0 => "No round has been played yet.".to_owned(),
            1 => format!(
                "In a round at {} the share who would repay {share}.",
                score(rule.threshold)
            ),
            round => format!(
                "In {round} rounds at {} the share who would repay {share}.",
                score(rule.threshold)
            ),
        };
        study.sentence(&response)
    }

    fn readouts(&self) -> Vec<Readout<'_>> {
        self.binned.readouts(Vec::new())
    }

    fn claims(&self) -> Vec<Claim> {
        let mut claims = self.binned.study.claims();
        // Where a published bound fails, its correction is the point of the scene.
        let refuted = |bound: &Bound| bound.published.is_some_and(|value| value < bound.truth);
        if let Some(index) = self.binned.study.bounds.iter().position(refuted) {
            claims.swap(0, index);
        }
        claims.extend(bounds::claims(self));
        claims.extend(self.binned.rates_stay(true));
        claims
    }

    fn draw(&self, figure: &mut Figure) {
        let tallest = self.binned.shift.source.tallest_label().min(TALLEST);
        if let Some(panel) = self.binned.draw(figure, tallest, 1).model {
            self.setting.draw(self, figure, panel);
        }
    }

    fn rows(&self) -> Option<Rows<'_>> {
        Some(self.binned.study.rows())
    }

    fn marks(&self) -> Vec<Mark> {
        self.binned.study.marks()
    }

    fn note(&self) -> Note {
        self.setting.note()
    }
}

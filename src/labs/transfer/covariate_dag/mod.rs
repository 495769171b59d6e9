//! A causal graph in which a decision moves the cause of repaying: a covariate shift.

mod sampling;

use super::batches::{Counted, USUAL_PEOPLE};
use super::binned::Binned;
use super::graph::{self, Graph};
use super::study::{Viewing, change, percent};
use crate::model::transfer::covariate_dag::FURTHEST_CAUSE;
use crate::plot::{Figure, Ink, Pen, Rect, Side};
use crate::scenario::words::thousands;
use crate::scenario::{
    Blank, Claim, Cx, Form, MOST_PEOPLE, Mark, Note, Outcome, Preset, Readout, Rows, Scenario,
    Unit, View, control, read,
};
pub use sampling::Sampling;
use sampling::Tally;
use std::rc::Rc;

pub const VIEW: View = View {
    name: "covariate-dag",
    tab: "Covariate graph",
    question: "What if the rejected give up?",
    figure: "Applicants along the score axis, today and after the decisions have changed their effort, above the error at every cut-off. \
             Beside them are the causal graph, the efforts that leave today’s range, and each bound as a band around its true value.",
    presets: &[
        Preset {
            name: "The rejected try harder",
            query: "down=-0.4",
        },
        Preset {
            name: "A floor that says something",
            query: "t=0.97&plots=bounds",
        },
        Preset {
            name: "Nobody reacts",
            query: "down=0",
        },
        Preset {
            name: "Published: CS1",
            query: "people=500&score=fitted&noise=0.15&up=0.25&down=0.25",
        },
        Preset {
            name: "Published: CS2",
            query: "people=800&score=fitted&noise=0.25&up=0.45&down=0.45",
        },
        Preset {
            name: "A million applicants",
            query: "people=1000000",
        },
    ],
    read: read::<Reacting>,
};

const GRAPH: Graph = Graph {
    nodes: [
        ("Effort", (0.0, 0.5)),
        ("Savings", (0.45, 0.0)),
        ("Spending", (0.45, 1.0)),
        ("Repays", (1.0, 0.0)),
        ("Decision", (1.0, 0.5)),
    ],
    edges: [(0, 1), (0, 2), (1, 3)],
    moved: 0,
};
/// The densities that the piles of scores and of efforts have room for.
const TALLEST: [f64; 2] = [3.0, 4.6];

struct Reacting {
    viewing: Viewing,
    sampling: Sampling,
}

impl Scenario for Reacting {
    type Outcome = Reacted;

    fn read(form: &mut Form) -> Self {
        let viewing = Viewing::read(form, 0.5, 0.01);
        let down = control(
            "down",
            "Effort lost if rejected",
            "Below zero, the rejected try harder. Today’s efforts run from −1 to 1.",
        );
        let down = form.number(down.range(-1.0..=1.0, 0.05).front(1), 0.5);
        let up = control(
            "up",
            "Effort gained if accepted",
            "Below zero, the accepted ease off.",
        );
        let up = form.number(up.range(-1.0..=1.0, 0.05).front(2), 0.0);
        let people = form.people("Applicants", USUAL_PEOPLE, MOST_PEOPLE);
        form.section("The graph");
        let savings = control(
            "noise",
            "Luck in savings",
            "The standard deviation of savings at a given effort. Whoever has savings repays.",
        );
        let spending = control(
            "spending_noise",
            "Luck in spending",
            "The standard deviation of spending at a given effort.",
        );
        let noise = [form.number(savings, 0.4), form.number(spending, 0.1)];
        let curve = form.number(
            control(
                "curve",
                "Curve of spending",
                "Spending falls by this times the square of effort.",
            ),
            0.8,
        );
        let score = control(
            "score",
            "Score",
            "Its weights are typed, or fitted to today’s applicants.",
        );
        let weights = form
            .choice(
                score,
                &[("typed", "Typed", true), ("fitted", "Fitted", false)],
            )
            .then(|| {
                let weights = control(
                    "weights",
                    "Weights",
                    "The score is the logistic function of the weighted features.",
                );
                let cells = form.matrix(
                    weights.range(-10.0..=10.0, 0.1),
                    &[""],
                    &["Effort", "Savings", "Spending"],
                    &[4.0, 0.0, 0.0],
                );
                [cells[0], cells[1], cells[2]]
            });
        Self {
            viewing,
            sampling: Sampling {
                noise,
                curve,
                up,
                down,
                weights,
                people,
                seed: form.seed(),
            },
        }
    }

    fn evaluate(self, cx: &Cx) -> Result<Reacted, Blank> {
        let counted = cx.job(&self.sampling)?.value;
        let scores = Rc::clone(&counted.tally.scores);
        Ok(Reacted {
            binned: Binned::new(cx, self.viewing, scores, [0.0, 1.0], Some(counted.people))?,
            counted,
            sampling: self.sampling,
        })
    }
}

struct Reacted {
    sampling: Sampling,
    counted: Rc<Counted<Tally>>,
    binned: Binned,
}

impl Reacted {
    fn outside(&self) -> f64 {
        self.counted.tally.outside[self.binned.classifier]
    }

    fn efforts(&self, figure: &mut Figure, room: Rect) {
        let efforts = &self.counted.tally.efforts;
        let both = [&efforts.source, &efforts.induced[self.binned.classifier]];
        let frame = graph::feature(
            figure,
            room,
            "Effort after",
            -FURTHEST_CAUSE..FURTHEST_CAUSE,
            TALLEST[1],
            both,
        );
        let mut plot = figure.on(frame);
        for end in [-1.0, 1.0] {
            plot.still(|plot| {
                plot.block(
                    (end, 0.0),
                    (end * FURTHEST_CAUSE, TALLEST[1]),
                    Ink::Line.faded(0.1),
                );
                plot.line(&plot.vertical(end), Pen::GUIDE);
            });
        }
        if plot.figure.shows("outside") {
            let text = format!("{} out of range", percent(self.outside()));
            let corner = frame.nudge((FURTHEST_CAUSE, TALLEST[1]), (3.0, -7.0));
            plot.text(corner, Side::AboveLeft, &text, Ink::Group(0).font());
        }
    }
}

impl Outcome for Reacted {
    fn sentence(&self) -> String {
        let (study, rule) = (&self.binned.study, &self.binned.study.rule);
        let cause = match (self.sampling.up, self.sampling.down) {
            (0.0, 0.0) => "With only luck redrawn",
            (0.0, 0.0..) => "As the rejected give up",
            (0.0, _) => "As the rejected try harder",
            _ => "As decisions change effort",
        };
        study.sentence(&format!(
            "{cause}, the share who repay {}.",
            change(rule.before.base_rate(), rule.after.base_rate())
        ))
    }

    fn readouts(&self) -> Vec<Readout<'_>> {
        let people = self.counted.people;
        let count = (self.outside() * people as f64).round() as usize;
        let outside = Readout::share("outside", "Out of today’s range", count, people).explain(
            "The share whose effort ends below −1 or above 1. Nobody was there today, so no reweighting of today’s applicants can stand for them.",
            format!("out of range / everyone\n{} / {}", thousands(count), thousands(people)),
        );
        self.binned.readouts(vec![outside])
    }

    fn claims(&self) -> Vec<Claim> {
        self.binned.study.claims()
    }

    fn draw(&self, figure: &mut Figure) {
        let Some(panel) = self.binned.draw(figure, TALLEST[0], 1).model else {
            return;
        };
        let [up, down] =
            [self.sampling.up, -self.sampling.down].map(|step| Unit::plain(2).signed(step));
        let feedback = format!("accepted {up}, rejected {down}");
        if let Some(room) = GRAPH.draw(figure, panel, self.counted.tally.scorer.weights, &feedback)
        {
            self.efforts(figure, room);
        }
    }

    fn rows(&self) -> Option<Rows<'_>> {
        Some(self.binned.study.rows())
    }

    fn marks(&self) -> Vec<Mark> {
        self.binned.study.marks()
    }

    fn note(&self) -> Note {
        let [effort, savings, spending] = self
            .counted
            .tally
            .scorer
            .weights
            .map(|weight| Unit::plain(1).show(weight));
        Note {
            summary: "A sample from a made-up world.",
            about: format!(
                "The covariate-shift graph of Chen, 2024, appendix A.7.1; the names of its features are ours. The score puts weights {effort} on effort, {savings} on savings and {spending} on spending. \
                 After the decision everyone’s luck is drawn again, the same for every cut-off."
            ),
        }
    }
}

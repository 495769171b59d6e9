//! Strategic credit scoring: full refits against gradient steps, while applicants keep moving.

mod claims;
mod figure;
mod history;
mod job;
mod readouts;
mod words;

pub use job::Retrain;

use super::run::{self, METHODS, REFITS, ROUNDS, STEPS};
use crate::model::retraining::plane::Plane;
use crate::plot::{Figure, Point};
use crate::scenario::{
    Blank, Claim, Cx, Form, Note, Outcome, Preset, Readout, Rows, Scenario, View, control, read,
};
use job::{Rule, Runs, Source};
use std::rc::Rc;

const EVERYONE: &str = "Everyone responds";
/// A rule that loses more than this is off every scale, and is neither drawn nor printed.
const WORST_LOSS: f64 = 1e4;

pub const VIEW: View = View {
    name: "credit",
    tab: "Credit",
    question: "Can a lender retrain its way out of being gamed?",
    figure: "Applicants move against the lender’s rule, once under full refits and once under gradient steps. \
             Below are the rule’s weight on what can be changed, and the saw-tooth of promised against real loss, round by round.",
    presets: &[
        Preset {
            name: "Nobody moves",
            query: "eps=0",
        },
        Preset {
            name: "Mild gaming",
            query: "eps=0.3",
        },
        Preset {
            name: "Refits oscillate",
            query: "eps=1.2&round=20",
        },
        Preset {
            name: "Worse than a coin toss",
            query: "eps=2&round=19",
        },
        Preset {
            name: "Too long a step diverges",
            query: "ridge=0.5&rate=4&round=3",
        },
        Preset {
            name: EVERYONE,
            query: "who=everyone&eps=2&round=1",
        },
        Preset {
            name: "Taiwan credit, converging",
            query: "data=taiwan&eps=0.3",
        },
        Preset {
            name: "Taiwan credit, oscillating",
            query: "data=taiwan&round=12",
        },
    ],
    read: read::<Scoring>,
};

struct Scoring {
    job: Retrain,
    round: usize,
}

impl Scenario for Scoring {
    type Outcome = Scored;

    fn read(form: &mut Form) -> Self {
        let gaming = control(
            "eps",
            "Strength of gaming",
            "How far applicants shift a feature for each unit of weight that the rule puts on it.",
        );
        let sensitivity = form.number(gaming.range(0.0..=3.0, 0.05).front(0), 0.8);
        let round = run::round(form, 4);
        let rate = control(
            "rate",
            "Gradient step size",
            "How far one gradient step goes.",
        );
        let rate = form.number(rate.range(0.1..=5.0, 0.1).front(2), 1.0);
        let everyone = form.choice(
            control(
                "who",
                "Who games",
                "Only those who would default, or all applicants alike.",
            )
            .front(3),
            &[
                ("defaulters", "Defaulters", false),
                ("everyone", "Everyone", true),
            ],
        );
        let taiwan = form.choice(
            control(
                "data",
                "Applicants",
                "Two made-up features, or the records of real card holders.",
            )
            .front(4),
            &[
                ("synthetic", "Synthetic", false),
                ("taiwan", "Taiwan credit", true),
            ],
        );
        let ridge = control(
            "ridge",
            "Penalty on weights",
            "The ridge: half of it times the squared weights is added to every loss.",
        );
        let ridge = form.number(ridge.range(0.001..=1.0, 0.001).logarithmic(), 0.01);
        let source = if taiwan {
            Source::Taiwan
        } else {
            Source::Synthetic {
                people: form.people("Applicants in the sample", 2_000, 20_000),
                seed: form.seed(),
            }
        };
        Self {
            job: Retrain {
                source,
                everyone,
                sensitivity,
                ridge,
                rate,
            },
            round,
        }
    }

    fn evaluate(self, cx: &Cx) -> Result<Scored, Blank> {
        let answer = cx.job(&self.job)?;
        match answer.value.as_ref() {
            Some(runs) => Ok(Scored { runs: Rc::clone(runs), scenes: [REFITS, STEPS].map(|method| self.scene(runs, method)), scenario: self }),
            None if answer.progress < 1.0 => Err(Blank::Waiting),
            None => Err(Blank::Because("The search for the stable and optimal rules stalled. Try a larger penalty on weights.".into())),
        }
    }
}

impl Runs {
    fn rule(&self, method: usize, round: usize) -> Option<&Rule> {
        self.rules[method]
            .get(round)
            .filter(|rule| rule.deployed.max(rule.promised) < WORST_LOSS)
    }

    fn plane(&self, rule: &Rule) -> Plane {
        Plane::of(&rule.model, &self.reference, &self.strategic)
    }

    /// On what can be changed.
    fn weight(&self, rule: &Rule) -> f64 {
        self.plane(rule).weights[0]
    }
}

/// One method's rule this round, and the drawn applicants as it sees them.
struct Scene {
    plane: Plane,
    applicants: Vec<Applicant>,
}

struct Applicant {
    truth: Point,
    shown: Point,
    defaults: bool,
    accepted: bool,
}

impl Scoring {
    fn scene(&self, runs: &Runs, method: usize) -> Option<Scene> {
        let plane = runs.plane(runs.rule(method, self.round)?);
        let applicants = runs.dots.iter().map(|dot| {
            let truth = plane.place(&dot.features);
            let shown = plane.respond(
                truth,
                self.job.sensitivity * f64::from(self.job.everyone || dot.defaults),
            );
            Applicant {
                truth,
                shown,
                defaults: dot.defaults,
                accepted: plane.margin(shown) <= 0.0,
            }
        });
        Some(Scene {
            applicants: applicants.collect(),
            plane,
        })
    }
}

struct Scored {
    scenario: Scoring,
    runs: Rc<Runs>,
    scenes: [Option<Scene>; 2],
}

impl Scored {
    fn is_taiwan(&self) -> bool {
        self.scenario.job.source == Source::Taiwan
    }

    fn now(&self, method: usize) -> Option<&Rule> {
        self.runs.rule(method, self.scenario.round)
    }
}

impl Outcome for Scored {
    fn sentence(&self) -> String {
        words::sentence(self)
    }

    fn readouts(&self) -> Vec<Readout<'_>> {
        readouts::readouts(self)
    }

    fn claims(&self) -> Vec<Claim> {
        claims::claims(self)
    }

    fn draw(&self, figure: &mut Figure) {
        figure::draw(self, figure);
    }

    fn story(&self, person: usize) -> Option<String> {
        words::story(self, person)
    }

    fn rows(&self) -> Option<Rows<'_>> {
        let row = |index: usize| {
            let (method, round) = (index / (ROUNDS + 1), index % (ROUNDS + 1));
            let rule = self.runs.rules[method].get(round);
            let numbers = rule.map_or([f64::NAN; 3], |rule| {
                [self.runs.weight(rule), rule.promised, rule.deployed]
            });
            let mut cells = vec![METHODS[method].into(), (round as f64).into()];
            cells.extend(numbers.map(Into::into));
            cells
        };
        let columns = vec!["method", "round", "weight", "promised_loss", "real_loss"];
        Some(Rows {
            columns,
            count: 2 * (ROUNDS + 1),
            row: Box::new(row),
        })
    }

    fn note(&self) -> Note {
        words::note(self)
    }
}

//! Applicants just short of the cut-off try to reach it, and become as creditworthy as their new score.

mod figure;
mod words;

use super::study::{Study, Viewing};
use crate::model::transfer::strategic::{LARGEST_BUDGET, Strategic};
use crate::model::transfer::strategic_people::Responder;
use crate::model::transfer::survey::Survey;
use crate::model::transfer::uncertain_budget::{UncertainBudget, WorstCase};
use crate::plot::{Figure, Point};
use crate::scenario::{
    Blank, Claim, Cx, Form, Mark, Note, Outcome, Preset, Readout, Rows, Scenario, Stage, View,
    control, read,
};
use std::rc::Rc;

pub const VIEW: View = View {
    name: "strategic",
    tab: "Strategic",
    question: "Is today’s best cut-off still best once people respond?",
    figure: "Applicants along the score axis, today and after those just short of the cut-off have moved past it. \
             Below is the error at every cut-off on both populations; beside them, each bound as a band around its true value.",
    presets: &[
        Preset {
            name: "Nobody moves",
            query: "budget=0",
        },
        Preset {
            name: "Looking ahead",
            query: "t=0.6",
        },
        Preset {
            name: "An uncertain budget",
            query: "t=0.6&budget=0.15&doubt=0.15",
        },
        Preset {
            name: "Redraw who repays",
            query: "plots=model",
        },
        Preset {
            name: "Every bound",
            query: "plots=bounds",
        },
        Preset {
            name: "Repayment rises evenly",
            query: "curve=even&budget=0.25&t=0.5",
        },
    ],
    read: read::<Responding>,
};

/// The cells of the curve on which the chance of repaying equals the score.
const EVEN_CELLS: usize = 200;
const CURVE_STEPS: usize = 60;
/// The budgets tried across the range of doubt, less one.
const BUDGET_STEPS: usize = 8;

struct Responding {
    viewing: Viewing,
    budget: f64,
    doubt: f64,
    /// The chance of repaying, on equal cells of the score.
    repayment: Vec<f64>,
    people: usize,
}

impl Scenario for Responding {
    type Outcome = Responded;

    fn read(form: &mut Form) -> Self {
        let viewing = Viewing::read(form, 0.4, 0.01);
        let budget = control(
            "budget",
            "Applicants’ budget",
            "The furthest that anyone can raise their score.",
        );
        let budget = form.number(budget.range(0.0..=LARGEST_BUDGET, 0.01).front(1), 0.3);
        let doubt = control(
            "doubt",
            "Doubt about the budget",
            "How far the true budget may lie either side of that.",
        );
        let doubt = form.number(doubt.range(0.0..=0.2, 0.01).front(2), 0.0);
        let curve = control(
            "curve",
            "Repayment",
            "How the chance of repaying depends on the score.",
        );
        let even = form.choice(
            curve,
            &[
                ("steps", "In five steps", false),
                ("even", "Equals the score", true),
            ],
        );
        let repayment = if even {
            (0..EVEN_CELLS)
                .map(|cell| (cell as f64 + 0.5) / EVEN_CELLS as f64)
                .collect()
        } else {
            let steps = control(
                "repay",
                "Share who repay",
                "The chance of repaying in each fifth of the scores.",
            );
            form.matrix(steps, &[""], &super::FIFTHS, &[0.0, 0.0, 0.52, 1.0, 1.0])
        };
        Self {
            viewing,
            budget,
            doubt,
            repayment,
            people: form.people("Dots", 150, 1000),
        }
    }

    fn evaluate(self, cx: &Cx) -> Result<Responded, Blank> {
        let world = Strategic::new(&self.repayment, self.budget).ok_or_else(|| {
            Blank::Because("A chance of repaying must lie between 0 and 1.".into())
        })?;
        let survey = cx.stage(&Surveying(world.clone()));
        let rule = world.rule(self.viewing.cutoff, survey.induced_best.threshold);
        let mut study = Study::new(self.viewing, survey, rule, false);
        words::restate_weight_bound(&mut study, &world);
        let budgets = [
            (self.budget - self.doubt).max(0.0),
            (self.budget + self.doubt).min(LARGEST_BUDGET),
        ];
        let doubts = cx.stage(&Doubting {
            repayment: self.repayment.clone(),
            budgets,
        });
        let in_range = (budgets[1] - 1e-9..=1.0 - budgets[1] + 1e-9).contains(&rule.threshold);
        Ok(Responded {
            people: world.people(self.people, rule.threshold),
            worst: doubts
                .models
                .as_ref()
                .filter(|_| in_range)
                .map(|models| models.worst_case(rule.threshold)),
            doubts,
            study,
            world,
            scenario: self,
        })
    }
}

#[derive(Clone, PartialEq)]
struct Surveying(Strategic);

impl Stage for Surveying {
    type Out = Survey;

    fn run(&self, _: &Cx) -> Survey {
        self.0.survey(CURVE_STEPS)
    }
}

#[derive(Clone, PartialEq)]
struct Doubting {
    repayment: Vec<f64>,
    budgets: [f64; 2],
}

/// The response under a range of budgets.
struct Doubts {
    budgets: [f64; 2],
    models: Option<UncertainBudget>,
    /// The least and the greatest error after, at the cut-offs that every budget allows.
    envelope: [Vec<Point>; 2],
}

impl Stage for Doubting {
    type Out = Doubts;

    fn run(&self, _: &Cx) -> Doubts {
        let [least, most] = self.budgets;
        let models = UncertainBudget::new(
            &self.repayment,
            self.budgets,
            if least < most { BUDGET_STEPS } else { 1 },
        );
        let mut envelope = [Vec::new(), Vec::new()];
        if let Some(models) = models.as_ref().filter(|_| least < most) {
            for step in 0..=CURVE_STEPS {
                let cutoff = most + (1.0 - 2.0 * most) * step as f64 / CURVE_STEPS as f64;
                let span = models.induced_error(cutoff);
                envelope[0].push((cutoff, span.least.value));
                envelope[1].push((cutoff, span.greatest.value));
            }
        }
        Doubts {
            budgets: self.budgets,
            models,
            envelope,
        }
    }
}

struct Responded {
    scenario: Responding,
    world: Strategic,
    study: Study,
    people: Vec<Responder>,
    doubts: Rc<Doubts>,
    /// `None` if the cut-off is out of range for one of the budgets.
    worst: Option<WorstCase>,
}

impl Responded {
    /// Everyone who moves is accepted, and nobody else's decision changes.
    fn movers(&self) -> f64 {
        self.study.rule.after.rate() - self.study.rule.before.rate()
    }
}

impl Outcome for Responded {
    fn sentence(&self) -> String {
        words::sentence(self)
    }

    fn readouts(&self) -> Vec<Readout<'_>> {
        words::readouts(self)
    }

    fn claims(&self) -> Vec<Claim> {
        words::claims(self)
    }

    fn draw(&self, figure: &mut Figure) {
        figure::draw(self, figure);
    }

    fn story(&self, person: usize) -> Option<String> {
        self.people
            .get(person)
            .map(|person| words::story(person, self.study.rule.threshold))
    }

    fn rows(&self) -> Option<Rows<'_>> {
        Some(self.study.rows())
    }

    fn marks(&self) -> Vec<Mark> {
        self.study.marks()
    }

    fn note(&self) -> Note {
        Note {
            summary: "A made-up world, solved exactly.",
            about: "Scores are spread evenly. The nearer someone is to the cut-off, the likelier they are to move past it, and they then repay as others with their new score do (Chen, 2024, section 3.4.3). \
                    The formulas need a budget’s room on both sides of the cut-off, so it is held within that range. The dots only illustrate the numbers."
                .into(),
        }
    }
}

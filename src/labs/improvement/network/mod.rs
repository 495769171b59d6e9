//! A small neural rule, to which applicants respond through the line that it looks like nearby.

mod figure;
mod job;

pub use job::Learn;

use super::costs::{self, AMOUNT, FEATURES};
use super::design;
use super::measures::{
    DEPLOYMENT_ERROR, FINAL_ERROR, FLIPPED_SHARE, IMPROVEMENT_RATE, Measure, TEST_ERROR, TRUE_GAIN,
};
use super::plane::{EQUATIONS, Shown, describe_move, introduce, tell};
use crate::model::improvement::game::Freedom;
use crate::model::improvement::network::training::STEPS;
use crate::model::improvement::plane::PlaneCosts;
use crate::model::improvement::response::Choice;
use crate::model::improvement::scenes::BUDGET;
use crate::model::improvement::trainers::Settings;
use crate::plot::{Figure, Person, Point};
use crate::scenario::words::strong;
use crate::scenario::{
    Blank, Claim, Cx, Form, Note, Outcome, Preset, Readout, Rows, Scenario, Unit, View, control,
    read,
};
use job::{DRAWN, Deed, History, LINEAR, PEOPLE, STRIDE, Snapshot};
use std::rc::Rc;

const ADAPTED: &str = "After constructive adaptation";
const MEASURES: [Measure; 6] = [
    DEPLOYMENT_ERROR,
    IMPROVEMENT_RATE,
    FLIPPED_SHARE,
    TEST_ERROR,
    TRUE_GAIN,
    FINAL_ERROR,
];

pub const VIEW: View = View {
    name: "network",
    tab: "Network",
    question: "What if the rule is a neural network?",
    figure: "Applicants are plotted by skill and polish over the region that a small network accepts, with trails from those who move. \
             Beside it, its errors and improvement rate are plotted against the steps of training.",
    presets: &[
        Preset {
            name: "Untrained",
            query: "round=0",
        },
        Preset {
            name: "Trained as if nobody moved",
            query: "round=300",
        },
        Preset {
            name: ADAPTED,
            query: "",
        },
    ],
    read: read::<Watching>,
};

struct Watching {
    job: Learn,
    steps: usize,
}

impl Scenario for Watching {
    type Outcome = Learnt;

    fn read(form: &mut Form) -> Self {
        let help = "The first half trains the network as if nobody moved, and the second for constructive adaptation.";
        let steps = control("round", "Steps", help).range(0.0..=2.0 * STEPS as f64, STRIDE as f64);
        let steps = form.count(steps.playable().front(0), 2 * STEPS);
        let lambda = form.number(design::lambda().front(1), Settings::default().lambda);
        let costs = costs::read(
            form,
            costs::matrix("costs", "Cost matrix").front(3),
            FEATURES,
            PlaneCosts::default(),
        );
        let job = Learn {
            lambda,
            costs,
            budget: form.number(costs::budget(), BUDGET),
            seed: form.seed(),
        };
        Self { job, steps }
    }

    fn evaluate(self, cx: &Cx) -> Result<Learnt, Blank> {
        let history = cx.job(&self.job)?.value;
        Ok(Learnt {
            here: (self.steps / STRIDE).min(history.snapshots.len() - 1),
            people: cx.stage(&Shown {
                people: DRAWN,
                seed: self.job.seed,
            }),
            budget: self.job.budget,
            history,
        })
    }
}

struct Learnt {
    history: Rc<History>,
    /// The snapshot asked for, or the latest while training has yet to reach it.
    here: usize,
    people: Rc<Rc<[Person]>>,
    budget: f64,
}

impl Deed {
    fn landing(&self) -> Option<Point> {
        self.moves
            .map(|[skill, polish, _]| (polish.into(), skill.into()))
    }

    /// The search finds no price for those who are out of reach.
    fn choice(&self, freedom: Freedom) -> Choice {
        match (self.accepted[freedom as usize], self.moves) {
            (false, _) => Choice::NoWayIn,
            (true, None) if self.accepted == [true; 3] => Choice::AlreadyAccepted,
            (true, moves) => Choice::Moves {
                pays: moves.map_or(0.0, |[.., pays]| pays.into()),
            },
        }
    }
}

impl Learnt {
    fn snapshot(&self) -> &Snapshot {
        &self.history.snapshots[self.here]
    }

    fn rate(&self, snapshot: usize, measure: Measure) -> f64 {
        measure
            .rate(&self.history.snapshots[snapshot].census)
            .unwrap_or(0.0)
    }
}

impl Outcome for Learnt {
    fn sentence(&self) -> String {
        let show = |snapshot, measure| Unit::PERCENT.show(self.rate(snapshot, measure));
        let (steps, gamed) = (
            self.here * STRIDE,
            strong(show(self.here, DEPLOYMENT_ERROR)),
        );
        match steps {
            0 => format!(
                "The untrained network has random weights, and errs {} of the time. Play the training to see it learn.",
                strong(show(0, TEST_ERROR))
            ),
            1..=STEPS => format!(
                "After {steps} steps of training as if nobody moved, the network errs {} of the time, and {gamed} once it is gamed. \
                 Each applicant follows the line that it looks like nearby.",
                show(self.here, TEST_ERROR)
            ),
            _ => format!(
                "After {} more steps that expect a response, the error under gaming has gone from {} to {gamed}, and the improvement rate from {} to {}.",
                steps - STEPS,
                show(STEPS / STRIDE, DEPLOYMENT_ERROR),
                show(STEPS / STRIDE, IMPROVEMENT_RATE),
                strong(show(self.here, IMPROVEMENT_RATE))
            ),
        }
    }

    fn readouts(&self) -> Vec<Readout<'_>> {
        let Snapshot {
            census,
            let_down,
            drawn,
            ..
        } = self.snapshot();
        let mut readouts = Vec::new();
        for (place, measure) in MEASURES.into_iter().enumerate() {
            let mut readout =
                measure.readout(measure.share(census, Freedom::Unconstrained), PEOPLE as f64);
            readout.reading.front = place < 2;
            readouts.push(match measure.metric() {
                Some(_) => readout.counts(move |person| {
                    measure.counts(self.people[person].qualified, &|freedom| {
                        drawn[person].choice(freedom)
                    })
                }),
                None => readout,
            });
        }
        let (part, whole) = (let_down.part as usize, let_down.whole as usize);
        let misled = Readout::share("let_down", "Misled by the line", part, whole).or_because("the line sends nobody").explain(
            "Of those who would stop on their local line, the share whom the real network would still reject. Here they go on until it accepts them, if they can afford to.",
            format!("still rejected ÷ sent to the line\n{part} ÷ {whole}"),
        );
        readouts.insert(2, misled.front());
        readouts
    }

    fn claims(&self) -> Vec<Claim> {
        let claim = Claim::new(
            "linear_surrogate",
            "If the rule is a line, every applicant sees it exactly.",
            "An applicant probes the rule at 16 points nearby and fits a line by weighted least squares (Ribeiro, Singh and Guestrin, 2016). \
             For a linear rule that fit has no error; this checks it on one.",
        )
        .equal(("slope seen", self.history.linear_slope), ("true slope", LINEAR[0]), AMOUNT)
        .erratum(
            "The thesis’s Algorithm 1 has applicants stop on that line. A curved rule can still reject them there, so here the line gives only the direction.",
            Some(ADAPTED),
        );
        vec![claim]
    }

    fn draw(&self, figure: &mut Figure) {
        figure::draw(self, figure);
    }

    fn story(&self, person: usize) -> Option<String> {
        let (Person { at, qualified, .. }, deed) =
            (*self.people.get(person)?, self.snapshot().drawn[person]);
        let what = match deed.choice(Freedom::Unconstrained) {
            Choice::NoWayIn => format!(
                "Nothing that they can afford in the line’s direction is accepted, so they {}.",
                strong("stay rejected")
            ),
            choice => tell(
                choice,
                &describe_move(at, deed.landing().unwrap_or(at)),
                self.budget,
            ),
        };
        Some(format!(
            "This applicant {} {what}",
            introduce(at, qualified)
        ))
    }

    fn rows(&self) -> Option<Rows<'_>> {
        let row = |index: usize| {
            let rates = MEASURES.map(|measure| self.rate(index, measure));
            std::iter::once((index * STRIDE) as f64)
                .chain(rates)
                .map(Into::into)
                .collect()
        };
        let columns = std::iter::once("steps").chain(MEASURES.map(|measure| measure.name));
        Some(Rows {
            columns: columns.collect(),
            count: self.history.snapshots.len(),
            row: Box::new(row),
        })
    }

    fn note(&self) -> Note {
        Note {
            summary: "Simulated applicants; the network is ours.",
            about: format!(
                "{EQUATIONS} The network has two hidden layers of 8 tanh units. It is trained by full-batch Adam on 1,000 applicants \
                 and scored on 1,000 others, of whom {DRAWN} are drawn."
            ),
        }
    }
}

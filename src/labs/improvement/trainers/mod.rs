//! Four ways to train a rule, retrained as the costs change.

mod figure;

use super::board::{IN_PROSE, NAMES, read_focus};
use super::design::{self, Design, TEST_PEOPLE, untrainable};
use super::measures::{
    DEPLOYMENT_ERROR, FINAL_ERROR, FLIPPED_SHARE, IMPROVEMENT_RATE, Measure, STRATEGIC_ERROR,
    TEST_ERROR, TRUE_GAIN, dropping_is_safe,
};
use super::plane::{Shown, describe_move, features, introduce, landing, tell};
use crate::model::improvement::game::{Freedom, Role};
use crate::model::improvement::response::{Responses, Rule};
use crate::model::improvement::scenes::Scene;
use crate::model::improvement::trainers::{Settings, Trainer};
use crate::model::improvement::truth::Census;
use crate::plot::{Figure, Person};
use crate::scenario::words::strong;
use crate::scenario::{
    Blank, Claim, Cx, Form, Job, Note, Outcome, Partial, Preset, Readout, Rows, Scenario, View,
    read,
};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

const MISTAKEN: &str = "Polish taken for improvable (Mis. I)";
const MEASURES: [Measure; 7] = [
    TEST_ERROR,
    DEPLOYMENT_ERROR,
    IMPROVEMENT_RATE,
    FLIPPED_SHARE,
    TRUE_GAIN,
    FINAL_ERROR,
    STRATEGIC_ERROR,
];

pub const VIEW: View = View {
    name: "trainers",
    tab: "Trainers",
    question: "Which rule should the employer train?",
    figure: "Four trained rules stand side by side, each with the moves that it invites or the weights that it gives, \
             above bars for its errors and for the improvement that it brings.",
    presets: &[
        Preset {
            name: "Skill and polish",
            query: "",
        },
        Preset {
            name: "Polish is nearly free",
            query: "costs=1,0,0,0.05",
        },
        Preset {
            name: "Linked costs",
            query: "costs=1,0.3,0.3,0.2",
        },
        Preset {
            name: "A causal graph",
            query: "scene=toy",
        },
        Preset {
            name: MISTAKEN,
            query: "scene=toy&m1=improvable",
        },
        Preset {
            name: "Portfolio taken for manipulable (Mis. II)",
            query: "scene=toy&x1=manipulable",
        },
        Preset {
            name: "The exam mark should not rise",
            query: "scene=toy&forbid=x2",
        },
    ],
    read: read::<Comparison>,
};

#[derive(Serialize, Deserialize)]
pub struct TrainFour {
    design: Design,
    lambda: f64,
}

#[derive(Serialize, Deserialize)]
pub struct Trained {
    /// In the order of [`Trainer::ALL`].
    rules: Vec<(Rule, Census)>,
    borderline: f64,
}

impl Job for TrainFour {
    const NAME: &str = "improvement/trainers";
    type Out = Trained;

    fn run(self, cx: &Cx) -> Result<impl Iterator<Item = Partial<Trained>> + 'static, Blank> {
        let bench = self.design.prepare(cx, self.lambda)?;
        let data = &bench.data;
        let fits = data
            .plain
            .train(&data.training, &bench.believed, &bench.settings)
            .map_err(untrainable)?;
        let borderline = bench.borderline(&fits[0].rule);
        let rules = fits.map(|fit| {
            let census = Census::of_rule(&data.test, &bench.actual, &fit.rule);
            (fit.rule, census)
        });
        Ok(Partial::whole(Trained {
            rules: rules.into(),
            borderline,
        }))
    }
}

struct Comparison {
    job: TrainFour,
    focus: Trainer,
}

impl Scenario for Comparison {
    type Outcome = Compared;

    fn read(form: &mut Form) -> Self {
        let lambda = form.number(design::lambda().front(0), Settings::default().lambda);
        let focus = read_focus(form);
        Self {
            job: TrainFour {
                design: Design::read(form, Scene::Plane),
                lambda,
            },
            focus,
        }
    }

    fn evaluate(self, cx: &Cx) -> Result<Compared, Blank> {
        let trained = cx.job(&self.job)?.value;
        let design = self.job.design;
        let people = (design.scene == Scene::Plane).then(|| {
            cx.stage(&Shown {
                people: 100,
                seed: design.seed,
            })
        });
        Ok(Compared {
            people: people.unwrap_or_default(),
            design,
            focus: self.focus,
            trained,
        })
    }
}

struct Compared {
    design: Design,
    focus: Trainer,
    trained: Rc<Trained>,
    /// The first of the test applicants, in the plane.
    people: Rc<Rc<[Person]>>,
}

impl Compared {
    fn rule(&self, trainer: Trainer) -> &Rule {
        &self.trained.rules[trainer as usize].0
    }

    fn rate(&self, trainer: Trainer, measure: &Measure) -> Option<f64> {
        measure.rate(&self.trained.rules[trainer as usize].1)
    }

    /// In the plane only.
    fn responses(&self, trainer: Trainer) -> Responses {
        self.design
            .costs
            .responses(self.rule(trainer), self.design.budget)
    }
}

impl Outcome for Compared {
    fn sentence(&self) -> String {
        let show = |trainer, measure: Measure| {
            measure
                .unit()
                .show(self.rate(trainer, &measure).unwrap_or(0.0))
        };
        let other = if self.focus == Trainer::Static {
            Trainer::ConstructiveAdaptation
        } else {
            self.focus
        };
        format!(
            "{}The static rule errs {} of the time until it is gamed, then {}. Gamed, {} errs {}; its true gain is {}, against {}.",
            if self.design.is_right() {
                ""
            } else {
                "A role is wrong. "
            },
            show(Trainer::Static, TEST_ERROR),
            strong(show(Trainer::Static, DEPLOYMENT_ERROR)),
            IN_PROSE[other as usize],
            strong(show(other, DEPLOYMENT_ERROR)),
            strong(show(other, TRUE_GAIN)),
            show(Trainer::Static, TRUE_GAIN),
        )
    }

    fn readouts(&self) -> Vec<Readout<'_>> {
        let census = &self.trained.rules[self.focus as usize].1;
        let readout = |measure: &Measure| {
            let mut readout = measure.readout(
                measure.share(census, Freedom::Unconstrained),
                TEST_PEOPLE as f64,
            );
            readout = measure.against_static(readout, self.rate(Trainer::Static, measure));
            readout.reading.front = [DEPLOYMENT_ERROR, TRUE_GAIN].contains(measure);
            if self.people.is_empty() {
                return readout;
            }
            let (measure, responses) = (*measure, self.responses(self.focus));
            if measure.metric().is_none() {
                return readout;
            }
            readout.counts(move |person| {
                let Person { at, qualified, .. } = self.people[person];
                let choice =
                    |freedom| responses[freedom].choice(self.rule(self.focus).score(&features(at)));
                measure.counts(qualified, &choice)
            })
        };
        MEASURES.iter().map(readout).collect()
    }

    fn claims(&self) -> Vec<Claim> {
        let rate = |trainer, measure: Measure| self.rate(trainer, &measure).unwrap_or(0.0);
        let mut roles = self.design.scene.roles().iter().zip(&self.design.believed);
        let all_dropped =
            roles.all(|(&actual, &believed)| actual != Role::Manipulable || believed == actual);
        let dropping = dropping_is_safe(rate(Trainer::DropFeatures, DEPLOYMENT_ERROR), rate(Trainer::DropFeatures, TEST_ERROR))
            .assuming(all_dropped, "every manipulable feature is dropped")
            .erratum(
                "The thesis’s Table 4.1 gives this rule two different errors with the roles right. They can differ only if a role is wrong.",
                Some(MISTAKEN),
            );
        let proof = Claim::new(
            "proof_restores",
            "After every move, the manipulation-proof rule errs as the static one did before any.",
            "It is the static rule with its cut-off raised by the reach, so the same people end up accepted, and some now pay for it. \
             Training rounds off the reach a little, which can tip someone right on the line.",
        );
        let errors = [
            rate(Trainer::ManipulationProof, STRATEGIC_ERROR),
            rate(Trainer::Static, TEST_ERROR),
        ];
        vec![
            dropping,
            self.design.restores(proof, errors, self.trained.borderline),
        ]
    }

    fn draw(&self, figure: &mut Figure) {
        figure::draw(self, figure);
    }

    fn story(&self, person: usize) -> Option<String> {
        let Person { at, qualified, .. } = *self.people.get(person)?;
        let (rule, response) = (
            self.rule(self.focus),
            &self.responses(self.focus)[Freedom::Unconstrained],
        );
        let choice = response.choice(rule.score(&features(at)));
        let change = describe_move(at, landing(rule, response, at).unwrap_or(at));
        Some(format!(
            "This applicant {} {} rule: {}",
            introduce(at, qualified),
            NAMES[self.focus as usize],
            tell(choice, &change, self.design.budget)
        ))
    }

    fn rows(&self) -> Option<Rows<'_>> {
        let row = |index: usize| {
            let rates = MEASURES.iter().map(|measure| {
                self.rate(Trainer::ALL[index], measure)
                    .unwrap_or(f64::NAN)
                    .into()
            });
            std::iter::once(NAMES[index].into()).chain(rates).collect()
        };
        let columns = std::iter::once("rule").chain(MEASURES.map(|measure| measure.name));
        Some(Rows {
            columns: columns.collect(),
            count: 4,
            row: Box::new(row),
        })
    }

    fn note(&self) -> Note {
        self.design.note()
    }
}

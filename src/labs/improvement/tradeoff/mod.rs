//! The path of constructive adaptation as lambda grows, and where its own measure stops measuring.

mod figure;

use super::design::{self, Design, TEST_PEOPLE, untrainable};
use super::measures::{
    DEPLOYMENT_ERROR, FINAL_ERROR, FLIPPED_SHARE, IMPROVEMENT_RATE, Measure, TEST_ERROR, TRUE_GAIN,
    rate_counts_the_unmoved,
};
use crate::model::improvement::game::Freedom;
use crate::model::improvement::scenes::Scene;
use crate::model::improvement::trainers::Settings;
use crate::model::improvement::truth::Census;
use crate::plot::Figure;
use crate::scenario::words::strong;
use crate::scenario::{
    Blank, Claim, Cx, Form, Job, Mark, Note, Outcome, Partial, Preset, Readout, Rows, Scenario,
    Unit, View, read,
};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

const TOO_FAR: &str = "Pushed too far";
const LAMBDA: Unit = Unit::plain(0);
const MEASURES: [Measure; 6] = [
    IMPROVEMENT_RATE,
    TRUE_GAIN,
    DEPLOYMENT_ERROR,
    FLIPPED_SHARE,
    TEST_ERROR,
    FINAL_ERROR,
];

pub const VIEW: View = View {
    name: "tradeoff",
    tab: "Trade-off",
    question: "Can you reward improvement too much?",
    figure: "A frontier plots the improvement rate against the deployment error as the reward for improving grows. \
             Beside it, the improvement rate and the true gain are plotted against that reward.",
    presets: &[
        Preset {
            name: "Accuracy first",
            query: "lambda=0.01",
        },
        Preset {
            name: "A balance",
            query: "",
        },
        Preset {
            name: TOO_FAR,
            query: "lambda=10",
        },
        Preset {
            name: "Skill and polish",
            query: "scene=plane",
        },
        Preset {
            name: "Polish taken for improvable",
            query: "m1=improvable",
        },
    ],
    read: read::<Reward>,
};

/// Trains at every stop of the slider, so that dragging it only looks a result up.
#[derive(Serialize, Deserialize)]
pub struct TrainPath {
    design: Design,
    /// Rising.
    lambdas: Vec<f64>,
}

#[derive(Serialize, Deserialize)]
pub struct Path {
    points: Vec<Census>,
    /// The four trainers with no reward and no forbidden direction.
    plain: Vec<Census>,
    borderline: f64,
}

impl Job for TrainPath {
    const NAME: &str = "improvement/tradeoff";
    type Out = Path;

    fn run(self, cx: &Cx) -> Result<impl Iterator<Item = Partial<Path>> + 'static, Blank> {
        let bench = self.design.prepare(cx, 0.0)?;
        let (data, game) = (&bench.data, &bench.believed);
        let unrewarded = Settings {
            lambda: 0.0,
            ..Settings::default()
        };
        let plain = data
            .plain
            .train(&data.training, game, &unrewarded)
            .map_err(untrainable)?;
        let path = data
            .plain
            .path_through(&self.lambdas, &data.training, game, &bench.settings)
            .map_err(untrainable)?;
        let census = |rule| Census::of_rule(&data.test, &bench.actual, rule);
        Ok(Partial::whole(Path {
            points: path.iter().map(|point| census(&point.fit.rule)).collect(),
            plain: plain.iter().map(|fit| census(&fit.rule)).collect(),
            borderline: bench.borderline(&plain[0].rule),
        }))
    }
}

struct Reward {
    job: TrainPath,
    /// The chosen lambda's place on the path.
    here: usize,
}

impl Scenario for Reward {
    type Outcome = Frontier;

    fn read(form: &mut Form) -> Self {
        let lambda = form.number(design::lambda().front(0), Settings::default().lambda);
        let mut lambdas = design::lambda().stops();
        let here = lambdas.partition_point(|&stop| stop < lambda);
        if lambdas[here] != lambda {
            lambdas.insert(here, lambda);
        }
        Self {
            job: TrainPath {
                design: Design::read(form, Scene::Toy),
                lambdas,
            },
            here,
        }
    }

    fn evaluate(self, cx: &Cx) -> Result<Frontier, Blank> {
        let path = cx.job(&self.job)?.value;
        let gain = |index: usize| TRUE_GAIN.rate(&path.points[index]);
        let best = (0..path.points.len()).fold(0, |best, index| {
            if gain(index) > gain(best) {
                index
            } else {
                best
            }
        });
        Ok(Frontier {
            design: self.job.design,
            lambdas: self.job.lambdas,
            here: self.here,
            best,
            path,
        })
    }
}

struct Frontier {
    design: Design,
    lambdas: Vec<f64>,
    path: Rc<Path>,
    here: usize,
    /// The first place with the largest true gain.
    best: usize,
}

impl Frontier {
    fn rate(&self, index: usize, measure: Measure) -> f64 {
        measure.rate(&self.path.points[index]).unwrap_or(0.0)
    }
}

impl Outcome for Frontier {
    fn sentence(&self) -> String {
        let (gain, most) = (
            self.rate(self.here, TRUE_GAIN),
            self.rate(self.best, TRUE_GAIN),
        );
        let unmoved = self.path.points[self.here]
            .tally
            .rejected()
            .rate()
            .map_or(0.0, |rejected| 1.0 - rejected);
        let peak = format!(
            "{} at λ = {}",
            Unit::POINTS.show(most),
            LAMBDA.in_full(self.lambdas[self.best])
        );
        let verdict = match () {
            () if most <= 0.0 => "No reward on this path gives a gain.".into(),
            () if gain >= 0.9 * most => {
                format!("That is at or near the peak, {peak}. Drag on, and compare the two.")
            }
            () if self.here < self.best => format!("A larger reward would do more: {peak}."),
            () => format!(
                "The peak was {peak}. Now the rule accepts {} as they are.",
                Unit::PERCENT.show(unmoved)
            ),
        };
        format!(
            "The improvement rate reads {}, and the share who are truly qualified changes by {}. {verdict}",
            strong(Unit::PERCENT.show(self.rate(self.here, IMPROVEMENT_RATE))),
            strong(Unit::POINTS.signed(gain))
        )
    }

    fn readouts(&self) -> Vec<Readout<'_>> {
        let census = &self.path.points[self.here];
        let mut readouts = Vec::new();
        for (place, measure) in MEASURES.iter().enumerate() {
            let mut readout = measure.readout(
                measure.share(census, Freedom::Unconstrained),
                TEST_PEOPLE as f64,
            );
            readout.reading.front = place < 3;
            readouts.push(readout);
        }
        let (lambda, most) = (self.lambdas[self.best], self.rate(self.best, TRUE_GAIN));
        let working = format!(
            "the largest true gain at any stop\n= {} at {lambda}",
            Unit::POINTS.show(most)
        );
        readouts.push(
            Readout::new("best_lambda", "Best reward", Unit::plain(3), lambda)
                .part("best_gain", "true gain", Unit::POINTS, most)
                .sampled()
                .explain("The slider’s stop with the largest true gain. A real designer could not see it.", working),
        );
        readouts
    }

    fn claims(&self) -> Vec<Claim> {
        let counted = rate_counts_the_unmoved(&self.path.points[self.here].tally).erratum(
            "The thesis describes this rate as the share who improve their way in, which is the flipped share. \
             Its formula also counts the unqualified who are accepted as they are.",
            Some(TOO_FAR),
        );
        let unrewarded = Claim::new(
            "no_reward_restores",
            "With no reward, the gamed rule errs as the static one did before anyone moved.",
            "At λ = 0 constructive adaptation is the static rule with its cut-off raised by the reach of manipulation. \
             Training rounds off the reach a little, which can tip someone right on the line.",
        );
        let errors = [
            DEPLOYMENT_ERROR.rate(&self.path.plain[3]),
            TEST_ERROR.rate(&self.path.plain[0]),
        ];
        vec![
            counted,
            self.design.restores(
                unrewarded,
                errors.map(Option::unwrap_or_default),
                self.path.borderline,
            ),
        ]
    }

    fn draw(&self, figure: &mut Figure) {
        figure::draw(self, figure);
    }

    fn rows(&self) -> Option<Rows<'_>> {
        let row = |index: usize| {
            let rates = MEASURES.map(|measure| self.rate(index, measure));
            std::iter::once(self.lambdas[index])
                .chain(rates)
                .map(Into::into)
                .collect()
        };
        let columns = std::iter::once("lambda").chain(MEASURES.map(|measure| measure.name));
        Some(Rows {
            columns: columns.collect(),
            count: self.lambdas.len(),
            row: Box::new(row),
        })
    }

    fn marks(&self) -> Vec<Mark> {
        vec![Mark {
            key: "lambda",
            value: self.lambdas[self.best],
            readout: "true_gain",
            followed: false,
        }]
    }

    fn note(&self) -> Note {
        self.design.note()
    }
}

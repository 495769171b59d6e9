//! What a designer of rules believes and is given: the controls and data of the training views.

use super::costs::{self, FEATURES};
use super::plane::EQUATIONS;
use crate::model::common::random::Draws;
use crate::model::improvement::adaptation::{Forbidden, SMOOTHING};
use crate::model::improvement::game::{Game, Role};
use crate::model::improvement::plane::PlaneCosts;
use crate::model::improvement::response::Rule;
use crate::model::improvement::scenes::{BUDGET, Population, Scene};
use crate::model::improvement::trainers::{PlainFits, Sample, Settings};
use crate::scenario::{Blank, Claim, Control, Cx, Form, Note, Stage, Unit, control};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

const TRAINING_PEOPLE: usize = 2_000;
pub const TEST_PEOPLE: usize = 20_000;
/// The stream of draws that gives the test applicants.
pub const TEST_STREAM: u64 = 1;

/// The toy graph's features: the key of each one's role, and its name.
pub const TOY_FEATURES: [(&str, &str); 4] = [
    ("x1", "Portfolio"),
    ("x2", "Exam"),
    ("m1", "Polish"),
    ("m2", "Buzzwords"),
];

pub fn lambda() -> Control {
    let help = "Lambda: how much constructive adaptation values acceptance after improvement, against accuracy.";
    control("lambda", "Reward for improving, λ", help)
        .range(0.01..=10.0, 0.01)
        .logarithmic()
}

/// The options of a role, the usual one first.
pub fn role_options(usual: Role) -> [(&'static str, &'static str, Role); 3] {
    let all = [
        ("improvable", "improvable", Role::Improvable),
        ("manipulable", "manipulable", Role::Manipulable),
        ("immutable", "immutable", Role::Immutable),
    ];
    [0, 1, 2].map(|place| all[(usual as usize + place) % 3])
}

pub fn read_role(form: &mut Form, key: &'static str, name: &str, usual: Role) -> Role {
    let help = "Whether changing it is taken to change the outcome, to change only the score, or to be impossible.";
    form.choice(control(key, name, help), &role_options(usual))
}

pub fn untrainable<Fault>(_: Fault) -> Blank {
    Blank::Because("No rule can be trained with these settings.".into())
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Design {
    pub scene: Scene,
    /// Training uses these; applicants act on the true ones.
    pub believed: Vec<Role>,
    pub costs: PlaneCosts,
    pub budget: f64,
    forbidden: Option<(usize, Forbidden)>,
    penalty: f64,
    pub seed: u64,
}

impl Design {
    /// `first` is the default scene.
    pub fn read(form: &mut Form, first: Scene) -> Self {
        let mut scenes = [("plane", "Two", Scene::Plane), ("toy", "Four", Scene::Toy)];
        if first == Scene::Toy {
            scenes.swap(0, 1);
        }
        let help = "Skill and polish, or a causal graph with two features of each kind.";
        let scene = form.choice(control("scene", "Features", help).front(3), &scenes);
        let matrix = costs::matrix("costs", "Cost matrix").front(1);
        let costs = costs::read(form, matrix, FEATURES, PlaneCosts::default());
        let (budget, seed) = (form.number(costs::budget().front(2), BUDGET), form.seed());

        form.section("Believed roles");
        let names: &[(&str, &str)] = match scene {
            Scene::Plane => &[("x", "Skill"), ("m", "Polish")],
            Scene::Toy => &TOY_FEATURES,
        };
        let roles = names.iter().zip(scene.roles());
        let believed = roles
            .map(|(&(key, name), &role)| read_role(form, key, name, role))
            .collect();

        form.section("Directions");
        let mut features = vec![("none", "None", None)];
        features.extend(
            names
                .iter()
                .enumerate()
                .map(|(feature, &(key, name))| (key, name, Some(feature))),
        );
        let help = "Constructive adaptation is penalised for pushing this feature one way. The other trainers ignore it.";
        let (mut forbidden, mut penalty) = (None, 0.0);
        if let Some(feature) = form.choice(control("forbid", "Forbid a move of", help), &features) {
            let ways = [
                ("rise", "Rise", Forbidden::Rise),
                ("fall", "Fall", Forbidden::Fall),
            ];
            let way = form.choice(
                control("way", "It should not", "The direction that is penalised."),
                &ways,
            );
            let help = "Eta: it discourages the move, and never quite rules it out.";
            let strength = control("eta", "Penalty, η", help)
                .range(0.01..=100.0, 0.01)
                .logarithmic();
            (forbidden, penalty) = (Some((feature, way)), form.number(strength, 1.0));
        }
        Self {
            scene,
            believed,
            costs,
            budget,
            forbidden,
            penalty,
            seed,
        }
    }

    pub fn is_right(&self) -> bool {
        self.believed == self.scene.roles()
    }

    /// For jobs only.
    pub fn prepare(&self, cx: &Cx, lambda: f64) -> Result<Bench, Blank> {
        let mut forbidden = vec![Forbidden::Neither; self.believed.len()];
        if let Some((feature, way)) = self.forbidden {
            forbidden[feature] = way;
        }
        let game = |roles| self.costs.game(roles, self.budget).map_err(untrainable);
        let data = cx.stage(&Sampling {
            scene: self.scene,
            believed: self.believed.clone(),
            seed: self.seed,
        });
        Ok(Bench {
            data: Rc::clone(data.as_ref().as_ref().map_err(Blank::clone)?),
            believed: game(&self.believed)?,
            actual: game(self.scene.roles())?,
            settings: Settings {
                lambda,
                forbidden,
                direction_penalty: self.penalty,
                ..Settings::default()
            },
        })
    }

    /// That a guarded rule errs, after the response it guards against, as the static rule did before.
    pub fn restores(&self, claim: Claim, [guarded, unmoved]: [f64; 2], borderline: f64) -> Claim {
        let unit = Unit::PERCENT.decimals(2);
        let gap = format!(
            "{} and {} differ by",
            unit.show(guarded),
            unit.show(unmoved)
        );
        claim
            .at_most(
                (&gap, (guarded - unmoved).abs()),
                ("smoothing allows", borderline),
                unit.of_change(),
            )
            .assuming(self.is_right(), "the designer has the roles right")
    }

    pub fn note(&self) -> Note {
        let equations = match self.scene {
            Scene::Plane => EQUATIONS,
            Scene::Toy => {
                "With each e a fresh standard normal, practice and knowledge are each 2e, and an applicant is qualified (y = 1, not −1) \
                           if their sum plus e is at least 0. The portfolio shows practice, and the exam knowledge plus e; moving either moves its cause. \
                           Polish is 2y + 2.5e and buzzwords y + 2e. Each feature costs what skill or polish does, by its role."
            }
        };
        Note {
            summary: "Simulated applicants; the equations are ours.",
            about: format!(
                "{equations} Rules are trained on 2,000 applicants and scored on 20,000 others."
            ),
        }
    }
}

#[derive(Clone, PartialEq)]
struct Sampling {
    scene: Scene,
    believed: Vec<Role>,
    seed: u64,
}

pub struct Data {
    pub training: Sample,
    pub test: Population,
    pub plain: PlainFits,
}

impl Stage for Sampling {
    type Out = Result<Rc<Data>, Blank>;

    fn run(&self, _: &Cx) -> Self::Out {
        let training = self
            .scene
            .draw(TRAINING_PEOPLE, &mut Draws::new(self.seed, 0))
            .sample;
        Ok(Rc::new(Data {
            plain: PlainFits::new(&training, &self.believed, Settings::default().ridge)
                .map_err(untrainable)?,
            test: self
                .scene
                .draw(TEST_PEOPLE, &mut Draws::new(self.seed, TEST_STREAM)),
            training,
        }))
    }
}

/// All that a job needs to train and to score.
pub struct Bench {
    pub data: Rc<Data>,
    pub believed: Game,
    pub actual: Game,
    pub settings: Settings,
}

impl Bench {
    /// The share of test applicants whom a rule accepts by less than smoothing can add to a reach.
    pub fn borderline(&self, rule: &Rule) -> f64 {
        let band = -1e-6..1e-6 + self.actual.budget() * SMOOTHING;
        let scores = rule.scores(&self.data.test.sample.features);
        scores.iter().filter(|score| band.contains(score)).count() as f64 / TEST_PEOPLE as f64
    }
}

//! Training the network in the open: first as if nobody moved, then for constructive adaptation.

use crate::labs::improvement::design::{TEST_STREAM, untrainable};
use crate::model::common::random::Draws;
use crate::model::improvement::game::{Freedom, Game};
use crate::model::improvement::metrics::Share;
use crate::model::improvement::network::search::{Attempt, census, let_down, respond};
use crate::model::improvement::network::surrogate::Surrogate;
use crate::model::improvement::network::training::{Goal, STEPS, Training};
use crate::model::improvement::network::{Layer, Network};
use crate::model::improvement::plane::PlaneCosts;
use crate::model::improvement::scenes::{Population, Scene};
use crate::model::improvement::trainers::Settings;
use crate::model::improvement::truth::Census;
use crate::scenario::{Blank, Cx, Job, Partial, Stage};
use serde::{Deserialize, Serialize};
use std::cell::OnceCell;

/// For training, and as many again for scoring.
pub const PEOPLE: usize = 1_000;
pub const DRAWN: usize = 200;
/// Steps of training between snapshots.
pub const STRIDE: usize = 20;
/// Steps of training between reports of progress.
const BURST: usize = 10;
/// The weights and the intercept of a linear rule on which the surrogate is checked.
pub const LINEAR: [f64; 3] = [0.6, 0.4, -0.5];

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Learn {
    pub costs: PlaneCosts,
    pub budget: f64,
    pub lambda: f64,
    pub seed: u64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct History {
    pub snapshots: Vec<Snapshot>,
    /// The surrogate's slope in skill for [`LINEAR`].
    pub linear_slope: f64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Snapshot {
    pub network: Network,
    pub census: Census,
    pub let_down: Share,
    pub drawn: Vec<Deed>,
}

/// What one applicant sees and does. Single precision is enough to draw and to tell.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Deed {
    /// The surrogate's two slopes and its level.
    pub sees: [f32; 3],
    /// Under each freedom.
    pub accepted: [bool; 3],
    /// Where a free choice takes them, and what it costs.
    pub moves: Option<[f32; 3]>,
}

impl Snapshot {
    fn of(network: &Network, surrogate: &Surrogate, game: &Game, test: &Population) -> Self {
        let features = &test.sample.features;
        let attempts = respond(network, surrogate, game, features);
        let deed = |person: usize| {
            let local = surrogate.at(network, &features.row(person));
            Deed {
                sees: [local.slope[0], local.slope[1], local.level].map(|value| value as f32),
                accepted: attempts[person]
                    .each_ref()
                    .map(|attempt| *attempt != Attempt::OutOfReach),
                moves: match &attempts[person][Freedom::Unconstrained as usize] {
                    Attempt::Moves { to, pays } => {
                        Some([to[0], to[1], *pays].map(|value| value as f32))
                    }
                    _ => None,
                },
            }
        };
        Self {
            network: network.clone(),
            census: census(test, &attempts),
            let_down: let_down(network, surrogate, game, features),
            drawn: (0..DRAWN).map(deed).collect(),
        }
    }
}

/// Keeps the last finished run, so that coming back to the same settings does not train again.
impl Stage for Learn {
    type Out = OnceCell<History>;

    fn run(&self, _: &Cx) -> Self::Out {
        OnceCell::new()
    }
}

impl Job for Learn {
    const NAME: &str = "improvement/network";
    type Out = History;

    fn run(self, cx: &Cx) -> Result<impl Iterator<Item = Partial<History>> + 'static, Blank> {
        let finished = cx.stage(&self);
        let game = self
            .costs
            .game(Scene::Plane.roles(), self.budget)
            .map_err(untrainable)?;
        let (mut draws, ridge) = (Draws::new(self.seed, 0), Settings::default().ridge);
        let sample = Scene::Plane.draw(PEOPLE, &mut draws).sample;
        let test = Scene::Plane.draw(PEOPLE, &mut Draws::new(self.seed, TEST_STREAM));
        let surrogate = Surrogate::random(2, &mut draws).ok_or_else(|| untrainable(()))?;
        let mut training = Training::new(Network::random(2, &mut draws), ridge);
        let linear = Network::new(vec![Layer {
            inputs: 2,
            parameters: LINEAR.into(),
        }])
        .ok_or_else(|| untrainable(()))?;
        let mut history = History {
            linear_slope: surrogate.at(&linear, &[1.0, 1.0]).slope[0],
            ..History::default()
        };
        Ok((0..=2 * STEPS).step_by(BURST).map(move |done| {
            if let Some(history) = finished.get() {
                return Partial {
                    progress: 1.0,
                    value: history.clone(),
                };
            }
            let goal = match done > STEPS {
                true => Goal::Adaptation {
                    game: &game,
                    surrogate: &surrogate,
                    lambda: self.lambda,
                },
                false => Goal::Static,
            };
            for _ in 0..BURST.min(done) {
                training.step(&sample, goal);
            }
            if done == STEPS {
                training = Training::new(training.network().clone(), ridge);
            }
            if done % STRIDE == 0 {
                history
                    .snapshots
                    .push(Snapshot::of(training.network(), &surrogate, &game, &test));
            }
            if done == 2 * STEPS {
                finished.get_or_init(|| history.clone());
            }
            Partial {
                progress: done as f64 / (2 * STEPS) as f64,
                value: history.clone(),
            }
        }))
    }
}

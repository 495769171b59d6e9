//! Responses to a network: the surrogate gives the direction and the network itself the distance,
//! since it often still rejects someone who stops at the surrogate's boundary.

use super::surrogate::Surrogate;
use super::{Network, Pass};
use crate::model::common::features::Features;
use crate::model::common::lanes::{Lanes, WIDTH, splat};
use crate::model::improvement::game::{Freedom, Game};
use crate::model::improvement::metrics::{Acceptance, Share, Tally};
use crate::model::improvement::scenes::Population;
use crate::model::improvement::trainers::Sample;
use crate::model::improvement::truth::{Census, Relabelled};

/// Equal parts into which the budget is cut when looking for acceptance.
const STEPS: u32 = 16;

/// Four people, and the direction in which each gains most logit for a unit of cost.
pub(super) struct Ray<'a> {
    start: &'a [Lanes],
    direction: Vec<Lanes>,
}

impl<'a> Ray<'a> {
    pub fn new(start: &'a [Lanes], slope: &[Lanes], game: &Game, freedom: Freedom) -> Self {
        let ease = game.ease(freedom);
        let mut direction = vec![Lanes::ZERO; start.len()];
        // Keeps a flat surrogate from dividing by zero.
        let mut omega = splat(1e-6);
        for (row, step) in direction.iter_mut().enumerate() {
            for column in 0..start.len() {
                *step += slope[column] * splat(ease[(row, column)]);
            }
            omega += *step * slope[row];
        }
        for step in &mut direction {
            *step /= omega.sqrt();
        }
        Self { start, direction }
    }

    pub fn logit(&self, pass: &mut Pass, cost: Lanes) -> Lanes {
        pass.forward(|feature| self.start[feature] + self.direction[feature] * cost)
    }

    /// The least cost tried at which the network accepts; infinite if there is none.
    fn price(&self, pass: &mut Pass, budget: f64) -> [f64; WIDTH] {
        let mut price = splat(f64::INFINITY);
        for step in 0..=STEPS {
            let cost = splat(budget * f64::from(step) / f64::from(STEPS));
            let accepted = self.logit(pass, cost).simd_ge(Lanes::ZERO);
            price = accepted.select(price.fast_min(cost), price);
            if price.is_finite().all() {
                break;
            }
        }
        price.to_array()
    }
}

pub(super) fn four_people(features: &Features, lane: usize) -> Vec<Lanes> {
    (0..features.width())
        .map(|feature| features.column(feature).lanes()[lane])
        .collect()
}

/// What one person does.
#[derive(Clone, Debug, PartialEq)]
pub enum Attempt {
    AlreadyAccepted,
    Moves {
        to: Vec<f64>,
        pays: f64,
    },
    /// No affordable point in the surrogate's direction is accepted.
    OutOfReach,
}

/// Everyone's attempt under each freedom, in the order of [`Freedom::ALL`].
pub fn respond(
    network: &Network,
    surrogate: &Surrogate,
    game: &Game,
    features: &Features,
) -> Vec<[Attempt; 3]> {
    let mut pass = Pass::new(network);
    let mut attempts = Vec::new();
    for lane in 0..features.people().div_ceil(WIDTH) {
        let start = four_people(features, lane);
        let slope = surrogate.fit(&mut pass, &start);
        let rays = Freedom::ALL.map(|freedom| Ray::new(&start, &slope, game, freedom));
        let prices = rays
            .each_ref()
            .map(|ray| ray.price(&mut pass, game.budget()));
        attempts.extend((0..WIDTH).map(|person| {
            std::array::from_fn(|freedom| match prices[freedom][person] {
                0.0 => Attempt::AlreadyAccepted,
                f64::INFINITY => Attempt::OutOfReach,
                pays => {
                    let moves = start.iter().zip(&rays[freedom].direction);
                    let to = moves
                        .map(|(&x, &step)| (x + step * pays).to_array()[person])
                        .collect();
                    Attempt::Moves { to, pays }
                }
            })
        }));
    }
    attempts.truncate(features.people());
    attempts
}

/// A network has no price in closed form, so the tally's shortfall is left at 0.
pub fn tally(sample: &Sample, attempts: &[[Attempt; 3]]) -> Tally {
    let mut tally = Tally::default();
    let labels = sample
        .labels
        .signs()
        .iter()
        .zip(sample.labels.weights().iter());
    for (attempts, (&sign, &weight)) in attempts.iter().zip(labels) {
        let counted = |accepted| if accepted { weight } else { 0.0 };
        let class = if sign > 0.0 {
            &mut tally.qualified
        } else {
            &mut tally.unqualified
        };
        *class += Acceptance {
            everyone: weight,
            at_once: counted(attempts[0] == Attempt::AlreadyAccepted),
            after: attempts
                .each_ref()
                .map(|attempt| counted(*attempt != Attempt::OutOfReach)),
        };
    }
    tally
}

/// The tally, and the labels that the unconstrained response changes.
pub fn census(population: &Population, attempts: &[[Attempt; 3]]) -> Census {
    let Population { sample, truth } = population;
    let mut relabelled = Relabelled::default();
    for (person, attempts) in attempts.iter().enumerate() {
        if let Attempt::Moves { to, .. } = &attempts[Freedom::Unconstrained as usize] {
            let changes = to
                .iter()
                .zip(sample.features.row(person))
                .zip(&truth.effects);
            let gain: f64 = changes
                .map(|((to, from), effect)| effect * (to - from))
                .sum();
            let merit = truth.merit[person];
            relabelled.record(
                merit >= 0.0,
                merit + gain >= 0.0,
                sample.labels.weights()[person],
            );
        }
    }
    Census {
        tally: tally(sample, attempts),
        relabelled,
    }
}

/// Of the people whom the thesis's Algorithm 1 sends to their surrogate's boundary, those whom the
/// network rejects there.
pub fn let_down(
    network: &Network,
    surrogate: &Surrogate,
    game: &Game,
    features: &Features,
) -> Share {
    let (mut pass, mut share) = (
        Pass::new(network),
        Share {
            part: 0.0,
            whole: 0.0,
        },
    );
    for lane in 0..features.people().div_ceil(WIDTH) {
        let start = four_people(features, lane);
        let fitted = surrogate.fit(&mut pass, &start);
        let ray = Ray::new(&start, &fitted, game, Freedom::Unconstrained);
        let steps = ray.direction.iter().zip(&fitted);
        let leverage = steps.fold(Lanes::ZERO, |sum, (&step, &slope)| sum + step * slope);
        let price = -fitted[start.len()] / leverage;
        let landings = price
            .to_array()
            .into_iter()
            .zip(ray.logit(&mut pass, price).to_array());
        for (price, logit) in landings.take(features.people() - lane * WIDTH) {
            if price > 0.0 && price <= game.budget() {
                share.whole += 1.0;
                share.part += f64::from(logit < 0.0);
            }
        }
    }
    share
}

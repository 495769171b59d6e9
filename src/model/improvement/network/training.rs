//! Full-batch Adam (Kingma and Ba, 2015), one step at a time so that training can be watched.

use super::search::{Ray, four_people};
use super::surrogate::Surrogate;
use super::{Layer, Network, Pass};
use crate::model::common::lanes::{Lanes, logistic_loss, splat, total};
use crate::model::improvement::game::{Freedom, Game};
use crate::model::improvement::trainers::Sample;

/// Steps for each goal. Constructive adaptation starts from the finished static network.
pub const STEPS: usize = 300;
const RATE: f64 = 0.02;
const MEAN_DECAY: f64 = 0.9;
const SQUARE_DECAY: f64 = 0.999;

#[derive(Clone, Copy, Debug)]
pub enum Goal<'a> {
    /// The logistic loss where people stand.
    Static,
    /// The logistic loss after manipulation, plus lambda times the loss of rejecting after improvement.
    Adaptation {
        game: &'a Game,
        surrogate: &'a Surrogate,
        lambda: f64,
    },
}

#[derive(Clone, Copy, Debug, Default)]
struct Moments {
    mean: f64,
    square: f64,
}

#[derive(Clone, Debug)]
pub struct Training {
    network: Network,
    /// On the weights, not the biases.
    ridge: f64,
    moments: Vec<Moments>,
    steps: usize,
}

impl Training {
    pub fn new(network: Network, ridge: f64) -> Self {
        let parameters = network
            .layers
            .iter()
            .map(|layer| layer.parameters.len())
            .sum();
        Self {
            network,
            ridge,
            moments: vec![Moments::default(); parameters],
            steps: 0,
        }
    }

    pub fn network(&self) -> &Network {
        &self.network
    }

    pub fn steps(&self) -> usize {
        self.steps
    }

    /// Takes one step, and returns the objective as it was before it.
    pub fn step(&mut self, sample: &Sample, goal: Goal) -> f64 {
        let Descent { value, gradient } = descent(&self.network, sample, goal, self.ridge);
        self.steps += 1;
        let warmed = |decay| 1.0 - libm::pow(decay, self.steps as f64);
        let (mean_share, square_share) = (warmed(MEAN_DECAY), warmed(SQUARE_DECAY));
        let parameters = self
            .network
            .layers
            .iter_mut()
            .flat_map(|layer| &mut layer.parameters);
        for ((parameter, moments), slope) in parameters.zip(&mut self.moments).zip(gradient) {
            moments.mean += (1.0 - MEAN_DECAY) * (slope - moments.mean);
            moments.square += (1.0 - SQUARE_DECAY) * (slope * slope - moments.square);
            *parameter -=
                RATE * moments.mean / mean_share / ((moments.square / square_share).sqrt() + 1e-8);
        }
        value
    }
}

struct Descent {
    value: f64,
    /// Layer by layer, like the parameters.
    gradient: Vec<f64>,
}

fn descent(network: &Network, sample: &Sample, goal: Goal, ridge: f64) -> Descent {
    let zeros = |layer: &Layer| vec![Lanes::ZERO; layer.parameters.len()];
    let mut sums: Vec<_> = network.layers.iter().map(zeros).collect();
    let (mut pass, mut value) = (Pass::new(network), 0.0);
    let mut learn = |pass: &mut Pass, logit: Lanes, sign: Lanes, weight: Lanes| {
        let loss = logistic_loss(sign * logit);
        value += total(weight * loss.value);
        pass.backward(-(weight * sign * loss.pull), &mut sums);
    };
    let labels = sample
        .labels
        .signs()
        .lanes()
        .iter()
        .zip(sample.labels.weights().lanes());
    for (lane, (&sign, &weight)) in labels.enumerate() {
        let start = four_people(&sample.features, lane);
        let unmoved = pass.forward(|feature| start[feature]);
        let Goal::Adaptation {
            game,
            surrogate,
            lambda,
        } = goal
        else {
            learn(&mut pass, unmoved, sign, weight);
            continue;
        };
        let slope = surrogate.fit(&mut pass, &start);
        for (freedom, sign, weight) in [
            (Freedom::Manipulating, sign, weight),
            (Freedom::Improving, Lanes::ONE, weight * lambda),
        ] {
            let ray = Ray::new(&start, &slope, game, freedom);
            let cost = best_cost(&ray, &mut pass, unmoved, game.budget());
            let logit = ray.logit(&mut pass, cost);
            learn(&mut pass, logit, sign, weight);
        }
    }
    let mut gradient = Vec::new();
    for (layer, sums) in network.layers.iter().zip(sums) {
        for (index, (parameter, sum)) in layer.parameters.iter().zip(sums).enumerate() {
            let is_bias = index % (layer.inputs + 1) == layer.inputs;
            let shrinkage = if is_bias { 0.0 } else { ridge * parameter };
            value += 0.5 * shrinkage * parameter;
            gradient.push(total(sum) + shrinkage);
        }
    }
    Descent { value, gradient }
}

/// Which of nothing, half the budget and all of it gives the highest logit.
fn best_cost(ray: &Ray, pass: &mut Pass, unmoved: Lanes, budget: f64) -> Lanes {
    let (mut best, mut highest) = (Lanes::ZERO, unmoved);
    for cost in [splat(0.5 * budget), splat(budget)] {
        let logit = ray.logit(pass, cost);
        best = logit.simd_gt(highest).select(cost, best);
        highest = highest.fast_max(logit);
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::common::random::Draws;
    use crate::model::improvement::scenes::Scene;

    #[test]
    fn backpropagation_matches_differences() {
        let mut draws = Draws::new(5, 0);
        let sample = Scene::Toy.draw(13, &mut draws).sample;
        let network = Network::random(4, &mut draws);
        let mut slopes = descent(&network, &sample, Goal::Static, 0.1)
            .gradient
            .into_iter();
        for (depth, layer) in network.layers.iter().enumerate() {
            for index in 0..layer.parameters.len() {
                let [above, below] = [1e-5, -1e-5].map(|nudge| {
                    let mut nudged = network.clone();
                    nudged.layers[depth].parameters[index] += nudge;
                    descent(&nudged, &sample, Goal::Static, 0.1).value
                });
                assert!(((above - below) / 2e-5 - slopes.next().unwrap()).abs() < 1e-8);
            }
        }
    }
}

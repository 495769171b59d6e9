//! A small neural rule, to which people respond through a local linear surrogate
//! (the thesis's Algorithm 1; the details are ours).

pub mod search;
pub mod surrogate;
pub mod training;

use crate::model::common::features::Features;
use crate::model::common::lanes::{Column, Lanes, splat, tanh};
use crate::model::common::random::Draws;
use serde::{Deserialize, Serialize};

const HIDDEN_UNITS: usize = 8;
/// Brings the synthetic scenes' features to about unit size.
const INPUT_SCALE: f64 = 1.0 / 3.0;

/// Each unit's weights and then its bias, unit by unit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    pub inputs: usize,
    pub parameters: Vec<f64>,
}

impl Layer {
    fn units(&self) -> usize {
        self.parameters.len() / (self.inputs + 1)
    }
}

/// Layers with tanh between them. It accepts whoever has a logit of at least 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Network {
    layers: Vec<Layer>,
    input_scale: f64,
}

impl Network {
    /// `None` unless each layer feeds the next and the last has one unit. Inputs are not scaled.
    pub fn new(layers: Vec<Layer>) -> Option<Self> {
        let whole = layers
            .iter()
            .all(|layer| layer.parameters.len().is_multiple_of(layer.inputs + 1));
        let chained = layers
            .windows(2)
            .all(|pair| pair[0].units() == pair[1].inputs);
        (whole && chained && layers.last()?.units() == 1).then_some(Self {
            layers,
            input_scale: 1.0,
        })
    }

    /// Two hidden layers, with weights of variance 1 / fan-in and no biases.
    pub fn random(inputs: usize, draws: &mut Draws) -> Self {
        let shapes = [
            (inputs, HIDDEN_UNITS),
            (HIDDEN_UNITS, HIDDEN_UNITS),
            (HIDDEN_UNITS, 1),
        ];
        let layers = shapes.map(|(inputs, units)| {
            let mut parameters = vec![0.0; units * (inputs + 1)];
            for unit in parameters.chunks_mut(inputs + 1) {
                unit[..inputs].fill_with(|| draws.normal() / (inputs as f64).sqrt());
            }
            Layer { inputs, parameters }
        });
        Self {
            layers: layers.into(),
            input_scale: INPUT_SCALE,
        }
    }

    pub fn inputs(&self) -> usize {
        self.layers[0].inputs
    }

    /// For people, or for a grid of points on which to draw the decision surface.
    pub fn logits(&self, features: &Features) -> Column {
        let mut pass = Pass::new(self);
        let mut logits = Column::zeros(features.people());
        for (lane, logit) in logits.lanes_mut().iter_mut().enumerate() {
            *logit = pass.forward(|feature| features.column(feature).lanes()[lane]);
        }
        logits.clear_padding();
        logits
    }
}

/// Working memory for sending four points at a time through a network.
struct Pass<'a> {
    network: &'a Network,
    /// The scaled inputs, then each layer's outputs.
    activations: Vec<Lanes>,
    /// The loss's derivative with respect to each activation.
    blame: Vec<Lanes>,
}

impl<'a> Pass<'a> {
    fn new(network: &'a Network) -> Self {
        let size = network.inputs() + network.layers.iter().map(Layer::units).sum::<usize>();
        Self {
            network,
            activations: vec![Lanes::ZERO; size],
            blame: vec![Lanes::ZERO; size],
        }
    }

    fn forward(&mut self, input: impl Fn(usize) -> Lanes) -> Lanes {
        for feature in 0..self.network.inputs() {
            self.activations[feature] = input(feature) * splat(self.network.input_scale);
        }
        self.propagate()
    }

    fn propagate(&mut self) -> Lanes {
        let mut rest = &mut self.activations[..];
        for (depth, layer) in self.network.layers.iter().enumerate() {
            let (inputs, outputs) = rest.split_at_mut(layer.inputs);
            for (output, unit) in outputs
                .iter_mut()
                .zip(layer.parameters.chunks(layer.inputs + 1))
            {
                let mut sum = splat(unit[inputs.len()]);
                for index in 0..inputs.len() {
                    sum += inputs[index] * splat(unit[index]);
                }
                *output = sum;
            }
            if depth + 1 < self.network.layers.len() {
                for output in &mut outputs[..layer.units()] {
                    *output = tanh(*output);
                }
            }
            rest = outputs;
        }
        rest[0]
    }

    /// Adds `slope` times the gradient of the last logit, laid out like the layers' parameters.
    fn backward(&mut self, slope: Lanes, gradient: &mut [Vec<Lanes>]) {
        let mut outputs = self.blame.len() - 1;
        self.blame.fill(Lanes::ZERO);
        self.blame[outputs] = slope;
        for (layer, gradient) in self.network.layers.iter().zip(gradient).rev() {
            let inputs = outputs - layer.inputs;
            let activations = &self.activations[inputs..outputs];
            let (before, after) = self.blame[inputs..].split_at_mut(layer.inputs);
            let units = layer
                .parameters
                .chunks(layer.inputs + 1)
                .zip(gradient.chunks_mut(layer.inputs + 1));
            for ((unit, gradient), &blame) in units.zip(&*after) {
                for index in 0..layer.inputs {
                    gradient[index] += blame * activations[index];
                    before[index] += blame * splat(unit[index]);
                }
                gradient[layer.inputs] += blame;
            }
            for (blame, &activation) in before.iter_mut().zip(activations) {
                *blame *= Lanes::ONE - activation * activation;
            }
            outputs = inputs;
        }
    }
}

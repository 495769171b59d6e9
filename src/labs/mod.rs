//! The labs: for each view, its controls, its evaluation, its figure and its words.

pub mod improvement;
pub mod retraining;
pub mod thresholds;
pub mod transfer;

use crate::scenario::lesson::Render;
use crate::scenario::share::QrCode;
use crate::scenario::{Lab, Runner, runner};

/// The home page, the tests and the docs all walk this list.
pub static LABS: &[Lab] = &[
    thresholds::LAB,
    transfer::LAB,
    retraining::LAB,
    improvement::LAB,
];

/// Only the worker's module may name this list, or every job's code would join the first load.
pub static JOBS: &[Runner] = &[
    runner::<Render>(),
    runner::<QrCode>(),
    runner::<transfer::covariate_dag::Sampling>(),
    runner::<transfer::target_dag::Sampling>(),
    runner::<transfer::credit::Playing>(),
    runner::<retraining::Retrain>(),
    runner::<improvement::TrainFour>(),
    runner::<improvement::TrainPath>(),
    runner::<improvement::Validate>(),
    runner::<improvement::Learn>(),
];

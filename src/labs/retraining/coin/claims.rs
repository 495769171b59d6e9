//! What is always true of the coin.

use super::{Retrained, SHORT_OF_OPTIMAL, SWINGS_OUT};
use crate::labs::retraining::theorems;
use crate::scenario::{Claim, Unit};

pub fn claims(run: &Retrained) -> Vec<Claim> {
    let (coin, now, stable) = (run.scenario.coin, run.now(), run.stable);
    let widest = |from: f64, others: &[f64]| {
        others
            .iter()
            .fold(0.0, |widest, other| (other - from).abs().max(widest))
    };
    vec![
        theorems::optimal_is_no_worse(run.loss(run.optimal), run.loss(stable)).erratum(
            "Section 2.4 of Chen’s thesis (2024) prints the optimal point with the data held fixed, which is the ordinary fit, and the stable point with the data \
             varying inside the minimum, which is the optimal point. In this scene the three differ.",
            Some(SHORT_OF_OPTIMAL),
        ),
        contraction(run),
        attraction(run),
        theorems::stable_stays(widest(stable, &[coin.bias(stable), coin.descend(stable, run.scenario.rate)])),
        theorems::refit_promises(coin.risk(now, coin.bias(now)), run.loss(now)),
        theorems::without_feedback(widest(coin.base_bias, &[stable, run.optimal, coin.bias(run.scenario.start)]), coin.sensitivity),
    ]
}

fn contraction(run: &Retrained) -> Claim {
    let (coin, now) = (run.scenario.coin, run.now());
    let feedback = coin.sensitivity.abs();
    Claim::new(
        "contraction",
        "A refit multiplies the gap to a stable forecast by at most the size of the feedback.",
        "This is the general rate, sensitivity × smoothness / strong convexity, at its sharpest (Perdomo et al., 2020). A rate below 1 is enough for convergence, but is not needed.",
    )
    .at_most(
        ("gap after a refit", (coin.bias(now) - run.stable).abs()),
        ("feedback × gap now", feedback * (now - run.stable).abs()),
        Unit::POINTS.decimals(2),
    )
    .says_nothing_if(feedback >= 1.0, "the feedback is too strong for the bound to shrink the gap")
    .erratum(
        "Section 2.4 of Chen’s thesis (2024) offers retraining as a way to find the stable point. That needs a contraction: a single stable point can repel every refit, and there may be several.",
        Some(SWINGS_OUT),
    )
}

fn attraction(run: &Retrained) -> Claim {
    let (coin, rate) = (run.scenario.coin, run.scenario.rate);
    Claim::new(
        "short_steps_converge",
        "With feedback below 1, short enough gradient steps close in on the stable forecast.",
        "Each step multiplies a small gap by 1 − 2 × step size × (1 − feedback), which lies between −1 and 1 exactly under these assumptions.",
    )
    .at_most(("share of the gap left", coin.multiplier(rate).abs()), ("all of it", 1.0), Unit::PERCENT)
    .assuming(coin.sensitivity < 1.0, "the feedback is below 1")
    .assuming(rate * (1.0 - coin.sensitivity) < 1.0 - 1e-12, "the step size is below 1 / (1 − feedback)")
}

//! Where the forecast goes, and why.

use super::{Retrained, percent};
use crate::labs::retraining::run::METHODS;
use crate::labs::retraining::theorems::LOSS;
use crate::model::retraining::coin::{LIMIT, Regime};
use crate::model::retraining::fate::Fate;
use crate::scenario::words::strong;

pub fn sentence(run: &Retrained) -> String {
    let (coin, method) = (run.scenario.coin, run.scenario.method);
    let cause = match coin.sensitivity {
        0.0 => "The forecast changes nothing.",
        feedback if feedback > 0.0 => "A hopeful forecast brings cheaper loans, so more repay.",
        _ => "A hopeful forecast brings bigger loans, so fewer repay.",
    };
    let stable = percent(run.stable);
    let effect = match run.fates[method] {
        Fate::Converges { round } => {
            let way = match coin.regime(run.step) {
                _ if round == 0 => "stay at",
                _ if run.stable.abs() == LIMIT => "run all the way to",
                Regime::Alternates => "overshoot, but converge to",
                _ => "converge to",
            };
            format!(
                "{}, where the forecast comes true. {}",
                strong(format!("{way} {stable}")),
                verdict(run)
            )
        }
        Fate::Cycles { period } => format!(
            "{}, repeating every {period} rounds. A forecast of {stable} would come true, but they never settle on it.",
            strong("oscillate for ever")
        ),
        _ => format!(
            "{} long after the rounds on show, although a forecast of {stable} would come true.",
            strong("keep moving")
        ),
    };
    format!("{cause} {} {effect}", METHODS[method])
}

fn verdict(run: &Retrained) -> String {
    let (stable, optimal) = (run.loss(run.stable), run.loss(run.optimal));
    if stable - optimal < 1e-12 {
        "No forecast would lose less.".into()
    } else if percent(run.stable) == percent(run.optimal) {
        "The optimal forecast is all but the same.".into()
    } else {
        let margin = if LOSS.round(stable) == LOSS.round(optimal) {
            "a shade less"
        } else {
            "less"
        };
        format!("Yet {} would lose {margin}.", strong(percent(run.optimal)))
    }
}

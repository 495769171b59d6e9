//! The forecast now, and the two forecasts that it might have been.

use super::{Retrained, chance, percent};
use crate::labs::retraining::run::{REFITS, STEPS, period};
use crate::labs::retraining::theorems::LOSS;
use crate::model::retraining::coin::{LIMIT, Regime};
use crate::scenario::words::listed;
use crate::scenario::{Readout, Unit};

const LEAD: Unit = Unit::plain(4);

pub fn readouts(run: &Retrained) -> Vec<Readout<'_>> {
    vec![
        forecast(run).front(),
        stable(run).front(),
        optimal(run).front(),
        multiplier(run),
        period(REFITS, run.fates[REFITS]),
        period(STEPS, run.fates[STEPS]),
    ]
}

/// A factor in a product: in brackets if it is negative.
fn factor(value: f64) -> String {
    let text = Unit::plain(2).in_full(value);
    if value < 0.0 {
        format!("({text})")
    } else {
        text
    }
}

fn forecast(run: &Retrained) -> Readout<'_> {
    let (now, bias) = (run.now(), run.scenario.coin.bias(run.now()));
    let working = format!(
        "forecast = ½ + θ, where θ = {}\nrepay = ½ + b, where b = μ + εθ, kept within ±½: {}\nloss = ¼ + θ² − 2θb ≈ {}",
        LEAD.show(now),
        LEAD.show(bias),
        LOSS.show(run.loss(now))
    );
    Readout::new("forecast", "Forecast this round", Unit::PERCENT, chance(now))
        .part("repay", "repaid", Unit::PERCENT, chance(bias))
        .part("loss", "loss", LOSS, run.loss(now))
        .explain("The chance of repaying that the lender announces. The loss is its mean squared error once borrowers have responded.", working)
}

/// The working for a point that is μ / (1 − `times` ε) unless a limit intervenes.
fn closed_form(run: &Retrained, theta: f64, times: f64, name: &str) -> String {
    let coin = run.scenario.coin;
    let inner = coin.base_bias / (1.0 - times * coin.sensitivity);
    if (inner - theta).abs() < 1e-12 {
        format!(
            "θ = μ / (1 − {name})\n{} / (1 − {}) ≈ {}",
            factor(coin.base_bias),
            factor(times * coin.sensitivity),
            LEAD.show(theta)
        )
    } else {
        format!(
            "θ = {}; the formula μ / (1 − {name}) does not apply here",
            LEAD.show(theta)
        )
    }
}

fn stable(run: &Retrained) -> Readout<'_> {
    let all: Vec<String> = run
        .stable_points
        .iter()
        .map(|&theta| percent(theta))
        .collect();
    let mut working = closed_form(run, run.stable, 1.0, "ε");
    let detail = match all.len() {
        _ if run.scenario.coin.is_stable_everywhere() => "every forecast is stable".into(),
        1 => String::new(),
        count => {
            working += &format!("\nstable: {}", listed(&all));
            format!("one of {count}")
        }
    };
    Readout::new("stable", "Stable forecast", Unit::PERCENT, chance(run.stable))
        .part("stable_loss", "loss", LOSS, run.loss(run.stable))
        .detail(detail)
        .explain("It comes true, so retraining returns it unchanged. Of several, this is the nearest to where the lender is going.", working)
}

fn optimal(run: &Retrained) -> Readout<'_> {
    let tied = run.optimal.abs() == LIMIT && run.scenario.coin.optimal_points().len() > 1;
    Readout::new("optimal", "Optimal forecast", Unit::PERCENT, chance(run.optimal))
        .part("optimal_loss", "loss", LOSS, run.loss(run.optimal))
        .detail(if tied { "both ends tie" } else { "" })
        .explain(
            "It has the least loss once borrowers have responded. It may be wrong on purpose, to make repayment easier to predict.",
            closed_form(run, run.optimal, 2.0, "2ε"),
        )
}

fn multiplier(run: &Retrained) -> Readout<'_> {
    let (coin, unit) = (run.scenario.coin, Unit::TIMES.decimals(2));
    let working = format!(
        "1 − 2 × step size × (1 − ε)\n1 − 2 × {} × (1 − {}) ≈ {}",
        factor(run.step),
        factor(coin.sensitivity),
        unit.show(coin.multiplier(run.step))
    );
    Readout::new("multiplier", "Gap after a round", unit, coin.multiplier(run.step))
        .detail(match coin.regime(run.step) {
            Regime::Approaches => "shrinks from one side",
            Regime::Alternates => "changes sides and shrinks",
            Regime::Swings => "changes sides and does not shrink",
            Regime::RunsAway => "does not shrink",
        })
        .explain("What a round multiplies the gap to a stable forecast by, away from the limits of 0% and 100%. A full refit has step size 0.5.", working)
}

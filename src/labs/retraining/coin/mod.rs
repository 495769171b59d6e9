//! The biased coin, told as a lender's forecast that changes how many repay.

mod claims;
mod figure;
mod map;
mod readouts;
mod words;

use super::run::{self, METHODS, REFITS, ROUNDS, STEPS};
use crate::model::retraining::coin::{Coin, EXACT_STEP};
use crate::model::retraining::fate::Fate;
use crate::plot::{Figure, Paint};
use crate::scenario::{
    Blank, Claim, Cx, Form, Note, Outcome, Preset, Readout, Rows, Scenario, Unit, View, control,
    read,
};
use std::ops::RangeInclusive;
use std::rc::Rc;

const FEEDBACKS: RangeInclusive<f64> = -3.0..=2.0;
const SHORT_OF_OPTIMAL: &str = "Stable, but not optimal";
const SWINGS_OUT: &str = "Refits swing out";

pub const VIEW: View = View {
    name: "coin",
    tab: "The coin",
    question: "What if a forecast changes what it forecasts?",
    figure: "A cobweb of the lender’s forecast against the share who then repay, one step for each retraining. \
             Beside it are the loss of every forecast, with the stable and optimal ones named, and a map of where each feedback and step size ends.",
    presets: &[
        Preset {
            name: "No feedback",
            query: "eps=0",
        },
        Preset {
            name: SHORT_OF_OPTIMAL,
            query: "round=20",
        },
        Preset {
            name: "Overshoots, then converges",
            query: "eps=-0.8&round=20",
        },
        Preset {
            name: "Back and forth for ever",
            query: "eps=-1",
        },
        Preset {
            name: SWINGS_OUT,
            query: "eps=-1.5",
        },
        Preset {
            name: "Gradient steps calm it",
            query: "eps=-1.5&method=steps",
        },
        Preset {
            name: "Runs away: three stable points",
            query: "eps=1.5",
        },
    ],
    read: read::<Forecasting>,
};

/// Which plots stand beside the cobweb.
#[derive(Clone, Copy, PartialEq)]
enum Plots {
    Both,
    Loss,
    Map,
    Neither,
}

struct Forecasting {
    coin: Coin,
    start: f64,
    rate: f64,
    method: usize,
    round: usize,
    plots: Plots,
}

/// The model's θ and bias are leads over an even chance; the screen speaks of the chance.
fn chance(lead: f64) -> f64 {
    0.5 + lead
}

/// Rounded, so that a chance of 0.6 is exactly a lead of 0.1.
fn lead(chance: f64) -> f64 {
    Unit::plain(10).round(chance - 0.5)
}

fn percent(lead: f64) -> String {
    Unit::PERCENT.show(chance(lead))
}

impl Scenario for Forecasting {
    type Outcome = Retrained;

    fn read(form: &mut Form) -> Self {
        let feedback = control(
            "eps",
            "Feedback",
            "The points of repayment that each point of forecast brings: above 0 the forecast fulfils itself, below 0 it defeats itself.",
        );
        let sensitivity = form.number(feedback.range(FEEDBACKS, 0.05).front(0), 0.3);
        let round = run::round(form, 8);
        let rate = control(
            "rate",
            "Gradient step size",
            "How far a gradient step goes; at 0.5 it is a full refit.",
        );
        let rate = form.number(
            rate.range(0.01..=1.0, 0.01)
                .front(2)
                .releases("method", STEPS),
            0.2,
        );
        let method = form.choice(
            control(
                "method",
                "Retrain by",
                "A full refit adopts the share who last repaid; a gradient step moves towards it.",
            )
            .front(3),
            &[
                ("refit", METHODS[REFITS], REFITS),
                ("steps", METHODS[STEPS], STEPS),
            ],
        );
        let base = control(
            "base",
            "Repay at a 50% forecast",
            "The share who repay when the forecast is an even chance.",
        );
        let base = form.number(base.range(0.01..=0.99, 0.01).unit(Unit::PERCENT), 0.6);
        let start = form.number(
            control("start", "First forecast", "Where the lender starts.").percent(1.0),
            0.5,
        );
        let plots = form.choice(
            control("plots", "Other plots", "What is drawn beside the cobweb."),
            &[
                ("both", "Both", Plots::Both),
                ("loss", "The loss", Plots::Loss),
                ("map", "The map", Plots::Map),
                ("none", "Neither", Plots::Neither),
            ],
        );
        Self {
            coin: Coin {
                base_bias: lead(base),
                sensitivity,
            },
            start: lead(start),
            rate,
            method,
            round,
            plots,
        }
    }

    fn evaluate(self, cx: &Cx) -> Result<Retrained, Blank> {
        let (coin, start) = (self.coin, self.start);
        let steps = [EXACT_STEP, self.rate];
        let step = steps[self.method];
        let destination = coin.destination(start, step);
        let stable_points = coin.stable_points();
        let nearer = |a: f64, b: f64| {
            if (b - destination).abs() < (a - destination).abs() {
                b
            } else {
                a
            }
        };
        let stable = stable_points
            .iter()
            .copied()
            .reduce(nearer)
            .filter(|_| !coin.is_stable_everywhere());
        Ok(Retrained {
            path: coin.descent_path(start, step, ROUNDS),
            fates: steps.map(|step| coin.fate(start, step)),
            step,
            stable: stable.unwrap_or(destination),
            stable_points,
            optimal: coin
                .optimal_points()
                .into_iter()
                .rev()
                .reduce(nearer)
                .unwrap_or(coin.optimal_point()),
            map: cx.stage(&map::Survey {
                base_bias: coin.base_bias,
                start,
            }),
            scenario: self,
        })
    }
}

struct Retrained {
    scenario: Forecasting,
    /// The chosen method's step size, and its path.
    step: f64,
    path: Vec<f64>,
    fates: [Fate; 2],
    stable_points: Vec<f64>,
    /// Of several stable or optimal points, those nearest to where the path goes.
    stable: f64,
    optimal: f64,
    map: Rc<Vec<Paint>>,
}

impl Retrained {
    fn now(&self) -> f64 {
        self.path[self.scenario.round]
    }

    fn loss(&self, theta: f64) -> f64 {
        self.scenario.coin.performative_risk(theta)
    }
}

impl Outcome for Retrained {
    fn sentence(&self) -> String {
        words::sentence(self)
    }

    fn readouts(&self) -> Vec<Readout<'_>> {
        readouts::readouts(self)
    }

    fn claims(&self) -> Vec<Claim> {
        claims::claims(self)
    }

    fn draw(&self, figure: &mut Figure) {
        figure::draw(self, figure);
    }

    fn rows(&self) -> Option<Rows<'_>> {
        let row = |round: usize| {
            let theta = self.path[round];
            let repay = chance(self.scenario.coin.bias(theta));
            vec![
                (round as f64).into(),
                chance(theta).into(),
                repay.into(),
                self.loss(theta).into(),
            ]
        };
        Some(Rows {
            columns: vec!["round", "forecast", "repay", "loss"],
            count: self.path.len(),
            row: Box::new(row),
        })
    }

    fn note(&self) -> Note {
        Note {
            summary: "An exact toy model; negative feedback is our addition.",
            about: "The biased coin of Perdomo, Zrnic, Mendler-Dünner and Hardt (2020). A forecast of 50% + θ makes 50% + μ + εθ repay, \
                    and the loss is the squared error. Their coin has a mirror image with the same loss, which is not drawn. \
                    The lending story, negative feedback and the limits at 0% and 100% are ours."
                .into(),
        }
    }
}

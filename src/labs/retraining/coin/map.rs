//! The phase map: where gradient descent ends, for every feedback and step size.

use super::{FEEDBACKS, Retrained};
use crate::labs::retraining::run::{METHODS, REFITS};
use crate::model::retraining::coin::{EXACT_STEP, LIMIT};
use crate::model::retraining::phase_map::{Ending, phase_map};
use crate::plot::{Dash, Figure, Handle, Ink, Paint, Rect, Scale, Setting, Side};
use crate::scenario::{Cx, Stage};

const COLUMNS: usize = 150;
const ROWS: usize = 80;
const ROUNDS: usize = 600;
/// Half a point, which the cobweb could not show.
const UNSEEN: f64 = 0.005;

#[derive(Clone, PartialEq)]
pub struct Survey {
    pub base_bias: f64,
    pub start: f64,
}

impl Stage for Survey {
    type Out = Vec<Paint>;

    fn run(&self, _: &Cx) -> Vec<Paint> {
        let middles = |from: f64, to: f64, count: usize| -> Vec<f64> {
            (0..count)
                .map(|cell| from + (to - from) * (cell as f64 + 0.5) / count as f64)
                .collect()
        };
        let feedbacks = middles(*FEEDBACKS.start(), *FEEDBACKS.end(), COLUMNS);
        let endings = phase_map(
            self.base_bias,
            self.start,
            &feedbacks,
            &middles(1.0, 0.0, ROWS),
            ROUNDS,
        );
        let paint = |&Ending { previous, last }: &Ending| {
            if (last - previous).abs() > UNSEEN {
                Ink::Line.faded(0.26)
            } else {
                Ink::Line.faded(if last.abs() > LIMIT - UNSEEN {
                    0.12
                } else {
                    0.0
                })
            }
        };
        endings.iter().map(paint).collect()
    }
}

pub fn draw(run: &Retrained, figure: &mut Figure, rect: Rect) {
    let (feedback, rate) = (run.scenario.coin.sensitivity, run.scenario.rate);
    let mut plot = figure.plot(rect, *FEEDBACKS.start()..*FEEDBACKS.end(), 0.0..1.0);
    let roomy = rect.width() > 240.0;
    plot.title(if roomy {
        "Where each step size ends"
    } else {
        "By step size"
    });
    plot.x_axis(Scale::Plain);
    plot.x_title("Feedback");
    plot.y_ticks(&[
        (0.0, "0".into()),
        (EXACT_STEP, "0.5".into()),
        (1.0, "1".into()),
    ]);
    if plot.figure.shows("multiplier") {
        plot.heat_map(COLUMNS, run.map.to_vec());
        plot.still(|plot| {
            // Beyond it the multiplier is below −1.
            let edge = plot.sample(&|feedback| {
                if feedback < 0.5 {
                    1.0 / (1.0 - feedback)
                } else {
                    f64::NAN
                }
            });
            plot.line(&edge, Ink::Strong.pen(1.5));
            let font = Ink::Strong.font();
            plot.text(
                (*FEEDBACKS.start(), 1.0),
                Side::BelowRight,
                "Oscillates",
                font,
            );
            plot.text(
                (*FEEDBACKS.start(), 0.0),
                Side::AboveRight,
                "Converges",
                font,
            );
            if roomy {
                plot.text(
                    (*FEEDBACKS.end(), 1.0),
                    Side::BelowLeft,
                    "Runs to\n0% or\n100%",
                    font,
                );
            }
        });
    }
    plot.still(|plot| {
        plot.line(
            &plot.horizontal(EXACT_STEP),
            Ink::Muted.pen(1.0).dash(Dash::Dashed),
        );
        if roomy && rect.height() > 90.0 {
            plot.text(
                (*FEEDBACKS.start(), EXACT_STEP),
                Side::AboveRight,
                METHODS[REFITS],
                Ink::Muted.font(),
            );
        }
    });
    plot.marker((feedback, run.step), Ink::Strong);
    let knob = Handle::new("rate", (feedback, rate), |(_, rate)| rate)
        .and(|(feedback, _)| Setting::new("eps", feedback));
    plot.handle(if roomy {
        knob.small().cue("Step size")
    } else {
        knob.small()
    });
    plot.on_click(|(feedback, rate)| {
        vec![Setting::new("eps", feedback), Setting::new("rate", rate)]
    });
}

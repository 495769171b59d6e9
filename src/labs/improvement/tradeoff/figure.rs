//! The frontier, beside what the measure says and what really happens.

use super::{Frontier, LAMBDA};
use crate::labs::improvement::board::NAMES;
use crate::labs::improvement::measures::{
    DEPLOYMENT_ERROR, FLIPPED_SHARE, IMPROVEMENT_RATE, Measure, TRUE_GAIN,
};
use crate::model::improvement::truth::Census;
use crate::plot::{Figure, Handle, Ink, Pen, Plot, Point, Rect, Scale, Side};
use std::ops::Range;

pub fn draw(frontier: &Frontier, figure: &mut Figure) {
    let bounds = figure.bounds().inset(0.0, 0.0, 14.0, 0.0);
    let (first, rest) = match (figure.is_narrow(), figure.is_short()) {
        (true, true) => (None, bounds),
        (true, false) => {
            let rows = bounds.rows(&[1.0, 1.25], 0.0);
            (Some(rows[0]), rows[1])
        }
        _ => {
            let columns = bounds.columns(&[1.0, 1.0], 24.0);
            (Some(columns[0]), columns[1])
        }
    };
    if let Some(rect) = first {
        trade(frontier, figure, rect.inset(44.0, 32.0, 0.0, 44.0));
    }
    let rows = rest.inset(0.0, 0.0, 0.0, 20.0).rows(&[1.0, 1.0], 0.0);
    measured(frontier, figure, rows[0].inset(44.0, 32.0, 0.0, 24.0));
    real(frontier, figure, rows[1].inset(44.0, 32.0, 0.0, 24.0));
}

fn trade(frontier: &Frontier, figure: &mut Figure, rect: Rect) {
    let place = |census: &Census| {
        let [error, rate] =
            [DEPLOYMENT_ERROR, IMPROVEMENT_RATE].map(|measure| measure.rate(census).unwrap_or(0.0));
        (error, rate)
    };
    let points: Vec<Point> = frontier.path.points.iter().map(place).collect();
    let mut plot = figure.plot(rect, 0.0..0.55, 0.0..1.0);
    plot.title("Improvement rate, at a price in errors");
    plot.x_axis(Scale::Percent);
    plot.y_axis(Scale::Percent);
    plot.x_title("Deployment error");
    plot.still(|plot| {
        plot.curve(&points, Ink::Strong.pen(2.5));
        for (census, name) in frontier.path.plain.iter().zip(&NAMES[..3]) {
            plot.marker(place(census), Ink::Muted);
            let spots = [Side::Right, Side::AboveRight, Side::BelowRight, Side::Left];
            let at = plot.frame.nudge(place(census), (3.0, 0.0));
            plot.label(name, Ink::Muted.font(), &spots.map(|side| (at, side)));
        }
        plot.label_line("Constructive", Ink::Strong.font(), &points, 0.8);
    });
    let (frame, lambdas, at) = (plot.frame, frontier.lambdas.clone(), points[frontier.here]);
    let nearest = move |pointer: Point| {
        let distance = |index: usize| {
            let (from, to) = (frame.to_pixels(pointer), frame.to_pixels(points[index]));
            libm::hypot(to.0 - from.0, to.1 - from.1)
        };
        lambdas[(0..points.len()).fold(0, |best, index| {
            if distance(index) < distance(best) {
                index
            } else {
                best
            }
        })]
    };
    plot.handle(Handle::new("lambda", at, nearest).cue(cue(frontier)));
}

fn cue(frontier: &Frontier) -> String {
    format!("λ = {}", LAMBDA.in_full(frontier.lambdas[frontier.here]))
}

fn series(frontier: &Frontier, measure: Measure) -> Vec<Point> {
    let lambdas = frontier.lambdas.iter().enumerate();
    lambdas
        .map(|(index, &lambda)| (libm::log10(lambda), frontier.rate(index, measure)))
        .collect()
}

fn against_lambda<'f, 'a>(
    frontier: &Frontier,
    figure: &'f mut Figure<'a>,
    rect: Rect,
    range: Range<f64>,
) -> Plot<'f, 'a> {
    let mut plot = figure.plot(rect, -2.0..1.0, range);
    plot.x_ticks(
        &[(-2.0, "0.01"), (-1.0, "0.1"), (0.0, "1"), (1.0, "10")]
            .map(|(at, label)| (at, label.into())),
    );
    plot.y_axis(Scale::Percent);
    plot.line(
        &plot.vertical(libm::log10(frontier.lambdas[frontier.here])),
        Pen::GUIDE,
    );
    plot
}

fn measured(frontier: &Frontier, figure: &mut Figure, rect: Rect) {
    let alone = figure.is_narrow() && figure.is_short();
    let mut plot = against_lambda(frontier, figure, rect, 0.0..1.0);
    plot.title("What the measure says");
    let (rate, flipped) = (
        series(frontier, IMPROVEMENT_RATE),
        series(frontier, FLIPPED_SHARE),
    );
    // The flipped share rises and falls with the true gain, and would give it away.
    let shows_flipped = plot.figure.shows(TRUE_GAIN.name) && plot.figure.shows(FLIPPED_SHARE.name);
    plot.still(|plot| {
        plot.curve(&rate, Ink::Strong.pen(2.0));
        plot.label_line(IMPROVEMENT_RATE.label, Ink::Strong.font(), &rate, 0.8);
        if shows_flipped {
            plot.curve(&flipped, Ink::Muted.pen(1.5).dashed());
            plot.label_line(FLIPPED_SHARE.label, Ink::Muted.font(), &flipped, 0.7);
        }
    });
    let handle = Handle::new("lambda", rate[frontier.here], |(power, _)| {
        libm::exp10(power.clamp(-2.0, 1.0))
    });
    plot.marker(rate[frontier.here], Ink::Strong);
    plot.handle(if alone {
        handle.cue(cue(frontier))
    } else {
        handle.small()
    });
}

fn real(frontier: &Frontier, figure: &mut Figure, rect: Rect) {
    let gain = series(frontier, TRUE_GAIN);
    let least = gain.iter().map(|point| point.1).fold(0.0, f64::min);
    // Coarse steps keep the axis still while the costs change.
    let range = (least * 20.0).floor() / 20.0
        ..((gain[frontier.best].1 * 1.25 * 20.0).ceil() / 20.0).max(0.05);
    let mut plot = against_lambda(frontier, figure, rect, range);
    plot.title("What really happens: the true gain");
    plot.x_title("Reward for improving, λ");
    if !plot.figure.shows(TRUE_GAIN.name) {
        return plot.text(
            (-0.5, plot.frame.y.1 / 2.0),
            Side::Centre,
            "?",
            Ink::Muted.font().sized(28.0),
        );
    }
    plot.still(|plot| {
        plot.band(&plot.horizontal(0.0), &gain, Ink::Group(0).faded(0.14));
        plot.curve(&gain, Ink::Group(0).pen(2.5));
        plot.pointer(
            plot.frame.nudge(gain[frontier.best], (0.0, -4.0)),
            Ink::Strong,
        );
    });
    plot.marker(gain[frontier.here], Ink::Group(0));
}

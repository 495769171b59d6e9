//! The network's decision surface with the responses to it, beside the course of its training.

use super::Learnt;
use super::job::STRIDE;
use crate::labs::improvement::measures::{DEPLOYMENT_ERROR, IMPROVEMENT_RATE, TEST_ERROR};
use crate::labs::improvement::plane::{axes, draw_move, features};
use crate::model::common::features::Features;
use crate::model::improvement::network::Network;
use crate::model::improvement::network::training::STEPS;
use crate::plot::{Dash, Figure, Frame, Handle, Ink, Paint, Pen, Plot, Point, Rect, Scale, Side};

/// The side of a cell of the grid on which the network is read, in pixels.
const CELL: f64 = 14.0;

pub fn draw(learnt: &Learnt, figure: &mut Figure) {
    let bounds = figure.bounds().inset(0.0, 0.0, 12.0, 0.0);
    let panels = match (figure.is_narrow(), figure.is_short()) {
        (true, true) => vec![bounds],
        (true, false) => bounds.rows(&[1.7, 1.0], 0.0),
        _ => bounds.columns(&[1.5, 1.0], 16.0),
    };
    plane(learnt, figure, panels[0].inset(46.0, 32.0, 0.0, 42.0));
    if let Some(panel) = panels.get(1) {
        course(learnt, figure, panel.inset(44.0, 32.0, 0.0, 42.0));
    }
}

fn plane(learnt: &Learnt, figure: &mut Figure, rect: Rect) {
    let (snapshot, people) = (learnt.snapshot(), &learnt.people);
    figure.people_key(
        (rect.left, 17.0),
        Ink::Group(0),
        people.len(),
        ["qualified", "not qualified"],
    );
    let mut plot = axes(
        figure,
        Frame::new(rect, -7.0..7.0, -7.0..7.0).equal_scales(),
        ["Skill", "Polish"],
    );
    plot.still(|plot| plot.crowd(people));
    surface(&mut plot, &snapshot.network);
    for (person, deed) in snapshot.drawn.iter().enumerate() {
        if let Some(to) = deed.landing() {
            draw_move(&mut plot, person, 0, people[person].at, to);
        }
    }
    // Unless someone is picked, the mover with the most polish to start from shows what a surrogate is.
    let movers = (0..people.len()).filter(|&person| snapshot.drawn[person].moves.is_some());
    let outermost = movers.reduce(|best, other| {
        if people[other].at.0 > people[best].at.0 {
            other
        } else {
            best
        }
    });
    let Some(person) = plot
        .figure
        .picked()
        .filter(|&person| person < people.len())
        .or(outermost)
    else {
        return;
    };
    let (at, [skill, polish, level]) = (
        people[person].at,
        snapshot.drawn[person].sees.map(f64::from),
    );
    let line = plot.boundary(&|(x, y)| level + skill * (y - at.1) + polish * (x - at.0));
    plot.line(&line, Ink::Group(0).pen(1.5).dashed());
    plot.ring(at, 8.0, Ink::Strong.pen(2.0));
    plot.label_line(
        "The line that the\nringed one sees",
        Ink::Group(0).font(),
        &line,
        0.85,
    );
}

/// Tints where the logit is not negative and outlines it, by cutting each cell of a grid along the
/// level 0. Whole cells are joined along their row.
fn surface(plot: &mut Plot, network: &Network) {
    let frame = plot.frame;
    let [columns, rows] =
        [frame.rect.width(), frame.rect.height()].map(|length| (length / CELL).ceil() as usize);
    let corner = |index: usize| {
        let (column, row) = (
            (index % (columns + 1)) as f64,
            (index / (columns + 1)) as f64,
        );
        let down = (frame.rect.top + row / rows as f64 * frame.rect.height()).round();
        frame.to_data((
            (frame.rect.left + column / columns as f64 * frame.rect.width()).round(),
            down,
        ))
    };
    let grid = Features::from_fn((columns + 1) * (rows + 1), 2, |index, feature| {
        features(corner(index))[feature]
    });
    let logits = network.logits(&grid);
    let mut outline = Vec::new();
    for row in 0..rows {
        let mut run = None;
        for column in 0..columns {
            let first = row * (columns + 1) + column;
            let around = [first, first + 1, first + columns + 2, first + columns + 1];
            let (mut inside, mut crossings) = (Vec::new(), Vec::new());
            for (side, &from) in around.iter().enumerate() {
                let to = around[(side + 1) % 4];
                inside.extend((logits[from] >= 0.0).then(|| corner(from)));
                if (logits[from] >= 0.0) != (logits[to] >= 0.0) {
                    let (share, start, end) = (
                        logits[from] / (logits[from] - logits[to]),
                        corner(from),
                        corner(to),
                    );
                    let crossing = (
                        start.0 + share * (end.0 - start.0),
                        start.1 + share * (end.1 - start.1),
                    );
                    inside.push(crossing);
                    crossings.push(crossing);
                }
            }
            let whole = crossings.is_empty() && !inside.is_empty();
            if whole {
                run = Some((
                    run.map_or(corner(first), |(start, _)| start),
                    corner(around[2]),
                ));
            } else {
                plot.polygon(&inside, Paint::ACCEPTED);
            }
            if let Some((start, end)) = run.take_if(|_| !whole || column + 1 == columns) {
                plot.block(start, end, Paint::ACCEPTED);
            }
            outline.extend(crossings);
        }
    }
    for piece in outline.chunks(2) {
        plot.curve(piece, Pen::RULE);
    }
    let corners = [
        (columns, Side::BelowLeft),
        (0, Side::BelowRight),
        (logits.len() - 1, Side::AboveLeft),
    ];
    if let Some((index, side)) = corners.into_iter().find(|&(index, _)| logits[index] >= 0.0) {
        plot.label("Accepted", Ink::Strong.font(), &[(corner(index), side)]);
    }
}

fn course(learnt: &Learnt, figure: &mut Figure, rect: Rect) {
    let (half, steps) = (STEPS as f64, (learnt.here * STRIDE) as f64);
    let series = |measure| -> Vec<Point> {
        let snapshots = 0..learnt.history.snapshots.len();
        snapshots
            .map(|index| ((index * STRIDE) as f64, learnt.rate(index, measure)))
            .collect()
    };
    let lines = [
        (DEPLOYMENT_ERROR, Ink::Strong.pen(2.5), Side::Below),
        (IMPROVEMENT_RATE, Ink::Strong.pen(1.5).dashed(), Side::Above),
        (
            TEST_ERROR,
            Ink::Muted.pen(1.5).dash(Dash::Dotted),
            Side::Below,
        ),
    ];
    // The untrained network may be off the scale.
    let rates = lines
        .iter()
        .flat_map(|line| series(line.0).into_iter().skip(1));
    let top = if rates.map(|point| point.1).fold(0.0, f64::max) < 0.58 {
        0.6
    } else {
        1.0
    };
    let mut plot = figure.plot(rect, 0.0..2.0 * half, 0.0..top);
    plot.x_ticks(&[0.0, half, 2.0 * half].map(|steps| (steps, steps.to_string())));
    plot.y_axis(Scale::Percent);
    plot.x_title("Steps of training");
    plot.still(|plot| {
        plot.line(&plot.vertical(half), Ink::Line.pen(1.0));
        for (middle, name) in [(0.5, "Static"), (1.5, "Constructive")] {
            let at = plot.frame.nudge((middle * half, top), (0.0, -3.0));
            plot.text(at, Side::Above, name, Ink::Strong.font().bold());
        }
        for (measure, pen, side) in lines {
            if plot.figure.shows(measure.name) {
                let points = series(measure);
                plot.curve(&points, pen);
                // Halfway through each phase, where the lines have levelled off.
                let levelled =
                    [STEPS / STRIDE / 2 + 1, 3 * STEPS / STRIDE / 2].map(|index| points.get(index));
                let spots: Vec<_> = levelled
                    .into_iter()
                    .flatten()
                    .map(|&at| (at, side))
                    .collect();
                plot.label(
                    &measure.label.replace("nt ", "nt\n"),
                    pen.paint.ink.font(),
                    &spots,
                );
            }
        }
    });
    plot.line(&plot.vertical(steps), Pen::GUIDE);
    for (measure, pen, _) in lines {
        if plot.figure.shows(measure.name) {
            plot.marker((steps, learnt.rate(learnt.here, measure)), pen.paint.ink);
        }
    }
    let knob = plot.frame.nudge((steps, top), (0.0, 14.0));
    plot.handle(Handle::new("round", knob, |(steps, _)| steps).cue(format!("Step {steps}")));
}

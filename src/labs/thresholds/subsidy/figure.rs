//! The map over subsidy and cut-off, beside what happens along the lender's path across it.

use super::Subsidised;
use super::survey::{COLUMNS, MOST_SUBSIDY, Shade};
use crate::model::thresholds::{Objective, Play};
use crate::plot::{Figure, Handle, Ink, Pen, Plot, Point, Rect, Scale, Side};
use crate::scenario::Unit;
use crate::scenario::words::LETTERS;

pub fn draw(scene: &Subsidised, figure: &mut Figure) {
    let bounds = figure.bounds();
    let (main, lesser) = match (figure.is_narrow(), figure.is_short()) {
        (true, true) => (bounds, Vec::new()),
        (true, false) => {
            let rows = bounds.rows(&[1.9, 1.0], 4.0);
            (rows[0], vec![rows[1]])
        }
        (false, short) => {
            let columns = bounds.columns(&[1.6, 1.0], 16.0);
            let weights: &[f64] = if short { &[1.0] } else { &[1.4, 1.0, 1.0] };
            (
                columns[0],
                columns[1].inset(0.0, 0.0, 0.0, 18.0).rows(weights, 8.0),
            )
        }
    };
    map(scene, figure, main.inset(54.0, 28.0, 16.0, 42.0));
    let panels: [fn(&Subsidised, &mut Figure, Rect); 3] = [welfare, burden, objective];
    for (panel, rect) in panels.into_iter().zip(lesser) {
        panel(scene, figure, rect.inset(52.0, 28.0, 16.0, 24.0));
    }
}

fn map(scene: &Subsidised, figure: &mut Figure, rect: Rect) {
    let (map, (low, high)) = (&scene.map, scene.map.cutoffs);
    let mut plot = figure.plot(rect, 0.0..MOST_SUBSIDY, low..high);
    let by_welfare = scene.scenario.shade == Shade::Welfare;
    let shows_best = plot.figure.shows("best_t");
    let shows_gains = plot.figure.shows("gain_a") && plot.figure.shows("gain_b");
    if by_welfare {
        plot.title("Who gains, against no subsidy");
    } else {
        plot.title(&format!(
            "Deeper shade, more {}",
            scene.scenario.terms.objective().0
        ));
    }
    if if by_welfare { shows_gains } else { shows_best } {
        plot.heat_map(COLUMNS, map.cells.clone());
    }
    plot.x_axis(Scale::Percent);
    plot.y_axis(Scale::Plain);
    plot.x_title("Subsidy");
    plot.y_title("Cut-off", 38.0);

    let hidden = scene.scenario.held.is_none() && !shows_best;
    let here = (
        scene.subsidy(),
        if hidden {
            scene.baseline().best.threshold
        } else {
            scene.cutoff
        },
    );
    plot.line(&[(here.0, low), here], Pen::GUIDE);
    let held = scene.scenario.held.is_some();
    plot.line(
        &[
            (0.0, here.1),
            (if held { MOST_SUBSIDY } else { here.0 }, here.1),
        ],
        if held {
            Ink::Strong.pen(1.5)
        } else {
            Pen::GUIDE
        },
    );
    plot.marker(here, Ink::Strong);
    let cue = format!("Subsidy {}", Unit::PERCENT.decimals(0).in_full(here.0));
    plot.handle(Handle::new("subsidy", here, |(subsidy, _)| subsidy).cue(cue));
    plot.handle(
        Handle::new(
            "t",
            (if here.0 < 0.06 { 0.12 } else { 0.0 }, here.1),
            |(_, cutoff)| cutoff,
        )
        .within(low, high)
        .small(),
    );

    plot.still(|plot| {
        if shows_gains {
            for (group, line) in map.break_even.iter().enumerate() {
                plot.curve(line, Ink::Group(group).pen(1.5).dashed());
            }
            for (words, places) in &map.regions {
                let spots: Vec<_> = places.iter().map(|&at| (at, Side::Centre)).collect();
                plot.label(words, Ink::Strong.font().bold(), &spots);
            }
        }
        if shows_best {
            let replies: Vec<Point> = scene
                .replies
                .iter()
                .map(|reply| (reply.subsidy, reply.best.threshold))
                .collect();
            plot.curve(&replies, Pen::RULE);
            plot.label_line("Lender’s best reply", Ink::Strong.font(), &replies, 0.8);
        }
        if shows_gains {
            // A's line often runs under the best reply, and a phone has no room to name both.
            let unnamed = usize::from(plot.figure.is_narrow());
            for (group, line) in map.break_even.iter().enumerate().skip(unnamed) {
                plot.label_line(
                    &format!("{} breaks even", LETTERS[group]),
                    Ink::Group(group).font(),
                    line,
                    [0.85, 0.6][group],
                );
            }
        }
    });
}

type Measure<'a> = &'a dyn Fn(&Play, usize) -> Option<f64>;

/// A small plot against the subsidy, on a range that holds `lines` lines and the value `anchor`.
fn frame<'f, 'a>(
    scene: &Subsidised,
    figure: &'f mut Figure<'a>,
    rect: Rect,
    lines: usize,
    measure: Measure,
    anchor: f64,
) -> Plot<'f, 'a> {
    let (mut low, mut high) = (anchor, anchor);
    for reply in scene.path.iter() {
        for value in (0..lines).filter_map(|line| measure(&reply.play, line)) {
            (low, high) = (low.min(value), high.max(value));
        }
    }
    let margin = (0.15 * (high - low)).max(0.002);
    let low = if low == 0.0 { 0.0 } else { low - margin };
    let mut plot = figure.plot(rect, 0.0..MOST_SUBSIDY, low..high + margin);
    plot.x_axis(Scale::Percent);
    plot.line(&plot.vertical(scene.subsidy()), Pen::GUIDE);
    plot
}

/// One line along the path, with a marker at the present subsidy.
fn trace(
    scene: &Subsidised,
    plot: &mut Plot,
    measure: Measure,
    line: usize,
    ink: Ink,
) -> Vec<Point> {
    let value = |play| measure(play, line).unwrap_or(f64::NAN);
    let points: Vec<Point> = scene
        .path
        .iter()
        .map(|reply| (reply.subsidy, value(&reply.play)))
        .collect();
    plot.still(|plot| plot.curve(&points, ink.pen(2.0)));
    plot.marker((scene.subsidy(), value(&scene.play)), ink);
    points
}

fn by_group(
    scene: &Subsidised,
    figure: &mut Figure,
    rect: Rect,
    title: &str,
    stem: &str,
    measure: Measure,
) {
    let groups = scene.source().groups();
    let mut plot = frame(scene, figure, rect, groups, measure, 0.0);
    plot.title(title);
    plot.y_axis(Scale::Plain);
    plot.still(|plot| plot.line(&plot.horizontal(0.0), Ink::Line.pen(1.0)));
    for (group, letter) in LETTERS[..groups].iter().enumerate() {
        if plot
            .figure
            .shows(&format!("{stem}_{}", letter.to_ascii_lowercase()))
        {
            let points = trace(scene, &mut plot, measure, group, Ink::Group(group));
            plot.still(|plot| {
                plot.label_line(
                    letter,
                    Ink::Group(group).font().bold(),
                    &points,
                    [0.9, 0.82, 0.3, 0.5][group],
                )
            });
        }
    }
}

fn welfare(scene: &Subsidised, figure: &mut Figure, rect: Rect) {
    let before = &scene.baseline().play.groups;
    by_group(
        scene,
        figure,
        rect,
        "Gain in welfare, by subsidy",
        "gain",
        &|play, group| Some(play.groups[group].welfare - before[group].welfare),
    );
}

fn burden(scene: &Subsidised, figure: &mut Figure, rect: Rect) {
    by_group(
        scene,
        figure,
        rect,
        "Burden on those who repay",
        "burden",
        &|play, group| play.groups[group].social_burden,
    );
}

fn objective(scene: &Subsidised, figure: &mut Figure, rect: Rect) {
    let measure: Measure = &|play, _| Some(play.objective);
    let mut plot = frame(
        scene,
        figure,
        rect,
        1,
        measure,
        scene.baseline().play.objective,
    );
    let (title, scale) = match scene.game.rules().objective {
        Objective::Profit { .. } => ("Profit, before the subsidy’s bill", Scale::Dollars),
        Objective::Accuracy => ("Accuracy", Scale::Percent),
    };
    plot.title(title);
    plot.y_axis(scale);
    if plot.figure.shows(scene.scenario.terms.objective().0) {
        trace(scene, &mut plot, measure, 0, Ink::Strong);
    }
}

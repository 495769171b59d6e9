//! Both runs round by round: the weight on what can be gamed, and the saw-tooth of the loss.

use super::Scored;
use super::job::Rule;
use crate::labs::retraining::run::{METHODS, REFITS, ROUNDS, STEPS};
use crate::model::retraining::fate::Fate;
use crate::plot::{
    Dash, Figure, Handle, Ink, Pen, Plot, Point, Rect, Scale, Setting, Side, text_width,
};
use std::f64::consts::LN_2;
use std::ops::Range;

const PENS: [Pen; 2] = [Ink::Strong.pen(1.5), Ink::Muted.pen(2.0).dash(Dash::Dotted)];
/// Room after the last round for the names of levels, in pixels.
const NAMES: f64 = 60.0;

/// What a rule adds to a run's line, in order.
type Heights<'a> = &'a dyn Fn(&Rule) -> Vec<f64>;

pub fn weight(scored: &Scored, figure: &mut Figure, rect: Rect) {
    let runs = &scored.runs;
    let heights = |rule: &Rule| vec![runs.weight(rule)];
    let (low, high) = extent(scored, figure, &heights);
    let unit = if scored.is_taiwan() { 0.25 } else { 1.0 };
    let range = (low / unit).floor().min(0.0) * unit..(high / unit).ceil().max(1.0) * unit;
    let keyed = !figure.is_short();
    if keyed {
        method_key(figure, (rect.left, rect.top));
    }
    let drop = if keyed { 18.0 } else { 0.0 };
    let mut plot = by_round(figure, rect, drop, range, "Weight on what can be gamed");
    level(
        &mut plot,
        "stable",
        "Stable",
        runs.weight(&runs.stable),
        -1.0,
    );
    level(
        &mut plot,
        "optimal",
        "Optimal",
        runs.weight(&runs.optimal),
        1.0,
    );
    lines(scored, &mut plot, &heights);
}

/// Swinging lines leave no room for their names, so these stand in a row that starts at a pixel.
fn method_key(figure: &mut Figure, (mut x, y): Point) {
    figure.sheet().still(|sheet| {
        for (name, pen) in METHODS.into_iter().zip(PENS) {
            sheet.line(&[(x, y), (x + 20.0, y)], pen);
            sheet.text((x + 22.0, y), Side::Right, name, Ink::Muted.font());
            x += text_width(name, Ink::Muted.font()) + 40.0;
        }
    });
}

pub fn saw_tooth(scored: &Scored, figure: &mut Figure, rect: Rect) {
    let heights = |rule: &Rule| vec![rule.promised, rule.deployed];
    let (low, high) = extent(scored, figure, &heights);
    // Few ranges, so that the axis seldom moves.
    let range = match high {
        _ if low > 0.4 && high < 0.55 => 0.4..0.55,
        _ if low > 0.3 && high < 0.8 => 0.3..0.8,
        _ => 0.0..libm::exp2(libm::log2(high.max(1.0) / 1.5).ceil()) * 1.5,
    };
    let keyed = !figure.is_short() && !figure.is_narrow();
    let key = if keyed {
        (rect.left, rect.top)
    } else {
        (rect.left + 48.0, rect.top - 18.0)
    };
    figure.people_key(key, Ink::Strong, 0, ["real", "promised"]);
    if figure.is_short() && figure.is_narrow() {
        figure.sheet().still(|sheet| {
            sheet.line(
                &[(key.0 + 148.0, key.1), (key.0 + 168.0, key.1)],
                PENS[STEPS],
            );
            sheet.text(
                (key.0 + 170.0, key.1),
                Side::Right,
                "steps",
                Ink::Muted.font(),
            );
        });
    }
    let (drop, title) = if keyed {
        (18.0, "Loss, before and after people respond")
    } else {
        (0.0, "Loss")
    };
    let mut plot = by_round(figure, rect, drop, range, title);
    level(
        &mut plot,
        "stable_loss",
        "Stable",
        scored.runs.stable.deployed,
        -1.0,
    );
    level(&mut plot, "", "Coin toss", LN_2, -1.0);
    let refits = lines(scored, &mut plot, &heights);
    for tooth in refits.chunks_exact(2) {
        plot.dot(tooth[0], 3.0, Ink::Paper.into());
        plot.ring(tooth[0], 3.0, Ink::Strong.pen(1.25));
        plot.dot(tooth[1], 3.0, Ink::Strong.into());
    }
    let round = plot
        .frame
        .nudge((scored.scenario.round as f64, plot.frame.y.0), (0.0, 2.0));
    plot.handle(Handle::new("round", round, |(round, _)| round).small());
}

/// Later rounds would give a withheld ending away.
fn last_round(scored: &Scored, figure: &Figure) -> usize {
    if figure.shows("stable") {
        ROUNDS
    } else {
        scored.scenario.round
    }
}

/// The least and the greatest height. A run of gradient steps may leave the plot.
fn extent(scored: &Scored, figure: &Figure, heights: Heights) -> (f64, f64) {
    let runs = &scored.runs;
    let (mut low, mut high) = (f64::MAX, f64::MIN);
    for method in [REFITS, STEPS] {
        for rule in (0..=last_round(scored, figure)).filter_map(|round| runs.rule(method, round)) {
            for height in heights(rule) {
                let height = if method == STEPS {
                    height.clamp(-5.0, 5.0)
                } else {
                    height
                };
                (low, high) = (low.min(height), high.max(height));
            }
        }
    }
    (low, high)
}

/// The plot starts `drop` pixels below its title, which leaves room for a key.
fn by_round<'f, 'a>(
    figure: &'f mut Figure<'a>,
    rect: Rect,
    drop: f64,
    y: Range<f64>,
    title: &str,
) -> Plot<'f, 'a> {
    let inner = rect.inset(0.0, drop, NAMES, 0.0);
    figure.sheet().still(|sheet| {
        sheet.text(
            (rect.left - 3.0, rect.top - 7.0),
            Side::AboveRight,
            title,
            Ink::Strong.font().bold(),
        );
        sheet.text(
            (inner.right + 12.0, rect.bottom + 4.0),
            Side::BelowRight,
            "Round",
            Ink::Strong.font(),
        );
    });
    let mut plot = figure.plot(inner, -0.5..ROUNDS as f64, y);
    plot.x_axis(Scale::Plain);
    plot.y_axis(Scale::Plain);
    plot.on_click(|(round, _)| vec![Setting::new("round", round)]);
    plot
}

/// A height to compare with, named beyond the last round. A crowded name moves `away`: 1 is down.
fn level(plot: &mut Plot, readout: &str, name: &str, height: f64, away: f64) {
    let end = (plot.frame.x.1, height);
    if plot.figure.shows(readout) && plot.frame.shows(end) {
        plot.line(&plot.horizontal(height), Ink::Line.pen(1.0).dashed());
        let (x, y) = plot.frame.to_pixels(end);
        let spots =
            [0.0, 6.0, 12.0, 18.0, 24.0, 30.0].map(|by| ((x + 2.0, y + away * by), Side::Right));
        plot.figure.sheet().label(name, Ink::Muted.font(), &spots);
    }
}

/// Draws each run up to this round, and faintly beyond it. Returns the refits' points so far.
fn lines(scored: &Scored, plot: &mut Plot, heights: Heights) -> Vec<Point> {
    let now = scored.scenario.round;
    let last = last_round(scored, plot.figure);
    plot.line(&plot.vertical(now as f64), Ink::Line.pen(1.0).faded(0.6));
    let [_, refits] = [STEPS, REFITS].map(|method| {
        let mut points = Vec::new();
        for (round, rule) in scored.runs.rules[method].iter().enumerate().take(last + 1) {
            points.extend(
                heights(rule)
                    .into_iter()
                    .map(|height| (round as f64, height)),
            );
            if scored.runs.fates[method] == Fate::Diverges
                && scored.runs.rule(method, round).is_none()
            {
                break;
            }
        }
        let past = points.partition_point(|point| point.0 <= now as f64);
        plot.line(&points[past - 1..], PENS[method].faded(0.3));
        points.truncate(past);
        plot.curve(&points, PENS[method]);
        if scored.now(method).is_some() {
            plot.dot(points[past - 1], 4.0, PENS[method].paint);
        }
        points
    });
    refits
}

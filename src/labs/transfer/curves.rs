//! The two error curves, their best cut-offs, and the band that the theory allows.

use super::bound::SLACK;
use super::layout::Plots;
use super::study::{Study, percent, score};
use crate::model::transfer::survey::{Rule, Survey};
use crate::plot::{Dash, Figure, Frame, Ink, Pen, Plot, Point, Rect, Scale, Side};

pub const TODAY: Pen = Ink::Muted.pen(2.0).dashed();
pub const AFTER: Pen = Ink::Strong.pen(2.5);
pub const LIMIT: Pen = Ink::Line.pen(1.1);
/// Just wide enough for labels to keep clear of it.
pub const GUIDE: Pen = Pen {
    width: 1.1,
    ..Pen::GUIDE
};

fn along(survey: &Survey, value: fn(&Rule) -> f64) -> Vec<Point> {
    survey
        .rules
        .iter()
        .map(|rule| (rule.threshold, value(rule)))
        .collect()
}

/// The axis holds both curves, unless that would flatten them around the best cut-offs.
/// It makes room for the ceiling only when the bounds are asked for.
pub fn frame(study: &Study, figure: &Figure, rect: Rect) -> Frame {
    let (naive, wise) = (&study.survey.source_best, &study.survey.induced_best);
    let errors = study.survey.rules.iter().map(Rule::worse_error);
    let mut top = errors
        .fold(0.0, f64::max)
        .min(4.0 * naive.worse_error().max(wise.worse_error()));
    if study.viewing.plots == Plots::Bounds && figure.shows("ceiling") {
        top = top.max(1.15 * naive.bounds.induced_error_upper);
    }
    Frame::new(
        rect,
        0.0..1.0,
        0.0..((top * 20.0).ceil() / 20.0).clamp(0.1, 1.0),
    )
}

/// `alone` if no panel of bounds stands with the curves.
pub fn draw(study: &Study, figure: &mut Figure, rect: Rect, alone: bool) {
    let (survey, rule) = (&*study.survey, &study.rule);
    let shows_error = figure.shows("error_after");
    let shows_curve = shows_error && figure.shows("best_after") && figure.shows("regret");
    let frame = frame(study, figure, rect);
    let mut plot = figure.on(frame);
    plot.title("Error at each cut-off");
    plot.x_axis(Scale::Plain);
    plot.y_axis(Scale::Percent);
    let (today, after) = (
        along(survey, |rule| rule.before.error()),
        along(survey, |rule| rule.after.error()),
    );
    plot.still(|plot| {
        if shows_curve {
            best(
                plot,
                "after",
                survey.induced_best.threshold,
                survey.induced_best.after.error(),
                Ink::Strong,
            );
        }
        if plot.figure.shows("best_today") {
            best(
                plot,
                "today",
                survey.source_best.threshold,
                survey.source_best.before.error(),
                Ink::Muted,
            );
        }
        plot.curve(&today, TODAY);
        if shows_curve {
            plot.curve(&after, AFTER);
            let starts_clear = after[0].1 > today[0].1 + 0.05;
            let along = if starts_clear { 0.03 } else { 0.2 };
            plot.label_line("After", Ink::Strong.font().bold(), &after, along);
        }
        plot.label_line("Today", Ink::Muted.font().bold(), &today, 0.9);
        if shows_curve && study.viewing.plots == Plots::Bounds {
            bands(plot, survey, &after);
        }
        out_of_range(plot, survey.range());
    });
    if alone && study.viewing.plots.has_bounds() && plot.figure.shows("ceiling") {
        let text = format!("Ceiling here: {}", percent(rule.bounds.induced_error_upper));
        let corner = (rect.right + 3.0, rect.top - 7.0);
        plot.figure
            .text(corner, Side::AboveLeft, &text, Ink::Muted.font());
    }
    // It ends on the curves, which leaves the room under them to labels.
    let foot = if shows_error {
        rule.before.error().min(rule.after.error())
    } else {
        0.0
    };
    plot.line(
        &[(rule.threshold, foot), (rule.threshold, frame.y.1)],
        GUIDE,
    );
    if plot.figure.shows("error_today") {
        plot.dot(
            (rule.threshold, rule.before.error()),
            3.5,
            Ink::Muted.into(),
        );
    }
    if shows_error {
        plot.marker((rule.threshold, rule.after.error()), Ink::Strong);
    }
}

fn best(plot: &mut Plot, when: &str, cutoff: f64, error: f64, ink: Ink) {
    let at = (cutoff, error);
    plot.ring(at, 6.0, ink.pen(1.5));
    let spot = |right, down, side| (plot.frame.nudge(at, (right, down)), side);
    let spots = [
        spot(0.0, 3.0, Side::Below),
        spot(-3.0, 3.0, Side::BelowLeft),
        spot(3.0, 3.0, Side::BelowRight),
        spot(0.0, -3.0, Side::Above),
        spot(3.0, -3.0, Side::AboveRight),
        spot(-3.0, -3.0, Side::AboveLeft),
        spot(4.0, 0.0, Side::Right),
        spot(-4.0, 0.0, Side::Left),
        spot(3.0, -12.0, Side::AboveRight),
        spot(-3.0, -12.0, Side::AboveLeft),
        spot(-16.0, 2.0, Side::Left),
        spot(24.0, 2.0, Side::Right),
    ];
    let name = if plot.figure.is_narrow() {
        "Best".to_owned()
    } else {
        format!("Best {when}: {}", score(cutoff))
    };
    plot.label(&name, ink.font(), &spots);
}

/// Up from the error after to its ceiling, and up from zero to the floor where there is one.
fn bands(plot: &mut Plot, survey: &Survey, after: &[Point]) {
    if plot.figure.shows("ceiling") {
        let ceiling = along(survey, |rule| rule.bounds.induced_error_upper);
        plot.band(after, &ceiling, SLACK);
        plot.line(&ceiling, LIMIT);
        plot.label_line("Ceiling", Ink::Muted.font(), &ceiling, 0.3);
    }
    if plot.figure.shows("floor")
        && !plot.figure.is_narrow()
        && survey
            .rules
            .iter()
            .any(|rule| rule.bounds.worse_error_lower > 0.025)
    {
        let floor = along(survey, |rule| rule.bounds.worse_error_lower);
        plot.line(&floor, LIMIT.dash(Dash::DashDot));
        let name = "Floor under the higher curve";
        plot.label_line(name, Ink::Muted.font(), &floor, 0.2);
    }
}

/// Hatches the cut-offs that the lender may not choose.
fn out_of_range(plot: &mut Plot, [lowest, highest]: [f64; 2]) {
    for (from, to) in [(0.0, lowest), (highest, 1.0)] {
        let top = plot.frame.y.1;
        let rect = Rect::spanning(
            plot.frame.to_pixels((from, 0.0)),
            plot.frame.to_pixels((to, top)),
        );
        if rect.width() < 8.0 {
            continue;
        }
        for stripe in 0..((rect.width() + rect.height()) / 9.0) as usize {
            let x = rect.left + 9.0 * stripe as f64;
            if let Some((a, b)) = rect.clip_segment((x, rect.top), (x - rect.height(), rect.bottom))
            {
                plot.line(
                    &[plot.frame.to_data(a), plot.frame.to_data(b)],
                    Ink::Line.pen(1.0).faded(0.22),
                );
            }
        }
        if rect.width() > 96.0 {
            plot.label(
                "Out of range",
                Ink::Muted.font(),
                &[((from.midpoint(to), top), Side::Below)],
            );
        }
    }
}

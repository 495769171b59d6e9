//! The two error curves, their best cut-offs, and the band that the theory allows.

use super::bound::SLACK;
use super::study::{Study, score};
use crate::model::transfer::survey::{Rule, Survey};
use crate::plot::{Dash, Figure, Frame, Ink, Pen, Plot, Point, Rect, Scale, Side};

pub const TODAY: Pen = Ink::Muted.pen(1.5).dashed();
pub const AFTER: Pen = Ink::Strong.pen(2.0);
pub const LIMIT: Pen = Ink::Line.pen(1.1);

fn along(survey: &Survey, value: fn(&Rule) -> f64) -> Vec<Point> {
    survey
        .rules
        .iter()
        .map(|rule| (rule.threshold, value(rule)))
        .collect()
}

/// The axis serves the two best cut-offs; far from them, curves and bands may run off the top.
pub fn frame(study: &Study, rect: Rect) -> Frame {
    let (naive, wise) = (&study.survey.source_best, &study.survey.induced_best);
    let mut top = 1.5 * naive.worse_error().max(wise.worse_error());
    if study.viewing.plots.has_bounds() {
        top = top.max(1.15 * naive.bounds.induced_error_upper);
    }
    Frame::new(
        rect,
        0.0..1.0,
        0.0..((top * 10.0).ceil() / 10.0).clamp(0.1, 1.0),
    )
}

pub fn draw(study: &Study, figure: &mut Figure, rect: Rect) {
    let (survey, rule) = (&*study.survey, &study.rule);
    let shows_error = figure.shows("error_after");
    let shows_curve = shows_error && figure.shows("best_after") && figure.shows("regret");
    let mut plot = figure.on(frame(study, rect));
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
            plot.label_line("After", Ink::Strong.font().bold(), &after, 0.12);
        }
        plot.label_line("Today", Ink::Muted.font().bold(), &today, 0.9);
        if shows_curve && study.viewing.plots.has_bounds() {
            bands(plot, survey, &after);
        }
        out_of_range(plot, survey.range());
    });
    plot.line(&plot.vertical(rule.threshold), Pen::GUIDE);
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
    ];
    let name = if plot.figure.is_narrow() {
        "Best".to_owned()
    } else {
        format!("Best {when}")
    };
    plot.label(&format!("{name}: {}", score(cutoff)), ink.font(), &spots);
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
        && survey
            .rules
            .iter()
            .any(|rule| rule.bounds.worse_error_lower > 0.025)
    {
        let floor = along(survey, |rule| rule.bounds.worse_error_lower);
        plot.line(&floor, LIMIT.dash(Dash::DashDot));
        let name = if plot.figure.is_narrow() {
            "Floor"
        } else {
            "Floor, higher curve"
        };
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

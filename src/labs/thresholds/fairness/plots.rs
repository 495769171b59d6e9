//! The plots under the applicants: the groups' rates, their ROC curves and their calibration.

use super::Judged;
use super::words::RATES;
use crate::labs::thresholds::gaps::printed;
use crate::labs::thresholds::swarm::by_score;
use crate::plot::{Figure, Ink, Plot, Point, Rect, Scale, Shape, Side, text_width};
use crate::scenario::Unit;

/// A group's own mark. Each is smaller than the last, so that level groups all show.
fn mark(plot: &mut Plot, at: Point, group: usize) {
    let (at, radius) = (plot.frame.to_pixels(at), [7.5, 4.5, 3.5, 3.0][group]);
    plot.figure.mark(
        at,
        Shape::of_group(group),
        radius + 1.2,
        Ink::Paper.into(),
        true,
    );
    plot.figure.mark(
        at,
        Shape::of_group(group),
        radius,
        Ink::Group(group).into(),
        true,
    );
}

/// A row for each rate, with the groups' marks on it and the gap between them.
pub fn rates(judged: &Judged, figure: &mut Figure, rect: Rect) {
    let ticks = if rect.height() > 200.0 { 24.0 } else { 0.0 };
    let rows = rect.inset(0.0, 0.0, 0.0, ticks).rows(&[1.0; 4], 0.0);
    for (index, (row, rate)) in rows.into_iter().zip(&RATES).enumerate() {
        let (rates, bold) = (judged.gaps().rates(rate.of), Ink::Strong.font().bold());
        let (line, track) = (
            row.top + 0.22 * row.height() + 2.0,
            row.top + 0.5 * row.height() + 10.0,
        );
        figure.sheet().still(|sheet| {
            sheet.text((row.left - 3.0, line), Side::Right, rate.heading, bold);
            sheet.text(
                (row.left + text_width(rate.heading, bold), line),
                Side::Right,
                rate.criterion,
                Ink::Muted.font(),
            );
        });
        let mut plot = figure.plot(
            Rect {
                top: track - 9.0,
                bottom: track + 9.0,
                ..row.inset(10.0, 0.0, 14.0, 0.0)
            },
            0.0..1.0,
            -1.0..1.0,
        );
        plot.still(|plot| plot.line(&plot.horizontal(0.0), Ink::Faint.pen(2.0)));
        if index == 3 && ticks > 0.0 {
            plot.x_axis(Scale::Percent);
        }
        if !plot.figure.shows(rate.readout) {
            continue;
        }
        let (gap, font) = match printed(&rates) {
            Some(gap) if gap > 0.0 => (Unit::POINTS.show(gap), Ink::Strong.font()),
            Some(_) => ("level".into(), bold),
            None => ("no rate".into(), Ink::Muted.font()),
        };
        plot.figure
            .text((row.right + 3.0, line), Side::Left, &gap, font);
        let places: Vec<Point> = rates.iter().flatten().map(|&rate| (rate, 0.0)).collect();
        plot.curve(&places, Ink::Strong.pen(2.0));
        for (group, rate) in rates.into_iter().enumerate() {
            if let Some(rate) = rate {
                mark(&mut plot, (rate, 0.0), group);
            }
        }
    }
}

/// The axes' titles are left out of a low plot.
fn is_tall(plot: &Plot) -> bool {
    plot.figure.bounds().bottom - plot.frame.rect.bottom > 40.0
}

fn name_line(judged: &Judged, plot: &mut Plot, group: usize, points: &[Point], along: f64) {
    plot.still(|plot| {
        // The first is wider, so that it shows where the groups share one curve.
        plot.line(
            points,
            Ink::Group(group).pen(if group == 0 { 3.0 } else { 1.5 }),
        );
        plot.label_line(
            judged.source().names()[group],
            Ink::Group(group).font(),
            points,
            along,
        );
    });
}

pub fn roc(judged: &Judged, figure: &mut Figure, rect: Rect) {
    let mut plot = figure.plot(rect, 0.0..1.0, 0.0..1.0);
    plot.title("ROC: repayers accepted");
    plot.x_axis(Scale::Percent);
    plot.y_axis(Scale::Percent);
    if is_tall(&plot) {
        plot.x_title("Defaulters accepted");
    }
    plot.still(|plot| plot.line(&[(0.0, 0.0), (1.0, 1.0)], Ink::Line.pen(1.0).dashed()));
    for (group, curve) in judged.background.roc_curves.iter().enumerate() {
        name_line(
            judged,
            &mut plot,
            group,
            curve,
            [0.5, 0.62, 0.75, 0.85][group],
        );
    }
    if !(plot.figure.shows("odds_gap") && plot.figure.shows("opportunity_gap")) {
        return;
    }
    for (group, table) in judged.rule.metrics.groups.iter().enumerate() {
        let Some(at) = table.false_positive_rate().zip(table.true_positive_rate()) else {
            continue;
        };
        if let Some(chance) = judged.rule.groups[group].lottery {
            // The lottery mixes a point on the curve with lending to nobody.
            let (on_curve, pen) = ((at.0 / chance, at.1 / chance), Ink::Group(group).pen(1.5));
            plot.line(&[(0.0, 0.0), on_curve], pen.dashed());
            plot.ring(on_curve, 4.0, pen);
            plot.label(
                "Inside the curve,\nby lottery",
                Ink::Strong.font(),
                &[(plot.frame.nudge(at, (8.0, 4.0)), Side::BelowRight)],
            );
        }
        mark(&mut plot, at, group);
    }
}

pub fn calibration(judged: &Judged, figure: &mut Figure, rect: Rect) {
    let source = judged.source();
    let mut plot = figure.plot(rect, 0.0..source.top(), 0.0..1.0);
    plot.title("Calibration: share who repay");
    plot.x_axis(Scale::Plain);
    plot.y_axis(Scale::Percent);
    if is_tall(&plot) {
        plot.x_title(source.axis_title());
    }
    plot.still(|plot| {
        let line = plot.horizontal(judged.market.loan_cost);
        plot.curve(&line, Ink::Muted.pen(1.0).dashed());
        plot.label(
            "Break-even",
            Ink::Muted.font(),
            &[
                (line[1], Side::BelowLeft),
                (line[0], Side::AboveRight),
                (line[1], Side::AboveLeft),
            ],
        );
        if plot.figure.shows("calibration_gap") {
            let gap = format!(
                "Gap {}",
                Unit::POINTS.show(judged.rule.metrics.gaps.calibration)
            );
            plot.label(
                &gap,
                Ink::Strong.font(),
                &[
                    ((source.top(), 0.0), Side::AboveLeft),
                    ((0.0, 1.0), Side::BelowRight),
                ],
            );
        }
    });
    for (index, group) in judged.population().groups().iter().enumerate() {
        name_line(
            judged,
            &mut plot,
            index,
            &by_score(&group.stretches(), source.top()),
            [0.45, 0.25, 0.7, 0.85][index],
        );
        if let Some(cutoff) = judged.rule.groups[index]
            .cutoff
            .filter(|cutoff| *cutoff >= 0.0)
        {
            mark(&mut plot, (cutoff, group.eta_at(cutoff)), index);
        }
    }
}

//! Each group's applicants under its own cut-off, with its confusion table.

use super::readouts::printed_cells;
use super::{CUTOFF_KEYS, Judged, Plots, plots};
use crate::labs::thresholds::swarm::{self, Swarm};
use crate::plot::{Figure, Frame, Handle, Ink, Paint, Pen, Rect, Scale, Shape, Side};
use crate::scenario::Unit;
use crate::scenario::words::group_readout;

const TABLE_WIDTH: f64 = 224.0;
const PANEL_GAP: f64 = 8.0;

pub fn draw(judged: &Judged, figure: &mut Figure) {
    let (bounds, many) = (figure.bounds(), judged.source().groups() > 2);
    let margin = swarm::margin(judged.source());
    let roomy = bounds.width() >= 760.0 && !figure.is_short();
    let plots = match judged.scenario.plots {
        Plots::All if figure.is_short() && many => {
            return applicants(judged, figure, bounds.inset(margin, 24.0, 14.0, 24.0));
        }
        Plots::All if !roomy => Plots::Rates,
        plots => plots,
    };
    let rows = bounds.rows(&[if many { 1.35 } else { 1.15 }, 1.0], 0.0);
    let (mut upper, lower) = (rows[0].inset(margin, 24.0, 14.0, 24.0), rows[1]);
    if plots == Plots::All {
        tables(
            judged,
            figure,
            Rect {
                left: bounds.right - TABLE_WIDTH,
                right: bounds.right,
                ..upper
            },
        );
        upper.right -= TABLE_WIDTH + 16.0;
    }
    applicants(judged, figure, upper);
    let plot_in = |rect: Rect| {
        rect.inset(
            44.0,
            36.0,
            14.0,
            if rect.height() > 200.0 { 42.0 } else { 24.0 },
        )
    };
    match plots {
        Plots::All => {
            let columns = lower.columns(&[1.3, 1.0, 1.05], 12.0);
            plots::rates(judged, figure, columns[0].inset(0.0, 8.0, 12.0, 0.0));
            plots::roc(judged, figure, plot_in(columns[1]));
            plots::calibration(judged, figure, plot_in(columns[2]));
        }
        Plots::Rates => plots::rates(judged, figure, lower.inset(0.0, 8.0, 6.0, 0.0)),
        Plots::Tables => {
            let table = Rect {
                left: 80.0,
                right: 80.0 + TABLE_WIDTH,
                ..lower.inset(0.0, 30.0, 0.0, 0.0)
            };
            for (group, row) in panels(judged, table).into_iter().enumerate() {
                figure.text(
                    (0.0, row.centre().1),
                    Side::Right,
                    judged.source().names()[group],
                    Ink::Group(group).font().bold(),
                );
            }
            tables(judged, figure, table);
        }
        Plots::Roc => plots::roc(judged, figure, plot_in(lower)),
        Plots::Calibration => plots::calibration(judged, figure, plot_in(lower)),
    }
}

fn panels(judged: &Judged, rect: Rect) -> Vec<Rect> {
    rect.rows(&vec![1.0; judged.source().groups()], PANEL_GAP)
}

fn applicants(judged: &Judged, figure: &mut Figure, rect: Rect) {
    let source = judged.source();
    let frame = |rect| Frame::new(rect, 0.0..source.top(), 0.0..1.0);
    let frames: Vec<Frame> = panels(judged, rect).into_iter().map(frame).collect();
    let swarm = Swarm::new(&judged.dots, &frames[0]);
    figure.on(frame(rect)).x_axis(Scale::Plain);
    swarm::key(figure, source, rect.right);
    // The second group's handle comes first, as it is the main control.
    for group in [1, 0].into_iter().chain(2..frames.len()) {
        let (mut plot, policy) = (figure.on(frames[group]), &judged.rule.groups[group]);
        swarm.draw(&mut plot, group);
        swarm::name(&mut plot, source, group);
        let cutoff = judged.cutoff(group);
        let knob = plot.frame.nudge((cutoff, 1.0), (0.0, 11.0));
        let mut handle = Handle::new(CUTOFF_KEYS[group], knob, |(score, _)| score);
        if policy.cutoff.is_some() {
            handle = handle.cue(format!("Cut-off {}", source.score(cutoff)));
        } else {
            // No cut-off is in force, so the handle only marks the nearest one.
            plot.line(&plot.vertical(cutoff), Pen::GUIDE);
        }
        plot.handle(handle);
        swarm::accepted(&mut plot, judged.population().edges(), policy);
    }
}

/// One table per group, under a heading in the 24 px above `rect`.
fn tables(judged: &Judged, figure: &mut Figure, rect: Rect) {
    let columns = rect.columns(&[1.0; 3], 2.0);
    figure.sheet().still(|sheet| {
        for (column, heading) in columns[1..].iter().zip(["Rejected", "Accepted"]) {
            sheet.text(
                (column.centre().0, rect.top - 16.0),
                Side::Centre,
                heading,
                Ink::Muted.font(),
            );
        }
    });
    for (group, panel) in panels(judged, rect).into_iter().enumerate() {
        // Three cells give the fourth away, and the tables together give the gaps and the profit.
        let cells = ["tp", "fp", "tn", "fn", "accepted"].map(|stem| group_readout(stem, group));
        let shown = figure.shows_all(&["parity_gap", "opportunity_gap", "profit"])
            && cells.iter().all(|cell| figure.shows(cell));
        let ink = Ink::Group(group);
        let [true_positive, false_positive, true_negative, false_negative] =
            printed_cells(&judged.rule.metrics.groups[group]);
        let lines = [
            ("Repay", [false_negative, true_positive]),
            ("Default", [true_negative, false_positive]),
        ];
        for (line, (row, (name, cells))) in panel
            .rows(&[1.0; 2], 2.0)
            .into_iter()
            .zip(lines)
            .enumerate()
        {
            let (mut sheet, middle) = (figure.sheet(), row.centre().1);
            sheet.still(|sheet| {
                sheet.figure.mark(
                    (row.left + 6.0, middle),
                    Shape::of_group(group),
                    4.0,
                    ink.into(),
                    line == 0,
                );
                sheet.text(
                    (row.left + 12.0, middle),
                    Side::Right,
                    name,
                    Ink::Muted.font(),
                );
                sheet.block(
                    (columns[2].left, row.top),
                    (columns[2].right, row.bottom),
                    Paint::ACCEPTED,
                );
                sheet.line(
                    &[(row.left, row.bottom), (row.right, row.bottom)],
                    if line == 0 { Ink::Faint } else { Ink::Line }.pen(1.0),
                );
            });
            for (column, share) in columns[1..].iter().zip(cells) {
                let text = if shown {
                    Unit::PERCENT.show(share)
                } else {
                    "?".into()
                };
                sheet.text(
                    (column.right - 8.0, middle),
                    Side::Left,
                    &text,
                    ink.font().bold(),
                );
                if shown && row.height() > 34.0 {
                    // The bar lets the eye compare cells without reading them.
                    let (right, length) = (column.right - 12.0, share * (column.width() - 16.0));
                    sheet.block(
                        (right - length, middle + 10.0),
                        (right, middle + 14.0),
                        ink.faded(0.55),
                    );
                }
            }
        }
    }
}

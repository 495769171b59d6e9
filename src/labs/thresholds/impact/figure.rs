//! The outcome curve with the policies riding on it, under the group that it describes.

use super::{CHANGE, Lent};
use crate::labs::thresholds::policies::Policy;
use crate::labs::thresholds::swarm::{self, Swarm};
use crate::plot::{Figure, Frame, Handle, Ink, Pen, Plot, Point, Rect, Scale, Side};
use crate::scenario::Unit;
use std::rc::Rc;

/// The height of one policy's label.
const RUNG: f64 = 18.0;

pub fn draw(lent: &Lent, figure: &mut Figure) {
    let mut rect = figure
        .bounds()
        .inset(swarm::margin(lent.source()).max(52.0), 0.0, 18.0, 42.0);
    if !figure.is_short() {
        let bottom = (0.22 * figure.bounds().height()).round();
        applicants(
            lent,
            figure,
            Rect {
                top: 24.0,
                bottom,
                ..rect
            },
        );
        rect.top = bottom + 36.0;
    }
    outcome_curve(lent, figure, rect.inset(0.0, 5.0 * RUNG + 4.0, 0.0, 0.0));
}

fn applicants(lent: &Lent, figure: &mut Figure, rect: Rect) {
    let (source, group) = (lent.source(), lent.scenario.group);
    let frame = Frame::new(rect, 0.0..source.top(), 0.0..1.0);
    swarm::key(figure, source, rect.right);
    let mut plot = figure.on(frame);
    plot.x_axis(Scale::Plain);
    Swarm::new(&[Rc::clone(&lent.dots)], &frame).draw_as(&mut plot, 0, group);
    swarm::accepted(&mut plot, lent.market.population.edges(), &lent.treatment);
    swarm::name(&mut plot, source, group);
}

fn outcome_curve(lent: &Lent, figure: &mut Figure, rect: Rect) {
    let (curve, ink) = (&lent.curve, Ink::Group(lent.scenario.group));
    let points: Vec<Point> = curve
        .points
        .iter()
        .map(|point| (point.rate, point.impact))
        .collect();
    // A long fall would flatten the hump, which is the point, so the curve may leave by the bottom.
    let lowest = points.iter().map(|&(_, impact)| impact).fold(0.0, f64::min);
    let size = curve.peak.impact.max(-0.1 * lowest).max(1.0);
    let range = (1.1 * lowest).clamp(-2.6 * size, -0.3 * size)..1.25 * size;
    let mut plot = figure.plot(rect, 0.0..1.0, range);
    plot.x_axis(Scale::Percent);
    plot.y_axis(Scale::Plain);
    plot.x_title(&format!("Share of {} given a loan", lent.applicants()));
    plot.y_title("Change in mean score", 38.0);

    let shown = ["impact", "peak_rate", "harm_rate"]
        .iter()
        .all(|readout| plot.figure.shows(readout));
    plot.still(|plot| {
        plot.line(&plot.horizontal(0.0), Ink::Line.pen(1.0));
        if shown {
            let side = |clamp: fn(f64, f64) -> f64| -> Vec<Point> {
                points
                    .iter()
                    .map(|&(rate, impact)| (rate, clamp(impact, 0.0)))
                    .collect()
            };
            plot.band(&plot.horizontal(0.0), &side(f64::max), ink.faded(0.16));
            plot.band(
                &plot.horizontal(0.0),
                &side(f64::min),
                Ink::Muted.faded(0.13),
            );
            plot.curve(&points, ink.pen(2.5));
        }
    });
    if shown {
        policies(lent, &mut plot);
    }

    let (rate, shows_impact) = (lent.table.rate(), plot.figure.shows("impact"));
    let here = (
        rate,
        if shows_impact {
            lent.impact()
                .max(plot.frame.nudge((0.0, plot.frame.y.0), (0.0, -12.0)).1)
        } else {
            0.0
        },
    );
    plot.line(&[(rate, 0.0), here], Pen::GUIDE);
    plot.marker(here, Ink::Strong);
    let cue = if shows_impact {
        CHANGE.signed(lent.impact())
    } else {
        Unit::PERCENT.show(rate)
    };
    plot.handle(Handle::new("rate", here, |(rate, _)| rate).cue(cue));
    if shown {
        plot.still(|plot| regions(lent, plot));
    }
}

fn regions(lent: &Lent, plot: &mut Plot) {
    let curve = &lent.curve;
    if curve.peak.rate > 0.0 {
        let foot = (curve.peak.rate, 0.0);
        let ink = Ink::Group(lent.scenario.group);
        plot.line(
            &[foot, (curve.peak.rate, curve.peak.impact)],
            ink.pen(1.0).dashed(),
        );
        let words = format!(
            "Scores rise,\nmost at {}",
            Unit::PERCENT.show(curve.peak.rate)
        );
        plot.label(
            &words,
            ink.font(),
            &[
                (foot, Side::BelowLeft),
                (foot, Side::Below),
                (foot, Side::AboveLeft),
            ],
        );
    }
    if let Some(harm) = curve.harm_rate {
        let words = format!("Harm begins\nat {}", Unit::PERCENT.show(harm));
        plot.label(
            &words,
            Ink::Strong.font(),
            &[((1.0, 0.0), Side::BelowLeft), ((1.0, 0.0), Side::AboveLeft)],
        );
    }
}

/// Each policy is a dot with a flag above the plot. Flags step down in the direction that they
/// fly, so that none crosses another's pole.
fn policies(lent: &Lent, plot: &mut Plot) {
    let place = |policy| {
        let table = lent.under(policy)?;
        Some((policy, table.rate(), lent.scenario.change.impact(table)))
    };
    let places: Vec<(Policy, f64, f64)> = Policy::ALL.into_iter().filter_map(place).collect();
    let (frame, leftwards) = (
        plot.frame,
        places.iter().map(|place| place.1).sum::<f64>() > 0.5 * places.len() as f64,
    );
    for (index, &(policy, rate, impact)) in places.iter().enumerate() {
        if !plot.figure.shows(&format!("impact_{}", policy.key())) {
            continue;
        }
        let behind = |other: &usize| ((places[*other].1, *other) < (rate, index)) != leftwards;
        let rung = (0..places.len())
            .filter(|other| *other != index)
            .filter(behind)
            .count();
        let (x, y) = frame.to_pixels((rate, impact.max(frame.y.0)));
        let top = frame.rect.top - (places.len() - rung) as f64 * RUNG;
        let name = if plot.figure.is_narrow() {
            policy.short_label()
        } else {
            policy.label()
        };
        let font = if lent.scenario.policy == Some(policy) {
            Ink::Strong.font().bold()
        } else {
            Ink::Muted.font()
        };
        plot.figure.sheet().still(|sheet| {
            sheet.line(&[(x, top - 2.0), (x, y)], Ink::Line.pen(1.0));
            sheet.dot((x, y), 5.5, Ink::Paper.into());
            sheet.dot((x, y), 4.0, Ink::Strong.into());
            let side = if leftwards { Side::Left } else { Side::Right };
            sheet.text(
                (x, top + 5.0),
                side,
                &format!("{} {}", name, CHANGE.signed(impact)),
                font,
            );
        });
    }
}

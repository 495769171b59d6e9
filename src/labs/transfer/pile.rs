//! A population as a density: solid for those who would repay, pale for the rest.

use super::curves::TODAY;
use super::study::percent;
use crate::model::transfer::histogram::Histogram;
use crate::plot::{Figure, Ink, Pen, Plot, Point, Side, text_width};

const SOLID: f64 = 0.7;
const PALE: f64 = 0.14;
/// More bins than this are joined through their middles, and fewer are drawn as steps.
const MOST_STEPS: usize = 60;

/// Masses on equal bins across the plot, as heights whose mean is 1 for a whole population.
fn outline(plot: &Plot, masses: &[f64]) -> Vec<Point> {
    let ((from, to), bins) = (plot.frame.x, masses.len() as f64);
    let mut points = Vec::new();
    for (bin, mass) in masses.iter().enumerate() {
        let at = |offset: f64| {
            (
                from + (to - from) * (bin as f64 + offset) / bins,
                (mass * bins).min(plot.frame.y.1),
            )
        };
        if masses.len() <= MOST_STEPS || bin == 0 || bin + 1 == masses.len() {
            points.extend([at(0.0), at(1.0)]);
        } else {
            points.push(at(0.5));
        }
    }
    points
}

pub fn draw(plot: &mut Plot, population: &Histogram, group: usize) {
    let (ink, masses) = (Ink::Group(group), population.score_masses());
    let (everyone, repay) = (outline(plot, &masses), outline(plot, &population.positive));
    plot.band(&repay, &everyone, ink.faded(PALE));
    plot.band(&plot.horizontal(0.0), &repay, ink.faded(SOLID));
    plot.curve(&everyone, ink.pen(1.2));
    name_spikes(plot, &masses, ink);
}

/// Today's outline, over the population that it became.
pub fn ghost(plot: &mut Plot, today: &Histogram) {
    plot.line(
        &outline(plot, &today.score_masses()),
        Pen {
            width: 1.2,
            ..TODAY
        },
    );
}

/// Says how many stand in the bins that are too tall for the plot, on each half of it.
fn name_spikes(plot: &mut Plot, masses: &[f64], ink: Ink) {
    let ((from, to), top, bins) = (plot.frame.x, plot.frame.y.1, masses.len());
    for (half, side) in [
        (0..bins / 2, Side::BelowRight),
        (bins / 2..bins, Side::BelowLeft),
    ] {
        let tall: Vec<usize> = half
            .filter(|&bin| masses[bin] * bins as f64 > top * 1.001)
            .collect();
        let share: f64 = tall.iter().map(|&bin| masses[bin]).sum();
        let words = if plot.frame.rect.width() < 400.0 {
            ""
        } else {
            " in the spike"
        };
        let (edge, inwards, text) = match (&tall[..], side) {
            ([.., last], Side::BelowRight) => {
                (last + 1, 1.0, format!("← {}{words}", percent(share)))
            }
            ([first, ..], _) => (*first, -1.0, format!("{}{words} →", percent(share))),
            _ => continue,
        };
        let at = (from + (to - from) * edge as f64 / bins as f64, top);
        let spots =
            [4.0, 16.0, 32.0, 56.0].map(|gap| (plot.frame.nudge(at, (inwards * gap, 0.0)), side));
        plot.label(&text, ink.font().sized(13.0), &spots);
    }
}

/// Explains the two tints, along the top of the figure.
pub fn key(figure: &mut Figure, ink: Ink) {
    figure.sheet().still(|sheet| {
        let (mut x, font) = (2.0, Ink::Muted.font());
        for (text, opacity) in [("would repay", SOLID), ("would default", 1.5 * PALE)] {
            sheet.block((x, 3.0), (x + 10.0, 13.0), ink.faded(opacity));
            sheet.text((x + 11.0, 8.0), Side::Right, text, font);
            x += text_width(text, font) + 30.0;
        }
    });
}

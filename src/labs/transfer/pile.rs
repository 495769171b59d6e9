//! A population as a density: solid for those who would repay, pale for the rest.

use super::curves::TODAY;
use super::study::{percent, score};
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

/// Where bins are too tall for the plot, says how many stand from there to the nearer end.
fn name_spikes(plot: &mut Plot, masses: &[f64], ink: Ink) {
    let ((from, to), top, bins) = (plot.frame.x, plot.frame.y.1, masses.len());
    let tall = |bin: &usize| masses[*bin] * bins as f64 > top * 1.001;
    let [below, above] = if plot.figure.is_narrow() {
        ["<", "≥"]
    } else {
        ["below", "from"]
    };
    let low = (0..bins / 2)
        .rfind(tall)
        .map(|bin| (bin + 1, &masses[..=bin], below, 1.0, Side::BelowRight));
    let high = (bins / 2..bins)
        .find(tall)
        .map(|bin| (bin, &masses[bin..], above, -1.0, Side::BelowLeft));
    for (edge, beyond, word, inwards, side) in low.into_iter().chain(high) {
        let edge = from + (to - from) * edge as f64 / bins as f64;
        let text = format!("{} {word} {}", percent(beyond.iter().sum()), score(edge));
        let spots = [0.01, 0.04, 0.08, 0.14, 0.2]
            .map(|gap| ((edge + inwards * gap * (to - from), top), side));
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

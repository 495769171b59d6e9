//! Axes, grids and titles. They go on the still layer and stand outside the plot's rectangle.

use super::{Ink, Op, Plot, Point, Side};
use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

/// How an axis writes its values.
#[derive(Clone, Copy)]
pub enum Scale {
    Plain,
    /// Shares, times 100.
    Percent,
    /// Money per $100 at stake.
    Dollars,
}

/// At most `most` round values within a range, with the shortest labels that tell them apart.
fn ticks((from, to): (f64, f64), most: f64, scale: Scale) -> Vec<(f64, String)> {
    let (prefix, factor, suffix) = match scale {
        Scale::Plain => ("", 1.0, ""),
        Scale::Percent => ("", 100.0, "%"),
        Scale::Dollars => ("$", 100.0, ""),
    };
    let range = RangedCoordf64::from(from.min(to) * factor..from.max(to) * factor);
    let values = range.key_points(most.clamp(3.0, 7.0) as usize);
    let exact = |decimals: &usize| {
        let unit = libm::exp10(*decimals as f64);
        values
            .iter()
            .all(|value| (value * unit - (value * unit).round()).abs() < 1e-6)
    };
    let decimals = (0..8).find(exact).unwrap_or(8);
    let label = |value: f64| {
        let sign = if value < -1e-12 { "−" } else { "" };
        format!("{sign}{prefix}{:.decimals$}{suffix}", value.abs())
    };
    values
        .iter()
        .map(|&value| (value / factor, label(value)))
        .collect()
}

impl Plot<'_, '_> {
    fn rule_still(&mut self, from: Point, to: Point, ink: Ink) {
        self.figure.drawing.still.push(Op::Line {
            points: vec![from, to],
            pen: ink.pen(1.0),
        });
    }

    /// The line along the bottom, without ticks.
    pub fn baseline(&mut self) {
        let rect = self.frame.rect;
        self.rule_still(
            (rect.left, rect.bottom),
            (rect.right, rect.bottom),
            Ink::Line,
        );
    }

    /// Ticks below the plot, in 24 px.
    pub fn x_axis(&mut self, scale: Scale) {
        self.x_ticks(&ticks(
            self.frame.x,
            self.frame.rect.width() / 56.0 + 1.0,
            scale,
        ));
    }

    /// Ticks of the view's own choosing, as for a logarithmic scale.
    pub fn x_ticks(&mut self, ticks: &[(f64, String)]) {
        self.baseline();
        let bottom = self.frame.rect.bottom;
        for (value, label) in ticks {
            let (x, _) = self.frame.to_pixels((*value, 0.0));
            self.rule_still((x, bottom), (x, bottom + 4.0), Ink::Line);
            self.still(|plot| {
                plot.figure
                    .text((x, bottom + 3.0), Side::Below, label, Ink::Muted.font())
            });
        }
    }

    /// Grid lines, labelled in up to 48 px on the left.
    pub fn y_axis(&mut self, scale: Scale) {
        self.y_ticks(&ticks(
            self.frame.y,
            self.frame.rect.height() / 32.0 + 1.0,
            scale,
        ));
    }

    pub fn y_ticks(&mut self, ticks: &[(f64, String)]) {
        let rect = self.frame.rect;
        for (value, label) in ticks {
            let (_, y) = self.frame.to_pixels((0.0, *value));
            if y < rect.bottom - 1.0 {
                self.rule_still((rect.left, y), (rect.right, y), Ink::Faint);
            }
            self.still(|plot| {
                plot.figure
                    .text((rect.left - 2.0, y), Side::Left, label, Ink::Muted.font())
            });
        }
    }

    /// Names the x axis below its ticks; with them it takes 42 px.
    pub fn x_title(&mut self, title: &str) {
        let at = (self.frame.rect.right, self.frame.rect.bottom + 22.0);
        self.still(|plot| {
            plot.figure.text(
                (at.0 + 3.0, at.1),
                Side::BelowLeft,
                title,
                Ink::Strong.font(),
            )
        });
    }

    /// Names the y axis sideways, `offset` pixels left of the plot.
    pub fn y_title(&mut self, title: &str, offset: f64) {
        let at = (self.frame.rect.left - offset, self.frame.rect.centre().1);
        self.still(|plot| plot.figure.upright_text(at, title, Ink::Strong.font()));
    }

    /// A heading in the 28 px above the plot.
    pub fn title(&mut self, title: &str) {
        let at = (self.frame.rect.left - 3.0, self.frame.rect.top - 7.0);
        self.still(|plot| {
            plot.figure
                .text(at, Side::AboveRight, title, Ink::Strong.font().bold())
        });
    }
}

#[cfg(test)]
mod tests {
    use super::{Scale, ticks};

    #[test]
    fn ticks_are_round_and_share_their_decimals() {
        let labels = |range, scale| {
            ticks(range, 6.0, scale)
                .into_iter()
                .map(|(_, label)| label)
                .collect::<Vec<_>>()
        };
        assert_eq!(
            labels((0.0, 1.0), Scale::Plain),
            ["0.0", "0.2", "0.4", "0.6", "0.8", "1.0"]
        );
        assert_eq!(
            labels((0.0, 0.25), Scale::Percent),
            ["0%", "5%", "10%", "15%", "20%", "25%"]
        );
        assert_eq!(
            labels((-0.06, 0.12), Scale::Dollars),
            ["−$5", "$0", "$5", "$10"]
        );
    }
}

//! Where the panels stand, and the cut-off that runs through the two piles of applicants.

use super::study::score;
use crate::plot::{Figure, Font, Frame, Handle, Ink, Paint, Pen, Rect, Scale, Side};

/// What is drawn with the applicants.
#[derive(Clone, Copy, PartialEq)]
pub enum Plots {
    All,
    Curves,
    Bounds,
    Model,
}

impl Plots {
    pub fn has_bounds(self) -> bool {
        matches!(self, Self::All | Self::Bounds)
    }
}

/// Room for the names of the piles and for the curves' ticks.
const MARGIN: f64 = 48.0;
/// Of the height, for the piles and the curves.
const SHARES: [f64; 2] = [1.0, 1.04];
const COLUMN: f64 = 256.0;

pub struct Layout {
    /// Two populations on one scale of score and one of density.
    pub piles: [Frame; 2],
    pub curves: Option<Rect>,
    /// The world's own panel, with room for its heading and axes.
    pub model: Option<Rect>,
    pub ladder: Option<Rect>,
}

impl Layout {
    /// `tallest` is the greatest density that each pile has to hold.
    pub fn new(figure: &Figure, plots: Plots, tallest: [f64; 2]) -> Self {
        let gap = if figure.is_short() { 6.0 } else { 14.0 };
        let mut main = figure.bounds().inset(0.0, 0.0, 12.0, 0.0);
        let (mut model, mut ladder) = (None, None);
        // Where there is room for just one more panel, it is this one.
        let mut only = |rect| match plots {
            Plots::Bounds => ladder = Some(rect),
            _ => model = Some(rect),
        };
        let beside = main.width() >= 680.0;
        if plots != Plots::Curves && beside {
            let column = Rect {
                left: main.right - COLUMN,
                ..main
            };
            main.right = column.left - 36.0;
            if plots == Plots::All && !figure.is_short() {
                let rows = column.rows(&SHARES, gap);
                model = Some(rows[0]);
                // Level with the curves' heading.
                ladder = Some(rows[1].inset(0.0, 4.0, 0.0, 0.0));
            } else {
                let most = if plots == Plots::Bounds { 460.0 } else { 400.0 };
                only(Rect {
                    bottom: column.bottom.min(most),
                    ..column
                });
            }
        } else if plots != Plots::Curves && !figure.is_short() {
            let rows = main.rows(&[2.4, 1.0], 10.0);
            main = rows[0];
            only(rows[1]);
        } else if matches!(plots, Plots::Bounds | Plots::Model) {
            let rows = main.rows(&[1.0, 1.1], 8.0);
            only(rows[1]);
            let piles = piles(rows[0], tallest);
            return Self {
                piles,
                curves: None,
                model,
                ladder,
            };
        }
        let rows = main.rows(&SHARES, if figure.is_narrow() { 6.0 } else { gap });
        Self {
            piles: piles(rows[0], tallest),
            curves: Some(rows[1].inset(MARGIN, 30.0, 0.0, 24.0)),
            model,
            ladder,
        }
    }

    fn both(&self) -> Frame {
        let rect = Rect {
            top: self.piles[0].rect.top,
            ..self.piles[1].rect
        };
        Frame::new(rect, 0.0..1.0, 0.0..1.0)
    }

    pub fn name_piles(&self, figure: &mut Figure, font: &dyn Fn(usize) -> Font, names: [&str; 2]) {
        for (index, pile) in self.piles.iter().enumerate() {
            let mut plot = figure.on(*pile);
            let at = pile.nudge((0.0, 0.0), (-2.0, -9.0));
            plot.baseline();
            plot.still(|plot| plot.text(at, Side::Left, names[index], font(index).bold()));
        }
        figure.on(self.both()).x_axis(Scale::Plain);
        let corner = (self.both().rect.right + 4.0, 8.0);
        figure
            .sheet()
            .still(|sheet| sheet.text(corner, Side::Left, "Score →", Ink::Muted.font()));
    }

    pub fn tint(&self, figure: &mut Figure, cutoff: f64) {
        // It reaches up behind the handle and the word "Accepted".
        let both = self.both();
        let (left, bottom) = both.to_pixels((cutoff, 0.0));
        let corner = (both.rect.right, both.rect.top - 21.0);
        figure
            .sheet()
            .block((left, bottom), corner, Paint::ACCEPTED);
    }

    /// `held` if the control asks for a cut-off beyond those allowed.
    pub fn cutoff(&self, figure: &mut Figure, cutoff: f64, held: bool) {
        let both = self.both();
        let mut plot = figure.on(both);
        plot.curve(&plot.vertical(cutoff), Pen::RULE);
        let knob = Handle::new(
            "t",
            both.nudge((cutoff, 1.0), (0.0, -10.0)),
            |(score, _)| score,
        );
        let name = if held { "Held at" } else { "Cut-off" };
        plot.handle(knob.cue(format!("{name} {}", score(cutoff))));
        if both.to_pixels((cutoff, 0.0)).0 < both.rect.right - 80.0 {
            plot.label(
                "Accepted",
                Ink::Strong.font(),
                &[(both.nudge((1.0, 1.0), (-2.0, 2.0)), Side::AboveLeft)],
            );
        }
    }
}

fn piles(room: Rect, tallest: [f64; 2]) -> [Frame; 2] {
    let rows = room.inset(MARGIN, 42.0, 0.0, 24.0).rows(&tallest, 8.0);
    [0, 1].map(|index| Frame::new(rows[index], 0.0..1.0, 0.0..tallest[index]))
}

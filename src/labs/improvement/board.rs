//! The four trainers side by side: a column each, and a row of bars for each measure.

use super::measures::Measure;
use crate::model::improvement::trainers::Trainer;
use crate::plot::{Figure, Font, Ink, Rect, Setting, Side};
use crate::scenario::{Form, control};

/// In the order of [`Trainer::ALL`].
pub const NAMES: [&str; 4] = [
    "Static",
    "Drop features",
    "Manipulation-proof",
    "Constructive",
];
pub const IN_PROSE: [&str; 4] = [
    "the static rule",
    "the drop-features rule",
    "the manipulation-proof rule",
    "the constructive rule",
];
const STACKED: [&str; 4] = [
    "Static",
    "Drop\nfeatures",
    "Manipulation-\nproof",
    "Constructive",
];
const GLOSSES: [&str; 4] = [
    "expects no response",
    "ignores the manipulable",
    "expects every move",
    "rewards improvement",
];
/// The options of the choice of a rule, the default first.
const KEYS: [(&str, Trainer); 4] = [
    ("constructive", Trainer::ConstructiveAdaptation),
    ("static", Trainer::Static),
    ("drop", Trainer::DropFeatures),
    ("proof", Trainer::ManipulationProof),
];

pub fn read_focus(form: &mut Form) -> Trainer {
    let help = "Whose numbers stand beside the figure. Clicking a column chooses it too.";
    let options = KEYS.map(|(key, trainer)| (key, NAMES[trainer as usize], trainer));
    form.choice(control("rule", "Numbers for", help).front(4), &options)
}

/// Fills a figure from the top down.
pub struct Board {
    /// What is left.
    pub area: Rect,
    pub gutter: f64,
    focus: usize,
    pub size: f64,
}

impl Board {
    pub fn new(figure: &Figure, focus: Trainer) -> Self {
        let (gutter, size) = if figure.is_narrow() {
            (0.0, 12.0)
        } else {
            (164.0, 14.0)
        };
        Self {
            area: figure.bounds(),
            gutter,
            focus: focus as usize,
            size,
        }
    }

    pub fn font(&self, ink: Ink) -> Font {
        ink.font().sized(self.size)
    }

    pub fn take(&mut self, height: f64) -> Rect {
        let strip = Rect {
            bottom: self.area.top + height,
            ..self.area
        };
        self.area.top = strip.bottom;
        strip
    }

    pub fn columns(&self, strip: Rect) -> Vec<Rect> {
        let pad = if self.gutter > 0.0 { 8.0 } else { 3.0 };
        strip
            .inset(self.gutter + pad, 0.0, pad, 0.0)
            .columns(&[1.0; 4], 2.0 * pad)
    }

    /// Names the columns, which run down to `bottom` and can be clicked.
    pub fn head(&mut self, figure: &mut Figure, bottom: f64) {
        let wide = self.gutter > 0.0;
        let (glossed, top) = (wide && figure.bounds().width() > 780.0, self.area.top);
        let strip = self.take(if wide { 44.0 } else { 34.0 });
        for (index, column) in self.columns(strip).into_iter().enumerate() {
            let pad = if wide { -7.0 } else { -3.0 };
            let whole = Rect { bottom, ..column }.inset(pad, 0.0, pad, 0.0);
            let mut plot = figure.plot(whole, 0.0..1.0, 0.0..1.0);
            plot.on_click(move |_| vec![Setting::new("rule", ((index + 1) % 4) as f64)]);
            plot.still(|plot| {
                if index == self.focus {
                    let mut outline = whole.inset(0.5, 0.5, 0.5, 0.5).corners().to_vec();
                    outline.push(outline[0]);
                    plot.figure.sheet().line(&outline, Ink::Line.pen(1.0));
                }
                let (name, at) = (
                    if glossed {
                        NAMES[index]
                    } else {
                        STACKED[index]
                    },
                    (column.left - 3.0, top + 1.0),
                );
                let font = self.font(Ink::Strong);
                plot.figure.text(
                    at,
                    Side::BelowRight,
                    name,
                    if wide { font.bold() } else { font },
                );
                if glossed {
                    let gloss = Ink::Muted.font().sized(13.0);
                    plot.figure
                        .text((at.0, at.1 + 17.0), Side::BelowRight, GLOSSES[index], gloss);
                }
            });
        }
    }

    fn ink(&self, column: usize) -> Ink {
        if column == self.focus {
            Ink::Strong
        } else {
            Ink::Line
        }
    }

    /// One measure on one scale, the best in bold. `samples` are drawn as dots under each bar.
    pub fn measure(
        &mut self,
        figure: &mut Figure,
        height: f64,
        measure: &Measure,
        values: [Option<f64>; 4],
        samples: &dyn Fn(usize) -> Vec<f64>,
    ) {
        let (mut strip, unit, wide) = (self.take(height), measure.unit(), self.gutter > 0.0);
        let (title, gloss) = (
            self.font(Ink::Strong).bold(),
            Ink::Muted.font().sized(self.size.min(13.0)),
        );
        // Without a gutter the title stands over the bars, and any spare height goes above it.
        if !wide {
            strip.top = strip.top.max(strip.bottom - 44.0);
        }
        let middle = strip.centre().1;
        figure.sheet().still(|sheet| {
            if wide {
                sheet.text((-4.0, middle - 8.0), Side::Right, measure.label, title);
                sheet.text((-4.0, middle + 8.0), Side::Right, measure.gloss, gloss);
            } else {
                sheet.text(
                    (-1.0, strip.top + 8.0),
                    Side::Right,
                    &format!("{}: {}", measure.label, measure.gloss),
                    gloss,
                );
            }
        });
        strip.top += if wide { 0.0 } else { 14.0 };
        let known = || values.iter().flatten().copied();
        let (least, most) = (
            known().fold(f64::MAX, f64::min),
            known().fold(f64::MIN, f64::max),
        );
        let best = unit.round(if measure.name.ends_with("error") {
            least
        } else {
            most
        });
        let top = if most.max(-least) <= measure.scale {
            measure.scale
        } else {
            1.0
        };
        for (index, column) in self.columns(strip).into_iter().enumerate() {
            let value = values[index].filter(|_| {
                figure.shows(measure.name)
                    && (index != Trainer::Static as usize || figure.shows(&measure.static_name()))
            });
            let (text, font) = (
                value.map_or("?".into(), |value| unit.show(value)),
                self.font(Ink::Strong),
            );
            let font = if value.is_some_and(|value| unit.round(value) == best) {
                font.bold()
            } else {
                font
            };
            let middle = column.centre().1;
            figure.text((column.left - 4.0, middle - 6.0), Side::Right, &text, font);
            let track = Rect {
                top: middle + 3.0,
                bottom: middle + if wide { 11.0 } else { 8.0 },
                ..column
            };
            let mut plot = figure.plot(track, if least < 0.0 { -top } else { 0.0 }..top, 0.0..1.0);
            plot.still(|plot| plot.block((-top, 0.0), (top, 1.0), Ink::Faint.faded(0.7)));
            let Some(value) = value else { continue };
            plot.block((0.0, 0.0), (value, 1.0), self.ink(index).into());
            for sample in samples(index) {
                let (x, y) = plot.frame.to_pixels((sample.min(top), 0.0));
                plot.figure
                    .sheet()
                    .line(&[(x, y + 1.0), (x, y + 6.0)], Ink::Muted.pen(1.0));
            }
        }
    }

    /// The weight that each rule gives a feature, from `-top` to `top`.
    pub fn weights(&mut self, figure: &mut Figure, name: &str, weights: [f64; 4], top: f64) {
        let strip = self.take(19.0);
        figure.text(
            (-4.0, strip.centre().1),
            Side::Right,
            name,
            Ink::Muted.font().sized(13.0),
        );
        for (index, column) in self.columns(strip).into_iter().enumerate() {
            let mut plot = figure.plot(
                column.inset(40.0, 0.0, 0.0, 0.0),
                -0.25 * top..top,
                0.0..1.0,
            );
            plot.line(&plot.vertical(0.0), Ink::Line.pen(1.0));
            plot.block((0.0, 0.25), (weights[index], 0.75), self.ink(index).into());
            let text = super::costs::AMOUNT.show(weights[index]);
            figure.text(
                (column.left - 4.0, strip.centre().1),
                Side::Right,
                &text,
                Ink::Muted.font().sized(13.0),
            );
        }
    }
}

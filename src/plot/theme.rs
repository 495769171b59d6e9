//! Colours, pens and fonts. A colour keeps one meaning in every view.

/// Labels are laid out with these fonts' common widths (see [`text_width`](super::text_width)).
pub const FONT_FAMILY: &str = "Helvetica, Arial, 'Liberation Sans', sans-serif";

/// A colour, by its meaning.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    Paper,
    /// Text and the decision rule.
    Strong,
    /// Captions, ticks and what is there for comparison.
    Muted,
    /// Axes and outlines, never text.
    Line,
    /// Grid lines and dividers.
    Faint,
    /// The tint of the accepted side, laid on thinly.
    Accept,
    /// Whatever can be dragged, never people.
    Lever,
    /// One of the four groups of people.
    Group(usize),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Theme {
    #[default]
    Light,
    Dark,
}

impl Theme {
    pub fn rgb(self, ink: Ink) -> [u8; 3] {
        let (light, dark): (u32, u32) = match ink {
            Ink::Paper => (0xFFFFFF, 0x14181D),
            Ink::Strong => (0x1B1F24, 0xEEF1F4),
            Ink::Muted => (0x59626D, 0xA3ADB8),
            Ink::Line => (0x7F8893, 0x707B88),
            Ink::Faint => (0xE1E5EA, 0x2C343F),
            Ink::Accept => (0x4B739B, 0x8FB4E0),
            Ink::Lever => (0x0A553D, 0x28EDAF),
            Ink::Group(0) => (0x1A6BC7, 0x62A8FF),
            Ink::Group(1) => (0xB54E00, 0xFFA347),
            Ink::Group(2) => (0x8B2F97, 0xE29BF0),
            Ink::Group(_) => (0x6B4F2A, 0xC9B08A),
        };
        let [_, red, green, blue] = if self == Self::Light { light } else { dark }.to_be_bytes();
        [red, green, blue]
    }

    pub fn hex(self, ink: Ink) -> String {
        let [red, green, blue] = self.rgb(ink);
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

/// An ink and its opacity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    pub ink: Ink,
    pub opacity: f64,
}

impl Paint {
    pub const ACCEPTED: Self = Ink::Accept.faded(0.1);
}

impl From<Ink> for Paint {
    fn from(ink: Ink) -> Self {
        ink.faded(1.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dash {
    Solid,
    Dashed,
    Dotted,
    DashDot,
}

impl Dash {
    /// Alternating lengths of stroke and gap, in pixels.
    pub fn pattern(self) -> &'static [f64] {
        match self {
            Self::Solid => &[],
            Self::Dashed => &[5.0, 4.0],
            Self::Dotted => &[2.0, 3.0],
            Self::DashDot => &[9.0, 3.0, 2.0, 3.0],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub paint: Paint,
    pub width: f64,
    pub dash: Dash,
}

impl Pen {
    pub const RULE: Self = Ink::Strong.pen(2.5);
    /// Ties a handle to its marker on another plot.
    pub const GUIDE: Self = Ink::Muted.pen(1.0).dash(Dash::Dotted);

    pub const fn dash(self, dash: Dash) -> Self {
        Self { dash, ..self }
    }

    pub const fn dashed(self) -> Self {
        self.dash(Dash::Dashed)
    }

    pub const fn faded(self, opacity: f64) -> Self {
        Self {
            paint: self.paint.ink.faded(opacity),
            ..self
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Font {
    pub ink: Ink,
    pub size: f64,
    pub bold: bool,
}

impl Font {
    pub const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub const fn sized(self, size: f64) -> Self {
        Self { size, ..self }
    }
}

impl Ink {
    pub const fn faded(self, opacity: f64) -> Paint {
        Paint { ink: self, opacity }
    }

    pub const fn pen(self, width: f64) -> Pen {
        Pen {
            paint: self.faded(1.0),
            width,
            dash: Dash::Solid,
        }
    }

    pub const fn font(self) -> Font {
        Font {
            ink: self,
            size: 14.0,
            bold: false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn luminance(rgb: [f64; 3]) -> f64 {
        let linear = rgb.map(|channel| match channel / 255.0 {
            low if low <= 0.04045 => low / 12.92,
            high => ((high + 0.055) / 1.055).powf(2.4),
        });
        0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]
    }

    #[test]
    fn text_inks_meet_wcag_aa_on_paper_and_on_the_accepted_side() {
        for theme in [Theme::Light, Theme::Dark] {
            let rgb = |ink| theme.rgb(ink).map(f64::from);
            for tint in [0.0, Paint::ACCEPTED.opacity] {
                let ground = [0, 1, 2]
                    .map(|i| rgb(Ink::Paper)[i] * (1.0 - tint) + rgb(Ink::Accept)[i] * tint);
                for ink in [Ink::Strong, Ink::Muted, Ink::Lever]
                    .into_iter()
                    .chain((0..4).map(Ink::Group))
                {
                    let ratio = (luminance(rgb(ink)) + 0.05) / (luminance(ground) + 0.05);
                    assert!(
                        ratio.max(1.0 / ratio) >= 4.5,
                        "{ink:?} in {theme:?}: {ratio}"
                    );
                }
            }
        }
    }
}

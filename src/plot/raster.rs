//! Crowds and heat maps as pixels, made when the theme and the pixel ratio are known.

use super::{Frame, Ink, Paint, Person, Theme};
use std::rc::Rc;

/// Above this many, discs would only be a blot, so a crowd becomes a density.
const MOST_DISCS: usize = 30_000;
/// The side of a density's cell, in pixels of the figure.
const CELL: f64 = 3.0;

#[derive(Clone)]
pub struct Cloud {
    pub(super) frame: Frame,
    pub(super) people: Rc<[Person]>,
    pub(super) lit: Option<Vec<bool>>,
}

impl PartialEq for Cloud {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.people, &other.people)
            && self.frame == other.frame
            && self.lit == other.lit
    }
}

#[derive(Clone, PartialEq)]
pub enum Image {
    Cloud(Cloud),
    Cells { columns: usize, cells: Vec<Paint> },
}

/// Rows of RGBA, not premultiplied, to be stretched over the image's rectangle.
pub struct Pixels {
    pub width: usize,
    pub height: usize,
    pub rgba: Vec<[u8; 4]>,
}

impl Image {
    /// Cells keep their edges when stretched; a crowd is blended.
    pub fn is_smooth(&self) -> bool {
        matches!(self, Self::Cloud(_))
    }

    /// `ratio` is the number of device pixels to one of the figure.
    pub fn pixels(&self, theme: Theme, ratio: f64) -> Pixels {
        match self {
            Self::Cells { columns, cells } => Pixels {
                width: *columns,
                height: cells.len() / columns,
                rgba: cells
                    .iter()
                    .map(|cell| rgba(theme.rgb(cell.ink).map(f32::from), cell.opacity as f32))
                    .collect(),
            },
            Self::Cloud(cloud) if cloud.people.len() <= MOST_DISCS => cloud.discs(theme, ratio),
            Self::Cloud(cloud) => cloud.density(theme),
        }
    }
}

fn rgba([red, green, blue]: [f32; 3], opacity: f32) -> [u8; 4] {
    [red, green, blue, 255.0 * opacity].map(|channel| (channel + 0.5) as u8)
}

fn mix(from: [f32; 3], to: [f32; 3], share: f32) -> [f32; 3] {
    [0, 1, 2].map(|channel| from[channel] + share * (to[channel] - from[channel]))
}

impl Cloud {
    /// The size of an image with `scale` pixels to one of the figure.
    fn size(&self, scale: f64) -> (usize, usize) {
        let rect = self.frame.rect;
        (
            (rect.width() * scale).ceil() as usize,
            (rect.height() * scale).ceil() as usize,
        )
    }

    /// Visits everyone inside an image of this size, with their place in it and their weight.
    fn each(&self, (width, height): (usize, usize), mut visit: impl FnMut(&Person, f32, f32, f32)) {
        let (x, y) = (self.frame.x, self.frame.y);
        let (across, down) = (width as f64 / (x.1 - x.0), height as f64 / (y.1 - y.0));
        for (index, person) in self.people.iter().enumerate() {
            let (column, row) = (
                ((person.at.0 - x.0) * across) as f32,
                ((y.1 - person.at.1) * down) as f32,
            );
            if (0.0..width as f32).contains(&column) && (0.0..height as f32).contains(&row) {
                visit(
                    person,
                    column,
                    row,
                    if self.lit.as_ref().is_none_or(|lit| lit[index]) {
                        1.0
                    } else {
                        0.06
                    },
                );
            }
        }
    }

    fn discs(&self, theme: Theme, ratio: f64) -> Pixels {
        let (width, height) = self.size(ratio);
        let radius =
            ((2.0 * (3_000.0 / self.people.len() as f64).sqrt()).clamp(1.0, 2.0) * ratio) as f32;
        let mut pixels = vec![[0_u8; 4]; width * height];
        self.each((width, height), |person, x, y, weight| {
            let colour = theme
                .rgb(if person.qualified {
                    Ink::Group(person.group)
                } else {
                    Ink::Line
                })
                .map(f32::from);
            let span = |centre: f32, end: usize| {
                (centre - radius - 0.5) as usize..((centre + radius + 1.5) as usize).min(end)
            };
            for row in span(y, height) {
                for column in span(x, width) {
                    let (dx, dy) = (column as f32 + 0.5 - x, row as f32 + 0.5 - y);
                    let cover = (radius + 0.5 - (dx * dx + dy * dy).sqrt()).min(1.0) * 0.7 * weight;
                    if cover > 0.0 {
                        let pixel = &mut pixels[row * width + column];
                        let [red, green, blue, below] = pixel.map(f32::from);
                        let opacity = cover + below / 255.0 * (1.0 - cover);
                        *pixel = rgba(mix([red, green, blue], colour, cover / opacity), opacity);
                    }
                }
            }
        });
        Pixels {
            width,
            height,
            rgba: pixels,
        }
    }

    fn density(&self, theme: Theme) -> Pixels {
        #[derive(Clone, Copy, Default)]
        struct Cell {
            people: f32,
            weight: f32,
            qualified: f32,
            group: u8,
        }
        let (width, height) = self.size(1.0 / CELL);
        let mut cells = vec![Cell::default(); width * height];
        self.each((width, height), |person, x, y, weight| {
            let cell = &mut cells[y as usize * width + x as usize];
            cell.people += 1.0;
            cell.weight += weight;
            cell.qualified += weight * f32::from(person.qualified);
            // Mixing two groups' hues would make a third; the last person speaks for the cell.
            cell.group = person.group as u8;
        });
        let fullest = cells.iter().map(|cell| cell.people).fold(1.0, f32::max);
        let colour = |ink| theme.rgb(ink).map(f32::from);
        let paint = |cell: &Cell| {
            let hue = mix(
                colour(Ink::Line),
                colour(Ink::Group(cell.group.into())),
                cell.qualified / cell.weight.max(1e-6),
            );
            rgba(hue, 0.95 * (cell.weight / fullest).sqrt())
        };
        Pixels {
            width,
            height,
            rgba: cells.iter().map(paint).collect(),
        }
    }
}

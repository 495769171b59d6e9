//! Text on a figure, and finding each label a clear place.

use super::geometry::distance;
use super::{Align, Figure, Font, Op, Plot, Point, Rect};

/// Where text stands, seen from the point that it names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Above,
    Below,
    Left,
    Right,
    AboveLeft,
    AboveRight,
    BelowLeft,
    BelowRight,
    Centre,
}

impl Side {
    /// Steps rightwards and downwards.
    fn direction(self) -> Point {
        match self {
            Self::Above => (0.0, -1.0),
            Self::Below => (0.0, 1.0),
            Self::Left => (-1.0, 0.0),
            Self::Right => (1.0, 0.0),
            Self::AboveLeft => (-1.0, -1.0),
            Self::AboveRight => (1.0, -1.0),
            Self::BelowLeft => (-1.0, 1.0),
            Self::BelowRight => (1.0, 1.0),
            Self::Centre => (0.0, 0.0),
        }
    }
}

const ALL_AROUND: [Side; 8] = [
    Side::Above,
    Side::Right,
    Side::Left,
    Side::Below,
    Side::AboveRight,
    Side::AboveLeft,
    Side::BelowRight,
    Side::BelowLeft,
];
const LINE_HEIGHT: f64 = 1.2;

/// The width of the longest line in Helvetica or Arial, to within a few percent.
pub fn text_width(text: &str, font: Font) -> f64 {
    let width = |letter| match letter {
        'i' | 'j' | 'l' | '\'' | '’' | '|' => 0.23,
        ' ' | '.' | ',' | ':' | ';' | '!' | '/' | 'f' | 't' | 'I' => 0.28,
        'r' | '(' | ')' | '-' => 0.34,
        'c' | 'k' | 's' | 'v' | 'x' | 'y' | 'z' => 0.5,
        'm' | 'M' | '%' => 0.87,
        'W' | '→' | '←' => 1.0,
        'w' | 'A'..='Z' => 0.72,
        _ => 0.57,
    };
    let longest = text
        .lines()
        .map(|line| line.chars().map(width).sum())
        .fold(0.0, f64::max);
    longest * font.size * if font.bold { 1.09 } else { 1.0 }
}

/// Text that waits until the figure is whole to choose among its spots.
pub(super) struct Label {
    pub text: String,
    pub font: Font,
    /// In pixels, best first.
    pub spots: Vec<(Point, Side)>,
    /// How far to stand off each spot.
    pub gap: f64,
    /// Where the label would rather stay.
    pub within: Rect,
    pub still: bool,
}

impl Figure<'_> {
    /// The room that text takes beside a point, pushed back inside the figure if need be.
    fn text_box(&self, (x, y): Point, side: Side, gap: f64, text: &str, font: Font) -> Rect {
        let (width, height) = (
            text_width(text, font),
            text.lines().count() as f64 * font.size * LINE_HEIGHT,
        );
        let (right, down) = side.direction();
        let gap = if right * down == 0.0 { gap } else { gap * 0.75 };
        let left = (x + right * gap + (right - 1.0) * width / 2.0)
            .min(self.setup.size.0 - width)
            .max(0.0);
        let top = (y + down * gap + (down - 1.0) * height / 2.0)
            .min(self.setup.size.1 - height)
            .max(0.0);
        Rect {
            left,
            top,
            right: left + width,
            bottom: top + height,
        }
    }

    fn write(&mut self, room: Rect, side: Side, text: &str, font: Font, halo: bool) {
        let (x, align) = match side.direction().0 {
            right if right > 0.0 => (room.left, Align::Left),
            right if right < 0.0 => (room.right, Align::Right),
            _ => (room.centre().0, Align::Centre),
        };
        for (row, line) in text.lines().enumerate() {
            let at = (
                x.round(),
                (room.top + font.size * (row as f64 * LINE_HEIGHT + 0.95)).round(),
            );
            self.push(Op::Text {
                at,
                text: line.to_owned(),
                font,
                align,
                upright: false,
                halo,
            });
        }
        self.drawing.text_boxes.push(room);
    }

    /// Text at a fixed place, in pixels. Labels keep clear of it.
    pub fn text(&mut self, at: Point, side: Side, text: &str, font: Font) {
        self.write(
            self.text_box(at, side, 4.0, text, font),
            side,
            text,
            font,
            false,
        );
    }

    pub(super) fn upright_text(&mut self, at: Point, text: &str, font: Font) {
        let half = text_width(text, font) / 2.0;
        self.drawing.text_boxes.push(Rect::spanning(
            (at.0 - font.size, at.1 - half),
            (at.0 + 2.0, at.1 + half),
        ));
        self.push(Op::Text {
            at,
            text: text.to_owned(),
            font,
            align: Align::Centre,
            upright: true,
            halo: false,
        });
    }

    /// How much a label here would hide; `None` where it would cover text or a handle.
    fn clutter(&self, room: Rect, within: Rect) -> Option<f64> {
        let handles = self
            .drawing
            .handles
            .iter()
            .map(|handle| Rect::around(handle.at, 11.0));
        if self
            .drawing
            .text_boxes
            .iter()
            .copied()
            .chain(handles)
            .any(|taken| taken.overlaps(room))
        {
            return None;
        }
        let hidden = self.drawing.ops().map(|op| match op {
            Op::Line { points, pen } if pen.width > 1.0 => {
                let near = |pair: &[Point]| Rect::spanning(pair[0], pair[1]).overlaps(room);
                let crosses = points
                    .windows(2)
                    .any(|pair| near(pair) && room.clip_segment(pair[0], pair[1]).is_some());
                if crosses { 4.0 } else { 0.0 }
            }
            Op::Disc { at, radius, .. } | Op::Ring { at, radius, .. } => {
                f64::from(Rect::around(*at, *radius).overlaps(room))
            }
            // A crowd cannot be avoided, but text over it needs a halo.
            Op::Image { rect, image } if image.is_smooth() && rect.overlaps(room) => 0.01,
            // Small polygons are people and pointers; large ones are tints.
            Op::Polygon { points, .. } if points.len() <= 4 => {
                f64::from(points.iter().any(|&corner| room.contains(corner)))
            }
            _ => 0.0,
        });
        let outside = room
            .corners()
            .iter()
            .any(|&corner| !within.contains(corner));
        Some(hidden.sum::<f64>() + if outside { 3.0 } else { 0.0 })
    }

    /// Earlier labels choose first. One whose every spot would cover other text is left out.
    pub(super) fn place_labels(&mut self) {
        for label in std::mem::take(&mut self.labels) {
            let mut best: Option<(f64, Rect, Side)> = None;
            for &(at, side) in &label.spots {
                let room = self.text_box(at, side, label.gap, &label.text, label.font);
                let Some(clutter) = self.clutter(room, label.within) else {
                    continue;
                };
                if best.is_none_or(|(least, ..)| clutter < least) {
                    best = Some((clutter, room, side));
                }
                if clutter == 0.0 {
                    break;
                }
            }
            if let Some((clutter, room, side)) = best {
                self.still = label.still;
                self.write(room, side, &label.text, label.font, clutter > 0.0);
            }
        }
    }
}

impl Plot<'_, '_> {
    /// Text at a fixed place. Labels keep clear of it; it keeps clear of nothing.
    pub fn text(&mut self, at: Point, side: Side, text: &str, font: Font) {
        self.figure.text(self.frame.to_pixels(at), side, text, font);
    }

    /// Text at the first of `spots` that is clear of lines, people, handles and other text.
    pub fn label(&mut self, text: &str, font: Font, spots: &[(Point, Side)]) {
        self.queue(text, font, spots, 6.0);
    }

    /// Names a marker, from whichever side is clear.
    pub fn label_point(&mut self, text: &str, font: Font, at: Point) {
        self.queue(text, font, &ALL_AROUND.map(|side| (at, side)), 12.0);
    }

    /// Names a line, as near as there is room to `along` (0 to 1) of its visible length.
    pub fn label_line(&mut self, text: &str, font: Font, points: &[Point], along: f64) {
        let runs = self
            .frame
            .rect
            .clip_line(points.iter().map(|&point| self.frame.to_pixels(point)));
        if self.figure.setup.tabulate {
            let visible = runs
                .iter()
                .flatten()
                .map(|&pixel| self.frame.to_data(pixel));
            self.figure
                .drawing
                .series
                .push((text.replace('\n', " "), visible.collect()));
        }
        let segments = || runs.iter().flat_map(|run| run.windows(2));
        let length = |pair: &[Point]| distance(pair[0], pair[1]);
        let total: f64 = segments().map(length).sum();
        let mut spots = Vec::new();
        for shift in [
            0.0, 0.08, -0.08, 0.17, -0.17, 0.28, -0.28, 0.42, -0.42, 0.6, -0.6,
        ] {
            let mut left = (along + shift) * total;
            let Some(pair) = segments()
                .find(|pair| {
                    left -= length(pair);
                    left < 0.0
                })
                .filter(|_| along + shift >= 0.0)
            else {
                continue;
            };
            let (dx, dy) = (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1);
            let back = left / length(pair);
            let at = self
                .frame
                .to_data((pair[1].0 + back * dx, pair[1].1 + back * dy));
            let sides = match dy / dx {
                slope if slope.abs() < 0.05 => [Side::Above, Side::Below],
                slope if slope.abs() > 20.0 => [Side::Left, Side::Right],
                slope if slope < 0.0 => [Side::AboveLeft, Side::BelowRight],
                _ => [Side::AboveRight, Side::BelowLeft],
            };
            spots.extend(sides.map(|side| (at, side)));
        }
        self.label(text, font, &spots);
    }

    fn queue(&mut self, text: &str, font: Font, spots: &[(Point, Side)], gap: f64) {
        let visible = spots.iter().filter(|(at, _)| self.frame.shows(*at));
        self.figure.labels.push(Label {
            text: text.to_owned(),
            font,
            spots: visible
                .map(|&(at, side)| (self.frame.to_pixels(at), side))
                .collect(),
            gap,
            within: self.frame.rect.inset(-2.0, -24.0, -2.0, 0.0),
            still: self.figure.still,
        });
    }
}

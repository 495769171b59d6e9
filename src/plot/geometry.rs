//! Rectangles, the map between data and pixels, and clipping.

pub type Point = (f64, f64);

/// In pixels from the figure's top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    pub fn spanning(a: Point, b: Point) -> Self {
        // `f64::min` is a library call in WebAssembly, and placing labels makes thousands of these.
        let (left, right) = if a.0 < b.0 { (a.0, b.0) } else { (b.0, a.0) };
        let (top, bottom) = if a.1 < b.1 { (a.1, b.1) } else { (b.1, a.1) };
        Self {
            left,
            top,
            right,
            bottom,
        }
    }

    pub fn around((x, y): Point, radius: f64) -> Self {
        Self::spanning((x - radius, y - radius), (x + radius, y + radius))
    }

    pub fn width(self) -> f64 {
        self.right - self.left
    }

    pub fn height(self) -> f64 {
        self.bottom - self.top
    }

    pub fn centre(self) -> Point {
        (
            self.left.midpoint(self.right),
            self.top.midpoint(self.bottom),
        )
    }

    /// Takes margins off, always leaving a pixel so that scales stay finite.
    pub fn inset(self, left: f64, top: f64, right: f64, bottom: f64) -> Self {
        let (left, top) = (self.left + left, self.top + top);
        Self {
            left,
            top,
            right: (self.right - right).max(left + 1.0),
            bottom: (self.bottom - bottom).max(top + 1.0),
        }
    }

    /// Cuts into rows whose heights are in proportion to `weights`.
    pub fn rows(self, weights: &[f64], gap: f64) -> Vec<Self> {
        divide(self.top, self.bottom, weights, gap)
            .map(|(top, bottom)| Self {
                top,
                bottom,
                ..self
            })
            .collect()
    }

    /// Cuts into columns whose widths are in proportion to `weights`.
    pub fn columns(self, weights: &[f64], gap: f64) -> Vec<Self> {
        divide(self.left, self.right, weights, gap)
            .map(|(left, right)| Self {
                left,
                right,
                ..self
            })
            .collect()
    }

    pub fn contains(self, (x, y): Point) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    pub fn clamp(self, (x, y): Point) -> Point {
        (
            x.clamp(self.left, self.right),
            y.clamp(self.top, self.bottom),
        )
    }

    pub fn corners(self) -> [Point; 4] {
        [
            (self.left, self.top),
            (self.right, self.top),
            (self.right, self.bottom),
            (self.left, self.bottom),
        ]
    }

    /// The part of a segment that lies inside (Liang and Barsky, 1984).
    pub fn clip_segment(self, from: Point, to: Point) -> Option<(Point, Point)> {
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
        let sides = [
            (-dx, from.0 - self.left),
            (dx, self.right - from.0),
            (-dy, from.1 - self.top),
            (dy, self.bottom - from.1),
        ];
        for (outward, room) in sides {
            if outward > 0.0 {
                leave = leave.min(room / outward);
            } else if outward < 0.0 {
                enter = enter.max(room / outward);
            } else if room < 0.0 {
                return None;
            }
        }
        let visible = enter <= leave && dx.is_finite() && dy.is_finite();
        visible.then(|| (between(from, to, enter), between(from, to, leave)))
    }

    /// The runs of a polyline that lie inside. A point that is not finite breaks the line.
    pub fn clip_line(self, points: impl IntoIterator<Item = Point>) -> Vec<Vec<Point>> {
        // Lines along an edge must survive rounding.
        let bounds = self.inset(-0.01, -0.01, -0.01, -0.01);
        let mut runs: Vec<Vec<Point>> = Vec::new();
        let mut previous = None;
        for to in points {
            let Some((from, to)) = previous
                .replace(to)
                .and_then(|from| bounds.clip_segment(from, to))
            else {
                continue;
            };
            match runs.last_mut() {
                Some(run) if run.last() == Some(&from) => run.push(to),
                _ => runs.push(vec![from, to]),
            }
        }
        runs
    }

    pub fn clip_polygon(self, polygon: &[Point]) -> Vec<Point> {
        let polygon = cut_polygon(polygon, &|(x, _)| x - self.left);
        let polygon = cut_polygon(&polygon, &|(x, _)| self.right - x);
        let polygon = cut_polygon(&polygon, &|(_, y)| y - self.top);
        cut_polygon(&polygon, &|(_, y)| self.bottom - y)
    }
}

pub(super) fn distance(a: Point, b: Point) -> f64 {
    ((a.0 - b.0) * (a.0 - b.0) + (a.1 - b.1) * (a.1 - b.1)).sqrt()
}

fn divide(start: f64, end: f64, weights: &[f64], gap: f64) -> impl Iterator<Item = (f64, f64)> {
    let room = end - start - gap * (weights.len() as f64 - 1.0);
    let unit = room / weights.iter().sum::<f64>();
    weights.iter().scan(start, move |at, weight| {
        let (from, length) = (*at, (weight * unit).max(2.0));
        *at += length + gap;
        Some((from.round(), (from + length).round()))
    })
}

fn between(from: Point, to: Point, share: f64) -> Point {
    if share == 1.0 {
        to
    } else {
        (
            from.0 + share * (to.0 - from.0),
            from.1 + share * (to.1 - from.1),
        )
    }
}

/// The part of a polygon where the affine function `level` is not negative.
pub(super) fn cut_polygon(polygon: &[Point], level: &dyn Fn(Point) -> f64) -> Vec<Point> {
    let mut kept = Vec::with_capacity(polygon.len() + 2);
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (start, end) = (level(from), level(to));
        if start >= 0.0 {
            kept.push(from);
        }
        if (start >= 0.0) != (end >= 0.0) {
            kept.push(between(from, to, start / (start - end)));
        }
    }
    kept
}

/// A rectangle with the data ranges that it shows; y rises upwards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub rect: Rect,
    pub x: (f64, f64),
    pub y: (f64, f64),
}

impl Frame {
    /// An empty range is widened, so that a flat curve still has a scale.
    pub fn new(rect: Rect, x: std::ops::Range<f64>, y: std::ops::Range<f64>) -> Self {
        let open = |start: f64, end: f64| (start, if start == end { start + 1.0 } else { end });
        Self {
            rect,
            x: open(x.start, x.end),
            y: open(y.start, y.end),
        }
    }

    /// Widens one range about its middle until a unit is as long on both axes.
    pub fn equal_scales(self) -> Self {
        let unit = ((self.x.1 - self.x.0) / self.rect.width())
            .max((self.y.1 - self.y.0) / self.rect.height());
        let widen = |(low, high): (f64, f64), pixels: f64| {
            let (middle, half) = (low.midpoint(high), unit * pixels / 2.0);
            (middle - half, middle + half)
        };
        Self {
            x: widen(self.x, self.rect.width()),
            y: widen(self.y, self.rect.height()),
            ..self
        }
    }

    pub fn to_pixels(&self, (x, y): Point) -> Point {
        (
            self.rect.left + (x - self.x.0) / (self.x.1 - self.x.0) * self.rect.width(),
            self.rect.bottom - (y - self.y.0) / (self.y.1 - self.y.0) * self.rect.height(),
        )
    }

    pub fn to_data(&self, (x, y): Point) -> Point {
        (
            self.x.0 + (x - self.rect.left) / self.rect.width() * (self.x.1 - self.x.0),
            self.y.0 + (self.rect.bottom - y) / self.rect.height() * (self.y.1 - self.y.0),
        )
    }

    /// The data point that lies `(right, down)` pixels from `at`.
    pub fn nudge(&self, at: Point, (right, down): Point) -> Point {
        let (x, y) = self.to_pixels(at);
        self.to_data((x + right, y + down))
    }

    pub fn shows(&self, at: Point) -> bool {
        self.rect
            .inset(-0.5, -0.5, -0.5, -0.5)
            .contains(self.to_pixels(at))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const UNIT: Rect = Rect {
        left: 0.0,
        top: 0.0,
        right: 10.0,
        bottom: 10.0,
    };

    #[test]
    fn a_clipped_segment_keeps_its_slope() {
        assert_eq!(
            UNIT.clip_segment((-10.0, 0.0), (30.0, 20.0)),
            Some(((0.0, 5.0), (10.0, 10.0)))
        );
        assert_eq!(UNIT.clip_segment((11.0, 0.0), (11.0, 5.0)), None);
    }

    #[test]
    fn a_line_breaks_where_it_leaves_or_is_undefined() {
        for middle in [(5.0, 50.0), (5.0, f64::NAN)] {
            let runs = UNIT.clip_line([(1.0, 1.0), (2.0, 1.0), middle, (8.0, 1.0), (9.0, 1.0)]);
            assert_eq!(runs.len(), 2);
        }
    }

    #[test]
    fn equal_scales_only_widen() {
        let frame = Frame::new(
            Rect::spanning((0.0, 0.0), (200.0, 100.0)),
            0.0..1.0,
            0.0..1.0,
        )
        .equal_scales();
        assert_eq!((frame.x, frame.y), ((-0.5, 1.5), (0.0, 1.0)));
        assert_eq!(frame.to_data(frame.to_pixels((0.25, 0.75))), (0.25, 0.75));
    }
}

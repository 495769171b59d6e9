//! Lines, areas and markers, given in data space and clipped to their plot.

use super::drawing::Trace;
use super::geometry::{cut_polygon, distance};
use super::raster::Image;
use super::{Figure, Frame, Ink, Op, Paint, Pen, Point, Rect};

/// One panel of a figure.
pub struct Plot<'f, 'a> {
    pub figure: &'f mut Figure<'a>,
    pub frame: Frame,
}

impl Plot<'_, '_> {
    /// Draws on the lower layer, which is repainted only when something on it changes.
    /// Put there what the main drag leaves alone, and nothing that it moves.
    pub fn still(&mut self, draw: impl FnOnce(&mut Self)) {
        let before = std::mem::replace(&mut self.figure.still, true);
        draw(self);
        self.figure.still = before;
    }

    fn runs(&self, points: &[Point]) -> Vec<Vec<Point>> {
        self.frame
            .rect
            .clip_line(points.iter().map(|&point| self.frame.to_pixels(point)))
    }

    /// A polyline; a NaN leaves a gap.
    pub fn line(&mut self, points: &[Point], pen: Pen) {
        for points in self.runs(points) {
            self.figure.push(Op::Line { points, pen });
        }
    }

    /// A line that is a result, such as a curve or a rule: a pin keeps it as a ghost.
    pub fn curve(&mut self, points: &[Point], pen: Pen) {
        for points in self.runs(points) {
            self.figure.push(Op::Line {
                points: points.clone(),
                pen,
            });
            self.figure.drawing.traces.push(Trace {
                frame: self.frame,
                points,
                pen,
            });
        }
    }

    /// The ends of the vertical line at `x`.
    pub fn vertical(&self, x: f64) -> [Point; 2] {
        [(x, self.frame.y.0), (x, self.frame.y.1)]
    }

    /// The ends of the horizontal line at `y`.
    pub fn horizontal(&self, y: f64) -> [Point; 2] {
        [(self.frame.x.0, y), (self.frame.x.1, y)]
    }

    /// Points of `function` about three pixels apart, across the plot.
    pub fn sample(&self, function: &dyn Fn(f64) -> f64) -> Vec<Point> {
        let (from, to) = self.frame.x;
        let steps = (self.frame.rect.width() / 3.0).ceil();
        let places = (0..=steps as usize).map(|step| from + (to - from) * step as f64 / steps);
        places.map(|x| (x, function(x))).collect()
    }

    /// A line with a head at `to`.
    pub fn arrow(&mut self, from: Point, to: Point, pen: Pen) {
        let (tail, tip) = (self.frame.to_pixels(from), self.frame.to_pixels(to));
        let length = distance(tail, tip);
        let head = (5.0 + 2.0 * pen.width).min(length);
        if length < 1.0 || !self.frame.shows(to) {
            return self.line(&[from, to], pen);
        }
        let (dx, dy) = (
            (tip.0 - tail.0) / length * head,
            (tip.1 - tail.1) / length * head,
        );
        let neck = (tip.0 - dx, tip.1 - dy);
        self.line(&[from, self.frame.to_data(neck)], pen);
        let points = vec![
            tip,
            (neck.0 - 0.45 * dy, neck.1 + 0.45 * dx),
            (neck.0 + 0.45 * dy, neck.1 - 0.45 * dx),
        ];
        self.figure.push(Op::Polygon {
            points,
            paint: pen.paint,
        });
    }

    pub fn polygon(&mut self, points: &[Point], paint: Paint) {
        let pixels: Vec<Point> = points
            .iter()
            .map(|&point| self.frame.to_pixels(point))
            .collect();
        let points = self.frame.rect.clip_polygon(&pixels);
        if points.len() > 2 {
            self.figure.push(Op::Polygon { points, paint });
        }
    }

    /// Fills between two polylines that both run from left to right.
    pub fn band(&mut self, lower: &[Point], upper: &[Point], paint: Paint) {
        let outline: Vec<Point> = lower.iter().chain(upper.iter().rev()).copied().collect();
        self.polygon(&outline, paint);
    }

    /// Fills the rectangle with these opposite corners.
    pub fn block(&mut self, a: Point, b: Point, paint: Paint) {
        let [a, b] = [a, b].map(|corner| self.frame.rect.clamp(self.frame.to_pixels(corner)));
        let rect = Rect::spanning(a, b);
        if rect.width() > 0.0 && rect.height() > 0.0 {
            self.figure.push(Op::Block { rect, paint });
        }
    }

    /// Fills where the affine function `level` is not negative.
    pub fn half_plane(&mut self, level: &dyn Fn(Point) -> f64, paint: Paint) {
        let points = cut_polygon(&self.frame.rect.corners(), &|pixel| {
            level(self.frame.to_data(pixel))
        });
        if points.len() > 2 {
            self.figure.push(Op::Polygon { points, paint });
        }
    }

    /// Where the affine function `level` is zero on the plot's border: two points, or none.
    pub fn boundary(&self, level: &dyn Fn(Point) -> f64) -> Vec<Point> {
        let corners = self
            .frame
            .rect
            .corners()
            .map(|corner| self.frame.to_data(corner));
        let mut crossings = cut_polygon(&corners, level);
        crossings.retain(|point| !corners.contains(point) || level(*point) == 0.0);
        crossings.dedup();
        crossings
    }

    pub fn dot(&mut self, at: Point, radius: f64, paint: Paint) {
        if self.frame.shows(at) {
            self.figure.push(Op::Disc {
                at: self.frame.to_pixels(at),
                radius,
                paint,
            });
        }
    }

    pub fn ring(&mut self, at: Point, radius: f64, pen: Pen) {
        if self.frame.shows(at) {
            self.figure.push(Op::Ring {
                at: self.frame.to_pixels(at),
                radius,
                pen,
            });
        }
    }

    /// A dot that rides a curve, cut out from it by a rim of paper.
    pub fn marker(&mut self, at: Point, ink: Ink) {
        self.dot(at, 7.0, Ink::Paper.into());
        self.dot(at, 5.0, ink.into());
    }

    /// A small triangle that points down at an optimum.
    pub fn pointer(&mut self, at: Point, ink: Ink) {
        if self.frame.shows(at) {
            let (x, y) = self.frame.to_pixels(at);
            let points = vec![(x, y - 3.0), (x - 5.0, y - 11.0), (x + 5.0, y - 11.0)];
            self.figure.push(Op::Polygon {
                points,
                paint: ink.into(),
            });
        }
    }

    /// Fills the plot with cells, given row by row from the top, on the still layer.
    pub fn heat_map(&mut self, columns: usize, cells: Vec<Paint>) {
        let image = Image::Cells { columns, cells };
        self.figure.drawing.still.push(Op::Image {
            rect: self.frame.rect,
            image,
        });
    }
}

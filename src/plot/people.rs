//! People on a plot: hue and shape give the group, and a filled mark is someone truly qualified.

use super::raster::{Cloud, Image};
use super::{Figure, Ink, Op, Paint, Pick, Plot, Point, Side, text_width};
use std::rc::Rc;

/// Above this many, a crowd is drawn as an image.
pub const MOST_MARKS: usize = 2_000;
const DIMMED: f64 = 0.16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Person {
    pub at: Point,
    pub group: usize,
    pub qualified: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Circle,
    Diamond,
    Square,
    Triangle,
}

impl Shape {
    pub fn of_group(group: usize) -> Self {
        [Self::Circle, Self::Diamond, Self::Square, Self::Triangle][group % 4]
    }

    /// Corners for a radius of 1, sized to weigh about as much as the circle.
    fn corners(self) -> &'static [Point] {
        match self {
            Self::Circle => &[],
            Self::Diamond => &[(0.0, -1.2), (1.2, 0.0), (0.0, 1.2), (-1.2, 0.0)],
            Self::Square => &[(-0.88, -0.88), (0.88, -0.88), (0.88, 0.88), (-0.88, 0.88)],
            Self::Triangle => &[(0.0, -1.2), (1.15, 0.9), (-1.15, 0.9)],
        }
    }
}

impl Figure<'_> {
    /// A filled or hollow mark at a pixel.
    pub fn mark(&mut self, at: Point, shape: Shape, radius: f64, paint: Paint, filled: bool) {
        let pen = paint
            .ink
            .pen((radius * 0.36).clamp(0.75, 2.0))
            .faded(paint.opacity);
        let radius = if filled {
            radius
        } else {
            radius - pen.width / 2.0
        };
        let corners = shape
            .corners()
            .iter()
            .map(|(x, y)| (at.0 + x * radius, at.1 + y * radius));
        self.push(match (shape, filled) {
            (Shape::Circle, true) => Op::Disc { at, radius, paint },
            (Shape::Circle, false) => Op::Ring { at, radius, pen },
            (_, true) => Op::Polygon {
                points: corners.collect(),
                paint,
            },
            // Going one corner past the start joins the last corner too.
            (_, false) => Op::Line {
                points: corners.cycle().take(shape.corners().len() + 2).collect(),
                pen,
            },
        });
    }

    /// Explains filled and hollow marks in a row that starts at a pixel; returns where it ends.
    pub fn people_key(
        &mut self,
        at: Point,
        ink: Ink,
        people: usize,
        [qualified, unqualified]: [&str; 2],
    ) -> f64 {
        if self.setup.wordless {
            return at.0;
        }
        let before = std::mem::replace(&mut self.still, true);
        // In an image, hollow becomes grey.
        let other = if people > MOST_MARKS {
            (Ink::Line, true)
        } else {
            (ink, false)
        };
        let (mut x, font) = (at.0, Ink::Muted.font());
        for (text, (ink, filled)) in [(qualified, (ink, true)), (unqualified, other)] {
            self.mark((x + 4.0, at.1), Shape::Circle, 4.0, ink.into(), filled);
            self.text((x + 9.0, at.1), Side::Right, text, font);
            x += text_width(text, font) + 28.0;
        }
        self.still = before;
        x
    }

    fn opacity(&self, person: usize) -> f64 {
        if self.setup.lit.is_none_or(|counts| counts(person)) {
            1.0
        } else {
            DIMMED
        }
    }
}

impl Plot<'_, '_> {
    /// One mark, which can be picked and is dimmed when the focused readout leaves it out.
    pub fn person(&mut self, index: usize, person: &Person, radius: f64) {
        if self.offer(index, person.at, radius) {
            let paint = Ink::Group(person.group).faded(self.figure.opacity(index));
            let at = self.frame.to_pixels(person.at);
            self.figure.mark(
                at,
                Shape::of_group(person.group),
                radius,
                paint,
                person.qualified,
            );
        }
    }

    /// Everyone, numbered from 0: as marks, then small discs, then a density, as they grow many.
    /// Keep the `Rc` in a stage, so that an unchanged crowd is not painted again.
    pub fn crowd(&mut self, people: &Rc<[Person]>) {
        if people.len() <= MOST_MARKS {
            let radius = (4.0 * (300.0 / people.len() as f64).sqrt()).clamp(2.2, 4.0);
            let radius = if self.figure.is_narrow() {
                0.8 * radius
            } else {
                radius
            };
            for (index, person) in people.iter().enumerate() {
                self.person(index, person, radius);
            }
            return;
        }
        let lit = self
            .figure
            .setup
            .lit
            .map(|counts| (0..people.len()).map(counts).collect());
        let cloud = Cloud {
            frame: self.frame,
            people: Rc::clone(people),
            lit,
        };
        self.figure.push(Op::Image {
            rect: self.frame.rect,
            image: Image::Cloud(cloud),
        });
        for (index, person) in people.iter().enumerate().take(MOST_MARKS) {
            self.offer(index, person.at, 2.0);
        }
    }

    /// Makes a place pickable, and rings it if picked. False if it is off the plot.
    fn offer(&mut self, person: usize, at: Point, radius: f64) -> bool {
        let visible = self.frame.shows(at);
        if visible {
            let at = self.frame.to_pixels(at);
            self.figure.drawing.picks.push(Pick { person, at });
            if self.figure.picked() == Some(person) {
                self.figure.drawing.live.push(Op::Ring {
                    at,
                    radius: radius + 4.0,
                    pen: Ink::Strong.pen(2.0),
                });
            }
        }
        visible
    }

    /// The path of someone who moves: faint, but strong for the person being followed.
    pub fn trail(&mut self, person: usize, group: usize, points: &[Point]) {
        let pen = if self.figure.picked() == Some(person) {
            Ink::Strong.pen(2.0)
        } else {
            Ink::Group(group)
                .pen(1.0)
                .faded(0.45 * self.figure.opacity(person))
        };
        self.line(points, pen);
    }
}

//! The applicants, the rule, and the ellipse that touches it where everyone is heading.

use super::{MATRICES, Responded, usual_costs};
use crate::labs::improvement::costs::Ellipse;
use crate::labs::improvement::plane::{axes, contour, draw_move, draw_rule, shifted};
use crate::model::improvement::game::Freedom;
use crate::model::improvement::plane::PlaneCosts;
use crate::model::improvement::response::Rule;
use crate::model::improvement::scenes::BUDGET;
use crate::plot::{Figure, Frame, Handle, Ink, MOST_MARKS, Plot, Point, Rect, Side};
use crate::scenario::words::{LETTERS, thousands};
use std::rc::Rc;

/// More trails than this only make a blot.
const MOST_TRAILS: usize = 110;
/// The ridge along the rule is drawn from the first so many applicants.
const RIDGE_SAMPLE: usize = 12_000;

pub fn draw(scene: &Responded, figure: &mut Figure) {
    let (small, people) = (figure.is_narrow(), &scene.crowd.people);
    let rect = figure.bounds().inset(46.0, 24.0, 2.0, 42.0);
    let across = if small { -13.0..7.5 } else { -14.5..10.0 };
    let frame = Frame::new(rect, across, -7.0..7.0).equal_scales();
    figure.people_key(
        (rect.left, 9.0),
        Ink::Group(0),
        people.len(),
        ["qualified", "not qualified"],
    );
    let titles = if small {
        ["Skill", "Polish"]
    } else {
        [
            "Skill: changes the outcome",
            "Polish: changes only the score",
        ]
    };
    let mut plot = axes(figure, frame, titles);
    plot.still(|plot| plot.crowd(people));
    draw_rule(&mut plot, &scene.rule);
    if plot.figure.shows("movers") {
        movers(scene, &mut plot);
    }
    for group in 0..scene.groups.len() {
        ellipse(scene, &mut plot, group);
    }
    handles(scene, &mut plot);
    let corner = frame.nudge((frame.x.1, frame.y.1), (-2.0, 2.0));
    plot.label("Accepted", Ink::Strong.font(), &[(corner, Side::BelowLeft)]);
    for (group, letter) in LETTERS.iter().enumerate().take(scene.groups.len()) {
        let (reach, ink) = (scene.response(group).reach, Ink::Group(group));
        if reach > 0.0 {
            let edge = contour(&plot, &scene.rule, -reach);
            plot.curve(&edge, ink.pen(1.5).dashed());
            let text = match scene.groups.len() {
                1 => "Priced out".into(),
                _ => format!("{letter} priced out"),
            };
            let course = Course::of(scene);
            let foot = shifted(course.pivot, &[1.0, 1.0], -reach);
            let course = Course {
                pivot: foot,
                ..course
            };
            let ends = [(1.0, 24.0), (1.0, 56.0), (-1.0, 96.0), (-1.0, 128.0)];
            let spots =
                ends.map(|(way, inset)| (course.end(&frame, way, [inset; 4]), Side::BelowLeft));
            if !small || scene.groups.len() == 1 {
                plot.label(&text, ink.font(), &spots);
            }
        }
    }
}

/// The rule as a line. Its weights add up to 1, so it passes through (cut-off, cut-off).
#[derive(Clone, Copy)]
struct Course {
    pivot: Point,
    /// Of length 1, pointing right and down.
    along: Point,
}

impl Course {
    fn of(scene: &Responded) -> Self {
        let (cutoff, weight) = (scene.scenario.cutoff, scene.scenario.weight);
        let length = libm::hypot(weight, 1.0 - weight);
        Self {
            pivot: (cutoff, cutoff),
            along: (weight / length, (weight - 1.0) / length),
        }
    }

    fn at(self, distance: f64) -> Point {
        (
            self.pivot.0 + distance * self.along.0,
            self.pivot.1 + distance * self.along.1,
        )
    }

    /// The furthest point forwards (1) or backwards (−1) that keeps these margins, in pixels, from
    /// the plot's left, top, right and bottom.
    fn end(self, frame: &Frame, way: f64, [left, top, right, bottom]: [f64; 4]) -> Point {
        let Rect {
            left,
            top,
            right,
            bottom,
        } = frame.rect.inset(left, top, right, bottom);
        let corner = frame.to_data(if way > 0.0 {
            (right, bottom)
        } else {
            (left, top)
        });
        let room = |gap: f64, step: f64| {
            if step == 0.0 {
                f64::MAX
            } else {
                way * gap / step
            }
        };
        let across = room(corner.0 - self.pivot.0, self.along.0);
        self.at(way
            * across
                .min(room(corner.1 - self.pivot.1, self.along.1))
                .max(0.0))
    }
}

fn handles(scene: &Responded, plot: &mut Plot) {
    let (course, weight, frame) = (Course::of(scene), scene.scenario.weight, plot.frame);
    let score = move |(polish, skill): Point| weight * skill + (1.0 - weight) * polish;
    plot.handle(Handle::new("t", course.end(&frame, 1.0, [22.0; 4]), score).cue("Cut-off"));
    let tilt = move |(polish, skill): Point| {
        let (left, up) = (course.pivot.0 - polish, skill - course.pivot.1);
        match (left > 0.0, up > 0.0) {
            (true, true) => left / (left + up),
            _ => f64::from(left > up),
        }
    };
    plot.handle(Handle::new("weight", course.end(&frame, -1.0, [16.0; 4]), tilt).cue("Tilt"));
}

/// The ellipse stands so that the best move ends on the rule, at a point that the costs leave alone.
fn ellipse(scene: &Responded, plot: &mut Plot, group: usize) {
    let (budget, freedom, frame) = (scene.scenario.budget, scene.scenario.freedom, plot.frame);
    let best_move = move |rule: &Rule, costs: PlaneCosts, budget: f64| {
        let response = costs.response(rule, budget, freedom);
        shifted((0.0, 0.0), &response.direction, response.reach)
    };
    // The point is as far from the crowd as the usual ellipse would fit.
    let (usual, pixels) = (
        usual_costs(group),
        frame.rect.width() / (frame.x.1 - frame.x.0),
    );
    let step = best_move(&scene.rule, usual, BUDGET);
    let (wide, tall) = (
        BUDGET / usual.manipulable.sqrt(),
        BUDGET / usual.improvable.sqrt(),
    );
    let spare = if plot.figure.is_narrow() { 14.0 } else { 52.0 };
    let margins = [wide + step.0, tall - step.1, wide - step.0, tall + step.1];
    let margins = margins.map(|margin| margin * pixels + spare);
    let touch = Course::of(scene).end(&frame, if group == 0 { -1.0 } else { 1.0 }, margins);
    let rule = scene.rule.clone();
    let centre = move |costs: PlaneCosts| {
        let step = best_move(&rule, costs, budget);
        (touch.0 - step.0, touch.1 - step.1)
    };
    let costs = scene.groups[group].costs;
    let from = centre(costs);
    let cue = match (scene.groups.len(), plot.figure.is_narrow()) {
        (1, false) => "All that one budget buys:\ndrag to change the costs".into(),
        (1, true) => "Costs".into(),
        _ => format!("Costs in {}", LETTERS[group]),
    };
    Ellipse {
        key: MATRICES[group].0,
        costs,
        budget,
        centre: Rc::new(centre),
    }
    .draw(plot, &cue);
    if freedom != Freedom::Unconstrained {
        let behind = (2.0 * from.0 - touch.0, 2.0 * from.1 - touch.1);
        plot.line(&[behind, from], Ink::Lever.pen(1.0));
    }
    plot.arrow(from, touch, Ink::Group(group).pen(2.5));
}

fn movers(scene: &Responded, plot: &mut Plot) {
    let (people, picked) = (&scene.crowd.people, plot.figure.picked());
    let mut room = if people.len() > MOST_MARKS {
        MOST_TRAILS / 2
    } else {
        MOST_TRAILS
    };
    for (index, person) in people.iter().enumerate().take(MOST_MARKS) {
        if let Some(to) = scene
            .landing(person)
            .filter(|_| room > 0 || picked == Some(index))
        {
            room = room.saturating_sub(1);
            draw_move(plot, index, person.group, person.at, to);
        }
    }
    if people.len() > 2 * MOST_TRAILS {
        ridge(scene, plot);
    }
}

/// Movers all land on one line, where they would hide each other: they are piled up along it.
fn ridge(scene: &Responded, plot: &mut Plot) {
    const BINS: usize = 81;
    const BIN: f64 = 0.4;
    /// The ridge's area, in the plot's units, if everyone moved.
    const AREA: f64 = 36.0;
    let (course, movers) = (Course::of(scene), scene.movers(&scene.everyone));
    let sample = &scene.crowd.people[..scene.crowd.people.len().min(RIDGE_SAMPLE)];
    let (middle, mut piles) = ((BINS / 2) as f64, [[0.0; BINS]; 2]);
    for person in sample {
        let Some((x, y)) = scene.landing(person) else {
            continue;
        };
        let distance =
            (x - course.pivot.0) * course.along.0 + (y - course.pivot.1) * course.along.1;
        let bin = distance / BIN + middle + 0.5;
        if (3.0..BINS as f64 - 3.0).contains(&bin) {
            for (offset, share) in [1.0, 4.0, 6.0, 4.0, 1.0].into_iter().enumerate() {
                piles[person.group][bin as usize + offset - 2] += share / 16.0;
            }
        }
    }
    let (scale, mut heights) = (AREA / BIN / sample.len() as f64, [0.0; BINS]);
    let outline = |heights: &[f64]| -> Vec<Point> {
        let raised = heights.iter().enumerate().map(|(bin, height)| {
            let (x, y) = course.at((bin as f64 - middle) * BIN);
            (x - height * course.along.1, y + height * course.along.0)
        });
        raised.collect()
    };
    for (group, pile) in piles.iter().enumerate().take(scene.groups.len()) {
        let below = outline(&heights);
        for (height, count) in heights.iter_mut().zip(pile) {
            *height += count * scale;
        }
        let above = outline(&heights);
        plot.band(&below, &above, Ink::Paper.faded(0.75));
        plot.band(&below, &above, Ink::Group(group).faded(0.3));
        plot.line(&above, Ink::Strong.pen(1.0));
    }
    if movers > 1 && !plot.figure.is_narrow() {
        // Its lower flank is clear of the crowd.
        let flank = heights
            .iter()
            .rposition(|&height| height > 0.03)
            .unwrap_or(BINS / 2);
        let at = outline(&heights)[flank];
        let at = plot.frame.nudge(at, (0.0, -6.0));
        let text = format!("{} land\non the rule", thousands(movers));
        plot.label(
            &text,
            Ink::Strong.font().bold(),
            &[(at, Side::AboveRight), (at, Side::Right)],
        );
    }
}

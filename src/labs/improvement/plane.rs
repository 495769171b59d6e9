//! Drawing the plane: the first feature runs up and the second across.

use super::costs::AMOUNT;
use super::design::TEST_STREAM;
use crate::model::common::random::Draws;
use crate::model::improvement::response::{Choice, Response, Rule};
use crate::model::improvement::scenes::{Population, Scene};
use crate::plot::{Figure, Frame, Ink, Paint, Pen, Person, Plot, Point, Scale};
use crate::scenario::words::strong;
use crate::scenario::{Cx, Stage};
use std::rc::Rc;

pub const EQUATIONS: &str = "With each e a fresh standard normal, skill is 3e, and an applicant is qualified if skill + 1.5e ≥ 0. \
                             Polish is 2e, plus 2 for the qualified and minus 2 for the rest: a sign of being qualified, not a cause.";

pub fn place(x: &[f64]) -> Point {
    (x[1], x[0])
}

pub fn features((across, up): Point) -> [f64; 2] {
    [up, across]
}

/// `from`, moved by `times` a step of the features.
pub fn shifted(from: Point, step: &[f64], times: f64) -> Point {
    (from.0 + times * step[1], from.1 + times * step[0])
}

/// Where the applicant who stands here ends up, if they move.
pub fn landing(rule: &Rule, response: &Response, at: Point) -> Option<Point> {
    let rise = response.rise(rule.score(&features(at)));
    (rise > 0.0).then(|| shifted(at, &response.direction, rise))
}

/// Axes with equal scales, since distance means cost. The frame needs 44 px on its left and below.
pub fn axes<'f, 'a>(figure: &'f mut Figure<'a>, frame: Frame, titles: [&str; 2]) -> Plot<'f, 'a> {
    let mut plot = figure.on(frame);
    plot.x_axis(Scale::Plain);
    plot.y_axis(Scale::Plain);
    plot.y_title(titles[0], 30.0);
    plot.x_title(titles[1]);
    plot
}

/// Where the score is `level`, across the plot.
pub fn contour(plot: &Plot, rule: &Rule, level: f64) -> Vec<Point> {
    plot.boundary(&|at| rule.score(&features(at)) - level)
}

pub fn draw_rule(plot: &mut Plot, rule: &Rule) {
    plot.half_plane(&|at| rule.score(&features(at)), Paint::ACCEPTED);
    plot.curve(&contour(plot, rule, 0.0), Pen::RULE);
}

/// A trail, and a dot where it ends.
pub fn draw_move(plot: &mut Plot, person: usize, group: usize, from: Point, to: Point) {
    plot.trail(person, group, &[from, to]);
    plot.dot(to, 2.0, Ink::Group(group).into());
}

/// Who stands here, as the start of a story.
pub fn introduce(at: Point, qualified: bool) -> String {
    format!(
        "has skill {} and polish {}, and is {}qualified.",
        AMOUNT.show(at.1),
        AMOUNT.show(at.0),
        if qualified { "" } else { "not " }
    )
}

/// What someone does about a rule; `change` is their move, if they make one.
pub fn tell(choice: Choice, change: &str, budget: f64) -> String {
    match choice {
        Choice::AlreadyAccepted => format!("They are {}, and stay.", strong("accepted already")),
        Choice::Moves { pays } => format!(
            "They {} to {change}, and are accepted.",
            strong(format!("pay {}", AMOUNT.show(pays)))
        ),
        Choice::PricedOut { would_pay } => format!(
            "The cheapest way in costs {}, over the budget of {}, so they {}.",
            AMOUNT.show(would_pay),
            AMOUNT.show(budget),
            strong("stay rejected")
        ),
        Choice::NoWayIn => format!(
            "The rule ignores all that they may change, so they {}.",
            strong("stay rejected")
        ),
    }
}

pub fn describe_move(from: Point, to: Point) -> String {
    format!(
        "change skill by {} and polish by {}",
        AMOUNT.signed(to.1 - from.1),
        AMOUNT.signed(to.0 - from.0)
    )
}

/// A population, dealt to the groups in turn.
pub fn people(population: &Population, groups: usize) -> Rc<[Person]> {
    let Population { sample, truth } = population;
    let (skill, polish) = (
        &sample.features.column(0)[..],
        &sample.features.column(1)[..],
    );
    let merit = &truth.merit[..];
    (0..merit.len())
        .map(|person| Person {
            at: (polish[person], skill[person]),
            group: person % groups,
            qualified: merit[person] >= 0.0,
        })
        .collect()
}

/// The first of the applicants on whom a job scores its rules.
#[derive(Clone, PartialEq)]
pub struct Shown {
    pub people: usize,
    pub seed: u64,
}

impl Stage for Shown {
    type Out = Rc<[Person]>;

    fn run(&self, _: &Cx) -> Self::Out {
        people(
            &Scene::Plane.draw(self.people, &mut Draws::new(self.seed, TEST_STREAM)),
            1,
        )
    }
}

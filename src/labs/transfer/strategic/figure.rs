//! Applicants under their density, before and after the response.

use super::Responded;
use crate::labs::transfer::curves::{self, TODAY};
use crate::labs::transfer::layout::Plots;
use crate::labs::transfer::study::score;
use crate::model::transfer::strategic::Response;
use crate::model::transfer::strategic_people::Standing;
use crate::plot::{Figure, Handle, Ink, Pen, Person, Plot, Point, Rect, Scale, Side};

const PEOPLE: Ink = Ink::Group(0);
/// More trails than this only make a blot.
const MOST_TRAILS: usize = 60;

pub fn draw(responded: &Responded, figure: &mut Figure) {
    let study = &responded.study;
    let layout = study.draw(figure, [1.0, 2.05]);
    figure.people_key((2.0, 8.0), PEOPLE, 0, ["would repay", "would default"]);
    let today = layout.piles[0].rect;
    let radius = (0.3 * (today.width() * today.height() / responded.people.len() as f64).sqrt())
        .clamp(1.5, 4.0);
    figure.on(layout.piles[0]).still(|plot| {
        area(plot, &[(0.0, 1.0), (1.0, 1.0)]);
        for (index, person) in responded.people.iter().enumerate() {
            mark(plot, index, &person.before, radius);
        }
    });
    after(responded, &mut figure.on(layout.piles[1]), radius);
    study.draw_cutoff(figure, &layout);
    budget(responded, &mut figure.on(layout.piles[1]));
    if let Some(rect) = layout.curves.filter(|_| figure.shows("worst_excess")) {
        let frame = curves::frame(study, figure, rect);
        doubt(responded, &mut figure.on(frame));
    }
    if let Some(rect) = layout.model {
        repayment(responded, figure, rect);
    }
}

fn area(plot: &mut Plot, density: &[Point]) {
    plot.band(&[(0.0, 0.0), (1.0, 0.0)], density, PEOPLE.faded(0.1));
    plot.curve(density, PEOPLE.pen(1.0));
}

/// Lifted clear of the axis and kept under the outline.
fn place(standing: &Standing) -> Point {
    (standing.feature, 0.08 + 0.85 * standing.height)
}

fn mark(plot: &mut Plot, index: usize, standing: &Standing, radius: f64) {
    let person = Person {
        at: place(standing),
        group: 0,
        qualified: standing.positive,
    };
    plot.person(index, &person, radius);
}

fn after(responded: &Responded, plot: &mut Plot, radius: f64) {
    let (world, cutoff) = (&responded.world, responded.study.rule.threshold);
    let (from, to) = (cutoff - world.budget(), cutoff + world.budget());
    let peak = world.weight(cutoff, cutoff);
    area(
        plot,
        &[
            (0.0, 1.0),
            (from, 1.0),
            (cutoff, 2.0 - peak),
            (cutoff, peak),
            (to, 1.0),
            (1.0, 1.0),
        ],
    );
    plot.line(
        &[(from, 1.0), (to, 1.0)],
        Pen {
            width: 1.0,
            ..TODAY
        },
    );
    let stride = (responded.people.len() / (4 * MOST_TRAILS)).max(1);
    for (index, person) in responded.people.iter().enumerate() {
        let traced = index % stride == 0 || plot.figure.picked() == Some(index);
        if traced && matches!(person.response, Response::Moves { .. }) {
            plot.trail(index, 0, &[place(&person.before), place(&person.after)]);
        }
        mark(plot, index, &person.after, radius);
    }
}

/// A bracket from the furthest score that can still move to the cut-off.
fn budget(responded: &Responded, plot: &mut Plot) {
    let (budget, cutoff) = (responded.world.budget(), responded.study.rule.threshold);
    let (from, level) = (cutoff - budget, 1.35);
    plot.line(
        &[(from, 1.0), (from, level), (cutoff, level)],
        Ink::Muted.pen(1.0),
    );
    plot.handle(Handle::new("budget", (from, level), move |(score, _)| cutoff - score).small());
    let spots = [
        ((from.midpoint(cutoff), level), Side::Above),
        (plot.frame.nudge((from, level), (-8.0, 0.0)), Side::Left),
    ];
    plot.label(
        &format!("Budget {}", score(budget)),
        Ink::Strong.font(),
        &spots,
    );
}

fn doubt(responded: &Responded, plot: &mut Plot) {
    let ([least, most], budgets) = (&responded.doubts.envelope, responded.doubts.budgets);
    if most.is_empty() || !plot.figure.shows("error_after") || !plot.figure.shows("best_after") {
        return;
    }
    plot.still(|plot| {
        plot.band(least, most, Ink::Strong.faded(0.25));
        let name = format!("Budgets {} to {}", score(budgets[0]), score(budgets[1]));
        plot.label_line(&name, Ink::Strong.font(), most, 0.1);
    });
}

fn repayment(responded: &Responded, figure: &mut Figure, rect: Rect) {
    let chances = &responded.scenario.repayment;
    let mut plot = figure.plot(rect.inset(42.0, 34.0, 0.0, 24.0), 0.0..1.0, 0.0..1.0);
    plot.title("Share who repay, by score");
    plot.x_axis(Scale::Plain);
    plot.y_axis(Scale::Percent);
    let width = 1.0 / chances.len() as f64;
    let cells = || {
        chances
            .iter()
            .enumerate()
            .map(|(cell, &chance)| (cell, cell as f64 * width, chance))
    };
    let steps: Vec<Point> = cells()
        .flat_map(|(_, from, chance)| [(from, chance), (from + width, chance)])
        .collect();
    plot.still(|plot| {
        plot.band(&[(0.0, 0.0), (1.0, 0.0)], &steps, PEOPLE.faded(0.25));
        plot.curve(&steps, PEOPLE.pen(2.0));
    });
    plot.line(&plot.vertical(responded.study.rule.threshold), Pen::GUIDE);
    // Among the other panels, five more handles would hide the one that matters.
    let editable =
        responded.study.viewing.plots == Plots::Model && chances.len() < super::EVEN_CELLS;
    for (cell, from, chance) in cells().filter(|_| editable) {
        plot.handle(
            Handle::for_cell(
                "repay",
                cell,
                (from + width / 2.0, chance),
                |(_, chance)| chance,
            )
            .small(),
        );
    }
}

//! The same applicants under each method, above the history of both runs.

use super::{Scene, Scored, history};
use crate::labs::retraining::run::{METHODS, REFITS, STEPS, verb};
use crate::plot::{Figure, Handle, Ink, Paint, Pen, Person, Plot, Rect, Scale, Side};

pub fn draw(scored: &Scored, figure: &mut Figure) {
    let (narrow, short) = (figure.is_narrow(), figure.is_short());
    let weights: &[f64] = if narrow && !short {
        &[1.4, 1.1, 1.0]
    } else {
        &[1.3, 1.0]
    };
    let rows = figure
        .bounds()
        .inset(0.0, 0.0, 12.0, 0.0)
        .rows(weights, 0.0);
    let (margin, gap) = if narrow { (0.0, 12.0) } else { (40.0, 24.0) };
    let foot = if short {
        22.0
    } else if narrow {
        40.0
    } else {
        44.0
    };
    for (method, panel) in rows[0].columns(&[1.0, 1.0], gap).into_iter().enumerate() {
        let top = if narrow && !short { 42.0 } else { 26.0 };
        applicants(scored, figure, panel.inset(margin, top, 0.0, foot), method);
    }
    if !short {
        let at = if narrow {
            (2.0, rows[0].bottom - 10.0)
        } else {
            (margin, rows[0].bottom - 11.0)
        };
        figure.people_key(
            at,
            Ink::Group(0),
            0,
            if narrow {
                ["would repay", "would default"]
            } else {
                ["repays", "defaults"]
            },
        );
    }
    let panels = if narrow {
        rows[1..].to_vec()
    } else {
        rows[1].columns(&[1.0, 1.0], gap)
    };
    let inner = |panel: Rect| panel.inset(40.0, 32.0, 0.0, 24.0);
    if let [weight, _] = panels[..] {
        history::weight(scored, figure, inner(weight));
    }
    history::saw_tooth(scored, figure, inner(panels[panels.len() - 1]));
}

fn applicants(scored: &Scored, figure: &mut Figure, rect: Rect, method: usize) {
    let (narrow, short) = (figure.is_narrow(), figure.is_short());
    let (x, y, [across, up]) = if scored.is_taiwan() {
        let weights = scored.runs.rules[REFITS]
            .iter()
            .map(|rule| scored.runs.weight(rule).abs());
        let reach = (scored.scenario.job.sensitivity * weights.fold(0.0, f64::max)).ceil() + 2.0;
        (
            -reach..reach,
            -2.5..4.0,
            ["Bills and payments: can be gamed", "All the rest: fixed"],
        )
    } else {
        (
            -5.5..5.5,
            -4.2..3.6,
            ["Debt shown: can be gamed", "Late payments: fixed"],
        )
    };
    let fate = if figure.shows("stable") {
        verb(scored.runs.fates[method])
    } else {
        ""
    };
    let space = if narrow && !short { "\n" } else { " " };
    let name = if narrow && short && method == STEPS {
        "Steps"
    } else {
        METHODS[method]
    };
    figure.text(
        (rect.left - 3.0, rect.top - 3.0),
        Side::AboveRight,
        &format!("{name}{space}{fate} "),
        Ink::Strong.font().bold(),
    );
    let mut plot = figure.plot(rect, x, y);
    if narrow || short {
        plot.baseline();
        let title = if narrow {
            across.split(':').next().unwrap_or(across)
        } else {
            across
        };
        plot.still(|plot| {
            plot.figure.text(
                (rect.right + 3.0, rect.bottom),
                Side::BelowLeft,
                title,
                Ink::Muted.font(),
            )
        });
    } else {
        plot.x_axis(Scale::Plain);
        plot.x_title(across);
    }
    if !narrow && rect.height() > 160.0 {
        plot.y_title(up, 10.0);
    }
    let Some(scene) = &scored.scenes[method] else {
        return plot.figure.text(
            rect.centre(),
            Side::Centre,
            "The rule has\nleft the scale",
            Ink::Muted.font(),
        );
    };
    plot.half_plane(&|place| -scene.plane.margin(place), Paint::ACCEPTED);
    crowd(scored, &mut plot, scene);

    // On real records the axes turn with the rule, so an earlier rule is no line on them.
    let earlier = scored
        .scenario
        .round
        .checked_sub(1)
        .and_then(|round| scored.runs.rule(method, round));
    let earlier = earlier.filter(|_| !scored.is_taiwan()).map(|rule| {
        let plane = scored.runs.plane(rule);
        plot.boundary(&|place| plane.margin(place))
    });
    plot.line(
        earlier.as_deref().unwrap_or_default(),
        Ink::Muted.pen(1.5).dashed(),
    );
    plot.curve(
        &plot.boundary(&|place| scene.plane.margin(place)),
        Pen::RULE,
    );
    // Real records take too long to follow a drag.
    if method == REFITS && !scored.is_taiwan() && plot.figure.offers("eps") {
        first_move(scored, &mut plot);
    }
    let inside = rect
        .inset(1.0, 1.0, 1.0, 1.0)
        .corners()
        .map(|corner| plot.frame.to_data(corner));
    let mut corners = Vec::from_iter(inside.into_iter().zip([
        Side::BelowRight,
        Side::BelowLeft,
        Side::AboveLeft,
        Side::AboveRight,
    ]));
    corners.retain(|&(corner, _)| {
        scene.plane.margin(corner) < 0.0
            && scene.plane.margin((0.6 * corner.0, 0.8 * corner.1)) < 0.0
    });
    plot.label("Accepted", Ink::Strong.font(), &corners);
    if let Some(earlier) = earlier.filter(|_| !narrow) {
        plot.label_line("Last round", Ink::Muted.font(), &earlier, 0.9);
    }
}

fn crowd(scored: &Scored, plot: &mut Plot, scene: &Scene) {
    let radius = if plot.figure.is_narrow() { 2.4 } else { 3.4 };
    for (index, applicant) in scene.applicants.iter().enumerate() {
        let person = Person {
            at: applicant.shown,
            group: 0,
            qualified: !applicant.defaults,
        };
        if applicant.shown != applicant.truth {
            plot.trail(index, 0, &[applicant.truth, applicant.shown]);
            plot.person(index, &person, radius);
        } else if scored.is_taiwan() {
            plot.person(index, &person, radius);
        } else {
            plot.still(|plot| plot.person(index, &person, radius));
        }
    }
}

/// An arrow as long as the answer to the first rule, whose weight the gaming has yet to change.
fn first_move(scored: &Scored, plot: &mut Plot) {
    let weight = scored.runs.weight(&scored.runs.rules[REFITS][0]);
    let weight = weight.abs().max(1e-3).copysign(weight);
    let tail = plot
        .frame
        .nudge((0.25 * plot.frame.x.1, plot.frame.y.0), (0.0, -13.0));
    let tip = (tail.0 - scored.scenario.job.sensitivity * weight, tail.1);
    plot.line(&[tail, tip], Ink::Lever.pen(2.0));
    plot.dot(tail, 3.0, Ink::Lever.into());
    let cue = if plot.figure.is_narrow() {
        "Gaming"
    } else {
        "First move"
    };
    plot.handle(Handle::new("eps", tip, move |(x, _)| (tail.0 - x) / weight).cue(cue));
}

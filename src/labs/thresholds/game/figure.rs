//! The applicants moving to the cut-off, above the lender's curve and the score's meaning.

use super::{Played, Plots};
use crate::labs::thresholds::rules::COST_KEYS;
use crate::labs::thresholds::swarm::{self, Swarm, by_score};
use crate::model::thresholds::{Objective, Response};
use crate::plot::{Figure, Frame, Handle, Ink, Paint, Pen, Plot, Point, Rect, Scale, Side};
use crate::scenario::Unit;
use crate::scenario::words::{LETTERS, group_readout};

/// More trails than this in a group only make a blot.
const MOST_TRAILS: usize = 120;
const BAR_WIDTH: f64 = 8.0;

pub fn draw(played: &Played, figure: &mut Figure) {
    let plots = match played.scenario.plots {
        Plots::Both | Plots::Objective if figure.is_short() && played.source().groups() > 2 => {
            Plots::Neither
        }
        Plots::Both if figure.is_narrow() && figure.is_short() => Plots::Objective,
        plots => plots,
    };
    let (bounds, stacked) = (
        figure.bounds().inset(0.0, 0.0, 14.0, 0.0),
        plots == Plots::Both && figure.is_narrow(),
    );
    let weights: &[f64] = match plots {
        Plots::Neither => &[1.0],
        _ if stacked => &[2.0, 1.0, 1.0],
        _ => &[1.6, 1.0],
    };
    let rows = bounds.rows(weights, 0.0);
    applicants(played, figure, rows[0].inset(44.0, 36.0, 0.0, 24.0));
    let panels = if plots == Plots::Both && !stacked {
        rows[1].columns(&[1.0, 1.0], 24.0)
    } else {
        rows[1..].to_vec()
    };
    let mut panels = panels
        .into_iter()
        .map(|panel| panel.inset(44.0, 34.0, 0.0, 24.0));
    if let (Plots::Both | Plots::Objective, Some(panel)) = (plots, panels.clone().next()) {
        objective(played, figure, panel);
    }
    if let (Plots::Both | Plots::Repayment, Some(panel)) = (plots, panels.next_back()) {
        repayment(played, figure, panel);
    }
}

fn applicants(played: &Played, figure: &mut Figure, rect: Rect) {
    let (source, cutoff) = (played.source(), played.cutoff);
    let whole = Frame::new(rect, 0.0..source.top(), 0.0..1.0);
    let panels: Vec<Frame> = rect
        .rows(&vec![1.0; source.groups()], 6.0)
        .into_iter()
        .map(|rect| Frame { rect, ..whole })
        .collect();
    let swarm = Swarm::new(&played.dots, &panels[0]);

    let mut plot = figure.on(whole);
    plot.x_axis(Scale::Plain);
    plot.block((cutoff, 0.0), (source.top(), 1.0), Paint::ACCEPTED);
    for (group, panel) in panels.iter().enumerate() {
        let mut plot = figure.on(*panel);
        let name = plot.frame.nudge((0.0, 0.0), (-6.0, -12.0));
        plot.still(|plot| {
            plot.text(
                name,
                Side::Left,
                LETTERS[group],
                Ink::Group(group).font().bold().sized(20.0),
            )
        });
        swarm.draw(&mut plot, group);
        movers(played, &mut plot, &swarm, group);
    }

    let mut plot = figure.on(whole);
    plot.curve(&plot.vertical(cutoff), Pen::RULE);
    let knob = Handle::new(
        "t",
        whole.nudge((cutoff, 1.0), (0.0, -8.0)),
        |(score, _)| score,
    );
    plot.handle(knob.cue(format!("Cut-off {}", source.score(cutoff))));
    let corner = whole.nudge((source.top(), 1.0), (-2.0, 2.0));
    if whole.to_pixels((cutoff, 0.0)).0 < rect.right - 80.0 {
        plot.label("Accepted", Ink::Strong.font(), &[(corner, Side::BelowLeft)]);
    }
    for (group, panel) in panels.iter().enumerate() {
        reach_handle(played, &mut figure.on(*panel), group);
    }
    swarm::key(figure, source, rect.right);
}

/// Dragging the edge of a group's reach sets what a point costs it.
fn reach_handle(played: &Played, plot: &mut Plot, group: usize) {
    let (play, rules, cutoff) = (
        &played.play.groups[group],
        played.game.rules(),
        played.cutoff,
    );
    let at = plot.frame.nudge((play.real_cutoff, 1.0), (0.0, 9.0));
    if rules.prize > 0.0 && plot.frame.shows(at) {
        let budget = rules.prize / (1.0 - rules.efforts[group].subsidy);
        let cost = move |(score, _): Point| budget / (cutoff - score).max(1e-9);
        plot.handle(Handle::new(COST_KEYS[group], at, cost).small());
    }
}

/// Trails from those who move to a bar at the cut-off, whose solid part is those who repay.
fn movers(played: &Played, plot: &mut Plot, swarm: &Swarm, group: usize) {
    let (play, cutoff, ink, each) = (
        &played.play.groups[group],
        played.cutoff,
        Ink::Group(group),
        played.scenario.dots.each,
    );
    if play.movers < 1e-9 {
        return;
    }
    // The bar's height is the share who move, on one scale for all groups.
    let most = played
        .play
        .groups
        .iter()
        .map(|group| group.movers)
        .fold(0.36, f64::max);
    let (foot, height) = (0.34, 0.62 * play.movers / most);
    let people = group * each..(group + 1) * each;
    let moving: Vec<usize> = people
        .filter(|&person| matches!(played.applicants[person].response, Response::Moves { .. }))
        .collect();
    for (rank, &person) in moving.iter().enumerate() {
        if rank % moving.len().div_ceil(MOST_TRAILS) == 0 || plot.figure.picked() == Some(person) {
            let landing = foot + height * (1.0 - (rank as f64 + 0.5) / moving.len() as f64);
            plot.trail(
                person,
                group,
                &arc(swarm.place(group, person % each), (cutoff, landing)),
            );
        }
    }
    let outer = plot.frame.nudge((cutoff, foot), (BAR_WIDTH + 1.0, 0.0));
    let kept = played.unmoved.metrics.groups[group].true_positive;
    let repaying =
        ((played.play.metrics.groups[group].true_positive - kept) / play.movers).clamp(0.0, 1.0);
    plot.block(outer, (cutoff, foot + height), ink.faded(0.3));
    plot.block(outer, (cutoff, foot + height * repaying), ink.into());

    let edge = [(play.real_cutoff, 0.0), (play.real_cutoff, 0.96)];
    plot.curve(&edge, ink.pen(1.5).dashed());
    if plot.figure.shows("movers") && plot.figure.shows(&group_readout("movers", group)) {
        let words = if plot.figure.is_narrow() {
            "move"
        } else {
            "pay to reach it"
        };
        let beside = (outer.0.min(plot.frame.x.1), foot + height / 2.0);
        let spots = [
            (beside, Side::Right),
            (beside, Side::AboveRight),
            ((play.real_cutoff, 0.5), Side::Left),
        ];
        plot.label(
            &format!("{} {words}", Unit::PERCENT.show(play.movers)),
            ink.font().bold(),
            &spots,
        );
    }
    if plot.frame.to_pixels(edge[0]).0 > plot.frame.rect.left + 84.0 {
        plot.label(
            "Priced out",
            ink.font(),
            &[(
                plot.frame.nudge((play.real_cutoff, 1.0), (-7.0, 9.0)),
                Side::Left,
            )],
        );
    }
}

/// A quarter of an ellipse that rises from a dot and arrives level.
fn arc(from: Point, to: Point) -> [Point; 9] {
    std::array::from_fn(|step| {
        let (sine, cosine) = libm::sincos(step as f64 / 8.0 * std::f64::consts::FRAC_PI_2);
        (
            to.0 + (from.0 - to.0) * cosine,
            from.1 + (to.1 - from.1) * sine,
        )
    })
}

fn objective(played: &Played, figure: &mut Figure, rect: Rect) {
    let (options, name) = (&played.options, played.scenario.terms.objective().0);
    let values = || {
        options
            .responding
            .iter()
            .chain(&options.unmoved)
            .map(|&(_, value)| value)
    };
    let (low, high) = (
        values().fold(f64::MAX, f64::min),
        values().fold(f64::MIN, f64::max),
    );
    // Coarse steps keep the axis still while costs are dragged.
    let (low, high) = (
        (low * 20.0).floor() / 20.0,
        ((high + 0.25 * (high - low)) * 20.0).ceil() / 20.0,
    );
    let mut plot = figure.plot(rect, 0.0..played.source().top(), low..high);
    plot.x_axis(Scale::Plain);
    if let Objective::Profit { .. } = played.game.rules().objective {
        plot.title("Profit at each cut-off");
        plot.y_axis(Scale::Dollars);
    } else {
        plot.title("Accuracy at each cut-off");
        plot.y_axis(Scale::Percent);
    }
    let (best, shows_best) = (&options.best, plot.figure.shows("best_t"));
    let shows_curve = shows_best && plot.figure.shows(name);
    plot.still(|plot| {
        plot.curve(&options.unmoved, Ink::Muted.pen(1.5).dashed());
        if shows_best {
            plot.pointer((best.threshold, best.objective), Ink::Strong);
            let above = plot
                .frame
                .nudge((best.threshold, best.objective), (0.0, -6.0));
            plot.label(
                &format!("Best: {}", played.source().score(best.threshold)),
                Ink::Strong.font(),
                &[(above, Side::Above)],
            );
        }
        if shows_curve {
            plot.curve(&options.responding, Ink::Strong.pen(2.0));
            plot.label_line(
                "People respond",
                Ink::Strong.font(),
                &options.responding,
                0.2,
            );
        }
        plot.label_line("Nobody moves", Ink::Muted.font(), &options.unmoved, 0.32);
    });
    plot.line(&plot.vertical(played.cutoff), Pen::GUIDE);
    if plot.figure.shows(name) {
        plot.marker((played.cutoff, played.play.objective), Ink::Strong);
    }
}

fn repayment(played: &Played, figure: &mut Figure, rect: Rect) {
    let (top, cutoff) = (played.source().top(), played.cutoff);
    let mut plot = figure.plot(rect, 0.0..top, 0.0..1.0);
    plot.title("Share who repay, by the score shown");
    plot.x_axis(Scale::Plain);
    plot.y_axis(Scale::Percent);
    let (before, after) = (
        by_score(&played.options.repayment.stretches, top),
        by_score(&played.repayment.stretches, top),
    );
    plot.still(|plot| plot.line(&before, Ink::Muted.pen(1.5).dashed()));
    plot.curve(&after, Ink::Strong.pen(2.0));
    plot.line(&plot.vertical(cutoff), Pen::GUIDE);
    let Some(atom) = played
        .repayment
        .atom
        .filter(|_| plot.figure.shows("movers_repay"))
    else {
        return;
    };
    let (now, promised) = ((cutoff, atom.repayment), played.promised());
    let mut text = format!(
        "{} now means {}",
        played.source().score(cutoff),
        Unit::PERCENT.show(atom.repayment)
    );
    if let Some(promised) = promised.filter(|_| plot.figure.shows("score_promises")) {
        plot.line(&[(cutoff, promised), now], Ink::Strong.pen(1.0));
        plot.dot((cutoff, promised), 3.5, Ink::Muted.into());
        text += &format!(";\nit meant {}", Unit::PERCENT.show(promised));
    }
    plot.marker(now, Ink::Strong);
    let lower = (cutoff, atom.repayment.min(0.5));
    plot.label(
        &text,
        Ink::Strong.font(),
        &[
            (now, Side::BelowRight),
            (now, Side::Right),
            (now, Side::BelowLeft),
            (lower, Side::BelowRight),
            (lower, Side::BelowLeft),
            ((cutoff, 1.0), Side::BelowLeft),
        ],
    );
    plot.label_line("Before", Ink::Muted.font(), &before, 0.45);
    plot.label_line("After", Ink::Strong.font(), &after, 0.2);
}

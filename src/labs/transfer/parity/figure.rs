//! The two groups after their shifts, the gap at every cut-off, and each rate within its radius.

use super::{Kind, Parted};
use crate::labs::transfer::bound::SLACK;
use crate::labs::transfer::curves::{AFTER, GUIDE, LIMIT, TODAY};
use crate::labs::transfer::ladder;
use crate::labs::transfer::layout::Layout;
use crate::labs::transfer::pile;
use crate::labs::transfer::study::percent;
use crate::model::transfer::parity::ParityGap;
use crate::plot::{Figure, Ink, Point, Rect, Scale, Shape, Side};
use crate::scenario::words::LETTERS;

pub fn draw(parted: &Parted, figure: &mut Figure) {
    let (plots, cutoff) = (parted.scenario.viewing.plots, parted.rule().cutoff);
    let tallest = match parted.scenario.groups.kind {
        Kind::Respond => 3.6,
        Kind::Drift | Kind::Labels => 2.8,
    };
    let layout = Layout::new(figure, plots, [tallest; 2]);
    layout.name_piles(
        figure,
        &|group| Ink::Group(group).font().sized(20.0),
        ["A", "B"],
    );
    layout.tint(figure, cutoff);
    pile::key(figure, Ink::Muted);
    for group in 0..2 {
        let mut plot = figure.on(layout.piles[group]);
        pile::draw(&mut plot, &parted.after[group], group);
        pile::ghost(&mut plot, &parted.sweep.today[group]);
    }
    figure.on(layout.piles[1]).label(
        "Dashed: today",
        Ink::Muted.font(),
        &[((1.0, tallest), Side::BelowLeft)],
    );
    layout.cutoff(figure, cutoff, false);
    if let Some(rect) = layout.curves {
        gaps(parted, figure, rect);
    }
    if !figure.shows_all(&["gap_after", "rate_a", "rate_b"]) {
        return;
    }
    if let Some(panel) = layout.model {
        rates(parted, figure, panel);
    }
    if let Some(rect) = layout.ladder {
        ladder::draw(&parted.bounds, figure, rect);
    }
}

fn gaps(parted: &Parted, figure: &mut Figure, rect: Rect) {
    let (rules, rule) = (&parted.sweep.rules, parted.rule());
    let along = |value: fn(&ParityGap) -> f64| -> Vec<Point> {
        rules
            .iter()
            .map(|rule| (rule.cutoff, value(&rule.gap)))
            .collect()
    };
    let (today, after, ceiling) = (
        along(|gap| gap.before),
        along(|gap| gap.after),
        along(|gap| gap.upper),
    );
    let highest = ceiling
        .iter()
        .fold(0.1, |most: f64, point| most.max(point.1));
    let mut plot = figure.plot(
        rect,
        0.0..1.0,
        0.0..((highest * 11.0).ceil() / 10.0).min(1.0),
    );
    plot.title("Acceptance gap at each cut-off");
    plot.x_axis(Scale::Plain);
    plot.y_axis(Scale::Percent);
    plot.still(|plot| {
        plot.curve(&today, TODAY);
        plot.label_line("Today", Ink::Muted.font().bold(), &today, 0.35);
    });
    if !plot.figure.shows("gap_after") {
        return;
    }
    plot.still(|plot| {
        if parted.scenario.viewing.plots.has_bounds() && plot.figure.shows("gap_ceiling") {
            plot.band(&after, &ceiling, SLACK);
            plot.line(&ceiling, LIMIT);
            plot.label_line("Ceiling", Ink::Muted.font(), &ceiling, 0.3);
        }
        plot.curve(&after, AFTER);
        plot.label_line("After", Ink::Strong.font().bold(), &after, 0.7);
    });
    plot.line(&plot.vertical(rule.cutoff), GUIDE);
    plot.marker((rule.cutoff, rule.gap.after), Ink::Strong);
}

/// Each group's rate goes from today to after, inside the fan that its radius allows.
fn rates(parted: &Parted, figure: &mut Figure, panel: Rect) {
    let mut plot = figure.plot(panel.inset(42.0, 34.0, 0.0, 24.0), -0.15..1.65, 0.0..1.0);
    plot.title("Share accepted");
    plot.x_ticks(&[(0.0, "Today".into()), (1.0, "After".into())]);
    plot.y_axis(Scale::Percent);
    let groups = parted.rule().groups;
    for (index, group) in groups.iter().enumerate() {
        let (ink, from, to) = (Ink::Group(index), (0.0, group.before), (1.0, group.after));
        if parted.scenario.viewing.plots.has_bounds()
            && plot.figure.shows(parted.bounds[index].theorem.name)
        {
            plot.polygon(
                &[
                    from,
                    (1.0, group.before - group.radius),
                    (1.0, group.before + group.radius),
                ],
                ink.faded(0.12),
            );
        }
        plot.curve(&[from, to], ink.pen(2.0));
        for end in [from, to] {
            plot.figure.mark(
                plot.frame.to_pixels(end),
                Shape::of_group(index),
                4.5,
                ink.into(),
                true,
            );
        }
        let away = if group.after > groups[1 - index].after {
            Side::AboveRight
        } else {
            Side::BelowRight
        };
        let beside = plot.frame.nudge(to, (3.0, 0.0));
        let spots = [
            (beside, Side::Right),
            (beside, away),
            (beside, Side::AboveLeft),
        ];
        plot.label(
            &format!("{} {}", LETTERS[index], percent(group.after)),
            ink.font().bold(),
            &spots,
        );
    }
}

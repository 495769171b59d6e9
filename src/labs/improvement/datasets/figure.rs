//! The table of trainers, above one real row before and after.

use super::{MEASURES, Studied};
use crate::data::uci::{Attribute, Unit as Kind};
use crate::labs::improvement::board::{Board, IN_PROSE};
use crate::labs::improvement::costs::AMOUNT;
use crate::model::improvement::folds::FOLDS;
use crate::model::improvement::game::Role;
use crate::model::improvement::response::Choice;
use crate::model::improvement::trainers::Trainer;
use crate::plot::{Figure, Ink, Rect, Side};
use crate::scenario::Unit;
use crate::scenario::words::thousands;

pub fn draw(studied: &Studied, figure: &mut Figure) {
    let mut board = Board::new(figure, studied.study.focus);
    let (height, wide) = (figure.bounds().height(), !figure.is_narrow());
    let bottom = if figure.is_short() {
        height
    } else {
        (0.52 * height).round()
    };
    if wide {
        let text = match studied.result.folds.len() {
            FOLDS => "Mean of five folds,\nwith a tick for each".into(),
            done => format!("Training:\nfold {} of {FOLDS}", done + 1),
        };
        figure.text(
            (-3.0, 1.0),
            Side::BelowRight,
            &text,
            Ink::Muted.font().sized(13.0),
        );
    }
    board.head(figure, bottom);
    let row = (bottom - board.area.top - 4.0) / MEASURES.len() as f64;
    for measure in &MEASURES {
        let means = Trainer::ALL.map(|trainer| studied.mean(trainer, measure));
        board.measure(figure, row, measure, means, &|trainer| {
            studied.by_fold(trainer, measure)
        });
    }
    if !figure.is_short() {
        board.take(20.0);
        example(studied, figure, board);
    }
}

/// A value in its column's units, to about a fiftieth of the column's spread.
fn amount(value: f64, deviation: f64) -> String {
    Unit::plain(usize::from(deviation < 50.0) + usize::from(deviation < 5.0)).show(value)
}

fn unit(attribute: &Attribute) -> &'static str {
    match attribute.unit {
        Kind::YesNo => "1 is yes",
        Kind::Level => "level",
        Kind::Of(unit) => unit,
    }
}

fn example(studied: &Studied, figure: &mut Figure, mut board: Board) {
    let (result, focus, wide) = (
        &studied.result,
        studied.study.focus as usize,
        !figure.is_narrow(),
    );
    let Some(example) = result.examples.get(studied.study.example) else {
        return;
    };
    let (response, score) = (&result.responses[focus], example.scores[focus]);
    let fate = match response.choice(score) {
        Choice::AlreadyAccepted => "is accepted already".into(),
        Choice::Moves { pays } => format!("pays {} to get in", AMOUNT.show(pays)),
        Choice::PricedOut { would_pay } => {
            format!("cannot afford the {} to get in", AMOUNT.show(would_pay))
        }
        Choice::NoWayIn => "has no way in".into(),
    };
    let mut title = format!("Row {} {fate}", thousands(example.row));
    if wide {
        title += &format!(", under {}", IN_PROSE[focus]);
    }
    let strip = board.take(if wide { 26.0 } else { 22.0 });
    figure.text(
        (-4.0, strip.top + 9.0),
        Side::Right,
        &title,
        Ink::Strong.font().bold(),
    );

    // The columns that a mover changes most, in standard deviations.
    let mut sizes: Vec<f64> = response.direction.iter().map(|step| step.abs()).collect();
    let (line, rise) = (if wide { 27.0 } else { 34.0 }, response.rise(score));
    let longest = response.reach * sizes.iter().copied().fold(0.0, f64::max);
    let (font, muted, width) = (
        board.font(Ink::Strong),
        board.font(Ink::Muted),
        board.area.width(),
    );
    let roomy = width > 780.0;
    if roomy {
        let text = "Move, in standard deviations";
        figure.text(
            (width + 4.0, strip.top + 9.0),
            Side::Left,
            text,
            muted.sized(13.0),
        );
    }
    while board.area.height() >= line {
        let feature = (0..sizes.len()).fold(0, |best, other| {
            if sizes[other] > sizes[best] {
                other
            } else {
                best
            }
        });
        if std::mem::take(&mut sizes[feature]) < 1e-3 * longest / response.reach.max(1e-9) + 1e-12 {
            break;
        }
        let (strip, attribute) = (board.take(line), &studied.set().attributes[feature]);
        let (before, deviation, step) = (
            example.values[feature],
            result.deviations[feature],
            rise * response.direction[feature],
        );
        let real = studied.study.job.roles[feature] == Role::Improvable;
        let mut change = amount(before, deviation);
        if rise > 0.0 {
            change += &format!(" → {}", amount(before + step * deviation, deviation));
        }
        let (change, role) = (
            format!("{change} ({})", unit(attribute)),
            if real { "improvable" } else { "manipulable" },
        );
        let middle = strip.centre().1;
        if wide {
            figure
                .sheet()
                .line(&[(0.0, strip.top), (width, strip.top)], Ink::Faint.pen(1.0));
            figure.text((-4.0, middle), Side::Right, attribute.name, font);
            figure.text((176.0, middle), Side::Right, role, muted);
            figure.text((272.0, middle), Side::Right, &change, font);
        } else {
            figure.text(
                (-4.0, middle - 7.0),
                Side::Right,
                &format!("{}, {role}", attribute.name),
                muted,
            );
            figure.text((-4.0, middle + 7.0), Side::Right, &change, font);
        }
        let track = Rect {
            left: width * if roomy { 0.64 } else { 0.78 },
            ..strip
        }
        .inset(0.0, 0.0, if roomy { 48.0 } else { 0.0 }, 0.0);
        let mut plot = figure.plot(track, -longest..longest, 0.0..1.0);
        plot.line(&plot.vertical(0.0), Ink::Line.pen(1.0));
        plot.arrow(
            (0.0, 0.5),
            (step, 0.5),
            if real { Ink::Group(0) } else { Ink::Line }.pen(3.0),
        );
        if roomy && rise > 0.0 {
            figure.text(
                (width + 4.0, middle),
                Side::Left,
                &AMOUNT.signed(step),
                muted,
            );
        }
    }
}

//! Each rule's picture above its bars, with the costs as an ellipse beside them.

use super::{Compared, MEASURES};
use crate::labs::improvement::board::Board;
use crate::labs::improvement::costs::Ellipse;
use crate::labs::improvement::design::{Design, TOY_FEATURES, role_options};
use crate::labs::improvement::measures::{FINAL_ERROR, FLIPPED_SHARE, STRATEGIC_ERROR};
use crate::labs::improvement::plane::{draw_move, draw_rule, landing};
use crate::model::improvement::game::Freedom;
use crate::model::improvement::scenes::Scene;
use crate::model::improvement::trainers::Trainer;
use crate::plot::{Figure, Frame, Ink, Point, Rect, Setting, Side, text_width};
use std::rc::Rc;

pub fn draw(compared: &Compared, figure: &mut Figure) {
    let mut board = Board::new(figure, compared.focus);
    let (wide, short, bottom) = (
        !figure.is_narrow(),
        figure.is_short(),
        figure.bounds().bottom,
    );
    let mut measures = MEASURES.to_vec();
    measures.retain(|measure| {
        *measure != STRATEGIC_ERROR && !(short && [FLIPPED_SHARE, FINAL_ERROR].contains(measure))
    });
    let row = if wide { 41.0 } else { 44.0 };
    if compared.design.scene == Scene::Plane {
        board.head(figure, bottom);
        let strip = board.take(
            (board.area.height() - row * measures.len() as f64)
                .clamp(0.0, if wide { 260.0 } else { 140.0 }),
        );
        if strip.height() > 50.0 {
            planes(compared, figure, &board, strip.inset(0.0, 0.0, 0.0, 8.0));
        }
        if wide && strip.height() > 120.0 {
            ellipse(
                &compared.design,
                figure,
                Rect {
                    right: board.gutter - 6.0,
                    ..strip
                },
            );
        }
    } else {
        if short {
            measures.remove(0);
        }
        if bottom >= 290.0 {
            let strip = board.take(if short { 134.0 } else { 146.0 });
            graph(&compared.design, figure, &board, strip);
            if wide && !short {
                ellipse(
                    &compared.design,
                    figure,
                    Rect {
                        right: board.gutter - 6.0,
                        ..strip
                    }
                    .inset(0.0, 0.0, 0.0, -30.0),
                );
            }
        }
        board.head(figure, bottom);
        if wide && board.area.height() > 76.0 + 36.0 * measures.len() as f64 {
            let weights = |feature: usize| {
                Trainer::ALL.map(|trainer| compared.rule(trainer).weights[feature])
            };
            let top = (0..4).flat_map(weights).fold(1.2, f64::max);
            for (feature, (_, name)) in TOY_FEATURES.iter().enumerate() {
                board.weights(
                    figure,
                    &format!("Weight on {}", name.to_lowercase()),
                    weights(feature),
                    top,
                );
            }
            board.take(8.0);
        }
    }
    let height = (board.area.height() - 2.0) / measures.len() as f64;
    for measure in &measures {
        let values = Trainer::ALL.map(|trainer| compared.rate(trainer, measure));
        board.measure(figure, height, measure, values, &|_| Vec::new());
    }
}

fn planes(compared: &Compared, figure: &mut Figure, board: &Board, strip: Rect) {
    let radius = if figure.is_narrow() { 1.6 } else { 2.6 };
    for (trainer, panel) in Trainer::ALL.into_iter().zip(board.columns(strip)) {
        let mut plot = figure.on(Frame::new(panel, -6.0..6.0, -5.0..5.0).equal_scales());
        plot.still(|plot| {
            for (index, person) in compared.people.iter().enumerate() {
                plot.person(index, person, radius);
            }
        });
        let (rule, responses) = (compared.rule(trainer), compared.responses(trainer));
        draw_rule(&mut plot, rule);
        for (index, person) in compared.people.iter().enumerate() {
            if let Some(to) = landing(rule, &responses[Freedom::Unconstrained], person.at) {
                draw_move(&mut plot, index, 0, person.at, to);
            }
        }
    }
}

/// Its two axes also name those of the planes.
fn ellipse(design: &Design, figure: &mut Figure, rect: Rect) {
    let mut plot = figure.on(Frame::new(rect, -6.0..6.0, -5.0..5.0).equal_scales());
    plot.still(|plot| {
        let font = Ink::Muted.font().sized(13.0);
        plot.arrow((0.0, 0.0), (0.0, 4.0), Ink::Line.pen(1.0));
        plot.arrow((0.0, 0.0), (5.9, 0.0), Ink::Line.pen(1.0));
        plot.text((0.0, 4.0), Side::Above, "skill", font);
        plot.text((6.2, 1.7), Side::AboveLeft, "polish", font);
    });
    let (costs, budget) = (design.costs, design.budget);
    Ellipse {
        key: "costs",
        costs,
        budget,
        centre: Rc::new(|_| (0.0, 0.0)),
    }
    .draw(&mut plot, "Drag the costs");
}

/// The toy scene's causes and effects. A click on a feature gives it the next role.
fn graph(design: &Design, figure: &mut Figure, board: &Board, strip: Rect) {
    let across: Vec<f64> = board
        .columns(strip)
        .iter()
        .map(|column| column.centre().0)
        .collect();
    let level = |down: f64| strip.top + down;
    let causes = [
        ("Practice", (across[0], level(12.0))),
        ("Knowledge", (across[1], level(44.0))),
        ("Qualified", (across[2].midpoint(across[3]), level(12.0))),
    ];
    let (font, row) = (board.font(Ink::Strong), level(92.0));
    let mut nodes: Vec<(&str, Point)> = causes.into();
    nodes.extend(
        TOY_FEATURES
            .iter()
            .zip(&across)
            .map(|((_, name), &x)| (*name, (x, row))),
    );
    figure.sheet().still(|sheet| {
        for (index, &(name, at)) in nodes.iter().enumerate() {
            sheet.text(
                at,
                Side::Centre,
                name,
                if index < 2 {
                    board.font(Ink::Muted)
                } else {
                    font.bold()
                },
            );
        }
        if board.gutter > 0.0 && strip.width() > 780.0 {
            let hint = Ink::Lever.font().sized(13.0);
            sheet.text(
                (strip.right, strip.top),
                Side::BelowLeft,
                "Click a role\nto change it",
                hint,
            );
        }
        for (from, to) in [(0, 2), (1, 2), (0, 3), (1, 4), (2, 5), (2, 6)] {
            let rim = |(name, (x, y)): (&str, Point), (_, towards): (&str, Point)| {
                let (dx, dy) = (towards.0 - x, towards.1 - y);
                let share = ((text_width(name, font) / 2.0 + 8.0) / dx.abs()).min(12.0 / dy.abs());
                (x + share * dx, y + share * dy)
            };
            sheet.arrow(
                rim(nodes[from], nodes[to]),
                rim(nodes[to], nodes[from]),
                Ink::Line.pen(1.25),
            );
        }
    });
    for (feature, column) in board.columns(strip).into_iter().enumerate() {
        let (key, actual) = (TOY_FEATURES[feature].0, design.scene.roles()[feature]);
        let options = role_options(actual);
        let chosen = options
            .iter()
            .position(|option| option.2 == design.believed[feature])
            .unwrap_or(0);
        let (at, lever) = ((across[feature], row + 6.0), board.font(Ink::Lever));
        match chosen {
            0 => figure.text(at, Side::Below, options[0].1, lever),
            _ => figure.text(
                at,
                Side::Below,
                &format!("mistaken for\n{}", options[chosen].1),
                lever.bold(),
            ),
        }
        let button = Rect {
            top: row - 14.0,
            bottom: row + 44.0,
            ..column
        };
        figure
            .plot(button, 0.0..1.0, 0.0..1.0)
            .on_click(move |_| vec![Setting::new(key, ((chosen + 1) % 3) as f64)]);
    }
}

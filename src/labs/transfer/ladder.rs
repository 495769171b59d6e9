//! One rung per bound, on a scale from 0 to 100%: a band from the true value to the limit.

use super::bound::Bound;
use crate::plot::{Figure, Font, Ink, Plot, Point, Rect, Side};

const HEADING: f64 = 46.0;
/// The least height of a rung, the least that looks uncrowded, and the most.
const RUNG: [f64; 3] = [30.0, 38.0, 44.0];
const SMALL: Font = Ink::Muted.font().sized(13.0);
/// Left out in this order for want of room; the last only where a world has bounds of its own.
const LESSER: [&str; 3] = ["score_floor", "excess_ceiling", "weight_ceiling"];
const GENERAL_BOUNDS: usize = 5;

/// A published value takes a rung of its own, so its bound should come last.
pub fn draw(bounds: &[Bound], figure: &mut Figure, rect: Rect) {
    let room = rect.height() - HEADING;
    let rungs = |chosen: &[&Bound]| {
        let published = chosen.last().is_some_and(|last| last.published.is_some());
        (chosen.len() + usize::from(published)) as f64
    };
    let mut chosen = Vec::from_iter(bounds);
    for name in &LESSER[..2 + usize::from(bounds.len() > GENERAL_BOUNDS)] {
        if rungs(&chosen) * RUNG[1] > room {
            chosen.retain(|bound| bound.theorem.name != *name);
        }
    }
    while chosen.len() > 1 && (rungs(&chosen) - 0.2) * RUNG[0] > room {
        chosen.pop();
    }
    figure.sheet().still(|sheet| {
        let (y, right) = (rect.top + 8.0, rect.right + 4.0);
        let (title, font) = ("How loose is each bound?", Ink::Strong.font().bold());
        sheet.text((rect.left - 4.0, y), Side::Right, title, font);
        if chosen.len() < bounds.len() {
            let count = format!("{} of {}", chosen.len(), bounds.len());
            sheet.text((right, y), Side::Left, &count, SMALL);
        }
        let y = y + 20.0;
        sheet.dot((rect.left + 4.0, y), 4.0, Ink::Strong.into());
        sheet.text((rect.left + 8.0, y), Side::Right, "truth", SMALL);
        tick(sheet, (rect.left + 55.0, y));
        sheet.text((rect.left + 57.0, y), Side::Right, "bound", SMALL);
        sheet.text((right, y), Side::Left, "from 0 to 100%", SMALL);
    });
    let pitch = (room / rungs(&chosen)).clamp(RUNG[0], RUNG[2]);
    for (index, bound) in chosen.iter().enumerate() {
        let top = rect.top + HEADING + 0.5 * (pitch - RUNG[0]) + pitch * index as f64;
        rung(bound, &mut figure.sheet(), Rect { top, ..rect });
    }
}

fn tick(sheet: &mut Plot, (x, y): Point) {
    sheet.block((x - 1.0, y - 5.0), (x + 1.0, y + 5.0), Ink::Muted.into());
}

fn rung(bound: &Bound, sheet: &mut Plot, rect: Rect) {
    let theorem = bound.theorem;
    let (left, line, y) = (rect.left - 4.0, rect.top + 3.0, rect.top + 17.0);
    let x = |value: f64| rect.left + 4.0 + value.clamp(0.0, 1.0) * (rect.width() - 5.0);
    let shown = sheet.figure.shows(theorem.name);
    let vacuous = shown && bound.says_nothing();
    sheet.still(|sheet| sheet.text((rect.right + 4.0, line), Side::Left, theorem.source, SMALL));
    let sign = if theorem.floor { "≥" } else { "≤" };
    let value = if shown {
        theorem.unit.show(bound.limit)
    } else {
        "?".into()
    };
    let ink = if vacuous { Ink::Muted } else { Ink::Strong };
    let text = format!("{} {sign} {value}", theorem.quantity);
    sheet.text((left, line), Side::Right, &text, ink.font().sized(13.0));
    if vacuous {
        sheet.text((left, y + 1.0), Side::Right, "says nothing here", SMALL);
    } else {
        sheet.line(&[(x(0.0), y), (x(1.0), y)], Ink::Faint.pen(1.0));
        let (truth, limit) = (x(bound.truth), x(bound.limit));
        if shown {
            sheet.block((truth, y - 4.0), (limit, y + 4.0), Ink::Muted.faded(0.3));
            tick(sheet, (limit, y));
        }
        sheet.dot((truth, y), 4.0, Ink::Strong.into());
    }
    if let Some(published) = bound.published.filter(|_| shown) {
        for lean in [-4.0, 4.0].into_iter().filter(|_| !vacuous) {
            let at = x(published);
            sheet.line(
                &[(at - 4.0, y - lean), (at + 4.0, y + lean)],
                Ink::Strong.pen(1.5),
            );
        }
        let (verdict, font) = if published < bound.truth {
            (", too low", Ink::Strong.font().sized(13.0).bold())
        } else {
            ("", SMALL)
        };
        let text = format!("× as published: {}{verdict}", theorem.unit.show(published));
        sheet.text((left, y + 17.0), Side::Right, &text, font);
    }
}

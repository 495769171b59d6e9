//! The gap, each group's radius, and what they add up to.

use super::{Kind, Parted, Rule, SMALL_DRIFTS};
use crate::labs::transfer::bound::{Bound, Theorem};
use crate::labs::transfer::study::percent;
use crate::model::transfer::parity::ShiftSize;
use crate::scenario::words::{LETTERS, of_group, strong};
use crate::scenario::{Erratum, Readout, Unit};

const GAP_CEILING: Theorem = Theorem {
    name: "gap_ceiling",
    label: "Ceiling on the gap",
    quantity: "Gap after",
    unit: Unit::POINTS,
    floor: false,
    source: "",
    statement: "The gap can grow only by the sizes of the two groups’ shifts.",
    why: "Each acceptance rate moves by at most its radius, and at worst they move apart: the triangle inequality.",
    formula: "gap today + A’s radius + B’s radius",
    arithmetic: "# + # + #",
};

const COVARIATE_A: Theorem = Theorem {
    name: "radius_a",
    label: "Radius, group A",
    quantity: "A’s change",
    statement: "A’s acceptance rate moves no further than its shift allows.",
    why: "The rate b changes by the covariance of acceptance with the weight ω, a score’s share after over its share today. Cauchy–Schwarz bounds that; a share ρ who land where nobody was adds at most ρ × max(b, 1 − b).",
    formula: "√(b × (1 − b)) × sd of ω, where b is today’s rate",
    arithmetic: "√(# × (1 − #)) × #",
    ..GAP_CEILING
};

const LABEL_A: Theorem = Theorem {
    why: "Those who would repay are accepted at the true positive rate and the rest at the false positive rate, so the bound is met exactly.",
    formula: "|change in share who repay| × |TPR − FPR|",
    arithmetic: "# × #",
    ..COVARIATE_A
};

const fn of_b(theorem: Theorem) -> Theorem {
    Theorem {
        name: "radius_b",
        label: "Radius, group B",
        quantity: "B’s change",
        statement: "B’s acceptance rate moves no further than its shift allows.",
        ..theorem
    }
}

static COVARIATE: [Theorem; 2] = [COVARIATE_A, of_b(COVARIATE_A)];
static LABEL: [Theorem; 2] = [LABEL_A, of_b(LABEL_A)];

pub fn bounds(Rule { groups, gap, .. }: &Rule) -> Vec<Bound> {
    let radius = |index: usize| {
        let group = &groups[index];
        let moved = (group.after - group.before).abs();
        match group.size {
            ShiftSize::Covariate(weights) => COVARIATE[index].at(
                moved,
                group.radius,
                &[group.before, group.before, weights.deviation],
            ),
            ShiftSize::Label { change, separation } => {
                LABEL[index].at(moved, group.radius, &[change, separation])
            }
        }
    };
    let mut ceiling = GAP_CEILING.at(
        gap.after,
        gap.upper,
        &[gap.before, groups[0].radius, groups[1].radius],
    );
    ceiling.published = gap.published;
    ceiling.erratum = gap.published.map(|published| Erratum {
        text: format!(
            "The code published with Chen, Raab, Wang and Liu, 2022, takes b × Var ω as the radius, which a small shift can exceed. Here it would put the ceiling at {}, for a true gap of {}.",
            Unit::POINTS.show(published),
            Unit::POINTS.show(gap.after)
        ),
        preset: Some(SMALL_DRIFTS),
    });
    vec![radius(0), radius(1), ceiling]
}

/// A gap as its readout prints it: the difference of the two rates as they print.
pub fn printed_gap([a, b]: [f64; 2]) -> f64 {
    (Unit::PERCENT.round(a) - Unit::PERCENT.round(b)).abs()
}

pub fn sentence(parted: &Parted) -> String {
    let [a, b] = parted.rule().groups;
    let today = if printed_gap([a.before, b.before]) == 0.0 {
        format!("{} of each group", percent(a.before))
    } else {
        format!("{} of A and {} of B", percent(a.before), percent(b.before))
    };
    let event = match parted.scenario.groups.kind {
        Kind::Drift => "their scores drift",
        Kind::Respond => "they respond",
        Kind::Labels => "repayment changes",
    };
    format!(
        "Today the lender accepts {today}. Once {event}, the same cut-off accepts {} and {}: a gap of {}.",
        of_group(0, format!("{} of A", percent(a.after))),
        of_group(1, format!("{} of B", percent(b.after))),
        strong(Unit::POINTS.show(printed_gap([a.after, b.after])))
    )
}

pub fn readouts(parted: &Parted) -> Vec<Readout<'_>> {
    let [a, b] = parted.rule().groups;
    let gap = |name, label, stem, rates: [f64; 2], meaning| {
        let working = format!(
            "|A’s rate − B’s rate|\n|{} − {}| = {}",
            percent(rates[0]),
            percent(rates[1]),
            Unit::POINTS.show(printed_gap(rates))
        );
        Readout::gap(name, label, Unit::POINTS, &rates.map(Some))
            .by_group(stem, &LETTERS, Unit::PERCENT, &rates.map(Some))
            .explain(meaning, working)
            .front()
    };
    vec![
        gap(
            "gap_after",
            "Acceptance gap after",
            "rate",
            [a.after, b.after],
            "How far the same cut-off is from demographic parity once the groups have shifted.",
        ),
        gap(
            "gap_today",
            "Acceptance gap today",
            "today",
            [a.before, b.before],
            "How far the cut-off is from demographic parity on today’s applicants.",
        ),
        parted.bounds[2].readout().front(),
        parted.bounds[0].readout(),
        parted.bounds[1].readout(),
    ]
}

//! The numbers along the outcome curve, and what is always true of it.

use super::{CHANGE, Lent};
use crate::labs::thresholds::ledger::FINE;
use crate::labs::thresholds::policies::Policy;
use crate::model::thresholds::Confusion;
use crate::scenario::{Claim, Readout, Unit};

const SHARE: Unit = Unit::plain(4);

pub fn readouts(lent: &Lent) -> Vec<Readout<'_>> {
    let (curve, score) = (&lent.curve, lent.source().unit());
    let above = |cutoff: f64| move |person: usize| lent.dots[person].score >= cutoff;
    let impact = Readout::new("impact", "Change in mean score", CHANGE, lent.impact())
        .part("repaid", "repay", Unit::PERCENT, lent.table.true_positive)
        .part(
            "defaulted",
            "default",
            Unit::PERCENT,
            lent.table.false_positive,
        )
        .detail("of the group")
        .explain(
            "The delayed impact: the mean over the whole group, with or without a loan.",
            working(lent, &lent.table),
        )
        .counts(|person| lent.accepted[person]);
    let peak = Readout::new(
        "peak_rate",
        "Best for the group",
        Unit::PERCENT,
        curve.peak.rate,
    )
    .part("peak_impact", "change", CHANGE, curve.peak.impact)
    .part("peak_t", "at cut-off", score, curve.peak.cutoff)
    .explain(
        "The share given a loan at which the group’s mean score rises most.",
        format!(
            "at a share of {}:\n{}",
            SHARE.show(curve.peak.rate),
            working(lent, &lent.group().confusion(curve.peak.cutoff))
        ),
    )
    .counts(above(curve.peak.cutoff));
    let crossing = curve
        .harm_rate
        .map(|rate| format!("\n≈ {}", SHARE.show(rate)));
    let harm = Readout::new(
        "harm_rate",
        "Harm begins at",
        Unit::PERCENT,
        curve.harm_rate,
    )
    .detail("of the group given a loan")
    .or_word("never")
    .or_because("no loss past the peak")
    .explain(
        "Past this share, defaults have taken away all that repayment gained.",
        format!(
            "where the curve first falls below 0 after its peak{}",
            crossing.unwrap_or_default()
        ),
    )
    .counts(above(
        curve
            .harm_rate
            .map_or(f64::INFINITY, |rate| lent.group().cutoff_for_rate(rate)),
    ));
    let mut readouts = vec![impact.front(), peak.front(), harm.front()];
    readouts.extend(Policy::ALL.map(|policy| under(lent, policy)));
    readouts
}

fn working(lent: &Lent, table: &Confusion) -> String {
    let change = lent.scenario.change;
    format!(
        "gain × repay − loss × default\n{} × {} − {} × {} ≈ {}",
        change.gain,
        FINE.show(table.true_positive),
        change.loss,
        FINE.show(table.false_positive),
        CHANGE.show(change.impact(table))
    )
}

fn under(lent: &Lent, policy: Policy) -> Readout<'_> {
    let (table, name) = (lent.under(policy), |stem: &str| {
        format!("{stem}_{}", policy.key())
    });
    let impact = table.map(|table| lent.scenario.change.impact(table));
    Readout::new(&name("impact"), policy.label(), CHANGE, impact)
        .part(
            &name("rate"),
            "lends to",
            Unit::PERCENT,
            table.map(Confusion::rate),
        )
        .part(
            &name("profit"),
            "profit",
            Unit::DOLLARS,
            lent.optima.profit(policy),
        )
        .or_because("a group has no repayers or no defaulters")
        .explain(
            "The change in the group’s mean score under the most profitable rule of this kind.",
            table.map_or("gain × repay − loss × default".into(), |table| {
                working(lent, table)
            }),
        )
}

pub fn claims(lent: &Lent) -> Vec<Claim> {
    let change = lent.scenario.change;
    let selfish = lent
        .under(Policy::MostProfit)
        .map_or(0.0, |table| change.impact(table));
    let cautious = format!(
        "the break-even chance is at least loss ÷ (gain + loss), here {}",
        Unit::PERCENT.show(change.break_even())
    );
    let harmless = Claim::new(
        "profit_does_no_harm",
        "A cautious lender who seeks only profit does no harm.",
        "Such a lender makes only loans that are likely enough to be repaid to raise the borrower’s expected score (Liu et al., 2018).",
    )
    .at_most(("no loans:", 0.0), ("most profit:", selfish), CHANGE)
    .assuming(lent.market.loan_cost >= change.break_even(), &cautious);

    let rate = lent.table.rate().clamp(0.1, 0.9);
    let [less, here, more] =
        [-0.1, 0.0, 0.1].map(|step| change.at_rate(lent.group(), rate + step).impact);
    let concave = Claim::new(
        "concave",
        "Each further loan does the group less good than the last.",
        "Lending from the top down reaches people ever less likely to repay, so the curve is concave.",
    )
    .at_most(("the next tenth adds", more - here), ("the last added", here - less), CHANGE)
    .assuming(lent.group().has_increasing_eta(), "repayment never falls as the score rises");
    vec![harmless, concave]
}

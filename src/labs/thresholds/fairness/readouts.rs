//! The profit, the gaps and each group's confusion table.

use super::{Judged, Plots};
use crate::labs::thresholds::ledger::{self, FINE};
use crate::labs::thresholds::policies::Policy;
use crate::model::thresholds::Confusion;
use crate::scenario::words::LETTERS;
use crate::scenario::{Readout, Unit};

pub fn readouts(judged: &Judged) -> Vec<Readout<'_>> {
    let (metrics, accepted) = (&judged.rule.metrics, |person: usize| {
        judged.accepted[person]
    });
    let [parity, opportunity, odds, predictive, calibration] =
        judged.gaps().readouts(|person| judged.decided(person));
    let ratio = judged.gaps().ratio().counts(accepted);
    // When the rates have the figure to themselves, it shows the opportunity gap large enough.
    let [third, fourth] = if judged.scenario.plots == Plots::Rates {
        [ratio, opportunity]
    } else {
        [opportunity, ratio]
    };
    let mut readouts = vec![
        ledger::profit(metrics, judged.market.loan_cost)
            .part(
                "best_profit",
                "with no constraint",
                Unit::DOLLARS,
                judged.optima.profit(Policy::MostProfit),
            )
            .counts(accepted)
            .front(),
        parity.front(),
        third.front(),
        fourth,
        odds,
        predictive,
        calibration,
        ledger::accuracy(metrics)
            .counts(|person| judged.accepted[person] == judged.dot(person).repays),
        break_even(judged),
        best_shared(judged),
        lottery(judged),
    ];
    readouts.extend((0..metrics.groups.len()).map(|group| confusion(judged, group)));
    readouts
}

/// True and false positives, then true and false negatives. Rounding the running totals makes
/// the first two add up to the printed acceptance rate, and all four to 100%.
pub fn printed_cells(group: &Confusion) -> [f64; 4] {
    let (mut total, mut printed) = (0.0, 0.0);
    [
        group.true_positive,
        group.false_positive,
        group.true_negative,
        group.false_negative,
    ]
    .map(|cell| {
        total += cell;
        let before = std::mem::replace(&mut printed, Unit::PERCENT.round(total));
        printed - before
    })
}

fn confusion(judged: &Judged, group: usize) -> Readout<'_> {
    let (table, letter) = (
        &judged.rule.metrics.groups[group],
        LETTERS[group].to_ascii_lowercase(),
    );
    let cells = printed_cells(table);
    let working = format!(
        "accepted who repay + accepted who default\n{} + {} ≈ {}",
        FINE.show(table.true_positive),
        FINE.show(table.false_positive),
        Unit::plain(4).show(table.rate())
    );
    let label = format!("Accepted, {}", judged.source().name(group));
    let mut readout = Readout::new(
        &format!("accepted_{letter}"),
        &label,
        Unit::PERCENT,
        table.rate(),
    );
    let names = [
        ("tp", "accepted, repay"),
        ("fp", "accepted, default"),
        ("tn", "rejected, would default"),
        ("fn", "rejected, would repay"),
    ];
    for ((stem, label), cell) in names.into_iter().zip(cells) {
        readout = readout.part(&format!("{stem}_{letter}"), label, Unit::PERCENT, cell);
    }
    readout
        .explain(
            "The group’s confusion table: four shares of it, rounded so that they add up.",
            working,
        )
        .counts(move |person| judged.group_of(person) == group && judged.accepted[person])
}

fn break_even(judged: &Judged) -> Readout<'_> {
    let (payoffs, loan_cost) = (judged.scenario.payoffs, judged.market.loan_cost);
    let number = |value: f64| Unit::plain(0).in_full(value);
    let (lost, won) = (
        number(payoffs.true_negative - payoffs.false_positive),
        number(payoffs.true_positive - payoffs.false_negative),
    );
    Readout::new("break_even", "Break-even chance", Unit::PERCENT, loan_cost)
        .detail("set by the payoffs")
        .explain(
            "A loan pays when the applicant is at least this likely to repay. Profit is the payoff over rejecting everyone, scaled so that the loss and the gain add up to $100.",
            format!("loss on a defaulter ÷ (loss + gain on a repayer)\n{lost} ÷ ({lost} + {won}) ≈ {}", Unit::PERCENT.show(loan_cost)),
        )
}

fn best_shared(judged: &Judged) -> Readout<'_> {
    let optima = &judged.optima;
    let line = |policy: Policy| {
        let profit = optima
            .profit(policy)
            .map(|profit| FINE.decimals(6).show(profit));
        format!(
            "\n{}: {}",
            policy.label(),
            profit.as_deref().unwrap_or("has no meaning here")
        )
    };
    Readout::new("shared_t", "Best shared cut-off", judged.source().unit(), optima.shared_cutoff)
        .part("shared_profit", "profit", Unit::DOLLARS, optima.profit(Policy::Shared))
        .explain(
            "The most profitable cut-off for a lender who cannot see groups; of equally good ones, the lowest.",
            format!("the best profit of each kind of policy{}", Policy::ALL.map(line).concat()),
        )
}

fn lottery(judged: &Judged) -> Readout<'_> {
    let chances: Vec<Option<f64>> = judged
        .rule
        .groups
        .iter()
        .map(|policy| policy.lottery.or(Some(1.0)))
        .collect();
    let lowest = chances.iter().flatten().copied().fold(1.0, f64::min);
    Readout::new("lottery", "Chance in the lottery", Unit::PERCENT, lowest)
        .by_group("lottery", judged.source().names(), Unit::PERCENT, &chances)
        .explain(
            "Equalised odds holds a group inside its ROC curve by turning away, at random, some of a shortlist. Other lotteries would give the same rates.",
            format!("the lowest of the groups’ accepted ÷ shortlisted\n= {}", Unit::PERCENT.show(lowest)),
        )
        .counts(|person| {
            let chance = judged.rule.groups[judged.group_of(person)].chance(judged.population(), judged.dot(person).score);
            0.0 < chance && chance < 1.0
        })
}

//! What a rule brings the lender and costs the applicants, as readouts.

use super::rules::WORTH;
use crate::model::common::sums::ratio;
use crate::model::thresholds::{Game, GroupPlay, Metrics, Play};
use crate::scenario::words::LETTERS;
use crate::scenario::{Readout, Unit};

/// For the working, where a figure can be checked against a paper's.
pub const FINE: Unit = Unit::plain(5);

pub fn profit<'r>(metrics: &Metrics, loan_cost: f64) -> Readout<'r> {
    let (all, profit) = (&metrics.overall, metrics.utility(loan_cost));
    let working = format!(
        "repaid − break-even chance × lent\n{} − {} × {} ≈ {}",
        FINE.show(all.true_positive),
        Unit::plain(1).in_full(loan_cost),
        FINE.show(all.rate()),
        FINE.show(profit)
    );
    Readout::new("profit", "Profit", Unit::DOLLARS, profit).explain(
        "Per applicant, where a repaid loan brings in $100 and every loan costs its break-even chance of that.",
        working,
    )
}

pub fn accuracy<'r>(metrics: &Metrics) -> Readout<'r> {
    let all = &metrics.overall;
    let (accepted, rejected) = (FINE.round(all.true_positive), FINE.round(all.true_negative));
    let working = format!(
        "accepted and repay + rejected and would default\n{} + {} = {}",
        FINE.show(accepted),
        FINE.show(rejected),
        FINE.show(accepted + rejected)
    );
    Readout::new("accuracy", "Accuracy", Unit::PERCENT, metrics.accuracy())
        .explain("The share of all decisions that are right.", working)
}

/// The applicants' side of one play of the game.
pub struct Ledger<'a> {
    pub game: &'a Game,
    pub play: &'a Play,
}

impl Ledger<'_> {
    pub fn per_group(&self, value: fn(&GroupPlay) -> Option<f64>) -> Vec<Option<f64>> {
        self.play.groups.iter().map(value).collect()
    }

    /// One line of working per group, from its play and its price of a point.
    pub fn lines(&self, line: &dyn Fn(&GroupPlay, f64) -> String) -> String {
        let groups = self.play.groups.iter().zip(&self.game.rules().efforts);
        groups
            .zip(LETTERS)
            .map(|((play, effort), letter)| format!("\n{letter}: {}", line(play, effort.price())))
            .collect()
    }

    pub fn burden<'r>(&self) -> Readout<'r> {
        let burdens = self.per_group(|group| group.social_burden);
        let defined: Option<Vec<f64>> = burdens.iter().copied().collect();
        let times = defined.as_ref().and_then(|all| {
            ratio(
                all.iter().copied().fold(0.0, f64::max),
                all.iter().copied().fold(f64::MAX, f64::min).max(0.0),
            )
        });
        let working = self.lines(&|play, price| match play.social_burden {
            Some(burden) => format!(
                "{} × {} ≈ {}",
                WORTH.in_full(price),
                FINE.show(burden / price),
                WORTH.decimals(4).show(burden)
            ),
            None => "nobody would repay".into(),
        });
        let reason = if defined.is_some() {
            "a group bears next to none"
        } else {
            "a group has nobody who would repay"
        };
        Readout::new("burden_ratio", "Unequal burden", Unit::TIMES, times.filter(|times| *times < 1e4))
            .by_group("burden", &LETTERS, WORTH, &burdens)
            .detail(if burdens.len() > 2 { "" } else { "on those who repay" })
            .or_because(reason)
            .explain(
                "The heaviest social burden over the lightest. A group’s burden is what its members who would repay must pay, on average, to be accepted, whether or not they do.",
                format!("price of a point × mean points short{working}"),
            )
    }

    pub fn welfare<'r>(&self) -> Readout<'r> {
        let welfares = self.play.groups.iter().map(|group| group.welfare);
        let everyone = self.game.population().mean(welfares);
        let (prize, fine) = (self.game.rules().prize, WORTH.decimals(4));
        let working = self.lines(&|play, price| {
            format!(
                "{prize} × {} − {} ≈ {}",
                fine.show(play.rate),
                fine.show(price * play.moved),
                fine.show(play.welfare)
            )
        });
        Readout::new("welfare", "Welfare", WORTH, everyone)
            .by_group(
                "welfare",
                &LETTERS,
                WORTH,
                &self.per_group(|group| Some(group.welfare)),
            )
            .explain(
                "What the average applicant gains from loans, less what they pay to move.",
                format!("a loan’s worth × accepted − paid{working}"),
            )
    }

    pub fn bill<'r>(&self) -> Readout<'r> {
        let mut terms = Vec::new();
        for (index, group) in self.game.population().groups().iter().enumerate() {
            let (effort, moved) = (
                self.game.rules().efforts[index],
                self.play.groups[index].moved,
            );
            if effort.subsidy > 0.0 {
                let (share, moved) = (FINE.show(group.share()), FINE.show(moved));
                terms.push(format!(
                    "{share} × {} × {} × {moved}",
                    effort.subsidy, effort.cost
                ));
            }
        }
        let worked = if terms.is_empty() {
            "no subsidy, so 0".into()
        } else {
            format!("{} ≈ {}", terms.join(" + "), FINE.show(self.play.bill))
        };
        Readout::new("bill", "The subsidy’s bill", WORTH.decimals(4), self.play.bill)
            .detail("per applicant")
            .explain(
                "What the lender pays towards the points that people buy, in the units of a loan’s worth. It is not taken off the profit.",
                format!("group’s share × subsidy × cost × points bought\n{worked}"),
            )
    }
}

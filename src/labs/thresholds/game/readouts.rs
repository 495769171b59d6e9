//! What the game brings the lender and costs the applicants.

use super::Played;
use crate::labs::thresholds::gaps::{Decided, Gaps};
use crate::labs::thresholds::ledger::{self, FINE, Ledger};
use crate::labs::thresholds::rules::WORTH;
use crate::model::thresholds::Response;
use crate::scenario::words::LETTERS;
use crate::scenario::{Readout, Unit};

pub fn readouts(played: &Played) -> Vec<Readout<'_>> {
    let decided = |person: usize| {
        let applicant = &played.applicants[person];
        Decided {
            accepted: !matches!(applicant.response, Response::PricedOut { .. }),
            repays: applicant.after.repays,
        }
    };
    let [parity, other_gaps @ ..] = Gaps {
        metrics: &played.play.metrics,
        names: &LETTERS,
    }
    .readouts(decided);
    let (ledger, loan_cost) = (played.ledger(), played.scenario.terms.loan_cost);
    let profit = ledger::profit(&played.play.metrics, loan_cost)
        .part(
            "unmoved_profit",
            "if nobody moved",
            Unit::DOLLARS,
            played.unmoved.metrics.utility(loan_cost),
        )
        .counts(move |person| decided(person).accepted);
    let accuracy = ledger::accuracy(&played.play.metrics)
        .part(
            "unmoved_accuracy",
            "if nobody moved",
            Unit::PERCENT,
            played.unmoved.metrics.accuracy(),
        )
        .counts(move |person| decided(person).accepted == decided(person).repays);
    let [wanted, other] = played.scenario.terms.wanted_first(profit, accuracy);
    let burdened = |person: usize| {
        let applicant = &played.applicants[person];
        applicant.before.repays && applicant.response != Response::AlreadyAccepted
    };
    let subsidised = |person: usize| {
        moves(played, person) && played.game.rules().efforts[played.group_of(person)].subsidy > 0.0
    };
    let mut readouts = vec![
        wanted.front(),
        parity.front(),
        ledger.burden().counts(burdened).front(),
        other,
        best_cutoff(played),
    ];
    readouts.extend([
        movers(played),
        repayment(played),
        ledger
            .welfare()
            .counts(move |person| decided(person).accepted),
        ledger.bill().counts(subsidised),
    ]);
    readouts.extend(other_gaps);
    readouts
}

impl Played {
    fn ledger(&self) -> Ledger<'_> {
        Ledger {
            game: &self.game,
            play: &self.play,
        }
    }
}

fn moves(played: &Played, person: usize) -> bool {
    matches!(played.applicants[person].response, Response::Moves { .. })
}

fn best_cutoff(played: &Played) -> Readout<'_> {
    let (options, source) = (&played.options, played.source());
    let best = played.scenario.terms.best_cutoff(source, &options.best);
    best.part(
        "unmoved_best_t",
        "if nobody moved",
        source.unit(),
        options.best_unmoved.threshold,
    )
}

fn movers(played: &Played) -> Readout<'_> {
    let everyone = played
        .game
        .population()
        .mean(played.play.groups.iter().map(|group| group.movers));
    let prize = played.game.rules().prize;
    let working = played.ledger().lines(&|_, price| {
        format!(
            "{prize} ÷ {} ≈ {}",
            WORTH.in_full(price),
            played.source().score(prize / price)
        )
    });
    Readout::new("movers", "People who move", Unit::PERCENT, everyone)
        .by_group(
            "movers",
            &LETTERS,
            Unit::PERCENT,
            &played.ledger().per_group(|group| Some(group.movers)),
        )
        .explain(
            "Everyone within reach of the cut-off moves exactly to it.",
            format!("reach = a loan’s worth ÷ price of a point{working}"),
        )
        .counts(|person| moves(played, person))
}

fn repayment(played: &Played) -> Readout<'_> {
    let atom = played.repayment.atom;
    let working = atom.map(|atom| {
        format!(
            "\n{} ÷ {} ≈ {}",
            FINE.show(atom.mass * atom.repayment),
            FINE.show(atom.mass),
            Unit::PERCENT.show(atom.repayment)
        )
    });
    Readout::new(
        "movers_repay",
        "Movers who repay",
        Unit::PERCENT,
        atom.map(|atom| atom.repayment),
    )
    .part(
        "score_promises",
        "that score used to mean",
        Unit::PERCENT,
        played.promised(),
    )
    .or_because("nobody moves")
    .explain(
        "All movers show exactly the cut-off as their score. This is how many of them repay.",
        format!("movers who repay ÷ movers{}", working.unwrap_or_default()),
    )
    .counts(|person| moves(played, person) && played.applicants[person].after.repays)
}

//! What the game brings the lender and costs the applicants.

use super::Played;
use crate::labs::thresholds::gaps::{Decided, Gaps};
use crate::labs::thresholds::rules::WORTH;
use crate::model::common::sums::ratio;
use crate::model::thresholds::{GroupPlay, Response};
use crate::scenario::words::LETTERS;
use crate::scenario::{Readout, Unit};

const FINE: Unit = Unit::plain(5);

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
    let profit = profit(played).counts(move |person| decided(person).accepted);
    let accuracy =
        accuracy(played).counts(move |person| decided(person).accepted == decided(person).repays);
    let [wanted, other] = if played.scenario.terms.objective().0 == "profit" {
        [profit, accuracy]
    } else {
        [accuracy, profit]
    };
    let mut readouts = vec![
        wanted.front(),
        parity.front(),
        burden(played).front(),
        other,
        best_cutoff(played),
    ];
    readouts.extend([
        movers(played),
        repayment(played),
        welfare(played),
        bill(played),
    ]);
    readouts.extend(other_gaps);
    readouts
}

fn moves(played: &Played, person: usize) -> bool {
    matches!(played.applicants[person].response, Response::Moves { .. })
}

fn per_group(played: &Played, value: fn(&GroupPlay) -> Option<f64>) -> Vec<Option<f64>> {
    played.play.groups.iter().map(value).collect()
}

/// One line of working per group.
fn lines(played: &Played, line: &dyn Fn(&GroupPlay, f64) -> String) -> String {
    let groups = played
        .play
        .groups
        .iter()
        .zip(&played.game.rules().efforts)
        .zip(LETTERS);
    groups
        .map(|((play, effort), letter)| format!("\n{letter}: {}", line(play, effort.price())))
        .collect()
}

fn profit(played: &Played) -> Readout<'_> {
    let (loan_cost, all) = (
        played.scenario.terms.loan_cost,
        &played.play.metrics.overall,
    );
    let profit = played.play.metrics.utility(loan_cost);
    let working = format!(
        "repaid − break-even chance × lent\n{} − {loan_cost} × {} ≈ {}",
        FINE.show(all.true_positive),
        FINE.show(all.rate()),
        FINE.show(profit)
    );
    Readout::new("profit", "Profit", Unit::DOLLARS, profit)
        .part("unmoved_profit", "if nobody moved", Unit::DOLLARS, played.unmoved.metrics.utility(loan_cost))
        .explain("Per applicant, where a repaid loan brings in $100. The subsidy’s bill is not taken off.", working)
}

fn accuracy(played: &Played) -> Readout<'_> {
    let all = &played.play.metrics.overall;
    let (accepted, rejected) = (FINE.round(all.true_positive), FINE.round(all.true_negative));
    let working = format!(
        "accepted and repay + rejected and would default\n{} + {} = {}",
        FINE.show(accepted),
        FINE.show(rejected),
        FINE.show(accepted + rejected)
    );
    Readout::new(
        "accuracy",
        "Accuracy",
        Unit::PERCENT,
        played.play.metrics.accuracy(),
    )
    .part(
        "unmoved_accuracy",
        "if nobody moved",
        Unit::PERCENT,
        played.unmoved.metrics.accuracy(),
    )
    .explain("The share of all decisions that are right.", working)
}

fn burden(played: &Played) -> Readout<'_> {
    let burdens = per_group(played, |group| group.social_burden);
    let defined: Option<Vec<f64>> = burdens.iter().copied().collect();
    let times = defined.as_ref().and_then(|all| {
        ratio(
            all.iter().copied().fold(0.0, f64::max),
            all.iter().copied().fold(f64::MAX, f64::min).max(0.0),
        )
    });
    let working = lines(played, &|play, price| match play.social_burden {
        Some(burden) => format!(
            "{} × {} ≈ {}",
            WORTH.in_full(price),
            WORTH.show(burden / price),
            WORTH.decimals(4).show(burden)
        ),
        None => "nobody would repay".into(),
    });
    Readout::new("burden_ratio", "Unequal burden", Unit::TIMES, times.filter(|times| *times < 1e4))
        .by_group("burden", &LETTERS, WORTH, &burdens)
        .detail("on those who repay")
        .or_because(if defined.is_some() { "a group bears next to none" } else { "a group has nobody who would repay" })
        .explain(
            "The heaviest social burden over the lightest. A group’s burden is what its members who would repay must pay, on average, to be accepted, whether or not they do.",
            format!("price of a point × mean points short{working}"),
        )
        .counts(|person| played.applicants[person].before.repays && played.applicants[person].response != Response::AlreadyAccepted)
}

fn best_cutoff(played: &Played) -> Readout<'_> {
    let (options, score, (objective, unit)) = (
        &played.options,
        played.source().unit(),
        played.scenario.terms.objective(),
    );
    let working = format!(
        "the highest {objective} over all cut-offs\n= {} at {}",
        FINE.show(options.best.objective),
        score.in_full(options.best.threshold)
    );
    Readout::new("best_t", "Best cut-off", score, options.best.threshold)
        .part("best_objective", objective, unit, options.best.objective)
        .part("unmoved_best_t", "if nobody moved", score, options.best_unmoved.threshold)
        .detail(if options.best.just_below.is_some() { "just below it" } else { "" })
        .explain("The lender moves first, knowing how people will respond. Of equally good cut-offs on the scale, this is the lowest.", working)
}

fn movers(played: &Played) -> Readout<'_> {
    let everyone = played
        .game
        .population()
        .mean(played.play.groups.iter().map(|group| group.movers));
    let prize = played.game.rules().prize;
    let working = lines(played, &|_, price| {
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
            &per_group(played, |group| Some(group.movers)),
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

fn welfare(played: &Played) -> Readout<'_> {
    let everyone = played
        .game
        .population()
        .mean(played.play.groups.iter().map(|group| group.welfare));
    let (prize, fine) = (played.game.rules().prize, WORTH.decimals(4));
    let working = lines(played, &|play, price| {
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
            &per_group(played, |group| Some(group.welfare)),
        )
        .explain(
            "What the average applicant gains from loans, less what they pay to move.",
            format!("a loan’s worth × accepted − paid{working}"),
        )
        .counts(|person| {
            !matches!(
                played.applicants[person].response,
                Response::PricedOut { .. }
            )
        })
}

fn bill(played: &Played) -> Readout<'_> {
    let efforts = &played.game.rules().efforts;
    let groups = played
        .game
        .population()
        .groups()
        .iter()
        .zip(efforts)
        .zip(&played.play.groups);
    let terms =
        groups
            .filter(|((_, effort), _)| effort.subsidy > 0.0)
            .map(|((group, effort), play)| {
                format!(
                    "{} × {} × {} × {}",
                    WORTH.show(group.share()),
                    effort.subsidy,
                    effort.cost,
                    WORTH.show(play.moved)
                )
            });
    let terms: Vec<String> = terms.collect();
    let worked = if terms.is_empty() {
        "no subsidy, so 0".into()
    } else {
        format!("{} ≈ {}", terms.join(" + "), FINE.show(played.play.bill))
    };
    Readout::new(
        "bill",
        "The subsidy’s bill",
        WORTH.decimals(4),
        played.play.bill,
    )
    .detail("per applicant")
    .explain(
        "What the lender pays towards the points that people buy, in the units of a loan’s worth.",
        format!("group’s share × subsidy × cost × points bought\n{worked}"),
    )
    .counts(|person| moves(played, person) && efforts[played.group_of(person)].subsidy > 0.0)
}

//! Who gains and who pays, and what is always true of a subsidy.

use super::Subsidised;
use crate::labs::thresholds::gaps::Gaps;
use crate::labs::thresholds::ledger::{self, Ledger};
use crate::labs::thresholds::rules::WORTH;
use crate::scenario::words::{LETTERS, group_readout};
use crate::scenario::{Claim, Readout, Unit};

pub fn readouts(scene: &Subsidised) -> Vec<Readout<'_>> {
    let (metrics, before) = (&scene.play.metrics, &scene.baseline().play.metrics);
    let loan_cost = scene.scenario.terms.loan_cost;
    let profit = ledger::profit(metrics, loan_cost).part(
        "unsubsidised_profit",
        "with no subsidy",
        Unit::DOLLARS,
        before.utility(loan_cost),
    );
    let accuracy = ledger::accuracy(metrics).part(
        "unsubsidised_accuracy",
        "with no subsidy",
        Unit::PERCENT,
        before.accuracy(),
    );
    let [wanted, other] = scene.scenario.terms.wanted_first(profit, accuracy);
    let ledger = Ledger {
        game: &scene.game,
        play: &scene.play,
    };
    let mut readouts = vec![
        gain(scene, 1).front(),
        gain(scene, 0).front(),
        wanted.front(),
    ];
    readouts.extend((2..scene.source().groups()).map(|group| gain(scene, group)));
    readouts.extend([
        best_cutoff(scene),
        ledger.bill(),
        ledger.welfare(),
        ledger.burden(),
        Gaps {
            metrics,
            names: &LETTERS,
        }
        .parity(),
        other,
    ]);
    readouts
}

fn gain(scene: &Subsidised, group: usize) -> Readout<'_> {
    let (now, before) = (
        scene.play.groups[group].welfare,
        scene.baseline().play.groups[group].welfare,
    );
    let name = |stem: &str| group_readout(stem, group);
    let working = format!(
        "welfare now − welfare with no subsidy\n{} − {} = {}",
        WORTH.show(now),
        WORTH.show(before),
        WORTH.show(scene.gain(group))
    );
    Readout::new(&name("gain"), &format!("Gain to group {}", LETTERS[group]), WORTH, now - before)
        .printed_as(scene.gain(group))
        .part(&name("new_welfare"), "welfare", WORTH, now)
        .part(&name("unsubsidised_welfare"), "with no subsidy", WORTH, before)
        .explain(
            "Welfare is what the average member gains from loans, less what they pay to move. It is compared with no subsidy and the lender’s best reply to that.",
            working,
        )
}

fn best_cutoff(scene: &Subsidised) -> Readout<'_> {
    let (terms, source) = (&scene.scenario.terms, scene.source());
    terms.best_cutoff(source, &scene.best).part(
        "unsubsidised_t",
        "with no subsidy",
        source.unit(),
        scene.baseline().best.threshold,
    )
}

pub fn claims(scene: &Subsidised) -> Vec<Claim> {
    let (source, baseline) = (scene.source(), scene.baseline());
    let (now, at_old) = (
        &scene.play.groups,
        scene.game.play(baseline.best.threshold).groups,
    );
    let before = &baseline.play.groups;
    let helps = Claim::new(
        "held_subsidy_helps",
        "If the cut-off stays, a subsidy never hurts its group.",
        "Everyone in the group can do what they did before, for less. Any harm comes from the lender’s reply (Hu et al., 2019).",
    )
    .at_most(
        (&format!("B at {}:", source.score(baseline.best.threshold)), before[1].welfare),
        ("subsidised:", at_old[1].welfare),
        WORTH,
    )
    .says_nothing_if(scene.subsidy() == 0.0, "there is no subsidy");
    let others = Claim::new(
        "others_never_gain",
        "If the cut-off does not fall, a group with no subsidy cannot gain.",
        "Its prices are the same, and welfare never rises with the cut-off.",
    )
    .at_most(
        ("A now:", now[0].welfare),
        ("with no subsidy:", before[0].welfare),
        WORTH,
    )
    .assuming(
        scene.cutoff >= baseline.best.threshold - 1e-12,
        "the cut-off is no lower than with no subsidy",
    );
    vec![helps, others]
}

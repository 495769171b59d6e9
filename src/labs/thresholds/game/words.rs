//! The live sentence, and one applicant's story.

use super::Played;
use crate::labs::thresholds::rules::WORTH;
use crate::model::thresholds::{Applicant, Conduct, Response};
use crate::scenario::Unit;
use crate::scenario::words::{LETTERS, listed, of_group, strong};

pub fn sentence(played: &Played) -> String {
    let (source, (objective, unit)) = (played.source(), played.scenario.terms.objective());
    let asked = if played.scenario.follow {
        source.best(&played.options.best)
    } else {
        source.score(played.cutoff)
    };
    let (before, after) = (
        unit.round(played.unmoved.objective),
        unit.round(played.play.objective),
    );
    if played.play.groups.iter().all(|group| group.movers < 1e-9) {
        return format!(
            "The lender asks for {asked} and nobody moves, so scores mean what they say. Its {objective} is {}.",
            strong(unit.show(after))
        );
    }
    let noun = if source.groups() > 2 { "" } else { "group " };
    let reach = played
        .play
        .groups
        .iter()
        .enumerate()
        .map(|(group, play)| match play.real_cutoff {
            cutoff if cutoff > 0.0 => of_group(
                group,
                format!("{noun}{} from {}", LETTERS[group], source.score(cutoff)),
            ),
            _ => of_group(group, format!("all of {noun}{}", LETTERS[group])),
        });
    let (was, now) = (unit.show(before), strong(unit.show(after)));
    let change = match after {
        _ if after == before => format!("stays at {now}"),
        _ if after > before => format!("rises from {was} to {now}"),
        _ => format!("falls from {was} to {now}"),
    };
    let effect = match played.game.rules().conduct {
        // Gaming only seems to pay here because the cut-off would be too high without it.
        Conduct::Gaming if after > before => format!(
            "This cut-off counts on gaming: {objective} is {now}, where the best without gaming is {}",
            unit.show(played.options.best_unmoved.objective)
        ),
        Conduct::Gaming => {
            format!("Gaming helps nobody repay; as people move, {objective} {change}")
        }
        Conduct::Improvement => {
            format!("Those who move repay as their new score says, and {objective} {change}")
        }
    };
    format!(
        "The lender asks for {asked}, but in effect accepts {}. {effect}.",
        listed(&reach.collect::<Vec<_>>())
    )
}

pub fn story(played: &Played, person: usize) -> Option<String> {
    let Applicant {
        before,
        response,
        after,
    } = played.applicants.get(person)?;
    let (group, source, prize) = (
        played.group_of(person),
        played.source(),
        Unit::plain(0).in_full(played.game.rules().prize),
    );
    let who = of_group(group, format!("This applicant in group {}", LETTERS[group]));
    let fate = |repays| if repays { "repay" } else { "default" };
    let what = match response {
        Response::AlreadyAccepted => format!(
            "That already meets the cut-off, so they {}.",
            strong("pay nothing")
        ),
        Response::Moves { pays } => {
            let ending = if after.repays == before.repays {
                "still"
            } else {
                "now"
            };
            let paid = strong(format!("pay {}", WORTH.show(*pays)));
            format!(
                "They {paid} to reach {}, for a loan worth {prize} to them, and would {ending} {}.",
                source.score(played.cutoff),
                fate(after.repays)
            )
        }
        Response::PricedOut { would_pay } => {
            format!(
                "Reaching {} would cost {}, and a loan is worth only {prize} to them, so they {}.",
                source.score(played.cutoff),
                WORTH.show(*would_pay),
                strong("stay rejected")
            )
        }
    };
    Some(format!(
        "{who} scores {} and would {}. {what}",
        source.score(before.score),
        fate(before.repays)
    ))
}

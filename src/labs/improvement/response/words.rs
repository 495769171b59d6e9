//! The live sentence, and one applicant's story.

use super::Responded;
use crate::labs::improvement::costs::AMOUNT;
use crate::labs::improvement::plane::{describe_move, introduce, tell};
use crate::model::improvement::game::Freedom;
use crate::model::improvement::truth::Relabelled;
use crate::scenario::Unit;
use crate::scenario::words::{LETTERS, of_group, strong, thousands};

pub fn sentence(scene: &Responded) -> String {
    let movers = scene.movers(&scene.everyone);
    if scene.everyone.tally.rejected().part == 0.0 {
        return "The rule accepts everyone as they are, so nobody moves.".into();
    }
    if scene.response(0).leverage == 0.0 {
        return "The rule ignores the one thing that applicants may change, so nobody moves."
            .into();
    }
    if scene.groups.len() > 1
        && let (Some(first), Some(second)) = (scene.mean_price(0), scene.mean_price(1))
    {
        let count = |group: usize| {
            let movers = thousands(scene.movers(&scene.groups[group].census));
            of_group(group, format!("{movers} in {}", LETTERS[group]))
        };
        return format!(
            "One rule for all, but getting in would cost the rejected {} and {} on average. Those who can afford it move: {} and {}.",
            of_group(0, format!("{} in group A", AMOUNT.show(first))),
            of_group(1, format!("{} in group B", AMOUNT.show(second))),
            count(0),
            count(1)
        );
    }
    if movers == 0 {
        return "No rejected applicant can afford to reach the rule, so nobody moves.".into();
    }
    let group = usize::from(scene.movers(&scene.groups[0].census) == 0);
    let (direction, share) = (
        &scene.response(group).direction,
        scene.polish_share(group).unwrap_or(0.0),
    );
    let how = match (direction[0], direction[1]) {
        (skill, _) if skill < -1e-9 => "giving up skill to make polish cheaper".into(),
        (_, polish) if polish < -1e-9 => "giving up polish to make skill cheaper".into(),
        (skill, _) if skill < 1e-9 => "by polish alone".into(),
        (_, polish) if polish < 1e-9 => "by skill alone".into(),
        _ => format!(
            "gaining {} of the missing score by polish",
            Unit::PERCENT.show(share)
        ),
    };
    let Relabelled { gained, lost } = scene.everyone.relabelled;
    let effect = match (gained as usize, lost as usize) {
        (0, 0) => "nobody becomes qualified".into(),
        (1, _) => "1 becomes qualified".into(),
        (0, 1) => "1 stops being qualified".into(),
        (0, lost) => format!("{} stop being qualified", thousands(lost)),
        (gained, _) => format!("{} become qualified", thousands(gained)),
    };
    let plain =
        scene.scenario.freedom == Freedom::Unconstrained && scene.groups[group].costs.link == 0.0;
    let hint = match plain && share > 0.5 && scene.scenario.weight > 0.0 {
        true => " Make polish dearer, and the trails turn upward.",
        false => "",
    };
    let who = match movers {
        1 => "1 applicant pays".into(),
        _ => format!("{} applicants pay", thousands(movers)),
    };
    format!(
        "{} to reach the rule, {how}, and {}.{hint}",
        strong(who),
        strong(effect)
    )
}

pub fn story(scene: &Responded, index: usize) -> Option<String> {
    let person = scene.crowd.people.get(index)?;
    let who = match scene.groups.len() {
        1 => "This applicant".into(),
        _ => of_group(
            person.group,
            format!("This applicant in group {}", LETTERS[person.group]),
        ),
    };
    let landing = scene.landing(person);
    let ending = match (landing, person.qualified, scene.qualified_after(index)) {
        (Some(_), false, true) => " They are now qualified.",
        (Some(_), false, false) => " They are still not qualified.",
        (Some(_), true, false) => " They are no longer qualified.",
        _ => "",
    };
    let change = describe_move(person.at, landing.unwrap_or(person.at));
    Some(format!(
        "{who} {} {}{ending}",
        introduce(person.at, person.qualified),
        tell(
            scene.choice(index, scene.scenario.freedom),
            &change,
            scene.scenario.budget
        )
    ))
}

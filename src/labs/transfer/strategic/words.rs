//! What the strategic world says beyond what every world does.

use super::Responded;
use crate::labs::transfer::bound::{Theorem, worked};
use crate::labs::transfer::general::WEIGHT_CEILING;
use crate::labs::transfer::study::{Study, percent, score};
use crate::model::transfer::strategic::{Response, Strategic};
use crate::model::transfer::strategic_people::{Responder, Standing};
use crate::scenario::{Claim, Readout, Unit};

const BUDGET_CEILING: Theorem = Theorem {
    label: "Ceiling on regret, by budget",
    statement: "Today’s best loses little if the budget is small.",
    why: "Here the weight ω, the density after over the density today, has variance 2B/3 at any cut-off in range, and Theorem 3.4.2 gives this (Chen, 2024). Proposition 3.4.7 states half of it, which does not follow from the theorem, though we know no case where it fails.",
    formula: "2 √(2 × budget / 3 × today’s error at the best cut-off after)",
    arithmetic: "2 √(2 × # / 3 × #)",
    ..WEIGHT_CEILING
};
const IN_RANGE: &str = "the cut-off is in range for every budget";

pub fn restate_weight_bound(study: &mut Study, world: &Strategic) {
    let terms = [world.budget(), study.survey.induced_best.before.error()];
    for bound in &mut study.bounds {
        if bound.theorem.name == WEIGHT_CEILING.name {
            *bound = BUDGET_CEILING.at(bound.truth, bound.limit, &terms);
        }
    }
}

pub fn sentence(responded: &Responded) -> String {
    let cutoff = score(responded.study.rule.threshold);
    let response = if responded.world.budget() == 0.0 {
        "With no budget, nobody moves.".to_owned()
    } else {
        format!(
            "A cut-off of {cutoff} draws {} of applicants past it.",
            percent(responded.movers())
        )
    };
    responded.study.sentence(&response)
}

pub fn story(person: &Responder, cutoff: f64) -> String {
    let show = |value| Unit::plain(2).show(value);
    let action = match person.response {
        Response::AlreadyAccepted => "is accepted without moving".to_owned(),
        Response::OutOfReach => format!(
            "cannot reach {} within the budget, and is rejected",
            score(cutoff)
        ),
        Response::Fails { chance } => format!(
            "had a chance of {} of moving, missed it, and is rejected",
            percent(chance)
        ),
        Response::Moves { chance, to } => format!(
            "had a chance of {} of moving, rises to {} and is accepted",
            percent(chance),
            show(to)
        ),
    };
    let fate = match (person.before.positive, person.after.positive) {
        (true, true) => "would repay",
        (false, false) => "would default",
        (false, true) => "would have defaulted, but would now repay",
        (true, false) => "would have repaid, but would now default",
    };
    format!(
        "This applicant scores {}, {action}. They {fate}.",
        show(person.before.feature)
    )
}

pub fn readouts(responded: &Responded) -> Vec<Readout<'_>> {
    let (study, world) = (&responded.study, &responded.world);
    let cutoff = study.rule.threshold;
    let movers = Readout::new(
        "movers",
        "Applicants who move",
        Unit::PERCENT,
        responded.movers(),
    )
    .explain(
        "Of those within a budget of the cut-off, half get past it.",
        worked("budget / 2", "# / 2", &[world.budget()], responded.movers()),
    )
    .counts(|person| matches!(responded.people[person].response, Response::Moves { .. }));
    let reweighted = world.reweighted_error(cutoff);
    let terms = [
        study.rule.before.error(),
        reweighted - study.rule.before.error(),
    ];
    let reweighted = Readout::new(
        "reweighted_error",
        "Today’s error, reweighted",
        Unit::PERCENT,
        reweighted,
    )
    .explain(
        "Today’s mistakes, each weighted by ω: how much more crowded its score becomes.",
        worked(
            "mean of ω × wrong = error today + mean of (ω − 1) × wrong",
            "# + #",
            &terms,
            reweighted,
        ),
    );
    let own = if responded.scenario.doubt > 0.0 {
        vec![
            worst_excess(responded),
            movers,
            study.repayment(),
            reweighted,
        ]
    } else {
        vec![
            movers,
            study.repayment(),
            reweighted,
            worst_excess(responded),
        ]
    };
    let mut readouts = study.readouts(own);
    let wrong = move |standing: &Standing| (standing.feature >= cutoff) != standing.positive;
    let error = readouts.remove(0);
    readouts.insert(
        0,
        error.counts(move |person| wrong(&responded.people[person].after)),
    );
    readouts
}

fn worst_excess(responded: &Responded) -> Readout<'_> {
    let worst = responded.worst.map(|worst| worst.regret);
    let [least, most] = responded.doubts.budgets.map(score);
    let mut working = format!("the greatest regret over budgets from {least} to {most}");
    let mut readout = Readout::new(
        "worst_excess",
        "Lost at worst",
        Unit::POINTS,
        worst.map(|worst| worst.value),
    );
    if let Some(worst) = worst {
        readout = readout.detail(format!("if the budget is {}", score(worst.budget)));
        working += &format!(
            "\nat {}: {}",
            score(worst.budget),
            Unit::POINTS.show(worst.value)
        );
    }
    readout.or_because("out of range for the largest budget").explain(
        "How far this cut-off may trail the best one when the lender is unsure of the budget. Nine evenly spaced budgets are tried.",
        working,
    )
}

pub fn claims(responded: &Responded) -> Vec<Claim> {
    let (study, world) = (&responded.study, &responded.world);
    let (rule, after) = (&study.rule, ("error after", study.rule.after.error()));
    let reweighted = Claim::new(
        "reweighting",
        "Reweighting today’s mistakes gives the error after, exactly.",
        "A score means what it did, so only the crowding of scores changes: a covariate shift (Chen, 2024, Proposition 3.4.1).",
    );
    let no_floor = Claim::new(
        "no_floor",
        "In this world neither floor is ever above zero.",
        "Everyone who moves changes decision, and nobody else changes whether they repay. The floor from scores is not positive whenever repayment at each score stays the same.",
    );
    let unmoved = Claim::new(
        "no_response",
        "If nobody responds, the two errors agree.",
        "The two populations are then the same.",
    );
    let mut ceiling = Claim::new(
        "worst_case_ceiling",
        "At each budget tried, this cut-off’s regret is under the highest ceiling.",
        "Theorem 3.3.4 holds for each budget, so its greatest value holds for all (Chen, 2024, section 3.3.3).",
    );
    let mut floor = Claim::new(
        "worst_case_floor",
        "At each budget tried, the higher error is above the lowest floor.",
        "Theorem 3.3.5 holds for each budget, so its least value holds for all (Chen, 2024, section 3.3.3).",
    );
    if let Some(worst) = responded.worst {
        let (highest, lowest) = (worst.regret_upper.value, worst.worse_error_lower.value);
        ceiling = ceiling
            .at_most(
                ("lost at worst", worst.regret.value),
                ("highest ceiling", highest),
                Unit::POINTS,
            )
            .says_nothing_if(highest >= 1.0, "the ceiling is 100% or more");
        floor = floor
            .at_most(
                ("lowest floor", lowest),
                ("error today or after", worst.worse_error.value),
                Unit::PERCENT,
            )
            .says_nothing_if(lowest < 1e-9, "the floor is not above zero");
    }
    let mut claims = study.claims();
    claims.extend([
        reweighted.equal(
            ("reweighted", world.reweighted_error(rule.threshold)),
            after,
            Unit::PERCENT,
        ),
        ceiling.assuming(responded.worst.is_some(), IN_RANGE),
        floor.assuming(responded.worst.is_some(), IN_RANGE),
        no_floor.at_most(
            ("higher floor", rule.bounds.worse_error_lower),
            ("zero", 0.0),
            Unit::PERCENT,
        ),
        unmoved
            .equal(("error today", rule.before.error()), after, Unit::PERCENT)
            .assuming(world.budget() == 0.0, "the budget is 0"),
    ]);
    claims
}

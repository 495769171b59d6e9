//! The bounds that hold under any shift. Numbers are those of Chen's thesis (2024).

use super::bound::{Bound, Theorem};
use crate::model::transfer::survey::{Rule, Survey};
use crate::scenario::{Claim, Unit};

const CEILING: Theorem = Theorem {
    name: "ceiling",
    label: "Ceiling on error after",
    quantity: "Error after",
    unit: Unit::PERCENT,
    floor: false,
    source: "Thm 3.3.1",
    statement: "Error rises little if scores barely shift and one cut-off suits both populations.",
    why: "Compare the cut-off with the one whose errors on the two populations have the least sum, λ. The two disagree on an interval of scores, whose share changes by at most half the divergence d (Ben-David et al., 2010; Chen, 2024, Theorem 3.3.1).",
    formula: "error today + λ + d / 2",
    arithmetic: "# + # + # / 2",
};

const EXCESS_CEILING: Theorem = Theorem {
    name: "excess_ceiling",
    label: "Ceiling on this cut-off’s regret",
    quantity: "This cut-off loses",
    unit: Unit::POINTS,
    floor: false,
    source: "Thm 3.3.4",
    statement: "A cut-off loses little if its population is like the best one’s and it suits both.",
    why: "The argument of Theorem 3.3.1, between the population that this cut-off creates and the one that the best creates (Chen, 2024, Theorem 3.3.4).",
    formula: "(λ + this cut-off’s errors on both populations + d) / 2",
    arithmetic: "(# + # + # + #) / 2",
};

pub const WEIGHT_CEILING: Theorem = Theorem {
    name: "weight_ceiling",
    label: "Ceiling on regret, by weights",
    quantity: "Today’s best loses",
    unit: Unit::POINTS,
    floor: false,
    source: "Thm 3.4.2",
    statement: "Today’s best loses little if neither best cut-off reweights the applicants much.",
    why: "The weight ω is a cell’s share after over its share today. Error changes by the covariance of ω with being wrong, which Cauchy–Schwarz bounds (Chen, 2024, Theorem 3.4.2). The terms in ρ, the share who land where nobody was, are ours; with them it holds under any shift.",
    formula: "√e × (sd of ω under each best cut-off) + ρ under today’s best + ρ under the other × e, where e is today’s error at the best cut-off after",
    arithmetic: "√# × (# + #) + # + # × #",
};

const FLOOR: Theorem = Theorem {
    name: "floor",
    label: "Floor under the higher error",
    quantity: "Error today or after",
    unit: Unit::PERCENT,
    floor: true,
    source: "Thm 3.3.5",
    statement: "If repayment shifts more than acceptance does, the cut-off errs today or after.",
    why: "In each population the share accepted is within the error of the share who repay. The triangle inequality does the rest (Chen, 2024, Theorem 3.3.5).",
    formula: "(|change in share who repay| − |change in share accepted|) / 2",
    arithmetic: "(|# − #| − |# − #|) / 2",
};

const SCORE_FLOOR: Theorem = Theorem {
    name: "score_floor",
    label: "The same floor, from scores",
    source: "Cor 3.3.6",
    statement: "If repayment shifts more than the scores do, the cut-off errs today or after.",
    why: "No share accepted can change by more than the total variation between the scores (Chen, 2024, Corollary 3.3.6).",
    formula: "(|change in share who repay| − total variation of scores) / 2",
    arithmetic: "(|# − #| − #) / 2",
    ..FLOOR
};

pub fn bounds(survey: &Survey, rule: &Rule) -> Vec<Bound> {
    let Rule {
        before,
        after,
        bounds,
        ..
    } = rule;
    let (source, best, weights) = (bounds.from_source, bounds.from_best, &survey.weight_bound);
    let (naive, wise) = (weights.under_source_best, weights.under_induced_best);
    let (repay, error) = (
        [after.base_rate(), before.base_rate()],
        survey.induced_best.before.error(),
    );
    vec![
        CEILING.at(
            after.error(),
            bounds.induced_error_upper,
            &[before.error(), source.joint_error, source.divergence],
        ),
        FLOOR.at(
            rule.worse_error(),
            bounds.worse_error_lower,
            &[repay[0], repay[1], after.rate(), before.rate()],
        ),
        SCORE_FLOOR.at(
            rule.worse_error(),
            bounds.worse_error_lower_by_scores,
            &[repay[0], repay[1], bounds.score_variation],
        ),
        EXCESS_CEILING.at(
            survey.regret(rule),
            bounds.regret_upper,
            &[
                best.joint_error,
                after.error(),
                bounds.error_on_best,
                best.divergence,
            ],
        ),
        WEIGHT_CEILING.at(
            survey.regret(&survey.source_best),
            weights.regret_upper,
            &[
                error,
                naive.deviation,
                wise.deviation,
                naive.escaped,
                wise.escaped,
                error,
            ],
        ),
    ]
}

/// What is true of the bounds' own terms.
pub fn identities(survey: &Survey, rule: &Rule) -> [Claim; 2] {
    let (weights, bounds) = (survey.weight_bound.under_source_best, &rule.bounds);
    let floors = Claim::new(
        "floors_in_order",
        "The floor from scores is never the stronger of the two.",
        "A decision is a function of the score, so it cannot shift more than the scores do.",
    );
    let total = Claim::new(
        "weights_add_up",
        "The weights account for everyone but those who land where nobody was.",
        "Averaged over today’s applicants, ω adds up the new shares of the cells that were occupied. The rest is ρ.",
    );
    [
        floors.at_most(
            ("from scores", bounds.worse_error_lower_by_scores),
            ("from decisions", bounds.worse_error_lower),
            Unit::PERCENT,
        ),
        total.equal(
            ("mean ω + ρ", weights.mean + weights.escaped),
            ("everyone", 1.0),
            Unit::PERCENT,
        ),
    ]
}

//! The bounds that are particular to label shift.

use super::Shifted;
use crate::labs::transfer::binned::Binned;
use crate::labs::transfer::bound::{Bound, Theorem};
use crate::labs::transfer::general::WEIGHT_CEILING;
use crate::model::transfer::curves::Optima;
use crate::model::transfer::label_shift::{Dynamics, LabelShift};
use crate::model::transfer::survey::classifier_at;
use crate::scenario::{Claim, Erratum, Unit};

/// The names of two presets of `label-shift`.
pub const COUNTEREXAMPLE: &str = "Counterexample to the published bound";
pub const SAME_SHARE: &str = "The same share, yet regret";

const LABEL_CEILING: Theorem = Theorem {
    name: "label_ceiling",
    label: "Ceiling on regret, by shares",
    source: "Thm 3.5.1",
    statement: "Today’s best loses little if the two best cut-offs decide alike and leave similar shares who repay.",
    why: "Error is linear in the share p who would repay (Chen, 2024, Theorem 3.5.1). Its two distances must be read as differences in true and false positive rates. Read as distances between each label’s scores they are zero, and regret can exceed what is left.",
    formula: "gap in share who repay + (1 + p) × A, where A adds the two best cut-offs’ gaps in true and false positive rates",
    arithmetic: "# + (1 + #) × #",
    ..WEIGHT_CEILING
};

const SHARP_CEILING: Theorem = Theorem {
    name: "sharp_ceiling",
    label: "Sharper ceiling on regret",
    source: "ours",
    statement: "Today’s best loses little if the cut-offs hardly change the share who repay.",
    why: "Ours. Each cut-off’s error moves by 1 − TPR − FPR for a unit change in the share who repay, and today’s best starts no worse than the other.",
    formula: "gap in share who repay × |1 − TPR − FPR| of today’s best + |change in that share under the best after| × A",
    arithmetic: "# × |1 − # − #| + |# − #| × #",
    ..WEIGHT_CEILING
};

const REPLICATOR_CEILING: Theorem = Theorem {
    name: "replicator_ceiling",
    label: "Ceiling on the repayment gap",
    quantity: "Repayment gap",
    source: "our Prop 3.5.4",
    statement: "The two best cut-offs leave similar shares who repay if they decide alike.",
    why: "A round makes the share p × TPR / accuracy. Put the two best cut-offs’ shares over one denominator and use the triangle inequality (after Chen, 2024, Proposition 3.5.4).",
    formula: "p × (gap in TPR + gap in error today) / the product of the two accuracies",
    arithmetic: "# × (# + |# − #|) / ((1 − #) × (1 − #))",
    ..WEIGHT_CEILING
};

pub fn regret(world: &LabelShift, binned: &Binned) -> Vec<Bound> {
    let (survey, bins) = (&binned.study.survey, binned.shift.source.bins());
    let (naive, wise) = (&survey.source_best, &survey.induced_best);
    let optima = Optima {
        source_best: classifier_at(naive.threshold, bins),
        induced_best: classifier_at(wise.threshold, bins),
        regret: survey.regret(naive),
    };
    let (found, share, rates) = (
        world.regret_bounds(&optima),
        naive.before.base_rate(),
        world.rates(optima.source_best),
    );
    let mut bounds = vec![
        LABEL_CEILING.at(
            optima.regret,
            found.regret_upper,
            &[found.rate_gap, share, found.rule_gap],
        ),
        SHARP_CEILING.at(
            optima.regret,
            found.regret_upper_sharp,
            &[
                found.rate_gap,
                rates.true_positive,
                rates.false_positive,
                wise.after.base_rate(),
                share,
                found.rule_gap,
            ],
        ),
    ];
    if let Some((versions, limit)) = found
        .replicator
        .and_then(|versions| Some((versions, versions.corrected?)))
    {
        let (one, other) = (naive.before.error(), wise.before.error());
        let show =
            |value: Option<f64>| value.map_or("nothing".into(), |value| Unit::POINTS.show(value));
        let text = format!(
            "Proposition 3.5.4 has the product of the two gaps where this has their sum. Here it gives {} as stated and {} with its proof’s denominators, for a true gap of {}.",
            show(versions.as_stated),
            show(versions.as_in_proof),
            show(Some(found.rate_gap))
        );
        let mut bound = REPLICATOR_CEILING.at(
            found.rate_gap,
            limit,
            &[share, found.recall_gap, one, other, one, other],
        );
        bound.erratum = Some(Erratum {
            text,
            preset: Some(COUNTEREXAMPLE),
        });
        bound.published = versions.as_stated;
        bounds.push(bound);
    }
    bounds
}

pub fn claims(shifted: &Shifted) -> Vec<Claim> {
    let (study, floor) = (
        &shifted.binned.study,
        shifted.world.worse_error_lower(shifted.binned.classifier),
    );
    let limit = |theorem: &Theorem| {
        study
            .bounds
            .iter()
            .find(|bound| bound.theorem.name == theorem.name)
            .map(|bound| bound.limit)
    };
    let label_floor = Claim::new(
        "label_floor",
        "An imperfect cut-off cannot suit two different shares who repay.",
        "The higher error is at least |change in share| × (1 − |TPR − FPR|) / 2: the floor of Theorem 3.3.5, under label shift (Chen, 2024, Theorem 3.5.2).",
    );
    let mut claims = vec![
        label_floor
            .at_most(
                ("floor", floor),
                ("error today or after", study.rule.worse_error()),
                Unit::PERCENT,
            )
            .says_nothing_if(
                Unit::PERCENT.round(floor) <= 0.0,
                "the floor is not above zero",
            ),
    ];
    if let Some((sharp, published)) = limit(&SHARP_CEILING).zip(limit(&LABEL_CEILING)) {
        let why = "Both of its factors are at most 1, where those of Theorem 3.5.1 are at least 1.";
        let claim = Claim::new("sharper", "The sharper ceiling is never the higher.", why);
        claims.push(claim.at_most(
            ("sharper", sharp),
            ("Theorem 3.5.1", published),
            Unit::POINTS,
        ));
    }
    if shifted.evolution.dynamics == Dynamics::Replicator && limit(&REPLICATOR_CEILING).is_none() {
        let Theorem {
            name,
            statement,
            why,
            ..
        } = REPLICATOR_CEILING;
        claims.push(
            Claim::new(name, statement, why)
                .assuming(shifted.evolution.round == 1, "exactly one round is played"),
        );
    }
    claims
}

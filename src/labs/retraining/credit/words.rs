//! What becomes of each run, and of one applicant.

use super::Scored;
use super::readouts::{LOSS, WEIGHT};
use crate::labs::retraining::run::{METHODS, REFITS, STEPS, verb};
use crate::model::common::sigmoid;
use crate::model::retraining::fate::Fate;
use crate::scenario::words::strong;
use crate::scenario::{Note, Unit};

pub fn sentence(scored: &Scored) -> String {
    let (job, runs) = (&scored.scenario.job, &scored.runs);
    let cause = match job.sensitivity {
        0.0 => "Nobody games the rule.",
        _ if job.everyone => "Everyone shifts alike, and one refit undoes it.",
        _ => "Defaulters game whatever the rule weighs.",
    };
    let converges = runs
        .fates
        .map(|fate| matches!(fate, Fate::Converges { .. }));
    let [refits, steps] = runs.fates.map(verb);
    let fates = if refits == steps {
        format!("Both methods {}", strong(refits))
    } else {
        format!(
            "{} {} and gradient steps {}",
            METHODS[REFITS],
            strong(refits),
            strong(steps)
        )
    };
    let (stable, optimal) = (
        LOSS.show(runs.stable.deployed),
        LOSS.show(runs.optimal.deployed),
    );
    let moral = match scored
        .now(usize::from(converges[REFITS]))
        .filter(|_| !(converges[REFITS] && converges[STEPS]))
    {
        Some(rule) => format!(
            "This round’s {} promised a loss of {}; once deployed it loses {}.",
            if converges[REFITS] { "step" } else { "refit" },
            LOSS.show(rule.promised),
            strong(LOSS.show(rule.deployed))
        ),
        None if runs.stable.deployed - runs.optimal.deployed < 1e-9 => {
            format!("The stable rule loses {stable}, and no rule loses less.")
        }
        None if stable == optimal => {
            format!("The stable rule loses {stable}, only a shade more than the optimal one.")
        }
        None => format!(
            "The stable rule loses {stable}, but a lender who foresaw the gaming would lose only {}.",
            strong(optimal)
        ),
    };
    format!("{cause} {fates}. {moral}")
}

pub fn story(scored: &Scored, person: usize) -> Option<String> {
    let mut story = format!(
        "This applicant would {}.",
        if scored.runs.dots.get(person)?.defaults {
            "default"
        } else {
            "repay"
        }
    );
    for (scene, method) in scored.scenes.iter().zip(METHODS) {
        let Some(scene) = scene else { continue };
        let applicant = &scene.applicants[person];
        let risk = |place| {
            Unit::PERCENT
                .decimals(0)
                .show(sigmoid(scene.plane.margin(place)))
        };
        let shift = (applicant.shown.0 - applicant.truth.0).abs();
        let action = if shift == 0.0 {
            format!("stays put at a risk of {}", risk(applicant.truth))
        } else {
            format!(
                "shifts by {}, taking the risk from {} to {}",
                WEIGHT.show(shift),
                risk(applicant.truth),
                risk(applicant.shown)
            )
        };
        story += &format!(
            " {method}: {action}, and is {}.",
            if applicant.accepted {
                "accepted"
            } else {
                "refused"
            }
        );
    }
    Some(story)
}

pub fn note(scored: &Scored) -> Note {
    let (summary, data) = if scored.is_taiwan() {
        (
            "Records are real; the gaming is our assumption.",
            "Default of Credit Card Clients: I-Cheng Yeh (2009), UCI, CC BY 4.0; standardised. Bills, payments and months with nothing owed can be changed. \
             Each axis combines its features as that round’s rule weighs them, so the boundary is exact and the dots shift as the rule turns.",
        )
    } else {
        (
            "Applicants and their gaming are made up.",
            "Half default. Both features are bell curves, and only the debt shown can be changed.",
        )
    };
    Note {
        summary,
        about: format!(
            "{data} The first {} applicants are drawn; all are fitted. The rule is a logistic model that accepts a risk of default up to 50%. \
             The response follows Perdomo et al. (2020), where everyone games; letting only defaulters game is ours.",
            scored.runs.dots.len()
        ),
    }
}

//! What each method loses this round, beside the stable and optimal rules.

use super::Scored;
use super::job::Rule;
use crate::labs::retraining::run::{REFITS, STEPS, period};
use crate::scenario::{Readout, Unit};

pub const LOSS: Unit = Unit::plain(3);
pub const WEIGHT: Unit = Unit::plain(2);
const OFF_THE_SCALE: &str = "the loss has left the scale";

pub fn readouts(scored: &Scored) -> Vec<Readout<'_>> {
    let runs = &scored.runs;
    let stable = Readout::new("stable_loss", "Loss: stable rule", LOSS, runs.stable.deployed)
        .part("optimal_loss", "the optimal rule loses", LOSS, runs.optimal.deployed)
        .explain(
            "Retraining returns the stable rule unchanged. The optimal rule has the least loss once applicants have responded.",
            format!(
                "stable: θ minimises R(θ, ·); R(θ, θ) = {}\noptimal: θ minimises R(θ, θ) = {}",
                LOSS.show(runs.stable.deployed),
                LOSS.show(runs.optimal.deployed)
            ),
        );
    let weight = Readout::new("stable", "Weight in the stable rule", WEIGHT, runs.weight(&runs.stable))
        .part("optimal", "optimal", WEIGHT, runs.weight(&runs.optimal))
        .part("first", "first", WEIGHT, runs.weight(&runs.rules[REFITS][0]))
        .explain(
            "How much the rule relies on what can be changed. For several features it is the length of their weights.",
            format!("stable: {}\noptimal: {}", formula(scored, &runs.stable), formula(scored, &runs.optimal)),
        );
    let mut readouts = vec![
        loss(scored, REFITS).front(),
        loss(scored, STEPS).front(),
        stable.front(),
        weight,
    ];
    for method in [REFITS, STEPS] {
        readouts.extend([period(method, runs.fates[method]), let_in(scored, method)]);
    }
    readouts.into_iter().map(Readout::sampled).collect()
}

fn formula(scored: &Scored, rule: &Rule) -> String {
    let plane = scored.runs.plane(rule);
    let [changeable, fixed] = plane.weights;
    format!(
        "z = {} changeable {} fixed {}",
        WEIGHT.show(changeable),
        WEIGHT.signed(fixed),
        WEIGHT.signed(plane.intercept)
    )
}

fn loss(scored: &Scored, method: usize) -> Readout<'_> {
    let [name, label, promised, weight] = [
        [
            "refit_loss",
            "Loss: full refits",
            "refit_promised",
            "refit_weight",
        ],
        [
            "steps_loss",
            "Loss: gradient steps",
            "steps_promised",
            "steps_weight",
        ],
    ][method];
    let rule = scored.now(method);
    let mut working = "mean of ln(1 + eᶻ) − yz, plus the penalty".to_owned();
    if let Some(rule) = rule {
        working += &format!(
            "\n{}\non the data it was fitted to: {}\non the data it causes: {}",
            formula(scored, rule),
            LOSS.show(rule.promised),
            LOSS.show(rule.deployed)
        );
    }
    let mut readout = Readout::new(name, label, LOSS, rule.map(|rule| rule.deployed));
    if let Some(rule) = rule {
        readout = readout
            .part(promised, "promised", LOSS, rule.promised)
            .part(weight, "weight", WEIGHT, scored.runs.weight(rule));
    }
    readout
        .or_word("diverged")
        .or_because(OFF_THE_SCALE)
        .explain("The log loss of this round’s rule once applicants have responded to it. Tossing a coin loses ln 2.", working)
}

fn let_in(scored: &Scored, method: usize) -> Readout<'_> {
    let (name, label) = [
        ("refit_let_in", "Defaulters let in by refits"),
        ("steps_let_in", "Defaulters let in by steps"),
    ][method];
    let applicants = scored.scenes[method]
        .as_ref()
        .map_or(&[][..], |scene| &scene.applicants);
    let counted = move |person: usize| {
        applicants
            .get(person)
            .is_some_and(|applicant| applicant.defaults && applicant.accepted)
    };
    let accepted = (0..applicants.len())
        .filter(|&person| counted(person))
        .count();
    let defaulters = applicants
        .iter()
        .filter(|applicant| applicant.defaults)
        .count();
    Readout::share(name, label, accepted, defaulters)
        .or_because(OFF_THE_SCALE)
        .counts(counted)
        .explain(
            "Among the applicants who are drawn, after they have responded to this round’s rule.",
            format!("accepted / all who would default\n{accepted} / {defaulters}"),
        )
}

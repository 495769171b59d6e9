//! Who moves, how, and what it does to the employer's decisions.

use super::Responded;
use crate::labs::improvement::costs::AMOUNT;
use crate::labs::improvement::measures::{
    DEPLOYMENT_ERROR, FINAL_ERROR, FLIPPED_SHARE, IMPROVEMENT_RATE, Measure, STRATEGIC_ERROR,
    TEST_ERROR, TRUE_GAIN,
};
use crate::model::improvement::response::Choice;
use crate::scenario::words::{LETTERS, thousands};
use crate::scenario::{Readout, Unit};

const FINE: Unit = Unit::plain(3);

pub fn readouts(scene: &Responded) -> Vec<Readout<'_>> {
    let (freedom, two) = (scene.scenario.freedom, scene.groups.len() > 1);
    let share = |measure: Measure| measure.share(&scene.everyone, freedom);
    let measured = |measure: Measure| measure.readout(share(measure), 1.0);
    let qualified = |person: usize| scene.crowd.people[person].qualified;
    let counted = |measure: Measure| {
        measured(measure).counts(move |person| {
            measure.counts(qualified(person), &|freedom| scene.choice(person, freedom))
        })
    };
    let moves = move |person| matches!(scene.choice(person, freedom), Choice::Moves { .. });
    let mut readouts = vec![movers(scene).counts(moves).front()];
    if two {
        readouts.extend([cost_gap(scene).front(), polish(scene)]);
    } else {
        readouts.push(polish(scene).front());
    }
    readouts.extend([
        measured(FINAL_ERROR)
            .part(
                "error_before",
                "before",
                Unit::PERCENT,
                share(TEST_ERROR).rate(),
            )
            .counts(move |person| {
                scene.choice(person, freedom).accepted() != scene.qualified_after(person)
            })
            .front(),
        measured(TRUE_GAIN)
            .counts(move |person| scene.qualified_after(person) != qualified(person)),
        counted(TEST_ERROR),
        counted(DEPLOYMENT_ERROR),
        counted(STRATEGIC_ERROR),
        counted(IMPROVEMENT_RATE),
        counted(FLIPPED_SHARE),
        reach(scene),
    ]);
    readouts
}

fn per_group(scene: &Responded, value: &dyn Fn(usize) -> Option<f64>) -> Vec<Option<f64>> {
    (0..scene.groups.len()).map(value).collect()
}

/// A formula, and a line of working for each group that has one.
fn working(scene: &Responded, formula: &str, line: &dyn Fn(usize) -> Option<String>) -> String {
    let mut text = formula.to_owned();
    for (group, letter) in LETTERS.iter().enumerate().take(scene.groups.len()) {
        match line(group) {
            Some(line) if scene.groups.len() > 1 => text += &format!("\n{letter}: {line}"),
            Some(line) => text += &format!("\n{line}"),
            None => {}
        }
    }
    text
}

/// With a second group, adds a part for each.
fn split<'a>(
    scene: &Responded,
    readout: Readout<'a>,
    value: &dyn Fn(usize) -> Option<f64>,
) -> Readout<'a> {
    let (stem, unit) = (readout.reading.main.name.clone(), readout.reading.main.unit);
    match scene.groups.len() {
        1 => readout,
        _ => readout.by_group(&stem, &LETTERS, unit, &per_group(scene, value)),
    }
}

fn movers(scene: &Responded) -> Readout<'_> {
    let (movers, people) = (scene.movers(&scene.everyone), scene.crowd.people.len());
    let readout = Readout::share("movers", "People who move", movers, people).explain(
        "A rejected applicant moves if the cheapest way to the rule costs no more than the budget.",
        format!(
            "rejected but within reach ÷ everyone\n{} ÷ {} ≈ {}",
            thousands(movers),
            thousands(people),
            Unit::PERCENT.show(movers as f64 / people as f64)
        ),
    );
    split(scene, readout, &|group| {
        scene.groups[group]
            .census
            .tally
            .movers(scene.scenario.freedom)
            .rate()
    })
}

fn polish(scene: &Responded) -> Readout<'_> {
    let (share, alone) = (scene.polish_share(0), scene.groups.len() == 1);
    let working = working(
        scene,
        "weight on polish × polish added per point of score",
        &|group| {
            Some(format!(
                "{} × {} ≈ {}",
                AMOUNT.in_full(scene.rule.weights[1]),
                FINE.show(scene.response(group).direction[1]),
                Unit::PERCENT.show(scene.polish_share(group)?)
            ))
        },
    );
    let label = if alone {
        "Gained by polish"
    } else {
        "Gained by polish in A"
    };
    let rest = share.filter(|_| alone).map(|share| {
        format!(
            "and {} by skill",
            Unit::PERCENT.show(1.0 - Unit::PERCENT.round(share))
        )
    });
    let readout = Readout::new("polish_share", label, Unit::PERCENT, share)
        .detail(rest.unwrap_or_default())
        .or_because("nothing they may change counts")
        .explain(
            "Everyone with the same costs moves in the same direction. With linked costs it can pay to give up one feature for the other, and a share is then negative.",
            working,
        );
    split(scene, readout, &|group| scene.polish_share(group))
}

fn cost_gap(scene: &Responded) -> Readout<'_> {
    let prices = per_group(scene, &|group| scene.mean_price(group));
    let working = working(
        scene,
        "mean score lacking ÷ score bought per unit paid",
        &|group| {
            let (price, leverage) = (prices[group]?, scene.response(group).leverage);
            Some(format!(
                "{} ÷ {} ≈ {}",
                FINE.show(price * leverage),
                FINE.show(leverage),
                AMOUNT.show(price)
            ))
        },
    );
    Readout::gap("cost_gap", "Cost gap", AMOUNT, &prices)
        .by_group("price", &LETTERS, AMOUNT, &prices)
        .detail("to get in")
        .or_because("a group has no price")
        .sampled()
        .explain(
            "The gap between the groups in what acceptance would cost their rejected members on average, whether or not they pay it.",
            working,
        )
        .counts(|person| scene.score(person) < 0.0)
}

fn reach(scene: &Responded) -> Readout<'_> {
    let working = working(
        scene,
        "budget × √(wᵀC⁻¹w), over what may change",
        &|group| {
            let response = scene.response(group);
            Some(format!(
                "{} × √{} ≈ {}",
                scene.scenario.budget,
                FINE.show(response.leverage * response.leverage),
                AMOUNT.show(response.reach)
            ))
        },
    );
    let label = if scene.groups.len() == 1 {
        "Reach"
    } else {
        "Reach in A"
    };
    let readout = Readout::new("reach", label, AMOUNT, scene.response(0).reach)
        .detail("points of score")
        .explain(
            "The score that one budget buys. The dashed line lies this far below the cut-off.",
            working,
        );
    split(scene, readout, &|group| Some(scene.response(group).reach))
}

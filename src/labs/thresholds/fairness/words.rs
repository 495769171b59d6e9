//! The live sentence: what the rule costs, which gaps it closes and which it leaves.

use super::Judged;
use crate::labs::thresholds::gaps::printed;
use crate::labs::thresholds::policies::Policy;
use crate::model::thresholds::Confusion;
use crate::scenario::Unit;
use crate::scenario::words::{listed, of_group, strong};

/// One of the four rates that the fairness criteria compare.
pub struct Rate {
    /// What it is the rate of, in a sentence and over its row of the figure.
    pub name: &'static str,
    pub heading: &'static str,
    pub criterion: &'static str,
    /// The readout that holds it.
    pub readout: &'static str,
    pub of: fn(&Confusion) -> Option<f64>,
}

pub const RATES: [Rate; 4] = [
    Rate {
        name: "acceptance",
        heading: "Accepted",
        criterion: "independence",
        readout: "parity_gap",
        of: |group| Some(group.rate()),
    },
    Rate {
        name: "repayers accepted",
        heading: "Repayers accepted",
        criterion: "separation",
        readout: "opportunity_gap",
        of: Confusion::true_positive_rate,
    },
    Rate {
        name: "defaulters accepted",
        heading: "Defaulters accepted",
        criterion: "separation",
        readout: "odds_gap",
        of: Confusion::false_positive_rate,
    },
    Rate {
        name: "loans repaid",
        heading: "Loans repaid",
        criterion: "sufficiency",
        readout: "ppv_gap",
        of: Confusion::positive_predictive_value,
    },
];

pub fn sentence(judged: &Judged) -> String {
    let subject = match judged.scenario.policy {
        None => "These cut-offs earn".into(),
        Some(Policy::Shared) => format!(
            "The best shared cut-off, {}, earns",
            judged.source().score(judged.cutoff(0))
        ),
        Some(Policy::MostProfit) => "With no constraint the lender earns".into(),
        Some(policy) => format!("{} earns", policy.label()),
    };
    let mut earns = format!(
        "{subject} {}",
        strong(Unit::DOLLARS.show(judged.rule.utility))
    );
    if let Some(most) = judged
        .optima
        .profit(Policy::MostProfit)
        .filter(|_| judged.scenario.policy != Some(Policy::MostProfit))
    {
        earns += &format!(" of a possible {}", Unit::DOLLARS.show(most));
    }
    format!(
        "{earns}. {}.",
        lottery(judged).unwrap_or_else(|| gaps(judged))
    )
}

fn lottery(judged: &Judged) -> Option<String> {
    let groups = judged.rule.groups.iter().enumerate();
    let (group, chance) = groups
        .filter_map(|(group, policy)| Some((group, policy.lottery?)))
        .reduce(|lowest, next| if next.1 < lowest.1 { next } else { lowest })?;
    Some(format!(
        "It evens out the errors with {}: shortlisted {} get a loan only {} of the time",
        strong("a lottery"),
        of_group(group, format!("{} applicants", judged.source().name(group))),
        Unit::PERCENT.show(chance)
    ))
}

fn gaps(judged: &Judged) -> String {
    if judged.rule.metrics.overall.rate() <= 0.0 {
        return "Nobody is accepted, so every group is treated alike".into();
    }
    let mut level = Vec::new();
    let mut widest: Option<(f64, &str, Vec<Option<f64>>)> = None;
    for rate in &RATES {
        let rates = judged.gaps().rates(rate.of);
        match printed(&rates) {
            Some(gap) if gap <= 0.0 => level.push(rate.name.to_owned()),
            Some(gap) if widest.as_ref().is_none_or(|(most, ..)| gap > *most) => {
                widest = Some((gap, rate.name, rates))
            }
            _ => {}
        }
    }
    let Some((_, name, rates)) = widest else {
        return format!("The groups are level in {}", listed(&level));
    };
    let end = |beats: fn(&Option<f64>, &Option<f64>) -> bool| {
        let group = (0..rates.len()).fold(0, |best, group| {
            if beats(&rates[group], &rates[best]) {
                group
            } else {
                best
            }
        });
        let rate = Unit::PERCENT.show(rates[group].unwrap_or(0.0));
        of_group(group, format!("{rate} for {}", judged.source().name(group)))
    };
    let opening = if level.is_empty() {
        "No gap is closed, and the widest is".into()
    } else {
        format!("The groups are level in {}, but not", listed(&level))
    };
    format!(
        "{opening} in {name}: {} against {} applicants",
        end(PartialOrd::gt),
        end(PartialOrd::lt)
    )
}

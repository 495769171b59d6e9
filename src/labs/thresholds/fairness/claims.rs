//! What no rule can do, and what each constraint costs.

use super::Judged;
use super::presets::{DIP, LOTTERY, SIZES, TIES};
use crate::labs::thresholds::policies::Policy;
use crate::scenario::{Claim, Unit};

/// A share smaller than this counts as nobody in an assumption.
const SOMEONE: f64 = 1e-4;
/// A gap smaller than this is rounding.
const CLOSED: f64 = 1e-11;

type Side = (&'static str, Option<f64>);

/// `left ≤ right`, where both are defined.
fn ordered(claim: Claim, left: Side, right: Side, unit: Unit) -> Claim {
    match left.1.zip(right.1) {
        Some((low, high)) => claim.at_most((left.0, low), (right.0, high), unit),
        None => claim.says_nothing_if(true, "a group has no repayers or no defaulters"),
    }
}

pub fn claims(judged: &Judged) -> Vec<Claim> {
    let mut claims = vec![impossibility(judged), identity(judged)];
    claims.extend(prices(judged));
    claims.extend(slack(judged));
    claims
}

fn impossibility(judged: &Judged) -> Claim {
    let metrics = &judged.rule.metrics;
    let gaps = [metrics.gaps.odds, metrics.gaps.predictive_value];
    let closed = gaps.iter().flatten().filter(|gap| **gap < CLOSED).count();
    let first = metrics.groups[0].base_rate();
    let unequal = metrics
        .groups
        .iter()
        .any(|group| (group.base_rate() - first).abs() > SOMEONE);
    let all = &metrics.overall;
    Claim::new(
        "impossibility",
        "The odds and predictive value gaps never both close.",
        "The share of a group that would repay ties its error rates to its predictive value. Where those shares differ, separation and sufficiency exclude each other (Chouldechova, 2017).",
    )
    .at_most(("gaps closed:", closed as f64), ("the limit:", 1.0), Unit::COUNT)
    .assuming(unequal, "the groups repay at different rates")
    .assuming(all.true_positive.min(all.false_positive) > SOMEONE, "some loans are repaid and some are not")
}

fn identity(judged: &Judged) -> Claim {
    let (group, name) = (&judged.rule.metrics.groups[1], judged.source().names()[1]);
    let claim = Claim::new(
        "rates_are_tied",
        "A group’s other rates fix the share of its defaulters who are accepted.",
        "With P the share who would repay, false positive rate = P ÷ (1 − P) × (1 − predictive value) ÷ predictive value × true positive rate.",
    );
    match group
        .false_positive_rate()
        .zip(group.implied_false_positive_rate())
        .filter(|_| group.false_positive + group.true_negative > SOMEONE)
    {
        Some((counted, implied)) => claim.equal(
            (&format!("{name}, counted:"), counted),
            ("implied:", implied),
            Unit::PERCENT,
        ),
        None => claim.says_nothing_if(true, "the group has no defaulters or no repaid loans"),
    }
}

fn prices(judged: &Judged) -> [Claim; 5] {
    let side = |name, policy| (name, judged.optima.profit(policy));
    let (most, odds) = (
        side("no constraint:", Policy::MostProfit),
        side("odds:", Policy::Odds),
    );
    let price = |name, statement, why, left, right| {
        ordered(Claim::new(name, statement, why), left, right, Unit::DOLLARS)
    };
    let fewer = "A constraint only takes rules away from the lender.";
    [
        price("shared_costs", "No shared cut-off beats lending by the chance of repaying.", "Each loan gains or loses by itself, so the best rule makes exactly those that break even or better.", side("shared:", Policy::Shared), most)
            .erratum("The best rule in Gomez Rodriguez’s lecture (2020) is a cut-off on the chance of repaying. It is a cut-off on the score only where that chance rises with the score.", Some(DIP)),
        price("parity_costs", "Demographic parity never raises profit.", fewer, side("parity:", Policy::Parity), most)
            .erratum("Gomez Rodriguez’s lecture (2020) says that two cut-offs suffice under a fairness constraint. For parity or equal opportunity they do, if people with the same score may be split by lot. Here a bin stands for one score, and the best rule splits one.", Some(TIES)),
        price("opportunity_costs", "Equal opportunity never raises profit.", fewer, side("opportunity:", Policy::Opportunity), most),
        price("odds_cost_more", "Equalised odds never earns more than equal opportunity.", "It asks for equal opportunity, and for equal false positive rates too.", odds, ("opportunity:", judged.background.exact[1]))
            .erratum("The two cut-offs of Gomez Rodriguez’s lecture (2020) do not suffice for equalised odds. In this scene no pair of cut-offs with equal odds makes a profit, and a lottery does.", Some(LOTTERY)),
        price("odds_never_lose", "Equalised odds never forces a loss.", "Lending to nobody meets every constraint.", ("no loans:", Some(0.0)), odds),
    ]
}

/// About equal opportunity when that is the policy, and otherwise about parity.
fn slack(judged: &Judged) -> [Claim; 2] {
    let (policy, exact, names) = match judged.scenario.policy {
        Some(Policy::Opportunity) => (
            Policy::Opportunity,
            judged.background.exact[1],
            ["exact opportunity:", "opportunity’s gap:"],
        ),
        _ => (
            Policy::Parity,
            judged.background.exact[0],
            ["exact parity:", "parity’s gap:"],
        ),
    };
    let gap = judged.optima.get(policy).and_then(|best| match policy {
        Policy::Parity => Some(best.metrics.gaps.parity),
        _ => best.metrics.gaps.opportunity,
    });
    let pays = Claim::new(
        "slack_pays",
        "Allowing a gap never lowers profit.",
        "Every rule that met the tighter constraint meets the looser one.",
    );
    let kept = Claim::new(
        "gap_within_slack",
        "The best fair rule keeps within the gap allowed.",
        "Each group takes its own best rate, held inside one window as wide as the gap.",
    );
    [
        ordered(pays, (names[0], exact), ("with the gap:", judged.optima.profit(policy)), Unit::DOLLARS),
        ordered(kept, (names[1], gap), ("allowed:", Some(judged.market.slack)), Unit::POINTS)
            .erratum("The parity constraint in Gomez Rodriguez’s lecture (2020) compares sums over the groups. Groups of unequal size need means: in this scene both get the same number of loans, at very different rates.", Some(SIZES)),
    ]
}

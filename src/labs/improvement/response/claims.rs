//! The propositions of the thesis's chapter 4, in the forms in which they are true.

use super::{
    LINKED, NO_EXTRA_REACH, NOT_THE_WORST, PAYING_MORE, POLISH_ONLY, Responded, TWO_GROUPS,
};
use crate::model::improvement::game::Freedom::{self, Improving, Manipulating, Unconstrained};
use crate::model::improvement::plane::PlaneCosts;
use crate::model::improvement::response::Rule;
use crate::scenario::{Claim, Unit};

const FINE: Unit = Unit::plain(3);
const UNLINKED: &str = "the costs of skill and polish are not linked";
const POLISH_COUNTS: &str = "the rule gives polish some weight";

/// Those about one cost matrix are about group A's.
pub fn claims(scene: &Responded) -> Vec<Claim> {
    let (costs, rule) = (scene.groups[0].costs, &scene.rule);
    let mut claims = vec![
        tangent(costs, rule, scene.scenario.budget, scene.scenario.freedom),
        some_polish(scene),
    ];
    claims.extend(reaches(scene));
    claims.extend([
        easier_link(costs, rule),
        dearer_polish(scene),
        acceptance(scene),
        no_gain(scene),
    ]);
    claims.extend(invariances(costs, rule));
    claims
}

/// What a point of score costs someone who may change both features.
fn price(costs: PlaneCosts, rule: &Rule) -> f64 {
    1.0 / costs.response(rule, 1.0, Unconstrained).leverage
}

pub fn tangent(costs: PlaneCosts, rule: &Rule, budget: f64, freedom: Freedom) -> Claim {
    Claim::new(
        "tangent",
        "Every mover heads where their ellipse would first touch the rule.",
        "Moves of equal cost form an ellipse, and the smallest one that meets the rule just touches it. \
         So no other move buys more score (Chen, Wang and Liu, 2020; Theorem 4.4.2 of the thesis).",
    )
    .at_most(
        ("90 other moves buy", costs.reach_by_search(rule, budget, 90)),
        ("this one", costs.response(rule, budget, Unconstrained).reach),
        FINE,
    )
    .assuming(freedom == Unconstrained, "applicants may change both features")
    .says_nothing_if(budget == 0.0, "there is no budget to spend")
}

fn some_polish(scene: &Responded) -> Claim {
    let group = &scene.groups[0];
    Claim::new(
        "some_polish",
        "If polish counts at all, every mover buys some.",
        "The first step in a new direction adds almost nothing to the cost of a move, and does add to the score.",
    )
    .at_most(("none:", 0.0), ("polish per point of score:", group.responses[Unconstrained].direction[1]), FINE)
    .assuming(group.costs.link == 0.0, UNLINKED)
    .assuming(scene.scenario.weight < 1.0, POLISH_COUNTS)
    .assuming(scene.scenario.freedom == Unconstrained, "applicants may change both features")
    .erratum(
        "Proposition 4.4.3 has almost everyone change each weighted manipulable feature. The accepted and the priced out \
         stay where they are, and with linked costs a weighted feature can stay, or an ignored one move.",
        Some(LINKED),
    )
}

fn reaches(scene: &Responded) -> [Claim; 2] {
    let group = &scene.groups[0];
    let [skill, polish, both] = Freedom::ALL.map(|freedom| group.responses[freedom].reach);
    let further = Claim::new(
        "freedom_reaches_further",
        "Changing both features reaches at least as far as changing either.",
        "A move of one feature is also a move of both.",
    )
    .at_most(("the better alone:", skill.max(polish)), ("both:", both), FINE)
    .erratum(
        "Proposition 4.4.4 has polish strictly add to the reach. That needs unlinked costs, as its section assumes.",
        Some(NO_EXTRA_REACH),
    );
    let squares = Claim::new(
        "reaches_add",
        "The two reaches combine like the sides of a right-angled triangle.",
        "Without a link, wᵀC⁻¹w is a term for skill plus a term for polish.",
    )
    .equal(("√(skill² + polish²):", libm::hypot(skill, polish)), ("both:", both), FINE)
    .assuming(group.costs.link == 0.0, UNLINKED)
    .erratum(
        "Equation B.3 takes the reach of one feature from a block of C⁻¹. It needs the inverse of a block of C; the two agree only without a link.",
        Some(LINKED),
    );
    [further, squares]
}

fn easier_link(costs: PlaneCosts, rule: &Rule) -> Claim {
    let eased = costs.with_easier_link(rule);
    Claim::new(
        "easier_link",
        "Some small change in the link lowers the price for everyone rejected.",
        "Lower the link if the best move raises both features, and raise it otherwise. Every price is the missing score times the price of a point.",
    )
    .at_most(
        (&format!("a point, at a link of {}:", FINE.show(eased.link)), price(eased, rule)),
        ("now:", price(costs, rule)),
        FINE,
    )
    .erratum(
        "Proposition 4.4.5 speaks of what is paid. It holds for the price: someone who was priced out, and paid nothing, may now pay.",
        Some(PAYING_MORE),
    )
}

fn dearer_polish(scene: &Responded) -> Claim {
    let first = scene.groups[0].costs;
    let doubled = PlaneCosts {
        manipulable: 2.0 * first.manipulable,
        ..first
    };
    let second = scene.groups.get(1).map_or(doubled, |group| group.costs);
    let [cheap, dear] = if first.manipulable <= second.manipulable {
        [first, second]
    } else {
        [second, first]
    };
    let name = |costs: PlaneCosts| format!("a point, with polish at {}:", costs.manipulable);
    Claim::new(
        "dearer_polish",
        "A group for whom polish is dearer faces a higher price for every point.",
        "Every move that uses polish costs more, and the cheapest move uses some.",
    )
    .at_most((&name(cheap), price(cheap, &scene.rule)), (&name(dear), price(dear, &scene.rule)), FINE)
    .assuming(cheap.link == 0.0 && dear.link == 0.0, UNLINKED)
    .assuming(cheap.improvable == dear.improvable, "skill costs the same in both groups")
    .assuming(scene.scenario.weight < 1.0, POLISH_COUNTS)
    .says_nothing_if(cheap == dear, "the groups have the same costs")
    .erratum(
        "Proposition 4.4.6 speaks of what is paid. It holds for the price: the dearer group is more often priced out, and then pays nothing.",
        Some(TWO_GROUPS),
    )
}

fn acceptance(scene: &Responded) -> Claim {
    let accepted = |freedom| scene.everyone.tally.accepted_after(freedom).part;
    Claim::new(
        "gaming_admits_fewer",
        "Polish alone never gets more people accepted than a free choice does.",
        "Anyone who can afford to get in by polish can still do so when skill is on offer too.",
    )
    .at_most(("by polish:", accepted(Manipulating)), ("by either:", accepted(Unconstrained)), Unit::COUNT)
    .erratum(
        "Proposition 4.5.1 has the deployment error bound the strategic error. It can be the smaller, since a free choice lets more of the unqualified in.",
        Some(NOT_THE_WORST),
    )
}

fn no_gain(scene: &Responded) -> Claim {
    let skill_moves =
        (0..scene.groups.len()).any(|group| scene.response(group).direction[0] != 0.0);
    let gain = scene
        .everyone
        .relabelled
        .true_gain(&scene.everyone.tally)
        .part;
    Claim::new(
        "polish_qualifies_nobody",
        "However many get in by polish alone, nobody becomes qualified.",
        "Polish is a sign of being qualified, not a cause.",
    )
    .equal(("newly qualified:", gain), ("none:", 0.0), Unit::COUNT)
    .assuming(scene.scenario.freedom != Improving && !skill_moves, "movers change only polish")
    .erratum(
        "Proposition 4.5.2 is read as saying that more acceptance means more qualification. Its premises already make both true; neither follows from the other.",
        Some(POLISH_ONLY),
    )
}

fn invariances(costs: PlaneCosts, rule: &Rule) -> [Claim; 2] {
    let doubled = Rule {
        weights: rule.weights.iter().map(|weight| 2.0 * weight).collect(),
        intercept: 2.0 * rule.intercept,
    };
    let direction = costs.response(rule, 1.0, Unconstrained).direction;
    let lands = Claim::new(
        "lands_on_the_rule",
        "Movers stop exactly on the rule, so responding twice changes nothing.",
        "Going further would cost more and win nothing. They are counted as accepted without being scored again, which would leave it to rounding.",
    )
    .equal(("gained:", rule.score(&direction) - rule.intercept), ("lacking:", 1.0), FINE);
    let scale = Claim::new(
        "scale_is_idle",
        "Doubling the weights and the cut-off changes no price.",
        "Everyone lacks twice the score, and each point costs half as much.",
    )
    .equal(
        ("two new points:", 2.0 * price(costs, &doubled)),
        ("one old:", price(costs, rule)),
        FINE,
    );
    [lands, scale]
}

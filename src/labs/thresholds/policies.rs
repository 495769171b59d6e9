//! The lender's best policies when nobody responds, and the controls that choose among them.

use super::source::Source;
use crate::model::thresholds::{
    Constraint, Dot, FairPolicy, GroupPolicy, Lender, Objective, Population, UndefinedRate,
    best_shared_cutoff,
};
use crate::scenario::words::{of_group, strong};
use crate::scenario::{Blank, Control, Cx, Form, Stage, Unit, control};

pub const USUAL_LOAN_COST: f64 = 0.8;

pub fn break_even() -> Control {
    control(
        "c",
        "Break-even chance",
        "The chance of repayment at which a loan neither gains nor loses.",
    )
    .percent(1.0)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Policy {
    Shared,
    MostProfit,
    Parity,
    Opportunity,
    Odds,
}

impl Policy {
    pub const ALL: [Self; 5] = [
        Self::Shared,
        Self::MostProfit,
        Self::Parity,
        Self::Opportunity,
        Self::Odds,
    ];

    fn names(self) -> [&'static str; 3] {
        match self {
            Self::Shared => ["shared", "One shared cut-off", "Shared cut-off"],
            Self::MostProfit => ["none", "Most profit", "Most profit"],
            Self::Parity => ["parity", "Demographic parity", "Parity"],
            Self::Opportunity => ["opportunity", "Equal opportunity", "Opportunity"],
            Self::Odds => ["odds", "Equalised odds", "Odds"],
        }
    }

    /// Its name in links and in readouts.
    pub fn key(self) -> &'static str {
        self.names()[0]
    }

    pub fn label(self) -> &'static str {
        self.names()[1]
    }

    pub fn short_label(self) -> &'static str {
        self.names()[2]
    }

    /// The choice `policy`, whose option 0 leaves the lending to the user.
    pub fn read(form: &mut Form, place: usize) -> Option<Self> {
        let mut options = vec![("hand", "By hand", None)];
        options.extend(Self::ALL.map(|policy| (policy.key(), policy.label(), Some(policy))));
        let policy = control(
            "policy",
            "Policy",
            "The lender takes the most profitable rule of this kind.",
        );
        form.choice(policy.front(place), &options)
    }
}

pub fn slack() -> Control {
    let help = "The slack: how far apart parity and equal opportunity may leave the groups.";
    control("slack", "Gap allowed", help)
        .percent(0.6)
        .unit(Unit::POINTS)
}

/// What fixes the best policy of each kind.
#[derive(Clone, PartialEq)]
pub struct Market {
    pub population: Population,
    pub loan_cost: f64,
    pub slack: f64,
}

pub struct Optima {
    pub lender: Lender,
    pub shared_cutoff: f64,
    /// In the order of [`Policy::ALL`].
    policies: [Result<FairPolicy, UndefinedRate>; 5],
}

impl Stage for Market {
    type Out = Optima;

    fn run(&self, _: &Cx) -> Optima {
        let (population, loan_cost) = (&self.population, self.loan_cost);
        let lender = Lender::new(population, loan_cost);
        let shared_cutoff =
            best_shared_cutoff(population, Objective::Profit { loan_cost }).threshold;
        let best = |constraint| lender.optimum(constraint, self.slack);
        let policies = [
            Ok(lender.with_cutoffs(&vec![shared_cutoff; population.groups().len()])),
            best(Constraint::None),
            best(Constraint::Parity),
            best(Constraint::Opportunity),
            best(Constraint::Odds),
        ];
        Optima {
            lender,
            shared_cutoff,
            policies,
        }
    }
}

impl Optima {
    /// `None` where the policy compares a rate that a group does not have.
    pub fn get(&self, policy: Policy) -> Option<&FairPolicy> {
        self.policies[policy as usize].as_ref().ok()
    }

    pub fn profit(&self, policy: Policy) -> Option<f64> {
        self.get(policy).map(|policy| policy.utility)
    }

    pub fn chosen(&self, policy: Policy, source: &Source) -> Result<FairPolicy, Blank> {
        self.policies[policy as usize].clone().map_err(|undefined| {
            let (group, would) = match undefined {
                UndefinedRate::NobodyRepays { group } => (group, "repay"),
                UndefinedRate::NobodyDefaults { group } => (group, "default"),
            };
            let (policy, name) = (policy.label(), source.name(group));
            Blank::Because(format!(
                "{policy} has no meaning here, as no {name} applicant would {would}."
            ))
        })
    }
}

/// Why one applicant is accepted or not.
pub fn story(
    source: &Source,
    population: &Population,
    group: usize,
    policy: &GroupPolicy,
    dot: &Dot,
    accepted: bool,
) -> String {
    let chance = policy.chance(population, dot.score);
    let why = match policy.cutoff {
        Some(cutoff) => format!("Their group’s cut-off is {}", source.score(cutoff)),
        None if chance <= 0.0 => "This policy never lends at their score".into(),
        None if chance >= 1.0 => "This policy always lends at their score".into(),
        None => format!(
            "A lottery gives them a chance of {}; they {}",
            Unit::PERCENT.show(chance),
            if accepted { "win" } else { "lose" }
        ),
    };
    format!(
        "{} scores {} and would {}. {why}, so they are {}.",
        of_group(group, format!("This {} applicant", source.name(group))),
        source.score(dot.score),
        if dot.repays { "repay" } else { "default" },
        strong(if accepted { "accepted" } else { "rejected" })
    )
}

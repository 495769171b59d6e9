//! Delayed impact (Liu et al., 2018): what lending does to a group's scores.

mod figure;
mod readouts;

use super::policies::{self, Market, Optima, Policy, USUAL_LOAN_COST};
use super::source::{Dots, Source};
use crate::model::thresholds::{Confusion, Dot, Group, GroupPolicy, OutcomeCurve, ScoreChange};
use crate::plot::Figure;
use crate::scenario::words::{of_group, strong};
use crate::scenario::{
    Blank, Claim, Cx, Form, Mark, Note, Outcome, Preset, Readout, Rows, Scenario, Unit, View,
    control, read,
};
use std::rc::Rc;

/// A change in a group's mean score.
const CHANGE: Unit = Unit::plain(2);

pub const VIEW: View = View {
    name: "impact",
    tab: "Impact",
    question: "Do more loans leave a group better off?",
    figure: "One group’s applicants are piled along the score axis. Below is the change in their mean score against the share who get a loan, \
             with a mark where each of the lender’s policies lands.",
    presets: &[
        Preset {
            name: "Most profit",
            query: "policy=none",
        },
        Preset {
            name: "Parity lends too much",
            query: "policy=parity",
        },
        Preset {
            name: "Equal opportunity",
            query: "policy=opportunity",
        },
        Preset {
            name: "A cautious lender: parity helps",
            query: "policy=parity&c=0.90909",
        },
        Preset {
            name: "A reckless lender: profit harms",
            query: "policy=none&c=0.15",
        },
        Preset {
            name: "Four groups: Hispanic applicants",
            query: "data=transrisk4&group=c&policy=parity",
        },
        Preset {
            name: "Synthetic: parity harms",
            query: "data=synthetic&policy=parity",
        },
        Preset {
            name: "Five bins, by hand",
            query: "data=bins",
        },
    ],
    read: read::<Lending>,
};

struct Lending {
    dots: Dots,
    group: usize,
    rate: f64,
    policy: Option<Policy>,
    loan_cost: f64,
    slack: f64,
    change: ScoreChange,
}

impl Scenario for Lending {
    type Outcome = Lent;

    fn read(form: &mut Form) -> Self {
        let source = Source::read(form);
        let dots = Dots::read(form, &source);
        let groups = [("b", 1), ("a", 0), ("c", 2), ("d", 3)][..source.groups()].iter();
        let groups: Vec<_> = groups
            .map(|&(key, group)| (key, source.names()[group], group))
            .collect();
        let group = form.choice(
            control("group", "Group", "Whose scores are followed.").front(4),
            &groups,
        );

        form.section("Lender");
        let rate = control(
            "rate",
            "Share given a loan",
            "How much of the group is accepted, from the top score down.",
        );
        let rate = form.number(
            rate.range(0.0..=1.0, 0.005)
                .unit(Unit::PERCENT)
                .front(0)
                .releases("policy", 0),
            0.3,
        );
        let policy = Policy::read(form, 1);
        let loan_cost = form.number(policies::break_even().front(2), USUAL_LOAN_COST);
        let slack = form.number(policies::slack(), 0.0);

        form.section("Scores");
        let loss = control(
            "loss",
            "Points lost by defaulting",
            "How far a default lowers the borrower’s score.",
        );
        let loss = form.number(
            loss.range(0.0..=300.0, 5.0).front(3),
            source.usual(150.0, 225.0, 150.0),
        );
        let gain = control(
            "gain",
            "Points gained by repaying",
            "How far a repaid loan raises the borrower’s score.",
        );
        let gain = form.number(gain.range(5.0..=300.0, 5.0), 75.0);
        Self {
            dots,
            group,
            rate,
            policy,
            loan_cost,
            slack,
            change: ScoreChange { gain, loss },
        }
    }

    fn evaluate(self, cx: &Cx) -> Result<Lent, Blank> {
        let (source, group) = (&self.dots.source, self.group);
        let market = Market {
            population: source.population(cx)?,
            loan_cost: self.loan_cost,
            slack: self.slack,
        };
        let (optima, population) = (cx.stage(&market), &market.population);
        let mut rule = match self.policy {
            Some(policy) => optima.chosen(policy, source)?,
            None => {
                let cutoff = population.groups()[group].cutoff_for_rate(self.rate);
                optima.lender.with_cutoffs(&vec![cutoff; source.groups()])
            }
        };
        let (dots, treatment) = (
            Rc::clone(&cx.stage(&self.dots)[group]),
            rule.groups.swap_remove(group),
        );
        Ok(Lent {
            curve: self.change.outcome_curve(population, group),
            table: rule.metrics.groups[group],
            accepted: treatment.accepts(population, &dots),
            treatment,
            dots,
            optima,
            market,
            scenario: self,
        })
    }
}

/// All but the lender's options are of the one group that is followed.
struct Lent {
    scenario: Lending,
    market: Market,
    optima: Rc<Optima>,
    curve: OutcomeCurve,
    treatment: GroupPolicy,
    table: Confusion,
    dots: Rc<[Dot]>,
    accepted: Vec<bool>,
}

impl Lent {
    fn source(&self) -> &Source {
        &self.scenario.dots.source
    }

    fn group(&self) -> &Group {
        &self.market.population.groups()[self.scenario.group]
    }

    fn impact(&self) -> f64 {
        self.scenario.change.impact(&self.table)
    }

    /// What a policy does to the group.
    fn under(&self, policy: Policy) -> Option<&Confusion> {
        Some(&self.optima.get(policy)?.metrics.groups[self.scenario.group])
    }

    fn applicants(&self) -> String {
        format!("{} applicants", self.source().name(self.scenario.group))
    }
}

impl Outcome for Lent {
    fn sentence(&self) -> String {
        let (rate, who) = (
            Unit::PERCENT.show(self.table.rate()),
            of_group(self.scenario.group, self.applicants()),
        );
        let lending = match self.scenario.policy {
            Some(policy) => format!("{} lends to {rate} of {who}, which", policy.label()),
            None => format!("Lending to the top {rate} of {who}"),
        };
        let effect = match CHANGE.round(self.impact()) {
            0.0 => "leaves their mean score as it was".into(),
            change => {
                let verb = if change > 0.0 { "raises" } else { "lowers" };
                strong(format!(
                    "{verb} their mean score by {}",
                    CHANGE.show(change.abs())
                ))
            }
        };
        let peak = Unit::PERCENT.show(self.curve.peak.rate);
        let shape = match self.curve.harm_rate {
            _ if self.curve.peak.rate <= 0.0 => "No cut-off raises it".into(),
            Some(harm) => format!(
                "The gain peaks at {peak}, and first turns into a loss at {}",
                Unit::PERCENT.show(harm)
            ),
            None => {
                format!("The gain peaks at {peak}, and lending to more never turns it into a loss")
            }
        };
        format!("{lending} {effect}. {shape}.")
    }

    fn readouts(&self) -> Vec<Readout<'_>> {
        readouts::readouts(self)
    }

    fn claims(&self) -> Vec<Claim> {
        readouts::claims(self)
    }

    fn draw(&self, figure: &mut Figure) {
        figure::draw(self, figure);
    }

    fn story(&self, person: usize) -> Option<String> {
        let (dot, accepted) = (self.dots.get(person)?, self.accepted[person]);
        let ScoreChange { gain, loss } = self.scenario.change;
        let then = match (accepted, dot.repays) {
            (false, _) => "Their score stays as it is".into(),
            (true, true) => format!("Repaying gains them {gain} points"),
            (true, false) => format!("Defaulting loses them {loss} points"),
        };
        let decision = policies::story(
            self.source(),
            &self.market.population,
            self.scenario.group,
            &self.treatment,
            dot,
            accepted,
        );
        Some(format!("{decision} {then}."))
    }

    fn rows(&self) -> Option<Rows<'_>> {
        let row = |index: usize| {
            let point = self.curve.points[index];
            vec![point.cutoff.into(), point.rate.into(), point.impact.into()]
        };
        Some(Rows {
            columns: vec!["cutoff", "share_accepted", "change_in_mean_score"],
            count: self.curve.points.len(),
            row: Box::new(row),
        })
    }

    fn marks(&self) -> Vec<Mark> {
        let followed = self.scenario.policy.is_some();
        let value = if followed {
            self.table.rate()
        } else {
            self.curve.peak.rate
        };
        vec![Mark {
            key: "rate",
            value,
            readout: "peak_rate",
            followed,
        }]
    }

    fn note(&self) -> Note {
        self.source().note(
            "The points gained and lost are an assumption of Liu et al. (2018), on the 300 to 850 scale of credit scores and not on the axis drawn here. \
             They hold new scores within that scale and we do not, so on TransRisk their changes are about half a point lower.",
        )
    }
}

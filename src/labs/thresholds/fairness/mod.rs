//! A cut-off for each group, the gaps that it leaves, and the best policy under each constraint.

mod claims;
mod figure;
mod plots;
mod presets;
mod readouts;
mod words;

use super::gaps::{Decided, Gaps};
use super::policies::{self, Market, Optima, Policy};
use super::source::{Dots, Source};
use crate::model::thresholds::{Constraint, Dot, FairPolicy, Payoffs, Population};
use crate::plot::{Figure, Point};
use crate::scenario::{
    Blank, Claim, Cx, Form, Mark, Note, Outcome, Readout, Rows, Scenario, Stage, View, control,
    read,
};
use std::rc::Rc;

const CUTOFF_KEYS: [&str; 4] = ["t_a", "t_b", "t_c", "t_d"];

pub const VIEW: View = View {
    name: "fairness",
    tab: "Fairness",
    question: "Can a lender be fair in every sense at once?",
    figure: "Each group’s applicants are piled along the score axis, with their own cut-off and a table of right and wrong decisions. \
             Below are the groups’ rates side by side, their ROC curves, and repayment against score.",
    presets: presets::PRESETS,
    read: read::<Lending>,
};

/// What stands under the applicants.
#[derive(Clone, Copy, PartialEq)]
enum Plots {
    All,
    Rates,
    Tables,
    Roc,
    Calibration,
}

struct Lending {
    dots: Dots,
    cutoffs: Vec<f64>,
    policy: Option<Policy>,
    slack: f64,
    payoffs: Payoffs,
    plots: Plots,
}

/// The table has a row for accepting and one for rejecting.
fn payoffs(cells: &[f64]) -> Payoffs {
    Payoffs {
        true_positive: cells[0],
        false_positive: cells[1],
        false_negative: cells[2],
        true_negative: cells[3],
    }
}

impl Scenario for Lending {
    type Outcome = Judged;

    fn read(form: &mut Form) -> Self {
        let source = Source::read(form);
        let dots = Dots::read(form, &source);
        form.section("Lender");
        let cutoff = |group: usize| {
            let label = format!("Cut-off, {}", source.name(group));
            let mut cutoff = source.cutoff(control(
                CUTOFF_KEYS[group],
                label,
                "The lowest score accepted in this group.",
            ));
            if group < 2 {
                cutoff = cutoff.front(1 - group);
            }
            form.number(
                cutoff.releases("policy", 0),
                source.usual(39.0, 0.565, 60.0),
            )
        };
        let cutoffs = (0..source.groups()).map(cutoff).collect();
        let policy = Policy::read(form, 2);
        // Under any other policy the slider would do nothing, so there it selects parity.
        let mut slack = policies::slack().front(3);
        if !matches!(policy, Some(Policy::Parity | Policy::Opportunity)) {
            slack = slack.releases("policy", 1 + Policy::Parity as usize);
        }
        let slack = form.number(slack, 0.0);
        let table = control(
            "payoffs",
            "Payoffs",
            "What each decision is worth to the lender. They set the break-even chance.",
        );
        let table =
            table
                .range(-20.0..=20.0, 0.5)
                .check(|cells| match payoffs(cells).loan_cost() {
                    Some(_) => Ok(()),
                    None => {
                        Err("must make each right decision worth more than the wrong one".into())
                    }
                });
        let table = form.matrix(
            table,
            &["Accept", "Reject"],
            &["Repays", "Defaults"],
            &[1.0, -4.0, 0.0, 0.0],
        );
        let plots = [
            ("all", "All that fit", Plots::All),
            ("rates", "Rates by group", Plots::Rates),
            ("tables", "Confusion tables", Plots::Tables),
            ("roc", "ROC curves", Plots::Roc),
            ("calibration", "Calibration", Plots::Calibration),
        ];
        let plots = form.choice(
            control(
                "plots",
                "Lower plots",
                "What is drawn under the applicants.",
            ),
            &plots,
        );
        Self {
            dots,
            cutoffs,
            policy,
            slack,
            payoffs: payoffs(&table),
            plots,
        }
    }

    fn evaluate(self, cx: &Cx) -> Result<Judged, Blank> {
        let source = &self.dots.source;
        let population = source.population(cx)?;
        let loan_cost = self
            .payoffs
            .loan_cost()
            .ok_or_else(|| Blank::Because("These payoffs reward mistakes.".into()))?;
        let market = Market {
            population,
            loan_cost,
            slack: self.slack,
        };
        let optima = cx.stage(&market);
        let rule = match self.policy {
            Some(policy) => optima.chosen(policy, source)?,
            None => optima.lender.with_cutoffs(&self.cutoffs),
        };
        let dots = cx.stage(&self.dots);
        let groups = rule.groups.iter().zip(dots.iter());
        let accepted = groups
            .flat_map(|(policy, dots)| policy.accepts(&market.population, dots))
            .collect();
        Ok(Judged {
            background: cx.stage(&Survey(market.clone())),
            market,
            optima,
            rule,
            dots,
            accepted,
            scenario: self,
        })
    }
}

#[derive(Clone, PartialEq)]
struct Survey(Market);

/// What the figure and the claims need beside the best policies.
struct Background {
    /// The best that any rule can do for each group; empty for a group that has no ROC curve.
    roc_curves: Vec<Vec<Point>>,
    /// The profit under parity and under equal opportunity with no gap allowed.
    exact: [Option<f64>; 2],
}

impl Stage for Survey {
    type Out = Background;

    fn run(&self, cx: &Cx) -> Background {
        let lender = &cx.stage(&self.0).lender;
        let curve = |group| {
            let vertices = lender.roc(group).unwrap_or_default().into_iter();
            vertices
                .map(|at| (at.false_positive_rate, at.true_positive_rate))
                .collect()
        };
        Background {
            roc_curves: (0..self.0.population.groups().len()).map(curve).collect(),
            exact: [Constraint::Parity, Constraint::Opportunity].map(|constraint| {
                lender
                    .optimum(constraint, 0.0)
                    .ok()
                    .map(|policy| policy.utility)
            }),
        }
    }
}

struct Judged {
    scenario: Lending,
    market: Market,
    optima: Rc<Optima>,
    background: Rc<Background>,
    /// The one in force: the user's cut-offs, or the chosen policy.
    rule: FairPolicy,
    dots: Rc<Vec<Rc<[Dot]>>>,
    /// Group after group.
    accepted: Vec<bool>,
}

impl Judged {
    fn source(&self) -> &Source {
        &self.scenario.dots.source
    }

    fn population(&self) -> &Population {
        &self.market.population
    }

    fn gaps(&self) -> Gaps<'_> {
        Gaps {
            metrics: &self.rule.metrics,
            names: self.source().names(),
        }
    }

    /// Where a group's handle stands.
    fn cutoff(&self, group: usize) -> f64 {
        self.rule.groups[group]
            .nearest_cutoff(&self.population().groups()[group])
            .max(0.0)
    }

    fn group_of(&self, person: usize) -> usize {
        person / self.scenario.dots.each
    }

    fn dot(&self, person: usize) -> &Dot {
        &self.dots[self.group_of(person)][person % self.scenario.dots.each]
    }

    fn decided(&self, person: usize) -> Decided {
        Decided {
            accepted: self.accepted[person],
            repays: self.dot(person).repays,
        }
    }
}

impl Outcome for Judged {
    fn sentence(&self) -> String {
        words::sentence(self)
    }

    fn readouts(&self) -> Vec<Readout<'_>> {
        readouts::readouts(self)
    }

    fn claims(&self) -> Vec<Claim> {
        claims::claims(self)
    }

    fn draw(&self, figure: &mut Figure) {
        figure::draw(self, figure);
    }

    fn story(&self, person: usize) -> Option<String> {
        let (&accepted, group) = (self.accepted.get(person)?, self.group_of(person));
        Some(policies::story(
            self.source(),
            self.population(),
            group,
            &self.rule.groups[group],
            self.dot(person),
            accepted,
        ))
    }

    fn rows(&self) -> Option<Rows<'_>> {
        let row = |person: usize| {
            let (group, dot) = (self.group_of(person), self.dot(person));
            vec![
                self.source().names()[group].into(),
                dot.score.into(),
                dot.repays.into(),
                self.rule.groups[group]
                    .chance(self.population(), dot.score)
                    .into(),
                self.accepted[person].into(),
            ]
        };
        Some(Rows {
            columns: vec![
                "group",
                "score",
                "would_repay",
                "chance_of_acceptance",
                "accepted",
            ],
            count: self.accepted.len(),
            row: Box::new(row),
        })
    }

    /// Under a policy the sliders follow it; by hand they mark the most profitable cut-offs.
    fn marks(&self) -> Vec<Mark> {
        let followed = self.scenario.policy.is_some();
        let marked = self
            .optima
            .get(Policy::MostProfit)
            .filter(|_| !followed)
            .unwrap_or(&self.rule);
        let groups = marked.groups.iter().zip(self.population().groups());
        groups
            .zip(CUTOFF_KEYS)
            .map(|((policy, group), key)| Mark {
                key,
                value: policy.nearest_cutoff(group).max(0.0),
                readout: "best_profit",
                followed,
            })
            .collect()
    }

    fn note(&self) -> Note {
        self.source().note(
            "Nobody responds to the cut-offs here. The policies follow Hardt, Price and Srebro (2016). \
             They lend in order of repayment, not of score, so where repayment dips the accepted side is ragged and the slider shows the cut-off that accepts as many.",
        )
    }
}

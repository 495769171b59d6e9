//! The borrower of the thesis's Table 2.1, whose savings and debt are cheap to change together.

use super::claims::tangent;
use crate::labs::improvement::costs::{self, AMOUNT, Ellipse};
use crate::labs::improvement::plane::{axes, draw_rule, features, landing, place, tell};
use crate::model::improvement::game::Freedom;
use crate::model::improvement::plane::PlaneCosts;
use crate::model::improvement::response::{Response, Rule};
use crate::model::improvement::scenes::{BUDGET, SavingsAndDebt};
use crate::plot::{Figure, Frame, Handle, Ink, Person, Point, Side};
use crate::scenario::{Blank, Claim, Cx, Form, Note, Outcome, Readout, Scenario, Unit, control};
use std::rc::Rc;

/// The features are in units of $10,000.
const MONEY: Unit = Unit {
    scale: 10_000.0,
    ..Unit::DOLLARS.decimals(0)
};

pub struct Borrower {
    at: Point,
    rule: Rule,
    costs: PlaneCosts,
    budget: f64,
}

impl Scenario for Borrower {
    type Outcome = Self;

    fn read(form: &mut Form) -> Self {
        let SavingsAndDebt {
            mut rule,
            costs,
            applicant,
        } = SavingsAndDebt::default();
        let cutoff = control("t", "Cut-off", "The lowest score that the lender accepts.");
        rule.intercept = -form.number(cutoff.range(-40.0..=0.0, 0.5).front(0), -rule.intercept);
        let matrix = costs::matrix("costs", "Cost matrix").front(1);
        Self {
            at: place(&applicant),
            rule,
            costs: costs::read(
                form,
                matrix,
                ["savings", "debt"],
                PlaneCosts::from_cells(&costs),
            ),
            budget: form.number(costs::budget().front(2), BUDGET),
        }
    }

    fn evaluate(self, _: &Cx) -> Result<Self, Blank> {
        Ok(self)
    }
}

impl Borrower {
    fn score(&self) -> f64 {
        self.rule.score(&features(self.at))
    }

    fn response(&self) -> Response {
        self.costs
            .response(&self.rule, self.budget, Freedom::Unconstrained)
    }

    fn landing(&self) -> Option<Point> {
        landing(&self.rule, &self.response(), self.at)
    }
}

fn holdings((debt, savings): Point) -> String {
    format!(
        "{} in savings and {} of debt",
        MONEY.show(savings),
        MONEY.show(debt)
    )
}

impl Outcome for Borrower {
    fn sentence(&self) -> String {
        let change = format!("end with {}", holdings(self.landing().unwrap_or(self.at)));
        let choice = self.response().choice(self.score());
        format!(
            "A borrower has {}. {}",
            holdings(self.at),
            tell(choice, &change, self.budget)
        )
    }

    fn readouts(&self) -> Vec<Readout<'_>> {
        let (response, score) = (self.response(), self.score());
        let price = response.price(score);
        let working = format!(
            "score lacking ÷ √(wᵀC⁻¹w)\n{} ÷ √{} ≈ {}",
            AMOUNT.show((-score).max(0.0)),
            AMOUNT.show(response.leverage * response.leverage),
            AMOUNT.show(price.unwrap_or(0.0))
        );
        let price = Readout::new("price", "Price of getting in", AMOUNT, price).explain(
            "The cost of the cheapest move that the lender accepts, affordable or not.",
            working,
        );
        let (before, after) = (
            features(self.at),
            features(self.landing().unwrap_or(self.at)),
        );
        let mut readouts = vec![price.front()];
        for (feature, (name, label)) in [("savings", "Savings after"), ("debt", "Debt after")]
            .into_iter()
            .enumerate()
        {
            let working = format!(
                "before + points bought × change per point\n{} + {} × {} ≈ {}",
                MONEY.show(before[feature]),
                AMOUNT.show(response.rise(score)),
                MONEY.show(response.direction[feature]),
                MONEY.show(after[feature])
            );
            readouts.push(
                Readout::new(name, label, MONEY, after[feature])
                    .detail(format!("{} before", MONEY.show(before[feature])))
                    .explain(
                        "Where the best response leaves it. The model lets it fall below zero.",
                        working,
                    )
                    .front(),
            );
        }
        readouts
    }

    fn claims(&self) -> Vec<Claim> {
        vec![tangent(
            self.costs,
            &self.rule,
            self.budget,
            Freedom::Unconstrained,
        )]
    }

    fn draw(&self, figure: &mut Figure) {
        let rect = figure.bounds().inset(46.0, 8.0, 2.0, 42.0);
        let frame = Frame::new(rect, -1.0..9.0, -4.6..9.4).equal_scales();
        let mut plot = axes(figure, frame, ["Savings, in $10,000", "Debt, in $10,000"]);
        draw_rule(&mut plot, &self.rule);
        let (at, weights) = (self.at, [self.rule.weights[0], self.rule.weights[1]]);
        let cue = if plot.figure.is_narrow() {
            "Costs"
        } else {
            "All that the budget buys"
        };
        Ellipse {
            key: "costs",
            costs: self.costs,
            budget: self.budget,
            centre: Rc::new(move |_| at),
        }
        .draw(&mut plot, cue);
        let savings = frame.nudge((0.0, frame.y.1), (0.0, 18.0)).1;
        let knob = (
            -(self.rule.intercept + weights[0] * savings) / weights[1],
            savings,
        );
        let score = move |(debt, savings): Point| weights[0] * savings + weights[1] * debt;
        plot.handle(Handle::new("t", knob, score).cue("Cut-off"));
        plot.person(
            0,
            &Person {
                at,
                group: 0,
                qualified: true,
            },
            6.0,
        );
        let font = Ink::Group(0).font().bold();
        plot.label_point("Before", font, at);
        if let Some(to) = self.landing().filter(|_| plot.figure.shows("price")) {
            plot.arrow(at, to, Ink::Group(0).pen(2.5));
            plot.label_point("After", font, to);
        }
        let corner = frame.nudge((frame.x.0, frame.y.1), (2.0, 2.0));
        let text = format!(
            "Accepted. The score is\n{} × savings − {} × debt",
            weights[0], -weights[1]
        );
        plot.label(&text, Ink::Strong.font(), &[(corner, Side::BelowRight)]);
    }

    fn story(&self, person: usize) -> Option<String> {
        (person == 0).then(|| self.sentence())
    }

    fn note(&self) -> Note {
        Note {
            summary: "The rule and the costs are ours.",
            about: "They are chosen so that the best response is the move of its Table 2.1: spending savings to pay off debt. \
                    The negative link makes it cheap to lower both together.".into(),
        }
    }
}

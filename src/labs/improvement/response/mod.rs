//! Best responses in the plane: drag the rule and the costs, and see which way people go.

mod claims;
mod figure;
mod readouts;
mod savings;
mod words;

use super::costs::{self, FEATURES};
use super::plane::{features, landing};
use crate::model::common::random::Draws;
use crate::model::improvement::game::Freedom;
use crate::model::improvement::plane::PlaneCosts;
use crate::model::improvement::plane_index::PlaneIndex;
use crate::model::improvement::response::{Choice, Response, Responses, Rule};
use crate::model::improvement::scenes::{BUDGET, Scene};
use crate::model::improvement::truth::{Census, Truth};
use crate::plot::{Figure, Person, Point};
use crate::scenario::words::LETTERS;
use crate::scenario::{
    Blank, Claim, Cx, Form, MOST_PEOPLE, Note, Outcome, Preset, Readout, Rows, Scenario, Stage,
    View, control, read,
};
use std::rc::Rc;

const LINKED: &str = "Polish ignored, yet it moves";
const NO_EXTRA_REACH: &str = "Polish adds no reach";
const POLISH_ONLY: &str = "A rule of polish alone";
const NOT_THE_WORST: &str = "Gaming is not the worst case";
const PAYING_MORE: &str = "Cheaper, so more is paid";
const TWO_GROUPS: &str = "Two groups, unequal costs";

pub const VIEW: View = View {
    name: "response",
    tab: "Response",
    question: "Will they get better, or only look better?",
    figure: "Applicants are plotted by two features, with a line for the rule and trails from those who move to it. \
             An ellipse shows every move that one budget buys.",
    presets: &[
        Preset {
            name: "Polish is cheap",
            query: "",
        },
        Preset {
            name: "Polish is dear",
            query: "costs=1,0,0,2",
        },
        Preset {
            name: "A rule of skill alone",
            query: "weight=1",
        },
        Preset {
            name: POLISH_ONLY,
            query: "weight=0&t=0",
        },
        Preset {
            name: TWO_GROUPS,
            query: "groups=1",
        },
        Preset {
            name: "A million applicants",
            query: "people=1000000",
        },
        Preset {
            name: "Savings and debt (Table 2.1)",
            query: "story=savings",
        },
        Preset {
            name: LINKED,
            query: "weight=1&costs=1,0.4,0.4,0.2&budget=1",
        },
        Preset {
            name: NO_EXTRA_REACH,
            query: "weight=0.8&costs=1,0.25,0.25,0.2",
        },
        Preset {
            name: PAYING_MORE,
            query: "costs=1,-0.2,-0.2,0.2",
        },
        Preset {
            name: NOT_THE_WORST,
            query: "weight=0.8&t=0",
        },
    ],
    read: |form| {
        let stories = [
            ("skill", "Skill and polish", false),
            ("savings", "Savings and debt", true),
        ];
        let help = "A crowd of job applicants, or the one borrower of the thesis’s Table 2.1.";
        match form.choice(control("story", "Story", help), &stories) {
            false => read::<Hiring>(form),
            true => read::<savings::Borrower>(form),
        }
    },
};

/// Each group's matrix: its key, and its cost of polish at first.
const MATRICES: [(&str, f64); 2] = [("costs", 0.2), ("costs_b", 0.8)];

fn usual_costs(group: usize) -> PlaneCosts {
    PlaneCosts {
        manipulable: MATRICES[group].1,
        ..PlaneCosts::default()
    }
}

struct Hiring {
    pool: Pool,
    cutoff: f64,
    /// On skill; polish has the rest.
    weight: f64,
    costs: Vec<PlaneCosts>,
    budget: f64,
    freedom: Freedom,
}

impl Scenario for Hiring {
    type Outcome = Responded;

    fn read(form: &mut Form) -> Self {
        let cutoff = control(
            "t",
            "Cut-off",
            "The lowest score that the employer accepts.",
        );
        let cutoff = form.number(cutoff.range(-4.0..=5.0, 0.05).front(0), 0.5);
        let help = "Every second applicant is in group B, which has its own costs.";
        let two = form.switch(control("groups", "A second group", help));
        let help = "The score is this share of skill, and the rest of polish.";
        let mut weight = control("weight", "Weight on skill", help).percent(1.0);
        weight.front = (!two).then_some(1);
        let weight = form.number(weight, 0.6);
        let labels: &[&str] = if two {
            &["Costs, group A", "Costs, group B"]
        } else {
            &["Cost matrix"]
        };
        let costs = labels.iter().enumerate().map(|(group, label)| {
            let matrix = costs::matrix(MATRICES[group].0, label).front(2 + group);
            costs::read(form, matrix, FEATURES, usual_costs(group))
        });
        let costs: Vec<PlaneCosts> = costs.collect();
        let freedoms = [
            ("both", "Both", Freedom::Unconstrained),
            ("skill", "Skill", Freedom::Improving),
            ("polish", "Polish", Freedom::Manipulating),
        ];
        let help = "The unconstrained, the improving or the manipulating best response.";
        let mut freedom = control("moves", "They may change", help);
        freedom.front = (!two).then_some(3);
        Self {
            cutoff,
            weight,
            freedom: form.choice(freedom, &freedoms),
            budget: form.number(costs::budget(), BUDGET),
            pool: Pool {
                people: form.people("Applicants", 200, MOST_PEOPLE),
                groups: costs.len(),
                seed: form.seed(),
            },
            costs,
        }
    }

    fn evaluate(self, cx: &Cx) -> Result<Responded, Blank> {
        let crowd = cx.stage(&self.pool);
        let rule = Rule {
            weights: vec![self.weight, 1.0 - self.weight],
            intercept: -self.cutoff,
        };
        let (mut groups, mut everyone) = (Vec::new(), Census::default());
        for (&costs, index) in self.costs.iter().zip(&crowd.indices) {
            let responses = costs.responses(&rule, self.budget);
            let census = index.census(&rule, &responses, self.freedom);
            everyone += census;
            groups.push(Group {
                costs,
                responses,
                census,
            });
        }
        Ok(Responded {
            scenario: self,
            crowd,
            rule,
            groups,
            everyone,
        })
    }
}

/// Draws and indexes the applicants. No drag changes it.
#[derive(Clone, PartialEq)]
struct Pool {
    people: usize,
    groups: usize,
    seed: u64,
}

struct Crowd {
    people: Rc<[Person]>,
    truth: Truth,
    indices: Vec<PlaneIndex>,
}

impl Stage for Pool {
    type Out = Crowd;

    fn run(&self, _: &Cx) -> Crowd {
        let population = Scene::Plane.draw(self.people, &mut Draws::new(self.seed, 0));
        let indices =
            (0..self.groups).map(|group| PlaneIndex::new(&population, group, self.groups));
        Crowd {
            indices: indices.collect(),
            people: super::plane::people(&population, self.groups),
            truth: population.truth,
        }
    }
}

struct Group {
    costs: PlaneCosts,
    responses: Responses,
    census: Census,
}

struct Responded {
    scenario: Hiring,
    crowd: Rc<Crowd>,
    rule: Rule,
    groups: Vec<Group>,
    everyone: Census,
}

impl Responded {
    /// The response in force.
    fn response(&self, group: usize) -> &Response {
        &self.groups[group].responses[self.scenario.freedom]
    }

    fn score(&self, person: usize) -> f64 {
        self.rule.score(&features(self.crowd.people[person].at))
    }

    fn choice(&self, person: usize, freedom: Freedom) -> Choice {
        self.groups[self.crowd.people[person].group].responses[freedom].choice(self.score(person))
    }

    fn landing(&self, person: &Person) -> Option<Point> {
        landing(&self.rule, self.response(person.group), person.at)
    }

    fn qualified_after(&self, person: usize) -> bool {
        let response = self.response(self.crowd.people[person].group);
        self.crowd
            .truth
            .qualified_after(person, self.score(person), response)
    }

    fn movers(&self, census: &Census) -> usize {
        census.tally.movers(self.scenario.freedom).part as usize
    }

    /// The share of a mover's new score that polish brings. A link can take it outside 0 to 1.
    fn polish_share(&self, group: usize) -> Option<f64> {
        let response = self.response(group);
        (response.leverage > 0.0).then(|| self.rule.weights[1] * response.direction[1])
    }

    fn mean_price(&self, group: usize) -> Option<f64> {
        self.groups[group]
            .census
            .tally
            .mean_price(self.response(group))
    }
}

impl Outcome for Responded {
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
        words::story(self, person)
    }

    fn rows(&self) -> Option<Rows<'_>> {
        let row = |index: usize| {
            let (person, choice) = (
                &self.crowd.people[index],
                self.choice(index, self.scenario.freedom),
            );
            let after = self.landing(person).unwrap_or(person.at);
            vec![
                LETTERS[person.group].into(),
                person.at.1.into(),
                person.at.0.into(),
                person.qualified.into(),
                choice.paid().into(),
                after.1.into(),
                after.0.into(),
                choice.accepted().into(),
                self.qualified_after(index).into(),
            ]
        };
        let columns =
            "group skill polish qualified paid skill_after polish_after accepted qualified_after";
        Some(Rows {
            columns: columns.split(' ').collect(),
            count: self.crowd.people.len(),
            row: Box::new(row),
        })
    }

    fn note(&self) -> Note {
        Note {
            summary: "Simulated applicants; the equations are ours.",
            about: format!(
                "{} The costs and the best response are those of Chen, Wang and Liu (2020).",
                super::plane::EQUATIONS
            ),
        }
    }
}

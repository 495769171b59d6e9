//! One cut-off that accepts two groups equally often today, and the gap once each has shifted.

mod figure;
mod words;

use super::batches::BINS;
use super::bound::Bound;
use super::study::Viewing;
use crate::model::transfer::histogram::Histogram;
use crate::model::transfer::parity::{GroupShift, ParityGap, responded};
use crate::model::transfer::survey::classifier_at;
use crate::plot::Figure;
use crate::scenario::words::LETTERS;
use crate::scenario::{
    Blank, Cell, Claim, Cx, Form, Note, Outcome, Preset, Readout, Rows, Scenario, Stage, Unit,
    View, control, read,
};
use std::rc::Rc;

const SMALL_DRIFTS: &str = "Small drifts";

pub const VIEW: View = View {
    name: "parity",
    tab: "Parity",
    question: "Will a cut-off that is fair today stay fair?",
    figure: "Two groups along the score axis after each has shifted, with their outlines today. Below is the gap in acceptance at every cut-off, under its ceiling; \
             beside them are each group’s acceptance rate before and after, and each bound as a band around its true value.",
    presets: &[
        Preset {
            name: "Both drift together",
            query: "drift_b=0.05",
        },
        Preset {
            name: SMALL_DRIFTS,
            query: "drift_a=0.02&drift_b=-0.02",
        },
        Preset {
            name: "A can respond more than B",
            query: "shift=respond",
        },
        Preset {
            name: "Repayment changes",
            query: "shift=labels",
        },
        Preset {
            name: "Unequal from the start",
            query: "repay_b=0.3",
        },
    ],
    read: read::<Parting>,
};

/// Where the scores of those who default and those who repay are centred, and their spread.
const MEANS: [f64; 2] = [0.35, 0.65];
const SPREAD: f64 = 0.15;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Drift,
    Respond,
    Labels,
}

#[derive(Clone, PartialEq)]
struct Groups {
    kind: Kind,
    /// The share of each who would repay today.
    shares: [f64; 2],
    /// Each one's drift, budget or change in that share.
    amounts: [f64; 2],
}

struct Parting {
    viewing: Viewing,
    groups: Groups,
}

impl Scenario for Parting {
    type Outcome = Parted;

    fn read(form: &mut Form) -> Self {
        let viewing = Viewing::read(form, 0.5, 0.01);
        let kinds = [
            ("drift", "Drift", Kind::Drift),
            ("respond", "Response", Kind::Respond),
            ("labels", "Repayment", Kind::Labels),
        ];
        let help = "Scores drift for outside reasons, people respond to the cut-off, or the share who would repay changes.";
        let kind = form.choice(control("shift", "Shift", help).front(3), &kinds);
        let (keys, label, help, range, usual) = match kind {
            Kind::Drift => (
                ["drift_a", "drift_b"],
                "Drift of scores",
                "How far the group’s scores move.",
                -0.2..=0.2,
                [0.05, -0.05],
            ),
            Kind::Respond => (
                ["budget_a", "budget_b"],
                "Budget",
                "The furthest that anyone in the group can raise their score.",
                0.0..=0.5,
                [0.25, 0.05],
            ),
            Kind::Labels => (
                ["change_a", "change_b"],
                "Change in repayment",
                "Added to the share who would repay, which stays within 0 and 100%.",
                -0.5..=0.5,
                [0.15, -0.15],
            ),
        };
        let unit = if kind == Kind::Labels {
            Unit::POINTS
        } else {
            Unit::plain(2)
        };
        let amounts = [0, 1].map(|group| {
            let amount = control(keys[group], format!("{label}, {}", LETTERS[group]), help);
            form.number(
                amount
                    .range(range.clone(), 0.01)
                    .unit(unit)
                    .front(1 + group),
                usual[group],
            )
        });
        let shares = [0, 1].map(|group| {
            let share = control(
                ["repay_a", "repay_b"][group],
                format!("Would repay today, {}", LETTERS[group]),
                "With equal shares, the groups start with the same scores.",
            );
            form.number(share.percent(1.0).range(0.05..=0.95, 0.01), 0.5)
        });
        Self {
            viewing,
            groups: Groups {
                kind,
                shares,
                amounts,
            },
        }
    }

    fn evaluate(self, cx: &Cx) -> Result<Parted, Blank> {
        let sweep =
            Option::clone(&cx.stage(&self.groups)).ok_or_else(super::labels::lacks_a_label)?;
        let classifier = classifier_at(self.viewing.cutoff, BINS);
        Ok(Parted {
            after: [0, 1].map(|group| self.groups.after(&sweep.today[group], group, classifier)),
            bounds: words::bounds(&sweep.rules[classifier]),
            sweep,
            classifier,
            scenario: self,
        })
    }
}

/// One cut-off, and what the shift does to it.
struct Rule {
    cutoff: f64,
    groups: [GroupShift; 2],
    gap: ParityGap,
}

struct Sweep {
    today: [Histogram; 2],
    /// For each classifier.
    rules: Vec<Rule>,
}

impl Groups {
    fn share_after(&self, group: usize) -> f64 {
        (self.shares[group] + self.amounts[group]).clamp(0.0, 1.0)
    }

    fn after(&self, today: &Histogram, group: usize, classifier: usize) -> Histogram {
        let amount = self.amounts[group];
        let masses = match self.kind {
            Kind::Drift => Histogram::from_normals(
                BINS,
                self.shares[group],
                MEANS.map(|mean| mean + amount),
                SPREAD,
            )
            .score_masses(),
            Kind::Respond => responded(&today.score_masses(), classifier, amount * BINS as f64),
            Kind::Labels => return today.with_positive_rate(self.share_after(group)),
        };
        today.with_score_masses(&masses)
    }
}

impl Stage for Groups {
    type Out = Option<Rc<Sweep>>;

    fn run(&self, _: &Cx) -> Self::Out {
        let today = self
            .shares
            .map(|share| Histogram::from_normals(BINS, share, MEANS, SPREAD));
        let masses =
            |group: usize, classifier| self.after(&today[group], group, classifier).score_masses();
        let drifted = [masses(0, 0), masses(1, 0)];
        let shift = |group: usize, classifier| match self.kind {
            Kind::Drift => GroupShift::covariate(&today[group], classifier, &drifted[group]),
            Kind::Respond => {
                GroupShift::covariate(&today[group], classifier, &masses(group, classifier))
            }
            Kind::Labels => GroupShift::label(&today[group], classifier, self.share_after(group)),
        };
        let rule = |classifier: usize| {
            let groups = [shift(0, classifier)?, shift(1, classifier)?];
            Some(Rule {
                cutoff: classifier as f64 / BINS as f64,
                gap: ParityGap::between(&groups[0], &groups[1]),
                groups,
            })
        };
        let rules = (0..=BINS).map(rule).collect::<Option<_>>()?;
        Some(Rc::new(Sweep { today, rules }))
    }
}

struct Parted {
    scenario: Parting,
    sweep: Rc<Sweep>,
    classifier: usize,
    after: [Histogram; 2],
    /// On A's change, on B's, and on the gap.
    bounds: Vec<Bound>,
}

impl Parted {
    fn rule(&self) -> &Rule {
        &self.sweep.rules[self.classifier]
    }
}

impl Outcome for Parted {
    fn sentence(&self) -> String {
        words::sentence(self)
    }

    fn readouts(&self) -> Vec<Readout<'_>> {
        words::readouts(self)
    }

    fn claims(&self) -> Vec<Claim> {
        [2, 0, 1].map(|index| self.bounds[index].claim()).to_vec()
    }

    fn draw(&self, figure: &mut Figure) {
        figure::draw(self, figure);
    }

    fn rows(&self) -> Option<Rows<'_>> {
        let row = |index: usize| {
            let Rule {
                cutoff,
                groups: [a, b],
                gap,
            } = &self.sweep.rules[index];
            [*cutoff, a.before, b.before, a.after, b.after, gap.upper]
                .iter()
                .map(|&number| Cell::Number(number))
                .collect()
        };
        Some(Rows {
            columns: vec![
                "cutoff",
                "today_a",
                "today_b",
                "rate_a",
                "rate_b",
                "gap_ceiling",
            ],
            count: self.sweep.rules.len(),
            row: Box::new(row),
        })
    }

    fn note(&self) -> Note {
        Note {
            summary: "A made-up world; its shifts and bounds are ours.",
            about: "In both groups, those who would repay and those who would not have bell-shaped scores. Under a drift or a response, a score keeps its meaning. \
                    The question is that of Chen, Raab, Wang and Liu, 2022; the bounds are derived here."
                .into(),
        }
    }
}

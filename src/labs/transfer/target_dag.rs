//! A causal graph in which repaying causes the features, so that a decision shifts only the label.

use super::batches::{self, BINS, Counted, MOST_FITTED, USUAL_PEOPLE};
use super::graph::{self, Graph};
use super::labels::{self, Evolution, Setting, Shifted};
use super::study::Viewing;
use crate::model::transfer::bins::Bins;
use crate::model::transfer::histogram::Histogram;
use crate::model::transfer::scorer::Scorer;
use crate::model::transfer::target_dag::{RIDGE, TargetDag, everyone, sample};
use crate::plot::{Figure, Rect};
use crate::scenario::{
    Blank, Cx, Form, Job, MOST_PEOPLE, Note, Partial, Preset, Scenario, Unit, View, read,
};
use serde::{Deserialize, Serialize};

pub const VIEW: View = View {
    name: "target-dag",
    tab: "Target graph",
    question: "What if a rejection makes good applicants bad?",
    figure: "Applicants along the axis of a fitted score, today and after the decisions, above the error at every cut-off. \
             Beside them are the causal graph, the applicants’ incomes, and each bound as a band around its true value.",
    presets: &[
        Preset {
            name: "Looking ahead",
            query: "t=0.8",
        },
        Preset {
            name: "Decisions change nobody",
            query: "table=1,0,1,0",
        },
        Preset {
            name: "Published: TS1",
            query: "people=1000&mean_default=0&mean_repay=1&table=1,0,0.8,0.15&lowest=0&highest=1",
        },
        Preset {
            name: "Published: TS2",
            query: "people=500&mean_default=0.2&mean_repay=0.8&spread=0.15&table=1,0,0.8,0.15&lowest=0&highest=1",
        },
        Preset {
            name: "A million applicants",
            query: "people=1000000",
        },
    ],
    read: read::<Harming>,
};

const GRAPH: Graph = Graph {
    nodes: [
        ("Income", (0.45, 0.0)),
        ("Debt", (1.0, 0.0)),
        ("Savings", (0.45, 1.0)),
        ("Repays", (0.0, 0.5)),
        ("Decision", (1.0, 1.0)),
    ],
    edges: [(3, 0), (3, 2), (0, 1)],
    moved: 3,
};

struct Harming {
    viewing: Viewing,
    evolution: Evolution,
    sampling: Sampling,
}

/// Draws today's applicants, fits a score and counts them by it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Sampling {
    share: f64,
    means: [f64; 2],
    spread: f64,
    people: usize,
    seed: u64,
}

impl Job for Sampling {
    const NAME: &str = "transfer/target-dag";
    type Out = Counted<(Scorer, Histogram)>;

    fn run(self, _: &Cx) -> Result<impl Iterator<Item = Partial<Self::Out>> + 'static, Blank> {
        let dag = TargetDag::new(self.means, self.spread).ok_or_else(labels::lacks_a_label)?;
        let first = sample(self.people.min(MOST_FITTED), self.seed);
        let seen = Vec::from_iter(first.iter().map(|person| dag.observe(person, self.share)));
        let (scorer, bins, mut people) = (
            batches::fit(&seen, RIDGE)?,
            Bins::equal(BINS),
            everyone(self.seed),
        );
        let count = move |size| {
            let batch = Vec::from_iter(people.by_ref().take(size));
            Some((scorer, dag.histogram(&batch, self.share, scorer, &bins)?))
        };
        Ok(batches::in_batches(
            self.people,
            count,
            |total, batch, share| total.1.pool(&batch.1, share),
        ))
    }
}

impl Scenario for Harming {
    type Outcome = Shifted;

    fn read(form: &mut Form) -> Self {
        let viewing = Viewing::read(form, 0.5, 0.01);
        let table = labels::read_table(form, 3);
        let evolution = Evolution::read(form, table, [0.2, 0.8]);
        form.section("Today’s incomes");
        let share = labels::read_share(form, 0.5);
        let (means, spread) = labels::read_bells(form, [0.4, 0.6], 0.25);
        let people = form.people("Applicants", USUAL_PEOPLE, MOST_PEOPLE);
        Self {
            viewing,
            evolution,
            sampling: Sampling {
                share,
                means,
                spread,
                people,
                seed: form.seed(),
            },
        }
    }

    fn evaluate(self, cx: &Cx) -> Result<Shifted, Blank> {
        let counted = cx.job(&self.sampling)?.value;
        let (scorer, source) = counted.tally.clone();
        let setting = Box::new(Fitted {
            sampling: self.sampling,
            scorer,
        });
        Shifted::new(
            cx,
            self.viewing,
            self.evolution,
            source,
            Some(counted.people),
            setting,
        )
    }
}

struct Fitted {
    sampling: Sampling,
    scorer: Scorer,
}

impl Setting for Fitted {
    fn note(&self) -> Note {
        let [income, debt, savings] = self
            .scorer
            .weights
            .map(|weight| Unit::plain(1).show(weight));
        Note {
            summary: "A sample from a made-up world.",
            about: format!(
                "The target-shift graph of Chen, 2024, appendix A.7.1; the names of its features are ours. The score is a logistic regression with weights {income} on income, {debt} on debt and {savings} on savings. \
                 Every feature is drawn afresh from the new label, so nobody leaves the range of today’s applicants."
            ),
        }
    }

    fn draw(&self, shifted: &Shifted, figure: &mut Figure, panel: Rect) {
        let Some(room) = GRAPH.draw(
            figure,
            panel,
            self.scorer.weights,
            "changes who would repay",
        ) else {
            return;
        };
        let (rule, Sampling { means, spread, .. }) = (&shifted.binned.study.rule, self.sampling);
        let today = Histogram::from_normals(BINS, rule.before.base_rate(), means, spread);
        let after = today.with_positive_rate(rule.after.base_rate());
        graph::feature(
            figure,
            room,
            "Income after: none out of range",
            0.0..1.0,
            today.tallest_label(),
            [&today, &after],
        );
    }
}

//! The four trainers on real tables, with five folds.

mod figure;
mod job;

pub use job::Validate;

use super::board::{IN_PROSE, NAMES, read_focus};
use super::costs;
use super::design::{self, read_role};
use super::measures::{
    DEPLOYMENT_ERROR, FLIPPED_SHARE, IMPROVEMENT_RATE, Measure, TEST_ERROR, dropping_is_safe,
    rate_counts_the_unmoved,
};
use crate::data::uci::{ADULT, ALL, CREDIT, DataSet, GERMAN, SPAMBASE};
use crate::model::improvement::folds::{FOLDS, STANDARDISED_BUDGET, Spread, spread};
use crate::model::improvement::game::{Role, RoleCosts};
use crate::model::improvement::metrics::Tally;
use crate::model::improvement::trainers::{Settings, Trainer};
use crate::plot::Figure;
use crate::scenario::words::{strong, thousands};
use crate::scenario::{
    Blank, Claim, Cx, Form, Note, Outcome, Preset, Readout, Rows, Scenario, Unit, View, control,
    read,
};
use job::{EXAMPLES, Validated};
use std::rc::Rc;

const MEASURES: [Measure; 4] = [
    TEST_ERROR,
    DEPLOYMENT_ERROR,
    IMPROVEMENT_RATE,
    FLIPPED_SHARE,
];
/// Spambase's 57 columns take their roles in blocks: a key, a name and how many columns.
const SPAM_BLOCKS: [(&str, &str, usize); 3] = [
    ("words", "Words", 48),
    ("punctuation", "Punctuation", 6),
    ("capitals", "Runs of capitals", 3),
];

pub const VIEW: View = View {
    name: "datasets",
    tab: "Real data",
    question: "Does it hold on real tables?",
    figure: "Bars give each of four trainers’ mean errors and improvement over five folds, with a tick for each fold. \
             Below, one real row is shown before and after its best response.",
    presets: &[
        Preset {
            name: "Adult",
            query: "data=adult",
        },
        Preset {
            name: "German credit",
            query: "",
        },
        Preset {
            name: "Taiwan credit",
            query: "data=credit",
        },
        Preset {
            name: "Spambase",
            query: "data=spambase",
        },
    ],
    read: read::<Study>,
};

struct Study {
    job: Validate,
    focus: Trainer,
    example: usize,
}

/// Age, sex and the like stay immutable.
fn read_roles(form: &mut Form, set: &'static DataSet) -> Vec<Role> {
    let mut roles = set.roles();
    if set.key == SPAMBASE.key {
        let mut start = 0;
        for (key, name, columns) in SPAM_BLOCKS {
            let role = read_role(form, key, name, roles[start]);
            roles[start..start + columns].fill(role);
            start += columns;
        }
        return roles;
    }
    for (attribute, role) in set.attributes.iter().zip(&mut roles) {
        if *role != Role::Immutable {
            *role = read_role(form, attribute.key, attribute.name, *role);
        }
    }
    roles
}

impl Scenario for Study {
    type Outcome = Studied;

    fn read(form: &mut Form) -> Self {
        let lambda = form.number(design::lambda().front(0), Settings::default().lambda);
        let sets = [&GERMAN, &ADULT, &CREDIT, &SPAMBASE].map(|set| (set.key, set.title, set));
        let set = form.choice(
            control(
                "data",
                "Table",
                "A data set from the UCI repository, whole.",
            )
            .front(1),
            &sets,
        );
        let focus = read_focus(form);
        let help =
            "Which held-out row is shown. Those that the constructive rule moves far come first.";
        let example = form.count(
            control("example", "Row to follow", help)
                .range(1.0..=EXAMPLES as f64, 1.0)
                .front(5),
            1,
        );
        let budget = form.number(costs::budget(), STANDARDISED_BUDGET);
        let mut cost = |key, label: &str, usual| {
            let help = "Its entry on the cost matrix’s diagonal, with each column measured in standard deviations.";
            form.number(
                control(key, label, help)
                    .range(0.05..=5.0, 0.01)
                    .logarithmic(),
                usual,
            )
        };
        let usual = RoleCosts::default();
        let costs = RoleCosts {
            improvable: cost("cost_improvable", "Cost of improving", usual.improvable),
            manipulable: cost(
                "cost_manipulable",
                "Cost of manipulating",
                usual.manipulable,
            ),
        };
        form.section("Roles");
        let roles = read_roles(form, set);
        let set = ALL
            .iter()
            .position(|other| other.key == set.key)
            .unwrap_or(0);
        Self {
            job: Validate {
                set,
                roles,
                costs,
                budget,
                lambda,
            },
            focus,
            example: example - 1,
        }
    }

    fn evaluate(self, cx: &Cx) -> Result<Studied, Blank> {
        Ok(Studied {
            result: cx.job(&self.job)?.value,
            study: self,
        })
    }
}

struct Studied {
    study: Study,
    result: Rc<Validated>,
}

impl Studied {
    fn set(&self) -> &'static DataSet {
        ALL[self.study.job.set]
    }

    fn spread(&self, trainer: Trainer, measure: &Measure) -> Option<Spread> {
        spread(&self.result.folds, trainer, measure.metric()?)
    }

    fn mean(&self, trainer: Trainer, measure: &Measure) -> Option<f64> {
        self.spread(trainer, measure).map(|spread| spread.mean)
    }

    fn by_fold(&self, trainer: usize, measure: &Measure) -> Vec<f64> {
        let folds = self.result.folds.iter();
        folds
            .filter_map(|fold| fold.tallies[trainer].metric(measure.metric()?).rate())
            .collect()
    }
}

impl Outcome for Studied {
    fn sentence(&self) -> String {
        let show =
            |trainer, measure| Unit::PERCENT.show(self.mean(trainer, &measure).unwrap_or(0.0));
        let other = match self.study.focus {
            Trainer::Static => Trainer::ConstructiveAdaptation,
            focus => focus,
        };
        format!(
            "On {} rows, the static rule errs {} of the time until it is gamed, then {}. Gamed, {} errs {}; it lets {} improve their way in, against {}.",
            thousands(self.result.rows),
            show(Trainer::Static, TEST_ERROR),
            strong(show(Trainer::Static, DEPLOYMENT_ERROR)),
            IN_PROSE[other as usize],
            strong(show(other, DEPLOYMENT_ERROR)),
            strong(show(other, FLIPPED_SHARE)),
            show(Trainer::Static, FLIPPED_SHARE),
        )
    }

    fn readouts(&self) -> Vec<Readout<'_>> {
        let (focus, fine) = (self.study.focus, Unit::PERCENT.decimals(2));
        let readout = |measure: &Measure| {
            let (spread, folds) = (
                self.spread(focus, measure),
                self.by_fold(focus as usize, measure),
            );
            let terms: Vec<String> = folds
                .iter()
                .map(|&rate| fine.suffix("").show(rate))
                .collect();
            let mean = spread.map(|spread| spread.mean);
            let working = format!(
                "{}, each class weighing half; mean of the folds\n({}) ÷ {} ≈ {}",
                measure.formula,
                terms.join(" + "),
                terms.len(),
                fine.show(mean.unwrap_or(0.0))
            );
            let deviation = spread.map(|spread| spread.deviation);
            let readout = Readout::new(measure.name, measure.label, Unit::PERCENT, mean)
                .part(
                    &format!("{}_spread", measure.name),
                    "±",
                    Unit::POINTS,
                    deviation,
                )
                .sampled()
                .explain(measure.meaning, working);
            let mut readout = measure.against_static(readout, self.mean(Trainer::Static, measure));
            readout.reading.front = *measure != TEST_ERROR;
            readout
        };
        MEASURES.iter().map(readout).collect()
    }

    fn claims(&self) -> Vec<Claim> {
        let dropped = |measure| self.mean(Trainer::DropFeatures, &measure).unwrap_or(0.0);
        let mut pooled = Tally::default();
        for fold in &self.result.folds {
            pooled += fold.tallies[self.study.focus as usize];
        }
        vec![
            dropping_is_safe(dropped(DEPLOYMENT_ERROR), dropped(TEST_ERROR)),
            rate_counts_the_unmoved(&pooled).erratum(
                "The thesis’s Table 4.2 scores movers again, though they stop exactly on the rule, so rounding rejects many of them. \
                 Here they count as accepted; the folds and the objective also differ, so the figures are not that table’s.",
                None,
            ),
        ]
    }

    fn draw(&self, figure: &mut Figure) {
        figure::draw(self, figure);
    }

    fn rows(&self) -> Option<Rows<'_>> {
        let row = |index: usize| {
            let (fold, trainer) = (index / 4, index % 4);
            let rate = |measure: Measure| {
                self.by_fold(trainer, &measure)
                    .get(fold)
                    .copied()
                    .unwrap_or(f64::NAN)
                    .into()
            };
            [(fold as f64 + 1.0).into(), NAMES[trainer].into()]
                .into_iter()
                .chain(MEASURES.map(rate))
                .collect()
        };
        let columns = ["fold", "rule"]
            .into_iter()
            .chain(MEASURES.map(|measure| measure.name));
        Some(Rows {
            columns: columns.collect(),
            count: 4 * self.result.folds.len(),
            row: Box::new(row),
        })
    }

    fn note(&self) -> Note {
        let DataSet {
            credit,
            row,
            favourable,
            ..
        } = self.set();
        Note {
            summary: "Real rows; roles and costs are assumptions.",
            about: format!(
                "{credit}. A row is one {row}, who counts as qualified if the table says “{favourable}”. \
                 The roles are for teaching, not causal findings, and nobody’s true gain can be known. \
                 Columns are standardised and treated as continuous and unbounded, so a move can end between levels or below zero. \
                 Each class is dealt to {FOLDS} folds in turn and weighs a half; ± is the standard deviation across folds."
            ),
        }
    }
}

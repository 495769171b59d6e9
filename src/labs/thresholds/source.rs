//! The population that every view of this lab stands on: real, synthetic or typed.

use crate::data::transrisk;
use crate::model::thresholds::{Bell, BellGroup, BestThreshold, Dot, GroupTable, Population};
use crate::scenario::words::{LETTERS, listed};
use crate::scenario::{Blank, Control, Cx, Form, Note, Stage, Unit, control};
use std::rc::Rc;

const TYPED_EDGES: [f64; 6] = [0.0, 20.0, 40.0, 60.0, 80.0, 100.0];
const TYPED_BINS: [&str; 5] = ["0+", "20+", "40+", "60+", "80+"];
const MOST_DOTS: usize = 1_000;

#[derive(Clone, PartialEq)]
pub enum Source {
    TransRisk {
        groups: usize,
    },
    Synthetic(Bell),
    /// Two rows of five bins each.
    Typed {
        counts: Vec<f64>,
        repay: Vec<f64>,
    },
}

impl Source {
    pub fn read(form: &mut Form) -> Self {
        form.section("Data");
        type Reader = fn(&mut Form) -> Source;
        let options: [(_, _, Reader); 4] = [
            ("transrisk", "TransRisk, two groups", |_| Self::TransRisk {
                groups: 2,
            }),
            ("transrisk4", "TransRisk, four groups", |_| {
                Self::TransRisk { groups: 4 }
            }),
            ("synthetic", "Synthetic", Self::read_synthetic),
            ("bins", "Five bins, typed", Self::read_typed),
        ];
        form.choice(
            control(
                "data",
                "Applicants",
                "Where scores and repayment come from.",
            ),
            &options,
        )(form)
    }

    fn read_synthetic(form: &mut Form) -> Self {
        let usual = Bell::default();
        let share = control(
            "share_b",
            "Share in group B",
            "How much of the population is in group B.",
        );
        let share = form.number(
            share.range(0.01..=0.99, 0.01).unit(Unit::PERCENT),
            usual.groups[1].share,
        );
        let mean_a = form.number(
            control(
                "mean_a",
                "Mean score, group A",
                "The centre of group A’s bell.",
            ),
            usual.groups[0].mean,
        );
        let mean_b = form.number(
            control(
                "mean_b",
                "Mean score, group B",
                "The centre of group B’s bell.",
            ),
            usual.groups[1].mean,
        );
        let spread = control(
            "spread",
            "Spread of scores",
            "The standard deviation of each bell.",
        );
        let slope = control(
            "slope",
            "How telling the score is",
            "The steepness of repayment against score; at 0 the score says nothing.",
        );
        let midpoint = control(
            "midpoint",
            "Score at which half repay",
            "Where the chance of repaying crosses one half.",
        );
        Self::Synthetic(Bell {
            groups: vec![
                BellGroup {
                    share: 1.0 - share,
                    mean: mean_a,
                },
                BellGroup {
                    share,
                    mean: mean_b,
                },
            ],
            spread: form.number(spread.range(0.03..=0.5, 0.01), usual.spread),
            slope: form.number(slope.range(0.0..=40.0, 0.5), usual.slope),
            midpoint: form.number(midpoint, usual.midpoint),
            ..usual
        })
    }

    fn read_typed(form: &mut Form) -> Self {
        let counts = control(
            "counts",
            "Applicants by score",
            "How many of each group score in each bin of 20 points.",
        );
        let counts = counts.range(0.0..=1000.0, 1.0).check(|cells| {
            let peopled = cells
                .chunks(TYPED_BINS.len())
                .all(|row| row.iter().sum::<f64>() > 0.0);
            if peopled {
                Ok(())
            } else {
                Err("needs someone in each group".into())
            }
        });
        let repay = control(
            "repay",
            "Share who repay",
            "The share of each bin that would repay a loan.",
        )
        .percent(1.0);
        Self::Typed {
            counts: form.matrix(
                counts,
                &LETTERS[..2],
                &TYPED_BINS,
                &[10.0, 10.0, 20.0, 30.0, 30.0, 30.0, 30.0, 20.0, 10.0, 10.0],
            ),
            repay: form.matrix(
                repay,
                &LETTERS[..2],
                &TYPED_BINS,
                &[[0.2, 0.5, 0.7, 0.9, 1.0]; 2].concat(),
            ),
        }
    }

    pub fn groups(&self) -> usize {
        if let Self::TransRisk { groups } = self {
            *groups
        } else {
            2
        }
    }

    /// The highest score.
    pub fn top(&self) -> f64 {
        if let Self::Synthetic(_) = self {
            1.0
        } else {
            100.0
        }
    }

    /// How scores are written.
    pub fn unit(&self) -> Unit {
        Unit::plain(if let Self::Synthetic(_) = self { 3 } else { 1 })
    }

    /// A score in a sentence, without idle zeros.
    pub fn score(&self, score: f64) -> String {
        Unit::plain(0).in_full(self.unit().round(score))
    }

    pub fn axis_title(&self) -> &'static str {
        if let Self::TransRisk { .. } = self {
            "Credit score"
        } else {
            "Score"
        }
    }

    /// Gives a control the range of the scores.
    pub fn cutoff(&self, control: Control) -> Control {
        control.range(0.0..=self.top(), self.top() / 200.0)
    }

    /// A default that depends on the kind of population.
    pub fn usual(&self, real: f64, synthetic: f64, typed: f64) -> f64 {
        match self {
            Self::TransRisk { .. } => real,
            Self::Synthetic(_) => synthetic,
            Self::Typed { .. } => typed,
        }
    }

    /// The best cut-off in a sentence. Where none is best, it is the last score below an edge.
    pub fn best(&self, best: &BestThreshold) -> String {
        let nearly = if best.just_below.is_some() {
            "just under "
        } else {
            ""
        };
        format!("{nearly}{}", self.score(best.threshold))
    }

    /// What the groups are called where a view assumes nothing of how they behave.
    pub fn names(&self) -> &'static [&'static str] {
        match self {
            Self::TransRisk { groups } => &transrisk::GROUP_NAMES[..*groups],
            _ => &LETTERS[..2],
        }
    }

    /// One of [`Self::names`], fit to stand before "applicants".
    pub fn name(&self, group: usize) -> String {
        let noun = if let Self::TransRisk { .. } = self {
            ""
        } else {
            "group "
        };
        format!("{noun}{}", self.names()[group])
    }

    /// For a view that uses [`Self::names`], with its own sources.
    pub fn note(&self, sources: &str) -> Note {
        let summary = match self {
            Self::TransRisk { .. } => {
                "Real scores and repayment. Such scores also record unequal access to credit."
            }
            _ => "A made-up population.",
        };
        Note {
            summary,
            about: format!("{} {sources}", self.about()),
        }
    }

    /// What the data call the groups that a view calls A, B and so on, if anything.
    pub fn own_names(&self) -> String {
        let Self::TransRisk { groups } = self else {
            return String::new();
        };
        let name = |group: usize| format!("{} is {}", LETTERS[group], self.names()[group]);
        let names: Vec<String> = (0..*groups).map(name).collect();
        format!(
            " In the report’s terms {}. Such scores also record unequal access to credit.",
            listed(&names)
        )
    }

    pub fn about(&self) -> &'static str {
        match self {
            Self::TransRisk { .. } => {
                "TransUnion TransRisk scores and repayment, from a 2007 report of the US Federal Reserve Board. \
                 Dots are evenly spaced quantiles; the numbers come from the whole table."
            }
            Self::Synthetic(_) => {
                "Scores follow a bell curve in each group, and the chance of repaying is one logistic curve of the score."
            }
            Self::Typed { .. } => {
                "Scores are spread evenly inside each bin, so every number can be worked by hand from the two tables."
            }
        }
    }

    pub fn population(&self, cx: &Cx) -> Result<Population, Blank> {
        (*cx.stage(self))
            .clone()
            .ok_or_else(|| Blank::Because("These numbers do not make a population.".into()))
    }
}

impl Stage for Source {
    type Out = Option<Population>;

    fn run(&self, _: &Cx) -> Option<Population> {
        match self {
            Self::TransRisk { groups: 2 } => Some(transrisk::two_groups()),
            Self::TransRisk { .. } => Some(transrisk::four_groups()),
            Self::Synthetic(bell) => bell.population().ok(),
            Self::Typed { counts, repay } => {
                let rows = counts
                    .chunks(TYPED_BINS.len())
                    .zip(repay.chunks(TYPED_BINS.len()));
                let tables = rows.map(|(mass, eta)| GroupTable {
                    share: mass.iter().sum(),
                    mass: mass.to_vec(),
                    eta: eta.to_vec(),
                });
                Population::new(&TYPED_EDGES, &tables.collect::<Vec<_>>()).ok()
            }
        }
    }
}

/// The people drawn for each group. Person `index` is dot `index % each` of group `index / each`.
#[derive(Clone, PartialEq)]
pub struct Dots {
    pub source: Source,
    pub each: usize,
}

impl Dots {
    pub fn read(form: &mut Form, source: &Source) -> Self {
        let usual = if let Source::TransRisk { groups: 2 } = source {
            200
        } else {
            100
        };
        Self {
            source: source.clone(),
            each: form.people("Dots per group", usual, MOST_DOTS),
        }
    }
}

impl Stage for Dots {
    type Out = Vec<Rc<[Dot]>>;

    fn run(&self, cx: &Cx) -> Self::Out {
        cx.stage(&self.source)
            .iter()
            .flat_map(Population::groups)
            .map(|group| group.dots(self.each).into())
            .collect()
    }
}

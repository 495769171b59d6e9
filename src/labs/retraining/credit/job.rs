//! Both runs, and the stable and optimal rules, worked out away from the page.

use crate::data::uci::CREDIT;
use crate::labs::retraining::run::{REFITS, ROUNDS, STEPS};
use crate::model::common::logistic::FitError;
use crate::model::improvement::game::Role;
use crate::model::retraining::applicants::{Applicants, Responders};
use crate::model::retraining::credit::{Credit, Model, Path};
use crate::model::retraining::fate::Fate;
use crate::model::retraining::plane::widest_swing;
use crate::scenario::{Blank, Cx, File, Job, Partial, Stage};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// Each method is followed this far before its fate is left open.
pub const MOST_ROUNDS: [usize; 2] = [300, 1200];
/// One more than is shown, for what the last round's refit promises.
const KEPT: usize = ROUNDS + 2;
const MOST_DOTS: usize = 160;
/// Up to this many people, the whole job is quick enough to follow a drag.
const FEW: usize = 3_000;
/// Refits in one step of a longer job.
const STRIDE: usize = 6;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Source {
    Synthetic { people: usize, seed: u64 },
    Taiwan,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Retrain {
    pub source: Source,
    pub everyone: bool,
    pub sensitivity: f64,
    pub ridge: f64,
    pub rate: f64,
}

/// A model, with its loss when it was chosen and once people have responded to it.
#[derive(Serialize, Deserialize)]
pub struct Rule {
    pub model: Vec<f64>,
    pub promised: f64,
    pub deployed: f64,
}

#[derive(Serialize, Deserialize)]
pub struct Dot {
    pub features: Vec<f64>,
    pub defaults: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Runs {
    /// By method, then round. A run that diverges may end early.
    pub rules: [Vec<Rule>; 2],
    pub fates: [Fate; 2],
    pub stable: Rule,
    pub optimal: Rule,
    /// How far either method moves the stable rule.
    pub stable_moves: f64,
    /// From the first rule to the furthest of the stable rule, the optimal one and the first refit.
    pub spread: f64,
    pub strategic: Vec<bool>,
    /// Which way the drawn axes point.
    pub reference: Vec<f64>,
    /// The first few applicants.
    pub dots: Vec<Dot>,
}

#[derive(Clone, PartialEq)]
struct Pool {
    source: Source,
    everyone: bool,
    file: Option<File>,
}

fn because(error: FitError) -> Blank {
    Blank::Because(match error {
        FitError::MissingClass => {
            "A rule needs at least one applicant who repays and one who defaults.".into()
        }
        _ => "No rule can be fitted to these applicants.".into(),
    })
}

impl Stage for Pool {
    type Out = Result<Rc<Applicants>, Blank>;

    fn run(&self, _: &Cx) -> Self::Out {
        let responders = if self.everyone {
            Responders::Everyone
        } else {
            Responders::Defaulters
        };
        let applicants = if let Source::Synthetic { people, seed } = self.source {
            Applicants::synthetic(people, &[2.0, 1.0], &[true, false], responders, seed)
        } else {
            let records = self
                .file
                .as_ref()
                .and_then(|file| CREDIT.read(&file.bytes).ok());
            let records = records.ok_or(Blank::Because(
                "The Taiwan credit file could not be read.".into(),
            ))?;
            let defaults = Vec::from_iter(records.favourable.iter().map(|repaid| !repaid));
            let strategic =
                Vec::from_iter(CREDIT.roles().iter().map(|&role| role == Role::Manipulable));
            Applicants::new(&records.features, &defaults, &strategic, responders)
        };
        applicants.map(Rc::new).map_err(because)
    }
}

impl Job for Retrain {
    const NAME: &str = "retraining/credit";
    /// Nothing until the last step.
    type Out = Option<Rc<Runs>>;

    fn run(self, cx: &Cx) -> Result<impl Iterator<Item = Partial<Self::Out>> + 'static, Blank> {
        let file =
            (self.source == Source::Taiwan).then(|| cx.file(&format!("data/{}", CREDIT.file)));
        let pool = Pool {
            source: self.source,
            everyone: self.everyone,
            file: file.transpose()?,
        };
        let applicants = cx.stage(&pool).as_ref().clone()?;
        let start = Credit::new(&applicants, self.sensitivity, self.ridge)
            .map_err(because)?
            .plain_fit();
        let mut paths = [Path(vec![start.clone()]), Path(vec![start])];
        Ok(std::iter::from_fn(move || {
            let credit = Credit::new(&applicants, self.sensitivity, self.ridge).ok()?;
            let few = applicants.people() <= FEW;
            while self.extend(&credit, &mut paths, if few { ROUNDS } else { STRIDE }) {
                if !few {
                    let rounds = (paths[REFITS].0.len() + paths[STEPS].0.len()) as f64;
                    // Most runs are decided long before the limit, so the bar slows down.
                    return Some(Partial {
                        progress: rounds / (rounds + 150.0),
                        value: None,
                    });
                }
            }
            Some(Partial {
                progress: 1.0,
                value: self.summarise(&credit, &applicants, &paths).map(Rc::new),
            })
        }))
    }
}

impl Retrain {
    /// Lengthens each path whose fate is open. False if there was none.
    fn extend(&self, credit: &Credit, paths: &mut [Path; 2], refits: usize) -> bool {
        let mut extended = false;
        for (method, path) in paths.iter_mut().enumerate() {
            let open = match path.fate() {
                Fate::Diverges => false,
                Fate::Unsettled => path.0.len() <= MOST_ROUNDS[method],
                _ => path.0.len() < KEPT,
            };
            if let Some(last) = path.0.pop_if(|_| open) {
                let further = if method == REFITS {
                    credit.retraining_path(last, refits)
                } else {
                    credit.descent_path(
                        last,
                        self.rate,
                        refits * MOST_ROUNDS[STEPS] / MOST_ROUNDS[REFITS],
                    )
                };
                path.0.extend(further.0);
                extended = true;
            }
        }
        extended
    }

    /// `None` if a search for the stable or the optimal rule stalls.
    fn summarise(
        &self,
        credit: &Credit,
        applicants: &Applicants,
        paths: &[Path; 2],
    ) -> Option<Runs> {
        let (stable, optimal) = (credit.stable_point()?, credit.optimal_point()?.model);
        let rules = |path: &Path| {
            let kept = Path(path.0.iter().take(KEPT).cloned().collect());
            let rules = kept.0.iter().zip(credit.saw_tooth(&kept));
            Vec::from_iter(rules.map(|(model, risk)| Rule {
                model: model.as_slice().into(),
                promised: risk.promised,
                deployed: risk.deployed,
            }))
        };
        let settled = |model: &Model| {
            let loss = credit.performative_risk(model);
            Rule {
                model: model.as_slice().into(),
                promised: loss,
                deployed: loss,
            }
        };
        let furthest = |from: &Model, others: &[&Model]| {
            others
                .iter()
                .map(|&other| (other - from).amax())
                .fold(0.0, f64::max)
        };
        let (refitted, stepped) = (
            credit.retraining_path(stable.clone(), 1),
            credit.descent_path(stable.clone(), self.rate, 1),
        );
        let dot = |person| Dot {
            features: applicants.true_features(person),
            defaults: applicants.defaults(person),
        };
        let reference = if self.source == Source::Taiwan {
            let refits = Vec::from_iter(paths[REFITS].0.iter().take(KEPT).map(Model::as_slice));
            widest_swing(&refits, stable.as_slice(), applicants.strategic())
        } else {
            vec![1.0; applicants.width()]
        };
        Some(Runs {
            reference,
            rules: paths.each_ref().map(rules),
            fates: paths.each_ref().map(Path::fate),
            stable_moves: furthest(&stable, &[&refitted.0[1], &stepped.0[1]]),
            spread: furthest(
                &paths[REFITS].0[0],
                &[&stable, &optimal, &paths[REFITS].0[1]],
            ),
            stable: settled(&stable),
            optimal: settled(&optimal),
            strategic: applicants.strategic().into(),
            dots: (0..applicants.people().min(MOST_DOTS)).map(dot).collect(),
        })
    }
}

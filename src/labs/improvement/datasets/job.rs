//! Cross-validating the four trainers on a bundled table, a fold at each step.

use crate::data::uci::{ALL, Records};
use crate::labs::improvement::design::untrainable;
use crate::model::common::features::Features;
use crate::model::improvement::folds::{FOLDS, Fold, Protocol, cross_validate};
use crate::model::improvement::game::{Freedom, Game, Role, RoleCosts};
use crate::model::improvement::response::Response;
use crate::model::improvement::trainers::{Settings, Trainer};
use crate::scenario::{Blank, Cx, File, Job, Partial, Stage};
use serde::{Deserialize, Serialize};
use std::borrow::Borrow;
use std::rc::Rc;

/// How many rows are offered for following.
pub const EXAMPLES: usize = 20;

#[derive(Serialize, Deserialize)]
pub struct Validate {
    /// Its place in [`ALL`].
    pub set: usize,
    pub roles: Vec<Role>,
    pub costs: RoleCosts,
    pub budget: f64,
    pub lambda: f64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Validated {
    pub folds: Vec<Fold>,
    pub rows: usize,
    /// The standard deviation of each column, in its own units.
    pub deviations: Vec<f64>,
    /// To the first fold's rules.
    pub responses: Vec<Response>,
    pub examples: Vec<Example>,
}

/// A row that the first fold holds out.
#[derive(Clone, Serialize, Deserialize)]
pub struct Example {
    /// Counted from 1.
    pub row: usize,
    /// In the columns' own units.
    pub values: Vec<f64>,
    /// Under each of that fold's rules.
    pub scores: [f64; 4],
}

#[derive(Clone, PartialEq)]
struct Reading {
    set: usize,
    file: File,
}

impl Stage for Reading {
    type Out = Option<Table>;

    fn run(&self, _: &Cx) -> Option<Table> {
        ALL[self.set]
            .read(&self.file.bytes)
            .ok()
            .map(|records| Table(Rc::new(records)))
    }
}

#[derive(Clone)]
struct Table(Rc<Records>);

impl Borrow<Features> for Table {
    fn borrow(&self) -> &Features {
        &self.0.features
    }
}

impl Job for Validate {
    const NAME: &str = "improvement/datasets";
    type Out = Validated;

    fn run(self, cx: &Cx) -> Result<impl Iterator<Item = Partial<Validated>> + 'static, Blank> {
        let file = cx.file(&format!("data/{}", ALL[self.set].file))?;
        let damaged = Blank::Because(format!("The file {} is damaged.", file.path));
        let table = Option::clone(&cx.stage(&Reading {
            set: self.set,
            file,
        }))
        .ok_or(damaged)?;
        let game = Game::diagonal(&self.roles, self.costs, self.budget).map_err(untrainable)?;
        let settings = Settings {
            lambda: self.lambda,
            ..Settings::default()
        };
        let labels = table.0.favourable.clone();
        let folds = cross_validate(
            table.clone(),
            labels,
            Protocol::Balanced,
            game.clone(),
            settings,
        );
        let mut result = Validated::default();
        Ok(folds.map_while(Result::ok).map(move |fold| {
            if result.folds.is_empty() {
                result = Validated::first(&table.0, &game, &fold);
            }
            result.folds.push(fold);
            Partial {
                progress: result.folds.len() as f64 / FOLDS as f64,
                value: result.clone(),
            }
        }))
    }
}

impl Validated {
    /// Offers the first held-out rows that constructive adaptation moves far, then any others.
    fn first(records: &Records, game: &Game, fold: &Fold) -> Self {
        let Records {
            features,
            scales,
            favourable,
        } = records;
        let responses: Vec<Response> = fold
            .fits
            .iter()
            .map(|fit| Response::new(game, &fit.rule, Freedom::Unconstrained))
            .collect();
        let (folds, adapted) = (
            Protocol::Balanced.folds(favourable),
            Trainer::ConstructiveAdaptation as usize,
        );
        let scores = |row| {
            fold.fits
                .each_ref()
                .map(|fit| fit.rule.score(&features.row(row)))
        };
        let moves = |&row: &usize| {
            responses[adapted].rise(scores(row)[adapted]) > 0.6 * responses[adapted].reach
        };
        let held_out = || (0..folds.len()).filter(|&row| folds[row] == 0);
        let chosen = held_out()
            .filter(moves)
            .chain(held_out().filter(|row| !moves(row)));
        let examples = chosen.take(EXAMPLES).map(|row| Example {
            row: row + 1,
            values: scales
                .iter()
                .zip(features.row(row))
                .map(|(scale, value)| scale.restore(value))
                .collect(),
            scores: scores(row),
        });
        Self {
            folds: Vec::new(),
            rows: features.people(),
            deviations: scales.iter().map(|scale| scale.deviation).collect(),
            examples: examples.collect(),
            responses,
        }
    }
}

//! Loan applicants who can change some of the features that they show.

use crate::model::common::features::Features;
use crate::model::common::lanes::Column;
use crate::model::common::logistic::{FitError, Labels};
use crate::model::common::random::Draws;

/// Who reacts to the deployed model.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Responders<'a> {
    /// The published setting. All shift alike and the intercept absorbs it, so one retraining
    /// settles at any sensitivity.
    Everyone,
    /// Ours: unequal responses are what makes retraining swing.
    Defaulters,
    /// How strongly each person reacts; none may be negative.
    Each(&'a [f64]),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Applicants {
    /// The true features, then how strongly each person responds. The response has rank one,
    /// so it only changes the coefficient of that last column, and the table is never rewritten.
    pub(super) table: Features,
    pub(super) labels: Labels,
    pub(super) strategic: Vec<bool>,
}

impl Applicants {
    /// `defaults` has a label for each person, and `strategic` a flag for each feature.
    pub fn new(
        features: &Features,
        defaults: &[bool],
        strategic: &[bool],
        responders: Responders,
    ) -> Result<Self, FitError> {
        let responses = match responders {
            Responders::Everyone => Column::from_fn(defaults.len(), |_| 1.0),
            Responders::Defaulters => Column::from_fn(defaults.len(), |i| defaults[i].into()),
            Responders::Each(strengths) => strengths.into(),
        };
        if strategic.len() != features.width() || defaults.len() != features.people() {
            return Err(FitError::Mismatched);
        }
        let mut columns = Vec::from_iter((0..features.width()).map(|f| features.column(f).clone()));
        columns.push(responses);
        if !(columns.iter()).all(|column| column.iter().all(|value| value.is_finite())) {
            return Err(FitError::NotFinite);
        }
        Ok(Self {
            table: Features::from_columns(columns).ok_or(FitError::Mismatched)?,
            labels: Labels::new(defaults),
            strategic: strategic.to_vec(),
        })
    }

    /// Labels alternate, and features are standard normal about ±`separation`/2. A smaller
    /// sample is the start of a larger one.
    pub fn synthetic(
        people: usize,
        separation: &[f64],
        strategic: &[bool],
        responders: Responders,
        seed: u64,
    ) -> Result<Self, FitError> {
        let defaults = Vec::from_iter((0..people).map(|person| person % 2 == 1));
        let mut draws = Vec::from_iter((0..separation.len()).map(|f| Draws::new(seed, f as u64)));
        let features = Features::from_fn(people, separation.len(), |person, feature| {
            draws[feature].normal() + (f64::from(defaults[person]) - 0.5) * separation[feature]
        });
        Self::new(&features, &defaults, strategic, responders)
    }

    pub fn people(&self) -> usize {
        self.table.people()
    }

    /// The number of features.
    pub fn width(&self) -> usize {
        self.strategic.len()
    }

    /// Whether each feature can be changed.
    pub fn strategic(&self) -> &[bool] {
        &self.strategic
    }

    pub fn true_features(&self, person: usize) -> Vec<f64> {
        let mut row = self.table.row(person);
        row.pop();
        row
    }

    pub fn defaults(&self, person: usize) -> bool {
        self.labels.signs()[person] > 0.0
    }

    /// How strongly each person reacts.
    pub fn responses(&self) -> &[f64] {
        self.table.column(self.width())
    }

    /// The strength of response, if it is the same for all.
    pub(super) fn common_response(&self) -> Option<f64> {
        let (first, others) = self.responses().split_first()?;
        others.iter().all(|other| other == first).then_some(*first)
    }
}

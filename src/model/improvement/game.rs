//! What people may change, what it costs them and how much they will pay.

use nalgebra::DMatrix;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// Changing it changes the true outcome.
    Improvable,
    /// Changing it changes only the score.
    Manipulable,
    Immutable,
}

/// Which features a best response may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Freedom {
    Improving,
    Manipulating,
    Unconstrained,
}

impl Freedom {
    /// In the order of their discriminants, which index arrays of three.
    pub const ALL: [Self; 3] = [Self::Improving, Self::Manipulating, Self::Unconstrained];

    pub fn may_change(self, role: Role) -> bool {
        match role {
            Role::Improvable => self != Self::Manipulating,
            Role::Manipulable => self != Self::Improving,
            Role::Immutable => false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameError {
    /// The matrix needs one row and one column for each feature that is not immutable.
    WrongSize,
    NotSymmetric,
    /// Some move would be free, or cheaper than free.
    NotPositiveDefinite,
    /// The budget is negative or not finite.
    InvalidBudget,
}

/// A move `d` costs `sqrt(d' C d)`, and acceptance is worth the budget.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    roles: Vec<Role>,
    costs: DMatrix<f64>,
    ease: Vec<DMatrix<f64>>,
    budget: f64,
}

impl Game {
    /// `costs` is `C` row by row, over the features that are not immutable.
    pub fn new(roles: &[Role], costs: &[f64], budget: f64) -> Result<Self, GameError> {
        let actionable = changeable(roles, Freedom::Unconstrained);
        if costs.len() != actionable.len() * actionable.len() {
            return Err(GameError::WrongSize);
        }
        if !(budget >= 0.0 && budget.is_finite()) {
            return Err(GameError::InvalidBudget);
        }
        if !costs.iter().all(|cost| cost.is_finite()) {
            return Err(GameError::NotPositiveDefinite);
        }
        let costs = padded(costs, &actionable, roles.len());
        if (&costs - costs.transpose()).amax() > 1e-12 * costs.amax() {
            return Err(GameError::NotSymmetric);
        }
        let ease = Freedom::ALL
            .iter()
            .map(|&freedom| block_inverse(&costs, &changeable(roles, freedom)));
        let ease = ease
            .collect::<Option<_>>()
            .ok_or(GameError::NotPositiveDefinite)?;
        Ok(Self {
            roles: roles.to_vec(),
            costs,
            ease,
            budget,
        })
    }

    /// Independent costs that depend only on a feature's role.
    pub fn diagonal(roles: &[Role], costs: RoleCosts, budget: f64) -> Result<Self, GameError> {
        let actionable = changeable(roles, Freedom::Unconstrained);
        let mut matrix = vec![0.0; actionable.len() * actionable.len()];
        for (index, &feature) in actionable.iter().enumerate() {
            matrix[index * (actionable.len() + 1)] = match roles[feature] {
                Role::Improvable => costs.improvable,
                _ => costs.manipulable,
            };
        }
        Self::new(roles, &matrix, budget)
    }

    pub fn roles(&self) -> &[Role] {
        &self.roles
    }

    pub fn budget(&self) -> f64 {
        self.budget
    }

    /// `C` over all features, with zeros for the immutable ones.
    pub fn costs(&self) -> &DMatrix<f64> {
        &self.costs
    }

    /// The inverse of the block of `C` that may change (not that block of the inverse), padded.
    pub fn ease(&self, freedom: Freedom) -> &DMatrix<f64> {
        &self.ease[freedom as usize]
    }
}

/// The diagonal of a cost matrix.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoleCosts {
    pub improvable: f64,
    pub manipulable: f64,
}

impl Default for RoleCosts {
    fn default() -> Self {
        Self {
            improvable: 1.0,
            manipulable: 0.2,
        }
    }
}

fn changeable(roles: &[Role], freedom: Freedom) -> Vec<usize> {
    (0..roles.len())
        .filter(|&feature| freedom.may_change(roles[feature]))
        .collect()
}

/// Spreads a square block, given row by row, over these rows and columns of a zero matrix.
fn padded(block: &[f64], features: &[usize], width: usize) -> DMatrix<f64> {
    let mut matrix = DMatrix::zeros(width, width);
    for (index, &entry) in block.iter().enumerate() {
        matrix[(
            features[index / features.len()],
            features[index % features.len()],
        )] = entry;
    }
    matrix
}

fn block_inverse(costs: &DMatrix<f64>, features: &[usize]) -> Option<DMatrix<f64>> {
    let size = features.len();
    let block = DMatrix::from_fn(size, size, |row, column| {
        costs[(features[row], features[column])]
    });
    let inverse = block.cholesky()?.inverse();
    // Rounding can leave a singular matrix a tiny positive pivot.
    let regular = (0..size).all(|j| inverse[(j, j)] * costs[(features[j], features[j])] < 1e12);
    regular.then(|| padded(inverse.as_slice(), features, costs.nrows()))
}

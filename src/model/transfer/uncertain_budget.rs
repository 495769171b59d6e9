//! The worst case over several models of the response (thesis 3.3.3): here, a range of budgets.

use super::strategic::Strategic;

/// Strategic worlds that differ only in their budget. The worst case is over these models, not
/// over the budgets between them, and each holds the threshold within its own range.
#[derive(Clone, Debug, PartialEq)]
pub struct UncertainBudget {
    models: Vec<Model>,
}

#[derive(Clone, Debug, PartialEq)]
struct Model {
    world: Strategic,
    induced_best: f64,
}

/// A value, and the smallest budget that gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extreme {
    pub value: f64,
    pub budget: f64,
}

/// The least and the greatest of a quantity over the models.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub least: Extreme,
    pub greatest: Extreme,
}

/// What holds for one threshold, whichever of the models is true.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WorstCase {
    /// The greatest induced error above that of the model's own h_T.
    pub regret: Extreme,
    /// The greatest bound of Theorem 3.3.4, so at least that regret.
    pub regret_upper: Extreme,
    /// The least, over the models, of the larger of the source and induced errors.
    pub worse_error: Extreme,
    /// The least bound of Theorem 3.3.5, so at most that error.
    pub worse_error_lower: Extreme,
}

impl UncertainBudget {
    /// `steps + 1` evenly spaced budgets between two, given in either order. `None` where
    /// [`Strategic::new`] refuses one.
    pub fn new(qualification: &[f64], between: [f64; 2], steps: usize) -> Option<Self> {
        let (low, high) = (between[0].min(between[1]), between[0].max(between[1]));
        let steps = steps.max(1);
        let model = |step: usize| {
            let budget = low + (high - low) * step as f64 / steps as f64;
            let world = Strategic::new(qualification, budget.min(high))?;
            let induced_best = world.optima().induced_best;
            Some(Model {
                world,
                induced_best,
            })
        };
        let models = (0..=steps).map(model).collect::<Option<_>>()?;
        Some(Self { models })
    }

    pub fn induced_error(&self, threshold: f64) -> Span {
        self.span(&|index| self.models[index].world.induced_error(threshold))
    }

    pub fn worst_case(&self, threshold: f64) -> WorstCase {
        let bounds: Vec<_> = (self.models.iter())
            .map(|model| model.world.general_bounds(threshold, model.induced_best))
            .collect();
        let regret = |index: usize| {
            let model = &self.models[index];
            model.world.induced_error(threshold) - model.world.induced_error(model.induced_best)
        };
        let worse_error = |index: usize| {
            let world = &self.models[index].world;
            (world.source_error(threshold)).max(world.induced_error(threshold))
        };
        WorstCase {
            regret: self.span(&regret).greatest,
            regret_upper: self.span(&|index| bounds[index].regret_upper).greatest,
            worse_error: self.span(&worse_error).least,
            worse_error_lower: self.span(&|index| bounds[index].worse_error_lower).least,
        }
    }

    fn span(&self, value: &dyn Fn(usize) -> f64) -> Span {
        let at = |index: usize| Extreme {
            value: value(index),
            budget: self.models[index].world.budget(),
        };
        let first = at(0);
        let (mut least, mut greatest) = (first, first);
        for next in (1..self.models.len()).map(at) {
            if next.value < least.value {
                least = next;
            }
            if next.value > greatest.value {
                greatest = next;
            }
        }
        Span { least, greatest }
    }
}

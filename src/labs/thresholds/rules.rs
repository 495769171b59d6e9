//! The controls that set the game: what a point costs, who is subsidised and what the lender wants.

use super::ledger::FINE;
use super::policies::{USUAL_LOAN_COST, break_even};
use super::source::Source;
use crate::model::thresholds::{
    BestThreshold, Conduct, Effort, Game, Objective, Population, Rules,
};
use crate::scenario::words::LETTERS;
use crate::scenario::{Blank, Control, Form, Note, Readout, Unit, control};

pub const COST_KEYS: [&str; 4] = ["cost_a", "cost_b", "cost_c", "cost_d"];
/// Burden, welfare and prices are in units of the applicant's gain from a loan.
pub const WORTH: Unit = Unit::plain(3);

/// The groups for whom a point starts out dearer, and who get the subsidy.
pub fn subsidised(source: &Source) -> &'static [usize] {
    if source.groups() > 2 { &[1, 2] } else { &[1] }
}

pub fn subsidised_names(source: &Source) -> &'static str {
    if source.groups() > 2 {
        "groups B and C"
    } else {
        "group B"
    }
}

/// The game's rules and what they say of the loan.
#[derive(Clone, PartialEq)]
pub struct Terms {
    pub rules: Rules,
    /// Kept also when the lender maximises accuracy, as profit is still shown.
    pub loan_cost: f64,
}

impl Terms {
    /// The subsidy stands at `place` among the unfolded controls.
    pub fn read(
        form: &mut Form,
        source: &Source,
        place: usize,
        usual_subsidy: f64,
        most_subsidy: f64,
    ) -> Self {
        form.section("Costs");
        let subsidy = control(
            "subsidy",
            format!("Subsidy to {}", subsidised_names(source)),
            "The share of the cost of each point that the lender pays.",
        );
        let subsidy = form.number(subsidy.percent(most_subsidy).front(place), usual_subsidy);
        let per_point = 1.0 / source.top();
        let effort = |(group, key): (usize, &&'static str)| {
            let dearer = subsidised(source).contains(&group);
            let label = format!("Cost of a point, group {}", LETTERS[group]);
            let cost = control(
                key,
                label,
                "What raising a score by 1 costs an applicant, in the units of a loan’s worth.",
            );
            let cost = cost.range(per_point..=30.0 * per_point, 0.5 * per_point);
            let usual = match source {
                _ if dearer => 10.0,
                Source::Typed { .. } => 5.0,
                _ => 4.0,
            };
            let cost = form.number(
                if group == 1 { cost.front(2) } else { cost },
                usual / source.top(),
            );
            Effort {
                cost,
                subsidy: if dearer { subsidy } else { 0.0 },
            }
        };
        let efforts = COST_KEYS[..source.groups()]
            .iter()
            .enumerate()
            .map(effort)
            .collect();
        let prize = control(
            "prize",
            "A loan’s worth to an applicant",
            "The most that anyone will pay to be accepted; at 0 nobody moves.",
        );
        let prize = form.number(prize.range(0.0..=2.0, 0.05), 1.0);
        let conduct = control(
            "moves",
            "Moving is",
            "Gaming leaves the chance of repaying as it was; improvement raises it with the score.",
        );
        let conduct = form.choice(
            conduct.front(3),
            &[
                ("gaming", "Gaming", Conduct::Gaming),
                ("improving", "Improving", Conduct::Improvement),
            ],
        );

        form.section("Lender");
        let loan_cost = form.number(break_even(), USUAL_LOAN_COST);
        let objectives = [
            ("profit", "Profit", Objective::Profit { loan_cost }),
            ("accuracy", "Accuracy", Objective::Accuracy),
        ];
        let objective = form.choice(
            control(
                "objective",
                "Lender wants",
                "What the best cut-off maximises.",
            ),
            &objectives,
        );
        Self {
            rules: Rules {
                prize,
                efforts,
                conduct,
                objective,
            },
            loan_cost,
        }
    }

    /// The control for the one public cut-off.
    pub fn cutoff(source: &Source) -> Control {
        source.cutoff(control(
            "t",
            "Cut-off",
            "The lowest score that the lender accepts.",
        ))
    }

    pub fn game(&self, population: &Population) -> Result<Game, Blank> {
        Game::new(population, self.rules.clone())
            .map_err(|_| Blank::Because("These costs do not make a game.".into()))
    }

    /// What the lender maximises, and then the other.
    pub fn wanted_first<'r>(&self, profit: Readout<'r>, accuracy: Readout<'r>) -> [Readout<'r>; 2] {
        match self.rules.objective {
            Objective::Profit { .. } => [profit, accuracy],
            Objective::Accuracy => [accuracy, profit],
        }
    }

    pub fn best_cutoff<'r>(&self, source: &Source, best: &BestThreshold) -> Readout<'r> {
        let (score, (objective, unit)) = (source.unit(), self.objective());
        let working = format!(
            "the highest {objective} over all cut-offs\n= {} at {}",
            FINE.show(best.objective),
            score.in_full(best.threshold)
        );
        Readout::new("best_t", "Best cut-off", score, best.threshold)
            .part("best_objective", objective, unit, best.objective)
            .detail(if best.just_below.is_some() { "just below it" } else { "" })
            .explain("The lender moves first, knowing how people will respond. Of equally good cut-offs on the scale, this is the lowest.", working)
    }

    /// The name and the unit of what the lender maximises.
    pub fn objective(&self) -> (&'static str, Unit) {
        match self.rules.objective {
            Objective::Profit { .. } => ("profit", Unit::DOLLARS),
            Objective::Accuracy => ("accuracy", Unit::PERCENT),
        }
    }
}

pub fn note(source: &Source) -> Note {
    let summary = match source {
        Source::TransRisk { .. } => {
            "Scores are real. Moving and its costs are our teaching assumption, not data."
        }
        _ => "A made-up population. The model of moving is ours.",
    };
    Note {
        summary,
        about: format!(
            "{}{} The game follows Milli et al. (2019) and Hu et al. (2019).",
            source.about(),
            source.own_names()
        ),
    }
}

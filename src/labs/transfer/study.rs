//! What every world shows: one cut-off among all those allowed, and the bounds on it.

use super::bound::Bound;
use super::layout::{Layout, Plots};
use super::{bound, curves, general, ladder};
use crate::model::transfer::survey::{Rule, Survey};
use crate::plot::{Figure, Ink};
use crate::scenario::words::strong;
use crate::scenario::{Cell, Claim, Form, Mark, Rows, Unit, control};
use std::rc::Rc;

/// The controls that every view of the lab has.
#[derive(Clone, Copy)]
pub struct Viewing {
    pub cutoff: f64,
    pub plots: Plots,
}

impl Viewing {
    pub fn read(form: &mut Form, usual: f64, step: f64) -> Self {
        let cutoff = control("t", "Cut-off", "The lowest score that the lender accepts.");
        let cutoff = form.number(cutoff.range(0.0..=1.0, step).front(0), usual);
        let plots = [
            ("all", "Everything", Plots::All),
            ("curves", "The curves", Plots::Curves),
            ("bounds", "The bounds", Plots::Bounds),
            ("model", "The model", Plots::Model),
        ];
        let help = "What is drawn with the applicants. A small figure has room for just one.";
        let plots = form.choice(control("plots", "Plots", help), &plots);
        Self { cutoff, plots }
    }
}

/// Two decimals, or three for a cut-off that needs more.
pub fn score_unit(score: f64) -> Unit {
    let short = Unit::plain(2);
    short.decimals(2 + usize::from((short.round(score) - score).abs() > 1e-6))
}

pub fn score(score: f64) -> String {
    score_unit(score).show(score)
}

pub fn percent(share: f64) -> String {
    Unit::PERCENT.show(share)
}

/// "rises from 9.6% to 16.0%", true of the numbers as printed.
pub fn change(before: f64, after: f64) -> String {
    let (from, to) = (percent(before), percent(after));
    if from == to {
        return format!("stays at {}", strong(to));
    }
    let verb = if after > before { "rises" } else { "falls" };
    format!("{verb} from {from} to {}", strong(to))
}

pub struct Study {
    pub viewing: Viewing,
    pub survey: Rc<Survey>,
    /// The allowed cut-off nearest to the one asked for.
    pub rule: Rule,
    /// Those that hold under any shift; a world adds its own.
    pub bounds: Vec<Bound>,
    pub sampled: bool,
}

impl Study {
    pub fn new(viewing: Viewing, survey: Rc<Survey>, rule: Rule, sampled: bool) -> Self {
        Self {
            bounds: general::bounds(&survey, &rule),
            viewing,
            survey,
            rule,
            sampled,
        }
    }

    /// Follows a world's own account of what people do.
    pub fn sentence(&self, response: &str) -> String {
        format!("{response} The lender’s error {}", self.verdict())
    }

    /// Completes a sentence about the error, and adds one on the best cut-offs.
    pub fn verdict(&self) -> String {
        let [today, after] =
            [&self.survey.source_best, &self.survey.induced_best].map(|best| score(best.threshold));
        let [naive, wise] = [&self.survey.source_best, &self.survey.induced_best]
            .map(|best| percent(best.after.error()));
        // A better one may lie beyond the limits.
        let [lowest, highest] = self.survey.range();
        let limited = if lowest > 0.0 || highest < 0.99 {
            " in range"
        } else {
            ""
        };
        let best = if today == after {
            format!("The best cut-off{limited} is {today} both today and after.")
        } else if naive == wise {
            format!("Today’s best cut-off, {today}, is as good as any{limited} after.")
        } else {
            format!(
                "The best cut-off{limited} is {today} today, but {} after.",
                strong(after)
            )
        };
        let error = change(self.rule.before.error(), self.rule.after.error());
        format!("{error}. {best}")
    }

    pub fn claims(&self) -> Vec<Claim> {
        let mut claims = bound::claims(&self.bounds);
        claims.extend(general::identities(&self.survey, &self.rule));
        claims
    }

    /// Draws all but the applicants and the world's own panel, and says where those go.
    pub fn draw(&self, figure: &mut Figure, tallest: [f64; 2]) -> Layout {
        let layout = Layout::new(figure, self.viewing.plots, tallest);
        layout.name_piles(figure, &|_| Ink::Strong.font(), ["Today", "After"]);
        layout.tint(figure, self.rule.threshold);
        if let Some(rect) = layout.curves {
            curves::draw(self, figure, rect, layout.ladder.is_none());
        }
        let answers = ["error_after", "best_after", "regret"];
        if let Some(rect) = layout
            .ladder
            .filter(|_| answers.iter().all(|name| figure.shows(name)))
        {
            ladder::draw(&self.bounds, figure, rect);
        }
        layout
    }

    /// The cut-off and its handle, over the applicants.
    pub fn draw_cutoff(&self, figure: &mut Figure, layout: &Layout) {
        let ([lowest, highest], asked) = (self.survey.range(), self.viewing.cutoff);
        let held = asked < lowest - 1e-9 || asked > highest + 1e-9;
        layout.cutoff(figure, self.rule.threshold, held);
    }

    pub fn marks(&self) -> Vec<Mark> {
        let mark = |best: &Rule, readout| Mark {
            key: "t",
            value: best.threshold,
            readout,
            followed: false,
        };
        vec![
            mark(&self.survey.source_best, "best_today"),
            mark(&self.survey.induced_best, "best_after"),
        ]
    }

    /// One row per cut-off.
    pub fn rows(&self) -> Rows<'_> {
        let row = |index: usize| {
            let rule = &self.survey.rules[index];
            let numbers = [
                rule.threshold,
                rule.before.error(),
                rule.after.error(),
                rule.after.base_rate(),
                rule.bounds.induced_error_upper,
                rule.bounds.regret_upper,
                rule.bounds.worse_error_lower,
            ];
            numbers.iter().map(|&number| Cell::Number(number)).collect()
        };
        Rows {
            columns: vec![
                "cutoff",
                "error_today",
                "error_after",
                "repay_after",
                "ceiling",
                "excess_ceiling",
                "floor",
            ],
            count: self.survey.rules.len(),
            row: Box::new(row),
        }
    }
}

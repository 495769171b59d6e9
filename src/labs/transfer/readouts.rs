//! The numbers that every world shows.

use super::bound::{Bound, worked};
use super::study::{Study, percent, score_unit};
use crate::model::transfer::survey::Rule;
use crate::scenario::{Readout, Unit};

impl Study {
    /// The error after and the regret stand in front, and then the first of the world's `own`.
    pub fn readouts<'a>(&self, own: Vec<Readout<'a>>) -> Vec<Readout<'a>> {
        let survey = &self.survey;
        let [today, after] = [survey.source_best.threshold, survey.induced_best.threshold];
        let regret = self
            .above_best("regret", "Today’s best loses", &survey.source_best, "Its regret, the price of not looking ahead: how much more often today’s best cut-off errs, once people respond, than the cut-off that is best by then.")
            .part("best_today", "best cut-off today", score_unit(today), today)
            .part("best_after", "after", score_unit(after), after);
        let mut readouts = vec![self.error().front(), regret.front()];
        readouts.extend(own);
        readouts[2].reading.front = true;
        readouts.extend([
            self.above_best(
                "excess",
                "This cut-off loses",
                &self.rule,
                "Its regret: how much more often this cut-off errs, once people respond, than the best one.",
            ),
            self.least_error(),
        ]);
        readouts.extend(self.bounds.iter().map(Bound::readout));
        for readout in &mut readouts {
            readout.reading.sampled |= self.sampled;
        }
        readouts
    }

    fn error(&self) -> Readout<'static> {
        let Rule { before, after, .. } = &self.rule;
        let terms = [after.false_positive, after.false_negative];
        Readout::new("error_after", "Error after", Unit::PERCENT, after.error())
            .part("error_today", "on today’s applicants", Unit::PERCENT, before.error())
            .explain(
                "The share of wrong decisions, among the applicants that this cut-off creates: its induced error.",
                worked("accepted but default + rejected but would repay", "# + #", &terms, after.error()),
            )
    }

    /// It prints as the difference of the two errors as they print.
    fn above_best(
        &self,
        name: &str,
        label: &str,
        rule: &Rule,
        meaning: &'static str,
    ) -> Readout<'static> {
        let (error, least) = (rule.after.error(), self.survey.induced_best.after.error());
        let printed = Unit::PERCENT.round(error) - Unit::PERCENT.round(least);
        let working = format!(
            "error after − least error after\n{} − {} = {}",
            percent(error),
            percent(least),
            Unit::POINTS.show(printed)
        );
        Readout::new(name, label, Unit::POINTS, self.survey.regret(rule))
            .printed_as(printed)
            .explain(meaning, working)
    }

    fn least_error(&self) -> Readout<'static> {
        let (naive, wise) = (&self.survey.source_best, &self.survey.induced_best.after);
        let terms = [wise.false_positive, wise.false_negative];
        Readout::new(
            "least_error",
            "Least error after",
            Unit::PERCENT,
            wise.error(),
        )
        .part(
            "promised_error",
            "today’s best promises",
            Unit::PERCENT,
            naive.before.error(),
        )
        .part(
            "delivered_error",
            "delivers",
            Unit::PERCENT,
            naive.after.error(),
        )
        .explain(
            "The error of the cut-off that does best on the applicants that it creates itself.",
            worked(
                "accepted but default + rejected but would repay",
                "# + #",
                &terms,
                wise.error(),
            ),
        )
    }

    pub fn acceptance(&self) -> Readout<'static> {
        let Rule { before, after, .. } = &self.rule;
        let terms = [after.true_positive, after.false_positive];
        Readout::new(
            "accepted_after",
            "Accepted, after",
            Unit::PERCENT,
            after.rate(),
        )
        .part("accepted_today", "today", Unit::PERCENT, before.rate())
        .explain(
            "The share of applicants at or above the cut-off, once they have responded to it.",
            worked(
                "accepted and repay + accepted but default",
                "# + #",
                &terms,
                after.rate(),
            ),
        )
    }

    pub fn repayment(&self) -> Readout<'static> {
        let Rule { before, after, .. } = &self.rule;
        let terms = [after.true_positive, after.false_negative];
        Readout::new("repay_after", "Would repay, after", Unit::PERCENT, after.base_rate())
            .part("repay_today", "today", Unit::PERCENT, before.base_rate())
            .explain(
                "The share of all applicants who would repay a loan, once they have responded to this cut-off.",
                worked("accepted and repay + rejected but would repay", "# + #", &terms, after.base_rate()),
            )
    }
}

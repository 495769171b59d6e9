//! The fairness gaps as readouts, for any rule.

use crate::model::thresholds::{Confusion, Metrics};
use crate::scenario::{Readout, Unit};

/// What a gap needs to know of one drawn person.
#[derive(Clone, Copy)]
pub struct Decided {
    pub accepted: bool,
    pub repays: bool,
}

/// The largest of some rates less the smallest, as they print.
pub fn printed(rates: &[Option<f64>]) -> Option<f64> {
    Readout::gap("", "", Unit::POINTS, rates)
        .reading
        .main
        .printed
}

pub struct Gaps<'a> {
    pub metrics: &'a Metrics,
    /// What the groups are called.
    pub names: &'a [&'a str],
}

impl Gaps<'_> {
    pub fn rates(&self, rate: fn(&Confusion) -> Option<f64>) -> Vec<Option<f64>> {
        self.metrics.groups.iter().map(rate).collect()
    }

    fn gap<'r>(
        &self,
        [name, stem]: [&str; 2],
        label: &str,
        rate: fn(&Confusion) -> Option<f64>,
        meaning: &'static str,
        formula: &str,
    ) -> Readout<'r> {
        let rates = self.rates(rate);
        let gap = Readout::gap(name, label, Unit::POINTS, &rates).by_group(
            stem,
            self.names,
            Unit::PERCENT,
            &rates,
        );
        let by_rate = |a: &(usize, f64), b: &(usize, f64)| a.1.total_cmp(&b.1);
        let defined = || {
            rates
                .iter()
                .enumerate()
                .filter_map(|(group, rate)| Some((group, (*rate)?)))
        };
        let (Some(high), Some(low), Some(printed)) = (
            defined().max_by(by_rate),
            defined().min_by(by_rate),
            gap.reading.main.printed,
        ) else {
            return gap.explain(meaning, formula);
        };
        let working = format!(
            "{formula}\n{} − {} = {}",
            Unit::PERCENT.show(high.1),
            Unit::PERCENT.show(low.1),
            Unit::POINTS.show(printed)
        );
        let ahead = if printed > 0.0 {
            format!("{} is higher", self.names[high.0])
        } else {
            "level".into()
        };
        gap.explain(meaning, working).detail(ahead)
    }

    pub fn parity<'r>(&self) -> Readout<'r> {
        self.gap(
            ["parity_gap", "rate"],
            "Acceptance gap",
            |group| Some(group.rate()),
            "Demographic parity, or independence, asks that every group be accepted at the same rate.",
            "rate = accepted ÷ applicants",
        )
    }

    /// In order: parity, opportunity, odds, predictive value and calibration.
    pub fn readouts<'r>(&self, person: impl Fn(usize) -> Decided + Copy + 'r) -> [Readout<'r>; 5] {
        let opportunity = self.gap(
            ["opportunity_gap", "tpr"],
            "Opportunity gap",
            Confusion::true_positive_rate,
            "Equal opportunity asks that those who would repay be accepted at the same rate in every group. It is half of separation.",
            "true positive rate = accepted who repay ÷ all who would repay",
        );
        let predictive = self.gap(
            ["ppv_gap", "ppv"],
            "Predictive value gap",
            Confusion::positive_predictive_value,
            "Predictive parity, a form of sufficiency, asks that the accepted repay at the same rate in every group.",
            "predictive value = accepted who repay ÷ accepted",
        );
        let calibration = Readout::new("calibration_gap", "Calibration gap", Unit::POINTS, self.metrics.gaps.calibration).explain(
            "Calibration, the sufficiency of the score, asks that a score mean the same in every group. It belongs to the scores before anyone moves, so no cut-off changes it.",
            format!("mean over applicants of (highest − lowest repayment at their score)\n= {}", Unit::POINTS.show(self.metrics.gaps.calibration)),
        );
        let odds = self.odds(opportunity.reading.main.printed);
        [
            self.parity().counts(move |index| person(index).accepted),
            opportunity
                .or_because("a group has nobody who would repay")
                .counts(move |index| person(index).accepted && person(index).repays),
            odds.counts(move |index| person(index).accepted != person(index).repays),
            predictive
                .or_because("a group has nobody accepted")
                .counts(move |index| person(index).accepted),
            calibration,
        ]
    }

    /// The lowest acceptance rate over the highest.
    pub fn ratio<'r>(&self) -> Readout<'r> {
        let (ratio, fine) = (self.metrics.acceptance_ratio, Unit::plain(4));
        let rates = || self.metrics.groups.iter().map(Confusion::rate);
        let worked = ratio.map(|ratio| {
            let (low, high) = (rates().fold(1.0, f64::min), rates().fold(0.0, f64::max));
            format!(
                "\n{} ÷ {} ≈ {}",
                fine.show(low),
                fine.show(high),
                Unit::plain(2).show(ratio)
            )
        });
        Readout::new("acceptance_ratio", "Ratio of acceptance rates", Unit::plain(2), ratio)
            .or_because("nobody is accepted")
            .explain(
                "Independence as a ratio: at 1 every group is accepted at the same rate. The four-fifths rule asks for at least 0.8.",
                format!("lowest rate ÷ highest rate{}", worked.unwrap_or_default()),
            )
    }

    fn odds<'r>(&self, opportunity: Option<f64>) -> Readout<'r> {
        let rates = self.rates(Confusion::false_positive_rate);
        let both = opportunity.zip(printed(&rates));
        let worked = both.map(|(first, second)| {
            format!(
                "\n= the larger of {} and {}",
                Unit::POINTS.show(first),
                Unit::POINTS.show(second)
            )
        });
        Readout::new("odds_gap", "Odds gap", Unit::POINTS, self.metrics.gaps.odds)
            .printed_as(both.map(|(first, second)| first.max(second)))
            .by_group("fpr", self.names, Unit::PERCENT, &rates)
            .detail("of defaulters are accepted")
            .or_because("a group has no repayers or no defaulters")
            .explain(
                "Equalised odds, or separation, asks for the same true positive rate and the same false positive rate in every group.",
                format!("the larger of the gaps in the two rates{}", worked.unwrap_or_default()),
            )
    }
}

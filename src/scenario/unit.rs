//! How a number is written.

use super::words::thousands;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unit {
    /// What is shown is the model's value times this.
    pub scale: f64,
    pub decimals: usize,
    pub prefix: &'static str,
    pub suffix: &'static str,
}

impl Unit {
    pub const COUNT: Self = Self::plain(0);
    /// A share.
    pub const PERCENT: Self = Self {
        scale: 100.0,
        ..Self::plain(1).suffix("%")
    };
    /// A difference of shares.
    pub const POINTS: Self = Self::PERCENT.suffix(" pts");
    /// Money per $100 at stake.
    pub const DOLLARS: Self = Self {
        scale: 100.0,
        prefix: "$",
        ..Self::plain(2)
    };
    pub const TIMES: Self = Self::plain(1).suffix("×");

    pub const fn plain(decimals: usize) -> Self {
        Self {
            scale: 1.0,
            decimals,
            prefix: "",
            suffix: "",
        }
    }

    pub const fn decimals(self, decimals: usize) -> Self {
        Self { decimals, ..self }
    }

    pub const fn suffix(self, suffix: &'static str) -> Self {
        Self { suffix, ..self }
    }

    /// The value as it is printed, in the model's scale. Printed sums must be sums of these.
    pub fn round(self, value: f64) -> f64 {
        let last_place = self.scale * libm::exp10(self.decimals as f64);
        // The nudge sends a decimal tie such as 0.1235 upwards, as it would go by hand.
        (value * last_place * (1.0 + 1e-13)).round() / last_place
    }

    pub fn show(self, value: f64) -> String {
        self.write(value, "")
    }

    /// With a plus sign on gains.
    pub fn signed(self, value: f64) -> String {
        self.write(value, "+")
    }

    /// With up to four more decimals where the value needs them, as for a typed setting.
    pub fn in_full(self, value: f64) -> String {
        let finer = |extra| self.decimals(self.decimals + extra);
        let exact = (0..4)
            .map(finer)
            .find(|unit| (unit.round(value) - value).abs() < 1e-10);
        exact.unwrap_or(finer(4)).show(value)
    }

    /// The unit of a difference between two such values.
    pub fn of_change(self) -> Self {
        if self.suffix == "%" {
            self.suffix(Self::POINTS.suffix)
        } else {
            self
        }
    }

    fn write(self, value: f64, plus: &str) -> String {
        let shown = self.round(value) * self.scale;
        let sign = if shown < 0.0 {
            "−"
        } else if shown > 0.0 {
            plus
        } else {
            ""
        };
        let digits = match self.decimals {
            0 if shown.is_finite() => thousands(shown.abs().round() as usize),
            decimals => format!("{:.decimals$}", shown.abs()),
        };
        format!("{sign}{}{digits}{}", self.prefix, self.suffix)
    }

    /// Reads what someone typed, with or without the unit, into the model's scale.
    pub fn parse(self, typed: &str) -> Option<f64> {
        let text = typed.replace('−', "-").replacen(self.prefix, "", 1);
        let text = text.trim().trim_end_matches(self.suffix.trim()).trim();
        let whole = text.split('.').next()?.trim_start_matches('-');
        let grouped =
            !whole.starts_with('0') && whole.split(',').skip(1).all(|group| group.len() == 3);
        let value: f64 = text
            .replace(',', if grouped { "" } else { "." })
            .parse()
            .ok()?;
        value.is_finite().then(|| tidy(value / self.scale))
    }
}

/// The nearest short decimal, so that seven tenths is `0.7` and not `0.7000000000000001`.
pub(super) fn tidy(value: f64) -> f64 {
    if value.abs() < 1e5 {
        (value * 1e10).round() / 1e10 + 0.0
    } else {
        value
    }
}

#[cfg(test)]
mod tests {
    use super::Unit;

    #[test]
    fn numbers_are_written_as_a_lecturer_would() {
        assert_eq!(Unit::DOLLARS.show(-0.09129), "−$9.13");
        assert_eq!(Unit::PERCENT.show(-0.00001), "0.0%");
        assert_eq!(Unit::PERCENT.show(0.1235), "12.4%");
        assert_eq!(Unit::COUNT.show(1e6), "1,000,000");
        assert_eq!(Unit::PERCENT.of_change().signed(0.02), "+2.0 pts");
        assert_eq!(Unit::plain(1).in_full(0.605), "0.605");
    }

    #[test]
    fn typing_takes_units_and_either_decimal_mark() {
        assert_eq!(Unit::PERCENT.parse(" 70 % "), Some(0.7));
        assert_eq!(Unit::DOLLARS.parse("−$9.13"), Some(-0.0913));
        assert_eq!(Unit::plain(3).parse("0,605"), Some(0.605));
        assert_eq!(Unit::COUNT.parse("10,000"), Some(10_000.0));
        for nonsense in ["", "NaN", "inf", "1,2,3", "ten"] {
            assert_eq!(Unit::COUNT.parse(nonsense), None);
        }
    }
}

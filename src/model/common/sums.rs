//! Running totals and guarded ratios.

/// Running totals, starting with 0: element `k` is the sum of the first `k` values.
pub fn prefix_sums(values: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let mut total = 0.0;
    let totals = values.into_iter().map(|value| {
        total += value;
        total
    });
    std::iter::once(0.0).chain(totals).collect()
}

/// `part / whole`, or `None` where there is no whole to take a part of.
pub fn ratio(part: f64, whole: f64) -> Option<f64> {
    (whole > 0.0).then(|| part / whole)
}

/// Moves one sample's means to those of it and another together, of which the other is `share`.
pub fn pool(means: &mut [f64], other: &[f64], share: f64) {
    for (mean, other) in means.iter_mut().zip(other) {
        *mean = *mean * (1.0 - share) + other * share;
    }
}

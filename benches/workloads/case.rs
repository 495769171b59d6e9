//! The named arrays that a baseline wrote; `benches/harness.py` has the format.

use goodhart::model::common::features::Features;
use std::collections::BTreeMap;

pub struct Case(BTreeMap<String, Vec<f64>>);

impl Case {
    pub fn read(mut bytes: &[u8]) -> Option<Self> {
        let mut arrays = BTreeMap::new();
        while let Some(end) = bytes.iter().position(|&byte| byte == b'\n') {
            let (name, length) = str::from_utf8(&bytes[..end]).ok()?.split_once(' ')?;
            let numbers;
            (numbers, bytes) =
                bytes[end + 1..].split_at_checked(8 * length.parse::<usize>().ok()?)?;
            let numbers = numbers.as_chunks().0.iter().copied();
            arrays.insert(name.into(), numbers.map(f64::from_le_bytes).collect());
        }
        Some(Self(arrays))
    }

    /// Row by row.
    pub fn array(&self, name: &str) -> &[f64] {
        (self.0.get(name)).unwrap_or_else(|| panic!("the baseline wrote no `{name}`"))
    }

    /// Which entries are positive.
    pub fn flags(&self, name: &str) -> Vec<bool> {
        self.array(name).iter().map(|&value| value > 0.0).collect()
    }

    /// From an array with one row for each feature.
    pub fn features(&self, name: &str, width: usize) -> Features {
        let values = self.array(name);
        let people = values.len() / width;
        Features::from_fn(people, width, |person, row| values[row * people + person])
    }
}

/// `count` values from `first` to `last`, with the digits of NumPy's function of this name.
pub fn linspace(first: f64, last: f64, count: usize) -> Vec<f64> {
    let step = (last - first) / (count - 1) as f64;
    let inner = (0..count - 1).map(|index| index as f64 * step + first);
    inner.chain([last]).collect()
}

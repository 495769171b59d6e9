//! What a workload is, and how its results are checked.

use crate::case::Case;
use std::hint::black_box;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen::prelude::wasm_bindgen;

/// The baseline's name, and the set-up, which is not timed.
pub type Workload = (&'static str, fn(&Case) -> Work);

/// Does the work once and, if asked, lists its results.
pub struct Work(Box<dyn FnMut(bool) -> Vec<f64>>);

impl Work {
    /// Only `timed` is timed. `results` lists its numbers in the order of the baseline's.
    pub fn new<T>(
        mut timed: impl FnMut() -> T + 'static,
        results: impl Fn(T) -> Vec<f64> + 'static,
    ) -> Self {
        Self(Box::new(move |listed| {
            let outcome = black_box(timed());
            if listed { results(outcome) } else { Vec::new() }
        }))
    }
}

#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub struct Trial {
    work: Work,
    case: Case,
}

impl Trial {
    pub fn new(work: Work, case: Case) -> Self {
        Self { work, case }
    }
}

#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
impl Trial {
    pub fn run(&mut self, times: usize) {
        for _ in 0..times {
            self.work.0(false);
        }
    }

    /// Compares our results with the baseline's, and gives a digest of their bits (after FNV-1a).
    pub fn check(&mut self) -> Result<String, String> {
        let ours = self.work.0(true);
        let (expected, tolerance) = (self.case.array("expected"), self.case.array("tolerance"));
        if ours.len() != expected.len() {
            return Err(format!("{} results, not {}", ours.len(), expected.len()));
        }
        let agrees = |index: usize| (ours[index] - expected[index]).abs() <= tolerance[index];
        if let Some(index) = (0..ours.len()).find(|&index| !agrees(index)) {
            let (ours, expected) = (ours[index], expected[index]);
            return Err(format!("result {index} is {ours}, not {expected}"));
        }
        let bytes = ours.iter().flat_map(|value| value.to_le_bytes());
        let mix = |digest: u64, byte| (digest ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Ok(format!("{:016x}", bytes.fold(0xcbf2_9ce4_8422_2325, mix)))
    }
}

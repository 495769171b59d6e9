//! Our side of the benchmark: for each baseline in `benches/<lab>.py`, the same work done by the
//! functions that the views call. `scripts/bench` runs it in Chromium, and natively on request.

mod case;
mod workload;

mod improvement;
mod retraining;
mod thresholds;
mod transfer;

use workload::{Trial, Workload};

const LABS: &[(&str, &[Workload])] = &[
    ("improvement", improvement::WORKLOADS),
    ("retraining", retraining::WORKLOADS),
    ("thresholds", thresholds::WORKLOADS),
    ("transfer", transfer::WORKLOADS),
];

/// Sets up a workload, untimed, on the file that its baseline wrote.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen::prelude::wasm_bindgen)]
pub fn prepare(lab: &str, workload: &str, case: &[u8]) -> Result<Trial, String> {
    let (_, set_up) = (LABS.iter().filter(|(name, _)| *name == lab))
        .flat_map(|(_, workloads)| *workloads)
        .find(|(name, _)| *name == workload)
        .ok_or("no Rust workload has this name")?;
    let case = case::Case::read(case).ok_or("the baseline's file is damaged")?;
    Ok(Trial::new(set_up(&case), case))
}

#[cfg(target_arch = "wasm32")]
fn main() {
    console_error_panic_hook::set_once();
}

/// Prints the median time, and the digest of the checked results, as JSON.
#[cfg(not(target_arch = "wasm32"))]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    const RUNS: usize = 21;
    let [_, lab, workload, file] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: workloads LAB WORKLOAD FILE".into());
    };
    let mut trial = prepare(lab, workload, &std::fs::read(file)?)?;
    let digest = trial.check()?;
    let mut times = [(); RUNS].map(|()| {
        let start = std::time::Instant::now();
        trial.run(1);
        start.elapsed()
    });
    times.sort();
    let milliseconds = 1e3 * times[RUNS / 2].as_secs_f64();
    println!(r#"{{"milliseconds": {milliseconds}, "digest": "{digest}"}}"#);
    Ok(())
}

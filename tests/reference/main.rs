//! Runs the worked cases in `REFERENCE_DIR` (default: this folder), one test per lab.
#![cfg(not(target_arch = "wasm32"))]

mod improvement;
mod retraining;
mod thresholds;
mod transfer;

use serde_json::Value;
use std::path::PathBuf;

/// Checks every case of a lab. `solve` maps a kind and an input to all that the model computes.
pub fn run(lab: &str, solve: fn(&str, &Value) -> Value) {
    let folder = std::env::var_os("REFERENCE_DIR").unwrap_or("tests/reference".into());
    let path = PathBuf::from(folder).join(format!("{lab}.json"));
    let text = std::fs::read_to_string(&path).unwrap_or_else(|e| panic!("{}: {e}", path.display()));
    let file: Value = serde_json::from_str(&text).unwrap();
    let cases = file["cases"].as_array().expect("a list of cases");
    assert!(!cases.is_empty(), "{} has no cases", path.display());
    for (index, case) in cases.iter().enumerate() {
        let kind = case["kind"].as_str().unwrap();
        let tolerance = case["tol"].as_f64().unwrap();
        let place = format!("case {index} ({kind})");
        compare(
            &solve(kind, &case["input"]),
            &case["expect"],
            tolerance,
            &place,
        );
    }
}

/// Reads one field of a case's input.
pub fn field<T: serde::de::DeserializeOwned>(input: &Value, name: &str) -> T {
    serde_json::from_value(input[name].clone()).unwrap_or_else(|e| panic!("{name}: {e}"))
}

fn compare(actual: &Value, expected: &Value, tolerance: f64, place: &str) {
    match (actual, expected) {
        (Value::Object(actual), Value::Object(expected)) => {
            for (key, value) in expected {
                let place = format!("{place}.{key}");
                let found = actual
                    .get(key)
                    .unwrap_or_else(|| panic!("{place} is not computed"));
                compare(found, value, tolerance, &place);
            }
        }
        (Value::Array(actual), Value::Array(expected)) => {
            assert_eq!(actual.len(), expected.len(), "{place}: length");
            for (index, (found, value)) in actual.iter().zip(expected).enumerate() {
                compare(found, value, tolerance, &format!("{place}[{index}]"));
            }
        }
        (Value::Number(found), Value::Number(value)) => {
            let error = (found.as_f64().unwrap() - value.as_f64().unwrap()).abs();
            assert!(error <= tolerance, "{place}: {found}, expected {value}");
        }
        _ => assert_eq!(actual, expected, "{place}"),
    }
}

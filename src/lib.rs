//! Labs on what happens to a decision rule when people respond to it.
//!
//! Each module uses only those listed before it; `docs/architecture.md` has the map.

pub mod model;

pub mod data;

pub mod plot;

pub mod scenario;

pub mod labs;

#[cfg(target_arch = "wasm32")]
pub mod app;

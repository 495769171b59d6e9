//! Labs on what happens to a decision rule when people respond to it.
//!
//! Each module uses only those listed before it; `docs/architecture.md` has the map.

pub mod model;

pub mod data;

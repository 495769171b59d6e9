//! The bundled data sets. Their credits are in `www/data/README.md`.

pub mod transrisk;
pub mod uci;

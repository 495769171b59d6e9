//! How a classifier fares on the population that it creates (Chen 2024, chapter 3).
//!
//! Every world turns into [`histogram::Histogram`]s over (score bin, label): a source, and one
//! induced by each classifier. [`bounds`] then knows nothing of the world.

pub mod bins;
pub mod bounds;
pub mod covariate_dag;
pub mod credit;
pub mod curves;
pub mod density;
pub mod histogram;
pub mod label_shift;
pub mod parity;
pub mod scorer;
pub mod shift;
pub mod strategic;
pub mod strategic_people;
pub mod survey;
pub mod target_dag;
pub mod uncertain_budget;

//! A simulator of Spark's micro-batch streaming.
//!
//! Data runs one way: scenario → engine → batch records → analysis.

pub mod analysis;
pub mod arrivals;
pub mod editing;
pub mod engine;
pub mod export;
mod json;
pub mod link;
pub mod map;
pub mod order;
pub mod playback;
pub mod presets;
mod random;
pub mod recordings;
pub mod scenario;
pub mod sheet;
pub mod spark_settings;
pub mod time;
pub mod wording;

//! One test binary, with a module for each behaviour.

mod advice;
mod arrivals;
mod damage;
mod editing;
mod editing_spark;
mod engine;
mod field;
mod limits;
mod links;
mod many_runs;
mod map;
mod playback;
mod playback_source;
mod presets;
mod recordings;
mod released;
mod runs;
mod schema;
mod spark_settings;
mod verdicts;

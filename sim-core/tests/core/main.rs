//! One test binary, with a module for each behaviour.

mod arrivals;
mod damage;
mod editing;
mod engine;
mod limits;
mod links;
mod playback;
mod runs;
mod schema;
mod verdicts;

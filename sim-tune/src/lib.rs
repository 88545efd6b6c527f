//! Tunes batch interval and workers while a simulated stream runs, and compares the tuners.

mod report;
mod request;
mod space;

pub use report::*;
pub use request::{TuneMethod, TuneRequest};

//! Tunes batch interval and workers while a simulated stream runs, and compares the tuners.

mod grid;
mod judge;
mod report;
mod request;
mod space;

pub use grid::optimum;
pub use judge::{judge, with_setting};
pub use report::*;
pub use request::{TuneMethod, TuneRequest};

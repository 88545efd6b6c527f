//! Tunes batch interval and workers while a simulated stream runs, and compares the tuners.

mod grid;
mod judge;
mod live;
mod report;
mod request;
mod space;
mod tuners;

pub use grid::optimum;
pub use judge::{judge, with_setting};
pub use live::{LiveRun, run as tune_live};
pub use report::*;
pub use request::{TuneMethod, TuneRequest};

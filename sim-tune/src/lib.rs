//! Tunes batch interval and workers while a simulated stream runs, and compares the tuners.

mod grid;
mod judge;
mod link;
mod live;
mod race;
mod reference;
mod report;
mod request;
mod space;
mod table;
mod tuners;

pub use grid::optimum;
pub use judge::{judge, with_setting};
pub use link::read_range;
pub use live::{LiveRun, run as tune_live};
pub use race::Race;
pub use report::*;
pub use request::{TuneMethod, TuneRequest};

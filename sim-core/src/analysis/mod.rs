//! What a scenario does in the long run, and why; and what one run of it did.

mod bottleneck;
mod course;
mod estimate;
mod formula;
mod growth;
mod load;
mod long_run;
mod meter;
mod reason;
mod summary;
mod verdict;
mod waiting;

pub use bottleneck::Bottleneck;
pub use summary::Summary;
pub use verdict::{Effort, Judgement, Verdict, judge};

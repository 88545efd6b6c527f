//! What a scenario does in the long run, and why; and what one run of it did.

mod advice;
mod bottleneck;
mod budget;
mod comparison;
mod course;
mod estimate;
mod formula;
mod growth;
mod load;
mod long_run;
mod luck;
mod meter;
mod reason;
mod steady;
mod summary;
mod sweep;
mod verdict;
mod waiting;

pub use advice::{Advice, Fix, Step, advise};
pub use bottleneck::Bottleneck;
pub use budget::Effort;
pub use comparison::{Comparison, Row, compare};
pub use luck::{Band, Luck, LuckReport, Percentiles};
pub use steady::Steady;
pub use summary::Summary;
pub use sweep::{Axis, Cell, MAX_CELLS, Sweep};
pub use verdict::{Judgement, Verdict, judge};

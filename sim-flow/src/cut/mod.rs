//! A valid flow as Spark's jobs and stages, and those as a scenario's.

mod planner;
mod simulation;
mod step;
mod words;

pub(crate) use simulation::{Workload, shuffle_partitions};
pub(crate) use step::Step;
pub(crate) use words::describe;
pub use words::{FlowCut, FlowJob, FlowStage};

pub(crate) const NO_STREAM: &str = "This flow has no stream, so it has nothing to simulate: its \
    jobs run once and end. Start from a Kafka, socket or rate input to simulate batches.";

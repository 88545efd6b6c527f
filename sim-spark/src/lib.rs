//! Real Spark's logs as runs, and runs as scenarios.

pub mod observed;
pub mod read;

//! Real Spark's logs as runs, and runs as scenarios.

pub mod fit;
pub mod observed;
pub mod read;

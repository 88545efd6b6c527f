//! A simulator of Spark's micro-batch streaming.
//!
//! Data runs one way: scenario → engine → batch records → analysis.

pub mod time;

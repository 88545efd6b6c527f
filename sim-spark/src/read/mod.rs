//! From the bytes of Spark's files to an [`Import`](crate::observed::Import).

mod error;

pub use error::ReadError;

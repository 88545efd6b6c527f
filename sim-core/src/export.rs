//! Results in forms that other programs read.

use std::io::{self, Write};

use crate::engine::Batch;
use crate::time::seconds;

/// Completed batches as CSV, written one at a time so that a long run needs no memory.
pub struct BatchCsv<W>(W);

impl<W: Write> BatchCsv<W> {
    /// Writes the header.
    pub fn new(mut out: W) -> io::Result<Self> {
        out.write_all(
            b"batch,batch_time_s,records,scheduling_delay_s,processing_time_s,total_delay_s,source_lag\n",
        )?;
        Ok(Self(out))
    }

    /// Batches are numbered from 1.
    pub fn add(&mut self, number: usize, batch: &Batch) -> io::Result<()> {
        writeln!(
            self.0,
            "{number},{},{},{},{},{},{}",
            seconds(batch.time),
            batch.records,
            seconds(batch.scheduling_delay()),
            seconds(batch.processing_time()),
            seconds(batch.total_delay()),
            batch.source_lag,
        )
    }

    pub fn into_inner(self) -> W {
        self.0
    }
}

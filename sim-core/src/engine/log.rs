//! The record of batches. It lives outside the engine, so that snapshots stay small however long
//! the queue grows: the queue is a range of this log.

use std::collections::VecDeque;

use crate::time::{Micros, NEVER, seconds};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Batch {
    /// When it was cut.
    pub time: Micros,
    /// When its first job started, or [`NEVER`].
    pub start: Micros,
    /// When its last job ended, or [`NEVER`].
    pub end: Micros,
    pub records: u64,
    /// Records left at the source when it was cut.
    pub source_lag: u64,
    /// The seconds that its records had waited by then, on average.
    pub collecting: f32,
    /// The cap on the input then, in records per second; infinite if there was none.
    pub rate_limit: f32,
}

impl Batch {
    pub fn is_finished(&self) -> bool {
        self.end != NEVER
    }

    pub fn scheduling_delay(&self) -> Micros {
        self.start.saturating_sub(self.time)
    }

    pub fn processing_time(&self) -> Micros {
        self.end - self.start
    }

    pub fn total_delay(&self) -> Micros {
        self.end.saturating_sub(self.time)
    }

    /// From a record's arrival to the batch's end, on average, in seconds.
    pub fn latency(&self) -> f64 {
        f64::from(self.collecting) + seconds(self.total_delay())
    }
}

/// Small enough that a short run wastes little, and growing never copies.
const CHUNK: usize = 1024;

/// Batches by index, from 0. An engine that replays a stretch writes what is there already.
#[derive(Clone, Default)]
pub struct BatchLog {
    chunks: VecDeque<Vec<Batch>>,
    forgotten_chunks: usize,
    len: usize,
}

impl BatchLog {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline]
    pub fn get(&self, index: usize) -> &Batch {
        &self.chunks[index / CHUNK - self.forgotten_chunks][index % CHUNK]
    }

    /// Batches from `index` on, as far as they lie side by side.
    pub(super) fn run_from(&self, index: usize) -> &[Batch] {
        &self.chunks[index / CHUNK - self.forgotten_chunks][index % CHUNK..]
    }

    pub fn iter(&self) -> impl Iterator<Item = &Batch> {
        self.chunks.iter().flatten()
    }

    #[inline]
    pub(super) fn get_mut(&mut self, index: usize) -> &mut Batch {
        &mut self.chunks[index / CHUNK - self.forgotten_chunks][index % CHUNK]
    }

    #[inline(always)]
    pub(super) fn record(&mut self, index: usize, batch: Batch) {
        if index < self.len {
            return;
        }
        if index.is_multiple_of(CHUNK) {
            self.add_chunk();
        }
        if let Some(chunk) = self.chunks.back_mut() {
            chunk.push(batch);
        }
        self.len += 1;
    }

    #[cold]
    fn add_chunk(&mut self) {
        self.chunks.push_back(Vec::with_capacity(CHUNK));
    }

    /// Frees batches that nobody will ask for again.
    pub(crate) fn forget_before(&mut self, index: usize) {
        while self.forgotten_chunks < index / CHUNK {
            self.chunks.pop_front();
            self.forgotten_chunks += 1;
        }
    }
}

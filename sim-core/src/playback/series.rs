//! The figures that each batch has, and what is kept to summarise them quickly.

use std::ops::Range;

use super::pyramid::{Pyramid, Spread, push_sparingly};
use crate::engine::{BatchLog, Progress};
use crate::time::{Micros, seconds};

/// Batches between two entries of [`Summaries::all_ended_by`].
const BLOCK: usize = 64;

/// Times are in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Series {
    /// Records per second, over the time since the batch before.
    InputRate,
    GenerationInterval,
    /// The batches that wait once this one has been cut.
    Queue,
    SchedulingDelay,
    StartTime,
    ProcessingTime,
    TotalDelay,
}

impl Series {
    pub const ALL: [Self; 7] = [
        Self::InputRate,
        Self::GenerationInterval,
        Self::Queue,
        Self::SchedulingDelay,
        Self::StartTime,
        Self::ProcessingTime,
        Self::TotalDelay,
    ];

    pub(super) fn needs_end(self) -> bool {
        matches!(self, Self::ProcessingTime | Self::TotalDelay)
    }

    fn value(self, log: &BatchLog, queue: &[u32], index: usize) -> f64 {
        let batch = log.get(index);
        let interval = || seconds(batch.time - opening(log, index));
        match self {
            // Spark too reports no rate for a trigger at the very start.
            Self::InputRate if interval() == 0.0 => 0.0,
            Self::InputRate => batch.records as f64 / interval(),
            Self::GenerationInterval => interval(),
            Self::Queue => queue[index].into(),
            Self::SchedulingDelay => seconds(batch.scheduling_delay()),
            Self::StartTime => seconds(batch.start),
            Self::ProcessingTime => seconds(batch.processing_time()),
            Self::TotalDelay => seconds(batch.total_delay()),
        }
    }
}

/// When the batch at `index` began to collect.
pub(super) fn opening(log: &BatchLog, index: usize) -> Micros {
    index
        .checked_sub(1)
        .map_or(0, |previous| log.get(previous).time)
}

#[derive(Default)]
pub(super) struct Summaries {
    pyramids: [Pyramid; Series::ALL.len()],
    queue: Vec<u32>,
    /// The latest end among the batches up to each block's last. Unlike the ends themselves it only rises, and so can be searched.
    all_ended_by: Vec<Micros>,
}

impl Summaries {
    /// Takes in what an engine has logged. All that happens before `complete_before` has happened.
    pub fn extend(&mut self, log: &BatchLog, progress: Progress, complete_before: Micros) {
        let mut started = self
            .queue
            .last()
            .map_or(0, |&waiting| self.queue.len() - waiting as usize);
        for index in (self.queue.len()..progress.cut)
            .take_while(|&index| log.get(index).time < complete_before)
        {
            while started <= index && log.get(started).start <= log.get(index).time {
                started += 1;
            }
            push_sparingly(&mut self.queue, (index + 1 - started) as u32);
        }
        for block in self.all_ended_by.len()..progress.settled / BLOCK {
            let ends = (block * BLOCK..(block + 1) * BLOCK).map(|index| log.get(index).end);
            let latest = ends.fold(self.all_ended_by.last().copied().unwrap_or(0), Micros::max);
            push_sparingly(&mut self.all_ended_by, latest);
        }
        for series in Series::ALL {
            let known = self.known(series, progress);
            self.pyramids[series as usize]
                .extend(known, |index| series.value(log, &self.queue, index));
        }
    }

    /// How many batches, from the first on, have this figure.
    pub fn known(&self, series: Series, progress: Progress) -> usize {
        match series {
            Series::InputRate | Series::GenerationInterval => progress.cut,
            Series::Queue => progress.cut.min(self.queue.len()),
            Series::SchedulingDelay | Series::StartTime => progress.started,
            Series::ProcessingTime | Series::TotalDelay => progress.settled,
        }
    }

    pub fn value(&self, log: &BatchLog, series: Series, index: usize) -> f64 {
        series.value(log, &self.queue, index)
    }

    pub fn spread(&self, log: &BatchLog, series: Series, range: Range<usize>) -> Option<Spread> {
        self.pyramids[series as usize].spread(range, |index| self.value(log, series, index))
    }

    /// How many batches from the first on had all ended by `time`, of the first `settled`.
    pub fn settled_by(&self, log: &BatchLog, time: Micros, settled: usize) -> usize {
        let from = self.all_ended_by.partition_point(|&end| end <= time) * BLOCK;
        (from..settled)
            .find(|&index| log.get(index).end > time)
            .unwrap_or(settled)
    }

    pub fn bytes(&self) -> usize {
        self.pyramids.iter().map(Pyramid::bytes).sum::<usize>()
            + self.queue.capacity() * size_of::<u32>()
            + self.all_ended_by.capacity() * size_of::<Micros>()
    }
}

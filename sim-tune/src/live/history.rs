//! What a finished run looked like from outside.

use sim_core::engine::Batch;
use sim_core::time::{Micros, NEVER, micros, seconds};

use super::stream::Stream;
use crate::TuneSample;

const MOST_SAMPLES: usize = 1_500;

pub fn series(stream: &Stream) -> Vec<TuneSample> {
    let mut finished: Vec<_> = stream
        .batches()
        .iter()
        .filter(|batch| batch.is_finished())
        .collect();
    // No record feels an empty batch's latency.
    if finished.iter().any(|batch| batch.records > 0) {
        finished.retain(|batch| batch.records > 0);
    }
    finished.sort_by_key(|batch| batch.end);
    let headcounts = stream.headcounts();
    let sample = |batches: &[&Batch]| {
        let last = batches[batches.len() - 1];
        let (_, workers) =
            headcounts[headcounts.partition_point(|&(from, _)| from <= last.end) - 1];
        TuneSample {
            time: seconds(last.end),
            bi: stream.bi_at(last.end),
            workers,
            latency: batches.iter().map(|batch| batch.latency()).sum::<f64>()
                / batches.len() as f64,
        }
    };
    finished
        .chunks(finished.len().div_ceil(MOST_SAMPLES).max(1))
        .map(sample)
        .collect()
}

pub fn unstable_seconds(stream: &Stream) -> f64 {
    let log = stream.batches();
    let (mut total, mut counted_until): (Micros, Micros) = (0, 0);
    for (index, batch) in log.iter().enumerate() {
        let next = if index + 1 < log.len() {
            log.get(index + 1).time
        } else {
            NEVER
        };
        let due = match micros(stream.bi_at(batch.time)) {
            bi if bi > 0 && stream.is_structured() => batch.time + bi,
            _ => next,
        };
        let (from, to) = match batch.source_lag > batch.records {
            true => (batch.time, batch.end.max(next)),
            false => (due, batch.end),
        };
        let to = to.min(stream.now());
        total += to.saturating_sub(from.max(counted_until));
        counted_until = counted_until.max(to);
    }
    seconds(total)
}

pub fn worker_seconds(stream: &Stream) -> f64 {
    let headcounts = stream.headcounts();
    let ends = headcounts
        .iter()
        .skip(1)
        .map(|&(from, _)| from)
        .chain([stream.now()]);
    let spells = headcounts.iter().zip(ends);
    spells
        .map(|(&(from, workers), to)| f64::from(workers) * seconds(to - from))
        .sum()
}

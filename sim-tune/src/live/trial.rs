//! Trying one setting on a running stream: drain, apply, settle, measure.

use sim_core::engine::Batch;
use sim_core::time::{Micros, micros, seconds};

use super::stream::Stream;
use crate::space::Space;
use crate::tuners::{Listener, Reading};
use crate::{TuneMeasurement, TuneRole, TuneSetting};

/// How long a setting is watched.
struct Look {
    /// Batches. Between the two, it ends once their mean is known to [`PRECISION`].
    fewest: usize,
    most: usize,
    /// The batches that may pile up before the interval is lengthened again.
    queue: usize,
}

const SHORT_LOOK: Look = Look {
    fewest: 4,
    most: 16,
    queue: 3,
};
const LONG_LOOK: Look = Look {
    fewest: 40,
    most: 160,
    queue: 10,
};
const PRECISION: f64 = 0.04;
/// A load at which there is no need to look further.
const HOPELESS: f64 = 2.0;
/// Input counts as left behind once this much more arrives than is read.
const UNREAD: f64 = 1.02;
/// How many of the longest intervals to wait for a batch to end.
const PATIENCE: f64 = 10.0;
const MOST_TIME_OUTS: u32 = 6;
const DRAIN_ROUNDS: usize = 6;

pub struct Trials<'a> {
    stream: &'a mut Stream,
    space: &'a Space,
    /// Those of the last setting that kept up.
    safe_workers: u32,
    /// Measurements in a row that saw no batch. Each doubles the patience, since the batch in the
    /// way may be one huge backlog.
    time_outs: u32,
}

/// A completed batch that counts. Times are seconds.
struct Seen {
    /// Since the batch before it.
    gap: f64,
    /// The time that it had to finish in.
    allowed: f64,
    processing: f64,
    records: f64,
    arrived: f64,
}

impl Listener for Trials<'_> {
    fn measure(&mut self, setting: TuneSetting, role: TuneRole) -> Option<Reading> {
        self.drain(setting)?;
        let from = self.stream.now();
        self.settle(setting)?;
        let look = if role == TuneRole::Rest {
            LONG_LOOK
        } else {
            SHORT_LOOK
        };
        let seen = self.watch(setting, &look)?;
        let reading = self.read(setting, role, from, &seen);
        let stuck = seen.is_empty() && !reading.keeps_up;
        self.time_outs = if stuck {
            (self.time_outs + 1).min(MOST_TIME_OUTS)
        } else {
            0
        };
        if reading.keeps_up {
            self.safe_workers = setting.workers;
        }
        Some(reading)
    }
}

impl<'a> Trials<'a> {
    pub fn new(stream: &'a mut Stream, space: &'a Space) -> Self {
        Self {
            stream,
            space,
            safe_workers: space.start.workers,
            time_outs: 0,
        }
    }

    fn is_behind(&self) -> bool {
        // A structured query has no queue: its backlog goes into one long batch.
        let overran = |batch: &Batch| {
            self.stream.is_structured()
                && seconds(batch.processing_time()) > HOPELESS * self.stream.setting().bi
        };
        let left_input = |batch: &Batch| batch.source_lag > batch.records / 2;
        self.stream.unfinished() > 1
            || self
                .stream
                .last_finished()
                .is_some_and(|batch| overran(batch) || left_input(batch))
    }

    /// Works off a backlog with ever longer intervals, which spend less on each batch's fixed costs.
    fn drain(&mut self, next: TuneSetting) -> Option<()> {
        for _ in 0..DRAIN_ROUNDS {
            if !self.is_behind() {
                break;
            }
            let now = self.stream.setting();
            let roomy = TuneSetting {
                bi: self.space.interval((2.0 * now.bi).max(next.bi)),
                workers: now.workers.max(next.workers).max(self.safe_workers),
            };
            self.stream.apply(roomy)?;
            let until = self.stream.now() + micros(3.0 * roomy.bi);
            while self.is_behind() && self.stream.now() < until {
                self.stream.step(until)?;
            }
        }
        Some(())
    }

    /// New workers start before the interval shrinks, or a queue would form while they do.
    fn settle(&mut self, setting: TuneSetting) -> Option<()> {
        let now = self.stream.setting();
        let start_up = self.stream.start_up();
        if setting.workers > self.stream.progress().workers && start_up > 0 {
            self.stream.apply(TuneSetting {
                bi: now.bi.max(setting.bi),
                ..setting
            })?;
            let ready = self.stream.now() + start_up;
            while self.stream.progress().workers < setting.workers && self.stream.now() < ready {
                self.stream.step(ready)?;
            }
        }
        self.stream.apply(setting)
    }

    fn watch(&mut self, setting: TuneSetting, look: &Look) -> Option<Vec<Seen>> {
        let since = self.stream.now();
        let before = self.stream.progress();
        let mut longest_queue = self.stream.unfinished().max(1) + look.queue;
        let (mut next, mut seen) = (before.settled, Vec::new());
        // The last batch that can count, once the interval has been lengthened.
        let mut last = usize::MAX;
        let mut deadline = since + self.patience();
        while self.stream.now() < deadline {
            self.stream.step(deadline)?;
            let progress = self.stream.progress();
            while next < progress.settled {
                seen.extend(self.counted(next, setting, since));
                if next >= last || is_enough(&seen, look) {
                    return Some(seen);
                }
                next += 1;
                deadline = self.stream.now() + self.patience();
            }
            if self.stream.unfinished() > longest_queue {
                let longer = self.space.interval(4.0 * self.stream.setting().bi);
                if longer > setting.bi {
                    last = last.min(progress.cut - 1);
                }
                longest_queue += 1;
                self.stream.apply(TuneSetting {
                    bi: longer,
                    ..setting
                })?;
            }
        }
        Some(seen)
    }

    fn patience(&self) -> Micros {
        micros(
            PATIENCE
                * self.space.bi.1.max(self.stream.longest_slide())
                * f64::from(1 << self.time_outs),
        )
    }

    /// A batch counts if it was collected at this interval and run wholly by these workers.
    fn counted(&self, index: usize, setting: TuneSetting, since: Micros) -> Option<Seen> {
        let log = self.stream.batches();
        let (before, batch) = (log.get(index.checked_sub(1)?), log.get(index));
        let gap = batch.time - before.time;
        let structured = self.stream.is_structured();
        let settled = match structured {
            true => before.time >= since,
            false => {
                batch.start >= since
                    && (gap == micros(setting.bi) || self.space.bi.0 == self.space.bi.1)
            }
        };
        settled.then(|| Seen {
            gap: seconds(gap),
            allowed: if structured { setting.bi } else { seconds(gap) },
            processing: seconds(batch.processing_time()),
            records: batch.records as f64,
            arrived: (batch.records + batch.source_lag).saturating_sub(before.source_lag) as f64,
        })
    }

    fn read(&self, setting: TuneSetting, role: TuneRole, from: Micros, seen: &[Seen]) -> Reading {
        let total = |part: fn(&Seen) -> f64| seen.iter().map(part).sum::<f64>();
        let (rate, processing_time, latency, load) = if seen.is_empty() {
            let stuck = self.stream.unfinished() > 0;
            let waited = if stuck {
                PATIENCE * self.space.bi.1
            } else {
                0.0
            };
            (0.0, waited, setting.bi / 2.0 + waited, waited / setting.bi)
        } else {
            let busy = total(|batch| batch.processing) / total(|batch| batch.allowed);
            let records = total(|batch| batch.records);
            let unread = total(|batch| batch.arrived) / records.max(1.0);
            // A record waits half an interval for its batch. Time in the queue is left out.
            let felt = |batch: &Seen| batch.allowed / 2.0 + batch.processing;
            let weight = |batch: &Seen| if records > 0.0 { batch.records } else { 1.0 };
            (
                total(|batch| batch.arrived) / total(|batch| batch.gap).max(1e-6),
                total(|batch| batch.processing) / seen.len() as f64,
                seen.iter()
                    .map(|batch| weight(batch) * felt(batch))
                    .sum::<f64>()
                    / seen.iter().map(weight).sum::<f64>(),
                if unread > UNREAD {
                    unread * busy.max(1.0)
                } else {
                    busy
                },
            )
        };
        Reading {
            spread: spread(seen),
            measurement: TuneMeasurement {
                bi: setting.bi,
                workers: setting.workers,
                role,
                from: seconds(from),
                to: seconds(self.stream.now()),
                batches: seen.len() as u32,
                rate,
                processing_time,
                latency,
                load,
                keeps_up: load <= 1.0,
            },
        }
    }
}

fn is_enough(seen: &[Seen], look: &Look) -> bool {
    let count = seen.len();
    let hopeless = |batch: &Seen| batch.processing > HOPELESS * batch.allowed;
    count >= look.most
        || (count >= look.fewest && spread(seen) <= PRECISION * (count as f64).sqrt())
        || (count >= 2 && seen.iter().all(hopeless))
}

/// The standard deviation of the processing times, over their mean.
fn spread(seen: &[Seen]) -> f64 {
    let mean = seen.iter().map(|batch| batch.processing).sum::<f64>() / seen.len() as f64;
    if seen.len() < 2 || mean == 0.0 {
        return 0.0;
    }
    let squares = seen
        .iter()
        .map(|batch| (batch.processing - mean) * (batch.processing - mean));
    (squares.sum::<f64>() / (seen.len() - 1) as f64).sqrt() / mean
}

//! Capacity, measured: how long the cluster takes over a batch when it is never short of them.

use std::ops::Add;

use super::budget::Budget;
use super::estimate::{Blocks, Estimate, FEWEST_BLOCKS};
use super::long_run::LongRun;
use crate::engine::{BatchLog, Engine, Happening, Observer};
use crate::scenario::Problem;
use crate::scenario::bounded::ConJobs;
use crate::time::{Micros, NEVER, micros, seconds};

/// More places than this only lengthen the measurement: their effect follows by division.
const MOST_PLACES: u32 = 512;

/// What one batch asks of the cluster, on average. Times are seconds.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Demand {
    /// Between one batch's end and the next, when there is always one waiting.
    pub pace: f64,
    pub pace_error: f64,
    /// Between batches in the real run: longer than bi where windows skip ticks.
    pub interval: f64,
    /// For which its jobs hold their places.
    pub job_time: f64,
    /// For which its tasks hold their slots.
    pub slot_time: f64,
    pub tasks: f64,
    /// Whether the error came down far enough within the budget.
    pub settled: bool,
}

/// Times are microseconds.
#[derive(Clone, Copy, Default)]
struct Sums {
    elapsed: f64,
    job_time: f64,
    slot_time: f64,
    /// As `slot_time`, but counted as it passes rather than when tasks end.
    busy: f64,
    tasks: f64,
    records: f64,
}

impl Add for Sums {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            elapsed: self.elapsed + other.elapsed,
            job_time: self.job_time + other.job_time,
            slot_time: self.slot_time + other.slot_time,
            busy: self.busy + other.busy,
            tasks: self.tasks + other.tasks,
            records: self.records + other.records,
        }
    }
}

struct Meter {
    blocks: Blocks<Sums>,
    now: Micros,
    running: f64,
}

impl Observer for Meter {
    #[inline]
    fn see(&mut self, at: Micros, happening: Happening) {
        let sums = &mut self.blocks.open;
        if at > self.now {
            let passed = (at - std::mem::replace(&mut self.now, at)) as f64;
            sums.elapsed += passed;
            sums.busy += passed * self.running;
        }
        match happening {
            Happening::TaskStarted(_) => self.running += 1.0,
            Happening::TaskEnded(task, _) => {
                self.running -= 1.0;
                sums.tasks += 1.0;
                sums.slot_time += (at - task.start) as f64;
            }
            Happening::JobFinished { start, .. } => sums.job_time += (at - start) as f64,
            Happening::BatchFinished { records, .. } => {
                sums.records += records as f64;
                self.blocks.end_batch();
            }
            _ => {}
        }
    }
}

/// `interval` is the time that one batch's input takes to arrive, if the ticks do not say so.
pub(super) fn measure(
    long_run: &LongRun,
    interval: Option<f64>,
    budget: &mut Budget,
) -> Result<Demand, Problem> {
    let places = long_run.scenario.places().min(MOST_PLACES);
    let flooded = long_run.changed(|scenario| {
        scenario.con_jobs = ConJobs::clamped(places);
        scenario.source.backpressure = None;
        scenario.source.retention = None;
        scenario.dynamic_allocation = None;
        scenario.workers.memory_limit = false;
    });
    let plan = flooded.plan(flooded.is_structured())?;
    let (places, cycle) = (u64::from(places), flooded.cycle());
    let blocks = Blocks::new(
        places.next_multiple_of(cycle),
        2 * places + flooded.window_fill(),
    );
    let mut meter = Meter {
        blocks,
        now: 0,
        running: 0.0,
    };
    let (mut engine, mut log) = (Engine::new(&plan), BatchLog::default());
    let (fair_sample, mut checked) = (flooded.fair_sample(), 0);
    loop {
        let before = engine.progress();
        let slice = (before.work / 8).clamp(32, 4_096);
        let over = engine.run_flooded(&plan, &mut log, &mut meter, slice);
        budget.spend(engine.progress().work - before.work);
        let gives_up = over || budget.left() == 0;
        if gives_up || meter.blocks.batches() > checked {
            checked = meter.blocks.batches();
            let last = log
                .len()
                .checked_sub(1)
                .map(|last| seconds(log.get(last).time) / log.len() as f64);
            let mut demand = meter.demand(long_run, interval.or(last).unwrap_or(long_run.bi()));
            // One period of a trace is all there is to know about it, bar its costs' luck.
            let fewest = if flooded.is_random() {
                2 * FEWEST_BLOCKS
            } else if cycle > 100 {
                3
            } else {
                FEWEST_BLOCKS
            };
            let enough = meter.blocks.full.len() >= fewest && checked >= fair_sample;
            demand.settled = enough
                && demand.pace_error / demand.interval
                    <= budget.load_error(demand.pace / demand.interval);
            if over && engine.halt().is_none() && meter.blocks.full.is_empty() {
                // Work that outlasts the clock itself.
                return Ok(Demand {
                    pace: seconds(NEVER),
                    job_time: seconds(NEVER),
                    pace_error: 0.0,
                    settled: true,
                    ..demand
                });
            }
            if demand.settled || gives_up {
                return Ok(demand);
            }
        }
        log.forget_before(before.settled.saturating_sub(1));
    }
}

impl Meter {
    fn demand(&self, long_run: &LongRun, interval: f64) -> Demand {
        let scenario = &long_run.scenario;
        let (total, batches) = self.blocks.total();
        let launch = micros(scenario.overheads().launch.get()) as f64;
        let (places, slots) = (f64::from(scenario.places()), f64::from(scenario.slots()));
        // A resource that is never idle sets the pace exactly, with no noise from who waited for it.
        let is_full =
            |busy: f64| places > 1.0 && total.elapsed > 0.0 && busy > 0.995 * total.elapsed;
        let pace_of = |sums: &Sums| match () {
            () if long_run.is_structured() => sums.elapsed,
            () if is_full(total.tasks * launch) => sums.tasks * launch,
            () if is_full(total.busy / slots) => sums.slot_time / slots * (total.elapsed * slots / total.busy),
            () => sums.job_time / places,
        } / 1e6;
        let per_batch = |sum: f64| sum / batches.max(1) as f64;
        let paces = self.blocks.series(pace_of);
        let pace = match paces.len() {
            0 => Estimate {
                mean: per_batch(pace_of(&total)),
                error: f64::INFINITY,
            },
            1..FEWEST_BLOCKS => Estimate::of(&paces),
            _ if !long_run.has_random_arrivals() || long_run.is_structured() => {
                Estimate::of(&paces)
            }
            _ => Estimate::controlled(
                &paces,
                &self.blocks.series(|sums| sums.records),
                long_run.rate * interval,
            ),
        };
        let correction = if pace.mean > 0.0 {
            pace.mean / per_batch(pace_of(&total))
        } else {
            1.0
        };
        Demand {
            pace: pace.mean,
            pace_error: pace.error,
            interval,
            job_time: per_batch(total.job_time) / 1e6 * correction,
            slot_time: per_batch(total.slot_time) / 1e6 * correction,
            tasks: per_batch(total.tasks),
            settled: false,
        }
    }
}

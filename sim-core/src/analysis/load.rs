//! Offered demand over capacity, at the tightest resource.

use super::budget::Budget;
use super::formula;
use super::long_run::LongRun;
use super::meter::{Demand, measure};
use crate::engine::whole;
use crate::scenario::bounded::{ConJobs, RecordLimit, Seconds, WorkerCount};
use crate::scenario::{Cost, EngineKind, NoOverhead, Overhead, Problem, Scenario, Stage};
use crate::time::{micros, seconds};

#[derive(Clone, Copy, Debug)]
pub(super) struct Load {
    /// Infinite if there is no capacity.
    pub value: f64,
    pub error: f64,
    pub limit: Limit,
    pub demand: Demand,
}

/// What the load is measured against.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Limit {
    NoSlots,
    /// The pace at which batches get done.
    Cluster,
    /// The same, where backpressure keeps batches from overlapping.
    Backpressure,
    /// The records per second that the cap lets in.
    RateCap(f64),
    /// Structured batches of this many records.
    BatchSize(u64),
    /// Structured batches so large that only the cost per record counts.
    PerRecord,
}

impl Load {
    /// None if there is no capacity. Sums of microseconds leave digits far below what is known.
    pub(super) fn rounded(&self) -> Option<f64> {
        Some((self.value * 1e6).round() / 1e6).filter(|load| load.is_finite())
    }

    fn new(demand: Demand, limit: Limit) -> Self {
        Self {
            value: demand.pace / demand.interval,
            error: demand.pace_error / demand.interval,
            limit,
            demand,
        }
    }
}

pub(super) fn of(long_run: &LongRun, budget: &mut Budget) -> Result<Load, Problem> {
    let scenario = &long_run.scenario;
    if scenario.slots() == 0 {
        let demand = Demand {
            settled: true,
            ..Demand::default()
        };
        return Ok(Load {
            value: f64::INFINITY,
            error: 0.0,
            limit: Limit::NoSlots,
            demand,
        });
    }
    if long_run.is_structured() {
        return structured(long_run, budget);
    }
    let cap = rate_cap(scenario);
    let capped = cap.map_or(0.0, |cap| {
        if long_run.rate > 0.0 {
            long_run.rate / cap
        } else {
            0.0
        }
    });
    // The cluster is asked for all that is offered, whether or not a cap holds part of it back.
    let mut offered = long_run.clone();
    offered.scenario.source.max_rate.take_if(|_| capped >= 0.99);
    let mut limit = Limit::Cluster;
    // The estimator aims at a processing time of one interval, however many batches could overlap.
    let throttles = scenario
        .source
        .backpressure
        .is_some_and(|gains| gains.min_rate.get() < long_run.rate);
    if throttles && scenario.engine == EngineKind::Dstream {
        offered.scenario.con_jobs =
            ConJobs::clamped(scenario.places().min(scenario.jobs.len() as u32));
        limit = Limit::Backpressure;
    }
    let demand = match formula::demand(&offered) {
        Some(demand) => demand,
        None => measure(&offered, None, budget)?,
    };
    let load = Load::new(demand, limit);
    Ok(match cap {
        Some(cap) if capped > load.value => Load {
            value: capped,
            error: 0.0,
            limit: Limit::RateCap(cap),
            demand,
        },
        _ => load,
    })
}

/// The records per second that `maxRate` lets in, after rounding down for each batch or block.
pub(super) fn rate_cap(scenario: &Scenario) -> Option<f64> {
    let cap = scenario
        .source
        .max_rate
        .filter(|_| scenario.engine == EngineKind::Dstream)?;
    let interval = if scenario.receivers() > 0 {
        scenario.source.block_interval.get()
    } else {
        scenario.bi.get()
    };
    let interval = seconds(micros(interval));
    Some(whole(cap.get() * interval) as f64 / interval)
}

fn structured(long_run: &LongRun, budget: &mut Budget) -> Result<Load, Problem> {
    if let Some(cap) = long_run.scenario.source.max_records_per_batch {
        return at_batch_size(long_run, cap.get(), budget);
    }
    let stages = || {
        long_run
            .scenario
            .jobs
            .iter()
            .flat_map(|job| job.stages.iter())
    };
    if stages().any(|stage| stage.per_record.get() > 0.0 && stage.exponent.get() > 1.0) {
        return at_best_batch_size(long_run, budget);
    }
    let mut per_record = long_run.changed(|scenario| {
        scenario.bi = Seconds::default();
        scenario.overhead = Some(Overhead::Off(NoOverhead::None));
        for job in scenario.jobs.iter_mut() {
            job.driver_cost = Cost::default();
            job.stages.iter_mut().for_each(keep_linear_cost);
        }
    });
    per_record.age = Default::default();
    // So many that rounding to records and microseconds cannot show, yet a batch ends within days.
    let serial: f64 = stages()
        .map(|stage| stage.per_record.get() * stage.share.get())
        .sum();
    let records = (1e6 * long_run.scenario.workers.speed.get() / serial).clamp(1e5, 1e11) as u64;
    Ok(Load {
        limit: Limit::PerRecord,
        ..at_batch_size(&per_record, records, budget)?
    })
}

fn keep_linear_cost(stage: &mut Stage) {
    stage.fixed = Cost::default();
    if stage.exponent.get() < 1.0 {
        stage.per_record = Seconds::default();
    }
}

fn at_batch_size(long_run: &LongRun, records: u64, budget: &mut Budget) -> Result<Load, Problem> {
    let mut full = long_run.changed(|scenario| {
        scenario.source.max_records_per_batch = Some(RecordLimit::clamped(records));
        scenario.arrivals.silence();
    });
    (full.period, full.rate) = (None, 0.0);
    let demand = measure(&full, Some(records as f64 / long_run.rate), budget)?;
    Ok(Load::new(demand, Limit::BatchSize(records)))
}

/// Where a larger batch costs more per record, the stream keeps up if any size that it passes does.
fn at_best_batch_size(long_run: &LongRun, budget: &mut Budget) -> Result<Load, Problem> {
    let untriggered = long_run.changed(|scenario| scenario.bi = Seconds::default());
    let mut records = (long_run.rate * long_run.bi()).max(1.0) as u64;
    let mut best = budget.share(8, |budget| at_batch_size(&untriggered, records, budget))?;
    for growth in [2.0, 1.1] {
        let mut last = f64::INFINITY;
        let mut size = if growth < 2.0 {
            (records / 2).max((long_run.rate * long_run.bi()) as u64)
        } else {
            records
        };
        while size < RecordLimit::MAX / 2 && budget.left() > 0 {
            size = ((size as f64 * growth) as u64).max(size + 1);
            let load = budget.share(8, |budget| at_batch_size(&untriggered, size, budget))?;
            if load.value < best.value {
                (best, records) = (load, size);
            }
            if load.value >= std::mem::replace(&mut last, load.value) {
                break;
            }
        }
    }
    Ok(best)
}

/// The workers on which dynamic allocation comes to rest: the fewest, from those at the start on,
/// that bring processing time under its ratio, or else the most that it may have.
pub(super) fn with_allocated_workers(
    long_run: LongRun,
    budget: &mut Budget,
) -> Result<LongRun, Problem> {
    let scenario = &long_run.scenario;
    let Some(allocation) = scenario
        .dynamic_allocation
        .filter(|_| scenario.engine == EngineKind::Dstream)
    else {
        return Ok(long_run);
    };
    // With no slot no batch ever ends, and Spark has no ratio to act on.
    if scenario.slots() == 0 {
        return Ok(long_run);
    }
    let with = |workers| {
        long_run.changed(|scenario| scenario.workers.count = WorkerCount::clamped(workers))
    };
    let mut ratio_at = |workers| -> Result<f64, Problem> {
        let alone = with(workers).changed(|scenario| scenario.con_jobs = ConJobs::default());
        let demand = budget.share(12, |budget| of(&alone, budget))?.demand;
        Ok(demand.pace / demand.interval)
    };
    let (_, most) = allocation.bounds(scenario.receivers());
    let (mut too_few, mut workers) = (scenario.workers.count.get(), scenario.workers.count.get());
    let mut ratio = ratio_at(workers)?;
    while ratio >= allocation.up_ratio.get() && workers < most {
        let more = (workers * 2).min(most);
        let better = ratio_at(more)?;
        if better > ratio {
            return Ok(with(most));
        }
        (too_few, workers, ratio) = (workers, more, better);
    }
    while ratio < allocation.up_ratio.get() && too_few + 1 < workers {
        let middle = too_few.midpoint(workers);
        *(if ratio_at(middle)? < allocation.up_ratio.get() {
            &mut workers
        } else {
            &mut too_few
        }) = middle;
    }
    Ok(with(workers))
}

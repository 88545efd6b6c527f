//! Naming what holds a stream back.

use serde::{Deserialize, Serialize};

use super::load::{Limit, Load};
use super::long_run::LongRun;
use crate::scenario::{EngineKind, Stage, TaskRule, Tasks};

/// A resource this busy is, for practical purposes, full.
const FULL: f64 = 0.85;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
pub enum Bottleneck {
    /// Batches take turns while slots stand idle.
    ConJobs,
    /// Task slots: whole workers in `ssp`, and otherwise their cores.
    Cores,
    /// The task of the largest partition.
    Partition,
    /// Time that does not depend on the records.
    FixedCost,
    Cap,
    /// Launching tasks.
    Driver,
}

/// The largest partition's share of the records.
pub(super) fn largest_partition(long_run: &LongRun) -> f64 {
    let source = &long_run.scenario.source;
    match source
        .weights
        .as_ref()
        .filter(|_| source.partition_count() > 1)
    {
        Some(weights) => {
            let weights = weights.iter().map(|weight| weight.get());
            weights.clone().fold(0.0, f64::max) / weights.sum::<f64>()
        }
        None => 1.0 / f64::from(source.partition_count()),
    }
}

pub(super) fn find(long_run: &LongRun, load: &Load) -> Bottleneck {
    let (scenario, demand) = (&long_run.scenario, &load.demand);
    let slots = f64::from(scenario.slots());
    let slots_full = demand.slot_time / slots >= FULL * demand.pace;
    match load.limit {
        Limit::NoSlots => return Bottleneck::Cores,
        Limit::RateCap(_) => return Bottleneck::Cap,
        Limit::BatchSize(_) if demand.job_time < FULL * demand.pace => return Bottleneck::Cap,
        _ if demand.pace > 0.0
            && demand.tasks * scenario.overheads().launch.get() >= FULL * demand.pace =>
        {
            return Bottleneck::Driver;
        }
        _ if scenario.engine == EngineKind::Ssp => {
            return if slots_full && scenario.places() >= scenario.slots() {
                Bottleneck::Cores
            } else {
                Bottleneck::ConJobs
            };
        }
        _ => {}
    }
    let records = long_run.rate * demand.interval;
    let record_time = |stage: &Stage, records: f64| {
        stage.per_record.get() * libm::pow(stage.share.get() * records, stage.exponent.get())
            / scenario.workers.speed.get()
    };
    let stages = || scenario.jobs.iter().flat_map(|job| job.stages.iter());
    let by_partition = stages().filter(|stage| stage.task_rule() == Tasks::Rule(TaskRule::Source));
    let largest: f64 = by_partition
        .map(|stage| record_time(stage, records * largest_partition(long_run)))
        .sum();
    let per_record: f64 = stages().map(|stage| record_time(stage, records)).sum();
    let mostly_fixed =
        per_record < 0.25 * demand.slot_time || demand.slot_time < 0.5 * demand.job_time;
    match () {
        () if slots_full && (!mostly_fixed || scenario.places() > 1) => Bottleneck::Cores,
        () if !slots_full && scenario.receivers() == 0 && largest > 0.5 * demand.job_time => {
            Bottleneck::Partition
        }
        () if mostly_fixed => Bottleneck::FixedCost,
        () if long_run.is_structured() || demand.slot_time / slots >= 0.5 * demand.pace => {
            Bottleneck::Cores
        }
        () => Bottleneck::ConJobs,
    }
}

//! Capacity by arithmetic, where that is exact: the SSP model with stages that run one at a time.

use super::long_run::LongRun;
use super::meter::Demand;
use crate::engine::Shape;
use crate::scenario::{ArrivalKind, EngineKind, Job, Rate, Stage};
use crate::time::seconds;

pub(super) fn demand(long_run: &LongRun) -> Option<Demand> {
    let scenario = &long_run.scenario;
    let overhead = scenario.overheads();
    let plain = scenario.stragglers.is_none()
        && scenario.task_failures.is_none()
        && overhead.launch.get() == 0.0;
    if scenario.engine != EngineKind::Ssp || !plain {
        return None;
    }
    let mut demand = Demand {
        interval: long_run.bi(),
        settled: true,
        ..Demand::default()
    };
    let mut pauses = 0.0;
    for job in scenario.jobs.iter() {
        let empty = if job.empty_cost.is_some() {
            empty_share(long_run)?
        } else {
            0.0
        };
        let shape = Shape::new(&job.parents(), scenario.figure5);
        if job.window.is_some() || !shape.is_chain() {
            return None;
        }
        let tasks = empty + (1.0 - empty) * job.stages.len() as f64;
        let dummy = Shape::new(&[Vec::new()], scenario.figure5);
        pauses += overhead.job.get() + job.driver_cost.mean() + tasks * overhead.stage.get();
        pauses += empty * seconds(dummy.pauses()) + (1.0 - empty) * seconds(shape.pauses());
        demand.slot_time += work(long_run, job, empty)? / scenario.workers.speed.get()
            + tasks * overhead.task.get();
        demand.tasks += tasks;
    }
    demand.job_time = demand.slot_time + pauses;
    let (places, slots) = (scenario.places(), scenario.slots());
    demand.pace = demand.job_time / f64::from(places.min(slots));
    // With pauses and too few workers, jobs take turns in a way that has no formula.
    (places <= slots || pauses == 0.0).then_some(demand)
}

/// The share of batches with no record.
pub(super) fn empty_share(long_run: &LongRun) -> Option<f64> {
    let arrivals = &long_run.scenario.arrivals;
    let per_batch = long_run.rate * long_run.bi() / arrivals.burst.get() as f64;
    match (arrivals.kind, &arrivals.rate) {
        (ArrivalKind::Constant, Some(Rate::Level(_))) => Some((1.0 - per_batch).max(0.0)),
        (ArrivalKind::Exponential, Some(Rate::Level(_))) => Some(libm::exp(-per_batch)),
        _ => None,
    }
}

/// The mean cost of a job's tasks at speed 1.
fn work(long_run: &LongRun, job: &Job, empty: f64) -> Option<f64> {
    let (age, records) = (long_run.age, long_run.rate * long_run.bi());
    let stage_work = |stage: &Stage| {
        let linear = stage.exponent.get() == 1.0 && stage.share.get().fract() == 0.0;
        let fixed = stage.fixed.mean()
            + stage.per_hour.get() * age.hours
            + stage.per_state_entry.get() * age.entries;
        (linear || stage.per_record.get() == 0.0)
            .then(|| (1.0 - empty) * fixed + stage.per_record.get() * stage.share.get() * records)
    };
    // Costs given by batch can fall in step with which batches are empty.
    let in_step = empty > 0.0 && !long_run.has_random_arrivals() && long_run.cycle() > 1;
    let stages = job
        .stages
        .iter()
        .map(stage_work)
        .sum::<Option<f64>>()
        .filter(|_| !in_step)?;
    Some(stages + empty * job.empty_cost.as_ref().map_or(0.0, |cost| cost.mean()))
}

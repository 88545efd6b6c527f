//! Refusing at once a run that would plainly pass a limit. Where that is in doubt, the run goes
//! ahead, and the engine halts at the limit.

use super::plan::{MAX_STAGE_TASKS, MAX_TASKS, Plan, Settings};
use crate::arrivals::expected_records;
use crate::scenario::{EngineKind, Job, Problem, Stage, TaskRule, Tasks};
use crate::time::{micros, seconds};
use crate::wording::{count, number};

/// What one phase is expected to bring.
struct Outlook<'a> {
    settings: &'a Settings,
    span: f64,
    records: f64,
    arrivals: f64,
}

pub(super) fn check(plan: &Plan) -> Result<(), Problem> {
    let (mut batches, mut tasks) = (0.0, 0.0);
    for (phase, settings) in plan.phases.iter().enumerate() {
        let span = settings.span(plan, phase);
        let arrivals = &settings.scenario.arrivals;
        let records = expected_records(arrivals, settings.from, settings.from + micros(span));
        let arrivals = match &arrivals.trace {
            Some(trace) if arrivals.kind == crate::scenario::ArrivalKind::Trace => {
                records.min(trace.len() as f64)
            }
            _ => records / arrivals.burst.get() as f64,
        };
        let outlook = Outlook {
            settings,
            span,
            records,
            arrivals,
        };
        if span > 0.0 {
            outlook.check_stages()?;
            batches += outlook.batches();
            tasks += outlook.tasks();
        }
    }
    if batches.floor() > plan.max_batches as f64 {
        return Err(too_many(
            batches,
            plan.max_batches as u64,
            "batches",
            "raise bi",
        ));
    }
    if tasks > MAX_TASKS as f64 {
        return Err(too_many(tasks, MAX_TASKS, "tasks", "use fewer tasks"));
    }
    Ok(())
}

fn too_many(expected: f64, limit: u64, what: &str, other_cure: &str) -> Problem {
    let (expected, limit) = (number(expected), count(limit));
    let cause = format!(
        "the run would have {expected} {what}, past the limit of {limit}; shorten it or {other_cure}"
    );
    Problem::new("duration", cause)
}

impl Outlook<'_> {
    fn check_stages(&self) -> Result<(), Problem> {
        let limit = count(MAX_STAGE_TASKS.into());
        let too_wide = |tasks: f64| {
            format!(
                "{} tasks a stage is past the limit of {limit}",
                number(tasks)
            )
        };
        if self.source_tasks() > MAX_STAGE_TASKS.into() {
            let cause = format!(
                "each block is a task, and {}",
                too_wide(self.source_tasks())
            );
            return Err(Problem::new("source.blockInterval", cause));
        }
        for (job_place, job) in self.settings.scenario.jobs.iter().enumerate() {
            for (place, stage) in job.stages.iter().enumerate() {
                if self.stage_tasks(stage) > MAX_STAGE_TASKS.into() {
                    let cause = format!(
                        "it has a task per slot, and {}",
                        too_wide(self.stage_tasks(stage))
                    );
                    return Err(Problem::new(
                        format!("jobs.{job_place}.stages.{place}.tasks"),
                        cause,
                    ));
                }
            }
        }
        Ok(())
    }

    fn batches(&self) -> f64 {
        let scenario = &self.settings.scenario;
        if scenario.engine != EngineKind::Structured {
            return self.span / seconds(self.settings.bi);
        }
        // A trigger comes no later than if every task ran alone, and then the next record was awaited.
        let stages = || scenario.jobs.iter().flat_map(|job| job.stages.iter());
        let grows = |stage: &Stage| {
            stage.exponent.get() > 1.0 || stage.per_hour.get() + stage.per_state_entry.get() > 0.0
        };
        let per_record: f64 = stages()
            .map(|stage| stage.per_record.get() * stage.share.get())
            .sum();
        let idle = 1.0 - per_record * self.records / self.span / scenario.workers.speed.get();
        if idle <= 0.0 || scenario.slots() == 0 || stages().any(grows) {
            return 0.0;
        }
        let overhead = &self.settings.overhead;
        let job_time = |job: &Job| {
            let pauses = overhead.job + overhead.stage * job.stages.len() as u64;
            seconds(pauses) + job.driver_cost.mean() + self.slot_seconds(job)
        };
        let serial = seconds(overhead.batch) + scenario.jobs.iter().map(job_time).sum::<f64>();
        self.span / ((serial / idle).max(scenario.bi.get()).max(0.01) + self.span / self.arrivals)
    }

    fn tasks(&self) -> f64 {
        let scenario = &self.settings.scenario;
        let batches = self.batches();
        let (mut tasks, mut slot_seconds) = (0.0, 0.0);
        for job in scenario.jobs.iter() {
            let slide = self
                .settings
                .window(job)
                .map_or(1.0, |(_, slide)| slide as f64);
            let full = if job.empty_cost.is_some() {
                batches.min(self.arrivals)
            } else {
                batches
            } / slide;
            tasks += full
                * job
                    .stages
                    .iter()
                    .map(|stage| self.stage_tasks(stage))
                    .sum::<f64>();
            slot_seconds += full * self.slot_seconds(job);
        }
        // An overloaded cluster never gets to all of them.
        tasks * (f64::from(scenario.slots()) * self.span / slot_seconds.max(1e-9)).min(1.0)
    }

    /// The fixed part of a job's tasks.
    fn slot_seconds(&self, job: &Job) -> f64 {
        let overhead = seconds(self.settings.overhead.launch + self.settings.overhead.task);
        let speed = self.settings.scenario.workers.speed.get();
        let stage_seconds =
            |stage: &Stage| self.stage_tasks(stage) * (stage.fixed.mean() / speed + overhead);
        job.stages.iter().map(stage_seconds).sum()
    }

    fn stage_tasks(&self, stage: &Stage) -> f64 {
        match stage.task_rule() {
            _ if self.settings.scenario.engine == EngineKind::Ssp => 1.0,
            Tasks::Count(tasks) => tasks.get().into(),
            Tasks::Rule(TaskRule::Slots) => self.settings.scenario.slots().into(),
            Tasks::Rule(TaskRule::Source) => self.source_tasks(),
        }
    }

    fn source_tasks(&self) -> f64 {
        let receivers = f64::from(self.settings.scenario.receivers());
        if receivers == 0.0 {
            return self.settings.partitions.len().into();
        }
        let blocks =
            (self.span / seconds(self.settings.block_interval)).min(self.arrivals) * receivers;
        blocks.min(self.records) * (seconds(self.settings.bi) / self.span).min(1.0)
    }
}

//! How many tasks a stage has, and how long each takes.

use super::cost;
use super::plan::{Plan, Settings};
use super::split::{Parts, even_part, whole};
use super::state::Age;
use crate::random::{key, uniform};
use crate::scenario::{Cost, EngineKind, Job, Scenario, Stage, TaskRule, Tasks};
use crate::time::{Micros, micros};

/// What a task's draws are for, besides its cost.
const STRAGGLING: u64 = 1 << 8;
const FAILING: u64 = 2 << 8;

/// One job of one batch.
#[derive(Clone, Copy, Default)]
pub(super) struct Work {
    pub batch: usize,
    pub job: usize,
    pub records: u64,
    /// Whether it runs the one stage of an empty batch.
    pub dummy: bool,
    pub age: Age,
}

#[derive(Clone, Copy, Default)]
pub(super) struct StageSize {
    pub tasks: u32,
    /// Whether each task reads one partition or block, rather than an even share.
    pub follows_source: bool,
}

#[derive(Clone, Copy)]
pub(super) struct TaskId {
    pub stage: u8,
    pub index: u32,
    /// Of earlier attempts.
    pub failures: u8,
}

impl Work {
    #[inline(always)]
    pub(super) fn new(
        settings: &Settings,
        batch: usize,
        job: usize,
        records: u64,
        age: Age,
    ) -> Self {
        let dummy = records == 0 && settings.scenario.jobs[job].empty_cost.is_some();
        Self {
            batch,
            job,
            records,
            dummy,
            age,
        }
    }

    /// From the job's start until its first stages are ready.
    #[inline(always)]
    pub(super) fn lead_time(&self, plan: &Plan, settings: &Settings) -> Micros {
        let trigger_work = if self.job == 0 {
            settings.overhead.batch
        } else {
            0
        };
        let driver_cost = settings.known_costs[self.job].driver.unwrap_or_else(|| {
            micros(cost::draw(
                &settings.scenario.jobs[self.job].driver_cost,
                self.batch,
                self.key(plan),
            ))
        });
        trigger_work + settings.overhead.job + driver_cost
    }

    #[inline(always)]
    pub(super) fn stage_size(
        &self,
        plan: &Plan,
        settings: &Settings,
        stage: u8,
        parts: &Parts,
        slots: u32,
    ) -> StageSize {
        let even = |tasks| StageSize {
            tasks,
            follows_source: false,
        };
        if plan.engine == EngineKind::Ssp || self.dummy {
            return even(1);
        }
        let spec = &settings.scenario.jobs[self.job].stages[stage as usize];
        match spec.task_rule() {
            _ if spec.after.is_empty() && parts.len() == 0 => even(0),
            Tasks::Count(tasks) => even(tasks.get()),
            Tasks::Rule(TaskRule::Slots) => even(slots.max(1)),
            Tasks::Rule(TaskRule::Source) => StageSize {
                tasks: parts.len(),
                follows_source: true,
            },
        }
    }

    /// Without overheads.
    #[inline(always)]
    pub(super) fn task_time(
        &self,
        plan: &Plan,
        settings: &Settings,
        task: TaskId,
        size: StageSize,
        parts: &Parts,
    ) -> Micros {
        let known = &settings.known_costs[self.job];
        if let Some(time) = if self.dummy {
            known.empty
        } else {
            known.stages[task.stage as usize]
        } {
            return time;
        }
        let (scenario, draw_key) = (&settings.scenario, self.task_key(plan, task));
        let job = &scenario.jobs[self.job];
        let mut cost = match &job.empty_cost {
            Some(empty) if self.dummy => cost::draw(empty, self.batch, draw_key),
            _ => {
                let stage = &job.stages[task.stage as usize];
                cost::draw(&stage.fixed, self.batch, draw_key)
                    + self.variable_cost(stage, task.index, size, parts)
            }
        };
        if let Some(stragglers) = scenario.stragglers
            && self.happens(plan, task, STRAGGLING, stragglers.chance.get())
        {
            cost *= stragglers.slowdown.get();
        }
        let speed = scenario.workers.speed.get();
        // The division would be the slowest step here.
        micros(if speed == 1.0 { cost } else { cost / speed })
    }

    #[inline]
    pub(super) fn fails(&self, plan: &Plan, task: TaskId, chance: f64) -> bool {
        self.happens(plan, task, FAILING, chance)
    }

    #[inline(always)]
    fn variable_cost(&self, stage: &Stage, index: u32, size: StageSize, parts: &Parts) -> f64 {
        let mut cost = 0.0;
        if stage.per_record.get() > 0.0 {
            let (share, exponent) = (stage.share.get(), stage.exponent.get());
            let seen = if share == 1.0 {
                self.records
            } else {
                whole(share * self.records as f64)
            };
            let records = match size.follows_source {
                true => parts.part(seen, index),
                false => even_part(seen, size.tasks, index),
            } as f64;
            cost += stage.per_record.get()
                * if exponent == 1.0 {
                    records
                } else {
                    libm::pow(records, exponent)
                };
        }
        if grows(stage) {
            cost += stage.per_hour.get() * self.age.hours
                + stage.per_state_entry.get() * self.age.entries / f64::from(size.tasks);
        }
        cost
    }

    #[inline(always)]
    fn key(&self, plan: &Plan) -> u64 {
        key(plan.cost_key, (self.batch as u64) << 8 | self.job as u64)
    }

    #[inline(always)]
    fn task_key(&self, plan: &Plan, task: TaskId) -> u64 {
        key(
            self.key(plan),
            (u64::from(task.stage) + 1) << 32 | u64::from(task.index),
        )
    }

    fn happens(&self, plan: &Plan, task: TaskId, purpose: u64, chance: f64) -> bool {
        uniform(key(
            self.task_key(plan, task),
            purpose + u64::from(task.failures),
        )) < chance
    }
}

#[inline(always)]
pub(super) fn grows(stage: &Stage) -> bool {
    stage.per_hour.get() + stage.per_state_entry.get() > 0.0
}

/// Those of a job's times that are the same for every task and batch, worked out once.
pub(super) struct KnownCosts {
    driver: Option<Micros>,
    empty: Option<Micros>,
    stages: Vec<Option<Micros>>,
}

impl KnownCosts {
    pub(super) fn of(job: &Job, scenario: &Scenario) -> Self {
        let exact = |cost: &Cost| match cost {
            Cost::Exactly(seconds) => Some(seconds.get()),
            Cost::Drawn(_) => None,
        };
        let speed = scenario.workers.speed.get();
        let on_worker = |cost| {
            Some(micros(
                exact(cost).filter(|_| scenario.stragglers.is_none())? / speed,
            ))
        };
        let is_fixed = |stage: &Stage| stage.per_record.get() == 0.0 && !grows(stage);
        Self {
            driver: exact(&job.driver_cost).map(micros),
            // An event may remove the empty cost after an empty batch's job has started.
            empty: job.empty_cost.as_ref().map_or(Some(0), on_worker),
            stages: job
                .stages
                .iter()
                .map(|stage| on_worker(&stage.fixed).filter(|_| is_fixed(stage)))
                .collect(),
        }
    }
}

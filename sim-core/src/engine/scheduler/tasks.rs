//! Launching tasks, and what follows when they end.



use super::running::{Attempt, RunningJob};
use super::{Context, Due, Scheduler};
use crate::engine::cost;
use crate::engine::happening::{Halt, Happening, Observer, Outcome, Task};
use crate::engine::split::{even_part, whole};
use crate::random::{key, uniform};
use crate::scenario::{EngineKind, Stage};
use crate::time::{NEVER, micros};

/// What a task's draws are for, besides its cost.
const STRAGGLING: u64 = 1 << 8;
const FAILING: u64 = 2 << 8;

impl Scheduler {
    #[inline]
    pub(in crate::engine) fn hand_out_slots(
        &mut self,
        context: &Context,
        observer: &mut impl Observer,
    ) {
        while self.slots.busy() < context.room.slots {
            let Some((job, stage)) = self.offers.peek().job_and_stage() else {
                return;
            };
            let run = self.jobs[job].stage(stage);
            // A stage whose parents' output was lost waits for it, and is then offered again.
            let task = (run.unfinished_parents == 0).then(|| run.next_task());
            if task.is_none() || !run.has_task_to_launch() {
                run.offered = false;
                self.offers.pop();
            }
            if let Some((index, failures)) = task {
                let attempt = Attempt {
                    job,
                    stage,
                    failures,
                    index,
                    start: context.now,
                    end: NEVER,
                };
                self.launch(context, observer, attempt);
            }
        }
    }

    #[inline]
    fn launch(&mut self, context: &Context, observer: &mut impl Observer, mut attempt: Attempt) {
        let overhead = &context.settings.overhead;
        self.driver_free = (self.driver_free.max(context.now) + overhead.launch).min(NEVER);
        attempt.end =
            (self.driver_free + overhead.task + micros(self.cost(context, &attempt))).min(NEVER);
        let slot = self.slots.take(context.room.first, attempt);
        self.set_timer(attempt.end, Due::TaskEnd { slot });
        self.tasks_launched += 1;
        observer.see(
            context.now,
            Happening::TaskStarted(self.describe(slot, &attempt)),
        );
    }

    /// In seconds.
    #[inline]
    fn cost(&self, context: &Context, attempt: &Attempt) -> f64 {
        let (job, scenario) = (&self.jobs[attempt.job], &context.settings.scenario);
        let draw_key = || task_key(job, attempt);
        let mut cost = if job.dummy {
            // An event may have removed the empty cost since the job started.
            let at_start = &context.plan.phases[job.phase].scenario;
            let given = [scenario, at_start]
                .into_iter()
                .find_map(|s| s.jobs[job.input.job].empty_cost.as_ref());
            given.map_or(0.0, |empty| cost::draw(empty, job.batch, draw_key))
        } else {
            let stage = &scenario.jobs[job.input.job].stages[attempt.stage as usize];
            cost::draw(&stage.fixed, job.batch, draw_key) + self.variable_cost(job, stage, attempt)
        };
        if let Some(stragglers) = scenario.stragglers
            && happens(stragglers.chance.get(), job, attempt, STRAGGLING)
        {
            cost *= stragglers.slowdown.get();
        }
        cost / scenario.workers.speed.get()
    }

    #[inline]
    fn variable_cost(&self, job: &RunningJob, stage: &Stage, attempt: &Attempt) -> f64 {
        let run = &job.stages[attempt.stage as usize];
        let mut cost = 0.0;
        if stage.per_record.get() > 0.0 {
            let (share, exponent) = (stage.share.get(), stage.exponent.get());
            let seen = if share == 1.0 {
                job.input.records
            } else {
                whole(share * job.input.records as f64)
            };
            let records = match run.follows_source {
                true => job.input.parts.part(seen, attempt.index),
                false => even_part(seen, run.tasks, attempt.index),
            } as f64;
            cost += stage.per_record.get()
                * if exponent == 1.0 {
                    records
                } else {
                    libm::pow(records, exponent)
                };
        }
        if stage.per_hour.get() + stage.per_state_entry.get() > 0.0 {
            let age = self.batches[job.open_batch].age;
            cost += stage.per_hour.get() * age.hours
                + stage.per_state_entry.get() * age.entries / f64::from(run.tasks);
        }
        cost
    }

    /// Returns the job, if that ends with this task.
    #[inline]
    pub(super) fn end_task(
        &mut self,
        context: &Context,
        observer: &mut impl Observer,
        slot: u32,
    ) -> Result<Option<u16>, Halt> {
        let attempt = self.slots.release(slot);
        let task = self.describe(slot, &attempt);
        if let Some(failing) = context.settings.scenario.task_failures
            && happens(
                failing.chance.get(),
                &self.jobs[attempt.job],
                &attempt,
                FAILING,
            )
        {
            observer.see(context.now, Happening::TaskEnded(task, Outcome::Failed));
            let failures = attempt.failures + 1;
            if u32::from(failures) >= failing.attempts.get() {
                return Err(Halt::TaskKeptFailing {
                    batch: task.batch,
                    attempts: failures.into(),
                });
            }
            self.retry(Attempt {
                failures,
                ..attempt
            });
            return Ok(None);
        }
        observer.see(context.now, Happening::TaskEnded(task, Outcome::Done));
        let run = self.jobs[attempt.job].stage(attempt.stage);
        if !context.plan.losses.is_empty() && context.plan.engine != EngineKind::Ssp {
            run.setbacks().outputs.push((attempt.index, slot));
        }
        run.unfinished -= 1;
        match run.unfinished {
            0 => self.end_stage(context, attempt.job, attempt.stage),
            _ => Ok(None),
        }
    }

    pub(super) fn retry(&mut self, attempt: Attempt) {
        let run = self.jobs[attempt.job].stage(attempt.stage);
        run.setbacks()
            .retries
            .push((attempt.index, attempt.failures));
        self.offer(attempt.job, attempt.stage);
    }

    pub(in crate::engine) fn running_tasks(&self) -> impl Iterator<Item = Task> {
        self.slots
            .iter()
            .map(|(slot, attempt)| self.describe(slot, attempt))
    }

    #[inline]
    pub(super) fn describe(&self, slot: u32, attempt: &Attempt) -> Task {
        let job = &self.jobs[attempt.job];
        Task {
            slot,
            batch: job.batch,
            job: job.input.job,
            stage: (!job.dummy).then_some(attempt.stage.into()),
            index: attempt.index,
            start: attempt.start,
            end: attempt.end,
        }
    }
}

#[inline]
fn task_key(job: &RunningJob, attempt: &Attempt) -> u64 {
    key(
        job.key,
        (u64::from(attempt.stage) + 1) << 32 | u64::from(attempt.index),
    )
}

fn happens(chance: f64, job: &RunningJob, attempt: &Attempt, purpose: u64) -> bool {
    uniform(key(
        task_key(job, attempt),
        purpose + u64::from(attempt.failures),
    )) < chance
}

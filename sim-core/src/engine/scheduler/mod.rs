//! Jobs in their conJobs places, their stages in dependency order, and tasks on slots.

mod least;
mod loss;
mod queued;
mod running;
mod tasks;

use std::collections::VecDeque;

use super::cluster::Room;
use super::happening::{Halt, Happening, Observer};
use super::manifest::Input;
use super::plan::{MAX_STAGE_TASKS, Plan, Settings};
use super::slots::Slots;
use super::state::Age;
use super::work::Work;

use crate::time::Micros;
use least::Least;
use queued::{Due, Offer, Timer};
use running::{Attempt, OpenBatch, Pool, RunningJob, StageRun, Status};

/// The instant, as the scheduler needs to know it.
pub(super) struct Context<'a> {
    pub now: Micros,
    pub plan: &'a Plan,
    pub phase: usize,
    pub settings: &'a Settings,
    pub room: Room,
}

#[derive(Clone, Default)]
pub(super) struct Scheduler {
    /// The jobs of the newest open batch that have no place yet.
    unstarted: VecDeque<Input>,
    newest_batch: u16,
    batches: Pool<OpenBatch>,
    jobs: Pool<RunningJob>,
    timers: Least<Timer>,
    offers: Least<Offer>,
    slots: Slots<Attempt>,
    /// When the driver will have launched every task handed to it.
    driver_free: Micros,
    jobs_started: u32,
    jobs_submitted: u32,
    stages_run: u64,
    tasks_launched: u64,
}

impl Scheduler {
    #[inline]
    pub(super) fn next_timer(&self) -> Micros {
        self.timers.peek().at
    }

    #[inline]
    pub(super) fn tasks_launched(&self) -> u64 {
        self.tasks_launched
    }

    #[inline]
    pub(super) fn work(&self) -> u64 {
        self.tasks_launched + self.stages_run
    }

    #[inline]
    pub(super) fn is_idle(&self) -> bool {
        self.jobs.len() == 0 && self.unstarted.is_empty()
    }

    /// Takes note of work that was done without it.
    #[inline]
    pub(super) fn count(&mut self, tasks: u64, stages: u64) {
        self.tasks_launched += tasks;
        self.stages_run += stages;
    }

    pub(super) fn bytes(&self) -> usize {
        let job_bytes = |job: &RunningJob| {
            size_of::<RunningJob>() + size_of::<OpenBatch>() + size_of_val(&job.stages[..])
        };
        let jobs: usize = self.jobs.ever_used().map(job_bytes).sum();
        jobs + self.slots.bytes() + self.timers.bytes() + self.offers.bytes()
    }

    pub(super) fn oldest_open_batch(&self) -> Option<usize> {
        self.batches.iter().map(|(_, batch)| batch.index).min()
    }

    #[inline]
    pub(super) fn has_place(&self, settings: &Settings) -> bool {
        self.jobs.len() < settings.places as usize
    }

    #[inline]
    pub(super) fn has_job_to_start(&self) -> bool {
        !self.unstarted.is_empty()
    }

    /// Returns the list in which the batch's jobs are to be put.
    #[inline]
    pub(super) fn open_batch(&mut self, index: usize, age: Age) -> &mut VecDeque<Input> {
        self.newest_batch = self.batches.claim();
        self.batches[self.newest_batch] = OpenBatch {
            index,
            age,
            running_jobs: 0,
        };
        &mut self.unstarted
    }

    #[inline]
    pub(super) fn start_job(
        &mut self,
        context: &Context,
        observer: &mut impl Observer,
    ) -> Result<(), Halt> {
        let Some(input) = self.unstarted.pop_front() else {
            return Ok(());
        };
        let batch = &mut self.batches[self.newest_batch];
        batch.running_jobs += 1;
        observer.see(
            context.now,
            Happening::JobStarted {
                batch: batch.index,
                job: input.job,
            },
        );
        let (settings, place) = (context.settings, self.jobs.claim());
        let job = &mut self.jobs[place];
        job.work = Work::new(settings, batch.index, input.job, input.records, batch.age);
        (job.open_batch, job.phase, job.start, job.parts) =
            (self.newest_batch, context.phase, context.now, input.parts);
        job.reset_stages(context.plan);
        self.jobs_started += 1;
        match job.work.lead_time(context.plan, settings) {
            0 => self.submit(context, place),
            delay => {
                self.set_timer(
                    context.now + delay,
                    Due::Submit {
                        order: self.jobs_started,
                        job: place,
                    },
                );
                Ok(())
            }
        }
    }

    /// Fires the earliest timer, and returns the batch that it finished, if any.
    #[inline]
    pub(super) fn fire_timer(
        &mut self,
        context: &Context,
        observer: &mut impl Observer,
    ) -> Result<Option<usize>, Halt> {
        let ended_job = match self.timers.pop().due() {
            Due::TaskEnd { slot } => self.end_task(context, observer, slot)?,
            Due::Submit { job, .. } => self.submit(context, job).map(|()| None)?,
            Due::Offer { job, stage } => self.size_stage(context, job, stage).map(|()| None)?,
            Due::JobEnd { job } => Some(job),
        };
        Ok(ended_job.and_then(|job| self.end_job(context, observer, job)))
    }

    #[inline]
    fn set_timer(&mut self, at: Micros, due: Due) {
        self.timers.push(Timer::new(at, due));
    }

    #[inline]
    fn submit(&mut self, context: &Context, job: u16) -> Result<(), Halt> {
        self.jobs_submitted += 1;
        self.jobs[job].rank = self.jobs_submitted;
        for &stage in &self.jobs[job].shape(context.plan).roots {
            self.stage_ready(context, job, stage)?;
        }
        Ok(())
    }

    #[inline]
    fn stage_ready(&mut self, context: &Context, job: u16, stage: u8) -> Result<(), Halt> {
        let pause = self.jobs[job].shape(context.plan).stages[stage as usize].pause
            + context.settings.overhead.stage;
        let run = self.jobs[job].stage(stage);
        match run.status {
            Status::Blocked if pause == 0 => return self.size_stage(context, job, stage),
            Status::Blocked => {
                run.status = Status::Pausing;
                self.set_timer(context.now + pause, Due::Offer { job, stage });
            }
            // Its parents have made their lost output again.
            Status::Pausing => {}
            Status::Sized => self.offer(job, stage),
        }
        Ok(())
    }

    /// Settles how many tasks a stage has, and offers them.
    #[inline]
    fn size_stage(&mut self, context: &Context, place: u16, stage: u8) -> Result<(), Halt> {
        let job = &mut self.jobs[place];
        let size = job.work.stage_size(
            context.plan,
            context.settings,
            stage,
            &job.parts,
            context.room.slots,
        );
        let tasks = size.tasks;
        if tasks > MAX_STAGE_TASKS {
            return Err(Halt::StageTooWide);
        }
        let run = job.stage(stage);
        (run.status, run.size, run.unfinished) = (Status::Sized, size, tasks);
        self.stages_run += 1;
        if tasks > 0 {
            self.offer(place, stage);
        } else if let Some(job) = self.end_stage(context, place, stage)? {
            self.set_timer(context.now, Due::JobEnd { job });
        }
        Ok(())
    }

    #[inline]
    fn offer(&mut self, place: u16, stage: u8) {
        let job = &mut self.jobs[place];
        let rank = job.rank;
        let run: &mut StageRun = job.stage(stage);
        if !run.offered && run.has_task_to_launch() {
            run.offered = true;
            self.offers.push(Offer::new(rank, stage, place));
        }
    }

    /// Returns the job, if that ends with this stage at this instant.
    #[inline]
    fn end_stage(&mut self, context: &Context, job: u16, stage: u8) -> Result<Option<u16>, Halt> {
        let shape = self.jobs[job].shape(context.plan);
        self.jobs[job].unfinished_stages -= 1;
        if self.jobs[job].unfinished_stages == 0 {
            if shape.closing == 0 {
                return Ok(Some(job));
            }
            self.set_timer(context.now + shape.closing, Due::JobEnd { job });
            return Ok(None);
        }
        for &child in &shape.stages[stage as usize].children {
            let run = self.jobs[job].stage(child);
            run.unfinished_parents -= 1;
            if run.unfinished_parents == 0 {
                self.stage_ready(context, job, child)?;
            }
        }
        Ok(None)
    }

    #[inline]
    fn end_job(
        &mut self,
        context: &Context,
        observer: &mut impl Observer,
        place: u16,
    ) -> Option<usize> {
        let job = &self.jobs[place];
        let (open_batch, index) = (job.open_batch, job.work.batch);
        observer.see(
            context.now,
            Happening::JobFinished {
                start: job.start,
                batch: index,
                job: job.work.job,
            },
        );
        self.jobs.release(place);
        self.batches[open_batch].running_jobs -= 1;
        let more_to_start = open_batch == self.newest_batch && self.has_job_to_start();
        if self.batches[open_batch].running_jobs > 0 || more_to_start {
            return None;
        }
        self.batches.release(open_batch);
        Some(index)
    }
}

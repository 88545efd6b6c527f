//! The one event loop. `ssp`, `dstream` and `structured` differ only in when [`intake`] cuts a
//! batch and in what the [`Plan`] calls a slot and a task.
//!
//! An [`Engine`] is a plain value: a clone of it is a snapshot. It does no I/O and reads no clock.

mod backpressure;
mod cluster;
mod cost;
mod flood;
mod foresight;
mod happening;
mod intake;
mod limiter;
mod log;
mod manifest;
mod plan;
mod run;
mod scheduler;
mod shape;
mod slots;
mod split;
mod sprint;
mod state;
mod steering;
mod work;

pub use happening::{Halt, Happening, Observer, Outcome, Task};
pub use log::{Batch, BatchLog};
pub(crate) use plan::Endless;
pub use plan::{MAX_BATCHES, MAX_PAGE_BATCHES, Plan};
pub use run::{Totals, run};
pub(crate) use shape::Shape;
pub(crate) use split::whole;
pub(crate) use state::Age;

use crate::arrivals::Cursor;
use crate::time::{Micros, NEVER};
use backpressure::Backpressure;
use cluster::Cluster;
use intake::Intake;
use manifest::Manifests;
use plan::{MAX_TASKS, Settings};
use scheduler::{Context, Scheduler};
use sprint::Reach;
use state::StateMeter;

#[derive(Clone)]
pub struct Engine {
    now: Micros,
    /// The phase in force.
    phase: usize,
    /// When the settings or the workers next change.
    next_change: Micros,
    intake: Intake,
    /// Batches cut so far. Those that the scheduler has not opened yet are the queue.
    cut: usize,
    opened: usize,
    finished: usize,
    records_cut: u64,
    records_opened: u64,
    records_finished: u64,
    manifests: Manifests,
    scheduler: Scheduler,
    cluster: Cluster,
    backpressure: Backpressure,
    state: StateMeter,
    halt: Option<Halt>,
}

/// How far a run has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// Batches cut.
    pub cut: usize,
    /// Batches whose first job has started; they start in order.
    pub started: usize,
    pub finished: usize,
    /// This many batches from the first on have all finished.
    pub settled: usize,
    pub tasks: u64,
    /// Tasks, stages, blocks and ticks: what the simulation's own time follows.
    pub work: u64,
    pub records_cut: u64,
    pub records_finished: u64,
    /// Read from the source for a batch that is not cut yet.
    pub records_held: u64,
    /// Dropped by the source before they were read.
    pub records_lost: u64,
    /// Workers that take tasks.
    pub workers: u32,
}

impl Engine {
    pub fn new(plan: &Plan) -> Self {
        let mut engine = Self {
            now: 0,
            phase: 0,
            next_change: NEVER,
            intake: Intake::new(plan),
            cut: 0,
            opened: 0,
            finished: 0,
            records_cut: 0,
            records_opened: 0,
            records_finished: 0,
            manifests: Manifests::new(plan),
            scheduler: Scheduler::default(),
            cluster: Cluster::new(&plan.phases[0]),
            backpressure: Backpressure::default(),
            state: StateMeter::new(plan),
            halt: None,
        };
        engine.note_changes(plan);
        engine
    }

    /// The time of the last thing that happened, or that [`Self::run_until`] reached.
    pub fn now(&self) -> Micros {
        self.now
    }

    /// When something next happens, or [`NEVER`]. It may lie past the plan's end.
    #[inline]
    pub fn next_instant(&self) -> Micros {
        if self.halt.is_some() {
            return NEVER;
        }
        self.scheduler
            .next_timer()
            .min(self.intake.next_tick())
            .min(self.next_change)
    }

    /// Runs all that happens up to and including `until`, or the plan's end if that is earlier.
    /// Returns false if it paused first, having done about `work` units of [`Progress::work`].
    /// A halted run counts as having arrived, and its clock stays at the halt.
    pub fn run_until(
        &mut self,
        plan: &Plan,
        log: &mut BatchLog,
        observer: &mut impl Observer,
        until: Micros,
        work: u64,
    ) -> bool {
        let until = until.min(plan.end);
        let pause_at = self.work().saturating_add(work.max(1));
        loop {
            let next = self.next_instant();
            if next > until {
                if self.halt.is_none() {
                    self.now = self.now.max(until);
                }
                return true;
            }
            if self.work() >= pause_at {
                return false;
            }
            self.now = next;
            if let Err(halt) = self.round(
                plan,
                log,
                observer,
                Some(Reach {
                    until,
                    work: pause_at,
                }),
            ) {
                self.halt = Some(halt);
                observer.see(self.now, Happening::Halted(halt));
            }
        }
    }

    pub fn progress(&self) -> Progress {
        Progress {
            cut: self.cut,
            started: self.opened,
            finished: self.finished,
            settled: self.scheduler.oldest_open_batch().unwrap_or(self.opened),
            tasks: self.scheduler.tasks_launched(),
            work: self.work(),
            records_cut: self.records_cut,
            records_finished: self.records_finished,
            records_held: self.intake.held(),
            records_lost: self.intake.lost(),
            workers: self.cluster.live(),
        }
    }

    /// In order of slot.
    pub fn running_tasks(&self) -> impl Iterator<Item = Task> {
        self.scheduler.running_tasks()
    }

    /// Why the run stopped early, if it did.
    pub fn halt(&self) -> Option<Halt> {
        self.halt
    }

    /// A place in the plan's stream that is not past [`Self::now`].
    pub fn arrivals(&self) -> &Cursor {
        self.intake.cursor()
    }

    /// Roughly the memory that a clone takes.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.scheduler.bytes() + self.manifests.bytes()
    }

    /// Records that have arrived and are not read yet. A receiver's blocks count as read at ticks.
    pub fn source_lag(&self, plan: &Plan) -> u64 {
        self.intake.lag_at(plan, self.now)
    }

    #[inline]
    fn work(&self) -> u64 {
        self.scheduler.work() + self.intake.work()
    }

    /// One pass over the present instant. What takes no time makes a further pass.
    #[inline]
    fn round<O: Observer>(
        &mut self,
        plan: &Plan,
        log: &mut BatchLog,
        observer: &mut O,
        reach: Option<Reach>,
    ) -> Result<(), Halt> {
        let now = self.now;
        while self.scheduler.next_timer() == now {
            let context = self.context(plan);
            if let Some(batch) = self.scheduler.fire_timer(&context, observer)? {
                self.finish_batch(plan, log, observer, batch);
            }
        }
        if self.intake.next_tick() == now {
            self.tick(plan, log, observer)?;
        }
        if self.next_change == now {
            self.apply_changes(plan, observer);
        }
        if let Some(reach) = reach.filter(|_| !O::WATCHES)
            && plan.phases[self.phase].can_sprint
            && self.scheduler.is_idle()
        {
            self.sprint(plan, log, reach)?;
        }
        let context = self.context(plan);
        while self.scheduler.has_place(context.settings) {
            if !self.scheduler.has_job_to_start() {
                if self.opened == self.cut {
                    break;
                }
                self.open_batch(plan, log, context.settings);
            }
            self.scheduler.start_job(&context, observer)?;
        }
        // All that ends or becomes ready at this instant does so before slots are handed out.
        if self.scheduler.next_timer() > self.now {
            self.scheduler.hand_out_slots(&context, observer);
        }
        if self.scheduler.tasks_launched() > MAX_TASKS {
            return Err(Halt::TooManyTasks);
        }
        Ok(())
    }

    #[inline]
    fn context<'a>(&self, plan: &'a Plan) -> Context<'a> {
        Context {
            now: self.now,
            plan,
            phase: self.phase,
            settings: &plan.phases[self.phase],
            room: self.cluster.room(),
        }
    }

    #[inline(always)]
    fn tick(
        &mut self,
        plan: &Plan,
        log: &mut BatchLog,
        observer: &mut impl Observer,
    ) -> Result<(), Halt> {
        let cut = self
            .intake
            .tick(plan, self.backpressure.published(), &mut ())?;
        if let Some(batch) = cut.batch {
            if self.cut == plan.max_batches {
                return Err(Halt::TooManyBatches {
                    limit: plan.max_batches,
                });
            }
            log.record(self.cut, batch);
            let happening = Happening::BatchCut {
                batch: self.cut,
                records: batch.records,
                unfinished_before: self.cut - self.finished,
                lost: self.intake.lost(),
            };
            observer.see(self.now, happening);
            self.cut += 1;
            self.records_cut += batch.records;
        }
        let settings = &plan.phases[self.phase];
        if settings.scenario.workers.memory_limit {
            self.check_memory(plan, settings)?;
        }
        Ok(())
    }

    fn check_memory(&mut self, plan: &Plan, settings: &Settings) -> Result<(), Halt> {
        let entries = self
            .state
            .age(plan, settings, self.now, self.records_opened)
            .entries;
        let queued = self.records_cut - self.records_finished + self.intake.held();
        let (needed, available) = settings.memory(queued, entries, self.cluster.live());
        if needed > available {
            return Err(Halt::OutOfMemory { needed, available });
        }
        Ok(())
    }

    #[inline]
    fn open_batch(&mut self, plan: &Plan, log: &mut BatchLog, settings: &Settings) {
        let batch = log.get_mut(self.opened);
        batch.start = self.now;
        self.records_opened += batch.records;
        let age = self
            .state
            .age(plan, settings, self.now, self.records_opened);
        let published = self.backpressure.published();
        let inputs = self.scheduler.open_batch(self.opened, age);
        self.manifests.list_inputs(plan, published, batch, inputs);
        self.opened += 1;
    }

    #[inline(always)]
    fn finish_batch(
        &mut self,
        plan: &Plan,
        log: &mut BatchLog,
        observer: &mut impl Observer,
        index: usize,
    ) {
        let batch = log.get_mut(index);
        batch.end = self.now;
        self.finished += 1;
        self.records_finished += batch.records;
        self.intake.batch_finished(plan, self.now);
        observer.see(
            self.now,
            Happening::BatchFinished {
                batch: index,
                records: batch.records,
            },
        );
        let settings = &plan.phases[self.phase];
        if let Some(gains) = &settings.backpressure {
            // A tick of this very instant that is already past must not see the new rate on replay.
            let from = self.now.max(self.intake.last_tick() + 1);
            let needed_from = self
                .manifests
                .last_tick()
                .unwrap_or(self.intake.last_tick());
            self.backpressure
                .learn(gains, settings.bi, batch, from, needed_from);
        }
        if let Some(allocation) = &settings.allocation {
            self.cluster
                .note_batch(allocation, self.now, batch.processing_time());
            self.note_changes(plan);
        }
    }

    #[cold]
    fn apply_changes(&mut self, plan: &Plan, observer: &mut impl Observer) {
        let (now, workers_before) = (self.now, self.cluster.headcount());
        if plan.phase_ends(self.phase) == now {
            self.phase += 1;
            self.cluster
                .follow(&plan.phases[self.phase - 1], &plan.phases[self.phase], now);
            observer.see(now, Happening::SettingsChanged { phase: self.phase });
        }
        let lost_slots = self
            .cluster
            .advance(plan, &plan.phases[self.phase], now, observer);
        if !lost_slots.is_empty() {
            let context = self.context(plan);
            self.scheduler.lose_slots(&context, observer, lost_slots);
        }
        if self.cluster.headcount() != workers_before {
            let (workers, starting, dead) = self.cluster.headcount();
            observer.see(
                now,
                Happening::WorkersChanged {
                    workers,
                    starting,
                    dead,
                },
            );
        }
        self.note_changes(plan);
    }

    fn note_changes(&mut self, plan: &Plan) {
        self.next_change = plan
            .phase_ends(self.phase)
            .min(self.cluster.next_change(plan));
    }
}

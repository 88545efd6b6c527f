//! When batches are cut, and which records they take: the part in which the engines differ.
//!
//! An intake follows from the plan and the published rates alone, so a second one can trail the
//! first and list a queued batch's blocks again, which saves storing them.

use super::backpressure::Published;
use super::happening::Halt;
use super::limiter::Limiter;
use super::log::Batch;
use super::plan::{MAX_STAGE_TASKS, MAX_TASKS, Plan, Settings};
use super::split::{even_part, whole};
use crate::arrivals::Cursor;
use crate::scenario::EngineKind;
use crate::time::{Micros, NEVER, SECOND, seconds};

/// How long a back-to-back trigger sleeps when it finds nothing.
const POLLING_DELAY: Micros = SECOND / 100;

#[derive(Clone)]
pub(super) struct Intake {
    phase: usize,
    last_tick: Micros,
    next_tick: Micros,
    /// The tick that is put off while `next_tick` is [`NEVER`].
    put_off: Option<Micros>,
    ticks: u64,
    blocks: u64,
    /// Block intervals that were looked at, empty ones included.
    block_reads: u64,
    /// The oldest record still at the source.
    unread: Cursor,
    /// The newest record that has arrived; kept only where the two can differ.
    arrived: Option<Cursor>,
    lost: u64,
    next_block: Micros,
    limiter: Limiter,
    /// Read for the batch to come.
    held: Haul,
    /// The records and receivers of a block that was cut on the last tick, and so missed it.
    late_block: (u64, u32),
}

#[derive(Clone, Copy, Default)]
struct Haul {
    records: u64,
    /// The seconds that they will have waited, in sum, by the next tick.
    waited: f64,
}

pub(super) struct Tick {
    /// Counted from 1.
    pub number: u64,
    pub phase: usize,
    /// None if no job is due, or a structured trigger finds nothing.
    pub batch: Option<Batch>,
    /// Of this tick and those before it that made no batch.
    pub records: u64,
}

/// Is told the size of each non-empty block of a tick.
pub(super) trait BlockList {
    fn add(&mut self, records: u64);
}

impl BlockList for () {
    fn add(&mut self, _: u64) {}
}

impl Intake {
    pub(super) fn new(plan: &Plan) -> Self {
        let first = &plan.phases[0];
        Self {
            phase: 0,
            last_tick: 0,
            next_tick: if plan.engine == EngineKind::Structured {
                0
            } else {
                first.bi
            },
            put_off: None,
            ticks: 0,
            blocks: 0,
            block_reads: 0,
            unread: plan.stream.cursor(),
            arrived: plan.can_lag.then(|| plan.stream.cursor()),
            lost: 0,
            next_block: first.block_interval,
            limiter: Limiter::default(),
            held: Haul::default(),
            late_block: (0, 1),
        }
    }

    /// One that lists blocks, and so can spare itself counting the lag.
    pub(super) fn trailing(plan: &Plan) -> Self {
        Self {
            arrived: None,
            ..Self::new(plan)
        }
    }

    #[inline]
    pub(super) fn next_tick(&self) -> Micros {
        self.next_tick
    }

    pub(super) fn last_tick(&self) -> Micros {
        self.last_tick
    }

    #[inline]
    pub(super) fn work(&self) -> u64 {
        // Each read is made twice, since the trailing intake makes it again.
        self.ticks + self.blocks + 2 * self.block_reads
    }

    pub(super) fn held(&self) -> u64 {
        self.held.records
    }

    pub(super) fn lost(&self) -> u64 {
        self.lost
    }

    pub(super) fn cursor(&self) -> &Cursor {
        self.arrived.as_ref().unwrap_or(&self.unread)
    }

    pub(super) fn lag_at(&self, plan: &Plan, now: Micros) -> u64 {
        let mut arrived = self.cursor().clone();
        arrived.take(&plan.stream, now, u64::MAX);
        arrived.taken() - self.unread.taken()
    }

    pub(super) fn suspend(&mut self) {
        self.put_off = Some(std::mem::replace(&mut self.next_tick, NEVER));
    }

    pub(super) fn resume(&mut self) {
        self.next_tick = self.put_off.take().unwrap_or(self.next_tick);
    }

    /// Plans again the trigger after one that found nothing, since it may have skipped past a phase
    /// that the plan did not have yet.
    pub(super) fn replan_idle_trigger(&mut self, plan: &Plan) {
        if plan.engine == EngineKind::Structured && self.ticks > 0 {
            self.plan_trigger(plan, &plan.phases[self.phase], self.last_tick);
        }
    }

    /// A structured trigger follows the end of the batch before it.
    #[inline]
    pub(super) fn batch_finished(&mut self, plan: &Plan, now: Micros) {
        if plan.engine == EngineKind::Structured {
            self.resume();
            self.next_tick = self.next_tick.max(now);
        }
    }

    #[inline(always)]
    pub(super) fn tick(
        &mut self,
        plan: &Plan,
        rates: &Published,
        blocks: &mut impl BlockList,
    ) -> Result<Tick, Halt> {
        let now = self.next_tick;
        if plan.has_receivers {
            self.cut_blocks_before(plan, rates, now, blocks)?;
        }
        self.phase = plan.phase_of_tick(self.phase, now);
        let settings = &plan.phases[self.phase];
        let rate_limit = rate_limit(settings, rates, now);
        if !plan.has_receivers {
            self.read(
                plan,
                now,
                allowance(rate_limit, now - self.last_tick).min(settings.max_records),
            );
        }
        self.ticks += 1;
        self.last_tick = now;
        let Haul { records, waited } = self.held;
        let makes_batch = if plan.engine == EngineKind::Structured {
            self.plan_trigger(plan, settings, now);
            records > 0
        } else {
            self.next_tick = now + settings.bi;
            !plan.has_windows
                || settings
                    .scenario
                    .jobs
                    .iter()
                    .any(|job| settings.is_due(job, self.ticks))
        };
        if makes_batch {
            self.held = Haul::default();
        } else if records > 0 {
            self.held.waited += records as f64 * seconds(settings.bi);
        }
        if plan.has_receivers && self.next_block == now {
            self.late_block = self.cut_block(plan, rates);
        }
        let batch = makes_batch.then(|| Batch {
            time: now,
            start: NEVER,
            end: NEVER,
            records,
            source_lag: self.count_lag(plan, now),
            collecting: (waited / records.max(1) as i64 as f64) as f32,
            rate_limit: rate_limit as f32,
        });
        Ok(Tick {
            number: self.ticks,
            phase: self.phase,
            batch,
            records,
        })
    }

    #[inline]
    fn count_lag(&mut self, plan: &Plan, now: Micros) -> u64 {
        let Some(arrived) = &mut self.arrived else {
            return 0;
        };
        arrived.take(&plan.stream, now, u64::MAX);
        arrived.taken() - self.unread.taken()
    }

    /// Moves up to `at_most` records from the source into `held`, and says how many.
    #[inline(always)]
    fn read(&mut self, plan: &Plan, now: Micros, mut at_most: u64) -> u64 {
        if plan.can_lag {
            let kept_from = plan.phases[self.phase]
                .retention
                .and_then(|kept| now.checked_sub(kept + 1));
            if let Some(expired_until) = kept_from {
                self.lost += self
                    .unread
                    .take(&plan.stream, expired_until, u64::MAX)
                    .records;
            }
            if plan.outage_end(now).is_some() {
                at_most = 0;
            }
        }
        let taken = self.unread.take(&plan.stream, now, at_most);
        self.held.records += taken.records;
        self.held.waited += taken.waited;
        taken.records
    }

    fn plan_trigger(&mut self, plan: &Plan, settings: &Settings, now: Micros) {
        let bi = settings.bi;
        if self.held.records > 0 {
            self.next_tick = now
                .checked_div(bi)
                .map_or(now, |intervals| (intervals + 1) * bi);
            return self.suspend();
        }
        let news = self.next_news(plan, now, plan.end);
        self.next_tick = match bi {
            0 => first_step_reaching(news, now, POLLING_DELAY),
            _ => first_step_reaching(news, now - now % bi, bi),
        };
    }

    /// The earliest time after `now` at which a read could differ from one that found nothing.
    fn next_news(&mut self, plan: &Plan, now: Micros, horizon: Micros) -> Micros {
        let readable = plan
            .outage_end(now)
            .unwrap_or_else(|| self.unread.next_arrival(&plan.stream, horizon));
        readable.min(plan.phase_ends(self.phase) + 1).max(now + 1)
    }

    fn cut_blocks_before(
        &mut self,
        plan: &Plan,
        rates: &Published,
        tick: Micros,
        blocks: &mut impl BlockList,
    ) -> Result<(), Halt> {
        let blocks_before = self.blocks;
        let mut block = std::mem::take(&mut self.late_block);
        loop {
            let (records, receivers) = block;
            let parts = records.min(receivers.into()) as u32;
            (0..parts).for_each(|part| blocks.add(even_part(records, parts, part)));
            self.blocks += u64::from(parts);
            if self.blocks - blocks_before > MAX_STAGE_TASKS.into() {
                return Err(Halt::StageTooWide);
            }
            if self.next_block >= tick {
                return if self.blocks > MAX_TASKS {
                    Err(Halt::TooManyTasks)
                } else {
                    Ok(())
                };
            }
            block = self.cut_block(plan, rates);
        }
    }

    /// Cuts the next block, and says how many records it has and how many receivers share them.
    fn cut_block(&mut self, plan: &Plan, rates: &Published) -> (u64, u32) {
        let now = self.next_block;
        self.block_reads += 1;
        self.phase = plan.phase_of_tick(self.phase, now);
        let settings = &plan.phases[self.phase];
        let allowed = allowance(rate_limit(settings, rates, now), settings.block_interval);
        let records = self.read(plan, now, self.limiter.allows(settings, now, allowed));
        self.limiter.spend(settings, now, allowed, records);
        self.held.waited += records as f64 * seconds(self.next_tick - now);
        // Empty blocks are skipped, but not past the tick: later rates are not known yet.
        let news = match (records, allowed) {
            (1.., _) => now + 1,
            (0, 1..) => self.next_news(plan, now, self.next_tick),
            (0, 0) if self.last_tick == now => now + 1,
            (0, 0) => rates.next_change(now).min(plan.phase_ends(self.phase) + 1),
        };
        self.next_block =
            first_step_reaching(news.min(self.next_tick), now, settings.block_interval);
        (records, settings.scenario.receivers())
    }
}

/// Records per second; infinite if nothing limits them.
#[inline]
fn rate_limit(settings: &Settings, rates: &Published, now: Micros) -> f64 {
    let Some(backpressure) = &settings.backpressure else {
        return settings.max_rate;
    };
    let initial = backpressure.initial_rate.map(|rate| rate.get());
    rates
        .rate_at(now)
        .or(initial)
        .map_or(settings.max_rate, |rate| rate.min(settings.max_rate))
}

#[inline]
fn allowance(rate_limit: f64, interval: Micros) -> u64 {
    if rate_limit.is_finite() {
        whole(rate_limit * seconds(interval))
    } else {
        u64::MAX
    }
}

/// The first of `from + step`, `from + 2 × step`, … that is not before `goal`.
fn first_step_reaching(goal: Micros, from: Micros, step: Micros) -> Micros {
    (from + (goal - from).div_ceil(step).max(1) * step).min(NEVER)
}

//! How many workers take tasks: as set, as Spark's dynamic allocation decides, and less those that
//! are lost or still starting up.

use std::ops::Range;

use super::happening::{Happening, Observer};
use super::plan::{Plan, Settings};
use crate::scenario::DynamicAllocation;
use crate::time::{Micros, NEVER, micros};

#[derive(Clone)]
pub(super) struct Cluster {
    /// Those asked for, whether they run or not.
    wanted: u32,
    /// New workers that are not ready: when they will be, and how many.
    starting: Vec<(Micros, u32)>,
    /// Dead workers: when they will be replaced, and how many. They are the lowest-numbered.
    dead: Vec<(Micros, u32)>,
    losses_past: usize,
    review: Option<Review>,
    last_review: Micros,
    live: u32,
    room: Room,
}

/// The slots that tasks may take.
#[derive(Clone, Copy, Default)]
pub(super) struct Room {
    pub first: u32,
    pub slots: u32,
}

/// The batches that dynamic allocation will next look at.
#[derive(Clone, Copy)]
struct Review {
    at: Micros,
    batches: u32,
    processing: f64,
}

fn total(groups: &[(Micros, u32)]) -> u32 {
    groups.iter().map(|&(_, workers)| workers).sum()
}

impl Cluster {
    pub(super) fn new(settings: &Settings) -> Self {
        let mut cluster = Self {
            wanted: settings.scenario.workers.count.get(),
            starting: Vec::new(),
            dead: Vec::new(),
            losses_past: 0,
            review: None,
            last_review: 0,
            live: 0,
            room: Room::default(),
        };
        cluster.recount(settings);
        cluster
    }

    pub(super) fn live(&self) -> u32 {
        self.live
    }

    /// How many are live, starting and dead.
    pub(super) fn headcount(&self) -> (u32, u32, u32) {
        (self.live, total(&self.starting), total(&self.dead))
    }

    #[inline]
    pub(super) fn room(&self) -> Room {
        self.room
    }

    pub(super) fn next_change(&self, plan: &Plan) -> Micros {
        let returns = self.starting.iter().chain(&self.dead).map(|&(at, _)| at);
        let loss = plan.losses.get(self.losses_past).map(|loss| loss.at);
        returns
            .chain(loss)
            .chain(self.review.map(|review| review.at))
            .min()
            .unwrap_or(NEVER)
    }

    /// Takes up a new phase's worker count, if the phase changed it.
    pub(super) fn follow(&mut self, old: &Settings, new: &Settings, now: Micros) {
        let count = new.scenario.workers.count;
        if count != old.scenario.workers.count {
            self.resize(new, now, count.get());
        }
    }

    pub(super) fn note_batch(
        &mut self,
        allocation: &DynamicAllocation,
        now: Micros,
        processing: Micros,
    ) {
        let at = now
            .max(self.last_review + 1)
            .next_multiple_of(micros(allocation.interval.get()));
        let review = self.review.get_or_insert(Review {
            at,
            batches: 0,
            processing: 0.0,
        });
        review.batches += 1;
        review.processing += processing as f64;
    }

    /// Applies all that is due at `now`, and returns the slots that were lost.
    pub(super) fn advance(
        &mut self,
        plan: &Plan,
        settings: &Settings,
        now: Micros,
        observer: &mut impl Observer,
    ) -> Range<u32> {
        self.starting.retain(|&(ready, _)| ready > now);
        self.dead.retain(|&(replaced, _)| replaced > now);
        self.recount(settings);
        if let Some(review) = self.review.take_if(|review| review.at == now) {
            self.last_review = now;
            self.allocate(settings, now, review);
        }
        let first_lost = self.room.first;
        while let Some(loss) = plan
            .losses
            .get(self.losses_past)
            .filter(|loss| loss.at == now)
        {
            self.losses_past += 1;
            let workers = loss.workers.min(self.live);
            let start_up = micros(settings.scenario.workers.start_up.get());
            self.dead.push((
                loss.length.map_or(NEVER, |length| now + length + start_up),
                workers,
            ));
            self.recount(settings);
            observer.see(now, Happening::WorkersLost { workers });
        }
        first_lost..self.room.first
    }

    fn allocate(&mut self, settings: &Settings, now: Micros, review: Review) {
        let Some(allocation) = settings.allocation else {
            return;
        };
        let (fewest, most) = allocation.bounds(settings.scenario.receivers());
        let ratio = review.processing / f64::from(review.batches) / settings.bi as f64;
        let target = if ratio >= allocation.up_ratio.get() {
            self.live
                .saturating_add((ratio.round() as u32).max(1))
                .clamp(fewest, most)
        } else if ratio <= allocation.down_ratio.get() && self.live > fewest {
            self.live - 1
        } else {
            return;
        };
        self.resize(settings, now, target + total(&self.dead));
    }

    fn resize(&mut self, settings: &Settings, now: Micros, wanted: u32) {
        let start_up = micros(settings.scenario.workers.start_up.get());
        if wanted > self.wanted && start_up > 0 {
            self.starting.push((now + start_up, wanted - self.wanted));
        }
        // Those that have not started yet are the first to go.
        let mut surplus = self.wanted.saturating_sub(wanted);
        for (_, workers) in self.starting.iter_mut().rev() {
            let dropped = surplus.min(*workers);
            *workers -= dropped;
            surplus -= dropped;
        }
        self.wanted = wanted;
        self.recount(settings);
    }

    fn recount(&mut self, settings: &Settings) {
        let scenario = &settings.scenario;
        let dead = total(&self.dead);
        self.live = self.wanted.saturating_sub(dead + total(&self.starting));
        self.room = Room {
            first: dead * scenario.slots_per_worker(),
            slots: (self.live * scenario.slots_per_worker()).saturating_sub(scenario.receivers()),
        };
    }
}

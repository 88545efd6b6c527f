//! Changing the batch interval and the workers of a run that is under way.

use super::plan::Settings;
use super::{BatchLog, Engine, Plan};
use crate::scenario::Phase;
use crate::scenario::bounded::{Seconds, WorkerCount};
use crate::time::Micros;

impl Engine {
    /// Makes the run go on as if its scenario had always had an event at `at` that sets `bi` and
    /// `workers.count`, and no later one that sets either. `at` must be later than [`Self::now`],
    /// and a job with a window must keep its `bi`.
    pub fn steer(
        &mut self,
        plan: &mut Plan,
        log: &BatchLog,
        at: Micros,
        bi: Seconds,
        workers: WorkerCount,
    ) {
        debug_assert!(at > self.now);
        let first = plan.phases.partition_point(|phase| phase.from < at);
        let steered = |old: &Settings, from| {
            let mut settings = old.scenario.clone();
            (settings.bi, settings.workers.count) = (bi, workers);
            Settings::new(Phase { from, settings }, Some(old))
        };
        for later in &mut plan.phases[first..] {
            *later = steered(later, later.from);
        }
        if plan.phase_ends(first - 1) != at {
            let new = steered(&plan.phases[first - 1], at);
            plan.phases.insert(first, new);
        }
        if self.cut == 0 || log.get(self.cut - 1).time < self.intake.last_tick() {
            self.intake.replan_idle_trigger(plan);
        }
        self.note_changes(plan);
    }
}

//! Running a cluster that is never short of batches, to learn how fast it can work.

use super::{BatchLog, Engine, Observer, Plan};
use crate::scenario::EngineKind;
use crate::time::NEVER;

impl Engine {
    /// Does about `work` units of work, cutting batches ahead of their ticks so that one always
    /// waits. A structured run needs no such help, only an inexhaustible source.
    /// Returns true if the run can go no further.
    pub(crate) fn run_flooded(
        &mut self,
        plan: &Plan,
        log: &mut BatchLog,
        observer: &mut impl Observer,
        work: u64,
    ) -> bool {
        let pause_at = self.work() + work;
        while self.halt.is_none() && self.work() < pause_at {
            if plan.engine != EngineKind::Structured {
                self.flood(plan, log);
            }
            // At the start only the flood itself has happened.
            let next = if self.opened == 0 {
                self.now
            } else {
                self.next_instant()
            };
            if next > plan.end {
                return true;
            }
            self.now = next;
            self.halt = self
                .halt
                .or_else(|| self.round(plan, log, observer, None).err());
        }
        self.halt.is_some()
    }

    /// Fills the queue with more batches than one round can start.
    fn flood(&mut self, plan: &Plan, log: &mut BatchLog) {
        let goal = self.opened + plan.phases[0].places as usize + 1;
        self.intake.resume();
        while self.cut < goal && self.halt.is_none() && self.intake.next_tick() < NEVER {
            self.halt = self.tick(plan, log, &mut ()).err();
        }
        self.intake.suspend();
    }
}

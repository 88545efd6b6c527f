//! A whole run from start to end, in memory that follows its queue rather than its length.

use super::{Batch, BatchLog, Engine, Halt, MAX_BATCHES, Plan, Progress};
use crate::scenario::{Problem, Scenario};
use crate::time::Micros;

/// Little enough that the batches of one slice are still in the cache when they are handed on.
const WORK_PER_SLICE: u64 = 4_096;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Totals {
    pub end: Micros,
    pub progress: Progress,
    pub source_lag: u64,
    pub halt: Option<Halt>,
}

/// Calls `each` with every completed batch and its number, from 1, in batch order.
pub fn run(scenario: &Scenario, each: impl FnMut(usize, &Batch)) -> Result<Totals, Problem> {
    Ok(Plan::new(scenario, MAX_BATCHES)?.run(u64::MAX, each))
}

impl Plan {
    /// Runs to the end, or until about `work` units of [`Progress::work`] are done.
    pub(crate) fn run(&self, work: u64, mut each: impl FnMut(usize, &Batch)) -> Totals {
        let (mut engine, mut log, mut next) = (Engine::new(self), BatchLog::default(), 0);
        let mut over = false;
        while !over {
            over = engine.run_until(self, &mut log, &mut (), self.end, WORK_PER_SLICE.min(work))
                || engine.work() >= work;
            'handing_on: while next < log.len() {
                for batch in log.run_from(next) {
                    if batch.is_finished() {
                        each(next + 1, batch);
                    } else if !over {
                        break 'handing_on;
                    }
                    next += 1;
                }
            }
            log.forget_before(next);
        }
        Totals {
            end: engine.now(),
            progress: engine.progress(),
            source_lag: engine.source_lag(self),
            halt: engine.halt(),
        }
    }
}

//! What happens on the way to the long run: a backlog that passes, or a death that does not.

use super::budget::Budget;
use super::long_run::LongRun;
use super::waiting::Standard;
use crate::engine::{Halt, MAX_BATCHES, Plan};
use crate::scenario::{EngineKind, Rate, RateShape, Scenario};
use crate::time::Micros;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Course {
    pub death: Option<(Micros, Halt)>,
    /// The records waiting at the start.
    pub backlog: u64,
    /// The longest that a batch waited, or overran its trigger.
    pub worst_lateness: Micros,
    pub worst_lag: u64,
    pub records_lost: u64,
}

pub(super) fn follow(given: &Scenario, long_run: &LongRun, budget: &mut Budget) -> Course {
    let backlog = if given.engine == EngineKind::Ssp {
        0
    } else {
        given.source.backlog.get()
    };
    let mut course = Course {
        backlog,

        ..Course::default()
    };
    let can_die = [given, &long_run.scenario]
        .iter()
        .any(|s| s.workers.memory_limit || s.task_failures.is_some());
    if !can_die && !has_transient(given) && backlog == 0 {
        return course;
    }
    let Ok(plan) = Plan::new(given, MAX_BATCHES) else {
        return course;
    };
    let standard = Standard::of(long_run);
    let totals = plan.run(budget.left(), |_, batch| {
        course.worst_lateness = course
            .worst_lateness
            .max(standard.lateness(batch).unwrap_or(0));
        if standard.lags(batch) {
            course.worst_lag = course.worst_lag.max(batch.source_lag);
        }
    });
    budget.spend(totals.progress.work);
    course.death = totals
        .halt
        .filter(|halt| halt.is_death())
        .map(|halt| (totals.end, halt));
    course.records_lost = totals.progress.records_lost;

    if !has_transient(given) && backlog == 0 {
        (course.worst_lateness, course.worst_lag) = (0, 0);
    }
    course
}

pub(super) fn has_transient(given: &Scenario) -> bool {
    let shifts = matches!(
        given.arrivals.rate,
        Some(Rate::Shaped(RateShape::Steps(_) | RateShape::Ramp(_)))
    );
    let scripted = given.events.len() + given.outages.len() + given.worker_losses.len() > 0;
    shifts || scripted || given.arrivals.spikes.is_some() || given.dynamic_allocation.is_some()
}

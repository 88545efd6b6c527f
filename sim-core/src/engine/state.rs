//! What makes a stream's costs grow: its age, and the state that it has gathered.

use super::plan::{Plan, Settings};
use crate::arrivals::Cursor;
use crate::time::{Micros, micros};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Age {
    pub hours: f64,
    /// Of state.
    pub entries: f64,
}

#[derive(Clone)]
pub(super) struct StateMeter {
    /// The records whose entries have been dropped, in a run that ever drops any.
    expired: Option<Box<Cursor>>,
}

impl StateMeter {
    pub(super) fn new(plan: &Plan) -> Self {
        let expires = |phase: &Settings| {
            phase
                .scenario
                .state
                .is_some_and(|state| state.keep_for.is_some())
        };
        Self {
            expired: plan
                .phases
                .iter()
                .any(expires)
                .then(|| Box::new(plan.stream.cursor())),
        }
    }

    /// The age at `now`, when batches of `records` in all have started.
    #[inline]
    pub(super) fn age(
        &mut self,
        plan: &Plan,
        settings: &Settings,
        now: Micros,
        records: u64,
    ) -> Age {
        if let Some(age) = plan.fixed_age {
            return age;
        }
        let entries = settings.scenario.state.map_or(0.0, |state| {
            let until = state
                .keep_for
                .and_then(|kept| now.checked_sub(micros(kept.get())));
            let expired = self.expired.as_mut().map_or(0, |expired| {
                if let Some(until) = until {
                    expired.take(&plan.stream, until, records - expired.taken());
                }
                expired.taken()
            });
            state.share.get() * (records - expired) as f64
        });
        Age {
            hours: now as f64 * (1.0 / 3.6e9),
            entries,
        }
    }
}

//! When a cost that grows with age or state takes the load past 1.

use super::budget::Budget;
use super::load;
use super::long_run::LongRun;
use crate::scenario::{Problem, Scenario};

/// In seconds from the start; it may lie after the run. None if no cost grows, or none far enough.
pub(super) fn time_of_overload(
    given: &Scenario,
    long_run: &LongRun,
    final_load: f64,
    budget: &mut Budget,
) -> Result<Option<f64>, Problem> {
    let mut stages = long_run
        .scenario
        .jobs
        .iter()
        .flat_map(|job| job.stages.iter());
    if !final_load.is_finite()
        || !stages.any(|stage| stage.per_hour.get() + stage.per_state_entry.get() > 0.0)
    {
        return Ok(None);
    }
    let mut load_at = |time: f64| {
        let aged = LongRun {
            age: long_run.age_at(given, time),
            ..long_run.clone()
        };
        budget
            .share(4, |budget| load::of(&aged, budget))
            .map(|load| load.value)
    };
    let (mut under, mut other) = ((0.0, load_at(0.0)?), (given.duration.get(), final_load));
    if under.1 >= 1.0 {
        return Ok(None);
    }
    // Load is close to linear in age, so a few secants find the crossing.
    for _ in 0..6 {
        let time = under.0 + (other.0 - under.0) * (1.0 - under.1) / (other.1 - under.1);
        if other.1 <= under.1 || time > 1e10 {
            return Ok(None);
        }
        let next = (time, load_at(time)?);
        if (next.1 - 1.0).abs() < 0.003 {
            return Ok(Some(time));
        }
        match (next.1 < 1.0, other.1 < 1.0) {
            (true, false) => under = next,
            (true, true) => (under, other) = (other, next),
            (false, _) => other = next,
        }
    }
    Ok((other.1 >= 1.0).then_some(under.0.midpoint(other.0)))
}

//! How long a stream takes to catch up after a backlog, a burst or a change.

use crate::analysis::Verdict;
use crate::analysis::course::has_transient;
use crate::analysis::verdict::Findings;
use crate::analysis::waiting::Standard;
use crate::engine::{Batch, BatchLog, Endless, Engine, Plan};
use crate::scenario::{ArrivalKind, Problem, Rate, RateShape, Scenario};
use crate::time::{Micros, NEVER, micros, seconds};
use crate::wording::duration;

const MOST_WORK: u64 = 10_000_000;

/// A structured stream has caught up when its batches are this near their settled length.
const NEAR_SETTLED: f64 = 1.1;

/// The seconds, and a sentence on them. None if nothing is left to drain, or it never drains.
pub(super) fn find(
    given: &Scenario,
    findings: &Findings,
) -> Result<Option<(f64, String)>, Problem> {
    let keeps_up = matches!(findings.verdict(), Verdict::Stable | Verdict::Queueing);
    if !keeps_up || !(has_transient(given) || findings.course.backlog > 0) {
        return Ok(None);
    }
    let (long_run, calm_from) = (&findings.long_run, last_disturbance(given));
    let standard = Standard::of(long_run);
    let settled = micros(NEAR_SETTLED * findings.waiting.processing_time.max(long_run.bi()));
    let is_behind = |batch: &Batch| match long_run.is_structured() {
        true => standard.lags(batch) || batch.processing_time() > settled,
        false => standard.lags(batch) || standard.lateness(batch).is_some(),
    };
    let plan = Plan::endless(
        given,
        Endless {
            period: long_run.period,
            age: long_run.age,
            inexhaustible: false,
        },
    )?;
    let (mut engine, mut log) = (Engine::new(&plan), BatchLog::default());
    let (mut next, mut since_calm, mut was_behind) = (0, 0, false);
    while engine.progress().work < MOST_WORK {
        let over = engine.run_until(&plan, &mut log, &mut (), NEVER, 1_024);
        while next < log.len() && log.get(next).is_finished() {
            let batch = log.get(next);
            next += 1;
            since_calm += u32::from(batch.time >= calm_from);
            was_behind |= since_calm > 0 && is_behind(batch);
            // A giant batch itself waits for nothing; the trouble shows in the one after it.
            if since_calm > 1 && !is_behind(batch) {
                return Ok(was_behind.then(|| describe(batch.time - calm_from, calm_from)));
            }
        }
        if over {
            break;
        }
        log.forget_before(next);
    }
    Ok(None)
}

fn describe(took: Micros, calm_from: Micros) -> (f64, String) {
    let (took, from) = (seconds(took), seconds(calm_from));
    match calm_from {
        0 => (
            took,
            format!("It works off its backlog in {}.", duration(took)),
        ),
        _ => (
            took,
            format!(
                "After the last disturbance ends, at {}, it needs {} more to catch up.",
                duration(from),
                duration(took)
            ),
        ),
    }
}

fn last_disturbance(given: &Scenario) -> Micros {
    let arrivals = &given.arrivals;
    let shift = match &arrivals.rate {
        Some(Rate::Shaped(RateShape::Steps(points) | RateShape::Ramp(points)))
            if arrivals.kind != ArrivalKind::Trace =>
        {
            // Points that repeat the final rate change nothing more.
            let (_, last) = points[points.len() - 1];
            points
                .iter()
                .rev()
                .take_while(|&&(_, rate)| rate == last)
                .last()
                .map(|(time, _)| time.get())
        }
        _ => None,
    };
    let spike = arrivals
        .spikes
        .as_ref()
        .and_then(|spikes| spikes.last())
        .map(|&(time, _)| time);
    let events = given.events.iter().map(|event| event.at.get());
    let outages = given
        .outages
        .iter()
        .map(|outage| outage.at.get() + outage.length.get());
    let start_up = given.workers.start_up.get();
    let losses = given
        .worker_losses
        .iter()
        .map(|loss| loss.at.get() + loss.length.map_or(0.0, |length| length.get() + start_up));
    micros(
        events
            .chain(outages)
            .chain(losses)
            .chain(shift)
            .chain(spike)
            .fold(0.0, f64::max),
    )
}

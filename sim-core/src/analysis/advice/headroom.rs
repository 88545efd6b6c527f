//! The highest input rate that a scenario can sustain.

use crate::analysis::budget::{Budget, Effort};
use crate::analysis::load::{self, Limit};
use crate::analysis::long_run::LongRun;
use crate::analysis::verdict::Findings;
use crate::scenario::bounded::PerSecond;
use crate::scenario::{Problem, Scenario};
use crate::time::NEVER;
use crate::wording::{number, percent};

/// Below this share of today's input, a stream is for practical purposes keeping up with nothing.
const LEAST_FACTOR: f64 = 1e-3;

/// The rate, and a sentence on it.
pub(super) fn find(
    given: &Scenario,
    findings: &Findings,
) -> Result<(Option<f64>, String), Problem> {
    let rate = findings.long_run.rate;
    if findings.load.limit == Limit::NoSlots {
        return Ok((Some(0.0), "It can sustain no input at all.".into()));
    }
    if rate == 0.0 {
        return Ok((None, "No records arrive in the long run.".into()));
    }
    let last = Scenario {
        worker_losses: given.worker_losses.clone(),
        ..given.settings_at(NEVER)?
    };
    let keeps_up = |factor: f64| -> Result<bool, Problem> {
        let (mut scaled, mut budget) = (last.clone(), Budget::new(Effort::Rough));
        scaled.arrivals.scale(factor);
        let long_run = load::with_allocated_workers(LongRun::of(&scaled)?, &mut budget)?;
        Ok(load::of(&long_run, &mut budget)?.value <= 1.0 + 1e-9)
    };
    // Half of the limit, so that the peaks of a wave still fit under it.
    let most_factor = (PerSecond::MAX / 2.0 / rate).max(1.0);
    let (mut low, mut high) = (1.0, 1.0);
    while keeps_up(high)? {
        if high >= most_factor {
            return Ok((None, "More input would not raise the load past 100%, since its work does not grow with the records.".into()));
        }
        (low, high) = (high, (high * 8.0).min(most_factor));
    }
    while !keeps_up(low)? {
        if low <= LEAST_FACTOR {
            return Ok((
                Some(0.0),
                "Less input would not help: its fixed costs alone are too high.".into(),
            ));
        }
        (low, high) = (low / 8.0, low);
    }
    // Where one batch is a great many tasks, a coarser answer is better than a long wait.
    let closeness = if findings.load.demand.tasks > 1e3 {
        1.02
    } else {
        1.0001
    };
    while high > low * closeness {
        let middle = (low * high).sqrt();
        *(if keeps_up(middle)? {
            &mut low
        } else {
            &mut high
        }) = middle;
    }
    let compared = match low {
        ..0.995 => format!("{} less than it gets", percent(1.0 - low)),
        ..1.005 => "just what it gets".into(),
        ..2.0 => format!("{} more than it gets", percent(low - 1.0)),
        _ => format!("{} times what it gets", number(low)),
    };
    let highest = three_digits_under(rate * high);
    Ok((
        Some(highest),
        format!(
            "It can sustain up to {} records a second, {compared}.",
            number(highest)
        ),
    ))
}

/// Rounded down, since the rate that is named should be one that works.
fn three_digits_under(value: f64) -> f64 {
    let unit = libm::exp10(libm::log10(value).floor() - 2.0);
    format!("{:.2e}", (value / unit).floor() * unit)
        .parse()
        .unwrap_or(value)
}

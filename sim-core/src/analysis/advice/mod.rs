//! Beyond the verdict: the arithmetic behind it, what to change, and how much room there is.

mod drain;
mod fixes;
mod headroom;
mod why;

use serde::Serialize;

pub use fixes::Fix;
pub use why::Step;

use super::budget::{Budget, Effort};
use super::verdict::investigate;
use crate::scenario::{Problem, Scenario};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Advice {
    /// The load, worked out step by step with the scenario's own numbers.
    pub why: Vec<Step>,
    /// None for a stream that is stable already.
    pub fixes: Vec<Fix>,
    /// A sentence for each usual knob that was tried and cannot help.
    pub dead_ends: Vec<String>,
    /// The mean input at which the load reaches 1, in records per second; none if there is no such rate.
    pub highest_rate: Option<f64>,
    /// The same as a sentence, which also covers there being none.
    pub headroom: String,
    /// Seconds from the end of the last backlog, burst or change until the stream has caught up.
    pub drain_time: Option<f64>,
    pub drain: Option<String>,
}

/// It takes dozens of judgements, so the page asks for it in a worker.
pub fn advise(scenario: &Scenario) -> Result<Advice, Problem> {
    let findings = investigate(scenario, &mut Budget::new(Effort::Full))?;
    let (fixes, dead_ends) = fixes::find(scenario, &findings);
    let (highest_rate, headroom) = headroom::find(scenario, &findings)?;
    let (drain_time, drain) = drain::find(scenario, &findings)?.unzip();
    Ok(Advice {
        why: why::steps(&findings),
        fixes,
        dead_ends,
        highest_rate,
        headroom,
        drain_time,
        drain,
    })
}

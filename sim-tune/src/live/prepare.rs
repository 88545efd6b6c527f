//! Takes out of a scenario what would fight a tuner or end before it does.

use serde_json::{Map, Value};
use sim_core::scenario::bounded::PerSecond;
use sim_core::scenario::{ArrivalKind, Rate, Scenario};

/// All that `workers` holds besides `count`.
const WORKER_FIELDS: [&str; 5] = ["cores", "speed", "memoryMb", "memoryLimit", "startUp"];

/// The scenario as the tuners run it. [`changes`] says how it differs.
pub fn prepared(scenario: &Scenario) -> Scenario {
    let mut prepared = scenario.clone();
    prepared.dynamic_allocation = None;
    for event in prepared.events.iter_mut() {
        event.set = without_tuned_fields(&event.set);
    }
    if let Some(rate) = mean_rate_of_trace(scenario) {
        prepared.arrivals.kind = ArrivalKind::Exponential;
        prepared.arrivals.rate = Some(Rate::Level(PerSecond::clamped(rate)));
        // An event may switch back to it.
        if scenario.events.is_empty() {
            prepared.arrivals.trace = None;
        }
    }
    prepared
}

pub fn changes(scenario: &Scenario) -> Vec<String> {
    let steered = |set| without_tuned_fields(set) != *set;
    let notes = [
        (
            mean_rate_of_trace(scenario).is_some(),
            "Tuning outlasts the trace, so records arrive at random at its mean rate.",
        ),
        (
            scenario.dynamic_allocation.is_some(),
            "Dynamic allocation is off, since the tuners choose the workers.",
        ),
        (
            scenario.events.iter().any(|event| steered(&event.set)),
            "Events no longer change the interval or the number of workers, since the tuners choose those.",
        ),
    ];
    let made = notes.into_iter().filter(|&(made, _)| made);
    made.map(|(_, note)| note.into()).collect()
}

fn mean_rate_of_trace(scenario: &Scenario) -> Option<f64> {
    let arrivals = &scenario.arrivals;
    let trace = arrivals
        .trace
        .as_ref()
        .filter(|_| arrivals.kind == ArrivalKind::Trace)?;
    let records: f64 = trace.iter().map(|&(_, records)| records as f64).sum();
    let span = trace
        .last()
        .map(|&(time, _)| time)
        .filter(|&time| time > 0.0);
    Some(records / span.unwrap_or(scenario.duration.get()))
}

fn without_tuned_fields(set: &Map<String, Value>) -> Map<String, Value> {
    let mut kept = Map::new();
    for (path, value) in set {
        match path.as_str() {
            "bi" | "workers.count" => {}
            "workers" => kept.extend(
                WORKER_FIELDS.map(|field| (format!("workers.{field}"), value[field].clone())),
            ),
            _ if path.starts_with("dynamicAllocation") => {}
            _ => kept.extend([(path.clone(), value.clone())]),
        }
    }
    kept
}

//! What a scenario does to its run, as short labels for the timeline.

use serde_json::Value;

use crate::scenario::{Event, Scenario};
use crate::time::{Micros, micros};
use crate::wording::{count, counted, duration, number};

/// Spikes beyond these go unmarked; they still show as arrivals.
const MOST_SPIKES: usize = 1_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    pub at: Micros,
    pub label: String,
}

/// In order of time, one for each instant.
pub(super) fn of(scenario: &Scenario) -> Vec<Mark> {
    let events = scenario
        .events
        .iter()
        .map(|event| (event.at.get(), changes(event)));
    let outages = scenario.outages.iter();
    let outages = outages.map(|outage| {
        (
            outage.at.get(),
            format!("outage of {}", duration(outage.length.get())),
        )
    });
    let losses = scenario.worker_losses.iter();
    let losses = losses.map(|loss| {
        (
            loss.at.get(),
            counted(loss.workers.get().into(), "worker lost", "workers lost"),
        )
    });
    let spikes = scenario
        .arrivals
        .spikes
        .iter()
        .flat_map(|spikes| spikes.iter())
        .take(MOST_SPIKES);
    let spikes = spikes.map(|&(at, records)| (at, format!("burst of {}", count(records))));

    let all = events.chain(outages).chain(losses).chain(spikes);
    let mut marks: Vec<_> = all
        .map(|(at, label)| Mark {
            at: micros(at),
            label,
        })
        .collect();
    marks.sort_by_key(|mark| mark.at);
    marks.dedup_by(|next, kept| {
        if next.at == kept.at {
            kept.label.extend([", ", &next.label]);
        }
        next.at == kept.at
    });
    marks
}

fn changes(event: &Event) -> String {
    let change = |(path, value): (&String, &Value)| {
        let name = match path.as_str() {
            "workers.count" => "workers",
            path => path.strip_prefix("arrivals.").unwrap_or(path),
        };
        match (value.as_f64(), value) {
            (Some(seconds), _) if name == "bi" => format!("bi → {}", duration(seconds)),
            (Some(figure), _) => format!("{name} → {}", number(figure)),
            (_, Value::String(choice)) => format!("{name} → {choice}"),
            (_, Value::Bool(on)) => format!("{name} {}", if *on { "on" } else { "off" }),
            _ => format!("{name} changed"),
        }
    };
    event.set.iter().map(change).collect::<Vec<_>>().join(", ")
}

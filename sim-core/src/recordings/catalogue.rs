//! The "Real Spark" presets, and telling which of them a scenario still is.

use std::sync::LazyLock;

use serde::Serialize;

use super::entries::{ENTRIES, Entry};
use super::{BatchFigures, ColumnError, Recording, experiment};
use crate::presets::Preset;
use crate::scenario::{ArrivalKind, Problem, Scenario};

const GROUP: &str = "Real Spark";

/// What the page draws over a simulation, and says about it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Replay {
    /// The preset's name.
    pub id: String,
    /// As Spark reported them, in batch order.
    pub batches: Vec<BatchFigures>,
    pub errors: Vec<ColumnError>,
}

/// The recording that `scenario` replays, for as long as it equals that preset in all that
/// decides the run.
pub fn replayed_by(scenario: &Scenario) -> Option<Replay> {
    static RECORDINGS: LazyLock<Vec<Recording>> = LazyLock::new(|| {
        let read = |entry: &Entry| Recording::read(entry.run_json, entry.batches_csv);
        let recordings: Result<_, _> = ENTRIES.iter().map(read).collect();
        recordings.expect("the embedded recordings are sound")
    });
    if scenario.arrivals.kind != ArrivalKind::Trace {
        return None;
    }
    let wanted = essence(scenario);
    let mut known = ENTRIES.iter().zip(RECORDINGS.iter());
    let (entry, recording) = known.find(|(_, recording)| essence(&recording.scenario) == wanted)?;
    Some(Replay {
        id: entry.id.into(),
        batches: recording.batches.clone(),
        errors: recording.errors().ok()?,
    })
}

/// Without names and the drawing, and without the seed: a recording draws nothing.
fn essence(scenario: &Scenario) -> Scenario {
    let mut jobs = scenario.jobs.clone();
    for job in jobs.iter_mut() {
        job.name = Default::default();
    }
    Scenario {
        name: Default::default(),
        seed: Default::default(),
        flow: None,
        jobs,
        ..scenario.spelled_out()
    }
}

pub(crate) fn presets() -> impl Iterator<Item = Preset> {
    ENTRIES.iter().map(|entry| Preset {
        id: entry.id.into(),
        title: entry.title.into(),
        group: GROUP.into(),
        watch: entry.watch.into(),
        cures: Vec::new(),
    })
}

pub(crate) fn load_preset(id: &str) -> Option<Result<Scenario, Problem>> {
    let entry = ENTRIES.iter().find(|entry| entry.id == id)?;
    let title = [("name".to_owned(), entry.title.into())];
    Some(experiment::scenario(entry.run_json).and_then(|run| run.with_changes(&title)))
}

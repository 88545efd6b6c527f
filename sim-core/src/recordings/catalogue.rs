//! The "Real Spark" presets, and telling which of them a scenario still is.

use std::sync::LazyLock;

use super::entries::{ENTRIES, Entry};
use super::{BatchFigures, Column, ColumnError, Recording, experiment};
use crate::presets::Preset;
use crate::scenario::{ArrivalKind, EngineKind, Problem, Scenario};

const GROUP: &str = "Real Spark";

/// What the page draws over a simulation, and says about it.
#[derive(Clone, Debug)]
pub struct Replay {
    /// As Spark reported them, in batch order.
    pub batches: Vec<BatchFigures>,
    /// Whether it reported their records too.
    pub counted: bool,
    pub errors: Vec<ColumnError>,
    /// Each column's error, in the engine's words.
    pub summary: String,
}

impl Replay {
    pub fn of(recording: Recording) -> Result<Self, Problem> {
        let errors = recording.errors()?;
        let structured = recording.scenario.engine == EngineKind::Structured;
        let columns = errors.iter().map(|error| {
            let name = match error.column {
                Column::Records if structured => "input rows",
                Column::ProcessingTime if structured => "batch duration",
                _ => &error.label.to_ascii_lowercase(),
            };
            format!("{name} {}", error.text)
        });
        Ok(Self {
            summary: columns.collect::<Vec<_>>().join(", "),
            batches: recording.batches,
            counted: true,
            errors,
        })
    }
}

/// The name of the recorded preset that `scenario` equals in all that decides the run.
pub fn replayed_by(scenario: &Scenario) -> Option<&'static str> {
    static ESSENCES: LazyLock<Vec<Scenario>> = LazyLock::new(|| {
        let read = |entry: &Entry| experiment::scenario(entry.run_json).map(|run| essence(&run));
        let essences: Result<_, _> = ENTRIES.iter().map(read).collect();
        essences.expect("the embedded recordings are sound")
    });
    if scenario.arrivals.kind != ArrivalKind::Trace {
        return None;
    }
    let wanted = essence(scenario);
    let index = ESSENCES.iter().position(|known| *known == wanted)?;
    Some(ENTRIES[index].id)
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

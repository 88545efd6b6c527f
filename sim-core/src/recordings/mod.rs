//! Recordings of real Spark: each as a scenario, and how far its simulation is from it.

mod accuracy;
mod catalogue;
mod entries;
mod experiment;
mod input;

use serde::{Deserialize, Serialize};

pub use accuracy::{Column, ColumnError, IDLE_MEAN};
pub use catalogue::{Replay, replayed_by};
pub(crate) use catalogue::{load_preset, presets};

use crate::engine;
use crate::scenario::bounded::Duration;
use crate::scenario::{EngineKind, Problem, Scenario};
use crate::time::seconds;

/// What Spark was asked to do, as a scenario, and the batches that it reported.
#[derive(Clone, Debug)]
pub struct Recording {
    pub scenario: Scenario,
    pub batches: Vec<BatchFigures>,
}

/// A completed batch, real or simulated. Times are seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct BatchFigures {
    /// Counted from 1.
    pub batch: usize,
    #[serde(alias = "batch_time_s")]
    pub time: f64,
    pub records: u64,
    /// Structured Streaming reports neither this nor the total delay.
    #[serde(alias = "scheduling_delay_s")]
    pub scheduling_delay: Option<f64>,
    #[serde(alias = "processing_time_s")]
    pub processing_time: f64,
    #[serde(alias = "total_delay_s")]
    pub total_delay: Option<f64>,
}

impl Recording {
    /// Takes the texts of a recording's run.json and batches.csv.
    pub fn read(run_json: &str, batches_csv: &str) -> Result<Self, Problem> {
        let batches: Result<Vec<_>, _> = csv::Reader::from_reader(batches_csv.as_bytes())
            .deserialize()
            .collect();
        Ok(Self {
            scenario: experiment::scenario(run_json)?,
            batches: batches.map_err(|error| Problem::new("batches.csv", error.to_string()))?,
        })
    }

    /// The scenario's batches. It runs for twice as long as Spark did, so that a batch which Spark
    /// only just completed has a partner even if the simulation is a little slower.
    pub fn simulate(&self) -> Result<Vec<BatchFigures>, Problem> {
        let scenario = Scenario {
            duration: Duration::clamped(2.0 * self.scenario.duration.get()),
            ..self.scenario.clone()
        };
        let mut batches = Vec::new();
        engine::run(&scenario, |number, batch| {
            batches.push(BatchFigures {
                batch: number,
                time: seconds(batch.time),
                records: batch.records,
                scheduling_delay: Some(seconds(batch.scheduling_delay())),
                processing_time: seconds(batch.processing_time()),
                total_delay: Some(seconds(batch.total_delay())),
            });
        })?;
        Ok(batches)
    }

    /// The error of each column that Spark reported.
    pub fn errors(&self) -> Result<Vec<ColumnError>, Problem> {
        let pair = match self.scenario.engine {
            EngineKind::Structured => accuracy::nearest_start,
            _ => accuracy::same_number,
        };
        accuracy::errors(&self.batches, &self.simulate()?, pair)
    }
}

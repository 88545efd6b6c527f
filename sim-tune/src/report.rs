//! What a tuning hands to the page and the command line. Times are seconds.

use std::fmt;

use serde::{Deserialize, Serialize};
use sim_core::wording::{counted, number};

use crate::TuneMethod;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct TuneSetting {
    pub bi: f64,
    pub workers: u32,
}

impl fmt::Display for TuneSetting {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let workers = counted(self.workers.into(), "worker", "workers");
        write!(out, "bi {} s with {workers}", number(self.bi))
    }
}

/// Why a setting was applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum TuneRole {
    Start,
    Probe,
    /// To find a setting that keeps up, or to drain a backlog.
    Recovery,
    /// A longer look at the best setting so far.
    Rest,
}

/// One setting applied to the running stream, and what its batches showed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct TuneMeasurement {
    pub bi: f64,
    pub workers: u32,
    pub role: TuneRole,
    /// When it was applied, and when its last batch ended.
    pub from: f64,
    pub to: f64,
    /// Those that counted, once it had settled. With none, the figures are bounds from below.
    pub batches: u32,
    /// Of the input, in records per second.
    pub rate: f64,
    pub processing_time: f64,
    /// Without the backlog that earlier settings left.
    pub latency: f64,
    /// Processing time over `bi`, or more if input was left at the source.
    pub load: f64,
    pub keeps_up: bool,
}

impl TuneMeasurement {
    pub fn setting(&self) -> TuneSetting {
        TuneSetting {
            bi: self.bi,
            workers: self.workers,
        }
    }
}

/// One decision of a tuner.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct TuneIteration {
    pub title: String,
    /// What it measured and what it made of that, a sentence each.
    pub words: Vec<String>,
    /// Places in the run's measurements: for SPSA, its two probes.
    pub measurements: Vec<usize>,
    /// Where the tuner stood before and after. These make its path.
    pub from: TuneSetting,
    pub to: TuneSetting,
    /// What it would answer if it were stopped here.
    pub best: Option<TuneSetting>,
}

/// A completed batch, or in a long run the mean of a few.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct TuneSample {
    /// When it ended.
    pub time: f64,
    pub bi: f64,
    pub workers: u32,
    /// As its records felt it, backlog included.
    pub latency: f64,
}

/// One method on one seed. A reference has a series, but no measurements or iterations.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct TuneRun {
    pub method: TuneMethod,
    pub seed: u32,
    /// None if it found nothing that keeps up.
    pub best: Option<TuneSetting>,
    /// How it ended, in a sentence or two.
    pub message: String,
    pub duration: f64,
    pub measurements: Vec<TuneMeasurement>,
    pub iterations: Vec<TuneIteration>,
    pub series: Vec<TuneSample>,
    /// The JSON of a scenario that replays this run, with each decision as an event.
    pub scenario: String,
}

/// A setting judged by a fresh run of its own.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct TuneCell {
    pub bi: f64,
    pub workers: u32,
    /// Mean processing time is within `bi`, and no input is left behind.
    pub keeps_up: bool,
    /// None if no batch ended.
    pub load: Option<f64>,
    /// None unless it keeps up.
    pub latency: Option<f64>,
    /// Latency plus the price of the workers: what the tuners make least.
    pub cost: Option<f64>,
}

impl TuneCell {
    pub fn setting(&self) -> TuneSetting {
        TuneSetting {
            bi: self.bi,
            workers: self.workers,
        }
    }
}

/// Latency over bi × workers.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct TuneMap {
    /// The columns, rising by equal factors.
    pub bi: Vec<f64>,
    /// The rows: every count, or by about equal factors if there are more than 20.
    pub workers: Vec<u32>,
    /// Row after row, as far as they are worked out.
    pub cells: Vec<TuneCell>,
    /// The best so far. It is searched for more finely, so it may lie between columns.
    pub optimum: Option<TuneCell>,
    /// Where the tuners begin: the scenario's setting, brought within the ranges.
    pub start: TuneSetting,
    /// What the reader should know about how the scenario was taken.
    pub notes: Vec<String>,
}

/// A figure over seeds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct TuneSpread {
    pub median: f64,
    pub least: f64,
    pub most: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct TuneFigure {
    /// Over the seeds that have this figure.
    pub value: Option<TuneSpread>,
    /// The median as it is shown, or a dash.
    pub text: String,
    /// The least to the most; empty if they agree.
    pub spread: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct TuneRow {
    pub method: TuneMethod,
    pub title: &'static str,
    /// The answer of the seed with the median cost, among those that keep up.
    pub setting: Option<TuneSetting>,
    /// Seeds whose answer keeps up in a fresh run.
    pub kept_up: u32,
    /// One for each column.
    pub figures: Vec<TuneFigure>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct TuneColumn {
    pub title: &'static str,
    pub help: &'static str,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct TuneTable {
    /// Seeds finished so far.
    pub seeds: u32,
    pub columns: Vec<TuneColumn>,
    pub rows: Vec<TuneRow>,
    /// Who won, or that nothing keeps up.
    pub summary: String,
}

/// What one unit of a race's work brought. A map or table replaces the one before.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct TuneStep {
    pub done: usize,
    pub total: usize,
    pub map: Option<TuneMap>,
    /// Only the runs of the first seed are handed out.
    pub run: Option<TuneRun>,
    pub table: Option<TuneTable>,
}

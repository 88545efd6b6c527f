//! The settings that a tuner may choose from.

use sim_core::scenario::{EngineKind, Scenario};

use crate::{TuneRequest, TuneSetting};

/// The logarithms of `bi` and of the workers, so that a step is the same factor at any size.
pub type Point = [f64; 2];

#[derive(Clone, Debug)]
pub struct Space {
    pub bi: (f64, f64),
    pub workers: (u32, u32),
    /// The scenario's own setting, brought within the ranges.
    pub start: TuneSetting,
    pub notes: Vec<String>,
}

impl Space {
    pub fn new(scenario: &Scenario, request: &TuneRequest) -> Self {
        let (mut bi, workers, mut notes) =
            (request.bi, request.workers, crate::live::changes(scenario));
        if scenario.engine != EngineKind::Structured
            && scenario.jobs.iter().any(|job| job.window.is_some())
        {
            bi = (scenario.bi.get(), scenario.bi.get());
            notes.push(
                "A window is counted in batch intervals, so only the workers are tuned.".into(),
            );
        }
        let start = TuneSetting {
            bi: scenario.bi.get().clamp(bi.0, bi.1),
            workers: scenario.workers.count.get().clamp(workers.0, workers.1),
        };
        Self {
            bi,
            workers,
            start,
            notes,
        }
    }

    /// The lowest and the highest corner.
    pub fn bounds(&self) -> (Point, Point) {
        let corner = |bi, workers| point(TuneSetting { bi, workers });
        (
            corner(self.bi.0, self.workers.0),
            corner(self.bi.1, self.workers.1),
        )
    }

    /// The nearest setting in range.
    pub fn setting(&self, [bi, workers]: Point) -> TuneSetting {
        TuneSetting {
            bi: self.interval(libm::exp(bi)),
            workers: (libm::exp(workers).round() as u32).clamp(self.workers.0, self.workers.1),
        }
    }

    /// The nearest interval in range.
    pub fn interval(&self, bi: f64) -> f64 {
        rounded(bi).clamp(self.bi.0, self.bi.1)
    }
}

pub fn point(setting: TuneSetting) -> Point {
    [libm::log(setting.bi), libm::log(setting.workers.into())]
}

/// To three significant digits, so that a setting reads as someone would type it.
pub fn rounded(value: f64) -> f64 {
    format!("{value:.2e}").parse().unwrap_or(value)
}

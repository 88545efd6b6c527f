//! Runs a tuner against one running simulation.

mod history;
mod prepare;
mod stream;
mod trial;

use sim_core::scenario::bounded::{Seconds, Seed, WorkerCount};
use sim_core::scenario::{Problem, Scenario};
use sim_core::time::{micros, seconds};

use crate::space::Space;
use crate::tuners::{self, Lab, Outcome};
use crate::{TuneMethod, TuneRequest, TuneRun};
pub use prepare::{changes, prepared};
use stream::Stream;
use trial::Trials;

pub struct LiveRun {
    pub run: TuneRun,
    /// Seconds in which a batch was overdue, or more than a batch's input waited at the source.
    pub unstable: f64,
    pub worker_seconds: f64,
}

/// Tunes until the budget is spent, however long that makes the run.
pub fn run(
    scenario: &Scenario,
    request: &TuneRequest,
    method: TuneMethod,
    seed: u32,
) -> Result<LiveRun, Problem> {
    let space = Space::new(scenario, request);
    let mut scenario = prepared(scenario);
    scenario.seed = Seed::clamped(seed);
    scenario.bi = Seconds::clamped(space.start.bi);
    scenario.workers.count = WorkerCount::clamped(space.start.workers);
    let mut stream = Stream::new(scenario)?;
    let mut trials = Trials::new(&mut stream, &space);
    let lab = Lab::new(&mut trials, &space, request.budget, request.price);
    let mut outcome = tuners::tune(lab, method, seed);
    if let Some(reason) = stream.stopped() {
        outcome.message = format!("{reason} {}", outcome.message);
    }
    if stream.has_died() {
        outcome.best = None;
        outcome.message = stream.stopped().unwrap_or_default();
    }
    finish(&stream, method, seed, outcome)
}

/// Runs the scenario as it is for `duration` seconds, for comparison.
pub fn left_alone(
    scenario: &Scenario,
    method: TuneMethod,
    seed: u32,
    duration: f64,
) -> Result<LiveRun, Problem> {
    let mut scenario = scenario.clone();
    scenario.seed = Seed::clamped(seed);
    let mut stream = Stream::new(scenario)?;
    stream.wait_until(micros(duration));
    let outcome = Outcome {
        best: Some(stream.setting()),
        message: stream.stopped().unwrap_or_default(),
        measurements: Vec::new(),
        iterations: Vec::new(),
    };
    finish(&stream, method, seed, outcome)
}

fn finish(
    stream: &Stream,
    method: TuneMethod,
    seed: u32,
    outcome: Outcome,
) -> Result<LiveRun, Problem> {
    Ok(LiveRun {
        run: TuneRun {
            method,
            seed,
            best: outcome.best,
            message: outcome.message,
            duration: seconds(stream.now()),
            measurements: outcome.measurements,
            iterations: outcome.iterations,
            series: history::series(stream),
            scenario: stream.replay()?.to_value().to_string(),
        },
        unstable: history::unstable_seconds(stream),
        worker_seconds: history::worker_seconds(stream),
    })
}

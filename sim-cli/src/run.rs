//! `microbatch run`.

use std::io::Write;

use clap::ValueEnum;
use sim_core::analysis::Summary;
use sim_core::engine::{self, MAX_BATCHES, Plan};
use sim_core::export::BatchCsv;
use sim_core::scenario::Scenario;

use crate::failure::{Failure, warn};
use crate::text;

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Format {
    /// A short summary for people
    #[default]
    Text,
    /// A row for each completed batch
    Csv,
    /// The summary, for programs
    Json,
}

pub fn print(out: &mut impl Write, scenario: &Scenario, format: Format) -> Result<(), Failure> {
    let stopped = match format {
        Format::Csv => print_batches(out, scenario)?,
        Format::Text => {
            let summary = Summary::of(scenario)?;
            text::summary(out, scenario, &summary)?;
            summary.stopped
        }
        Format::Json => {
            let summary = Summary::of(scenario)?;
            writeln!(out, "{:#}", serde_json::json!(summary))?;
            summary.stopped
        }
    };
    // On a terminal the warning must come after the results, where it is seen.
    out.flush()?;
    if let Some(cause) = stopped {
        warn(cause);
    }
    Ok(())
}

/// Returns why the run stopped early, if it did.
fn print_batches(out: &mut impl Write, scenario: &Scenario) -> Result<Option<String>, Failure> {
    // A run that is refused prints nothing, not even the header.
    Plan::new(scenario, MAX_BATCHES)?;
    let mut csv = BatchCsv::new(out)?;
    let totals = engine::run(scenario, |number, batch| {
        if let Err(error) = csv.add(number, batch) {
            Failure::Output(error).exit();
        }
    })?;
    Ok(totals.halt.map(|halt| halt.to_string()))
}

//! The Maven project around a flow's Java.

mod archive;
mod pom;
mod properties;
mod quoting;
mod readme;
mod samples;

use serde::Serialize;
use sim_core::scenario::Scenario;

use crate::cut::Step;
use crate::{Flow, FlowError, RunSettings, program};

const PROPERTIES: &str = "pipeline.properties";

/// More threads than this would only slow one machine down.
const MAX_LOCAL_CORES: u32 = 64;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Project {
    /// For its folder, jar and zip: ASCII letters, digits and dashes.
    pub name: String,
    /// The Java comes first.
    pub files: Vec<ProjectFile>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ProjectFile {
    pub path: String,
    pub text: String,
}

/// `scenario` is the one that simulates the flow; a flow with no stream has none.
pub(crate) fn assemble(
    flow: &Flow,
    steps: &[Step],
    scenario: Option<&Scenario>,
) -> Result<Project, FlowError> {
    let settings = scenario.map(run_settings).unwrap_or_default();
    let program = program(flow, &settings).map_err(FlowError::Invalid)?;
    let name = quoting::slug(&program.name);
    let java = format!(
        "src/main/java/{}/{}.java",
        program.package, program.class_name
    );
    let files = [
        (java.as_str(), program.source.clone()),
        (PROPERTIES, properties::write(&program, steps, scenario)),
        ("pom.xml", pom::write(&program, &name)),
        ("README.md", readme::write(&program, &name, steps, scenario)),
        (
            "log4j2.properties",
            include_str!("log4j2.properties").into(),
        ),
        ("flow.json", format!("{}\n", flow.to_json().trim_end())),
    ];
    let files = files.map(|(path, text)| ProjectFile {
        path: path.into(),
        text,
    });
    Ok(Project {
        name,
        files: files.into(),
    })
}

fn run_settings(scenario: &Scenario) -> RunSettings {
    let workers = scenario.workers;
    RunSettings {
        cores: (workers.count.get() * workers.cores.get()).clamp(1, MAX_LOCAL_CORES),
        bi: scenario.bi.get(),
        max_records_per_batch: scenario.source.max_records_per_batch.map(|cap| cap.get()),
    }
}

//! From the SCENARIO argument and its `--set`s to a scenario.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::Value;
use sim_core::link::{self, LinkError};
use sim_core::presets::{self, PresetError};
use sim_core::scenario::{MAX_BYTES, Problem, Scenario, typed_value};
use sim_flow::Flow;

#[derive(Args)]
pub struct ScenarioArgs {
    /// A scenario file, a preset's name, a link (in quotes), or - for standard input
    scenario: PathBuf,

    /// Change a field, as in --set bi=4 or --set jobs.0.stages.1.fixed=0.2 (may be repeated)
    #[arg(long = "set", value_name = "PATH=VALUE", value_parser = change)]
    changes: Vec<(String, Value)>,
}

#[derive(Debug, thiserror::Error)]
pub enum InputError {
    #[error(
        "{0:?} is not a file, a preset or a link with a # in it. The presets are {ids}.",
        ids = presets::ids()
    )]
    Unknown(String),
    #[error("{0:?} is not a file, an example or a link with a # in it. The examples are {1}.")]
    UnknownFlow(String, String),
    #[error("{place}: {cause}")]
    File { place: String, cause: FileError },
    #[error(transparent)]
    Preset(#[from] PresetError),
    #[error(transparent)]
    Link(#[from] LinkError),
    #[error(transparent)]
    Refused(#[from] Problem),
}

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("larger than the limit of 8 MB for a scenario")]
    TooLarge,
    #[error("not Unicode text; save it as UTF-8")]
    NotText,
    #[error(
        "a flow, not a scenario; `microbatch flow scenario` makes the scenario that simulates it"
    )]
    IsFlow,
    #[error(transparent)]
    Refused(#[from] Problem),
}

impl ScenarioArgs {
    pub fn load(&self) -> Result<Scenario, InputError> {
        Ok(find(&self.scenario)?.with_changes(&self.changes)?)
    }
}

pub fn change(argument: &str) -> Result<(String, Value), &'static str> {
    let (path, value) = argument
        .split_once('=')
        .ok_or("write it as PATH=VALUE, as in bi=4")?;
    Ok((path.trim().to_owned(), typed_value(value.trim())))
}

/// Presets come before files, so that a preset's name means the same in every folder.
fn find(argument: &Path) -> Result<Scenario, InputError> {
    let name = argument.to_string_lossy();
    let in_file = |place: &str, cause| InputError::File {
        place: place.to_owned(),
        cause,
    };
    if name == "-" {
        read(io::stdin().lock()).map_err(|cause| in_file("standard input", cause))
    } else if presets::all().iter().any(|preset| preset.id == name) {
        Ok(presets::load(&name)?)
    } else if argument.exists() {
        read_file(argument).map_err(|cause| in_file(&name, cause))
    } else if is_link(&name) {
        Ok(link::read(&name)?)
    } else {
        Err(InputError::Unknown(name.into_owned()))
    }
}

pub fn is_link(name: &str) -> bool {
    name.contains('#') || name.starts_with("s=") || name.starts_with("scenario=")
}

fn read_file(path: &Path) -> Result<Scenario, FileError> {
    read(File::open(path)?)
}

fn read(source: impl Read) -> Result<Scenario, FileError> {
    let text = read_text(source)?;
    Scenario::from_json(&text).map_err(|problem| match Flow::from_json(&text) {
        Ok(flow) if !flow.nodes.is_empty() => FileError::IsFlow,
        _ => problem.into(),
    })
}

pub fn read_text(source: impl Read) -> Result<String, FileError> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_BYTES {
        return Err(FileError::TooLarge);
    }
    // `decode` follows a byte-order mark, which Notepad and PowerShell write.
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed {
        return Err(FileError::NotText);
    }
    Ok(text.into_owned())
}

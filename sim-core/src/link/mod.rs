//! A scenario in a URL's hash, as `key=value` pairs.
//!
//! `s` carries a whole scenario and `scenario` names a preset; any other key is a dotted path that
//! changes a field of it, so that a person can type `#scenario=paper-1&bi=4&conJobs=15`.

mod packing;

use percent_encoding::percent_decode_str;

use crate::presets::{self, PresetError};
use crate::scenario::{Problem, Scenario, typed_value};

/// Mail and chat programs cut longer links short, so the page offers a file instead.
pub const MAX_PAGE_BYTES: usize = 32 * 1024;

#[derive(Debug, thiserror::Error)]
pub enum LinkError {
    #[error("The link is cut off: its end is missing. Copy it again, whole.")]
    CutOff,
    #[error("The link is garbled: {0}. Copy it again, whole.")]
    Garbled(String),
    #[error("The link unpacks to more than 8 MB, the limit for a scenario.")]
    TooLarge,
    #[error("The link gives {0:?} no value. Its parts look like bi=4, with & between them.")]
    NoValue(String),
    #[error("The link names two scenarios. Keep one s= or one scenario=.")]
    TwoScenarios,
    #[error(transparent)]
    Preset(#[from] PresetError),
    #[error("The link cannot be used: {0}")]
    Refused(#[from] Problem),
}

/// The hash that carries `scenario`, from its `#` on.
pub fn write(scenario: &Scenario) -> String {
    format!("#s={}", packing::pack(scenario))
}

/// Reads a whole URL, or a hash with or without its `#`.
pub fn read(link: &str) -> Result<Scenario, LinkError> {
    let mut base = None;
    let mut changes = Vec::new();
    for pair in hash_of(link.trim())
        .split('&')
        .filter(|pair| !pair.is_empty())
    {
        let (key, value) = key_and_value(pair)?;
        match key.as_str() {
            "s" | "scenario" if base.is_some() => return Err(LinkError::TwoScenarios),
            "s" => base = Some(packing::unpack(&value)?),
            "scenario" => base = Some(presets::load(&value)?),
            _ => changes.push((key, typed_value(&value))),
        }
    }
    let base = base.map_or_else(|| presets::load(presets::DEFAULT), Ok)?;
    Ok(base.with_changes(&changes)?)
}

fn hash_of(link: &str) -> &str {
    match link.split_once('#') {
        Some((_, hash)) => hash,
        None if link.contains("://") => "",
        None => link,
    }
}

fn key_and_value(pair: &str) -> Result<(String, String), LinkError> {
    match pair.split_once('=') {
        Some((key, value)) => Ok((unescape(key)?, unescape(value)?)),
        None => Err(LinkError::NoValue(pair.chars().take(40).collect())),
    }
}

/// A hash is not a form, so `+` stays itself, as in `1e+6`.
fn unescape(text: &str) -> Result<String, LinkError> {
    match percent_decode_str(text).decode_utf8() {
        Ok(text) => Ok(text.trim().to_owned()),
        Err(_) => Err(LinkError::Garbled("its % escapes do not spell text".into())),
    }
}

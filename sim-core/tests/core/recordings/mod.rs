//! The simulator against the recordings of real Spark in tests/recordings.

mod measure;
mod presets;

use std::fs;
use std::path::{Path, PathBuf};

use sim_core::recordings::Recording;

fn repository() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

fn file(name: &str, file: &str) -> String {
    let path: PathBuf = ["tests", "recordings", name, file].iter().collect();
    fs::read_to_string(repository().join(path)).unwrap()
}

/// Every recording's folder, in order.
fn names() -> Vec<String> {
    let entries = fs::read_dir(repository().join("tests/recordings")).unwrap();
    let folders = entries.map(|entry| entry.unwrap().path());
    let mut names: Vec<String> = folders
        .filter(|folder| folder.join("run.json").exists())
        .map(|folder| folder.file_name().unwrap().to_str().unwrap().to_owned())
        .collect();
    names.sort();
    names
}

fn recording(name: &str) -> Recording {
    Recording::read(&file(name, "run.json"), &file(name, "batches.csv")).unwrap()
}

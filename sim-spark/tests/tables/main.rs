//! Tables of batches and settings, and every format when it is damaged.

mod csv;
mod damage;
mod rest;
mod settings;
mod tab;

use std::fs;
use std::path::{Path, PathBuf};

use sim_spark::observed::{RealBatch, RealRun};
use sim_spark::read::import;

/// Number, time, records, scheduling delay, processing time and total delay.
type Figures = [Option<f64>; 6];

fn figures(run: &RealRun) -> Vec<Figures> {
    let of = |batch: &RealBatch| {
        let records = batch.records.map(|records| records as f64);
        [
            Some(batch.batch as f64),
            Some(batch.time),
            records,
            batch.scheduling_delay,
            batch.processing_time,
            batch.total_delay,
        ]
    };
    run.batches.iter().map(of).collect()
}

/// Of a clean CSV without its header, by no code of the product's.
fn rows(csv: &str) -> Vec<Figures> {
    let row = |line: &str| {
        let mut cells = line.split(',');
        [(); 6].map(|()| cells.next().unwrap().parse().ok())
    };
    csv.lines().map(row).collect()
}

fn recordings() -> Vec<PathBuf> {
    let folders = fs::read_dir("../tests/recordings").unwrap();
    let folders = folders.map(|entry| entry.unwrap().path());
    folders
        .filter(|folder| folder.join("batches.csv").exists())
        .collect()
}

fn recorded(folder: &Path) -> Vec<Figures> {
    let csv = fs::read_to_string(folder.join("batches.csv")).unwrap();
    rows(csv.split_once('\n').unwrap().1)
}

#[track_caller]
fn run(file: impl AsRef<[u8]>) -> RealRun {
    let shown = String::from_utf8_lossy(file.as_ref());
    let mut runs = import("file", file.as_ref())
        .unwrap_or_else(|error| panic!("{error}\n{shown}"))
        .runs;
    assert_eq!(runs.len(), 1);
    runs.remove(0)
}

fn notes(file: &str) -> String {
    import("file", file.as_bytes()).unwrap().notes.join("\n")
}

#[track_caller]
fn assert_refused(file: &str, words: &[&str]) {
    let message = import("file", file.as_bytes()).unwrap_err().to_string();
    for word in words {
        assert!(message.contains(word), "{word:?} is not in: {message}");
    }
}

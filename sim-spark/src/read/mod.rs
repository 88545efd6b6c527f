//! From the bytes of Spark's files to an [`Import`].
//!
//! Bytes pass through `inflate` and `lines` to `file`, which hands each line to the reader that
//! knows it. The readers keep a little per batch, in `Found`, and make runs of it at the end.

mod dstream;
mod error;
mod events;
mod file;
mod inflate;
mod lines;
mod progress;
mod settings;
mod stages;
mod structured;
mod tables;
mod tokens;

use chrono::DateTime;

use crate::observed::{Import, RealRun};
pub use error::ReadError;
use file::File;
use inflate::Inflater;

const MAX_BATCHES: usize = 1_000_000;
const MAX_RUNS: usize = 10_000;
/// Of an event log's jobs, stages and executors together.
const MAX_EVENT_ITEMS: usize = 5_000_000;
/// The end of the year 9999, in milliseconds. Sums of times below it cannot overflow.
const MAX_MILLIS: i64 = 253_402_300_799_999;

/// Reads one or more files, in any order and in chunks of any size.
#[derive(Default)]
pub struct Importer {
    open: Option<(Inflater, File)>,
    found: Found,
    formats: Vec<String>,
    /// Why files gave nothing. That is an error only if no other file gave anything.
    useless: Vec<String>,
}

/// What all the files have given so far.
#[derive(Default)]
struct Found {
    queries: structured::Queries,
    schedulers: dstream::Schedulers,
    applications: events::Applications,
    /// The notes, and what was read whole: tables and settings.
    import: Import,
}

/// Reads one file that is already in memory.
pub fn import(name: &str, bytes: &[u8]) -> Result<Import, ReadError> {
    let mut importer = Importer::new();
    importer.start_file(name)?;
    importer.push(bytes)?;
    importer.finish()
}

impl Importer {
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends the file before. The name serves messages, and joins the parts of a rolled event log.
    pub fn start_file(&mut self, name: &str) -> Result<(), ReadError> {
        self.end_file()?;
        self.open = Some((Inflater::default(), File::new(name)));
        Ok(())
    }

    pub fn push(&mut self, bytes: &[u8]) -> Result<(), ReadError> {
        let (inflater, file) = self
            .open
            .get_or_insert_with(|| (Inflater::default(), File::new("")));
        if file.is_bookkeeping() {
            return Ok(());
        }
        let pushed = inflater.push(bytes, &mut |text| file.push(text, &mut self.found));
        pushed.map_err(|error| ReadError::new(file.about(error)))
    }

    pub fn finish(mut self) -> Result<Import, ReadError> {
        self.end_file()?;
        let Found {
            queries,
            schedulers,
            applications,
            mut import,
        } = self.found;
        let notes = &mut import.notes;
        let applications = applications.finish(notes);
        let mut runs = queries.into_runs(&applications, notes);
        runs.extend(schedulers.into_runs(&applications, notes));
        runs.sort_by_key(|run| run.zero);
        import.runs.extend(runs);
        if import.runs.is_empty() && import.settings == Default::default() {
            return Err(ReadError::new(match self.useless.first() {
                Some(cause) => cause.clone(),
                None if self.formats.is_empty() => {
                    "There is nothing to read: the input is empty.".to_owned()
                }
                None if self
                    .formats
                    .iter()
                    .all(|format| format.starts_with("spark-")) =>
                {
                    import.notes.join(" ")
                }
                None => format!(
                    "This {} holds no streaming batches. Choose that of a job which ran at least one.",
                    self.formats.join(" and ")
                ),
            }));
        }
        for run in &mut import.runs {
            run.settings = run.settings.clone().or(&import.settings);
        }
        import.notes.extend(self.useless);
        import.format = self.formats.join(", ");
        Ok(import)
    }

    fn end_file(&mut self) -> Result<(), ReadError> {
        let Some((mut inflater, mut file)) = self.open.take() else {
            return Ok(());
        };
        let found = &mut self.found;
        let outcome = inflater
            .finish(&mut |text| file.push(text, found))
            .and_then(|()| file.finish(found));
        let damage = inflater.damage();
        match outcome.map_err(|error| {
            ReadError::new(file.about(damage.clone().unwrap_or(error.to_string())))
        })? {
            file::Outcome::Read(mut format) => {
                found.import.notes.extend(
                    damage.map(|damage| file.about(damage + " What comes before was read.")),
                );
                if let Some(codec) = inflater.codec() {
                    format = format!("{format} ({codec})");
                }
                if !self.formats.contains(&format) {
                    self.formats.push(format);
                }
            }
            file::Outcome::Useless(cause) => self
                .useless
                .push(file.about(damage.unwrap_or(cause.to_owned()))),
            file::Outcome::Empty => self.useless.extend(damage.map(|damage| file.about(damage))),
        }
        Ok(())
    }
}

impl Found {
    fn check_limits(&self) -> Result<(), ReadError> {
        let excess = if self.queries.batches() + self.schedulers.batches() > MAX_BATCHES {
            "1,000,000 batches"
        } else if self.queries.runs() + self.schedulers.runs() + self.applications.count()
            > MAX_RUNS
        {
            "10,000 runs"
        } else if self.applications.items() > MAX_EVENT_ITEMS {
            "5,000,000 jobs and stages"
        } else {
            return Ok(());
        };
        Err(ReadError::new(format!(
            "There are more than {excess}, which is the limit. Choose a part of the log."
        )))
    }
}

fn seconds(millis: i64) -> f64 {
    millis as f64 / 1000.0
}

/// A time or a duration, if it can be one.
fn millis(value: f64) -> Option<i64> {
    (0.0..=MAX_MILLIS as f64)
        .contains(&value)
        .then(|| libm::round(value) as i64)
}

/// A run that is yet to get its batches, labelled with its name and the time of its first one.
fn run_from(name: &str, first: i64) -> RealRun {
    let name: String = name
        .chars()
        .filter(|letter| !letter.is_control())
        .take(100)
        .collect();
    let start = DateTime::from_timestamp(first / 1000, 0).unwrap_or_default();
    RealRun {
        label: format!("{name}, from {start}"),
        ..RealRun::default()
    }
}

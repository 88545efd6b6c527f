//! What an engine tells those who watch it.

use std::fmt;

use super::plan::{MAX_STAGE_TASKS, MAX_TASKS};
use crate::time::Micros;
use crate::wording::{count, counted, number};

pub trait Observer {
    /// If not, the engine may pass over batches without telling of them.
    const WATCHES: bool = true;

    fn see(&mut self, at: Micros, happening: Happening);
}

/// Watches nothing, at no cost.
impl Observer for () {
    const WATCHES: bool = false;

    #[inline]
    fn see(&mut self, _: Micros, _: Happening) {}
}

impl Observer for Vec<(Micros, Happening)> {
    fn see(&mut self, at: Micros, happening: Happening) {
        self.push((at, happening));
    }
}

/// Batches, jobs and stages are given by place, from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Happening {
    BatchCut {
        batch: usize,
        records: u64,
        unfinished_before: usize,
        /// The records that the source has dropped since the run began.
        lost: u64,
    },
    JobStarted {
        batch: usize,
        job: usize,
    },
    TaskStarted(Task),
    /// A task that was lost with its worker ends earlier than its `end`.
    TaskEnded(Task, Outcome),
    JobFinished {
        batch: usize,
        job: usize,
        start: Micros,
    },
    BatchFinished {
        batch: usize,
        records: u64,
    },
    SettingsChanged {
        phase: usize,
    },
    WorkersLost {
        workers: u32,
    },
    WorkersChanged {
        /// The number that now take tasks.
        workers: u32,
        /// New ones that are not ready. They are numbered after the others.
        starting: u32,
        /// Lost and not yet replaced. They are numbered before the others.
        dead: u32,
    },
    Halted(Halt),
}

/// One attempt at a task, holding its slot from `start` to `end`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Task {
    /// Worker × slots per worker + core. The lowest free slot is handed out first.
    pub slot: u32,
    pub batch: usize,
    pub job: usize,
    /// None for the dummy stage of an empty batch.
    pub stage: Option<usize>,
    pub index: u32,
    pub start: Micros,
    pub end: Micros,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Done,
    Failed,
    Lost,
}

/// Why a run stops before its duration.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Halt {
    TooManyBatches {
        limit: usize,
    },
    TooManyTasks,
    StageTooWide,
    /// In megabytes.
    OutOfMemory {
        needed: f64,
        available: f64,
    },
    TaskKeptFailing {
        batch: usize,
        attempts: u32,
    },
}

impl Halt {
    /// Whether the simulated job died, rather than the simulator reaching a limit of its own.
    pub fn is_death(self) -> bool {
        matches!(
            self,
            Self::OutOfMemory { .. } | Self::TaskKeptFailing { .. }
        )
    }
}

impl fmt::Display for Halt {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let stopped = "The run stopped at the limit of";
        match *self {
            Self::TooManyBatches { limit } => {
                write!(out, "{stopped} {} batches.", count(limit as u64))
            }
            Self::TooManyTasks => write!(out, "{stopped} {} tasks.", count(MAX_TASKS)),
            Self::StageTooWide => {
                write!(
                    out,
                    "{stopped} {} tasks a stage.",
                    count(MAX_STAGE_TASKS.into())
                )
            }
            Self::OutOfMemory { needed, available } => write!(
                out,
                "The job ran out of memory: it needed {} MB, and the workers have {} MB.",
                number(needed),
                number(available)
            ),
            Self::TaskKeptFailing { batch, attempts } => write!(
                out,
                "The job died: a task of batch {} failed {}.",
                count(batch as u64 + 1),
                counted(attempts.into(), "time", "times")
            ),
        }
    }
}

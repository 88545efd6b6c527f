//! One batch's figures and stages, in words.

use std::collections::BTreeMap;

use serde::Serialize;

use super::history::Life;
use super::{Playback, TaskBar};
use crate::time::{Micros, seconds};
use crate::wording::{count, counted, duration};

/// The replay that listing a batch's stages may take: a few milliseconds' worth.
const MOST_WORK: u64 = 100_000;
const MOST_STAGES: usize = 12;

/// Lists of a label and its value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct BatchDetails {
    pub title: String,
    pub facts: Vec<(String, String)>,
    pub stages: Vec<(String, String)>,
}

/// A stage's tasks so far.
struct StageSpan {
    first: TaskBar,
    end: Micros,
    tasks: u64,
}

#[derive(Default)]
struct Stages(BTreeMap<(usize, Option<usize>), StageSpan>);

impl Stages {
    fn add(&mut self, bar: TaskBar) {
        let span = self
            .0
            .entry((bar.task.job, bar.task.stage))
            .or_insert(StageSpan {
                first: bar,
                end: 0,
                tasks: 0,
            });
        if bar.task.start < span.first.task.start {
            span.first = bar;
        }
        span.end = span.end.max(bar.task.end);
        span.tasks += 1;
    }
}

impl Playback {
    /// The batch at `index` as it stands at the clock.
    pub fn details(&mut self, index: usize) -> Option<BatchDetails> {
        let life = self.history().life(index)?;
        let state = match life {
            Life {
                finished: Some(_), ..
            } => "done",
            Life {
                started: Some(_), ..
            } => "processing",
            Life { cut: Some(_), .. } => "waiting",
            _ => "collecting",
        };
        let stages = life
            .started
            .map(|start| self.stage_lines(index, start, life.finished.unwrap_or(self.now())));
        Some(BatchDetails {
            title: format!("Batch {} · {state}", count(index as u64 + 1)),
            facts: self
                .facts(index, life)
                .into_iter()
                .map(|(label, value)| (label.into(), value))
                .collect(),
            stages: stages.unwrap_or_default(),
        })
    }

    fn facts(&self, index: usize, life: Life) -> Vec<(&'static str, String)> {
        let span = |from: Micros, to: Option<Micros>| match to {
            Some(to) => duration(seconds(to - from)),
            None => format!("{} so far", duration(seconds(self.now() - from))),
        };
        let Some(cut) = life.cut else {
            return vec![("Collecting for", span(life.opened, None))];
        };
        let batch = self.recording.log.get(index);
        let mut facts = vec![
            ("Records", count(life.records)),
            ("Collected for", span(life.opened, life.cut)),
            ("Scheduling delay", span(cut, life.started)),
        ];
        facts.extend(
            life.started
                .map(|start| ("Processing time", span(start, life.finished))),
        );
        if life.finished.is_some() {
            facts.push(("Total delay", span(cut, life.finished)));
            facts.extend(
                (life.records > 0)
                    .then(|| ("Mean latency of its records", duration(batch.latency()))),
            );
        }
        facts.extend(
            (batch.source_lag > 0).then(|| ("Left at the source", count(batch.source_lag))),
        );
        facts
    }

    fn stage_lines(&mut self, index: usize, from: Micros, until: Micros) -> Vec<(String, String)> {
        let Some(Stages(stages)) = self.stages(index, from, until) else {
            return vec![("Stages".into(), "zoom in on the batch to list them".into())];
        };
        let mut lines: Vec<_> = stages
            .values()
            .take(MOST_STAGES)
            .map(|span| self.stage_line(span))
            .collect();
        if stages.len() > MOST_STAGES {
            lines.push(("…".into(), format!("{} more", stages.len() - MOST_STAGES)));
        }
        lines
    }

    fn stage_line(&self, span: &StageSpan) -> (String, String) {
        let (task, now) = (&span.first.task, self.now());
        let settings = self.recording.plan.settings_at(task.start);
        let name = self.recording.stage_name(task);
        let label = match settings.jobs.len() {
            1 => name.into(),
            _ => format!("job {}, {name}", self.recording.job_name(task.job)),
        };
        let time = duration(seconds(span.end.min(now) - task.start));
        let so_far = if span.end > now { " so far" } else { "" };
        let place = match span.tasks {
            1 => format!(" on worker {}", task.slot / settings.slots_per_worker() + 1),
            tasks => format!(", {}", counted(tasks, "task", "tasks")),
        };
        (label, format!("{time}{so_far}{place}"))
    }

    /// From the view if it has the tasks, or else from a replay of their own if that is short.
    fn stages(&mut self, index: usize, from: Micros, until: Micros) -> Option<Stages> {
        let mut stages = Stages::default();
        let mut add = |bar: TaskBar| {
            if bar.task.batch == index {
                stages.add(bar);
            }
        };
        if self
            .tasks_between(from, until)
            .map(|bars| bars.for_each(&mut add))
            .is_none()
        {
            let mut engine = self.recording.snapshots.before(from).clone();
            let listener =
                &mut |at, happening| TaskBar::ended(at, happening).into_iter().for_each(&mut add);
            self.recording
                .advance(&mut engine, until, MOST_WORK, listener)
                .then_some(())?;
            TaskBar::running(&engine).for_each(add);
        }
        Some(stages)
    }
}

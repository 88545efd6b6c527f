//! What each job of a batch reads, worked out when the batch starts.

use std::collections::VecDeque;

use super::backpressure::Published;
use super::intake::{BlockList, Intake, Tick};
use super::log::Batch;
use super::plan::{MAX_STAGE_TASKS, Plan};
use super::split::Parts;
use crate::scenario::EngineKind;
use crate::time::Micros;

/// The input of one job.
#[derive(Clone, Debug)]
pub(super) struct Input {
    pub job: usize,
    pub records: u64,
    pub parts: Parts,
}

#[derive(Clone)]
pub(super) struct Manifests {
    phase: usize,
    /// Needed only for what a batch record does not hold: blocks, and the ticks of a window.
    replay: Option<Box<Replay>>,
}

#[derive(Clone)]
struct Replay {
    intake: Intake,
    /// The records and parts of all ticks so far, after each of the latest.
    totals: VecDeque<(u64, u64)>,
    /// The most ticks that a window ever covers.
    reach: usize,
}

impl BlockList for Vec<u64> {
    fn add(&mut self, records: u64) {
        self.push(self.last().unwrap_or(&0) + records);
    }
}

impl Manifests {
    pub(super) fn new(plan: &Plan) -> Self {
        let replay = (plan.has_receivers || plan.has_windows).then(|| {
            let lengths = plan.phases.iter().flat_map(|settings| {
                settings
                    .scenario
                    .jobs
                    .iter()
                    .filter_map(|job| Some(settings.window(job)?.0))
            });
            let reach = lengths.max().unwrap_or(0) as usize;
            Box::new(Replay {
                intake: Intake::trailing(plan),
                totals: [(0, 0)].into(),
                reach,
            })
        });
        Self { phase: 0, replay }
    }

    pub(super) fn bytes(&self) -> usize {
        self.replay.as_ref().map_or(0, |replay| {
            size_of::<Replay>() + replay.totals.len() * size_of::<(u64, u64)>()
        })
    }

    /// The tick that the trailing intake has reached, if there is one.
    pub(super) fn last_tick(&self) -> Option<Micros> {
        self.replay.as_ref().map(|replay| replay.intake.last_tick())
    }

    /// Adds the inputs of the jobs due in `batch`, in order. Batches must be asked for in order.
    #[inline]
    pub(super) fn list_inputs(
        &mut self,
        plan: &Plan,
        rates: &Published,
        batch: &Batch,
        inputs: &mut VecDeque<Input>,
    ) {
        if let Some(replay) = &mut self.replay {
            return replay.list_inputs(plan, rates, inputs);
        }
        self.phase = plan.phase_of_tick(self.phase, batch.time);
        let settings = &plan.phases[self.phase];
        for job in 0..settings.shapes.len() {
            let parts = match plan.engine {
                EngineKind::Structured => settings.partitions.occupied(batch.records),
                _ => settings.partitions.clone(),
            };
            inputs.push_back(Input {
                job,
                records: batch.records,
                parts,
            });
        }
    }
}

impl Replay {
    fn list_inputs(&mut self, plan: &Plan, rates: &Published, inputs: &mut VecDeque<Input>) {
        let (tick, parts) = self.reach_next_batch(plan, rates);
        let settings = &plan.phases[tick.phase];
        for (place, job) in settings.scenario.jobs.iter().enumerate() {
            let (records, parts) = match settings.window(job) {
                _ if !settings.is_due(job, tick.number) => continue,
                Some((ticks, _)) => self.window(ticks as usize),
                None => (tick.records, parts.clone()),
            };
            inputs.push_back(Input {
                job: place,
                records,
                parts,
            });
        }
    }

    fn reach_next_batch(&mut self, plan: &Plan, rates: &Published) -> (Tick, Parts) {
        let mut records_before = 0;
        loop {
            let mut blocks = Vec::new();
            let tick = self.intake.tick(plan, rates, &mut blocks);
            let tick = tick.expect("the leading intake has made this tick without halting");
            let parts = match plan.has_receivers {
                true => Parts::Counted(blocks.into()),
                false => plan.phases[tick.phase].partitions.clone(),
            };
            let (all_records, all_parts) = self.totals[self.totals.len() - 1];
            self.totals.push_back((
                all_records + tick.records - records_before,
                all_parts + u64::from(parts.len()),
            ));
            if self.totals.len() > self.reach + 1 {
                self.totals.pop_front();
            }
            if tick.batch.is_some() {
                return (tick, parts);
            }
            records_before = tick.records;
        }
    }

    /// A window is the union of its ticks' parts. Its records are spread evenly over them.
    fn window(&self, ticks: usize) -> (u64, Parts) {
        let last = self.totals.len() - 1;
        let (newest, oldest) = (self.totals[last], self.totals[last.saturating_sub(ticks)]);
        let parts = (newest.1 - oldest.1).min(u64::from(MAX_STAGE_TASKS) + 1);
        (newest.0 - oldest.0, Parts::Even(parts as u32))
    }
}

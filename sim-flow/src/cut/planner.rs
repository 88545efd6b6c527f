//! Follows the rows from the inputs to each action, ending a stage wherever Spark would.

use std::collections::{BTreeMap, BTreeSet};

use super::Step;
use crate::{FlowAbstraction, FlowWork};

/// What decides the number of a stage's tasks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Width {
    FileSplits,
    Partitions,
    Blocks,
    Slots,
    Shuffle,
    One,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stage {
    pub nodes: Vec<String>,
    /// Places in [`Plan::stages`].
    pub after: Vec<usize>,
    pub width: Width,
    /// Seconds for each task.
    pub fixed: f64,
    /// Records that enter the stage, and the seconds that its tasks take together, both for each
    /// record of the batch.
    pub share: f64,
    pub seconds: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Output,
    Broadcast,
    Training,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Job {
    pub purpose: Purpose,
    /// The action that causes it, or the node that trains.
    pub action: String,
    pub stages: Vec<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Plan {
    pub stages: Vec<Stage>,
    pub jobs: Vec<Job>,
}

/// Rows on their way through a stage that has not ended yet.
#[derive(Clone)]
struct Rows {
    stage: Stage,
    /// How many there are for each record of the batch.
    share: f64,
    /// The columns by which a shuffle has already brought equal rows together.
    grouped_by: Option<Vec<String>>,
}

struct Planner {
    plan: Plan,
    /// Stages that have ended and belong to no job yet.
    loose: BTreeSet<usize>,
    trained: BTreeSet<String>,
    /// The stream is split evenly between the inputs that read one.
    input_share: f64,
}

/// `steps` are those of a valid flow, each after its inputs.
pub(crate) fn plan(steps: &[Step]) -> Plan {
    let streams = steps.iter().filter(|step| step.reads_stream()).count();
    let mut planner = Planner {
        plan: Plan::default(),
        loose: BTreeSet::new(),
        trained: BTreeSet::new(),
        input_share: 1.0 / streams.max(1) as f64,
    };
    for action in steps.iter().filter(|step| step.work() == FlowWork::Action) {
        planner.add_action(action, steps);
    }
    planner.plan
}

impl Planner {
    /// Nothing is cached, so each action runs all that leads to it.
    fn add_action(&mut self, action: &Step, steps: &[Step]) {
        let mut needed = BTreeSet::from([action.id()]);
        for step in steps.iter().rev() {
            if needed.contains(step.id()) {
                needed.extend(step.inputs());
            }
        }
        // A bridge passes on the rows of several inputs.
        let mut leaving: BTreeMap<&str, Vec<Rows>> = BTreeMap::new();
        for step in steps.iter().filter(|step| needed.contains(step.id())) {
            let inputs = step.inputs().filter_map(|id| leaving.get(id));
            let entering = inputs.flatten().cloned().collect();
            leaving.insert(step.id(), self.pass(step, entering, action));
        }
    }

    fn pass(&mut self, step: &Step, mut entering: Vec<Rows>, action: &Step) -> Vec<Rows> {
        if step.work() == FlowWork::None {
            return entering;
        }
        let Some(last) = entering.pop() else {
            return vec![self.read(step)];
        };
        // The other side of a join, or the whole chain of a pipeline.
        let other = entering
            .into_iter()
            .max_by_key(|rows| rows.stage.nodes.len());
        let rows = match (step.work(), other) {
            (FlowWork::Action, _) => {
                self.end_job(last.through(step), Purpose::Output, step);
                return vec![];
            }
            (FlowWork::Fit, chain) => {
                if self.trained.insert(step.id().into()) {
                    let rows = chain.unwrap_or_else(|| last.clone());
                    self.end_job(rows.through(step), Purpose::Training, step);
                }
                last.through(step)
            }
            (_, Some(left)) => self.join(step, left, last, action),
            (FlowWork::Shuffle | FlowWork::Stateful, None) => self.aggregate(step, last),
            _ => last.through(step),
        };
        vec![rows]
    }

    fn read(&self, step: &Step) -> Rows {
        Rows::start(step.input_width(), vec![], self.input_share).through(step)
    }

    /// Rows are combined before the shuffle and again after it, so the node lies in both stages.
    fn aggregate(&mut self, step: &Step, rows: Rows) -> Rows {
        let mut keys = step.names("by");
        keys.extend(step.names("time"));
        let together = (rows.grouped_by.as_ref())
            .is_some_and(|grouped| grouped.iter().all(|column| keys.contains(column)));
        let combined = rows.through(step);
        if together {
            return combined;
        }
        let width = match keys.is_empty() {
            true => Width::One,
            false => Width::Shuffle,
        };
        let share = combined.share;
        let before = self.end_stage(combined);
        Rows {
            share,
            grouped_by: Some(keys),
            ..Rows::start(width, vec![before], share).through(step)
        }
    }

    /// A table is taken to be small enough to broadcast, where the kind of join allows it.
    fn join(&mut self, step: &Step, left: Rows, right: Rows, action: &Step) -> Rows {
        let (mut kept, table) = match (step.abstraction(), step.text("how").as_str()) {
            (FlowAbstraction::DataFrame, "inner" | "left") => (left, right),
            (FlowAbstraction::DataFrame, "right") => (right, left),
            _ => return self.shuffle_join(step, left, right),
        };
        let broadcast = self.end_job(table, Purpose::Broadcast, action);
        kept.stage.after.push(broadcast);
        kept.through(step)
    }

    fn shuffle_join(&mut self, step: &Step, left: Rows, right: Rows) -> Rows {
        let (both, larger) = (left.share + right.share, left.share.max(right.share));
        let sides = [left, right].map(|side| self.end_stage(side));
        Rows {
            share: larger * step.cost().share,
            ..Rows::start(Width::Shuffle, sides.into(), both).through(step)
        }
    }

    fn end_stage(&mut self, rows: Rows) -> usize {
        let place = self.plan.stages.len();
        self.plan.stages.push(rows.stage);
        self.loose.insert(place);
        place
    }

    /// Returns the place of its last stage.
    fn end_job(&mut self, rows: Rows, purpose: Purpose, action: &Step) -> usize {
        let last = self.end_stage(rows);
        let (mut stages, mut waiting) = (Vec::new(), vec![last]);
        while let Some(place) = waiting.pop() {
            if self.loose.remove(&place) {
                stages.push(place);
                waiting.extend(&self.plan.stages[place].after);
            }
        }
        stages.sort_unstable();
        self.plan.jobs.push(Job {
            purpose,
            action: action.id().into(),
            stages,
        });
        last
    }
}

/// Shares multiply along a flow. This keeps them finite, and within a scenario's limit.
const MAX_SHARE: f64 = sim_core::scenario::bounded::Share::MAX;

impl Rows {
    fn start(width: Width, after: Vec<usize>, share: f64) -> Self {
        let share = share.min(MAX_SHARE);
        let stage = Stage {
            nodes: vec![],
            after,
            width,
            fixed: 0.0,
            share,
            seconds: 0.0,
        };
        Self {
            stage,
            share,
            grouped_by: None,
        }
    }

    fn through(mut self, step: &Step) -> Self {
        let cost = step.cost();
        self.stage.nodes.push(step.id().into());
        self.stage.fixed += cost.fixed;
        self.stage.seconds += cost.per_record * self.share;
        self.share = (self.share * cost.share).min(MAX_SHARE);
        let survives =
            |column: &String| step.gives(column) && step.param("name") != column.as_str();
        self.grouped_by.take_if(|keys| !keys.iter().all(survives));
        self
    }
}

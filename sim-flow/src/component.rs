//! What defines a component. The palette, the forms, the checks and the program all derive from it.

use std::fmt;

use serde::Serialize;

use crate::java::Method;
use crate::param::FlowParam;
use crate::problem::Fault;
use crate::step::{Step, Table};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum FlowCategory {
    Input,
    Transformation,
    Bridge,
    Action,
    Executor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum FlowAbstraction {
    DataFrame,
    DStream,
    StreamingDataFrame,
}

impl FlowAbstraction {
    pub const ALL: &[Self] = &[Self::DataFrame, Self::DStream, Self::StreamingDataFrame];
}

impl fmt::Display for FlowAbstraction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::DataFrame => "DataFrame",
            Self::DStream => "DStream",
            Self::StreamingDataFrame => "streaming DataFrame",
        })
    }
}

/// What a component means to the cut into jobs and stages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum FlowWork {
    Source,
    /// Runs in the stage of its input.
    Narrow,
    Shuffle,
    /// A shuffle that keeps state from batch to batch, as every shuffle of a streaming DataFrame does.
    Stateful,
    /// Trains a model, in jobs of its own.
    Fit,
    Action,
    None,
}

/// Estimated seconds: for each task, and for each record.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct FlowCost {
    pub fixed: f64,
    pub per_record: f64,
    /// Records out for each record in.
    pub share: f64,
}

impl FlowCost {
    pub(crate) fn passing(self, share: f64) -> Self {
        Self { share, ..self }
    }
}

/// What an edge carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cargo {
    Rows,
    /// Steps of machine learning, which touch no row until ProduceModel fits them.
    Stages,
    Pipeline,
    /// The two sides of a join.
    Pair,
    /// An action, for the executor to run.
    Output,
    Nothing,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct FlowPort {
    pub name: &'static str,
    /// Whether it takes more than one edge.
    pub many: bool,
    #[serde(skip)]
    pub(crate) takes: &'static [Cargo],
}

impl FlowPort {
    pub(crate) const SOLE: &str = "in";
    pub(crate) const ROWS: Self = Self::one(Self::SOLE, &[Cargo::Rows]);

    pub(crate) const fn one(name: &'static str, takes: &'static [Cargo]) -> Self {
        let many = false;
        Self { name, many, takes }
    }

    pub(crate) const fn many(takes: &'static [Cargo]) -> Self {
        let (name, many) = (Self::SOLE, true);
        Self { name, many, takes }
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct FlowComponent {
    #[serde(rename = "type")]
    pub kind: &'static str,
    pub title: &'static str,
    pub help: &'static str,
    pub category: FlowCategory,
    /// Those that it works on. What leaves it is of the abstraction that entered.
    #[cfg_attr(feature = "typescript", tsify(type = "FlowAbstraction[]"))]
    pub abstractions: &'static [FlowAbstraction],
    pub ports: Vec<FlowPort>,
    pub params: Vec<FlowParam>,
    pub work: FlowWork,
    pub cost: FlowCost,
    #[serde(skip)]
    pub(crate) gives: Cargo,
    /// The schema rule: what leaves the node. Asked only once each parameter is sound by itself.
    #[serde(skip)]
    pub(crate) rule: fn(&Step) -> Result<Table, Fault>,
    /// Begins the name of its Java method.
    #[serde(skip)]
    pub(crate) verb: &'static str,
    /// The body of that method. Asked only of a flow without problems.
    #[serde(skip)]
    pub(crate) java: fn(&Step, &mut Method) -> String,
}

impl FlowComponent {
    /// What a definition leaves unsaid: it passes on any rows as they are, in their stage.
    pub(crate) fn of(category: FlowCategory) -> Self {
        let (ports, gives, work) = match category {
            FlowCategory::Input => (vec![], Cargo::Rows, FlowWork::Source),
            FlowCategory::Transformation => (vec![FlowPort::ROWS], Cargo::Rows, FlowWork::Narrow),
            FlowCategory::Action => (vec![FlowPort::ROWS], Cargo::Output, FlowWork::Action),
            FlowCategory::Bridge | FlowCategory::Executor => {
                (vec![], Cargo::Nothing, FlowWork::None)
            }
        };
        Self {
            kind: "",
            title: "",
            help: "",
            category,
            abstractions: FlowAbstraction::ALL,
            ports,
            params: vec![],
            work,
            cost: cost(0.0, 0.0),
            gives,
            rule: |step| Ok(step.input().clone()),
            verb: "",
            java: |_, _| String::new(),
        }
    }

    pub(crate) fn param(&self, name: &str) -> Option<&FlowParam> {
        self.params.iter().find(|param| param.name == name)
    }
}

/// Milliseconds a task, and microseconds a record.
pub fn cost(task_ms: f64, record_us: f64) -> FlowCost {
    FlowCost {
        fixed: task_ms / 1e3,
        // By way of whole nanoseconds, so that the figure has no stray digits.
        per_record: (record_us * 1e3).round() / 1e9,
        share: 1.0,
    }
}

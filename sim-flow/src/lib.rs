//! Flows of Spark components, after "Graphical Flow-based Spark Programming": their format, their
//! checks, and the programs that they stand for.

mod check;
mod column;
mod component;
mod components;
mod cost_form;
mod cut;
mod drawing;
mod editing;
pub mod examples;
mod format;
mod java;
mod param;
mod problem;
mod project;
mod step;

pub use check::{FlowCheck, FlowNodeCheck, check};
pub use column::{FlowColumn, FlowColumnType};
pub use component::{FlowAbstraction, FlowCategory, FlowComponent, FlowCost, FlowPort, FlowWork};
pub use components::{catalogue, component};
pub use cost_form::FlowCostField;
pub use cut::{FlowCut, FlowJob, FlowStage};
pub use drawing::{Drawing, FlowError};
pub use editing::FlowEdit;
pub use format::{Flow, FlowCostOverride, FlowEdge, FlowNode};
pub use java::{Program, Property, RunSettings, program};
pub use param::{FlowCondition, FlowOption, FlowParam, FlowParamKind};
pub use problem::{FlowProblem, FlowRule};
pub use project::{Project, ProjectFile};

//! A node of a valid flow, together with what checking found out about it.

use std::collections::BTreeMap;

use serde_json::Value;

use super::planner::Width;
use crate::{
    Flow, FlowAbstraction, FlowCheck, FlowColumn, FlowCost, FlowNode, FlowNodeCheck, FlowWork,
    component,
};

pub(crate) struct Step<'a> {
    node: &'a FlowNode,
    found: &'a FlowNodeCheck,
}

impl<'a> Step<'a> {
    /// Each comes after its inputs.
    pub fn all(flow: &'a Flow, check: &'a FlowCheck) -> Vec<Self> {
        let nodes: BTreeMap<_, _> = flow.nodes.iter().map(|node| (&node.id, node)).collect();
        let step = |found: &'a FlowNodeCheck| {
            let node = nodes.get(&found.id)?;
            Some(Self { node, found })
        };
        check.nodes.iter().filter_map(step).collect()
    }

    pub fn id(&self) -> &'a str {
        &self.node.id
    }

    pub fn inputs(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.found.inputs.iter().map(String::as_str)
    }

    pub fn work(&self) -> FlowWork {
        self.found.work
    }

    pub fn cost(&self) -> FlowCost {
        self.found.cost
    }

    pub fn abstraction(&self) -> FlowAbstraction {
        self.found.abstraction.unwrap_or(FlowAbstraction::DataFrame)
    }

    pub fn columns(&self) -> &'a [FlowColumn] {
        self.found.outgoing.as_deref().unwrap_or_default()
    }

    pub fn gives(&self, name: &str) -> bool {
        self.columns().iter().any(|column| column.name == name)
    }

    pub fn has(&self, param: &str) -> bool {
        component(&self.node.kind)
            .is_some_and(|component| component.params.iter().any(|each| each.name == param))
    }

    /// Null if its component has no such parameter.
    pub fn param(&self, name: &str) -> Value {
        self.node.param(name)
    }

    pub fn text(&self, param: &str) -> String {
        match self.param(param) {
            Value::String(text) => text,
            other => other.to_string(),
        }
    }

    /// The column or columns that a parameter names.
    pub fn names(&self, param: &str) -> Vec<String> {
        let values = match self.param(param) {
            Value::Array(values) => values,
            one => vec![one],
        };
        let names = values.iter().filter_map(Value::as_str);
        names.map(String::from).collect()
    }

    pub fn reads_stream(&self) -> bool {
        self.work() == FlowWork::Source && self.abstraction() != FlowAbstraction::DataFrame
    }

    pub(super) fn has_receiver(&self) -> bool {
        self.reads_stream() && self.input_width() == Width::Blocks
    }

    /// Only Kafka has partitions of its own. Otherwise a DStream has a receiver, and a streaming
    /// DataFrame is dealt out to every core.
    pub(super) fn input_width(&self) -> Width {
        match self.abstraction() {
            FlowAbstraction::DataFrame => Width::FileSplits,
            _ if self.has("topic") => Width::Partitions,
            FlowAbstraction::DStream => Width::Blocks,
            FlowAbstraction::StreamingDataFrame => Width::Slots,
        }
    }
}

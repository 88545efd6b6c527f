//! What a component's rule and code are given: a node, and what arrives at it.

use serde::Deserialize;
use serde_json::Value;

use crate::column::FlowColumn;
use crate::component::FlowAbstraction;
use crate::format::FlowNode;

/// What is known of the rows on an edge.
#[derive(Clone, Debug, Default)]
pub struct Table {
    pub columns: Vec<FlowColumn>,
    /// The steps of machine learning that have added columns but are not fitted yet.
    pub stages: Vec<Stage>,
    /// Left and right, between PrepareJoin and JoinDF.
    pub sides: Vec<Table>,
    pub stream: Stream,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    pub node: String,
    pub reads: Vec<FlowColumn>,
    pub makes: FlowColumn,
}

/// What has happened to a streaming DataFrame that limits what may follow.
#[derive(Clone, Debug, Default)]
pub struct Stream {
    /// The node that did it.
    pub aggregated_by: Option<String>,
    pub watermarked: bool,
    pub joined_by: Option<String>,
    /// A socket cannot be read again from where a checkpoint left off.
    pub from_socket: bool,
}

impl Table {
    pub fn new(columns: Vec<FlowColumn>) -> Self {
        Self {
            columns,
            ..Self::default()
        }
    }

    /// The same stream with other columns.
    pub fn with(&self, columns: Vec<FlowColumn>) -> Self {
        Self {
            stream: self.stream.clone(),
            ..Self::new(columns)
        }
    }

    pub fn plus(&self, column: FlowColumn) -> Self {
        let mut table = self.clone();
        table.columns.push(column);
        table
    }

    pub fn replacing(&self, name: &str, column: &FlowColumn) -> Self {
        let replaced = |old: &FlowColumn| if old.name == name { column } else { old }.clone();
        self.with(self.columns.iter().map(replaced).collect())
    }

    pub fn find(&self, name: &str) -> Option<&FlowColumn> {
        self.columns.iter().find(|column| column.name == name)
    }
}

pub struct Step<'a> {
    pub node: &'a FlowNode,
    pub abstraction: FlowAbstraction,
    /// In the order of the ports.
    pub inputs: Vec<&'a Table>,
}

impl Step<'_> {
    pub fn input(&self) -> &Table {
        self.inputs[0]
    }

    pub fn is_structured(&self) -> bool {
        self.abstraction == FlowAbstraction::StreamingDataFrame
    }

    pub fn text(&self, param: &str) -> String {
        self.node.param(param).as_str().unwrap_or_default().into()
    }

    pub fn flag(&self, param: &str) -> bool {
        self.node.param(param) == Value::Bool(true)
    }

    pub fn integer(&self, param: &str) -> u32 {
        self.node.param(param).as_f64().unwrap_or_default() as u32
    }

    pub fn schema(&self, param: &str) -> Vec<FlowColumn> {
        Vec::deserialize(self.node.param(param)).unwrap_or_default()
    }

    /// What a picker of one column or of several has picked.
    pub fn columns(&self, param: &str) -> Vec<FlowColumn> {
        let names = picked(&self.node.param(param));
        let found = names.iter().filter_map(|name| self.input().find(name));
        found.cloned().collect()
    }

    /// For a picker that is not optional.
    pub fn column(&self, param: &str) -> FlowColumn {
        self.columns(param).swap_remove(0)
    }
}

/// The names in a picker's value.
pub fn picked(value: &Value) -> Vec<String> {
    match value {
        Value::String(name) if !name.is_empty() => vec![name.clone()],
        _ => Vec::deserialize(value).unwrap_or_default(),
    }
}

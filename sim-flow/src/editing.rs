//! The changes to a drawing that need more than setting a field.

use std::collections::BTreeMap;

use serde::Serialize;
use sim_core::scenario::Problem;
use sim_core::scenario::bounded::{Seconds, Share};

use crate::{Flow, FlowEdge, FlowNode, FlowWork, check, component};

/// How far a copy lands from what is already there.
const PASTE_OFFSET: f64 = 40.0;
/// Leaves room for a number within the limit on an id.
const MAX_STEM_CHARS: usize = 190;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct FlowEdit {
    pub flow: Flow,
    /// Of the new nodes.
    pub ids: Vec<String>,
}

/// One figure of a node's cost, for its form.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct FlowCostField {
    #[cfg_attr(
        feature = "typescript",
        tsify(type = "\"fixed\" | \"perRecord\" | \"share\"")
    )]
    pub key: &'static str,
    pub label: &'static str,
    pub unit: &'static str,
    pub about: &'static str,
    pub value: f64,
    /// The component's own figure.
    pub estimate: f64,
    pub min: f64,
    pub max: f64,
}

impl Flow {
    /// The node has no parameters of its own, and so takes every default.
    pub fn adding(&self, kind: &str, at: [f64; 2]) -> Result<FlowEdit, Problem> {
        let unknown = || Problem::new("type", format!("there is no component {kind:?}"));
        let node = FlowNode {
            id: component(kind).ok_or_else(unknown)?.kind.into(),
            kind: kind.into(),
            params: Default::default(),
            at: Some(at.map(f64::round)),
            cost: None,
        };
        self.merging(vec![node], vec![])
    }

    /// Those nodes, and the edges between them.
    pub fn part(&self, ids: &[String]) -> Self {
        let mut part = self.clone();
        part.nodes.retain(|node| ids.contains(&node.id));
        part.edges
            .retain(|edge| ids.contains(&edge.from) && ids.contains(&edge.to));
        part
    }

    /// Copies are moved together until none hides a node that is there.
    pub fn pasting(&self, mut copy: Self) -> Result<FlowEdit, Problem> {
        let hides =
            |copy: &FlowNode| copy.at.is_some() && self.nodes.iter().any(|node| node.at == copy.at);
        for _ in 0..self.nodes.len() {
            if !copy.nodes.iter().any(hides) {
                break;
            }
            for node in &mut copy.nodes {
                node.at = node.at.map(|at| at.map(|along| along + PASTE_OFFSET));
            }
        }
        self.merging(copy.nodes, copy.edges)
    }

    fn merging(&self, nodes: Vec<FlowNode>, edges: Vec<FlowEdge>) -> Result<FlowEdit, Problem> {
        let mut flow = self.clone();
        let (mut ids, mut renamed) = (Vec::new(), BTreeMap::new());
        for node in nodes {
            let id = flow.free_id(&node.id);
            renamed.insert(node.id.clone(), id.clone());
            ids.push(id.clone());
            flow.nodes.push(FlowNode { id, ..node });
        }
        flow.edges.extend(edges.into_iter().filter_map(|edge| {
            Some(FlowEdge {
                from: renamed.get(&edge.from)?.clone(),
                to: renamed.get(&edge.to)?.clone(),
                ..edge
            })
        }));
        // Reading it again holds it to the format's limits.
        let flow = Self::from_value(&flow.to_value())?;
        Ok(FlowEdit { flow, ids })
    }

    /// `trips`, or else `trips 2`, `trips 3` and so on.
    fn free_id(&self, wanted: &str) -> String {
        let taken = |id: &str| self.nodes.iter().any(|node| node.id == id);
        let stem = match wanted.rsplit_once(' ') {
            Some((stem, number)) if number.parse::<u32>().is_ok() => stem,
            _ => wanted,
        };
        let stem: String = stem.chars().take(MAX_STEM_CHARS).collect();
        let (mut id, mut number) = (wanted.to_owned(), 1);
        while taken(&id) {
            number += 1;
            id = format!("{stem} {number}");
        }
        id
    }

    /// Empty for a node that does no work, such as a bridge.
    pub fn cost_fields(&self, id: &str) -> Vec<FlowCostField> {
        let node = self.nodes.iter().find(|node| node.id == id);
        let found = check(self).nodes.into_iter().find(|node| node.id == id);
        let (Some(component), Some(found)) = (node.and_then(|node| component(&node.kind)), found)
        else {
            return vec![];
        };
        let (cost, estimate) = (found.cost, component.cost);
        let fields = [
            FlowCostField {
                key: "fixed",
                label: "Each task (estimate)",
                unit: "s",
                about: "What this node adds to a task, however few records it has.",
                value: cost.fixed,
                estimate: estimate.fixed,
                min: 0.0,
                max: Seconds::MAX,
            },
            FlowCostField {
                key: "perRecord",
                label: "Each record (estimate)",
                unit: "s",
                about: "What one core takes for each record that comes in.",
                value: cost.per_record,
                estimate: estimate.per_record,
                min: 0.0,
                max: Seconds::MAX,
            },
            FlowCostField {
                key: "share",
                label: "Records out for each one in (estimate)",
                unit: "",
                about: "Below 1 if it drops or combines records, above 1 if it splits them.",
                value: cost.share,
                estimate: estimate.share,
                min: 0.0,
                max: Share::MAX,
            },
        ];
        let shown = match found.work {
            FlowWork::None => 0,
            FlowWork::Source | FlowWork::Action => 2,
            _ => 3,
        };
        fields.into_iter().take(shown).collect()
    }
}

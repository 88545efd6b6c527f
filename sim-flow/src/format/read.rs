//! Reads a flow strictly. Whatever can be drawn is read, however wrong: that is for the checks.

use std::collections::BTreeMap;

use serde_json::{Map, Value};
use sim_core::scenario::bounded::{Seconds, Share};
use sim_core::scenario::{MAX_BYTES, Problem};
use sim_core::sheet::quoted;

use super::{Flow, FlowCostOverride, FlowEdge, FlowNode, VERSION};
use crate::column::MAX_NAME_CHARS;
use crate::component::{FlowComponent, FlowPort};
use crate::components::{catalogue, component};

const MAX_NODES: usize = 500;
const MAX_EDGES: usize = 2_000;
const MAX_COORDINATE: f64 = 1e7;

impl Flow {
    pub fn from_json(text: &str) -> Result<Self, Problem> {
        if text.len() > MAX_BYTES {
            let cause = "the flow is larger than the limit of 8 MB";
            return Err(Problem::new("", cause));
        }
        let value = serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .map_err(|error| Problem::new("", format!("the flow is not JSON: {error}")))?;
        Self::from_value(&value)
    }

    pub fn from_value(value: &Value) -> Result<Self, Problem> {
        let path = String::new();
        let flow = Place { value, path };
        // Asked first, because a newer file's new fields would otherwise be blamed.
        let version = flow.field("version");
        match version.value.as_f64() {
            Some(number) if number > f64::from(VERSION) => {
                return Err(version.problem(format!(
                    "{number} is from a newer release; this one reads flows up to version {VERSION}"
                )));
            }
            Some(number) if number == f64::from(VERSION) => {}
            _ if version.value.is_null() => {}
            _ => return Err(version.expected(&VERSION.to_string())),
        }
        flow.object(&["version", "nodes", "edges"])?;

        let mut components = BTreeMap::new();
        let mut nodes = vec![];
        for place in flow.field("nodes").list(MAX_NODES, "nodes")? {
            let (node, component) = node(&place)?;
            if components.insert(node.id.clone(), component).is_some() {
                let cause = format!("an earlier node has the id {}", quoted(&node.id));
                return Err(place.field("id").problem(cause));
            }
            nodes.push(node);
        }
        let mut edges = vec![];
        if let Some(list) = flow.field("edges").given() {
            for place in list.list(MAX_EDGES, "edges")? {
                edges.push(edge(&place, &components)?);
            }
        }
        edges.sort();
        edges.dedup();
        Ok(Self {
            version: VERSION,
            nodes,
            edges,
        })
    }
}

fn node(place: &Place) -> Result<(FlowNode, &'static FlowComponent), Problem> {
    place.object(&["id", "type", "params", "at", "cost"])?;
    let id = place.field("id").text()?;
    if !(1..=MAX_NAME_CHARS).contains(&id.chars().count()) {
        let expected = format!("1 to {MAX_NAME_CHARS} characters");
        return Err(place.field("id").expected(&expected));
    }
    let kind = place.field("type").text()?;
    let component = component(&kind).ok_or_else(|| {
        let kinds: Vec<_> = catalogue().iter().map(|known| known.kind).collect();
        let expected = format!("one of {}", kinds.join(", "));
        place.field("type").expected(&expected)
    })?;
    let given = |name| place.field(name).given();
    let params = given("params").map(|place| params(&place, component));
    let node = FlowNode {
        id,
        kind,
        params: params.transpose()?.unwrap_or_default(),
        at: given("at").as_ref().map(position).transpose()?,
        cost: given("cost").as_ref().map(cost).transpose()?,
    };
    Ok((node, component))
}

fn params(place: &Place, component: &FlowComponent) -> Result<Map<String, Value>, Problem> {
    let names: Vec<_> = component.params.iter().map(|param| param.name).collect();
    place.object(&names)?;
    let mut params = Map::new();
    for param in &component.params {
        if let Some(given) = place.field(param.name).given() {
            if let Some(expected) = param.misfit(given.value) {
                return Err(given.expected(&expected));
            }
            params.insert(param.name.into(), given.value.clone());
        }
    }
    Ok(params)
}

fn position(place: &Place) -> Result<[f64; 2], Problem> {
    let coordinate = |place: &Place| place.number(-MAX_COORDINATE, MAX_COORDINATE);
    match place.list(2, "numbers").as_deref() {
        Ok([x, y]) => Ok([coordinate(x)?, coordinate(y)?]),
        _ => Err(place.expected("[x, y]")),
    }
}

fn cost(place: &Place) -> Result<FlowCostOverride, Problem> {
    place.object(&["fixed", "perRecord", "share"])?;
    let up_to = |name, max| {
        let given = place.field(name).given();
        given.map(|given| given.number(0.0, max)).transpose()
    };
    Ok(FlowCostOverride {
        fixed: up_to("fixed", Seconds::MAX)?,
        per_record: up_to("perRecord", Seconds::MAX)?,
        share: up_to("share", Share::MAX)?,
    })
}

fn edge(place: &Place, nodes: &BTreeMap<String, &FlowComponent>) -> Result<FlowEdge, Problem> {
    place.object(&["from", "to", "port"])?;
    let end = |name| {
        let id = place.field(name).text()?;
        if nodes.contains_key(&id) {
            return Ok(id);
        }
        let cause = format!("no node has the id {}", quoted(&id));
        Err(place.field(name).problem(cause))
    };
    let (from, to) = (end("from")?, end("to")?);
    let given = place.field("port");
    let port = match nodes[&to].ports.as_slice() {
        ports @ [_, _, ..] => {
            let names: Vec<_> = ports.iter().map(|port| port.name).collect();
            if !names.iter().any(|name| given.value == name) {
                return Err(given.expected(&names.join(" or ")));
            }
            Some(given.text()?)
        }
        _ if given.value.is_null() || given.value == FlowPort::SOLE => None,
        _ => {
            let kind = nodes[&to].kind;
            return Err(given.problem(format!("{kind} has no ports to choose from; leave it out")));
        }
    };
    Ok(FlowEdge { from, to, port })
}

/// A value and the way to it.
struct Place<'a> {
    value: &'a Value,
    path: String,
}

impl<'a> Place<'a> {
    fn inside(&self, key: &str, value: &'a Value) -> Self {
        let dot = if self.path.is_empty() { "" } else { "." };
        let path = format!("{}{dot}{key}", self.path);
        Self { value, path }
    }

    fn field(&self, name: &str) -> Self {
        self.inside(name, &self.value[name])
    }

    fn given(self) -> Option<Self> {
        (!self.value.is_null()).then_some(self)
    }

    fn problem(&self, cause: impl AsRef<str>) -> Problem {
        Problem::new(&self.path, cause)
    }

    fn expected(&self, what: &str) -> Problem {
        let found = match self.value {
            Value::Null => return self.problem(format!("is missing; expected {what}")),
            Value::String(text) => quoted(text),
            Value::Array(_) => "this list".into(),
            Value::Object(_) => "an object".into(),
            other => other.to_string(),
        };
        self.problem(format!("{found} is not accepted; expected {what}"))
    }

    fn object(&self, fields: &[&str]) -> Result<(), Problem> {
        let known = match fields {
            [] => "no fields".into(),
            _ => fields.join(", "),
        };
        let Some(object) = self.value.as_object() else {
            return Err(self.expected(&format!("an object with {known}")));
        };
        match object.keys().find(|key| !fields.contains(&key.as_str())) {
            Some(key) => Err(self
                .field(key)
                .problem(format!("unknown field; expected {known}"))),
            None => Ok(()),
        }
    }

    fn list(&self, limit: usize, of: &str) -> Result<Vec<Self>, Problem> {
        let Some(items) = self.value.as_array() else {
            return Err(self.expected(&format!("a list of {of}")));
        };
        if items.len() > limit {
            let cause = format!("{} {of} are more than the limit of {limit}", items.len());
            return Err(self.problem(cause));
        }
        let item = |(index, value): (usize, _)| self.inside(&index.to_string(), value);
        Ok(items.iter().enumerate().map(item).collect())
    }

    fn text(&self) -> Result<String, Problem> {
        let text = self.value.as_str().map(String::from);
        text.ok_or_else(|| self.expected("text in quotes"))
    }

    fn number(&self, min: f64, max: f64) -> Result<f64, Problem> {
        let number = self.value.as_f64().filter(|n| (min..=max).contains(n));
        number.ok_or_else(|| self.expected(&format!("a number from {min} to {max}")))
    }
}

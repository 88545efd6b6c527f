//! Writes the Java program that a flow stands for.

mod frame;
mod imports;
mod method;
mod names;
mod settings;
mod text;

use std::collections::BTreeMap;

pub use self::method::Method;
use self::method::{Scope, Written};
pub use self::settings::{Property, RunSettings};
pub use self::text::{call, chain, col, cols, constant, literal, reference, strings};
use crate::check::Walk;
use crate::component::{Cargo, FlowAbstraction, FlowCategory};
use crate::format::Flow;
use crate::problem::FlowProblem;

const PACKAGE: &str = "pipeline";

#[derive(Clone, Debug, PartialEq)]
pub struct Program {
    pub package: &'static str,
    pub class_name: &'static str,
    /// The application's, as the user wrote it.
    pub name: String,
    pub abstraction: FlowAbstraction,
    pub source: String,
    pub properties: Vec<Property>,
    /// Of the group `org.apache.spark`, without Scala's version.
    pub artifacts: Vec<&'static str>,
}

pub fn program(flow: &Flow, run: &RunSettings) -> Result<Program, Vec<FlowProblem>> {
    let walk = Walk::new(flow).map_err(|problem| vec![problem])?;
    let Some(abstraction) = walk.abstraction().filter(|_| walk.problems.is_empty()) else {
        return Err(walk.problems);
    };
    let wiring = Wiring::new(&walk, run);
    let written: Vec<_> = wiring.in_order().map(|(_, written)| written).collect();
    let name = application_name(&walk);

    let fields: Vec<_> = written.iter().flat_map(|node| &node.fields).collect();
    let methods: Vec<_> = written.iter().map(|node| node.code.as_str()).collect();
    let calls = match abstraction {
        FlowAbstraction::DStream => wiring.for_each_batch(),
        _ => wiring.statements(|_| true),
    };
    let class = frame::class(&name, abstraction, &fields, &calls, &methods);
    let imports = imports::imports(&text::bare(&class));
    let source = format!("package {PACKAGE};\n\n{imports}\n{class}");

    let of_nodes = written.iter().flat_map(|node| node.properties.clone());
    let general = settings::general(&name, abstraction, receivers(&walk), run);
    Ok(Program {
        package: PACKAGE,
        class_name: "Main",
        properties: of_nodes.chain(general).collect(),
        artifacts: imports::artifacts(&source),
        name,
        abstraction,
        source,
    })
}

fn application_name(walk: &Walk) -> String {
    let executor = walk.all(FlowCategory::Executor).next();
    let name = executor.map(|(_, vertex)| vertex.node.param("name"));
    let name = name.as_ref().and_then(|name| name.as_str());
    name.filter(|name| !name.trim().is_empty())
        .unwrap_or("Pipeline")
        .into()
}

/// Each keeps a core to itself.
fn receivers(walk: &Walk) -> u32 {
    if walk.abstraction() != Some(FlowAbstraction::DStream) {
        return 0;
    }
    let inputs = walk.all(FlowCategory::Input);
    let tables = inputs.filter_map(|(at, _)| walk.tables[at].as_ref());
    tables.filter(|table| table.stream.from_socket).count() as u32
}

/// The nodes' methods, and the statements that pass each one's result to the next.
struct Wiring<'a> {
    walk: &'a Walk,
    /// By vertex. PrepareJoin and the executor have no method.
    written: BTreeMap<usize, Written>,
}

impl<'a> Wiring<'a> {
    fn new(walk: &'a Walk, run: &RunSettings) -> Self {
        let mut scope = Scope::new();
        let mut written = BTreeMap::new();
        for (at, vertex) in walk.graph.in_order() {
            if let Some(step) = walk
                .step(at)
                .filter(|_| vertex.component.gives != Cargo::Pair)
            {
                written.insert(at, method::write(vertex, &step, run, &mut scope));
            }
        }
        Self { walk, written }
    }

    fn in_order(&self) -> impl Iterator<Item = (usize, &Written)> {
        let order = self.walk.graph.order.iter();
        order.filter_map(|at| Some((*at, self.written.get(at)?)))
    }

    /// The vertices whose results a vertex's method takes.
    fn arguments(&self, at: usize) -> Vec<usize> {
        let graph = &self.walk.graph;
        let vertex = &graph.vertices[at];
        match (vertex.component.gives, &self.walk.tables[at]) {
            (Cargo::Stages, _) => vec![],
            (Cargo::Pipeline, Some(table)) => {
                let place = |id| {
                    graph
                        .vertices
                        .iter()
                        .position(|vertex| &vertex.node.id == id)
                };
                table
                    .stages
                    .iter()
                    .filter_map(|stage| place(&stage.node))
                    .collect()
            }
            _ => {
                let through = |from| match self.written.get(&from) {
                    Some(_) => vec![from],
                    None => self.arguments(from),
                };
                vertex.feeders().flat_map(through).collect()
            }
        }
    }

    fn statements(&self, wanted: impl Fn(usize) -> bool) -> String {
        let statement = |(at, node): (usize, &Written)| {
            let result = |from| Some(self.written.get(&from)?.result.as_ref()?.1.as_str());
            let mut arguments: Vec<_> = self.arguments(at).into_iter().filter_map(result).collect();
            arguments.extend(node.stream.as_ref().map(|_| "records"));
            arguments.extend(node.takes_time.then_some("time"));
            let call = format!("{}({});", node.name, arguments.join(", "));
            match &node.result {
                Some((class, variable)) => format!("{class} {variable} = {call}"),
                None => call,
            }
        };
        let nodes = self.in_order().filter(|&(at, _)| wanted(at));
        nodes.map(statement).collect::<Vec<_>>().join("\n")
    }

    /// Each action is an output operation, and so a job of its own in every batch.
    fn for_each_batch(&self) -> String {
        let streams = || {
            self.in_order()
                .filter_map(|(at, node)| Some((at, node.stream.as_ref()?)))
        };
        let mut lines = vec![];
        for (_, stream) in streams() {
            let (variable, method) = (&stream.variable, &stream.method);
            lines.push(format!(
                "JavaDStream<String> {variable} = {method}(streaming);"
            ));
        }
        for (action, _) in self.walk.all(FlowCategory::Action) {
            let ancestors = self.walk.graph.ancestors(action);
            let body = text::indented(&self.statements(|at| at == action || ancestors[at]));
            for (_, stream) in streams().filter(|&(at, _)| ancestors[at]) {
                let variable = &stream.variable;
                lines.push(format!(
                    "{variable}.foreachRDD((records, time) -> {{\n{body}\n}});"
                ));
            }
        }
        lines.join("\n")
    }
}

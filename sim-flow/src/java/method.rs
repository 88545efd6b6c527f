//! Each node becomes one method of the program.

use super::names::{Names, camel_case, capitalised};
use super::settings::{Property, RunSettings};
use super::text::{bare, indented, literal, uses};
use crate::check::Vertex;
use crate::component::{Cargo, FlowCategory};
use crate::step::Step;

/// The names in use in one program.
pub struct Scope {
    keys: Names,
    variables: Names,
    methods: Names,
}

impl Scope {
    pub fn new() -> Self {
        Self {
            keys: Names::keys(),
            variables: Names::variables(),
            methods: Names::methods(),
        }
    }
}

/// What a component's code can ask for, beside its method's body.
pub struct Method<'a> {
    /// Begins the node's keys in the properties file. It is plain ASCII.
    pub key: String,
    pub run: &'a RunSettings,
    /// For an input of a DStream: the body of the method that opens the stream of text.
    pub opens: Option<String>,
    scope: &'a mut Scope,
    properties: Vec<Property>,
    fields: Vec<Field>,
}

pub struct Field {
    pub declaration: String,
    pub assignment: String,
}

impl Method<'_> {
    /// Puts a parameter into the properties file, and gives the expression that reads it.
    pub fn setting(&mut self, step: &Step, param: &str) -> String {
        let value = step.node.param(param);
        let text = value
            .as_str()
            .map_or_else(|| value.to_string(), String::from);
        self.extra_setting(param, text)
    }

    pub fn extra_setting(&mut self, name: &str, value: String) -> String {
        let key = format!("{}.{name}", self.key);
        let java = format!(r#"setting("{key}")"#);
        let comment = String::new();
        self.properties.push(Property {
            key,
            value,
            comment,
        });
        java
    }

    /// Declares something that is made once for all batches, and gives its name.
    pub fn field(&mut self, class: &str, suffix: &str, value: &str) -> String {
        let name = self
            .scope
            .variables
            .claim(&[&format!("{}{suffix}", self.key)]);
        self.fields.push(Field {
            declaration: format!("private final {class} {name};"),
            assignment: format!("{name} = {value};"),
        });
        name
    }
}

/// A node's part of the program.
pub struct Written {
    pub name: String,
    /// The class and the name of the variable that takes its result.
    pub result: Option<(&'static str, String)>,
    pub takes_time: bool,
    pub stream: Option<Opener>,
    pub code: String,
    pub properties: Vec<Property>,
    pub fields: Vec<Field>,
}

pub struct Opener {
    pub variable: String,
    pub method: String,
}

pub fn write(vertex: &Vertex, step: &Step, run: &RunSettings, scope: &mut Scope) -> Written {
    let component = vertex.component;
    let stem = camel_case(&vertex.node.id, component.kind);
    let (verb, noun) = (component.verb, capitalised(&stem));
    let after_verb = stem.strip_prefix(verb);
    let name = match after_verb.filter(|rest| !rest.starts_with(|c: char| c.is_lowercase())) {
        Some(_) => scope.methods.claim(&[&stem, &format!("{stem}Rows")]),
        None => scope.methods.claim(&[&format!("{verb}{noun}")]),
    };
    let class = match component.gives {
        Cargo::Rows => Some("Dataset<Row>"),
        Cargo::Stages => Some("PipelineStage"),
        Cargo::Pipeline => Some("Pipeline"),
        _ => None,
    };
    let result = class.map(|class| {
        (
            class,
            scope.variables.claim(&[&stem, &format!("{stem}Result")]),
        )
    });
    let mut method = Method {
        key: scope.keys.claim(&[&stem]),
        run,
        opens: None,
        scope,
        properties: vec![],
        fields: vec![],
    };
    let body = (component.java)(step, &mut method);
    let Method {
        opens,
        mut properties,
        fields,
        ..
    } = method;

    let about = format!("{}: {}", component.title, literal(&vertex.node.id));
    if let Some(first) = properties.first_mut() {
        first.comment.clone_from(&about);
    }
    let bare = bare(&body);
    let takes_time = uses(&bare, "time");
    let mut parameters = parameters(vertex);
    parameters.extend(opens.as_ref().map(|_| "JavaRDD<String> records".into()));
    parameters.extend(takes_time.then(|| "Time time".into()));
    let throws = match () {
        () if bare.contains(".writeStream()") => " throws TimeoutException",
        () if bare.contains(".overwrite()") => " throws IOException",
        () => "",
    };
    let (class, parameters) = (class.unwrap_or("void"), parameters.join(", "));
    let mut code = declared(
        &about,
        &format!("{class} {name}({parameters}){throws}"),
        &body,
    );
    let stream = opens.map(|body| {
        let method = scope.methods.claim(&[&format!("open{noun}")]);
        let head = format!("JavaDStream<String> {method}(JavaStreamingContext streaming)");
        let batch = code.replacen('\n', ": one batch, as a DataFrame\n", 1);
        code = format!("{}\n\n{batch}", declared(&about, &head, &body));
        let variable = scope.variables.claim(&[&format!("{stem}Stream")]);
        Opener { variable, method }
    });
    Written {
        name,
        result,
        takes_time,
        stream,
        code,
        properties,
        fields,
    }
}

/// One for each port, under its name. The rows at a sole port are `rows`.
fn parameters(vertex: &Vertex) -> Vec<String> {
    if vertex.component.gives == Cargo::Stages || vertex.is(FlowCategory::Input) {
        return vec![];
    }
    let ports = &vertex.component.ports;
    let parameters = ports.iter().map(|port| match port.takes[0] {
        Cargo::Pair => "Dataset<Row> left, Dataset<Row> right".into(),
        Cargo::Stages => "PipelineStage... stages".into(),
        Cargo::Pipeline => format!("Pipeline {}", port.name),
        _ if ports.len() > 1 => format!("Dataset<Row> {}", port.name),
        _ => "Dataset<Row> rows".into(),
    });
    parameters.collect()
}

fn declared(comment: &str, head: &str, body: &str) -> String {
    format!("// {comment}\nprivate {head} {{\n{}\n}}", indented(body))
}

//! What a program needs before it can run, and where its results go, for its README.

use serde_json::{Map, Value, json};
use sim_core::scenario::Scenario;
use sim_core::wording::counted;

use super::quoting::{code, code_block, prose, shell_word};
use crate::cut::Step;
use crate::{FlowColumn, FlowColumnType, FlowWork};

/// A sample is meant to be tried as it is, and Spark's k-means fails on a single point.
const FILE_ROWS: u32 = 5;

pub(super) fn needs(step: &Step, scenario: Option<&Scenario>) -> Option<String> {
    let need = match step.work() {
        FlowWork::Source if step.has("topic") => {
            let partitions = scenario.map_or(1, |scenario| scenario.source.partition_count());
            let kafka = |tool: &str, more: &str| {
                let [brokers, topic] = ["brokers", "topic"].map(|p| shell_word(&step.text(p)));
                format!("kafka-{tool}.sh --bootstrap-server={brokers} --topic={topic}{more}")
            };
            let create = kafka("topics", &format!(" --create --partitions={partitions}"));
            format!(
                "reads a Kafka topic, simulated with {}. With a [broker](https://kafka.apache.org/quickstart) \
                 running, make the topic and type messages into it:\n\n{}\n\n{}",
                counted(partitions.into(), "partition", "partitions"),
                code_block(
                    "console",
                    &[create, kafka("console-producer", "")].join("\n")
                ),
                sample(step, "A message", 1),
            )
        }
        FlowWork::Source if step.has("port") => {
            let [host, port] = ["host", "port"].map(|param| shell_word(&step.text(param)));
            format!(
                "connects to a socket. Start this first, in another terminal, and type lines into it:\n\n{}\n\n{}",
                code_block("console", &format!("nc -lk {host} {port}")),
                sample(step, "A line", 1),
            )
        }
        FlowWork::Source if step.has("path") => format!(
            "reads the file or folder {}. {}",
            code(&step.text("path")),
            sample(step, "The file", FILE_ROWS),
        ),
        FlowWork::Narrow if step.has("path") => {
            let columns: Vec<_> = step.names("columns").iter().map(|c| code(c)).collect();
            format!(
                "loads the folder {}: a Spark ML pipeline that was trained on {}. A flow with ProduceModel saves \
                 one, as the example taxi-train does. Run that first, and copy its folder here.",
                code(&step.text("path")),
                columns.join(", "),
            )
        }
        _ => return None,
    };
    Some(format!("**{}** {need}", prose(step.id())))
}

pub(super) fn result(step: &Step) -> Option<String> {
    let result = match step.work() {
        FlowWork::Fit if step.has("path") => {
            format!("saves the model in the folder {}", code(&step.text("path")))
        }
        FlowWork::Action if step.has("topic") => format!(
            "writes each row as JSON to the Kafka topic {}, which `kafka-console-consumer.sh` can show",
            code(&step.text("topic"))
        ),
        FlowWork::Action if step.has("path") => {
            format!("writes files in the folder {}", code(&step.text("path")))
        }
        FlowWork::Action => "prints rows on the console".into(),
        _ => return None,
    };
    Some(format!("- **{}** {result}.", prose(step.id())))
}

fn sample(step: &Step, subject: &str, rows: u32) -> String {
    let columns = step.columns();
    let lines: Vec<String> = match step.text("format").as_str() {
        "json" => {
            let line = |row| {
                let fields = columns.iter().map(|c| (c.name.clone(), value(c, row)));
                Value::from(fields.collect::<Map<_, _>>()).to_string()
            };
            (1..=rows).map(line).collect()
        }
        "csv" => {
            let line = |cells: Vec<String>| cells.join(",");
            let names = columns.iter().map(|column| cell(&column.name));
            let header = (step.param("header") == true).then(|| line(names.collect()));
            let record = |row| {
                let cells = columns.iter().map(|column| match value(column, row) {
                    Value::String(text) => text,
                    other => other.to_string(),
                });
                line(cells.collect())
            };
            header.into_iter().chain((1..=rows).map(record)).collect()
        }
        "text" => return format!("{subject} may hold any text."),
        _ => {
            let names: Vec<_> = columns.iter().map(|column| code(&column.name)).collect();
            return format!("{subject} must have the columns {}.", names.join(", "));
        }
    };
    format!(
        "{subject} looks like this:\n\n{}",
        code_block("text", &lines.join("\n"))
    )
}

fn cell(text: &str) -> String {
    match text.contains([',', '"', '\n', '\r']) {
        true => format!("\"{}\"", text.replace('"', "\"\"")),
        false => text.into(),
    }
}

fn value(column: &FlowColumn, row: u32) -> Value {
    match column.kind {
        FlowColumnType::Integer => json!(row),
        FlowColumnType::Number => json!(f64::from(row * row) + 0.5),
        FlowColumnType::Boolean => json!(row % 2 == 1),
        FlowColumnType::Timestamp => json!(format!("2025-01-31T12:{row:02}:00Z")),
        _ => json!(format!("text{row}")),
    }
}

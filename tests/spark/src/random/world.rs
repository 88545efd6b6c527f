//! What random flows read: one small table, in every form that an input can take.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::support::kafka::Kafka;
use crate::support::sketch::Sketch;
use crate::support::{socket, write_lines};

const COLUMNS: [(&str, &str); 6] = [
    ("id", "integer"),
    ("city", "text"),
    ("note", "text"),
    ("fare", "number"),
    ("paid", "boolean"),
    ("at", "timestamp"),
];
const LINE_FORMATS: [&str; 3] = ["csv", "json", "text"];
/// The saved model was trained on these.
pub const FEATURES: [&str; 2] = ["id", "fare"];

#[derive(Default)]
pub struct World {
    pub folder: PathBuf,
    pub brokers: String,
    /// One for each of `LINE_FORMATS`.
    ports: [u16; 3],
}

impl World {
    pub fn create(folder: &Path, kafka: &mut Kafka) -> Self {
        let mut world = Self {
            folder: folder.to_owned(),
            brokers: kafka.address.clone(),
            ports: [0; 3],
        };
        for (place, format) in LINE_FORMATS.into_iter().enumerate() {
            let mut lines = lines(format);
            kafka.create(format, 2);
            kafka.write(format, &lines);
            world.ports[place] = socket::serve(&lines);
            if format == "csv" {
                lines.insert(0, COLUMNS.map(|(name, _)| name).join(","));
            }
            write_lines(&world.file(format), &lines);
        }
        kafka.create("out", 1);
        world
    }

    /// The flow that makes what only Spark can: the table in Parquet, and a saved model.
    pub fn preparation(&self) -> Sketch {
        let mut flow = Sketch::default();
        let params = json!({"path": self.file("csv"), "columns": columns()});
        let table = flow.add("FileToDataFrame", params, &[]);
        let params = json!({"path": self.file("parquet"), "format": "parquet"});
        let written = flow.add("WriteFile", params, &[&table]);
        let labelled = flow.train(&table, json!(FEATURES), json!({}), &self.model());
        let shown = flow.add("ShowDF", json!({}), &[&labelled]);
        flow.add("SparkExecute", json!({}), &[&written, &shown]);
        flow
    }

    pub fn file(&self, format: &str) -> PathBuf {
        self.folder.join("table").with_extension(format)
    }

    pub fn model(&self) -> PathBuf {
        self.folder.join("model")
    }

    pub fn port(&self, format: &str) -> u16 {
        self.ports[LINE_FORMATS
            .iter()
            .position(|&known| known == format)
            .unwrap()]
    }
}

pub fn columns() -> Value {
    json!(COLUMNS.map(|(name, kind)| json!({"name": name, "type": kind})))
}

/// Real data has zeros to divide by, gaps, and lines that are no record at all.
fn lines(format: &str) -> Vec<String> {
    let row = |id: usize| {
        let city = ["Oslo", "São Paulo", "12"][id % 3];
        let note = ["late again", "2024-01-31T12:00:00Z", "-1.5", "a b a"][id % 4];
        let at = format!("2024-01-31T12:{:02}:30Z", id / 2);
        let fare = Some(id as f64 * 2.5).filter(|_| id != 7);
        json!({"id": id, "city": city, "note": note, "fare": fare, "paid": id < 5, "at": at})
    };
    let line = |row: Value| match format {
        "json" => row.to_string(),
        _ => {
            let cell = |(name, _): (&str, _)| match &row[name] {
                Value::Null => String::new(),
                Value::String(text) => text.clone(),
                other => other.to_string(),
            };
            COLUMNS.map(cell).join(",")
        }
    };
    let mut lines: Vec<_> = (0..12).map(row).map(line).collect();
    lines.insert(9, "not a record".to_owned());
    lines
}

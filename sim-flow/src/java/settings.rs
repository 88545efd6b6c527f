//! The entries of the properties file that belong to no node.

use crate::component::FlowAbstraction;

/// What the program itself takes over from a scenario. The rest reaches Spark as `spark.` keys.
#[derive(Clone, Debug, PartialEq)]
pub struct RunSettings {
    /// In seconds.
    pub bi: f64,
    /// For a run on one machine.
    pub cores: u32,
    pub max_records_per_batch: Option<u64>,
}

impl Default for RunSettings {
    fn default() -> Self {
        Self {
            bi: 2.0,
            cores: 4,
            max_records_per_batch: None,
        }
    }
}

/// An entry of the properties file. Nothing in it is escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Property {
    pub key: String,
    pub value: String,
    /// Empty where the comment of the entry before it will do.
    pub comment: String,
}

#[derive(Default)]
struct Entries(Vec<Property>);

impl Entries {
    fn add(&mut self, key: &str, value: impl ToString, comment: &str) {
        self.0.push(Property {
            key: key.into(),
            value: value.to_string(),
            comment: comment.into(),
        });
    }
}

pub fn general(
    name: &str,
    abstraction: FlowAbstraction,
    receivers: u32,
    run: &RunSettings,
) -> Vec<Property> {
    let mut entries = Entries::default();
    let log = "Where each batch is noted, for Microbatch Playground to read. Each run replaces it.";
    match abstraction {
        FlowAbstraction::DataFrame => {}
        FlowAbstraction::DStream => {
            entries.add(
                "batchIntervalMs",
                millis(run.bi).max(1),
                "The batch interval.",
            );
            entries.add("batchLog", "batches.csv", log);
        }
        FlowAbstraction::StreamingDataFrame => {
            let trigger = "The trigger interval. With 0, each batch follows the last at once.";
            entries.add("batchIntervalMs", millis(run.bi), trigger);
            let checkpoints = "Where a restart finds its place. Delete it after changing the flow.";
            entries.add("checkpointFolder", "checkpoints", checkpoints);
            entries.add("batchLog", "progress.jsonl", log);
        }
    }
    if abstraction != FlowAbstraction::DataFrame {
        entries.add(
            "stopAfterSeconds",
            0,
            "With 0, it runs until it is interrupted.",
        );
    }
    let spark = "Any key that begins with \"spark.\" goes to Spark, unless spark-submit sets it.";
    let cores = run.cores.max(receivers + 1);
    entries.add("spark.master", format!("local[{cores}]"), spark);
    entries.add("spark.app.name", name, "");
    entries.add("spark.sql.session.timeZone", "UTC", "");
    if abstraction == FlowAbstraction::DStream {
        let one_job =
            "These two keep each action of a batch to one Spark job, as it was simulated.";
        entries.add("spark.sql.adaptive.enabled", false, one_job);
        entries.add("spark.sql.limit.initialNumPartitions", 100_000, "");
    }
    entries.0
}

fn millis(seconds: f64) -> u64 {
    (seconds * 1e3).round() as u64
}

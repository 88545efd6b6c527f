use serde_json::{Value, json};

use crate::{only_run, read, read_files, recorded_text, refusal};

/// A DStream job of 100 ms. Each stage has an id, parents, and the records of its one task if it ran.
fn job(id: u64, batch_time: u64, start: u64, stages: &[(u64, &[u64], Option<u64>)]) -> String {
    let infos = stages.iter().map(
        |(id, parents, _)| json!({"Stage ID": id, "Number of Tasks": 1, "Parent IDs": parents}),
    );
    let mut events = vec![json!({
        "Event": "SparkListenerJobStart", "Job ID": id, "Submission Time": start, "Stage Infos": Value::from_iter(infos),
        "Properties": {"spark.streaming.internal.batchTime": batch_time.to_string()}
    })];
    events.extend(stages.iter().filter(|stage| stage.2.is_some()).map(|(stage, _, records)| {
        json!({
            "Event": "SparkListenerTaskEnd", "Stage ID": stage, "Task End Reason": {"Reason": "Success"},
            "Task Info": {"Launch Time": start, "Finish Time": start + 40},
            "Task Metrics": {"Input Metrics": {"Records Read": records}}
        })
    }));
    events.push(json!({
        "Event": "SparkListenerJobEnd", "Job ID": id, "Completion Time": start + 100, "Job Result": {"Result": "JobSucceeded"}
    }));
    events.iter().map(|event| format!("{event}\n")).collect()
}

#[test]
fn jobs_in_a_row_make_one_graph_without_skipped_stages() {
    let run = only_run(
        job(0, 1000, 1010, &[(0, &[], Some(50))])
            + &job(1, 1000, 1130, &[(1, &[], None), (2, &[1], Some(0))]),
    );
    let graph: Vec<_> = run.jobs[0]
        .stages
        .iter()
        .map(|stage| &stage.after[..])
        .collect();
    assert_eq!(graph, [&[][..], &[0]]);
    let batch = run.batches[0];
    assert_eq!(
        (batch.records, batch.scheduling_delay, batch.processing_time),
        (Some(50), Some(0.01), Some(0.22))
    );
    assert_eq!(
        (batch.task_time, batch.driver_time),
        (Some(0.08), Some(0.02))
    );
}

#[test]
fn cores_are_those_of_the_executors_alive_in_mid_run() {
    let added = |id: &str, time: u64| json!({"Event": "SparkListenerExecutorAdded", "Timestamp": time, "Executor ID": id, "Executor Info": {"Total Cores": 3}});
    let removed =
        json!({"Event": "SparkListenerExecutorRemoved", "Timestamp": 900, "Executor ID": "1"});
    let executors = [
        added("1", 0),
        added("2", 0),
        added("3", 0),
        removed,
        added("4", 5000),
    ]
    .map(|event| format!("{event}\n"));
    let settings = only_run(executors.concat() + &job(0, 1000, 1000, &[])).settings;
    assert_eq!((settings.workers, settings.total_cores), (Some(2), Some(6)));
}

#[test]
fn a_rolling_folder_reads_in_any_order() {
    for name in ["paper-scenario-1", "structured-trigger"] {
        let log = recorded_text(name, "eventlog.gz");
        let lines: Vec<&str> = log.split_inclusive('\n').collect();
        let parts: Vec<String> = lines
            .chunks(lines.len() / 3 + 1)
            .map(<[&str]>::concat)
            .collect();
        let files = [
            ("v2/events_3_app", parts[2].as_str()),
            ("v2/appstatus_app.inprogress", ""),
            ("v2/.events_1_app.crc", "crc"),
            ("v2/events_1_app", &parts[0]),
            ("v2/events_2_app", &parts[1]),
        ];
        assert_eq!(read_files(&files), read(&log));
        assert!(read_files(&files[..4]).notes[0].starts_with("Part 2 "));
    }
}

#[test]
fn two_applications_logs_stay_apart() {
    let logs =
        ["paper-scenario-1", "structured-trigger"].map(|name| recorded_text(name, "eventlog.gz"));
    assert_eq!(read(logs.concat()).runs, logs.each_ref().map(only_run));
}

#[test]
fn an_unfinished_log_loses_its_last_line_alone() {
    let log = job(0, 1000, 1000, &[(0, &[], Some(5))]) + &job(1, 2000, 2000, &[(1, &[], Some(5))]);
    let import = read(&log[..log.len() - 2]);
    let times: Vec<_> = import.runs[0]
        .batches
        .iter()
        .map(|batch| batch.processing_time)
        .collect();
    assert_eq!(times, [Some(0.1), None]);
    assert!(import.notes[0].contains("line 6"));
}

#[test]
fn logs_without_batches_say_why() {
    let obsolete = r#"{"Event":"org.apache.spark.sql.streaming.StreamingQueryListener$QueryProgressEvent","queryStatus":{}}"#;
    assert!(refusal(obsolete).contains("Spark 2.0"));
    assert!(
        refusal(r#"{"Event":"SparkListenerLogStart"}"#)
            .contains("event log holds no streaming batches")
    );
}

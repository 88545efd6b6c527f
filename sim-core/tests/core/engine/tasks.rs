//! Tasks on cores, in Spark's order and with its overheads.

use serde_json::{Value, json};
use sim_core::engine::Batch;
use sim_core::scenario::Scenario;
use sim_core::time::seconds;

use crate::runs::*;

/// One batch of 1,000 records, at 10 s.
fn one_batch(cores: u32, jobs: Value) -> Scenario {
    scenario(json!({
        "engine": "dstream", "overhead": "none", "bi": 10, "duration": 19.9, "workers": {"cores": cores},
        "arrivals": {"kind": "constant", "rate": 100}, "source": {"partitions": 5}, "jobs": jobs,
    }))
}

fn processing(scenario: &Scenario) -> f64 {
    times(scenario, Batch::processing_time)[0]
}

#[test]
fn tasks_run_in_waves() {
    let jobs = json!([{"stages": [
        {"id": "map", "fixed": 0.1, "perRecord": 0.001},
        {"id": "reduce", "after": ["map"], "perRecord": 0.002},
    ]}]);
    // Three waves of 0.3 s, then a task per slot with 500 records.
    assert_eq!(processing(&one_batch(2, jobs)), 1.9);
}

#[test]
fn the_largest_partition_sets_the_time() {
    let even = one_batch(8, json!([{"stages": [{"id": "map", "perRecord": 0.001}]}]));
    assert_eq!(processing(&even), 0.2);
    assert_eq!(
        processing(&changed(&even, json!({"source.weights": [1, 6, 1, 1, 1]}))),
        0.6
    );
}

#[test]
fn each_overhead_falls_where_it_should() {
    let jobs =
        json!([{"stages": [{"id": "a", "fixed": 1}, {"id": "b", "after": ["a"], "tasks": 1}]}]);
    for (overhead, expected) in [
        (json!({"batch": 0.1}), 1.0),
        (json!({"job": 0.1}), 1.1),
        (json!({"stage": 0.1}), 1.2),
        (json!({"task": 0.1}), 1.2),
        (json!({"launch": 0.1}), 1.6),
    ] {
        assert_eq!(
            processing(&changed(
                &one_batch(8, jobs.clone()),
                json!({"overhead": overhead})
            )),
            expected
        );
    }
}

#[test]
fn slots_go_to_the_job_submitted_first_then_to_the_stage_listed_first() {
    let jobs = json!([
        {"driverCost": 0.5, "stages": [{"id": "late", "tasks": 1, "fixed": 1}]},
        {"stages": [
            {"id": "last", "after": ["root"], "tasks": 1, "fixed": 1},
            {"id": "root", "tasks": 2, "fixed": 1},
            {"id": "other", "tasks": 1, "fixed": 1},
        ]},
    ]);
    let tasks = watch(&changed(&one_batch(1, jobs), json!({"conJobs": 2}))).tasks();
    let order: Vec<_> = tasks
        .iter()
        .map(|task| {
            (
                seconds(task.start),
                task.job,
                task.stage.unwrap(),
                task.index,
            )
        })
        .collect();
    assert_eq!(
        order,
        [
            (10.0, 1, 1, 0),
            (11.0, 1, 1, 1),
            (12.0, 1, 0, 0),
            (13.0, 1, 2, 0),
            (14.0, 0, 0, 0)
        ]
    );
}

#[test]
fn con_jobs_counts_output_operations() {
    let job = json!({"stages": [{"id": "S", "tasks": 1, "fixed": 2}]});
    let three = one_batch(8, json!([job, job, job]));
    let with = |con_jobs| processing(&changed(&three, json!({"conJobs": con_jobs})));
    assert_eq!([1, 2, 3].map(with), [6.0, 4.0, 2.0]);
}

#[test]
fn a_window_runs_every_slide_over_its_length() {
    let windowed = json!({"window": {"length": 30, "slide": 20}, "stages": [{"id": "S", "perRecord": 0.001, "tasks": 1}]});
    let alone = changed(&one_batch(1, json!([windowed])), json!({"duration": 69}));
    assert_eq!(times(&alone, |batch| batch.time), [20.0, 40.0, 60.0]);
    assert_eq!(records(&alone), [2_000; 3]);
    assert_eq!(times(&alone, Batch::processing_time), [2.0, 3.0, 3.0]);
    let plain = json!({"stages": [{"id": "S", "fixed": 0.5, "tasks": 1}]});
    let both = changed(&alone, json!({"jobs": [windowed, plain]}));
    assert_eq!(
        times(&both, Batch::processing_time),
        [0.5, 2.5, 0.5, 3.5, 0.5, 3.5]
    );
}

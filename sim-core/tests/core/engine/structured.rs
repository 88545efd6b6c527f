//! Structured Streaming's triggers.

use serde_json::{Value, json};
use sim_core::engine::Batch;
use sim_core::scenario::Scenario;

use crate::runs::*;

fn query(changes: Value) -> Scenario {
    let base = json!({
        "engine": "structured", "overhead": "none", "bi": 10, "duration": 49, "conJobs": 5,
        "arrivals": {"kind": "constant", "rate": 10}, "source": {"backlog": 1},
        "jobs": [{"stages": [{"id": "S", "fixed": 1}]}],
    });
    changed(&scenario(base), changes)
}

fn triggers(changes: Value) -> Vec<f64> {
    times(&query(changes), |batch| batch.time)
}

#[test]
fn an_overrun_is_followed_at_once_and_missed_ticks_are_not_made_up() {
    let with_costs = |costs| triggers(json!({"jobs.0.stages.0.fixed": {"byBatch": costs}}));
    assert_eq!(
        with_costs(json!([13, 4, 1, 1, 1])),
        [0.0, 13.0, 20.0, 30.0, 40.0]
    );
    assert_eq!(
        with_costs(json!([13, 8, 1, 1, 1])),
        [0.0, 13.0, 21.0, 30.0, 40.0]
    );
    assert_eq!(with_costs(json!([35, 1, 1])), [0.0, 35.0, 40.0]);
}

#[test]
fn a_trigger_without_records_makes_no_batch() {
    let trace = json!({"kind": "trace", "trace": [[20, 5], [31.234, 5]]});
    assert_eq!(
        triggers(json!({"arrivals": trace, "source.backlog": 0})),
        [20.0, 40.0]
    );
    // Back to back, it polls every 10 ms from the last batch's end.
    assert_eq!(
        triggers(json!({"arrivals": trace, "source.backlog": 0, "bi": 0})),
        [20.0, 31.24]
    );
}

#[test]
fn idle_polls_cost_nothing() {
    let run = watch(&query(
        json!({"arrivals.rate": 1e-7, "bi": 0, "duration": 1e8}),
    ));
    assert_eq!(run.log.len(), 11);
    assert!(run.engine.progress().work < 100);
}

#[test]
fn a_new_interval_ends_an_idle_wait() {
    let trace = json!({"kind": "trace", "trace": [[33, 5]]});
    assert_eq!(
        triggers(json!({"arrivals": trace, "events": [{"at": 12, "set": {"bi": 7}}]})),
        [0.0, 35.0]
    );
}

#[test]
fn back_to_back_batches_settle_where_work_equals_time() {
    let stage = json!({"id": "S", "fixed": 0.4, "perRecord": 0.00075});
    let changes = json!({"bi": 0, "duration": 200, "arrivals.rate": 1_000, "overhead": {"batch": 0.1}, "jobs.0.stages.0": stage});
    // t = 0.5 + 0.75 t
    assert_near(
        *times(&query(changes), Batch::processing_time)
            .last()
            .unwrap(),
        2.0,
        0.005,
    );
}

#[test]
fn the_cap_is_per_batch() {
    let scenario =
        query(json!({"source": {"backlog": 130, "maxRecordsPerBatch": 110, "maxRate": 1}}));
    assert_eq!(records(&scenario), [110, 110, 110, 100, 100]);
}

#[test]
fn jobs_run_in_turn_and_only_partitions_with_records_make_tasks() {
    let job = json!({"stages": [{"id": "S", "fixed": 1}]});
    let scenario = query(
        json!({"jobs": [job, job], "source": {"backlog": 3, "partitions": 8}, "workers.cores": 2}),
    );
    assert_eq!(times(&scenario, Batch::processing_time)[..2], [4.0, 8.0]);
    assert_eq!(times(&scenario, Batch::scheduling_delay)[..2], [0.0, 0.0]);
}

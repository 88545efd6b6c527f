//! Receivers, caps, backpressure, outages and retention.

use serde_json::{Value, json};
use sim_core::engine::Batch;
use sim_core::scenario::Scenario;

use crate::runs::*;

fn reading(source: Value) -> Scenario {
    scenario(json!({
        "engine": "dstream", "overhead": "none", "bi": 1, "duration": 5.9, "workers": {"cores": 3},
        "arrivals": {"kind": "constant", "rate": 100}, "source": source,
        "jobs": [{"stages": [{"id": "S", "fixed": 0.1}]}],
    }))
}

fn lags(scenario: &Scenario) -> Vec<u64> {
    batches(scenario)
        .iter()
        .map(|batch| batch.source_lag)
        .collect()
}

#[test]
fn a_receiver_holds_a_core_and_its_last_block_misses_the_tick() {
    let scenario = reading(json!({"kind": "receiver"}));
    assert_eq!(records(&scenario), [80, 100, 100, 100, 100]);
    // Four blocks, then five, on the two free cores.
    assert_eq!(
        times(&scenario, Batch::processing_time),
        [0.2, 0.3, 0.3, 0.3, 0.3]
    );
    assert_eq!(lags(&scenario), [0; 5]);
}

#[test]
fn each_block_is_a_task_of_its_own_size_even_after_a_long_wait() {
    let trace =
        json!({"kind": "trace", "trace": [[0.1, 3_000], [1.1, 100], [1.5, 700], [2.5, 301]]});
    let changes = json!({"arrivals": trace, "workers.cores": 9, "jobs.0.stages.0": {"id": "S", "perRecord": 0.001}});
    let scenario = changed(&reading(json!({"kind": "receiver"})), changes);
    assert_eq!(
        times(&scenario, Batch::processing_time),
        [3.0, 0.7, 0.301, 0.0, 0.0]
    );
    let shared = changed(&scenario, json!({"source.receivers": 2}));
    assert_eq!(
        times(&shared, Batch::processing_time)[..3],
        [1.5, 0.35, 0.151]
    );
}

#[test]
fn without_a_block_only_the_later_stages_run() {
    let stages =
        json!([{"id": "a", "tasks": 4, "fixed": 9}, {"id": "b", "after": ["a"], "fixed": 0.2}]);
    let changes = json!({"arrivals.rate": 0, "overhead": {"stage": 0.01}, "jobs.0.stages": stages});
    assert_eq!(
        times(
            &changed(&reading(json!({"kind": "receiver"})), changes),
            Batch::processing_time
        ),
        [0.22; 5]
    );
}

#[test]
fn empty_blocks_cost_nothing() {
    let changes = json!({"arrivals.rate": 0.0001, "bi": 1e6, "duration": 1e8});
    let run = watch(&changed(
        &reading(json!({"kind": "receiver", "blockInterval": 0.001})),
        changes,
    ));
    assert_eq!(run.engine.progress().records_cut, 9_999);
}

#[test]
fn a_cap_leaves_the_rest_at_the_source() {
    let scenario = reading(json!({"backlog": 120, "maxRate": 150.9}));
    assert_eq!(records(&scenario), [150, 150, 120, 100, 100]);
    assert_eq!(lags(&scenario), [70, 20, 0, 0, 0]);
    // A block takes ⌊62 × 0.2⌋ = 12.
    assert_eq!(
        records(&reading(json!({"kind": "receiver", "maxRate": 62}))),
        [48, 60, 60, 60, 60]
    );
}

#[test]
fn a_receiver_spends_its_saved_allowance_at_once() {
    let spike_after = |quiet: f64, saved: f64| {
        let source = json!({"kind": "receiver", "maxRate": 50, "savedAllowance": saved});
        let arrivals = json!({"arrivals": {"kind": "trace", "trace": [[quiet + 0.1, 1000]]}});
        records(&changed(&reading(source), arrivals))
    };
    // A block takes 10. The spike's batch has four blocks, and what was saved before them.
    assert_eq!(spike_after(2.0, 0.0), [0, 0, 40, 50, 50]);
    assert_eq!(spike_after(2.0, 1.0), [0, 0, 40 + 50, 50, 50]);
    assert_eq!(spike_after(2.0, 60.0), [0, 0, 40 + 100, 50, 50]);
    assert_eq!(spike_after(0.0, 1.0), [40, 50, 50, 50, 50]);
}

#[test]
fn backpressure_acts_after_the_second_batch_and_settles_at_capacity() {
    let changes = json!({"duration": 60, "jobs.0.stages.0": {"id": "S", "perRecord": 0.0125}});
    for source in [
        json!({"backpressure": {"minRate": 1}}),
        json!({"kind": "receiver", "backpressure": {"minRate": 1}}),
    ] {
        let cores = if source["kind"] == "receiver" { 2 } else { 1 };
        let batches = batches(&changed(
            &changed(&reading(source), changes.clone()),
            json!({"workers.cores": cores}),
        ));
        assert_eq!((batches[1].records, batches[2].records), (100, 100));
        let last = batches.last().unwrap();
        assert_near(last.records as f64, 80.0, 5.0);
        assert!(last.scheduling_delay() < 50_000 && last.source_lag > 1_000);
    }
}

#[test]
fn the_initial_rate_holds_until_the_first_estimate() {
    let scenario = reading(json!({"backlog": 10_000, "backpressure": {"initialRate": 30}}));
    // Each batch takes 0.1 s, so the estimate is ten times the last batch.
    assert_eq!(records(&scenario)[..4], [30, 30, 300, 3_000]);
}

#[test]
fn an_outage_ends_in_one_large_batch() {
    let scenario = changed(
        &reading(json!({})),
        json!({"outages": [{"at": 1.5, "for": 1}, {"at": 2, "for": 2}]}),
    );
    assert_eq!(records(&scenario), [100, 0, 0, 300, 100]);
    assert_eq!(lags(&scenario), [0, 100, 200, 0, 0]);
}

#[test]
fn records_past_their_retention_are_lost() {
    let run = watch(&reading(json!({"maxRate": 50, "retention": 2})));
    // At 5 s, 500 have arrived and 200 were read before; those from before 3 s are 299.
    assert_eq!(run.engine.progress().records_lost, 99);
    assert_eq!(run.log.get(4).source_lag, 151);
}

#[test]
fn ssp_ignores_the_source() {
    let source = json!({"kind": "receiver", "backlog": 999, "maxRate": 1, "retention": 0.1});
    assert_eq!(
        records(&changed(&reading(source), json!({"engine": "ssp"}))),
        [100; 5]
    );
}

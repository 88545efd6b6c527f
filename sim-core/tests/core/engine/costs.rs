//! What a task costs.

use serde_json::{Value, json};
use sim_core::engine::Batch;
use sim_core::scenario::Scenario;

use crate::runs::*;

fn one_stage(stage: Value) -> Scenario {
    scenario(json!({
        "bi": 100, "duration": 490, "arrivals": {"kind": "constant", "rate": 1},
        "jobs": [{"stages": [stage]}],
    }))
}

#[test]
fn drawn_costs_have_their_mean_and_spread() {
    for (cost, expected_mean, expected_sd) in [
        (json!({"uniform": [1, 4]}), 2.5, 3.0 / 12f64.sqrt()),
        (json!({"normal": [5, 0.5]}), 5.0, 0.5),
        // Half of a standard normal: mean 1/√(2π), variance 1/2 − 1/(2π).
        (json!({"normal": [0, 1]}), 0.3989, 0.5838),
        (json!({"lognormal": [2, 1]}), 2.0, 1.0),
        (json!({"exponential": 1.5}), 1.5, 1.5),
    ] {
        let scenario = changed(
            &one_stage(json!({"id": "S", "fixed": cost})),
            json!({"duration": 1e7}),
        );
        let costs = times(&scenario, Batch::processing_time);
        let sd = mean(
            costs
                .iter()
                .map(|cost| (cost - expected_mean) * (cost - expected_mean)),
        )
        .sqrt();
        assert_near(mean(costs), expected_mean, 0.015 * expected_sd);
        assert_near(sd, expected_sd, 0.02 * expected_sd);
        assert_near(scenario.jobs[0].stages[0].fixed.mean(), expected_mean, 1e-4);
    }
}

#[test]
fn costs_by_batch_repeat() {
    let scenario = one_stage(json!({"id": "S", "fixed": {"byBatch": [1, 2, 3]}}));
    assert_eq!(
        times(&scenario, Batch::processing_time),
        [1.0, 2.0, 3.0, 1.0]
    );
}

#[test]
fn records_share_exponent_and_speed_combine() {
    let stage = json!({"id": "S", "fixed": 1, "perRecord": 0.01, "exponent": 2, "share": 0.29});
    let scenario = changed(
        &one_stage(stage),
        json!({"workers.speed": 2, "jobs.0.driverCost": 3}),
    );
    // 3 + (1 + 0.01 × 29²) / 2
    assert_eq!(times(&scenario, Batch::processing_time), [7.705; 4]);
}

#[test]
fn an_empty_batch_runs_its_dummy_stage_if_it_has_one() {
    let sparse = changed(
        &one_stage(json!({"id": "S", "fixed": 2})),
        json!({"arrivals.rate": 0.005}),
    );
    assert_eq!(times(&sparse, Batch::processing_time), [2.0; 4]);
    let with_dummy = changed(&sparse, json!({"jobs.0.emptyCost": 0.1}));
    assert_eq!(
        times(&with_dummy, Batch::processing_time),
        [0.1, 2.0, 0.1, 2.0]
    );
}

#[test]
fn more_places_or_workers_redraw_nothing() {
    let costs =
        |changes| times(&preset("paper-1", changes), Batch::processing_time)[..200].to_vec();
    assert_eq!(
        costs(json!({})),
        costs(json!({"conJobs": 7, "workers.count": 9}))
    );
    assert_ne!(costs(json!({})), costs(json!({"seed": 123_456})));
}

#[test]
fn a_cost_grows_with_age() {
    let scenario = one_stage(json!({"id": "S", "fixed": 1, "perHour": 36}));
    assert_eq!(
        times(&scenario, Batch::processing_time),
        [2.0, 3.0, 4.0, 5.0]
    );
}

#[test]
fn a_cost_grows_with_state_until_entries_expire() {
    let stateful = changed(
        &one_stage(json!({"id": "S", "perStateEntry": 0.1})),
        json!({"state": {"share": 0.5}}),
    );
    assert_eq!(
        times(&stateful, Batch::processing_time),
        [5.0, 10.0, 15.0, 20.0]
    );
    let expiring = changed(&stateful, json!({"state.keepFor": 250}));
    assert_eq!(
        times(&expiring, Batch::processing_time),
        [5.0, 10.0, 12.5, 12.5]
    );
}

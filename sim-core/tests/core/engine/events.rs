//! Settings that change during a run.

use serde_json::{Value, json};
use sim_core::engine::Batch;
use sim_core::scenario::Scenario;

use crate::runs::*;

fn with_events(events: Value) -> Scenario {
    scenario(json!({
        "bi": 2, "duration": 20, "arrivals": {"kind": "constant", "rate": 10}, "events": events,
        "jobs": [{"stages": [{"id": "S", "fixed": 1.5}]}],
    }))
}

#[test]
fn an_interval_under_way_ends_at_its_old_length() {
    for at in [4, 5] {
        let scenario = with_events(json!([{"at": at, "set": {"bi": 4}}]));
        assert_eq!(
            times(&scenario, |batch| batch.time),
            [2.0, 4.0, 6.0, 10.0, 14.0, 18.0]
        );
        assert_eq!(records(&scenario), [20, 20, 20, 40, 40, 40]);
    }
}

#[test]
fn running_tasks_finish_as_they_began() {
    let scenario = with_events(json!([
        {"at": 4.5, "set": {"jobs.0.stages.0.fixed": 0.5}},
        {"at": 8.2, "set": {"workers.count": 0}},
        {"at": 11, "set": {"workers.count": 1}},
    ]));
    assert_eq!(
        times(&scenario, Batch::processing_time)[..6],
        [1.5, 1.5, 0.5, 0.5, 1.5, 0.5]
    );
}

#[test]
fn an_event_changes_nothing_earlier() {
    let set = json!({"bi": 3, "conJobs": 2, "arrivals.kind": "gamma", "arrivals.rate": 9, "workers.speed": 2});
    let plain = batches(&preset("paper-1", json!({})));
    let eventful = batches(&preset(
        "paper-1",
        json!({"events": [{"at": 301, "set": set}]}),
    ));
    let earlier = plain
        .iter()
        .take_while(|batch| batch.end < 301_000_000)
        .count();
    assert!(earlier > 100);
    assert_eq!(plain[..earlier], eventful[..earlier]);
    assert_eq!(eventful.last().unwrap().scheduling_delay(), 0);
}

#[test]
fn new_workers_take_tasks_once_they_have_started() {
    let scenario = with_events(json!([{"at": 3, "set": {"workers.count": 1}}]));
    let scenario = changed(&scenario, json!({"workers": {"count": 0, "startUp": 4}}));
    assert_eq!(times(&scenario, |batch| batch.end)[0], 8.5);
}

#[test]
fn what_makes_the_run_cannot_change_in_it() {
    for (set, place) in [
        (json!({"seed": 2}), "events.0.set.seed"),
        (json!({"engine": "dstream"}), "events.0.set.engine"),
        (json!({"jobs.0.stages.1.after": []}), "events.0.set.jobs"),
        (json!({"bi": 0}), "events.0.set.bi"),
        (json!({"workers.cout": 2}), "events.0.set.workers.cout"),
    ] {
        let events = ("events".to_string(), json!([{"at": 1, "set": set}]));
        assert_eq!(
            preset("paper-1", json!({}))
                .with_changes(&[events])
                .unwrap_err()
                .path,
            place
        );
    }
}

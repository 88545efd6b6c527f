//! A scenario at a limit is read; one past it is refused, naming the field and the limit.

use serde_json::{Value, json};
use sim_core::presets;
use sim_core::scenario::{MAX_BYTES, Problem, Scenario};

fn paper_1_with(path: &str, value: Value) -> Result<Scenario, Problem> {
    presets::load("paper-1")
        .unwrap()
        .with_changes(&[(path.into(), value)])
}

#[track_caller]
fn assert_refused(path: &str, value: Value, at: &str, words: &[&str]) {
    let problem = paper_1_with(path, value).unwrap_err();
    assert_eq!(problem.path, at, "{problem}");
    for word in words {
        assert!(
            problem.cause.contains(word),
            "{word:?} is not in: {problem}"
        );
    }
}

#[track_caller]
fn assert_limit(path: &str, at_limit: Value, past_it: Value, limit: &str) {
    paper_1_with(path, at_limit).unwrap();
    assert_refused(path, past_it, path, &["limit", limit]);
}

#[test]
fn numbers_have_limits() {
    assert_limit("bi", json!(0.001), json!(0.000_9), "1 ms");
    assert_limit("bi", json!(0.001), json!(0), "1 ms");
    assert_limit("source.blockInterval", json!(0.001), json!(0), "0.001");
    assert_limit("duration", json!(1e8), json!(100_000_001), "100,000,000");
    assert_limit(
        "arrivals.rate",
        json!(1e9),
        json!(1_000_000_001),
        "1,000,000,000",
    );
    assert_limit("arrivals.rate", json!(0), json!(-1), "from 0");
    assert_limit("workers.count", json!(10_000), json!(10_001), "10,000");
    assert_limit("conJobs", json!(1), json!(0), "from 1");
    assert_limit("conJobs", json!(2), json!(1.5), "whole number");
    assert_limit("seed", json!(u32::MAX), json!(1u64 << 32), "4,294,967,295");
    assert_limit(
        "jobs.0.stages.0.tasks",
        json!(100_000),
        json!(100_001),
        "100,000",
    );
    assert_limit(
        "source.partitions",
        json!(100_000),
        json!(100_001),
        "100,000",
    );
}

#[test]
fn lists_have_limits() {
    let items = |count: u32| (0..count).map(|n| json!({"id": format!("S{n}")})).collect();
    assert_limit("jobs.0.stages", items(200), items(201), "200");
    assert_limit("jobs.0.stages", items(1), items(0), "1 to");
    assert_limit("flow.nodes", items(500), items(501), "500");
}

#[test]
fn an_event_is_held_to_the_same_limits() {
    let events = json!([{"at": 5, "set": {"workers.count": 10_001}}]);
    assert_refused("events", events, "events.0.set.workers.count", &["10,000"]);
}

#[test]
fn a_scenario_is_at_most_8_mb() {
    let json = presets::load("paper-1").unwrap().to_value().to_string();
    let padded = |length: usize| json.clone() + &" ".repeat(length - json.len());
    Scenario::from_json(&padded(MAX_BYTES)).unwrap();
    let problem = Scenario::from_json(&padded(MAX_BYTES + 1)).unwrap_err();
    assert!(problem.cause.contains("8 MB"), "{problem}");
}

#[test]
fn a_mistake_is_refused_with_its_path_and_what_would_do() {
    let stage = "jobs.0.stages.0";
    let field = |name: &str| format!("{stage}.{name}");
    let refused = |path: &str, value, words| assert_refused(path, value, path, words);
    refused(&field("fixd"), json!(1), &["unknown field", "`fixed`"]);
    refused(&field("fixed"), json!("slow"), &["a number", "uniform"]);
    refused(
        &field("after"),
        json!(["S2"]),
        &["cycle", "S1 after S2 after S1"],
    );
    refused(&field("after"), json!(["S9"]), &["S9", "S1, S2"]);
    refused(
        "arrivals.kind",
        json!("poisson"),
        &["poisson", "`exponential`"],
    );
    refused("workers.count", json!("many"), &["whole number"]);
    refused("version", json!(2), &["newer"]);
}

#[test]
fn bad_json_is_refused_with_its_line() {
    let problem = Scenario::from_json("{\n  \"bi\": 2,\n}").unwrap_err();
    assert!(problem.cause.contains("not valid JSON"), "{problem}");
    assert!(problem.cause.contains("line 3"), "{problem}");
}

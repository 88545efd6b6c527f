use serde_json::json;
use sim_class::goal::measure;
use sim_core::analysis::Summary;

use crate::{goal, scenario};

#[test]
fn each_condition_comes_back_with_its_figure() {
    let goal = goal(json!([
        { "kind": "stable" },
        { "kind": "atMost", "of": "maxTotalDelay", "limit": 3.499 },
        { "kind": "atMost", "of": "workers", "limit": 2 },
        { "kind": "atLeast", "of": "bi", "limit": 5 },
    ]));
    let report = goal.check(&scenario(4.0)).unwrap();
    let findings: Vec<_> = (report.findings.iter())
        .map(|it| (it.wanted.as_str(), it.found.as_str(), it.met))
        .collect();
    let expected = [
        ("The stream is stable", "stable", true),
        ("Longest total delay at most 3.499 s", "3.5 s", false),
        ("Workers at most 2", "2", true),
        ("Batch interval at least 5 s", "4 s", false),
    ];
    assert_eq!(findings, expected);
    assert!(!report.met && !goal.is_met(&scenario(4.0)));
}

#[test]
fn p95_latency_is_that_of_the_records_one_by_one() {
    // In hundredths of a second, record j arrives at j. Stable at 4 s, and unstable at 2 s.
    for (bi, work) in [(400, 350), (200, 250)] {
        let latency = |j: u64| {
            let batch = j.div_ceil(bi);
            (bi + (batch - 1) * bi.max(work) + work).min(20_000) - j
        };
        let mut latencies: Vec<_> = (1..=20_000).map(latency).collect();
        latencies.sort_unstable();
        let found = measure(&scenario(bi as f64 / 100.0), "p95Latency").unwrap();
        assert_eq!(found, Some(latencies[18_999] as f64 / 100.0));
    }
}

#[test]
fn mean_latency_is_the_command_lines() {
    let summary = Summary::of(&scenario(2.0)).unwrap();
    assert_eq!(
        measure(&scenario(2.0), "meanLatency"),
        Ok(summary.mean_latency)
    );
}

#[test]
fn workers_added_later_count() {
    let events = json!([{ "at": 50, "set": { "workers.count": 6 } }]);
    let grown = scenario(4.0)
        .with_changes(&[("events".into(), events)])
        .unwrap();
    assert_eq!(measure(&grown, "workers"), Ok(Some(6.0)));
}

#[test]
fn a_run_that_finishes_nothing_meets_no_latency() {
    let goal = goal(json!([{ "kind": "atMost", "of": "p95Latency", "limit": 1000 }]));
    let report = goal.check(&scenario(500.0)).unwrap();
    assert_eq!(report.findings[0].found, "no record finished");
    assert!(!report.met);
}

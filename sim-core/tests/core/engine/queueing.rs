//! The engine against queueing theory.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::json;
use sim_core::analysis::Summary;
use sim_core::engine::Batch;

use crate::runs::*;

/// Kiefer and Wolfowitz's recursion: each batch takes the server that is free first.
fn waits(bi: f64, servers: usize, services: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut free_at = vec![0.0f64; servers];
    let wait = |(index, service): (usize, f64)| {
        let cut = (index + 1) as f64 * bi;
        free_at.sort_by(f64::total_cmp);
        let start = free_at[0].max(cut);
        free_at[0] = start + service;
        start - cut
    };
    services.enumerate().map(wait).collect()
}

#[test]
fn every_delay_follows_the_recursion_from_the_processing_times() {
    for (bi, con_jobs) in [(2.0, 1), (2.6, 1), (0.5, 2), (0.25, 3)] {
        let scenario = preset(
            "paper-1",
            json!({"bi": bi, "conJobs": con_jobs, "duration": 2_000}),
        );
        let expected = waits(
            bi,
            con_jobs,
            times(&scenario, Batch::processing_time).into_iter(),
        );
        let delays = times(&scenario, Batch::scheduling_delay);
        assert!(mean(delays.clone()) > 0.1);
        // The last few may have gaps, where a later batch ended before an earlier one.
        for (delay, expected) in delays.iter().zip(expected).take(delays.len() - 50) {
            assert_near(*delay, expected, 1e-7);
        }
    }
}

#[test]
fn mean_delay_agrees_with_a_recursion_that_makes_its_own_draws() {
    let (bi, count) = (2.8, 500_000);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(7);
    let services = (0..count).map(|_| match rng.random_bool(libm::exp(-0.5102 * bi)) {
        true => 0.1,
        false => rng.random_range(3.1..3.4) + 0.1,
    });
    let expected = mean(waits(bi, 1, services));
    let scenario = preset(
        "paper-1",
        json!({"bi": bi, "duration": bi * f64::from(count)}),
    );
    assert_near(
        mean(times(&scenario, Batch::scheduling_delay)),
        expected,
        0.03 * expected,
    );
}

#[test]
fn mean_delay_agrees_with_d_m_1() {
    for service in [0.5, 0.8] {
        // σ solves σ = exp(−μ·bi·(1 − σ)), and the mean wait is σ / (μ(1 − σ)).
        let sigma = (0..500).fold(0.0, |sigma, _| libm::exp(-(1.0 - sigma) / service));
        let expected = service * sigma / (1.0 - sigma);
        let jobs = json!([{"stages": [{"id": "S", "fixed": {"exponential": service}}]}]);
        let scenario = preset(
            "paper-1",
            json!({"bi": 1, "duration": 1_000_000, "jobs": jobs}),
        );
        assert_near(
            mean(times(&scenario, Batch::scheduling_delay)),
            expected,
            0.03 * expected,
        );
    }
}

#[test]
fn latency_is_half_an_interval_of_collecting_plus_the_total_delay() {
    for (engine, source, late_block) in [
        ("ssp", "direct", 0.0),
        ("dstream", "direct", 0.0),
        ("dstream", "receiver", 0.2),
    ] {
        let summary = Summary::of(&scenario(json!({
            "engine": engine, "bi": 2, "duration": 4_000, "overhead": "none",
            "workers": {"cores": 20}, "source": {"kind": source},
            "arrivals": {"kind": "exponential", "rate": 1_000},
            "jobs": [{"stages": [{"id": "S", "fixed": 0.7}]}],
        })));
        assert_near(
            summary.unwrap().mean_latency.unwrap(),
            1.0 + late_block + 0.7,
            0.005,
        );
    }
}

//! Tolerances are four standard errors or more, so they would hold for nearly any seed.

use serde_json::json;
use sim_core::time::{NEVER, SECOND, seconds};

use super::{
    assert_near, count_by, counts, floats, mean_and_variance, seeded, share, stream, times,
};

fn gaps(kind: &str, cv: f64, rate: f64) -> Vec<f64> {
    let stream = stream(json!({"kind": kind, "cv": cv, "rate": rate}));
    let times = times(&stream, NEVER - 1, 60_000);
    times
        .windows(2)
        .map(|pair| seconds(pair[1] - pair[0]) * rate)
        .collect()
}

#[test]
fn the_papers_batches_are_empty_as_often_as_arithmetic_says() {
    let stream = stream(json!({"kind": "exponential", "rate": 0.5102}));
    for (bi, expected) in [(2.0, 0.360), (4.0, 0.130)] {
        assert_near(
            share(&counts(&stream, bi, 300_000), |&count| count == 0),
            expected,
            0.004,
            bi,
        );
    }
}

#[test]
fn gaps_have_the_mean_and_cv_asked_for() {
    let kinds = [
        ("exponential", 1.0),
        ("uniform", 0.1),
        ("uniform", 0.577),
        ("gamma", 0.01),
        ("gamma", 0.902),
        ("gamma", 3.0),
        ("lognormal", 0.8),
        ("pareto", 0.2),
    ];
    for (kind, cv) in kinds {
        for rate in [0.5, 50.0] {
            let (mean, variance) = mean_and_variance(&gaps(kind, cv, rate));
            let what = format!("{kind} {cv} at {rate}");
            assert_near(mean, 1.0, 0.02 * cv, &what);
            assert_near(variance.sqrt(), cv, 0.05 * cv, &what);
        }
    }
}

#[test]
fn sparse_gaps_have_their_kinds_outline() {
    // For cv 2: the lognormal's median is 1/√5; the Pareto has α = 1 + √1.25 and least gap 1 − 1/α.
    // With cv √2 a gamma gap is the square of a standard normal.
    let cases = [
        ("lognormal", 2.0, 0.4472, 0.5),
        ("pareto", 2.0, 0.5278, 0.0),
        ("pareto", 2.0, 2.0, 0.9405),
        ("gamma", 2f64.sqrt(), 1.0, 0.6827),
        ("uniform", 0.5, 0.567, 0.25),
    ];
    for (kind, cv, gap, expected) in cases {
        assert_near(
            share(&gaps(kind, cv, 1.0), |&drawn| drawn < gap),
            expected,
            0.009,
            kind,
        );
    }
}

#[test]
fn middling_poisson_rates_are_right_in_short_intervals() {
    for rate in [5.0, 50.0, 500.0, 5000.0] {
        let stream = stream(json!({"kind": "exponential", "rate": rate}));
        for expected in [0.5, 1.0, 3.0] {
            let counts = counts(&stream, expected / rate, 60_000);
            let (mean, variance) = mean_and_variance(&floats(&counts));
            let what = format!("{expected} a batch at {rate}");
            assert_near(mean, expected, 0.025 * expected, &what);
            assert_near(variance, expected, 0.04 * expected, &what);
            assert_near(
                share(&counts, |&count| count == 0),
                libm::exp(-expected),
                0.009,
                &what,
            );
        }
    }
}

#[test]
fn dense_counts_have_the_right_mean_and_variance_at_any_interval() {
    const BATCHES: u64 = 6000;
    for (kind, cv) in [
        ("exponential", 1.0),
        ("uniform", 0.3),
        ("lognormal", 2.0),
        ("pareto", 10.0),
    ] {
        for rate in [32.0, 1e3, 1e6, 1e9] {
            let stream = stream(json!({"kind": kind, "cv": cv, "rate": rate}));
            // Renewal theory gives cv² × mean only for intervals of many gaps.
            let intervals = [0.001, 0.037, 2.0, 4.0, 60.0, 7200.0].into_iter();
            for bi in intervals.filter(|bi| rate * bi >= f64::max(60.0, 10.0 * cv * cv)) {
                let (mean, variance) = mean_and_variance(&floats(&counts(&stream, bi, BATCHES)));
                let (expected, what) = (cv * cv * rate * bi, format!("{kind} at {rate}, bi {bi}"));
                assert_near(
                    mean,
                    rate * bi,
                    4.5 * (expected / BATCHES as f64).sqrt(),
                    &what,
                );
                assert_near(variance, expected, 0.1 * expected, &what);
            }
        }
    }
}

#[test]
fn neighbouring_dense_batches_are_uncorrelated() {
    let stream = stream(json!({"kind": "exponential", "rate": 1e4}));
    let excess: Vec<f64> = counts(&stream, 1.0, 20_000)
        .iter()
        .map(|&count| (count as f64 - 1e4) / 100.0)
        .collect();
    let products: Vec<f64> = excess.windows(2).map(|pair| pair[0] * pair[1]).collect();
    assert_near(mean_and_variance(&products).0, 0.0, 0.03, "correlation");
}

#[test]
fn the_first_dense_batch_is_like_any_other() {
    for cv in [0.1, 3.0] {
        let arrivals = json!({"kind": "gamma", "cv": cv, "rate": 30.5});
        let firsts: Vec<u64> = (0..4000)
            .map(|seed| count_by(&seeded(seed, arrivals.clone()), SECOND))
            .collect();
        assert_near(
            mean_and_variance(&floats(&firsts)).0,
            30.5,
            0.4 * cv + 0.02,
            cv,
        );
    }
}

#[test]
fn bursts_come_whole_and_keep_the_rate() {
    for rate in [50.0, 5e6] {
        let counts = counts(
            &stream(json!({"kind": "exponential", "rate": rate, "burst": 50})),
            4.0,
            10_000,
        );
        assert!(counts.iter().all(|count| count % 50 == 0));
        let (mean, variance) = mean_and_variance(&floats(&counts));
        assert_near(mean, 4.0 * rate, 0.08 * rate, rate);
        assert_near(variance, 200.0 * rate, 14.0 * rate, rate);
    }
}

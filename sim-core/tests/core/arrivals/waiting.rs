//! `waited` against a sum over each record's own time.

use serde_json::{Value, json};
use sim_core::time::{micros, seconds};

use super::{ALL, assert_near, stream, times};

/// For each batch with records, its mean wait as reported and as summed.
fn waits(arrivals: &Value, bi: f64, at_most: u64) -> Vec<(f64, f64)> {
    let stream = stream(arrivals.clone());
    let mut times = times(&stream, 60 * micros(bi), usize::MAX).into_iter();
    let mut cursor = stream.cursor();
    let batch = |until| {
        let taken = cursor.take(&stream, until, at_most);
        let summed: f64 = times
            .by_ref()
            .take(taken.records as usize)
            .map(|time| seconds(until - time))
            .sum();
        let records = taken.records as f64;
        (records > 0.0).then(|| (taken.waited / records, summed / records))
    };
    (1..=60)
        .map(|batch| batch * micros(bi))
        .filter_map(batch)
        .collect()
}

fn shapes(mean: f64) -> [Value; 4] {
    [
        json!(mean),
        json!({"ramp": [[0, 0], [100, 2.0 * mean]]}),
        json!({"sine": {"mean": mean, "amplitude": mean, "period": 3}}),
        json!({"random": {"min": 0, "max": 2.0 * mean, "hold": 0.7}}),
    ]
}

#[test]
fn it_is_exact_for_sparse_and_for_evenly_spaced_records() {
    let sparse = shapes(4.5).into_iter().flat_map(|rate| {
        ["lognormal", "onOff"]
            .map(|kind| json!({"kind": kind, "on": 1, "off": 2, "burst": 3, "rate": rate}))
    });
    let even = [1, 7].map(|burst| json!({"kind": "constant", "rate": 33.3, "burst": burst}));
    for arrivals in sparse.chain(even) {
        for at_most in [ALL, 5] {
            for (reported, summed) in waits(&arrivals, 2.0, at_most) {
                assert_near(reported, summed, 2e-6, &arrivals);
            }
        }
    }
}

#[test]
fn it_is_close_and_unbiased_for_dense_records() {
    for rate in shapes(100.0) {
        for (kind, tolerance) in [("constant", 0.004), ("exponential", 0.025), ("onOff", 0.02)] {
            let arrivals = json!({"kind": kind, "on": 0.3, "off": 0.7, "rate": rate});
            for at_most in [ALL, 150] {
                let errors: Vec<f64> = waits(&arrivals, 2.0, at_most)
                    .iter()
                    .map(|(reported, summed)| reported - summed)
                    .collect();
                let mean = |sum: f64| sum / errors.len() as f64;
                assert_near(
                    mean(errors.iter().sum()),
                    0.0,
                    tolerance,
                    format!("bias of {arrivals}"),
                );
                let size = mean(errors.iter().map(|error| error.abs()).sum());
                assert_near(size, 0.0, 2.5 * tolerance, format!("error of {arrivals}"));
            }
        }
    }
}

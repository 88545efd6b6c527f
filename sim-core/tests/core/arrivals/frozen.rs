//! Guards against change, not against error: a shared link must give the same run in every release.

use serde_json::json;
use sim_core::time::SECOND;

use super::{ALL, stream};

#[test]
fn released_arrivals_never_change() {
    let rates = [
        json!(0.5102),
        json!(100),
        json!(1e6),
        json!({"ramp": [[0, 0], [20, 3], [60, 5000]]}),
        json!({"sine": {"mean": 500, "amplitude": 400, "period": 45}}),
        json!({"random": {"min": 0, "max": 900, "hold": 0.3}}),
    ];
    let kinds = [
        ("constant", 0.0),
        ("exponential", 1.0),
        ("uniform", 0.5),
        ("gamma", 2.0),
        ("lognormal", 0.7),
        ("pareto", 5.0),
        ("onOff", 1.0),
    ];
    let fingerprints = kinds.map(|(kind, cv)| {
        let mut fingerprint = 0u64;
        for rate in &rates {
            let stream = stream(json!({"kind": kind, "cv": cv, "on": 3, "off": 4, "rate": rate}));
            let mut cursor = stream.cursor();
            for batch in 1..=50 {
                let taken = cursor.take(
                    &stream,
                    batch * 2 * SECOND,
                    if batch % 3 == 0 { 40 } else { ALL },
                );
                for part in [
                    taken.records,
                    taken.waited.to_bits(),
                    cursor.next_arrival(&stream, 200 * SECOND),
                ] {
                    fingerprint =
                        (fingerprint.rotate_left(5) ^ part).wrapping_mul(0x517c_c1b7_2722_0a95);
                }
            }
        }
        format!("{kind} {fingerprint:016x}")
    });
    assert_eq!(
        fingerprints,
        [
            "constant c22633b8f9174454",
            "exponential b7450963c6a6c50e",
            "uniform e9286016d5fb29d3",
            "gamma ec6c6832f415a341",
            "lognormal fe3b3287149ab610",
            "pareto efd10e97416ba057",
            "onOff c23b857ae9b9dc13"
        ]
    );
}

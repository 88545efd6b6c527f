use serde_json::json;
use sim_core::arrivals::Stream;
use sim_core::time::{NEVER, SECOND, micros};

use super::{ALL, count_by, counts, settings, stream, times};

#[test]
fn counts_are_exactly_those_of_arithmetic_early_and_late() {
    for tenths in [1u64, 3, 7, 30, 100, 10_000, 10_000_000, 123_456_780] {
        let stream = stream(json!({"kind": "constant", "rate": tenths as f64 / 10.0}));
        let arithmetic = |time: u64| (u128::from(time) * u128::from(tenths) / 10_000_000) as u64;
        for bi in [100_000, SECOND, 2 * SECOND] {
            for start in [0, 100_000_000 * SECOND - 200 * bi] {
                let mut cursor = stream.cursor();
                for time in (0..=200).map(|batch| start + batch * bi) {
                    cursor.take(&stream, time, ALL);
                    assert_eq!(
                        cursor.taken(),
                        arithmetic(time),
                        "{tenths} tenths at {time}"
                    );
                }
            }
        }
    }
}

#[test]
fn the_highest_rate_is_exact_too() {
    let stream = stream(json!({"kind": "constant", "rate": 1e9}));
    assert_eq!(counts(&stream, 0.001, 1000), [1_000_000; 1000]);
    assert_eq!(
        count_by(&stream, 100_000_000 * SECOND),
        100_000_000_000_000_000
    );
}

#[test]
fn times_are_the_nearest_microsecond() {
    let stream = stream(json!({"kind": "constant", "rate": 3}));
    assert_eq!(times(&stream, SECOND, 9), [333_333, 666_667, 1_000_000]);
}

#[test]
fn a_burst_falls_when_the_rate_has_earned_it() {
    let stream = stream(json!({"kind": "constant", "rate": 10, "burst": 25}));
    assert_eq!(counts(&stream, 1.0, 10), [0, 0, 25, 0, 25, 0, 0, 25, 0, 25]);
}

#[test]
fn the_integral_carries_over_steps_and_phases() {
    // 0.75 is earned by 1.5 s, none until 10 s, and the rest at 0.25 a second.
    let rate = json!({"steps": [[0, 0.5], [1.5, 0], [10, 0.25]]});
    let expected = [11 * SECOND, 15 * SECOND];
    assert_eq!(
        times(
            &stream(json!({"kind": "constant", "rate": rate})),
            16 * SECOND,
            9
        ),
        expected
    );

    let [first, second, third] =
        [0.5, 0.0, 0.25].map(|rate| settings(json!({"kind": "constant", "rate": rate})));
    let phases = [(0, &first), (micros(1.5), &second), (10 * SECOND, &third)];
    assert_eq!(
        times(&Stream::new(1, &phases, &[]), 16 * SECOND, 9),
        expected
    );
}

#[test]
fn a_thousand_steps_lose_no_record() {
    let steps: Vec<_> = (0..1000).map(|step| (step, [0.1, 0.2][step % 2])).collect();
    let stream = stream(json!({"kind": "constant", "rate": {"steps": steps}}));
    assert_eq!(counts(&stream, 20.0, 50), [3; 50]);
}

#[test]
fn a_ramp_is_level_before_and_after_its_points() {
    let stream = stream(json!({"kind": "constant", "rate": {"ramp": [[2, 10], [6, 50], [8, 0]]}}));
    assert_eq!(
        counts(&stream, 1.0, 10),
        [10, 10, 15, 25, 35, 45, 37, 13, 0, 0]
    );
    let mut cursor = stream.cursor();
    cursor.take(&stream, 8 * SECOND, ALL);
    assert_eq!(cursor.next_arrival(&stream, NEVER), NEVER);
}

#[test]
fn a_sine_rises_from_its_mean() {
    // A quarter period holds 1000 ± 1000 × 4 / 2π = 1000 ± 636.6 records.
    let rate = json!({"sine": {"mean": 1000, "amplitude": 1000, "period": 4}});
    let stream = stream(json!({"kind": "constant", "rate": rate}));
    assert_eq!(counts(&stream, 1.0, 4), [1636, 1637, 363, 364]);
}

use serde_json::{Value, json};
use sim_core::arrivals::expected_records;
use sim_core::time::{NEVER, SECOND, micros};

use super::{
    ALL, assert_near, count_by, counts, floats, mean_and_variance, settings, share, stream,
};

const LONGEST_RUN: u64 = 100_000_000 * SECOND;

/// Compares each second's records with the rate summed over its milliseconds.
fn assert_follows(arrivals: Value, rate: impl Fn(f64) -> f64) {
    let counts = counts(&stream(arrivals.clone()), 1.0, 40);
    for (second, count) in (0..).zip(counts) {
        let instants = (0..1000).map(|step| second as f64 + (f64::from(step) + 0.5) / 1000.0);
        let expected = instants.map(&rate).sum::<f64>() / 1000.0;
        let what = format!("second {second} of {arrivals}");
        let arithmetic = expected_records(
            &settings(arrivals.clone()),
            second * SECOND,
            (second + 1) * SECOND,
        );
        assert_near(arithmetic, expected, 1e-5 * expected, &what);
        assert_near(
            count as f64,
            expected,
            5.0 * expected.sqrt() + 1e-5 * expected,
            &what,
        );
    }
}

#[test]
fn shapes_swing_between_nothing_and_the_highest_rate() {
    for (kind, cv) in [("constant", 0.0), ("exponential", 1.0), ("pareto", 0.5)] {
        let with = |rate: Value| json!({"kind": kind, "cv": cv, "rate": rate});
        assert_follows(
            with(json!({"steps": [[3, 0], [10, 1e9], [20, 0], [30, 3]]})),
            |time| match time {
                10.0..20.0 => 1e9,
                30.0.. => 3.0,
                _ => 0.0,
            },
        );
        assert_follows(
            with(json!({"ramp": [[5, 0], [15, 1e9], [25, 0]]})),
            |time| (1e9 - 1e8 * (time - 15.0).abs()).max(0.0),
        );
        assert_follows(
            with(json!({"sine": {"mean": 5e8, "amplitude": 5e8, "period": 13}})),
            |time| 5e8 + 5e8 * libm::sin(time / 13.0 * std::f64::consts::TAU),
        );
    }
}

#[test]
fn on_off_is_silent_while_off_and_keeps_its_mean() {
    let gate = |time: f64| if time % 7.5 < 2.5 { 3.0 } else { 0.0 };
    let with = |rate: Value| json!({"kind": "onOff", "on": 2.5, "off": 5, "rate": rate});
    assert_follows(with(json!(2)), |time| 2.0 * gate(time));
    assert_follows(with(json!(1e6)), |time| 1e6 * gate(time));
    assert_follows(
        with(json!({"ramp": [[1, 0], [11, 1e6], [31, 0]]})),
        |time| gate(time) * f64::min(1e5 * (time - 1.0), 5e4 * (31.0 - time)).max(0.0),
    );
    let (mean, variance) =
        mean_and_variance(&floats(&counts(&stream(with(json!(2))), 7.5, 20_000)));
    assert_near(mean, 15.0, 0.12, "mean");
    assert_near(variance, 15.0, 0.7, "variance");
}

#[test]
fn the_quiet_end_of_a_steep_ramp_is_still_poisson() {
    // Over the first 10,000 s the rate climbs from 1 to 1.01.
    let rate = json!({"ramp": [[0, 1], [1e8, 101]]});
    let counts = counts(
        &stream(json!({"kind": "exponential", "rate": rate})),
        1.0,
        10_000,
    );
    assert_near(
        share(&counts, |&count| count == 0),
        libm::exp(-1.005),
        0.02,
        "empty share",
    );
}

#[test]
fn a_random_rate_is_uniform_and_level_within_a_hold() {
    let rate = json!({"random": {"min": 1e6, "max": 2e6, "hold": 2}});
    let counts = counts(
        &stream(json!({"kind": "constant", "rate": rate})),
        1.0,
        200_000,
    );
    assert!(counts.chunks(2).all(|hold| hold[0].abs_diff(hold[1]) <= 1));
    assert!(
        counts
            .iter()
            .all(|count| (999_999..=2_000_001).contains(count))
    );
    let draws: Vec<f64> = counts
        .iter()
        .step_by(2)
        .map(|&count| count as f64 / 1e6 - 1.0)
        .collect();
    for tenth in 0..10 {
        assert_near(
            share(&draws, |draw| (draw * 10.0) as u32 == tenth),
            0.1,
            0.004,
            tenth,
        );
    }
    let products: Vec<f64> = draws
        .windows(2)
        .map(|pair| 12.0 * (pair[0] - 0.5) * (pair[1] - 0.5))
        .collect();
    assert_near(mean_and_variance(&products).0, 0.0, 0.015, "correlation");
}

#[test]
fn many_short_holds_add_up_like_independent_draws() {
    let rate = json!({"random": {"min": 0, "max": 1e6, "hold": 0.001}});
    let stream = stream(json!({"kind": "constant", "rate": rate}));
    for bi in [0.01, 2.0, 3600.0] {
        let (mean, variance) = mean_and_variance(&floats(&counts(&stream, bi, 6000)));
        let expected = bi / 0.001 * 1000.0 * 1000.0 / 12.0;
        assert_near(mean, 5e5 * bi, 0.06 * expected.sqrt(), bi);
        assert_near(variance, expected, 0.08 * expected, bi);
    }
}

/// Visiting each record, hold or cycle here would take days.
#[test]
fn the_longest_run_and_beyond_is_one_step() {
    let cases = [
        (json!({"kind": "gamma", "cv": 10, "rate": 1e9}), 1e9),
        (json!({"kind": "uniform", "rate": 20}), 20.0),
        (
            json!({"kind": "onOff", "on": 0.001, "off": 0.001, "rate": 1e9}),
            1e9,
        ),
        (
            json!({"kind": "exponential", "rate": {"random": {"min": 0, "max": 1e9, "hold": 0.001}}}),
            5e8,
        ),
        (
            json!({"kind": "constant", "rate": {"sine": {"mean": 7, "amplitude": 7, "period": 0.001}}}),
            7.0,
        ),
    ];
    for (arrivals, rate) in cases {
        let stream = stream(arrivals.clone());
        let mut cursor = stream.cursor();
        let taken = cursor.take(&stream, LONGEST_RUN, ALL);
        assert_near(taken.records as f64 / 1e8 / rate, 1.0, 1e-4, &arrivals);
        assert_near(taken.waited / taken.records as f64, 5e7, 5e4, &arrivals);
        let rest = cursor.take(&stream, NEVER, ALL);
        assert!(
            rest.records > 40 * taken.records && rest.waited.is_finite(),
            "{arrivals}"
        );
        assert_eq!(cursor.next_arrival(&stream, NEVER - 1), NEVER);
    }
}

#[test]
fn nothing_comes_at_a_rate_of_nothing_or_nearly() {
    for kind in ["constant", "exponential", "pareto", "onOff"] {
        for rate in [0.0, 5e-324, 1e-30] {
            let stream = stream(json!({"kind": kind, "on": 0.001, "off": 0.001, "rate": rate}));
            assert_eq!(stream.cursor().next_arrival(&stream, NEVER), NEVER);
            assert_eq!(
                stream.cursor().take(&stream, NEVER, ALL),
                Default::default()
            );
        }
    }
    // Most gamma gaps of this cv are all but 0.
    assert_eq!(
        count_by(
            &stream(json!({"kind": "gamma", "cv": 10, "rate": 0})),
            LONGEST_RUN
        ),
        0
    );
}

#[test]
fn a_random_rate_is_expected_at_its_mean() {
    let arrivals = settings(
        json!({"kind": "gamma", "burst": 4, "rate": {"random": {"min": 10, "max": 30, "hold": 60}}}),
    );
    assert_eq!(
        expected_records(&arrivals, micros(5.0), micros(15.0)),
        200.0
    );
}

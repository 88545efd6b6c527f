//! What must hold for any settings.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use sim_core::arrivals::Stream;
use sim_core::scenario::Arrivals;
use sim_core::time::{Micros, NEVER, SECOND, seconds};

use super::{ALL, count_by, settings};

const SPAN: Micros = 60 * SECOND;

fn level() -> impl Strategy<Value = f64> {
    prop_oneof![
        select(vec![0.0, 1.0, 10.0, 1e9]),
        (-2.0..9.0).prop_map(libm::exp10)
    ]
}

fn length() -> impl Strategy<Value = f64> {
    (-3.0..2.0).prop_map(libm::exp10)
}

/// Whole seconds are common, so that changes, arrivals and calls often coincide.
fn time() -> impl Strategy<Value = Micros> {
    prop_oneof![0..SPAN, (0..12u64).prop_map(|step| step * 5 * SECOND)]
}

fn sorted<T: std::fmt::Debug>(
    values: impl Strategy<Value = T>,
    size: std::ops::Range<usize>,
) -> impl Strategy<Value = Vec<(Micros, T)>> {
    vec((time(), values), size).prop_map(|mut points| {
        points.sort_by_key(|point| point.0);
        points
    })
}

fn in_seconds<T>(points: Vec<(Micros, T)>) -> Vec<(f64, T)> {
    points
        .into_iter()
        .map(|(time, value)| (seconds(time), value))
        .collect()
}

fn rate() -> impl Strategy<Value = Value> {
    prop_oneof![
        level().prop_map(Value::from),
        (select(vec!["steps", "ramp"]), sorted(level(), 1..5))
            .prop_map(|(shape, points)| json!({shape: in_seconds(points)})),
        (level(), select(vec![0.3, 1.0]), length()).prop_map(|(mean, depth, period)| {
            json!({"sine": {"mean": mean, "amplitude": mean * depth, "period": period}})
        }),
        (level(), level(), length()).prop_map(|(one, other, hold)| {
            json!({"random": {"min": one.min(other), "max": one.max(other), "hold": hold}})
        }),
    ]
}

fn arrivals() -> impl Strategy<Value = Arrivals> {
    let kinds = [
        "constant",
        "exponential",
        "uniform",
        "gamma",
        "lognormal",
        "pareto",
        "onOff",
        "trace",
    ];
    let gaps = (
        select(kinds.to_vec()),
        (-2.0..1.0).prop_map(libm::exp10),
        length(),
        length(),
    );
    (gaps, rate(), select(vec![1, 1, 3, 1000]), sorted(0..9u64, 0..6)).prop_map(|((kind, cv, on, off), rate, burst, trace)| {
        let cv = if kind == "uniform" { cv.min(0.577) } else { cv };
        settings(json!({
            "kind": kind, "cv": cv, "on": on, "off": off, "rate": rate, "burst": burst, "trace": in_seconds(trace)
        }))
    })
}

#[derive(Clone, Debug)]
struct Recipe {
    seed: u32,
    first: Arrivals,
    later: Vec<(Micros, Arrivals)>,
    extra: Vec<(Micros, u64)>,
}

impl Recipe {
    fn stream(&self) -> Stream {
        let later = self.later.iter().map(|(from, arrivals)| (*from, arrivals));
        let phases: Vec<_> = [(0, &self.first)].into_iter().chain(later).collect();
        Stream::new(self.seed, &phases, &self.extra)
    }
}

fn recipe() -> impl Strategy<Value = Recipe> {
    (
        any::<u32>(),
        arrivals(),
        sorted(arrivals(), 0..3),
        sorted(0..50u64, 0..3),
    )
        .prop_map(|(seed, first, later, extra)| Recipe {
            seed,
            first,
            later,
            extra,
        })
}

fn cap() -> impl Strategy<Value = u64> {
    prop_oneof![
        Just(ALL),
        0..5u64,
        (0.0..10.0).prop_map(|digits| libm::exp10(digits) as u64)
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn slicing_and_caps_change_no_count_or_time(recipe in recipe(), calls in vec((time(), cap(), any::<bool>()), 1..12)) {
        let stream = recipe.stream();
        let mut cursor = stream.cursor();
        for (until, at_most, look_ahead) in calls {
            let (before, arrived) = (cursor.taken(), count_by(&stream, until));
            let taken = cursor.take(&stream, until, at_most);
            prop_assert_eq!(taken.records, arrived.saturating_sub(before).min(at_most));
            prop_assert!((0.0..=taken.records as f64 * (seconds(until) + 1e-6)).contains(&taken.waited), "{taken:?}");
            if look_ahead {
                let next = cursor.next_arrival(&stream, SPAN);
                if next == NEVER {
                    prop_assert_eq!(count_by(&stream, SPAN), cursor.taken());
                } else {
                    prop_assert!(count_by(&stream, next) > cursor.taken());
                    prop_assert!(next == 0 || count_by(&stream, next - 1) <= cursor.taken());
                }
            }
        }
    }

    #[test]
    fn the_count_never_falls(recipe in recipe(), start in time(), step in 1..300u64) {
        let stream = recipe.stream();
        let counts: Vec<u64> = (0..30).map(|index| count_by(&stream, start + index * step)).collect();
        prop_assert!(counts.is_sorted(), "{counts:?}");
    }

    #[test]
    fn a_later_phase_changes_nothing_up_to_its_instant(recipe in recipe(), next in arrivals(), delay in time(), earlier in time()) {
        let at = recipe.later.last().map_or(0, |phase| phase.0) + delay;
        let mut changed = recipe.clone();
        changed.later.push((at, next));
        let (stream, changed) = (recipe.stream(), changed.stream());
        let (mut one, mut other) = (stream.cursor(), changed.cursor());
        for until in [earlier.min(at), at] {
            prop_assert_eq!(one.take(&stream, until, ALL), other.take(&changed, until, ALL));
        }
    }

    #[test]
    fn a_phase_that_changes_nothing_is_no_phase(seed: u32, arrivals in arrivals(), at in time()) {
        let resized = Arrivals { record_bytes: serde_json::from_value(json!(7)).unwrap(), ..arrivals.clone() };
        let whole = Stream::new(seed, &[(0, &arrivals)], &[]);
        let split = Stream::new(seed, &[(0, &arrivals), (at, &resized)], &[]);
        prop_assert_eq!(whole.cursor().take(&whole, SPAN, ALL), split.cursor().take(&split, SPAN, ALL));
    }
}

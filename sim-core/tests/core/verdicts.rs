//! The verdict and the load, against arithmetic.

use proptest::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use sim_core::analysis::{Bottleneck, Effort, Judgement, Verdict, judge};

use crate::engine::any_scenario::any_scenario;
use crate::runs::*;

/// A batch of 200 records every 2 s, which takes 1 s.
fn judged(changes: Value) -> Judgement {
    let base = json!({
        "engine": "dstream", "overhead": "none", "bi": 2, "arrivals": {"kind": "constant", "rate": 100},
        "jobs": [{"stages": [{"id": "S", "perRecord": 0.005}]}],
    });
    judge(&changed(&scenario(base), changes), Effort::Full)
}

#[track_caller]
fn expect(changes: Value, verdict: Verdict, load: f64, words: &str) {
    let judgement = judged(changes);
    assert_eq!(judgement.verdict, verdict, "{judgement:?}");
    assert_near(judgement.load.unwrap(), load, 0.01);
    assert!(judgement.reason.contains(words), "{judgement:?}");
}

#[test]
fn the_reason_holds_the_scenarios_numbers() {
    assert_eq!(
        judge(&preset("paper-1", json!({})), Effort::Quick).reason,
        "A batch needs 2.18 s on average and a new one comes every 2 s, so the delay grows by 0.179 s with each batch."
    );
}

#[test]
fn without_chance_the_boundary_is_sharp() {
    for engine in ["ssp", "dstream"] {
        for (con_jobs, cost, verdict) in [
            (1, 2.0, Verdict::Stable),
            (1, 2.002, Verdict::Unstable),
            (3, 6.0, Verdict::Stable),
            (3, 6.003, Verdict::Unstable),
        ] {
            let stage = json!({"id": "S", "fixed": cost});
            expect(
                json!({"engine": engine, "conJobs": con_jobs, "workers.count": 5, "jobs.0.stages.0": stage}),
                verdict,
                1.0,
                "2 s",
            );
        }
    }
    expect(json!({"source.maxRate": 100}), Verdict::Stable, 1.0, "cap");
    expect(
        json!({"arrivals": {"kind": "exponential", "rate": 200}}),
        Verdict::Undecided,
        1.0,
        "too close",
    );
}

#[test]
fn a_slow_batch_now_and_then_is_queueing() {
    let stage = json!({"id": "S", "fixed": {"byBatch": [1, 1, 1, 1, 1, 1, 1, 1, 1, 4.5]}});
    expect(
        json!({"jobs.0.stages.0": stage}),
        Verdict::Queueing,
        0.675,
        "30% of batches",
    );
}

#[test]
fn steps_and_events_are_judged_by_how_they_end() {
    expect(
        json!({"arrivals.rate": {"steps": [[0, 100], [60, 400], [120, 100]]}}),
        Verdict::Stable,
        0.5,
        "backlog",
    );
    expect(
        json!({"arrivals.rate": {"ramp": [[0, 100], [5_000, 300]]}}),
        Verdict::Unstable,
        1.5,
        "grows",
    );
    expect(
        json!({"events": [{"at": 100, "set": {"workers.speed": 0.25}}]}),
        Verdict::Unstable,
        2.0,
        "4 s",
    );
    expect(
        json!({"source.backlog": 90_000}),
        Verdict::Stable,
        0.5,
        "backlog of 90,000",
    );
}

#[test]
fn a_wave_is_judged_over_many_periods_however_slow() {
    for period in [60, 86_400, 10_000_000] {
        let wave = |mean, amplitude| json!({"arrivals.rate": {"sine": {"mean": mean, "amplitude": amplitude, "period": period}}, "duration": 10});
        expect(wave(100, 90), Verdict::Stable, 0.5, "no batch");
        expect(wave(180, 90), Verdict::Queueing, 0.9, "wait");
        expect(wave(220, 200), Verdict::Unstable, 1.1, "grows");
    }
}

#[test]
fn a_trace_repeats_over_whole_intervals() {
    let trace = |records| json!({"arrivals": {"kind": "trace", "trace": [[1, records], [8.5, 0]]}});
    expect(trace(1_800), Verdict::Queueing, 0.9, "80% of batches");
    expect(trace(2_010), Verdict::Unstable, 1.005, "grows");
}

#[test]
fn lag_counts_although_no_batch_waits() {
    expect(
        json!({"source.maxRate": 80}),
        Verdict::Unstable,
        1.25,
        "grows by 20 records a second",
    );
    expect(
        json!({"source.maxRate": 105, "arrivals.kind": "exponential"}),
        Verdict::Queueing,
        0.952,
        "at the source",
    );
    expect(
        json!({"source.backpressure": {}, "arrivals.rate": 300}),
        Verdict::Unstable,
        1.5,
        "source lag",
    );
    // Four batches could overlap, but the estimator allows each only what fits in one interval.
    let mut overlapping = json!({"arrivals.rate": 300, "conJobs": 4, "workers.count": 4});
    expect(overlapping.clone(), Verdict::Stable, 0.375, "4 cores");
    overlapping["source.backpressure"] = json!({});
    expect(overlapping, Verdict::Unstable, 1.5, "source lag");
}

#[test]
fn a_stream_with_no_capacity_has_no_load() {
    for changes in [
        json!({"source": {"kind": "receiver", "receivers": 4}, "workers.cores": 4}),
        json!({"workers.count": 0}),
        json!({"source.maxRate": 0.4}),
    ] {
        let judgement = judged(changes);
        assert_eq!(
            (judgement.verdict, judgement.load),
            (Verdict::Unstable, None)
        );
    }
}

#[test]
fn a_growing_cost_is_taken_at_the_end_of_the_run() {
    let growing = |duration| json!({"jobs.0.stages.0.perHour": 0.25, "duration": duration});
    expect(
        growing(3_600),
        Verdict::Stable,
        0.625,
        "would pass 100% after 4 h",
    );
    expect(
        growing(8 * 3_600),
        Verdict::Unstable,
        1.5,
        "passes 100% after 4 h",
    );
}

#[test]
fn a_job_that_dies_is_unstable() {
    expect(
        json!({"taskFailures": {"chance": 0.4, "attempts": 2}}),
        Verdict::Unstable,
        0.833,
        "dies",
    );
    expect(
        json!({"state": {}, "workers": {"memoryMb": 1, "memoryLimit": true}}),
        Verdict::Unstable,
        0.5,
        "memory",
    );
}

#[test]
fn dynamic_allocation_is_judged_on_the_workers_it_can_get() {
    let scaling = |most| json!({"arrivals.rate": 600, "source.partitions": 12, "dynamicAllocation": {"maxWorkers": most}});
    expect(scaling(10), Verdict::Stable, 0.75, "4 workers");
    expect(scaling(2), Verdict::Unstable, 1.5, "2 workers");
}

#[test]
fn structured_load_is_taken_at_the_largest_batch() {
    let query = |bi: f64, per_record: f64, cap: Value| {
        let stage = json!({"id": "S", "fixed": 0.5, "perRecord": per_record});
        json!({"engine": "structured", "bi": bi, "jobs.0.stages.0": stage, "source.maxRecordsPerBatch": cap})
    };
    expect(
        query(4.0, 0.0075, json!(null)),
        Verdict::Stable,
        0.75,
        "3.5 s",
    );
    expect(
        query(1.0, 0.0075, json!(null)),
        Verdict::Queueing,
        0.75,
        "overrun the 1 s trigger",
    );
    expect(
        query(0.0, 0.0075, json!(null)),
        Verdict::Stable,
        0.75,
        "back-to-back",
    );
    expect(
        query(1.0, 0.011, json!(null)),
        Verdict::Unstable,
        1.1,
        "grow without end",
    );
    expect(
        query(1.0, 0.0075, json!(100)),
        Verdict::Unstable,
        1.25,
        "lag grows by 20",
    );
    expect(
        query(4.0, 0.001, json!(200)),
        Verdict::Unstable,
        2.0,
        "lag grows by 50",
    );
}

#[test]
fn the_bottleneck_is_named() {
    for (changes, bottleneck) in [
        (
            json!({"engine": "ssp", "workers.count": 9}),
            Bottleneck::ConJobs,
        ),
        (json!({"engine": "ssp", "conJobs": 9}), Bottleneck::Cores),
        (
            json!({"source.partitions": 8, "workers.cores": 2}),
            Bottleneck::Cores,
        ),
        (
            json!({"source.weights": [6, 2, 2], "workers.cores": 8}),
            Bottleneck::Partition,
        ),
        (
            json!({"jobs.0.stages.0": {"id": "S", "tasks": 200, "fixed": 0.02}, "workers.cores": 2}),
            Bottleneck::FixedCost,
        ),
        (json!({"source.maxRate": 50}), Bottleneck::Cap),
        (
            json!({"source.partitions": 900, "workers.cores": 900, "overhead": {"launch": 0.01}}),
            Bottleneck::Driver,
        ),
    ] {
        assert_eq!(judged(changes).bottleneck, bottleneck);
    }
}

fn pick<T: Clone>(rng: &mut Xoshiro256PlusPlus, choices: &[T]) -> T {
    choices[rng.random_range(0..choices.len())].clone()
}

/// A random scenario whose costs are scaled so that its load is `load`.
fn with_known_load(rng: &mut Xoshiro256PlusPlus, load: f64) -> Value {
    let (bi, rate): (f64, f64) = (
        pick(rng, &[0.5, 1.0, 2.0, 10.0]),
        pick(rng, &[2_000.0, 50_000.0]),
    );
    let (places, cores) = (rng.random_range(1..5u32), rng.random_range(1..9u32));
    let shape = pick(
        rng,
        &[
            json!(rate),
            json!(rate),
            json!({"steps": [[0, 5], [900, rate]]}),
            json!({"ramp": [[0, 0], [70, rate]]}),
            json!({"sine": {"mean": rate, "amplitude": rate / 2.0, "period": 3_600}}),
            json!({"random": {"min": rate / 2.0, "max": rate * 1.5, "hold": 30}}),
        ],
    );
    let kind = pick(
        rng,
        &[
            "constant",
            "exponential",
            "uniform",
            "gamma",
            "lognormal",
            "pareto",
            "onOff",
        ],
    );
    let form = rng.random_range(0..5);
    let cost = |mean: f64| {
        [
            json!(mean),
            json!({"exponential": mean}),
            json!({"uniform": [mean / 2.0, mean * 1.5]}),
            json!({"lognormal": [mean, mean]}),
            json!({"byBatch": [mean / 2.0, mean * 2.0, mean / 2.0]}),
        ][form]
            .clone()
    };
    let mut scenario = json!({
        "seed": rng.random::<u32>(), "bi": bi, "duration": pick(rng, &[5, 600]), "overhead": "none", "conJobs": places,
        "engine": "dstream", "arrivals": {"kind": kind, "rate": shape, "on": 7, "off": 3},
    });
    let half_fixed = |seconds: f64, tasks: u32| json!([{"stages": [{"id": "S", "tasks": tasks, "fixed": cost(seconds / 2.0 / f64::from(tasks)), "perRecord": seconds / 2.0 / (rate * bi)}]}]);
    let changes = match rng.random_range(0..7) {
        // The fewer of places and workers.
        0 => {
            json!({"engine": "ssp", "workers": {"count": cores}, "jobs": half_fixed(load * bi * f64::from(places.min(cores)), 1)})
        }
        // Places, with empty batches that cost a tenth.
        1 => {
            let per_batch: f64 = rng.random_range(0.3..3.0);
            let full = load * bi * f64::from(places) / (1.0 - 0.9 * libm::exp(-per_batch));
            json!({
                "engine": pick(rng, &["ssp", "dstream"]), "workers": {"count": 9}, "arrivals": {"kind": "exponential", "rate": per_batch / bi},
                "jobs": [{"emptyCost": full / 10.0, "stages": [{"id": "S", "fixed": cost(full)}]}],
            })
        }
        // Cores, kept full by many places.
        2 => {
            json!({"conJobs": 40, "workers": {"cores": cores}, "jobs": half_fixed(load * bi * f64::from(cores), 6)})
        }
        // The largest partition.
        3 => json!({
            "workers": {"cores": 40}, "source": {"weights": [5, 3, 2]},
            "jobs": [{"stages": [{"id": "S", "perRecord": load * f64::from(places) / (0.5 * rate)}]}],
        }),
        4 => json!({"source": {"maxRate": rate / load}, "jobs": half_fixed(0.05 * bi * load, 1)}),
        // The driver.
        5 => {
            json!({"conJobs": 8, "workers": {"cores": 64}, "overhead": {"launch": load * bi / 20.0}, "jobs": half_fixed(0.1 * bi * load, 20)})
        }
        _ => json!({
            "engine": "structured", "workers": {"cores": cores}, "source": {"partitions": cores},
            "jobs": [{"stages": [{"id": "S", "fixed": cost(0.1), "perRecord": load * f64::from(cores) / rate}]}],
        }),
    };
    scenario
        .as_object_mut()
        .unwrap()
        .extend(changes.as_object().unwrap().clone());
    scenario
}

#[test]
fn three_hundred_random_scenarios_get_their_load_and_verdict() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(4);
    for _ in 0..300 {
        let load = if rng.random_bool(0.3) {
            rng.random_range(0.94..1.06)
        } else {
            rng.random_range(0.1..2.0)
        };
        let value = with_known_load(&mut rng, load);
        let judgement = judge(&scenario(value.clone()), Effort::Full);
        let right_side = match judgement.verdict {
            Verdict::Stable | Verdict::Queueing => load <= 1.0,
            Verdict::Unstable => load > 1.0,
            Verdict::Undecided => (load - 1.0).abs() <= 0.03,
        };
        assert!(
            right_side && (judgement.load.unwrap() - load).abs() <= 0.01,
            "load {load}: {judgement:?} for {value}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_settled_quick_judgement_is_the_full_one(value in any_scenario()) {
        let scenario = scenario(value);
        let quick = judge(&scenario, Effort::Quick);
        prop_assert!(!quick.reason.contains("NaN") && !quick.reason.contains("inf"), "{}", quick.reason);
        if quick.settled {
            prop_assert_eq!(quick, judge(&scenario, Effort::Full));
        }
    }
}

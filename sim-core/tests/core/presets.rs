//! Each preset does what its sentence in scenarios/index.json tells people to watch for.

use sim_core::analysis::{Effort, Verdict, judge};
use sim_core::engine::{self, Batch};
use sim_core::link;
use sim_core::scenario::Scenario;
use sim_core::time::{SECOND, seconds};

/// A preset's id, followed by changes as they are typed into a link.
fn preset(typed: &str) -> Scenario {
    link::read(&format!("#scenario={typed}")).unwrap()
}

fn batches(typed: &str) -> Vec<Batch> {
    let mut batches = Vec::new();
    engine::run(&preset(typed), |_, batch| batches.push(*batch)).unwrap();
    batches
}

fn waits(typed: &str) -> Vec<f64> {
    let wait = |batch: &Batch| seconds(batch.scheduling_delay());
    batches(typed).iter().map(wait).collect()
}

#[test]
fn each_trouble_and_each_cure_is_as_promised() {
    use Verdict::{Queueing, Stable, Unstable};
    for (typed, verdict) in [
        ("paper-1", Unstable),
        ("paper-1&bi=3.5", Stable),
        ("paper-1&conJobs=2", Stable),
        ("paper-step", Stable),
        ("paper-2", Stable),
        ("diamond", Stable),
        ("diamond&workers.count=1", Unstable),
        ("nwc", Unstable),
        ("nwc&bi=4&conJobs=15", Stable),
        ("sqlnwc", Unstable),
        ("sqlnwc&conJobs=2", Stable),
        ("nfc", Unstable),
        ("nfc&conJobs=2", Stable),
        ("few-workers", Unstable),
        ("few-workers&conJobs=50", Unstable),
        ("few-workers&workers.count=3", Stable),
        ("burst", Stable),
        ("daily-wave", Queueing),
    ] {
        assert_eq!(
            judge(&preset(typed), Effort::Full).verdict,
            verdict,
            "{typed}"
        );
    }
}

#[test]
fn paper_1_piles_up_from_the_start_and_never_catches_up() {
    let waits = waits("paper-1");
    assert!(waits[5..].iter().all(|&wait| wait > 4.0), "{waits:?}");
    assert!(waits[20] > 10.0, "{waits:?}");
}

#[test]
fn the_seeds_show_a_growth_near_the_long_run_one() {
    // A batch's mean cost less the interval.
    for (id, expected) in [
        ("paper-1", 0.1785),
        ("nwc", 0.518),
        ("sqlnwc", 0.157),
        ("nfc", 4.1),
    ] {
        let waits = waits(id);
        let growth = waits[waits.len() - 1] / (waits.len() - 1) as f64;
        assert!((0.7..1.4).contains(&(growth / expected)), "{id}: {growth}");
    }
}

#[test]
fn at_an_interval_of_4_s_each_batch_ends_before_the_next_is_cut() {
    let run = batches("paper-2");
    assert_eq!(run.len(), 149);
    assert!(run.windows(2).all(|pair| pair[0].end < pair[1].time));
    assert_eq!(run, batches("paper-step"));
}

#[test]
fn the_diamond_takes_its_longest_path_or_on_one_worker_all_its_work() {
    assert_eq!(batches("diamond")[0].processing_time(), 3_500_000);
    assert_eq!(
        batches("diamond&workers.count=1")[0].processing_time(),
        5 * SECOND
    );
}

#[test]
fn the_burst_takes_over_a_minute_to_drain() {
    let waiting = batches("burst")
        .into_iter()
        .filter(|batch| batch.scheduling_delay() > 0);
    let times: Vec<_> = waiting.map(|batch| batch.time / SECOND).collect();
    assert_eq!(times[0], 24);
    assert!((90..120).contains(&times[times.len() - 1]), "{times:?}");
}

#[test]
fn the_daily_wave_queues_after_each_peak_and_not_at_the_trough() {
    let waits = waits("daily-wave");
    for day in 0..3 {
        let wait_at = |second: usize| waits[(day * 240 + second) / 2 - 1];
        assert!(wait_at(100) > 8.0, "day {day}");
        assert_eq!(wait_at(180), 0.0, "day {day}");
    }
}

#[test]
fn the_workloads_to_tune_start_with_time_to_spare() {
    for (id, promised) in [
        ("tune-logistic", 12.0),
        ("tune-linear", 7.0),
        ("tune-wordcount", 4.0),
        ("tune-logs", 6.0),
    ] {
        let batches = batches(id);
        let total = batches.iter().map(Batch::processing_time).sum();
        let mean = seconds(total) / batches.len() as f64;
        assert_eq!(mean.round(), promised, "{id}: {mean}");
        assert!(waits(id).iter().all(|&wait| wait == 0.0), "{id}");
    }
}

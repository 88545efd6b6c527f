//! The load, worked out step by step.

use serde::Serialize;

use crate::analysis::bottleneck::largest_partition;
use crate::analysis::load::{Limit, rate_cap};
use crate::analysis::long_run::LongRun;
use crate::analysis::verdict::Findings;
use crate::analysis::{Bottleneck, formula};
use crate::scenario::{EngineKind, Stage, TaskRule, Tasks};
use crate::wording::{count, counted, duration, number, percent};

/// More would bury the result.
const MOST_STAGES: usize = 6;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Step {
    pub label: String,
    pub arithmetic: String,
    /// Whether this is the step that gives the load.
    pub tightest: bool,
}

fn step(label: &str, arithmetic: String) -> Step {
    Step {
        label: label.into(),
        arithmetic,
        tightest: false,
    }
}

pub(super) fn steps(findings: &Findings) -> Vec<Step> {
    let Findings { long_run, load, .. } = findings;
    let (scenario, rate) = (&long_run.scenario, number(long_run.rate));
    let mut steps = Vec::new();
    if scenario.receivers() > 0 || load.limit == Limit::NoSlots {
        let (workers, cores) = (scenario.workers.count.get(), scenario.slots_per_worker());
        let arithmetic = format!(
            "{workers} × {cores} − {} for receivers = {} free for tasks",
            scenario.receivers(),
            scenario.slots()
        );
        steps.push(Step {
            tightest: load.limit == Limit::NoSlots,
            ..step("Cores", arithmetic)
        });
    }
    let (input, records) = match load.limit {
        Limit::NoSlots => return steps,
        Limit::PerRecord => (
            format!(
                "Batches can grow until fixed costs no longer count, so take one second: {rate} records"
            ),
            long_run.rate,
        ),
        Limit::BatchSize(records) => (
            format!("{} records, the largest batch that counts", count(records)),
            records as f64,
        ),
        _ => {
            let records = long_run.rate * load.demand.interval;
            (
                format!(
                    "{rate} records a second × {} = {} a batch",
                    duration(load.demand.interval),
                    number(records)
                ),
                records,
            )
        }
    };
    steps.push(step("Input", input));
    let stages: Vec<&Stage> = scenario
        .jobs
        .iter()
        .flat_map(|job| job.stages.iter())
        .collect();
    let has_windows = long_run.window_fill() > 0;
    if stages.len() <= MOST_STAGES && !has_windows {
        let with_fixed = load.limit != Limit::PerRecord;
        steps.extend(
            stages
                .iter()
                .map(|stage| stage_step(long_run, stage, records, with_fixed)),
        );
    }
    steps.extend(
        empty_batches(long_run, load.demand.job_time)
            .into_iter()
            .flatten(),
    );
    steps.extend(resources(findings));
    steps
}

fn stage_step(long_run: &LongRun, stage: &Stage, records: f64, with_fixed: bool) -> Step {
    let scenario = &long_run.scenario;
    let blocks =
        long_run.bi() / scenario.source.block_interval.get() * f64::from(scenario.receivers());
    let (tasks, largest) = match stage.task_rule() {
        _ if scenario.engine == EngineKind::Ssp => (1.0, None),
        Tasks::Count(tasks) => (tasks.get().into(), None),
        Tasks::Rule(TaskRule::Slots) => (scenario.slots().into(), None),
        Tasks::Rule(TaskRule::Source) if blocks > 0.0 => {
            (blocks.min(records).round().max(1.0), None)
        }
        Tasks::Rule(TaskRule::Source) => (
            scenario.source.partition_count().into(),
            scenario
                .source
                .weights
                .as_ref()
                .map(|_| largest_partition(long_run)),
        ),
    };
    let own_records = stage.share.get() * records * largest.unwrap_or(1.0 / tasks);
    let grown = stage.per_hour.get() * long_run.age.hours
        + stage.per_state_entry.get() * long_run.age.entries / tasks;
    let exponent = stage.exponent.get();
    let power = if exponent == 1.0 {
        String::new()
    } else {
        format!("^{}", number(exponent))
    };
    let per_record = format!(
        "{} × {}{power} records",
        duration(stage.per_record.get()),
        number(own_records)
    );
    let terms = [
        (with_fixed, stage.fixed.mean(), duration(stage.fixed.mean())),
        (with_fixed, grown, format!("{} of growth", duration(grown))),
        (
            true,
            stage.per_record.get() * libm::pow(own_records, exponent),
            per_record,
        ),
    ];
    let terms: Vec<_> = terms
        .into_iter()
        .filter(|&(counts, cost, _)| counts && cost > 0.0)
        .collect();
    let speed = scenario.workers.speed.get();
    let total = duration(terms.iter().map(|term| term.1).sum::<f64>() / speed);
    let sum = terms
        .iter()
        .map(|term| term.2.as_str())
        .collect::<Vec<_>>()
        .join(" + ");
    let cost = match speed {
        _ if terms.is_empty() || sum == total => total,
        1.0 => format!("{sum} = {total}"),
        _ => format!("({sum}) ÷ speed {} = {total}", number(speed)),
    };
    let waves = (tasks / f64::from(scenario.slots())).ceil() as u64;
    let arithmetic = match (tasks, largest) {
        (1.0, _) => cost,
        (_, Some(_)) => format!("{} tasks; the largest takes {cost}", number(tasks)),
        (_, None) => format!(
            "{} tasks in {}, each {cost}",
            number(tasks),
            counted(waves, "wave", "waves")
        ),
    };
    step(&format!("Stage {}", stage.id), arithmetic)
}

fn empty_batches(long_run: &LongRun, mean_time: f64) -> Option<Vec<Step>> {
    let scenario = &long_run.scenario;
    let share = formula::empty_share(long_run)
        .filter(|&share| share >= 0.001 && !long_run.is_structured())?;
    let cost = scenario
        .jobs
        .iter()
        .map(|job| Some(job.empty_cost.as_ref()?.mean()))
        .sum::<Option<f64>>()?;
    let cost = cost / scenario.workers.speed.get();
    let mut steps = vec![step(
        "Empty batches",
        format!(
            "{} hold no record, and take {} instead",
            percent(share),
            duration(cost)
        ),
    )];
    // Elsewhere an empty batch pays more than its own cost, and this split would be untrue.
    let plain = scenario.overheads() == Default::default()
        && !scenario.figure5
        && scenario.places() <= scenario.slots();
    if plain
        && share < 0.999
        && scenario
            .jobs
            .iter()
            .all(|job| job.driver_cost.mean() == 0.0)
    {
        let full = duration((mean_time - share * cost) / (1.0 - share));
        let sum = format!(
            "{} × {full} + {} × {}",
            percent(1.0 - share),
            percent(share),
            duration(cost)
        );
        steps.push(step(
            "Average batch",
            format!("{sum} = {}", duration(mean_time)),
        ));
    }
    Some(steps)
}

/// The load on each resource.
fn resources(findings: &Findings) -> Vec<Step> {
    let Findings {
        long_run,
        load,
        bottleneck,
        ..
    } = findings;
    let (scenario, demand) = (&long_run.scenario, load.demand);
    let (interval, result) = (duration(demand.interval), percent(load.value));
    let tightest = |label, arithmetic| Step {
        tightest: true,
        ..step(label, arithmetic)
    };
    match load.limit {
        Limit::PerRecord => {
            return vec![tightest(
                "Load",
                format!(
                    "{} of processing ÷ 1 s of input = {result}",
                    duration(load.value)
                ),
            )];
        }
        Limit::BatchSize(_) => {
            return vec![tightest(
                "Load",
                format!(
                    "{} from batch to batch ÷ {interval} for its records to arrive = {result}",
                    duration(demand.pace)
                ),
            )];
        }
        _ => {}
    }
    let mut loads = Vec::new();
    let mut add = |label, demanded: String, time: f64, servers: u32| {
        let share = time / f64::from(servers) / demand.interval;
        let capacity = if servers == 1 {
            interval.clone()
        } else {
            format!("({} × {interval})", count(servers.into()))
        };
        loads.push((
            share,
            step(
                label,
                format!("{demanded} ÷ {capacity} = {}", percent(share)),
            ),
        ));
    };
    let places = if load.limit == Limit::Backpressure {
        scenario.places().min(scenario.jobs.len() as u32)
    } else {
        scenario.places()
    };
    // Jobs that wait for a full resource hold their places meanwhile, which says nothing about conJobs.
    if places == 1 || !matches!(bottleneck, Bottleneck::Cores | Bottleneck::Driver) {
        add(
            if places == 1 && *bottleneck != Bottleneck::ConJobs {
                "Time for a batch"
            } else {
                "Concurrent jobs"
            },
            format!("{} for the average batch", duration(demand.job_time)),
            demand.job_time,
            places,
        );
    }
    let slots = if scenario.engine == EngineKind::Ssp {
        "Workers"
    } else {
        "Cores"
    };
    add(
        slots,
        format!("{} of tasks", duration(demand.slot_time)),
        demand.slot_time,
        scenario.slots(),
    );
    let launch = scenario.overheads().launch.get();
    if launch > 0.0 {
        add(
            "Driver",
            format!("{} launches × {}", number(demand.tasks), duration(launch)),
            demand.tasks * launch,
            1,
        );
    }
    if let Some(cap) = rate_cap(scenario) {
        let result = if cap > 0.0 {
            format!("= {}", percent(long_run.rate / cap))
        } else {
            "lets nothing in".into()
        };
        loads.push((
            long_run.rate / cap,
            step(
                "Cap",
                format!(
                    "{} a second ÷ {} {result}",
                    number(long_run.rate),
                    number(cap)
                ),
            ),
        ));
    }
    let highest = loads.iter().map(|load| load.0).fold(0.0, f64::max);
    // Of two that are equally full, the later is the one that the other depends on.
    let tightest = loads
        .iter()
        .rposition(|load| load.0 >= highest * (1.0 - 1e-9));
    let steps = loads.into_iter().enumerate();
    steps
        .map(|(place, (_, step))| Step {
            tightest: Some(place) == tightest,
            ..step
        })
        .collect()
}

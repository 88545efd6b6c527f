//! The verdict's reason, in one sentence with the scenario's own numbers.

use super::bottleneck::{Bottleneck, largest_partition};
use super::load::Limit;
use super::verdict::{Findings, Ground};
use crate::engine::Halt;
use crate::scenario::{EngineKind, Scenario};
use crate::time::seconds;
use crate::wording::{count, counted, duration, number, percent};

pub(super) fn write(given: &Scenario, findings: &Findings) -> String {
    let main = match findings.ground {
        Ground::Dies => return death(findings),
        Ground::DiesEvery(lifetime) => {
            return format!(
                "Tasks fail so often that one uses up its attempts and kills the job about every {}.",
                duration(lifetime)
            );
        }
        _ if findings.load.limit == Limit::NoSlots => {
            return starvation(&findings.long_run.scenario);
        }
        Ground::OutOfBudget => {
            return "The work allowed for a verdict ran out before the long run was clear.".into();
        }
        _ => format!("{}, {}", comparison(findings), consequence(findings)),
    };
    let asides = [
        allocation(given, findings),
        growth(given, findings),
        backlog(findings),
    ];
    let clauses: Vec<String> = [main]
        .into_iter()
        .chain(asides.into_iter().flatten())
        .collect();
    format!("{}.", clauses.join("; "))
}

fn death(findings: &Findings) -> String {
    let when = findings
        .course
        .death
        .map_or("in the long run".into(), |(at, _)| {
            format!("after {}", duration(seconds(at)))
        });
    match findings
        .course
        .death
        .map(|(_, halt)| halt)
        .or(findings.waiting.death)
    {
        Some(Halt::OutOfMemory { available, .. }) => {
            format!(
                "The job dies {when}, because queued records and state outgrow the workers' {} MB of memory.",
                number(available)
            )
        }
        _ => format!("The job dies {when}, because a task fails on every attempt that it has."),
    }
}

fn starvation(scenario: &Scenario) -> String {
    let cores = scenario.workers.count.get() * scenario.slots_per_worker();
    match (cores, scenario.receivers()) {
        (0, _) => "There are no workers, so nothing is ever processed.".into(),
        (1, _) => "The only core is held by a receiver, so nothing is ever processed.".into(),
        (_, receivers) => format!(
            "All {} cores are held by the {} receivers, so nothing is ever processed.",
            count(cores.into()),
            count(receivers.into())
        ),
    }
}

fn slots(scenario: &Scenario) -> String {
    match scenario.engine {
        EngineKind::Ssp => counted(scenario.slots().into(), "worker", "workers"),
        _ => counted(scenario.slots().into(), "core", "cores"),
    }
}

/// Demand against capacity.
fn comparison(findings: &Findings) -> String {
    let Findings { long_run, load, .. } = findings;
    let (scenario, demand) = (&long_run.scenario, load.demand);
    let rate = number(long_run.rate);
    let average = if long_run.is_random() || long_run.cycle() > 1 {
        " on average"
    } else {
        ""
    };
    let (pace, cause) = (duration(demand.pace), cause(findings));
    let arrives = format!("a new one comes every {}", duration(demand.interval));
    match load.limit {
        Limit::RateCap(cap) => format!(
            "Records arrive at {rate} a second{average} and the cap lets in {}",
            number(cap)
        ),
        Limit::PerRecord => {
            format!(
                "Each second of input takes {} to process{cause}, fixed costs aside",
                duration(load.value)
            )
        }
        Limit::BatchSize(records) => format!(
            "Records arrive at {rate} a second and batches of {}, one every {pace}{cause}, take in {}",
            count(records),
            number(records as f64 / demand.pace.max(1e-6))
        ),
        _ if scenario.places() == 1 || load.limit == Limit::Backpressure => {
            format!("A batch needs {pace}{average}{cause} and {arrives}")
        }
        _ => match findings.bottleneck {
            Bottleneck::Driver => format!(
                "The driver needs {pace} to launch a batch's {} tasks and {arrives}",
                number(demand.tasks)
            ),
            Bottleneck::Cores => format!(
                "A batch brings {} of work{average}, or {pace} on {}, and {arrives}",
                duration(demand.slot_time),
                slots(scenario)
            ),
            _ => format!(
                "A batch needs {}{average}{cause}, {} jobs can run at once, and {arrives}",
                duration(demand.job_time),
                count(scenario.places().into())
            ),
        },
    }
}

/// Where the time goes, if that is not plain.
fn cause(findings: &Findings) -> String {
    let (scenario, demand) = (&findings.long_run.scenario, findings.load.demand);
    let share = largest_partition(&findings.long_run);
    match findings.bottleneck {
        Bottleneck::Cores => format!(" on {}", slots(scenario)),
        Bottleneck::Partition if share == 1.0 => " (one partition holds all the records)".into(),
        Bottleneck::Partition => {
            format!(" (one partition holds {} of the records)", percent(share))
        }
        Bottleneck::FixedCost if demand.tasks > 2.0 * f64::from(scenario.slots()) => {
            format!(
                " (mostly the fixed cost of {} tasks on {})",
                number(demand.tasks),
                slots(scenario)
            )
        }
        Bottleneck::FixedCost => " (mostly fixed cost)".into(),
        Bottleneck::Driver => format!(
            " (mostly the driver launching {} tasks)",
            number(demand.tasks)
        ),
        Bottleneck::ConJobs | Bottleneck::Cap => String::new(),
    }
}

fn consequence(findings: &Findings) -> String {
    let Findings {
        long_run,
        load,
        waiting,
        ..
    } = findings;
    let structured = long_run.is_structured();
    let lasts = duration(waiting.processing_time);
    match findings.ground {
        Ground::TooClose => {
            "which is too close to call, since luck decides for a very long time".into()
        }
        Ground::RunsAway if load.value < 0.99 => {
            "yet in a long run it falls further and further behind".into()
        }
        Ground::RunsAway => "so it slowly falls further and further behind".into(),
        Ground::Overloaded => overload(findings),
        Ground::Waits if waiting.lagging_share > waiting.late_share => {
            format!(
                "so it keeps up overall, but {} of batches leave input waiting at the source",
                percent(waiting.lagging_share)
            )
        }
        Ground::Waits if structured && waiting.late_share > 0.99 => {
            format!(
                "so it keeps up, but batches settle at {lasts} and overrun the {} trigger",
                duration(long_run.bi())
            )
        }
        Ground::Waits if structured => {
            format!(
                "so it keeps up, but {} of batches overrun the {} trigger",
                percent(waiting.late_share),
                duration(long_run.bi())
            )
        }
        Ground::Waits => format!(
            "so it keeps up overall, but {} of batches have to wait",
            percent(waiting.late_share)
        ),
        _ if structured && long_run.bi() == 0.0 => {
            format!("so back-to-back batches settle at {lasts}")
        }
        _ if structured => format!(
            "so a batch takes {lasts} and ends within the {} trigger",
            duration(long_run.bi())
        ),
        _ if waiting.troubled_share > 0.0 => "so hardly any batch has to wait".into(),
        _ if backlog(findings).is_some() => "so in the end no batch has to wait".into(),
        _ => "so no batch has to wait".into(),
    }
}

fn overload(findings: &Findings) -> String {
    let Findings { long_run, load, .. } = findings;
    let shortfall = number(long_run.rate * (1.0 - 1.0 / load.value));
    let loses = long_run.scenario.source.retention.is_some();
    match load.limit {
        Limit::PerRecord => "so batches grow without end".into(),
        Limit::BatchSize(_) if long_run.scenario.source.max_records_per_batch.is_none() => {
            "at best, so batches grow without end".into()
        }
        Limit::RateCap(_) | Limit::BatchSize(_) if loses => {
            format!("so {shortfall} records a second expire unread")
        }
        Limit::RateCap(_) | Limit::BatchSize(_) => {
            format!("so the source lag grows by {shortfall} records a second")
        }
        Limit::Backpressure => {
            "so backpressure holds input back, and the source lag grows without end".into()
        }
        _ => format!(
            "so the delay grows by {} with each batch",
            duration(load.demand.pace - load.demand.interval)
        ),
    }
}

fn allocation(given: &Scenario, findings: &Findings) -> Option<String> {
    let scenario = &findings.long_run.scenario;
    let scaled =
        scenario.dynamic_allocation.is_some() && scenario.workers.count > given.workers.count;
    scaled.then(|| {
        format!(
            "that is once it has scaled to {} workers",
            count(scenario.workers.count.get().into())
        )
    })
}

fn growth(given: &Scenario, findings: &Findings) -> Option<String> {
    let at = findings.overload_at?;
    let tense = if at <= given.duration.get() {
        "passes"
    } else {
        "would pass"
    };
    Some(format!(
        "its costs grow, and the load {tense} 100% after {}",
        duration(at)
    ))
}

fn backlog(findings: &Findings) -> Option<String> {
    let course = findings.course;
    if !matches!(findings.ground, Ground::KeepsUp | Ground::Waits) {
        return None;
    }
    let records = |records| counted(records, "record", "records");
    Some(match () {
        () if course.records_lost > 0 => format!(
            "on the way a backlog builds, and {} expire unread",
            records(course.records_lost)
        ),
        () if course.backlog > 0 => format!(
            "first it works off a backlog of {}",
            records(course.backlog)
        ),
        () if course.worst_lag > 0 => format!(
            "on the way a backlog of {} builds and drains",
            records(course.worst_lag)
        ),
        () if course.worst_lateness > 0 => {
            format!(
                "on the way a backlog delays batches by up to {}",
                duration(seconds(course.worst_lateness))
            )
        }
        () => return None,
    })
}

//! The verdict: whether a stream keeps up in the long run, whatever the luck of one seed.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::bottleneck::{self, Bottleneck};
use super::budget::{Budget, Effort};
use super::course::{self, Course};
use super::load::{self, Limit, Load};
use super::long_run::LongRun;
use super::waiting::{self, TOLERANCE, Waiting};
use super::{growth, reason};
use crate::scenario::{Problem, Scenario};

/// A random stream with a load this close to 1 cannot be called either way.
const MARGIN: f64 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
pub enum Verdict {
    Stable,
    Queueing,
    Unstable,
    Undecided,
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Stable => "stable",
            Self::Queueing => "queueing",
            Self::Unstable => "unstable",
            Self::Undecided => "undecided",
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Judgement {
    pub verdict: Verdict,
    /// One sentence.
    pub reason: String,
    /// Demand over capacity at the tightest resource; none if there is no capacity.
    pub load: Option<f64>,
    pub bottleneck: Bottleneck,
    /// False if more effort could change the answer.
    pub settled: bool,
}

/// Why a stream gets its verdict.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ground {
    Dies,
    /// Its tasks are expected to fail fatally this often, in seconds.
    DiesEvery(f64),
    Overloaded,
    /// Its load says that it could keep up, but the long run shows that it does not.
    RunsAway,
    TooClose,
    OutOfBudget,
    Waits,
    KeepsUp,
}

/// All that is known about a scenario.
pub(super) struct Findings {
    pub long_run: LongRun,
    pub load: Load,
    pub bottleneck: Bottleneck,
    pub waiting: Waiting,
    pub course: Course,
    pub overload_at: Option<f64>,
    pub ground: Ground,
}

pub fn judge(scenario: &Scenario, effort: Effort) -> Judgement {
    let mut budget = Budget::new(effort);
    match investigate(scenario, &mut budget) {
        Ok(findings) => Judgement {
            verdict: findings.verdict(),
            reason: reason::write(scenario, &findings),
            load: findings.load.rounded(),
            bottleneck: findings.bottleneck,
            settled: effort != Effort::Quick || !budget.ran_out,
        },
        Err(problem) => Judgement {
            verdict: Verdict::Undecided,
            reason: problem.to_string(),
            load: None,
            bottleneck: Bottleneck::Cores,
            settled: true,
        },
    }
}

impl Findings {
    pub(super) fn verdict(&self) -> Verdict {
        match self.ground {
            Ground::Dies | Ground::DiesEvery(_) | Ground::Overloaded | Ground::RunsAway => {
                Verdict::Unstable
            }
            Ground::TooClose | Ground::OutOfBudget => Verdict::Undecided,
            Ground::Waits => Verdict::Queueing,
            Ground::KeepsUp => Verdict::Stable,
        }
    }
}

pub(super) fn investigate(given: &Scenario, budget: &mut Budget) -> Result<Findings, Problem> {
    let long_run = budget.share(2, |budget| {
        load::with_allocated_workers(LongRun::of(given)?, budget)
    })?;
    let load = budget.share(2, |budget| load::of(&long_run, budget))?;
    let overload_at = budget.share(3, |budget| {
        growth::time_of_overload(given, &long_run, load.value, budget)
    })?;
    let course = budget.share(2, |budget| course::follow(given, &long_run, budget));
    let mut findings = Findings {
        bottleneck: bottleneck::find(&long_run, &load),
        long_run,
        load,
        waiting: Waiting::default(),
        course,
        overload_at,
        ground: Ground::OutOfBudget,
    };
    let plainly_overloaded = load.value > 1.0 + MARGIN + 5.0 * load.error;
    if budget.effort != Effort::Quick || !budget.ran_out || plainly_overloaded {
        findings.ground = decide(given, &mut findings, budget)?;
    }
    Ok(findings)
}

fn decide(
    given: &Scenario,
    findings: &mut Findings,
    budget: &mut Budget,
) -> Result<Ground, Problem> {
    let (long_run, load) = (&findings.long_run, findings.load);
    if findings.course.death.is_some() {
        return Ok(Ground::Dies);
    }
    if let Some(lifetime) =
        mean_lifetime(given, findings)?.filter(|&lifetime| lifetime < given.duration.get())
    {
        return Ok(Ground::DiesEvery(lifetime));
    }
    let distance = (load.value - 1.0).abs();
    let close = distance <= MARGIN;
    if load.value.is_infinite() || (load.value > 1.0 + MARGIN && distance > 3.0 * load.error) {
        return Ok(Ground::Overloaded);
    }
    if !load.demand.settled && (load.error.is_infinite() || distance <= 3.0 * load.error) {
        return Ok(Ground::OutOfBudget);
    }
    // A cap that equals a steady input is no matter of luck, whatever the costs do.
    let by_chance = if matches!(load.limit, Limit::RateCap(_)) {
        long_run.has_random_arrivals()
    } else {
        long_run.is_random()
    };
    if close && by_chance {
        return Ok(Ground::TooClose);
    }
    if close && load.value > 1.0 + 1e-9 && load.error < 1e-9 {
        return Ok(Ground::Overloaded);
    }
    let waiting = waiting::measure(long_run, close, budget)?;
    findings.waiting = waiting;
    // The load is no proof where the stream steers itself, or where larger batches cost more each.
    let unproven =
        close || long_run.scenario.source.backpressure.is_some() || long_run.is_structured();
    Ok(match () {
        () if waiting.death.is_some() => Ground::Dies,
        () if !waiting.settled && (budget.effort == Effort::Quick || close) => Ground::OutOfBudget,
        () if waiting.grows && unproven => Ground::RunsAway,
        () if waiting.troubled_share >= TOLERANCE => Ground::Waits,
        () => Ground::KeepsUp,
    })
}

/// The mean seconds until one task has used up all its attempts.
fn mean_lifetime(given: &Scenario, findings: &Findings) -> Result<Option<f64>, Problem> {
    if findings.long_run.scenario.task_failures.is_none() {
        return Ok(None);
    }
    let (demand, bi) = (findings.load.demand, findings.long_run.bi());
    let interval = if findings.long_run.is_structured() {
        bi
    } else {
        demand.interval
    };
    Ok(given
        .settings_at(crate::time::NEVER)?
        .task_failures
        .filter(|_| interval > 0.0)
        .map(|failures| {
            let chance = failures.chance.get();
            let first_attempts = (demand.tasks * (1.0 - chance)).max(1.0);
            interval / (first_attempts * libm::pow(chance, failures.attempts.get().into()))
        }))
}

//! The settings that a scenario ends on, made into a run that can go on for ever.

use crate::arrivals::expected_records;
use crate::engine::{Age, Endless, Plan};
use crate::scenario::bounded::{Attempts, Interval, Records, Seconds, Seed, WorkerCount};
use crate::scenario::{
    ArrivalKind, Cost, Distribution, EngineKind, Problem, Rate, RateShape, Scenario,
};
use crate::time::{Micros, NEVER, SECOND, micros, seconds};

/// A swing of the rate that is slower than this many intervals acts like one this slow, so it is
/// sped up to that; otherwise one period of a daily wave could use up the whole budget.
const SLOWEST_SWING: f64 = 1_024.0;
const LONGEST_HOLD: f64 = 32.0;

/// Patterns longer than this many batches are averaged over rather than completed.
const LONGEST_CYCLE: u64 = 2_000_000;

#[derive(Clone)]
pub(super) struct LongRun {
    pub scenario: Scenario,
    /// Of a trace.
    pub period: Option<Micros>,
    pub age: Age,
    /// The mean input, in records per second.
    pub rate: f64,
}

impl LongRun {
    pub(super) fn of(given: &Scenario) -> Result<Self, Problem> {
        let mut scenario = given.settings_at(NEVER)?;
        // The long run is the same for every seed, so its estimate should be too.
        scenario.seed = Seed::default();
        scenario.source.backlog = Records::default();
        scenario.arrivals.spikes = None;
        let gone = given
            .worker_losses
            .iter()
            .filter(|loss| loss.length.is_none());
        let gone: u32 = gone.map(|loss| loss.workers.get()).sum();
        scenario.workers.count =
            WorkerCount::clamped(scenario.workers.count.get().saturating_sub(gone));
        // Death by failing tasks is judged by arithmetic; here it would only cut measurements short.
        if let Some(failures) = &mut scenario.task_failures {
            failures.attempts = Attempts::clamped(Attempts::MAX);
        }
        let period = trace_period(&scenario);
        let rate = settle_rate(&mut scenario, period);
        let mut long_run = Self {
            scenario,
            period,
            age: Age::default(),
            rate,
        };
        long_run.age = long_run.age_at(given, given.duration.get());
        Ok(long_run)
    }

    /// The age that the given scenario is expected to have at `time`.
    pub(super) fn age_at(&self, given: &Scenario, time: f64) -> Age {
        let entries = self.scenario.state.map_or(0.0, |state| {
            let since = state
                .keep_for
                .map_or(0.0, |kept| (time - kept.get()).max(0.0));
            let backlog = if since == 0.0 && given.engine != EngineKind::Ssp {
                given.source.backlog.get()
            } else {
                0
            };
            let arrived = match given.events.is_empty() {
                true => expected_records(&given.arrivals, micros(since), micros(time)),
                false => self.rate * (time - since),
            };
            state.share.get() * (backlog as f64 + arrived)
        });
        Age {
            hours: time / 3_600.0,
            entries,
        }
    }

    pub(super) fn changed(&self, change: impl FnOnce(&mut Scenario)) -> Self {
        let mut changed = self.clone();
        change(&mut changed.scenario);
        changed
    }

    pub(super) fn plan(&self, inexhaustible: bool) -> Result<Plan, Problem> {
        Plan::endless(
            &self.scenario,
            Endless {
                period: self.period,
                age: self.age,
                inexhaustible,
            },
        )
    }

    pub(super) fn bi(&self) -> f64 {
        seconds(micros(self.scenario.bi.get()))
    }

    pub(super) fn is_structured(&self) -> bool {
        self.scenario.engine == EngineKind::Structured
    }

    pub(super) fn costs(&self) -> impl Iterator<Item = &Cost> {
        self.scenario.jobs.iter().flat_map(|job| {
            let stages = job.stages.iter().map(|stage| &stage.fixed);
            stages.chain([&job.driver_cost]).chain(&job.empty_cost)
        })
    }

    pub(super) fn has_random_arrivals(&self) -> bool {
        let arrivals = &self.scenario.arrivals;
        let random_rate = matches!(arrivals.rate, Some(Rate::Shaped(RateShape::Random(_))));
        arrivals.kind != ArrivalKind::Trace
            && self.rate > 0.0
            && (random_rate || arrivals.gap_cv() > 0.0)
    }

    pub(super) fn is_random(&self) -> bool {
        self.has_random_arrivals()
            || self.costs().any(Cost::is_random)
            || self.rarest_mishap().is_some()
    }

    fn rarest_mishap(&self) -> Option<f64> {
        let straggling = self
            .scenario
            .stragglers
            .map(|stragglers| stragglers.chance.get());
        let failing = self
            .scenario
            .task_failures
            .map(|failures| failures.chance.get());
        straggling
            .into_iter()
            .chain(failing)
            .filter(|&chance| chance > 0.0)
            .reduce(f64::min)
    }

    /// The batches after which all that repeats has come round together.
    pub(super) fn cycle(&self) -> u64 {
        let (arrivals, interval) = (&self.scenario.arrivals, pace(&self.scenario));
        let in_batches = |span: f64| (span / interval).round().max(1.0) as u64;
        let mut cycles: Vec<u64> = self
            .period
            .map(|period| in_batches(seconds(period)))
            .into_iter()
            .collect();
        if arrivals.kind == ArrivalKind::OnOff {
            cycles.push(in_batches(
                arrivals.on.map_or(0.0, Interval::get) + arrivals.off.map_or(0.0, Seconds::get),
            ));
        }
        match &arrivals.rate {
            _ if self.period.is_some() => {}
            Some(Rate::Shaped(RateShape::Sine(sine))) => cycles.push(in_batches(sine.period.get())),
            Some(Rate::Shaped(RateShape::Random(random))) => {
                cycles.push(in_batches(random.hold.get()))
            }
            _ => {}
        }
        cycles.extend(self.costs().filter_map(|cost| match cost {
            Cost::Drawn(Distribution::ByBatch(costs)) => Some(costs.len() as u64),
            _ => None,
        }));
        let slides = self
            .scenario
            .jobs
            .iter()
            .filter_map(|job| job.window?.slide);
        cycles.extend(slides.map(|slide| (slide.get() / interval).ceil() as u64));
        cycles.into_iter().fold(1, |all, one| {
            let one = one.min(LONGEST_CYCLE);
            let common = all / greatest_common_divisor(all, one) * one;
            if common <= 16 * SLOWEST_SWING as u64 {
                common
            } else {
                all.max(one)
            }
        })
    }

    /// The batches until every window is full.
    pub(super) fn window_fill(&self) -> u64 {
        let windows = self
            .scenario
            .jobs
            .iter()
            .filter_map(|job| job.window.filter(|_| !self.is_structured()));
        windows
            .map(|window| (window.length.get() / self.bi()).ceil() as u64)
            .max()
            .unwrap_or(0)
    }

    /// The fewest batches in which what is rare has had a fair chance to show. Until then a sample
    /// can look steady merely because nothing has happened in it.
    pub(super) fn fair_sample(&self) -> u64 {
        let arrivals = &self.scenario.arrivals;
        let per_batch = self.rate * pace(&self.scenario) / arrivals.burst.get() as f64;
        let wanted = if self.has_random_arrivals() {
            200.0 * (1.0 + arrivals.gap_cv() * arrivals.gap_cv())
        } else {
            20.0
        };
        let for_arrivals = if per_batch > 0.0 && self.period.is_none() {
            wanted / per_batch
        } else {
            0.0
        };
        let for_mishaps = self.rarest_mishap().map_or(0.0, |chance| 5.0 / chance);
        let for_noise = if self.is_random() { 200.0 } else { 0.0 };
        for_arrivals.max(for_mishaps).max(for_noise).min(1e6) as u64
    }
}

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 {
        a
    } else {
        greatest_common_divisor(b, a % b)
    }
}

/// About the seconds from one batch to the next.
fn pace(scenario: &Scenario) -> f64 {
    if scenario.engine != EngineKind::Structured {
        return scenario.bi.get();
    }
    let stages = scenario.jobs.iter().flat_map(|job| job.stages.iter());
    let fixed = stages.map(|stage| stage.fixed.mean()).sum::<f64>() / scenario.workers.speed.get();
    scenario
        .bi
        .get()
        .max(fixed + scenario.overheads().batch.get())
        .max(0.01)
}

fn trace_period(scenario: &Scenario) -> Option<Micros> {
    let trace = scenario
        .arrivals
        .trace
        .as_ref()
        .filter(|_| scenario.arrivals.kind == ArrivalKind::Trace)?;
    let span = trace.last().map_or(0, |&(time, _)| micros(time));
    Some(match micros(scenario.bi.get()) {
        0 if span == 0 => SECOND,
        0 => span,
        bi => span.max(1).next_multiple_of(bi),
    })
}

/// Puts the final rate in place of steps and ramps, speeds up slow swings, and returns the mean.
fn settle_rate(scenario: &mut Scenario, period: Option<Micros>) -> f64 {
    let interval = pace(scenario);
    let arrivals = &mut scenario.arrivals;
    if let Some(period) = period {
        return expected_records(arrivals, 0, period) / seconds(period);
    }
    if let (ArrivalKind::OnOff, Some(on), Some(off)) =
        (arrivals.kind, &mut arrivals.on, &mut arrivals.off)
    {
        let shrink = (SLOWEST_SWING / 4.0 * interval / on.get().min(off.get())).min(1.0);
        (*on, *off) = (
            Interval::clamped(on.get() * shrink),
            Seconds::clamped(off.get() * shrink),
        );
    }
    match &mut arrivals.rate {
        None => 0.0,
        Some(Rate::Level(rate)) => rate.get(),
        Some(Rate::Shaped(RateShape::Steps(points) | RateShape::Ramp(points))) => {
            let (_, last) = points[points.len() - 1];
            arrivals.rate = Some(Rate::Level(last));
            last.get()
        }
        Some(Rate::Shaped(RateShape::Sine(sine))) => {
            sine.period = Interval::clamped(sine.period.get().min(SLOWEST_SWING * interval));
            sine.mean.get()
        }
        Some(Rate::Shaped(RateShape::Random(random))) => {
            random.hold = Interval::clamped(random.hold.get().min(LONGEST_HOLD * interval));
            (random.min.get() + random.max.get()) / 2.0
        }
    }
}

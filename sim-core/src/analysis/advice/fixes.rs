//! The smallest change that ends the trouble, with room to spare.

use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::analysis::budget::{Budget, Effort};
use crate::analysis::load::{self, Limit};
use crate::analysis::long_run::LongRun;
use crate::analysis::verdict::{Findings, investigate};
use crate::analysis::{Bottleneck, Verdict};
use crate::engine::{MAX_PAGE_BATCHES, Plan};
use crate::scenario::bounded::{ConJobs, RateLimit, RecordLimit, TaskCount, WorkerCount};
use crate::scenario::{EngineKind, Scenario, SourceKind};
use crate::wording::{count, counted, duration, number};

/// A fix leaves the load at most this.
const HEADROOM: f64 = 0.9;

/// The simulation that the search for one knob may do.
const MOST_WORK: u64 = 8_000_000;

/// An interval more than this many times as long is no longer the same application.
const MOST_STRETCH: f64 = 64.0;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Fix {
    /// Such as "bi 3 s".
    pub label: String,
    /// New values by dotted path.
    #[cfg_attr(feature = "typescript", tsify(type = "Record<string, unknown>"))]
    pub set: Map<String, Value>,
    /// With the fix applied.
    pub verdict: Verdict,
    pub load: f64,
}

#[derive(Clone, Copy, PartialEq)]
enum Knob {
    Bi,
    /// Under a cap for each batch, more triggers let more in.
    ShorterTrigger,
    ConJobs,
    Workers,
    MaxRate,
    MaxRecords,
    /// Spreading the records evenly; it has no value to search for.
    EvenPartitions,
    MorePartitions,
    /// Workers, with a partition for each of their cores. Tried only where no one setting will do.
    ScaleOut {
        /// Where a cap is the limit, they would stand idle under it.
        lifts_cap: bool,
    },
}

pub(super) fn find(given: &Scenario, findings: &Findings) -> (Vec<Fix>, Vec<String>) {
    let (mut fixes, mut dead_ends) = (Vec::new(), Vec::new());
    // Where the stream keeps up already, only an end to the waiting is worth a click.
    let must_be_stable = match findings.verdict() {
        Verdict::Stable => return (fixes, dead_ends),
        verdict => verdict == Verdict::Queueing,
    };
    for knob in knobs(findings) {
        if matches!(knob, Knob::ScaleOut { .. }) && !fixes.is_empty() {
            continue;
        }
        // More places on full cores would only move the waiting out of sight, into processing time.
        let most_load = if knob == Knob::ConJobs {
            HEADROOM.min(0.98 * findings.load.value)
        } else {
            HEADROOM
        };
        let mut search = Search {
            spent: 0,
            in_doubt: false,
            given,
            knob,
            must_be_stable,
            most_load,
        };
        match search.smallest(&knob.candidates(&findings.long_run.scenario)) {
            Some(fix) => fixes.push(fix),
            None if search.in_doubt => {}
            None => dead_ends.extend(knob.dead_end(findings)),
        }
    }
    // Those that end the waiting too come first.
    let (stable, queueing): (Vec<_>, Vec<_>) = fixes
        .into_iter()
        .partition(|fix| fix.verdict == Verdict::Stable);
    ([stable, queueing].concat(), dead_ends)
}

fn knobs(findings: &Findings) -> Vec<Knob> {
    let scenario = &findings.long_run.scenario;
    let (source, structured) = (&scenario.source, findings.long_run.is_structured());
    let idles = structured && findings.bottleneck == Bottleneck::Cap;
    let by_partition = findings.bottleneck == Bottleneck::Partition;
    let usable = [
        (
            Knob::EvenPartitions,
            by_partition && source.weights.is_some(),
        ),
        (
            Knob::MorePartitions,
            by_partition && source.weights.is_none(),
        ),
        (
            Knob::MaxRate,
            scenario.engine == EngineKind::Dstream && source.max_rate.is_some(),
        ),
        (
            Knob::MaxRecords,
            structured && source.max_records_per_batch.is_some(),
        ),
        (Knob::ShorterTrigger, idles),
        (Knob::Bi, !idles),
        (Knob::ConJobs, !structured),
        (Knob::Workers, true),
        (
            Knob::ScaleOut {
                lifts_cap: findings.bottleneck == Bottleneck::Cap,
            },
            scenario.engine != EngineKind::Ssp
                && source.kind == SourceKind::Direct
                && source.weights.is_none()
                && scenario.dynamic_allocation.is_none(),
        ),
    ];
    usable
        .into_iter()
        .filter_map(|(knob, usable)| usable.then_some(knob))
        .collect()
}

impl Knob {
    fn path(self, scenario: &Scenario) -> &'static str {
        match self {
            Self::Bi | Self::ShorterTrigger => "bi",
            Self::ConJobs => "conJobs",
            Self::Workers if scales_to_a_limit(scenario) => "dynamicAllocation.maxWorkers",
            Self::Workers | Self::ScaleOut { .. } => "workers.count",
            Self::MaxRate => "source.maxRate",
            Self::EvenPartitions => "source.weights",
            Self::MorePartitions => "source.partitions",
            Self::MaxRecords => "source.maxRecordsPerBatch",
        }
    }

    /// Round values, from the nearest to the furthest.
    fn candidates(self, scenario: &Scenario) -> Vec<f64> {
        let (source, bi) = (&scenario.source, scenario.bi.get());
        let above =
            |now: f64, most: f64| round_values().filter(move |&value| value > now && value <= most);
        let whole_above = |now, most| {
            above(now, most)
                .filter(|value| value.fract() == 0.0)
                .collect()
        };
        match self {
            Self::EvenPartitions => vec![source.partition_count().into()],
            // Past one for each slot, their tasks only take turns.
            Self::MorePartitions => whole_above(
                source.partition_count().into(),
                scenario.slots().min(TaskCount::MAX).into(),
            ),
            Self::Bi if bi == 0.0 => Vec::new(),
            Self::Bi => above(bi, bi * MOST_STRETCH).collect(),
            Self::ShorterTrigger => round_values().rev().filter(|&value| value < bi).collect(),
            Self::ConJobs => whole_above(scenario.con_jobs.get().into(), ConJobs::MAX.into()),
            Self::Workers | Self::ScaleOut { .. } => {
                whole_above(scenario.workers.count.get().into(), WorkerCount::MAX.into())
            }
            Self::MaxRate => {
                above(source.max_rate.map_or(0.0, RateLimit::get), RateLimit::MAX).collect()
            }
            Self::MaxRecords => whole_above(
                source.max_records_per_batch.map_or(0, RecordLimit::get) as f64,
                RecordLimit::MAX as f64,
            ),
        }
    }

    fn label(self, value: f64, scenario: &Scenario) -> String {
        match self {
            Self::Bi | Self::ShorterTrigger => format!("bi {}", duration(value)),
            Self::ConJobs => format!("conJobs {}", count(value as u64)),
            Self::Workers if scales_to_a_limit(scenario) => {
                format!("up to {} workers", count(value as u64))
            }
            Self::Workers => counted(value as u64, "worker", "workers"),
            Self::ScaleOut { lifts_cap } => format!(
                "{}, {} partitions{}",
                Self::Workers.label(value, scenario),
                count(partitions_for(value, scenario)),
                if lifts_cap { ", no cap" } else { "" }
            ),
            Self::EvenPartitions => "even partitions".into(),
            Self::MorePartitions => format!("{} partitions", count(value as u64)),
            Self::MaxRate => format!("cap {}/s", number(value)),
            Self::MaxRecords => format!("cap {} a batch", count(value as u64)),
        }
    }

    fn dead_end(self, findings: &Findings) -> Option<String> {
        let scenario = &findings.long_run.scenario;
        let overloaded = findings.load.value > HEADROOM;
        let because = match (self, findings.bottleneck) {
            _ if findings.load.limit == Limit::NoSlots => ": no core is free for tasks",
            _ if !overloaded => "",
            (Self::MaxRate | Self::MaxRecords | Self::ShorterTrigger | Self::EvenPartitions, _) => {
                ""
            }
            (Self::MorePartitions, _) => ": their tasks would need more cores",
            (_, Bottleneck::Cap) => ": the cap is the limit",
            (Self::Bi, _) => ": a longer batch brings more records to work on",
            (_, Bottleneck::Driver) => ": the driver launches one task at a time",
            (Self::ConJobs, _) if findings.load.limit == Limit::Backpressure => {
                ": backpressure fits each batch into one interval"
            }
            (Self::ConJobs, _) if scenario.engine == EngineKind::Ssp => {
                ": the workers cannot take more work"
            }
            (Self::ConJobs, _) => ": the cores cannot take more work",
            (Self::Workers, Bottleneck::Partition) => ": a partition is read by one task",
            (Self::Workers | Self::ScaleOut { .. }, _) => ": there would be no tasks for them",
        };
        let change = match self {
            Self::Bi if scenario.bi.get() == 0.0 => return None,
            Self::ScaleOut { .. } => return None,
            Self::Bi => "A longer interval",
            Self::ShorterTrigger => "A shorter trigger interval",
            Self::ConJobs => "Raising conJobs",
            Self::EvenPartitions => "Evening out the partitions",
            Self::MorePartitions => "Adding partitions",
            Self::Workers => "Adding workers",
            Self::MaxRate | Self::MaxRecords => "Raising the cap",
        };
        Some(format!("{change} alone will not do{because}."))
    }
}

fn partitions_for(workers: f64, scenario: &Scenario) -> u64 {
    let cores = workers as u64 * u64::from(scenario.slots_per_worker());
    cores.max(scenario.source.partition_count().into())
}

fn scales_to_a_limit(scenario: &Scenario) -> bool {
    scenario.engine == EngineKind::Dstream
        && scenario
            .dynamic_allocation
            .is_some_and(|allocation| allocation.max_workers.is_some())
}

/// Every number of two significant digits from 0.01 to 10¹².
fn round_values() -> impl DoubleEndedIterator<Item = f64> {
    (0..14)
        .flat_map(|power| (10..100u64).map(move |digits| (digits * 10u64.pow(power)) as f64 / 1e3))
}

struct Search<'a> {
    given: &'a Scenario,
    knob: Knob,
    must_be_stable: bool,
    most_load: f64,
    spent: u64,
    /// Whether some value could not be judged, so that finding none proves nothing.
    in_doubt: bool,
}

impl Search<'_> {
    /// Strides out until a value works, then halves its way back to the first that does.
    fn smallest(&mut self, values: &[f64]) -> Option<Fix> {
        let mut works = |place: usize| self.attempt(values[place], Effort::Rough).is_some();
        let (mut first, mut place) = (0, 0);
        while !works(Some(place).filter(|&place| place < values.len())?) {
            first = place + 1;
            place = (place * 2 + 1)
                .min(place + 45)
                .min(values.len() - 1)
                .max(first);
        }
        while first < place {
            let middle = first.midpoint(place);
            if works(middle) {
                place = middle
            } else {
                first = middle + 1
            }
        }
        // A rough judgement can be lucky near the edge, so the full one has the last word.
        let mut further = [0, 1, 3, 8]
            .into_iter()
            .filter_map(|step| values.get(place + step));
        further.find_map(|&value| self.attempt(value, Effort::Full))
    }

    fn attempt(&mut self, value: f64, effort: Effort) -> Option<Fix> {
        if self.spent > MOST_WORK && effort == Effort::Rough {
            self.in_doubt = true;
            return None;
        }
        let mut budget = Budget::new(effort);
        let fix = self.judge(value, &mut budget);
        self.spent += budget.spent;
        fix
    }

    fn judge(&mut self, value: f64, budget: &mut Budget) -> Option<Fix> {
        let set = self.changes(value);
        let fixed = self
            .given
            .with_changes(&set.clone().into_iter().collect::<Vec<_>>())
            .ok()?;
        Plan::new(&fixed, MAX_PAGE_BATCHES).ok()?;
        // The load is much cheaper to learn than the waiting, and rules most values out.
        let long_run = load::with_allocated_workers(LongRun::of(&fixed).ok()?, budget).ok()?;
        let load = budget.share(3, |budget| load::of(&long_run, budget)).ok()?;
        if load.value > self.most_load + 1e-9 {
            return None;
        }
        let findings = investigate(&fixed, budget).ok()?;
        self.in_doubt |= findings.verdict() == Verdict::Undecided;
        let verdict = findings.verdict();
        let good =
            verdict == Verdict::Stable || (verdict == Verdict::Queueing && !self.must_be_stable);
        let load = findings.load.rounded().filter(|_| good)?;
        Some(Fix {
            label: self.knob.label(value, self.given),
            set,
            verdict,
            load,
        })
    }

    /// The value must hold to the end, so events give up their say in it.
    fn changes(&self, value: f64) -> Map<String, Value> {
        let path = self.knob.path(self.given);
        let number = if value.fract() == 0.0 {
            json!(value as u64)
        } else {
            json!(value)
        };
        let mut set = Map::from_iter(match self.knob {
            Knob::EvenPartitions => vec![
                ("source.partitions".into(), number),
                (path.into(), Value::Null),
            ],
            Knob::ScaleOut { .. } => vec![
                (path.into(), number),
                (
                    "source.partitions".into(),
                    partitions_for(value, self.given).into(),
                ),
            ],
            _ => vec![(path.into(), number)],
        });
        if self.knob == (Knob::ScaleOut { lifts_cap: true }) {
            let cap = match self.given.engine {
                EngineKind::Structured => Knob::MaxRecords,
                _ => Knob::MaxRate,
            };
            set.insert(cap.path(self.given).into(), Value::Null);
        }
        let mut events = self.given.events.to_vec();
        for event in &mut events {
            event.set.retain(|path, _| !set.contains_key(path));
        }
        if events[..] != self.given.events[..] {
            events.retain(|event| !event.set.is_empty());
            set.insert("events".into(), json!(events));
        }
        set
    }
}

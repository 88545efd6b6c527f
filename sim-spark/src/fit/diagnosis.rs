//! Whether the real run was keeping up when its file ends, and why.

use sim_core::analysis::Verdict;
use sim_core::wording::{count, counted, duration, number, percent};

use super::setup::Setup;
use super::statistics::{greatest, mean};
use super::{Candidate, FitDiagnosis, causes};
use crate::observed::RealBatch;

const FEWEST_BATCHES: usize = 3;

/// The finished batches, those after warm-up, and the last of those.
struct Run<'a> {
    all: &'a [RealBatch],
    warm: &'a [RealBatch],
    recent: &'a [RealBatch],
    unfinished: usize,
    setup: &'a Setup,
    model: Option<&'a Candidate>,
}

pub fn of(batches: &[RealBatch], setup: &Setup, model: Option<&Candidate>) -> FitDiagnosis {
    let finished = |batch: &&RealBatch| batch.processing_time.is_some();
    let all = Vec::from_iter(batches.iter().filter(finished).copied());
    let warm_up = model.map_or(0, |model| model.costs.warm_up.len());
    let warm = &all[warm_up.min(all.len().saturating_sub(1))..];
    let recent = (all.len() / 4).clamp(8, 500).min(warm.len());
    let run = Run {
        all: &all,
        warm,
        recent: &all[all.len() - recent..],
        unfinished: batches
            .iter()
            .rev()
            .take_while(|batch| !finished(batch))
            .count(),
        setup,
        model,
    };
    let (verdict, headline) = run.verdict();
    let reasons = [
        causes::overruns(warm, setup, model).filter(|_| verdict == Verdict::Queueing),
        run.pace(),
        run.queue(),
        run.capacity(),
        run.heaviest_stage(),
        model
            .filter(|_| matches!(verdict, Verdict::Queueing | Verdict::Unstable))
            .and_then(|model| causes::too_few_parts(model, setup)),
    ];
    let mut reasons = Vec::from_iter(reasons.into_iter().flatten());
    reasons.extend(run.patterns());
    FitDiagnosis {
        verdict,
        headline,
        reasons,
    }
}

fn time(batch: &RealBatch) -> f64 {
    batch.processing_time.unwrap_or(0.0)
}

fn delay(batch: &RealBatch) -> f64 {
    batch.scheduling_delay.unwrap_or(0.0)
}

fn lag(batch: &RealBatch) -> f64 {
    batch.source_lag.unwrap_or(0) as f64
}

impl Run<'_> {
    fn verdict(&self) -> (Verdict, String) {
        if let Some(sign) = self.falling_behind() {
            return (Verdict::Unstable, format!("It is falling behind: {sign}."));
        }
        if self.all.len() < FEWEST_BATCHES {
            let finished = counted(self.all.len() as u64, "batch has", "batches have");
            return (
                Verdict::Undecided,
                format!("Too early to tell: {finished} finished."),
            );
        }
        match self.strain() {
            Some(sign) => (Verdict::Queueing, sign),
            None if self.setup.bi == 0.0 => (
                Verdict::Stable,
                "It keeps up, running batches back to back.".into(),
            ),
            None => (Verdict::Stable, "It keeps up.".into()),
        }
    }

    fn recent_mean(&self, of: impl Fn(&RealBatch) -> f64) -> f64 {
        mean(self.recent.iter().map(of)).unwrap_or(0.0)
    }

    fn size(&self) -> f64 {
        self.recent_mean(|batch| batch.records.unwrap_or(0) as f64)
    }

    /// The first and last value of a figure, if over the recent batches it rose by more than `by`
    /// and is still near its highest.
    fn rise(&self, of: fn(&RealBatch) -> f64, by: f64) -> Option<(f64, f64)> {
        let (first, last) = (of(self.recent.first()?), of(self.recent.last()?));
        let middle = of(&self.recent[self.recent.len() / 2]);
        let peak = greatest(self.recent.iter().map(of))?;
        let rising = last > first + by && last > middle && last > 0.8 * peak;
        (rising && self.recent.len() >= FEWEST_BATCHES).then_some((first, last))
    }

    fn falling_behind(&self) -> Option<String> {
        let (bi, batches) = (self.setup.bi, count(self.recent.len() as u64));
        let grew = |what: &str, (from, to): (f64, f64), written: fn(f64) -> String| {
            let (from, to) = (written(from), written(to));
            format!("{what} grew from {from} to {to} over the last {batches} batches")
        };
        if let Some(rise) = self.rise(lag, self.size().max(1.0) / 2.0) {
            return Some(grew("the records waiting at the source", rise, number));
        }
        if self.setup.structured {
            // Longer batches take more records. That settles unless records alone fill the time.
            let model = self.model.filter(|model| model.costs.told_apart)?;
            let filled = model.costs.per_record * model.input.recent_rate() >= 1.0;
            let rise = self.rise(time, 0.0).filter(|rise| filled && rise.1 > bi)?;
            return Some(grew("a batch's duration", rise, duration));
        }
        // A queue that is long for its recent rise is no accident of one slow batch.
        let steadily = self
            .recent
            .iter()
            .rev()
            .take(3)
            .all(|batch| delay(batch) > 0.1 * bi);
        if let Some(rise) = self.rise(delay, bi / 2.0).filter(|_| steadily) {
            return Some(grew("the scheduling delay", rise, duration));
        }
        let known_queue = self
            .recent
            .last()
            .map_or(0.0, |last| delay(last) + time(last))
            / bi;
        let stuck = self.unfinished as f64 > known_queue + f64::from(self.setup.con_jobs) + 3.0;
        stuck.then(|| {
            format!(
                "the last {} batches never finished",
                count(self.unfinished as u64)
            )
        })
    }

    fn strain(&self) -> Option<String> {
        let bi = self.setup.bi;
        let late = |batch: &&RealBatch| match self.setup.structured {
            true => bi > 0.0 && time(batch) > 1.01 * bi,
            // Below this, a delay is only Spark's threads waking.
            false => delay(batch) > (0.01 * bi).max(0.1),
        };
        let warm = self.warm;
        // The queue that warm-up leaves is part of it.
        let left_over = warm.iter().take_while(late).count();
        let warm = match warm.len() < self.all.len() && left_over < warm.len() / 4 {
            true => &warm[left_over..],
            false => warm,
        };
        let share = warm.iter().filter(late).count() as f64 / warm.len() as f64;
        let lagged = greatest(warm.iter().map(lag)).filter(|&lag| lag > self.size().max(1.0));
        let (what, worst) = match self.setup.structured {
            true => (
                "overran their trigger, taking",
                greatest(warm.iter().map(time))?,
            ),
            false => ("had to wait, for", greatest(warm.iter().map(delay))?),
        };
        if share >= 0.01 {
            let (share, worst) = (percent(share), duration(worst));
            Some(format!(
                "It runs late at times: {share} of its batches {what} up to {worst}."
            ))
        } else if let Some(lag) = lagged {
            let lag = number(lag);
            Some(format!(
                "It runs late at times: up to {lag} records waited at the source."
            ))
        } else {
            self.at_its_limit()
        }
    }

    /// A limit on batches hides a backlog from every figure but the source's lag.
    fn at_its_limit(&self) -> Option<String> {
        if self.all.iter().any(|batch| batch.source_lag.is_some()) {
            return None;
        }
        let held = |batch: &&RealBatch| {
            let size = batch.records.unwrap_or(0) as f64;
            self.setup.cap.is_some_and(|cap| size >= 0.99 * cap)
                || self.setup.backpressure && time(batch) > 0.95 * self.setup.bi
        };
        let share = self.all.iter().filter(held).count() as f64 / self.all.len() as f64;
        (share > 0.1).then(|| {
            let share = percent(share);
            format!("Its input is held back: {share} of its batches were at the limit on their size, so records probably waited at the source.")
        })
    }

    fn pace(&self) -> Option<String> {
        let time = mean(self.recent.iter().map(time))?;
        let batches = match self.recent.len() {
            1 => "Its one batch took".into(),
            many => format!("The last {} batches took on average", count(many as u64)),
        };
        let interval = if self.setup.structured {
            "trigger"
        } else {
            "batch"
        };
        let (bi, taken) = (self.setup.bi, duration(time));
        Some(match bi > 0.0 {
            true => {
                let (share, bi) = (percent(time / bi), duration(bi));
                format!("{batches} {taken}, which is {share} of the {bi} {interval} interval.")
            }
            false => format!("{batches} {taken}."),
        })
    }

    fn queue(&self) -> Option<String> {
        (self.unfinished > 1).then(|| {
            let batches = count(self.unfinished as u64);
            format!("{batches} batches were still queued or running when the file ends.")
        })
    }

    /// Where the time goes, and the input that would fill it.
    fn capacity(&self) -> Option<String> {
        let model = self.model.filter(|model| model.costs.told_apart)?;
        let (costs, bi) = (&model.costs, self.setup.bi);
        let spikes = costs
            .spike
            .map_or(0.0, |(period, extra)| extra / period.every as f64);
        let fixed = costs.fixed + spikes + costs.per_hour * model.timeline.duration / 3_600.0;
        let share = fixed / (fixed + costs.per_record * self.size()).max(1e-9);
        if share > 0.9 {
            let fixed = duration(fixed);
            return Some(format!(
                "A batch with records takes about {fixed} however few they are, so less input would hardly help."
            ));
        }
        let split = format!(
            "{} of that is paid whatever the batch's size.",
            duration(fixed)
        );
        let room = match self.setup.structured {
            true => self.setup.cap.map_or(1.0 / costs.per_record, |cap| {
                cap / (fixed + costs.per_record * cap).max(bi)
            }),
            false => (bi - fixed) / costs.per_record / bi,
        };
        Some(if self.setup.con_jobs > 1 {
            split
        } else if room <= 0.0 {
            format!("{split} That alone is more than the interval.")
        } else {
            let (room, rate) = (number(room), number(model.input.recent_rate()));
            format!(
                "{split} These cores can take about {room} records a second, and lately {rate} came."
            )
        })
    }

    fn heaviest_stage(&self) -> Option<String> {
        let work = &self.model?.work;
        let (records, slots) = (self.model?.costs.sizes[1], self.setup.slots());
        let (job, place) = work.heaviest(records, slots);
        let stage = &work.jobs[job][place];
        let whole: f64 = work.stages().map(|stage| stage.time(records, slots)).sum();
        (work.measured && whole > 1e-3 && work.stages().count() > 1).then(|| {
            format!(
                "Stage {} of job {} is the longest, with {} of the stages' time: {} on {}.",
                place + 1,
                job + 1,
                percent(stage.time(records, slots) / whole),
                counted(stage.tasks.into(), "task", "tasks"),
                counted(slots.into(), "core", "cores"),
            )
        })
    }

    fn patterns(&self) -> Vec<String> {
        let Some(costs) = self.model.map(|model| &model.costs) else {
            return Vec::new();
        };
        let growth = (costs.per_hour > 0.0).then(|| {
            let growth = duration(costs.per_hour);
            format!(
                "Batches of one size get {growth} slower every hour, as they do when state grows."
            )
        });
        let spike = costs.spike.map(|(period, extra)| {
            let (every, extra) = (period.every, duration(extra));
            format!("One batch in every {every} takes {extra} longer, as a checkpoint would.")
        });
        growth.into_iter().chain(spike).collect()
    }
}

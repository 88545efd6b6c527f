//! What every tuner works with: a budget of measurements, and a record of its decisions.

use sim_core::wording::{duration, number, percent};

use super::{LOAD_LIMIT, Listener, Outcome, Reading};
use crate::space::Space;
use crate::{TuneIteration, TuneRole, TuneSetting};

/// The rate has shifted once it is off by this factor, and by this many of its usual deviations.
pub(super) const SHIFT: f64 = 1.4;
const SHIFT_DEVIATIONS: f64 = 2.5;
/// A tuner has lost its way after this many overloaded measurements in a row.
const LOST_AFTER: usize = 6;
const OVERLOADED: f64 = 1.1;

pub struct Lab<'a> {
    listener: &'a mut dyn Listener,
    pub space: &'a Space,
    budget: usize,
    price: f64,
    readings: Vec<Reading>,
    /// Readings before this one are of a stream that has changed since.
    current_from: usize,
    /// Readings before this one belong to an iteration.
    decided: usize,
    iterations: Vec<TuneIteration>,
    /// What a tuner has settled on, in place of the best reading.
    answer: Option<Option<TuneSetting>>,
}

impl<'a> Lab<'a> {
    pub fn new(listener: &'a mut dyn Listener, space: &'a Space, budget: u32, price: f64) -> Self {
        Self {
            listener,
            space,
            budget: budget as usize,
            price,
            readings: Vec::new(),
            current_from: 0,
            decided: 0,
            iterations: Vec::new(),
            answer: None,
        }
    }

    pub(super) fn budget(&self) -> usize {
        self.budget
    }

    pub(super) fn left(&self) -> usize {
        self.budget - self.readings.len()
    }

    pub(super) fn readings(&self) -> &[Reading] {
        &self.readings
    }

    /// The readings since the stream last changed.
    pub(super) fn current(&self) -> &[Reading] {
        &self.readings[self.current_from..]
    }

    pub(super) fn forget(&mut self) {
        (self.current_from, self.answer) = (self.readings.len(), None);
    }

    pub(super) fn position(&self) -> TuneSetting {
        self.iterations
            .last()
            .map_or(self.space.start, |last| last.to)
    }

    pub(super) fn measure(&mut self, setting: TuneSetting, role: TuneRole) -> Option<Reading> {
        if self.left() == 0 {
            return None;
        }
        let reading = self.listener.measure(setting, role)?;
        self.readings.push(reading.clone());
        Some(reading)
    }

    /// Latency plus the price of the workers.
    pub(super) fn cost(&self, reading: &Reading) -> f64 {
        reading.latency + self.price * f64::from(reading.workers)
    }

    /// What the tuners make least, as a sentence names it.
    pub(super) fn aim(&self) -> &'static str {
        if self.price > 0.0 {
            "latency plus the workers' price"
        } else {
            "latency"
        }
    }

    pub(super) fn answer(&mut self, answer: Option<TuneSetting>) {
        self.answer = Some(answer);
    }

    pub(super) fn best(&self) -> Option<TuneSetting> {
        let cheapest = |limit: f64| {
            let fit = self
                .current()
                .iter()
                .filter(|reading| reading.load <= limit);
            fit.min_by(|a, b| self.cost(a).total_cmp(&self.cost(b)))
        };
        self.answer
            .unwrap_or_else(|| Some(cheapest(LOAD_LIMIT).or(cheapest(1.0))?.setting()))
    }

    /// Closes an iteration, which takes all readings since the one before.
    pub(super) fn decide(&mut self, title: &str, words: Vec<String>, to: TuneSetting) {
        self.iterations.push(TuneIteration {
            title: title.into(),
            words,
            measurements: (self.decided..self.readings.len()).collect(),
            from: self.position(),
            to,
            best: self.best(),
        });
        self.decided = self.readings.len();
    }

    /// Says why what has been learnt no longer holds, if it does not.
    pub(super) fn upset(&self) -> Option<String> {
        self.rate_shift().or_else(|| {
            let last = self.current().last_chunk::<LOST_AFTER>()?;
            let lost = last.iter().all(|reading| reading.load > OVERLOADED);
            lost.then(|| {
                format!("None of the last {LOST_AFTER} measurements kept up, so it starts again.")
            })
        })
    }

    fn rate_shift(&self) -> Option<String> {
        let heard = self.current().iter().filter(|reading| reading.batches > 0);
        let rates: Vec<f64> = heard.map(|reading| reading.rate).collect();
        let (earlier, latest) = rates
            .split_last_chunk::<2>()
            .filter(|(earlier, _)| earlier.len() >= 3)?;
        let (usual, now) = (mean(earlier.iter().copied()), mean(latest.iter().copied()));
        let deviation = mean(earlier.iter().map(|rate| (rate - usual) * (rate - usual))).sqrt();
        let shifted = now.max(usual) > SHIFT * now.min(usual)
            && (now - usual).abs() > SHIFT_DEVIATIONS * deviation;
        shifted.then(|| {
            let (usual, now) = (number(usual), number(now));
            format!("The input went from {usual} to {now} records a second, so it starts again.")
        })
    }

    pub(super) fn into_outcome(mut self, best: Option<TuneSetting>, message: String) -> Outcome {
        if self.decided < self.readings.len() {
            let words = self.readings[self.decided..].iter().map(describe).collect();
            self.decide("Cut short", words, self.position());
        }
        if let Some(last) = self.iterations.last_mut() {
            last.best = best;
        }
        Outcome {
            best,
            message,
            measurements: self
                .readings
                .into_iter()
                .map(|reading| reading.measurement)
                .collect(),
            iterations: self.iterations,
        }
    }
}

pub(super) fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

pub(super) fn describe(reading: &Reading) -> String {
    let setting = reading.setting();
    let (latency, load) = (duration(reading.latency), percent(reading.load));
    let load = if load == "100%" && !reading.keeps_up {
        "just over 100%"
    } else {
        &load
    };
    match (reading.batches, reading.keeps_up) {
        (0, true) => format!("At {setting}, no batch came."),
        (0, false) => format!("At {setting}, no batch ended in time to be measured."),
        (_, true) => format!("At {setting}, latency was {latency} and the load {load}."),
        (_, false) => {
            format!("At {setting}, latency was {latency}, but at a load of {load} it fell behind.")
        }
    }
}

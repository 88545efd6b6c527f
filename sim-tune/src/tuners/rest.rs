//! After a search: no more probes, only long looks at the answer, whose interval is trimmed until
//! the headroom matches how much batches vary.

use sim_core::wording::{number, percent};

use super::lab::{SHIFT, describe, mean};
use super::{Lab, Reading};
use crate::{TuneRole, TuneSetting};

/// The headroom is one standard deviation of the processing time, within these bounds.
const HEADROOM: (f64, f64) = (0.02, 0.25);
/// The change of the interval for a given error of the load, both in logarithms.
const FIRST_GAIN: f64 = 1.5;
const LEAST_GAIN: f64 = 0.5;
const MOST_GAIN: f64 = 6.0;
const LONGEST_TRIM: f64 = 0.5;
/// A smaller trim is not worth making.
const SHORTEST_TRIM: f64 = 0.01;

pub struct Rest {
    setting: TuneSetting,
    converged: bool,
    looks: Vec<Reading>,
    gain: f64,
    last_error: f64,
}

impl Rest {
    pub fn new(setting: TuneSetting, converged: bool) -> Self {
        Self {
            setting,
            converged,
            looks: Vec::new(),
            gain: FIRST_GAIN,
            last_error: 0.0,
        }
    }

    pub fn look(&mut self, lab: &mut Lab) -> Option<()> {
        let reading = lab.measure(self.setting, TuneRole::Rest)?;
        let mut words = Vec::new();
        if self.looks.is_empty() {
            let why = match self.converged {
                true => "It has converged",
                false => "Its budget is nearly spent",
            };
            words.push(format!(
                "{why}, so it stops probing and watches the input rate."
            ));
        }
        words.push(describe(&reading));
        self.looks.push(reading.clone());
        let headroom =
            mean(self.looks.iter().map(|look| look.spread)).clamp(HEADROOM.0, HEADROOM.1);
        let next = self.trimmed(lab, &reading, 1.0 - headroom);
        words.push(if next.workers != reading.workers {
            format!("The interval can grow no more, so it goes to {next}.")
        } else if next.bi != reading.bi {
            let (headroom, bi) = (percent(headroom), number(next.bi));
            format!(
                "To keep {headroom} of the interval free for slow batches, it sets bi to {bi} s."
            )
        } else {
            "It stays there.".into()
        });
        self.setting = next;
        lab.answer(self.answer(lab, reading.rate, 1.0 - headroom / 2.0));
        lab.decide("Resting", words, next);
        Some(())
    }

    fn trimmed(&mut self, lab: &Lab, reading: &Reading, target: f64) -> TuneSetting {
        let error = libm::log(reading.load.max(1e-3) / target);
        // An error that changes sign is noise or an overshoot; one that stays needs a firmer hand.
        if error * self.last_error < 0.0 {
            self.gain = (self.gain * 0.6).max(LEAST_GAIN);
        } else if self.last_error != 0.0 && error.abs() > 1.0 - target {
            self.gain = (self.gain * 1.5).clamp(FIRST_GAIN, MOST_GAIN);
        }
        self.last_error = error;
        let trim = (self.gain * error).clamp(-LONGEST_TRIM, LONGEST_TRIM);
        let mut next = reading.setting();
        if next.bi == lab.space.bi.1 && reading.load > (1.0 + target) / 2.0 {
            next.workers = (next.workers + next.workers.div_ceil(10)).min(lab.space.workers.1);
        } else if trim.abs() > SHORTEST_TRIM {
            next.bi = lab.space.interval(next.bi * libm::exp(trim));
        }
        next
    }

    /// The latest setting that was seen to keep up, for choice with a load within `safe`. If no look
    /// did, the cheapest probe with room to spare. Neither counts if the rate has since risen.
    fn answer(&self, lab: &Lab, rate: f64, safe: f64) -> Option<TuneSetting> {
        let still_holds = |reading: &&Reading| reading.rate * SHIFT >= rate;
        let looks = || self.looks.iter().rev().filter(still_holds);
        let load = |setting: TuneSetting| {
            let same = looks().filter(|look| look.setting() == setting);
            mean(same.map(|look| look.load).collect::<Vec<_>>().into_iter())
        };
        let within = |limit: f64| looks().find(|look| load(look.setting()) <= limit);
        let roomy_probe = || {
            let probes = lab
                .current()
                .iter()
                .filter(|reading| reading.role != TuneRole::Rest);
            let roomy = probes
                .filter(still_holds)
                .filter(|probe| probe.load <= 1.0 - HEADROOM.1);
            roomy.min_by(|a, b| lab.cost(a).total_cmp(&lab.cost(b)))
        };
        Some(
            within(safe)
                .or_else(|| within(1.0))
                .or_else(roomy_probe)?
                .setting(),
        )
    }
}

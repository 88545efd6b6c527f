//! NoStop: simultaneous perturbation stochastic approximation, in the logarithms of both settings.

use rand::RngExt;
use sim_core::wording::{number, percent};

use super::lab::{describe, mean};
use super::{LOAD_LIMIT, Lab, Random, Reading, Tuner};
use crate::space::{Point, Space, point};
use crate::{TuneRole, TuneSetting};

/// Spall's gains: step k is `GAIN / (STABILITY + k + 1)^0.602` times the gradient, and its probes
/// lie `REACH / (k + 1)^0.101` to either side.
const GAIN: f64 = 0.9;
const STABILITY: f64 = 2.0;
const REACH: f64 = 0.2;
const LONGEST_STEP: f64 = 0.4;
/// The weight of a load past the limit, against the cost.
const PENALTY: f64 = 3.0;
/// It has converged when its mean position over this many steps is within `STILL` of that over the
/// same number before.
const WINDOW: usize = 8;
const STILL: f64 = 0.04;

pub struct Spsa {
    /// Where it has stood, the present last.
    path: Vec<Point>,
    /// Whether the last probes moved both settings the same way.
    together: bool,
}

impl Tuner for Spsa {
    fn starting_at(setting: TuneSetting) -> Self {
        Self {
            path: vec![point(setting)],
            together: false,
        }
    }

    fn iterate(&mut self, lab: &mut Lab, random: &mut Random) -> Option<()> {
        let (number, here) = (self.path.len(), self.path[self.path.len() - 1]);
        // Every second step takes the other diagonal, which cancels what one setting's slope
        // added to the other's estimate.
        self.together = if number % 2 == 1 {
            random.random()
        } else {
            !self.together
        };
        let reach = REACH / libm::pow(number as f64, 0.101);
        let [longer, shorter] = probes(lab.space, here, reach, self.together);
        let longer = lab.measure(longer, TuneRole::Probe)?;
        let shorter = lab.measure(shorter, TuneRole::Probe)?;

        let rise = score(lab, &longer) - score(lab, &shorter);
        let (from, to) = (point(shorter.setting()), point(longer.setting()));
        let gradient = [0, 1].map(|axis| match to[axis] - from[axis] {
            0.0 => 0.0,
            run => rise / run,
        });
        let gain = GAIN / libm::pow(STABILITY + number as f64, 0.602);
        let (low, high) = lab.space.bounds();
        let next = [0, 1].map(|axis| {
            let step = (gain * gradient[axis]).clamp(-LONGEST_STEP, LONGEST_STEP);
            (here[axis] - step).clamp(low[axis], high[axis])
        });
        self.path.push(next);

        let next = lab.space.setting(next);
        let words = vec![
            describe(&longer),
            describe(&shorter),
            comparison(lab, rise, [&longer, &shorter]),
            slopes(gradient),
            match next == lab.position() {
                true => format!("It stays at {next}."),
                false => format!("It steps downhill, to {next}."),
            },
        ];
        lab.decide(&format!("Step {number}"), words, next);
        Some(())
    }

    fn has_converged(&self) -> bool {
        let Some(last) = self.path.last_chunk::<{ 2 * WINDOW }>() else {
            return false;
        };
        let (before, now) = (centre(&last[..WINDOW]), centre(&last[WINDOW..]));
        (0..2).all(|axis| (now[axis] - before[axis]).abs() < STILL)
    }

    fn choice(&self, lab: &Lab) -> TuneSetting {
        // Early steps are still on their way, so a short path is averaged over less.
        let count = self.path.len().div_ceil(4).min(WINDOW);
        lab.space
            .setting(centre(&self.path[self.path.len() - count..]))
    }
}

/// The one with the longer interval first.
fn probes(space: &Space, [bi, workers]: Point, reach: f64, together: bool) -> [TuneSetting; 2] {
    let mut high = space.setting([bi + reach, workers + reach]);
    let mut low = space.setting([bi - reach, workers - reach]);
    // Workers are whole, and probes with equally many would say nothing about them.
    if low.workers == high.workers {
        let (fewest, most) = space.workers;
        low.workers = (libm::exp(workers) as u32).min(most - 1).max(fewest);
        high.workers = (low.workers + 1).min(most);
    }
    if !together {
        std::mem::swap(&mut high.workers, &mut low.workers);
    }
    [high, low]
}

fn score(lab: &Lab, reading: &Reading) -> f64 {
    libm::log(lab.cost(reading)) + PENALTY * libm::log((reading.load / LOAD_LIMIT).max(1.0))
}

fn centre(points: &[Point]) -> Point {
    [0, 1].map(|axis| mean(points.iter().map(|point| point[axis])))
}

fn comparison(lab: &Lab, rise: f64, probes: [&Reading; 2]) -> String {
    let penalty = match probes.iter().any(|probe| probe.load > LOAD_LIMIT) {
        true => format!(", with a penalty for a load above {}", percent(LOAD_LIMIT)),
        false => String::new(),
    };
    let verdict = match rise {
        0.0 => "the two probes score the same".into(),
        _ => {
            let better = if rise < 0.0 { "first" } else { "second" };
            format!(
                "the {better} probe scores {} lower",
                percent(1.0 - libm::exp(-rise.abs()))
            )
        }
    };
    format!("On {}{penalty}, {verdict}.", lab.aim())
}

fn slopes(gradient: Point) -> String {
    let effects = gradient
        .iter()
        .zip(["1% more interval", "1% more workers"])
        .filter(|(slope, _)| **slope != 0.0);
    let effects: Vec<_> = effects
        .map(|(slope, change)| {
            let way = if *slope > 0.0 { "raises" } else { "lowers" };
            format!(
                "{change} {way} the score by {}%",
                number((slope.abs() * 100.0).round() / 100.0)
            )
        })
        .collect();
    match effects.is_empty() {
        true => "So the gradient is flat.".into(),
        false => format!(
            "So its guess at the gradient is that {}.",
            effects.join(", and ")
        ),
    }
}

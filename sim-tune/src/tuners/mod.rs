//! The tuners. They see what completed batches show, through a [`Listener`], and never a scenario.

mod bayes;
mod fixed_point;
mod gaussian;
mod lab;
mod rescue;
mod rest;
mod spsa;
#[cfg(test)]
mod tests;

use std::ops::Deref;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as Random;
use sim_core::wording::{counted, number, percent};

use crate::{TuneIteration, TuneMeasurement, TuneMethod, TuneRole, TuneSetting};
use bayes::Bayes;
pub use lab::Lab;
use lab::describe;
use rescue::rescue;
use rest::Rest;
use spsa::Spsa;

/// The load that a search aims not to pass.
const LOAD_LIMIT: f64 = 0.95;
/// One measurement in this many is kept for resting.
const RESTING_SHARE: usize = 8;

/// A running stream, as a tuner knows it.
pub trait Listener {
    /// Applies a setting and reports on its batches. None once the stream has stopped.
    fn measure(&mut self, setting: TuneSetting, role: TuneRole) -> Option<Reading>;
}

#[derive(Clone)]
pub struct Reading {
    pub measurement: TuneMeasurement,
    /// The standard deviation of the batches' processing times, over their mean.
    pub spread: f64,
}

impl Deref for Reading {
    type Target = TuneMeasurement;

    fn deref(&self) -> &TuneMeasurement {
        &self.measurement
    }
}

/// A way of looking for the best setting at one input rate.
trait Tuner {
    fn starting_at(setting: TuneSetting) -> Self;

    /// Measures, decides and tells the lab why. None once no more can be measured.
    fn iterate(&mut self, lab: &mut Lab, random: &mut Random) -> Option<()>;

    fn has_converged(&self) -> bool;

    /// Where it would settle.
    fn choice(&self, lab: &Lab) -> TuneSetting;
}

pub struct Outcome {
    pub best: Option<TuneSetting>,
    pub message: String,
    pub measurements: Vec<TuneMeasurement>,
    pub iterations: Vec<TuneIteration>,
}

pub fn tune(mut lab: Lab, method: TuneMethod, seed: u32) -> Outcome {
    let mut random = Random::seed_from_u64(seed.into());
    let hopeless = match method {
        TuneMethod::Spsa => supervise::<Spsa>(&mut lab, &mut random),
        TuneMethod::Bayes => supervise::<Bayes>(&mut lab, &mut random),
        _ => fixed_point::control(&mut lab),
    };
    let best = lab.best().filter(|_| hopeless.is_none());
    let spent = counted(lab.readings().len() as u64, "measurement", "measurements");
    let message = hopeless.unwrap_or_else(|| match best {
        Some(best) => format!("After {spent}, its answer is {best}."),
        None => format!("It stopped after {spent} without a setting that keeps up."),
    });
    lab.into_outcome(best, message)
}

/// Searches, rests, and starts again when the stream changes. It returns only when no more can be
/// measured, or with the words that say that nothing keeps up.
fn supervise<T: Tuner>(lab: &mut Lab, random: &mut Random) -> Option<String> {
    let mut opening = ("Start", Vec::new());
    loop {
        let (title, mut words) = opening;
        let first = lab.measure(lab.position(), TuneRole::Start)?;
        words.push(describe(&first));
        lab.decide(title, words, first.setting());
        if !first.keeps_up {
            let nearest = rescue(lab, first)?;
            if !nearest.keeps_up {
                return Some(nothing_keeps_up(&nearest));
            }
        }
        let upset = search_and_rest::<T>(lab, random)?;
        lab.forget();
        opening = ("Starting again", vec![upset]);
    }
}

/// Returns what upset it.
fn search_and_rest<T: Tuner>(lab: &mut Lab, random: &mut Random) -> Option<String> {
    let mut tuner = T::starting_at(lab.position());
    let reserve = lab.budget().div_ceil(RESTING_SHARE);
    while lab.left() > reserve + 1 && !tuner.has_converged() {
        tuner.iterate(lab, random)?;
        if let Some(upset) = lab.upset() {
            return Some(upset);
        }
    }
    let mut rest = Rest::new(tuner.choice(lab), tuner.has_converged());
    loop {
        rest.look(lab)?;
        if let Some(upset) = lab.upset().filter(|_| lab.left() > 0) {
            return Some(upset);
        }
    }
}

fn nothing_keeps_up(nearest: &Reading) -> String {
    let setting = nearest.setting();
    let evidence = match nearest.batches {
        0 => format!("Even at {setting}, no batch ended in time to be measured."),
        _ => format!(
            "With {} records a second, the nearest is {setting}, at a load of {}.",
            number(nearest.rate),
            percent(nearest.load)
        ),
    };
    format!("No setting in range keeps up. {evidence} Widen the ranges or make the job cheaper.")
}

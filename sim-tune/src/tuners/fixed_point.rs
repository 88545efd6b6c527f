//! The interval controller of Das et al., "Adaptive Stream Processing using Dynamic Batch Sizing".

use sim_core::wording::{counted, number, percent};

use super::lab::describe;
use super::{Lab, Reading};
use crate::{TuneRole, TuneSetting};

/// The share of the interval that a batch should fill.
const FILL: f64 = 0.7;
/// How much of the shorter interval is kept when a longer one was the more loaded.
const BACK_OFF: f64 = 0.75;
/// It gives up after falling behind this many times in a row at the longest interval.
const TRIES: usize = 4;

/// Runs until no more can be measured, or returns the words that say that no interval keeps up.
pub fn control(lab: &mut Lab) -> Option<String> {
    let mut before: Option<Reading> = None;
    let mut failures = 0;
    loop {
        let role = if before.is_none() {
            TuneRole::Start
        } else {
            TuneRole::Probe
        };
        let last = lab.measure(lab.position(), role)?;
        let (bi, why) = next_interval(before.as_ref(), &last);
        let next = TuneSetting {
            bi: lab.space.interval(bi),
            ..last.setting()
        };
        if last.keeps_up {
            failures = 0;
            lab.answer(Some(last.setting()));
        } else if last.bi == lab.space.bi.1 {
            failures += 1;
            lab.answer(None);
        }
        let words = vec![
            describe(&last),
            format!("{why}, it sets bi to {} s.", number(next.bi)),
        ];
        lab.decide(&format!("Step {}", lab.readings().len()), words, next);
        if failures == TRIES {
            let workers = counted(last.workers.into(), "worker", "workers");
            return Some(format!(
                "No interval in range keeps up with {workers}, and this tuner does not change the workers."
            ));
        }
        before = Some(last);
    }
}

fn next_interval(before: Option<&Reading>, last: &Reading) -> (f64, String) {
    let longer_was_worse =
        |before: &&Reading| (last.bi - before.bi) * (last.load - before.load) > 0.0;
    match before.filter(longer_was_worse) {
        Some(before) if last.load > FILL => (
            BACK_OFF * before.bi.min(last.bi),
            "Since the longer of its last two intervals had the higher load".into(),
        ),
        _ => (
            last.bi * last.load / FILL,
            format!(
                "So that such a batch would fill {} of the interval",
                percent(FILL)
            ),
        ),
    }
}

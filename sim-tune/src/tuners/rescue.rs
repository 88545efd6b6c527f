//! Finding any setting that keeps up. A gradient would get there too, but the backlog cannot wait.

use super::lab::describe;
use super::{LOAD_LIMIT, Lab, Reading};
use crate::space::point;
use crate::{TuneRole, TuneSetting};

/// In logarithms: fewer workers, which cost less to launch, and a shorter interval, for costs that
/// grow faster than the batch.
const RETREATS: [[f64; 2]; 2] = [[0.0, -0.5], [-0.7, 0.0]];
/// Long looks at the least loaded setting before giving up, in case the input was only peaking.
const LAST_CHANCES: usize = 2;

/// Returns a reading that keeps up, or else the nearest to it.
pub fn rescue(lab: &mut Lab, first: Reading) -> Option<Reading> {
    let mut last = first.clone();
    let mut nearest = first;
    while last.load > LOAD_LIMIT {
        let roomier = TuneSetting {
            bi: lab.space.interval(last.bi * last.load.clamp(2.0, 8.0)),
            workers: ((f64::from(last.workers) * last.load.clamp(1.5, 4.0)).ceil() as u32)
                .min(lab.space.workers.1),
        };
        if roomier == last.setting() {
            break;
        }
        last = attempt(
            lab,
            roomier,
            TuneRole::Recovery,
            "It makes more room, to catch up.",
        )?;
        if last.load <= nearest.load {
            nearest = last.clone();
        }
    }
    for [shorter, fewer] in RETREATS {
        while !nearest.keeps_up {
            let [bi, workers] = point(nearest.setting());
            let smaller = lab.space.setting([bi + shorter, workers + fewer]);
            if smaller == nearest.setting() {
                break;
            }
            let why =
                "The top of the ranges does not keep up, so it tries whether less does better.";
            let reading = attempt(lab, smaller, TuneRole::Recovery, why)?;
            if reading.load >= nearest.load {
                break;
            }
            nearest = reading;
        }
    }
    for _ in 0..LAST_CHANCES {
        if !nearest.keeps_up && lab.left() > 0 {
            let why = "It takes a longer look at the setting that came nearest.";
            nearest = attempt(lab, nearest.setting(), TuneRole::Rest, why)?;
        }
    }
    Some(nearest)
}

fn attempt(lab: &mut Lab, setting: TuneSetting, role: TuneRole, why: &str) -> Option<Reading> {
    let reading = lab.measure(setting, role)?;
    lab.decide("Catching up", vec![why.into(), describe(&reading)], setting);
    Some(reading)
}

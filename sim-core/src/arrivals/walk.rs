//! A random walk that can be read at any step without taking the steps before it.

use super::keyed::{BELL_STEPS, Keyed};

/// The walk is tied back to zero no sooner than this, which is beyond the longest run.
const UNTIED_SECONDS: f64 = (1u64 << 27) as f64;

const MOST_LEVELS: u32 = 52;

/// Heights are whole numbers, this many to a bell step, so the descent needs no branch.
const FINENESS: i64 = 1024;
const FINENESS_OVER_ROOT_TWO: i64 = 724;

/// Steps have mean 0 and variance 1, are uncorrelated, and never exceed 7.25 in size.
///
/// This is Lévy's construction: the middle of a stretch is the mean of its ends plus a keyed draw.
#[derive(Clone, Copy)]
pub(super) struct Walk {
    key: u64,
    levels: u32,
}

impl Walk {
    pub fn new(key: u64, steps_per_second: f64) -> Walk {
        let steps = (steps_per_second * UNTIED_SECONDS) as u64;
        let levels = (steps.max(1 << 12).ilog2() + 1).min(MOST_LEVELS);
        Walk { key, levels }
    }

    /// The heights before and after one step.
    #[inline]
    pub fn around(&self, step: u64) -> (f64, f64) {
        let (mut before, mut after) = (0i64, 0i64);
        for level in (0..self.levels).rev() {
            let half = step >> level;
            // √(2^level / 2): how far the middle of 2 × 2^level steps strays from its ends' mean.
            let spread = [FINENESS_OVER_ROOT_TWO, FINENESS][level as usize & 1] << (level / 2);
            let draw = Keyed::new(self.key, (half | 1) << level).bell_steps();
            let middle = ((before + after) >> 1) + draw * spread;
            let in_second_half = half & 1 == 1;
            before = std::hint::select_unpredictable(in_second_half, middle, before);
            after = std::hint::select_unpredictable(in_second_half, after, middle);
        }
        let scale = 1.0 / (BELL_STEPS * FINENESS as f64);
        (before as f64 * scale, after as f64 * scale)
    }
}

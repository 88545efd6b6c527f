//! Drawing a cost.

use crate::random::{normal, uniform};
use crate::scenario::{Cost, Distribution};

/// The cost in seconds. `key` says what it is for, so that no other setting redraws it.
#[inline(always)]
pub(super) fn draw(cost: &Cost, batch: usize, key: u64) -> f64 {
    match cost {
        Cost::Exactly(seconds) => seconds.get(),
        Cost::Drawn(Distribution::Uniform([low, high])) => {
            low.get() + (high.get() - low.get()) * uniform(key)
        }
        Cost::Drawn(Distribution::Normal([mean, sd])) => clamped_normal(mean.get(), sd.get(), key),
        Cost::Drawn(Distribution::Lognormal([mean, sd])) => lognormal(mean.get(), sd.get(), key),
        Cost::Drawn(Distribution::Exponential(mean)) => -mean.get() * libm::log(uniform(key)),
        Cost::Drawn(Distribution::ByBatch(costs)) => costs[batch % costs.len()].get(),
    }
}

#[inline(never)]
fn clamped_normal(mean: f64, sd: f64, key: u64) -> f64 {
    (mean + sd * normal(key)).max(0.0)
}

#[inline(never)]
fn lognormal(mean: f64, sd: f64, key: u64) -> f64 {
    if sd == 0.0 {
        return mean;
    }
    let log_variance = libm::log1p((sd / mean) * (sd / mean));
    mean * libm::exp(log_variance.sqrt() * normal(key) - log_variance / 2.0)
}

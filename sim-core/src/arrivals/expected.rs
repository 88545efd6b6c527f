//! How many records to expect, by arithmetic alone.

use super::curve::{Curve, Shape};
use super::pattern::Pattern;
use crate::scenario::Arrivals;
use crate::time::{Micros, NEVER, micros};

/// The mean number of records after `from`, up to and including `to`, without `spikes`. A random
/// rate counts at its mean, and a `from` of 0 includes a trace's records at time 0.
pub fn expected_records(arrivals: &Arrivals, from: Micros, to: Micros) -> f64 {
    let paced = match Pattern::of(arrivals) {
        Pattern::Paced(paced) => paced,
        Pattern::Trace(trace) => {
            let points = trace.map_or(&[][..], |trace| trace);
            let passed = |time| points.partition_point(|point| micros(point.0) <= time);
            let first = if from == 0 { 0 } else { passed(from) };
            let within = points.get(first..passed(to)).unwrap_or_default();
            return within.iter().fold(0.0, |sum, point| sum + point.1 as f64);
        }
    };
    let (mut start, mut expected) = (from, 0.0);
    while start < to.min(NEVER) {
        let piece = paced.piece_from(start, 0);
        let shape = match piece.shape {
            Shape::Random { .. } => Shape::Level {
                rate: piece.mean_rate,
            },
            shape => shape,
        };
        let end = piece.end.min(to);
        expected += Curve::new(start, shape, paced.gate).at(end).position;
        start = end;
    }
    expected * paced.burst as f64
}

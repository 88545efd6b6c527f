//! Names a module's functions so that sorting them by name puts like ones side by side.
//!
//! gzip finds repeats only within the last 32 KB, so the order of the code decides the download's size.

use std::collections::{BTreeSet, HashMap};
use std::fs;

use anyhow::{Context, Result};
use walrus::Module;
use wasmparser::{Parser, Payload};

/// Functions are alike as far as they share runs of this many bytes.
const RUN_BYTES: usize = 6;
/// A run that more functions have is within gzip's reach anywhere.
const COMMON: usize = 60;
/// A function's pull on the next choice falls by e for every so many bytes placed after it.
const FADING_BYTES: f64 = 8000.0;
/// Added to each function's count of runs, so that tiny ones do not win by chance.
const HANDICAP: usize = 30;

fn main() -> Result<()> {
    let file = std::env::args_os().nth(1);
    let file = file.context("usage: order-functions MODULE.wasm")?;
    let bytes = fs::read(&file)?;
    let mut bodies = Vec::new();
    for payload in Parser::new(0).parse_all(&bytes) {
        if let Payload::CodeSectionEntry(body) = payload? {
            bodies.push(body.as_bytes());
        }
    }
    let mut module = Module::from_buffer(&bytes)?;
    let functions: Vec<_> = module.funcs.iter_local().map(|(id, _)| id).collect();
    for (rank, place) in like_after_like(&bodies).into_iter().enumerate() {
        module.funcs.get_mut(functions[place]).name = Some(format!("f{rank:06}"));
    }
    module.emit_wasm_file(&file)
}

/// Greedy: next comes the function that has most in common with those just placed.
fn like_after_like(bodies: &[&[u8]]) -> Vec<usize> {
    let runs = bodies.iter().map(|body| body.windows(RUN_BYTES).collect());
    let runs: Vec<BTreeSet<&[u8]>> = runs.collect();
    let mut holders: HashMap<&[u8], Vec<usize>> = HashMap::new();
    for (function, its_runs) in runs.iter().enumerate() {
        for run in its_runs {
            holders.entry(run).or_default().push(function);
        }
    }

    let mut pull = vec![0.0; bodies.len()];
    let mut left: Vec<usize> = (0..bodies.len()).collect();
    let mut order = Vec::new();
    loop {
        let likeness = |at: usize| pull[left[at]] / (runs[left[at]].len() + HANDICAP) as f64;
        let best = (0..left.len()).max_by(|&a, &b| f64::total_cmp(&likeness(a), &likeness(b)));
        let Some(placed) = best.map(|at| left.swap_remove(at)) else {
            return order;
        };
        order.push(placed);
        let fading = (-(bodies[placed].len() as f64) / FADING_BYTES).exp();
        pull.iter_mut().for_each(|pull| *pull *= fading);
        let sharers = runs[placed].iter().map(|run| &holders[run]);
        for sharers in sharers.filter(|sharers| sharers.len() < COMMON) {
            for &function in sharers {
                pull[function] += 1.0 / sharers.len() as f64;
            }
        }
    }
}

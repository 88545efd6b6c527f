//! Links name presets and carry scenarios, so their runs must never change. These fingerprints only
//! guard against change; other tests say what is right. Add a line for a new preset, and alter one
//! only to correct a wrong result.

use sim_core::presets;
use sim_core::scenario::Scenario;

use crate::runs::batches;

const FINGERPRINTS: &str = include_str!("released.txt");

/// FNV-1a over the whole numbers of every batch.
fn fingerprint(scenario: &Scenario) -> u64 {
    let numbers = batches(scenario).into_iter().flat_map(|batch| {
        [
            batch.time,
            batch.start,
            batch.end,
            batch.records,
            batch.source_lag,
        ]
    });
    numbers.fold(0xcbf2_9ce4_8422_2325, |hash, number| {
        (hash ^ number).wrapping_mul(0x100_0000_01b3)
    })
}

#[test]
fn released_runs_never_change() {
    let every_field = Scenario::from_json(include_str!("every-field.json")).unwrap();
    let presets = presets::all()
        .into_iter()
        .map(|preset| (presets::load(&preset.id).unwrap(), preset.id));
    let runs = presets.chain([(every_field, "every-field.json".into())]);
    let found: String = runs
        .map(|(scenario, name)| format!("{:016x} {name}\n", fingerprint(&scenario)))
        .collect();
    assert!(found == FINGERPRINTS, "released.txt differs from:\n{found}");
}

//! Randomly damaged links and scenarios are refused with a cause or read as sound ones, and
//! never panic.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use sim_core::link;
use sim_core::scenario::Scenario;

use crate::links::link_holding;

const EVERY_FIELD: &str = include_str!("every-field.json");

fn sound() -> Scenario {
    Scenario::from_json(EVERY_FIELD).unwrap()
}

#[derive(Clone, Debug)]
enum Edit {
    Replace(u8),
    Insert(u8),
    Remove,
    CutOff,
}

fn edits() -> impl Strategy<Value = Vec<(Index, Edit)>> {
    let byte = || prop_oneof![any::<u8>(), select(&b"0123456789-.e\"[]{},:%&=#_A "[..])];
    let edit = prop_oneof![
        4 => byte().prop_map(Edit::Replace),
        4 => byte().prop_map(Edit::Insert),
        4 => Just(Edit::Remove),
        1 => Just(Edit::CutOff),
    ];
    vec((any::<Index>(), edit), 1..4)
}

fn edited(text: &str, edits: &[(Index, Edit)]) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for (place, edit) in edits {
        let place = place.index(bytes.len());
        match *edit {
            Edit::Replace(byte) => bytes[place] = byte,
            Edit::Insert(byte) => bytes.insert(place, byte),
            Edit::Remove if bytes.len() > 1 => drop(bytes.remove(place)),
            Edit::Remove | Edit::CutOff => bytes.truncate(place + 1),
        }
    }
    bytes
}

/// The dotted path of everything inside `value`.
fn paths(value: &Value) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(fields) => fields.iter().map(|(key, v)| (key.clone(), v)).collect(),
        Value::Array(items) => (0..).map(|i: u32| i.to_string()).zip(items).collect(),
        _ => Vec::new(),
    };
    let with_descendants = |(key, child): (String, &Value)| {
        let inner = paths(child).into_iter().map(|rest| format!("{key}.{rest}"));
        inner.chain([key.clone()]).collect::<Vec<_>>()
    };
    children.into_iter().flat_map(with_descendants).collect()
}

fn changes() -> impl Strategy<Value = Vec<(String, Value)>> {
    let Value::Array(odd) = json!([
        null, true, "", "read", "none", "ssp", "structured", "trace", "onOff", "receiver", "<b>",
        0, -0.0, -1, 1, 0.5, 0.001, 1e-300, 10_000, 1e8, 1e9, 1e12, 1e308, u64::MAX, i64::MIN,
        [], {}, [[]], [0, 0], [2, 1], [[0, 0]], ["sum"], {"uniform": [2, 1]}, {"byBatch": []},
        {"steps": [[1, 0]]}, {"": 1}, {"jobs.9": 1}, {"bi.x.y": null},
    ]) else {
        unreachable!()
    };
    let value = prop_oneof![4 => select(odd), 1 => any::<f64>().prop_map(Value::from)];
    vec((select(paths(&sound().to_value())), value), 1..4)
}

#[track_caller]
fn assert_sound_or_explained(result: Result<Scenario, impl ToString>) {
    match result {
        Ok(scenario) => {
            let copy = link::read(&link::write(&scenario)).unwrap();
            assert_eq!(copy, scenario.spelled_out());
        }
        Err(error) => {
            let message = error.to_string();
            assert!((10..2_000).contains(&message.len()), "{message}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2_000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn damaged_json(edits in edits()) {
        let bytes = edited(EVERY_FIELD, &edits);
        assert_sound_or_explained(Scenario::from_json(&String::from_utf8_lossy(&bytes)));
        assert_sound_or_explained(link::read(&link_holding(&bytes)));
    }

    #[test]
    fn damaged_values(changes in changes()) {
        let mut document = sound().to_value();
        for (path, value) in changes {
            if let Some(field) = document.pointer_mut(&format!("/{}", path.replace('.', "/"))) {
                *field = value;
            }
        }
        assert_sound_or_explained(Scenario::from_json(&document.to_string()));
    }

    #[test]
    fn damaged_packed_links(edits in edits()) {
        let bytes = edited(&link::write(&sound()), &edits);
        assert_sound_or_explained(link::read(&String::from_utf8_lossy(&bytes)));
    }

    #[test]
    fn damaged_typed_links(edits in edits()) {
        let typed = "https://example.org/#scenario=nfc&bi=4&name=%C3%A9&jobs.0.stages.1.fixed={%22uniform%22:[1,2]}";
        let bytes = edited(typed, &edits);
        assert_sound_or_explained(link::read(&String::from_utf8_lossy(&bytes)));
    }

    #[test]
    fn odd_values_typed_into_a_link(changes in changes()) {
        let pairs = changes.iter().map(|(path, value)| format!("&{path}={value}"));
        let link = link::write(&sound()) + &pairs.collect::<String>();
        assert_sound_or_explained(link::read(&link));
    }
}

#[test]
fn endless_nesting_is_refused() {
    let nested = format!("{{\"flow\":{{\"nodes\":{}", "[".repeat(100_000));
    assert!(Scenario::from_json(&nested).is_err());
    assert!(link::read(&link_holding(nested.as_bytes())).is_err());
    assert!(link::read(&format!("#flow{}=1", ".a".repeat(100_000))).is_err());
}

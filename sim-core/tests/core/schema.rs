//! The committed JSON Schema is the one that the Rust types give, and leaves nothing unbounded.

use serde_json::Value;
use sim_core::scenario::Scenario;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/scenario.schema.json");

fn generated() -> Value {
    schemars::schema_for!(Scenario).to_value()
}

#[test]
fn the_committed_schema_is_current() {
    let text = format!("{:#}\n", generated());
    if std::env::var_os("UPDATE_SCHEMA").is_some() {
        std::fs::write(FILE, &text).unwrap();
    }
    let committed = std::fs::read_to_string(FILE).unwrap();
    assert!(
        committed.lines().eq(text.lines()),
        "docs/scenario.schema.json is stale: run `UPDATE_SCHEMA=1 cargo test -p sim-core schema`"
    );
}

/// Every subschema that allows `kind`, with its place.
fn of_type(schema: &Value, kind: &str, place: String) -> Vec<(String, Value)> {
    let children: Vec<(String, &Value)> = match schema {
        Value::Object(fields) => fields.iter().map(|(key, v)| (key.clone(), v)).collect(),
        Value::Array(items) => (0..).map(|i: u32| i.to_string()).zip(items).collect(),
        _ => Vec::new(),
    };
    let mut found: Vec<_> = children
        .into_iter()
        .flat_map(|(key, child)| of_type(child, kind, format!("{place}/{key}")))
        .collect();
    let types = &schema["type"];
    if types == kind
        || types
            .as_array()
            .is_some_and(|all| all.contains(&kind.into()))
    {
        found.push((place, schema.clone()));
    }
    found
}

#[test]
fn every_number_and_list_has_a_range() {
    for (kind, least, most) in [
        ("number", "minimum", "maximum"),
        ("integer", "minimum", "maximum"),
        ("array", "minItems", "maxItems"),
    ] {
        let found = of_type(&generated(), kind, "#".into());
        assert!(!found.is_empty(), "no {kind} was found");
        for (place, schema) in found {
            assert!(schema[least].is_number(), "{place} has no {least}");
            assert!(schema[most].is_number(), "{place} has no {most}");
        }
    }
}

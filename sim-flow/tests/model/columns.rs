//! Columns are carried through a flow.

use serde_json::{Value, json};
use sim_flow::FlowRule::*;
use sim_flow::{Flow, check};

use crate::flows::*;

fn through(kind: &str, params: Value) -> Flow {
    line(&[file(), ("it", kind, params), show()])
}

#[test]
fn each_node_says_what_leaves_it() {
    assert_eq!(outgoing(&word_count(), "counts"), "word:text count:integer");
    assert!(
        outgoing(&training(), "model").ends_with("at:timestamp features:vector cluster:integer")
    );
    assert_eq!(
        outgoing(&windows(), "counts"),
        "windowStart:timestamp windowEnd:timestamp zone:text count:integer"
    );
    assert_eq!(
        outgoing(&join(file(), show()), "join"),
        "zone:text fare:number riders:integer at:timestamp borough:text"
    );
    let params = json!({"count": false, "sum": ["riders"], "average": ["riders"], "max": ["at"]});
    assert_eq!(
        outgoing(&through("GroupAggregate", params), "it"),
        "sum_riders:integer avg_riders:number max_at:timestamp"
    );
}

#[test]
fn a_node_with_a_problem_still_offers_its_pickers_the_columns() {
    let checked = check(&through("Select", json!({})));
    assert_eq!(checked.nodes[1].incoming.as_ref().unwrap().len(), 4);
    assert_eq!(
        (&checked.nodes[1].outgoing, checked.problems.len()),
        (&None, 1)
    );
}

#[test]
fn expressions_are_typed() {
    for (operation, value, kind) in [
        ("add", "1", "integer"),
        ("add", "1.5", "number"),
        ("divide", "2", "number"),
    ] {
        let flow = through(
            "DeriveColumn",
            json!({"column": "riders", "operation": operation, "value": value}),
        );
        assert!(outgoing(&flow, "it").ends_with(&format!("derived:{kind}")));
    }
    let flow = through("DeriveColumn", json!({"column": "fare", "other": "zone"}));
    fails(&flow, "it", ColumnType, "\"zone\" is text");
    let flow = through("Filter", json!({"column": "fare", "test": "contains"}));
    fails(&flow, "it", ColumnType, "is number, not text");
    for (column, value) in [
        ("fare", "cheap"),
        ("fare", "NaN"),
        ("fare", "1e999"),
        ("at", "2024-02-30"),
    ] {
        fails(
            &through("Filter", json!({"column": column, "value": value})),
            "it",
            Parameter,
            "does not suit",
        );
    }
}

#[test]
fn names_stay_distinct_to_spark() {
    let renamed = |name| through("RenameColumn", json!({"column": "fare", "name": name}));
    fails(&renamed("zone"), "it", ColumnName, "Two columns");
    fails(&renamed("ZONE"), "it", ColumnName, "ignores case");
    fails(&renamed(""), "it", ColumnName, "no name");
    passes(&renamed("Fare"));
    let dotted = set(training(), "clusters", "name", json!("a.b"));
    fails(&dotted, "clusters", ColumnName, "without dots");
    let counted = set(training(), "clusters", "name", json!("Count"));
    fails(&counted, "clusters", ColumnName, "while it trains");
}

#[test]
fn a_join_is_unambiguous() {
    let with = |columns| set(join(file(), show()), "zones", "columns", schema(columns));
    fails(
        &with("zone:text Fare:number"),
        "join",
        ColumnName,
        "ambiguous",
    );
    fails(
        &with("zone:integer"),
        "join",
        ColumnType,
        "text on the left, but integer on the right",
    );
    fails(&with("area:text"), "sides", UnknownColumn, "RenameColumn");
}

#[test]
fn only_parquet_holds_a_vector() {
    let flow = plus(
        training(),
        ("save", "WriteFile", json!({})),
        "model>save save>run",
    );
    fails(&flow, "save", ColumnType, "vector \"features\"");
    passes(&set(flow, "save", "format", json!("parquet")));
}

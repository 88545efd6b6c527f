//! Keeping the rows that pass a test.

use crate::check::look_up;
use crate::column::FlowColumnType::{Integer, Number, Text, Timestamp};
use crate::column::{PLAIN, Types};
use crate::component::{FlowCategory, FlowComponent, cost};
use crate::java::{chain, col, constant};
use crate::param::FlowParam;
use crate::problem::Fault;
use crate::step::Step;

const ORDERED: Types = &[Text, Integer, Number, Timestamp];

/// Name, label, the types that it suits, and Column's method.
const WITH_VALUE: [(&str, &str, Types, &str); 8] = [
    ("equals", "equals", PLAIN, "equalTo"),
    ("differs", "differs from", PLAIN, "notEqual"),
    ("less", "is less than", ORDERED, "lt"),
    ("atMost", "is at most", ORDERED, "leq"),
    ("greater", "is greater than", ORDERED, "gt"),
    ("atLeast", "is at least", ORDERED, "geq"),
    ("contains", "contains", &[Text], "contains"),
    ("startsWith", "starts with", &[Text], "startsWith"),
];

pub fn all() -> Vec<FlowComponent> {
    let mut tests = WITH_VALUE.map(|(name, label, ..)| (name, label)).to_vec();
    tests.extend([("present", "has a value"), ("missing", "has no value")]);
    vec![FlowComponent {
        kind: "Filter",
        title: "Filter rows",
        help: "Keeps the rows that pass a test. A row with no value fails every comparison.",
        params: vec![
            FlowParam::column("column", "Column", PLAIN),
            FlowParam::choice("test", "Test", &tests),
            FlowParam::text("value", "Value", "")
                .help("Read as the column's type. A time is written 2024-01-31T12:00:00Z.")
                .when("test", &WITH_VALUE.map(|(name, ..)| name)),
        ],
        cost: cost(0.0, 0.2).passing(0.5),
        rule: |step| condition(step).map(|_| step.input().clone()),
        verb: "filter",
        java: |step, _| {
            let condition = condition(step).unwrap_or_default();
            chain("return rows", &[format!("filter({condition})")])
        },
        ..FlowComponent::of(FlowCategory::Transformation)
    }]
}

fn condition(step: &Step) -> Result<String, Fault> {
    let (column, test) = (step.column("column"), step.text("test"));
    let call = match WITH_VALUE.iter().find(|(name, ..)| *name == test) {
        Some((.., types, method)) => {
            look_up(&column.name, types, step.input()).map_err(|fault| fault.at("column"))?;
            let (value, _) = constant(&step.text("value"), column.kind)?;
            format!("{method}({value})")
        }
        None if test == "present" => "isNotNull()".into(),
        None => "isNull()".into(),
    };
    Ok(format!("{}.{call}", col(&column.name)))
}

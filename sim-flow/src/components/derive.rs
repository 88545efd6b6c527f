//! Working out a column from others.

use crate::check::look_up;
use crate::column::FlowColumnType::{self, Boolean, Integer, Number, Text, Timestamp};
use crate::column::{FlowColumn, NUMERIC, PLAIN, Types};
use crate::component::{FlowCategory, FlowComponent, cost};
use crate::java::{call, chain, col, constant, literal};
use crate::param::FlowParam;
use crate::problem::Fault;
use crate::step::Step;

/// Name, label, the types that it takes, the type that it gives (or else the wider of those it
/// took), and its Java. Spark 4 stops a job at an overflow, a division by zero or a bad cast; the
/// `try_` functions give no value instead.
type Operation = (
    &'static str,
    &'static str,
    Types,
    Option<FlowColumnType>,
    &'static str,
);

#[rustfmt::skip]
const OF_TWO: [Operation; 6] = [
    ("add", "plus", NUMERIC, None, "try_add"),
    ("subtract", "minus", NUMERIC, None, "try_subtract"),
    ("multiply", "times", NUMERIC, None, "try_multiply"),
    ("divide", "divided by", NUMERIC, Some(Number), "try_divide"),
    ("remainder", "remainder after dividing by", NUMERIC, None, "try_mod"),
    ("concat", "followed by", &[Text], None, "concat"),
];

#[rustfmt::skip]
const OF_ONE: [Operation; 9] = [
    ("round", "rounded", &[Number], None, "round"),
    ("upper", "in upper case", &[Text], None, "upper"),
    ("lower", "in lower case", &[Text], None, "lower"),
    ("length", "its length", &[Text], Some(Integer), "length"),
    ("hour", "its hour of the day", &[Timestamp], Some(Integer), "hour"),
    ("toText", "as text", PLAIN, Some(Text), r#".cast("string")"#),
    ("toInteger", "as an integer", PLAIN, Some(Integer), r#".try_cast("long")"#),
    ("toNumber", "as a number", &[Text, Integer, Number, Boolean], Some(Number), r#".try_cast("double")"#),
    ("toTimestamp", "as a timestamp", &[Text, Integer, Number], Some(Timestamp), r#".try_cast("timestamp")"#),
];

pub fn all() -> Vec<FlowComponent> {
    let operations = OF_TWO.iter().chain(&OF_ONE);
    let operations: Vec<_> = operations.map(|&(name, label, ..)| (name, label)).collect();
    let of_two = OF_TWO.map(|(name, ..)| name);
    vec![FlowComponent {
        kind: "DeriveColumn",
        title: "Derive a column",
        help: "Works out a column from others. What cannot be worked out is left empty.",
        params: vec![
            FlowParam::text("name", "Name", "derived")
                .help("A column that has this name already is replaced."),
            FlowParam::column("column", "Column", PLAIN),
            FlowParam::choice("operation", "Operation", &operations),
            FlowParam::column("other", "Another column", &[Text, Integer, Number])
                .optional()
                .when("operation", &of_two),
            FlowParam::text("value", "Or a value", "")
                .help("Used if no other column is picked.")
                .when("operation", &of_two),
        ],
        cost: cost(0.0, 0.3),
        rule: |step| {
            let (_, kind) = expression(step)?;
            let (input, column) = (step.input(), FlowColumn::new(step.text("name"), kind));
            Ok(match input.find(&column.name) {
                Some(_) => input.replacing(&column.name, &column),
                None => input.plus(column),
            })
        },
        verb: "derive",
        java: |step, _| {
            let value = expression(step).map(|(java, _)| java).unwrap_or_default();
            let name = literal(&step.text("name"));
            chain("return rows", &[call("withColumn", [name, value])])
        },
        ..FlowComponent::of(FlowCategory::Transformation)
    }]
}

fn expression(step: &Step) -> Result<(String, FlowColumnType), Fault> {
    let (first, name) = (step.column("column"), step.text("operation"));
    let of_one = OF_ONE.iter().find(|operation| operation.0 == name);
    let of_two = OF_TWO.iter().find(|operation| operation.0 == name);
    let &(_, _, takes, gives, java) = of_one.or(of_two).unwrap_or(&OF_TWO[0]);
    let operand = |column: &FlowColumn, param| {
        look_up(&column.name, takes, step.input()).map_err(|fault| fault.at(param))?;
        Ok::<_, Fault>(col(&column.name))
    };
    let left = operand(&first, "column")?;
    if of_one.is_some() {
        let java = if java.starts_with('.') {
            left + java
        } else {
            format!("{java}({left})")
        };
        return Ok((java, gives.unwrap_or(first.kind)));
    }
    let (right, second) = match step.columns("other").first() {
        Some(other) => (operand(other, "other")?, other.kind),
        None => {
            let (value, kind) = constant(&step.text("value"), first.kind)?;
            (format!("lit({value})"), kind)
        }
    };
    let wider = if second == Number { Number } else { first.kind };
    Ok((format!("{java}({left}, {right})"), gives.unwrap_or(wider)))
}

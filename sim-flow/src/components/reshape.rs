//! Keeping, renaming and splitting columns.

use crate::column::{ANY, FlowColumn, FlowColumnType};
use crate::component::{FlowCategory, FlowComponent, cost};
use crate::java::{call, chain, col, cols, literal};
use crate::param::FlowParam;
use crate::problem::Fault;
use crate::step::{Step, Table};

pub fn all() -> Vec<FlowComponent> {
    vec![select(), rename(), split_words()]
}

fn select() -> FlowComponent {
    FlowComponent {
        kind: "Select",
        title: "Select columns",
        help: "Keeps some columns and drops the rest.",
        params: vec![FlowParam::columns("columns", "Columns to keep", ANY)],
        cost: cost(0.0, 0.1),
        rule: |step| Ok(step.input().with(step.columns("columns"))),
        verb: "select",
        java: |step, _| {
            chain(
                "return rows",
                &[call("select", cols(&step.columns("columns")))],
            )
        },
        ..FlowComponent::of(FlowCategory::Transformation)
    }
}

fn rename() -> FlowComponent {
    FlowComponent {
        kind: "RenameColumn",
        title: "Rename a column",
        help: "Gives a column another name.",
        params: vec![
            FlowParam::column("column", "Column", ANY),
            FlowParam::text("name", "New name", "renamed"),
        ],
        rule: renamed,
        verb: "rename",
        java: |step, _| chain("return rows", &[renaming(step)]),
        ..FlowComponent::of(FlowCategory::Transformation)
    }
}

fn split_words() -> FlowComponent {
    FlowComponent {
        kind: "SplitWords",
        title: "Split into words",
        help: "Makes a row of each word in a column of text, keeping the other columns.",
        params: vec![
            FlowParam::column("column", "Text", &[FlowColumnType::Text]).starting_as("line"),
            FlowParam::text("name", "Name of the word column", "word"),
        ],
        cost: cost(2.0, 5.0).passing(10.0),
        rule: renamed,
        verb: "split",
        java: |step, _| {
            let (text, word) = (step.text("column"), step.text("name"));
            let words = format!(r#"explode(split({}, "\\s+"))"#, col(&text));
            let calls = [
                format!("withColumn({}, {words})", literal(&text)),
                renaming(step),
                format!(r#"filter({}.notEqual(""))"#, col(&word)),
            ];
            chain("return rows", &calls)
        },
        ..FlowComponent::of(FlowCategory::Transformation)
    }
}

fn renamed(step: &Step) -> Result<Table, Fault> {
    let old = step.column("column");
    let new = FlowColumn::new(step.text("name"), old.kind);
    Ok(step.input().replacing(&old.name, &new))
}

fn renaming(step: &Step) -> String {
    let names = ["column", "name"].map(|param| literal(&step.text(param)));
    call("withColumnRenamed", names)
}

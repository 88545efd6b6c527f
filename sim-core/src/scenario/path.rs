//! Dotted paths, such as `jobs.0.stages.1.fixed`, as events, links and `--set` use them.

use serde_json::{Map, Value, json};

use super::{Overheads, Problem};

/// Deeper than any field, and shallow enough to keep the recursion over a document small.
const MAX_DEPTH: usize = 16;

/// Reads the right side of `path=value`: JSON if it is JSON, and otherwise a number or plain text.
pub fn typed_value(text: &str) -> Value {
    let number = || {
        text.trim()
            .parse()
            .ok()
            .and_then(serde_json::Number::from_f64)
    };
    serde_json::from_str(text)
        .unwrap_or_else(|_| number().map_or_else(|| text.into(), Value::Number))
}

pub fn value_at<'a>(document: &'a Value, path: &str) -> Option<&'a Value> {
    path.split('.')
        .try_fold(document, |value, part| match value {
            Value::Array(items) => items.get(part.parse::<usize>().ok()?),
            _ => value.get(part),
        })
}

/// Sets a field of a scenario's JSON, making the objects on the way. `null` removes it.
pub(super) fn set(document: &mut Value, path: &str, value: Value) -> Result<(), Problem> {
    let parts: Vec<&str> = path.split('.').collect();
    if parts.len() > MAX_DEPTH || parts.contains(&"") {
        let cause =
            format!("\"{path}\" is not a field; expected a dotted path such as workers.count");
        return Err(Problem::new("", cause));
    }
    // Changing one of Spark's overheads must leave the others as they were.
    let measured = matches!(document["engine"].as_str(), Some("dstream" | "structured"));
    if matches!(parts[..], ["overhead", _]) && measured && document["overhead"].is_null() {
        document["overhead"] = json!(Overheads::MEASURED);
    }
    // `name=2024` is a name, though it reads as a number.
    let value = match (parts.last(), &value) {
        (Some(&("name" | "id")), Value::Number(_) | Value::Bool(_)) => value.to_string().into(),
        _ => value,
    };
    set_within(document, &parts, value).map_err(|cause| Problem::new(path, cause))
}

fn set_within(holder: &mut Value, parts: &[&str], value: Value) -> Result<(), String> {
    let Some((&part, rest)) = parts.split_first() else {
        *holder = value;
        return Ok(());
    };
    match holder {
        Value::Array(items) => {
            let length = items.len();
            let item = part
                .parse()
                .ok()
                .and_then(|place: usize| items.get_mut(place));
            let missing =
                || format!("the list has no item {part}; it has {length}, counted from 0");
            set_within(item.ok_or_else(missing)?, rest, value)
        }
        Value::Object(fields)
            if value.is_null() && rest.is_empty() && fields.contains_key(part) =>
        {
            fields.shift_remove(part);
            Ok(())
        }
        Value::Object(fields) if value.is_null() && !fields.contains_key(part) => Ok(()),
        Value::Object(fields) => set_within(fields.entry(part).or_insert(Value::Null), rest, value),
        _ => {
            *holder = Value::Object(Map::new());
            set_within(holder, parts, value)
        }
    }
}

//! From one new value to all the changes that keep the scenario sound.
//!
//! A rate or a cost is always set whole, so that an event which holds one still applies after an
//! earlier setting has taken another form.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Changes, arrivals, costs};
use crate::scenario::{Cost, Scenario, value_at};

const RATE: &str = "arrivals.rate";

/// The changes for a choice from a menu.
pub(super) fn choose(settings: &Scenario, path: &str, choice: &str) -> Changes {
    let value = match path {
        "arrivals.kind" => return arrivals::change_kind(settings, choice),
        RATE => arrivals::reshaped(settings, choice),
        _ if whole_field(path) == path && is_cost(path) => {
            let document = settings.to_value();
            let cost = value_at(&document, path).and_then(|cost| Cost::deserialize(cost).ok());
            // Only an empty batch's cost can be absent; the others are left out when they are 0.
            let cost = cost.or_else(|| (!path.ends_with("emptyCost")).then(Cost::default));
            costs::reshaped(cost.as_ref(), choice)
        }
        _ => json!(choice),
    };
    vec![(path.into(), value)]
}

/// The changes for a value that was typed or dragged.
pub(super) fn set(settings: &Scenario, path: &str, value: Value) -> Changes {
    let field = whole_field(path);
    let value = match path {
        "arrivals.cv" => return arrivals::change_variability(&settings.arrivals, value),
        RATE => value
            .as_f64()
            .and_then(|level| arrivals::scaled(&settings.arrivals, level))
            .unwrap_or(value),
        _ if field != path => {
            match with_part(settings, field, &path[field.len()..], value.clone()) {
                Some(whole) => return vec![(field.into(), whole)],
                None => value,
            }
        }
        _ => value,
    };
    vec![(path.into(), value)]
}

/// The rate or cost that `path` leads into, or else `path` itself.
pub(super) fn whole_field(path: &str) -> &str {
    let mut ends = path.match_indices('.').map(|(end, _)| &path[..end]);
    ends.find(|&start| start == RATE || is_cost(start))
        .unwrap_or(path)
}

fn is_cost(path: &str) -> bool {
    let last = path.rsplit('.').next();
    last.is_some_and(|last| costs::FIELDS.contains(&last))
}

/// The field with one part replaced. An end of a range pushes the other end ahead of it.
fn with_part(settings: &Scenario, field: &str, part: &str, value: Value) -> Option<Value> {
    let mut whole = value_at(&settings.to_value(), field)?.clone();
    let pointer = part.replace('.', "/");
    *whole.pointer_mut(&pointer)? = value.clone();
    for ends in [["/uniform/0", "/uniform/1"], ["/random/min", "/random/max"]] {
        if let [Some(low), Some(high)] = ends.map(|end| whole.pointer(end)?.as_f64())
            && low > high
        {
            for end in ends {
                *whole.pointer_mut(end)? = value.clone();
            }
        }
    }
    Some(whole)
}

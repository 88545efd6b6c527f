//! Events as the page lists, makes and removes them.

use serde::Serialize;
use serde_json::{Map, Value};

use super::{Changes, Group, Input, mend, text};
use crate::scenario::bounded::Seconds;
use crate::scenario::{Event, Problem, Scenario};
use crate::time::{micros, seconds};
use crate::wording::clock;

/// The page's events fall on whole milliseconds, which keeps links short and readable.
const GRAIN_MICROS: u64 = 1_000;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct EventLine {
    /// Its place in the scenario's list.
    pub index: usize,
    pub at: f64,
    pub when: String,
    pub what: String,
}

pub(super) fn lines(scenario: &Scenario, groups: &[Group]) -> Vec<EventLine> {
    let line = |(index, event): (usize, &Event)| {
        let changes = event.set.iter();
        let changes = changes.map(|(path, value)| wording(groups, path, value));
        EventLine {
            index,
            at: event.at.get(),
            when: when(event),
            what: changes.collect::<Vec<_>>().join(", "),
        }
    };
    let mut lines: Vec<_> = scenario.events.iter().enumerate().map(line).collect();
    lines.sort_by(|a, b| a.at.total_cmp(&b.at));
    lines
}

fn when(event: &Event) -> String {
    let at = event.at.get();
    clock(at, if at.fract() == 0.0 { 1.0 } else { 0.1 })
}

/// A change in the words of its control, where it has one.
fn wording(groups: &[Group], path: &str, value: &Value) -> String {
    let mut controls = groups.iter().flat_map(|group| &group.controls);
    let control = controls.find(|control| control.path == path);
    let name = control.map_or(path, |control| &control.name);
    match (value, control.map(|control| &control.input)) {
        (Value::Number(_), Some(Input::Number { unit, .. })) if !unit.is_empty() => {
            format!("{name} → {value} {unit}")
        }
        (Value::Null, _) => format!("{name} → its default"),
        (Value::String(word), _) => format!("{name} → {word}"),
        _ => format!("{name} → {}", text::one_line(value)),
    }
}

/// The events after `time` (or all of them), earliest first.
pub(super) fn after(scenario: &Scenario, time: Option<f64>) -> Vec<&Event> {
    let is_later = |event: &&Event| time.is_none_or(|time| event.at.get() > time);
    let mut later: Vec<_> = scenario.events.iter().filter(is_later).collect();
    later.sort_by_key(|event| micros(event.at.get()));
    later
}

pub(super) fn next_change(later: &[&Event], path: &str) -> Option<String> {
    let field = mend::whole_field(path);
    let touches = |key: &String| is_within(key, field) || is_within(field, key);
    let event = later.iter().find(|event| event.set.keys().any(touches))?;
    Some(format!("An event changes this at {}.", when(event)))
}

/// Down, so that the event has already applied at the time it was made.
pub(super) fn rounded(time: f64) -> f64 {
    seconds(micros(time) / GRAIN_MICROS * GRAIN_MICROS)
}

/// Joins the event at that very time, if there is one.
pub(super) fn add(scenario: &Scenario, time: f64, changes: Changes) -> Result<Scenario, Problem> {
    let mut edited = scenario.clone();
    let events = &mut edited.events.0;
    let at = Seconds::clamped(time);
    let place = events.iter().rposition(|event| event.at == at);
    let place = place.unwrap_or_else(|| {
        let place = events.iter().take_while(|event| event.at < at).count();
        let set = Map::new();
        events.insert(place, Event { at, set });
        place
    });
    let set = &mut events[place].set;
    for (path, value) in changes {
        set.retain(|key, _| !is_within(key, &path));
        set.insert(path, value);
    }
    edited.with_changes(&[])
}

pub(super) fn remove(scenario: &Scenario, index: usize) -> Result<Scenario, Problem> {
    if index >= scenario.events.len() {
        return Err(Problem::new("events", format!("has no item {index}")));
    }
    let mut edited = scenario.clone();
    edited.events.0.remove(index);
    edited.with_changes(&[])
}

/// Keeps events pointing at the same jobs or stages when item `removed` leaves the list at `list`.
pub(super) fn close_gap(scenario: &mut Scenario, list: &str, removed: usize) {
    let moved = |path: String| {
        let Some(rest) = path.strip_prefix(list).and_then(|r| r.strip_prefix('.')) else {
            return Some(path);
        };
        let (place, tail) = rest.split_at(rest.find('.').unwrap_or(rest.len()));
        match place.parse::<usize>() {
            Ok(place) if place == removed => None,
            Ok(place) if place > removed => Some(format!("{list}.{}{tail}", place - 1)),
            _ => Some(path),
        }
    };
    scenario.events.0.retain_mut(|event| {
        let set = std::mem::take(&mut event.set).into_iter();
        event.set = set
            .filter_map(|(path, value)| Some((moved(path)?, value)))
            .collect();
        !event.set.is_empty()
    });
}

fn is_within(path: &str, holder: &str) -> bool {
    let rest = path.strip_prefix(holder);
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

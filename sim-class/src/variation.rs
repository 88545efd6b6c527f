//! A student's own figures: the same run, in slower or faster time.
//!
//! Every time and cost is multiplied by one factor and every rate is divided by it. Batches keep
//! their records and the load stays as it was, so a task is as solvable as the original, while
//! each interval, rate and latency in it differs.
//! Only random arrivals may fall otherwise.

use serde_json::{Value, json};
use sim_core::scenario::{EngineKind, Problem, Scenario};
use unicode_normalization::UnicodeNormalization;

use crate::goal::figure::find_measure;
use crate::goal::{Condition, Goal};

/// Which factor a name gets is part of every link handed in, so these are fixed for good.
const TWENTIETHS: std::ops::RangeInclusive<u32> = 10..=40;
const ORIGINAL: u32 = 20;

/// All that lies within these fields is a time.
const HOLD_TIMES: [&str; 5] = ["fixed", "driverCost", "emptyCost", "window", "overhead"];
#[rustfmt::skip]
const TIMES: [&str; 17] = [
    "duration", "bi", "startUp", "on", "off", "period", "hold", "perRecord", "perStateEntry",
    "blockInterval", "savedAllowance", "retention", "keepFor", "at", "for", "interval", "derived",
];
const CAPS: [&str; 3] = ["maxRate", "initialRate", "minRate"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Variation {
    twentieths: u32,
}

/// What two spellings of one name have in common: no case, spacing or Unicode form.
pub fn identity(name: &str) -> String {
    // By way of upper case, which makes ß and ss, or σ and ς, the same.
    let folded = name.nfkc().flat_map(char::to_uppercase);
    let folded = folded.flat_map(char::to_lowercase).nfkc();
    let invisible = |c: char| matches!(c, '\u{200b}'..='\u{200f}' | '\u{feff}');
    folded
        .filter(|&c| !c.is_whitespace() && !invisible(c))
        .collect()
}

impl Variation {
    pub const NONE: Self = Self {
        twentieths: ORIGINAL,
    };

    /// An empty name gives the original.
    pub fn of(name: &str) -> Self {
        let identity = identity(name);
        if identity.is_empty() {
            return Self::NONE;
        }
        // FNV-1a, since the standard hasher may change between releases.
        let hash = identity.bytes().fold(0x811c_9dc5_u32, |hash, byte| {
            (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
        });
        let all: Vec<_> = Self::all().collect();
        all[hash as usize % all.len()]
    }

    /// Every variation that a name can give.
    pub fn all() -> impl Iterator<Item = Self> {
        let varied = TWENTIETHS.filter(|&twentieths| twentieths != ORIGINAL);
        varied.map(|twentieths| Self { twentieths })
    }

    pub fn factor(self) -> f64 {
        f64::from(self.twentieths) / f64::from(ORIGINAL)
    }

    pub fn seconds(self, seconds: f64) -> f64 {
        without_noise(seconds * self.factor())
    }

    /// Rounded down, so that a stream that just kept up still does.
    pub fn rate(self, rate: f64) -> f64 {
        self.divided(rate, f64::floor)
    }

    /// To four digits, or to a whole number if that is more.
    fn divided(self, rate: f64, round: fn(f64) -> f64) -> f64 {
        if self == Self::NONE {
            return rate;
        }
        let rate = rate / self.factor();
        let mut scale = 1.0;
        while rate * scale < 1000.0 && scale < 1e15 {
            scale *= 10.0;
        }
        round(without_noise(rate * scale)) / scale
    }

    /// Fails if a varied figure leaves the format's range.
    pub fn scenario(self, scenario: &Scenario) -> Result<Scenario, Problem> {
        if self == Self::NONE {
            return Ok(scenario.clone());
        }
        let mut document = scenario.spelled_out().to_value();
        // Times and rates left to their defaults must vary with the rest.
        if scenario.engine == EngineKind::Dstream {
            document["source"]["blockInterval"] = json!(scenario.source.block_interval);
        }
        if let Some(backpressure) = &scenario.source.backpressure {
            document["source"]["backpressure"]["minRate"] = json!(backpressure.min_rate);
        }
        if let Some(policy) = &scenario.dynamic_allocation {
            document["dynamicAllocation"]["interval"] = json!(policy.interval);
        }
        Scenario::from_value(self.value("", &document))
    }

    pub fn goal(self, goal: &Goal) -> Goal {
        let mut goal = goal.clone();
        for condition in &mut goal.0 {
            if let Condition::AtMost { of, limit } | Condition::AtLeast { of, limit } = condition {
                *limit = match find_measure(of) {
                    Some(measure) if measure.unit == "s" => self.seconds(*limit),
                    Some(_) => *limit,
                    None => self.number(of, *limit).unwrap_or(*limit),
                };
            }
        }
        goal
    }

    /// The value of the field at a dotted path, varied.
    pub fn value(self, path: &str, value: &Value) -> Value {
        let within = |part: &str, value| self.value(&format!("{path}.{part}"), value);
        match value {
            _ if path.trim_start_matches('.') == "flow" => value.clone(),
            Value::Object(fields) => fields
                .iter()
                .map(|(key, value)| (key.clone(), within(key, value)))
                .collect(),
            Value::Array(items) => (items.iter().enumerate())
                .map(|(place, value)| within(&place.to_string(), value))
                .collect(),
            _ => (value.as_f64())
                .and_then(|number| self.number(path, number))
                .map_or_else(|| value.clone(), Value::from),
        }
    }

    /// None for what is neither a time nor a rate.
    fn number(self, path: &str, number: f64) -> Option<f64> {
        let parts: Vec<_> = path.split('.').collect();
        match parts[..] {
            [.., "steps" | "ramp" | "trace" | "spikes", _, "0"] => Some(self.seconds(number)),
            [.., last] if TIMES.contains(&last) => Some(self.seconds(number)),
            [.., last] if CAPS.contains(&last) => Some(self.divided(number, f64::ceil)),
            _ if parts.contains(&"rate") => Some(self.rate(number)),
            _ if parts.iter().any(|part| HOLD_TIMES.contains(part)) => Some(self.seconds(number)),
            _ => None,
        }
    }
}

/// 3.3 for 3.3000000000000003.
pub(crate) fn without_noise(value: f64) -> f64 {
    format!("{value:.11e}").parse().unwrap_or(value)
}

//! What the comparison comes to, in words.

use sim_core::wording::{counted, duration, percent};

use super::Standard;
use crate::{TuneMethod, TuneRequest};

/// Medians closer than this share are a tie: fresh runs differ by about as much.
const TIE: f64 = 0.01;

/// A tuner that kept up on at least one seed.
pub(super) struct Place {
    pub method: TuneMethod,
    pub kept_up: usize,
    /// The median over those seeds.
    pub cost: f64,
}

/// `places` has the best first.
pub(super) fn summary(
    request: &TuneRequest,
    standard: &Standard,
    places: &[Place],
    seeds: usize,
) -> String {
    let what = if request.price > 0.0 {
        "cost"
    } else {
        "latency"
    };
    let optimum = match standard
        .optimum
        .and_then(|cell| cell.cost.map(|cost| (cell.setting(), cost)))
    {
        Some((setting, cost)) => format!(
            "The optimum is {setting}, at a {what} of {}.",
            duration(cost)
        ),
        None if places.is_empty() => {
            let cap = if standard.capped {
                " The cap on the input may be too low."
            } else {
                ""
            };
            return format!(
                "No setting in range keeps up. Widen the ranges or make the job cheaper.{cap}"
            );
        }
        None => "The grid has no setting that keeps up, but there is one between its cells.".into(),
    };
    let Some(first) = places.first() else {
        return match request.methods.iter().any(|method| method.is_live()) {
            true => format!("No tuner ended on a setting that keeps up. {optimum}"),
            false => optimum,
        };
    };
    let is_level =
        |other: &&Place| other.kept_up == first.kept_up && other.cost <= first.cost * (1.0 + TIE);
    let level: Vec<_> = places[1..]
        .iter()
        .filter(is_level)
        .map(|other| other.method.title())
        .collect();
    let tuners = request
        .methods
        .iter()
        .filter(|method| method.is_live())
        .count();
    let verdict = match () {
        () if tuners == 1 => "ends".into(),
        () if !level.is_empty() => format!("is level with {}, and ends", level.join(" and ")),
        () if places.iter().any(|other| other.cost < first.cost) => {
            "keeps up most often, and ends".into()
        }
        () => "does best: it ends".into(),
    };
    let against = match standard.excess(first.cost) {
        Some(excess) if excess.abs() < 0.0005 => ", the same as the optimum".into(),
        Some(excess) if excess < 0.0 => format!(", {} below the grid's best", percent(-excess)),
        Some(excess) => format!(", {} above the optimum", percent(excess)),
        None => String::new(),
    };
    let over = match (seeds, first.kept_up) {
        (1, _) => String::new(),
        (seeds, kept_up) if kept_up == seeds => format!(" (the median of {seeds} seeds)"),
        (seeds, kept_up) => format!(
            " (it keeps up in {kept_up} of {})",
            counted(seeds as u64, "seed", "seeds")
        ),
    };
    let start = match standard.start.keeps_up {
        true => String::new(),
        false => format!(
            " The start, {}, does not keep up.",
            standard.start.setting()
        ),
    };
    let (title, cost) = (first.method.title(), duration(first.cost));
    format!("{title} {verdict} at a {what} of {cost}{against}{over}. {optimum}{start}")
}

//! The comparison of the methods over seeds.

mod summary;

use sim_core::wording::{count, duration, number, percent};

use crate::live::LiveRun;
use crate::{TuneCell, TuneColumn, TuneFigure, TuneRequest, TuneRow, TuneSpread, TuneTable};
use summary::{Place, summary};

/// A cost within this share of the optimum's is near it.
pub(crate) const NEAR: f64 = 0.1;

/// How one method did on one seed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Finish {
    /// The setting that it ended on, in a fresh run.
    pub answer: Option<TuneCell>,
    /// Measurements until its answer was first near the optimum.
    pub to_come_near: Option<usize>,
    pub unstable: Option<f64>,
    pub worker_seconds: Option<f64>,
    pub duration: Option<f64>,
}

impl Finish {
    pub fn of(live: &LiveRun, answer: Option<TuneCell>) -> Self {
        Self {
            answer,
            to_come_near: None,
            unstable: Some(live.unstable),
            worker_seconds: Some(live.worker_seconds),
            duration: Some(live.run.duration),
        }
    }

    fn cost(&self) -> Option<f64> {
        self.answer?.cost
    }
}

/// What an answer is measured against.
pub(crate) struct Standard {
    pub start: TuneCell,
    pub optimum: Option<TuneCell>,
    /// Whether the input has a cap, which no interval or worker can lift.
    pub capped: bool,
}

impl Standard {
    fn excess(&self, cost: f64) -> Option<f64> {
        let least = self.optimum?.cost.filter(|&least| least > 0.0)?;
        Some(cost / least - 1.0)
    }

    fn improvement(&self, cost: f64) -> Option<f64> {
        Some(1.0 - cost / self.start.cost.filter(|&start| start > 0.0)?)
    }
}

struct Column {
    title: &'static str,
    help: &'static str,
    figure: fn(&Finish, &Standard) -> Option<f64>,
    write: fn(f64) -> String,
}

const COST: &str = "Cost";

const COLUMNS: [Column; 8] = [
    Column {
        title: "Final latency",
        help: "From a record's arrival to its batch's end, in a fresh run of the setting it ended on.",
        figure: |finish, _| finish.answer?.latency,
        write: duration,
    },
    Column {
        title: COST,
        help: "Final latency plus the price of the workers. The next three columns compare this.",
        figure: |finish, _| finish.cost(),
        write: duration,
    },
    Column {
        title: "Above optimum",
        help: "How far it ends above the best setting of the grid.",
        figure: |finish, standard| standard.excess(finish.cost()?),
        write: percent,
    },
    Column {
        title: "Improvement",
        help: "How far it ends below the start. There is no figure if the start does not keep up.",
        figure: |finish, standard| standard.improvement(finish.cost()?),
        write: percent,
    },
    Column {
        title: "Measurements to 10%",
        help: "Measurements until its answer was first within 10% of the optimum.",
        figure: |finish, _| Some(finish.to_come_near? as f64),
        write: number,
    },
    Column {
        title: "Time unstable",
        help: "Time in which a batch was overdue, or more than a batch's input waited at the source.",
        figure: |finish, _| finish.unstable,
        write: duration,
    },
    Column {
        title: "Worker-seconds",
        help: "Workers times the seconds that they were held, over the whole run.",
        figure: |finish, _| finish.worker_seconds,
        write: |seconds| count(seconds.round() as u64),
    },
    Column {
        title: "Run length",
        help: "A tuner runs until its budget is spent; a reference, as long as the slowest tuner.",
        figure: |finish, _| finish.duration,
        write: duration,
    },
];

/// `finishes` holds whole seeds, each in the order of the request's methods.
pub(crate) fn of(request: &TuneRequest, standard: &Standard, finishes: &[Finish]) -> TuneTable {
    let methods = request.methods.len();
    let priced = request.price > 0.0;
    let columns = || {
        COLUMNS
            .iter()
            .filter(|column| priced || column.title != COST)
    };
    let (mut rows, mut places) = (Vec::new(), Vec::new());
    for (place, &method) in request.methods.iter().enumerate() {
        let own: Vec<&Finish> = finishes.iter().skip(place).step_by(methods).collect();
        let mut kept_up: Vec<(f64, TuneCell)> = own
            .iter()
            .filter_map(|finish| finish.cost().zip(finish.answer))
            .collect();
        kept_up.sort_by(|a, b| a.0.total_cmp(&b.0));
        if let Some(costs) = spread(kept_up.iter().map(|answer| answer.0).collect())
            && method.is_live()
        {
            places.push(Place {
                method,
                kept_up: kept_up.len(),
                cost: costs.median,
            });
        }
        rows.push(TuneRow {
            method,
            title: method.title(),
            setting: kept_up
                .get(kept_up.len() / 2)
                .map(|answer| answer.1.setting()),
            kept_up: kept_up.len() as u32,
            figures: columns()
                .map(|column| figure(column, &own, standard))
                .collect(),
        });
    }
    // An answer that falls behind is worse than any that is merely slow.
    places.sort_by(|a, b| b.kept_up.cmp(&a.kept_up).then(a.cost.total_cmp(&b.cost)));
    let seeds = finishes.len() / methods;
    TuneTable {
        seeds: seeds as u32,
        columns: columns()
            .map(|&Column { title, help, .. }| TuneColumn { title, help })
            .collect(),
        rows,
        summary: summary(request, standard, &places, seeds),
    }
}

fn figure(column: &Column, finishes: &[&Finish], standard: &Standard) -> TuneFigure {
    let values: Vec<f64> = finishes
        .iter()
        .filter_map(|finish| (column.figure)(finish, standard))
        .collect();
    let (having, mut remarks) = (values.len(), Vec::new());
    let value = spread(values);
    if let Some(value) = value {
        let (least, most) = ((column.write)(value.least), (column.write)(value.most));
        if least != most {
            remarks.push(range(&least, &most));
        }
        if having < finishes.len() {
            remarks.push(format!("in {having} of {}", finishes.len()));
        }
    }
    TuneFigure {
        value,
        text: value.map_or("–".into(), |value| (column.write)(value.median)),
        spread: remarks.join(", "),
    }
}

/// A unit that both ends share is written once.
fn range(least: &str, most: &str) -> String {
    let unit = most.trim_start_matches(|letter: char| letter != ' ' && letter != '%');
    format!("{} to {most}", least.strip_suffix(unit).unwrap_or(least))
}

fn spread(mut values: Vec<f64>) -> Option<TuneSpread> {
    values.sort_by(f64::total_cmp);
    Some(TuneSpread {
        least: *values.first()?,
        most: *values.last()?,
        median: values[(values.len() - 1) / 2].midpoint(values[values.len() / 2]),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::TuneMethod;

    fn cell(latency: Option<f64>) -> TuneCell {
        TuneCell {
            bi: latency.unwrap_or(1.0),
            workers: 2,
            keeps_up: latency.is_some(),
            load: None,
            latency,
            cost: latency,
        }
    }

    /// Each seed's final latencies of SPSA and Bayes, from a start of 20 s towards an optimum of 4 s.
    fn table(seeds: &[[Option<f64>; 2]]) -> TuneTable {
        let request = TuneRequest {
            bi: (1.0, 40.0),
            workers: (1, 20),
            budget: 80,
            price: 0.0,
            seeds: seeds.len() as u32,
            methods: vec![TuneMethod::Spsa, TuneMethod::Bayes],
        };
        let standard = Standard {
            start: cell(Some(20.0)),
            optimum: Some(cell(Some(4.0))),
            capped: false,
        };
        let finish = |&latency| Finish {
            answer: Some(cell(latency)),
            ..Finish::default()
        };
        of(
            &request,
            &standard,
            &seeds.iter().flatten().map(finish).collect::<Vec<_>>(),
        )
    }

    #[test]
    fn a_figure_is_the_median_with_its_range() {
        let table = table(&[
            [Some(8.0), Some(6.0)],
            [Some(4.0), None],
            [Some(5.0), Some(8.0)],
        ]);
        let shown = |row: usize, column: usize| {
            let figure = &table.rows[row].figures[column];
            format!("{} ({})", figure.text, figure.spread)
        };
        assert_eq!(shown(0, 0), "5 s (4 to 8 s)");
        assert_eq!(shown(0, 1), "25% (0 to 100%)");
        assert_eq!(shown(0, 2), "75% (60 to 80%)");
        assert_eq!(shown(0, 3), "– ()");
        assert_eq!(shown(1, 0), "7 s (6 to 8 s, in 2 of 3)");
        assert_eq!((table.rows[0].kept_up, table.rows[1].kept_up), (3, 2));
        assert_eq!(table.rows[0].setting.map(|setting| setting.bi), Some(5.0));
    }

    #[test]
    fn the_summary_names_whoever_won() {
        let begins = |seeds: &[[Option<f64>; 2]], words: &str| {
            let summary = table(seeds).summary;
            assert!(summary.starts_with(words), "{summary}");
        };
        begins(
            &[[Some(6.0), Some(5.0)]],
            "Bayesian does best: it ends at a latency of 5 s, 25% above",
        );
        begins(
            &[[Some(5.0), Some(5.01)]],
            "NoStop (SPSA) is level with Bayesian",
        );
        begins(
            &[[Some(6.0), Some(4.0)], [Some(6.0), None]],
            "NoStop (SPSA) keeps up most often",
        );
        begins(&[[None, None]], "No tuner ended on a setting that keeps up");
    }
}

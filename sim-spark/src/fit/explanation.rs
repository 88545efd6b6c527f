//! A fit in words: its figures, its error, and what the data cannot tell.

use sim_core::wording::{count, counted, duration, number, percent};

use super::costs::{Costs, Sample};
use super::setup::Setup;
use super::stages::Rule;
use super::statistics::{mean, one_in};
use super::timeline::{NOMINAL_RECORDS, Overlap};
use super::{Candidate, FitField, FitFigure, FitHoldout};

const FEWEST_FOR_HOLDOUT: usize = 8;
const FEW_BATCHES: usize = 20;
const POOR_ERROR: f64 = 0.25;

/// Fits again without a quarter of the batches, and predicts those from their records.
pub fn holdout(samples: &[Sample], setup: &Setup) -> Option<FitHoldout> {
    if samples.len() < FEWEST_FOR_HOLDOUT {
        return None;
    }
    let (mut seen, mut unseen) = (Vec::new(), Vec::new());
    for (place, sample) in samples.iter().enumerate() {
        if one_in(4, place) {
            &mut unseen
        } else {
            &mut seen
        }
        .push(*sample);
    }
    let costs = Costs::of(&seen, setup.least_overhead());
    let predicted = |sample: &Sample| {
        let next = costs
            .warm_up
            .iter()
            .find(|(batch, _)| batch.place >= sample.place);
        costs.time(sample) + next.map_or(0.0, |(_, extra)| *extra)
    };
    let real = mean(unseen.iter().map(|sample| sample.seconds)).filter(|&real| real > 0.0)?;
    let misses = || {
        unseen
            .iter()
            .map(|sample| predicted(sample) - sample.seconds)
    };
    let (error, bias) = (mean(misses().map(f64::abs))? / real, mean(misses())? / real);
    Some(FitHoldout {
        batches: unseen.len(),
        error,
        bias,
        text: format!(
            "On {} that the fit did not see, a batch's time is off by {} on average, and their mean by {}.",
            counted(unseen.len() as u64, "batch", "batches"),
            percent(error),
            percent(bias.abs()),
        ),
    })
}

pub fn figures(model: &Candidate, setup: &Setup) -> Vec<FitFigure> {
    let costs = &model.costs;
    let mut figures = Vec::new();
    let mut add = |label: &str, value: String| {
        let label = label.into();
        figures.push(FitFigure { label, value });
    };
    let assumed = if costs.told_apart { "" } else { " (assumed)" };
    add(
        "Fixed cost",
        format!("{} a batch{assumed}", duration(costs.fixed)),
    );
    if model.timeline.counted {
        let each = match costs.per_record {
            0.0 => "none".into(),
            small @ ..1e-3 => format!("{} µs", number(small * 1e6)),
            large => duration(large),
        };
        let cores = counted(setup.slots().into(), "core", "cores");
        add("Cost per record", format!("{each} on {cores}{assumed}"));
    }
    if let Some(empty) = costs.empty {
        add("An empty batch", duration(empty));
    }
    if costs.noise >= 5e-4 {
        add("Noise", format!("± {} a batch", duration(costs.noise)));
    }
    if !costs.warm_up.is_empty() {
        let extra = duration(costs.warm_up.iter().map(|(_, extra)| extra).sum());
        let batches = counted(costs.warm_up.len() as u64, "batch", "batches");
        add("Warm-up", format!("{extra} extra over {batches}"));
    }
    if let Some((period, extra)) = costs.spike {
        add(
            "Spikes",
            format!("{} extra every {} batches", duration(extra), period.every),
        );
    }
    if costs.per_hour > 0.0 {
        add(
            "Growth",
            format!("{} a batch every hour", duration(costs.per_hour)),
        );
    }
    if let Some((share, times)) = costs.outliers {
        add(
            "Outliers",
            format!(
                "{} of batches, {} times as long",
                percent(share),
                number(times)
            ),
        );
    }
    if model.work.measured {
        let stages = counted(model.work.stages().count() as u64, "stage", "stages");
        add(
            "A batch",
            format!(
                "{stages}, {}",
                counted(model.work.tasks() as u64, "task", "tasks")
            ),
        );
    }
    if model.timeline.counted {
        add(
            "Recent input",
            format!("{} records a second", number(model.input.recent_rate())),
        );
    }
    figures
}

pub fn caveats(model: &Candidate, setup: &Setup, holdout: Option<&FitHoldout>) -> Vec<String> {
    let mut caveats = Vec::from_iter(about_sizes(model));
    caveats.push(about_cores(model, setup));
    let timeline = &model.timeline;
    if timeline.samples.len() < FEW_BATCHES {
        let batches = counted(timeline.samples.len() as u64, "batch is", "batches are");
        caveats.push(format!(
            "{batches} too few to be sure of the costs, or to find spikes and growth."
        ));
    }
    if holdout.is_some_and(|holdout| holdout.error > POOR_ERROR) {
        caveats.push(
            "Much of what makes a batch slow is not in this file, so take the answers as rough."
                .into(),
        );
    }
    let has_lag = timeline
        .replayed()
        .iter()
        .any(|batch| batch.source_lag.is_some());
    if (setup.backpressure || setup.cap.is_some()) && !has_lag {
        caveats.push("The input is limited, and the file does not say what waited at the source. The arrivals are what Spark took; more may have been offered.".into());
    }
    if setup.overlapping || matches!(model.overlap, Overlap::Outputs | Overlap::OutputsTogether) {
        caveats.push(match model.overlap {
            Overlap::Apart => "Batches ran at the same time. They fit best as not slowing each other.",
            Overlap::Outputs => "Jobs ran at the same time. They fit best as several output operations in each batch, which are assumed to be alike.",
            Overlap::OutputsTogether => "Jobs ran at the same time. They fit best as several output operations in each batch that end together. The file does not say how they share the work, so the first stands for nearly all of it.",
            Overlap::Sharing => "Batches ran at the same time. They fit best as waiting for each other's cores, and the costs leave that wait out.",
        }.into());
    }
    if timeline.earlier > 0 {
        caveats.push(format!(
            "The scenario replays the last {} batches, starting with no queue. The {} before them count towards the costs.",
            count(timeline.replayed().len() as u64),
            count(timeline.earlier as u64),
        ));
    }
    if timeline.closed_pauses > 0 {
        let pauses = counted(timeline.closed_pauses as u64, "long pause", "long pauses");
        caveats.push(format!("The scenario leaves out {pauses} without batches."));
    }
    caveats
}

fn about_sizes(model: &Candidate) -> Option<String> {
    let costs = &model.costs;
    let [least, usual, most] = costs.sizes;
    let share = percent(costs.fixed / costs.line(usual).max(1e-9));
    let guess = format!(
        "fixed and per-record cost cannot be told apart. {share} is assumed to be fixed, so answers for another interval or rate are guesses."
    );
    if model.timeline.sized_by_time {
        let nominal = count(NOMINAL_RECORDS);
        Some(format!(
            "The file has no record counts. Slower batches are taken to be larger, with {nominal} records on average, so the match with the real run proves nothing, and {guess}"
        ))
    } else if !model.timeline.counted {
        let nominal = count(NOMINAL_RECORDS);
        Some(format!(
            "The file has no record counts. Each batch stands as {nominal} records, and {guess}"
        ))
    } else if most == 0.0 {
        Some("Every batch was empty, so what a record costs is unknown.".into())
    } else if !costs.told_apart {
        Some(match most > 1.1 * least {
            true => format!("Batch sizes vary too little for the noise in their times: {guess}"),
            false => format!("All batches are about one size, so {guess}"),
        })
    } else {
        (most < 1.5 * least).then(|| {
            let (least, most) = (number(least), number(most));
            format!("All batches are about one size ({least} to {most} records), so the cost per record rests on small differences.")
        })
    }
}

fn about_cores(model: &Candidate, setup: &Setup) -> String {
    let cores = counted(setup.cores().into(), "core", "cores");
    let seen = match setup.assumes(FitField::Cores) {
        true => format!("The file does not say how many cores ran the job; {cores} are assumed."),
        false => format!("Only one core count was seen ({cores})."),
    };
    let scaling = match model.work.jobs[0][0].rule {
        Rule::Slots => {
            "Other counts assume that the input has partitions enough to keep every core busy."
        }
        Rule::Source if model.work.parts <= setup.slots() => {
            "Each partition or block of the input has a core already, so more cores read it no faster unless there are more of those too."
        }
        _ => "Other counts assume that each task takes as long as it did.",
    };
    format!("{seen} {scaling}")
}

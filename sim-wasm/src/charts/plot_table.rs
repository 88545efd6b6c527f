//! Which charts there are. A new one is an entry here and a `Series` in sim-core.

use sim_core::playback::Series;

pub(crate) struct Plot {
    pub id: &'static str,
    pub title: &'static str,
    pub help: &'static str,
    pub series: Series,
    pub unit: Unit,
    pub style: Style,
    /// A series whose values the axis holds too, so that two charts can be compared by eye.
    pub scale_with: Option<Series>,
    pub marks_interval: bool,
    pub shown: Shown,
}

#[derive(Clone, Copy)]
pub(crate) enum Unit {
    Seconds,
    Named(&'static str),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Style {
    /// For values that jump from batch to batch; headed by their mean.
    Bars,
    /// For values that build up; headed by the latest.
    Line,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shown {
    Always,
    OnRequest,
}

const DELAY: Plot = Plot {
    id: "scheduling-delay",
    title: "Scheduling delay",
    help: "How long each batch waited before its processing began. If it keeps rising, the job is not keeping up.",
    series: Series::SchedulingDelay,
    unit: Unit::Seconds,
    style: Style::Line,
    scale_with: None,
    marks_interval: false,
    shown: Shown::Always,
};

pub(crate) const PLOTS: &[Plot] = &[
    Plot {
        id: "input-rate",
        title: "Input rate",
        help: "The records in each batch, divided by the time over which they were collected.",
        series: Series::InputRate,
        unit: Unit::Named("records/s"),
        style: Style::Bars,
        ..DELAY
    },
    Plot {
        scale_with: Some(Series::TotalDelay),
        ..DELAY
    },
    Plot {
        id: "processing-time",
        title: "Processing time",
        help: "How long each batch took once it had started. The dashed line is the batch interval.",
        series: Series::ProcessingTime,
        style: Style::Bars,
        marks_interval: true,
        ..DELAY
    },
    Plot {
        id: "total-delay",
        title: "Total delay",
        help: "Scheduling delay plus processing time: from the moment a batch is cut to its result.",
        series: Series::TotalDelay,
        scale_with: Some(Series::SchedulingDelay),
        ..DELAY
    },
    Plot {
        id: "start-time",
        title: "Batch start time",
        help: "When each batch began to be processed, against when it was cut.",
        series: Series::StartTime,
        shown: Shown::OnRequest,
        ..DELAY
    },
    Plot {
        id: "generation-interval",
        title: "Generation interval",
        help: "The time from one batch being cut to the next.",
        series: Series::GenerationInterval,
        shown: Shown::OnRequest,
        ..DELAY
    },
];

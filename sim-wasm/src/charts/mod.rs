//! The timeline and the charts under it. The same code paints a canvas and an SVG.

mod figure;
mod geometry;
pub(crate) mod map;
mod painter;
mod palette;
mod plot;

mod surfaces;
mod ticks;
mod timeline;
mod viewport;

pub(crate) use figure::figure;
pub(crate) use geometry::Rect;
pub(crate) use palette::{DARK, LIGHT, Palette};
pub(crate) use plot::Plot;
pub(crate) use surfaces::on_canvas;
pub use surfaces::set_line_weight;
pub(crate) use ticks::clock;
pub(crate) use timeline::{
    RealLog, Targets, draw_comparison, draw_timeline, natural_span, time_area,
};
pub(crate) use viewport::{Extent, Viewport};

use sim_core::analysis::LuckReport;
use sim_core::playback::{History, Playback};
use sim_core::recordings::Replay;
use sim_core::time::{Micros, seconds};

/// All that a picture is made from.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub playback: &'a Playback,
    pub history: History<'a>,
    /// What real Spark did, if the run replays a recording.
    pub real: Option<&'a Replay>,
    /// The range of many seeds.
    pub bands: Option<&'a LuckReport>,
    /// The run that this one is compared with, at the same time.
    pub pinned: Option<History<'a>>,
    pub palette: &'static Palette,
    /// The index of the batch under the pointer.
    pub pointed: Option<usize>,
}

/// The batch interval at `time` in seconds; triggers that run back to back have none, and count as 1.
fn typical_interval(history: History, time: Micros) -> f64 {
    match history.interval_at(time) {
        0 => 1.0,
        interval => seconds(interval),
    }
}

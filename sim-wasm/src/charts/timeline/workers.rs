//! A lane for each slot that has ever run a task, and one for all the rest.

use sim_core::playback::{Series, TaskBar};
use sim_core::time::seconds;
use sim_core::wording;

use super::Lane;
use crate::charts::Scene;
use crate::charts::geometry::{Rect, Scale};
use crate::charts::painter::Font;
use crate::charts::palette::faded;
use crate::charts::ticks::{round_step, round_top};

const TALLEST_LANE: f64 = 18.0;
/// Slots share lanes sooner than get thinner ones.
const LOWEST_LANE: f64 = 2.0;
const IDLE_LANE: f64 = 14.0;
/// With more bars than this, neighbours are joined whatever their batch.
const MOST_BARS: usize = 1500;

/// Slots are handed out lowest first, so those ever used are the first few.
fn slots_used(scene: Scene) -> u32 {
    scene.history.slots_used().max(1)
}

fn idle_workers(scene: Scene) -> u32 {
    let crew = scene.history.crew();
    crew.workers
        .saturating_sub(slots_used(scene).div_ceil(crew.slots_each))
}

fn idle_height(scene: Scene) -> f64 {
    if idle_workers(scene) > 0 {
        IDLE_LANE
    } else {
        0.0
    }
}

pub(super) fn height(scene: Scene, most: f64) -> f64 {
    (f64::from(slots_used(scene)) * TALLEST_LANE + idle_height(scene)).min(most)
}

/// Where the slots' lanes are.
#[derive(Clone, Copy)]
struct Grid {
    area: Rect,
    slots_a_lane: u32,
    lanes: u32,
}

impl Grid {
    fn lane_height(self) -> f64 {
        self.area.height() / f64::from(self.lanes)
    }

    fn lane(self, lane: u32) -> Rect {
        let top = self.area.top + f64::from(lane) * self.lane_height();
        let gap = match self.lane_height() {
            10.0.. => 2.0,
            3.5.. => 1.0,
            _ => 0.0,
        };
        self.area.with_y(top, top + self.lane_height() - gap)
    }
}

pub(super) fn draw(lane: &mut Lane) {
    let scene = lane.scene;
    let area = lane
        .area
        .with_y(lane.area.top, lane.area.bottom - idle_height(scene));
    let slots = slots_used(scene);
    let slots_a_lane = slots.div_ceil((area.height() / LOWEST_LANE).max(1.0) as u32);
    let grid = Grid {
        area,
        slots_a_lane,
        lanes: slots.div_ceil(slots_a_lane),
    };

    match scene.playback.tasks_between(lane.from, lane.until) {
        Some(tasks) => {
            label_workers(lane, grid);
            draw_tasks(lane, grid, &tasks.collect::<Vec<_>>());
        }
        None => draw_activity(lane, area),
    }
    let idle = idle_workers(scene);
    if idle > 0 {
        let (text, font) = (
            format!("{} idle", wording::count(idle.into())),
            lane.small_font(),
        );
        let y = area.bottom + IDLE_LANE / 2.0 + 1.0;
        lane.painter.text(&text, (area.left + 2.0, y), font);
        let (left, right) = (area.left + font.width(&text) + 8.0, lane.x(lane.until));
        if left < right {
            lane.painter
                .horizontal(left, right, y - 1.0, scene.palette.grid);
        }
    }
}

fn label_workers(lane: &mut Lane, grid: Grid) {
    let slots_each = lane.scene.history.crew().slots_each;
    let worker_height = grid.lane_height() * f64::from(slots_each) / f64::from(grid.slots_a_lane);
    let every = round_step((10.0 / worker_height).max(1.0)).round() as u32;
    let font = lane.small_font().right();
    let title_end = lane.margin + lane.title_font().width("Workers");
    if slots_each > 1 && !lane.narrow && grid.area.height() >= 30.0 {
        let cores = format!("× {slots_each} cores");
        lane.painter.text(
            &cores,
            (lane.margin, grid.area.top + 21.0),
            lane.small_font(),
        );
    }
    for number in (every..=slots_used(lane.scene).div_ceil(slots_each)).step_by(every as usize) {
        let top = grid.area.top + f64::from(number - 1) * worker_height;
        let y = (top + (top + worker_height).min(grid.area.bottom)) / 2.0 - 0.5;
        let text = number.to_string();
        if y > grid.area.top + 18.0 || grid.area.left - 4.0 - font.width(&text) > title_end + 2.0 {
            lane.painter.text(&text, (grid.area.left - 4.0, y), font);
        }
        if slots_each > 1 && every == 1 && number > 1 {
            lane.painter.horizontal(
                grid.area.left,
                lane.x(lane.until),
                top - 1.0,
                faded(lane.scene.palette.axis, 0.6),
            );
        }
    }
}

/// One task, or several too close together to tell apart.
struct Run {
    bar: Rect,
    first: TaskBar,
    alone: bool,
    /// The tasks' own widths, summed.
    busy: f64,
}

fn draw_tasks(lane: &mut Lane, grid: Grid, tasks: &[TaskBar]) {
    let crowded = lane.crowded || tasks.len() > MOST_BARS;
    // The narrowest bar that still keeps their number down.
    let finest = if tasks.len() > MOST_BARS {
        grid.area.width() * f64::from(grid.lanes) / (2 * MOST_BARS) as f64
    } else {
        0.0
    }
    .max(1.0);
    let mut open: Vec<Option<Run>> = (0..grid.lanes).map(|_| None).collect();
    for &next in tasks {
        let task = next.task;
        let row = (task.slot / grid.slots_a_lane).min(grid.lanes - 1);
        let bar = grid
            .lane(row)
            .with_x(lane.x(task.start), lane.x(task.end.min(lane.until)));
        match &mut open[row as usize] {
            Some(run) if joins(run, bar, next.task.batch, finest, crowded) => {
                run.bar = bar.with_x(run.bar.left.min(bar.left), run.bar.right.max(bar.right));
                run.alone = false;
                run.busy += bar.width();
            }
            place => {
                if let Some(run) = place.replace(Run {
                    bar,
                    first: next,
                    alone: true,
                    busy: bar.width(),
                }) {
                    draw_run(lane, grid, &run);
                }
            }
        }
    }
    for run in open.iter().flatten() {
        draw_run(lane, grid, run);
    }
}

fn joins(run: &Run, bar: Rect, batch: usize, finest: f64, crowded: bool) -> bool {
    let same_batch = run.first.task.batch == batch;
    let touches = bar.left <= run.bar.right + 0.5;
    let overlaps = bar.left < run.bar.right - 0.5;
    bar.right <= run.bar.left + finest
        || (same_batch && overlaps)
        || (crowded && touches && (same_batch || run.bar.width() < finest))
}

fn draw_run(lane: &mut Lane, grid: Grid, run: &Run) {
    let (palette, batch) = (lane.scene.palette, run.first.task.batch);
    // A hairline of background parts a task from the next.
    let bar = if run.bar.width() > 4.0 && !lane.crowded {
        run.bar.with_x(run.bar.left, run.bar.right - 1.0)
    } else {
        run.bar.at_least_wide(1.0)
    };
    let Some(bar) = bar.within(grid.area) else {
        return;
    };
    let dimmed = lane.scene.pointed.is_some_and(|pointed| pointed != batch);
    // Joined tasks are as solid as their slot was busy, or a mostly idle one would look full.
    let share_busy = if run.alone {
        1.0
    } else {
        (run.busy / run.bar.width().max(1.0)).clamp(0.2, 1.0)
    };
    let colour = faded(
        lane.colour(batch),
        share_busy * if dimmed { 0.4 } else { 1.0 },
    );
    lane.targets.0.push((bar, batch));
    if run.alone && run.first.wasted && run.first.task.end <= lane.scene.history.now() {
        return lane.painter.outline(bar, colour);
    }
    lane.painter.fill(bar, colour);
    if run.alone && bar.height() >= 10.0 && bar.width() >= 14.0 {
        let font = Font::new(
            if bar.height() >= 14.0 { 10.0 } else { 9.0 },
            palette.surface,
        )
        .bold()
        .centred();
        let name = lane.scene.playback.stage_name(&run.first.task);
        let room = bar.width() - 4.0;
        if font.width(name) <= room || room >= 36.0 {
            lane.painter.text(
                &font.shortened(name, room),
                (bar.centre(), bar.middle() + 0.5),
                font,
            );
        }
    }
}

/// Without the tasks, the batches still tell how many of them were being processed, on average.
fn draw_activity(lane: &mut Lane, area: Rect) {
    let history = lane.scene.history;
    let first = history.settled_by(lane.from);
    let end = history
        .started_by(lane.until)
        .min(history.known(Series::ProcessingTime))
        .max(first);
    let group = (((end - first) as f64 * 4.0 / area.width()).ceil() as usize).next_power_of_two();
    let column = |start: usize| {
        let end = end.min(start + group);
        let spread = history.spread(Series::ProcessingTime, start..end)?;
        let busy = spread.mean * spread.count as f64;
        let (from, to) = (
            history.life(start)?.started?,
            history.life(end)?.started.unwrap_or(lane.until),
        );
        Some((from, to, busy / seconds(to - from).max(1e-6)))
    };
    let columns: Vec<_> = (first / group * group..end)
        .step_by(group)
        .filter_map(column)
        .collect();
    let y = Scale::up(
        area,
        round_top(columns.iter().map(|column| column.2).fold(1.0, f64::max)),
    );
    for (from, to, busy) in columns {
        if let Some(bar) =
            Rect::new(lane.x(from), y.pixel(busy), lane.x(to), area.bottom).within(area)
        {
            lane.painter
                .fill(bar, faded(lane.scene.palette.accent, 0.35));
        }
    }
    let text = if lane.narrow {
        "zoom in to see tasks"
    } else {
        "batches being processed · zoom in to see their tasks"
    };
    if lane
        .scene
        .playback
        .has_too_many_tasks(lane.from, lane.until)
    {
        lane.note(text, (area.centre(), area.middle()));
    }
}

//! One small chart of a value per batch, over the run so far.

use sim_core::playback::History;
use sim_core::time::{micros, seconds};
use sim_core::wording;

use super::geometry::{Point, Rect, Scale};
use super::painter::{Font, Painter};
use super::palette::faded;
use super::plot_table::{Plot, Style, Unit};
use super::ticks::{clock_step, duration_unit, round_top, short, time_ticks};
use super::{Scene, typical_interval};

const DASH: f64 = 4.0;
const DASH_PITCH: f64 = 7.0;
const CAPTION_AT: f64 = 26.0;

/// A chart's plotting area and scales.
#[derive(Clone, Copy)]
struct Frame {
    area: Rect,
    x: Scale,
    y: Scale,
}

impl Plot {
    pub fn draw(&self, painter: &mut dyn Painter, bounds: Rect, scene: Scene) {
        let area = Rect::new(
            bounds.left + 44.0,
            bounds.top + 42.0,
            bounds.right - 8.0,
            bounds.bottom - 19.0,
        );
        if area.width() < 20.0 || area.height() < 10.0 {
            return;
        }
        let history = scene.history;
        let highest = self.highest(history);
        let (unit, unit_name) = match self.unit {
            Unit::Seconds => duration_unit(highest),
            Unit::Named(_) => (1.0, ""),
        };
        let x = Scale::across(area, 0.0, time_shown(history));
        let frame = Frame {
            area,
            x,
            y: Scale::up(area, round_top(highest / unit) * unit),
        };

        self.draw_heading(painter, bounds, scene);
        draw_axes(painter, frame, bounds, (unit, unit_name), scene);
        let known = history.known(self.series);
        let batches_across =
            known as f64 * x.high / seconds(history.cut_time(known.max(1) - 1)).max(1e-6);
        // Below these widths, in pixels, batches are grouped; a group of jumpy values needs more to read as a trend.
        let (finest, group_width) = if self.style == Style::Bars {
            (1.6, 3.0)
        } else {
            (1.0, 1.0)
        };
        let batches_a_pixel = batches_across / area.width();
        if batches_a_pixel * finest <= 1.0 {
            self.draw_each(painter, frame, scene);
        } else {
            let group = (batches_a_pixel * group_width).min(known as f64).ceil() as usize;
            self.draw_groups(painter, frame, group.next_power_of_two(), scene);
        }
        if self.marks_interval {
            draw_interval(painter, frame, bounds.top + CAPTION_AT, scene);
        }
        if let Some(index) = scene.pointed
            && let Some(point) = self.point(frame, history, index)
        {
            painter.dot(point, 5.0, scene.palette.surface);
            painter.dot(point, 3.5, scene.palette.batch(index));
        }
    }

    fn highest(&self, history: History) -> f64 {
        let values = [Some(self.series), self.scale_with].into_iter().flatten();
        let values = values
            .filter_map(|series| history.spread(series, 0..usize::MAX))
            .map(|spread| spread.max);
        let intervals = history
            .intervals()
            .iter()
            .filter(|_| self.marks_interval)
            .map(|&(_, interval)| seconds(interval) * 1.1);
        Some(values.chain(intervals).fold(0.0, f64::max))
            .filter(|&highest| highest > 0.0)
            .unwrap_or(1.0)
    }

    fn point(&self, frame: Frame, history: History, index: usize) -> Option<Point> {
        let value = history.value(self.series, index)?;
        Some((
            frame.x.pixel(seconds(history.cut_time(index))),
            frame.y.pixel(value),
        ))
    }

    fn draw_heading(&self, painter: &mut dyn Painter, bounds: Rect, scene: Scene) {
        let Scene {
            history, palette, ..
        } = scene;
        let left = bounds.left + 6.0;
        painter.text(
            self.title,
            (left, bounds.top + 11.0),
            Font::new(12.0, palette.text).bold(),
        );

        let write = |value: f64| match self.unit {
            Unit::Seconds => wording::duration(value),
            Unit::Named(name) => format!("{} {name}", wording::number(value)),
        };
        let known = 0..history.known(self.series);
        let caption = match self.style {
            Style::Bars => history
                .spread(self.series, known)
                .map(|spread| format!("mean {}", write(spread.mean))),
            Style::Line => known
                .rev()
                .find_map(|index| history.value(self.series, index))
                .map(|value| format!("latest {}", write(value))),
        };
        let caption = caption.as_deref().unwrap_or("no batch yet");
        painter.text(
            caption,
            (left, bounds.top + CAPTION_AT),
            Font::new(10.5, palette.muted),
        );
    }

    fn draw_each(&self, painter: &mut dyn Painter, frame: Frame, scene: Scene) {
        let Scene {
            history, palette, ..
        } = scene;
        let points: Vec<Point> = (0..history.known(self.series))
            .filter_map(|index| self.point(frame, history, index))
            .collect();
        let (Some(&first), Some(&last)) = (points.first(), points.last()) else {
            return;
        };
        let floor = frame.area.bottom;
        if self.style == Style::Bars {
            let mut previous = frame.area.left;
            for (x, y) in points {
                let width = ((x - previous) * 0.7).clamp(1.0, 9.0);
                if y < floor {
                    painter.fill(
                        Rect::new(x - width, y.min(floor - 1.0), x, floor),
                        faded(palette.accent, 0.8),
                    );
                }
                previous = x;
            }
        } else {
            let under = [&points[..], &[(last.0, floor), (first.0, floor)]].concat();
            painter.polygon(&under, faded(palette.accent, 0.12));
            painter.line(&points, 1.5, palette.accent);
            painter.dot(last, 2.5, palette.accent);
        }
    }

    /// The least and greatest of each group as a band, and its mean as a line. Groups start at
    /// multiples of their size, so that the picture holds still as the run grows.
    fn draw_groups(&self, painter: &mut dyn Painter, frame: Frame, group: usize, scene: Scene) {
        let Scene {
            history, palette, ..
        } = scene;
        let known = history.known(self.series);
        let (mut band, mut lows, mut means) = (Vec::new(), Vec::new(), Vec::new());
        for first in (0..known).step_by(group) {
            let end = known.min(first + group);
            let Some(spread) = history.spread(self.series, first..end) else {
                continue;
            };
            let x = frame.x.pixel(seconds(history.cut_time((first + end) / 2)));
            band.push((x, frame.y.pixel(spread.max)));
            lows.push((x, frame.y.pixel(spread.min)));
            means.push((x, frame.y.pixel(spread.mean)));
        }
        let (Some(&first), Some(&last)) = (means.first(), means.last()) else {
            return;
        };
        if self.style == Style::Line {
            let under = [
                &means[..],
                &[(last.0, frame.area.bottom), (first.0, frame.area.bottom)],
            ]
            .concat();
            painter.polygon(&under, faded(palette.accent, 0.12));
        }
        band.extend(lows.into_iter().rev());
        painter.polygon(&band, faded(palette.accent, 0.22));
        painter.line(&means, 1.5, palette.accent);
        if self.style == Style::Line {
            painter.dot(last, 2.5, palette.accent);
        }
    }
}

/// The axis grows in a few round steps, not with every frame.
fn time_shown(history: History) -> f64 {
    let least = seconds(history.now()).max(20.0 * typical_interval(history, 0));
    let step = clock_step(least / 3.0);
    ((least / step).ceil() * step)
        .min(seconds(history.duration()))
        .max(1e-6)
}

fn draw_axes(
    painter: &mut dyn Painter,
    frame: Frame,
    bounds: Rect,
    (unit, unit_name): (f64, &str),
    scene: Scene,
) {
    let (Frame { area, x, y }, palette) = (frame, scene.palette);
    let font = Font::new(10.0, palette.muted);
    for share in [0.0, 0.5, 1.0] {
        let level = y.pixel(y.high * share);
        painter.horizontal(
            area.left,
            area.right,
            level,
            if share == 0.0 {
                palette.axis
            } else {
                palette.grid
            },
        );
        let label = format!(
            "{} {}",
            short(y.high * share / unit),
            if share == 0.0 { "" } else { unit_name }
        );
        painter.text(label.trim_end(), (area.left - 5.0, level), font.right());
    }
    for (time, label) in time_ticks(x, if x.high < 3600.0 { 40.0 } else { 58.0 }) {
        let at = x.pixel(time);
        painter.vertical(
            at.min(area.right - 1.0),
            area.bottom,
            area.bottom + 4.0,
            palette.axis,
        );
        let centre = at.min(bounds.right - font.width(&label) / 2.0);
        painter.text(&label, (centre, area.bottom + 12.0), font.centred());
    }
    let mut last_mark = f64::MIN;
    for mark in scene.history.marks() {
        let at = x.pixel(seconds(mark.at));
        if at >= last_mark + 3.0 {
            painter.vertical(at, area.top, area.bottom, faded(palette.mark, 0.35));
            last_mark = at;
        }
    }
}

fn draw_interval(painter: &mut dyn Painter, frame: Frame, key_level: f64, scene: Scene) {
    let (
        Frame { area, x, y },
        Scene {
            history, palette, ..
        },
    ) = (frame, scene);
    let interval = history.interval_at(history.now());
    if interval == 0 {
        return;
    }
    for dash in 0..(area.width() / DASH_PITCH).ceil() as u32 {
        let left = area.left + f64::from(dash) * DASH_PITCH;
        let level = y.pixel(seconds(history.interval_at(micros(x.value(left)))));
        painter.fill(
            Rect::new(
                left,
                level - 0.75,
                area.right.min(left + DASH),
                level + 0.75,
            ),
            palette.mark,
        );
    }
    // The key stands in the heading: on the line it would hide the latest batches.
    let label = format!("bi {}", wording::duration(seconds(interval)));
    let font = Font::new(10.5, palette.mark).right();
    painter.text(&label, (area.right, key_level), font);
    for dash in [1.0, 2.0] {
        let left = area.right - font.width(&label) - 1.0 - dash * DASH_PITCH;
        painter.fill(Rect::sized(left, key_level - 0.75, DASH, 1.5), palette.mark);
    }
}

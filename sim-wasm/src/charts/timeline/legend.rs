//! How each state of a batch looks, and the key that says so.

use super::Lane;
use crate::charts::geometry::Rect;
use crate::charts::painter::{Font, Painter};
use crate::charts::palette::{Colour, faded};

#[derive(Clone, Copy)]
pub(super) enum Look {
    Collecting,
    CollectedNothing,
    Waiting,
    Processing,
}

impl Look {
    /// Patterns travel with `anchor`.
    pub fn paint(self, painter: &mut dyn Painter, bar: Rect, anchor: f64, colour: Colour) {
        match self {
            Look::Collecting => painter.fill(bar, faded(colour, 0.3)),
            Look::CollectedNothing if bar.height() < 3.0 || bar.width() < 3.0 => {
                painter.fill(bar, faded(colour, 0.1))
            }
            Look::CollectedNothing => painter.outline(bar, faded(colour, 0.5)),
            Look::Waiting => {
                // Thin rows come in crowds, where strong stripes would glare.
                let stripes = if bar.height() < 6.0 { 0.55 } else { 0.7 };
                painter.fill(bar, faded(colour, 0.12));
                painter.hatch(bar, anchor, faded(colour, stripes));
            }
            Look::Processing => painter.fill(bar, colour),
        }
    }
}

pub(super) fn draw(lane: &mut Lane, y: f64) {
    let palette = lane.scene.palette;
    let (mut x, swatch, gap, font) = if lane.narrow {
        (lane.margin, 14.0, 9.0, Font::new(10.0, palette.muted))
    } else {
        (lane.area.left, 24.0, 16.0, Font::new(11.0, palette.muted))
    };
    if !lane.narrow {
        lane.painter.dot((x + 3.0, y), 2.5, palette.accent);
        lane.painter.text("record", (x + 11.0, y), font);
        x += 11.0 + font.width("record") + gap;
    }
    let entries = [
        (Look::Collecting, "collecting"),
        (Look::Waiting, "waiting"),
        (Look::Processing, "processing"),
        (
            Look::CollectedNothing,
            if lane.narrow { "empty" } else { "empty batch" },
        ),
    ];
    for (look, label) in entries {
        look.paint(
            lane.painter,
            Rect::sized(x, y - 5.0, swatch, 10.0),
            x,
            palette.accent,
        );
        lane.painter.text(label, (x + swatch + 5.0, y), font);
        x += swatch + 5.0 + font.width(label) + gap;
    }
}

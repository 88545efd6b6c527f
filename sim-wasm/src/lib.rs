//! The browser boundary, and the charts.

mod boundary;
mod charts;
mod comparison;
mod luck;
mod map;
mod player;
mod scenarios;
mod text;
mod verdict;

pub use charts::set_line_weight;
pub use player::Player;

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

pub use player::Player;

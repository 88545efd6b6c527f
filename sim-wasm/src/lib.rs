//! The browser boundary, and the charts.

mod boundary;
mod charts;
mod player;
mod scenarios;

pub use player::Player;

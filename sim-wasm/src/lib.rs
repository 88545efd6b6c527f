//! The browser boundary, and the charts.

mod boundary;
mod scenarios;

//! The browser boundary, and the charts.

//! Teaching with the simulator: lessons, exercises and their grading.

pub mod controls;
pub mod goal;
mod outcome;
pub mod variation;

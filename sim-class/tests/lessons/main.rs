//! Holds the lessons' words and challenges to the simulator.

mod challenges;
mod claims;
mod guide;
mod measures;
mod reading;

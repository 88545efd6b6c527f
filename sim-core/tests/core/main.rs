//! One test binary, with a module for each behaviour.

mod arrivals;
mod damage;
mod editing;
mod limits;
mod links;
mod playback;
mod schema;

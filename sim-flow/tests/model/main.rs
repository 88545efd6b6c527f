//! The flow format, the checks and the Java. Real Spark runs that Java in `./build.sh test-spark`.

mod columns;
mod damage;
mod flows;
mod format;
mod java;
mod rules;
mod streaming;

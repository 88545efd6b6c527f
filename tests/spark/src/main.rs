//! Generated programs on real Spark and Kafka. `./build.sh test-spark` runs these, and each leaves
//! its projects and logs in `target/tmp/`.

mod examples;
mod random;
mod stages;
mod support;
mod text;

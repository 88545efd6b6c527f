//! `microbatch fit`.

use crate::{assert_contains, assert_refused, microbatch, piped, printed, text};

const RAMP: &str = "../tests/recordings/cpu/cpu-wordcount-ramp/batches.csv";

#[test]
fn a_fitted_scenario_runs() {
    let output = microbatch(&["fit", RAMP, "--cores", "2"]);
    assert!(output.status.success());
    let words = [
        "It keeps up.",
        "µs on 2 cores",
        "did not see",
        "Only one core count",
    ];
    assert_contains(text(&output.stderr), &words);
    let faster = ["run", "-", "--set", "arrivals.rate=100000"];
    assert_contains(
        &printed(piped(&output.stdout, &faster)).to_lowercase(),
        &["unstable"],
    );
}

#[test]
fn missing_cores_are_assumed_aloud() {
    let output = microbatch(&["fit", RAMP]);
    assert!(output.status.success());
    assert_contains(text(&output.stderr), &["Assuming --cores 4."]);
}

#[test]
fn impossible_answers_are_refused() {
    assert_refused(microbatch(&["fit", RAMP, "--cores", "0"]), &["--cores"]);
    assert_refused(microbatch(&["fit", RAMP, "--bi", "nan"]), &["0.001 to"]);
}

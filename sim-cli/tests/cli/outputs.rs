//! What each command prints.

use serde_json::Value;
use sim_core::presets;

use crate::{CLOCKWORK, CLOCKWORK_CSV, assert_contains, microbatch, piped, printed, start, text};

#[test]
fn csv_lists_the_batches_completed_within_the_duration() {
    let csv = printed(piped(CLOCKWORK, &["run", "-", "--format", "csv"]));
    assert_eq!(csv, CLOCKWORK_CSV);
}

#[test]
fn json_is_the_summary_alone() {
    let json = printed(piped(CLOCKWORK, &["run", "-", "--format", "json"]));
    let summary: Value = serde_json::from_str(&json).unwrap();
    assert_eq!(summary["verdict"], "unstable");
    assert_contains(summary["reason"].as_str().unwrap(), &["3 s", "2 s"]);
    assert_eq!(summary["load"], 1.5);
    assert_eq!(summary["batches"], 3);
    assert_eq!(summary["meanSchedulingDelay"], 1.0);
    assert_eq!(summary["meanProcessingTime"], 3.0);
    assert_eq!(summary["meanLatency"], 4.5);
}

#[test]
fn text_gives_the_verdict_and_the_figures() {
    let summary = printed(piped(CLOCKWORK, &["run", "-"]));
    let words = [
        "Clockwork",
        "unstable",
        "150%",
        "3 completed",
        "3 unfinished",
        "2 s at most",
    ];
    assert_contains(&summary, &words);
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let summary = printed(microbatch(&["run", "nfc", "--set", "name=a\u{1b}[2Jb"]));
    assert!(summary.starts_with("a\u{fffd}[2Jb\n"), "{summary}");
}

#[test]
fn a_run_that_stops_early_says_so_and_keeps_its_results() {
    let doom = r#"events=[{"at": 14.5, "set": {"taskFailures": {"chance": 1, "attempts": 1}}}]"#;
    let run = |format| {
        let arguments = [
            "run",
            "-",
            "--set",
            "duration=60",
            "--set",
            doom,
            "--format",
            format,
        ];
        let output = piped(CLOCKWORK, &arguments);
        assert!(output.status.success());
        assert_contains(text(&output.stderr), &["batch 5 failed"]);
        text(&output.stdout).to_owned()
    };
    assert_eq!(run("csv"), format!("{CLOCKWORK_CSV}4,8,2,3,3,6,0\n"));
    assert_contains(&run("json"), &["\"batches\": 4", "batch 5 failed"]);
    assert_contains(&run("text"), &["4 completed"]);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = start(&["run", "#duration=1e6", "--format", "csv"]);
    drop(child.stdout.take());
    assert_eq!(printed(child.wait_with_output().unwrap()), "");
}

#[test]
fn presets_lists_each_with_its_title() {
    let list = printed(microbatch(&["presets"]));
    for preset in presets::all() {
        assert_contains(&list, &[&preset.group, &preset.id, &preset.title]);
    }
}

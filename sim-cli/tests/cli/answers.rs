//! `sweep` and `advise`.

use super::*;

#[test]
fn a_sweep_has_a_row_for_each_cell() {
    let arguments = [
        "sweep",
        "-",
        "--x",
        "bi=2:4:2",
        "--y",
        "workers.speed=1:2:1",
        "--format",
        "csv",
    ];
    let csv = printed(piped(CLOCKWORK, &arguments));
    let starts: Vec<_> = csv
        .lines()
        .map(|row| row.splitn(5, ',').take(4).collect::<Vec<_>>().join(","))
        .collect();
    assert_eq!(
        starts,
        [
            "bi,workers.speed,verdict,load",
            "2,1,unstable,1.5",
            "2,2,stable,0.75",
            "4,1,stable,0.75",
            "4,2,stable,0.375"
        ]
    );
}

#[test]
fn a_sweep_past_the_limit_is_refused() {
    assert_refused(
        microbatch(&[
            "sweep",
            "paper-1",
            "--x",
            "bi=1:200:1",
            "--y",
            "conJobs=1:200:1",
        ]),
        &["40,000", "10,000"],
    );
}

#[test]
fn advice_shows_the_arithmetic_and_a_fix() {
    assert_contains(
        &printed(piped(CLOCKWORK, &["advise", "-"])),
        &["÷ 2 s = 150%", "Try bi 3.4 s: stable"],
    );
}

use crate::{assert_refused, figures, notes, rows, run};

pub const PAGE: &str = "\
Running batches of 5 seconds for 3 minutes since 2024/01/31 12:00:00 (3 completed batches, 1300 records)
Waiting Batches (1)
Batch Time\tRecords\tScheduling Delay (?)\tProcessing Time (?)\tOutput Ops: Succeeded/Total\tStatus
2024/01/31 12:00:25\t9 records\t-\t-\t0/1\tqueued
Running Batches (1)
2024/01/31 12:00:20\t8 records\t1.2 min\t-\t0/1 (1 running)\tprocessing
Completed Batches (last 3 out of 3)
Batch Time\tRecords\tScheduling Delay (?)\tProcessing Time (?)\tTotal Delay (?)\tOutput Ops: Succeeded/Total
2024/01/31 12:00:15\t1234 records\t0.4 s\t1.2 min\t1.2 min\t1/1
2024/01/31 12:00:10\t66 records\t1 ms\t5 s\t5 s\t0/1 (1 failed)
2024/01/31 12:00:05\t0 records\t0 ms\t35 ms\t35 ms\t1/1
";

#[test]
fn rows_read_the_same_however_they_were_copied() {
    let expected =
        rows("1,5,0,0,0.035,0.035\n2,10,66,0.001,5,5\n3,15,1234,0.4,72,72\n4,20,8,72,,\n5,25,9,,,");
    let bare: Vec<_> = PAGE
        .lines()
        .filter(|line| line.starts_with("2024"))
        .collect();
    for copy in [
        PAGE.into(),
        bare.join("\r\n"),
        PAGE.replace('\t', "    "),
        PAGE.replace('\t', "\n"),
        PAGE.replace("\t1/1", "\t\n1/1\n"),
        PAGE.replace(" ms", "\u{a0}ms"),
        PAGE.replace('.', ","),
        PAGE.replace("Records", "Input Size")
            .replace("records", "events"),
        PAGE.repeat(2),
    ] {
        assert_eq!(figures(&run(&copy)), expected, "{copy}");
        assert_eq!((run(&copy).settings.bi, run(&copy).zero), (Some(5.0), None));
        assert!(notes(&copy).contains("rounds its times"));
    }
}

#[test]
fn intervals_with_a_fraction_are_found() {
    let interval = |seconds: &[&str]| {
        let row =
            |second| format!("2024/01/31 12:00:{second}\t1 records\t1 ms\t9 ms\t10 ms\t1/1\n");
        run(seconds.iter().map(row).collect::<String>()).settings.bi
    };
    assert_eq!(interval(&["00.500", "01.000", "01.500"]), Some(0.5));
    assert_eq!(
        interval(&["00", "01", "03", "04", "06", "07", "09"]),
        Some(1.5)
    );
    assert_eq!(interval(&["00", "01", "02", "04", "05", "06"]), Some(1.0));
    assert_eq!(interval(&["00"]), None);
}

#[test]
fn a_cut_costs_one_row_and_damage_is_refused_by_its_line() {
    let cut = PAGE.split_once("5 ms\t35").unwrap().0;
    assert_eq!(run(cut).batches.len(), 4);
    assert!(notes(cut).contains("line 11 is cut off"));
    assert!(notes(&PAGE.replace("66 records", "?")).contains("no number of records, from line 10"));
    assert!(!notes(PAGE).contains("Left out"));
    assert_refused(&PAGE.replace("1 ms", "soon"), &["line 10", "soon"]);
}

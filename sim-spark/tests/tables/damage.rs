//! Whatever happens to a file of any format, it gives sound runs or a cause.

use std::io::Write;
use std::sync::LazyLock;

use flate2::Compression;
use flate2::write::GzEncoder;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::{Value, json};
use sim_spark::observed::Import;
use sim_spark::read::{Importer, ReadError, import};

use crate::{csv, rest, settings, tab};

const START: u64 = 1_706_702_400_000;

fn progress(id: u64) -> Value {
    json!({
        "id": "q", "runId": "r", "name": null, "timestamp": format!("2024-01-31T12:00:0{}.000Z", 2 * id),
        "batchId": id, "numInputRows": 50, "durationMs": {"addBatch": 300, "triggerExecution": 400},
        "sources": [{"numInputRows": 50, "endOffset": {"topic": {"0": 50}}, "metrics": {"avgOffsetsBehindLatest": "3.0"}}],
    })
}

fn each_batch(write: impl Fn(u64) -> String) -> String {
    (0..3).map(|id| write(id) + "\n").collect()
}

fn event_log(properties: fn(u64) -> Value, with_progress: bool) -> String {
    let opening = [
        json!({"Event": "SparkListenerLogStart", "Spark Version": "4.0.1"}),
        json!({"Event": "SparkListenerExecutorAdded", "Timestamp": START, "Executor ID": "1", "Executor Info": {"Total Cores": 2}}),
        json!({"Event": "SparkListenerEnvironmentUpdate", "Spark Properties": {"spark.master": "local[2]"}}),
        json!({"Event": "SparkListenerApplicationStart", "App Name": "job", "Timestamp": START}),
    ];
    let batch = |id: u64| {
        let (time, map, reduce) = (START + 2_000 * id, 2 * id, 2 * id + 1);
        let stages = json!([{"Stage ID": map, "Number of Tasks": 1, "Parent IDs": []}, {"Stage ID": reduce, "Number of Tasks": 1, "Parent IDs": [map]}]);
        let task = |stage: u64, launch: u64| {
            json!({"Event": "SparkListenerTaskEnd", "Stage ID": stage, "Task End Reason": {"Reason": "Success"},
                "Task Info": {"Launch Time": launch, "Finish Time": launch + 100}, "Task Metrics": {"Input Metrics": {"Records Read": 50}}})
        };
        let events = [
            json!({"Event": "SparkListenerJobStart", "Job ID": id, "Submission Time": time + 10, "Stage Infos": stages, "Properties": properties(id)}),
            task(map, time + 20),
            task(reduce, time + 130),
            json!({"Event": "SparkListenerJobEnd", "Job ID": id, "Completion Time": time + 250, "Job Result": {"Result": "JobSucceeded"}}),
            json!({"Event": "org.apache.spark.sql.streaming.StreamingQueryListener$QueryProgressEvent", "progress": progress(id)}),
        ];
        events.into_iter().take(4 + usize::from(with_progress))
    };
    opening
        .into_iter()
        .chain((0..3).flat_map(batch))
        .map(|event| format!("{event}\n"))
        .collect()
}

static SAMPLES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let scheduler = |id| {
        let (time, prefix) = (
            START + 2_000 * id,
            format!("24/01/31 12:00:0{} INFO JobScheduler:", 2 * id),
        );
        format!(
            "{prefix} Added jobs for time {time} ms\n\
             {prefix} Starting job streaming job {time} ms.0 from job set of time {time} ms\n\
             {prefix} Total delay: 0.437 s for time {time} ms (execution: 0.409 s)"
        )
    };
    vec![
        csv::CLEAN.into(),
        "Title;;\nDate;Time;Records;Duration (s)\n31.01.2024;12:00:02;1.500;2,5\n31.01.2024;12:00:04;20;0,5\n".into(),
        rest::REPLY.into(),
        tab::PAGE.into(),
        settings::DEFAULTS.into(),
        settings::COMMAND.into(),
        each_batch(|id| progress(id).to_string()),
        each_batch(|id| progress(id).to_string().replace('"', "'").replace("null", "None")),
        each_batch(|id| {
            format!(
                "INFO MicroBatchExecution: Streaming query made progress: {:#}\nWARN Current batch is falling behind. \
                 The trigger interval is 200 milliseconds, but spent 400 milliseconds",
                progress(id)
            )
        }),
        each_batch(scheduler),
        event_log(|id| json!({"sql.streaming.queryId": "q", "spark.jobGroup.id": "r", "streaming.sql.batchId": id.to_string()}), true),
        event_log(
            |id| json!({"spark.streaming.internal.batchTime": (START + 2_000 * id).to_string(), "spark.streaming.internal.outputOpId": "0"}),
            false,
        ),
    ]
});

const ODD_WORDS: &[&str] = &[
    "",
    "0",
    "1",
    "-1",
    "0.0001",
    "1e308",
    "1e999",
    "NaN",
    "null",
    "2147483647",
    "4294967295",
    "253402300799999",
    "9223372036854775807",
    "18446744073709551615",
    "é",
    "\u{0}",
    "\n",
    "\r",
    "\"",
    "'",
    "\\",
    "{",
    "}",
    "[",
    ",",
    ";",
];

fn gzip(text: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text).unwrap();
    encoder.finish().unwrap()
}

fn zstd_frames(text: &[u8]) -> Vec<u8> {
    text.chunks(2_000)
        .flat_map(|frame| compress_to_vec(frame, CompressionLevel::Fastest))
        .collect()
}

/// Cuts the end off, takes a piece out, repeats one, or changes a byte.
fn damage(bytes: &mut Vec<u8>, (kind, at, length): (u8, Index, u8)) {
    let from = at.index(bytes.len() + 1);
    let piece = from..(from + usize::from(length)).min(bytes.len());
    match kind % 4 {
        0 => bytes.truncate(from),
        1 => drop(bytes.drain(piece)),
        2 => drop(bytes.splice(from..from, bytes[piece].to_vec())),
        _ => drop(bytes.splice(from..(from + 1).min(bytes.len()), [length])),
    }
}

fn in_pieces(bytes: &[u8], size: usize) -> Result<Import, ReadError> {
    let mut importer = Importer::new();
    importer.start_file("file")?;
    bytes
        .chunks(size)
        .try_for_each(|piece| importer.push(piece))?;
    importer.finish()
}

fn assert_sound(outcome: Result<Import, ReadError>) {
    let runs = match outcome {
        Ok(import) => import.runs,
        Err(error) => return assert!(error.to_string().len() > 20, "{error}"),
    };
    for run in runs {
        assert!(!run.batches.is_empty());
        assert!(run.batches.is_sorted_by_key(|batch| batch.time), "{run:?}");
        for batch in &run.batches {
            let times = [
                Some(batch.time),
                batch.scheduling_delay,
                batch.processing_time,
                batch.total_delay,
                run.settings.bi,
            ];
            assert!(
                batch.batch > 0
                    && times
                        .iter()
                        .flatten()
                        .all(|time| time.is_finite() && *time >= 0.0),
                "{run:?}"
            );
        }
        for job in &run.jobs {
            assert!(
                (0..)
                    .zip(&job.stages)
                    .all(|(place, stage)| stage.after.iter().all(|&parent| parent < place))
            );
        }
    }
}

#[test]
fn the_samples_read_before_they_are_damaged() {
    for sample in &*SAMPLES {
        let plain =
            import("file", sample.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{sample}"));
        assert!(
            plain.settings.workers.is_some() || plain.runs[0].batches.len() > 1,
            "{sample}"
        );
        for packed in [gzip(sample.as_bytes()), zstd_frames(sample.as_bytes())] {
            assert_eq!(in_pieces(&packed, 7).unwrap().runs, plain.runs);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3_000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn damaged_text(sample: Index, harms in vec(any::<(u8, Index, u8)>(), 1..4), size in 1..500_usize) {
        let mut bytes = sample.get(&SAMPLES).clone().into_bytes();
        harms.into_iter().for_each(|harm| damage(&mut bytes, harm));
        assert_sound(in_pieces(&bytes, size));
    }

    #[test]
    fn odd_words_in_place_of_numbers(sample: Index, changes in vec((any::<Index>(), select(ODD_WORDS)), 1..4)) {
        let text = sample.get(&SAMPLES).as_bytes();
        let mut pieces: Vec<_> = text.chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit()).collect();
        let numbers: Vec<_> = (0..pieces.len()).filter(|&place| pieces[place][0].is_ascii_digit()).collect();
        for (number, word) in changes {
            pieces[*number.get(&numbers)] = word.as_bytes();
        }
        assert_sound(import("file", &pieces.concat()));
    }

    #[test]
    fn lines_lost_repeated_or_out_of_order(sample: Index, lines in vec(any::<Index>(), 1..40)) {
        let all: Vec<_> = sample.get(&SAMPLES).split_inclusive('\n').collect();
        let text: String = lines.iter().map(|line| *line.get(&all)).collect();
        assert_sound(import("file", text.as_bytes()));
    }

    #[test]
    fn damaged_compression(sample: Index, is_gzip: bool, harm: (u8, Index, u8), size in 1..500_usize) {
        static PACKED: LazyLock<Vec<[Vec<u8>; 2]>> =
            LazyLock::new(|| SAMPLES.iter().map(|text| [zstd_frames(text.as_bytes()), gzip(text.as_bytes())]).collect());
        let mut bytes = sample.get(&PACKED)[usize::from(is_gzip)].clone();
        damage(&mut bytes, harm);
        assert_sound(in_pieces(&bytes, size));
    }
}

use std::fs;

use serde_json::Value;
use sim_core::scenario::EngineKind;

use crate::{assert_refused, figures, notes, recorded, recordings, rows, run};

pub const REPLY: &str = r#"[ {
  "batchId" : 1706702406000, "status" : "PROCESSING", "batchDuration" : 2000, "inputSize" : 7, "schedulingDelay" : 1200
}, {
  "batchId" : 1706702404000, "status" : "COMPLETED", "batchDuration" : 2000, "inputSize" : 5,
  "schedulingDelay" : 4, "processingTime" : 3196, "totalDelay" : 3200, "numFailedOutputOps" : 1
}, {
  "batchId" : 1706702402000, "status" : "COMPLETED", "batchDuration" : 2000, "inputSize" : 0,
  "schedulingDelay" : 0, "processingTime" : 80, "totalDelay" : 80
} ]"#;

#[test]
fn each_recorded_reply_agrees_with_its_listener() {
    let mut replies = 0;
    for folder in recordings() {
        let Ok(reply) = fs::read(folder.join("rest-batches.json.gz")) else {
            continue;
        };
        let run = run(reply);
        let mut completed = figures(&run);
        completed.retain(|batch| batch[4].is_some());
        assert_eq!(completed, recorded(&folder), "{folder:?}");
        let setup: Value =
            serde_json::from_slice(&fs::read(folder.join("run.json")).unwrap()).unwrap();
        assert_eq!(
            run.settings.bi,
            setup["batch_interval_ms"]
                .as_f64()
                .map(|millis| millis / 1e3)
        );
        assert_eq!(run.engine, Some(EngineKind::Dstream));
        replies += 1;
    }
    assert!(replies >= 10);
}

#[test]
fn an_unfinished_batch_is_kept_and_a_failed_one_is_noted() {
    assert_eq!(
        figures(&run(REPLY)),
        rows("1,2,0,0,0.08,0.08\n2,4,5,0.004,3.196,3.2\n3,6,7,1.2,,")
    );
    assert_eq!(run(REPLY.replace("000,", "000.0,")), run(REPLY));
    assert_eq!(run(REPLY).zero, Some(1_706_702_400_000));
    assert!(notes(REPLY).contains("In 1 batch an output operation failed"));
}

#[test]
fn of_replies_in_a_row_the_finished_batch_wins() {
    let later = REPLY.replace("1200", r#"1200, "processingTime": 900, "totalDelay": 2100"#);
    let both = run(format!("$ curl -s localhost:4040/…\n{REPLY}\n{later}"));
    assert_eq!(both, run(&later));
    assert_eq!(both.batches[2].processing_time, Some(0.9));
}

#[test]
fn a_cut_costs_one_batch_and_damage_is_refused_by_its_line() {
    let cut = &REPLY[..REPLY.len() - 30];
    assert_eq!(run(cut).batches.len(), 2);
    assert!(notes(cut).contains("line 6 is cut off"));
    assert_refused(&REPLY.replace("3196", "\"slow\""), &["line 5", "slow"]);
    assert_refused(&REPLY.replacen(": 2000", ": 500", 1), &["not of one run"]);
}

use serde_json::json;
use sim_core::arrivals::{Stream, Taken, expected_records};
use sim_core::time::{NEVER, SECOND};

use super::{ALL, counts, settings, stream, times};

fn taken(records: u64, waited: f64) -> Taken {
    Taken { records, waited }
}

#[test]
fn a_trace_plays_once_and_a_batch_includes_its_instant() {
    let trace = json!({"kind": "trace", "trace": [[3.5, 1], [0, 2], [2, 4], [1, 0]]});
    assert_eq!(counts(&stream(trace.clone()), 2.0, 4), [6, 1, 0, 0]);
    assert_eq!(
        expected_records(&settings(trace.clone()), 0, 2 * SECOND),
        6.0
    );
    assert_eq!(expected_records(&settings(trace), 2 * SECOND, NEVER), 1.0);
}

#[test]
fn a_repeating_trace_is_summed_by_arithmetic() {
    let stream =
        stream(json!({"kind": "trace", "trace": [[0, 1], [1, 2], [4, 3]]})).repeating(4 * SECOND);
    assert_eq!(counts(&stream, 2.0, 4), [3, 4, 2, 4]);
    // 1 at 0, 2 at 1, 4 at 4, 2 at 5, 4 at 8, 2 at 9.
    assert_eq!(
        stream.cursor().take(&stream, 10 * SECOND, ALL),
        taken(15, 72.0)
    );
    assert_eq!(
        stream
            .cursor()
            .take(&stream, 4_000_000_000 * SECOND, ALL)
            .records,
        6_000_000_001
    );
}

#[test]
fn a_later_phases_trace_keeps_its_own_times() {
    let first = settings(json!({"kind": "constant", "rate": 1}));
    let second = settings(json!({"kind": "trace", "trace": [[1, 5], [2, 5], [3, 1]]}));
    let stream = Stream::new(1, &[(0, &first), (2 * SECOND, &second)], &[]);
    assert_eq!(
        times(&stream, NEVER - 1, 99),
        [SECOND, 2 * SECOND, 3 * SECOND]
    );
}

#[test]
fn extra_records_take_their_turn_by_age() {
    let arrivals = settings(json!({"kind": "constant", "rate": 1}));
    let stream = Stream::new(1, &[(0, &arrivals)], &[(0, 3), (2_500_000, 10)]);
    let mut cursor = stream.cursor();
    assert_eq!(cursor.take(&stream, 0, 2), taken(2, 0.0));
    assert_eq!(
        cursor.take(&stream, 4 * SECOND, 5),
        taken(5, 4.0 + 3.0 + 2.0 + 2.0 * 1.5)
    );
    assert_eq!(cursor.take(&stream, 2 * SECOND, ALL), taken(0, 0.0));
    assert_eq!(cursor.next_arrival(&stream, NEVER), 2_500_000);
    assert_eq!(
        cursor.take(&stream, 4 * SECOND, ALL),
        taken(10, 8.0 * 1.5 + 1.0)
    );
    assert_eq!(cursor.taken(), 17);
}

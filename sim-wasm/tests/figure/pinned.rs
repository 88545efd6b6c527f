//! A pinned run on the charts of another.

use super::{assert_says, overloaded, played, seek, texts};

#[test]
fn a_pinned_run_follows_the_clock_and_stretches_the_axes() {
    let mut relieved = overloaded(600);
    relieved["bi"] = 4.into();
    let mut player = played(&overloaded(600), 0.0);
    player.pin(&overloaded(600).to_string()).unwrap();
    player.load(&relieved.to_string()).unwrap();

    // By then A's batch 49 has ended, 51 s after it was cut. B's batches take 3 s.
    seek(&mut player, 150.0);
    assert_says(&mut player, &["A", "B", "60 s"]);
    seek(&mut player, 20.0);
    assert!(!texts(&mut player).contains(&"60 s".into()));

    seek(&mut player, 150.0);
    player.unpin();
    let alone = played(&relieved, 150.0).svg(true).unwrap();
    assert_eq!(player.svg(true).unwrap(), alone);
}

//! Links carry a scenario whole, can be typed, and say what is wrong with them.

use base64::Engine;
use base64::engine::general_purpose::{URL_SAFE, URL_SAFE_NO_PAD};
use miniz_oxide::deflate::compress_to_vec;
use serde_json::{Value, json};
use sim_core::link::{self, LinkError};
use sim_core::presets;
use sim_core::scenario::{MAX_BYTES, Overhead, Overheads};

fn read(link: &str) -> Value {
    link::read(link).unwrap().to_value()
}

fn preset(id: &str) -> Value {
    presets::load(id).unwrap().to_value()
}

fn link_to(id: &str) -> String {
    link::write(&presets::load(id).unwrap())
}

pub fn link_holding(bytes: &[u8]) -> String {
    format!("#s={}", URL_SAFE_NO_PAD.encode(compress_to_vec(bytes, 1)))
}

#[track_caller]
fn assert_refused(link: &str, words: &[&str]) {
    let message = link::read(link).unwrap_err().to_string();
    for word in words {
        assert!(message.contains(word), "{word:?} is not in {message:?}");
    }
}

#[test]
fn every_preset_survives_a_link_short_enough_for_the_page() {
    for presets::Preset { id, .. } in presets::all() {
        let link = link_to(&id);
        assert!(link.len() <= link::MAX_PAGE_BYTES, "{id}");
        let spelled_out = presets::load(&id).unwrap().spelled_out();
        assert_eq!(read(&link), spelled_out.to_value(), "{id}");
    }
}

#[test]
fn numbers_keep_their_last_bit_and_names_their_characters() {
    let (rate, name) = (0.1 + 0.2, "<b>größe</b> & #1 = 100% 🙂");
    let changes = [
        ("arrivals.rate".into(), json!(rate)),
        ("name".into(), json!(name)),
    ];
    let scenario = presets::load("paper-1")
        .unwrap()
        .with_changes(&changes)
        .unwrap();
    let copy = read(&link::write(&scenario));
    assert_eq!(copy["arrivals"]["rate"].as_f64(), Some(rate));
    assert_eq!(copy["name"], name);
}

/// Packed by Python's zlib and base64 modules. Links in circulation must stay readable.
#[test]
fn a_link_made_by_another_program_is_read() {
    let scenario = read(
        "#s=q1ZKylSyMtZRSiwqyixLzClWsqpWys7MS1GyUkrOzysuScwrUdJRKkosSVWyMqzVUcrKTwKqia5WAkqlp0KYmSDV-Xk5lUq1sUAIAA",
    );
    assert_eq!(scenario["bi"].as_f64(), Some(3.0));
    assert_eq!(scenario["jobs"][0]["stages"][0]["id"], "only");
}

#[test]
fn a_link_is_read_however_it_was_pasted() {
    let hash = link_to("diamond");
    let deflated = URL_SAFE_NO_PAD.decode(&hash[3..]).unwrap();
    for link in [
        format!("https://example.org/play/index.html?utm=x&bi=9{hash}"),
        format!("  {hash}\r\n"),
        format!("{}\r\n {}", &hash[..70], &hash[70..]),
        format!("{}%0A{}", &hash[..70], &hash[70..]),
        format!("#s={}", URL_SAFE.encode(deflated)),
        format!("{hash}&"),
        hash[1..].to_owned(),
    ] {
        assert_eq!(read(&link), preset("diamond"), "{link}");
    }
}

#[test]
fn a_link_without_a_scenario_starts_from_paper_1() {
    for link in ["", "#", "https://example.org/play/"] {
        assert_eq!(read(link), preset("paper-1"), "{link}");
    }
    assert_eq!(read("#bi=4"), read("#scenario=paper-1&bi=4"));
}

#[test]
fn typed_paths_change_a_preset_or_a_packed_scenario_wherever_they_stand() {
    let changes = "bi=5&workers.count=7&jobs.0.stages.1.fixed=0.25";
    let scenario = read(&format!("#scenario=diamond&{changes}"));
    assert_eq!(scenario["bi"].as_f64(), Some(5.0));
    assert_eq!(scenario["workers"]["count"], 7);
    assert_eq!(
        scenario["jobs"][0]["stages"][1]["fixed"].as_f64(),
        Some(0.25)
    );
    assert_eq!(read(&format!("#{changes}&scenario=diamond")), scenario);
    assert_eq!(read(&format!("{}&{changes}", link_to("diamond"))), scenario);
}

#[test]
fn typed_values_may_be_words_json_or_escaped() {
    let scenario = read(
        "#name=Caf%C3%A9%20%26%20a+b&arrivals.kind=constant&arrivals.rate=1e+3&figure5=true\
         &jobs.0.emptyCost={%22uniform%22:[0.5,1.5]}",
    );
    assert_eq!(scenario["name"], "Café & a+b");
    assert_eq!(scenario["arrivals"]["kind"], "constant");
    assert_eq!(scenario["arrivals"]["rate"].as_f64(), Some(1000.0));
    assert_eq!(scenario["figure5"], true);
    assert_eq!(
        scenario["jobs"][0]["emptyCost"],
        json!({"uniform": [0.5, 1.5]})
    );
}

#[test]
fn a_link_cut_anywhere_is_called_cut_off() {
    let link = link_to("nfc");
    for length in "#s=".len()..link.len() {
        let result = link::read(&link[..length]);
        assert!(
            matches!(result, Err(LinkError::CutOff)),
            "at {length}: {result:?}"
        );
    }
}

#[test]
fn a_garbled_link_is_called_garbled() {
    assert_refused(&format!("{}…", link_to("nfc")), &["garbled", "'…'"]);
    assert_refused(&format!("{}).", link_to("nfc")), &["garbled", "')'"]);
    assert_refused("#s=________", &["garbled", "unpack"]);
    assert_refused(&link_holding(b"{\"bi\": 2,,"), &["garbled", "JSON"]);
    assert_refused(&link_holding(&[0xff, 0xfe]), &["garbled", "JSON"]);
    assert_refused("#name=%ff", &["garbled", "%"]);
}

#[test]
fn a_typing_mistake_is_named() {
    assert_refused("#scenario=paper1", &["\"paper1\"", "paper-1", "daily-wave"]);
    assert_refused("#scenario=paper-1&conjobs=2", &["conjobs", "conJobs"]);
    assert_refused("#senario=paper-2", &["senario"]);
    assert_refused("#scenario=paper-1&bi", &["\"bi\"", "no value"]);
    assert_refused("#bi=0", &["bi", "0.001"]);
    assert_refused("#bi=fast", &["bi", "fast"]);
    assert_refused(
        &format!("{}&scenario=nfc", link_to("nfc")),
        &["two scenarios"],
    );
}

#[test]
fn a_link_from_a_newer_release_is_not_called_garbled() {
    let mut scenario = preset("paper-1");
    scenario["version"] = json!(2);
    assert_refused(
        &link_holding(scenario.to_string().as_bytes()),
        &["version", "newer"],
    );
}

#[test]
fn a_link_may_inflate_to_the_limit_and_no_further() {
    let mut json = preset("nfc").to_string().into_bytes();
    json.resize(MAX_BYTES, b' ');
    assert_eq!(read(&link_holding(&json)), preset("nfc"));
    json.push(b' ');
    assert_refused(&link_holding(&json), &["8 MB"]);
}

#[test]
fn a_link_spells_out_the_measured_overheads() {
    let scenario = link::read("#engine=dstream").unwrap();
    assert_eq!(scenario.overhead, None);
    let copy = link::read(&link::write(&scenario)).unwrap();
    assert_eq!(copy.overhead, Some(Overhead::Given(Overheads::MEASURED)));
}

#[test]
fn the_pages_own_keys_ride_along_without_touching_the_scenario() {
    let keys = [("view", "map"), ("x", "bi:1:8"), ("colour", "a&b=c %")]
        .map(|(key, value)| (key.to_owned(), value.to_owned()));
    let hash = link::with_page_keys("#bi=4".into(), &keys).unwrap();
    assert!(hash.starts_with("#bi=4&view=map&x=bi:1:8&"), "{hash}");
    assert_eq!(link::read_page_keys(&hash).unwrap(), keys);
    assert_eq!(link::read(&hash).unwrap(), link::read("#bi=4").unwrap());

    let refusal = link::read_page_keys("#view=atlas").unwrap_err().to_string();
    assert!(refusal.contains("\"atlas\"") && refusal.contains("map"));
}

#[test]
fn a_pinned_scenario_rides_beside_the_one_that_is_run() {
    let pinned = link::read("#bi=3").unwrap();
    let hash = format!("#bi=4&a={}", link::pack(&pinned));
    assert_eq!(link::read(&hash).unwrap(), link::read("#bi=4").unwrap());
    let keys = link::read_page_keys(&hash).unwrap();
    assert_eq!(link::unpack(&keys[0].1).unwrap(), pinned.spelled_out());
}

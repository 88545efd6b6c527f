//! The flows of scenarios/flows/, each run by the command in its README.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::stages::{assert_as_predicted, scenario_of};
use crate::support::kafka::Kafka;
use crate::support::project::{Project, shown_rows};
use crate::support::{fresh_folder, socket, write_lines};

/// Where the trips are planted. They lie within 0.01° of these, which are over 0.1° apart.
const CENTRES: [(f64, f64); 3] = [(40.64, -73.78), (40.76, -73.98), (40.88, -73.85)];

struct Trip {
    centre: usize,
    /// Since midnight, and within the first hour.
    second: u32,
    latitude: f64,
    longitude: f64,
}

impl Trip {
    fn time(&self) -> String {
        format!(
            "2024-03-01T00:{:02}:{:02}Z",
            self.second / 60,
            self.second % 60
        )
    }

    fn json(&self) -> Value {
        json!({"time": self.time(), "latitude": self.latitude, "longitude": self.longitude})
    }
}

/// A trip every three seconds. The first three are one of each centre, and the rest by chance.
fn trips(seed: u64, count: u32) -> Vec<Trip> {
    let mut rng = Rng::with_seed(seed);
    let trip = |number: u32| {
        let centre = if number < 3 {
            number as usize
        } else {
            rng.usize(..3)
        };
        let mut near = |degrees: f64| ((degrees + rng.f64() * 0.02 - 0.01) * 1e6).round() / 1e6;
        Trip {
            centre,
            second: number * 3,
            latitude: near(CENTRES[centre].0),
            longitude: near(CENTRES[centre].1),
        }
    };
    (0..count).map(trip).collect()
}

/// The seconds since midnight UTC of a time that Spark wrote, in whatever zone the machine is.
fn second_of(time: &Value) -> u32 {
    let time = time.as_str().unwrap();
    let number = |text: &str| text[..2].parse::<i32>().unwrap();
    let minutes = |text: &str| number(text) * 60 + number(&text[3..]);
    let zone = match time[19..].trim_start_matches(".000").split_at(1) {
        ("+", offset) => minutes(offset),
        ("-", offset) => -minutes(offset),
        _ => 0,
    };
    ((minutes(&time[11..]) - zone) * 60 + number(&time[17..])).rem_euclid(86_400) as u32
}

#[test]
fn every_example_is_run_here() {
    let ids: BTreeSet<_> = sim_flow::examples::ALL
        .iter()
        .map(|example| example.id)
        .collect();
    let run = [
        "join",
        "taxi-label",
        "taxi-train",
        "taxi-windows",
        "word-count",
    ];
    assert_eq!(ids, run.into());
}

/// The three taxi flows, each fed by what the one before it made.
#[test]
fn taxi_trips_are_clustered_then_labelled_then_counted() {
    let folder = fresh_folder("taxis");
    let labels = train(&folder);
    let mut kafka = Kafka::start(&folder);
    let new_trips = trips(2, 100);
    label(&folder, &mut kafka, &new_trips, labels);
    count_windows(&folder, &mut kafka, &new_trips, labels);
}

/// Gives the model's label for each centre.
fn train(folder: &Path) -> [u64; 3] {
    let project = Project::generate("taxi-train", &folder.join("train"));
    let trips = trips(1, 300);
    let mut lines = vec!["time,latitude,longitude".to_owned()];
    let line = |trip: &Trip| format!("{},{},{}", trip.time(), trip.latitude, trip.longitude);
    lines.extend(trips.iter().map(line));
    write_lines(&project.folder.join("trips.csv"), &lines);

    let rows = shown_rows(&project.start().finish());
    assert_eq!(rows.len(), 20);
    let label = |row: &Value| row["cluster"].as_str().unwrap().parse::<u64>().unwrap();
    let labels = [0, 1, 2].map(|centre| label(&rows[centre]));
    assert_eq!(BTreeSet::from(labels), [0, 1, 2].into());
    for (row, trip) in rows.iter().zip(&trips) {
        assert_eq!(row["latitude"], trip.latitude.to_string());
        assert_eq!(label(row), labels[trip.centre], "{row}");
    }
    labels
}

/// Makes the topic that an example reads, with the partitions that its scenario assumes.
fn create_input(kafka: &mut Kafka, topic: &str, example: &str) {
    let partitions = scenario_of(example)["source"]["partitions"].as_u64();
    kafka.create(topic, partitions.unwrap() as u32);
}

fn label(folder: &Path, kafka: &mut Kafka, trips: &[Trip], labels: [u64; 3]) {
    let project = Project::generate("taxi-label", &folder.join("label"));
    project.set("trips.brokers", &kafka.address);
    project.set("labelled.brokers", &kafka.address);
    project.set("sector.path", "../train/model");
    create_input(kafka, "trips", "taxi-label");
    kafka.create("labelled-trips", 1);

    // Half wait in the topic, and half come while it runs.
    let values: Vec<_> = trips.iter().map(|trip| trip.json().to_string()).collect();
    let mut sent = 0;
    let mut run = project.start();
    for half in values.chunks(values.len() / 2) {
        kafka.write("trips", half);
        sent += half.len() as u64;
        run.run_until("the trips were read", |_| {
            (project.records_logged() >= sent).then_some(())
        });
    }
    run.stop();

    let mut labelled = kafka.read("labelled-trips");
    labelled.sort_by_key(|row| second_of(&row["time"]));
    assert_eq!(labelled.len(), trips.len());
    for (row, trip) in labelled.iter().zip(trips) {
        assert_eq!(second_of(&row["time"]), trip.second);
        assert_eq!(row["latitude"], trip.latitude);
        assert_eq!(row["longitude"], trip.longitude);
        assert_eq!(row["cluster"], labels[trip.centre], "{row}");
    }
    assert_eq!(project.records_logged(), sent);
    assert_as_predicted("taxi-label", &project);
}

fn count_windows(folder: &Path, kafka: &mut Kafka, trips: &[Trip], labels: [u64; 3]) {
    let project = Project::generate("taxi-windows", &folder.join("windows"));
    project.set("trips.brokers", &kafka.address);
    project.set("counts.brokers", &kafka.address);
    // Kafka's producer bunches rows that have no key, and the scenario has them spread evenly.
    let labelled: Vec<_> = kafka
        .read("labelled-trips")
        .iter()
        .map(Value::to_string)
        .collect();
    create_input(kafka, "spread-trips", "taxi-windows");
    kafka.write("spread-trips", &labelled);
    project.set("trips.topic", "spread-trips");
    // One partition keeps the updates of a count in order.
    kafka.create("trip-counts", 1);
    let mut expected = BTreeMap::new();
    for trip in trips {
        *expected
            .entry((trip.second / 60 * 60, labels[trip.centre]))
            .or_default() += 1;
    }

    let mut run = project.start();
    let mut sent = trips.len() as u64;
    run.run_until("the trips were read", |_| {
        (project.records_logged() >= sent).then_some(())
    });
    // The newest trip was at 297 s and the watermark is 120 s, so a late trip at 250 s still counts.
    let mut late = Trip {
        second: 250,
        ..trips[0]
    }
    .json();
    late["cluster"] = json!(0);
    kafka.write("spread-trips", &[late.to_string()]);
    *expected.entry((240, 0)).or_default() += 1;
    sent += 1;
    run.run_until("the late trip was read", |_| {
        (project.records_logged() >= sent).then_some(())
    });
    // Two batches on, the watermark drops one from the first minute.
    late["time"] = json!(trips[0].time());
    kafka.write("spread-trips", &[late.to_string()]);
    sent += 1;
    run.run_until("the stale trip was read", |_| {
        (project.records_logged() >= sent).then_some(())
    });
    run.stop();

    let mut counts = BTreeMap::new();
    for row in kafka.read("trip-counts") {
        let start = second_of(&row["windowStart"]);
        assert_eq!(second_of(&row["windowEnd"]), start + 60);
        let window = (start, row["cluster"].as_u64().unwrap());
        counts.insert(window, row["count"].as_u64().unwrap());
    }
    assert_eq!(counts, expected);
    assert_eq!(project.records_logged(), sent);
    assert_as_predicted("taxi-windows", &project);
}

#[test]
fn words_from_a_socket_are_counted() {
    let words = ["batch", "stage", "task", "queue", "café", "worker", "block"];
    let mut rng = Rng::with_seed(3);
    let mut expected = BTreeMap::new();
    let mut lines = Vec::new();
    for _ in 0..40 {
        let line: Vec<_> = (0..rng.u8(1..9))
            .map(|_| rng.choice(words).unwrap())
            .collect();
        for word in &line {
            *expected.entry(word.to_string()).or_default() += 1;
        }
        lines.push(line.join(" "));
    }

    let project = Project::generate("word-count", &fresh_folder("word-count"));
    project.set("lines.host", "127.0.0.1");
    project.set("lines.port", socket::serve(&lines));
    let mut run = project.start();
    run.run_until("the lines were read", |_| {
        (project.records_logged() >= 40).then_some(())
    });

    // The lines may have fallen in two batches.
    let mut counts = BTreeMap::<_, u64>::new();
    for row in shown_rows(&run.stop()) {
        let count: u64 = row["count"].as_str().unwrap().parse().unwrap();
        *counts
            .entry(row["word"].as_str().unwrap().to_owned())
            .or_default() += count;
    }
    assert_eq!(counts, expected);
    assert_eq!(project.records_logged(), 40);
    assert_as_predicted("word-count", &project);
}

#[test]
fn two_files_are_joined() {
    let project = Project::generate("join", &fresh_folder("join"));
    let write = |file: &str, lines: &str| {
        let lines: Vec<_> = lines.split(' ').map(String::from).collect();
        write_lines(&project.folder.join(file), &lines);
    };
    // Zone 9 has no district, and the island no trips.
    write(
        "zones.csv",
        "zone,district 1,North 2,North 3,South 4,Island",
    );
    write("trips.csv", "zone,fare 1,10 2,20 2,7.5 3,4 3,5 9,100");

    let mut rows = shown_rows(&project.start().finish());
    rows.sort_by_key(Value::to_string);
    let expected = [
        json!({"district": "North", "count": "3", "avg_fare": "12.5"}),
        json!({"district": "South", "count": "2", "avg_fare": "4.5"}),
    ];
    assert_eq!(rows, expected);
}

//! Random valid flows: all compile, and Spark takes each one through a batch with records.

mod flows;
mod world;

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use crate::support::kafka::Kafka;
use crate::support::process::Process;
use crate::support::project::{MAIN, Project};
use crate::support::{fresh_folder, java};
use flows::{RandomFlow, random_flow};
use world::World;

fn fifty_flows(world: &World) -> Vec<RandomFlow> {
    (0..50).map(|seed| random_flow(seed, world)).collect()
}

#[test]
fn fifty_random_flows_compile_and_run() {
    let folder = fresh_folder("random");
    let mut kafka = Kafka::start(&folder);
    let world = World::create(&folder, &mut kafka);
    let flows = fifty_flows(&world);
    let used: BTreeSet<_> = flows.iter().flat_map(|flow| flow.sketch.kinds()).collect();
    let all = sim_flow::catalogue().iter().map(|component| component.kind);
    assert_eq!(used, all.collect());

    let preparation = RandomFlow {
        sketch: world.preparation(),
        abstraction: "dataFrame",
        actions: 2,
    };
    let names = (0..).map(|seed| format!("flow{seed}"));
    let programs = [("preparation".to_owned(), &preparation)].into_iter();
    let mut sources = vec![java::source("Runner.java")];
    let mut arguments = Vec::new();
    let mut streams = Vec::new();
    for (name, flow) in programs.chain(names.zip(&flows)) {
        let project = flow.sketch.generate(&folder.join(&name));
        assert_pom_has_what_is_used(&project);
        sources.push(in_package(&project, &name));
        arguments.push(format!("{name}:{}:{}", flow.abstraction, flow.actions));
        project.set("spark.sql.shuffle.partitions", 2);
        if flow.abstraction == "streamingDataFrame" {
            project.set(
                "checkpointFolder",
                project.folder.join("checkpoints").display(),
            );
        }
        if flow.abstraction != "dataFrame" {
            project.set("batchIntervalMs", 250);
            project.set("batchLog", project.batch_log().display());
            streams.push(project);
        }
    }

    // This example needs every part of Spark that any flow does.
    let model = Project::generate("taxi-label", &folder.join("dependencies"));
    let classes = folder.join("classes");
    let class_path = java::class_path(&model.folder.join("pom.xml"), &classes);
    java::compile(&sources, &class_path, &classes);
    let logging = model.folder.join("log4j2.properties");
    let mut runner = Command::new("java");
    runner
        .args(model.java_opens())
        .arg(format!("-Dlog4j2.configurationFile={}", logging.display()))
        .args(["-Dspark.master=local[2]", "-Dspark.driver.host=127.0.0.1"])
        .args(["-Xmx2g", "-cp", &class_path, "Runner"])
        .args(&arguments)
        .env("SPARK_LOCAL_IP", "127.0.0.1")
        .current_dir(&folder);
    let log = folder.join("run.log");
    let printed = Process::start(&mut runner, &log).finish();

    let outcomes = printed
        .lines()
        .filter_map(|line| line.strip_prefix("outcome: "));
    let (passed, failed): (Vec<_>, Vec<_>) = outcomes.partition(|line| line.starts_with("ran "));
    assert!(
        failed.is_empty(),
        "see {}\n{}",
        log.display(),
        failed.join("\n")
    );
    assert_eq!(passed.len(), arguments.len());
    for project in streams {
        let runs = project.imported_runs().unwrap_or_default();
        assert!(
            !runs.is_empty(),
            "{} does not import",
            project.batch_log().display()
        );
    }
}

/// Every program is `pipeline.Main`, so each needs a package of its own to share a JVM.
fn in_package(project: &Project, name: &str) -> PathBuf {
    let source = project.read(MAIN);
    let copy = project.folder.join("Main.java");
    fs::write(
        &copy,
        source.replacen("package pipeline;", &format!("package {name};"), 1),
    )
    .unwrap();
    copy
}

/// The programs share one class path, which would hide a gap in their own poms.
fn assert_pom_has_what_is_used(project: &Project) {
    let (source, pom) = (project.read(MAIN), project.read("pom.xml"));
    for (sign, artifact) in [
        ("org.apache.spark.sql.", "spark-sql"),
        ("org.apache.spark.ml.", "spark-mllib"),
        ("org.apache.spark.streaming.", "spark-streaming"),
        (
            "org.apache.spark.streaming.kafka010.",
            "spark-streaming-kafka-0-10",
        ),
        ("org.apache.kafka.", "spark-sql-kafka-0-10"),
        ("format(\"kafka\")", "spark-sql-kafka-0-10"),
    ] {
        let is_met = !source.contains(sign) || pom.contains(&format!(">{artifact}_2.13<"));
        assert!(is_met, "{} lacks {artifact}", project.folder.display());
    }
}

//! The groups of controls, in the order in which the page shows them.

use super::{Control, Group, Input, arrivals};
use crate::scenario::Scenario;

pub(super) fn groups(settings: &Scenario) -> Vec<Group> {
    vec![
        Group::open("Batches and workers", main(settings)),
        arrivals::main_group(&settings.arrivals),
        arrivals::folded_group(&settings.arrivals),
        Group::folded("Seed, duration and speed", run(settings)),
    ]
}

fn main(settings: &Scenario) -> Vec<Control> {
    let bi = Input::linear(settings.bi.get(), "s", [0.1, 12.0], 0.1);
    let con_jobs = Input::linear(settings.con_jobs.get(), "", [1.0, 20.0], 1.0);
    let workers = Input::linear(settings.workers.count.get(), "", [1.0, 40.0], 1.0);
    vec![
        Control::new("bi", "Batch interval", bi)
            .symbol("bi")
            .help("How often a batch is cut: batchDuration."),
        Control::new("conJobs", "Concurrent jobs", con_jobs)
            .symbol("conJobs")
            .help("Jobs at once: spark.streaming.concurrentJobs."),
        Control::new("workers.count", "Workers", workers)
            .help("They run the stages: spark.executor.instances."),
    ]
}

fn run(settings: &Scenario) -> Vec<Control> {
    let seed = Input::Seed {
        value: settings.seed.get(),
    };
    let duration = Input::logarithmic(settings.duration.get(), "s", [10.0, 1e5]);
    let speed = Input::logarithmic(settings.workers.speed.get(), "×", [0.1, 10.0]);
    let figure5 = Input::Toggle {
        value: settings.figure5,
    };
    vec![
        Control::new("seed", "Seed", seed).help("The same seed gives the same run anywhere."),
        Control::new("duration", "Duration", duration)
            .help("The run ends here; the verdict looks further."),
        Control::new("workers.speed", "Worker speed", speed)
            .help("Every stage's cost is divided by this."),
        Control::new("figure5", "Follow the paper's Figure 5", figure5)
            .help("Its listing runs a job's stages one at a time, and pauses 0.1 s at each turn."),
        Control::new("name", "Scenario name", Input::text(&settings.name)),
    ]
}

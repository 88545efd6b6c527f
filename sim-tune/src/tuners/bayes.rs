//! Bayesian optimisation: the logarithms of cost and load are Gaussian processes, and the next probe
//! has the greatest expected improvement times chance of keeping up.

use rand::RngExt;
use sim_core::wording::{duration, percent};

use super::gaussian::{Belief, Kernel, Process};
use super::lab::describe;
use super::{LOAD_LIMIT, Lab, Random, Reading, Tuner};
use crate::space::{Point, point};
use crate::{TuneRole, TuneSetting};

/// The kernel is the likeliest of these.
const LENGTHS: [f64; 2] = [1.0, 2.0];
const NOISES: [f64; 3] = [0.015, 0.05, 0.15];
/// Candidates are drawn within each of these distances of the best so far, in logarithms. A live
/// job cannot afford a probe at the far end of the range.
const REACHES: [f64; 2] = [1.0, 0.3];
const CANDIDATES: usize = 50;
/// It has converged when this many probes in a row each promised less than this share.
const IDLE_PROBES: usize = 8;
const WORTHWHILE: f64 = 0.003;
/// A fit takes the cube of its measurements.
const MOST_PROBES: usize = 120;

pub struct Bayes {
    best: TuneSetting,
    /// Of all current readings.
    model: Option<Process<2>>,
    probes: usize,
    idle_probes: usize,
}

impl Tuner for Bayes {
    fn starting_at(best: TuneSetting) -> Self {
        Self {
            best,
            model: None,
            probes: 0,
            idle_probes: 0,
        }
    }

    fn iterate(&mut self, lab: &mut Lab, random: &mut Random) -> Option<()> {
        let model = self.model.take().unwrap_or_else(|| fit(lab));
        let limit = libm::log(LOAD_LIMIT);
        let centre = point(self.best);
        let [best_cost, best_load] = model.at(centre);
        // Until something is known to keep up, any setting that does is an improvement.
        let promise = |[cost, load]: [Belief; 2]| match best_load.mean <= limit {
            true => cost.expected_improvement(best_cost.mean) * load.chance_below(limit),
            false => load.chance_below(limit),
        };
        let (probe, beliefs, promised) = REACHES
            .into_iter()
            .flat_map(|reach| [reach; CANDIDATES])
            .map(|reach| {
                let near = centre.map(|axis| axis + reach * (2.0 * random.random::<f64>() - 1.0));
                let candidate = lab.space.setting(near);
                let beliefs = model.at(point(candidate));
                (candidate, beliefs, promise(beliefs))
            })
            .max_by(|a, b| a.2.total_cmp(&b.2))?;
        let reading = lab.measure(probe, TuneRole::Probe)?;
        self.probes += 1;
        self.idle_probes = if promised < WORTHWHILE {
            self.idle_probes + 1
        } else {
            0
        };

        let model = fit(lab);
        let before = std::mem::replace(&mut self.best, believed_best(lab, &model)?);
        self.model = Some(model);
        let [cost, load] = beliefs;
        let words = vec![
            format!(
                "Its model sees most to gain at {probe}: it expects {} of {}, give or take {}, and a {} chance of a load below {}.",
                lab.aim(),
                duration(libm::exp(cost.mean)),
                percent(cost.deviation),
                percent(load.chance_below(limit)),
                percent(LOAD_LIMIT)
            ),
            describe(&reading),
            match self.best == before {
                true => format!("It still believes that {before} is best."),
                false => format!("It now believes that {} is best.", self.best),
            },
        ];
        lab.decide(&format!("Probe {}", self.probes), words, self.best);
        Some(())
    }

    fn has_converged(&self) -> bool {
        self.idle_probes >= IDLE_PROBES || self.probes >= MOST_PROBES
    }

    fn choice(&self, _: &Lab) -> TuneSetting {
        self.best
    }
}

fn fit(lab: &Lab) -> Process<2> {
    // Loads far from the limit are clipped, since an idle stream's 0 has no logarithm.
    let sample = |reading: &Reading| {
        let values = [lab.cost(reading), reading.load.clamp(0.01, 20.0)];
        (point(reading.setting()), values.map(libm::log))
    };
    // Before the first batch was seen, a backlog may have been in the way of any setting.
    let readings = lab
        .current()
        .iter()
        .skip_while(|reading| reading.batches == 0 && !reading.keeps_up);
    let samples: Vec<(Point, [f64; 2])> = readings.map(sample).collect();
    let kernels = LENGTHS
        .into_iter()
        .flat_map(|length| NOISES.map(|noise| Kernel { length, noise }));
    let fits = kernels.map(|kernel| Process::fit(kernel, &samples));
    fits.max_by(|a, b| a.evidence().total_cmp(&b.evidence()))
        .expect("there are kernels")
}

/// The measured setting that the model rates best, which one lucky measurement does not decide.
fn believed_best(lab: &Lab, model: &Process<2>) -> Option<TuneSetting> {
    let rated = lab.current().iter().map(|reading| {
        let [cost, load] = model.at(point(reading.setting()));
        (
            reading.setting(),
            load.mean.max(libm::log(LOAD_LIMIT)),
            cost.mean,
        )
    });
    let best = rated.min_by(|a, b| a.1.total_cmp(&b.1).then(a.2.total_cmp(&b.2)));
    best.map(|(setting, ..)| setting)
}

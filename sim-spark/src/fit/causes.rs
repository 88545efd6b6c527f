//! What made a real run late, where its last batches do not show it.

use sim_core::wording::{count, counted, duration, number};

use super::Candidate;
use super::setup::Setup;
use super::stages::Rule;
use super::statistics::mean;
use crate::observed::RealBatch;

/// Batches are called larger than others from this many times their size.
const LARGER: f64 = 1.1;

/// The batches that took longer than the interval, and whether their size made them slow.
pub fn overruns(batches: &[RealBatch], setup: &Setup, model: Option<&Candidate>) -> Option<String> {
    let overran = |batch: &&RealBatch| batch.processing_time > Some(setup.bi);
    let (slow, others): (Vec<_>, Vec<_>) = batches.iter().partition(overran);
    let time = |batches: &[&RealBatch]| mean(batches.iter().filter_map(|b| b.processing_time));
    let size =
        |batches: &[&RealBatch]| mean(batches.iter().filter_map(|b| Some(b.records? as f64)));
    let (slow_time, usual_time) = time(&slow).zip(time(&others))?;
    let taken = duration(slow_time);
    let lead = match slow.len() {
        1 => format!("One batch overran the interval, taking {taken}"),
        many => {
            let many = count(many as u64);
            format!("{many} batches overran the interval, taking {taken} on average")
        }
    };
    let Some((slow_size, usual_size)) = size(&slow).zip(size(&others)) else {
        return Some(format!("{lead}."));
    };
    if usual_size == 0.0 && slow_size > 0.0 {
        return Some(format!("{lead}. Only empty batches were on time."));
    }
    let explained = model.filter(|model| model.costs.told_apart).map(|model| {
        model.costs.per_record * (slow_size - usual_size) > (slow_time - usual_time) / 2.0
    });
    let cause = match explained {
        _ if slow_size < LARGER * usual_size => " The size of the input is not the cause.",
        Some(true) => " The extra input is the cause.",
        Some(false) => " The extra input explains less than half of the extra time.",
        None => "",
    };
    let (slow_size, usual_size) = (number(slow_size), number(usual_size));
    Some(format!(
        "{lead}, with {slow_size} records a batch against {usual_size} in the others.{cause}"
    ))
}

/// What to change when the longest stage reads the input, and has no tasks for more cores.
pub fn too_few_parts(model: &Candidate, setup: &Setup) -> Option<String> {
    let (work, costs, slots) = (&model.work, &model.costs, setup.slots());
    let (job, place) = work.heaviest(costs.sizes[1], slots);
    let known = work.measured || setup.receivers > 0 || setup.partitions.is_some();
    // Smaller tasks are no quicker where most of their time is fixed.
    let divides = costs.per_record * costs.sizes[2] > costs.fixed;
    if !known || !divides || work.jobs[job][place].rule != Rule::Source || work.parts > slots {
        return None;
    }
    let (parts, how) = match (setup.receivers, setup.structured) {
        (0, true) => (
            counted(work.parts.into(), "partition", "partitions"),
            "Add partitions (for Kafka, to the topic or with minPartitions)",
        ),
        (0, false) => (
            counted(work.parts.into(), "partition", "partitions"),
            "Add partitions to the source",
        ),
        _ => (
            counted(work.parts.into(), "block", "blocks"),
            "Shorten spark.streaming.blockInterval to make more blocks",
        ),
    };
    let cores = match work.parts < slots {
        true => format!(", to use all {} cores", count(slots.into())),
        false => ", and add as many cores".into(),
    };
    let doubt = match costs.told_apart {
        true => "",
        false => " That helps if a task's time follows its records, which this file cannot show.",
    };
    Some(format!(
        "A batch has {parts} and a task cannot be split, so more cores alone will not help. {how}{cores}.{doubt}"
    ))
}

//! Records whose times are given: a trace, or a backlog and bursts.

use super::{MOST_RECORDS, Taken};
use crate::time::{Micros, NEVER};

/// Running totals make any stretch cost two look-ups, however many entries it has.
pub(super) struct Listed {
    entries: Vec<Entry>,
}

/// The totals include the entry's own records.
#[derive(Clone, Copy, Default)]
struct Entry {
    time: Micros,
    records: u64,
    summed_times: u128,
}

impl Listed {
    /// `arrivals` must be sorted by time.
    pub fn new(arrivals: impl Iterator<Item = (Micros, u64)>) -> Listed {
        let mut entries = Vec::new();
        let mut total = Entry::default();
        for (time, records) in arrivals {
            let records = records.min(MOST_RECORDS - total.records);
            if records > 0 {
                total.time = time;
                total.records += records;
                total.summed_times += u128::from(records) * u128::from(time);
                entries.push(total);
            }
        }
        Listed { entries }
    }

    pub fn once(&self) -> Replay<'_> {
        self.repeated(NEVER)
    }

    /// A period shorter than the list is stretched to hold it.
    pub fn repeated(&self, period: Micros) -> Replay<'_> {
        let whole = self.entries.last().copied().unwrap_or_default();
        Replay {
            entries: &self.entries,
            whole,
            period: period.max(whole.time).max(1),
        }
    }
}

/// A list played from time 0 and again after each period. Records are numbered from 0.
pub(super) struct Replay<'a> {
    entries: &'a [Entry],
    whole: Entry,
    period: Micros,
}

impl Replay<'_> {
    /// Records up to and including `time`.
    pub fn count(&self, time: Micros) -> u64 {
        let time = time.min(NEVER - 1);
        let (rounds, rest) = (time / self.period, time % self.period);
        let passed = self.entries.partition_point(|entry| entry.time <= rest);
        let in_round = passed
            .checked_sub(1)
            .map_or(0, |last| self.entries[last].records);
        rounds
            .saturating_mul(self.whole.records)
            .saturating_add(in_round)
            .min(MOST_RECORDS)
    }

    pub fn time_of(&self, record: u64) -> Micros {
        match self.find(record) {
            Some((round, entry)) if record < MOST_RECORDS => round
                .saturating_mul(self.period)
                .saturating_add(entry.time)
                .min(NEVER),
            _ => NEVER,
        }
    }

    /// Takes records from number `first` on.
    pub fn take(&self, first: u64, until: Micros, at_most: u64) -> Taken {
        let records = self.count(until).saturating_sub(first).min(at_most);
        if records == 0 {
            return Taken::default();
        }
        let arrived = self.summed_times(first + records) - self.summed_times(first);
        let waited = u128::from(records) * u128::from(until) - arrived;
        Taken {
            records,
            waited: waited as f64 / 1e6,
        }
    }

    /// The sum of the times of the first `records` records.
    fn summed_times(&self, records: u64) -> u128 {
        let Some((round, entry)) = self.find(records) else {
            return 0;
        };
        let (rounds, period) = (u128::from(round), u128::from(self.period));
        let rest = records % self.whole.records;
        let whole_rounds = rounds * self.whole.summed_times
            + rounds * rounds.saturating_sub(1) / 2 * period * u128::from(self.whole.records);
        let last_round = rounds * period * u128::from(rest) + entry.summed_times
            - u128::from(entry.records - rest) * u128::from(entry.time);
        whole_rounds + last_round
    }

    /// The round and the entry that hold a record.
    fn find(&self, record: u64) -> Option<(u64, Entry)> {
        let round = record.checked_div(self.whole.records)?;
        let rest = record % self.whole.records;
        let index = self.entries.partition_point(|entry| entry.records <= rest);
        Some((round, self.entries[index]))
    }
}

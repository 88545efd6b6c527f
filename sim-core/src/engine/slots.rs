//! Which slots are taken, and by what.

/// Grows only as far as slots are used, so that an idle cluster costs a snapshot nothing.
#[derive(Clone, Default)]
pub(super) struct Slots<T> {
    taken: Vec<u64>,
    holders: Vec<T>,
    busy: u32,
    /// No slot below this one is free, from `searched_from` on.
    lowest_free: u32,
    searched_from: u32,
}

impl<T: Copy + Default> Slots<T> {
    #[inline]
    pub(super) fn busy(&self) -> u32 {
        self.busy
    }

    /// Takes the lowest free slot from `first` on.
    #[inline]
    pub(super) fn take(&mut self, first: u32, holder: T) -> u32 {
        if first != self.searched_from {
            (self.searched_from, self.lowest_free) = (first, first);
        }
        let mut word = self.lowest_free as usize / 64;
        let mut free = !0 << (self.lowest_free % 64);
        loop {
            free &= !self.taken.get(word).unwrap_or(&0);
            if free != 0 {
                break;
            }
            (word, free) = (word + 1, !0);
        }
        let slot = word * 64 + free.trailing_zeros() as usize;
        if slot >= self.holders.len() {
            self.holders.resize(slot + 1, T::default());
            self.taken.resize(word + 1, 0);
        }
        self.taken[word] |= 1 << (slot % 64);
        self.holders[slot] = holder;
        self.busy += 1;
        self.lowest_free = slot as u32 + 1;
        slot as u32
    }

    #[inline]
    pub(super) fn release(&mut self, slot: u32) -> T {
        self.taken[slot as usize / 64] &= !(1 << (slot % 64));
        self.busy -= 1;
        self.lowest_free = self.lowest_free.min(slot).max(self.searched_from);
        self.holders[slot as usize]
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.holders[..]) + size_of_val(&self.taken[..])
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (u32, &T)> {
        let is_taken = |slot: u32| self.taken[slot as usize / 64] >> (slot % 64) & 1 == 1;
        (0..)
            .zip(&self.holders)
            .filter(move |&(slot, _)| is_taken(slot))
    }
}

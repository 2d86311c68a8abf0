//! Lays items out group by group, by a counting sort: count them all, and then place them all.

/// How many items each group has.
#[derive(Default)]
pub struct Counts(Vec<u32>);

/// Where each group's next item goes.
pub struct Places(Vec<u32>);

impl Counts {
    pub fn new(groups: usize) -> Self {
        Self(vec![0; groups + 2])
    }

    #[inline]
    pub fn add(&mut self, group: usize) {
        self.0[group + 2] += 1;
    }

    pub fn has_group_of(&self, items: u32) -> bool {
        self.0[2..].contains(&items)
    }

    /// With the number of items.
    pub fn into_places(self) -> (Places, usize) {
        let Self(mut first) = self;
        (1..first.len()).for_each(|group| first[group] += first[group - 1]);
        let items = first.pop().unwrap_or(0) as usize;
        (Places(first), items)
    }
}

impl Places {
    #[inline]
    pub fn take(&mut self, group: usize) -> u32 {
        self.0[group + 1] += 1;
        self.0[group + 1] - 1
    }

    /// Once every item is placed, group `g`'s are `first()[g]..first()[g + 1]`.
    #[inline]
    pub fn first(&self) -> &[u32] {
        &self.0
    }

    #[inline]
    pub fn of(&self, group: usize) -> std::ops::Range<usize> {
        self.0[group] as usize..self.0[group + 1] as usize
    }
}

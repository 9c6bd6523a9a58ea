//! Disjoint sets of numbers. The lowest member names its set, so names follow reading order.

#[derive(Clone, Debug, Default)]
pub struct UnionFind {
    parents: Vec<u32>,
}

impl UnionFind {
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count as u32).collect() }
    }

    /// Adds a set of one new member, and returns it.
    #[inline]
    pub fn add(&mut self) -> u32 {
        let member = self.parents.len() as u32;
        self.parents.push(member);
        member
    }

    #[inline]
    pub fn parent(&self, member: u32) -> u32 {
        self.parents[member as usize]
    }

    #[inline]
    pub fn find(&mut self, mut member: u32) -> u32 {
        loop {
            let parent = self.parents[member as usize];
            if parent == member {
                return member;
            }
            let grandparent = self.parents[parent as usize];
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
    }

    /// Merges the sets of `a` and `b`, and says whether they were apart.
    #[inline]
    pub fn join(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.parents[a.max(b) as usize] = a.min(b);
        a != b
    }

    /// Numbers the sets from 0 by their lowest member. Returns each member's number, and the count.
    pub fn into_numbers(self) -> (Vec<u32>, u32) {
        let (mut numbers, mut count) = (self.parents, 0);
        for member in 0..numbers.len() {
            let parent = numbers[member] as usize;
            // A parent is never higher than its child, so it has its number already.
            numbers[member] = if parent == member { count } else { numbers[parent] };
            count += u32::from(parent == member);
        }
        (numbers, count)
    }
}

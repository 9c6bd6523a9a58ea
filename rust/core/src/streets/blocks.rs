//! Which blocks have merged. A street between two different blocks lies on a loop, so taking it out
//! leaves the roads connected.

use crate::bits::BitGrid;
use crate::grid::Point;
use crate::union_find::UnionFind;
use crate::views::Regions;

pub struct Blocks {
    regions: Regions,
    sets: UnionFind,
    /// By set: how many of the original blocks it holds, with [`OPEN`] added if it reaches the outside.
    states: Vec<u32>,
}

/// All blocks that reach the outside are one, as far as loops go.
const OPEN: u32 = 1 << 31;

/// The blocks on the two sides of a street.
#[derive(Clone, Copy)]
pub struct Neighbours {
    sets: [u32; 2],
    /// How many of the original blocks they hold together.
    pub merged_size: u32,
    pub both_open: bool,
}

impl Neighbours {
    pub fn are_one_block(self) -> bool {
        self.sets[0] == self.sets[1]
    }
}

impl Blocks {
    /// What is neither `free` nor one of the `roads` is the outside.
    pub fn new(free: &BitGrid, roads: &BitGrid) -> Self {
        let regions = Regions::new(free);
        let outside = regions.count();
        let mut states = vec![1; outside as usize];
        states.push(OPEN);
        let mut blocks = Self { regions, sets: UnionFind::new(states.len()), states };
        for cell in free.without(&free.or(roads).shrunk()).cells() {
            let set = blocks.set_at(cell);
            blocks.states[set as usize] |= OPEN;
        }
        // Roads do not connect diagonally, so blocks do.
        let pinches =
            free.map_around(|at| at.centre & !at.south & (at.south_east & !at.east | at.south_west & !at.west));
        for cell in pinches.cells() {
            for below in [Point::new(-1, 1), Point::new(1, 1)].map(|offset| cell + offset) {
                if free.get(below) {
                    let neighbours = blocks.between(cell, below);
                    blocks.merge(neighbours);
                }
            }
        }
        blocks
    }

    #[inline]
    fn set_at(&mut self, cell: Point) -> u32 {
        self.sets.find(self.regions.at(cell).unwrap_or(self.regions.count()))
    }

    /// Neither cell may have been road at the start.
    #[inline]
    pub fn between(&mut self, one_side: Point, other_side: Point) -> Neighbours {
        let sets = [self.set_at(one_side), self.set_at(other_side)];
        let [a, b] = sets.map(|set| self.states[set as usize]);
        Neighbours { sets, merged_size: (a & !OPEN) + (b & !OPEN), both_open: a & b & OPEN != 0 }
    }

    #[inline]
    pub fn merge(&mut self, neighbours: Neighbours) {
        let [a, b] = neighbours.sets;
        if self.sets.join(a, b) {
            let open = (self.states[a as usize] | self.states[b as usize]) & OPEN;
            self.states[a.min(b) as usize] = neighbours.merged_size | open;
        }
    }
}

//! Which blocks have merged. A street between two different blocks lies on a loop, so taking it out
//! leaves the roads connected.

use crate::grid::{BitGrid, Point, Regions, UnionFind, set_bits};

/// All blocks that reach the outside are one, as far as loops go.
const OPEN: u32 = 1 << 31;

/// About this many candidates, and the rows they lie in, fit the processor's fastest cache.
const BATCH: usize = 768;

/// Blocks are known by their labels: 1 more than their region at the start.
pub struct Blocks {
    sets: UnionFind,
    /// By set: how many of the original blocks it holds, with [`OPEN`] added if it reaches the outside.
    states: Vec<u32>,
}

/// A cell in a straight stretch of street, and the original blocks on its two sides.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub x: u16,
    pub y: u16,
    /// Whether the street runs east and west.
    pub is_level: bool,
    pub blocks: [u32; 2],
}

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
    /// What is neither in one of the `regions` nor one of the `roads` is the outside.
    pub fn new(regions: &Regions, roads: &BitGrid) -> Self {
        let free = regions.cells();
        let states = vec![1; regions.count() as usize + 1];
        let mut blocks = Self { sets: UnionFind::new(states.len()), states };
        let exposed = free.without(&free.or(roads).shrunk());
        if exposed.any() {
            regions.for_each_row(|y, labels| {
                exposed.columns_in(y).for_each(|x| blocks.states[labels[x as usize] as usize] |= OPEN)
            });
        }
        // Roads do not connect diagonally, so blocks do.
        let pinches =
            free.map_around(|at| at.centre & !at.south & (at.south_east & !at.east | at.south_west & !at.west));
        pinches.cells().for_each(|cell| {
            for below in [Point::new(-1, 1), Point::new(1, 1)] {
                if let Some((a, b)) = regions.at(cell).zip(regions.at(cell + below)) {
                    let neighbours = blocks.between([a + 1, b + 1]);
                    blocks.merge(neighbours);
                }
            }
        });
        blocks
    }

    #[inline]
    pub fn between(&mut self, blocks: [u32; 2]) -> Neighbours {
        let sets = [self.sets.find(blocks[0]), self.sets.find(blocks[1])];
        let (a, b) = (self.states[sets[0] as usize], self.states[sets[1] as usize]);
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

/// Hands `cells` to `visit` as candidates, a band of rows at a time, each with the number that are left
/// before it. Each cell has one of `regions` on both sides of a street that runs `east_west` or not.
pub fn for_each_band(
    regions: &Regions,
    cells: &BitGrid,
    east_west: &BitGrid,
    mut visit: impl FnMut(&mut [Candidate], usize),
) {
    let mut left = cells.count();
    let (mut band, mut waiting) = (Vec::with_capacity(left.min(2 * BATCH)), Vec::<Candidate>::new());
    regions.for_each_row(|y, labels| {
        // The block below a street that runs east and west is known one row later.
        band.extend(
            waiting
                .drain(..)
                .map(|above| Candidate { blocks: [above.blocks[0], labels[usize::from(above.x)]], ..above }),
        );
        for ((&cells, &level), first) in cells.row(y).iter().zip(east_west.row(y)).zip((0..).step_by(64)) {
            let candidate = |x: usize, is_level, blocks| Candidate { x: x as u16, y: y as u16, is_level, blocks };
            for x in set_bits(cells & !level).map(|bit| first + bit as usize) {
                band.push(candidate(x, false, [labels[x - 1], labels[x + 1]]));
            }
            for x in set_bits(cells & level).map(|bit| first + bit as usize) {
                waiting.push(candidate(x, true, [labels[x], 0]));
            }
        }
        if band.len() >= BATCH && left - band.len() >= BATCH / 2 || band.len() == left && left > 0 {
            visit(&mut band, left);
            left -= band.len();
            band.clear();
        }
    });
}

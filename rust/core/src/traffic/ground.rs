//! Who holds which ground, in eighths of a cell. Those who hold no ground in common cannot meet.

use crate::grid::{Point, Position};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// The eighths of one world cell that something covers.
#[derive(Clone, Copy, Debug)]
pub struct Patch {
    pub cell: Point,
    bits: u64,
    /// How far along its way it has left them.
    pub until: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Party {
    /// Cars that come from one lane follow each other, and may share ground. Other cars have another number.
    Convoy(u64),
    People,
    /// Keeps everybody off for one step.
    Claim,
    /// Keeps off, for one step, those who stay long: people, and cars that may have to wait for a second light.
    ClaimOnSlow,
}

struct Hold {
    bits: u64,
    owner: u32,
    party: Party,
}

#[derive(Default)]
pub struct Ground {
    cells: FxHashMap<Point, SmallVec<[Hold; 2]>>,
    claimed: Vec<Point>,
}

/// Adds to `patches` a rectangle with its middle on `point`, which counts from the world cell `origin`.
pub fn cover(
    patches: &mut Vec<Patch>,
    origin: Point,
    point: Position,
    direction: Position,
    [length, width]: [f32; 2],
    until: f32,
) {
    let steps = (length * 10.0) as i32 + 1;
    for step in 0..=steps {
        let middle = point + direction * (length * (step as f32 / steps as f32 - 0.5));
        for side in [-0.5, 0.0, 0.5] {
            let eighth = ((middle + direction.right() * (width * side)) * 8.0).cell();
            let (cell, bit) =
                (origin + Point::new(eighth.x >> 3, eighth.y >> 3), 1 << ((eighth.y & 7) * 8 + (eighth.x & 7)));
            match patches.iter_mut().rfind(|patch| patch.cell == cell) {
                Some(patch) => (patch.bits, patch.until) = (patch.bits | bit, until),
                None => patches.push(Patch { cell, bits: bit, until }),
            }
        }
    }
}

impl Ground {
    /// What `owner` holds itself is not in its way.
    pub fn is_free(&self, patches: &[Patch], owner: u32, party: Party, is_slow: bool) -> bool {
        let is_in_the_way = |hold: &Hold| match hold.party {
            Party::ClaimOnSlow => is_slow,
            other => other != party && hold.owner != owner,
        };
        let is_taken = |patch: &Patch| {
            self.cells.get(&patch.cell).into_iter().flatten().any(|it| it.bits & patch.bits != 0 && is_in_the_way(it))
        };
        !patches.iter().any(is_taken)
    }

    pub fn hold(&mut self, patches: &[Patch], owner: u32, party: Party) {
        for &Patch { cell, bits, .. } in patches {
            self.cells.entry(cell).or_default().push(Hold { bits, owner, party });
        }
    }

    /// Gives up one of the holds that `owner` has on a cell, the earliest first.
    pub fn release(&mut self, cell: Point, owner: u32) {
        let Some(holds) = self.cells.get_mut(&cell) else { return };
        holds.iter().position(|hold| hold.owner == owner).into_iter().for_each(|index| _ = holds.remove(index));
        if holds.is_empty() {
            self.cells.remove(&cell);
        }
    }

    pub fn claim(&mut self, patches: &[Patch], party: Party) {
        self.hold(patches, 0, party);
        self.claimed.extend(patches.iter().map(|patch| patch.cell));
    }

    pub fn drop_claims(&mut self) {
        std::mem::take(&mut self.claimed).into_iter().for_each(|cell| self.release(cell, 0));
    }
}

//! The rectangles into which rounding divides a cell. Each has just two triangles.

use super::CellTop;
use city_generator_core::layout::{Facet, Rounding};
use glam::Vec2;
use smallvec::SmallVec;

/// Worked out once for a cell, since each of its vertices asks for one.
pub struct Facets {
    /// Where they meet along x and along z, as positions.
    pub lines: [SmallVec<[f32; 4]>; 2],
    /// Row by row.
    pub all: SmallVec<[CellTop; 1]>,
}

impl Facets {
    pub fn of(top: &CellTop) -> Self {
        if top.rounding.is_none() {
            return Self { lines: Default::default(), all: [*top].into() };
        }
        let lines = |axis| top.rounding.lines(axis).map(move |line| top.position[axis] + line * top.size[axis]);
        let starts = |axis| [0.0].into_iter().chain(top.rounding.lines(axis));
        let facet = |start| {
            let Facet { from, to, heights } = top.rounding.facet_at(top.heights, start);
            let [from, to] = [from, to].map(|corner| Vec2::from(corner) * top.size);
            CellTop { position: top.position + from, size: to - from, heights, rounding: Rounding::default() }
        };
        let all = starts(1).flat_map(|y| starts(0).map(move |x| [x, y])).map(facet).collect();
        Self { lines: [0, 1].map(|axis| lines(axis).collect()), all }
    }

    #[inline]
    pub fn at(&self, position: Vec2) -> &CellTop {
        let before = |axis: usize| self.lines[axis].iter().filter(|&&line| line <= position[axis]).count();
        &self.all[before(1) * (self.lines[0].len() + 1) + before(0)]
    }
}

//! Districts for cells that have become block, or that get new buildings.

use super::draft::Draft;
use crate::grid::{BitGrid, Point, Regions, Size, cells};
use crate::layout::town::{NO_DISTRICT, Town};
use std::collections::VecDeque;

/// A block of up to this many cells lies in one district. A larger one is open country, which several may share.
const LARGEST_BLOCK: usize = 2048;

/// How far a new block in the middle of a wide road looks for a district.
const REACH: i32 = 8;

impl Draft {
    /// Gives the new block `cells` the district of the nearest block, and its park where they touch one.
    pub fn extend_districts(&mut self, cells: &BitGrid) {
        let Some(town) = self.town.as_mut().map(|town| &mut town.own).filter(|_| cells.any()) else { return };
        let size = cells.size();
        spread(&mut town.districts, size, cells);
        for cell in cells.cells() {
            let near = cells::single(cell).grow(REACH).intersection(size.rect()).cells();
            let nearest_block = || {
                near.filter(|&it| self.layers.blocks.get(it) && !cells.get(it))
                    .min_by_key(|it| it.manhattan_distance(cell))
            };
            if town.districts[size.index(cell)] == NO_DISTRICT
                && let Some(block) = nearest_block()
            {
                town.districts[size.index(cell)] = town.districts[size.index(block)];
            }
        }
        town.parks = town.parks.or(&town.parks.grown_by_sides().and(cells));
    }

    /// Gives the block `cells` the districts that `model` has there. `indices` holds the layout's index for each of
    /// its districts. A block that goes on outside `cells` keeps its district, if that is one of those.
    pub fn rezone(&mut self, cells: &BitGrid, model: &Town, indices: &[u8]) {
        let Some(town) = self.town.as_mut().map(|town| &mut town.own) else { return };
        let (size, window) = (cells.size(), cells::window(cells, 1));
        let mut wishes = model.districts.clone();
        spread(&mut wishes, size, &cells::covered(size, [window.grow(REACH)]));
        let wish = |cell| *indices.get(usize::from(wishes[size.index(cell)])).unwrap_or(&indices[0]);
        let blocks = Regions::new(&self.layers.blocks.cropped(window));
        let mut members = vec![(Vec::new(), None); blocks.count() as usize];
        blocks.for_each_run(|y, run, block| {
            let (inside, outer) = &mut members[block as usize];
            for cell in run.map(|x| Point::new(x, y) + window.position()) {
                if cells.get(cell) {
                    inside.push(cell);
                } else if outer.is_none() {
                    *outer = Some(town.districts[size.index(cell)]).filter(|district| indices.contains(district));
                }
            }
        });
        for (inside, outer) in members.into_iter().filter(|(inside, _)| !inside.is_empty()) {
            let shared =
                (inside.len() <= LARGEST_BLOCK).then(|| outer.unwrap_or_else(|| wish(inside[inside.len() / 2])));
            inside.into_iter().for_each(|cell| town.districts[size.index(cell)] = shared.unwrap_or_else(|| wish(cell)));
        }
        self.note_change(cells::bounds(cells));
    }
}

/// Lets the districts flow into those of `cells` that have none.
fn spread(districts: &mut [u8], size: Size, cells: &BitGrid) {
    let mut front: VecDeque<_> = cells.grown_by_sides().cells().collect();
    front.retain(|&cell| districts[size.index(cell)] != NO_DISTRICT);
    while let Some(cell) = front.pop_front() {
        for next in cell.neighbours() {
            if cells.get(next) && districts[size.index(next)] == NO_DISTRICT {
                districts[size.index(next)] = districts[size.index(cell)];
                front.push_back(next);
            }
        }
    }
}

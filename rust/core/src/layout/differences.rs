//! Where two layouts differ.

use super::Layers;
use super::town::Town;
use crate::grid::rng::{Key, Stage};
use crate::grid::{BitGrid, Point, Rect, Size, cells};

impl Layers {
    /// A rectangle round the cells at which `other` has something else. Empty if there are none.
    pub fn changed_area(&self, other: &Self) -> Rect {
        let size = self.size();
        if (size, self.origin, self.seed, self.road_style) != (other.size(), other.origin, other.seed, other.road_style)
        {
            return other.size().rect();
        }
        let (old, new, none) = (Contents::of(self), Contents::of(other), BitGrid::new(size));
        let grids = old.grids.iter().zip(&new.grids).filter(|(old, new)| old != new);
        let grids =
            grids.map(|(old, new)| cells::bounds(&old.unwrap_or(&none).combine(new.unwrap_or(&none), |a, b| a ^ b)));
        let bytes = old.bytes.into_iter().zip(new.bytes).map(|(old, new)| changed_bytes(old, new, size));
        let heights = match (&self.heights, &other.heights) {
            (Some(old), Some(new)) => old.moved_area(new),
            (None, None) => Rect::default(),
            _ => size.rect(),
        };
        let mut tally = Tally { columns: vec![0; size.width as usize], rows: vec![0; size.height as usize] };
        tally.add_towns(self.town.as_ref(), other.town.as_ref());
        tally.add(&old.marks, &new.marks, |&mark| mark);
        grids.chain(bytes).chain([heights, tally.bounds()]).fold(Rect::default(), cells::around)
    }

    /// Whether the neighbours of `chunk` fit this layout as well: they see the same roads and heights at the seams.
    pub fn has_seams_of(&self, chunk: &Self) -> bool {
        let (whole, corners) = (chunk.size().rect(), Rect::new(0, 0, chunk.size().width + 1, chunk.size().height + 1));
        let height = |layers: &Self, corner| layers.heights.as_ref().map(|heights| heights.at(corner));
        (self.size(), self.origin, &self.roads_beyond) == (chunk.size(), chunk.origin, &chunk.roads_beyond)
            && whole.outline().all(|cell| self.roads.get(cell) == chunk.roads.get(cell))
            && corners.outline().all(|corner| height(self, corner) == height(chunk, corner))
    }
}

/// The layers by the way in which they are compared.
struct Contents<'a> {
    grids: [Option<&'a BitGrid>; 11],
    bytes: [&'a [u8]; 3],
    /// The short lists: where each entry is, and a number for what it is.
    marks: Vec<(Rect, i64)>,
}

impl<'a> Contents<'a> {
    fn of(layers: &'a Layers) -> Self {
        // No `..`, so that a new layer does not compile until it is compared.
        let Layers {
            seed: _,
            origin: _,
            road_style: _,
            roads_beyond: _,
            heights: _,
            roads,
            blocks,
            passable,
            crossings,
            terrain,
            route,
            town,
            maze,
            planned_classes,
            diagonals,
            plazas,
            grounds,
            wall_line,
        } = layers;
        let (classes, town, maze) = (planned_classes.as_ref(), town.as_ref(), maze.as_ref());
        let crossed = crossings.iter().flat_map(|it| it.cells.iter().map(|&cell| (cell, it.kind as i64)));
        let barricades = maze.iter().flat_map(|it| &it.barricades).map(|it| (it.cell, 4 + i64::from(it.kind)));
        let manholes = maze.iter().flat_map(|it| &it.manholes).map(|&cell| (cell, -1));
        let landmarks = route
            .iter()
            .flat_map(|it| &it.landmarks)
            .map(|it| (it.rect, i64::from(u32::from(it.glyph)) * 4 + it.plot().facing as i64));
        let marks = crossed.chain(barricades).chain(manholes).map(|(cell, mark)| (cells::single(cell), mark));
        Self {
            grids: [
                Some(roads),
                Some(blocks),
                Some(passable),
                diagonals.as_ref(),
                plazas.as_ref(),
                wall_line.as_ref(),
                classes.map(|it| it.major()),
                classes.map(|it| it.avenues()),
                town.map(|it| &it.parks),
                maze.map(|it| &it.alleys),
                maze.and_then(|it| it.sewer.as_ref()),
            ],
            bytes: [
                terrain.as_ref().map_or(&[], |it| &it.cells),
                town.map_or(&[], |it| &it.districts),
                grounds.as_ref().map_or(&[], |it| &it.cells),
            ],
            marks: marks.chain(landmarks).collect(),
        }
    }
}

/// An absent layer has no entry, which is 255, in every cell.
fn changed_bytes(old: &[u8], new: &[u8], size: Size) -> Rect {
    let (width, blank) = (size.width as usize, vec![u8::MAX; size.width as usize]);
    let changed_in_row = |y: i32| {
        let [old, new] =
            [old, new].map(|cells| cells.get(y as usize * width..(y as usize + 1) * width).unwrap_or(&blank));
        let differs = |&x: &usize| old[x] != new[x];
        let (first, last) = (old != new).then(|| (0..width).find(differs).zip((0..width).rfind(differs)))??;
        Some(Rect::new(first as i32, y, (last + 1 - first) as i32, 1))
    };
    (0..size.height).filter_map(changed_in_row).fold(Rect::default(), cells::around)
}

/// Adds a hash of each old entry to its first and last row and column, and subtracts that of each new one. What is in
/// both lists cancels out, whatever its place in them.
struct Tally {
    columns: Vec<u64>,
    rows: Vec<u64>,
}

impl Tally {
    fn add_towns(&mut self, old: Option<&Town>, new: Option<&Town>) {
        let number = |bytes: [u8; 8]| i64::from_le_bytes(bytes);
        let [old_buildings, new_buildings] = [old, new].map(|town| town.map_or(&[][..], |it| &it.buildings));
        self.add(old_buildings, new_buildings, |it| {
            let (door, facing) = (it.door - it.rect.position(), it.facing.map_or(4, |side| side as u8));
            let roof = it.roof.unwrap_or(u8::MAX);
            (it.rect, number([door.x as u8, door.y as u8, facing, it.kind, it.floors, roof, it.district, it.style]))
        });
        let [old_props, new_props] = [old, new].map(|town| town.map_or(&[][..], |it| &it.props));
        self.add(old_props, new_props, |it| {
            (cells::single(it.cell), number([it.kind, it.offset[0], it.offset[1], it.facing as u8, 0, 0, 0, 0]))
        });
    }

    fn add<T: PartialEq>(&mut self, old: &[T], new: &[T], describe: impl Fn(&T) -> (Rect, i64)) {
        let (key, same) = (Key::new(0, Stage::Art), old.iter().zip(new).take_while(|(old, new)| old == new).count());
        for (list, sign) in [(old, 1), (new, u64::MAX)] {
            for (rect, mark) in list[same..].iter().map(&describe) {
                let (first, last) = (rect.position(), Point::new(rect.right() - 1, rect.bottom() - 1));
                let hash = key.with(mark ^ i64::from(rect.width) << 40 ^ i64::from(rect.height) << 52).at(first);
                for Point { x, y } in [first, last] {
                    for sum in [&mut self.columns[x as usize], &mut self.rows[y as usize]] {
                        *sum = sum.wrapping_add(hash.bits().wrapping_mul(sign));
                    }
                }
            }
        }
    }

    fn bounds(&self) -> Rect {
        let span = |sums: &[u64]| sums.iter().position(|&it| it != 0).zip(sums.iter().rposition(|&it| it != 0));
        span(&self.columns).zip(span(&self.rows)).map_or_else(Rect::default, |((left, right), (top, bottom))| {
            Rect::spanning(Point::new(left as i32, top as i32), Point::new(right as i32 + 1, bottom as i32 + 1))
        })
    }
}

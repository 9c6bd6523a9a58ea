//! Where a footprint fits. The occupancy holds one byte per framed cell: a building's type, or a value below.

use super::catalog::Kind;
use super::settings::MAX_FOOTPRINT;
use super::surroundings::{FRAME, Seams, Surroundings};
use crate::grid::{BitGrid, Point, Rect, Side, Size};
use crate::layout::town::{ANY_FACING, Obstacle};
use std::collections::HashMap;

/// Unseen block cells of the next chunk: to the north or west, and to the south or east.
pub(super) const BEYOND_BEFORE: u8 = 250;
pub(super) const BEYOND_AFTER: u8 = 251;
const UNUSABLE: u8 = 252;
const FREE: u8 = 253;
const STREET: u8 = 254;
const MAIN_STREET: u8 = 255;

/// How many cells are read or written at once. The occupancy has as many to spare at its end.
const WORD: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Lot {
    pub rect: Rect,
    pub door: Point,
    pub facing: Option<Side>,
}

/// A free cell from which a lot may grow, and the street that it would face.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub cell: Point,
    pub facing: Option<Side>,
}

#[derive(Clone, Copy)]
pub(super) enum Sizing {
    /// A size within the type's range, by these two fractions, or less where that does not fit.
    Drawn([u8; 2]),
    Largest,
    /// A maze's footprint, even if it exceeds the type's range.
    Stretched,
}

/// For each width along the street, counted from 1, how deep a lot of that width can be.
#[derive(Clone, Copy, Default)]
pub(super) struct Room([u8; MAX_FOOTPRINT as usize]);

impl Room {
    pub fn holds(&self, size: Size) -> bool {
        i32::from(self.0[size.width as usize - 1]) >= size.height
    }

    /// The deepest lot of each width.
    pub fn sizes(&self) -> impl Iterator<Item = Size> {
        (1..).zip(self.0).take_while(|&(_, depth)| depth > 0).map(|(width, depth)| Size::new(width, depth.into()))
    }

    fn admit(&mut self, width: i32, depth: i32) {
        let deepest = &mut self.0[width as usize - 1];
        *deepest = (*deepest).max(depth as u8);
    }
}

pub(super) struct Occupancy {
    cells: Vec<u8>,
    framed_size: Size,
    /// What a step to each side adds to an index.
    steps: [isize; 4],
    /// A maze's footprints, by their doors.
    fixed_lots: Option<HashMap<Point, Lot>>,
    seams: Option<Seams>,
    /// The framed cells at which lots begin: on main streets, on other streets, and on none.
    pub starts: [BitGrid; 3],
}

impl Occupancy {
    pub fn new(around: &Surroundings, footprints: Option<&[Rect]>) -> Self {
        let framed_size = around.land.size();
        let mut cells = vec![UNUSABLE; framed_size.area() + WORD];
        around.land.add_to_bytes(&mut cells[..framed_size.area()], FREE - UNUSABLE);
        around.streets.add_to_bytes(&mut cells[..framed_size.area()], STREET - UNUSABLE);
        around.main_streets.add_to_bytes(&mut cells[..framed_size.area()], MAIN_STREET - STREET);
        if around.is_endless() {
            for (side, beyond) in Side::ALL.into_iter().zip([BEYOND_BEFORE, BEYOND_AFTER, BEYOND_AFTER, BEYOND_BEFORE])
            {
                let unseen = framed_size.rect().edge(side).cells().filter(|&cell| !around.roads.get(cell));
                unseen.for_each(|cell| cells[framed_size.index(cell)] = beyond);
            }
        }
        let on_main = around.main_streets.grown_by_sides().and(&around.land);
        let on_any = around.streets.grown_by_sides().and(&around.land);
        let (on_other, inner) = (on_any.without(&on_main), around.land.without(&on_any));
        let stride = framed_size.width as isize;
        let steps = [-stride, 1, stride, -1];
        let starts = [on_main, on_other, inner];
        let mut occupancy = Self { cells, framed_size, steps, fixed_lots: None, seams: around.seams, starts };
        if let Some(footprints) = footprints {
            let lots = footprints.iter().enumerate().map(|(turn, &rect)| occupancy.with_best_door(rect, turn));
            let lots: HashMap<_, _> = lots.map(|lot| (lot.door, lot)).collect();
            let mut doors = BitGrid::new(framed_size);
            lots.keys().for_each(|&door| doors.set(door + FRAME, true));
            occupancy.starts = occupancy.starts.map(|starts| starts.and(&doors));
            occupancy.fixed_lots = Some(lots);
        }
        occupancy
    }

    pub fn has_fixed_lots(&self) -> bool {
        self.fixed_lots.is_some()
    }

    #[inline]
    fn index(&self, cell: Point) -> usize {
        self.framed_size.index(cell + FRAME)
    }

    #[inline]
    fn at(&self, cell: Point) -> u8 {
        self.cells[self.index(cell)]
    }

    #[inline]
    pub fn is_free(&self, cell: Point) -> bool {
        self.at(cell) == FREE
    }

    /// A corner faces its main street. Between equal streets, `turn` decides.
    #[inline(always)]
    pub fn spot(&self, cell: Point, turn: usize) -> Spot {
        let index = self.index(cell);
        let rank = |side: usize| {
            let value = self.cells[index.wrapping_add_signed(self.steps[side])];
            usize::from(value) << 4 | ((side + turn) % 4) << 2 | side
        };
        let best = rank(0).max(rank(1)).max(rank(2)).max(rank(3));
        let value = (best >> 4) as u8;
        Spot { cell, facing: (value >= STREET).then_some(Side::ALL[best % 4]) }
    }

    /// The lot that a building of this type would take from a spot.
    #[inline(always)]
    pub fn lot(&self, spot: Spot, kind: &Kind, sizing: Sizing) -> Result<Lot, Obstacle> {
        let lot = match &self.fixed_lots {
            _ if kind.of.facings != ANY_FACING => self.facing_as_allowed(spot, kind, sizing),
            Some(lots) => lots.get(&spot.cell).copied().filter(|lot| admits(kind, lot.rect, sizing)),
            None => self.grow(spot, kind, sizing),
        };
        let lot = lot.ok_or(Obstacle::Room)?;
        if let Some(avoids) = &kind.avoids {
            let near = lot.rect.grow(1);
            let row = |y| &self.cells[self.index(Point::new(near.x, y))..][..near.width as usize];
            if (near.y..near.bottom()).flat_map(row).any(|&value| avoids[usize::from(value)]) {
                return Err(Obstacle::Neighbour);
            }
        }
        Ok(lot)
    }

    /// The lot for a type that may not face every way.
    #[inline(never)]
    fn facing_as_allowed(&self, Spot { cell, .. }: Spot, kind: &Kind, sizing: Sizing) -> Option<Lot> {
        let is_allowed = |side: &Side| kind.of.facings & side.bit() != 0;
        if let Some(lots) = &self.fixed_lots {
            return lots
                .get(&cell)
                .copied()
                .filter(|it| it.facing.iter().all(is_allowed) && admits(kind, it.rect, sizing));
        }
        let mut fronts = Side::ALL.into_iter().filter(is_allowed).filter(|&side| self.at(cell.step(side)) >= STREET);
        fronts.find_map(|front| self.grow(Spot { cell, facing: Some(front) }, kind, sizing))
    }

    /// Widens `room` to hold every lot of up to `limit` that can grow from a spot.
    pub fn measure(&self, spot: Spot, limit: Size, room: &mut Room) {
        if let Some(lots) = &self.fixed_lots {
            let Some(Lot { rect, .. }) = lots.get(&spot.cell) else { return };
            for (width, depth) in [(rect.width, rect.height), (rect.height, rect.width)] {
                (1..=width.min(limit.width)).for_each(|width| room.admit(width, depth.min(limit.height)));
            }
            return;
        }
        let (along, inward) = growth(spot.facing.unwrap_or(Side::North));
        let limit = self.short_of_seams(spot.cell, [along, inward], limit);
        let (mut column, mut depth) = (self.index(spot.cell), limit.height);
        for width in 1..=limit.width {
            depth = self.free_run(column, inward, depth);
            if depth == 0 || room.holds(Size::new(limit.width, depth)) {
                return;
            }
            room.admit(width, depth);
            column = column.wrapping_add_signed(self.steps[along as usize]);
        }
    }

    /// As much of a lot's `size` as fits between its first cell and the seams that it grows towards.
    #[inline(always)]
    fn short_of_seams(&self, cell: Point, [along, inward]: [Side; 2], size: Size) -> Size {
        let Some(seams) = self.seams else { return size };
        Size::new(size.width.min(seams.room(cell, along)), size.height.min(seams.room(cell, inward)))
    }

    /// How many cells in a row are free from `index` on, up to `most`.
    #[inline(always)]
    fn free_run(&self, index: usize, towards: Side, most: i32) -> i32 {
        let step = self.steps[towards as usize];
        (0..most).take_while(|&row| self.cells[index.wrapping_add_signed(row as isize * step)] == FREE).count() as i32
    }

    /// Grows along the street in reading order, and inwards as deep as every column allows.
    #[inline(always)]
    fn grow(&self, spot: Spot, kind: &Kind, sizing: Sizing) -> Option<Lot> {
        let (most, mut least) = (kind.of.max_size, kind.of.min_size);
        let between = |least: i32, most: i32, fraction: u8| least + (most - least + 1) * i32::from(fraction) / 256;
        let (width, depth) = match sizing {
            Sizing::Drawn([x, y]) => (between(least.width, most.width, x), between(least.height, most.height, y)),
            Sizing::Largest | Sizing::Stretched => {
                least = most;
                (most.width, most.height)
            }
        };
        let front = spot.facing.unwrap_or(Side::North);
        let (along, inward) = growth(front);
        let Size { width: widest, height: mut depth } =
            self.short_of_seams(spot.cell, [along, inward], Size::new(width, depth));
        let (mut column, mut width) = (self.index(spot.cell), 0);
        while width < widest {
            let free = self.free_run(column, inward, depth);
            if free < least.height {
                break;
            }
            (depth, width) = (free, width + 1);
            column = column.wrapping_add_signed(self.steps[along as usize]);
        }
        if width < least.width {
            return None;
        }
        let moved = |cell: Point, side: Side, by: i32| cell + Point::new(side.offset().x * by, side.offset().y * by);
        let (near, far) = (spot.cell, moved(moved(spot.cell, along, width - 1), inward, depth - 1));
        let rect =
            Rect::new(near.x.min(far.x), near.y.min(far.y), (near.x - far.x).abs() + 1, (near.y - far.y).abs() + 1);
        if spot.facing.is_none() {
            return Some(self.with_best_door(rect, 0));
        }
        // Of the two middle cells of an even front, neighbours take different ones.
        let middle = moved(near, along, (width - ((near.x ^ near.y) & 1)) / 2);
        let door = if self.at(middle.step(front)) >= STREET { middle } else { near };
        Some(Lot { rect, door, facing: spot.facing })
    }

    /// Puts the door on the best street that touches a rectangle, near the middle of that side.
    fn with_best_door(&self, rect: Rect, turn: usize) -> Lot {
        let middle = Point::new(rect.x + rect.width / 2, rect.y + rect.height / 2);
        let sides = (0..4).map(|side| Side::ALL[(side + turn) % 4]);
        let doors = sides.flat_map(|side| rect.edge(side).cells().map(move |door| (door, side)));
        let best = doors.filter(|&(door, side)| self.at(door.step(side)) >= STREET).max_by_key(|&(door, side)| {
            let off_middle = [door.x - middle.x, door.y - middle.y][side as usize % 2].abs();
            (self.at(door.step(side)), -off_middle)
        });
        Lot { rect, door: best.map_or(middle, |(door, _)| door), facing: best.map(|(_, side)| side) }
    }

    /// Marks a rectangle as taken by a building of this type, or with `None` as free.
    #[inline(always)]
    pub fn mark(&mut self, rect: Rect, kind: Option<u8>) {
        let (value, stride) = (u64::from_le_bytes([kind.unwrap_or(FREE); WORD]), self.framed_size.width as usize);
        // Masked words, since a call to fill two bytes costs more than all the rest of a building.
        for x in (rect.x..rect.right()).step_by(WORD) {
            let mask = u64::MAX >> (8 * (x + WORD as i32 - rect.right()).max(0));
            let top = self.index(Point::new(x, rect.y));
            for row in 0..rect.height as usize {
                let word =
                    self.cells[top + row * stride..].first_chunk_mut().expect("the occupancy has cells to spare");
                *word = (u64::from_le_bytes(*word) & !mask | value & mask).to_le_bytes();
            }
        }
    }

    /// The cells of the map that could be built on and are not.
    pub fn unbuilt(&self) -> BitGrid {
        let Size { width, height } = self.framed_size;
        let mut unbuilt = BitGrid::new(Size::new(width - 2, height - 2));
        for y in 0..height - 2 {
            let row = &self.cells[self.index(Point::new(0, y))..][..width as usize - 2];
            for (word, cells) in unbuilt.row_mut(y).iter_mut().zip(row.chunks(64)) {
                *word = cells.iter().rev().fold(0, |word, &value| word << 1 | u64::from(value == FREE));
            }
        }
        unbuilt
    }
}

/// The directions in which a lot with this front grows: along the street, and away from it.
#[inline(always)]
fn growth(front: Side) -> (Side, Side) {
    ([Side::East, Side::South][front as usize % 2], front.opposite())
}

/// Whether a maze's footprint, turned either way, suits a type.
fn admits(kind: &Kind, rect: Rect, sizing: Sizing) -> bool {
    let (least, most) = (kind.of.min_size, kind.of.max_size);
    [(rect.width, rect.height), (rect.height, rect.width)].into_iter().any(|(width, depth)| match sizing {
        Sizing::Drawn(_) => {
            (least.width..=most.width).contains(&width) && (least.height..=most.height).contains(&depth)
        }
        Sizing::Largest => Size::new(width, depth) == most,
        Sizing::Stretched => width >= least.width && depth >= least.height,
    })
}

//! Lays straight streets through whatever is there. A street runs until it meets a road and has none beside it, so it
//! joins the network and makes no 2×2 square.

use crate::grid::{BitGrid, Point, Rect, Side};

/// The fewest cells between two streets that join a staircase, which keeps it looking like a road at 45°.
const JOIN_SPACING_ON_AVENUE: i32 = 5;
const JOIN_SPACING_ON_WIDE_AVENUE: i32 = 2;
const JOIN_SPACING_ON_COAST: i32 = 3;

pub struct Pavement {
    pub roads: BitGrid,
    /// The cells that can still become road.
    pub free: BitGrid,
    /// The main roads and avenues.
    pub major: BitGrid,
    /// The cells of the diagonal avenues.
    pub diagonals: BitGrid,
    /// Road cells that must stay where they are.
    pub fixed: BitGrid,
    /// Where streets have joined a staircase.
    pub joins: BitGrid,
    pub allows_squares: bool,
    /// The road cells that were added so far.
    pub laid: i64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Rank {
    /// Laid before the network is joined up, so it need not touch a road, and never left out. It is this wide.
    Major(i32),
    /// It leaves blocks of at least this many cells on both sides, and is left out where it cannot end well.
    Local(i32),
}

#[derive(Clone, Copy, PartialEq)]
enum End {
    Joined,
    /// It ends in the notch of a staircase, whose outer corner, this cell, has to give way.
    InNotch(Point),
    /// It ends in the notch of a wide road at 45°, and widens that a little.
    AtWideRoad,
    /// At the coast or the map's edge.
    Open,
    Blocked,
}

impl Pavement {
    /// Paves cells that are known to be free.
    #[inline]
    pub fn pave(&mut self, cells: Rect) {
        self.roads.fill(cells, true);
        self.free.fill(cells, false);
        self.laid += cells.area() as i64;
    }

    /// Lays a street through each free stretch of `line`, which runs towards `heading`, east or south. A street goes on
    /// beyond the line if no road stops it. Returns whether any was laid.
    pub fn lay(&mut self, line: Rect, heading: Side, rank: Rank) -> bool {
        let (mut cell, before) = (line.position(), self.laid);
        while line.contains(cell) {
            if self.free.get(cell) && !self.has_road_beside(cell, heading, 1) {
                let (first, start) = self.walk(cell, heading.opposite(), rank);
                let (last, end) = self.walk(cell, heading, rank);
                let street = Rect::spanning(first, last + Point::new(1, 1));
                if self.accepts(street, heading, [start, end], rank) {
                    self.build(street, heading, [(first, start), (last, end)], rank);
                }
                cell = last;
            }
            cell = cell.step(heading);
        }
        self.laid > before
    }

    #[inline]
    fn has_road_beside(&self, cell: Point, heading: Side, distance: i32) -> bool {
        let Point { x, y } = heading.clockwise().offset();
        let across = Point::new(x * distance, y * distance);
        self.roads.get(cell + across) || self.roads.get(cell - across)
    }

    /// The last cell of a street that leaves `cell` towards `heading`, and how it ends there.
    fn walk(&self, mut cell: Point, heading: Side, rank: Rank) -> (Point, End) {
        loop {
            let next = cell.step(heading);
            if !self.free.get(next) {
                return (cell, if self.roads.get(next) { End::Joined } else { End::Open });
            }
            if self.has_road_beside(next, heading, 1) {
                let end = self.end_at(next, heading, rank);
                return (if end == End::Blocked { cell } else { next }, end);
            }
            cell = next;
        }
    }

    /// How a street can end at a cell that has a road beside it.
    fn end_at(&self, cell: Point, heading: Side, rank: Rank) -> End {
        let (ahead, is_major) = (cell.step(heading), matches!(rank, Rank::Major(_)));
        if !self.roads.get(ahead) {
            return if is_major { End::Joined } else { End::Blocked };
        }
        let has_room = |spacing| is_major || self.joins.count_in(Rect::new(cell.x, cell.y, 1, 1).grow(spacing)) == 0;
        let sides = [heading.clockwise(), heading.clockwise().opposite()].into_iter();
        let mut corners = sides
            .filter(|&side| self.roads.get(cell.step(side)))
            .map(|side| ahead.step(side))
            .filter(|&it| self.roads.get(it));
        match (corners.next(), corners.next()) {
            (None, _) => End::Joined,
            (Some(corner), None) if self.roads.sides(corner).count_ones() == 2 && !self.fixed.get(corner) => {
                let spacing = if self.diagonals.get(corner) { JOIN_SPACING_ON_AVENUE } else { JOIN_SPACING_ON_COAST };
                if has_room(spacing) { End::InNotch(corner) } else { End::Blocked }
            }
            _ if self.allows_squares && has_room(JOIN_SPACING_ON_WIDE_AVENUE) => End::AtWideRoad,
            _ => End::Blocked,
        }
    }

    fn accepts(&self, street: Rect, heading: Side, ends: [End; 2], rank: Rank) -> bool {
        let length = street.area();
        let Rank::Local(least_block) = rank else {
            return length >= 4 || !ends.iter().any(|end| matches!(end, End::Open | End::Blocked));
        };
        // Beside a road at 45°, the last cells are always near it.
        let crowded = || street.cells().filter(|&cell| self.has_road_beside(cell, heading, 2)).count();
        !ends.contains(&End::Blocked)
            && ends != [End::Open; 2]
            && (least_block < 2 || length >= 3 && crowded() <= (length / 2).min(4))
    }

    fn build(&mut self, street: Rect, heading: Side, ends: [(Point, End); 2], rank: Rank) {
        self.pave(street);
        for (cell, end) in ends {
            if matches!(end, End::InNotch(_) | End::AtWideRoad) {
                self.joins.set(cell, true);
            }
            let End::InNotch(corner) = end else { continue };
            let is_avenue = self.diagonals.get(corner);
            self.major.set(cell, self.major.get(corner));
            self.diagonals.set(cell, is_avenue);
            [&mut self.roads, &mut self.major, &mut self.diagonals].into_iter().for_each(|it| it.set(corner, false));
            // The corner of a coast road lies outside the city once the road has left it.
            self.free.set(corner, is_avenue);
            self.laid -= 1;
        }
        if let Rank::Major(width) = rank {
            let wide = if heading == Side::East { Rect { height: width, ..street } } else { Rect { width, ..street } };
            wide.cells().for_each(|cell| {
                if self.free.get(cell) {
                    self.pave(Rect::new(cell.x, cell.y, 1, 1));
                }
            });
        }
    }
}

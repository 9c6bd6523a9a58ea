//! The avenues: a cross through the centre, a boulevard round it, the diagonals, and the squares where they meet.

use super::Spread;
use super::pavement::{Pavement, Rank};
use crate::generate::site::Land;
use crate::grid::rng::Stream;
use crate::grid::{BitGrid, Point, Rect, Side};

/// The longest stretch of water that an avenue crosses, beyond twice the width of the plan's own river.
const LONGEST_SPAN: usize = 24;

/// The fewest cells between the boulevard and the cross or the map's edge.
const LEAST_DEPTH: i32 = 12;

const CORNERS: [Point; 4] = [Point::new(1, 1), Point::new(-1, -1), Point::new(1, -1), Point::new(-1, 1)];

/// Where the avenues go, whatever the land is like.
pub struct Avenues {
    centre: Point,
    /// That of a straight avenue. The centre is the first cell of both that cross there.
    width: i32,
    /// How far the boulevard is from the centre, in the order of [`Side::ALL`].
    boulevard: [i32; 4],
    /// Each from its first cell, by steps of one cell each way, for at most so many steps.
    diagonals: Vec<(Point, Point, i32)>,
    /// Each with the cells from its middle to the road round it.
    squares: Vec<(Point, i32)>,
    longest_span: usize,
}

/// What was laid.
pub struct AvenueCells {
    /// The straight avenues, with the cells that they would have taken in water.
    pub straight: BitGrid,
    pub plazas: BitGrid,
    pub bridges: BitGrid,
    /// What the cross and the boulevard divide the map into.
    pub quarters: Vec<Rect>,
}

/// The cells from the middle of the central square to the road round it, for a city of this radius.
pub fn central_square_reach(radius: f32) -> i32 {
    (2 + radius as i32 / 36).min(7)
}

impl Avenues {
    pub fn new(spread: &Spread, width: i32, diagonal_count: usize, river_width: usize, stream: &mut Stream) -> Self {
        let (centre, reach) = (spread.centre, central_square_reach(spread.radius));
        let mut distance = || (spread.radius * (0.27 + 0.16 * stream.unit())) as i32;
        let mut boulevard = [(); 4].map(|()| distance());
        if diagonal_count > 0 {
            // A square boulevard has its corners on the diagonals.
            boulevard = [boulevard[0]; 4];
        }
        let (first, to_corner) = (stream.below(4) as usize, boulevard[0]);
        let corners = [0, 1, 2, 3].map(|turn| CORNERS[turn ^ first]);
        let scaled = |direction: Point, by: i32| centre + Point::new(direction.x * by, direction.y * by);
        let outward = corners.map(|corner| (centre, corner, i32::MAX));
        // The next four go round the boulevard, from one arm of the cross to the next.
        let around =
            corners.map(|it| (scaled(Point::new(it.x, 0), 2 * to_corner), Point::new(-it.x, it.y), 2 * to_corner));
        let diagonals: Vec<_> = outward.into_iter().chain(around).take(diagonal_count).collect();

        let mut squares = vec![(centre, reach)];
        if to_corner >= LEAST_DEPTH + reach {
            let lesser = (reach - 1).clamp(2, 4);
            squares.extend(corners.iter().take(diagonal_count).map(|&corner| (scaled(corner, to_corner), lesser)));
            for side in Side::ALL {
                let meets = |corner: &Point| corner.x == side.offset().x || corner.y == side.offset().y;
                if corners.iter().take(diagonal_count.saturating_sub(4)).any(meets) {
                    squares.push((scaled(side.offset(), 2 * to_corner), lesser));
                } else if stream.chance(0.5) {
                    squares.push((scaled(side.offset(), boulevard[side as usize]), lesser));
                }
            }
        }
        Self { centre, width, boulevard, diagonals, squares, longest_span: LONGEST_SPAN + 2 * river_width }
    }

    /// For a square of a given size, which gets its plot like a landmark.
    pub fn leave_out_central_square(&mut self) {
        self.squares.remove(0);
    }

    /// Lays them on land, and across the water where it is narrow. The boulevard needs `has_room` to say yes.
    pub fn lay(&self, pavement: &mut Pavement, land: &Land, has_room: impl Fn(&Pavement) -> bool) -> AvenueCells {
        let size = pavement.roads.size();
        let empty = || BitGrid::new(size);
        let mut cells = AvenueCells { straight: empty(), plazas: empty(), bridges: empty(), quarters: Vec::new() };
        for &(start, step, most) in &self.diagonals {
            self.lay_diagonal(&self.diagonal_rows(start, step, most, size.rect()), pavement, land, &mut cells);
        }
        self.squares.iter().for_each(|&(middle, reach)| self.lay_square(middle, reach, pavement, &mut cells));
        pavement.laid = pavement.roads.count() as i64;

        let Point { x, y } = self.centre;
        let column: Vec<_> = (0..size.height).map(|y| Rect::new(x, y, self.width, 1)).collect();
        let row: Vec<_> = (0..size.width).map(|x| Rect::new(x, y, 1, self.width)).collect();
        for sections in [column, row] {
            sections.iter().for_each(|&section| cells.straight.fill(section, true));
            self.bridge(&sections, self.longest_span, land, &mut cells.bridges);
        }
        let halves = self.divide(size.rect(), Side::South, x, pavement);
        for (half, across) in halves.into_iter().zip([Side::West, Side::East]) {
            let quadrants = self.divide(half, Side::East, y, pavement);
            for (quadrant, down) in quadrants.into_iter().zip([Side::North, Side::South]) {
                cells.quarters.push(quadrant);
                if has_room(pavement) {
                    self.lay_boulevard([across, down], pavement, &mut cells);
                }
            }
        }
        cells
    }

    /// Lays a road through `area` towards `heading`, and returns what lies before and after the column or row `at`.
    fn divide(&self, area: Rect, heading: Side, at: i32, pavement: &mut Pavement) -> [Rect; 2] {
        let (line, parts) = super::parcels::split(area, heading, at, self.width);
        pavement.lay(line, heading, Rank::Major(self.width));
        parts
    }

    /// Divides the last quarter, which lies towards these two sides. One of the boulevard's two roads there goes on to
    /// the edge as a main road, so that the four form a pinwheel.
    fn lay_boulevard(&self, mut sides: [Side; 2], pavement: &mut Pavement, cells: &mut AvenueCells) {
        if sides[0].clockwise() == sides[1] {
            sides.reverse();
        }
        let position = |side: Side| {
            let (Point { x, y }, distance) = (side.offset(), self.boulevard[side as usize]);
            if x != 0 { self.centre.x + x * distance } else { self.centre.y + y * distance }
        };
        let bounds = Rect::spanning(
            Point::new(position(Side::West), position(Side::North)),
            Point::new(position(Side::East) + self.width, position(Side::South) + self.width),
        );
        for side in sides {
            let Some(&area) = cells.quarters.last() else { return };
            let heading = if side.offset().x != 0 { Side::South } else { Side::East };
            let (line, parts) = super::parcels::split(area, heading, position(side), self.width);
            if parts.iter().all(|part| part.width.min(part.height) >= LEAST_DEPTH) {
                let [before, after] = self.divide(area, heading, position(side), pavement);
                let wide = if heading == Side::East {
                    Rect { height: self.width, ..line }
                } else {
                    Rect { width: self.width, ..line }
                };
                cells.straight.fill(wide.intersection(bounds), true);
                cells.quarters.pop();
                // The inner part comes last, to be divided next.
                cells.quarters.extend(if matches!(side, Side::North | Side::West) {
                    [before, after]
                } else {
                    [after, before]
                });
            }
        }
    }

    /// A staircase of two cells a row, or a band of four with double roads.
    fn diagonal_rows(&self, start: Point, step: Point, most: i32, map: Rect) -> Vec<Rect> {
        let (left, down) = if self.width == 1 { (step.x.min(0), 0) } else { (-1, i32::from(step.y > 0)) };
        let row = |at: i32| Rect::new(start.x + step.x * at + left, start.y + step.y * at + down, 2 * self.width, 1);
        (0..=most.min(map.width.max(map.height))).map(row).collect()
    }

    fn lay_diagonal(&self, rows: &[Rect], pavement: &mut Pavement, land: &Land, cells: &mut AvenueCells) {
        let mut band = BitGrid::new(pavement.roads.size());
        // A row of a diagonal is further from the next than a cell is, and a long bridge would follow the river.
        self.bridge(rows, self.longest_span * 3 / 5, land, &mut band);
        cells.bridges = cells.bridges.or(&band);
        // Where it would run along the coast road, that road stands in for it.
        let is_clear = |row: &Rect| land.inland.count_in(row.grow(1)) == row.grow(1).area();
        for stretch in rows.chunk_by(|one, next| is_clear(one) == is_clear(next)) {
            let kept = if is_clear(&stretch[0]) { stretch.len() } else { 2 + 2 * self.width as usize };
            let cells = stretch.iter().take(kept).chain(stretch.iter().rev().take(kept)).flat_map(|row| row.cells());
            cells.filter(|&cell| pavement.free.get(cell)).for_each(|cell| band.set(cell, true));
        }
        pavement.diagonals = pavement.diagonals.or(&band);
        pavement.roads = pavement.roads.or(&band);
        pavement.free = pavement.free.without(&band);
    }

    /// A plaza with a road round it, if that fits on the land with a block to spare.
    fn lay_square(&self, middle: Point, reach: i32, pavement: &mut Pavement, cells: &mut AvenueCells) {
        let plaza = Rect::new(middle.x, middle.y, self.width, self.width).grow(reach - 1);
        let outline = plaza.grow(self.width);
        let near = outline.grow(2);
        let on_diagonals = pavement.diagonals.count_in(near);
        if pavement.free.count_in(near) + on_diagonals < near.area() || cells.bridges.count_in(near) > 0 {
            return;
        }
        pavement.diagonals.fill(outline, false);
        pavement.pave(outline);
        pavement.roads.fill(plaza, false);
        cells.straight.fill(outline, true);
        cells.plazas.fill(plaza, true);
    }

    /// Adds to `bridges` each stretch of at most `longest` of an avenue's `sections` that leads over water from land to land.
    fn bridge(&self, sections: &[Rect], longest: usize, land: &Land, bridges: &mut BitGrid) {
        let is_inland = |section: &Rect| land.inland.count_in(*section) == section.area();
        let mut last_inland = None;
        for (index, _) in sections.iter().enumerate().filter(|(_, section)| is_inland(section)) {
            let span = &sections[last_inland.replace(index).unwrap_or(index)..=index];
            let is_wet = |section: &Rect| land.ground.count_in(*section) == 0;
            let is_reserved = |section: &Rect| land.reserved.count_in(*section) > 0;
            // Many sections that are part land and part water mean that the avenue runs along the shore.
            let dry = span.iter().filter(|section| !is_wet(section)).count();
            if span.len() <= longest
                && dry < span.len()
                && dry <= 6 + 3 * self.width as usize
                && !span.iter().any(is_reserved)
            {
                span.iter().for_each(|&section| bridges.fill(section, true));
            }
        }
    }
}

//! The counties, which of them are linked by a road, and the grid that the roads follow.

use crate::grid::rng::Key;
use crate::grid::{Point, Rect};

/// Square counties in rows. Every other row is shifted by half a county, so each has six neighbours.
#[derive(Clone, Copy)]
pub struct Lattice {
    pub spacing: i32,
    /// Country roads turn and meet only at the world cells whose x and y are multiples of this.
    pub step: i32,
}

impl Lattice {
    pub fn new(spacing: i32) -> Self {
        Self { spacing, step: (spacing / 64).max(4) }
    }

    /// What a town leaves free on each side of its county, so that a road can go round it.
    pub fn margin(self) -> i32 {
        3 * self.step
    }

    /// The widest town that fits between the margins with its middle on the grid.
    pub fn room(self) -> i32 {
        self.spacing - 2 * self.margin() - self.step
    }

    pub fn rect(self, county: Point) -> Rect {
        Rect::new(county.x * self.spacing + self.shift(county.y), county.y * self.spacing, self.spacing, self.spacing)
    }

    /// The counties that have a cell of `area`, row by row.
    pub fn counties_under(self, area: Rect) -> impl Iterator<Item = Point> {
        let span = move |first: i32, end: i32| first.div_euclid(self.spacing)..=(end - 1).div_euclid(self.spacing);
        span(area.y, area.bottom()).flat_map(move |row| {
            span(area.x - self.shift(row), area.right() - self.shift(row)).map(move |column| Point::new(column, row))
        })
    }

    /// The multiples of the step from `least` to `most`.
    pub fn grid_lines(self, least: i32, most: i32) -> impl Iterator<Item = i32> + Clone {
        (least + (-least).rem_euclid(self.step)..=most).step_by(self.step as usize)
    }

    /// The multiple of the step that is nearest to `at`.
    pub fn snap(self, at: i32) -> i32 {
        (at + self.step / 2).div_euclid(self.step) * self.step
    }

    fn shift(self, row: i32) -> i32 {
        (row & 1) * (self.spacing / 2)
    }
}

/// The neighbours to which a county has a road: three to six of them.
///
/// A county, its eastern and its south-eastern neighbour form a triangle, and each pair of neighbours is a side of
/// exactly one such triangle. Every triangle loses one side, whose two towns stay joined by the other two. So all
/// towns are one network, and none is more than two roads from any of its neighbours.
pub fn linked_to(county: Point, key: Key) -> impl Iterator<Item = Point> {
    let (east, shift) = (Point::new(1, 0), county.y & 1);
    [county, county - east, county + Point::new(shift - 1, -1)].into_iter().flat_map(move |first| {
        let corners = [first, first + east, first + Point::new(first.y & 1, 1)];
        let hub = corners[key.at(first).below(3) as usize];
        corners.into_iter().filter(move |&other| other != county && (hub == county || hub == other))
    })
}

//! The centre of a finite city, and the recurring centres of an endless one. All cells are local.

use crate::generate::plan::Spread;
use crate::grid::rng::{Key, Stage};
use crate::grid::{Point, Rect, Size};

#[derive(Clone, Copy)]
pub(super) struct Centre {
    pub cell: Point,
    /// The cells that belong to it, and over which its counts hold.
    pub territory: Rect,
}

pub(super) enum Centres {
    One {
        centre: Centre,
        radius: f32,
    },
    /// The one centre of a street plan, whose density map has a say in what is remote.
    Planned {
        centre: Centre,
        spread: Spread,
    },
    /// Territories are squares, and one has its middle at the world's origin.
    Recurring {
        key: Key,
        spacing: i32,
        origin: Point,
    },
}

/// The centres that lie in a chunk of an endless city.
pub(crate) fn centres_of_chunk(spacing: i32, size: Size, origin: Point, seed: i64) -> Vec<Point> {
    Centres::recurring(seed, spacing, origin).within(size.rect()).collect()
}

/// A centre lies in the middle third of its territory.
pub(crate) fn most_centres_in(spacing: i32, size: Size) -> usize {
    [size.width, size.height].map(|side| ((side + spacing / 3) as usize).div_ceil(spacing as usize)).iter().product()
}

impl Centres {
    pub fn recurring(seed: i64, spacing: i32, origin: Point) -> Self {
        Self::Recurring { key: Key::new(seed, Stage::Districts).with(-1), spacing, origin }
    }

    /// The centre to which a cell belongs.
    #[inline(always)]
    pub fn of(&self, cell: Point) -> Centre {
        match *self {
            Self::One { centre, .. } | Self::Planned { centre, .. } => centre,
            Self::Recurring { key, spacing, origin } => {
                let start = |at: i32| at - (at + spacing / 2).rem_euclid(spacing);
                let world = Point::new(start(cell.x + origin.x), start(cell.y + origin.y));
                let (corner, key) = (world - origin, key.at(world));
                let inset = |axis| spacing / 3 + key.with(axis).below(spacing as u32 / 3) as i32;
                let territory = Rect::new(corner.x, corner.y, spacing, spacing);
                Centre { cell: corner + Point::new(inset(0), inset(1)), territory }
            }
        }
    }

    /// From 0 at a centre to 1 at the edge of its town.
    #[inline(always)]
    pub fn remoteness(&self, cell: Point) -> f32 {
        let radius = match *self {
            Self::One { radius, .. } => radius,
            Self::Planned { ref spread, .. } => return spread.remoteness(cell),
            Self::Recurring { spacing, .. } => radius_of_town(spacing as usize * spacing as usize),
        };
        (distance(cell, self.of(cell).cell) / radius).min(1.0)
    }

    /// The centres whose territory meets `rect`, in reading order.
    pub fn meeting(&self, rect: Rect) -> impl Iterator<Item = Centre> {
        let first = self.of(rect.position()).territory;
        let rows = (first.y..rect.bottom()).step_by(first.height as usize);
        rows.flat_map(move |y| {
            (first.x..rect.right()).step_by(first.width as usize).map(move |x| self.of(Point::new(x, y)))
        })
    }

    /// The centres that lie in `rect`.
    pub fn within(&self, rect: Rect) -> impl Iterator<Item = Point> {
        self.meeting(rect).map(|centre| centre.cell).filter(move |&cell| rect.contains(cell))
    }
}

/// The radius of a disc of so many cells. Unlike the rest of a maths library, `sqrt` is exact everywhere.
pub(super) fn radius_of_town(cells: usize) -> f32 {
    (cells.max(1) as f32 / std::f32::consts::PI).sqrt()
}

#[inline]
pub(super) fn distance(one: Point, other: Point) -> f32 {
    let [x, y] = [one.x - other.x, one.y - other.y].map(|length| length as f32);
    (x * x + y * y).sqrt()
}

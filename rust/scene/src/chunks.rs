//! Which chunks of an endless map to keep round a moving centre.

use crate::area::MOST_DRAWN;
use city_generator_core::error::check_range;
use city_generator_core::{Error, Point, Rect, Result, Size};

const MOST_RADIUS: i64 = 15;

/// The coordinates of the chunk that holds a world cell.
pub fn chunk_of(cell: Point, size: Size) -> Point {
    Point::new(cell.x.div_euclid(size.width), cell.y.div_euclid(size.height))
}

/// Returns `radius` if that many chunks of `size` in each direction can be drawn.
pub fn check_radius(radius: i64, size: Size) -> Result<i32> {
    let across = 2 * check_range("chunk_radius", radius, 0..=MOST_RADIUS)? + 1;
    if across * across * size.area() as i64 > i64::from(MOST_DRAWN * MOST_DRAWN) {
        return Err(Error::new(format!(
            "{across}×{across} chunks of {}×{} cells are more than the {MOST_DRAWN}×{MOST_DRAWN} that can be \
             drawn. Lower chunk_radius, or the generator's size.",
            size.width, size.height
        )));
    }
    Ok(radius as i32)
}

/// The chunks within `radius` of the one at `centre`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub centre: Point,
    pub radius: i32,
}

impl Window {
    /// One chunk more than is wanted, so that pacing over a seam does not load and free the same row.
    pub fn keeps(self, coords: Point) -> bool {
        self.rect().grow(1).contains(coords)
    }

    /// The chunks to show, nearest last.
    pub fn wanted(self) -> Vec<Point> {
        let mut wanted: Vec<Point> = self.rect().cells().collect();
        wanted.sort_by_key(|&coords| -((coords.x - self.centre.x).pow(2) + (coords.y - self.centre.y).pow(2)));
        wanted
    }

    fn rect(self) -> Rect {
        Rect::new(self.centre.x, self.centre.y, 1, 1).grow(self.radius)
    }
}

//! The squares of a patch, in which things are batched.

use crate::placing::BATCH_SIDE;
use city_generator_core::{Point, Rect};

/// The columns and rows of the squares that a patch touches.
#[derive(Clone, Copy)]
pub struct Squares(Rect);

impl Squares {
    pub fn of(patch: Rect) -> Self {
        let square = |x: i32, y: i32| Point::new(x / BATCH_SIDE, y / BATCH_SIDE);
        let end = square(patch.right() - 1, patch.bottom() - 1) + Point::new(1, 1);
        Self(Rect::spanning(square(patch.x, patch.y), end))
    }

    pub fn count(self) -> usize {
        self.0.area()
    }

    /// Of the square that holds `cell`, or of the nearest.
    #[inline]
    pub fn index_of(self, cell: Point) -> usize {
        let column = (cell.x / BATCH_SIDE - self.0.x).clamp(0, self.0.width - 1);
        let row = (cell.y / BATCH_SIDE - self.0.y).clamp(0, self.0.height - 1);
        (row * self.0.width + column) as usize
    }

    /// The cells of a square.
    pub fn rect(self, index: usize) -> Rect {
        let (column, row) = (self.0.x + index as i32 % self.0.width, self.0.y + index as i32 / self.0.width);
        Rect::new(column * BATCH_SIDE, row * BATCH_SIDE, BATCH_SIDE, BATCH_SIDE)
    }
}

//! How a layout is cut into patches.

use city_generator_core::{Point, Rect, Size};

/// The largest drawn map has 1024 patches, and so as many bodies.
const PATCH_SIDE: i32 = 32;

/// Art is batched in squares of this side. A renderer lights a batch with few lamps, and culls it as a whole.
pub const BATCH_SIDE: i32 = 16;

/// Sorts in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PatchKey {
    pub row: i32,
    pub column: i32,
}

/// The patches that cover an area of a layout. They lie where they do whatever the area.
#[derive(Clone, Copy, PartialEq)]
pub struct PatchGrid {
    size: Size,
    pub area: Rect,
    /// The columns and rows in use.
    span: Rect,
}

impl PatchGrid {
    /// `area` lies inside a layout of `size`.
    pub fn new(size: Size, area: Rect) -> Self {
        let grid = Self { size, area, span: Rect::default() };
        Self { span: grid.span_of(area), ..grid }
    }

    pub fn count(self) -> usize {
        self.span.area()
    }

    /// In reading order.
    pub fn keys(self) -> impl Iterator<Item = PatchKey> {
        self.span.cells().map(|at| PatchKey { row: at.y, column: at.x })
    }

    /// Where a patch stands among [`Self::keys`].
    pub fn index(self, key: PatchKey) -> Option<usize> {
        let at = Point::new(key.column, key.row);
        self.span.contains(at).then(|| self.index_at(at))
    }

    /// The cells of a patch that lie in the area.
    pub fn rect(self, key: PatchKey) -> Rect {
        let end = |patch: i32, side: i32| if patch == last_patch(side) { side } else { (patch + 1) * PATCH_SIDE };
        let start = Point::new(key.column * PATCH_SIDE, key.row * PATCH_SIDE);
        let end = Point::new(end(key.column, self.size.width), end(key.row, self.size.height));
        Rect::spanning(start, end).intersection(self.area)
    }

    /// The index of the patch that holds a cell of the area.
    #[inline]
    pub fn index_of_cell(self, cell: Point) -> Option<usize> {
        self.area.contains(cell).then(|| self.index_at(self.patch_of(cell)))
    }

    /// The indices of the patches that hold a cell of `rect`.
    pub fn indices_under(self, rect: Rect) -> impl Iterator<Item = usize> {
        self.span_of(rect.intersection(self.area)).cells().map(move |at| self.index_at(at))
    }

    #[inline]
    fn index_at(self, at: Point) -> usize {
        ((at.y - self.span.y) * self.span.width + at.x - self.span.x) as usize
    }

    #[inline]
    pub fn patch_of(self, cell: Point) -> Point {
        let along = |at: i32, side: i32| (at / PATCH_SIDE).min(last_patch(side));
        Point::new(along(cell.x, self.size.width), along(cell.y, self.size.height))
    }

    fn span_of(self, cells: Rect) -> Rect {
        if cells.is_empty() {
            return Rect::default();
        }
        let last = self.patch_of(Point::new(cells.right() - 1, cells.bottom() - 1));
        Rect::spanning(self.patch_of(cells.position()), last + Point::new(1, 1))
    }
}

/// A narrow rest joins the patch before it, so that a chunk just over a patch in size does not cost four.
#[inline]
fn last_patch(side: i32) -> i32 {
    ((side + PATCH_SIDE / 2 - 1) / PATCH_SIDE - 1).max(0)
}

//! Where cells lie on the screen and in a TileSet's coordinates.

use city_generator_core::{Point, Rect};
use glam::{Vec2, Vec3};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    TwoD,
    ThreeD,
}

/// A rectangle of pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PixelRect {
    pub position: Vec2,
    pub size: Vec2,
}

pub fn middle(rect: Rect) -> Vec2 {
    Vec2::new(rect.x as f32, rect.y as f32) + extent(rect) / 2.0
}

pub fn extent(rect: Rect) -> Vec2 {
    Vec2::new(rect.width as f32, rect.height as f32)
}

/// From one world cell to another. Exact wherever the result is small, however far out they are.
pub fn cells_between(from: Point, to: Point) -> Vec2 {
    let along = |from: i32, to: i32| (i64::from(to) - i64::from(from)) as f32;
    Vec2::new(along(from.x, to.x), along(from.y, to.y))
}

/// Converts between points, which count cells from a layout's north-west corner, and positions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Geometry {
    /// In pixels, or along x and z in 3D.
    pub cell_size: Vec2,
    pub isometric: bool,
}

impl Geometry {
    pub fn to_position(self, point: Vec2) -> Vec2 {
        let on_screen = if self.isometric { Vec2::new(point.x - point.y, point.x + point.y) / 2.0 } else { point };
        on_screen * self.cell_size
    }

    pub fn to_point(self, position: Vec2) -> Vec2 {
        let at = position / self.cell_size;
        if self.isometric { Vec2::new(at.y + at.x, at.y - at.x) } else { at }
    }

    /// The size of a cell along x, y and z. Heights count in cell widths.
    pub fn cell_in_3d(self) -> Vec3 {
        Vec3::new(self.cell_size.x, self.cell_size.x, self.cell_size.y)
    }

    /// The positions of the corners of some cells, clockwise from the north-west.
    pub fn corners(self, cells: Rect) -> [Vec2; 4] {
        let Rect { x, y, .. } = cells;
        [(x, y), (cells.right(), y), (cells.right(), cells.bottom()), (x, cells.bottom())]
            .map(|(x, y)| self.to_position(Vec2::new(x as f32, y as f32)))
    }
}

/// The ways in which an isometric TileSet can number its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TileLayout {
    Stacked,
    StackedOffset,
    StairsRight,
    StairsDown,
    DiamondRight,
    DiamondDown,
}

/// How a TileSet numbers its cells. Of the isometric layouts only Diamond Down equals a plain grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum TileGrid {
    #[default]
    Square,
    Isometric {
        layout: TileLayout,
        vertical: bool,
    },
}

impl TileGrid {
    /// The tile coordinates that put `cell` where a diamond grid has it.
    pub fn coords(self, cell: Point) -> [i64; 2] {
        let (x, y) = (i64::from(cell.x), i64::from(cell.y));
        let Self::Isometric { layout, vertical } = self else { return [x, y] };
        // In half cells, from the middle of cell (0, 0).
        let (right, down) = (x - y, x + y);
        match (layout, vertical) {
            (TileLayout::Stacked, false) => [right >> 1, down],
            (TileLayout::Stacked, true) => [right, down >> 1],
            (TileLayout::StackedOffset, false) => [(right + 1) >> 1, down],
            (TileLayout::StackedOffset, true) => [right, (down + 1) >> 1],
            (TileLayout::StairsRight, _) => [-y, down],
            (TileLayout::StairsDown, _) => [right, y],
            (TileLayout::DiamondRight, _) => [-y, x],
            (TileLayout::DiamondDown, _) => [x, y],
        }
    }

    /// Where a layer must stand so that its tiles cover the cells of `geometry`.
    pub fn layer_position(self, geometry: Geometry) -> Vec2 {
        let half_cells = match self {
            Self::Square => Vec2::ZERO,
            Self::Isometric { layout: TileLayout::StackedOffset, vertical: false } => Vec2::new(-2.0, 0.0),
            Self::Isometric { layout: TileLayout::StackedOffset, vertical: true } => Vec2::new(-1.0, -1.0),
            Self::Isometric { .. } => Vec2::new(-1.0, 0.0),
        };
        half_cells * geometry.cell_size / 2.0
    }
}

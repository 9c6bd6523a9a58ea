//! Where cells lie on the screen and in a TileSet's coordinates.

use city_generator_core::Point;
use godot::classes::TileSet;
use godot::classes::tile_set::{TileLayout, TileOffsetAxis, TileShape};
use godot::prelude::*;

/// Converts between points, which count cells from a layout's north-west corner, and positions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Geometry {
    /// In pixels, or along x and z in 3D.
    pub cell_size: Vector2,
    pub isometric: bool,
}

impl Geometry {
    pub fn to_position(self, point: Vector2) -> Vector2 {
        let on_screen = if self.isometric { Vector2::new(point.x - point.y, point.x + point.y) / 2.0 } else { point };
        on_screen * self.cell_size
    }

    pub fn to_point(self, position: Vector2) -> Vector2 {
        let at = position / self.cell_size;
        if self.isometric { Vector2::new(at.y + at.x, at.y - at.x) } else { at }
    }
}

/// How a TileSet numbers its cells. Of the isometric layouts only Diamond Down equals a plain grid.
#[derive(Clone, Copy, Debug, Default)]
pub enum TileGrid {
    #[default]
    Square,
    Isometric {
        layout: TileLayout,
        vertical: bool,
    },
}

impl TileGrid {
    pub fn of(tile_set: &Gd<TileSet>) -> Result<Self, String> {
        match tile_set.get_tile_shape() {
            TileShape::SQUARE => Ok(Self::Square),
            TileShape::ISOMETRIC => Ok(Self::Isometric {
                layout: tile_set.get_tile_layout(),
                vertical: tile_set.get_tile_offset_axis() == TileOffsetAxis::VERTICAL,
            }),
            _ => Err("the TileSet's cells have six neighbours, but a city's have four. \
                      Set its tile_shape to Square or Isometric."
                .into()),
        }
    }

    /// The tile coordinates that put `cell` where a diamond grid has it.
    pub fn coords(self, cell: Point) -> [i64; 2] {
        let (x, y) = (i64::from(cell.x), i64::from(cell.y));
        let Self::Isometric { layout, vertical } = self else { return [x, y] };
        // In half cells, from the middle of cell (0, 0).
        let (right, down) = (x - y, x + y);
        match (layout, vertical) {
            (TileLayout::STACKED, false) => [right >> 1, down],
            (TileLayout::STACKED, true) => [right, down >> 1],
            (TileLayout::STACKED_OFFSET, false) => [(right + 1) >> 1, down],
            (TileLayout::STACKED_OFFSET, true) => [right, (down + 1) >> 1],
            (TileLayout::STAIRS_RIGHT, _) => [-y, down],
            (TileLayout::STAIRS_DOWN, _) => [right, y],
            (TileLayout::DIAMOND_RIGHT, _) => [-y, x],
            _ => [x, y],
        }
    }

    /// Where a layer must stand so that its tiles cover the cells of `geometry`.
    pub fn layer_position(self, geometry: Geometry) -> Vector2 {
        let half_cells = match self {
            Self::Square => Vector2::ZERO,
            Self::Isometric { layout: TileLayout::STACKED_OFFSET, vertical: false } => Vector2::new(-2.0, 0.0),
            Self::Isometric { layout: TileLayout::STACKED_OFFSET, vertical: true } => Vector2::new(-1.0, -1.0),
            Self::Isometric { .. } => Vector2::new(-1.0, 0.0),
        };
        half_cells * geometry.cell_size / 2.0
    }
}

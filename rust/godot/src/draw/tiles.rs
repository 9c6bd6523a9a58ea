//! Writes cells into a TileMapLayer.

use crate::theme::{Tile, Turn};
use godot::classes::TileMapLayer;
use godot::prelude::*;

/// The six numbers of a cell in `tile_map_data`: x, y, source, atlas x, atlas y and alternative.
#[derive(Clone, Copy)]
pub struct TileCell([i16; 6]);

impl TileCell {
    /// `coords` lie in the 16-bit range.
    #[inline]
    pub fn new([x, y]: [i64; 2], tile: Tile, turn: Turn) -> Self {
        let alternative = tile.alternative as i16 | turn.tile_flags() as i16;
        Self([x as i16, y as i16, tile.source as i16, tile.coords.x as i16, tile.coords.y as i16, alternative])
    }

    pub fn coords(self) -> Vector2i {
        Vector2i::new(self.0[0].into(), self.0[1].into())
    }
}

/// Leaves the layer's other cells alone.
pub fn set_each(layer: &mut Gd<TileMapLayer>, cells: &[TileCell]) {
    for cell in cells {
        let [_, _, source, x, y, alternative] = cell.0.map(i32::from);
        let call = layer.set_cell_ex(cell.coords()).source_id(source).atlas_coords(Vector2i::new(x, y));
        call.alternative_tile(alternative).done();
    }
}

/// Faster than [`set_each`], but clears the layer.
pub fn set_all(layer: &mut Gd<TileMapLayer>, cells: &[TileCell]) {
    const FORMAT_VERSION: [u8; 2] = [0, 0];
    let mut bytes = Vec::with_capacity(2 + cells.len() * 12);
    bytes.extend(FORMAT_VERSION);
    for cell in cells {
        bytes.extend_from_slice(cell.0.map(i16::to_le_bytes).as_flattened());
    }
    layer.set_tile_map_data_from_array(&PackedByteArray::from(bytes.as_slice()));
}

//! Writes cells into a TileMapLayer.

use city_generator_scene::patch::TileCell;
use godot::classes::TileMapLayer;
use godot::prelude::*;

/// Leaves the layer's other cells alone.
pub fn set_each(layer: &mut Gd<TileMapLayer>, cells: &[TileCell]) {
    for cell in cells {
        let [column, row, source, x, y, alternative] = cell.0.map(i32::from);
        let call = layer.set_cell_ex(Vector2i::new(column, row)).source_id(source).atlas_coords(Vector2i::new(x, y));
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

//! What is derived from a layout's layers: clusters, road masks, flat arrays, text and a picture.

mod picture;
mod regions;
mod road_masks;
mod runs;
mod text;

pub use regions::{Regions, label_clusters};
pub(crate) use road_masks::road_masks;
pub(crate) use runs::{level_runs, upright_runs};

use crate::layout::{Cell, Layers};

impl Layers {
    /// Writes each cell's [`Cell`] number into a zeroed flat array.
    pub fn write_cells(&self, cells: &mut [u8]) {
        self.blocks.add_to_bytes(cells, Cell::Block as u8);
        self.roads.combine(&self.blocks, |road, block| !(road | block)).add_to_bytes(cells, Cell::Terrain as u8);
    }
}

//! Frees drawn nodes a little at a time, since a whole chunk at once would overrun a frame's budget.

use godot::classes::TileMapLayer;
use godot::prelude::*;

const TILES_PER_STEP: usize = 256;

/// A node with no more children than this is freed whole.
const FEW_CHILDREN: i32 = 16;

#[derive(Default)]
pub struct Teardown {
    /// The last one is in hand.
    nodes: Vec<Gd<Node>>,
    /// The cells still to erase, if a layer is in hand.
    tiles: Option<Vec<Vector2i>>,
    roots: Vec<Gd<Node>>,
}

impl Teardown {
    pub fn add(&mut self, root: Gd<Node>) {
        self.roots.push(root);
    }

    /// Frees a little. False once nothing is left.
    pub fn step(&mut self) -> bool {
        let Some(node) = self.nodes.pop().or_else(|| self.roots.pop()) else { return false };
        let tiles = self.tiles.take();
        if !node.is_instance_valid() {
            return true;
        }
        if let Ok(layer) = node.clone().try_cast::<TileMapLayer>() {
            self.erase_tiles(layer, tiles);
        } else if node.get_child_count() > if self.nodes.is_empty() { 0 } else { FEW_CHILDREN } {
            let last = node.get_child(-1);
            self.nodes.extend([node].into_iter().chain(last));
        } else {
            node.free();
        }
        true
    }

    fn erase_tiles(&mut self, mut layer: Gd<TileMapLayer>, tiles: Option<Vec<Vector2i>>) {
        let tiles = match tiles {
            None => layer.get_used_cells().iter_shared().collect(),
            Some(tiles) if tiles.is_empty() => return layer.free(),
            Some(mut tiles) => {
                tiles.drain(tiles.len().saturating_sub(TILES_PER_STEP)..).for_each(|cell| layer.erase_cell(cell));
                layer.update_internals();
                tiles
            }
        };
        self.tiles = Some(tiles);
        self.nodes.push(layer.upcast());
    }
}

//! Frees drawn nodes, at once or a little at a time.

use super::space::NodeId;
use godot::classes::TileMapLayer;
use godot::prelude::*;
use std::collections::VecDeque;

const TILES_PER_STEP: usize = 256;

/// The nodes that are no longer wanted.
#[derive(Default)]
pub struct Teardown {
    nodes: VecDeque<NodeId>,
    /// The cells still to erase, if the first node is a layer that has been started on.
    tiles: Option<Vec<Vector2i>>,
}

impl Teardown {
    /// Nodes are freed in the order given, so give children before their parent.
    pub fn add(&mut self, node: NodeId) {
        self.nodes.push_back(node);
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// Frees a little. False once nothing is left.
    pub fn step(&mut self) -> bool {
        let Some(&id) = self.nodes.front() else { return false };
        let tiles = self.tiles.take();
        match id.get().map(Gd::try_cast::<TileMapLayer>) {
            Some(Ok(layer)) => self.tiles = erase_tiles(layer, tiles),
            Some(Err(node)) => node.free(),
            None => {}
        }
        if self.tiles.is_none() {
            self.nodes.pop_front();
        }
        true
    }

    /// Takes all that is left out of the tree now.
    pub fn finish(&mut self) {
        self.tiles = None;
        // Backwards, so that a parent takes its children along.
        for mut node in self.nodes.drain(..).rev().filter_map(NodeId::get).filter(|node| !has_leaving_parent(node)) {
            if let Some(mut parent) = node.get_parent() {
                parent.remove_child(&node);
            }
            // Not freed now: the call may have come from this very node.
            if node.is_instance_valid() {
                node.queue_free();
            }
        }
    }
}

fn has_leaving_parent(node: &Gd<Node>) -> bool {
    std::iter::successors(node.get_parent(), |parent| parent.get_parent()).take(2).any(|it| it.is_queued_for_deletion())
}

/// Returns the cells that are left, or `None` once the layer is freed.
fn erase_tiles(mut layer: Gd<TileMapLayer>, tiles: Option<Vec<Vector2i>>) -> Option<Vec<Vector2i>> {
    let Some(mut tiles) = tiles else { return Some(layer.get_used_cells().iter_shared().collect()) };
    if tiles.is_empty() {
        layer.free();
        return None;
    }
    tiles.drain(tiles.len().saturating_sub(TILES_PER_STEP)..).for_each(|cell| layer.erase_cell(cell));
    layer.update_internals();
    Some(tiles)
}

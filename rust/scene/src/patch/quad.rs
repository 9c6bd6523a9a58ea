//! Batches pictures into few meshes that still sort correctly against a character.
//!
//! Godot sorts nodes by their y, so the pictures of one depth become one node at that y.

use super::part::{Part, Sprites, StandingTiles, TileCell};
use crate::theme::Color;
use glam::{Affine2, Vec2};

/// Keeps the making of one node short.
const MAX_QUADS_IN_BATCH: usize = 1024;

pub const DEPTHS_PER_CELL: f32 = 4.0;

/// Pictures are drawn in ascending order of this.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Order {
    pub z_index: i32,
    /// In [`DEPTHS_PER_CELL`]ths of a cell's height on screen.
    pub depth: i32,
    /// The row and column of its batch, where one depth would cover too much.
    pub square: [i16; 2],
    pub within_depth: u32,
    pub texture: Option<usize>,
}

#[derive(Clone, Copy)]
pub struct Quad {
    pub corners: [Vec2; 4],
    pub uvs: [Vec2; 4],
    pub color: Color,
}

#[derive(Clone, Copy)]
pub struct StandingTile {
    pub cell: TileCell,
    pub transform: Affine2,
    pub tint: Color,
}

/// An index into one of the stack's lists.
#[derive(Clone, Copy)]
enum Item {
    Quad(u32),
    Tile(u32),
}

/// The pictures of a patch, in any order.
#[derive(Default)]
pub struct Stack {
    items: Vec<(Order, Item)>,
    quads: Vec<Quad>,
    tiles: Vec<StandingTile>,
}

impl Stack {
    pub fn add_quad(&mut self, order: Order, quad: Quad) {
        self.items.push((order, Item::Quad(self.quads.len() as u32)));
        self.quads.push(quad);
    }

    pub fn add_tile(&mut self, order: Order, tile: StandingTile) {
        self.items.push((order, Item::Tile(self.tiles.len() as u32)));
        self.tiles.push(tile);
    }

    /// In the order in which they are drawn.
    pub fn into_parts(mut self, cell_height: f32) -> Vec<Part> {
        self.items.sort_by_key(|&(order, _)| order);
        let runs = self.items.chunk_by(|&one, &next| self.share_a_node(one, next));
        runs.flat_map(|run| run.chunks(MAX_QUADS_IN_BATCH)).map(|run| self.part(run, cell_height)).collect()
    }

    fn share_a_node(&self, (order, item): (Order, Item), (next_order, next): (Order, Item)) -> bool {
        match (item, next) {
            (Item::Quad(_), Item::Quad(_)) => Order { within_depth: next_order.within_depth, ..order } == next_order,
            (Item::Tile(one), Item::Tile(next)) => {
                let [one, next] = [one, next].map(|index| self.tiles[index as usize]);
                (order, one.transform, one.tint) == (next_order, next.transform, next.tint)
                    && one.cell.coords() != next.cell.coords()
            }
            _ => false,
        }
    }

    fn part(&self, run: &[(Order, Item)], cell_height: f32) -> Part {
        let (Order { z_index, depth, texture, .. }, first) = run[0];
        let position = Vec2::new(0.0, depth as f32 * cell_height / DEPTHS_PER_CELL);
        let indices = run.iter().map(|&(_, Item::Quad(index) | Item::Tile(index))| index as usize);
        if let Item::Tile(index) = first {
            let StandingTile { transform, tint, .. } = self.tiles[index as usize];
            let transform = Affine2::from_translation(-position) * transform;
            let cells = indices.map(|index| self.tiles[index].cell).collect();
            return Part::StandingTiles(StandingTiles { z_index, position, transform, tint, cells });
        }
        let quads = indices.map(|index| &self.quads[index]);
        Part::Sprites(Sprites {
            z_index,
            texture,
            position,
            corners: quads.clone().map(|quad| quad.corners.map(|corner| (corner - position).to_array())).collect(),
            uvs: quads.clone().map(|quad| quad.uvs.map(|uv| uv.to_array())).collect(),
            colors: quads.map(|quad| quad.color.to_array()).collect(),
        })
    }
}

//! The 2D back end: where each picture goes, and in what order.

use super::placement::{Placement, Role, Sink, extent, middle};
use super::quad::{DEPTHS_PER_CELL, Order, Quad, batches};
use super::tiles::TileCell;
use super::{Part, Pose};
use crate::theme::{Fit, Lookup, MapCell, Picture, Shape, Turn};
use city_generator_core::Rect;
use godot::prelude::*;

const Z_COLOR: i32 = -3;
const Z_GROUND: i32 = -2;
const Z_FLAT: i32 = -1;

/// Above every [`Role::Storey`].
const FIRST_PROP: u32 = 1 << 16;

/// The side of the squares in which a TileMapLayer redraws its cells.
const QUADRANT: i32 = 16;

pub struct Canvas<'a> {
    lookup: &'a Lookup,
    /// Whether ground pieces reach into other cells, so that they need sorting among themselves.
    ground_overlaps: bool,
    ground: Vec<TileCell>,
    roads: Vec<TileCell>,
    quads: Vec<Quad>,
    scenes: Vec<Part>,
}

impl<'a> Canvas<'a> {
    pub fn new(lookup: &'a Lookup) -> Self {
        let arts = lookup.roads.iter().chain(lookup.grounds.iter()).flat_map(|slot| slot.arts());
        let ground_overlaps =
            arts.filter_map(|art| art.picture()).any(|picture| picture.size.y > lookup.geometry.cell_size.y);
        Self { lookup, ground_overlaps, ground: Vec::new(), roads: Vec::new(), quads: Vec::new(), scenes: Vec::new() }
    }

    pub fn into_parts(self) -> Vec<Part> {
        let (y_sorted, isometric) = (self.ground_overlaps, self.lookup.geometry.isometric);
        let layers = [("Ground", self.ground), ("Roads", self.roads)].into_iter().filter(|layer| !layer.1.is_empty());
        let layers = layers.map(|(name, mut cells)| {
            // The layer redraws a quadrant (a row, if it is sorted) whenever it changes, so each is filled in one go.
            cells.sort_by_cached_key(|cell| match (cell.coords(), y_sorted) {
                (at, true) => (if isometric { at.x + at.y } else { at.y }, 0),
                (at, false) => (at.y.div_euclid(QUADRANT), at.x.div_euclid(QUADRANT)),
            });
            Part::Tiles { name, z_index: Z_GROUND, y_sorted, cells }
        });
        let sprites = batches(&self.quads, self.lookup.geometry.cell_size.y).into_iter().map(Part::Sprites);
        layers.chain(sprites).chain(self.scenes).collect()
    }

    fn z_index(placement: &Placement) -> i32 {
        match placement.role {
            Role::Ground | Role::Road => Z_GROUND,
            Role::Prop(_) if placement.art.flat => Z_FLAT,
            _ => 0,
        }
    }

    fn order(&self, placement: &Placement, picture: &Picture) -> Order {
        let geometry = self.lookup.geometry;
        let exact_depth = geometry.to_position(placement.point).y / geometry.cell_size.y * DEPTHS_PER_CELL;
        let depth = exact_depth.floor() as i32;
        let (depth, within_depth) = match placement.role {
            Role::Ground | Role::Road => {
                (if self.ground_overlaps { depth } else { 0 }, u32::from(placement.role == Role::Road))
            }
            Role::Prop(kind) if placement.art.flat => (0, u32::from(kind)),
            Role::Prop(_) => (depth, FIRST_PROP + ((exact_depth - depth as f32) * 256.0) as u32),
            Role::Foundation => (depth, 0),
            Role::Storey(order) => (depth, u32::from(order)),
        };
        Order { z_index: Self::z_index(placement), depth, within_depth, texture: Some(picture.texture) }
    }

    /// From the art's own pixels to the map's.
    fn pose(&self, placement: &Placement) -> Transform2D {
        let Placement { art, turn, rect, point, lift, .. } = *placement;
        let geometry = self.lookup.geometry;
        let scale = match (art.fit, geometry.isometric) {
            (Fit::Stretch, false) => extent(rect),
            (Fit::Stretch, true) => Vector2::splat((rect.width + rect.height) as f32 / 2.0),
            _ => Vector2::ONE,
        };
        let position = geometry.to_position(point) - Vector2::new(0.0, lift);
        turn.on_screen().scaled(scale).translated(position).translated_local(art.offset)
    }

    fn place_picture(&mut self, placement: &Placement, picture: &Picture) {
        let Lookup { geometry, ground_depth, .. } = *self.lookup;
        let pose = self.pose(placement);
        let mut frame = pose * picture.frame;
        if geometry.isometric && picture.stands {
            let to_bottom_corner = (placement.rect.width + placement.rect.height) as f32 * geometry.cell_size.y / 4.0;
            let bottom = match placement.role {
                Role::Prop(_) if !placement.art.flat => 0.0,
                _ => to_bottom_corner + ground_depth,
            };
            frame.origin.y += bottom - picture.size.y * pose.b.y.abs() / 2.0;
        }
        let half = (frame.a.abs() + frame.b.abs()) / 2.0;
        let (from, to) = (frame.origin - half, frame.origin + half);
        let to_unit = frame.affine_inverse();
        let (order, color) = (self.order(placement, picture), placement.tint * picture.modulate);
        let mut add = |depth: i32, [left, right]: [Vector2; 2]| {
            let corners = [Vector2::new(left.x, from.y), Vector2::new(right.x, from.y), right, left];
            let uvs = corners.map(|corner| picture.uv.center() + to_unit * corner * picture.uv.size);
            self.quads.push(Quad { order: Order { depth, ..order }, corners, uvs, color });
        };
        // The ground in front is drawn earlier, so it cannot hide the slab that a foundation's picture includes.
        let cuts_slab = placement.role == Role::Foundation && ground_depth > 0.0;
        if !geometry.isometric || (placement.rect.area() == 1 && !cuts_slab) {
            return add(order.depth, [Vector2::new(from.x, to.y), to]);
        }
        // One depth cannot serve a wide picture. Each strip of half a cell takes that of the wall it shows.
        let (rect, half_cell) = (placement.rect, geometry.cell_size / 2.0);
        let front_edge = |across: f32| (across + 2.0 * rect.bottom() as f32).min(2.0 * rect.right() as f32 - across);
        let (first, last) = (rect.x - rect.bottom(), rect.right() - rect.y - 1);
        for strip in first..=last {
            let [left, right] = [strip as f32, strip as f32 + 1.0];
            let ends = [
                if strip == first { from.x } else { from.x.max(left * half_cell.x) },
                if strip == last { to.x } else { to.x.min(right * half_cell.x) },
            ];
            let bottom = |x: f32| {
                if cuts_slab { (front_edge(x / half_cell.x) * half_cell.y).min(to.y).max(from.y) } else { to.y }
            };
            if ends[0] < ends[1] {
                let depth = front_edge(left).min(front_edge(right)) * DEPTHS_PER_CELL / 2.0;
                add(depth as i32, ends.map(|x| Vector2::new(x, bottom(x))));
            }
        }
    }
}

impl Sink for Canvas<'_> {
    #[inline]
    fn place(&mut self, placement: Placement) {
        match (placement.role, placement.art.cell, &placement.art.shape) {
            (Role::Ground | Role::Road, Some(MapCell::Tile(tile)), _) => {
                let layer = if placement.role == Role::Road { &mut self.roads } else { &mut self.ground };
                let coords = self.lookup.tile_grid.coords(placement.rect.position());
                layer.push(TileCell::new(coords, tile, placement.turn));
            }
            (_, _, Shape::Picture(picture)) => self.place_picture(&placement, picture),
            (_, _, &Shape::Scene(scene)) => {
                let (transform, z_index) = (self.pose(&placement), Self::z_index(&placement));
                let pose = Pose::TwoD { transform, z_index, tint: placement.tint };
                self.scenes.push(Part::Scene { scene, pose, building: None });
            }
            _ => {}
        }
    }

    fn fill(&mut self, rect: Rect, color: Color) {
        let corners =
            [(rect.x, rect.y), (rect.right(), rect.y), (rect.right(), rect.bottom()), (rect.x, rect.bottom())]
                .map(|(x, y)| self.lookup.geometry.to_position(Vector2::new(x as f32, y as f32)));
        let order = Order { z_index: Z_COLOR, depth: 0, within_depth: 0, texture: None };
        self.quads.push(Quad { order, corners, uvs: [Vector2::ZERO; 4], color });
    }

    fn place_building(&mut self, scene: usize, index: usize, rect: Rect, _: Turn) {
        let transform = Transform2D::IDENTITY.translated(self.lookup.geometry.to_position(middle(rect)));
        let pose = Pose::TwoD { transform, z_index: 0, tint: Color::WHITE };
        self.scenes.push(Part::Scene { scene, pose, building: Some(index) });
    }
}

//! The 2D back end: where each picture goes, and in what order.

use super::part::{Instance, Part, Pose, TileCell, TileLayer, Tiles};
use super::quad::{DEPTHS_PER_CELL, Order, Quad, Stack, StandingTile};
use crate::geometry::{extent, middle};
use crate::placing::{BATCH_SIDE, Placeholder, Placement, Role, Sink};
use crate::theme::{Color, Fit, Lookup, MapCell, Picture, Shape, Tile, Turn};
use city_generator_core::layout::town::Building;
use city_generator_core::{Point, Rect};
use glam::{Affine2, Mat2, Vec2};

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
    stack: Stack,
    scenes: Vec<Part>,
}

impl<'a> Canvas<'a> {
    pub fn new(lookup: &'a Lookup) -> Self {
        let mut pictures = lookup.surface_arts().filter_map(|art| art.picture());
        let ground_overlaps = pictures.any(|picture| picture.size.y > lookup.geometry.cell_size.y);
        let (ground, roads) = (Vec::new(), Vec::new());
        Self { lookup, ground_overlaps, ground, roads, stack: Stack::default(), scenes: Vec::new() }
    }

    pub fn into_parts(self) -> Vec<Part> {
        let (y_sorted, isometric) = (self.ground_overlaps, self.lookup.geometry.isometric);
        let layers = [(TileLayer::Ground, self.ground), (TileLayer::Roads, self.roads)];
        let layers = layers.into_iter().filter(|(_, cells)| !cells.is_empty()).map(|(layer, mut cells)| {
            // The layer redraws a quadrant (a row, if it is sorted) whenever it changes, so each is filled in one go.
            cells.sort_by_key(|cell| match (cell.coords(), y_sorted) {
                (at, true) => (if isometric { at.x + at.y } else { at.y }, 0),
                (at, false) => (at.y.div_euclid(QUADRANT), at.x.div_euclid(QUADRANT)),
            });
            Part::Tiles(Tiles { layer, z_index: Z_GROUND, y_sorted, cells })
        });
        layers.chain(self.stack.into_parts(self.lookup.geometry.cell_size.y)).chain(self.scenes).collect()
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
        // The pictures of one depth are a thin strip, which few lamps reach. Flat ones all have depth 0.
        let square = if depth == 0 { square_of(placement.rect.position()) } else { [0; 2] };
        Order { z_index: Self::z_index(placement), depth, square, within_depth, texture: Some(picture.texture) }
    }

    /// From the art's own pixels to the map's.
    fn pose(&self, placement: &Placement) -> Affine2 {
        let Placement { art, turn, rect, point, lift, .. } = *placement;
        let geometry = self.lookup.geometry;
        let scale = match (art.fit, geometry.isometric) {
            (Fit::Stretch, false) => extent(rect),
            (Fit::Stretch, true) => Vec2::splat((rect.width + rect.height) as f32 / 2.0),
            _ => Vec2::ONE,
        };
        let position = geometry.to_position(point) - Vec2::new(0.0, lift);
        let basis = Mat2::from_diagonal(scale) * turn.on_screen();
        Affine2::from_mat2_translation(basis, position + basis * art.offset)
    }

    fn place_standing_tile(&mut self, placement: &Placement, tile: Tile, picture: &Picture) {
        let (cell, turn) = (placement.rect.position(), placement.turn);
        let cell_middle = self.lookup.geometry.to_position(middle(Rect::new(cell.x, cell.y, 1, 1)));
        // The layer turns the tile and puts it in its cell. The node does the rest.
        let in_layer = Affine2::from_mat2_translation(turn.on_screen(), cell_middle);
        let standing = StandingTile {
            cell: TileCell::new(self.lookup.tile_grid.coords(cell), tile, turn),
            transform: self.pose(placement) * in_layer.inverse(),
            tint: placement.tint,
        };
        self.stack.add_tile(Order { texture: None, ..self.order(placement, picture) }, standing);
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
            frame.translation.y += bottom - picture.size.y * pose.y_axis.y.abs() / 2.0;
        }
        let half = (frame.x_axis.abs() + frame.y_axis.abs()) / 2.0;
        let (from, to) = (frame.translation - half, frame.translation + half);
        let to_unit = Affine2 { translation: Vec2::ZERO, ..frame }.inverse();
        let (order, color) = (self.order(placement, picture), placement.tint * picture.modulate);
        let mut add = |depth: i32, [left, right]: [Vec2; 2]| {
            let corners = [Vec2::new(left.x, from.y), Vec2::new(right.x, from.y), right, left];
            let uvs = corners.map(|at| {
                picture.uv.position + (to_unit.transform_vector2(at - frame.translation) + 0.5) * picture.uv.size
            });
            self.stack.add_quad(Order { depth, ..order }, Quad { corners, uvs, color });
        };
        // The ground in front is drawn earlier, so it cannot hide the slab that a foundation's picture includes.
        let cuts_slab = placement.role == Role::Foundation && ground_depth > 0.0;
        if !geometry.isometric || (placement.rect.area() == 1 && !cuts_slab) {
            return add(order.depth, [Vec2::new(from.x, to.y), to]);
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
                add(depth as i32, ends.map(|x| Vec2::new(x, bottom(x))));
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
            (_, Some(MapCell::Tile(tile)), Shape::Picture(picture)) if picture.needs_layer => {
                self.place_standing_tile(&placement, tile, picture);
            }
            (_, _, Shape::Picture(picture)) => self.place_picture(&placement, picture),
            (_, _, &Shape::Scene(scene)) => {
                let (transform, z_index) = (self.pose(&placement), Self::z_index(&placement));
                let pose = Pose::TwoD { transform, z_index, tint: placement.tint };
                self.scenes.push(Part::Scene(Instance { scene, pose, door: None }));
            }
            _ => {}
        }
    }

    fn place_block(&mut self, block: Placeholder) {
        self.scenes.push(Part::Placeholder(block));
    }

    fn fill(&mut self, rect: Rect, color: Color) {
        let square = square_of(rect.position());
        let order = Order { z_index: Z_COLOR, depth: 0, square, within_depth: 0, texture: None };
        self.stack.add_quad(order, Quad { corners: self.lookup.geometry.corners(rect), uvs: [Vec2::ZERO; 4], color });
    }

    fn place_building(&mut self, scene: usize, building: &Building, _: Turn) {
        let transform = Affine2::from_translation(self.lookup.geometry.to_position(middle(building.rect)));
        let pose = Pose::TwoD { transform, z_index: 0, tint: Color::ONE };
        self.scenes.push(Part::Scene(Instance { scene, pose, door: Some(building.door) }));
    }
}

fn square_of(cell: Point) -> [i16; 2] {
    [cell.y, cell.x].map(|at| (at / BATCH_SIDE) as i16)
}

//! The space that a theme's art leaves inside a building.

use super::fabric::{Fabric, Finish, Paint, plain};
use super::frame::{Frame, around, direction};
use crate::patch::{Part, parts_of_building, pose_in};
use crate::placing::stacked_style;
use crate::theme::{Bounds, Lookup, Triangle};
use city_generator_core::generate::maze::{FloorPlan, TILES_PER_CELL};
use city_generator_core::layout::town::Building;
use city_generator_core::{Layout, Point, Side};
use glam::{Affine3A, Vec3};

/// From the face of the theme's wall to the face of the room's.
pub(super) const OUTER_WALL: f32 = 0.016;
/// Each floor lies this far above the foot of its storey, clear of the yard and of the art's ledges.
const FLOOR_RAISE: f32 = 0.022;
/// The furthest that a wall is taken to be from the edge of its lot. With more, stairs would not fit into one cell.
const DEEPEST_INSET: f32 = 0.18;
const LOWEST_STOREY: f32 = 0.26;
pub(super) const DOOR_HALF_WIDTH: f32 = 0.07;
const DOOR_HEIGHT: f32 = 0.23;
/// Walls are measured to this share of a cell.
const MEASURE: f32 = 1.0 / 500.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shell {
    pub building: Building,
    /// The height of the ground under it.
    pub base: f32,
    /// From the edge of the lot to the theme's wall, for each side.
    pub insets: [f32; 4],
    pub ground_floor_height: f32,
    pub floor_height: f32,
    /// As many as are drawn.
    pub floors: u8,
    /// The side on which the door cell has its door, unless another building stands there.
    pub entrance: Option<Side>,
}

impl Shell {
    /// The theme's triangles must have been read. `None` for a building that is a scene, has storeys too low to
    /// stand in, or has no floor plan.
    pub fn measure(layout: &Layout, lookup: &Lookup, building: &Building) -> Option<Self> {
        let (style, floors) = stacked_style(layout, lookup, building)?;
        let [ground_floor_height, floor_height] =
            [style.ground_floor_height, style.floor_height].map(|height| height / lookup.geometry.cell_size.x);
        let fits = |height: f32| (LOWEST_STOREY..=8.0).contains(&height);
        if !fits(ground_floor_height) || floors > 1 && !fits(floor_height) {
            return None;
        }
        let door = FloorPlan::new(building, 0).ok()?.door;
        let entrance = door.and_then(side_of_tile).filter(|&side| !is_built_on(layout, building.door.step(side)));
        let base = layout.floor_height(building);
        let flush =
            Self { building: *building, base, insets: [0.0; 4], ground_floor_height, floor_height, floors, entrance };
        Some(Self { insets: flush.measure_insets(layout, lookup), ..flush }.clear_of_neighbours(layout, lookup))
    }

    /// Moves the walls in until no ledge, awning or roof of a neighbour reaches into a room.
    fn clear_of_neighbours(mut self, layout: &Layout, lookup: &Lookup) -> Self {
        let mut neighbours: Vec<_> =
            self.building.rect.grow(1).outline().filter_map(|it| layout.building_on(it)).collect();
        neighbours.sort_by_key(|building| (building.door.y, building.door.x));
        neighbours.dedup();
        for (triangles, poses) in neighbours.into_iter().flat_map(|building| meshes_of(layout, lookup, building)) {
            let Some(bounds) = Bounds::round(triangles.iter().flat_map(|triangle| triangle.corners)) else { continue };
            for piece in poses.into_iter().map(|pose| bounds.transformed(pose)) {
                let rooms = self.hollow();
                let depths = [
                    piece.high.z - rooms.low.z,
                    rooms.high.x - piece.low.x,
                    rooms.high.z - piece.low.z,
                    piece.high.x - rooms.low.x,
                ];
                let walls = Side::ALL.into_iter().filter(|&side| piece.overlaps(rooms) && Some(side) != self.entrance);
                if let Some(side) = walls.min_by(|&one, &other| depths[one as usize].total_cmp(&depths[other as usize]))
                {
                    let inset = &mut self.insets[side as usize];
                    *inset = (*inset + depths[side as usize] + MEASURE).min(DEEPEST_INSET);
                }
            }
        }
        self
    }

    /// On each side, the innermost plane that holds a fair share of what looks outward on the two lowest floors.
    fn measure_insets(&self, layout: &Layout, lookup: &Lookup) -> [f32; 4] {
        let lowest = Building { floors: self.floors.min(2), ..self.building };
        let lot = Bounds::over(lowest.rect, [self.base, self.foot_of(lowest.floors)]);
        let mut areas = [[0.0; (2.0 * DEEPEST_INSET / MEASURE) as usize]; 4];
        for (triangles, poses) in meshes_of(layout, lookup, &lowest) {
            for pose in poses {
                let handedness = pose.matrix3.determinant().signum();
                for triangle in triangles {
                    let [a, b, c] = triangle.corners.map(|corner| pose.transform_point3(corner));
                    let (normal, middle) = ((c - a).cross(b - a) * handedness, (a + b + c) / 3.0);
                    let looks_to = |&side: &Side| normal.dot(direction(side)) > 0.95 * normal.length();
                    let Some(side) = Side::ALL.into_iter().find(looks_to) else { continue };
                    let depth = (lot.middle() - middle + lot.size() / 2.0 * direction(side)).dot(direction(side));
                    let area = areas[side as usize].get_mut((depth / MEASURE).round() as usize);
                    area.filter(|_| middle.y < lot.high.y).into_iter().for_each(|area| *area += normal.length());
                }
            }
        }
        areas.map(|areas| {
            let fair = areas.iter().sum::<f32>() / 16.0;
            (areas.iter().rposition(|&area| area > fair).unwrap_or(0) as f32 * MEASURE).min(DEEPEST_INSET)
        })
    }

    fn foot_of(&self, floor: u8) -> f32 {
        let upper = floor.checked_sub(1).map(|below| self.ground_floor_height + f32::from(below) * self.floor_height);
        self.base + upper.unwrap_or(0.0)
    }

    /// The height that one stands at on a floor. Above the top floor it is just under the roof.
    pub fn level(&self, floor: u8) -> f32 {
        self.foot_of(floor) + if floor < self.floors { FLOOR_RAISE } else { 0.0 }
    }

    /// The floor that is nearest to being the one at a height.
    pub fn floor_at(&self, height: f32) -> u8 {
        (1..self.floors).take_while(|&floor| self.foot_of(floor) <= height).count() as u8
    }

    /// From the middle of an outermost cell to the face of the room's wall.
    pub(super) fn reach(&self, side: Side) -> f32 {
        0.5 - self.insets[side as usize] - OUTER_WALL
    }

    /// All the rooms together.
    pub fn hollow(&self) -> Bounds {
        let lot = Bounds::over(self.building.rect, [self.base, self.foot_of(self.floors) - OUTER_WALL]);
        let [north, east, south, west] = self.insets.map(|inset| inset + OUTER_WALL);
        Bounds::spanning(lot.low + Vec3::new(west, 0.0, north), lot.high - Vec3::new(east, 0.0, south))
    }

    pub(super) fn door_height(&self, floor: u8) -> f32 {
        DOOR_HEIGHT.min(self.level(floor + 1) - self.level(floor) - 0.03)
    }

    /// Stands on the floor in the middle of the entrance, and looks out.
    pub(super) fn threshold(&self) -> Option<Frame> {
        self.entrance.map(|side| Frame::new(self.building.door, self.level(0), side).moved(0.0, 0.0, self.reach(side)))
    }

    /// The way from the edge of the lot into the first room.
    pub fn passage(&self) -> Option<Bounds> {
        let door = self.threshold()?;
        let ahead = [-OUTER_WALL, 0.51 - self.reach(door.ahead)];
        Some(door.block(around(DOOR_HALF_WIDTH), [-FLOOR_RAISE, self.door_height(0)], ahead))
    }

    /// What is cut out of the art when the door opens.
    pub fn doorway(&self) -> Option<Bounds> {
        let opening = [0.001, self.door_height(0)];
        Some(self.threshold()?.block(around(DOOR_HALF_WIDTH), opening, [-0.06, OUTER_WALL + 0.045]))
    }

    /// The frame that covers the cut edges of the art, and two leaves that stand open.
    pub fn open_door(&self) -> Fabric {
        let mut fabric = Fabric::between(self.level(0), self.level(1));
        let Some(door) = self.threshold() else { return fabric };
        let (height, depth) = (self.door_height(0), [-0.004, OUTER_WALL + 0.022]);
        let frame = door.block(around(DOOR_HALF_WIDTH + 0.008), [-FLOOR_RAISE, height + 0.008], depth);
        let gap = door.block(around(DOOR_HALF_WIDTH - 0.002), [0.002, height - 0.002], around(1.0));
        frame.without(&[gap]).into_iter().for_each(|part| fabric.draw(part, plain(0x3e362f)));
        for sign in [-1.0, 1.0] {
            let right = [DOOR_HALF_WIDTH, DOOR_HALF_WIDTH + 0.004].map(|at| at * sign);
            fabric.draw(door.block(right, [0.002, height], [-DOOR_HALF_WIDTH, 0.0]), Paint(Finish::Planks, 0x7a5236));
        }
        fabric
    }

    /// A slope up to the threshold, since a character body does not climb steps by itself.
    pub(super) fn add_doorstep(&self, fabric: &mut Fabric) {
        let Some(door) = self.threshold() else { return };
        let (edge, low) = (OUTER_WALL + 0.02, -2.0 * FLOOR_RAISE);
        fabric.obstruct(door.prism(around(DOOR_HALF_WIDTH), [[0.0, 0.0], [edge, 0.0], [edge + 0.12, low], [0.0, low]]));
    }
}

/// The triangles of each mesh of a building, and the pose in cells of each of its copies.
fn meshes_of<'a>(layout: &Layout, lookup: &'a Lookup, building: &Building) -> Vec<(&'a [Triangle], Vec<Affine3A>)> {
    let to_cells = Affine3A::from_scale(lookup.geometry.cell_in_3d().recip());
    let placed = |part| {
        let Part::Meshes(meshes) = part else { return None };
        let poses = meshes.copies.iter().map(|copy| to_cells * meshes.transform * pose_in(copy.as_flattened()));
        Some((&lookup.resources.triangles.get()?.get(meshes.mesh?)?[..], poses.collect()))
    };
    parts_of_building(layout, building, lookup).into_iter().filter_map(placed).collect()
}

/// The side of its cell that a tile in the middle of a side lies on.
pub(super) fn side_of_tile(tile: Point) -> Option<Side> {
    let from_middle = Point::new(tile.x % TILES_PER_CELL - 2, tile.y % TILES_PER_CELL - 2);
    Side::ALL.into_iter().find(|&side| Point::ZERO.step(side).step(side) == from_middle)
}

pub(super) fn is_built_on(layout: &Layout, cell: Point) -> bool {
    layout.town.as_ref().is_some_and(|town| town.building_at(cell).is_some())
}

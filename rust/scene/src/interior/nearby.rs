//! Which parts of the interiors someone at a place needs.

use super::fabric::Fabric;
use super::sewer::{self, Ladder};
use super::shell::Shell;
use super::storey::Storey;
use crate::placing::PatchedLayout;
use crate::theme::Bounds;
use city_generator_core::layout::town::Building;
use city_generator_core::{Point, Rect};
use glam::Vec3;

/// The side of a section in cells, small enough to be built in a fraction of a frame.
const ROOMS_SIDE: i32 = 2;
const SEWER_SIDE: i32 = 3;
/// How far rooms and tunnels are built round someone who is among them. The shader's darkness ends nearer.
const SIGHT: f32 = 8.0;
/// A door opens for someone who is this near.
const DOOR_REACH: f32 = 0.45;
/// What is built stays until the visitor is this much further away, so that pacing to and fro builds nothing.
const LINGER: f32 = 0.5;

#[derive(Clone, Copy, Debug)]
pub struct Visitor {
    pub position: Vec3,
    /// Whether `position` is at eye height, and not at the feet.
    pub is_camera: bool,
    /// How near to a door or a manhole it must be for what lies behind to be built.
    pub reach: f32,
}

/// What becomes one node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Section {
    Rooms { shell: Shell, floor: u8, cells: Rect },
    Sewer { cells: Rect },
}

/// A hole in the theme's art.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Opening {
    Door(Shell),
    Manhole(Ladder),
}

#[derive(Default)]
pub struct Nearby {
    /// Nearest first. One that two visitors need comes twice.
    pub sections: Vec<Section>,
    /// These and the `sections` need not go yet.
    pub lingering: Vec<Section>,
    pub openings: Vec<Opening>,
}

impl Section {
    pub fn fabric(&self, map: &PatchedLayout) -> Fabric {
        match *self {
            Self::Rooms { shell, floor, cells } => {
                Storey::new(shell, floor).map(|storey| storey.fabric(&map.layout, cells)).unwrap_or_default()
            }
            Self::Sewer { cells } => sewer::fabric(map, cells),
        }
    }

    /// Where the map's own collision must make way while this stands.
    pub fn hollows(&self) -> impl Iterator<Item = Bounds> {
        match self {
            Self::Rooms { shell, .. } => [Some(shell.hollow()), shell.passage()],
            Self::Sewer { .. } => [None; 2],
        }
        .into_iter()
        .flatten()
    }

    pub fn distance_to(&self, visitor: &Visitor) -> f32 {
        self.bounds().distance_to(visitor.position)
    }

    fn bounds(&self) -> Bounds {
        match *self {
            Self::Rooms { shell, floor, cells } => Bounds::over(cells, [floor, floor + 1].map(|it| shell.level(it))),
            Self::Sewer { cells } => Bounds::over(cells, [sewer::FLOOR, sewer::TOP]),
        }
    }
}

impl Opening {
    pub fn hole(&self) -> Option<Bounds> {
        match self {
            Self::Door(shell) => shell.doorway(),
            Self::Manhole(ladder) => Some(ladder.shaft()),
        }
    }

    /// The cell whose patch draws the art.
    pub fn cell(&self) -> Point {
        match self {
            Self::Door(shell) => shell.building.door,
            Self::Manhole(ladder) => ladder.cell,
        }
    }

    pub fn fabric(&self) -> Fabric {
        match self {
            Self::Door(shell) => shell.open_door(),
            Self::Manhole(ladder) => ladder.open_lid(),
        }
    }
}

impl Visitor {
    /// Where the map's own collision must make way for someone in the sewer: all that is beneath the ground round them.
    pub fn cellar(&self, map: &PatchedLayout) -> Option<Bounds> {
        let cells =
            squares(self.cells_within(2.0), SEWER_SIDE, Point::ZERO).map(|it| Bounds::over(it, [-2.0, sewer::TOP]));
        let is_below = sewer::tunnels(&map.layout).is_some() && self.position.y < -0.1;
        cells.reduce(Bounds::merged).filter(|_| is_below)
    }

    fn cells_within(&self, distance: f32) -> Rect {
        let corner = |by: f32| {
            let at = (self.position + by).floor().clamp(Vec3::splat(-1e6), Vec3::splat(1e6));
            Point::new(at.x as i32, at.z as i32)
        };
        Rect::spanning(corner(-distance), corner(distance + 1.0))
    }
}

impl Nearby {
    /// `shell_of` may answer `None` until it has had time to measure the building.
    pub fn new(
        map: &PatchedLayout,
        visitors: &[Visitor],
        mut shell_of: impl FnMut(&Building) -> Option<Shell>,
    ) -> Self {
        let mut nearby = Self::default();
        visitors.iter().for_each(|&visitor| nearby.add_visitor(map, visitor, &mut shell_of));
        let distance = |section: &Section| visitors.iter().map(|it| section.distance_to(it)).fold(f32::MAX, f32::min);
        nearby.sections.sort_by(|one, other| distance(one).total_cmp(&distance(other)));
        nearby
    }

    fn add_visitor(
        &mut self,
        map: &PatchedLayout,
        visitor: Visitor,
        mut shell_of: impl FnMut(&Building) -> Option<Shell>,
    ) {
        let cells = visitor.cells_within(visitor.reach + LINGER).intersection(map.area());
        for patch in map.patches().filter(|patch| !patch.rect.intersection(cells).is_empty()) {
            let is_near = |building: &&Building| {
                let near = building.rect.intersection(cells);
                !near.is_empty() && patch.rect.contains(near.position()) && map.area().contains(building.door)
            };
            patch.buildings().filter(is_near).filter_map(&mut shell_of).for_each(|it| self.add_rooms(it, visitor));
        }
        self.add_sewer(map, visitor);
    }

    fn open(&mut self, opening: Opening) {
        if !self.openings.contains(&opening) {
            self.openings.push(opening);
        }
    }

    /// `spare` is how much further away the visitor could be and still need it.
    fn add(&mut self, section: Section, spare: f32) {
        if spare >= 0.0 {
            self.sections.push(section);
        } else if spare >= -LINGER {
            self.lingering.push(section);
        }
    }

    fn add_rooms(&mut self, shell: Shell, visitor: Visitor) {
        let at = visitor.position;
        let is_inside = shell.hollow().distance_to(at) < 0.01;
        let to_door = shell.doorway().map_or(f32::INFINITY, |doorway| doorway.distance_to(at));
        let spare = if is_inside { SIGHT } else { visitor.reach - to_door };
        if is_inside || to_door < DOOR_REACH {
            self.open(Opening::Door(shell));
        }
        let (own, rect) = (shell.floor_at(at.y), shell.building.rect);
        // One sees up and down the stairs, but only from inside.
        let floors_seen = if is_inside { 2 } else { 1 };
        for floor in (0..shell.floors).filter(|floor| floor.abs_diff(own) <= floors_seen + 1) {
            let spare = if floor.abs_diff(own) > floors_seen { spare.min(-LINGER) } else { spare };
            for cells in squares(rect.intersection(visitor.cells_within(SIGHT)), ROOMS_SIDE, rect.position()) {
                self.add(Section::Rooms { shell, floor, cells: cells.intersection(rect) }, spare);
            }
        }
    }

    fn add_sewer(&mut self, map: &PatchedLayout, visitor: Visitor) {
        let Some(tunnels) = sewer::tunnels(&map.layout) else { return };
        let at = visitor.position;
        let ladders: Vec<_> = sewer::ladders(map, visitor.cells_within(SIGHT)).collect();
        let sunk = if visitor.is_camera { 0.1 } else { -0.02 };
        let is_on = |ladder: &Ladder| ladder.distance_from_above(at) < 0.1 && at.y < ladder.top.y + sunk;
        let is_below = (sewer::FLOOR - 0.5..sewer::TOP).contains(&at.y) || ladders.iter().any(is_on);
        for cells in squares(visitor.cells_within(SIGHT + LINGER).intersection(map.area()), SEWER_SIDE, Point::ZERO) {
            let section = Section::Sewer { cells };
            let tops = ladders.iter().filter(|ladder| cells.contains(ladder.cell)).map(|ladder| ladder.top);
            let to_manhole = tops.map(|top| top.distance(at)).fold(f32::INFINITY, f32::min);
            if tunnels.count_in(cells.intersection(map.area())) > 0 {
                let in_sight = SIGHT - section.bounds().distance_to(at.with_y(sewer::FLOOR));
                self.add(section, if is_below { in_sight } else { visitor.reach - to_manhole });
            }
        }
        // A street has no underside, so from below a closed manhole would show the sky too.
        let open = ladders.into_iter().filter(|ladder| is_below && ladder.distance_from_above(at) < 1.0);
        open.for_each(|ladder| self.open(Opening::Manhole(ladder)));
    }
}

/// The squares of a grid with a corner at `origin` that touch `cells`.
fn squares(cells: Rect, side: i32, origin: Point) -> impl Iterator<Item = Rect> {
    let square = |x: i32, y: i32| Point::new((x - origin.x).div_euclid(side), (y - origin.y).div_euclid(side));
    let all = Rect::spanning(square(cells.x, cells.y), square(cells.right() + side - 1, cells.bottom() + side - 1));
    let all = if cells.is_empty() { Rect::default() } else { all };
    all.cells().map(move |at| Rect::new(origin.x + at.x * side, origin.y + at.y * side, side, side))
}

//! The tunnels of a maze's sewer, and the shafts that lead down to them.

use super::fabric::{Fabric, Finish, Paint, plain};
use super::frame::{Frame, around, from_above};
use crate::placing::PatchedLayout;
use crate::theme::Bounds;
use city_generator_core::{BitGrid, Layout, Point, Rect, Side};
use glam::Vec3;

/// The sewer lies level, beneath the lowest ground.
pub(super) const FLOOR: f32 = -0.7;
const HEIGHT: f32 = 0.34;
/// Nothing of the sewer but its shafts reaches above this.
pub(super) const TOP: f32 = FLOOR + HEIGHT + WALL;
const WALL: f32 = 0.03;
const HALF_WIDTH: f32 = 0.2;
const HALF_CHANNEL: f32 = 0.06;
const HALF_SHAFT: f32 = 0.055;
/// The corners of a tunnel's roof are cut off by this much.
const VAULT: f32 = 0.1;
/// A ladder can be reached from this far.
const LADDER_REACH: f32 = 0.15;
const BRICKS: Paint = Paint(Finish::Bricks, 0x94705a);
const STONE: Paint = Paint(Finish::Concrete, 0x8c8a80);
const WATER: Paint = Paint(Finish::Water, 0x3f6a54);
const IRON: Paint = plain(0x565c60);

/// The line that a climber's feet follow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ladder {
    pub cell: Point,
    pub top: Vec3,
    pub bottom: Vec3,
}

impl Ladder {
    fn new(layout: &Layout, cell: Point) -> Self {
        let bottom = Frame::new(cell, FLOOR, Side::North).origin;
        Self { cell, top: bottom.with_y(layout.height_at(bottom.x, bottom.z)), bottom }
    }

    pub(super) fn distance_from_above(&self, point: Vec3) -> f32 {
        from_above(self.top).distance(from_above(point))
    }

    fn mouth(&self) -> Frame {
        Frame { origin: self.top, ahead: Side::North }
    }

    /// What is cut out of the street and the cover when the manhole opens.
    pub(super) fn shaft(&self) -> Bounds {
        self.mouth().block(around(HALF_SHAFT), [TOP - self.top.y, 0.05], around(HALF_SHAFT))
    }

    /// The rim that covers the cut edges, and a lid that stands open.
    pub(super) fn open_lid(&self) -> Fabric {
        let (mut fabric, mouth) = (Fabric::between(self.top.y, self.top.y + HEIGHT), self.mouth());
        let rim = mouth.block(around(HALF_SHAFT + 0.006), [-0.04, 0.02], around(HALF_SHAFT + 0.006));
        let gap = mouth.block(around(HALF_SHAFT - 0.002), around(1.0), around(HALF_SHAFT - 0.002));
        rim.without(&[gap]).into_iter().for_each(|part| fabric.draw(part, IRON));
        fabric.draw(mouth.block(around(HALF_SHAFT), [0.02, 0.12], [-HALF_SHAFT - 0.006, -HALF_SHAFT]), IRON);
        fabric
    }
}

pub(super) fn tunnels(layout: &Layout) -> Option<&BitGrid> {
    layout.maze.as_ref()?.sewer.as_ref()
}

/// Those of the manholes among `cells` that have a tunnel under them.
pub(super) fn ladders(map: &PatchedLayout, cells: Rect) -> impl Iterator<Item = Ladder> {
    let patches = map.patches().filter(move |patch| !patch.rect.intersection(cells).is_empty());
    let leads_down = move |&cell: &Point| cells.contains(cell) && tunnels(&map.layout).is_some_and(|it| it.get(cell));
    patches.flat_map(|patch| patch.manholes()).copied().filter(leads_down).map(|cell| Ladder::new(&map.layout, cell))
}

/// The ladder that someone at `point` can take hold of: from the street, from the tunnel or in between.
pub fn ladder_near(map: &PatchedLayout, point: Vec3) -> Option<Ladder> {
    let cell = Point::new(point.x as i32, point.z as i32);
    let mut found = map.area().contains(cell).then(|| ladders(map, Rect::new(cell.x, cell.y, 1, 1)))?;
    found.find(|it| it.distance_from_above(point) < LADDER_REACH && (FLOOR - 0.1..it.top.y + 0.25).contains(&point.y))
}

pub(super) fn fabric(map: &PatchedLayout, cells: Rect) -> Fabric {
    let mut fabric = Fabric::between(FLOOR, FLOOR + HEIGHT);
    fabric.is_underground = true;
    let is_tunnel = |cell: Point| map.area().contains(cell) && tunnels(&map.layout).is_some_and(|it| it.get(cell));
    let ladders: Vec<_> = ladders(map, cells).collect();
    for cell in cells.cells().filter(|&cell| is_tunnel(cell)) {
        let middle = Frame::new(cell, FLOOR, Side::North);
        add_chamber(&mut fabric, middle, ladders.iter().find(|ladder| ladder.cell == cell));
        for frame in Side::ALL.map(|side| middle.facing(side)) {
            let next = cell.step(frame.ahead);
            if !is_tunnel(next) {
                add_end(&mut fabric, frame);
                continue;
            }
            add_arm(&mut fabric, frame);
            // Or the sky would show at the end of a tunnel whose next section is not built.
            if !cells.contains(next) {
                fabric.draw(frame.block(around(HALF_WIDTH), [-WALL, HEIGHT], [0.49, 0.5]), Paint(Finish::Veil, 0));
            }
        }
    }
    fabric
}

/// The square in the middle of a cell.
fn add_chamber(fabric: &mut Fabric, middle: Frame, ladder: Option<&Ladder>) {
    // The channel is too shallow to be worth stumbling over.
    fabric.obstruct(middle.block(around(0.5), [-WALL, 0.0], around(0.5)));
    fabric.draw(middle.block(around(HALF_CHANNEL), [-WALL, -0.012], around(HALF_CHANNEL)), WATER);
    for corner in Side::ALL.map(|side| middle.facing(side)) {
        fabric.draw(corner.block([HALF_CHANNEL, HALF_WIDTH], [-WALL, 0.0], [HALF_CHANNEL, HALF_WIDTH]), STONE);
    }
    let roof = middle.block(around(HALF_WIDTH), [HEIGHT, HEIGHT + WALL], around(HALF_WIDTH));
    let Some(ladder) = ladder else {
        fabric.build(roof, STONE);
        fabric.draw(middle.block(around(0.02), [HEIGHT - 0.006, HEIGHT], around(0.02)), IRON);
        let lamp = middle.block(around(0.013), [HEIGHT - 0.022, HEIGHT - 0.006], around(0.013));
        return fabric.draw(lamp, Paint(Finish::Lamp, 0xffdc98));
    };
    let (height, outer) = (ladder.top.y - FLOOR, around(HALF_SHAFT + 0.01));
    let gap = middle.block(around(HALF_SHAFT), [0.0, height], around(HALF_SHAFT));
    roof.without(&[gap]).into_iter().for_each(|part| fabric.build(part, STONE));
    let lining = middle.block(outer, [HEIGHT + WALL, height - 0.035], outer);
    lining.without(&[gap]).into_iter().for_each(|part| fabric.build(part, BRICKS));
    fabric.draw(middle.block(around(0.08), [-0.004, 0.002], around(0.08)), Paint(Finish::Tiles, 0x565c60));
    let (rails, yellow) = (middle.moved(0.0, 0.0, HALF_SHAFT - 0.008), plain(0xc8a040));
    for right in [-0.024, 0.024] {
        fabric.draw(rails.moved(right, 0.0, 0.0).block(around(0.002), [0.0, height - 0.01], around(0.003)), yellow);
    }
    for up in (1..(height / 0.03) as usize).map(|rung| rung as f32 * 0.03) {
        fabric.draw(rails.block(around(0.024), [up, up + 0.003], around(0.0015)), yellow);
    }
}

fn add_end(fabric: &mut Fabric, frame: Frame) {
    fabric.draw(frame.block(around(HALF_CHANNEL), [-WALL, 0.0], [HALF_CHANNEL, HALF_WIDTH]), STONE);
    fabric.build(frame.block(around(HALF_WIDTH), [-WALL, HEIGHT], [HALF_WIDTH, HALF_WIDTH + WALL]), BRICKS);
}

/// From the chamber to the edge of the cell.
fn add_arm(fabric: &mut Fabric, frame: Frame) {
    let length = [HALF_WIDTH, 0.5];
    fabric.draw(frame.block(around(HALF_CHANNEL), [-WALL, -0.012], [HALF_CHANNEL, 0.5]), WATER);
    fabric.build(frame.block(around(HALF_WIDTH), [HEIGHT, HEIGHT + WALL], length), BRICKS);
    for (sign, across) in [(-1.0, frame.facing(frame.left())), (1.0, frame.facing(frame.right()))] {
        fabric.draw(frame.block([HALF_CHANNEL * sign, HALF_WIDTH * sign], [-WALL, 0.0], length), STONE);
        fabric.build(frame.block([HALF_WIDTH * sign, (HALF_WIDTH + WALL) * sign], [-WALL, HEIGHT], length), BRICKS);
        let vault = |thickness: f32| {
            let (wall, roof) = (HALF_WIDTH - thickness, HEIGHT - thickness);
            [[wall, roof - VAULT], [HALF_WIDTH, roof - VAULT], [HALF_WIDTH, HEIGHT], [wall - VAULT - thickness, HEIGHT]]
        };
        let (along, rib) = (length.map(|at| at * -sign), [HALF_WIDTH - 0.004, HALF_WIDTH + 0.03]);
        fabric.draw(across.prism(along, vault(0.001)), BRICKS);
        fabric.draw(across.prism(rib.map(|at| at * -sign), vault(0.012)), STONE);
        let pier = [(HALF_WIDTH - 0.012) * sign, (HALF_WIDTH + 0.004) * sign];
        fabric.draw(frame.block(pier, [0.0, HEIGHT - VAULT - 0.012], rib), STONE);
        let pipe = [(HALF_WIDTH - 0.01) * sign, HALF_WIDTH * sign];
        fabric.draw(frame.block(pipe, [0.17, 0.182], [rib[1], 0.5]), plain(0x4a6a66));
    }
}

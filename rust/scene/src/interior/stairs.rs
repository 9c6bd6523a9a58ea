//! The stairs of a building: straight flights that take the two sides of one cell in turn.
//!
//! They run the way that one walks in, and leave an aisle between them, a landing at either end and a passage along
//! each inner wall. So they block no door, wherever the plan puts it.

use super::fabric::{Fabric, Finish, Paint, plain};
use super::frame::Frame;
use super::shell::Shell;
use super::storey::{PARTITION, SLAB};
use crate::theme::Bounds;
use city_generator_core::{Point, Side};
use glam::Vec3;

const WIDTH: f32 = 0.13;
const PASSAGE: f32 = 0.11;
/// A landing is as short as this only where a flight would otherwise be too steep.
const LEAST_LANDING: f32 = 0.08;
/// The rise for each unit of run: under the 45° that a character body climbs by default, and what is comfortable.
const STEEPEST: f32 = 0.95;
const GENTLEST: f32 = 0.7;
const STEP: f32 = 0.02;
const RAIL_HEIGHT: f32 = 0.095;
const RAIL: f32 = 0.004;
const TREAD: Paint = Paint(Finish::Planks, 0xa87848);
const WOOD: Paint = plain(0x5c4030);
const PAINTED: Paint = plain(0xeee8dc);

pub(super) struct Stairwell {
    pub cell: Point,
    shell: Shell,
    /// Half way along the flights, at height 0. The first flight climbs ahead.
    frame: Frame,
    run: f32,
    /// The depth of a landing between two floors.
    landing: f32,
    /// How far the first and the second flight lie to the left of their own direction.
    offsets: [f32; 2],
}

impl Stairwell {
    pub fn new(shell: Shell, cell: Point) -> Self {
        let frame = Frame::new(cell, 0.0, shell.entrance.map_or(Side::North, Side::opposite));
        let is_inner = |side| shell.building.rect.contains(cell.step(side));
        let reach = |side| if is_inner(side) { 0.5 - PARTITION } else { shell.reach(side) };
        let (ahead, behind) = (reach(frame.ahead), reach(frame.ahead.opposite()));
        let rise = shell.ground_floor_height.max(shell.floor_height);
        let comfortable = (rise / GENTLEST).min(ahead + behind - 2.0 * WIDTH);
        let run = comfortable.max(rise / STEEPEST + 0.001).min(ahead + behind - 2.0 * LEAST_LANDING);
        let offset = |side| reach(side) - WIDTH / 2.0 - if is_inner(side) { PASSAGE } else { 0.0 };
        let offsets = [frame.left(), frame.right()].map(offset);
        let landing = WIDTH.min((ahead + behind - run) / 2.0);
        Self { cell, shell, frame: frame.moved(0.0, 0.0, (ahead - behind) / 2.0), run, landing, offsets }
    }

    /// The flights from a floor to the next: more than one only under a very high ceiling. Each is the frame in the
    /// middle of its lowest edge, and its rise.
    fn flights(&self, floor: u8) -> impl Iterator<Item = (Frame, f32)> {
        let rise_of = |floor: u8| self.shell.level(floor + 1) - self.shell.level(floor);
        let count_of = |floor: u8| (rise_of(floor) / (self.run * STEEPEST)).ceil() as usize;
        let below: usize = (0..floor).map(count_of).sum();
        let (count, rise) = (count_of(floor), rise_of(floor) / count_of(floor) as f32);
        (0..count).take_while(move |_| floor + 1 < self.shell.floors).map(move |at| {
            let turn = (below + at) % 2;
            let frame = self.frame.facing([self.frame.ahead, self.frame.ahead.opposite()][turn]);
            (frame.moved(-self.offsets[turn], self.shell.level(floor) + at as f32 * rise, -self.run / 2.0), rise)
        })
    }

    /// The frame of the flight that ends on a floor, lifted to that floor.
    fn arrival(&self, floor: u8) -> Option<Frame> {
        self.flights(floor.checked_sub(1)?).last().map(|(flight, rise)| flight.moved(0.0, rise, 0.0))
    }

    /// Where one stands before going up from a floor.
    pub fn foot(&self, floor: u8) -> Vec3 {
        self.flights(floor).next().map_or(self.frame, |(flight, _)| flight).at(0.0, 0.0, -LEAST_LANDING / 2.0)
    }

    /// Where one stands after coming up to a floor.
    pub fn head(&self, floor: u8) -> Vec3 {
        self.arrival(floor).unwrap_or(self.frame).at(0.0, 0.0, self.run + LEAST_LANDING / 2.0)
    }

    pub fn hole_in(&self, floor: u8) -> Option<Bounds> {
        Some(self.arrival(floor)?.block([-WIDTH / 2.0, WIDTH / 2.0], [-3.0 * SLAB, SLAB], [0.0, self.run]))
    }

    /// The flights that lead up from a floor, and the railing round those that arrive on it.
    pub fn add(&self, fabric: &mut Fabric, floor: u8) {
        let edges = [-1.0, 1.0].map(|sign| sign * (WIDTH - RAIL) / 2.0);
        for (at, (flight, rise)) in self.flights(floor).enumerate() {
            self.add_steps(fabric, flight, rise);
            edges.into_iter().for_each(|edge| add_railing(fabric, flight.moved(edge, 0.0, 0.0), self.run, rise));
            if at > 0 {
                let across = [-WIDTH / 2.0, self.offsets[0] + self.offsets[1] + WIDTH / 2.0];
                fabric.build(flight.block(across, [-SLAB, 0.0], [-self.landing, 0.0]), TREAD);
            }
        }
        if let Some(hole) = self.arrival(floor) {
            edges.into_iter().for_each(|edge| add_railing(fabric, hole.moved(edge, 0.0, 0.0), self.run, 0.0));
            // A flight that starts right above the hole closes its end already.
            if self.flights(floor).next().is_none_or(|(flight, _)| flight.ahead != hole.ahead) {
                add_railing(fabric, hole.moved(edges[0], 0.0, RAIL).facing(hole.right()), WIDTH - RAIL, 0.0);
            }
        }
    }

    /// What collides is a slope, which needs no code for steps.
    fn add_steps(&self, fabric: &mut Fabric, flight: Frame, rise: f32) {
        let slope = |above: f32| [[0.0, above], [self.run, rise + above], [self.run, rise - STEP], [0.0, -STEP]];
        let across = [-WIDTH / 2.0, WIDTH / 2.0];
        fabric.obstruct(flight.prism(across, slope(0.0)));
        fabric.draw(flight.prism(across, slope(0.0)), PAINTED);
        let count = (rise / STEP).ceil();
        let (up, ahead) = (rise / count, self.run / count);
        for at in 0..count as usize {
            let step = flight.moved(0.0, at as f32 * up, at as f32 * ahead);
            let inner = across.map(|edge| edge * 0.98);
            fabric.draw(step.block(inner, [0.0, up - 0.004], [0.0, ahead]), PAINTED);
            fabric.draw(step.block(inner, [up - 0.004, up], [-0.003, ahead]), TREAD);
        }
    }
}

fn add_railing(fabric: &mut Fabric, start: Frame, length: f32, rise: f32) {
    let band = |half: f32, [low, high]: [f32; 2]| {
        start.prism([-half, half], [[0.0, low], [length, rise + low], [length, rise + high], [0.0, high]])
    };
    fabric.obstruct(band(RAIL / 2.0, [0.0, RAIL_HEIGHT]));
    fabric.draw(band(RAIL * 0.7, [RAIL_HEIGHT, RAIL_HEIGHT + 0.006]), WOOD);
    let gaps = (length / 0.045).ceil();
    for share in (0..=gaps as usize).map(|at| at as f32 / gaps) {
        let post = start.moved(0.0, rise * share, (length - RAIL) * share + RAIL / 2.0);
        fabric.draw(post.block([-0.0015, 0.0015], [0.0, RAIL_HEIGHT + 0.002], [-0.0015, 0.0015]), PAINTED);
    }
}

//! Furniture. It takes the two corners of a cell that the plan keeps for stairs, so it covers no loot and no way.

use super::fabric::{Fabric, Finish, Paint, plain};
use super::frame::{Frame, around};
use super::rooms::{Purpose, Room};
use super::storey::Storey;
use city_generator_core::grid::rng::Key;
use city_generator_core::{Point, Side};

/// Each item fits into a square of twice this side.
const HALF: f32 = 0.1;
const WOOD: Paint = plain(0x8a603e);
const PALE: Paint = plain(0xe8e4da);
const DARK: Paint = plain(0x33373f);
const CLOTHS: [u32; 5] = [0x4e7a94, 0xa8524a, 0x5e8a62, 0xd0a048, 0x7a6490];

/// Draws an item that has its back ahead of the frame.
type Item = fn(&mut Fabric, Frame, Key);

pub(super) fn add(fabric: &mut Fabric, storey: &Storey, room: &Room, cell: Point) {
    let items: &[Item] = match room.purpose {
        Purpose::Home => &[sofa, table, bed, shelves, sofa, table],
        Purpose::Shop => &[shelves, shelves, counter],
        Purpose::Office => &[desk, desk, desk, shelves, table, sofa],
        Purpose::Works => &[crates, crates, shelves, counter],
    };
    for side in [Side::North, Side::South] {
        let (middle, key) = (storey.frame(cell, side), room.key.at(cell).with(10 + side as i64));
        let [left, ahead] = [middle.left(), side].map(|side| (storey.reach(cell, side) - 0.015).min(0.46) - HALF);
        items[key.below(items.len() as u32) as usize](fabric, middle.moved(-left, 0.0, ahead), key.with(0));
    }
    if room.purpose == Purpose::Home {
        let rug = storey.frame(cell, Side::North);
        fabric.draw(rug.block(around(0.15), [0.0, 0.001], around(0.11)), cloth(room.key));
        fabric.draw(rug.block(around(0.125), [0.0, 0.0016], around(0.085)), plain(0xd8c8a8));
    }
}

fn cloth(key: Key) -> Paint {
    plain(CLOTHS[key.below(CLOTHS.len() as u32) as usize])
}

fn sofa(fabric: &mut Fabric, at: Frame, key: Key) {
    fabric.build(at.block(around(0.085), [0.006, 0.03], [0.015, HALF]), cloth(key));
    fabric.build(at.block(around(0.085), [0.03, 0.085], [0.078, HALF]), cloth(key));
    for sign in [-1.0, 1.0] {
        fabric.draw(at.block([0.085 * sign, HALF * sign], [0.0, 0.06], [0.012, HALF]), cloth(key));
        fabric.draw(at.block([0.002 * sign, 0.083 * sign], [0.03, 0.044], [0.011, 0.078]), cloth(key));
        fabric.draw(at.block([0.045 * sign, 0.08 * sign], [0.044, 0.075], [0.066, 0.078]), PALE);
    }
    add_top(fabric, at.moved(0.0, 0.0, -0.06), [0.055, 0.028], 0.04, WOOD);
}

fn bed(fabric: &mut Fabric, at: Frame, key: Key) {
    fabric.build(at.block(around(0.075), [0.0, 0.03], around(HALF)), WOOD);
    fabric.draw(at.block(around(0.075), [0.03, 0.095], [0.094, HALF]), WOOD);
    fabric.draw(at.block(around(0.07), [0.03, 0.048], around(0.094)), PALE);
    fabric.draw(at.block(around(0.073), [0.03, 0.052], [-0.097, 0.04]), cloth(key));
    for sign in [-1.0, 1.0] {
        fabric.draw(at.block([0.006 * sign, 0.062 * sign], [0.048, 0.059], [0.056, 0.09]), PALE);
    }
}

fn table(fabric: &mut Fabric, at: Frame, key: Key) {
    add_top(fabric, at, [0.08, 0.045], 0.075, WOOD);
    for chair in [at, at.facing(at.ahead.opposite())] {
        [-0.04, 0.04].into_iter().for_each(|right| add_chair(fabric, chair.moved(right, 0.0, 0.07), cloth(key)));
    }
}

fn desk(fabric: &mut Fabric, at: Frame, key: Key) {
    let top = at.moved(0.0, 0.0, 0.055);
    add_top(fabric, top, [0.09, 0.04], 0.075, PALE);
    fabric.draw(top.block([0.04, 0.082], [0.0, 0.07], around(0.035)), plain(0x8c949c));
    fabric.draw(top.block(around(0.004), [0.075, 0.09], [0.02, 0.024]), DARK);
    fabric.draw(top.block(around(0.03), [0.086, 0.122], [0.016, 0.02]), DARK);
    fabric.draw(top.block(around(0.027), [0.089, 0.119], [0.015, 0.016]), Paint(Finish::Lamp, 0x7fb0d0));
    fabric.draw(top.block(around(0.022), [0.075, 0.077], [-0.025, -0.01]), DARK);
    add_chair(fabric, at.moved(-0.01, 0.0, -0.015).facing(at.ahead.opposite()), cloth(key));
}

fn shelves(fabric: &mut Fabric, at: Frame, key: Key) {
    let case = at.block(around(HALF), [0.0, 0.19], [0.06, HALF]);
    let lows = [0.01, 0.055, 0.1, 0.145];
    fabric.obstruct(case);
    let bays = lows.map(|low| at.block(around(HALF - 0.005), [low, low + 0.04], [0.0, HALF - 0.004]));
    case.without(&bays).into_iter().for_each(|part| fabric.draw(part, WOOD));
    for (row, low) in (0..).zip(lows) {
        for column in 0..7 {
            let (key, left) = (key.at(Point::new(column, row)), column as f32 * 0.026 - 0.09);
            let (right, up) = (left + 0.01 + key.with(1).unit() * 0.014, low + 0.02 + key.with(2).unit() * 0.015);
            fabric.draw(at.block([left, right], [low, up], [0.066, 0.094]), cloth(key));
        }
    }
}

fn counter(fabric: &mut Fabric, at: Frame, key: Key) {
    fabric.build(at.block(around(0.095), [0.0, 0.088], [-0.08, -0.02]), cloth(key));
    fabric.draw(at.block(around(HALF), [0.088, 0.095], [-0.087, -0.015]), PALE);
    fabric.draw(at.block([0.03, 0.07], [0.095, 0.12], [-0.06, -0.03]), DARK);
}

fn crates(fabric: &mut Fabric, at: Frame, key: Key) {
    for (number, [right, ahead]) in (0..).zip([[-0.05, 0.05], [0.05, 0.05], [-0.05, -0.05], [0.05, -0.05]]) {
        for level in 0..key.with(number).below(2) + u32::from(number < 2) {
            let (foot, half) = (at.moved(right, level as f32 * 0.085, ahead), 0.046 - level as f32 * 0.005);
            fabric.build(foot.block(around(half), [0.0, 0.085], around(half)), Paint(Finish::Planks, 0xc49a62));
            for low in [0.0, 0.076] {
                fabric.draw(foot.block(around(half + 0.002), [low, low + 0.008], around(half + 0.002)), WOOD);
            }
        }
    }
}

/// A board on four legs, which collides as a whole.
fn add_top(fabric: &mut Fabric, at: Frame, [right, ahead]: [f32; 2], height: f32, paint: Paint) {
    fabric.obstruct(at.block(around(right), [0.0, height], around(ahead)));
    fabric.draw(at.block(around(right), [height - 0.005, height], around(ahead)), paint);
    for [x, z] in [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]] {
        let leg = at.moved(x * (right - 0.005), 0.0, z * (ahead - 0.005));
        fabric.draw(leg.block(around(0.0025), [0.0, height - 0.005], around(0.0025)), DARK);
    }
}

fn add_chair(fabric: &mut Fabric, at: Frame, paint: Paint) {
    add_top(fabric, at, [0.021; 2], 0.046, paint);
    fabric.draw(at.block(around(0.021), [0.046, 0.092], [0.017, 0.021]), paint);
}

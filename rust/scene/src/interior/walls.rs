//! The wall on one side of a cell, with its doorway or windows.

use super::fabric::{Fabric, Paint, plain};
use super::frame::{Frame, around};
use super::rooms::{Purpose, Room};
use super::shell::{DOOR_HALF_WIDTH, is_built_on};
use super::storey::{Border, PARTITION, SLAB, Storey};
use crate::theme::Bounds;
use city_generator_core::{Layout, Point, Side};

const TRIM: Paint = plain(0xf4f0e6);
const PICTURES: [u32; 4] = [0x4f7fa0, 0xc9803f, 0x5f8f62, 0xa8504c];

pub(super) fn add(fabric: &mut Fabric, storey: &Storey, layout: &Layout, room: &Room, cell: Point, side: Side) {
    let border = storey.border(cell, side);
    if border == Border::Open {
        return;
    }
    let (shell, height) = (&storey.shell, storey.height());
    let face = storey.frame(cell, side).moved(0.0, 0.0, storey.reach(cell, side));
    let [left, right] = [face.left(), face.right()].map(|side| (storey.reach(cell, side) + PARTITION).min(0.5));
    let is_entrance = storey.floor == 0 && cell == shell.building.door && shell.entrance == Some(side);
    let door_height = shell.door_height(storey.floor);
    let doorway = face.block(around(DOOR_HALF_WIDTH), [-1.0, door_height], around(1.0));
    let doorway = (is_entrance || border == Border::Doorway).then_some(doorway);
    let wall = face.block([-left, right], [-SLAB, height + SLAB], [0.0, PARTITION]);
    // Windows are not holes to what collides.
    wall.without(doorway.as_slice()).into_iter().for_each(|part| fabric.obstruct(part));

    let mut holes: Vec<Bounds> = doorway.into_iter().collect();
    let has_view = shell.insets[side as usize] > 0.05 || !is_built_on(layout, cell.step(side));
    if border == Border::Outside && has_view {
        for (reach, sign) in [(left, -1.0), (right, 1.0)] {
            let from = if is_entrance { DOOR_HALF_WIDTH + 0.06 } else { 0.05 };
            holes.push(add_window(fabric, face, room.purpose, [from * sign, (reach - 0.06) * sign], height));
        }
    } else if doorway.is_none() && room.purpose != Purpose::Works {
        let color = PICTURES[room.key.at(cell).with(side as i64).below(4) as usize];
        for (border, depth, paint) in
            [(0.0, 0.003, plain(0x4a3828)), (0.005, 0.004, TRIM), (0.014, 0.005, plain(color))]
        {
            fabric.draw(face.block(around(0.065 - border), [0.125 + border, 0.215 - border], [-depth, 0.0]), paint);
        }
    }
    wall.without(&holes).into_iter().for_each(|part| fabric.draw(part, room.wall));

    let skirting = face.block([-left, right], [0.0, 0.012], [-0.002, 0.0]);
    skirting.without(doorway.as_slice()).into_iter().for_each(|part| fabric.draw(part, TRIM));
    if border == Border::Doorway {
        let casing = face.block(around(DOOR_HALF_WIDTH + 0.009), [0.0, door_height + 0.009], [-0.003, PARTITION]);
        let gap = face.block(around(DOOR_HALF_WIDTH - 0.002), [-1.0, door_height - 0.002], around(1.0));
        casing.without(&[gap]).into_iter().for_each(|part| fabric.draw(part, TRIM));
    }
}

/// Draws a window's frame within `span`, and returns the hole that it needs.
fn add_window(fabric: &mut Fabric, face: Frame, purpose: Purpose, span: [f32; 2], height: f32) -> Bounds {
    let (sill, widest): (f32, f32) = match purpose {
        Purpose::Home => (0.09, 0.085),
        Purpose::Shop | Purpose::Office => (0.06, 0.18),
        Purpose::Works => (0.15, 0.14),
    };
    let (half, top) = (widest.min((span[1] - span[0]).abs() / 2.0), (height - 0.03).min(0.27));
    let face = face.moved(span[0].midpoint(span[1]), 0.0, 0.0);
    let frame = face.block(around(half + 0.005), [sill - 0.005, top + 0.005], [-0.003, PARTITION + 0.001]);
    let panes = [-1.0, 1.0]
        .map(|sign| face.block([0.002 * sign, (half - 0.002) * sign], [sill + 0.002, top - 0.002], around(1.0)));
    frame.without(&panes).into_iter().for_each(|part| fabric.draw(part, TRIM));
    fabric.draw(face.block(around(half + 0.01), [sill - 0.009, sill - 0.004], [-0.01, 0.0]), TRIM);
    face.block(around(half), [sill, top], around(1.0))
}

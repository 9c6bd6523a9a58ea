//! Settles buildings into the hill, so that none is buried.

use super::footing::with_last_corners;
use crate::bits::BitGrid;
use crate::grid::{Point, Rect, Side};
use crate::layout::town::Building;
use crate::layout::{Heights, Layers, Layout, STEPS_PER_CELL};
use crate::town::PropKind;

/// A door stays where it is if no street along its building is higher by more than this.
const LEAST_GAIN: i32 = STEPS_PER_CELL / 32;

/// Gives `layout` its heights. Each building that `is_free` gets its door at its highest street, which sets its floor.
/// What still stands above that floor is dug away, but for the corners that are fixed.
pub fn settle(layout: Layout, mut heights: Heights, is_free: impl Fn(Rect) -> bool, fixed: &BitGrid) -> Layout {
    let settled = layout.changed_by(|Layers { roads, passable, crossings, town, .. }| {
        let Some(town) = town else { return };
        let (mut streets, mut doorsteps) = (roads.and(passable), BitGrid::new(roads.size()));
        crossings.iter().flat_map(|crossing| &crossing.cells).for_each(|&cell| streets.set(cell, false));
        for building in town.buildings.iter_mut().filter(|building| is_free(building.rect)) {
            let mut floor = heights.floor_in_steps(building, |cell| roads.get(cell));
            if highest_corner(&heights, building.rect) > floor + LEAST_GAIN {
                let highest =
                    highest_door(&heights, building, &streets).filter(|&(sill, ..)| sill > floor + LEAST_GAIN);
                if let Some((sill, door, side)) = highest {
                    (floor, building.door, building.facing) = (sill, door, Some(side));
                    doorsteps.set(door.step(side), true);
                }
            }
            dig(&mut heights, building.rect, floor, fixed);
        }
        town.props.retain(|prop| prop.kind != PropKind::Bench as u8 || !doorsteps.get(prop.cell));
    });
    settled.with_heights(heights)
}

fn highest_corner(heights: &Heights, cells: Rect) -> i32 {
    let corners = with_last_corners(cells);
    let row = |y| &heights.steps[heights.size.index(Point::new(corners.x, y))..][..corners.width as usize];
    (corners.y..corners.bottom()).flat_map(row).fold(i32::MIN, |highest, &height| highest.max(height))
}

/// The height, cell and side of the highest door that the building could have. Of equals, one on its present front.
fn highest_door(heights: &Heights, building: &Building, streets: &BitGrid) -> Option<(i32, Point, Side)> {
    let (front, mut best) = (building.facing?, None::<(i32, Point, Side)>);
    for side in (0..4).map(|turn| Side::ALL[(front as usize + turn) % 4]) {
        let (edge, along) = (building.rect.edge(side), if side.offset().x == 0 { Side::East } else { Side::South });
        let mut door = edge.position();
        for _ in 0..edge.area() {
            if streets.get(door.step(side)) {
                let sill = heights.sill(door, side);
                best = best.filter(|&(highest, ..)| highest >= sill).or(Some((sill, door, side)));
            }
            door = door.step(along);
        }
    }
    best
}

fn dig(heights: &mut Heights, cells: Rect, floor: i32, fixed: &BitGrid) {
    let corners = with_last_corners(cells);
    for y in corners.y..corners.bottom() {
        let first = heights.size.index(Point::new(corners.x, y));
        for (height, x) in heights.steps[first..][..corners.width as usize].iter_mut().zip(corners.x..) {
            *height = (*height).min(if fixed.get(Point::new(x, y)) { i32::MAX } else { floor });
        }
    }
}

//! Settles buildings into the hill, so that none is buried.

use super::slopes::{flags, pick};
use crate::grid::{BitGrid, Point, Rect, Side};
use crate::layout::town::{Building, PropKind};
use crate::layout::{Heights, Layers, Layout, STEPS_PER_CELL};
use std::ops::Range;

/// A door stays where it is if no street along its building is higher by more than this.
const LEAST_GAIN: i32 = STEPS_PER_CELL / 32;

/// Gives `layout` its heights. Each building that `is_free` gets its door at its highest street, which sets its floor.
/// What still stands above that floor is dug away, but for the corners that are fixed.
pub fn settle(layout: Layout, mut heights: Heights, is_free: impl Fn(Rect) -> bool, fixed: &BitGrid) -> Layout {
    let mut layers = layout.into_layers();
    if let Layers { roads, passable, crossings, town: Some(town), .. } = &mut layers {
        let (mut streets, mut doorsteps) = (roads.and(passable), BitGrid::new(roads.size()));
        crossings.iter().flat_map(|crossing| &crossing.cells).for_each(|&cell| streets.set(cell, false));
        let (framed_streets, fixed) = (flags(&streets.cropped(roads.size().rect().grow(1))), flags(fixed));
        for building in town.buildings.iter_mut().filter(|building| is_free(building.rect)) {
            let mut floor = heights.floor_in_steps(building, |cell| roads.get(cell));
            let top = highest_corner(&heights, building.rect);
            if top > floor + LEAST_GAIN
                && let Some((sill, door, side)) = highest_door(
                    &heights,
                    building,
                    town.rules.facings_of(building.kind),
                    &framed_streets,
                    floor + LEAST_GAIN,
                )
            {
                (floor, building.door, building.facing) = (sill, door, Some(side));
                doorsteps.set(door.step(side), true);
            }
            if top > floor {
                dig(&mut heights, building.rect, floor, &fixed);
            }
        }
        town.props.retain(|prop| prop.kind != PropKind::Bench as u8 || !doorsteps.get(prop.cell));
    }
    Layout::new(Layers { heights: Some(heights), ..layers })
}

/// The indices of the corners of `cells`, row by row.
#[inline(always)]
fn corner_rows(heights: &Heights, cells: Rect) -> impl Iterator<Item = Range<usize>> + use<> {
    let (first, stride) = (heights.size.index(cells.position()), heights.size.width as usize);
    (0..cells.height as usize + 1).map(move |row| first + row * stride..first + row * stride + cells.width as usize + 1)
}

fn highest_corner(heights: &Heights, cells: Rect) -> i32 {
    let mut highest = i32::MIN;
    for row in corner_rows(heights, cells) {
        let row = &heights.steps[row];
        // Most rows have two or three corners, which need no loop.
        highest = highest.max(row[0]).max(row[1]).max(row[row.len() - 1]);
        if row.len() > 3 {
            highest = row.iter().copied().fold(highest, i32::max);
        }
    }
    highest
}

/// The height, cell and side of the highest door that the building could have, if that is above `least`. Of equals,
/// one on its present front. `streets` has a flag for each cell, and a frame of one cell.
fn highest_door(
    heights: &Heights,
    building: &Building,
    facings: u8,
    streets: &[u8],
    least: i32,
) -> Option<(i32, Point, Side)> {
    let (front, Rect { x, y, width, height }) = (building.facing?, building.rect);
    let (corner_stride, cell_stride) = (heights.size.width as usize, heights.size.width as usize + 1);
    let (mut highest, mut place) = (least, None);
    for side in (0..4).map(|turn| Side::ALL[(front as usize + turn) % 4]).filter(|side| facings & side.bit() != 0) {
        let (east, south) = (i32::from(side == Side::East), i32::from(side == Side::South));
        let corner = heights.size.index(Point::new(x + east * width, y + south * height));
        let street = Point::new(x + 1 + east * (width - 1), y + 1 + south * (height - 1)).step(side);
        let street = street.y as usize * cell_stride + street.x as usize;
        let (count, corner_step, cell_step) =
            if side.offset().x == 0 { (width, 1, 1) } else { (height, corner_stride, cell_stride) };
        for along in 0..count as usize {
            let posts = [along, along + 1].map(|at| heights.steps[corner + at * corner_step]);
            let sill = pick(streets[street + along * cell_step], (posts[0] + posts[1]) >> 1, i32::MIN);
            if sill > highest {
                (highest, place) = (sill, Some((side, along as i32)));
            }
        }
    }
    let (side, along) = place?;
    let along = if side.offset().x == 0 { Point::new(along, 0) } else { Point::new(0, along) };
    Some((highest, building.rect.edge(side).position() + along, side))
}

fn dig(heights: &mut Heights, cells: Rect, floor: i32, fixed: &[u8]) {
    for row in corner_rows(heights, cells) {
        for (height, &flag) in heights.steps[row.clone()].iter_mut().zip(&fixed[row]) {
            *height = pick(flag, *height, floor.min(*height));
        }
    }
}

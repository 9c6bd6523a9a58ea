//! Cutting and filling.

use super::footing::{Footing, with_last_corners};
use super::slopes::{Bounds, Slopes};
use crate::grid::{Point, Rect};
use crate::layout::{Heights, Layout};

/// Heights for the roads that are near to `wanted`, keep the grade, and lie within `pins`.
///
/// `pins` are bounds that do not contradict each other at that grade. Where they leave no room for a level road or a
/// flat junction, it leans.
pub fn roads_between(pins: Bounds, wanted: &[i32], is_graded: &[u8], footing: &Footing, grade: i32) -> Vec<i32> {
    let level = footing.level_slopes(grade);
    let mut roads = level.spread(Bounds::pinning(wanted, is_graded)).into_middle();
    level.spread(Bounds { low: pins.low.clone(), high: pins.high.clone() }).confine(&mut roads);
    Slopes::even(footing.size(), grade).spread(pins).confine(&mut roads);
    roads
}

/// Gives the corners that are `fixed` the heights of `roads`, and lets the ground round them slope towards those.
pub fn meet_roads(ground: &mut [i32], roads: &[i32], fixed: &[u8], footing: &Footing, grade: i32) {
    footing.verge_slopes(grade).spread(Bounds::pinning(roads, fixed)).confine(ground);
    for ((height, &road), &flag) in ground.iter_mut().zip(roads).zip(fixed) {
        *height = if flag == 1 { road } else { *height };
    }
}

/// Digs away what stands higher than the floor of each building in `area`, but for the corners that are fixed.
pub fn dig_lots(heights: &mut Heights, layout: &Layout, area: Rect, is_fixed: impl Fn(Point) -> bool) {
    let buildings = layout.town.iter().flat_map(|town| &town.buildings);
    for building in buildings.filter(|building| !building.rect.intersection(area).is_empty()) {
        let floor = heights.floor_in_steps(building, |cell| layout.roads.get(cell));
        let corners = with_last_corners(building.rect);
        for y in corners.y..corners.bottom() {
            let first = heights.size.index(Point::new(corners.x, y));
            for (height, x) in heights.steps[first..][..corners.width as usize].iter_mut().zip(corners.x..) {
                *height = (*height).min(if is_fixed(Point::new(x, y)) { i32::MAX } else { floor });
            }
        }
    }
}

//! Cutting and filling.

use super::footing::Footing;
use super::slopes::{Bounds, Slopes};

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

//! Cutting and filling.

use super::footing::Footing;
use super::slopes::{Bounds, Slopes, pick};

/// Heights for the roads that are near to `wanted`, keep the grade, and lie within `pins`.
///
/// `pins` are bounds that do not contradict each other at that grade. Where they leave no room for a level road or a
/// flat junction, it leans.
pub fn roads_between(pins: Bounds, wanted: Bounds, footing: &Footing, grade: i32) -> Vec<i32> {
    let level = footing.level_slopes(grade);
    let mut roads = level.spread(wanted).into_middle();
    level.spread(Bounds { low: pins.low.clone(), high: pins.high.clone() }).confine(&mut roads);
    // Only where the pins contradict a level road.
    if !pins.hold(&roads) {
        Slopes::even(footing.size(), grade).spread(pins).confine(&mut roads);
    }
    roads
}

/// Gives the corners that are `fixed` the heights of `roads`, and lets the ground round them slope towards those.
pub fn meet_roads(ground: &mut [i32], roads: &[i32], fixed: &[u8], footing: &Footing, grade: i32) {
    let lay_roads = |ground: &mut [i32]| {
        ground
            .iter_mut()
            .zip(roads)
            .zip(fixed)
            .for_each(|((height, &road), &flag)| *height = pick(flag, road, *height));
    };
    lay_roads(ground);
    // On gentle hills the ground meets the roads as it is.
    let verges = footing.verge_slopes(grade);
    if !verges.allow(ground) {
        verges.spread(Bounds::pinning(roads, fixed)).confine(ground);
        lay_roads(ground);
    }
}

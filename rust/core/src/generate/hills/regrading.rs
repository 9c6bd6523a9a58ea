//! The heights after an edit.

use super::footing::{Footing, corners_of, outline, water_cells, with_last_corners};
use super::slopes::{Bounds, flags};
use super::{earthworks, lots};
use crate::grid::{BitGrid, Point, Rect};
use crate::layout::{Heights, Layout};

/// The ground moves up to this many cells from a new road, and under the buildings that stand there.
const REACH: i32 = 3;

/// Moves the ground of `edited`, which still has the heights of `base`, to suit what has changed in `area`. The
/// ground of `locked` cells moves only where a new road needs it.
pub fn regrade(base: &Layout, edited: Layout, area: Rect, locked: &BitGrid) -> Layout {
    let Some(mut heights) = edited.heights().filter(|_| !area.is_empty()).cloned() else { return edited };
    let (map, water, old_water) = (base.size().rect(), water_cells(&edited), water_cells(base));
    let corners = |cells: &BitGrid| corners_of(&cells.cropped(with_last_corners(map)));
    let seam = if base.is_chunk() { outline(heights.size) } else { BitGrid::new(heights.size) };
    let (paved, old_paved) = (edited.roads.or(&edited.forecourts()), base.roads.or(&base.forecourts()));
    let graded = corners(&paved.or(&water));
    let was_graded = corners(&old_paved.or(&old_water)).and(&graded).or(&seam);
    let held = corners(locked).without(&graded.without(&was_graded)).or(&seam);
    let added = paved.without(&old_paved).or(&water.without(&old_water));
    let window = area.grow(REACH + 1).intersection(map);
    if added.any() {
        let near = (0..REACH).fold(added.cropped(with_last_corners(window)), |cells, _| cells.grown());
        let kept = held.or(&corners(&old_water.and(&water))).cropped(with_last_corners(window));
        let free = corners_of(&near).without(&kept);
        move_ground(&mut heights, &Footing::new(&edited, &water, window), window, &free, &was_graded);
    }
    let is_free = |lot: Rect| !lot.intersection(window).is_empty() && locked.count_in(lot) == 0;
    lots::settle(edited, heights, is_free, &graded.or(&held))
}

/// `free` counts from the window's corner, and `was_graded` from the map's.
fn move_ground(heights: &mut Heights, footing: &Footing, window: Rect, free: &BitGrid, was_graded: &BitGrid) {
    let (corners, size, grade) = (with_last_corners(window), footing.size(), heights.grade);
    let mut ground: Vec<i32> = corners.cells().map(|corner| heights.steps[heights.size.index(corner)]).collect();
    // A road far away binds the window's nearest corner, so that a later edit can still join the two.
    let mut pins = Bounds::pinning(&ground, &vec![0; size.area()]);
    for corner in was_graded.cells() {
        let at = corner - corners.position();
        if !free.get(at) {
            let nearest = Point::new(at.x.clamp(0, size.width - 1), at.y.clamp(0, size.height - 1));
            let (index, height) = (size.index(nearest), heights.steps[heights.size.index(corner)]);
            let room = at.manhattan_distance(nearest) as i32 * grade;
            (pins.low[index], pins.high[index]) =
                (pins.low[index].max(height - room), pins.high[index].min(height + room));
        }
    }
    let is_graded = flags(&footing.graded());
    // The roads that were there show where the new ones belong. The ground between them may be far steeper.
    let old_roads = was_graded.cropped(corners);
    let mut wanted = ground.clone();
    footing.level_slopes(grade).spread(Bounds::pinning(&ground, &flags(&old_roads))).confine(&mut wanted);
    let roads = earthworks::roads_between(pins, Bounds::pinning(&wanted, &is_graded), footing, grade);
    earthworks::meet_roads(&mut ground, &roads, &is_graded, footing, grade);
    for at in free.cells() {
        heights.steps[heights.size.index(at + corners.position())] = ground[size.index(at)];
    }
}

/// Rectangles round what [`regrade`] changed for `area`: the ground that moved, and the buildings with a new door.
pub fn regraded_areas(base: &Layout, regraded: &Layout, area: Rect) -> impl Iterator<Item = Rect> {
    let ground = base.heights().zip(regraded.heights()).map(|(old, new)| old.moved_area(new));
    let (window, map) = (area.grow(REACH + 1), base.size().rect());
    let near = regraded
        .town
        .iter()
        .flat_map(|town| &town.buildings)
        .filter(move |it| !it.rect.intersection(window).is_empty());
    let with_new_doors = near.filter(|&building| base.building_on(building.door) != Some(building));
    with_new_doors.map(move |building| building.rect.grow(1).intersection(map)).chain(ground)
}

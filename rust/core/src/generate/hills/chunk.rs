//! The heights of one chunk of an endless world.
//!
//! The land is a function of world position that rises by at most half the grade. The corners on a seam take it,
//! and spend the other half on making the roads that cross there level. Both neighbours know those roads, so they
//! agree, and no two corners of a chunk's outline are too far apart in height for a road between them.

use super::footing::{Footing, outline, water_cells, with_last_corners};
use super::slopes::{Bounds, Slopes, flags};
use super::{HillSettings, earthworks, lots};
use crate::grid::{Point, Rect, Side, Size, cells};
use crate::layout::{Heights, Layers, Layout};

/// The land is worked out at knots, which are at least this many cells apart.
const LEAST_SPACING: i32 = 8;

/// Knots are so far apart that none can lower another that is more than this many knots away.
const REACH: i32 = 8;

/// More road cells side by side than this are a road along the seam, or open space.
const WIDEST_CROSSING: usize = 3;

pub fn raise(settings: &HillSettings, layout: Layout, seed: i64, may_hold_water: &dyn Fn(Rect) -> bool) -> Layout {
    let (grade, footing) = (settings.grade(), Footing::new(&layout, &water_cells(&layout), layout.size().rect()));
    let size = footing.size();
    let mut steps =
        land(settings, seed, Rect { x: layout.origin.x, y: layout.origin.y, ..size.rect() }, may_hold_water);
    let mut pinned = outline(size);
    for corner in footing.water.without(&pinned).cells() {
        if steps[size.index(corner)] == 0 {
            pinned.set(corner, true);
        }
    }
    Side::ALL.into_iter().for_each(|side| level_crossings(&mut steps, &layout, side, grade));
    let fixed = footing.graded().or(&pinned);
    let (pins, is_fixed) = (Bounds::pinning(&steps, &flags(&pinned)), flags(&fixed));
    let roads = earthworks::roads_between(pins, Bounds::pinning(&steps, &is_fixed), &footing, grade);
    earthworks::meet_roads(&mut steps, &roads, &is_fixed, &footing, grade);
    footing.water.without(&footing.road).without(&pinned).cells().for_each(|corner| steps[size.index(corner)] = 0);
    lots::settle(layout, Heights { size, grade, has_seams: true, steps }, |_| true, &fixed)
}

/// Gives a chunk the heights of the land alone, as they are before any road is graded. That is enough for a far view.
pub fn sketch(settings: &HillSettings, layout: Layout, may_hold_water: &dyn Fn(Rect) -> bool) -> Layout {
    let corners = with_last_corners(cells::moved(layout.size().rect(), layout.origin));
    let (size, steps) =
        (Size::new(corners.width, corners.height), land(settings, layout.seed, corners, may_hold_water));
    let heights = Some(Heights { size, grade: settings.grade(), has_seams: true, steps });
    Layout::new(Layers { heights, ..layout.into_layers() })
}

/// The heights of a rectangle of world corners. Neighbours differ by less than half the grade.
fn land(settings: &HillSettings, seed: i64, corners: Rect, may_hold_water: &dyn Fn(Rect) -> bool) -> Vec<i32> {
    // Less 2, which leaves room for rounding.
    let slope = settings.grade() / 2 - 2;
    let spacing = (settings.top() / (slope * REACH) + 1).max(LEAST_SPACING);
    let knot_of = |x: i32, y: i32| Point::new(x.div_euclid(spacing), y.div_euclid(spacing));
    let knots = Rect::spanning(knot_of(corners.x, corners.y), knot_of(corners.right(), corners.bottom()));
    let knots = with_last_corners(with_last_corners(knots)).grow(REACH);
    let size = Size::new(knots.width, knots.height);
    let first = [knots.x, knots.y].map(|knot| i64::from(knot * spacing));
    let mut at_knots = settings.noise(seed).sample(first, spacing.into(), size);
    for (height, knot) in at_knots.iter_mut().zip(knots.cells()) {
        if may_hold_water(Rect::new(knot.x * spacing, knot.y * spacing, 0, 0).grow(spacing)) {
            *height = 0;
        }
    }
    Slopes::even(size, slope * spacing).cut(&mut at_knots);

    let between = |at: i32, first: i32| ((at.div_euclid(spacing) - first) as usize, i64::from(at.rem_euclid(spacing)));
    let columns: Vec<_> = (corners.x..corners.right()).map(|x| between(x, knots.x)).collect();
    let (spacing, width) = (i64::from(spacing), size.width as usize);
    let blend = |one: i64, next: i64, part: i64| one * (spacing - part) + next * part;
    let (mut heights, mut line) = (Vec::with_capacity(corners.area()), Vec::new());
    for (row, down) in (corners.y..corners.bottom()).map(|y| between(y, knots.y)) {
        let pairs = at_knots[row * width..][..width].iter().zip(&at_knots[(row + 1) * width..]);
        line.clear();
        line.extend(pairs.map(|(&above, &below)| blend(above.into(), below.into(), down)));
        // Exact, and far quicker than dividing 64-bit integers: both numbers are below 2^53.
        let height =
            |&(x, across): &(usize, i64)| blend(line[x], line[x + 1], across) as f64 / (spacing * spacing) as f64;
        heights.extend(columns.iter().map(|column| height(column) as i32));
    }
    heights
}

/// Makes the roads that cross one seam level from side to side. The two ends of the seam stay as they are.
fn level_crossings(steps: &mut [i32], layout: &Layout, side: Side, grade: i32) {
    let (cells, size) = (layout.size(), Size::new(layout.size().width + 1, layout.size().height + 1));
    let (border, corners) = (cells.rect().edge(side), size.rect().edge(side));
    let land: Vec<i32> = corners.cells().map(|corner| steps[size.index(corner)]).collect();
    let mut crosses = vec![false; border.area()];
    for cell in layout.roads_beyond.iter().map(|cell| cell.step(side.opposite())) {
        if border.contains(cell) && !cells.contains(cell.step(side)) && layout.roads.get(cell) {
            crosses[cell.manhattan_distance(border.position()) as usize] = true;
        }
    }
    let (mut wanted, mut first) = (land.clone(), 0);
    for run in crosses.chunk_by(|one, next| one == next) {
        if run[0] && run.len() <= WIDEST_CROSSING {
            wanted[first..=first + run.len()].fill((land[first] + land[first + run.len()]) >> 1);
        }
        first += run.len();
    }
    for landmark in layout.landmarks().iter().map(|it| it.plot()) {
        // Both chunks have a landmark that lies across their seam.
        let forecourt = cells::around(landmark.rect, landmark.front());
        let part = forecourt.intersection(border);
        if !part.is_empty()
            && cells::overlap(landmark.rect, border)
            && cells::overlap(landmark.rect, cells::moved(border, side.offset()))
        {
            let first = part.position().manhattan_distance(border.position()) as usize;
            wanted[first..=first + part.area()].fill((land[first] + land[first + part.area()]) >> 1);
        }
    }
    let along = Slopes::even(Size::new(land.len() as i32, 1), grade);
    let wanted = along.spread(Bounds { low: wanted.clone(), high: wanted }).into_middle();
    for (place, corner) in corners.cells().enumerate() {
        // The room shrinks towards the other seams, and towards water.
        let to_seam = (place.min(land.len() - 1 - place) as i32).min(cells.width.min(cells.height) / 2);
        let room = (grade / 2 * to_seam).min(land[place]);
        steps[size.index(corner)] = wanted[place].clamp(land[place] - room, land[place] + room);
    }
}

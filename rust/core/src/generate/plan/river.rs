//! A river that winds past the centre. Its valley runs straight or at 45°, so the roads along it do too, and the
//! water curves smoothly within that.

use crate::grid::rng::Stream;
use crate::grid::{BitGrid, Point, Rect, Size};

/// A river of this width has two cells of bank on each side, within which it curves. A narrower one has one.
const BROAD: i32 = 6;

pub struct River {
    pub water: BitGrid,
    /// The water and its banks.
    pub valley: BitGrid,
}

/// A course is worked out as if the river ran along x, with the centre at the origin.
struct Meander {
    width: i32,
    /// The line round which it winds: where that crosses x = 0, and how much it rises for each cell.
    offset: i32,
    slope: f32,
    /// About how long a straight reach is.
    reach: i32,
    /// The rows that the middle of the river keeps to, so that it stays on the map.
    rows: [i32; 2],
}

pub fn wind(size: Size, centre: Point, width: i32, stream: &mut Stream) -> River {
    let (bank, smoothing) = if width < BROAD { (1, 1) } else { (2, 17) };
    let runs_east = stream.below((size.width + size.height) as u32) < size.width as u32;
    let turned = |point: Point| if runs_east { point } else { Point::new(point.y, point.x) };
    let (extent, middle) = (turned(Point::new(size.width, size.height)), turned(centre));
    // It passes on the side that has more room, or on either if both have enough.
    let side = if stream.between(extent.y / 3, extent.y * 2 / 3) > middle.y { 1 } else { -1 };
    let margin = (width + extent.y / 8).min(extent.y / 2);
    let meander = Meander {
        width,
        offset: side * (width / 2 + bank + (extent.y / 12).min(24) + stream.between(2, 2 + (extent.y / 14).min(24))),
        slope: (0.3 + 0.35 * stream.unit()) * if stream.chance(0.5) { 1.0 } else { -1.0 },
        reach: width + 2 + (extent.x / 40).min(32),
        rows: [margin - middle.y, extent.y - margin - middle.y],
    };
    let beyond = 2 * (width + bank);
    let mut course = meander.follow(-1, middle.x + beyond, stream);
    course.reverse();
    course.extend(meander.follow(1, extent.x - middle.x + beyond, stream).into_iter().skip(1));
    let course: Vec<Point> = course.into_iter().map(|point| turned(point) + centre).collect();

    let (mut valley, mut water) = (BitGrid::new(size), BitGrid::new(size));
    course.iter().for_each(|&point| stamp_octagon(&mut valley, point, width + 2 * bank));
    for window in course.windows(smoothing) {
        let (sum, count) = (window.iter().fold(Point::ZERO, |sum, &point| sum + point), window.len() as i32);
        let mean = |sum: i32| (2 * sum + count).div_euclid(2 * count);
        stamp_octagon(&mut water, Point::new(mean(sum.x), mean(sum.y)), width);
    }
    // Beyond the map's edge the valley goes on.
    River { water: water.without(&valley.inverted().grown_by_sides()), valley }
}

impl Meander {
    /// The middle of the river from beside the centre until it is `length` cells along in `direction`, side by side.
    fn follow(&self, direction: i32, length: i32, stream: &mut Stream) -> Vec<Point> {
        let mut course = vec![Point::new(0, self.offset)];
        // In eighths of a turn from straight ahead. It turns by one at a time, and swings from side to side.
        let (mut heading, mut swing): (i32, i32) = (0, if stream.chance(0.5) { 1 } else { -1 });
        let mut at = course[0];
        while at.x.abs() < length {
            let cells = stream.between(self.reach * 2 / 3, self.reach * 3 / 2);
            for _ in 0..if heading.abs() == 2 { cells * 2 / 3 } else { cells } {
                for step in [Point::new(direction * i32::from(heading.abs() < 2), 0), Point::new(0, heading.signum())] {
                    if step != Point::ZERO {
                        at = at + step;
                        course.push(at);
                    }
                }
            }
            let aim = (self.offset + (self.slope * at.x as f32) as i32).min(self.rows[1]).max(self.rows[0]);
            let astray = at.y - aim;
            if astray.abs() > self.reach / 2 {
                swing = -astray.signum();
            }
            // It keeps its distance until it has passed the centre.
            let is_near_centre = at.x.abs() < self.offset.abs() + self.width;
            if is_near_centre && at.y.abs() < self.offset.abs() + self.reach {
                swing = self.offset.signum();
            }
            let sharpest = if !is_near_centre && heading.abs() < 2 && stream.chance(0.45) { 2 } else { 1 };
            let turned = (heading + swing).clamp(-sharpest, sharpest);
            // A reach that cannot turn further eases off, so that none runs straight for long.
            heading = if turned == heading { heading - swing } else { turned };
        }
        course
    }
}

/// An octagon that is `across` cells wide, and about as wide from corner to corner.
fn stamp_octagon(cells: &mut BitGrid, middle: Point, across: i32) {
    let (corner, bevel) = (middle - Point::new(across / 2, across / 2), across * 3 / 10);
    for row in 0..across {
        let inset = (bevel - row.min(across - 1 - row)).max(0);
        cells.fill(Rect::new(corner.x + inset, corner.y + row, across - 2 * inset, 1), true);
    }
}

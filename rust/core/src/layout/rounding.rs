//! Rounds the crests and dips of roads, so that a car neither flies nor hits the road with its nose.
//!
//! Where the slope changes between two road cells, a parabola takes the place of the kink. It fades out across the
//! pavement, so the road still meets the cells beside it. The result is a grid of flat triangles, which the art, the
//! collision and every question about heights share.

use super::Layout;
use super::heights::{CORNERS, height_within};
use crate::grid::{Point, Side};

/// In cells, from the edge with the kink to where the parabola ends.
const REACH: f32 = 0.4;
/// About the width of a pavement.
const FADE: f32 = REACH / 2.0;
/// A car's springs take up a smaller change of slope.
const GENTLEST: f32 = 0.06;

/// What is added to the two triangles of a road cell. Places in the cell count from 0 to 1 each way.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rounding {
    /// For each side and both of its corners, clockwise: how much the slope across that side changes.
    pub kinks: [[f32; 2]; 4],
    /// The corners that have road all round, and so no pavement.
    pub open_corners: [bool; 4],
}

/// A rectangle of a cell's grid.
pub struct Facet {
    pub from: [f32; 2],
    pub to: [f32; 2],
    /// Clockwise from the north-west.
    pub heights: [f32; 4],
}

impl Rounding {
    #[inline]
    pub fn is_none(&self) -> bool {
        self.kinks == [[0.0; 2]; 4]
    }

    /// For heights that are `factor` times as large.
    pub fn scaled(self, factor: f32) -> Self {
        Self { kinks: self.kinks.map(|side| side.map(|kink| kink * factor)), ..self }
    }

    /// The lines of the grid inside the cell, along x or along y, in rising order.
    pub fn lines(&self, axis: usize) -> impl Iterator<Item = f32> + use<> {
        let [north, east, south, west] = self.kinks.map(|side| side != [0.0; 2]);
        let (before, after, beside) = if axis == 0 { (west, east, north | south) } else { (north, south, west | east) };
        let lines = [(FADE, before | beside), (REACH, before), (1.0 - REACH, after), (1.0 - FADE, after | beside)];
        lines.into_iter().filter_map(|(line, is_needed)| is_needed.then_some(line))
    }

    /// The one that holds a place, in a cell with these `corners`.
    pub fn facet_at(&self, corners: [f32; 4], place: [f32; 2]) -> Facet {
        let from = [0, 1].map(|axis| self.lines(axis).filter(|&line| line <= place[axis]).last().unwrap_or(0.0));
        let to = [0, 1].map(|axis| self.lines(axis).find(|&line| line > place[axis]).unwrap_or(1.0));
        let height = |corner: Point| {
            let (x, y) = ([from, to][corner.x as usize][0], [from, to][corner.y as usize][1]);
            height_within(corners, x, y) + self.rise_at(x, y)
        };
        Facet { from, to, heights: CORNERS.map(height) }
    }

    #[inline]
    pub fn height_at(&self, corners: [f32; 4], x: f32, y: f32) -> f32 {
        if self.is_none() {
            return height_within(corners, x, y);
        }
        let Facet { from, to, heights } = self.facet_at(corners, [x, y]);
        height_within(heights, (x - from[0]) / (to[0] - from[0]), (y - from[1]) / (to[1] - from[1]))
    }

    /// What the parabolas add to the slope along x and y, for lighting them smoothly.
    pub fn slope_at(&self, x: f32, y: f32) -> [f32; 2] {
        let [north, east, south, west] = self.kinks_at(x, y).map(|(kink, depth)| kink * depth / (2.0 * REACH));
        [east - west, south - north]
    }

    fn rise_at(&self, x: f32, y: f32) -> f32 {
        self.kinks_at(x, y).iter().map(|(kink, depth)| kink * depth * depth / (4.0 * REACH)).sum()
    }

    /// For each side, its kink abreast of a place, and how far the place lies within its parabola.
    fn kinks_at(&self, x: f32, y: f32) -> [(f32, f32); 4] {
        let seen_from = [(x, y), (y, 1.0 - x), (1.0 - x, 1.0 - y), (1.0 - y, x)];
        std::array::from_fn(|side| {
            let ((along, distance), [first, last]) = (seen_from[side], self.kinks[side]);
            let fade =
                |corner: usize, away: f32| if self.open_corners[corner % 4] { 1.0 } else { (away / FADE).min(1.0) };
            let kink = (first + (last - first) * along) * fade(side, along) * fade(side + 1, 1.0 - along);
            (kink, (REACH - distance).max(0.0))
        })
    }
}

impl Layout {
    /// A seam keeps its kink, since the slope beyond it is unknown. So does a step of a road at 45°, which a car does
    /// not cross at a right angle.
    #[inline]
    pub fn rounding(&self, cell: Point) -> Rounding {
        let is_road = |cell: Point| self.roads.get(cell) && !self.is_diagonal(cell);
        let Some(heights) = self.heights().filter(|_| is_road(cell)) else { return Rounding::default() };
        let kinks = Side::ALL.map(|side| {
            let ends = [0, 1].map(|end| cell + CORNERS[(side as usize + end) % 4]);
            let kink =
                |at: Point| heights.at(at.step(side)) + heights.at(at.step(side.opposite())) - 2.0 * heights.at(at);
            let kinks = if is_road(cell.step(side)) { ends.map(kink) } else { [0.0; 2] };
            kinks.map(|kink| if kink.abs() > GENTLEST { kink } else { 0.0 })
        });
        if kinks == Rounding::default().kinks {
            return Rounding::default();
        }
        Rounding { kinks, open_corners: CORNERS.map(|at| CORNERS.iter().all(|&back| is_road(cell + at - back))) }
    }
}

//! Loops of single road with no straight street in them, as around a block of one cell with a side road
//! on every face. The hunt sees such a knot as one junction, so it is cut beforehand.

use super::graph::StreetGraph;
use crate::bits::BitGrid;
use crate::grid::{Point, Side};
use crate::union_find::UnionFind;
use crate::views::Regions;

/// The roads without their knots, or `None` if there are none or the roads are double.
///
/// Every knot has a T-junction. Closing it together with the first cell of its stem leaves no diagonal gap.
pub fn untie(roads: &BitGrid, graph: &StreetGraph) -> Option<BitGrid> {
    let cells = &graph.junction_cells;
    let links =
        cells.map_around(|at| at.centre & at.east).count() + cells.map_around(|at| at.centre & at.south).count();
    let mut knots = links + graph.junction_count() - cells.count();
    if knots == 0 || roads.map_around(|at| at.centre & at.east & at.south & at.south_east).any() {
        return None;
    }
    let (mut holes, mut walls) = (Gaps::between(cells), Gaps::between(roads));
    let mut open = roads.clone();
    let tees = roads.map_around(|at| {
        at.centre & (at.west & at.east & (at.north ^ at.south) | at.north & at.south & (at.west ^ at.east))
    });
    // Only where every stem is the one way to somewhere does a knot cost that part of the city.
    for may_cut_off in [false, true] {
        for tee in tees.cells() {
            if knots == 0 {
                break;
            }
            let Some(back) = Side::first_in(!roads.sides(tee)) else { continue };
            let (stem, beside) = (tee.step(back.opposite()), [back.clockwise(), back.clockwise().opposite()]);
            let (behind, [left, right]) = (tee.step(back), beside.map(|side| stem.step(side)));
            if !open.get(tee) || !beside.iter().all(|&side| open.get(tee.step(side))) || holes.joined(behind, left) {
                continue;
            }
            let leads_on = open.get(stem) && open.get(stem.step(back.opposite()));
            let cuts_off =
                walls.joined(behind, left) || walls.joined(behind, right) || leads_on && walls.joined(left, right);
            if may_cut_off || !cuts_off {
                open.set(tee, false);
                open.set(stem, false);
                holes.join(behind, left);
                walls.join(behind, left);
                walls.join(behind, right);
                knots -= 1;
            }
        }
    }
    let pieces = Regions::new(&open);
    let areas = pieces.areas();
    let largest = (0..pieces.count()).max_by_key(|&piece| areas[piece as usize]);
    Some(pieces.select(|piece| Some(piece) == largest))
}

/// What lies between some cells, outside the map too, in groups by eight neighbours. Two different groups
/// have a loop of those cells between them.
struct Gaps {
    regions: Regions,
    groups: UnionFind,
}

impl Gaps {
    const MARGIN: Point = Point::new(1, 1);

    fn between(cells: &BitGrid) -> Self {
        let gaps = cells.cropped(cells.size().rect().grow(1)).inverted();
        let regions = Regions::new(&gaps);
        let mut this = Self { groups: UnionFind::new(regions.count() as usize), regions };
        let falling = gaps.map_around(|at| at.centre & at.south_east & !at.east & !at.south);
        let rising = gaps.map_around(|at| at.centre & at.north_east & !at.east & !at.north);
        for (corners, offset) in [(falling, Point::new(1, 1)), (rising, Point::new(1, -1))] {
            corners.cells().for_each(|cell| this.join(cell - Self::MARGIN, cell - Self::MARGIN + offset));
        }
        this
    }

    fn group(&mut self, cell: Point) -> u32 {
        self.groups.find(self.regions.at(cell + Self::MARGIN).expect("single roads leave these cells free"))
    }

    fn joined(&mut self, a: Point, b: Point) -> bool {
        self.group(a) == self.group(b)
    }

    fn join(&mut self, a: Point, b: Point) {
        let (a, b) = (self.group(a), self.group(b));
        self.groups.join(a, b);
    }
}

//! The cheapest roads from a county's border posts to its town.
//!
//! A road is planned from node to node of a coarse grid, straight or at 45°, and ends at an entrance or an earlier road.
//! Nothing is ever closed to it, only dear, so every post is joined to the town whatever lies between them.

use super::entrances::Entrance;
use super::landscape::{Landscape, Terrain};
use super::lattice::Lattice;
use super::posts::Post;
use crate::grid::cells::single;
use crate::grid::rng::Key;
use crate::grid::{BitGrid, Point, Side, Size};
use crate::layout::terrain::Nature;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Clockwise from north. The even ones are the sides.
const HEADINGS: [Point; 8] = [
    Point::new(0, -1),
    Point::new(1, -1),
    Point::new(1, 0),
    Point::new(1, 1),
    Point::new(0, 1),
    Point::new(-1, 1),
    Point::new(-1, 0),
    Point::new(-1, -1),
];
const DIAGONAL_ARMS: u8 = 0b1010_1010;

/// A move costs its length, 10 or 14, times the toll of the node that it reaches. Tolls vary smoothly from place to
/// place, which makes the roads wind.
const LEAST_TOLL: u32 = 6;
const TOLL_RANGE: u32 = 22;
const TOLL_WAVELENGTH: i32 = 4;
const WOOD_TOLL: u32 = 5;
const ROCK_TOLL: u32 = 60;
const BESIDE_ENTRANCE_TOLL: u32 = 200;
/// The toll that the search expects on the way ahead, and that it counts along a road that is there already.
const EXPECTED_TOLL: u32 = 14;
const PAVED_TOLL: u32 = 10;
/// For a whole move over or beside water, and for each eighth of a turn.
const WATER_COST: u32 = 700;
const TURN_COSTS: [u32; 3] = [0, 30, 300];
/// Any more, and a road would loop over itself to avoid a bend on a bridge.
const WET_BEND_COST: u32 = 350;
/// For meeting a road where it turns to 45°.
const SKEW_JUNCTION_COST: u32 = 400;
const AWKWARD_ENTRANCE_COST: u32 = 20_000;
/// For what a road does only if there is no other way: touching the town, or meeting a road at 45°.
const LAST_RESORT: u32 = 100_000;

#[derive(Clone, Copy, Default)]
struct Node {
    toll: u32,
    /// The headings in which road leaves it.
    arms: u8,
    /// What it costs from here into the town, if it has arms.
    onward: u32,
}

pub struct Router<'a> {
    step: i32,
    winding: f32,
    /// The county's cell of the first node, and the world cell of the county's corner.
    first: Point,
    corner: Point,
    size: Size,
    nodes: Vec<Node>,
    /// The node in the middle of the town.
    middle: Point,
    /// The water and its banks.
    wet: BitGrid,
    /// Those cells, the town and the ways into it.
    closed: BitGrid,
    unused_entrances: Vec<&'a Entrance>,
    /// In cells of the county.
    pub roads: BitGrid,
    pub used_entrances: Vec<&'a Entrance>,
}

/// What a county's roads have to find their way through.
pub struct Obstacles<'a> {
    pub landscape: &'a Landscape,
    pub terrain: &'a Terrain,
    pub water: &'a BitGrid,
    pub built: &'a BitGrid,
}

impl<'a> Router<'a> {
    /// `middle` is a world cell.
    pub fn new(lattice: Lattice, obstacles: &Obstacles, middle: Point, entrances: &'a [Entrance], key: Key) -> Self {
        let (step, rect) = (lattice.step, obstacles.terrain.rect);
        let first = Point::new((-rect.x).rem_euclid(step), (-rect.y).rem_euclid(step));
        let size = Size::new((rect.width - 1 - first.x) / step + 1, (rect.height - 1 - first.y) / step + 1);
        let mut router = Self {
            step,
            winding: 0.0,
            first,
            corner: rect.position(),
            size,
            nodes: Vec::new(),
            middle: Point::ZERO,
            wet: obstacles.water.grown(),
            closed: BitGrid::default(),
            unused_entrances: entrances.iter().collect(),
            roads: BitGrid::new(obstacles.terrain.size()),
            used_entrances: Vec::new(),
        };
        router.middle = router.node_at(middle - rect.position());
        let mut ways_in = BitGrid::new(obstacles.built.size());
        entrances.iter().flat_map(|it| &it.cells).for_each(|&cell| ways_in.set(cell, true));
        let widened = |cells: &BitGrid, by: i32| (0..by).fold(cells.clone(), |cells, _| cells.grown());
        let taken = widened(obstacles.built, step / 2 + 1).or(&ways_in.grown());
        let beside_entrances = widened(&ways_in, step / 2 + 1);
        let node = |node: Point| {
            let cell = router.cell_of(node);
            let of_ground = match obstacles.landscape.obstacle(obstacles.terrain.at(cell)) {
                _ if taken.get(cell) || !size.rect().grow(-1).contains(node) => LAST_RESORT / 10,
                _ if beside_entrances.get(cell) => BESIDE_ENTRANCE_TOLL,
                Nature::Forest => WOOD_TOLL,
                Nature::Rock => ROCK_TOLL,
                Nature::Ground | Nature::Water => 0,
            };
            Node { toll: LEAST_TOLL + swell(node, key) + of_ground, ..Node::default() }
        };
        router.nodes = size.rect().cells().map(node).collect();
        router.closed = taken.or(&router.wet);
        for entrance in entrances {
            let node = router.node_at(entrance.cells[entrance.cells.len() - 1]);
            let onward = router.distance(node) * PAVED_TOLL + u32::from(entrance.is_awkward) * AWKWARD_ENTRANCE_COST;
            router.nodes[size.index(node)] = Node { toll: 0, arms: 1 << heading(entrance.outward.opposite()), onward };
        }
        router
    }

    /// Makes the land dearer in swells a few nodes apart, so that roads wind between the swells.
    pub fn wind(&mut self, winding: f32, key: Key) {
        self.winding = winding;
        for (node, at) in self.nodes.iter_mut().zip(self.size.rect().cells()).filter(|(node, _)| node.arms == 0) {
            let swell = swell(Point::new(at.x * 3 / 2, at.y * 3 / 2), key);
            node.toll += (winding * (swell * swell) as f32 / 3.0) as u32;
        }
    }

    pub fn join(&mut self, post: Post) {
        let inward = heading(post.outward.opposite());
        let start = self.node_at(post.cell - self.corner);
        // From the neighbour's post, of which this county draws its own part.
        self.pave(start - HEADINGS[inward], inward);
        let moves = self.search(start, inward);
        let Some(&(last, heading)) = moves.first() else { return };
        let end = last + HEADINGS[heading];
        let mut onward = self.nodes[self.size.index(end)].onward;
        for (node, heading) in moves {
            onward += length(heading) * PAVED_TOLL;
            self.pave(node, heading);
            self.nodes[self.size.index(node + HEADINGS[heading])].arms |= 1 << ((heading + 4) % 8);
            let node = &mut self.nodes[self.size.index(node)];
            (node.arms, node.onward) = (node.arms | 1 << heading, onward);
        }
        let end = self.cell_of(end);
        for entrance in self.unused_entrances.extract_if(.., |it| it.cells.last() == Some(&end)) {
            entrance.cells.iter().for_each(|&cell| self.roads.set(cell, true));
            self.used_entrances.push(entrance);
        }
    }

    /// Where a winding road bends by 45° in the open, leads it straight from the node before to the node after. So it
    /// also runs at the angles between.
    pub fn cut_corners(&mut self) {
        if self.winding == 0.0 {
            return;
        }
        for node in self.size.rect().grow(-2).cells() {
            let arms = self.nodes[self.size.index(node)].arms;
            let bends = (0..8).step_by(2).flat_map(|level| [3, 5].map(|turn| [level, (level + turn) % 8]));
            let Some(headings) = bends.into_iter().find(|it| arms == 1 << it[0] | 1 << it[1]) else { continue };
            let ends = headings.map(|heading| node + HEADINGS[heading]);
            let is_open = |it: Point| {
                let Node { toll, arms, .. } = self.nodes[self.size.index(it)];
                arms.count_ones() == 2
                    && toll > 0
                    && self.closed.count_in(single(self.cell_of(it)).grow(self.step / 2)) == 0
            };
            if is_open(node) && ends.into_iter().all(is_open) && self.pave_chord(node, headings) {
                // Its ends are no longer what their arms say.
                ends.into_iter().for_each(|end| self.nodes[self.size.index(end)].arms = 0);
            }
        }
    }

    /// Replaces the two moves from a node with a staircase of two cells ahead for each one aside. False, with nothing
    /// changed, if that would touch another road.
    fn pave_chord(&mut self, node: Point, [level, slanted]: [usize; 2]) -> bool {
        let mut roads = self.roads.clone();
        self.cells_of_move(node, level).chain(self.cells_of_move(node, slanted)).for_each(|it| roads.set(it, false));
        let (ahead, start) = (HEADINGS[(level + 4) % 8], self.cell_of(node + HEADINGS[level]));
        let parts = (0..self.step).flat_map(|_| [ahead, HEADINGS[slanted] - ahead, ahead]);
        let chord: Vec<_> = walk(start, parts).collect();
        chord.iter().for_each(|&cell| roads.set(cell, true));
        let is_alone = chord.iter().all(|&cell| roads.sides(cell).count_ones() == 2 && !self.closed.get(cell));
        if is_alone {
            self.roads = roads;
        }
        is_alone
    }

    /// The moves from `start` to a node with arms, the last one first. Each is a node and the heading that leaves it.
    fn search(&self, start: Point, inward: usize) -> Vec<(Point, usize)> {
        // A state is a node and the heading in which it was reached.
        let state = |node: Point, heading: usize| self.size.index(node) * 8 + heading;
        let (mut costs, mut before) = (vec![u32::MAX; self.nodes.len() * 8], vec![0u8; self.nodes.len() * 8]);
        let origin = state(start, inward);
        let mut queue = BinaryHeap::from([Reverse((0, origin as u32, 0))]);
        while let Some(Reverse((_, at, cost))) = queue.pop() {
            let (at, node) = (at as usize, self.size.point(at as usize / 8));
            if cost > costs[at] {
                continue;
            }
            if at != origin && self.nodes[at / 8].arms != 0 {
                let back = |&(node, heading): &(Point, usize)| {
                    let at = state(node, heading);
                    (at != origin).then(|| (node - HEADINGS[heading], usize::from(before[at])))
                };
                let states = std::iter::successors(Some((node, at % 8)), back).filter(|it| state(it.0, it.1) != origin);
                return states.map(|(node, heading)| (node - HEADINGS[heading], heading)).collect();
            }
            // A road leaves its post straight ahead, so that it does not bend on the border.
            for turn in [0, 1, 7, 2, 6].into_iter().take(if at == origin { 1 } else { 5 }) {
                let heading = (at + turn) % 8;
                let next = node + HEADINGS[heading];
                // A right angle between two roads at 45° would be drawn as a knot.
                if !self.size.contains(next) || next == start || (turn % 4 == 2 && heading % 2 == 1) {
                    continue;
                }
                let cost = cost + self.cost_of_move(node, heading, turn.min(8 - turn));
                if cost < costs[state(next, heading)] {
                    (costs[state(next, heading)], before[state(next, heading)]) = (cost, (at % 8) as u8);
                    let Node { arms, onward, .. } = self.nodes[self.size.index(next)];
                    let ahead = if arms == 0 { self.distance(next) * EXPECTED_TOLL } else { onward };
                    queue.push(Reverse((cost + ahead, state(next, heading) as u32, cost)));
                }
            }
        }
        Vec::new()
    }

    fn cost_of_move(&self, from: Point, heading: usize, turn: usize) -> u32 {
        let (offset, cell, is_diagonal) = (HEADINGS[heading], self.cell_of(from), heading % 2 == 1);
        let to = self.nodes[self.size.index(from + offset)];
        let is_wet = |&along: &i32| self.wet.get(cell + Point::new(offset.x * along, offset.y * along));
        let wet = (1..=self.step).filter(is_wet).count() as u32 * WATER_COST / self.step as u32;
        // A bridge is straight, and runs along the grid where it can.
        // A right angle stays as dear as it was beside the higher tolls.
        let right_angle = if turn == 2 { (self.winding * 3.0 * TURN_COSTS[2] as f32) as u32 } else { 0 };
        let bend = TURN_COSTS[turn] + right_angle + if turn > 0 && self.wet.get(cell) { WET_BEND_COST } else { 0 };
        let crosses_a_road = is_diagonal && {
            let beside = from + HEADINGS[(heading + 7) % 8];
            self.nodes[self.size.index(beside)].arms >> ((heading + 2) % 8) & 1 == 1
        };
        let is_flanked = |along: i32| {
            let on_the_way = cell + Point::new(offset.x * along, offset.y * along);
            [2, 6].iter().any(|turn| self.roads.get(on_the_way + HEADINGS[(heading + turn) % 8]))
        };
        let meets_badly = to.arms != 0 && (is_diagonal || (1..self.step).any(is_flanked));
        let meeting = match to.arms {
            _ if crosses_a_road || meets_badly => LAST_RESORT,
            0 => 0,
            _ if self.wet.get(self.cell_of(from + offset)) => 4 * WATER_COST,
            arms if arms & DIAGONAL_ARMS != 0 => SKEW_JUNCTION_COST,
            arms if arms.count_ones() == 1 && arms != 1 << heading => TURN_COSTS[2],
            _ => 0,
        };
        length(heading) * to.toll + (wet << u32::from(is_diagonal)) + bend + meeting
    }

    fn pave(&mut self, from: Point, heading: usize) {
        self.cells_of_move(from, heading).for_each(|cell| self.roads.set(cell, true));
    }

    /// A move at 45° is a staircase, which always steps aside first from its northern end.
    fn cells_of_move(&self, from: Point, heading: usize) -> impl Iterator<Item = Point> + use<> {
        let (from, offset) = match HEADINGS[heading] {
            offset if offset.y < 0 => (from + offset, Point::ZERO - offset),
            offset => (from, offset),
        };
        walk(self.cell_of(from), (0..self.step).flat_map(move |_| [Point::new(offset.x, 0), Point::new(0, offset.y)]))
    }

    /// The length of the shortest way from a node to the middle of the town.
    fn distance(&self, node: Point) -> u32 {
        let (x, y) = (node.x.abs_diff(self.middle.x), node.y.abs_diff(self.middle.y));
        10 * x.max(y) + 4 * x.min(y)
    }

    fn cell_of(&self, node: Point) -> Point {
        self.first + Point::new(node.x * self.step, node.y * self.step)
    }

    fn node_at(&self, cell: Point) -> Point {
        Point::new((cell.x - self.first.x) / self.step, (cell.y - self.first.y) / self.step)
    }
}

/// `start`, and where each of the `parts` leads from there.
fn walk(start: Point, mut parts: impl Iterator<Item = Point>) -> impl Iterator<Item = Point> {
    std::iter::successors(Some(start), move |&cell| Some(cell + parts.next()?))
}

fn heading(side: Side) -> usize {
    2 * side as usize
}

fn length(heading: usize) -> u32 {
    [10, 14][heading % 2]
}

/// From 0 to the range of tolls, and nearly the same at neighbouring nodes.
fn swell(node: Point, key: Key) -> u32 {
    let (tile, period) = (Point::new(node.x / TOLL_WAVELENGTH, node.y / TOLL_WAVELENGTH), TOLL_WAVELENGTH as u32);
    let blend = |[one, other]: [u32; 2], at: i32| one * (period - at as u32 % period) + other * (at as u32 % period);
    let row = |y| blend([0, 1].map(|x| key.at(tile + Point::new(x, y)).below(TOLL_RANGE + 1)), node.x);
    blend([0, 1].map(row), node.y) / (period * period)
}

//! The two paths across a route map, and the spurs to landmarks that they pass by.
//!
//! A path advances lane by lane and may shift sideways on each, so the cheapest one is found in a
//! single sweep. One from west to east and one from north to south cannot but meet.

use super::TerrainSettings;
use super::exits::Exits;
use super::sites::Sites;
use crate::grid::rng::Key;
use crate::grid::{BitGrid, Point, Rect, Side};

/// What a cell costs. Each of the first two outweighs any sum of those below it. No path ever pays
/// `RESERVED`, because the lines between the plots are free.
const RESERVED: i64 = 1 << 46;
const STRAIGHT: i64 = 1 << 32;
const INSIDE_REGION: i64 = 14;
const ON_REGION_BORDER: i64 = 3;
const ON_PATH: i64 = 7;
const IMPASSABLE: i64 = 4;
const BESIDE_MAP_BORDER: i64 = 16;
const BESIDE_PATH: i64 = 30;
const MOST_JITTER: u32 = 5;
const BEND: i64 = 10;
const ENTRANCE: i64 = -400;

/// A path has to bend on the first free lane this far from its last forced bend.
const BEND_SPACING: i32 = 8;

pub fn lay(settings: &TerrainSettings, cells: &[u8], sites: &Sites, exits: Exits, key: Key) -> BitGrid {
    let [north, east, south, west] = exits.map(|(_, cell)| cell);
    let empty = BitGrid::new(settings.size);
    let (mut reserved, mut entrances) = (empty.clone(), empty.clone());
    sites.cores.iter().for_each(|core| reserved.fill(core.rect, true));
    for landmark in &sites.landmarks {
        reserved.fill(landmark.rect, true);
        entrances.set(landmark.plot().entrance(), true);
    }
    // Between exits that face each other one cell stays clear, or the two paths together could still
    // make a straight line. It lies off the crossing lanes, where it closes a single step.
    let off_lane = |axis: usize| sites.lanes[axis][(sites.lanes[axis].len() - 1) / 2] + 1;
    let gaps = [
        (north.x == south.x).then(|| Point::new(north.x, off_lane(1))),
        (west.y == east.y).then(|| Point::new(off_lane(0), west.y)),
    ];
    let mut survey = Survey { settings, cells, sites, key, reserved, entrances, gaps, roads: empty };
    survey.cross(0, west, east);
    survey.cross(1, north, south);
    sites.landmarks.iter().for_each(|landmark| survey.add_spur(landmark.plot().entrance()));
    survey.roads
}

struct Survey<'a> {
    settings: &'a TerrainSettings,
    cells: &'a [u8],
    sites: &'a Sites,
    key: Key,
    reserved: BitGrid,
    entrances: BitGrid,
    gaps: [Option<Point>; 2],
    roads: BitGrid,
}

impl Survey<'_> {
    /// For a cell on a lane, which is never one of the map's outermost.
    fn cost(&self, cell: Point) -> i64 {
        if self.reserved.get(cell) {
            return RESERVED;
        }
        if self.gaps.contains(&Some(cell)) {
            return STRAIGHT;
        }
        if self.roads.get(cell) {
            return ON_PATH;
        }
        let size = self.settings.size;
        let terrain = self.cells[size.index(cell)];
        let on_border = cell.neighbours().iter().any(|&next| self.cells[size.index(next)] != terrain);
        let crowded = self.roads.count_in(Rect::new(cell.x, cell.y, 1, 1).grow(3)) > 0;
        (if on_border { ON_REGION_BORDER } else { INSIDE_REGION })
            + i64::from(self.key.at(cell).below(MOST_JITTER))
            + i64::from(!self.settings.types[usize::from(terrain)].kind.passable) * IMPASSABLE
            + i64::from(!size.rect().grow(-3).contains(cell)) * BESIDE_MAP_BORDER
            + i64::from(crowded) * BESIDE_PATH
    }

    /// Lays the cheapest path that advances along `axis`, 0 for x and 1 for y, between two exits.
    fn cross(&mut self, axis: usize, from: Point, to: Point) {
        let at =
            |along: i32, across: i32| if axis == 0 { Point::new(along, across) } else { Point::new(across, along) };
        let [(start, entry), (end, exit)] =
            [from, to].map(|cell| if axis == 0 { (cell.x, cell.y) } else { (cell.y, cell.x) });
        let (stops, tracks) = (&self.sites.lanes[axis], &self.sites.lanes[1 - axis]);
        let (first_track, last_track) = (tracks[0], tracks[tracks.len() - 1]);
        let spacing = BEND_SPACING.min((stops[stops.len() - 1] - stops[0]) / 2);

        // Where the path may arrive at the current stop, and at what cost.
        let mut arrivals = vec![(entry, 0)];
        let mut origins: Vec<Vec<u16>> = Vec::new();
        let mut last_bend = stops[0];
        for (index, &stop) in stops.iter().enumerate() {
            let costs: Vec<i64> = (first_track..=last_track).map(|across| self.cost(at(stop, across))).collect();
            let next_stop = stops.get(index + 1);
            let must_bend = next_stop.is_some() && stop - last_bend >= spacing && !costs.contains(&RESERVED);
            if must_bend {
                last_bend = stop;
            }
            let departures = shift(&arrivals, &costs, first_track, if must_bend { STRAIGHT } else { 0 });
            origins.push(departures.iter().map(|&(_, origin)| origin as u16).collect());
            let Some(&next_stop) = next_stop else { break };
            let reward = |cell| i64::from(self.entrances.get(cell) && !self.roads.get(cell)) * ENTRANCE;
            let advance = |&track: &i32| {
                let between = (stop + 1..next_stop).map(|along| self.cost(at(along, track)) + reward(at(along, track)));
                let ends = (reward(at(stop, track)) + reward(at(next_stop, track))) / 2;
                (track, departures[(track - first_track) as usize].0.saturating_add(between.sum::<i64>() + ends))
            };
            arrivals = tracks.iter().map(advance).collect();
        }

        let mut corners = vec![at(end, exit)];
        let mut across = exit;
        for (&stop, origins) in stops.iter().zip(&origins).rev() {
            corners.push(at(stop, across));
            across = origins[(across - first_track) as usize].into();
            corners.push(at(stop, across));
        }
        corners.push(at(start, entry));
        for pair in corners.windows(2) {
            let (a, b) = (pair[0], pair[1]);
            self.roads.fill(Rect::new(a.x.min(b.x), a.y.min(b.y), (a.x - b.x).abs() + 1, (a.y - b.y).abs() + 1), true);
        }
    }

    /// Runs along the entrance's lane to a line between plots, and up or down that to a path. The path
    /// from west to east crosses every such line, so one of the ways arrives.
    fn add_spur(&mut self, entrance: Point) {
        let (lines, inland) = (&self.sites.plots.lines[0], self.settings.size.rect().grow(-1));
        let walk = |(outward, onward): (Side, Side)| {
            let (mut cell, mut spur) = (entrance, Vec::new());
            while !self.roads.get(cell) {
                spur.push(inland.contains(cell).then_some(cell)?);
                cell = cell.step(if lines.binary_search(&cell.x).is_ok() { onward } else { outward });
            }
            Some(spur)
        };
        let ways = [Side::West, Side::East].into_iter().flat_map(|side| [(side, Side::North), (side, Side::South)]);
        let cheapest = ways.filter_map(walk).min_by_key(|spur| spur.iter().map(|&cell| self.cost(cell)).sum::<i64>());
        cheapest.into_iter().flatten().for_each(|cell| self.roads.set(cell, true));
    }
}

/// For each cell of a lane, whose first is `first`: the least cost of leaving from it, and where the
/// path then arrived. Leaving where it arrived costs `straight_on` more.
fn shift(arrivals: &[(i32, i64)], costs: &[i64], first: i32, straight_on: i64) -> Vec<(i64, i32)> {
    const UNREACHED: (i64, i32) = (i64::MAX, 0);
    let mut arrived = vec![UNREACHED; costs.len()];
    arrivals.iter().for_each(|&(across, cost)| arrived[(across - first) as usize] = (cost, across));
    let plus = |(cost, origin): (i64, i32), more: i64| (cost.saturating_add(more), origin);
    let mut best: Vec<_> = arrived.iter().zip(costs).map(|(&way, &cost)| plus(way, cost + straight_on)).collect();
    for backwards in [false, true] {
        let mut moving = UNREACHED;
        for step in 0..costs.len() {
            let index = if backwards { costs.len() - 1 - step } else { step };
            moving = plus(moving, costs[index]);
            best[index] = best[index].min(moving);
            moving = moving.min(plus(arrived[index], costs[index] + BEND));
        }
    }
    best
}

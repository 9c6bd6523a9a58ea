//! The shortest ways that join the parts of a network.

use crate::grid::{BitGrid, Point, Rect, Regions, Side, UnionFind};
use std::collections::{HashMap, VecDeque};

/// Adds ways over `allowed` cells to `network`, until each of its parts in `window` has joined the largest or can
/// reach no other. `accepts` sees each way before it is added, and `is_open` each cell before it is tried.
pub fn link(network: &mut BitGrid, allowed: &BitGrid, window: Rect, rules: &mut impl Rules) {
    let parts = Regions::new(network);
    let Some((largest, _)) = (0..).zip(parts.areas()).max_by_key(|&(_, area)| area) else { return };
    let mut members = vec![Vec::new(); parts.count() as usize];
    let near = network.cropped(window);
    for cell in near.cells().map(|cell| cell + window.position()) {
        parts.at(cell).filter(|&part| part != largest).into_iter().for_each(|part| members[part as usize].push(cell));
    }
    let (mut joined, mut laid) = (UnionFind::new(members.len()), HashMap::new());
    for part in 0..parts.count() {
        while joined.find(part) != joined.find(largest) {
            let own = joined.find(part);
            let mut other_at = |cell: Point| {
                let found = parts.at(cell).or_else(|| laid.get(&cell).copied())?;
                Some(joined.find(found)).filter(|&other| other != own)
            };
            let is_open = |cell| allowed.get(cell) && !network.get(cell) && rules.is_open(cell);
            let found = shortest_way(&members[own as usize], is_open, |cell| other_at(cell).is_some());
            let Some(way) = found.filter(|way| rules.accepts(way)) else {
                // Its search need not be repeated for each part that it has taken in.
                members[own as usize].clear();
                break;
            };
            let others: Vec<_> = way.iter().flat_map(|cell| cell.neighbours()).filter_map(&mut other_at).collect();
            let mut all = std::mem::take(&mut members[own as usize]);
            for other in others {
                all.append(&mut members[other as usize]);
                joined.join(own, other);
            }
            for cell in way {
                network.set(cell, true);
                laid.insert(cell, own);
                all.push(cell);
            }
            if joined.find(own) != joined.find(largest) {
                members[joined.find(own) as usize] = all;
            }
        }
    }
}

/// What limits the ways, beyond the cells that are allowed.
pub trait Rules {
    fn is_open(&self, cell: Point) -> bool;
    fn accepts(&mut self, way: &[Point]) -> bool;
}

pub struct AnyWay;

impl Rules for AnyWay {
    fn is_open(&self, _: Point) -> bool {
        true
    }

    fn accepts(&mut self, _: &[Point]) -> bool {
        true
    }
}

/// The fewest open cells that lead from beside one of `starts` to beside a goal.
fn shortest_way(
    starts: &[Point],
    is_open: impl Fn(Point) -> bool,
    mut is_goal: impl FnMut(Point) -> bool,
) -> Option<Vec<Point>> {
    let mut came_from: HashMap<Point, Point> = HashMap::new();
    let mut front: VecDeque<_> = starts.iter().map(|&cell| (cell, Side::North)).collect();
    while let Some((cell, heading)) = front.pop_front() {
        // Trying straight on first gives ways with few bends.
        for side in [heading, heading.clockwise(), heading.clockwise().opposite(), heading.opposite()] {
            let next = cell.step(side);
            if came_from.contains_key(&next) || !is_open(next) {
                continue;
            }
            came_from.insert(next, cell);
            if next.neighbours().into_iter().any(&mut is_goal) {
                let back = |cell: &Point| came_from.get(cell).copied().filter(|it| came_from.contains_key(it));
                return Some(std::iter::successors(Some(next), back).collect());
            }
            front.push_back((next, side));
        }
    }
    None
}

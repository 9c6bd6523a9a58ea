//! Bridges at regular distances. Every straight way over the water is weighed, the narrowest and those on main roads
//! first, and gets a bridge if the way round is too long.

use crate::error::{Error, Result};
use crate::generate::site::Land;
use crate::generate::streets::{Backbone, StreetSettings};
use crate::grid::{BitGrid, MAX_SIDE, Point, Rect, Side, level_runs, upright_runs};
use std::collections::HashSet;

/// The least `bridge_spacing` that is not 0.
pub const LEAST_BRIDGE_SPACING: i64 = 8;

/// Returns `spacing` if it is a usable `bridge_spacing`.
pub fn check_bridge_spacing(spacing: i64) -> Result<i32> {
    if spacing == 0 || (LEAST_BRIDGE_SPACING..=MAX_SIDE.into()).contains(&spacing) {
        return Ok(spacing as i32);
    }
    Err(Error::new(format!(
        "bridge_spacing is {spacing}, but must be from {LEAST_BRIDGE_SPACING} to {MAX_SIDE}, or 0 for as few bridges \
         as connect the city."
    )))
}

pub struct Bridging<'a> {
    pub land: &'a Land,
    /// The land that the city takes. A bridge to any other land would lead nowhere.
    pub city: &'a BitGrid,
    pub roads: &'a BitGrid,
    pub main_roads: &'a BitGrid,
    pub settings: &'a StreetSettings,
}

/// A straight way over the water.
#[derive(Clone, Copy)]
struct Span {
    /// The cells over the water.
    cells: Rect,
    /// East or south.
    heading: Side,
}

impl Span {
    /// The cells of land at its two ends, each with the direction that leads away from the water.
    fn heads(self) -> [(Point, Side); 2] {
        let last = Point::new(self.cells.right() - 1, self.cells.bottom() - 1);
        [(self.cells.position(), self.heading.opposite()), (last, self.heading)]
            .map(|(end, away)| (end.step(away), away))
    }

    /// Whether it follows the `water` and does not cross it: at its middle, the other way is much shorter.
    fn runs_lengthwise(self, water: &BitGrid) -> bool {
        let middle = Point::new(self.cells.x + self.cells.width / 2, self.cells.y + self.cells.height / 2);
        let (length, across) = (self.cells.area(), self.heading.clockwise());
        let reach = |side: Side| {
            let onward = std::iter::successors(Some(middle), move |cell| Some(cell.step(side)));
            onward.take(length).take_while(|&cell| water.get(cell)).count()
        };
        4 * (reach(across) + reach(across.opposite())) < 3 * length
    }

    fn moved(self, side: Side) -> Self {
        let Point { x, y } = self.cells.position().step(side);
        Self { cells: Rect { x, y, ..self.cells }, ..self }
    }
}

impl Bridging<'_> {
    /// Adds bridges about `spacing` apart to those that are `built`, each with the roads that lead up to it.
    pub fn add_to(&self, mut built: BitGrid, spacing: i32) -> BitGrid {
        if spacing == 0 {
            return built;
        }
        let mut ways = Ways::new(self.city.or(&built));
        // Neighbouring spans have nearly the same way round, so one answers for all that begin and end near it.
        let (mut answered, nearness) = (HashSet::new(), (spacing / 6).max(1));
        // Without a coast road, the way by road is longer than the one over land that is measured here.
        let detour = spacing as u32 * if self.settings.backbone == Backbone::Ring { 17 } else { 13 } / 10;
        for span in self.spans(2 * spacing) {
            let [(from, _), (to, _)] = span.heads();
            let place = [from, to].map(|head| (head.x / nearness, head.y / nearness));
            let is_clear = || built.count_in(span.cells.grow(2)) == 0;
            let longest_way = span.cells.area() as u32 + detour;
            if !answered.contains(&place)
                && is_clear()
                && answered.insert(place)
                && !ways.is_within(from, to, longest_way)
            {
                ways.open.fill(span.cells, true);
                self.build(span, &mut built);
            }
        }
        built
    }

    /// The spans of at most `longest` cells with the city at both ends, the best first.
    fn spans(&self, longest: i32) -> Vec<Span> {
        let water = self.city.or(&self.land.reserved).inverted();
        let level = level_runs(&water).map(|cells| Span { cells, heading: Side::East });
        let upright = upright_runs(&water, 1).into_iter().map(|cells| Span { cells, heading: Side::South });
        let is_usable = |span: &Span| {
            span.cells.area() as i32 <= longest
                && span.heads().iter().all(|&(head, _)| self.city.get(head))
                && !span.runs_lengthwise(&water)
        };
        let mut spans: Vec<_> = level.chain(upright).filter(is_usable).collect();
        spans.sort_by_cached_key(|&span| self.cost(span));
        spans
    }

    fn cost(&self, span: Span) -> usize {
        let across = span.heading.clockwise();
        let beside: usize =
            [across, across.opposite()].map(|side| self.city.count_in(span.moved(side).cells)).iter().sum();
        let is_at_edge = !self.roads.size().rect().grow(-4).encloses(span.cells);
        let length = span.cells.area() + 2 + 2 * beside + 12 * usize::from(is_at_edge);
        length * [5, 3, 2][self.main_roads_at(span)]
    }

    /// At how many of its ends a main road leads straight on.
    fn main_roads_at(&self, span: Span) -> usize {
        let leads_on = |&(head, away): &(Point, Side)| {
            let mut onward = std::iter::successors(Some(head), |cell| Some(cell.step(away))).skip(2).take(3);
            onward.all(|cell| self.main_roads.get(cell))
        };
        span.heads().iter().filter(|head| leads_on(head)).count()
    }

    fn build(&self, span: Span, built: &mut BitGrid) {
        let across = span.heading.clockwise();
        let twin = [across, across.opposite()].map(|side| span.moved(side)).into_iter().find(|&twin| {
            let is_free = self.land.reserved.count_in(twin.cells) == 0;
            self.settings.allow_double_roads && is_free && self.main_roads_at(span).min(self.main_roads_at(twin)) > 0
        });
        for lane in [span].into_iter().chain(twin) {
            built.fill(lane.cells, true);
            for (mut cell, away) in lane.heads() {
                // Beside a slanting shore, the second lane has a little further to go.
                for _ in 0..3 {
                    if !self.city.get(cell) && !self.land.reserved.get(cell) {
                        built.set(cell, true);
                        cell = cell.step(away);
                    }
                }
                while self.city.get(cell) {
                    built.set(cell, true);
                    if self.roads.get(cell) || self.roads.sides(cell) != 0 {
                        break;
                    }
                    cell = cell.step(away);
                }
            }
        }
    }
}

/// Walks over land and bridges.
struct Ways {
    open: BitGrid,
    visited: Vec<Point>,
}

impl Ways {
    fn new(open: BitGrid) -> Self {
        Self { open, visited: Vec::new() }
    }

    /// Whether `to` is at most `steps` from `from`. It looks only at cells that could lie on such a way.
    fn is_within(&mut self, from: Point, to: Point, steps: u32) -> bool {
        self.visited.push(from);
        self.open.set(from, false);
        let (mut front, mut left) = (0..1, steps);
        while !front.is_empty() && left > 0 && self.open.get(to) {
            left -= 1;
            for index in front.clone() {
                for next in self.visited[index].neighbours() {
                    if self.open.get(next) && next.manhattan_distance(to) <= left {
                        self.open.set(next, false);
                        self.visited.push(next);
                    }
                }
            }
            front = front.end..self.visited.len();
        }
        let has_arrived = !self.open.get(to);
        self.visited.drain(..).for_each(|cell| self.open.set(cell, true));
        has_arrived
    }
}

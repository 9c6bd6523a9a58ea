//! Where a street crosses a parcel. It continues the streets of the parcels around, or avoids them, as the wanted
//! share of crossroads demands.

use super::parcels::{Parcel, split};
use super::pavement::Pavement;
use crate::grid::rng::Stream;
use crate::grid::{BitGrid, Point, Rect, Side};
use std::ops::RangeInclusive;

pub struct Cutter {
    pub road_width: i32,
    /// The narrowest blocks that it leaves if it must, and the narrowest that it likes to.
    pub least_blocks: RangeInclusive<i32>,
    /// How far beyond a parcel's edge a street of the next parcel can be told from the road between them.
    pub lookout: i32,
    /// For the grid pattern: streets lie a multiple of so many cells from this cell.
    pub lattice: Option<(Point, i32)>,
    pub crossroad_ratio: f32,
    /// How much is left to chance, from 0 to 1. Many crossroads need neighbouring parcels to be divided alike.
    pub whim: f32,
    pub dead_end_ratio: f32,
    pub junctions: Tally,
}

#[derive(Default)]
pub struct Tally {
    all: i32,
    crossroads: i32,
    dead_ends: i32,
}

pub struct Cut {
    /// The street's first column or row.
    pub line: Rect,
    /// East or south.
    pub heading: Side,
    pub parts: [Rect; 2],
    pub least_block: i32,
    pub is_dead_end: bool,
    /// At how many of its ends another street goes on.
    continued: i32,
}

/// The best place for a street in one direction.
#[derive(Clone, Copy)]
struct Place {
    at: i32,
    score: f32,
    continued: [bool; 2],
}

impl Cutter {
    /// The narrowest block that a street would leave of so many cells, if it fits at all.
    fn least_block(&self, across: i32) -> Option<i32> {
        Some(((across - self.road_width) / 2).min(*self.least_blocks.end()))
            .filter(|it| it >= self.least_blocks.start())
    }

    /// How many times larger than others a parcel must be for its turn to come, or `None` if no street fits.
    pub fn reluctance(&self, rect: Rect) -> Option<f32> {
        self.least_block(rect.width.max(rect.height)).map(|block| if block == 1 { 60.0 } else { 1.0 })
    }

    /// `progress` is the share of the streets that is laid. Dead ends come as late as their number allows, so that they
    /// are short.
    pub fn choose(&self, parcel: &Parcel, pavement: &Pavement, progress: f32, stream: &mut Stream) -> Option<Cut> {
        let Tally { all, crossroads, dead_ends } = self.junctions;
        let lacking = self.crossroad_ratio * all as f32 - crossroads as f32;
        let continuing =
            if lacking >= 0.0 { 0.3 + (lacking / 40.0).min(1.0) } else { (0.15 + lacking / 20.0).max(-0.5) };
        let (rect, ideal) = (parcel.rect, 0.5 + 0.28 * self.whim * (stream.unit() - 0.5));
        let least_block = self.least_block(rect.width.max(rect.height))?;
        // Across the longer side, unless the parcel is nearly square and the other way continues a street.
        let lean = rect.width as f32 / (rect.height as f32 * parcel.grain);
        let best = |heading: Side, lean: f32| {
            let place = self.best_place(rect, heading, least_block, [ideal, continuing], &pavement.roads)?;
            Some((heading, Place { score: place.score + 1.5 * lean.min(1.0), ..place }))
        };
        let (first, second) = if lean >= 1.0 { (Side::South, Side::East) } else { (Side::East, Side::South) };
        let (first, second_lean) = (best(first, 1.0), lean.min(1.0 / lean));
        let second =
            if first.is_none() || second_lean > 0.3 + 0.3 * self.whim { best(second, second_lean) } else { None };
        let (heading, place) = first.into_iter().chain(second).max_by(|a, b| a.1.score.total_cmp(&b.1.score))?;

        let is_late = progress > 0.6 - 1.8 * self.dead_end_ratio;
        let wants_dead_end = is_late && (dead_ends as f32) < self.dead_end_ratio * all as f32;
        let (mut area, mut continued, mut is_dead_end) = (rect, place.continued, false);
        if wants_dead_end {
            let first = if continued[0] == continued[1] { stream.below(2) as usize } else { usize::from(continued[0]) };
            let shortened = |open_end| Some((open_end, shortened(rect, heading, place.at, open_end, pavement)?));
            if let Some((open_end, part)) = shortened(first).or_else(|| shortened(1 - first)) {
                (area, continued[open_end], is_dead_end) = (part, false, true);
            }
        }
        let (line, parts) = split(area, heading, place.at, self.road_width);
        let continued = i32::from(continued[0]) + i32::from(continued[1]);
        Some(Cut { line, heading, parts, least_block, is_dead_end, continued })
    }

    /// Near the `ideal` fraction of the way across, and `continuing` better for each street that it continues.
    fn best_place(
        &self,
        rect: Rect,
        heading: Side,
        least: i32,
        [ideal, continuing]: [f32; 2],
        roads: &BitGrid,
    ) -> Option<Place> {
        let turned = |point: Point| if heading == Side::South { point } else { Point::new(point.y, point.x) };
        let (corner, extent) = (turned(rect.position()), turned(Point::new(rect.width, rect.height)));
        let room = extent.x - self.road_width;
        let margin =
            if self.lattice.is_some() { least } else { least.max(room / if self.whim < 0.5 { 12 } else { 5 }) };
        let beyond = [corner.y - self.lookout, corner.y + extent.y - 1 + self.lookout];
        let streets_at = |at: i32| beyond.map(|y| roads.get(turned(Point::new(at, y))));
        let (mut before, mut here) = (streets_at(corner.x + margin - 1), streets_at(corner.x + margin));
        let mut best: Option<Place> = None;
        for at in corner.x + margin..=corner.x + room - margin {
            let after = streets_at(at + 1);
            let continued = [0, 1].map(|end| here[end] && !before[end]);
            // Two streets that miss each other by one cell look like a mistake.
            let misses = [0, 1].map(|end| !continued[end] && (before[end] || after[end]));
            let count = |ends: [bool; 2]| f32::from(u8::from(ends[0]) + u8::from(ends[1]));
            let off = ((at - corner.x) as f32 / room as f32 - ideal).abs();
            let score = continuing * count(continued) - 0.25 * count(misses) - off;
            let is_allowed = self.lattice.is_none_or(|(origin, pitch)| (at - turned(origin).x) % pitch == 0);
            if is_allowed && best.is_none_or(|best| score > best.score) {
                best = Some(Place { at, score, continued });
            }
            (before, here) = (here, after);
        }
        best
    }

    /// Counts the junctions of a street that was laid.
    pub fn count(&mut self, cut: &Cut) {
        self.junctions.all += 2 - cut.continued;
        self.junctions.crossroads += cut.continued;
        self.junctions.dead_ends += i32::from(cut.is_dead_end);
    }
}

/// The part of `rect` that a dead end in the column or row `at` takes, if it has a road to start from and only free
/// cells around it. It stops short of the first side of `rect` if `open_end` is 0, and else of the last.
fn shortened(rect: Rect, heading: Side, at: i32, open_end: usize, pavement: &Pavement) -> Option<Rect> {
    let length = if heading == Side::East { rect.width } else { rect.height };
    let towards_root = if open_end == 0 { heading } else { heading.opposite() };
    let without_end = |area: Rect, by: i32, side: Side| {
        let Point { x, y } = side.opposite().offset();
        area.intersection(Rect { x: area.x + x * by, y: area.y + y * by, ..area })
    };
    let part = without_end(rect, (length / 3).clamp(1, 3), towards_root.opposite());
    let street = split(part, heading, at, 1).0;
    let (root, around) =
        (street.edge(towards_root).position().step(towards_root), without_end(street.grow(1), 1, towards_root));
    (!part.is_empty() && pavement.roads.get(root) && pavement.free.count_in(around) == around.area()).then_some(part)
}

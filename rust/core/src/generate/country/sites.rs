//! Where the town of a county stands. This is all that a world map needs, and it takes a few samples of the terrain.

use super::Purpose;
use super::counties::Country;
use super::lattice::linked_to;
use super::settlement::centre_offset;
use super::town_names::{county_named, name_of};
use crate::grid::rng::Key;
use crate::grid::{Point, Rect};
use crate::layout::terrain::Nature;

/// How many places a town looks at for one with dry land all round.
const CANDIDATES: i64 = 6;

/// In characters, with room for spaces that are typed twice.
const LONGEST_TOWN_NAME: usize = 32;

/// A town of an endless country, in world cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WorldTown {
    pub name: String,
    /// A road cell on dry land, near its middle.
    pub center: Point,
    /// Holds all of its blocks. No two towns' rectangles touch.
    pub rect: Rect,
    /// The index of the design that makes it.
    pub design: usize,
    /// The names of the towns to which it has a road.
    pub neighbours: Vec<String>,
}

/// In world cells.
#[derive(Clone, Copy)]
pub struct TownSite {
    pub design: usize,
    pub rect: Rect,
    /// On the grid of the country roads, so that they run straight on into the avenues of a plan.
    pub middle: Point,
    /// The cell that is certain to be road.
    pub center: Point,
    pub key: Key,
}

impl Country {
    pub(super) fn towns_in(&self, area: Rect) -> Vec<WorldTown> {
        let towns = self.lattice.counties_under(area).map(|county| self.town(county));
        towns.filter(|town| !town.rect.intersection(area).is_empty()).collect()
    }

    pub fn town(&self, county: Point) -> WorldTown {
        let (TownSite { design, rect, center, .. }, names) = (self.site(county), Purpose::Names.key(self.seed));
        let neighbours = linked_to(county, Purpose::Links.key(self.seed)).map(|it| name_of(it, names)).collect();
        // A fixed landmark may have taken the centre's road away.
        let center = self.fixed_plots().find(|it| it.rect.grow(2).contains(center)).map_or(center, |it| it.entrance());
        WorldTown { name: name_of(county, names), center, rect, design, neighbours }
    }

    /// If `text` ends with the name of a town, the rest of it and the nearest county whose town has that name.
    pub fn split_off_town<'a>(&self, text: &'a str, near: Point) -> Option<(&'a str, Point)> {
        let starts = text.char_indices().rev().map(|(at, _)| at).take(LONGEST_TOWN_NAME);
        let found = starts
            .filter_map(|at| Some((&text[..at], county_named(&text[at..], near, Purpose::Names.key(self.seed))?)));
        found.last()
    }

    pub(super) fn site(&self, county: Point) -> TownSite {
        let key = Purpose::Sites.key(self.seed).at(county);
        let design = self.town_odds.pick(key);
        let (size, bounds) = (self.towns[design].size, self.lattice.rect(county));
        let along = |start: i32, side: i32, key: Key| {
            let (spacing, margin) = (self.lattice.spacing, self.lattice.margin());
            // Rivers keep near the borders, so a town keeps near the middle.
            let [before, after] = [side / 2, side - side / 2].map(|half| (margin + half).max(spacing * 9 / 32));
            let mut lines = self.lattice.grid_lines(start + before, start + spacing - after);
            lines.nth(key.below(lines.clone().count() as u32) as usize).unwrap_or(start + before)
        };
        let place = |key: Key| Point::new(along(bounds.x, size.width, key), along(bounds.y, size.height, key.with(0)));
        let mut best = (u32::MAX, Point::ZERO);
        for middle in (0..CANDIDATES).map(|candidate| place(key.with(candidate))) {
            let trouble = self.trouble_at(middle, size.width.min(size.height) / 3);
            best = if trouble < best.0 { (trouble, middle) } else { best };
            if trouble == 0 {
                break;
            }
        }
        let middle = best.1;
        let rect = Rect::new(middle.x - size.width / 2, middle.y - size.height / 2, size.width, size.height);
        TownSite { design, rect, middle, center: middle + centre_offset(&self.towns[design]), key: key.with(-1) }
    }

    /// How much water and rock there is at `middle`, and `reach` cells from it.
    fn trouble_at(&self, middle: Point, reach: i32) -> u32 {
        let samples = [(0, 0, 4), (-reach, 0, 1), (reach, 0, 1), (0, -reach, 1), (0, reach, 1)];
        let is_unfit = |&(x, y, _): &(i32, i32, u32)| {
            let kind = self.landscape.fill(Rect::new(middle.x + x, middle.y + y, 1, 1)).cells[0];
            matches!(self.landscape.obstacle(kind), Nature::Water | Nature::Rock)
        };
        samples.into_iter().filter(is_unfit).map(|(_, _, weight)| weight).sum()
    }
}

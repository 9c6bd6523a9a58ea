//! Where the town of a county stands. This is all that a world map needs, and it takes a few samples of the terrain.

use super::Purpose;
use super::counties::Country;

use super::town_names::name_of;
use crate::grid::rng::Key;
use crate::grid::{Point, Rect};
use crate::layout::terrain::Nature;

/// How many places a town looks at for one with dry land all round.
const CANDIDATES: i64 = 6;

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
        let town = |county: Point| {
            let TownSite { design, rect, center, .. } = self.site(county);
            let name = || name_of(county, Purpose::Names.key(self.seed));
            (!rect.intersection(area).is_empty()).then(|| WorldTown { name: name(), center, rect, design })
        };
        self.lattice.counties_under(area).filter_map(town).collect()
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
        // A plan has a square in its middle, which an avenue leaves to the south.
        let aside = self.towns[design].street_plan.as_ref().map_or(0, |_| 5 + size.width.min(size.height) / 64);
        let rect = Rect::new(middle.x - size.width / 2, middle.y - size.height / 2, size.width, size.height);
        TownSite { design, rect, middle, center: middle + Point::new(0, aside), key: key.with(-1) }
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

//! Least and greatest counts. They hold for each centre, over the buildings whose top left cell is in its territory.

use super::centres::{Centre, distance};
use super::construction::Construction;
use super::lots::Sizing;
use super::vacancies::{Prospects, Vacancies};
use crate::grid::{Point, Rect, Side};
use crate::layout::town::{Obstacle, Shortfall};
use std::borrow::Cow;
use std::cmp::Reverse;

/// How far from the centre a type's first building goes to get its full size, in cells.
const DETOUR_FOR_FULL_SIZE: i32 = 8;
/// How far from the centre a place is looked for before the whole town is surveyed.
const NEAR: i32 = 24;

/// The search for places for one type's required buildings at one centre.
struct Demand {
    kind: u8,
    missing: i64,
    /// The part of the centre's territory that is in this map.
    area: Rect,
    /// The latest test at which any place has failed.
    cause: Obstacle,
}

impl Construction<'_> {
    /// Places the required buildings before any other can take their room, the largest types first.
    pub fn place_least_counts(&mut self) -> Vec<Shortfall> {
        let catalog = self.catalog;
        let mut required: Vec<_> = (0..=u8::MAX).zip(&catalog.kinds).filter(|(_, it)| it.of.min_count > 0).collect();
        required.sort_by_key(|(_, it)| Reverse(it.of.min_size.area()));
        let mut shortfalls = Vec::new();
        for centre in self.zoning.centres.meeting(self.size.rect()) {
            let area = centre.territory.intersection(self.size.rect());
            let mut vacancies = None;
            for &(kind, tables) in &required {
                let anchor = self.zoning.anchor(catalog, tables, centre);
                if !area.contains(anchor) {
                    continue;
                }
                let wanted = tables.of.min_count;
                let mut demand = Demand { kind, missing: wanted, area, cause: Obstacle::NoStreet };
                self.meet(&mut demand, anchor, &mut vacancies);
                if demand.missing > 0 {
                    let placed = (wanted - demand.missing) as u32;
                    shortfalls.push(Shortfall { kind, wanted: wanted as u32, placed, cause: demand.cause });
                }
            }
        }
        // A large chunk has thousands of centres, and the worst of them says enough.
        shortfalls.sort_by_key(|shortfall| (shortfall.kind, shortfall.placed));
        shortfalls.dedup_by_key(|shortfall| shortfall.kind);
        shortfalls
    }

    /// Places what it can of a demand, and leaves the cause in it if some are still missing.
    fn meet(&mut self, demand: &mut Demand, anchor: Point, vacancies: &mut Option<Vacancies>) {
        let (first, drawn) = (self.buildings.len(), Sizing::Drawn([u8::MAX; 2]));
        // Most towns need one building near the centre, which is found sooner than the town is surveyed.
        let has_first = self.place_nearest(demand, anchor, Sizing::Largest, 0..=DETOUR_FOR_FULL_SIZE, None)
            || vacancies.is_none() && self.place_nearest(demand, anchor, drawn, 0..=NEAR, None);
        if demand.missing > 0 {
            let vacancies = vacancies.get_or_insert_with(|| Vacancies::survey(self, demand.area));
            let prospects = vacancies.prospects(self, demand.kind);
            if !has_first {
                self.place_nearest(demand, anchor, drawn, prospects.radii(anchor), Some(&prospects));
            }
            demand.cause = prospects.cause;
            if demand.missing > 0 && prospects.any() {
                self.scatter(demand, anchor, &vacancies.starts, &prospects);
            }
        }
        if let Some(vacancies) = vacancies {
            self.buildings[first..].iter().for_each(|building| vacancies.note_built(building.rect));
        }
    }

    /// Tries the square rings of these `radii` round the anchor, until one building stands.
    fn place_nearest(
        &mut self,
        demand: &mut Demand,
        anchor: Point,
        sizing: Sizing,
        radii: impl IntoIterator<Item = i32>,
        prospects: Option<&Prospects>,
    ) -> bool {
        let mut cells = Vec::new();
        radii.into_iter().any(|radius| {
            let square = Rect::new(anchor.x, anchor.y, 1, 1).grow(radius);
            for edge in Side::ALL.map(|side| square.edge(side).intersection(demand.area)) {
                let mut gather = |part: Rect| cells.extend(part.cells().filter(|&cell| self.is_start(cell)));
                match prospects {
                    Some(prospects) => prospects.parts_of(edge).for_each(gather),
                    None => gather(edge),
                }
            }
            cells.sort_by_key(|&cell| distance(cell, anchor).to_bits());
            cells.drain(..).any(|cell| self.place(demand, cell, sizing))
        })
    }

    /// The others are spread over the town, or packed at their least size if they need much of it.
    fn scatter(&mut self, demand: &mut Demand, anchor: Point, starts: &[Point], prospects: &Prospects) {
        let largest = self.catalog.kinds[usize::from(demand.kind)].of.max_size;
        let is_crowded = demand.missing * largest.area() as i64 * 2 > prospects.suitable_starts as i64;
        let mut stream = self.key_at(anchor).with(demand.kind.into()).stream();
        let mut cells = Cow::Borrowed(starts);
        if !is_crowded {
            stream.shuffle(cells.to_mut());
        }
        for stretched in [false, true].into_iter().take(1 + usize::from(self.occupancy.has_fixed_lots())) {
            for &cell in cells.iter() {
                let fractions = if is_crowded { [0; 2] } else { [0; 2].map(|_| stream.below(256) as u8) };
                let sizing = if stretched { Sizing::Stretched } else { Sizing::Drawn(fractions) };
                if prospects.covers(cell) && self.place(demand, cell, sizing) && demand.missing == 0 {
                    return;
                }
            }
        }
    }

    /// Tries one spot, and notes the obstacle if it fails.
    fn place(&mut self, demand: &mut Demand, cell: Point, sizing: Sizing) -> bool {
        let (kind, key) = (demand.kind, self.key_at(cell));
        let tables = &self.catalog.kinds[usize::from(kind)];
        let lot = if !tables.districts[self.district_at(cell)] {
            Err(Obstacle::District)
        } else if self.styles.as_ref().is_some_and(|styles| !styles.can_claim(cell, kind)) {
            Err(Obstacle::Cluster)
        } else if !self.occupancy.is_free(cell) {
            Err(Obstacle::Room)
        } else {
            self.occupancy.lot(self.spot_at(cell), tables, sizing)
        };
        match lot {
            Ok(lot) if demand.area.contains(lot.rect.position()) => {
                self.styles.iter_mut().for_each(|styles| styles.claim(cell, kind));
                self.raise(kind, lot, key);
                demand.missing -= 1;
                true
            }
            failed => {
                demand.cause = demand.cause.max(failed.err().unwrap_or(Obstacle::Room));
                false
            }
        }
    }

    /// Fills the town by weight, and then replaces a random surplus. Counting while filling would
    /// gather a limited type in the first rows.
    pub fn fill_within_greatest_counts(&mut self) {
        let (types, required) = (&self.catalog.settings.types, self.buildings.len());
        self.fill(|of| of.max_count != of.min_count);
        if types.iter().all(|of| of.max_count <= of.min_count) {
            return;
        }
        let mut limited = Vec::new();
        for (index, building) in self.buildings.iter().enumerate().skip(required) {
            if types[usize::from(building.kind)].max_count >= 0 {
                let corner = building.rect.position();
                let centre = self.zoning.centres.of(corner).cell;
                limited.push(((building.kind, centre.x, centre.y), self.key_at(corner).with(-2).bits(), index));
            }
        }
        limited.sort_unstable();
        let mut is_surplus = vec![false; self.buildings.len()];
        for group in limited.chunk_by(|one, other| one.0 == other.0) {
            let (kind, x, y) = group[0].0;
            let of = &types[usize::from(kind)];
            let allowed = self.share_of(of.max_count - of.min_count, self.zoning.centres.of(Point::new(x, y)), kind);
            for &(_, _, index) in group.iter().skip(allowed) {
                is_surplus[index] = true;
                self.occupancy.mark(self.buildings[index].rect, None);
            }
        }
        let mut is_surplus = is_surplus.into_iter();
        self.buildings.retain(|_| is_surplus.next() == Some(false));
        self.fill(|of| of.max_count < 0);
    }

    /// This map's part of a centre's `count`, by area. The parts of all chunks add up to `count` exactly.
    fn share_of(&self, count: i64, centre: Centre, kind: u8) -> usize {
        let (whole, part) = (centre.territory, centre.territory.intersection(self.size.rect()));
        let before = i64::from((part.y - whole.y) * whole.width + (part.x - whole.x) * part.height);
        let phase = i64::from(self.key_at(centre.cell).with(kind.into()).below(whole.area() as u32));
        let up_to = |cells: i64| (cells * count + phase) / whole.area() as i64;
        (up_to(before + part.area() as i64) - up_to(before)) as usize
    }
}

//! Lines the streets with buildings, main streets first, so that they get the corners and the deep lots.

use super::BuildingType;
use super::catalog::{Catalog, Odds};
use super::districts::Zoning;
use super::lots::{Lot, Occupancy, Room, Sizing, Spot};
use super::styles::ClusterStyles;
use super::surroundings::{FRAME, Surroundings};
use crate::grid::rng::{Key, Stage};
use crate::grid::{BitGrid, Point, Rect, Size, set_bits};
use crate::layout::maze::WallKind;
use crate::layout::town::Building;

/// With more types than this to choose from, measuring a spot once is quicker than trying each type on it.
const FEW_TYPES: usize = 12;

/// A town whose buildings are going up.
pub(super) struct Construction<'a> {
    pub catalog: &'a Catalog<'a>,
    pub zoning: &'a Zoning,
    pub size: Size,
    pub occupancy: Occupancy,
    pub styles: Option<ClusterStyles>,
    pub buildings: Vec<Building>,
    /// The streets that a maze has removed in order to have them built over.
    built_over: BitGrid,
    origin: Point,
    key: Key,
}

/// What one district builds along one class of street.
struct Programme {
    /// In 65536ths.
    density: u32,
    odds: Odds,
}

impl<'a> Construction<'a> {
    pub fn new(catalog: &'a Catalog, around: &Surroundings, zoning: &'a Zoning, footprints: Option<&[Rect]>) -> Self {
        let layers = around.layers;
        let key = Key::new(layers.seed, Stage::Buildings);
        let mut occupancy = Occupancy::new(around, footprints);
        if !catalog.settings.fill_inner_cells {
            occupancy.starts[2] = BitGrid::new(around.land.size());
        }
        let styles = catalog.settings.uniform_clusters.then(|| ClusterStyles::new(catalog, around, key.with(0)));
        let mut built_over = BitGrid::new(layers.size());
        for wall in layers.maze.iter().flat_map(|maze| &maze.walls).filter(|wall| wall.kind == WallKind::BuiltOver) {
            built_over.fill(wall.street.rect, true);
        }
        let buildings = Vec::with_capacity(occupancy.starts.iter().map(BitGrid::count).sum::<usize>() * 5 / 8);
        Self {
            catalog,
            zoning,
            size: layers.size(),
            occupancy,
            styles,
            buildings,
            built_over,
            origin: layers.origin,
            key: key.with(1),
        }
    }

    /// The buildings, and the cells that they leave open.
    pub fn finish(mut self) -> (Vec<Building>, BitGrid) {
        self.buildings.shrink_to_fit();
        (self.buildings, self.occupancy.unbuilt())
    }

    #[inline]
    pub fn key_at(&self, cell: Point) -> Key {
        self.key.at(cell + self.origin)
    }

    /// The spot at a cell, facing the street that filling the town would choose.
    pub fn spot_at(&self, cell: Point) -> Spot {
        self.occupancy.spot(cell, (self.key_at(cell).bits() >> 48) as usize)
    }

    pub fn is_start(&self, cell: Point) -> bool {
        self.occupancy.starts.iter().any(|starts| starts.get(cell + FRAME))
    }

    #[inline]
    pub fn district_at(&self, cell: Point) -> usize {
        self.zoning.cells[self.size.index(cell)].into()
    }

    /// Offers every free spot to the types that `takes_part` accepts.
    pub fn fill(&mut self, takes_part: impl Fn(&BuildingType) -> bool) {
        let settings = self.catalog.settings;
        let taking_part: Vec<_> = settings.types.iter().map(&takes_part).collect();
        for (class, lean) in [1.0, -1.0, -1.0].into_iter().enumerate() {
            let weigh = |of: &BuildingType| {
                if takes_part(of) { f64::from(of.weight) * f64::from(1.0 + lean * of.main_street_bias) } else { 0.0 }
            };
            let programme = |district: usize| Programme {
                density: (settings.density * settings.districts[district].density * 65536.0) as u32,
                odds: self.catalog.odds_in(district, weigh),
            };
            let programmes: Vec<_> = (0..settings.districts.len()).map(programme).collect();
            let starts = std::mem::take(&mut self.occupancy.starts[class]);
            for y in 0..starts.size().height {
                for (&word, left) in starts.row(y).iter().zip((0..).step_by(64)) {
                    for cell in set_bits(word).map(|bit| Point::new(left + bit, y) - FRAME) {
                        if self.occupancy.is_free(cell) {
                            self.offer(cell, &programmes, &taking_part);
                        }
                    }
                }
            }
            self.occupancy.starts[class] = starts;
        }
    }

    #[inline(always)]
    fn offer(&mut self, cell: Point, programmes: &[Programme], taking_part: &[bool]) {
        let (district, key) = (self.district_at(cell), self.key_at(cell));
        let (programme, bits) = (&programmes[district], key.bits());
        if u32::from(bits as u16) >= programme.density && !(programme.density > 0 && self.built_over.get(cell)) {
            return;
        }
        let spot = self.occupancy.spot(cell, (bits >> 48) as usize);
        let sizing = Sizing::Drawn([(bits >> 32) as u8, (bits >> 40) as u8]);
        let choice = match &self.styles {
            Some(styles) => styles.kind(cell, district).filter(|&kind| taking_part[usize::from(kind)]),
            None => programme.odds.pick((bits >> 16) as u16),
        };
        let Some(kind) = choice else { return };
        let placed =
            self.fit(spot, kind, sizing).or_else(|| self.second_choice(spot, kind, sizing, &programme.odds, key));
        if let Some((kind, lot)) = placed {
            self.raise(kind, lot, key);
        }
    }

    #[inline(always)]
    fn fit(&self, spot: Spot, kind: u8, sizing: Sizing) -> Option<(u8, Lot)> {
        self.occupancy.lot(spot, &self.catalog.kinds[usize::from(kind)], sizing).ok().map(|lot| (kind, lot))
    }

    /// Picks by weight among the types that do fit.
    #[inline(never)]
    fn second_choice(&self, spot: Spot, first: u8, sizing: Sizing, odds: &Odds, key: Key) -> Option<(u8, Lot)> {
        let pick = |sizing| {
            if self.styles.is_some() {
                return self.fit(spot, first, sizing);
            }
            let (mut total, mut chosen) = (0, None);
            let mut consider = |(kind, share): (u8, u32)| {
                let Some(fitting) = self.fit(spot, kind, sizing) else { return };
                total += share;
                if key.with(kind.into()).below(total) < share {
                    chosen = Some(fitting);
                }
            };
            if odds.len() <= FEW_TYPES {
                odds.shares().for_each(&mut consider);
            } else {
                let mut room = Room::default();
                self.occupancy.measure(spot, self.catalog.most_needed, &mut room);
                self.catalog
                    .kinds_within(&room)
                    .filter_map(|kind| Some((kind, odds.share_of(kind)?)))
                    .for_each(consider);
            }
            chosen
        };
        pick(sizing).or_else(|| self.occupancy.has_fixed_lots().then(|| pick(Sizing::Stretched))?)
    }

    /// Puts up a building, with floors, a roof and a style drawn from `key`.
    #[inline(always)]
    pub fn raise(&mut self, kind: u8, Lot { rect, door, facing }: Lot, key: Key) {
        let tables = &self.catalog.kinds[usize::from(kind)];
        let own = key.with(-1).bits();
        let looks = self.styles.as_ref().map_or(own, |styles| styles.key(door).bits());
        let falloff = self.catalog.settings.height_falloff;
        let nearness = (1.0 - self.zoning.centres.remoteness(door)) * f32::from(u16::MAX);
        let height = f32::from(own as u16) * (1.0 - falloff) + nearness * falloff;
        self.occupancy.mark(rect, Some(kind));
        self.buildings.push(Building {
            rect,
            door,
            facing,
            kind,
            floors: tables.floors.pick(height as u16).unwrap_or(0) + 1,
            roof: tables.roofs.pick((looks >> 16) as u16).unwrap_or(0).checked_sub(1),
            district: self.district_at(door) as u8,
            style: (looks >> 32) as u8,
        });
    }
}

//! The landmarks of the country itself, which stand by the roads between the towns.

use super::Purpose;
use super::counties::Country;
use super::landscape::{Terrain, seen_from};
use super::sites::TownSite;
use crate::error::{Error, Result};
use crate::generate::landmarks::{LandmarkPlacement, LandmarkType, Placed, Placing, make_room, pack, room_in};
use crate::generate::town::Seams;
use crate::grid::{BitGrid, Point, Rect, Size, cells};
use crate::layout::landmarks::{Landmark, Plot};
use crate::layout::terrain::Nature;

const FIX: &str = "raise town_spacing";

impl Country {
    /// The world's landmarks as one county sees them. A fixed one of another county has the count 0.
    fn wayside_types(&self, county: Rect) -> Vec<LandmarkType> {
        let seen = |of: &LandmarkType| match of.fixed_cell() {
            Some(cell) if county.contains(cell) => {
                LandmarkType { placement: LandmarkPlacement::Fixed(cell - county.position()), ..of.clone() }
            }
            Some(_) => LandmarkType { count: 0, ..of.clone() },
            None => of.clone(),
        };
        self.settings.landmarks.iter().map(seen).collect()
    }

    /// In world cells.
    pub(super) fn fixed_plots(&self) -> impl Iterator<Item = Plot> {
        let present = self.settings.landmarks.iter().filter(|of| of.count > 0);
        present.filter_map(|of| of.plots_at(of.fixed_cell()?).next())
    }

    /// Fails unless each fixed landmark lies inside one county, and the others fit beside any town.
    pub(super) fn check_wayside(&self) -> Result<()> {
        for plot in self.fixed_plots() {
            for county in
                self.lattice.counties_under(cells::single(plot.rect.position())).map(|it| self.lattice.rect(it))
            {
                let mut types = self.wayside_types(county);
                types.iter_mut().filter(|of| of.fixed_cell().is_none()).for_each(|of| of.count = 0);
                let Rect { x, y, width, height } = county;
                let place = format!("the land of one town, which here is {width}×{height} cells from ({x}, {y}),");
                pack(&types, 1, &room_in(&BitGrid::filled(Size::new(width, height))), &place, FIX)?;
            }
        }
        self.pack_wayside().map(drop)
    }

    /// The plots of a tight packing in a strip along a county's western or northern border, the strip's width, and
    /// whether it is the western one. Every county has room for such a strip on that side or the opposite one.
    fn pack_wayside(&self) -> Result<(Vec<Placed>, i32, bool)> {
        let spacing = self.lattice.spacing;
        let beside_town =
            self.towns.iter().map(|it| (spacing - it.size.width.max(it.size.height)) / 2).min().unwrap_or(0);
        // The streets of a plain town can make room too, as long as its middle is spared.
        let width =
            if self.towns.iter().any(|town| town.has_plots()) { beside_town } else { beside_town.max(spacing / 4) };
        let mut types = self.settings.landmarks.clone();
        types.iter_mut().filter(|of| of.fixed_cell().is_some()).for_each(|of| of.count = 0);
        let attempt = |size: Size, is_upright: bool| {
            pack(&types, 1, &room_in(&BitGrid::filled(size)), "the land beside a town", FIX)
                .map(|it| (it, width, is_upright))
        };
        attempt(Size::new(width, spacing), true).or_else(|_: Error| attempt(Size::new(spacing, width), false))
    }
}

/// A county whose roads are laid. Its grids count from its corner.
pub struct Wayside<'a> {
    pub country: &'a Country,
    pub site: &'a TownSite,
    pub terrain: &'a Terrain,
    /// The cells of the town.
    pub built: &'a BitGrid,
    /// Its landmarks and its wall.
    pub kept: &'a BitGrid,
}

impl Wayside<'_> {
    /// Adds the world's landmarks to the town's, and leads the roads round all. Returns the passable cells of the new.
    pub fn add_landmarks(&self, roads: &mut BitGrid, landmarks: &mut Vec<Landmark>) -> BitGrid {
        let (Self { country, site, terrain, .. }, county, size) = (self, self.terrain.rect, self.terrain.size());
        let (types, water) = (country.wayside_types(county), country.landscape.select(terrain, Nature::Water));
        let (centre, town) = (site.center - county.position(), seen_from(county.position(), site.rect));
        let spared = cells::covered(size, [cells::single(centre)]).or(self.kept).inverted();
        let open = spared.without(self.built).without(&water).without(&country.landscape.select(terrain, Nature::Rock));
        let (room, streets) = (room_in(&open), roads.without(&water).without(self.built));
        let seams = Seams { origin: county.position(), period: country.settings.chunk_size };
        let placing = Placing {
            types: &types,
            rooms: &[room.clone(), room_in(&spared.without(self.built)), room_in(&spared)],
            roads: &roads.without(&water),
            lots: &room.without(roads),
            main_roads: roads,
            aims: &streets.and(&room),
            water: &water,
            centres: &[centre],
            square: None,
            is_cut: &|rect| seams.cut(rect),
            key: Purpose::Landmarks.key(country.seed).at(county.position()),
        };
        let mut placed = placing.run().unwrap_or_else(|| self.packed(&types, town));
        placed.sort_by_key(|&(kind, _)| kind);
        let first_new = landmarks.len();
        landmarks.extend(placed.iter().map(|&(kind, plot)| types[kind].on(plot, size)));
        let border = cells::covered(size, [size.rect().grow(-2)]).inverted();
        let closed = cells::covered(size, landmarks.iter().map(|it| it.rect)).or(&border);
        for (index, landmark) in landmarks.iter().enumerate() {
            if index >= first_new || roads.count_in(landmark.rect) > 0 {
                make_room(roads, landmark.plot(), &closed, false);
            }
        }
        cells::covered(size, placed.iter().filter(|&&(kind, _)| types[kind].passable).map(|(_, plot)| plot.rect))
    }

    /// The tight packing, on the side where the `town` leaves more room.
    fn packed(&self, types: &[LandmarkType], town: Rect) -> Vec<Placed> {
        let (spacing, (placed, width, is_upright)) =
            (self.country.lattice.spacing, self.country.pack_wayside().unwrap_or_default());
        let shift = match is_upright {
            true if town.x < spacing - town.right() => Point::new(spacing - width, 0),
            false if town.y < spacing - town.bottom() => Point::new(0, spacing - width),
            _ => Point::ZERO,
        };
        let present = types.iter().enumerate().filter(|(_, of)| of.count > 0);
        let fixed = present.filter_map(|(kind, of)| Some((kind, of.plots_at(of.fixed_cell()?).next()?)));
        fixed.chain(placed.into_iter().map(|(kind, plot)| (kind, plot.moved(shift)))).collect()
    }
}

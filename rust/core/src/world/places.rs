//! Towns, buildings, addresses and landmarks anywhere in a world.

use super::chunks::World;
use super::roads::check_cell;
use crate::error::{Error, Result};
use crate::generate::country::WorldTown;
use crate::grid::{Point, Rect, cells};
use crate::layout::Layout;
use crate::layout::landmarks::Landmark;
use crate::layout::town::Building;
use crate::query::roads::house_places;
use std::sync::Arc;

/// The widest and highest area that a question may cover in an endless world.
pub const WIDEST_AREA: i32 = 8192;

/// In an endless city, an address is looked for on the streets up to this many cells from where it is asked.
const ADDRESS_REACH: i32 = 512;

/// A building, and the layout that it stands in.
pub struct Premises {
    pub layout: Arc<Layout>,
    index: usize,
    town: Option<String>,
}

impl Premises {
    pub fn building(&self) -> &Building {
        &self.layout.town.as_ref().map_or(&[][..], |town| &town.buildings)[self.index]
    }

    /// In a country it ends with the name of the town.
    pub fn address(&self) -> String {
        let parts = self.layout.directory().address(self.index).into_iter().chain(self.town.clone());
        parts.collect::<Vec<_>>().join(", ")
    }
}

impl World {
    /// The towns of a country that have their centre in `area`.
    pub fn towns_centred_in(&self, area: Rect) -> Result<Vec<WorldTown>> {
        let towns = self.as_endless().and_then(|it| Some(it.design.country()?.towns_in(it.seed, area))).transpose()?;
        Ok(towns.into_iter().flatten().filter(|town| area.contains(town.center)).collect())
    }

    /// The town of a country whose rectangle holds a cell.
    pub fn town_at(&self, cell: Point) -> Result<Option<WorldTown>> {
        Ok(self.town_of_county(cell)?.filter(|town| town.rect.contains(cell)))
    }

    /// The town to which the country roads round a cell lead.
    pub fn town_of_county(&self, cell: Point) -> Result<Option<WorldTown>> {
        check_cell("cell", cell)?;
        Ok(self.country()?.map(|country| country.town(country.county_at(cell))))
    }

    pub fn building_at(&self, cell: Point) -> Result<Option<Premises>> {
        check_cell("cell", cell)?;
        let layout = self.layout_at(cell)?;
        let Some(index) = layout.town.as_ref().and_then(|town| town.building_at(layout.local(cell)?)) else {
            return Ok(None);
        };
        Ok(Some(Premises { layout, index, town: self.town_of_county(cell)?.map(|town| town.name) }))
    }

    pub fn find_building(&self, id: i64) -> Option<Premises> {
        self.building_at(Building::corner_of(id)).ok()?.filter(|it| it.building().id(it.layout.origin) == id)
    }

    /// Of the buildings with this address, the one nearest to `near`. Without a town, it is looked for in `near`'s.
    pub fn find_address(&self, text: &str, near: Point) -> Result<Option<Premises>> {
        check_cell("near", near)?;
        let Some(endless) = self.as_endless() else { return self.first_with_address(text, [Point::ZERO], |_| true) };
        let Some(country) = self.country()? else {
            let around = cells::single(near).grow(ADDRESS_REACH);
            let columns = house_places(text, near.x).into_iter().map(|x| Rect { x, width: 1, ..around });
            let rows = house_places(text, near.y).into_iter().map(|y| Rect { y, height: 1, ..around });
            let mut chunks: Vec<_> = columns.chain(rows).flat_map(|line| endless.chunks_under(line)).collect();
            chunks.sort_by_key(|it| (it.squared_distance(self.coords_of(near)), it.y, it.x));
            return self.first_with_address(text, chunks, |_| true);
        };
        let own = country.county_at(near);
        for (address, county) in country.split_off_town(text, own).into_iter().chain([(text, own)]) {
            let chunks = endless.chunks_under(country.town(county).rect);
            let others = endless.chunks_under(country.lattice.rect(county)).filter(|&it| !endless.is_as_generated(it));
            if let Some(found) =
                self.first_with_address(address, chunks.chain(others), |door| country.county_at(door) == county)?
            {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn first_with_address(
        &self,
        text: &str,
        chunks: impl IntoIterator<Item = Point>,
        accepts: impl Fn(Point) -> bool,
    ) -> Result<Option<Premises>> {
        for layout in chunks.into_iter().filter_map(|coords| self.chunk(coords).ok()) {
            if let Some(door) =
                layout.directory().find_address(text).map(|door| door + layout.origin).filter(|&it| accepts(it))
            {
                return self.building_at(door);
            }
        }
        Ok(None)
    }

    /// The landmarks that have a cell in `area`, each once, with the world cell from which its cells count.
    pub fn landmarks_in(&self, area: Rect) -> Result<Vec<(Landmark, Point)>> {
        self.check_area(area)?;
        let mut found = Vec::new();
        let mut gather = |layout: &Layout| {
            for landmark in layout.landmarks() {
                let first = cells::moved(landmark.plot().rect, layout.origin).intersection(area);
                found.extend(
                    (!first.is_empty() && layout.local(first.position()).is_some())
                        .then(|| (landmark.clone(), layout.origin)),
                );
            }
        };
        match self {
            Self::Finite(layout) => gather(layout),
            Self::Endless(endless) => {
                for coords in endless
                    .chunks_under(area)
                    .filter(|&it| endless.design.has_landmarks() || !endless.is_as_generated(it))
                {
                    gather(&*endless.sketch(coords)?);
                }
            }
        }
        Ok(found)
    }

    pub(super) fn check_area(&self, area: Rect) -> Result<()> {
        let Rect { width, height, .. } = area.checked("area")?;
        if self.as_endless().is_some() && width.max(height) > WIDEST_AREA {
            return Err(Error::new(format!(
                "area is {width}×{height} cells, but a side may have at most {WIDEST_AREA}. Ask for it in parts."
            )));
        }
        check_cell("area.position", area.position())
    }
}

//! Roads and routes anywhere in a world. They are read from sketches, for which no building has to be made.

use super::chunks::{Endless, World};
use crate::error::{Error, Result};
use crate::generate::country::Country;
use crate::grid::{BitGrid, Point, Position, Rect, WORLD_LIMIT, cells};
use crate::layout::Layout;
use crate::query::nearest_cell;
use crate::query::roads::{Atlas, StreetKey};
use std::sync::Arc;

/// The ends of a route in an endless world are at most this many cells apart, along either axis.
pub const LONGEST_ROUTE: u32 = 16_384;

/// How far from the middle of a road a place is taken to be, towards the cell that was asked for.
const KERBSIDE: f32 = 0.3;

/// Where a search may go.
enum Corridor {
    Anywhere,
    /// The chunks up to so many cells from the straight line between the ends.
    Line([Point; 2], i64),
    Counties(Arc<Country>, Vec<Point>),
}

impl World {
    /// The open road cell that is nearest as the crow flies. `None` if there is none, or none near in an endless world.
    pub fn nearest_road(&self, cell: Point) -> Result<Option<Point>> {
        check_cell("cell", cell)?;
        let endless = match self {
            Self::Finite(layout) => return Ok(layout.nearest_road(cell - layout.origin).map(|it| it + layout.origin)),
            Self::Endless(endless) => endless,
        };
        let size = endless.design.size();
        let furthest = endless.design.country().map_or(size.width.max(size.height), |country| country.town_spacing);
        for reach in std::iter::successors(Some(1), |reach| Some(4 * reach)).take_while(|&reach| reach < 8 * furthest) {
            let window = cells::single(cell).grow(reach.min(2 * furthest));
            let found = nearest_cell(&endless.open_roads_in(window)?, cell - window.position())
                .map(|it| it + window.position());
            if let Some(road) = found.filter(|road| road.squared_distance(cell) <= (reach as u64).pow(2)) {
                return Ok(Some(road));
            }
        }
        Ok(None)
    }

    /// The points of a drive from the street of one cell to that of another, counted from `from`. Empty if no road
    /// leads there. Fails if they are too far apart.
    pub fn find_route(&self, from: Point, to: Point, left_hand: bool) -> Result<Vec<Position>> {
        self.check_ends(from, to)?;
        let (Some(start), Some(goal)) = (self.kerbside(from)?, self.kerbside(to)?) else { return Ok(Vec::new()) };
        let route = self.search(start.0, goal.0, left_hand, |atlas, first| {
            let from_corner = start.1 + (start.0 - first.origin).into();
            Some(atlas.find_route(from_corner, goal, from)).filter(|route| !route.is_empty())
        });
        Ok(route?.unwrap_or_default())
    }

    /// The street lanes of a drive from a place `share` along the lane `from`, and where on the last it ends.
    pub(crate) fn find_streets(
        &self,
        from: StreetKey,
        share: f32,
        to: Point,
        left_hand: bool,
    ) -> Option<(Vec<StreetKey>, Position)> {
        let goal = self.check_ends(from.cell, to).and_then(|()| self.kerbside(to)).ok()??;
        let find = |atlas: &mut Atlas, first: &Layout| {
            atlas.find_streets(first.road_network(left_hand).find_street(from)?, share, goal)
        };
        self.search(from.cell, goal.0, left_hand, find).ok()?
    }

    pub(crate) fn check_ends(&self, from: Point, to: Point) -> Result<()> {
        check_cell("from", from).and(check_cell("to", to))?;
        let apart = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y));
        if self.as_endless().is_some() && apart > LONGEST_ROUTE {
            return Err(Error::new(format!(
                "from and to are {apart} cells apart, but a route may span at most {LONGEST_ROUTE}. Ask for it in parts."
            )));
        }
        Ok(())
    }

    /// The road cell that serves a cell, and a place on that road, counted from the road cell.
    pub(crate) fn kerbside(&self, cell: Point) -> Result<Option<(Point, Position)>> {
        let Some(mut road) = self.nearest_road(cell)? else { return Ok(None) };
        let is_at_corner = |endless: &Endless| {
            endless
                .open_roads_in(cells::single(cell).grow(1))
                .is_ok_and(|near| near.sides(Point::new(1, 1)).count_ones() > 1)
        };
        // Only the building knows which of two streets its door faces.
        if road.manhattan_distance(cell) == 1 && self.as_endless().is_none_or(is_at_corner) {
            let layout = self.layout_at(cell)?;
            let door = layout.building_on(cell - layout.origin).filter(|it| it.door + layout.origin == cell);
            road = door.and_then(|it| it.facing).map_or(road, |side| cell.step(side));
        }
        let aside =
            if road == cell { Position::default() } else { Position::from(cell - road).normalized() * KERBSIDE };
        Ok(Some((road, Position::middle_of(Point::ZERO) + aside)))
    }

    /// Searches the narrow corridor first. Only edits can close that, and then it looks round them.
    fn search<T>(
        &self,
        from: Point,
        to: Point,
        left_hand: bool,
        find: impl Fn(&mut Atlas, &Layout) -> Option<T>,
    ) -> Result<Option<T>> {
        for corridor in self.corridors(from, to)? {
            let mut load = |cell: Point| self.chunk_in(&corridor, cell).ok().flatten();
            let Some(first) = load(from) else { continue };
            if let Some(found) = find(&mut Atlas::new(first.road_network(left_hand), &mut load), &first) {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn corridors(&self, from: Point, to: Point) -> Result<Vec<Corridor>> {
        let Some(Endless { design, seed, .. }) = self.as_endless() else { return Ok(vec![Corridor::Anywhere]) };
        let Some(settings) = design.country() else {
            let side = i64::from(design.size().width.max(design.size().height));
            return Ok([side, 3 * side].map(|reach| Corridor::Line([from, to], reach)).into());
        };
        let country = settings.country(*seed)?;
        let narrow = country.journey(country.county_at(from), country.county_at(to));
        let wide = narrow.iter().flat_map(|&county| cells::single(county).grow(1).cells()).collect();
        Ok(vec![Corridor::Counties(Arc::clone(&country), narrow), Corridor::Counties(country, wide)])
    }

    fn chunk_in(&self, corridor: &Corridor, cell: Point) -> Result<Option<Arc<Layout>>> {
        let (coords, size) = (self.coords_of(cell), self.chunk_size());
        let Some(endless) = self.as_endless() else {
            return self.chunk(coords).map(|it| it.local(cell).map(|_| Arc::clone(&it)));
        };
        let rect = cells::moved(size.rect(), size.chunk_origin(coords)?);
        match corridor {
            Corridor::Line(ends, reach) if !is_near_line(*ends, rect, *reach) => Ok(None),
            Corridor::Counties(country, counties) if !counties.contains(&country.county_at(cell)) => Ok(None),
            Corridor::Counties(country, counties) if endless.is_as_generated(coords) => {
                country.sketch(rect, &|county| counties.contains(&county)).map(|it| Some(it.into()))
            }
            _ => endless.sketch(coords).map(Some),
        }
    }
}

impl Endless {
    /// Counted from the corner of `area`.
    fn open_roads_in(&self, area: Rect) -> Result<BitGrid> {
        let mut roads = BitGrid::new(area.size());
        for coords in self.chunks_under(area) {
            let chunk = cells::moved(self.design.size().rect(), self.design.size().chunk_origin(coords)?);
            let part = chunk.intersection(area);
            let layout = match self.design.country().filter(|_| self.is_as_generated(coords)) {
                Some(settings) => settings.country(self.seed)?.sketch(part, &|_| true)?.into(),
                None => self.sketch(coords)?,
            };
            roads = roads.or(&layout.open_roads().cropped(cells::moved(area, Point::ZERO - layout.origin)));
        }
        Ok(roads)
    }
}

fn is_near_line([from, to]: [Point; 2], chunk: Rect, reach: i64) -> bool {
    let middle = chunk.position() + Point::new(chunk.width / 2, chunk.height / 2);
    let (line, offset) = (Position::from(to - from), Position::from(middle - from));
    let share = (offset.dot(line) / line.dot(line).max(1.0)).clamp(0.0, 1.0);
    (line * share).distance(offset) <= reach as f32
}

pub(super) fn check_cell(name: &str, Point { x, y }: Point) -> Result<()> {
    if i64::from(x).abs().max(i64::from(y).abs()) <= WORLD_LIMIT {
        return Ok(());
    }
    Err(Error::new(format!(
        "{name} is ({x}, {y}), but the world ends {WORLD_LIMIT} cells from the origin. Pass a nearer cell."
    )))
}

//! Districts, buildings and street furniture.

use crate::error::{Error, Result};
use crate::grid::{BitGrid, Point, Rect, Side, Size};
use serde::{Deserialize, Serialize};
use std::sync::OnceLock;

/// The district of a cell that is not part of a block.
pub const NO_DISTRICT: u8 = 255;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Town {
    pub type_names: Vec<String>,
    pub district_names: Vec<String>,
    pub prop_names: Vec<String>,
    /// Per cell an index into `district_names`, or [`NO_DISTRICT`].
    pub districts: Vec<u8>,
    /// Block cells that are park. The other block cells without a building are yard.
    pub parks: BitGrid,
    pub buildings: Vec<Building>,
    pub props: Vec<Prop>,
    /// The one centre of a finite city, or those of an endless one that lie in this chunk.
    pub centres: Vec<Point>,
    pub shortfalls: Vec<Shortfall>,
    /// It is stored in a section of its own.
    #[serde(skip)]
    pub rules: Rules,
    #[serde(skip)]
    pub owners: Owners,
}

/// The side bits of a building type that may face any way.
pub const ANY_FACING: u8 = 0b1111;

/// What later edits keep to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    /// For each type that may not face every way, its index and the side bits of the ways that it may.
    pub facings: Vec<(u8, u8)>,
    /// The indices of the districts that the game has painted.
    pub painted_districts: Vec<u8>,
    pub open_yards: bool,
}

impl Rules {
    #[inline]
    pub fn facings_of(&self, kind: u8) -> u8 {
        self.facings.iter().find(|entry| entry.0 == kind).map_or(ANY_FACING, |entry| entry.1)
    }

    pub(crate) fn set_facings(&mut self, kind: u8, facings: u8) {
        self.facings.retain(|entry| entry.0 != kind);
        self.facings.extend((facings != ANY_FACING).then_some((kind, facings)));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Building {
    pub rect: Rect,
    /// One of its own cells.
    pub door: Point,
    /// `None` where no street touches it.
    pub facing: Option<Side>,
    /// An index into [`Town::type_names`].
    pub kind: u8,
    /// Counts the ground floor.
    pub floors: u8,
    pub roof: Option<u8>,
    /// An index into [`Town::district_names`].
    pub district: u8,
    /// A random number from which art picks variants and colours. Buildings of one style share it.
    pub style: u8,
}

impl Building {
    /// Never negative. It is the Morton code of the world cell at its top left, so it stays while the building stands.
    /// Within 30 million cells of the origin it is small enough for JSON.
    pub fn id(&self, origin: Point) -> i64 {
        let spread = |along: i32| {
            let folded = (along << 1 ^ along >> 31) as u32;
            (0..31).map(|bit| i64::from(folded >> bit & 1) << (2 * bit)).sum::<i64>()
        };
        spread(origin.x + self.rect.x) | spread(origin.y + self.rect.y) << 1
    }

    /// The world cell at the top left of the building that has this id.
    pub fn corner_of(id: i64) -> Point {
        let gather = |bits: i64| {
            let folded: i32 = (0..31).map(|bit| ((bits >> (2 * bit) & 1) as i32) << bit).sum();
            folded >> 1 ^ -(folded & 1)
        };
        Point::new(gather(id), gather(id >> 1))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prop {
    pub cell: Point,
    /// An index into [`Town::prop_names`].
    pub kind: u8,
    /// From the cell's top left corner, in 256ths of a cell.
    pub offset: [u8; 2],
    pub facing: Side,
}

impl Prop {
    /// Whether it is a lamp or a bench, which must not stand before an entrance.
    pub(crate) fn is_in_the_way(&self) -> bool {
        self.kind == PropKind::StreetLight as u8 || self.kind == PropKind::Bench as u8
    }
}

/// The props that come first in every town's `prop_names`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PropKind {
    Sidewalk,
    Crosswalk,
    TrafficLight,
    StreetLight,
    Bench,
    Tree,
    Manhole,
}

impl PropKind {
    pub const ALL: [Self; 7] = [
        Self::Sidewalk,
        Self::Crosswalk,
        Self::TrafficLight,
        Self::StreetLight,
        Self::Bench,
        Self::Tree,
        Self::Manhole,
    ];

    pub fn name(self) -> &'static str {
        ["sidewalk", "crosswalk", "traffic_light", "street_light", "bench", "tree", "manhole"][self as usize]
    }
}

/// A least count that was not met.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shortfall {
    /// An index into [`Town::type_names`].
    pub kind: u8,
    pub wanted: u32,
    pub placed: u32,
    pub cause: Obstacle,
}

/// What kept a building off a place, in the order in which they are tested.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Obstacle {
    NoStreet,
    District,
    Cluster,
    Room,
    Neighbour,
}

/// Per cell, 1 more than the index of its building. Derived on first use, so it is not content.
#[derive(Clone, Debug, Default)]
pub struct Owners(OnceLock<Vec<u32>>);

impl PartialEq for Owners {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Town {
    /// The index of the building that covers a cell.
    pub fn building_at(&self, cell: Point) -> Option<usize> {
        let size = self.parks.size();
        let owners = self.owners.0.get_or_init(|| {
            let mut owners = vec![0; size.area()];
            for (number, building) in (1..).zip(&self.buildings) {
                building.rect.cells().for_each(|cell| owners[size.index(cell)] = number);
            }
            owners
        });
        size.contains(cell).then(|| (owners[size.index(cell)] as usize).checked_sub(1))?
    }

    /// The name of the district that a block cell belongs to.
    pub fn district_at(&self, cell: Point) -> Option<&str> {
        let size = self.parks.size();
        let district = size.contains(cell).then(|| self.districts[size.index(cell)])?;
        self.district_names.get(usize::from(district)).map(String::as_str)
    }

    /// For each least count that was not met, a sentence with the type, the cause and the fix.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.shortfalls.iter().map(|&Shortfall { kind, wanted, placed, cause }| {
            let cause = match cause {
                Obstacle::NoStreet => "no block touches a street. Lower road_probability or enlarge the city",
                Obstacle::District => "its districts have no lot left. Allow more districts or raise their weight",
                Obstacle::Cluster => "uniform_clusters leaves it no cluster of its own. Turn that off",
                Obstacle::Room => "no free lot is large enough. Lower its min_size or enlarge the city",
                Obstacle::Neighbour => "every free lot is next to a type it avoids. Shorten the avoided_types",
            };
            let name = &self.type_names[usize::from(kind)];
            format!(
                "building type \"{name}\" has a min_count of {wanted}, but only {placed} could be placed: \
                 {cause}, or lower min_count."
            )
        })
    }

    /// Refuses a stored town that does not fit a map of `size`, so that its indices can be trusted.
    pub fn check(&self, size: Size) -> Result<()> {
        let [types, districts, props] = [&self.type_names, &self.district_names, &self.prop_names].map(Vec::len);
        let known = |index: u8, count: usize| usize::from(index) < count;
        let mut covered = BitGrid::new(size);
        let mut stands_alone = |rect: Rect| {
            let alone = size.rect().encloses(rect) && covered.count_in(rect) == 0;
            covered.fill(rect, true);
            alone
        };
        let fault = if self.districts.len() != size.area() || self.parks.size() != size {
            "its districts do not match the map's size"
        } else if types.max(districts).max(props).max(self.rules.facings.len()).max(self.rules.painted_districts.len())
            > usize::from(NO_DISTRICT)
        {
            "it has more names than an index can reach"
        } else if !self.districts.iter().all(|&district| district == NO_DISTRICT || known(district, districts)) {
            "a cell is in a district that has no name"
        } else if !self.buildings.iter().all(|building| stands_alone(building.rect)) {
            "a building lies outside the map or on another"
        } else if !self.buildings.iter().all(|building| building.rect.contains(building.door) && building.floors > 0) {
            "a building lacks a door or a ground floor"
        } else if !self.buildings.iter().all(|it| known(it.kind, types) && known(it.district, districts))
            || !self.shortfalls.iter().all(|shortfall| known(shortfall.kind, types))
        {
            "a building's type or district has no name"
        } else if !self.props.iter().all(|prop| size.contains(prop.cell) && known(prop.kind, props)) {
            "a prop lies outside the map or has no name"
        } else if !self.centres.iter().all(|&centre| size.contains(centre)) {
            "a centre lies outside the map"
        } else {
            return Ok(());
        };
        Err(Error::new(format!("the town is damaged: {fault}.")))
    }
}

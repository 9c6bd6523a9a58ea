//! What the user can say about a town. Messages use the names of the properties in Godot.

use crate::error::{Error, Result, check_range, check_ratio, check_weight};
use crate::grid::{MAX_SIDE, Size};
use crate::layout::town::PropKind;
use crate::names::{check_name_length, is_blank, same_name};

/// The most entries in any list. Indices are bytes, and a few values mark what is no building.
pub(crate) const MAX_ENTRIES: usize = 240;
pub(crate) const MAX_FOOTPRINT: i32 = 32;
const MAX_COUNT: i64 = MAX_SIDE as i64 * MAX_SIDE as i64;

#[derive(Clone, Debug, PartialEq)]
pub struct TownSettings {
    pub types: Vec<BuildingType>,
    pub districts: Vec<District>,
    /// The chance that a free place gets a building.
    pub density: f32,
    /// How much of a building's height follows from its nearness to the centre and not from chance.
    pub height_falloff: f32,
    pub uniform_clusters: bool,
    pub fill_inner_cells: bool,
    /// Gives the parks gates and paths, and makes them passable.
    pub open_parks: bool,
    /// Makes the block cells between the buildings passable.
    pub open_yards: bool,
    /// Cells from one centre of an endless city to the next.
    pub centre_spacing: i64,
    /// In the order of [`PropKind::ALL`].
    pub prop_densities: [f32; PropKind::ALL.len()],
}

#[derive(Clone, Debug, PartialEq)]
pub struct BuildingType {
    pub name: String,
    pub weight: f32,
    /// From -1 for side streets only to 1 for main streets only.
    pub main_street_bias: f32,
    /// Width runs along the street and height away from it.
    pub min_size: Size,
    pub max_size: Size,
    /// The weights of one floor, two floors and so on.
    pub floor_weights: Vec<f32>,
    pub roof_weights: Vec<f32>,
    pub no_roof_weight: f32,
    /// Empty for every district that is not a park.
    pub districts: Vec<String>,
    pub min_count: i64,
    /// -1 for no limit.
    pub max_count: i64,
    pub avoided_types: Vec<String>,
    /// The side bits of the ways that it may face.
    pub facings: u8,
}

#[derive(Clone, Debug, PartialEq)]
pub struct District {
    pub name: String,
    /// Its share of the block cells, relative to the others.
    pub weight: f32,
    pub placement: Placement,
    /// About how many cells across one area of it is.
    pub patch_size: i64,
    /// Multiplies the town's density.
    pub density: f32,
    /// Multiplies the density of trees.
    pub greenery: f32,
    pub park: bool,
}

/// Where a district lies. Districts claim their blocks in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Placement {
    Centre,
    Outskirts,
    Anywhere,
}

impl TownSettings {
    pub fn check(&self) -> Result<()> {
        check_ratio("density", self.density)?;
        check_ratio("height_falloff", self.height_falloff)?;
        check_range("center_spacing", self.centre_spacing, 32..=MAX_SIDE.into())?;
        for (kind, density) in PropKind::ALL.iter().zip(self.prop_densities) {
            check_ratio("density", density).map_err(|error| Error::new(format!("{}_{error}", kind.name())))?;
        }
        check_list("districts", &self.districts, |it| (&it.name, it.weight), District::check)?;
        check_list("types", &self.types, |it| (&it.name, it.weight), |it| it.check(self))
    }

    pub(super) fn district_index(&self, name: &str) -> Result<usize> {
        find("districts", name, self.districts.iter().map(|district| district.name.as_str()))
    }

    pub(super) fn type_index(&self, name: &str) -> Result<usize> {
        find("avoided_types", name, self.types.iter().map(|kind| kind.name.as_str()))
    }
}

impl BuildingType {
    fn check(&self, town: &TownSettings) -> Result<()> {
        check_range("main_street_bias", self.main_street_bias, -1.0..=1.0)?;
        if self.facings == 0 {
            return Err(Error::new("facings has no side. Allow at least one."));
        }
        check_range("min_size.x", self.min_size.width, 1..=MAX_FOOTPRINT)?;
        check_range("min_size.y", self.min_size.height, 1..=MAX_FOOTPRINT)?;
        check_range("max_size.x", self.max_size.width, self.min_size.width..=MAX_FOOTPRINT)?;
        check_range("max_size.y", self.max_size.height, self.min_size.height..=MAX_FOOTPRINT)?;
        if !any_positive("floor_weights", &self.floor_weights)? {
            return Err(Error::new("floor_weights has no weight above 0. Give some number of floors a weight."));
        }
        check_weight("no_roof_weight", self.no_roof_weight)?;
        if !any_positive("roof_weights", &self.roof_weights)? && self.no_roof_weight == 0.0 {
            return Err(Error::new("roof_weights has no weight above 0, and no_roof_weight is 0. Raise one of them."));
        }
        check_range("min_count", self.min_count, 0..=MAX_COUNT)?;
        if self.max_count != -1 && !(self.min_count..=MAX_COUNT).contains(&self.max_count) {
            return Err(Error::new(format!(
                "max_count is {}, but must be from its min_count of {} to {MAX_COUNT}, or -1 for no limit.",
                self.max_count, self.min_count
            )));
        }
        check_length("districts", self.districts.len())?;
        check_length("avoided_types", self.avoided_types.len())?;
        self.districts.iter().try_for_each(|name| town.district_index(name).map(drop))?;
        self.avoided_types.iter().try_for_each(|name| town.type_index(name).map(drop))
    }
}

impl District {
    fn check(&self) -> Result<()> {
        check_range("patch_size", self.patch_size, 4..=MAX_SIDE.into())?;
        check_ratio("density", self.density)?;
        check_ratio("greenery", self.greenery).map(drop)
    }
}

/// Checks a list of named, weighted entries. Errors begin like `types[2] ("shop").weight`.
fn check_list<T>(
    list: &str,
    entries: &[T],
    name_and_weight: impl Fn(&T) -> (&String, f32),
    check: impl Fn(&T) -> Result<()>,
) -> Result<()> {
    check_length(list, entries.len())?;
    if entries.is_empty() {
        return Err(Error::new(format!("{list} is empty. Add at least one entry.")));
    }
    for (index, entry) in entries.iter().enumerate() {
        let (name, weight) = name_and_weight(entry);
        check_name_length(format_args!("{list}[{index}].name"), name)?;
        let checked = if is_blank(name) {
            Err(Error::new("name is empty. Give it one."))
        } else if let Some(twin) = entries[..index].iter().position(|it| same_name(name_and_weight(it).0, name)) {
            Err(Error::new(format!("name is also that of {list}[{twin}]. Give each its own name.")))
        } else {
            check_weight("weight", weight).and_then(|()| check(entry))
        };
        checked.map_err(|error| error.within(format_args!("{list}[{index}] (\"{name}\")")))?;
    }
    if entries.iter().all(|entry| name_and_weight(entry).1 == 0.0) {
        let first = name_and_weight(&entries[0]).0;
        return Err(Error::new(format!(
            "{list}[0] (\"{first}\").weight is 0, like every weight in {list}. Raise at least one."
        )));
    }
    Ok(())
}

fn check_length(list: &str, length: usize) -> Result<()> {
    if length <= MAX_ENTRIES {
        return Ok(());
    }
    Err(Error::new(format!("{list} has {length} entries, but may have at most {MAX_ENTRIES}.")))
}

/// Checks each weight, and tells whether any is above 0.
fn any_positive(list: &str, weights: &[f32]) -> Result<bool> {
    check_length(list, weights.len())?;
    for (index, &weight) in weights.iter().enumerate() {
        check_weight(format_args!("{list}[{index}]"), weight)?;
    }
    Ok(weights.iter().any(|&weight| weight > 0.0))
}

fn find<'a>(list: &str, name: &str, known: impl Iterator<Item = &'a str> + Clone) -> Result<usize> {
    known.clone().position(|other| same_name(other, name)).ok_or_else(|| {
        let known = known.collect::<Vec<_>>().join(", ");
        Error::new(format!("{list} names \"{name}\", which does not exist. Remove it, or use one of: {known}."))
    })
}

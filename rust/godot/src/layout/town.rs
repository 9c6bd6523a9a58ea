//! What a game asks a layout about its town.

use super::{CityLayout, own_cell};
use crate::runtime::convert::{self, column, names, packed, pair};
use crate::runtime::report;
use city_generator_core::layout::town::{Building, NO_DISTRICT, Prop, Town};
use city_generator_core::{Layout, Point, Side};
use godot::prelude::*;
use std::sync::LazyLock;

/// Each dictionary takes about half a kilobyte.
const MAX_PROP_DICTIONARIES: usize = 2_000_000;

#[godot_api(secondary)]
impl CityLayout {
    /// Returns the number of buildings. A generator makes buildings only if you set its `buildings`.
    #[func]
    fn get_building_count(&self) -> i64 {
        self.town().buildings.len() as i64
    }

    /// Returns one building as a dictionary. `rect` is the `Rect2i` that it covers, and `door` is the cell that has
    /// the door. `facing` is the step from the door to the street, or zero if no street touches the building. `type`
    /// and `district` are names. `floors` includes the ground floor. `roof` is a number, or -1 for no roof. `style`
    /// is a number from 0 to 255 that you can use to choose art. `id` stays the same for as long as the building
    /// stands, so you can save it.
    ///
    /// If the index is out of range, it logs an error and returns an empty dictionary.
    #[func]
    fn get_building(&self, index: i64) -> VarDictionary {
        let town = self.town();
        let Some(building) = usize::try_from(index).ok().and_then(|index| town.buildings.get(index)) else {
            let count = town.buildings.len();
            let fix = "Pass an index from 0 to get_building_count() - 1.";
            report::error(Self::CLASS, format!("building index is {index}, but there are {count} buildings. {fix}"));
            return VarDictionary::new();
        };
        building_entries(self.layout(), building, Point::ZERO)
    }

    /// Returns the index of the building that covers a cell, or -1 if there is none.
    #[func]
    fn get_building_at(&self, cell: Vector2i) -> i64 {
        self.town().building_at(own_cell(self.layout(), cell)).map_or(-1, |index| index as i64)
    }

    /// Returns all buildings as a dictionary of `PackedInt32Array`s, in the order of their indices. `rects` holds x,
    /// y, width and height for each building. `doors` and `facings` hold x and y. `types`, `districts`, `floors`,
    /// `roofs` and `styles` hold one value each. `types` and `districts` are indices into the `PackedStringArray`s
    /// `type_names` and `district_names`.
    #[func]
    fn get_building_arrays(&self) -> VarDictionary {
        let town = self.town();
        let all = &town.buildings;
        vdict! {
            "rects" => &column(all, |it| [it.rect.x, it.rect.y, it.rect.width, it.rect.height]),
            "doors" => &column(all, |it| pair(it.door)),
            "facings" => &column(all, |it| pair(facing(it))),
            "types" => &column(all, |it| [i32::from(it.kind)]),
            "districts" => &column(all, |it| [i32::from(it.district)]),
            "floors" => &column(all, |it| [i32::from(it.floors)]),
            "roofs" => &column(all, |it| [roof(it)]),
            "styles" => &column(all, |it| [i32::from(it.style)]),
            "type_names" => &names(&town.type_names),
            "district_names" => &names(&town.district_names),
        }
    }

    /// Returns the name of the district at a cell. It is empty if the cell is not a block.
    #[func]
    fn get_district_at(&self, cell: Vector2i) -> StringName {
        self.town().district_at(own_cell(self.layout(), cell)).unwrap_or_default().into()
    }

    /// Returns one byte for each cell: an index into `get_district_names()`, or 255 if the cell is not a block.
    #[func]
    fn get_districts(&self) -> PackedByteArray {
        match &self.layout().town {
            Some(town) => town.districts.as_slice().into(),
            None => packed(self.layout().size().area(), |cells| cells.fill(NO_DISTRICT)),
        }
    }

    /// Returns the names of the districts, in the order of `CityBuildingSettings.districts`.
    #[func]
    fn get_district_names(&self) -> PackedStringArray {
        names(&self.town().district_names)
    }

    /// Returns one byte for each cell. It is 1 in a park and 0 elsewhere. A block cell with no park and no building
    /// is a yard, or an alley of a maze.
    #[func]
    fn get_parks(&self) -> PackedByteArray {
        let layout = self.layout();
        packed(layout.size().area(), |cells| layout.town.iter().for_each(|town| town.parks.add_to_bytes(cells, 1)))
    }

    /// Returns the cell at the centre of the town, in an array. For a chunk of an endless city, it returns the
    /// centres that lie in the chunk, and there may be none.
    #[func]
    fn get_centers(&self) -> Array<Vector2i> {
        convert::cell_array(self.town().centres.iter().copied())
    }

    /// Returns a dictionary for each prop (a small object such as a tree). `kind` is its name, such as `&"sidewalk"`,
    /// `&"crosswalk"`, `&"traffic_light"`, `&"street_light"`, `&"bench"`, `&"tree"` or `&"manhole"`. `cell` is its
    /// cell, and `offset` is its place inside that cell, from 0 to 1. `facing` is its direction, as a `Vector2i`.
    ///
    /// If there are more than two million props, it logs an error and returns none. Use `get_prop_arrays()` then.
    #[func]
    fn get_props(&self) -> Array<VarDictionary> {
        let town = self.town();
        let count = town.props.len();
        if count > MAX_PROP_DICTIONARIES {
            let limit = format!("get_props() gives at most {MAX_PROP_DICTIONARIES}");
            report::error(Self::CLASS, format!("there are {count} props, but {limit}. Use get_prop_arrays()."));
            return Array::new();
        }
        let kinds: Vec<_> = town.prop_names.iter().map(StringName::from).collect();
        let [kind, cell, place, facing] = ["kind", "cell", "offset", "facing"].map(GString::from);
        let entry = |prop: &Prop| {
            vdict! {
                &kind => &kinds[usize::from(prop.kind)],
                &cell => convert::vector(prop.cell),
                &place => offset(prop),
                &facing => convert::vector(prop.facing.offset()),
            }
        };
        town.props.iter().map(entry).collect()
    }

    /// Returns all props as a dictionary of packed arrays, in the order of `get_props()`. The `PackedInt32Array`s
    /// `cells` and `facings` hold x and y for each prop. `kinds` holds indices into the `PackedStringArray`
    /// `kind_names`. `offsets` is a `PackedVector2Array`.
    #[func]
    fn get_prop_arrays(&self) -> VarDictionary {
        let town = self.town();
        vdict! {
            "kinds" => &column(&town.props, |it| [i32::from(it.kind)]),
            "cells" => &column(&town.props, |it| pair(it.cell)),
            "offsets" => &column(&town.props, |it| [offset(it)]),
            "facings" => &column(&town.props, |it| pair(it.facing.offset())),
            "kind_names" => &names(&town.prop_names),
        }
    }

    /// A layout without a town answers as one with an empty town.
    fn town(&self) -> &Town {
        static EMPTY: LazyLock<Town> = LazyLock::new(Town::default);
        self.layout().town.as_ref().unwrap_or(&EMPTY)
    }
}

/// What `get_building()` returns, with its cells moved by `shift`.
pub fn building_entries(layout: &Layout, building: &Building, shift: Point) -> VarDictionary {
    let Some(town) = &layout.town else { return VarDictionary::new() };
    vdict! {
        "rect" => convert::rect2i(city_generator_core::grid::cells::moved(building.rect, shift)),
        "door" => convert::vector(building.door + shift),
        "facing" => convert::vector(facing(building)),
        "type" => &StringName::from(&town.type_names[usize::from(building.kind)]),
        "floors" => building.floors,
        "roof" => roof(building),
        "district" => &StringName::from(&town.district_names[usize::from(building.district)]),
        "style" => building.style,
        "id" => building.id(layout.origin),
    }
}

fn facing(building: &Building) -> Point {
    building.facing.map_or(Point::ZERO, Side::offset)
}

fn roof(building: &Building) -> i32 {
    building.roof.map_or(-1, i32::from)
}

fn offset(prop: &Prop) -> Vector2 {
    Vector2::new(prop.offset[0].into(), prop.offset[1].into()) / 256.0
}

//! What a game asks a layout about its town.

use crate::layout::CityLayout;
use crate::runtime::convert::{self, column, names, packed, pair};
use crate::runtime::report;
use city_generator_core::layout::town::{Building, NO_DISTRICT, Prop, Town};
use city_generator_core::{Point, Side};
use godot::prelude::*;
use std::sync::LazyLock;

/// Each dictionary takes about half a kilobyte.
const MAX_PROP_DICTIONARIES: usize = 2_000_000;

#[godot_api(secondary)]
impl CityLayout {
    /// How many buildings there are. 0 unless the generator had `buildings`.
    #[func]
    fn get_building_count(&self) -> i64 {
        self.town().buildings.len() as i64
    }

    /// One building: `rect` (`Rect2i`), `door` (one of its cells), `facing` (a unit `Vector2i` towards the
    /// street, or zero where none touches it), `type` and `district` (`StringName`s), `floors` (the ground
    /// floor included), `roof` (-1 for none) and `style` (0 to 255, for choosing art). An index out of
    /// range logs an error and gives an empty dictionary.
    #[func]
    pub fn get_building(&self, index: i64) -> VarDictionary {
        let town = self.town();
        let Some(building) = usize::try_from(index).ok().and_then(|index| town.buildings.get(index)) else {
            let count = town.buildings.len();
            let fix = "Pass an index from 0 to get_building_count() - 1.";
            report::error(Self::CLASS, format!("building index is {index}, but there are {count} buildings. {fix}"));
            return VarDictionary::new();
        };
        vdict! {
            "rect" => convert::rect2i(building.rect),
            "door" => convert::vector(building.door),
            "facing" => convert::vector(facing(building)),
            "type" => &StringName::from(&town.type_names[usize::from(building.kind)]),
            "floors" => building.floors,
            "roof" => roof(building),
            "district" => &StringName::from(&town.district_names[usize::from(building.district)]),
            "style" => building.style,
        }
    }

    /// The index of the building that covers a cell, or -1.
    #[func]
    fn get_building_at(&self, cell: Vector2i) -> i64 {
        self.town().building_at(convert::point(cell)).map_or(-1, |index| index as i64)
    }

    /// All buildings as `PackedInt32Array`s, in the order of their indices: `rects` (x, y, width and height
    /// for each), `doors` and `facings` (x and y for each), and `types`, `districts`, `floors`, `roofs` and
    /// `styles` (one each). `types` and `districts` are indices into the `PackedStringArray`s `type_names`
    /// and `district_names`.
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

    /// The name of the district that a block cell belongs to. Empty for any other cell.
    #[func]
    fn get_district_at(&self, cell: Vector2i) -> StringName {
        self.town().district_at(convert::point(cell)).unwrap_or_default().into()
    }

    /// For every block cell, an index into `get_district_names()`. Other cells are 255.
    #[func]
    fn get_districts(&self) -> PackedByteArray {
        match &self.layout().town {
            Some(town) => town.districts.as_slice().into(),
            None => packed(self.layout().size().area(), |cells| cells.fill(NO_DISTRICT)),
        }
    }

    /// The districts' names, in the order of `CityBuildingSettings.districts`.
    #[func]
    fn get_district_names(&self) -> PackedStringArray {
        names(&self.town().district_names)
    }

    /// For every cell, 1 where it is park and 0 elsewhere. Block cells with neither park nor building are
    /// yard, or a maze's alley.
    #[func]
    fn get_parks(&self) -> PackedByteArray {
        let layout = self.layout();
        packed(layout.size().area(), |cells| layout.town.iter().for_each(|town| town.parks.add_to_bytes(cells, 1)))
    }

    /// The cell at the centre of a town. Of an endless city, the centres that lie in this chunk, if any.
    #[func]
    fn get_centers(&self) -> Array<Vector2i> {
        convert::cell_array(self.town().centres.iter().copied())
    }

    /// Every prop: `kind` (`&"sidewalk"`, `&"crosswalk"`, `&"traffic_light"`, `&"street_light"`, `&"bench"`,
    /// `&"tree"` or `&"manhole"`), `cell`, `offset` (a `Vector2` within the cell, 0 to 1) and `facing` (a unit
    /// `Vector2i`). Past two million props it logs an error and gives none: use `get_prop_arrays()`.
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

    /// All props as packed arrays, in the order of `get_props()`: the `PackedInt32Array`s `cells` and
    /// `facings` (x and y for each) and `kinds` (indices into the `PackedStringArray` `kind_names`), and the
    /// `PackedVector2Array` `offsets`.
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

fn facing(building: &Building) -> Point {
    building.facing.map_or(Point::ZERO, Side::offset)
}

fn roof(building: &Building) -> i32 {
    building.roof.map_or(-1, i32::from)
}

fn offset(prop: &Prop) -> Vector2 {
    Vector2::new(prop.offset[0].into(), prop.offset[1].into()) / 256.0
}

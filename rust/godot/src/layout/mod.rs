//! The result of every generator. Each family of questions has a file.

mod edit;
mod maze;
pub mod nested_array;
mod paths;
mod queries;
mod road_network;
mod terrain;
mod town;

pub use edit::{CityEdit, Failure};

use crate::runtime::convert::{self, packed};
use crate::runtime::report::{self, OrReport};
use crate::runtime::setting::Setting;
use city_generator_core::{BitGrid, Cell, Layers, Layout};
use godot::classes::Image;
use godot::classes::image::Format;
use godot::prelude::*;
use std::sync::{Arc, LazyLock, OnceLock};

/// A generated map: which cells are road, block or terrain, and what stands on them.
///
/// A layout never changes, so any thread may read it. x grows east and y south, and flat arrays are
/// indexed `y * width + x`. Cells are local to the layout. A layout made with `new()` has no cells.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CityLayout {
    layout: OnceLock<Arc<Layout>>,
    /// Stored bytes that this version cannot read, kept so that saving again loses nothing.
    unreadable: Setting<PackedByteArray>,
    /// The layout as it is saved in a `.tres` or `.res` file. Only loading sets it.
    #[var(get = _get_data, set = _set_data, usage_flags = [STORAGE])]
    data: PhantomVar<PackedByteArray>,
    /// For traffic that keeps right, and left.
    road_networks: [OnceLock<Gd<road_network::CityRoadNetwork>>; 2],
    base: Base<Resource>,
}

impl CityLayout {
    pub const CLASS: &'static str = "CityLayout";

    pub fn wrap(layout: impl Into<Arc<Layout>>) -> Gd<Self> {
        let resource = Self::new_gd();
        resource.bind().layout.get_or_init(|| layout.into());
        resource
    }

    pub fn layout(&self) -> &Arc<Layout> {
        static EMPTY: LazyLock<Arc<Layout>> =
            LazyLock::new(|| Arc::new(Layout::new(Layers::new(0, BitGrid::default(), BitGrid::default()))));
        self.layout.get().unwrap_or(&EMPTY)
    }

    fn is_empty(&self) -> bool {
        self.layout.get().is_none()
    }
}

#[godot_api]
impl CityLayout {
    /// A street, bridge, crossing or path. A barricaded street is road too, but not passable.
    #[constant]
    const CELL_ROAD: i64 = Cell::Road as i64;
    /// A building, yard, park, blocked alley or landmark.
    #[constant]
    const CELL_BLOCK: i64 = Cell::Block as i64;
    /// Water, open ground, a maze's feature or a reserved area.
    #[constant]
    const CELL_TERRAIN: i64 = Cell::Terrain as i64;

    /// Makes a layout of an array like `CityGenerator.city_layout`, so that an edited or foreign one
    /// can be painted and queried. Positive is block, 0 to -16 road and `LAYOUT_TERRAIN` terrain.
    /// Logs an error and returns null for any other array.
    #[func]
    fn from_city_layout(array: AnyArray) -> Option<Gd<Self>> {
        nested_array::to_layout(&array).or_report(Self::CLASS).map(Self::wrap)
    }

    /// The width and height in cells.
    #[func]
    fn get_size(&self) -> Vector2i {
        convert::size_vector(self.layout().size())
    }

    /// The world cell of the top left corner: zero, except in a chunk. The painters add it.
    #[func]
    fn get_origin(&self) -> Vector2i {
        convert::vector(self.layout().origin)
    }

    /// The seed that gave this layout.
    #[func]
    fn get_seed(&self) -> i64 {
        self.layout().seed
    }

    /// A fingerprint of everything in the layout but its seed. Equal hashes mean equal content.
    #[func]
    fn get_hash(&self) -> GString {
        GString::from(&self.layout().hash())
    }

    /// `CELL_ROAD`, `CELL_BLOCK` or `CELL_TERRAIN` for every cell.
    #[func]
    fn get_cells(&self) -> PackedByteArray {
        packed(self.layout().size().area(), |cells| self.layout().write_cells(cells))
    }

    /// `CELL_ROAD`, `CELL_BLOCK` or `CELL_TERRAIN`, or -1 outside the map.
    #[func]
    fn get_cell(&self, cell: Vector2i) -> i64 {
        let cell = convert::point(cell);
        if self.layout().size().contains(cell) { self.layout().cell(cell) as i64 } else { -1 }
    }

    /// Whether one can walk on a cell. False outside the map.
    #[func]
    fn is_passable(&self, cell: Vector2i) -> bool {
        self.layout().passable.get(convert::point(cell))
    }

    /// For every cell, 1 where one can walk and 0 elsewhere.
    #[func]
    fn get_passable(&self) -> PackedByteArray {
        packed(self.layout().size().area(), |cells| self.layout().passable.add_to_bytes(cells, 1))
    }

    /// For every road cell, its neighbours that are road: north 1, east 2, south 4, west 8, north-east 16,
    /// south-east 32, south-west 64, north-west 128. A corner counts only if both sides next to it do.
    /// Other cells are 0.
    #[func]
    fn get_road_masks(&self) -> PackedByteArray {
        self.layout().road_masks().into()
    }

    /// For every cell, its class of road: 0 no road, 1 local street, 2 main road, 3 avenue. Without a
    /// `CityStreetPlan`, long straight streets count as main roads, and as avenues if they are wide.
    #[func]
    fn get_road_classes(&self) -> PackedByteArray {
        packed(self.layout().size().area(), |classes| self.layout().write_road_classes(classes))
    }

    /// For every block cell, the number of its cluster, from 1 in reading order. Other cells are 0.
    #[func]
    fn get_clusters(&self) -> PackedInt32Array {
        packed(self.layout().size().area(), |labels| self.layout().clusters().write_labels(0, labels))
    }

    /// The number of the cluster at a cell, or 0 if it is no block cell.
    #[func]
    fn get_cluster_at(&self, cell: Vector2i) -> i64 {
        self.layout().clusters().at(convert::point(cell)).map_or(0, |cluster| i64::from(cluster) + 1)
    }

    /// How many groups of block cells there are, by four neighbours.
    #[func]
    fn get_cluster_count(&self) -> i64 {
        self.layout().clusters().count().into()
    }

    /// Where roads lead over or through terrain. Each entry has `kind` (`&"bridge"`, `&"path"`,
    /// `&"tunnel"` or `&"ferry"`) and `cells`, an array of `Vector2i`.
    #[func]
    fn get_crossings(&self) -> Array<VarDictionary> {
        let entries = self.layout().crossings.iter().map(|crossing| {
            let (kind, cells) = (StringName::from(crossing.kind.name()), convert::cell_array(crossing.cells.clone()));
            vdict! { "kind" => &kind, "cells" => &cells }
        });
        entries.collect()
    }

    /// A picture with one pixel a cell: grey streets, a colour for each cluster, terrain in its own
    /// colours. Null if the layout has no cells.
    #[func]
    fn create_image(&self) -> Option<Gd<Image>> {
        let size = self.with_cells()?.size();
        let pixels = packed(size.area() * 4, |pixels| self.layout().write_pixels(pixels));
        Image::create_from_data(size.width, size.height, false, Format::RGBA8, &pixels)
    }

    /// One line a row: `#` road, `X` barricade, `.` block, and terrain and landmarks by their glyphs.
    #[func]
    fn to_text(&self) -> GString {
        GString::from(&self.layout().to_text())
    }

    #[func]
    fn _get_data(&self) -> PackedByteArray {
        if self.is_empty() { self.unreadable.get() } else { self.layout().to_bytes().into() }
    }

    #[func]
    fn _set_data(&self, data: PackedByteArray) {
        if !self.is_empty() {
            report::error(Self::CLASS, "a layout cannot be changed. Make a new one with from_bytes().");
        } else if !data.is_empty() {
            match Layout::from_bytes(data.as_slice()).or_report(Self::CLASS) {
                Some(layout) => _ = self.layout.set(layout.into()),
                None => _ = self.unreadable.set(data),
            }
        }
    }
}

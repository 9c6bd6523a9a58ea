//! The result of every generator. Each family of questions has a file.

mod edit;
mod edit_places;
mod heights;
mod maze;
pub mod nested_array;
mod paths;
mod queries;
mod road_network;
mod terrain;
mod town;

pub use edit::{CityEdit, Failure};

pub use terrain::landmark_entries;
pub use town::building_entries;

use crate::runtime::convert::{self, packed};
use crate::runtime::report::{self, OrReport};
use crate::runtime::setting::Setting;
use city_generator_core::grid::Position;
use city_generator_core::layout::Wording;
use city_generator_core::{BitGrid, Cell, Layers, Layout, Point};
use godot::classes::Image;
use godot::classes::image::Format;
use godot::prelude::*;
use road_network::CityRoadNetwork;
use std::sync::{Arc, LazyLock, OnceLock};

/// A generated map. It tells you which cells are road, block or terrain, and what stands on them.
///
/// Cell (0, 0) is the top left corner of the layout. x grows to the east, and y grows to the south. When a method
/// returns one value for each cell, the value of a cell is at the index `y * width + x`.
///
/// A layout never changes, so you can read it from any thread. To get a changed copy, call `edit()`. A layout that
/// you make with `new()` has no cells.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CityLayout {
    layout: OnceLock<Arc<Layout>>,
    /// Stored bytes that this version cannot read, kept so that saving again loses nothing.
    unreadable: Setting<PackedByteArray>,
    /// The bytes that are saved in a `.tres` or `.res` file. You do not need to set it.
    #[var(get = _get_data, set = _set_data, usage_flags = [STORAGE])]
    data: PhantomVar<PackedByteArray>,
    /// The street names that are saved with it, if they are not the English ones. You do not need to set it.
    #[var(get = _get_wording, set = _set_wording, usage_flags = [STORAGE])]
    wording: PhantomVar<VarDictionary>,
    /// For traffic that keeps right, and left.
    road_networks: [OnceLock<Gd<CityRoadNetwork>>; 2],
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
        static EMPTY: LazyLock<Arc<Layout>> = LazyLock::new(|| empty_layout().into());
        self.layout.get().unwrap_or(&EMPTY)
    }

    fn is_empty(&self) -> bool {
        self.layout.get().is_none()
    }
}

fn empty_layout() -> Layout {
    Layout::new(Layers::new(0, BitGrid::default(), BitGrid::default()))
}

/// Logs an error if `cell` is a world cell of this chunk, which counts from its own corner. The cells just beyond its
/// edge pass, since a game may look at a cell's neighbours.
fn own_cell(layout: &Layout, cell: Vector2i) -> Point {
    let (point, cells, origin) = (convert::point(cell), layout.size().rect(), convert::vector(layout.origin));
    if !cells.grow(1).contains(point) && city_generator_core::grid::cells::moved(cells, layout.origin).contains(point) {
        let fix = format!("Subtract its get_origin(), which is {origin}, or ask a CityWorld.");
        report::error(
            CityLayout::CLASS,
            format!("{cell} is a cell of the world, but a chunk counts from its own corner. {fix}"),
        );
    }
    point
}

/// The same for a point. `None`, with an error, if it is not finite.
fn own_point(layout: &Layout, name: &str, point: Vector2) -> Option<Position> {
    let point = convert::finite(name, point).or_report(CityLayout::CLASS)?;
    own_cell(layout, point.floor().to_vector2i());
    Some(convert::position(point))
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

    /// Makes a layout from an array like `CityGenerator.city_layout`, so that you can draw and query it. A positive
    /// value is a block, 0 to -16 is a road, and `LAYOUT_TERRAIN` is terrain. For any other array, it logs an error
    /// and returns null.
    #[func]
    fn from_city_layout(array: AnyArray) -> Option<Gd<Self>> {
        nested_array::to_layout(&array).or_report(Self::CLASS).map(Self::wrap)
    }

    /// Returns a map of bare blocks without any road, from which a city builder can start. Each side can be 3 to 4096
    /// cells long. For another size, it logs an error and returns null.
    #[func]
    fn create_empty(size: Vector2i) -> Option<Gd<Self>> {
        let side = |name, cells: i32| city_generator_core::generate::city::check_side(name, cells.into());
        let size =
            side("size.x", size.x).and_then(|width| Ok(city_generator_core::Size::new(width, side("size.y", size.y)?)));
        size.or_report(Self::CLASS).map(Layout::empty).map(Self::wrap)
    }

    /// Returns the width and height in cells.
    #[func]
    fn get_size(&self) -> Vector2i {
        convert::size_vector(self.layout().size())
    }

    /// Returns the place of this layout's top left cell in the world. It is (0, 0), except in a chunk of an endless
    /// world. `paint_tile_map()` and `paint_grid_map()` add it to each cell.
    #[func]
    fn get_origin(&self) -> Vector2i {
        convert::vector(self.layout().origin)
    }

    /// Returns the seed that gave this layout.
    #[func]
    fn get_seed(&self) -> i64 {
        self.layout().seed
    }

    /// Returns a short text that identifies the content of the layout. Two layouts with the same hash hold the same
    /// map. The seed is not part of the hash.
    #[func]
    fn get_hash(&self) -> GString {
        GString::from(&self.layout().hash())
    }

    /// Returns `CELL_ROAD`, `CELL_BLOCK` or `CELL_TERRAIN` for each cell.
    #[func]
    fn get_cells(&self) -> PackedByteArray {
        packed(self.layout().size().area(), |cells| self.layout().write_cells(cells))
    }

    /// Returns `CELL_ROAD`, `CELL_BLOCK` or `CELL_TERRAIN`. For a cell outside the map, it returns -1.
    #[func]
    fn get_cell(&self, cell: Vector2i) -> i64 {
        let cell = own_cell(self.layout(), cell);
        if self.layout().size().contains(cell) { self.layout().cell(cell) as i64 } else { -1 }
    }

    /// Returns true if the player can walk on the cell. For a cell outside the map, it returns false.
    #[func]
    fn is_passable(&self, cell: Vector2i) -> bool {
        self.layout().passable.get(own_cell(self.layout(), cell))
    }

    /// Returns one byte for each cell. It is 1 where the player can walk, and 0 elsewhere.
    #[func]
    fn get_passable(&self) -> PackedByteArray {
        packed(self.layout().size().area(), |cells| self.layout().passable.add_to_bytes(cells, 1))
    }

    /// Returns one byte for each cell, which tells you where a road continues. Each neighbour that is a road adds a
    /// number: north 1, east 2, south 4, west 8, north-east 16, south-east 32, south-west 64 and north-west 128. A
    /// corner counts only if the two sides next to it are road too. A cell that is not a road has 0.
    #[func]
    fn get_road_masks(&self) -> PackedByteArray {
        self.layout().road_masks().into()
    }

    /// Returns one byte for each cell: 0 for no road, 1 for a local street, 2 for a main road and 3 for an avenue.
    /// Without a `CityStreetPlan`, a long straight street is a main road, or an avenue if it is wide.
    #[func]
    fn get_road_classes(&self) -> PackedByteArray {
        packed(self.layout().size().area(), |classes| self.layout().write_road_classes(classes))
    }

    /// Returns the cluster number of each cell, or 0 for a cell that is not a block. A cluster is a group of block
    /// cells that touch. The numbers start at 1 in the top left and go row by row.
    #[func]
    fn get_clusters(&self) -> PackedInt32Array {
        packed(self.layout().size().area(), |labels| self.layout().clusters().write_labels(0, labels))
    }

    /// Returns the number of the cluster at a cell, or 0 if the cell is not a block.
    #[func]
    fn get_cluster_at(&self, cell: Vector2i) -> i64 {
        self.layout().clusters().at(own_cell(self.layout(), cell)).map_or(0, |cluster| i64::from(cluster) + 1)
    }

    /// Returns the number of clusters. A cluster is a group of block cells that touch with their sides.
    #[func]
    fn get_cluster_count(&self) -> i64 {
        self.layout().clusters().count().into()
    }

    /// Returns a dictionary for each place where a road leads over or through terrain. `kind` is `&"bridge"`,
    /// `&"path"`, `&"tunnel"` or `&"ferry"`. `cells` is an array of `Vector2i`.
    #[func]
    fn get_crossings(&self) -> Array<VarDictionary> {
        let entries = self.layout().crossings.iter().map(|crossing| {
            let (kind, cells) = (StringName::from(crossing.kind.name()), convert::cell_array(crossing.cells.clone()));
            vdict! { "kind" => &kind, "cells" => &cells }
        });
        entries.collect()
    }

    /// Returns a picture with one pixel for each cell. Streets are grey, each cluster has a colour, and terrain has
    /// the colour of its type. It returns null if the layout has no cells.
    #[func]
    fn create_image(&self) -> Option<Gd<Image>> {
        let size = self.with_cells()?.size();
        let pixels = packed(size.area() * 4, |pixels| self.layout().write_pixels(pixels));
        Image::create_from_data(size.width, size.height, false, Format::RGBA8, &pixels)
    }

    /// Returns the map as text, with one line for each row. `#` is a road, `X` is a barricade and `.` is a block.
    /// Terrain and landmarks show their `glyph`.
    #[func]
    fn to_text(&self) -> GString {
        GString::from(&self.layout().to_text())
    }

    #[func]
    fn _get_wording(&self) -> VarDictionary {
        let wording = Some(self.layout().wording()).filter(|own| *own != Wording::english());
        let entries = |it: Arc<Wording>| {
            let (words, patterns) = (convert::names(it.words()), convert::names(it.patterns()));
            vdict! { "name_words" => &words, "name_patterns" => &patterns, "number_first" => it.number_first() }
        };
        wording.map(entries).unwrap_or_default()
    }

    #[func]
    fn _set_wording(&self, entries: VarDictionary) {
        let list = |key: &str| convert::strings(&entries.get(key).and_then(|it| it.try_to().ok()).unwrap_or_default());
        if !entries.is_empty() && !self.is_empty() {
            let number_first = entries.get("number_first").is_none_or(|it| it.booleanize());
            let wording = Wording::new(list("name_words"), list("name_patterns"), number_first).or_report(Self::CLASS);
            wording.into_iter().for_each(|wording| self.layout().set_wording(wording.into()));
        }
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

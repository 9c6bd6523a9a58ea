//! The theme resources, and the tables that drawing reads from them.

mod building_style;
mod compile;
mod models;
mod pictures;
mod piece;
mod proposing;
mod resources;
pub mod shapes;
mod sprite_sheet;
mod terrain_tiles;
mod triangles;

pub use compile::{CompiledTheme, Library};
pub use resources::id_of;

use crate::layout::CityLayout;
use crate::runtime::jobs::lock;
use crate::runtime::list::{List, ListSetting};
use crate::runtime::main_thread::is_main_thread;
use crate::runtime::report;
use crate::runtime::setting::Setting;
use building_style::CityBuildingStyle;
use city_generator_scene::geometry::Space;
use city_generator_scene::placing::missing_art;
use city_generator_scene::theme::{SIDES, STREET};
use godot::classes::{Material, MeshLibrary, TileSet};
use godot::prelude::*;
use piece::{CityPiece, Pieces, PiecesSetting, fingerprint};
use sprite_sheet::CitySpriteSheet;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

/// The art of a city. It says which tile, sprite, mesh or scene shows each thing in a `CityLayout`.
///
/// Give it to a `CityMap2D` or `CityMap3D`, or pass it to `CityLayout.paint_tile_map()` or `paint_grid_map()`. To
/// fill it, drop your art on the theme editor or call `add_art()`. Things that have no art are not drawn. If one
/// shape of road has no art, the most similar piece is used.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CityTheme {
    /// The TileSet from which the pieces take their tiles. If you set it, its tile size and tile shape are used in
    /// place of `cell_size` and `isometric`.
    #[export]
    #[var(set)]
    tile_set: Setting<Option<Gd<TileSet>>>,
    /// The MeshLibrary from which the pieces take their items.
    #[export]
    #[var(set)]
    mesh_library: Setting<Option<Gd<MeshLibrary>>>,
    /// The sprite sheets from which the pieces take their sprites. If several sheets have a sprite with the same
    /// name, the first sheet is used.
    #[export]
    #[var(set)]
    sheets: ListSetting<Option<Gd<CitySpriteSheet>>>,

    /// The art for roads. Name the pieces for normal roads `street`. You can also add pieces named `trail`, `sewer`,
    /// `bridge`, `path`, `tunnel` and `ferry`. Where one of those is missing, `street` is used.
    #[export_group(name = "Art")]
    #[export]
    #[var(set)]
    roads: PiecesSetting,
    /// The art for the ground. Name the pieces for the ground of a block `block`. You can also add pieces named
    /// `yard`, `park`, `alley` and `lot` (the ground under a building). Where one of those is missing, `block` is
    /// used. For terrain, use the name of the terrain type.
    #[export]
    #[var(set)]
    grounds: PiecesSetting,
    /// The art for buildings. Each entry is one look that a building can have.
    #[export]
    #[var(set)]
    buildings: ListSetting<Option<Gd<CityBuildingStyle>>>,
    /// The art for props and barricades. Name each piece after its kind, such as `tree` or `rubble`.
    #[export]
    #[var(set)]
    props: PiecesSetting,
    /// The art for landmarks. Name each piece after its landmark. The wall of an old town is `town_wall`, `town_tower`
    /// and `town_gate`. A gate that an edit has shut is `town_gate_shut`, if the theme has one.
    #[export]
    #[var(set)]
    landmarks: PiecesSetting,
    /// The cars of a `CityTraffic`. Pieces with the same name are views or variants of one vehicle. Art that is longer
    /// than 0.44 cells or wider than 0.18 is made smaller.
    #[export]
    #[var(set)]
    vehicles: PiecesSetting,
    /// The people of a `CityTraffic`. Pieces with the same name are views or variants of one person.
    #[export]
    #[var(set)]
    people: PiecesSetting,
    /// The material of foundations and retaining walls on hills. Its texture repeats once for each cell. Null is
    /// grey stone.
    #[export]
    #[var(set)]
    wall_material: Setting<Option<Gd<Material>>>,

    /// The size of a 2D cell in pixels. For an isometric cell, give the size of its diamond. It is not used if the
    /// theme has a `tile_set`.
    #[export_group(name = "Cells")]
    #[export]
    #[var(set)]
    #[init(val = Setting::new(Vector2::splat(64.0)))]
    cell_size: Setting<Vector2>,
    /// If true, 2D cells are diamonds, and north is up and to the right. It is not used if the theme has a
    /// `tile_set`.
    #[export]
    #[var(set)]
    isometric: Setting<bool>,
    /// The thickness in pixels of the earth that isometric sprites of the ground and of ground floors show below the
    /// surface.
    #[export(range = (0.0, 256.0, 0.5, or_greater))]
    #[var(set)]
    ground_depth: Setting<f32>,
    /// The width of one cell in your 3D models, in metres.
    #[export(range = (0.001, 16.0, 0.001, or_greater))]
    #[var(set)]
    #[init(val = Setting::new(1.0))]
    cell_size_3d: Setting<f32>,

    /// For each [`Space`], the last result and the fingerprint that it was made from.
    cache: Mutex<[Option<Cached>; 2]>,
    /// Counts `changed`, which is all that tells of edits inside a TileSet, MeshLibrary or texture.
    changes: AtomicU32,
    last_warning: Arc<Mutex<String>>,
    base: Base<Resource>,
}

type Cached = (u32, Result<CompiledTheme, String>);

notifying_setters!(CityTheme {
    set_cell_size(cell_size: Vector2),
    set_isometric(isometric: bool),
    set_ground_depth(ground_depth: f32),
    set_cell_size_3d(cell_size_3d: f32),
} watch {
    set_tile_set(tile_set: Option<Gd<TileSet>>),
    set_mesh_library(mesh_library: Option<Gd<MeshLibrary>>),
    set_wall_material(wall_material: Option<Gd<Material>>),
    set_sheets(sheets: List<Option<Gd<CitySpriteSheet>>>),
    set_roads(roads: Pieces),
    set_grounds(grounds: Pieces),
    set_buildings(buildings: List<Option<Gd<CityBuildingStyle>>>),
    set_props(props: Pieces),
    set_landmarks(landmarks: Pieces),
    set_vehicles(vehicles: Pieces),
    set_people(people: Pieces),
});

#[godot_api(secondary)]
impl CityTheme {
    /// Makes a theme that draws its streets with one terrain of `tile_set`. The peering bits of the tiles decide
    /// where each one goes. If the terrain does not exist or has no tiles, it logs an error and returns null.
    #[func]
    fn from_terrain(tile_set: Option<Gd<TileSet>>, terrain_set: i64, terrain: i64) -> Option<Gd<Self>> {
        let checked = tile_set.as_ref().ok_or("tile_set is null. Pass the TileSet that has the terrain.".to_owned());
        let checked = checked.and_then(|tile_set| {
            terrain_tiles::tile_grid(tile_set)?;
            terrain_tiles::read(tile_set, terrain_set, terrain).map_err(|problem| format!("from_terrain() {problem}"))
        });
        checked.map_err(|message| report::error(Self::CLASS, message)).ok()?;
        let (piece, theme) = (CityPiece::new_gd(), Self::new_gd());
        piece.bind().terrain_set.set(terrain_set);
        piece.bind().terrain.set(terrain);
        theme.bind().set_tile_set(tile_set);
        theme.bind().set_roads(List([Some(piece)].into_iter().collect()));
        Some(theme)
    }

    /// Returns the shapes of road (as masks, see `CityPiece.mask`) that no `street` piece can draw, even when it is
    /// turned. It checks 16 shapes, or all 47 if any piece has a corner in its mask. If the theme has an error, it
    /// logs the error and returns an empty array.
    #[func]
    fn get_missing_masks(&self) -> PackedInt32Array {
        let missing = |theme: CompiledTheme| match theme.lookup.roads.find(&[STREET]) {
            Some(street) => street.missing_masks(),
            None => city_generator_scene::theme::shapes(SIDES).collect(),
        };
        self.main_art().map(missing).into_iter().flatten().map(i32::from).collect()
    }

    /// Returns the things in `layout` that have no art of their own in this theme. Each entry names the list and the
    /// piece to add, such as `"props/bench"`.
    #[func]
    fn get_missing_art(&self, layout: Option<Gd<CityLayout>>) -> PackedStringArray {
        let Some(layout) = layout else {
            report::error(Self::CLASS, "layout is null. Pass the result of generate().");
            return PackedStringArray::new();
        };
        let missing = self.main_art().map(|theme| missing_art(layout.bind().layout(), &theme.lookup));
        missing.iter().flatten().map(GString::from).collect()
    }

    #[func]
    fn _count_change(&self) {
        self.changes.fetch_add(1, Ordering::Relaxed);
    }
}

impl CityTheme {
    pub const CLASS: &'static str = "CityTheme";

    /// Cached until something changes. An error is a whole message, and is not logged.
    pub fn compiled(&self, space: Space) -> Result<CompiledTheme, String> {
        let fingerprint = self.fingerprint();
        let cache = || lock(&self.cache);
        if let Some((_, result)) = cache()[space as usize].as_ref().filter(|cached| cached.0 == fingerprint) {
            return result.clone();
        }
        let mut this = self.base().clone();
        let count_change = Callable::from_object_method(&this, "_count_change");
        if !this.is_connected("changed", &count_change) {
            this.connect("changed", &count_change);
        }
        let result = compile::compile(self, self.library(space));
        // Another thread cannot ask the renderer, so its result may lack details of the look.
        if is_main_thread() {
            cache()[space as usize] = Some((fingerprint, result.clone()));
        }
        result
    }

    /// For painting a layer or grid, whose own tiles or items are the ones that count.
    pub fn compiled_with(&self, library: Library) -> Result<CompiledTheme, String> {
        if library == self.library(library.space()) {
            self.compiled(library.space())
        } else {
            compile::compile(self, library)
        }
    }

    /// What a node that shows this result of [`Self::compiled`] should warn of.
    pub fn warnings(compiled: &Result<CompiledTheme, String>, space: Space) -> Vec<String> {
        match compiled {
            Err(message) => vec![message.clone()],
            Ok(theme) if theme.lookup.is_empty() => {
                let art = ["a terrain, tile, sprite or texture", "an item, mesh or scene"][space as usize];
                vec![format!("CityTheme: it has no art for this node. Add a CityPiece to roads and give it {art}.")]
            }
            Ok(theme) => theme.lookup.missing_masks_warning().into_iter().collect(),
        }
    }

    fn library(&self, space: Space) -> Library {
        match space {
            Space::TwoD => Library::Tiles(self.tile_set.get()),
            Space::ThreeD => Library::Meshes(self.mesh_library.get()),
        }
    }

    /// The 2D art, or the 3D art of a theme that has no other.
    fn main_art(&self) -> Option<CompiledTheme> {
        let flat = self.compiled(Space::TwoD);
        let main = flat.and_then(|flat| if flat.lookup.is_empty() { self.compiled(Space::ThreeD) } else { Ok(flat) });
        main.map_err(|message| godot_error!("{message}")).ok()
    }

    /// Reads the content itself, since `changed` comes late, and not at all when an array is edited in place.
    fn fingerprint(&self) -> u32 {
        let mut values = VarArray::from(vslice![
            self.changes.load(Ordering::Relaxed),
            self.tile_set.get(),
            self.mesh_library.get(),
            self.wall_material.get(),
            self.cell_size.get(),
            self.isometric.get(),
            self.ground_depth.get(),
            self.cell_size_3d.get(),
        ]);
        let lists =
            [&self.roads, &self.grounds, &self.props, &self.landmarks, &self.vehicles, &self.people].map(fingerprint);
        let (styles, sheets) = (self.buildings.get().0, self.sheets.get().0);
        let styles = styles.iter_shared().flatten().map(|style| style.bind().fingerprint());
        let sheets = sheets.iter_shared().flatten().map(|sheet| sheet.bind().fingerprint());
        values.extend(lists.into_iter().chain(styles).chain(sheets).map(|part| part.to_variant()));
        values.hash_u32()
    }
}

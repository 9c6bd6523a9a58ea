//! Checks a theme and turns it into a [`Lookup`].

mod pieces;
mod styles;

use super::pictures::Pictures;
use super::resources::ThemeResources;
use super::sprite_sheet::Sheet;
use super::triangles::TriangleReader;
use super::{CityTheme, models, terrain_tiles};
use crate::runtime::convert::vec2;
use crate::runtime::jobs::lock;
use crate::runtime::list::List;
use city_generator_scene::geometry::{Geometry, Space, TileGrid};
use city_generator_scene::theme::{BLOCK, Lookup, STREET, Slots};
use godot::classes::{MeshLibrary, Shape3D, TileSet};
use godot::prelude::*;
use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::{Arc, Mutex};

/// Where the tiles or items that pieces name are looked up.
#[derive(Clone, PartialEq)]
pub enum Library {
    Tiles(Option<Gd<TileSet>>),
    Meshes(Option<Gd<MeshLibrary>>),
}

impl Library {
    pub fn space(&self) -> Space {
        if matches!(self, Self::Tiles(_)) { Space::TwoD } else { Space::ThreeD }
    }
}

/// A lookup, and the resources that its indices stand for.
#[derive(Clone)]
pub struct CompiledTheme {
    pub lookup: Arc<Lookup>,
    pub resources: Arc<ThemeResources>,
    last_warning: Arc<Mutex<String>>,
    /// The collision shapes that were made from it, by id.
    shared_shapes: Arc<Mutex<HashMap<u64, Gd<Shape3D>>>>,
}

impl CompiledTheme {
    pub fn scaled(self, factor: f32) -> Self {
        if factor == 1.0 {
            return self;
        }
        Self { lookup: Arc::new(self.lookup.scaled(factor)), shared_shapes: Arc::default(), ..self }
    }

    /// Call it on the main thread, before anything asks for the form of a piece.
    pub fn read_triangles(&self) {
        let mut reader = TriangleReader::default();
        let read = || self.resources.meshes.iter().map(|art| reader.read(&art.mesh)).collect();
        self.lookup.resources.triangles.get_or_init(read);
    }

    /// Whether a dedicated server's export has put placeholders in place of its meshes.
    pub fn is_stripped(&self) -> bool {
        self.resources.meshes.iter().any(|art| art.mesh.is_class("PlaceholderMesh"))
    }

    pub fn shared_shape(&self, id: u64, create: impl FnOnce() -> Gd<Shape3D>) -> Gd<Shape3D> {
        lock(&self.shared_shapes).entry(id).or_insert_with(create).clone()
    }

    pub fn with_ground(self, has_ground: bool) -> Self {
        if has_ground {
            self
        } else {
            Self { lookup: Arc::new(Lookup { has_ground, ..Lookup::clone(&self.lookup) }), ..self }
        }
    }

    pub fn warn_once_of_missing_masks(&self) {
        let Some(warning) = self.lookup.missing_masks_warning() else { return };
        let last = std::mem::replace(&mut *lock(&self.last_warning), warning.clone());
        if last != warning {
            godot_warn!("{warning}");
        }
    }
}

thread_local! {
    /// A theme's scenes may hold map nodes with themes of their own, which are compiled in turn.
    static UNDER_WAY: RefCell<Vec<InstanceId>> = const { RefCell::new(Vec::new()) };
}

pub fn compile(theme: &CityTheme, library: Library) -> Result<CompiledTheme, String> {
    let id = theme.base().instance_id();
    if UNDER_WAY.with_borrow(|themes| themes.contains(&id)) {
        return Err(format!("{}: one of its scenes holds {}", CityTheme::CLASS, models::HOLDS_ITSELF));
    }
    UNDER_WAY.with_borrow_mut(|themes| themes.push(id));
    let compiled = Compiler::new(theme, library).and_then(|compiler| compiler.finish(theme));
    UNDER_WAY.with_borrow_mut(Vec::pop);
    compiled.map_err(|problem| format!("{}: {problem}", CityTheme::CLASS))
}

/// Errors of the methods that read one piece or style continue a sentence that begins with its place.
struct Compiler {
    space: Space,
    geometry: Geometry,
    tile_grid: TileGrid,
    mesh_library: Option<Gd<MeshLibrary>>,
    sheets: Vec<Sheet>,
    props: Slots,
    resources: ThemeResources,
    pictures: Pictures,
}

impl Compiler {
    fn new(theme: &CityTheme, library: Library) -> Result<Self, String> {
        let space = library.space();
        let (tile_set, mesh_library) = match library {
            Library::Tiles(tile_set) => (tile_set, None),
            Library::Meshes(mesh_library) => (None, mesh_library),
        };
        let tile_grid = tile_set.as_ref().map(terrain_tiles::tile_grid).transpose()?.unwrap_or_default();
        let (cell_size, isometric) = match (&tile_set, space) {
            (Some(tile_set), _) => (tile_set.get_tile_size().to_vector2(), !matches!(tile_grid, TileGrid::Square)),
            (None, Space::TwoD) => (theme.cell_size.get(), theme.isometric.get()),
            (None, Space::ThreeD) => (Vector2::splat(theme.cell_size_3d.get()), false),
        };
        if !(cell_size.is_finite() && cell_size.x > 0.0 && cell_size.y > 0.0) {
            return Err(match space {
                Space::TwoD => format!("cell_size is {cell_size}, but both sides must be above 0."),
                Space::ThreeD => format!("cell_size_3d is {}, but it must be above 0.", cell_size.x),
            });
        }
        let sheets = theme.sheets.get();
        let sheets = listed(&sheets)
            .filter(|_| space == Space::TwoD)
            .map(|(index, sheet)| sheet.bind().read().map_err(|problem| format!("sheets[{index}]: {problem}")));
        Ok(Self {
            space,
            geometry: Geometry { cell_size: vec2(cell_size), isometric },
            tile_grid,
            mesh_library,
            sheets: sheets.collect::<Result<_, _>>()?,
            props: Slots::default(),
            resources: ThemeResources { tile_set, ..ThemeResources::default() },
            pictures: Pictures::default(),
        })
    }

    fn finish(mut self, theme: &CityTheme) -> Result<CompiledTheme, String> {
        self.props = self.slots("props", &theme.props.get(), Naming::Required)?;
        let mut styles = Vec::new();
        for (index, style) in listed(&theme.buildings.get()) {
            styles.extend(self.style(&style.bind()).map_err(|problem| format!("buildings[{index}].{problem}"))?);
        }
        self.resources.wall_material = theme.wall_material.get().map(Into::into).unwrap_or_default();
        let lookup = Lookup {
            space: self.space,
            geometry: self.geometry,
            scale: 1.0,
            tile_grid: self.tile_grid,
            ground_depth: not_negative("ground_depth", theme.ground_depth.get())?,
            has_ground: true,
            roads: self.slots("roads", &theme.roads.get(), Naming::Default(STREET))?,
            grounds: self.slots("grounds", &theme.grounds.get(), Naming::Default(BLOCK))?,
            landmarks: self.slots("landmarks", &theme.landmarks.get(), Naming::Required)?,
            vehicles: self.slots("vehicles", &theme.vehicles.get(), Naming::Optional)?,
            people: self.slots("people", &theme.people.get(), Naming::Optional)?,
            props: self.props,
            styles,
            resources: self.resources.ids(),
        };
        #[expect(clippy::arc_with_non_send_sync, reason = "the engine's threads share a theme, unseen by Rust")]
        let (resources, last_warning) = (Arc::new(self.resources), theme.last_warning.clone());
        Ok(CompiledTheme { lookup: Arc::new(lookup), resources, last_warning, shared_shapes: Arc::default() })
    }
}

#[derive(Clone, Copy)]
enum Naming {
    Required,
    /// A piece without a name is a thing of its own.
    Optional,
    Default(&'static str),
    Ignored,
}

/// The inspector adds an empty entry first, which is no fault.
fn listed<T: Inherits<Resource>>(list: &List<Option<Gd<T>>>) -> impl Iterator<Item = (usize, Gd<T>)> {
    list.0.iter_shared().enumerate().filter_map(|(index, entry)| Some((index, entry?)))
}

fn strings(list: &PackedStringArray) -> Vec<String> {
    list.as_slice().iter().map(GString::to_string).filter(|name| !name.trim().is_empty()).collect()
}

fn not_negative(property: &str, value: f32) -> Result<f32, String> {
    let is_valid = value.is_finite() && value >= 0.0;
    if is_valid { Ok(value) } else { Err(format!("{property} is {value}, but it must be a finite number from 0 up.")) }
}

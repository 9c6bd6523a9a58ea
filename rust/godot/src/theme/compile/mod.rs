//! Checks a theme and turns it into a [`Lookup`].

mod pieces;
mod styles;

use super::geometry::{Geometry, TileGrid};
use super::lookup::{BLOCK, Lookup, STREET, Slots};
use super::sprite_sheet::Sheet;
use super::{CityTheme, Space};
use crate::list::List;
use godot::classes::{Mesh, MeshLibrary, Texture2D, TileSet};
use godot::prelude::*;
use std::sync::{Arc, Mutex, PoisonError};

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
    pub tile_set: Option<Gd<TileSet>>,
    pub textures: Array<Gd<Texture2D>>,
    pub meshes: Array<Gd<Mesh>>,
    pub scenes: Array<Gd<PackedScene>>,
    last_warning: Arc<Mutex<String>>,
}

impl CompiledTheme {
    pub fn warn_once_of_missing_masks(&self) {
        let Some(warning) = self.missing_masks_warning() else { return };
        let last =
            std::mem::replace(&mut *self.last_warning.lock().unwrap_or_else(PoisonError::into_inner), warning.clone());
        if last != warning {
            godot_warn!("{warning}");
        }
    }

    pub fn missing_masks_warning(&self) -> Option<String> {
        let gaps = self.lookup.roads.0.iter().filter(|(_, slot)| slot.has_shapes).filter_map(|(name, slot)| {
            // A road on its own, mask 0, is in no generated city.
            let missing: Vec<_> = slot.missing_masks().into_iter().filter(|&mask| mask != 0).collect();
            (!missing.is_empty()).then(|| format!("\"{name}\" has no piece for the masks {missing:?}"))
        });
        let gaps = gaps.collect::<Vec<_>>().join("; ");
        (!gaps.is_empty()).then(|| {
            format!("CityTheme: {gaps}, so the nearest piece is used. Add pieces to roads, or turn on their rotates.")
        })
    }
}

pub fn compile(theme: &CityTheme, library: Library) -> Result<CompiledTheme, String> {
    Compiler::new(theme, library)
        .and_then(|compiler| compiler.finish(theme))
        .map_err(|problem| format!("{}: {problem}", CityTheme::CLASS))
}

/// Where `resource` stands in `list`, to which it is added if it is new.
pub fn index_in<T: Inherits<Resource>>(list: &mut Array<Gd<T>>, resource: &Gd<T>) -> usize {
    list.find(resource, None).unwrap_or_else(|| {
        list.push(resource);
        list.len() - 1
    })
}

/// Errors of the methods that read one piece or style continue a sentence that begins with its place.
struct Compiler {
    space: Space,
    geometry: Geometry,
    tile_grid: TileGrid,
    tile_set: Option<Gd<TileSet>>,
    mesh_library: Option<Gd<MeshLibrary>>,
    sheets: Vec<Sheet>,
    props: Slots,
    textures: Array<Gd<Texture2D>>,
    meshes: Array<Gd<Mesh>>,
    scenes: Array<Gd<PackedScene>>,
}

impl Compiler {
    fn new(theme: &CityTheme, library: Library) -> Result<Self, String> {
        let space = library.space();
        let (tile_set, mesh_library) = match library {
            Library::Tiles(tile_set) => (tile_set, None),
            Library::Meshes(mesh_library) => (None, mesh_library),
        };
        let tile_grid = tile_set.as_ref().map(TileGrid::of).transpose()?.unwrap_or_default();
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
            geometry: Geometry { cell_size, isometric },
            tile_grid,
            tile_set,
            mesh_library,
            sheets: sheets.collect::<Result<_, _>>()?,
            props: Slots::default(),
            textures: Array::new(),
            meshes: Array::new(),
            scenes: Array::new(),
        })
    }

    fn finish(mut self, theme: &CityTheme) -> Result<CompiledTheme, String> {
        self.props = self.slots("props", &theme.props.get(), Naming::Required)?;
        let mut styles = Vec::new();
        for (index, style) in listed(&theme.buildings.get()) {
            styles.extend(self.style(&style.bind()).map_err(|problem| format!("buildings[{index}].{problem}"))?);
        }
        let lookup = Lookup {
            space: self.space,
            geometry: self.geometry,
            tile_grid: self.tile_grid,
            ground_depth: not_negative("ground_depth", theme.ground_depth.get())?,
            roads: self.slots("roads", &theme.roads.get(), Naming::Default(STREET))?,
            grounds: self.slots("grounds", &theme.grounds.get(), Naming::Default(BLOCK))?,
            landmarks: self.slots("landmarks", &theme.landmarks.get(), Naming::Required)?,
            props: self.props,
            styles,
        };
        let Self { tile_set, textures, meshes, scenes, .. } = self;
        let last_warning = theme.last_warning.clone();
        Ok(CompiledTheme { lookup: Arc::new(lookup), tile_set, textures, meshes, scenes, last_warning })
    }
}

#[derive(Clone, Copy)]
enum Naming {
    Required,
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

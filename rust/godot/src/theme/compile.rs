//! Checks a theme and turns it into a [`Lookup`].

use super::art::{Art, MapCell, Shape, Tile};
use super::building_style::CityBuildingStyle;
use super::geometry::{Geometry, TileGrid};
use super::lookup::{BLOCK, Lookup, STREET, Slots, Style, same_name};
use super::piece::{CityPiece, Fit, NO_TILE, Pieces};
use super::slot::{Entry, Slot};
use super::sprite_sheet::Sheet;
use super::turn::{Turn, without_loose_corners};
use super::{CityTheme, Space, models, pictures, terrain_tiles};
use crate::convert::choice;
use crate::terrain::list::List;
use city_generator_core::{Side, Size};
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

/// One depiction within a piece: a terrain has many, other art one.
struct Found {
    shape: Shape,
    cell: Option<MapCell>,
    mask: u8,
    weight: f32,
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
            (None, Space::TwoD) => (theme.cell_size, theme.isometric),
            (None, Space::ThreeD) => (Vector2::splat(theme.cell_size_3d), false),
        };
        if !(cell_size.is_finite() && cell_size.x > 0.0 && cell_size.y > 0.0) {
            return Err(match space {
                Space::TwoD => format!("cell_size is {cell_size}, but both sides must be above 0."),
                Space::ThreeD => format!("cell_size_3d is {}, but it must be above 0.", cell_size.x),
            });
        }
        let sheets = listed(&theme.sheets)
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
        self.props = self.slots("props", &theme.props, Naming::Required)?;
        let mut styles = Vec::new();
        for (index, style) in listed(&theme.buildings) {
            styles.extend(self.style(&style.bind()).map_err(|problem| format!("buildings[{index}].{problem}"))?);
        }
        let lookup = Lookup {
            space: self.space,
            geometry: self.geometry,
            tile_grid: self.tile_grid,
            ground_depth: not_negative("ground_depth", theme.ground_depth)?,
            roads: self.slots("roads", &theme.roads, Naming::Default(STREET))?,
            grounds: self.slots("grounds", &theme.grounds, Naming::Default(BLOCK))?,
            landmarks: self.slots("landmarks", &theme.landmarks, Naming::Required)?,
            props: self.props,
            styles,
        };
        let Self { tile_set, textures, meshes, scenes, .. } = self;
        let last_warning = theme.last_warning.clone();
        Ok(CompiledTheme { lookup: Arc::new(lookup), tile_set, textures, meshes, scenes, last_warning })
    }

    fn slots(&mut self, list: &str, pieces: &Pieces, naming: Naming) -> Result<Slots, String> {
        let mut named: Vec<(String, Vec<Entry>)> = Vec::new();
        for (index, piece) in listed(pieces) {
            let piece = piece.bind();
            let fail = |problem: String| format!("{list}[{index}] {problem}");
            let entries = self.entries(&piece, matches!(naming, Naming::Default(STREET | BLOCK))).map_err(fail)?;
            let Some(fit) = entries.first().map(|entry| entry.art.fit) else { continue };
            let name = match (naming, piece.name.to_string().trim()) {
                (Naming::Required, "") => return Err(fail("has no name. Name it after what it shows.".into())),
                (Naming::Default(name), "") => name.to_owned(),
                (Naming::Ignored, _) => String::new(),
                (_, name) => name.to_owned(),
            };
            match named.iter_mut().find(|(known, _)| same_name(known, &name)) {
                Some((_, earlier)) if earlier[0].art.fit != fit => {
                    return Err(fail("has another fit than the pieces before it. Give them all the same.".into()));
                }
                Some((_, earlier)) => earlier.extend(entries),
                None => named.push((name, entries)),
            }
        }
        Ok(Slots(named.into_iter().filter_map(|(name, entries)| Some((name, Slot::new(entries)?))).collect()))
    }

    fn entries(&mut self, piece: &CityPiece, is_ground: bool) -> Result<Vec<Entry>, String> {
        let (weight, mask, facing, fit) = numbers(piece).map_err(|problem| format!("cannot be used: its {problem}"))?;
        let found = if weight == 0.0 { Vec::new() } else { self.find_art(piece, mask)? };
        if !is_ground && found.iter().any(|found| matches!(found.shape, Shape::None)) {
            return Err("names a tile that has no picture. Name an atlas tile, or set the piece's scene.".into());
        }
        let prop = self.props.position(&[&piece.prop.to_string()]);
        if is_ground && !found.is_empty() && prop.is_none() && !piece.prop.is_empty() {
            return Err(format!("names prop \"{}\", but props has no art of that name. Add it there.", piece.prop));
        }
        let entry = |found: Found| {
            let art = Art {
                turns: if piece.rotates { self.turns(&found.shape, is_ground || piece.flat) } else { &[] },
                shape: found.shape,
                cell: found.cell,
                fit,
                flat: piece.flat,
                tint: piece.tint,
                offset: piece.offset,
                transform: piece.transform,
                prop,
                joins: strings(&piece.joins),
            };
            Entry { art, mask: found.mask, facing, weight: (weight * found.weight).clamp(f32::MIN_POSITIVE, f32::MAX) }
        };
        Ok(found.into_iter().map(entry).collect())
    }

    /// A diamond cannot be given a quarter turn, and only a flat one looks right upside down.
    fn turns(&self, shape: &Shape, lies_flat: bool) -> &'static [Turn] {
        match shape {
            _ if !self.geometry.isometric => &[Turn::Quarter, Turn::Half, Turn::ThreeQuarters],
            Shape::Picture(picture) if lies_flat && picture.size.y <= self.geometry.cell_size.y => {
                &[Turn::LeftRight, Turn::UpDown, Turn::Half]
            }
            _ => &[Turn::LeftRight],
        }
    }

    fn find_art(&mut self, piece: &CityPiece, mask: u8) -> Result<Vec<Found>, String> {
        let one = |shape, cell| Ok(vec![Found { shape, cell, mask, weight: 1.0 }]);
        if self.space == Space::ThreeD {
            if !piece.item.is_empty() {
                let (id, mesh) = models::item(self.mesh_library.as_ref(), &piece.item)?;
                return one(Shape::Model(models::model(mesh.as_slice(), &mut self.meshes)), Some(MapCell::Item(id)));
            } else if let Some(mesh) = piece.mesh.clone() {
                return one(Shape::Model(models::model(&[(mesh, Transform3D::IDENTITY)], &mut self.meshes)), None);
            }
        } else if piece.terrain != -1 || piece.tile != NO_TILE {
            return self.find_tiles(piece, mask);
        } else if let Some(texture) = self.sprite(&piece.sprite.to_string())?.or(piece.texture.clone()) {
            return one(pictures::texture_shape(texture, &mut self.textures)?, None);
        }
        let Some(scene) = &piece.scene else { return Ok(Vec::new()) };
        match models::inspect(scene)? {
            content if content.space != self.space => Ok(Vec::new()),
            content if content.is_plain => one(Shape::Model(models::model(&content.meshes, &mut self.meshes)), None),
            _ => one(Shape::Scene(index_in(&mut self.scenes, scene)), None),
        }
    }

    fn find_tiles(&mut self, piece: &CityPiece, mask: u8) -> Result<Vec<Found>, String> {
        let tile_set =
            self.tile_set.as_ref().ok_or("names a tile or terrain, but there is no TileSet. Set tile_set.")?;
        let mut found = |tile: Tile, mask, weight| {
            let shape = pictures::tile_shape(tile_set, tile, &mut self.textures);
            Found { shape, cell: Some(MapCell::Tile(tile)), mask, weight }
        };
        if piece.terrain == -1 {
            return Ok(vec![found(pictures::named_tile(tile_set, piece)?, mask, 1.0)]);
        }
        let tiles = terrain_tiles::read(tile_set, piece.terrain_set, piece.terrain)?;
        Ok(tiles.into_iter().map(|tile| found(tile.tile, tile.mask, tile.weight)).collect())
    }

    fn sprite(&self, name: &str) -> Result<Option<Gd<Texture2D>>, String> {
        if name.trim().is_empty() {
            return Ok(None);
        }
        let sprite = self.sheets.iter().find_map(|sheet| sheet.sprite(name)).ok_or_else(|| {
            let likely = self.sheets.iter().find_map(|sheet| sheet.likely_name(name));
            let fix = likely.map_or("Add its sheet to sheets.".into(), |name| format!("Did you mean \"{name}\"?"));
            format!("names sprite \"{name}\", but no sheet has it. {fix}")
        })?;
        Ok(Some(sprite.upcast()))
    }

    /// `None` if it has no art for this space.
    fn style(&mut self, style: &CityBuildingStyle) -> Result<Option<Style>, String> {
        let mut slot =
            |list, pieces| Ok::<_, String>(self.slots(list, pieces, Naming::Ignored)?.0.pop().map(|it| it.1));
        let ground_floor = slot("ground_floors", &style.ground_floors)?;
        let door = slot("doors", &style.doors)?;
        let upper_floor = slot("upper_floors", &style.upper_floors)?;
        if upper_floor.iter().flat_map(Slot::arts).any(|art| matches!(art.shape, Shape::Scene(_))) {
            return Err("upper_floors has a scene that would add nodes for every floor. Use a picture, a mesh or \
                        a scene of meshes alone, or make the whole building the style's scene."
                .into());
        }
        let mut roofs = self.slots("roofs", &style.roofs, Naming::Default(""))?;
        let cap = roofs.position(&["none"]).map(|index| roofs.0.remove(index).1);
        let content = style.scene.as_ref().map(models::inspect).transpose().map_err(|it| format!("scene: it {it}"))?;
        let scene = style.scene.as_ref().zip(content).filter(|(_, content)| content.space == self.space);
        let next = upper_floor.as_ref().or(roofs.iter().next()).or(cap.as_ref());
        let height = |name, given, slot: &Option<Slot>| {
            let measured = || slot.as_ref().map_or(0.0, |slot| self.height(slot, next.unwrap_or(slot)));
            not_negative(name, given).map(|given| if given > 0.0 { given } else { measured() })
        };
        let style = Style {
            types: strings(&style.types),
            footprint: match style.footprint {
                Vector2i::ZERO => None,
                Vector2i { x: x @ 1.., y: y @ 1.. } => Some(Size::new(x, y)),
                other => return Err(format!("footprint is {other}, but it must be (0, 0) or at least (1, 1).")),
            },
            weight: not_negative("weight", style.weight)?,
            ground_floor_height: height("ground_floor_height", style.ground_floor_height, &ground_floor)?,
            floor_height: height("floor_height", style.floor_height, &upper_floor)?,
            scene_height: scene.as_ref().map_or(0.0, |(_, content)| models::bounds(&content.meshes).end().y),
            scene: scene.map(|(scene, _)| index_in(&mut self.scenes, scene)),
            tints: style.tints.to_vec(),
            roof_tints: style.roof_tints.to_vec(),
            ground_floor,
            door,
            upper_floor,
            roofs,
            cap,
        };
        let has_art = style.scene.is_some() || style.ground_floor.is_some() || !style.roofs.0.is_empty();
        Ok((has_art && style.weight > 0.0).then_some(style))
    }

    /// How high `next` must begin to sit on `floor`. The lowest variant counts, since awnings and signs stick out.
    fn height(&self, floor: &Slot, next: &Slot) -> f32 {
        let Geometry { cell_size, isometric } = self.geometry;
        let next_width = next.arts().iter().filter_map(Art::picture).map(|picture| picture.size.x).reduce(f32::min);
        let heights = floor.arts().iter().map(|art| match &art.shape {
            Shape::Model(model) => (art.transform * model.bounds).end().y,
            // The top of the picture is a diamond, which the next part covers.
            Shape::Picture(picture) if isometric => {
                picture.size.y - next_width.unwrap_or(0.0) * cell_size.y / cell_size.x
            }
            _ => 0.0,
        });
        heights.reduce(f32::min).unwrap_or(0.0).max(0.0)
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

/// The piece's weight, mask, facing and fit.
fn numbers(piece: &CityPiece) -> Result<(f32, u8, Option<Side>, Fit), String> {
    const FACINGS: [(&str, Option<Side>); 5] = [
        ("FACING_ANY", None),
        ("FACING_NORTH", Some(Side::North)),
        ("FACING_EAST", Some(Side::East)),
        ("FACING_SOUTH", Some(Side::South)),
        ("FACING_WEST", Some(Side::West)),
    ];
    const FITS: [(&str, Fit); 4] = [
        ("FIT_EACH_CELL", Fit::EachCell),
        ("FIT_CENTER", Fit::Center),
        ("FIT_STRETCH", Fit::Stretch),
        ("FIT_EACH_WALL", Fit::EachWall),
    ];
    if !(piece.offset.is_finite() && piece.transform.is_finite()) {
        return Err("offset or transform holds NaN or infinity. Give it finite numbers.".into());
    }
    let mask = u8::try_from(piece.mask).map_err(|_| format!("mask is {}, but it must be 0 to 255.", piece.mask))?;
    Ok((
        not_negative("weight", piece.weight)?,
        without_loose_corners(mask),
        choice("facing", piece.facing, &FACINGS).map_err(|error| error.to_string())?,
        choice("fit", piece.fit, &FITS).map_err(|error| error.to_string())?,
    ))
}

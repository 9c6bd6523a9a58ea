//! Takes apart whatever a user hands over, into single tiles, sprites and models.

use super::looks::Looks;
use super::pieces::{listed, made};
use super::{Refusal, files, unreadable};
use crate::theme::piece::CityPiece;
use crate::theme::sprite_sheet::CitySpriteSheet;
use crate::theme::{CityTheme, models};
use city_generator_scene::geometry::Space;
use city_generator_scene::proposal::{Bitmap, Candidate, Look};
use godot::classes::{Mesh, MeshLibrary, Texture2D, TileSet};
use godot::global::Error;
use godot::prelude::*;
use std::collections::HashSet;

const MOST_CANDIDATES: usize = 16_384;

/// The art of one space. Each candidate has a piece that names its art and nothing else.
pub struct Found {
    pub space: Space,
    pub candidates: Vec<Candidate>,
    pub pieces: Vec<Gd<CityPiece>>,
}

pub struct Pack {
    /// The theme's own, and those that came with the art.
    pub tile_set: Option<Gd<TileSet>>,
    pub mesh_library: Option<Gd<MeshLibrary>>,
    pub sheets: Array<Option<Gd<CitySpriteSheet>>>,
    /// Whether the art has a TileSet, MeshLibrary or sheet, which is worth keeping even if nothing is recognised.
    pub has_library: bool,
    /// Whether a picture that holds many tiles becomes a TileSet.
    pub slices_sheets: bool,
    found: [Found; 2],
    /// Holds each resource that was read, so that none is read twice and no ID is used again.
    seen: HashSet<Gd<Resource>>,
    pub looks: Looks,
}

impl Pack {
    pub fn for_theme(theme: &CityTheme) -> Self {
        Self {
            tile_set: theme.tile_set.get(),
            mesh_library: theme.mesh_library.get(),
            sheets: listed(&theme.base(), "sheets").into_iter().map(Some).collect(),
            has_library: false,
            slices_sheets: true,
            found: [Space::TwoD, Space::ThreeD].map(|space| Found {
                space,
                candidates: Vec::new(),
                pieces: Vec::new(),
            }),
            seen: HashSet::new(),
            looks: Looks::default(),
        }
    }

    pub fn found(&self, space: Space) -> &Found {
        &self.found[space as usize]
    }

    pub fn add(&mut self, art: &Variant) -> Result<(), Refusal> {
        let sources = match art.get_type() {
            VariantType::ARRAY => art.to::<AnyArray>().iter_shared().collect(),
            VariantType::PACKED_STRING_ARRAY => {
                art.to::<PackedStringArray>().as_slice().iter().map(GString::to_variant).collect()
            }
            _ => vec![art.clone()],
        };
        for source in sources {
            let is_text = matches!(source.get_type(), VariantType::STRING | VariantType::STRING_NAME);
            let path = is_text.then(|| source.stringify().to_string()).filter(|path| !path.trim().is_empty());
            let is_art = match (&path, source.try_to::<Gd<Resource>>()) {
                (Some(folder), _) if files::is_folder(folder) => self.add_folder(folder).map(|()| true)?,
                (Some(path), _) => self.add_resource(files::load(path)?, path)?,
                (_, Ok(resource)) => self.add_resource(resource.clone(), &resource.get_path().to_string())?,
                _ => false,
            };
            if !is_art {
                let class = source.try_to::<Gd<Resource>>().map_or("value".into(), |it| it.get_class().to_string());
                let what = path.map_or(format!("this {class}"), |path| format!("\"{path}\""));
                let fix = "Pass a TileSet, a MeshLibrary, a sprite sheet, a picture, a model or a folder.";
                return Err(unreadable(format!("{what} is not art. {fix}")));
            }
        }
        Ok(())
    }

    /// Saved resources come first, so that a TileSet is used rather than the sheet that it was made of.
    fn add_folder(&mut self, folder: &str) -> Result<(), Refusal> {
        let paths = files::art_in(folder)?;
        check_count(paths.len())?;
        let mut loaded =
            paths.iter().map(|path| Ok((files::load(path)?, path))).collect::<Result<Vec<_>, Refusal>>()?;
        loaded.sort_by_key(|(resource, _)| resource.is_class("Texture2D"));
        let mut has_art = false;
        for (resource, path) in loaded {
            has_art |= self.add_resource(resource, path)?;
        }
        let message = || format!("\"{folder}\" holds no art. Choose a folder with pictures or models.");
        if has_art { Ok(()) } else { Err(unreadable(message())) }
    }

    /// Returns whether it is art.
    pub fn add_resource(&mut self, resource: Gd<Resource>, path: &str) -> Result<bool, Refusal> {
        if !self.seen.insert(resource.clone()) {
            return Ok(true);
        }
        let (name, group) = names(&resource, path);
        let mut is_art = true;
        match_class! { resource,
            tiles @ TileSet => self.add_tile_set(tiles)?,
            library @ MeshLibrary => self.add_mesh_library(library, &name)?,
            sheet @ CitySpriteSheet => self.add_sheet(sheet)?,
            texture @ Texture2D => self.add_picture(texture, name, group)?,
            mesh @ Mesh => self.add_mesh(mesh, name, group)?,
            scene @ PackedScene => is_art = self.add_scene(&scene, name, group)?,
            _ => is_art = false,
        }
        Ok(is_art)
    }

    fn add_mesh(&mut self, mesh: Gd<Mesh>, name: String, group: String) -> Result<(), Refusal> {
        let look = Look::Model(self.looks.model(&[(mesh.clone(), Transform3D::IDENTITY)]));
        self.push(Space::ThreeD, Candidate { name, group, look }, made(&[("mesh", mesh.to_variant())]))
    }

    /// Returns whether it is a scene that can stand in a map.
    fn add_scene(&mut self, scene: &Gd<PackedScene>, name: String, group: String) -> Result<bool, Refusal> {
        let Ok(content) = models::inspect(scene) else { return Ok(false) };
        let parts = Vec::from_iter(content.meshes.into_iter().map(|(art, at)| (art.mesh, at)));
        let is_model = content.space == Space::ThreeD && !parts.is_empty();
        let look = if is_model { Look::Model(self.looks.model(&parts)) } else { Look::Unseen };
        self.push(content.space, Candidate { name, group, look }, made(&[("scene", scene.to_variant())]))?;
        Ok(true)
    }

    pub fn push(&mut self, space: Space, candidate: Candidate, piece: Gd<CityPiece>) -> Result<(), Refusal> {
        let found = &mut self.found[space as usize];
        found.candidates.push(candidate);
        found.pieces.push(piece);
        check_count(found.pieces.len())
    }

    fn add_mesh_library(&mut self, library: Gd<MeshLibrary>, group: &str) -> Result<(), Refusal> {
        take_only(&mut self.mesh_library, &library, "mesh_library")?;
        self.has_library = true;
        for &id in library.get_item_list().as_slice() {
            // A piece can name an item only by a name that leads to it.
            let name =
                Some(library.get_item_name(id)).filter(|it| !it.is_empty() && library.find_item_by_name(it) == id);
            let Some((name, mesh)) = name.zip(library.get_item_mesh(id)) else { continue };
            let look = Look::Model(self.looks.model(&[(mesh, library.get_item_mesh_transform(id))]));
            let candidate = Candidate { name: name.to_string(), group: group.into(), look };
            self.push(Space::ThreeD, candidate, made(&[("item", name.to_variant())]))?;
        }
        Ok(())
    }

    fn add_sheet(&mut self, sheet: Gd<CitySpriteSheet>) -> Result<(), Refusal> {
        sheet.bind().read().map_err(unreadable)?;
        let path = sheet.get("atlas_path").to_string();
        let is_same = |other: &Gd<CitySpriteSheet>| {
            *other == sheet || !path.is_empty() && other.get("atlas_path").to_string() == path
        };
        let earlier = Vec::from_iter(self.sheets.iter_shared().flatten().take_while(|other| !is_same(other)));
        let own = self.sheets.get(earlier.len()).flatten().unwrap_or_else(|| {
            self.sheets.push(Some(&sheet));
            sheet.clone()
        });
        self.has_library = true;
        if own != sheet && !self.seen.insert(own.clone().upcast()) {
            return Ok(());
        }
        let sprites = own.bind().read().map_err(unreadable)?;
        let earlier = Vec::from_iter(earlier.iter().filter_map(|other| other.bind().read().ok()));
        // The first sheet that has a name gives the sprite.
        for name in sprites.names().filter(|name| earlier.iter().all(|other| other.sprite(name).is_none())) {
            let Some(Ok(texture)) = sprites.sprite(name).map(|sprite| sprite.to_texture()) else { continue };
            let look = Look::Sprite(Bitmap::clone(&self.looks.bitmap(&texture.upcast())));
            let own_name = name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_owned();
            let candidate = Candidate { name: own_name, group: files::names(&path).0, look };
            self.push(Space::TwoD, candidate, made(&[("sprite", name.to_variant())]))?;
        }
        Ok(())
    }
}

pub fn check_count(count: usize) -> Result<(), Refusal> {
    let message = || format!("the art has more than {MOST_CANDIDATES} parts. Pass only those that a city needs.");
    if count > MOST_CANDIDATES { Err(unreadable(message())) } else { Ok(()) }
}

pub fn take_only<T: GodotClass>(place: &mut Option<Gd<T>>, library: &Gd<T>, property: &str) -> Result<(), Refusal> {
    if place.get_or_insert_with(|| library.clone()) == library {
        return Ok(());
    }
    let message =
        format!("a theme has only one {property}, and this would be a second. Join them, or use a new theme.");
    Err((Error::ERR_ALREADY_IN_USE, message))
}

/// Its own name and that of its folder. A resource inside another file has only the name that it was given.
pub fn names(resource: &Gd<Resource>, path: &str) -> (String, String) {
    if path.is_empty() || path.contains("::") {
        (resource.get_name().to_string(), String::new())
    } else {
        files::names(path)
    }
}

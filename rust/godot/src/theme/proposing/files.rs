//! Finds the art in a folder, and loads it whether the editor has imported it or not.

use super::{Refusal, unreadable};
use crate::theme::sprite_sheet::CitySpriteSheet;
use godot::classes::{DirAccess, FileAccess, GltfDocument, GltfState, Image, ImageTexture, ResourceLoader};
use godot::prelude::*;
use std::collections::{BTreeMap, VecDeque};

/// Where a pack has a model in several formats, the earliest of these is used.
const MODELS: [&str; 6] = ["glb", "gltf", "fbx", "blend", "dae", "obj"];
const PICTURES: [&str; 5] = ["png", "webp", "svg", "jpg", "jpeg"];
const SAVED: [&str; 5] = ["tscn", "scn", "tres", "res", "meshlib"];
/// This also ends a walk through links that lead round in a circle.
const MOST_FOLDERS: usize = 256;

pub fn is_folder(path: &str) -> bool {
    DirAccess::dir_exists_absolute(path)
}

/// The name of a file without its extension, and that of its folder.
pub fn names(path: &str) -> (String, String) {
    let path = GString::from(path);
    (path.get_file().get_basename().to_string(), path.get_base_dir().get_file().to_string())
}

fn rank(path: &str, extensions: &[&str]) -> Option<usize> {
    let (_, extension) = path.rsplit_once('.')?;
    extensions.iter().position(|known| known.eq_ignore_ascii_case(extension))
}

/// The files of art in a folder and below it. Beside models, pictures are their textures and are left out.
pub fn art_in(folder: &str) -> Result<Vec<String>, Refusal> {
    let (mut open, mut paths, mut count) = (VecDeque::from([GString::from(folder)]), Vec::new(), 0);
    while let Some(inner) = open.pop_front() {
        count += 1;
        if count > MOST_FOLDERS {
            return Err(unreadable(format!(
                "\"{folder}\" holds more than {MOST_FOLDERS} folders. Choose one of them."
            )));
        }
        let Some(listing) = DirAccess::open(&inner) else { continue };
        open.extend(listing.get_directories().as_slice().iter().map(|name| inner.path_join(name)));
        // An exported game lists only these stand-ins.
        let own_name = |name: &GString| inner.path_join(name).trim_suffix(".import").trim_suffix(".remap").to_string();
        paths.extend(listing.get_files().as_slice().iter().map(own_name));
    }
    paths.sort_by_cached_key(|path| (rank(path, &MODELS), path.clone()));
    paths.dedup();
    let mut models = BTreeMap::new();
    for path in paths.iter().filter(|path| rank(path, &MODELS).is_some()) {
        models.entry(names(path).0).or_insert_with(|| path.clone());
    }
    paths.retain(|path| rank(path, &SAVED).is_some() || models.is_empty() && rank(path, &PICTURES).is_some());
    paths.extend(models.into_values());
    Ok(paths)
}

/// A picture with an XML of the same name, or that XML, gives a `CitySpriteSheet`.
pub fn load(path: &str) -> Result<Gd<Resource>, Refusal> {
    let exists = |path: &str| FileAccess::file_exists(path) || ResourceLoader::singleton().exists(path);
    if !exists(path) {
        return Err(unreadable(format!("\"{path}\" does not exist. Pass the path of a file or folder of art.")));
    }
    let beside = |extension: &str| format!("{}.{extension}", GString::from(path).get_basename());
    let (picture, xml) = if rank(path, &["xml"]).is_some() {
        let missing = || unreadable(format!("\"{path}\" has no picture. Put one of the same name beside it."));
        (PICTURES.map(beside).into_iter().find(|path| exists(path)).ok_or_else(missing)?, path.to_owned())
    } else if rank(path, &PICTURES).is_some() && exists(&beside("xml")) {
        (path.to_owned(), beside("xml"))
    } else {
        return load_one(path);
    };
    let mut sheet = CitySpriteSheet::new_gd().upcast::<Resource>();
    sheet.set("texture", &load_one(&picture)?.to_variant());
    sheet.set("atlas_path", &xml.to_variant());
    Ok(sheet)
}

fn load_one(path: &str) -> Result<Gd<Resource>, Refusal> {
    let is_imported = ResourceLoader::singleton().exists(path);
    let loaded = if is_imported { ResourceLoader::singleton().load(path) } else { import(path) };
    loaded.ok_or_else(|| unreadable(format!("\"{path}\" cannot be loaded. Pass a picture, a model or a resource.")))
}

/// The result has no path, so it is saved inside the theme.
fn import(path: &str) -> Option<Gd<Resource>> {
    let mut resource = match rank(path, &PICTURES) {
        Some(_) => ImageTexture::create_from_image(&Image::load_from_file(path)?)?.upcast(),
        None => rank(path, &MODELS[..2]).and_then(|_| read_gltf(path))?,
    };
    resource.set_name(&names(path).0);
    Some(resource)
}

fn read_gltf(path: &str) -> Option<Gd<Resource>> {
    let (mut document, state) = (GltfDocument::new_gd(), GltfState::new_gd());
    let is_read = document.append_from_file(path, &state) == godot::global::Error::OK;
    let root = is_read.then(|| document.generate_scene(&state))??;
    let mut scene = PackedScene::new_gd();
    scene.pack(&root);
    root.free();
    Some(scene.upcast())
}

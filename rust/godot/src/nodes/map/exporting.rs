//! The map on show as a glTF file.

use super::Map;
use super::state::Due;
use crate::render::{Look, save_gltf};
use crate::runtime::report;
use city_generator_core::{Error, Rect, Result};
use city_generator_scene::area::{MOST_DRAWN, asked_area};
use city_generator_scene::patch::check_memory;
use city_generator_scene::placing::PatchedLayout;
use godot::classes::{ClassDb, DirAccess};
use godot::global::Error as Outcome;
use godot::prelude::*;

impl Map {
    /// An empty `region` stands for the node's own.
    pub fn export_gltf(&self, path: &GString, region: Rect) -> Outcome {
        self.do_now(Due::Update);
        let (outcome, problem) = match check_path(path).map(|()| self.try_export(path, region)) {
            Ok(Ok(Outcome::OK)) => return Outcome::OK,
            Ok(Ok(outcome)) => (outcome, Error::new(format!("\"{path}\" cannot be written. Choose another path."))),
            Ok(Err(problem)) => (Outcome::ERR_INVALID_PARAMETER, problem),
            Err(problem) => (Outcome::ERR_FILE_BAD_PATH, problem),
        };
        report::error(self.class(), problem);
        outcome
    }

    fn try_export(&self, path: &GString, region: Rect) -> Result<Outcome> {
        if !ClassDb::singleton().class_exists("GLTFDocument") {
            return Err(Error::new("this build of Godot has no glTF module. Export from the editor."));
        }
        if self.is_endless() {
            return Err(Error::new("an endless map cannot be exported. Clear follow_target, and show one chunk."));
        }
        let layout = self.state.finite_layout().map(|layout| layout.bind().layout().clone());
        let layout = layout.ok_or_else(|| Error::new("there is no map to export. Mend the generator's settings."))?;
        let area = asked_area(layout.size(), if region == Rect::default() { self.settings.region } else { region })?;
        if area.area() > (MOST_DRAWN * MOST_DRAWN) as usize {
            let size = format!("{}×{}", area.width, area.height);
            return Err(Error::new(format!("{size} cells are too many to export. Pass a smaller region.")));
        }
        let (map, look) = (PatchedLayout::new(layout, area), Look { walls: None, ..self.look(true)? });
        check_memory(&map, &look.patch_settings(), 1)?;
        save_gltf(&map, &look, path)
    }
}

fn check_path(path: &GString) -> Result<()> {
    if !["glb", "gltf"].contains(&path.get_extension().to_lower().to_string().as_str()) {
        return Err(Error::new(format!("path is \"{path}\", but must end in .glb or .gltf.")));
    }
    let folder = path.get_base_dir();
    if DirAccess::open(&folder).is_none() {
        return Err(Error::new(format!("the folder \"{folder}\" does not exist. Create it first.")));
    }
    Ok(())
}

//! A finite map as something that lasts: ordinary nodes, or a glTF file.

use crate::render::{Look, bake, place, save_gltf};
use city_generator_core::{Error, Layout, Rect, Result};
use city_generator_scene::area::{MOST_DRAWN, asked_area};
use city_generator_scene::glam::Vec2;
use city_generator_scene::patch::check_memory;
use city_generator_scene::placing::PatchedLayout;
use godot::classes::{ClassDb, DirAccess};
use godot::global::Error as Code;
use godot::prelude::*;
use std::sync::Arc;

pub struct Still {
    pub layout: Arc<Layout>,
    pub look: Look,
    pub region: Rect,
    /// Where the layout begins on the map.
    pub corner: Vec2,
    pub has_building_nodes: bool,
}

impl Still {
    pub fn bake(self) -> Result<Gd<Node>> {
        let map = self.cells(self.region, &format!("bake. Set region to at most {MOST_DRAWN}×{MOST_DRAWN}"))?;
        let root = bake(&map, &self.look, self.has_building_nodes);
        place(&root, self.corner);
        Ok(root)
    }

    /// An empty `region` stands for the node's own.
    pub fn export_gltf(mut self, path: &GString, region: Rect) -> std::result::Result<(), (Code, Error)> {
        check_path(path).map_err(|problem| (Code::ERR_FILE_BAD_PATH, problem))?;
        self.look.walls = None;
        let save = || {
            if !ClassDb::singleton().class_exists("GLTFDocument") {
                return Err(Error::new("this build of Godot has no glTF module. Export from the editor."));
            }
            let region = if region == Rect::default() { self.region } else { region.checked("region")? };
            save_gltf(&self.cells(region, "export. Pass a smaller region")?, &self.look, path)
        };
        match save().map_err(|problem| (Code::ERR_INVALID_PARAMETER, problem))? {
            Code::OK => Ok(()),
            code => Err((code, Error::new(format!("\"{path}\" cannot be written. Choose another path.")))),
        }
    }

    /// `purpose` continues the sentence that there are too many cells to do it.
    fn cells(&self, region: Rect, purpose: &str) -> Result<PatchedLayout> {
        let area = asked_area(self.layout.size(), region)?;
        if area.area() > (MOST_DRAWN * MOST_DRAWN) as usize {
            return Err(Error::new(format!("{}×{} cells are too many to {purpose}.", area.width, area.height)));
        }
        // It may be shown under any sun. The map is dimmed again in its next frame.
        self.look.night.set_dimming(1.0, &[]);
        let map = PatchedLayout::new(Arc::clone(&self.layout), area);
        check_memory(&map, &self.look.patch_settings(), 1).map(|()| map)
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

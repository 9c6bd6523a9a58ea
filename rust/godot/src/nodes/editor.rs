//! Loads the editor's tools, which are written in GDScript. An extension's plugin needs no enabling.

use crate::runtime::addon_folder;
use crate::runtime::scripts::close_scripts;
use godot::classes::{EditorPlugin, GDScript, IEditorPlugin};
use godot::prelude::*;

/// Adds the tools for `CityMap2D`, `CityMap3D` and `CityTheme` to the editor.
#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct CityEditorPlugin {
    tools: Option<Gd<Node>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for CityEditorPlugin {
    fn enter_tree(&mut self) {
        let Ok(mut script) = try_load::<GDScript>(&format!("{}editor/plugin.gd", addon_folder())) else { return };
        let plugin = self.to_gd().to_variant();
        // The tools call back into the plugin.
        let mut released = self.base_mut();
        let tools = script.instantiate(&[plugin]).try_to::<Gd<Node>>().ok();
        tools.iter().for_each(|tools| released.add_child(tools));
        drop(released);
        self.tools = tools;
    }

    fn exit_tree(&mut self) {
        close_scripts();
        if let Some(mut tools) = self.tools.take().filter(Gd::is_instance_valid) {
            tools.queue_free();
        }
    }
}

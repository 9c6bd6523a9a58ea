//! Puts the map nodes' buttons into the inspector. An extension's plugin needs no enabling.

use godot::classes::{EditorInspectorPlugin, EditorPlugin, GDScript, IEditorPlugin};
use godot::prelude::*;

/// Adds Reroll, Keep Seed and Bake to the inspector of `CityMap2D` and `CityMap3D`.
#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct CityEditorPlugin {
    inspector: Option<Gd<EditorInspectorPlugin>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for CityEditorPlugin {
    fn enter_tree(&mut self) {
        let Ok(mut script) = try_load::<GDScript>(&format!("{}editor/map_inspector.gd", super::addon_folder())) else {
            return;
        };
        let undo_redo = self.base().get_undo_redo();
        let inspector = script.instantiate(&[undo_redo.to_variant()]).try_to().ok();
        self.base_mut().add_inspector_plugin(inspector.as_ref());
        self.inspector = inspector;
    }

    fn exit_tree(&mut self) {
        if let Some(inspector) = self.inspector.take() {
            self.base_mut().remove_inspector_plugin(&inspector);
        }
    }
}

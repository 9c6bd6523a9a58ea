//! Passes the clicks in the editor's 2D and 3D views to the city toolbar, which is written in GDScript. The editor
//! gives those only to a plugin.

use super::map_2d::CityMap2D;
use super::map_3d::CityMap3D;
use crate::runtime::addon_folder;
use godot::classes::{Camera3D, Control, EditorPlugin, GDScript, IEditorPlugin, InputEvent};
use godot::prelude::*;

/// Adds the toolbar for editing a `CityMap2D` or `CityMap3D`.
#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct CityToolbarPlugin {
    tool: Option<Gd<Node>>,
    base: Base<EditorPlugin>,
}

impl CityToolbarPlugin {
    /// Returns whether the tool answered true. It may call back into the plugin.
    fn pass_on(&mut self, method: &str, arguments: &[Variant]) -> bool {
        let tool = self.tool.clone().filter(Gd::is_instance_valid);
        let _released = self.base_mut();
        tool.is_some_and(|mut tool| tool.call(method, arguments).booleanize())
    }
}

#[godot_api]
impl IEditorPlugin for CityToolbarPlugin {
    fn enter_tree(&mut self) {
        let Ok(mut script) = try_load::<GDScript>(&format!("{}editor/edit/tool.gd", addon_folder())) else { return };
        let plugin = self.to_gd().to_variant();
        let mut released = self.base_mut();
        let tool = script.instantiate(&[plugin]).try_to::<Gd<Node>>().ok();
        tool.iter().for_each(|tool| released.add_child(tool));
        drop(released);
        self.tool = tool;
    }

    fn exit_tree(&mut self) {
        if let Some(mut tool) = self.tool.take().filter(Gd::is_instance_valid) {
            tool.queue_free();
        }
    }

    fn handles(&self, object: Gd<Object>) -> bool {
        object.clone().try_cast::<CityMap2D>().is_ok() || object.try_cast::<CityMap3D>().is_ok()
    }

    fn edit(&mut self, object: Option<Gd<Object>>) {
        self.pass_on("select", &[object.to_variant()]);
    }

    fn forward_canvas_gui_input(&mut self, event: Option<Gd<InputEvent>>) -> bool {
        self.pass_on("take_input", &[event.to_variant(), Variant::nil()])
    }

    fn forward_3d_gui_input(&mut self, camera: Option<Gd<Camera3D>>, event: Option<Gd<InputEvent>>) -> i32 {
        // 1 stops the event, and 0 passes it on.
        self.pass_on("take_input", &[event.to_variant(), camera.to_variant()]).into()
    }

    fn forward_canvas_draw_over_viewport(&mut self, overlay: Option<Gd<Control>>) {
        self.pass_on("draw_over_2d", &[overlay.to_variant()]);
    }

    fn forward_3d_draw_over_viewport(&mut self, overlay: Option<Gd<Control>>) {
        self.pass_on("draw_over_3d", &[overlay.to_variant()]);
    }
}

//! The GDExtension: Godot's classes around the core, which generates, and the scene crate, which places art.
//!
//! Each folder imports only from those above it here.

#[macro_use]
mod runtime;

mod layout;

mod settings;

mod world;

mod theme;

mod render;

mod nodes;

use godot::init::InitStage;
use godot::prelude::*;

struct CityGeneratorExtension;

// SAFETY: this is the library's one entry point, and Godot alone calls it.
#[gdextension]
unsafe impl ExtensionLibrary for CityGeneratorExtension {
    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            runtime::jobs::finish_all();
        }
    }
}

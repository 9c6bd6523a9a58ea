//! The GDExtension: Godot's classes around the core, which does all generation.

#[macro_use]
mod notify;

mod convert;
mod draw;
mod entries;
mod generator;
#[cfg(target_os = "linux")]
mod huge_pages;
mod jobs;
mod layout;
mod list;
mod maze;
mod nodes;
mod queries;
mod report;
mod setting;
mod source;
mod terrain;
mod theme;
mod town;

use godot::init::InitStage;
use godot::prelude::*;

struct CityGeneratorExtension;

// SAFETY: this is the library's one entry point, and Godot alone calls it.
#[gdextension]
unsafe impl ExtensionLibrary for CityGeneratorExtension {
    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            jobs::finish_all();
        }
    }
}

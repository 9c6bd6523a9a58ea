use godot::prelude::*;

struct CityGeneratorExtension;

#[gdextension]
unsafe impl ExtensionLibrary for CityGeneratorExtension {}

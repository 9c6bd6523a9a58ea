extends RefCounted
## The pages and presets that the demo can show.

const PAGE_PATH: String = "res://demo/pages/%s.gd"
const PRESET_FOLDER: String = "res://addons/city_generator/presets"
const PAGE_TITLES: Dictionary = {
	"streets": "Streets",
	"drive": "Drive",
	"city_3d": "3D city",
	"isometric": "Isometric",
	"terrain": "Terrain",
	"route": "Route",
	"maze": "Maze",
	"mask": "Any shape",
	"endless": "Endless",
}


static func page_names() -> PackedStringArray:
	var names: PackedStringArray = []
	for page_name: String in PAGE_TITLES:
		if ResourceLoader.exists(PAGE_PATH % page_name):
			names.append(page_name)
	return names


static func preset_names() -> PackedStringArray:
	var names: PackedStringArray = []
	if DirAccess.dir_exists_absolute(PRESET_FOLDER):
		for file: String in DirAccess.get_files_at(PRESET_FOLDER):
			# An exported game lists a converted resource as NAME.tres.remap.
			if file.trim_suffix(".remap").ends_with(".tres"):
				names.append(file.get_slice(".", 0))
	return names


## A private copy, so that one page's edits do not show up in another.
static func load_preset(preset_name: String) -> Resource:
	var path: String = PRESET_FOLDER.path_join(preset_name + ".tres")
	return ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)

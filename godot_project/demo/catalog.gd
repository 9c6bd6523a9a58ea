extends RefCounted
## The pages and presets that the demo can show, and the picture that it saves of them.

const PAGE_PATH: String = "res://demo/pages/%s.gd"
const PRESET_FOLDER: String = "res://addons/city_generator/presets"
const PICTURE_SIDE: int = 1024
const PAGE_TITLES: Dictionary = {
	"streets": "Streets",
	"drive": "Drive",
	"living": "Living city",
	"city_3d": "3D city",
	"isometric": "Isometric",
	"terrain": "Terrain",
	"route": "Route",
	"maze": "Maze",
	"mask": "Any shape",
	"plan": "Street plan",
	"builder": "Builder",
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


## Whole pixels a cell, since picture viewers blur a tiny image.
static func enlarged_picture(layout: CityLayout) -> Image:
	var cells: Vector2i = layout.get_size()
	var pixels: Vector2i = cells * maxi(1, floori(float(PICTURE_SIDE) / maxi(cells.x, cells.y)))
	var picture: Image = layout.create_image()
	picture.resize(pixels.x, pixels.y, Image.INTERPOLATE_NEAREST)
	return picture

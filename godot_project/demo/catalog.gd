extends RefCounted
## The pages and presets that the demo can show, and the picture that it saves of them.

const PAGE_PATH: String = "res://demo/pages/%s.gd"
const PRESET_FOLDER: String = "res://addons/city_generator/presets"
const PICTURE_SIDE: int = 1024
const PARK: Color = Color("4f9d55")
## The menu. For each group, the file name and the title of each page. The demo opens on the first.
const PAGE_GROUPS: Dictionary = {
	"Clusters": {"streets": "Streets and clusters"},
	"Generate":
	{
		"plan": "Street plan",
		"mask": "Any shape",
		"terrain": "Terrain",
	},
	"Look":
	{
		"city_3d": "3D city",
		"isometric": "Isometric",
		"living": "Living city",
		"endless": "Endless",
	},
	"Play":
	{
		"walk": "Walk and drive",
		"country": "Taxi",
		"gate": "Walled town",
		"drive": "Drive in 2D",
		"maze": "Maze",
		"route": "Route",
	},
	"Edit": {"builder": "Builder"},
}


static func page_names() -> PackedStringArray:
	var names: PackedStringArray = []
	for group: String in PAGE_GROUPS:
		names.append_array(PAGE_GROUPS[group].keys())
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


## A generator's map, or the chunk at the origin if it makes nothing but chunks.
static func generate(generator: Resource) -> CityLayout:
	if generator.has_method(&"generate"):
		return generator.generate()
	return generator.generate_chunk(Vector2i.ZERO)


## Whole pixels a cell, since picture viewers blur a tiny image.
static func enlarged_picture(layout: CityLayout) -> Image:
	var cells: Vector2i = layout.get_size()
	var zoom: int = maxi(1, floori(float(PICTURE_SIDE) / maxi(cells.x, cells.y)))
	var picture: Image = layout.create_image()
	var parks: PackedByteArray = layout.get_parks()
	var park: int = parks.find(1)
	while park != -1:
		picture.set_pixel(park % cells.x, floori(float(park) / cells.x), PARK)
		park = parks.find(1, park + 1)
	picture.resize(cells.x * zoom, cells.y * zoom, Image.INTERPOLATE_NEAREST)
	_draw_buildings(picture, layout, zoom)
	return picture


## Each in its cluster's colour, and the darker the taller it is.
static func _draw_buildings(picture: Image, layout: CityLayout, zoom: int) -> void:
	for index: int in layout.get_building_count():
		var building: Dictionary = layout.get_building(index)
		var area: Rect2i = Rect2i(building.rect.position * zoom, building.rect.size * zoom)
		var shade: float = minf(0.3 + 0.04 * building.floors, 0.8)
		var color: Color = picture.get_pixelv(area.position).darkened(shade)
		picture.fill_rect(area.grow(-ceili((zoom - 2) / 8.0)), color)

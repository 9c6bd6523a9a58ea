@tool
extends RefCounted
## The presets and themes that come with the addon, and which suit each other.

## For each preset, in the order of the chooser: the 2D and the 3D theme that suit it best.
const PRESETS: Dictionary = {
	"suburb": ["top_down", "city_3d"],
	"downtown": ["top_down", "city_3d"],
	"metropolis": ["top_down", "city_3d"],
	"capital": ["top_down", "street_3d"],
	"harbour": ["top_down", "city_3d"],
	"garden_city": ["top_down", "city_3d"],
	"old_town": ["top_down", "street_3d"],
	"hill_town": ["top_down", "street_3d"],
	"country": ["top_down", "street_3d"],
	"hill_country": ["top_down", "street_3d"],
	"walled_town": ["medieval_2d", "medieval_3d"],
	"hamlet": ["medieval_2d", "medieval_3d"],
	"kingdom": ["medieval_2d", "medieval_3d"],
	"classic_isometric": ["isometric", "city_3d"],
	"zombie": ["top_down", "city_3d"],
	"islands": ["top_down", "city_3d"],
	"route": ["top_down", "city_3d"],
	"village": ["top_down", "city_3d"],
}
## For 2D and for 3D. The first is the default.
const THEMES: Array[Array] = [
	["top_down", "isometric", "medieval_2d"], ["city_3d", "street_3d", "medieval_3d"]
]


## The path of a file in the addon's folder.
static func path(file: String) -> String:
	return (new().get_script() as Script).resource_path.get_base_dir().get_base_dir().path_join(
		file
	)


## The name of a preset or theme, or an empty string if it is not one of ours.
static func name_of(resource: Resource) -> String:
	var file: String = resource.resource_path if resource else ""
	return file.get_file().get_basename() if file.begins_with(path("")) else ""


static func theme(theme_name: String) -> CityTheme:
	return load(path("themes/%s.tres" % theme_name))


## The theme with which a map is drawn.
static func theme_of(map: Node) -> CityTheme:
	return map.city_theme if map.city_theme else theme(THEMES[int(map is CityMap3D)][0])


## They are not imported, so that no export takes them along.
static func picture(picture_name: String) -> Texture2D:
	var image: Image = Image.new()
	var file: String = path("editor/pictures/%s.webp" % picture_name)
	image.load_webp_from_buffer(FileAccess.get_file_as_bytes(file))
	return ImageTexture.create_from_image(image)

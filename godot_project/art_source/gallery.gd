extends SceneTree
## Retakes the pictures in docs/images. It needs a display, and ImageMagick to shrink the files:
##
##     godot --path godot_project -s art_source/gallery.gd [-- PICTURE...]

const Page := preload("res://demo/page.gd")
const Shipped := preload("res://addons/city_generator/editor/shipped.gd")

## For each picture of the demo itself: its command line.
const PAGES: Dictionary = {
	"demo": ["streets", "--seed", "1"], "endless": ["endless", "--seed", "1"]
}
const SIZE: Vector2i = Vector2i(1120, 700)
const CHOICE_SIZE: Vector2i = Vector2i(240, 150)
## The presets whose shape shows best on a map, and how many cells fit across.
const FROM_ABOVE: Dictionary = {
	"capital": 150,
	"harbour": 96,
	"garden_city": 110,
	"country": 120,
	"classic_isometric": 12,
	"zombie": 30,
	"islands": 110,
	"route": 36,
	"village": 48,
	"kingdom": 100
}
const THEME_PATH: String = "res://addons/city_generator/themes/%s.tres"
## For each picture: the preset, the theme, the seed, the cell in the middle, and how many cells
## fit across.
const SHOTS: Dictionary = {
	"isometric": ["suburb", "isometric", 3, Vector2i(39, 29), 12],
	"walled_town": ["walled_town", "medieval_3d", 1, Vector2i(32, 32), 44],
	"walled_town_2d": ["walled_town", "medieval_2d", 1, Vector2i(32, 39), 35],
	"route": ["route", "top_down", 3, Vector2i(39, 10), 33.6],
	"islands": ["islands", "isometric", 1, Vector2i(74, 44), 34],
	"maze": ["zombie", "top_down", 2, Vector2i(15, 31), 26],
	"harbour": ["harbour", "top_down", 2, Vector2i(54, 44), 104],
	"hills": ["hill_town", "street_3d", 1, Vector2i(48, 48), 46],
	"country": ["country", "top_down", 7, Vector2i(128, 128), 250],
	"capital": ["capital", "top_down", 1, Vector2i(112, 116), 222],
}


func _initialize() -> void:
	await process_frame
	var wanted: PackedStringArray = OS.get_cmdline_user_args()
	for picture: String in SHOTS:
		if wanted.is_empty() or picture in wanted:
			var image: Image = await _shoot_map.callv(SHOTS[picture])
			image.save_png(_path(picture))
			_shrink(picture)
	for picture: String in PAGES:
		if wanted.is_empty() or picture in wanted:
			_shoot_page(picture)
			_shrink(picture)
	if wanted.is_empty() or "chooser" in wanted:
		await _shoot_choices()
	quit()


## The small pictures in the inspector.
func _shoot_choices() -> void:
	var shots: Dictionary = {
		"top_down": ["suburb", "top_down", 12],
		"isometric": ["suburb", "isometric", 6],
		"medieval_2d": ["walled_town", "medieval_2d", 14],
		"city_3d": ["suburb", "city_3d", 7],
		"street_3d": ["suburb", "street_3d", 7],
		"medieval_3d": ["walled_town", "medieval_3d", 9],
	}
	for preset: String in Shipped.PRESETS:
		var themes: Array = Shipped.PRESETS[preset]
		shots[preset] = [preset, themes[1], 14 if preset == "hamlet" else 30]
		if preset in FROM_ABOVE:
			shots[preset] = [preset, themes[0], FROM_ABOVE[preset]]
	for picture: String in shots:
		var shot: Array = shots[picture]
		var image: Image = await _shoot_map(
			shot[0], shot[1], 1, Vector2i.MIN, shot[2], CHOICE_SIZE * 2
		)
		image.shrink_x2()
		image.save_webp(Shipped.path("editor/pictures/%s.webp" % picture), true, 0.8)


## With a `middle` of `Vector2i.MIN`, it looks at the middle of the map.
func _shoot_map(
	preset: String,
	theme_name: String,
	rng_seed: int,
	middle: Vector2i,
	across: float,
	size: Vector2i = SIZE
) -> Image:
	var page: Page = Page.new()
	root.add_child(page)
	page.stage_view.stretch = false
	page.stage.size = size * 2
	page.start_seed = rng_seed
	var theme: CityTheme = load(THEME_PATH % theme_name)
	var map: Node = CityMap2D.new() if theme.tile_set != null else CityMap3D.new()
	map.generator = page.load_preset(preset)
	map.city_theme = theme
	page.stage.add_child(map)
	if middle == Vector2i.MIN:
		middle = map.get_layout().get_size() / 2
		if map.generator is CityWorldGenerator:
			middle = map.generator.get_towns(Rect2i(Vector2i.ZERO, middle * 2))[0].center
	map.add_child(CityTraffic.new())
	if map is CityMap2D:
		var camera: Camera2D = page.add_camera_2d()
		camera.position = map.cell_to_world(middle)
		camera.zoom = Vector2.ONE * page.stage.size.x / (across * theme.tile_set.tile_size.x)
	else:
		var camera: Page.OrbitCamera = page.add_camera_3d()
		camera.target = map.cell_to_world(middle)
		camera.distance = across
	# One frame is enough, and a software renderer takes seconds for each.
	page.stage.msaa_3d = Viewport.MSAA_DISABLED
	page.stage.render_target_update_mode = SubViewport.UPDATE_DISABLED
	await page.settle()
	page.stage.render_target_update_mode = SubViewport.UPDATE_ONCE
	await RenderingServer.frame_post_draw
	var image: Image = page.stage.get_texture().get_image()
	image.shrink_x2()
	page.free()
	return image


func _shoot_page(picture: String) -> void:
	var project: String = ProjectSettings.globalize_path("res://")
	var engine: Array = [
		"--path", project, "--audio-driver", "Dummy", "--resolution", "%dx%d" % [SIZE.x, SIZE.y]
	]
	OS.execute(
		OS.get_executable_path(), engine + ["--", "--screenshot", _path(picture)] + PAGES[picture]
	)


## Flat colours lose little in a palette, and the file becomes a third of the size.
func _shrink(picture: String) -> void:
	if OS.execute("mogrify", ["-strip", "+dither", "-colors", "255", _path(picture)]) != 0:
		printerr("Could not shrink %s. Is ImageMagick installed?" % _path(picture))


func _path(picture: String) -> String:
	return ProjectSettings.globalize_path("res://").path_join("../docs/images/%s.png" % picture)

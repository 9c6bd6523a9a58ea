extends SceneTree
## Retakes the pictures of the street theme in docs/images. It needs a display:
##
##     godot --path godot_project -s art_source/street_pictures.gd [-- PICTURE...]

const Catalog := preload("res://demo/catalog.gd")
const StreetScene := preload("res://demo/street_scene.gd")

const PAVEMENT: float = 0.12
const SIZE: Vector2i = Vector2i(1280, 720)
## For each picture: the preset or "" for the default town, the seed, the point on which the camera
## stands, its heading in degrees from east towards south, the night, and the bearing of the sun.
## A last number is the height of the feet in metres, for a picture of a room or of the sewer.
const SHOTS: Dictionary = {
	"day": ["", 4, Vector2(28.24, 41.04), 82.0, 0.0, -147.0],
	"dusk": ["", 4, Vector2(28.5, 39.55), 98.0, 0.5, 60.0],
	"night": ["", 4, Vector2(28.76, 33.96), -98.0, 1.0, 33.0],
	"housing": ["", 4, Vector2(18.24, 13.04), 82.0, 0.0, -147.0],
	"country": ["hill_country", 1, Vector2(160, 80.45), 22.0, 0.0, 170.0],
	"walled_town": ["walled_town", 1, Vector2(32.5, 37.5), -100.0, 0.0, 60.0],
	"hills": ["hill_town", 1, Vector2(39.94, 39.66), 0.0, 0.0, -40.0],
	"room": ["", 4, Vector2(7.4, 1.5), 80.0, 0.0, 0.0, 0.22],
	"sewer": ["zombie", 2, Vector2(22.1, 0.4), -180.0, 0.0, 0.0, -7.0],
}


func _initialize() -> void:
	await process_frame
	var wanted: PackedStringArray = OS.get_cmdline_user_args()
	for picture: String in SHOTS:
		if wanted.is_empty() or picture in wanted:
			var image: Image = await shoot.callv([SIZE * 2] + SHOTS[picture])
			image.shrink_x2()
			var folder: String = ProjectSettings.globalize_path("res://").path_join(
				"../docs/images"
			)
			image.save_jpg(folder.path_join("street_%s.jpg" % picture), 0.88)
	quit()


func shoot(
	size: Vector2i,
	preset: String,
	rng_seed: int,
	point: Vector2,
	heading: float,
	night: float,
	bearing: float,
	height: float = PAVEMENT
) -> Image:
	var view: SubViewport = SubViewport.new()
	view.size = size
	view.own_world_3d = true
	view.render_target_update_mode = SubViewport.UPDATE_DISABLED
	var scene: StreetScene = StreetScene.new()
	scene.map.generator = Catalog.load_preset(preset) if preset else _default_town()
	scene.map.generator.rng_seed = rng_seed
	scene.map.collision_enabled = false
	var is_outside: bool = height == PAVEMENT
	scene.map.interior_enabled = not is_outside
	scene.map.frame_budget = 1000.0
	if scene.map.generator is CityWorldGenerator:
		scene.map.follow_target = scene.walker
	if preset == "walled_town":
		scene.map.city_theme = load(StreetScene.THEME_PATH.replace("street_3d", "medieval_3d"))
	scene.night = night
	scene.sky.bearing = deg_to_rad(bearing)
	var traffic: CityTraffic = CityTraffic.new()
	traffic.active = false
	scene.map.add_child(traffic)
	view.add_child(scene)
	root.add_child(view)
	var ahead: Vector2 = Vector2.from_angle(deg_to_rad(heading))
	scene.walker.set_physics_process(false)
	scene.walker.place(scene.map.point_to_world(point) + Vector3.UP * height)
	scene.walker.face(scene.map.point_to_world(point + ahead))
	# A shifted lens shows more sky than road, and keeps the walls upright.
	scene.walker.camera.set_frustum(0.22, Vector2(0, 0.045 if is_outside else -0.01), 0.2, 4000.0)
	traffic.advance(12.0)
	while scene.map.get_draw_progress() < 1.0:
		await process_frame
	# The horizon comes after the chunks.
	for frame: int in 400 if scene.map.follow_target else 4:
		await process_frame
	view.render_target_update_mode = SubViewport.UPDATE_ONCE
	await RenderingServer.frame_post_draw
	var image: Image = view.get_texture().get_image()
	view.free()
	return image


func _default_town() -> CityGenerator:
	var generator: CityGenerator = CityGenerator.new()
	generator.buildings = CityBuildingSettings.new()
	return generator

extends SceneTree
## Retakes the pictures of the street theme in docs/images. It needs a display:
##
##     godot --path godot_project -s art_source/street_pictures.gd [-- PICTURE...]

const Catalog := preload("res://demo/catalog.gd")
const StreetScene := preload("res://demo/street_scene.gd")
const WalkTraffic := preload("res://demo/pages/walk_traffic.gd")

const SIZE: Vector2i = Vector2i(1280, 720)
## For each picture: the preset or "" for the default town, the seed, the point on which the camera
## stands, its heading in degrees from east towards south, the night, and the bearing of the sun.
const SHOTS: Dictionary = {}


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
	bearing: float
) -> Image:
	var view: SubViewport = SubViewport.new()
	view.size = size
	view.own_world_3d = true
	view.render_target_update_mode = SubViewport.UPDATE_DISABLED
	var scene: StreetScene = StreetScene.new()
	scene.map.generator = Catalog.load_preset(preset) if preset else _default_town()
	scene.map.generator.rng_seed = rng_seed
	scene.map.collision_enabled = false
	scene.night = night
	scene.sky.bearing = deg_to_rad(bearing)
	var cars: WalkTraffic = WalkTraffic.new()
	view.add_child(scene)
	view.add_child(cars)
	root.add_child(view)
	var ahead: Vector2 = Vector2.from_angle(deg_to_rad(heading))
	scene.walker.set_physics_process(false)
	scene.walker.place(scene.map.point_to_world(point) + Vector3.UP * 0.12)
	scene.walker.face(scene.map.point_to_world(point + ahead))
	# A shifted lens shows more sky than road, and keeps the walls upright.
	scene.walker.camera.set_frustum(0.22, Vector2(0, 0.045), 0.2, 4000.0)
	seed(rng_seed)
	cars.fill(scene.map, point - ahead, 60)
	cars.set_physics_process(false)
	await process_frame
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

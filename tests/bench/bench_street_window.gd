extends "res://tests/harness/bench_case.gd"
## What a frame holds at eye level.

const Kit = preload("res://tests/engine/support/themes_kit.gd")
const SIDE = 256
## The middle, where four squares of batches meet, then an edge and a corner.
const PLACES = [Vector2i(128, 128), Vector2i(96, 160), Vector2i(128, 2), Vector2i(16, 16)]


func bench_street_level_default_theme():
	await _measure("city_3d")


func bench_street_level_street_theme():
	await _measure("street_3d")


func bench_street_level_medieval_theme():
	await _measure("medieval_3d")


func bench_from_a_country_road():
	var map = Kit.make(CityMap3D.new(), {"world_scale": 10.0, "frame_budget": 1000.0})
	map.generator = load("res://addons/city_generator/presets/hill_country.tres")
	map.generator.rng_seed = 1
	map.city_theme = load("res://addons/city_generator/themes/street_3d.tres")
	map.add_child(CityTraffic.new())
	var center: Vector2i = map.generator.get_towns(Rect2i(0, 0, 128, 128))[0].center
	map.follow_target = _add_camera_and_sun()
	add_child(map)
	await _look_round(map, [center, center + Vector2i(60, 10)], "the road, hill_country")


func bench_traffic():
	var town := {"city_width": 160, "city_height": 160, "buildings": CityBuildingSettings.new()}
	var map = Kit.make(CityMap3D.new(), {"generator": Kit.generator(town)})
	add_child(map)
	_add_camera_and_sun().look_at_from_position(Vector3(80, 12, 90), Vector3(80, 0, 80))
	var calls := []
	var traffic = Kit.make(CityTraffic.new(), {"car_density": 1.0, "people_density": 1.0})
	for turn in 2:
		for frame in 3:
			await RenderingServer.frame_post_draw
		calls.append(_of_all_passes(Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME))
		if turn == 0:
			map.add_child(traffic)
	var counts := [traffic.get_car_arrays().id.size(), traffic.get_people_arrays().id.size()]
	check(counts.min() >= 2000 and calls[1] > calls[0], str(counts))
	report_at_most("%d cars and %d people" % counts, calls[1] - calls[0], 60, "more draw calls")


func _measure(theme_name: String):
	var town := {"city_width": SIDE, "city_height": SIDE, "buildings": CityBuildingSettings.new()}
	var map = Kit.make(CityMap3D.new(), {"generator": Kit.generator(town), "world_scale": 10.0})
	map.city_theme = load("res://addons/city_generator/themes/%s.tres" % theme_name)
	add_child(map)
	_add_camera_and_sun()
	await _look_round(map, PLACES, "the street, " + theme_name)


func _add_camera_and_sun() -> Camera3D:
	var camera := Camera3D.new()
	add_child(camera)
	var sun = Kit.make(DirectionalLight3D.new(), {"rotation_degrees": Vector3(-40, 30, 0)})
	sun.shadow_enabled = true
	add_child(sun)
	return camera


func _look_round(map, places, where):
	var camera := get_viewport().get_camera_3d()
	var most := Vector2i.ZERO
	for place in places:
		camera.position = map.cell_to_world(map.get_city_world().get_nearest_road(place))
		camera.position.y += 1.7
		get_viewport().disable_3d = true
		for frame in 200:
			await get_tree().process_frame
		get_viewport().disable_3d = false
		check_equal(map.get_draw_progress(), 1.0)
		for turn in 8:
			camera.rotation.y = turn * TAU / 8
			for frame in 2:
				await RenderingServer.frame_post_draw
			most = most.max(
				Vector2i(
					_of_all_passes(Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME),
					_of_all_passes(Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME)
				)
			)
	var row := "The fullest of %d views from %s" % [8 * places.size(), where]
	report_at_most(row, most.x / 1e6, 2, "million triangles")
	report_at_most(row, most.y, 800, "draw calls")


func _of_all_passes(info: int) -> int:
	var passes := [Viewport.RENDER_INFO_TYPE_VISIBLE, Viewport.RENDER_INFO_TYPE_SHADOW]
	return passes.reduce(
		func(sum, type): return sum + get_viewport().get_render_info(type, info), 0
	)

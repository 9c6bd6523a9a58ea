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


func _measure(theme_name: String):
	var town := {"city_width": SIDE, "city_height": SIDE, "buildings": CityBuildingSettings.new()}
	var map = Kit.make(CityMap3D.new(), {"generator": Kit.generator(town), "world_scale": 10.0})
	map.city_theme = load("res://addons/city_generator/themes/%s.tres" % theme_name)
	add_child(map)
	var camera := Camera3D.new()
	add_child(camera)
	var sun = Kit.make(DirectionalLight3D.new(), {"rotation_degrees": Vector3(-40, 30, 0)})
	sun.shadow_enabled = true
	add_child(sun)
	var most := Vector2i.ZERO
	for place in PLACES:
		camera.position = map.cell_to_world(map.get_layout().get_nearest_road(place))
		camera.position.y += 1.7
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
	var row := "The fullest of 32 views from the street, %s" % theme_name
	report_at_most(row, most.x / 1e6, 2, "million triangles")
	report_at_most(row, most.y, 800, "draw calls")


func _of_all_passes(info: int) -> int:
	var passes := [Viewport.RENDER_INFO_TYPE_VISIBLE, Viewport.RENDER_INFO_TYPE_SHADOW]
	return passes.reduce(
		func(sum, type): return sum + get_viewport().get_render_info(type, info), 0
	)

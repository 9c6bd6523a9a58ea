extends "res://tests/harness/bench_case.gd"

const Kit = preload("res://tests/engine/support/themes_kit.gd")
const SIDE = 256


func bench_draw_calls_default_theme():
	await measure("city_3d")


func bench_draw_calls_street_theme():
	await measure("street_3d")


func measure(theme_name):
	var theme: CityTheme = load("res://addons/city_generator/themes/%s.tres" % theme_name)
	var town := {"city_width": SIDE, "city_height": SIDE, "buildings": CityBuildingSettings.new()}
	var map = Kit.make(CityMap3D.new(), {"generator": Kit.generator(town), "city_theme": theme})
	add_child(map)
	await map.layout_ready
	var side := SIDE * theme.cell_size_3d
	var camera = Kit.make(Camera3D.new(), {"far": 4 * side})
	add_child(camera)
	camera.look_at_from_position(Vector3(0.5, 1, 0.6) * side, Vector3(0.5, 0, 0.5) * side)
	var sun = Kit.make(DirectionalLight3D.new(), {"rotation_degrees": Vector3(-50, 30, 0)})
	Kit.make(sun, {"shadow_enabled": true, "directional_shadow_max_distance": 2 * side})
	add_child(sun)
	# The map merges its batches within its frame budget.
	get_viewport().disable_3d = true
	for frame in 600:
		await get_tree().process_frame
	get_viewport().disable_3d = false
	for frame in 2:
		await RenderingServer.frame_post_draw
	var drawn := func(info):
		var passes := [Viewport.RENDER_INFO_TYPE_VISIBLE, Viewport.RENDER_INFO_TYPE_SHADOW]
		return passes.map(func(type): return get_viewport().get_render_info(type, info))
	var triangles: Array = drawn.call(Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME)
	check(triangles[0] > SIDE * SIDE, "the whole city is in view")
	check(triangles[1] > SIDE * SIDE, "it casts shadows")
	var calls: Array = drawn.call(Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME)
	# Compatibility counts the calls of both passes as visible, so only their sum means something.
	var detail := "%d triangles in view and %d for shadows" % triangles
	var row := "A whole 256×256 town with shadows, %s" % theme_name
	report_at_most(row, calls[0] + calls[1], 1500, "draw calls", detail)

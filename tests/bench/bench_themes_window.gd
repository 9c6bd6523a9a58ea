extends "res://tests/harness/bench_case.gd"

const Kit = preload("res://tests/engine/themes_kit.gd")
const SIDE = 256


func bench_draw_calls():
	var theme: CityTheme = load("res://addons/city_generator/themes/city_3d.tres")
	var town := {"city_width": SIDE, "city_height": SIDE, "buildings": CityBuildingSettings.new()}
	var map = Kit.make(CityMap3D.new(), {"generator": Kit.generator(town), "city_theme": theme})
	add_child(map)
	await map.layout_ready
	var side := SIDE * theme.cell_size_3d
	var camera = Kit.make(Camera3D.new(), {"far": 4 * side})
	add_child(camera)
	camera.look_at_from_position(Vector3(0.5, 1, 0.6) * side, Vector3(0.5, 0, 0.5) * side)
	add_child(DirectionalLight3D.new())
	for frame in 2:
		await RenderingServer.frame_post_draw
	var drawn := func(info):
		return get_viewport().get_render_info(Viewport.RENDER_INFO_TYPE_VISIBLE, info)
	var triangles: int = drawn.call(Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME)
	check(triangles > SIDE * SIDE, "the whole city is in view")
	var calls: int = drawn.call(Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME)
	report_at_most("A 256×256 town in 3D", calls, 99, "draw calls", "%d triangles" % triangles)

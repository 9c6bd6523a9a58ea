extends "res://tests/harness/test_case.gd"


func test_a_large_3d_city_takes_under_100_draw_calls():
	var generator = CityGenerator.new()
	generator.city_width = 256
	generator.city_height = 256
	generator.rng_seed = 1
	generator.buildings = CityBuildingSettings.new()
	var view = SubViewport.new()
	view.size = Vector2i(64, 64)
	var map = CityMap3D.new()
	map.generator = generator
	map.city_theme = load("res://addons/city_generator/themes/city_3d.tres")
	view.add_child(map)
	var camera = Camera3D.new()
	camera.position = Vector3(128, 300, 128)
	camera.rotation.x = -PI / 2
	view.add_child(camera)
	add_child(view)
	await get_tree().process_frame
	view.render_target_update_mode = SubViewport.UPDATE_ONCE
	await RenderingServer.frame_post_draw
	var calls = view.get_render_info(
		Viewport.RENDER_INFO_TYPE_VISIBLE, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME
	)
	check(calls > 20 and calls < 100, "%d draw calls" % calls)

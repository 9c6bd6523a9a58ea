extends "../support/nodes_case.gd"
## What baked building nodes look like.


func picture_of(node, bounds) -> Image:
	var viewport := SubViewport.new()
	viewport.size = Vector2i(320, 320)
	viewport.own_world_3d = true
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	add_child(viewport)
	viewport.add_child(node)
	if node is Node2D:
		var camera := Camera2D.new()
		camera.position = bounds.get_center()
		camera.zoom = Vector2.ONE * 300.0 / bounds.size.x
		viewport.add_child(camera)
	else:
		var camera := Camera3D.new()
		viewport.add_child(camera)
		camera.add_child(DirectionalLight3D.new())
		camera.look_at_from_position(Vector3(8, 12, 20), bounds.get_center())
	await settle()
	await RenderingServer.frame_post_draw
	var image := viewport.get_texture().get_image()
	viewport.free()
	return image


func share_that_differs(one: Image, other: Image) -> float:
	var count := 0
	for y in one.get_height():
		for x in one.get_width():
			var gap := one.get_pixel(x, y) - other.get_pixel(x, y)
			count += int(absf(gap.r) + absf(gap.g) + absf(gap.b) > 0.1)
	return count / float(one.get_width() * one.get_height())


func test_building_nodes_look_like_the_batches_and_take_their_art_along():
	for look in LOOKS:
		var generator := city(16)
		generator.buildings = CityBuildingSettings.new()
		var map = add_map(
			look[0], generator, {city_theme = load(ADDON + "themes/%s.tres" % look[1])}
		)
		var batched = await picture_of(map.bake(), map.get_bounds())
		map.bake_building_nodes = true
		var separate = await picture_of(map.bake(), map.get_bounds())
		var cleared = map.bake()
		cleared.get_node("Buildings").free()
		var empty = await picture_of(cleared, map.get_bounds())
		check(share_that_differs(batched, separate) < 0.004, look[1])
		check(share_that_differs(batched, empty) > 0.04, look[1])
		map.free()

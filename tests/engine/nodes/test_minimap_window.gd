extends "../support/nodes_case.gd"


func pixel(minimap, offset):
	await settle()
	await RenderingServer.frame_post_draw
	return get_viewport().get_texture().get_image().get_pixelv(minimap.size / 2 + offset)


func test_it_shows_the_map_round_its_target_with_a_route_and_markers():
	var map = add_map("CityMap2D", city(), {visible = true, art_enabled = false})
	var nodes = [Node2D.new(), Node2D.new()]
	for index in 2:
		map.add_child(nodes[index])
		nodes[index].position = map.cell_to_world(Vector2i(12 + 5 * index, 12))
	var minimap = CityMinimap.new()
	minimap.map = map
	minimap.target = nodes[0]
	minimap.zoom = 8
	add_child(minimap)
	await get_tree().create_timer(0.3).timeout
	var picture = map.get_city_world().create_image(Rect2i(0, 0, 24, 24))
	for cell in [Vector2i(0, 0), Vector2i(1, 1), Vector2i(20, 6)]:
		var shown = await pixel(minimap, Vector2(cell - Vector2i(12, 12)) * 8)
		check_equal(shown.to_html(), picture.get_pixelv(cell).to_html())
	nodes[1].add_to_group(minimap.marker_group)
	nodes[1].set_meta("minimap_color", Color.MAGENTA)
	check_equal(await pixel(minimap, Vector2(40, 0)), Color.MAGENTA)
	minimap.set_route([Vector2(0.5, 0.5), Vector2(0.5, 9.5)], Vector2i(12, 12))
	var on_route = await pixel(minimap, Vector2(0, 50))
	check(on_route.b > 0.9 and on_route.r < 0.2, str(on_route))
	for case in [
		["zoom", minimap.set.bind("zoom", 0)],
		["map must", minimap.set.bind("map", self)],
		["a point", minimap.set_route.bind([Vector2.INF])],
	]:
		expect_error(case[0])
		case[1].call()
	map.free()
	check(await pixel(minimap, Vector2(40, 0)) != Color.MAGENTA and minimap.map == null)

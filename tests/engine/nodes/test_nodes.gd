extends "../support/nodes_case.gd"
## What CityMap2D and CityMap3D show, and where.


func test_a_new_node_shows_a_city_at_once():
	for type in CLASSES:
		var map = add_map(type, null)
		check(map.get_layout().get_building_count() > 0)
		check(drawn(map, "TileMapLayer" if type == "CityMap2D" else "MultiMeshInstance3D"))
		check_equal(map.get_child_count(), 0, "the drawing is internal")
		check("sample" in map._get_warnings()[0])


func test_the_layout_on_show_is_the_generators_and_is_announced_once():
	for type in CLASSES:
		for generator in [city(), load(ADDON + "presets/route.tres").duplicate()]:
			var map = add_map(type, generator)
			var announced := []
			map.layout_ready.connect(func(layout): announced.append(layout))
			await settle()
			check_equal(announced, [map.get_layout()])
			var replay = generator.duplicate()
			replay.rng_seed = map.get_layout().get_seed()
			check_equal(map.get_layout().get_hash(), replay.generate().get_hash())


func test_edits_in_one_frame_cost_one_layout_and_keep_a_random_seed():
	for type in CLASSES:
		var generator := city(24, -1)
		var map = add_map(type, generator)
		await settle()
		var first_seed = map.get_layout().get_seed()
		var announced := []
		map.layout_ready.connect(func(layout): announced.append(layout))
		generator.city_width = 30
		generator.buildings = CityBuildingSettings.new()
		await settle()
		check_equal(announced.size(), 1)
		check_equal(map.get_layout().get_size(), Vector2i(30, 24))
		check_equal(map.get_layout().get_seed(), first_seed)
		generator.city_width = 31
		map.regenerate()
		var rerolled = map.get_layout()
		check(rerolled.get_seed() != first_seed and rerolled.get_size().x == 31)
		await settle()
		check_equal(announced.slice(1), [rerolled])
		check_equal(generator.rng_seed, -1)


func test_a_replaced_generator_is_no_longer_followed():
	var old := city()
	var map = add_map("CityMap2D", old)
	map.generator = city(30)
	check_equal(map.get_layout().get_size(), Vector2i(30, 30))
	check(old.changed.get_connections().is_empty())


func test_a_changed_theme_redraws_the_same_layout():
	var theme: CityTheme = load(ADDON + "themes/city_3d.tres").duplicate()
	var map = add_map("CityMap3D", city(), {city_theme = theme})
	var shown = map.get_layout()
	theme.cell_size_3d = 5.0
	await settle()
	check_equal([map.get_layout(), map.get_bounds().size.x], [shown, 120.0])
	map.city_theme = CityTheme.new()
	await settle()
	check("no art" in map._get_warnings()[0])


func test_bad_settings_log_once_and_keep_the_city():
	for type in CLASSES:
		var map = add_map(type, city())
		var shown = map.get_layout()
		expect_error(type + ": city_width is 2")
		map.generator.city_width = 2
		await settle()
		map.collision_enabled = true
		await settle()
		check_equal(map.get_layout(), shown)
		check("city_width is 2" in map._get_warnings()[0])
		map.generator.city_width = 20
		await settle()
		check_equal(map._get_warnings(), PackedStringArray())


func test_a_wrong_resource_or_region_is_named():
	expect_error("generator is a Gradient")
	check_equal(add_map("CityMap2D", Gradient.new()).get_layout(), null)
	expect_error("misses the map of 24×24")
	add_map("CityMap3D", city(), {region = Rect2i(30, 0, 4, 4)})


func test_a_given_layout_stays_until_the_generator_is_asked_again():
	for type in CLASSES:
		var map = add_map(type, city())
		var given := city(9).generate()
		map.show_layout(given)
		map.collision_enabled = true
		await settle()
		check_equal(map.get_layout(), given)
		map.regenerate()
		check_equal(map.get_layout().get_size(), Vector2i(24, 24))
	expect_error("null or has no cells")
	add_map("CityMap2D", city()).show_layout(CityLayout.new())


func test_region_chooses_the_cells_but_not_the_layout():
	var map = add_map("CityMap2D", city(), {region = Rect2i(20, 2, 10, 3)})
	check_equal(tiles(map).size(), 12)
	check(tiles(map).has(Vector2i(23, 4)))
	check_equal(map.get_layout().get_size(), Vector2i(24, 24))


func test_cells_and_positions_agree_with_the_tiles():
	for theme in ["top_down", "isometric"]:
		var properties := {position = Vector2(70, -9), rotation = 0.4, scale = Vector2(2, 2)}
		properties.city_theme = load(ADDON + "themes/%s.tres" % theme)
		var map = add_map("CityMap2D", city(), properties)
		for cell in [Vector2i.ZERO, Vector2i(23, 4), Vector2i(-3, 40)]:
			var middle: Vector2 = map.cell_to_world(cell)
			check_equal(map.world_to_cell(middle), cell)
			check_equal(map.get_bounds().has_point(map.to_local(middle)), cell.x >= 0)
			for layer in drawn(map, "TileMapLayer"):
				check(layer.to_global(layer.map_to_local(cell)).distance_to(middle) < 0.01)


func test_cells_and_positions_in_3d():
	var map = add_map(
		"CityMap3D", city(), {position = Vector3(5, 1, -9), rotation = Vector3(0, 0.4, 0)}
	)
	for cell in [Vector2i.ZERO, Vector2i(23, 4), Vector2i(-3, 40)]:
		check_equal(map.world_to_cell(map.cell_to_world(cell) + Vector3.UP * 7), cell)
	var last: Vector3 = map.to_local(map.cell_to_world(Vector2i(23, 23)))
	check(last.distance_to(map.get_bounds().end * 23.5 / 24) < 0.001)


func test_building_heights_grow_with_floors():
	var map = add_map("CityMap3D", null)
	var layout: CityLayout = map.get_layout()
	var indices := range(layout.get_building_count())
	indices.sort_custom(
		func(a, b): return layout.get_building(a).floors < layout.get_building(b).floors
	)
	check(map.get_building_height(indices[0]) > 0)
	check(map.get_building_height(indices[-1]) > map.get_building_height(indices[0]))
	expect_error("index is -1")
	check_equal(map.get_building_height(-1), 0.0)

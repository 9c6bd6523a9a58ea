extends "../support/nodes_case.gd"
## An edit changes only what it touches.


func far_tiles(map, from: Vector2i) -> Dictionary:
	var found := {}
	for layer in drawn(map, "TileMapLayer"):
		for cell in layer.get_used_cells().filter(func(it): return it.distance_to(from) > 4):
			found[[layer.name, cell]] = layer.get_cell_atlas_coords(cell)
	return found


func test_one_house_leaves_the_rest_of_a_village_as_it_looked():
	var generator = load(ADDON + "presets/village.tres").duplicate()
	generator.rng_seed = 1
	var map = add_map("CityMap2D", generator)
	var cell: Vector2i = map.get_layout().get_cluster_cells(1)[0]
	var before := far_tiles(map, cell)
	var edit = map.get_layout().edit()
	check_equal(edit.add_building(&"house", Rect2i(cell, Vector2i.ONE)), OK)
	map.show_layout(edit.commit())
	check(before.size() > 1000 and far_tiles(map, cell) == before)
	var area: Rect2i = await map.area_changed
	check(area.has_point(cell), str(area))


func test_a_reroll_of_a_locked_map_changes_nothing():
	var generator := city(48)
	generator.buildings = CityBuildingSettings.new()
	var layout := generator.generate()
	var edit := layout.edit()
	edit.lock(Rect2i(0, 0, 48, 48))
	generator.rng_seed += 1
	edit.regenerate(Rect2i(0, 0, 48, 48), generator)
	check_equal(edit.commit().get_hash(), layout.get_hash())


func test_a_reroll_keeps_open_space_open():
	var generator := city(48)
	generator.allow_double_roads = true
	generator.road_probability = 0.8
	var edit := generator.generate().edit()
	edit.lock(Rect2i(8, 12, 25, 18))
	generator.rng_seed += 1
	check_equal(edit.regenerate(Rect2i(1, 1, 43, 40), generator), OK)
	check(edit.commit().get_cells().count(CityLayout.CELL_ROAD) > 0.72 * 48 * 48)

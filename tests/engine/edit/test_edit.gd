extends "../support/nodes_case.gd"
## CityEdit, and the map nodes' side of editing.


func town(size := 40, seed_value := 5) -> CityGenerator:
	var generator := city(size, seed_value)
	generator.buildings = CityBuildingSettings.new()
	return generator


func without_first_building(layout) -> CityLayout:
	var edit = layout.edit()
	edit.remove_building(layout.get_building(0).door)
	return edit.commit()


func test_a_road_takes_a_building_and_the_original_stays():
	var layout := town().generate()
	var before := layout.get_hash()
	var building := layout.get_building(20)
	var edit := layout.edit()
	check_equal(edit.get_changed_area(), Rect2i())
	check_equal(edit.add_road([building.door]), OK)
	var edited := edit.commit()
	check_equal(edited.get_cell(building.door), CityLayout.CELL_ROAD)
	check_equal(edited.get_building_count(), layout.get_building_count() - 1)
	check_equal(edited.get_cluster_at(building.door), 0)
	check(building.rect.grow(1).encloses(edit.get_changed_area()))
	check_equal(layout.get_hash(), before)
	check_equal(edit.remove_road([building.door]), OK)
	check_equal(edit.commit().get_cells(), layout.get_cells())
	check_equal(edited.get_cell(building.door), CityLayout.CELL_ROAD, "a commit never changes")


func test_a_building_can_be_moved():
	var layout := town().generate()
	var lot: Rect2i = layout.get_building(7).rect
	var edit := layout.edit()
	check_equal(edit.add_building(&"hospital", lot), ERR_ALREADY_IN_USE)
	check_equal(edit.remove_building(lot.position), OK)
	check_equal(edit.remove_building(lot.position), ERR_DOES_NOT_EXIST)
	check_equal(edit.add_building(&"hospital", lot, 4), OK)
	check_equal(edit.get_error(), "")
	var edited := edit.commit()
	var hospital := edited.get_building(edited.get_building_at(lot.position))
	check_equal([hospital.type, hospital.rect, hospital.floors], [&"hospital", lot, 4])
	check_equal(edited.get_cell(hospital.door + hospital.facing), CityLayout.CELL_ROAD)


func test_refusals_name_the_cell_and_log_nothing():
	var layout = CityLayout.from_city_layout([[0, 1, 1], [0, 1, 1], [0, 1, 1], [0, 1, 1]])
	var edit = layout.edit()
	edit.lock(Rect2i(0, 0, 1, 1))
	var refusals = [
		[edit.add_road.bind([Vector2i(2, 2)]), ERR_CANT_CONNECT, "(2, 2)"],
		[edit.remove_road.bind([Vector2i(2, 0)]), ERR_CANT_CONNECT, "(3, 0)"],
		[edit.remove_road.bind([Vector2i(0, 0)]), ERR_LOCKED, "(0, 0)"],
		[edit.set_passable.bind([Vector2i(-1, 0)], true), ERR_INVALID_PARAMETER, "(-1, 0)"],
		[edit.add_road.bind([Vector2i(1, 1), "x"]), ERR_INVALID_PARAMETER, "cells[1]"],
		[edit.regenerate.bind(Rect2i(0, 0, 2, 2), null), ERR_INVALID_PARAMETER, "null"],
		[
			edit.regenerate.bind(Rect2i(0, 0, 2, 2), Gradient.new()),
			ERR_INVALID_PARAMETER,
			"Gradient"
		],
		[edit.regenerate.bind(Rect2i(), city()), ERR_INVALID_PARAMETER, "no cell"],
		[edit.populate.bind(Rect2i(0, 0, 2, 2), city()), ERR_INVALID_PARAMETER, "buildings"],
	]
	for refusal in refusals:
		check_equal(refusal[0].call(), refusal[1], refusal[2])
		check(refusal[2] in edit.get_error(), edit.get_error())
	check_equal(edit.commit().get_hash(), layout.get_hash())
	check(edit.keep_connected)
	edit.keep_connected = false
	check_equal(edit.add_road([Vector2i(2, 2)]), OK)


func test_an_edit_without_a_layout_says_so():
	for edit in [CityEdit.new(), CityLayout.new().edit()]:
		check_equal(edit.add_road([]), ERR_UNCONFIGURED)
		expect_error("has no layout")
		check_equal(edit.commit(), null)


func test_closing_a_cell_reaches_the_paths_and_the_maze():
	var generator := city(32)
	generator.maze = CityMazeSettings.new()
	var layout := generator.generate()
	var cell := layout.get_maze_route()[5]
	var edit := layout.edit()
	check_equal(edit.set_passable([cell], false), OK)
	var edited := edit.commit()
	check(edited.create_astar_grid(Vector2.ONE).is_point_solid(cell))
	check_equal(edited.get_barricades().size(), layout.get_barricades().size() + 1)
	check(edited.get_maze_route().is_empty())


func test_every_preset_rerolls_its_south_and_keeps_its_north():
	for file in DirAccess.get_files_at(ADDON + "presets"):
		var generator = load(ADDON + "presets/" + file).duplicate()
		generator.rng_seed = 3
		var layout = generator.generate()
		var size = layout.get_size()
		var edit = layout.edit()
		if generator is CityWorldGenerator:
			generator = generator.town_generators[0].duplicate()
		generator.rng_seed = 4
		check_equal(edit.regenerate(Rect2i(0, size.y / 2, size.x, size.y), generator), OK, file)
		var north = size.x * (size.y / 2)
		var edited = edit.commit()
		check_equal(edited.get_cells().slice(0, north), layout.get_cells().slice(0, north), file)
		check(edited.get_hash() != layout.get_hash(), file)
		check_equal(layout.apply_edit(edit.to_bytes()).get_hash(), edited.get_hash(), file)


func test_a_seed_of_minus_one_rerolls_anew_and_another_repeats():
	var layout := town().generate()
	for seed_value in [-1, 9]:
		var hashes := {}
		for attempt in 3:
			var edit := layout.edit()
			edit.regenerate(Rect2i(5, 5, 30, 30), town(40, seed_value))
			hashes[edit.commit().get_hash()] = true
		check_equal(hashes.size(), 3 if seed_value == -1 else 1)


func test_streets_are_populated():
	var layout := city(40).generate()
	var edit := layout.edit()
	check_equal(edit.populate(Rect2i(0, 0, 20, 40), town()), OK)
	var edited := edit.commit()
	check(edited.get_building_count() > 50)
	check_equal(edited.get_cells(), layout.get_cells())
	for index in edited.get_building_count():
		check(edited.get_building(index).rect.end.x <= 20)


func test_wrong_bytes_are_refused():
	var layout := town().generate()
	var edit := layout.edit()
	edit.remove_building(layout.get_building(0).door)
	var bytes := edit.to_bytes()
	expect_error("cut short")
	check_equal(layout.apply_edit(bytes.slice(0, -1)), null)
	expect_error("was made for")
	check_equal(edit.commit().apply_edit(bytes), null)


func test_the_saved_layout_is_shown_until_it_is_cleared():
	for type in CLASSES:
		var saved := without_first_building(town().generate())
		var map = add_map(type, city(), {saved_layout = saved})
		check_equal(map.get_layout(), saved)
		check_equal(map._get_warnings(), PackedStringArray())
		map.generator.city_width = 30
		await settle()
		check_equal([map.get_layout(), map.saved_layout], [saved, saved])
		check("saved_layout" in map._get_warnings()[0])
		var other := city(16).generate()
		map.show_layout(other)
		check_equal(map.get_layout(), other)
		map.regenerate()
		check_equal(map.get_layout(), saved)
		map.saved_layout = null
		check_equal(map.get_layout().get_hash(), map.generator.generate().get_hash())
		check_equal(map._get_warnings(), PackedStringArray())
		expect_warning("saved_layout has no cells")
		map.saved_layout = CityLayout.new()
		check_equal(map.get_layout().get_size().x, 30)


func test_the_saved_layout_survives_in_a_small_scene():
	for type in CLASSES:
		var saved := without_first_building(town(64).generate())
		var scene := PackedScene.new()
		scene.pack(add_map(type, town(64), {saved_layout = saved}))
		for path in ["user://edited.tscn", "user://edited.scn"]:
			ResourceSaver.save(scene, path)
			check(FileAccess.get_file_as_bytes(path).size() < 25000, path)
			var map = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE).instantiate()
			add_child(map)
			check_equal(map.get_layout().get_hash(), saved.get_hash())


func test_a_stored_scene_opens_with_its_edits():
	var map = load("res://tests/stored/edits/edited_map.tscn").instantiate()
	add_child(map)
	var layout = map.get_layout()
	check_equal(layout.get_building(layout.get_building_count() - 1).type, &"hospital")
	check_equal(map.get_meta("_locked_areas"), [Rect2i(2, 2, 5, 5)])


func test_baking_gives_each_building_a_node():
	for look in LOOKS:
		var art = load(ADDON + "themes/%s.tres" % look[1])
		var map = add_map(look[0], town(16), {city_theme = art, bake_building_nodes = true})
		var layout = map.get_layout()
		var baked = map.bake()
		add_child(baked)
		var buildings = baked.get_node("Buildings").get_children()
		check_equal(buildings.size(), layout.get_building_count())
		for node in buildings:
			var building = layout.get_building(node.get_meta("building_index"))
			check(node.name.begins_with(building.type) and node.get_child_count() > 0)
			check(node.owner == baked)
			for key in building:
				check_equal(node.get_meta(key), building[key], key)
			check(building.rect.has_point(map.world_to_cell(node.global_position)))

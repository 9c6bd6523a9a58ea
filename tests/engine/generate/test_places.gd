extends "../support/nodes_case.gd"
## Landmarks, walled towns, and the edits that bring the game's own things.

const SIDES = [Vector2i.UP, Vector2i.RIGHT, Vector2i.DOWN, Vector2i.LEFT]


func town(size = 48):
	var generator = city(size)
	generator.buildings = CityBuildingSettings.new()
	return generator


func preset(preset_name, seed_value):
	var generator = load(ADDON + "presets/%s.tres" % preset_name).duplicate()
	generator.rng_seed = seed_value
	return generator


func test_landmarks_stand_where_they_are_asked_for():
	var generator = town()
	var castle = CityLandmarkType.new()
	castle.name = "castle"
	castle.size = Vector2i(9, 7)
	castle.placement = CityLandmarkType.PLACEMENT_FIXED
	castle.cell = Vector2i(10, 12)
	castle.passable = true
	var shop = CityLandmarkType.new()
	shop.name = "shop"
	shop.count = 3
	shop.spacing = 8
	shop.rotates = true
	generator.landmarks = [castle, shop]
	var layout = generator.generate()
	var landmarks = layout.get_landmarks()
	check_equal(landmarks.map(func(it): return String(it.name)), ["castle", "shop", "shop", "shop"])
	check_equal([landmarks[0].rect, landmarks[0].facing], [Rect2i(10, 12, 9, 7), Vector2i.DOWN])
	for landmark in landmarks:
		check_equal(layout.get_cell(landmark.entrance), CityLayout.CELL_ROAD)
		check_equal(layout.is_passable(landmark.rect.position), landmark.name == "castle")
	shop.placement = CityLandmarkType.PLACEMENT_SHORE
	check("has no water" in generator.get_settings_error(), generator.get_settings_error())


func test_a_type_faces_only_the_allowed_ways():
	var generator = town()
	generator.buildings.types[0].facings = 4
	var layout = generator.generate()
	var all = range(layout.get_building_count()).map(layout.get_building)
	var houses = all.filter(func(it): return it.type == "house")
	check(houses.size() > 10 and houses.all(func(it): return it.facing == Vector2i.DOWN))


func test_own_things_are_saved_and_replayed():
	var layout = town().generate()
	var house = layout.get_building(3)
	var other = layout.get_building(40)
	var edit = layout.edit()
	for outcome in [
		edit.remove_props(Rect2i(0, 0, 48, 48)),
		edit.add_prop("well", Vector2(4.5, 0.25), Vector2i.LEFT),
		edit.set_ground([Vector2i(0, 0)], "mud"),
		edit.set_district([house.door], "docks"),
		edit.set_building(house.door, {"Floors": 9.0, "type": "inn"}),
		edit.remove_building(other.door),
		edit.add_landmark("shrine", other.rect, other.facing),
	]:
		check_equal(outcome, OK, edit.get_error())
	for copy in [
		CityLayout.from_bytes(edit.commit().to_bytes()), layout.apply_edit(edit.to_bytes())
	]:
		check_equal(
			copy.get_props().map(func(it): return [it.kind, it.facing]), [[&"well", Vector2i.LEFT]]
		)
		check_equal(
			[copy.get_ground_name(Vector2i.ZERO), copy.get_district_at(house.door)],
			[&"mud", &"docks"]
		)
		var inn = copy.get_building(copy.get_building_at(house.door))
		check_equal([inn.floors, inn.type, inn.id, inn.style], [9, &"inn", house.id, house.style])
		check_equal(copy.get_landmarks()[0].rect, other.rect)
	for outcome in [
		edit.add_prop("well", Vector2(NAN, 0)),
		edit.add_prop("well", Vector2.ONE, Vector2i.ONE),
		edit.set_building(house.door, {"height": 2}),
		edit.add_landmark("shrine", Rect2i(0, 0, 2, 2), Vector2i.DOWN),
	]:
		check(outcome != OK)


func test_a_builder_starts_empty_and_populates_its_zones():
	var edit = CityLayout.create_empty(Vector2i(20, 20)).edit()
	edit.add_road(range(20).map(func(x): return Vector2i(x, 10)))
	edit.set_district(range(120).map(func(it): return Vector2i(it % 20, 4 + it / 20)), "industry")
	check_equal(edit.populate(Rect2i(0, 4, 20, 6), town(), 3), OK)
	var layout = edit.commit()
	check_equal(
		range(layout.get_building_count()).map(
			func(it): return String(layout.get_building(it).district)
		),
		["industry", "industry", "industry"]
	)
	expect_error("size")
	check_equal(CityLayout.create_empty(Vector2i(0, 5)), null)


func test_nobody_walks_into_a_walled_town_whose_gates_are_shut():
	for seed_value in 4:
		var generator = preset("walled_town", seed_value)
		check(generator.street_plan.wall_radius > 0 and generator.street_plan.square_size > 0)
		check(generator.buildings.open_yards)
		var layout = generator.generate()
		var grid = layout.create_astar_grid(Vector2.ONE)
		var inside = layout.get_nearest_road(layout.get_size() / 2)
		var outside = layout.get_nearest_road(Vector2i.ZERO)
		check(grid.get_id_path(outside, inside))
		for gate in layout.get_gates():
			grid.set_point_solid(gate)
		check(not grid.get_id_path(outside, inside))
		var names = layout.get_landmarks().map(func(it): return it.name)
		check([&"castle", &"church", &"market"].all(func(it): return it in names), str(names))


func test_a_shut_gate_has_its_own_art_and_else_the_open_gates():
	var theme = CityTheme.new()
	var pieces: Array[CityPiece] = []
	for piece_name in ["town_gate", "town_gate_shut"]:
		pieces.append(CityPiece.new())
		pieces[-1].name = piece_name
		pieces[-1].mesh = BoxMesh.new()
	theme.landmarks = pieces.duplicate()
	# Without props, nothing but the gate changes.
	var generator = city(64)
	generator.street_plan = preset("walled_town", 1).street_plan
	var map = add_map("CityMap3D", generator, {city_theme = theme})
	var copies_of = func(piece):
		var batches = drawn(map, "MultiMeshInstance3D").map(func(it): return it.multimesh)
		batches = batches.filter(func(it): return it.mesh == piece.mesh)
		return batches.reduce(func(sum, it): return sum + it.instance_count, 0)
	var gates = map.get_layout().get_gates()
	check_equal(pieces.map(copies_of), [gates.size(), 0])
	var edit = map.get_layout().edit()
	check_equal(edit.set_passable(gates.slice(0, 1), false), OK)
	map.show_layout(edit.commit())
	await settle()
	check_equal(pieces.map(copies_of), [gates.size() - 1, 1])
	theme.landmarks = pieces.slice(0, 1)
	await settle()
	check_equal(pieces.map(copies_of), [gates.size(), 0])


func test_each_preset_has_art_in_every_theme():
	for preset_name in ["walled_town", "hamlet", "kingdom", "hill_country"]:
		var generator = preset(preset_name, 1)
		var is_endless = generator is CityWorldGenerator
		var layout = generator.generate_chunk(Vector2i.ONE) if is_endless else generator.generate()
		for art in ["top_down", "isometric", "medieval_2d", "city_3d", "street_3d", "medieval_3d"]:
			var missing = load(ADDON + "themes/%s.tres" % art).get_missing_art(layout)
			check_equal(missing, PackedStringArray(), "%s in %s" % [preset_name, art])


func test_golden_presets():
	for line in FileAccess.get_file_as_string("res://tests/golden/places_presets.txt").split(
		"\n", false
	):
		var preset_name = line.get_slice(" ", 0)
		check_equal("%s %s" % [preset_name, preset(preset_name, 1).generate().get_hash()], line)


func test_roads_wind_and_towns_stay():
	var generator = preset("country", 3)
	var before = [generator.get_towns(Rect2i(0, 0, 300, 300)), generator.generate().get_hash()]
	generator.road_winding = 1.0
	check_equal(generator.get_towns(Rect2i(0, 0, 300, 300)), before[0])
	check(generator.generate().get_hash() != before[1])

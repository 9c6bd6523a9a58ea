extends "../support/nodes_case.gd"
## CityRoadNetwork, open parks, and points on the map nodes.

const MIDDLE = Vector2(0.5, 0.5)


func town(size := 40, seed_value := 5) -> CityGenerator:
	var generator := city(size, seed_value)
	generator.buildings = CityBuildingSettings.new()
	return generator


func lanes_of(network) -> Array:
	return range(network.get_lane_count()).map(network.get_lane)


func test_every_preset_has_lanes_that_join_on_its_roads():
	for file in DirAccess.get_files_at(ADDON + "presets"):
		var generator = load(ADDON + "presets/" + file).duplicate()
		generator.rng_seed = 3
		var layout = generator.generate()
		var network = layout.get_road_network()
		check_equal(
			network.get_lane_count() > 0, layout.get_cells().has(CityLayout.CELL_ROAD), file
		)
		for index in range(0, network.get_lane_count(), 1 + network.get_lane_count() / 500):
			var lane = network.get_lane(index)
			# A country's roads go on beyond its finite map.
			var inside = Rect2(Vector2.ZERO, layout.get_size()).grow(-0.001)
			if generator is CityWorldGenerator and not Array(lane.points).all(inside.has_point):
				continue
			var joins = func(next): return network.get_lane(next).points[0] == lane.points[-1]
			var on_road = func(point): return layout.get_cell(point.floor()) == CityLayout.CELL_ROAD
			check(lane.next.size() > 0 and Array(lane.next).all(joins), file)
			check(Array(lane.points).all(on_road), file)


func test_a_layout_keeps_one_network_for_each_side():
	var layout = CityLayout.from_city_layout([[0], [0], [0], [0]])
	check(layout.get_road_network() == layout.get_road_network(false))
	for left_hand in [false, true]:
		var network = layout.get_road_network(left_hand)
		var south = network.get_lane(network.get_nearest_lane(Vector2(2, 0.9)))
		check_equal(south.points[0].x > south.points[-1].x, left_hand)
		check_equal([south.junction, south.has_signal], [-1, false])
		check(network.get_lane(south.next[0]).junction >= 0, "a dead end has a turning place")
		check_equal(network.get_lane_count(), 4)


func test_roads_have_a_name_a_class_and_a_width():
	var generator = town(64)
	generator.street_pattern = CityGenerator.STREETS_GRID
	generator.allow_double_roads = true
	var layout = generator.generate()
	var classes = layout.get_road_classes()
	var roads = layout.get_road_network().get_roads()
	check(roads.any(func(road): return road.width == 2))
	for road in roads:
		var cell = Vector2i(road.points[0].lerp(road.points[-1], 0.43))
		check(road.name is String and road.name.contains(" "))
		check(road["class"] >= 1 and road["class"] <= classes[cell.y * 64 + cell.x])
	check_equal(CityLayout.from_bytes(layout.to_bytes()).get_road_network().get_roads(), roads)


func test_each_address_leads_to_its_door():
	var layout = town().generate()
	var network = layout.get_road_network()
	for building in range(layout.get_building_count()).map(layout.get_building):
		var address = network.get_address(building.rect.end - Vector2i.ONE)
		check_equal(
			network.find_address(" %s\n" % address.to_upper().replace(" ", "  ")), building.door
		)
	check_equal(network.get_address(Vector2i.ZERO), "")
	check_equal(network.find_address("1 No Such Street"), Vector2i(-1, -1))


func test_the_word_lists_can_be_replaced():
	var layout = town().generate()
	var network = layout.get_road_network()
	var door = layout.get_building(0).door
	check("Oak" in network.name_words and "%s Street" in network.name_patterns)
	var number = network.get_address(door).get_slice(" ", 0)
	network.name_words = "Mühlen\r\nLinden\r\n".split("\n")
	network.name_patterns = ["%sstraße"]
	network.number_first = false
	var address = layout.get_road_network().get_address(door)
	check(address.match("*enstraße* " + number), address)
	check_equal(network.find_address(address.replace("ß", "ss").to_upper()), door)
	expect_error("name_words is empty")
	network.name_words = []
	expect_error("Put %s where the word goes")
	network.name_patterns = ["Street"]
	check_equal(network.get_address(door), address)


func test_routes_lead_from_one_place_to_another():
	var layout = town().generate()
	var network = layout.get_road_network()
	var ends = layout.get_spawn_points(2, 25.0).map(func(cell): return Vector2(cell) + MIDDLE)
	var route = network.find_route(ends[0], ends[1])
	check(route[0].distance_to(ends[0]) < 0.5 and route[-1].distance_to(ends[1]) < 0.5)
	var lanes = network.find_lanes(7, ends[1])
	check(lanes[0] == 7 and lanes.size() > 2)
	for index in lanes.size() - 1:
		check(lanes[index + 1] in network.get_lane(lanes[index]).next)
	var apart = CityLayout.from_city_layout([[0], [0], [1], [0], [0]]).get_road_network()
	check(apart.find_route(MIDDLE, Vector2(4.5, 0.5)).is_empty())


func test_signals_take_turns():
	var network = town().generate().get_road_network()
	var lanes = lanes_of(network)
	check(lanes.any(func(lane): return lane.has_signal))
	for index in lanes.size():
		var greens = (
			range(-30, 30).filter(func(second): return network.is_green(index, second)).size()
		)
		check(greens in [12, 16] if lanes[index].has_signal else greens == 60, str(greens))


func test_bad_input_is_refused():
	var network = CityLayout.new().get_road_network()
	check_equal([network.get_lane_count(), network.get_nearest_lane(MIDDLE)], [0, -1])
	check(network.get_roads().is_empty() and network.find_route(MIDDLE, MIDDLE).is_empty())
	network = town().generate().get_road_network()
	expect_error("from is (NaN, 0), but must be finite")
	check(network.find_route(Vector2(NAN, 0), Vector2.INF).is_empty())
	expect_error("lane is -1")
	check_equal(network.get_lane(-1), {})
	expect_error("lane is 1099511627776")
	check(not network.is_green(1 << 40, 0.0))
	expect_error("lane is -2")
	check(network.find_lanes(-2, MIDDLE).is_empty())


func test_points_become_positions_and_curves():
	for look in LOOKS:
		var map = add_map(look[0], city(), {"city_theme": load(ADDON + "themes/%s.tres" % look[1])})
		map.position += map.cell_to_world(Vector2i(5, 9))
		map.scale *= 2.0
		check(
			map.point_to_world(Vector2(3.5, 4.5)).is_equal_approx(map.cell_to_world(Vector2i(3, 4)))
		)
		var route = map.get_layout().get_road_network().find_route(MIDDLE, Vector2(20, 20))
		var curve = map.create_curve(route)
		check(curve.is_class("Curve2D" if map is Node2D else "Curve3D"))
		check_equal(curve.point_count, route.size())
		check(
			map.to_global(curve.get_point_position(3)).is_equal_approx(map.point_to_world(route[3]))
		)
		var far = Vector2i(900_000_000, -900_000_000)
		var near = map.point_to_world(route[3])
		map.origin_cell = far
		check_equal(map.point_to_world(route[3], far), near, "exact in a far chunk")
		check_equal(map.create_curve(route, far).get_point_position(3), curve.get_point_position(3))
		expect_error("points[1]")
		check_equal(map.create_curve([MIDDLE, Vector2(NAN, 0)]).point_count, 0)
		map.free()


func test_open_parks_are_passable_and_have_paths_in_every_theme():
	var generator = town(64)
	var closed = generator.generate()
	generator.buildings.open_parks = true
	var layout = generator.generate()
	var parks = layout.get_parks()
	check(parks.has(1))
	for index in parks.size():
		if parks[index] == 1:
			var cell = Vector2i(index % 64, index / 64)
			check(layout.is_passable(cell) and not closed.is_passable(cell))
	var kinds = layout.get_props().map(func(prop): return prop.kind)
	check(&"park_path" in kinds and &"park_gate" in kinds)
	for look in LOOKS:
		check(load(ADDON + "themes/%s.tres" % look[1]).get_missing_art(layout).is_empty(), look[1])


func test_stored_open_parks_keep_opening():
	var generator = load("res://tests/stored/open_parks.tres")
	var stored = CityLayout.from_bytes(
		FileAccess.get_file_as_bytes("res://tests/stored/open_parks.bin")
	)
	check(generator.buildings.open_parks)
	check_equal(generator.generate().get_hash(), stored.get_hash())

extends "../support/nodes_case.gd"
## Wrong values, arguments and threads: one error each, and nothing is lost.

const Listing = preload("res://tests/api/listing.gd")
const WRONG_VALUES = {
	chunk_radius = 16,
	collision_height = 0.0,
	collision_layer = -1,
	collision_mode = 2,
	detail_distance = 1.0,
	detail_mode = 3,
	frame_budget = NAN,
	interior_distance = 0.5,
	navigation_areas = 16,
	navigation_margin = 0.5,
	night = 2.0,
	region = Rect2i(4, 4, -2, 2),
	signal_speed = -1.0,
	signal_time = INF,
	world_scale = 0.0,
}
## They only set a property.
const FOR_ANY_THREAD = ["add_target", "remove_target"]


func on_thread(work: Callable):
	var thread := Thread.new()
	thread.start(work)
	return thread.wait_to_finish()


func test_a_wrong_value_is_refused_and_later_layouts_are_shown():
	for type in CLASSES:
		var map = add_map(type, city(12))
		for property in WRONG_VALUES.keys().filter(func(name): return name in map):
			var before = map.get(property)
			expect_error(property)
			map.set(property, WRONG_VALUES[property])
			check_equal(map.get(property), before, property)
		var layout = city(14).generate()
		map.show_layout(layout)
		check_equal(map.get_layout(), layout)


func test_every_method_is_refused_on_a_thread():
	for type in CLASSES:
		var map = add_map(type, city(12))
		for method in Listing.actions(type).filter(func(it): return it.name not in FOR_ANY_THREAD):
			var empty := func(it): return type_convert(null, it.type)
			expect_error("only on the main thread")
			on_thread(map.callv.bind(method.name, method.args.map(empty)))
		check_equal(map.get_layout().get_size(), Vector2i(12, 12))


func test_properties_that_a_thread_sets_are_shown_in_the_next_frame():
	for type in CLASSES:
		var map = add_map(type, city(12))
		on_thread(map.set.bind("generator", city(16)))
		var layout = await map.layout_ready
		await settle()
		check_equal(map.get_layout().get_size(), Vector2i(16, 16), str(layout))


func test_what_is_not_finite_is_refused():
	var flat = add_map("CityMap2D", city(12))
	var solid = add_map("CityMap3D", city(12))
	var network = flat.get_layout().get_road_network()
	for call in [
		flat.world_to_cell.bind(Vector2(NAN, 0)),
		flat.point_to_world.bind(Vector2.INF),
		solid.world_to_cell.bind(Vector3.INF),
		solid.point_to_world.bind(Vector2(0, NAN)),
		network.get_nearest_lane.bind(Vector2.INF),
		network.find_lanes.bind(0, Vector2.INF),
	]:
		expect_error("must be finite")
		call.call()
	expect_error("seconds is NaN")
	check(not network.is_green(0, NAN))


func test_a_rectangle_of_negative_size_is_refused():
	var area := Rect2i(8, 8, -4, 4)
	var edit = city(12).generate().edit()
	expect_error("negative")
	edit.lock(area)
	check_equal(edit.regenerate(area, city()), ERR_INVALID_PARAMETER)
	expect_error("negative")
	var map = add_map("CityMap3D", city(12))
	check_equal(map.export_gltf("user://none.glb", area), ERR_INVALID_PARAMETER)


func test_a_chunk_says_when_it_is_given_a_world_cell():
	var chunk = city(32).generate_chunk(Vector2i(2, -1))
	var cell: Vector2i = chunk.get_origin() + Vector2i(5, 5)
	for method in ["get_cell", "is_passable", "get_building_at", "get_nearest_road"]:
		expect_error("Subtract its get_origin()")
		chunk.call(method, cell)
	check_equal(chunk.get_cell(Vector2i(32, 0)), -1, "a neighbour of its own cells is no mistake")


func test_an_endless_map_shows_the_seed_that_its_generator_keeps():
	for generator in [city(32, -1), CityTerrainGenerator.new()]:
		var target := Node2D.new()
		add_child(target)
		var map = add_map("CityMap2D", generator, {follow_target = target, chunk_radius = 0})
		var shown: CityLayout = (await map.chunk_loaded)[1]
		check_equal(generator.used_seed, shown.get_seed())
		check_equal(generator.generate_chunk(Vector2i.ZERO).get_hash(), shown.get_hash())


func test_a_chunk_of_other_settings_is_not_kept():
	var other := city(32)
	other.street_pattern = CityGenerator.STREETS_GRID
	var map = add_map("CityMap2D", city(32))
	expect_error("other settings")
	check_equal(map.keep_chunk(other.generate_chunk(Vector2i.ZERO)), ERR_INVALID_PARAMETER)
	check_equal(map.get_kept_chunks().size(), 0)

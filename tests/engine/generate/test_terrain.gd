extends "res://tests/harness/test_case.gd"
## CityTerrainGenerator, its types and landmarks, and what a layout tells of them.

const PRESETS = "res://addons/city_generator/presets/%s.tres"
const STORED = "res://tests/stored/terrain_generator.tres"


func preset(preset_name, seed_value := 1):
	var generator = ResourceLoader.load(PRESETS % preset_name, "", ResourceLoader.CACHE_MODE_IGNORE)
	generator.rng_seed = seed_value
	return generator


func terrain(type_name, glyph, weight := 1.0):
	var type = CityTerrainType.new()
	type.name = type_name
	type.glyph = glyph
	type.weight = weight
	return type


func golden(key):
	for line in FileAccess.get_file_as_string("res://tests/golden/terrain.txt").split("\n"):
		if line.begins_with(key + " "):
			return line.get_slice(" ", 2).strip_edges()
	return "no golden hash for " + key


func refused(generator, fragment):
	check(fragment in generator.get_settings_error(), generator.get_settings_error())
	expect_error(fragment)
	check_equal(generator.generate(), null)


func test_presets_and_defaults_keep_their_golden_hashes():
	for preset_name in ["route", "islands"]:
		check_equal(preset(preset_name).generate().get_hash(), golden(preset_name + " 1"))
	var chunk = preset("route").generate_chunk(Vector2i(-10_000_000, 3))
	check_equal(chunk.get_hash(), golden("route far_chunk"))
	var generator = CityTerrainGenerator.new()
	generator.rng_seed = -7_000_000_000
	check_equal(generator.generate().get_hash(), golden("default -7000000000"))


func test_a_bare_generator_runs_the_fill_alone_and_can_replay_its_seed():
	var generator = CityTerrainGenerator.new()
	check_equal(generator.get_settings_error(), "")
	check_equal(generator.used_seed, -1)
	var layout = generator.generate()
	check_equal(layout.get_cells().count(CityLayout.CELL_TERRAIN), 64 * 64)
	check_equal(layout.get_terrain_names(), PackedStringArray(["water", "grass"]))
	check_equal(layout.get_passable(), layout.get_terrain())
	check(layout.get_exits().is_empty() and layout.get_landmarks().is_empty())
	check(generator.generate().get_hash() != layout.get_hash())
	check_equal(generator.rng_seed, -1)
	layout = generator.generate()
	generator.rng_seed = generator.used_seed
	check_equal(generator.generate().get_hash(), layout.get_hash())


func test_types_give_their_glyph_colour_name_and_passability():
	var generator = CityTerrainGenerator.new()
	var types = [terrain("wood", "🌲"), terrain("river", "川"), CityTerrainType.new()]
	types[0].color = Color.RED
	types[1].color = Color.BLUE
	types[1].passable = false
	generator.terrain_types = types
	generator.map_width = 20
	generator.map_height = 7
	var layout = generator.generate()
	var lines = layout.to_text().split("\n")
	var image = layout.create_image()
	check_equal(layout.get_size(), Vector2i(20, 7))
	for index in 20 * 7:
		var cell = Vector2i(index % 20, index / 20)
		var type = types[layout.get_terrain()[index]]
		check_equal(lines[cell.y][cell.x], type.glyph)
		check_equal(image.get_pixelv(cell).to_html(), type.color.to_html())
		check_equal(layout.get_terrain_name(cell), type.name)
		check_equal(layout.get_passable()[index], int(type.passable))
	check_equal(layout.get_terrain_name(Vector2i(20, 0)), &"")


func test_a_plain_city_has_no_terrain():
	var layout = CityGenerator.new().generate()
	check_equal(layout.get_terrain().count(CityLayout.TERRAIN_NONE), 64 * 64)
	check(layout.get_terrain_names().is_empty() and layout.get_exits().is_empty())
	check(CityLayout.new().get_terrain().is_empty())


func test_every_setting_changes_the_map():
	var edits = {
		"islands": {"noise_scale": 20.0, "noise_octaves": 1, "island_falloff": 0.3},
		"route": {"region_size": 8, "border_terrain": "tree", "path_terrain": "", "landmarks": []},
	}
	edits.route.paths_enabled = false
	edits.route.fill_mode = CityTerrainGenerator.FILL_WEIGHTED
	edits.islands.fill_mode = CityTerrainGenerator.FILL_REGIONS
	for preset_name in edits:
		for property in edits[preset_name]:
			var generator = preset(preset_name)
			generator.set(property, edits[preset_name][property])
			check(generator.generate().get_hash() != golden(preset_name + " 1"), property)
	var type_edits = {"weight": 9.0, "min_regions": 2, "scatter_ratio": 0.5, "buildable": false}
	type_edits.scatter_types = ["lake"]
	for property in type_edits:
		var generator = preset("route")
		generator.terrain_types[4].set(property, type_edits[property])
		check(generator.generate().get_hash() != golden("route 1"), property)


func test_pinned_exits_and_landmarks_can_be_queried_and_walked_to():
	var generator = preset("route")
	generator.exit_north = 10
	generator.exit_east = 4
	generator.exit_south = 70
	generator.exit_west = 15
	var inn = CityLandmarkType.new()
	inn.name = "inn"
	inn.glyph = "Ω"
	inn.color = Color.MAGENTA
	inn.size = Vector2i(4, 3)
	inn.count = 2
	generator.landmarks.append(inn)
	var layout = generator.generate()
	var exits = [Vector2i(10, 0), Vector2i(79, 4), Vector2i(70, 20), Vector2i(0, 15)]
	check_equal(layout.get_exits(), exits)
	check_equal(layout.to_text().count("Ω"), 24)
	var landmarks = layout.get_landmarks()
	var names = landmarks.map(func(landmark): return landmark.name)
	check_equal(names, [&"healing_centre", &"shop", &"inn", &"inn"])
	check_equal(landmarks[3].rect.size, inn.size)
	check_equal(layout.create_image().get_pixelv(landmarks[3].rect.position), Color.MAGENTA)
	var grid = layout.create_astar_grid(Vector2.ONE)
	for landmark in landmarks:
		check_equal(layout.get_cell(landmark.rect.position), CityLayout.CELL_BLOCK)
		check_equal(layout.get_cell(landmark.entrance), CityLayout.CELL_ROAD)
		for exit in exits:
			check(not grid.get_id_path(exit, landmark.entrance).is_empty())


func test_a_route_survives_bytes():
	var layout = preset("route").generate_chunk(Vector2i(2, -5))
	var copy = CityLayout.from_bytes(layout.to_bytes())
	for method in ["to_text", "get_terrain", "get_exits", "get_landmarks", "get_road_masks"]:
		check_equal(copy.call(method), layout.call(method), method)


func test_chunks_share_one_drawn_seed_and_their_exits_meet():
	var generator = preset("route", -1)
	var here = generator.generate_chunk(Vector2i(-1, 7))
	var east = generator.generate_chunk(Vector2i(0, 7))
	check_equal(here.get_seed(), east.get_seed())
	check_equal(here.get_origin(), Vector2i(-80, 147))
	var leaving = here.get_origin() + here.get_exits()[1]
	check_equal(leaving + Vector2i.RIGHT, east.get_origin() + east.get_exits()[3])
	expect_error("CityTerrainGenerator: island_falloff is 1, but an endless world")
	check_equal(preset("islands").generate_chunk(Vector2i.ZERO), null)


func test_async_and_threads_give_the_same_map():
	var generator = preset("islands")
	generator.generate_async()
	var layout = await generator.generation_finished
	check_equal(layout.get_hash(), golden("islands 1"))
	var thread = Thread.new()
	thread.start(func(): return preset("route").generate().get_hash())
	check_equal(thread.wait_to_finish(), golden("route 1"))
	generator.noise_octaves = 0
	expect_error("noise_octaves is 0")
	generator.generate_async()
	check_equal(await generator.generation_finished, null)


func test_bad_settings_get_one_error_each():
	var generator = CityTerrainGenerator.new()
	generator.terrain_types = []
	refused(generator, "CityTerrainGenerator: terrain_types is empty")
	generator.terrain_types = [terrain("a", "a"), null]
	refused(generator, "terrain_types[1] is null. Assign a CityTerrainType")
	generator.terrain_types = [terrain("a", "ab")]
	refused(generator, 'terrain_types[0].glyph is "ab"')
	generator.terrain_types = [terrain("a", "a", NAN)]
	refused(generator, "terrain_types[0].weight is NaN")
	for property in ["map_width", "map_height", "fill_mode", "region_size", "exit_west"]:
		generator = preset("route")
		generator.set(property, (1 << 32) + 10)
		refused(generator, property + " is 4294967306")
	generator = preset("route")
	generator.landmarks[1].glyph = ""
	refused(generator, 'landmarks[1].glyph is ""')
	generator = preset("route")
	generator.map_width = 12
	refused(generator, "too small for 2 landmarks")


func test_edits_to_types_and_landmarks_reach_the_generators_signal():
	var changes = []
	var bare = CityTerrainGenerator.new()
	var route = preset("route")
	for generator in [bare, route]:
		generator.changed.connect(changes.append.bind(generator.get_instance_id()))
	bare.terrain_types[0].weight = 2.0
	route.landmarks[0].count = 2
	await get_tree().process_frame
	await get_tree().process_frame
	check_equal(changes, [bare.get_instance_id(), route.get_instance_id()])


func test_reverted_types_are_fresh_so_that_edits_to_them_are_saved():
	var generator = CityTerrainGenerator.new()
	generator.terrain_types = generator.property_get_revert("terrain_types")
	generator.terrain_types[0].weight = 7.0
	generator.terrain_types[0].name = &"lava"
	check_equal(generator.terrain_types[0].resource_name, "lava")
	check_equal(generator.property_get_revert("terrain_types")[0].name, &"water")
	ResourceSaver.save(generator, "user://reverted.tres")
	var loaded = ResourceLoader.load("user://reverted.tres", "", ResourceLoader.CACHE_MODE_IGNORE)
	check_equal(loaded.terrain_types[0].weight, 7.0)
	DirAccess.remove_absolute("user://reverted.tres")


func test_the_inspector_greys_out_what_the_fill_ignores():
	var generator = CityTerrainGenerator.new()
	generator.fill_mode = CityTerrainGenerator.FILL_NOISE
	var properties = {}
	for property in generator.get_property_list():
		properties[property.name] = property
	check(properties.region_size.usage & PROPERTY_USAGE_READ_ONLY)
	check(not properties.noise_scale.usage & PROPERTY_USAGE_READ_ONLY)
	check("CityTerrainType" in properties.terrain_types.hint_string)


func test_a_stored_generator_loads_and_saves_again():
	var generator = load(STORED)
	check_equal(generator.generate().get_hash(), "553ee752afca2eebc3fd3400e84b04cf")
	check_equal(ResourceSaver.save(generator, "user://terrain_copy.tres"), OK)
	var copy = ResourceLoader.load("user://terrain_copy.tres")
	check_equal(copy.generate().get_hash(), generator.generate().get_hash())
	DirAccess.remove_absolute("user://terrain_copy.tres")

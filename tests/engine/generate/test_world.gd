extends "res://tests/harness/test_case.gd"
## CityWorldGenerator. Its guarantees are tested in the core, over many seeds.

const PRESET = "res://addons/city_generator/presets/country.tres"
const STORED = "res://tests/stored/world_generator.tres"
const GOLDEN = "res://tests/golden/world_presets.txt"
const AREA = Rect2i(-200, -200, 400, 400)


func world(seed_value := 7) -> CityWorldGenerator:
	var generator := CityWorldGenerator.new()
	generator.rng_seed = seed_value
	return generator


func town(side: int) -> CityGenerator:
	var generator := CityGenerator.new()
	generator.city_width = side
	generator.city_height = side
	return generator


func chunk_at(generator, cell: Vector2i) -> CityLayout:
	var side: int = generator.chunk_size
	return generator.generate_chunk(
		(cell - Vector2i(posmod(cell.x, side), posmod(cell.y, side))) / side
	)


func test_towns_have_a_name_a_rect_and_a_road_at_their_center():
	var generator := world()
	check_equal([generator.get_settings_error(), generator.chunk_size], ["", 64])
	for corner in [Vector2i.ZERO, Vector2i(999_999_000, -999_999_000)]:
		var towns := generator.get_towns(Rect2i(AREA.position + corner, AREA.size))
		check(towns.size() >= 6)
		for entry in towns:
			var chunk := chunk_at(generator, entry.center)
			check(entry.name is String and entry.name != "" and entry.rect.has_point(entry.center))
			check_equal(chunk.get_cell(entry.center - chunk.get_origin()), CityLayout.CELL_ROAD)


func test_the_finite_map_is_the_first_chunks():
	var whole := world().generate()
	var chunk := world().generate_chunk(Vector2i(2, 1))
	check_equal(whole.get_size(), Vector2i(256, 256))
	for y in 64:
		var row := whole.get_cells().slice((64 + y) * 256 + 128, (64 + y) * 256 + 192)
		check_equal(row, chunk.get_cells().slice(y * 64, y * 64 + 64))


func test_a_drawn_seed_is_kept_and_replays():
	var generator := world(-1)
	check_equal(generator.used_seed, -1)
	var towns := generator.get_towns(AREA)
	check_equal(generator.generate_chunk(Vector2i.ONE).get_seed(), generator.used_seed)
	check_equal(world(generator.used_seed).get_towns(AREA), towns)
	check(world(-1).get_towns(AREA) != towns)


func test_each_setting_counts_and_signals():
	var terrain := CityTerrainGenerator.new()
	terrain.fill_mode = CityTerrainGenerator.FILL_NOISE
	var changes := {
		rng_seed = 8,
		chunk_size = 32,
		town_spacing = 100,
		town_generators = [town(40)],
		terrain = terrain,
		farmland_ratio = 0.1,
		rivers_enabled = false,
		hills = CityHillSettings.new(),
	}
	var generator := world()
	var signals := [0]
	generator.changed.connect(func(): signals[0] += 1)
	var hashes := {generator.generate().get_hash(): true}
	for property in changes:
		generator.set(property, changes[property])
		hashes[generator.generate().get_hash()] = true
		await get_tree().process_frame
	generator.town_generators[0].road_probability = 0.4
	hashes[generator.generate().get_hash()] = true
	await get_tree().process_frame
	check_equal([hashes.size(), signals[0]], [changes.size() + 2, changes.size() + 1])


func test_threads_get_the_same_chunks():
	var generator := world()
	var hashes := func(of, order):
		var found := {}
		for index in order:
			found[index] = of.generate_chunk(Vector2i(index % 4, index / 4)).get_hash()
		return found
	var threads := [Thread.new(), Thread.new(), Thread.new()]
	var orders := [range(12), range(11, -1, -1), range(5, 12) + range(5)]
	for index in threads.size():
		threads[index].start(hashes.bind(generator, orders[index]))
	var expected = hashes.call(world(), range(12))
	for thread in threads:
		check_equal(thread.wait_to_finish(), expected)


func test_bad_settings_get_one_error_that_names_them():
	var maze := town(40)
	maze.maze = CityMazeSettings.new()
	var hills := CityHillSettings.new()
	var picture := Image.create_empty(4, 4, false, Image.FORMAT_L8)
	hills.height_map = ImageTexture.create_from_image(picture)
	var terrain := CityTerrainGenerator.new()
	terrain.fill_mode = CityTerrainGenerator.FILL_REGIONS
	var cases := [
		["chunk_size", 1 << 40, "chunk_size is"],
		["town_spacing", 0, "town_spacing is 0"],
		["town_generators", [null], "town_generators[0] is null"],
		["town_generators", [town(200)], "city_width is 200, but a town_spacing of 128"],
		["town_generators", [town(40), maze], "town_generators[1].maze"],
		["terrain", terrain, "terrain.fill_mode"],
		["hills", hills, "hills.height_map"],
	]
	for case in cases:
		var generator := world()
		generator.set(case[0], case[1])
		check(case[2] in generator.get_settings_error(), generator.get_settings_error())
		expect_error(generator.get_settings_error())
		check_equal(generator.generate_chunk(Vector2i.ZERO), null)
		expect_error(generator.get_settings_error())
		check_equal(generator.get_towns(AREA), [])


func test_a_vast_area_and_a_chunk_beyond_the_end_are_refused():
	expect_error("64 times town_spacing")
	check_equal(world().get_towns(Rect2i(0, 0, 2_000_000_000, 10)), [])
	expect_error("the world ends")
	check_equal(world().generate_chunk(Vector2i(20_000_000, 0)), null)


func test_the_preset_and_stored_settings_keep_their_chunks():
	var lines := ""
	for path in [PRESET, STORED]:
		var generator = load(path).duplicate()
		generator.rng_seed = 7
		var first = generator.get_towns(AREA)[0]
		var hash_there := chunk_at(generator, first.center).get_hash()
		lines += "%s %s %s\n" % [path.get_file(), first.name, hash_there]
	check_equal(lines, FileAccess.get_file_as_string(GOLDEN).replace("\r\n", "\n"))

extends "res://tests/harness/test_case.gd"

const PRESETS = "res://addons/city_generator/presets/%s.tres"
const SIDES = {"N": Vector2i.UP, "E": Vector2i.RIGHT, "S": Vector2i.DOWN, "W": Vector2i.LEFT}


func test_defaults():
	var generator = CityGenerator.new()
	var defaults = {
		"city_width": 64,
		"city_height": 64,
		"allow_double_roads": false,
		"rng_seed": -1,
		"autotile_roads": false,
		"backbone": CityGenerator.BACKBONE_RING,
		"street_pattern": CityGenerator.STREETS_VARIED,
		"lot_size": 6,
		"dead_end_ratio": 0.0,
		"buildings": null,
		"maze": null,
		"site_mask": null,
		"terrain": null,
		"reserved_areas": [],
		"city_layout": [],
		"used_seed": -1,
	}
	for property in defaults:
		check_equal(generator.get(property), defaults[property], property)
	check(is_equal_approx(generator.road_probability, 0.3))
	check(is_equal_approx(generator.crossroad_ratio, 0.4))
	check_equal(generator.get_settings_error(), "")


func test_the_array_and_the_layout_hold_the_same_city():
	var generator = _city({"city_width": 37, "city_height": 21})
	var layout = generator.generate()
	check_equal(generator.city_layout, [], "generate() leaves city_layout alone")
	var columns = generator.generate_city_layout()
	check(is_same(columns, generator.city_layout))
	check_equal([columns.size(), columns[0].size()], [37, 21])
	check_equal(layout.get_size(), Vector2i(37, 21))
	check_equal([layout.get_origin(), layout.get_seed()], [Vector2i.ZERO, 7])
	check_equal(CityLayout.from_city_layout(columns).get_hash(), layout.get_hash())
	var kinds = columns.duplicate(true)
	check_equal(generator.clusters_from_city_layout()[1], layout.get_cluster_count())
	var flat = [layout.get_cells(), layout.get_passable(), layout.get_clusters()]
	var lines = layout.to_text().split("\n")
	var image = layout.create_image()
	for index in 37 * 21:
		var cell = Vector2i(index % 37, index / 37)
		var kind = kinds[cell.x][cell.y]
		var cluster = columns[cell.x][cell.y]
		var is_road = kind == CityLayout.CELL_ROAD
		check_equal(flat.map(func(array): return array[index]), [kind, 1 - kind, cluster])
		check_equal([layout.get_cell(cell), layout.is_passable(cell)], [kind, is_road])
		check_equal(layout.get_cluster_at(cell), cluster)
		check_equal(lines[cell.y][cell.x], "#" if is_road else ".")
		check_equal(image.get_pixelv(cell) == Color8(128, 128, 128), is_road)
	for outside in [Vector2i(-1, 0), Vector2i(37, 0), Vector2i.MAX, Vector2i.MIN]:
		check_equal([layout.get_cell(outside), layout.is_passable(outside)], [-1, false])
		check_equal(layout.get_cluster_at(outside), 0)


func test_a_random_seed_is_kept_and_replays():
	var generator = CityGenerator.new()
	var first = generator.generate()
	var first_seed = generator.used_seed
	generator.generate_city_layout()
	check(generator.used_seed != first_seed)
	check_equal(generator.rng_seed, -1)
	generator.rng_seed = int(JSON.parse_string(JSON.stringify(first_seed)))
	check_equal(generator.generate().get_hash(), first.get_hash())
	for fixed in [0, -2, 9223372036854775807]:
		generator.rng_seed = fixed
		check_equal([generator.generate().get_seed(), generator.used_seed], [fixed, fixed])


func test_autotile_codes_name_the_neighbouring_roads():
	for double in [false, true]:
		var settings = {"autotile_roads": true, "allow_double_roads": double, "dead_end_ratio": 0.2}
		var generator = _city(settings)
		var columns = generator.generate_city_layout()
		var layout = generator.generate()
		var masks = layout.get_road_masks()
		for index in masks.size():
			var cell = Vector2i(index % 64, index / 64)
			var code = columns[cell.x][cell.y]
			if not layout.is_passable(cell):
				check_equal([code, masks[index]], [1, 0])
				continue
			var sides = SIDES.keys().filter(func(s): return layout.is_passable(cell + SIDES[s]))
			check_equal(code, generator.get("ROAD_" + "".join(sides)))
			check_equal(~code, masks[index] & 15)
		check_equal(CityLayout.from_city_layout(columns).get_hash(), layout.get_hash())
	check_equal([CityGenerator.ROAD_ISOLATED, CityGenerator.ROAD_NESW], [-1, -16])


func test_the_grid_pattern_and_what_the_inspector_greys_out():
	var generator = _city({"city_width": 8, "city_height": 5, "lot_size": 2})
	check_equal(_read_only(generator), ["lot_size"])
	generator.street_pattern = CityGenerator.STREETS_GRID
	generator.backbone = CityGenerator.BACKBONE_CROSS
	check_equal(_read_only(generator), ["road_probability", "crossroad_ratio", "dead_end_ratio"])
	check_equal(generator.generate().to_text(), "..#..#..\n..#..#..\n########\n..#..#..\n..#..#..")


func test_bad_settings_log_one_error_and_lose_nothing():
	var cases = [
		["city_width", 2, "city_width is 2, but a city needs 3 to 4096"],
		["city_height", 1 << 40, "city_height is 1099511627776"],
		["road_probability", NAN, "road_probability is NaN, but must be from 0 to 1"],
		["road_probability", -0.1, "road_probability is -0.1"],
		["crossroad_ratio", INF, "crossroad_ratio is inf"],
		["dead_end_ratio", 0.7, "their sum must be from 0 to 1"],
		["lot_size", 257, "lot_size is 257, but must be from 2 to 256"],
		["backbone", 2, "BACKBONE_RING (0) or BACKBONE_CROSS (1)"],
		["street_pattern", -1, "street_pattern is -1"],
	]
	for case in cases:
		var generator = _city({})
		var before = generator.generate_city_layout()
		generator.set(case[0], case[1])
		check(case[2] in generator.get_settings_error(), generator.get_settings_error())
		expect_error(case[2])
		check_equal(generator.generate_city_layout(), [])
		check(is_same(generator.city_layout, before))
	expect_error("city_width is 4097")
	check_equal(_city({"city_width": 4097}).generate(), null)


func test_settings_signal_changes_and_survive_saving():
	var generator = _city({"road_probability": 0.41, "maze": CityMazeSettings.new()})
	var changes = []
	generator.changed.connect(func(): changes.append(true))
	generator.lot_size = 9
	await get_tree().process_frame
	await get_tree().process_frame
	check_equal(changes.size(), 1)
	generator.maze.loop_ratio = 0.5
	await get_tree().process_frame
	await get_tree().process_frame
	check_equal(changes.size(), 2)
	generator.generate_city_layout()
	check_equal(ResourceSaver.save(generator, "user://generator.tres"), OK)
	var loaded = ResourceLoader.load("user://generator.tres", "", ResourceLoader.CACHE_MODE_IGNORE)
	check_equal(loaded.city_layout, [])
	check_equal(loaded.generate().get_hash(), generator.generate().get_hash())


func test_a_layout_without_cells_is_harmless():
	var layout = CityLayout.new()
	check_equal([layout.get_size(), layout.to_text()], [Vector2i.ZERO, ""])
	check_equal([layout.get_cluster_count(), layout.get_crossings()], [0, []])
	for method in ["get_cells", "get_passable", "get_road_masks", "get_clusters"]:
		check_equal(layout.call(method).size(), 0, method)
	expect_error("this layout has no cells")
	check_equal(layout.create_image(), null)


func test_a_map_that_two_threads_label_has_the_clusters_of_the_array_methods():
	var generator = CityGenerator.new()
	generator.city_width = 2051
	generator.city_height = 2049
	generator.rng_seed = 4
	var clusters = generator.generate().get_clusters()
	generator.generate_city_layout()
	var columns = generator.clusters_from_city_layout()[0]
	check_equal(clusters.size(), 2051 * 2049)
	var wrong = 0
	for x in range(1, 2051, 8):
		for y in 2049:
			wrong += int(clusters[y * 2051 + x] != columns[x][y])
	check_equal(wrong, 0)


func test_a_village_is_small_scattered_groups():
	var village = load(PRESETS % "village").duplicate()
	for fixed in 10:
		village.rng_seed = fixed
		var layout = village.generate()
		var clusters = layout.get_clusters()
		check(layout.get_cluster_count() >= 20)
		for cluster in layout.get_cluster_count():
			check(clusters.count(cluster + 1) <= 40)


func test_golden_presets_and_stored_settings():
	var lines = ""
	for path in ["metropolis", "village", "harbour", "res://tests/stored/streets_v1.tres"]:
		var generator = load(path if path.is_absolute_path() else PRESETS % path).duplicate()
		generator.rng_seed = 1
		lines += "%s %s\n" % [path.get_file(), generator.generate().get_hash()]
	var golden = FileAccess.get_file_as_string("res://tests/golden/streets_presets.txt")
	check_equal(lines, golden.replace("\r", ""))


func _city(settings):
	var generator = CityGenerator.new()
	generator.rng_seed = 7
	for property in settings:
		generator.set(property, settings[property])
	return generator


func _read_only(generator):
	var usage = PROPERTY_USAGE_READ_ONLY | PROPERTY_USAGE_EDITOR
	var greyed = generator.get_property_list().filter(func(p): return p.usage & usage == usage)
	return greyed.map(func(property): return property.name)

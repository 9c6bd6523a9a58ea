extends "res://tests/harness/test_case.gd"


func test_every_format_of_a_mask_gives_the_same_city():
	var layout = _masked(_two_islands()).generate()
	check_equal(layout.get_crossings().size(), 1)
	check_equal(layout.get_crossings()[0].kind, &"bridge")
	check_equal(layout.get_crossings()[0].cells.size(), 16)
	check_equal(layout.get_cell(layout.get_crossings()[0].cells[0]), CityLayout.CELL_ROAD)
	check_equal(_masked(_two_islands()).generate_city_layout()[0][0], CityGenerator.LAYOUT_TERRAIN)
	var formats = [Image.FORMAT_LA8, Image.FORMAT_R8, Image.FORMAT_RGB8, Image.FORMAT_RGBA8]
	for format in formats + [Image.FORMAT_RF, Image.FORMAT_RGBAH]:
		var image = _two_islands()
		image.convert(format)
		image.generate_mipmaps()
		check_equal(_masked(image).generate().get_hash(), layout.get_hash(), "format %d" % format)
	for mode in [Image.COMPRESS_S3TC, Image.COMPRESS_ETC2]:
		var image = _two_islands()
		image.convert(Image.FORMAT_RGB8)
		if check_equal(image.compress(mode), OK):
			check_equal(_masked(image).generate().get_hash(), layout.get_hash(), "mode %d" % mode)
			check(image.is_compressed(), "the user's image is left alone")
	var transparent_sea = _two_islands(Image.FORMAT_RGBA8, Color(1, 1, 1, 0))
	transparent_sea.resize(192, 128, Image.INTERPOLATE_NEAREST)
	check_equal(_masked(transparent_sea).generate().get_hash(), layout.get_hash())


func test_italy():
	var path = test_data("masks/italy.png")
	if not path:
		return
	var image = Image.load_from_file(path)
	var generator = _masked(image)
	generator.city_width = image.get_width()
	generator.city_height = image.get_height()
	var land = image.get_data().count(255)
	for backbone in [CityGenerator.BACKBONE_RING, CityGenerator.BACKBONE_CROSS]:
		for share in [0.15, 0.3, 0.6]:
			generator.backbone = backbone
			generator.road_probability = share
			var layout = generator.generate()
			var roads = layout.get_cells().count(CityLayout.CELL_ROAD)
			var bridged = layout.get_crossings().reduce(
				func(sum, it): return sum + it.cells.size(), 0
			)
			check(absf(float(roads - bridged) / land - share) <= 0.03)
			check(bridged > 0 and bridged * 10 < roads)


func test_one_seed_replays_city_and_terrain():
	var generator = load("res://addons/city_generator/presets/harbour.tres").duplicate(true)
	var first = generator.generate()
	check(first.get_cells().count(CityLayout.CELL_TERRAIN) > 1000)
	check(generator.generate().get_terrain() != first.get_terrain())
	generator.rng_seed = first.get_seed()
	check_equal(generator.generate().get_hash(), first.get_hash())
	generator.terrain.rng_seed = 5
	generator.terrain.map_width = generator.city_width
	generator.terrain.map_height = generator.city_height
	check_equal(generator.generate().get_terrain(), generator.terrain.generate().get_terrain())


func test_reserved_areas_are_terrain():
	var generator = CityGenerator.new()
	generator.reserved_areas = [Rect2i(0, 0, 10, 8), Rect2i(30, 30, 5, 5)]
	var layout = generator.generate()
	check_equal(layout.get_cells().count(CityLayout.CELL_TERRAIN) >= 105, true)
	check_equal(layout.get_cell(Vector2i(32, 32)), CityLayout.CELL_TERRAIN)
	check_equal(layout.get_cell(Vector2i(0, 8)), CityLayout.CELL_ROAD)


func test_a_bad_site_is_named():
	var sea = Image.create_empty(8, 8, false, Image.FORMAT_L8)
	var barren = CityTerrainGenerator.new()
	barren.rng_seed = 1
	barren.terrain_types = [CityTerrainType.new()]
	barren.terrain_types[0].buildable = false
	var cases = [
		["site_mask", ImageTexture.create_from_image(sea), "site_mask has no land"],
		["site_mask", ImageTexture.new(), "site_mask has no pixels"],
		["terrain", barren, "terrain has no land"],
		["reserved_areas", [Rect2i(60, 0, 5, 5)], "reserved_areas[0], 5×5 at (60, 0), reaches out"],
		["reserved_areas", [Rect2i(Vector2i.MAX, Vector2i.MAX)], "at (2147483647, 2147483647)"],
		[
			"reserved_areas",
			[Rect2i(1, 1, 1, 1), Rect2i()],
			"reserved_areas[1], 0×0 at (0, 0), has no"
		],
		["reserved_areas", [Rect2i(30, 0, 2, 64)], "cuts the city in two"],
		["reserved_areas", [Rect2i(0, 0, 64, 64)], "reserved_areas leave no land"],
	]
	for case in cases:
		var generator = CityGenerator.new()
		generator.set(case[0], case[1])
		check(case[2] in generator.get_settings_error(), generator.get_settings_error())
		expect_error(case[2])
		check_equal(generator.generate(), null)


func test_chunks_depend_on_seed_and_coordinates_alone():
	var generator = CityGenerator.new()
	var chunk = generator.generate_chunk(Vector2i(-3, 15_000_000))
	check_equal(chunk.get_origin(), Vector2i(-192, 960_000_000))
	check_equal(generator.generate_chunk(Vector2i.ZERO).get_seed(), chunk.get_seed())
	var other = CityGenerator.new()
	other.rng_seed = generator.used_seed
	other.backbone = CityGenerator.BACKBONE_CROSS
	check_equal(other.generate_chunk(Vector2i(-3, 15_000_000)).get_hash(), chunk.get_hash())


func test_what_has_no_endless_meaning_is_refused():
	var cases = [
		[{"city_height": 31}, "city_height is 31, but a chunk needs at least 32"],
		[{"street_pattern": 1, "lot_size": 64}, "Lower it to 63"],
		[{"site_mask": ImageTexture.create_from_image(_two_islands())}, "site_mask has no endless"],
		[{"terrain": CityTerrainGenerator.new()}, "terrain has no endless"],
		[{"reserved_areas": [Rect2i(1, 1, 2, 2)]}, "reserved_areas has no endless"],
		[{"maze": CityMazeSettings.new()}, "maze has no endless"],
	]
	for case in cases:
		var generator = CityGenerator.new()
		for property in case[0]:
			generator.set(property, case[0][property])
		expect_error(case[1])
		check_equal(generator.generate_chunk(Vector2i.ZERO), null)
	expect_error("the world ends 1000000000 cells from the origin")
	check_equal(CityGenerator.new().generate_chunk(Vector2i.MIN), null)


func _two_islands(format = Image.FORMAT_L8, sea = Color.BLACK):
	var image = Image.create_empty(64, 64, false, format)
	image.fill(sea)
	image.fill_rect(Rect2i(4, 8, 20, 44), Color.WHITE)
	image.fill_rect(Rect2i(40, 12, 20, 32), Color.WHITE)
	return image


func _masked(image):
	var generator = CityGenerator.new()
	generator.rng_seed = 3
	generator.site_mask = ImageTexture.create_from_image(image)
	return generator

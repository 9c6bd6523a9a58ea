extends "res://tests/harness/test_case.gd"

const Catalog = preload("res://demo/catalog.gd")
const STORED = "res://tests/stored/hills_generator.tres"


func make(side := 64) -> CityGenerator:
	var generator := CityGenerator.new()
	generator.city_width = side
	generator.city_height = side
	generator.rng_seed = 1
	generator.buildings = CityBuildingSettings.new()
	generator.hills = CityHillSettings.new()
	return generator


func filled(format: Image.Format, value: float) -> ImageTexture:
	var image := Image.create_empty(3, 2, false, format)
	image.fill(Color(value, value, value))
	return ImageTexture.create_from_image(image)


func test_seeds_keep_their_hills():
	var golden = FileAccess.get_file_as_string("res://tests/golden/hills.txt")
	check("noise 1 " + make().generate().get_hash() in golden)
	var preset = Catalog.load_preset("hill_town")
	preset.rng_seed = 1
	var hashes = [preset.generate().get_hash(), load(STORED).generate().get_hash()]
	var kept = FileAccess.get_file_as_string("res://tests/golden/hills_presets.txt")
	check_equal("hill_town %s\nstored %s\n" % hashes, kept.replace("\r", ""))


func test_each_setting_changes_the_hills_and_announces_it():
	var changes = {
		"max_height": 3.0,
		"max_grade": 0.05,
		"hill_size": 20,
		"height_map": filled(Image.FORMAT_L8, 0.5),
	}
	for property in changes:
		var generator := make(32)
		var before := generator.generate()
		await get_tree().process_frame
		var announced := []
		generator.changed.connect(announced.append.bind(true))
		generator.hills.set(property, changes[property])
		for frame in 3:
			await get_tree().process_frame
		var after := generator.generate()
		check(not announced.is_empty(), property)
		check(after.get_heights() != before.get_heights(), property)
		check_equal(after.get_cells(), before.get_cells())


func test_the_ways_to_ask_for_heights_agree():
	var layout := make(20).generate()
	var heights := layout.get_heights()
	var image := layout.get_height_image(10.0)
	check_equal([heights.size(), image.get_size()], [21 * 21, Vector2i(21, 21)])
	check_equal(layout.get_height_image().get_data(), heights.to_byte_array())
	for index in heights.size():
		var corner := Vector2i(index % 21, floori(index / 21.0))
		check_equal(layout.get_height_at(corner), heights[index])
		check(is_equal_approx(image.get_pixelv(corner).r, heights[index] * 10))
	check_equal(layout.get_height_at(Vector2(-9, -9)), heights[0])
	expect_error("must be finite")
	check_equal(layout.get_height_at(Vector2(-INF, NAN)), 0.0)
	for index in layout.get_building_count():
		var building := layout.get_building(index)
		var sill := Vector2(building.door) + Vector2(building.facing + Vector2i.ONE) / 2
		check(absf(layout.get_floor_height(index) - layout.get_height_at(sill)) < 0.0001)
	expect_error("index is -1")
	check_equal(layout.get_floor_height(-1), 0.0)
	check_equal(CityLayout.from_bytes(layout.to_bytes()).get_heights(), heights)


func test_a_flat_layout_is_at_zero():
	var generator := make(8)
	generator.hills = null
	check_equal(generator.generate().get_heights().count(0.0), 81)
	check_equal(generator.generate().get_height_at(Vector2(2.5, 3.5)), 0.0)
	check_equal(CityLayout.new().get_heights().size(), 0)
	check_equal(CityLayout.new().get_height_image(), null)


func test_images_keep_their_precision_through_saving():
	var fine := {
		Image.FORMAT_RF: 0.500123, Image.FORMAT_RGBAF: -1.500123, Image.FORMAT_RH: 0.5009766
	}
	if ClassDB.class_has_integer_constant("Image", "FORMAT_R16"):
		fine[ClassDB.class_get_integer_constant("Image", "FORMAT_R16")] = 32900 / 65535.0
	for format in fine:
		var generator := make(8)
		generator.hills.max_height = 100
		generator.hills.height_map = filled(format, fine[format])
		for it in [generator, await load_threaded(generator, "user://hills.tres")]:
			var height: float = it.generate().get_height_at(Vector2(4, 4))
			check(absf(height - 100 * fine[format]) < 0.002, "%d gives %f" % [format, height])


func test_a_bad_height_map_gets_one_error_that_names_it():
	var generator := make(32)
	var bad := {
		"hills.height_map has no pixels": ImageTexture.new(),
		"hills.height_map holds NaN at pixel (0, 0)": filled(Image.FORMAT_RF, NAN),
		"hills.height_map holds the value 900": filled(Image.FORMAT_RF, 900),
	}
	for message in bad:
		generator.hills.height_map = bad[message]
		check(message in generator.get_settings_error(), generator.get_settings_error())
		expect_error(message)
		check_equal(generator.generate(), null)
	generator.hills.height_map = filled(Image.FORMAT_L8, 1)
	expect_error("hills.height_map has no endless meaning")
	check_equal(generator.generate_chunk(Vector2i.ZERO), null)

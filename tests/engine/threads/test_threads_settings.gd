extends "res://tests/harness/test_case.gd"
## Lists and textures, which the engine does not guard, used from several threads.

const Kit = preload("../support/themes_kit.gd")
const Listing = preload("res://tests/api/listing.gd")
const RACE_MSEC = 500
const PATH = "user://masked.tres"


## The main thread is blocked meanwhile, so it can do the other no favour.
func on_thread(work: Callable):
	var thread := Thread.new()
	thread.start(work)
	return thread.wait_to_finish()


func island() -> Image:
	var image := Image.create_empty(32, 32, false, Image.FORMAT_RGBA8)
	image.fill_rect(Rect2i(3, 3, 20, 26), Color.WHITE)
	return image


func masked() -> CityGenerator:
	return Kit.generator({site_mask = ImageTexture.create_from_image(island())})


## For each class with a list: an object of it, and a call that reads the list.
func readers() -> Dictionary:
	var city := Kit.generator(
		{buildings = CityBuildingSettings.new(), maze = CityMazeSettings.new()}
	)
	var terrain := CityTerrainGenerator.new()
	var world := CityWorldGenerator.new()
	var theme := Kit.theme({buildings = [CityBuildingStyle.new()]})
	return {
		"CityGenerator": [city, city.get_settings_error],
		"CityBuildingSettings": [city.buildings, city.get_settings_error],
		"CityMazeSettings": [city.maze, city.get_settings_error],
		"CityTerrainGenerator": [terrain, terrain.get_settings_error],
		"CityWorldGenerator": [world, world.get_settings_error],
		"CityTheme": [theme, theme.get_missing_masks],
		"CityBuildingStyle": [theme.buildings[0], theme.get_missing_masks],
	}


func test_every_list_may_be_replaced_while_a_thread_reads_it():
	# A node is read on the main thread alone.
	for type in Array(Listing.classes()).filter(ClassDB.is_parent_class.bind("Resource")):
		for property in Listing.properties(type):
			if property.type == TYPE_ARRAY and property.usage & PROPERTY_USAGE_STORAGE:
				if check(type in readers(), "%s needs a reader here" % type):
					race(readers()[type], property)


func race(subject: Array, property: Dictionary):
	var element := Listing.element_type(property)
	var entry = Rect2i(5, 5, 2, 2) if element == "Rect2i" else ClassDB.instantiate(element)
	if entry is CitySpriteSheet:
		entry = null
	var end := Time.get_ticks_msec() + RACE_MSEC
	var thread := Thread.new()
	var read := func():
		while Time.get_ticks_msec() < end:
			subject[1].call()
	thread.start(read)
	while thread.is_alive():
		for index in 40:
			subject[0].set(property.name, subject[0].get(property.name) + [entry])
		subject[0].set(property.name, [])
	thread.wait_to_finish()


func test_a_thread_sees_the_edits_made_before_it_started():
	var generator := Kit.generator()
	var kept := generator.reserved_areas
	var hashes := {}
	for edit in [
		func(): generator.reserved_areas.append(Rect2i(3, 3, 2, 2)),
		func(): kept.append(Rect2i(9, 9, 3, 3)),
		func(): kept[0] = Rect2i(15, 3, 2, 2),
	]:
		edit.call()
		var found: String = on_thread(generator.generate).get_hash()
		check_equal(found, generator.generate().get_hash())
		hashes[found] = true
	check_equal(hashes.size(), 3)


func test_a_mask_loads_behind_a_loading_screen():
	var loaded: CityGenerator = await load_threaded(masked(), PATH)
	check_equal(on_thread(loaded.generate).get_hash(), masked().generate().get_hash())


func test_a_thread_loads_a_mask_and_generates_while_the_main_one_waits():
	ResourceSaver.save(masked(), PATH)
	var work := func():
		return ResourceLoader.load(PATH, "", ResourceLoader.CACHE_MODE_IGNORE).generate()
	check_equal(on_thread(work).get_hash(), masked().generate().get_hash())


func test_a_thread_may_make_its_own_mask_while_frames_pass():
	var thread := Thread.new()
	thread.start(func(): return masked().generate())
	while thread.is_alive():
		await get_tree().process_frame
	check_equal(thread.wait_to_finish().get_hash(), masked().generate().get_hash())


func test_a_mask_that_nobody_can_read_is_an_error_and_no_deadlock():
	expect_error("site_mask can only be read by the main thread")
	check_equal(on_thread(func(): return masked().generate()), null)


func test_the_saved_copy_stands_in_for_a_stripped_mask_and_follows_changes():
	var cutout = Kit.make(AtlasTexture.new(), {atlas = masked().site_mask})
	var generator := Kit.generator({site_mask = cutout})
	cutout.region = Rect2(8, 0, 24, 32)
	var stripped := Kit.generator({site_mask = PlaceholderTexture2D.new()})
	stripped.site_mask_copy = generator.site_mask_copy
	check_equal(stripped.generate().get_hash(), generator.generate().get_hash())
	check(generator.generate().get_hash() != masked().generate().get_hash())
	for damage in [{size = Vector2i(-1, 9)}, {format = 99}, {pixels = PackedByteArray()}]:
		stripped.site_mask = PlaceholderTexture2D.new()
		stripped.site_mask_copy = generator.site_mask_copy.merged(damage, true)
		check("damaged copy" in stripped.get_settings_error())


func test_a_read_only_array_is_read_whole():
	var columns := Kit.generator().generate_city_layout()
	var expected := CityLayout.from_city_layout(columns).get_hash()
	for array in columns + [columns]:
		array.make_read_only()
	check_equal(CityLayout.from_city_layout(columns).get_hash(), expected)


func test_a_drawn_seed_survives_the_inspector_and_json():
	var generator := Kit.generator({rng_seed = -1, city_width = 3, city_height = 3})
	for attempt in 300:
		var drawn := generator.generate().get_seed()
		var twice = JSON.parse_string(JSON.stringify(JSON.parse_string(JSON.stringify(drawn))))
		check(str(drawn).length() <= 15 and int(twice) == drawn)
	generator.rng_seed = (1 << 53) - 1
	check_equal(generator.generate().get_seed(), (1 << 53) - 1)

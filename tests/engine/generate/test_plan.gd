extends "res://tests/harness/test_case.gd"

const Catalog = preload("res://demo/catalog.gd")
const GOLDEN_PRESETS = "tests/golden/plan_presets.txt"
const STORED = "res://tests/stored/plan_generator.tres"
const THEME = "res://addons/city_generator/themes/%s.tres"


func make(side := 128):
	var generator = CityGenerator.new()
	generator.city_width = side
	generator.city_height = side
	generator.rng_seed = 1
	generator.buildings = CityBuildingSettings.new()
	generator.street_plan = CityStreetPlan.new()
	return generator


func halves(left, right, format := Image.FORMAT_RGBA8):
	var image = Image.create_empty(8, 8, false, format)
	image.fill(right)
	image.fill_rect(Rect2i(0, 0, 4, 8), left)
	return ImageTexture.create_from_image(image)


func refused(generator, fragment):
	check(fragment in generator.get_settings_error(), generator.get_settings_error())
	expect_error(fragment)
	check_equal(generator.generate(), null)


## The names of the meshes that a 3D map draws, without their numbers.
func drawn_items(layout, theme):
	var map = CityMap3D.new()
	map.city_theme = theme
	add_child(map)
	map.show_layout(layout)
	var names = {}
	for batch in map.find_children("", "MultiMeshInstance3D", true, false):
		for item in theme.mesh_library.get_item_list():
			if theme.mesh_library.get_item_mesh(item) == batch.multimesh.mesh:
				names[theme.mesh_library.get_item_name(item).rsplit("_", true, 1)[0]] = true
	map.free()
	return names


func test_the_defaults_give_the_golden_town_of_the_core():
	var golden = FileAccess.get_file_as_string("res://tests/golden/plan.txt")
	check("new 1 " + make().generate().get_hash() in golden)


func test_golden_presets():
	var found = ""
	for preset_name in ["capital", "old_town", "garden_city"]:
		var generator = Catalog.load_preset(preset_name)
		generator.rng_seed = 1
		found += "%s %s\n" % [preset_name, generator.generate().get_hash()]
	found += "stored %s\n" % load(STORED).generate().get_hash()
	if OS.has_environment("CITY_UPDATE_GOLDEN"):
		# The tests run in a copy, two folders below the repository.
		var root = ProjectSettings.globalize_path("res://").path_join("../..")
		var file = FileAccess.open(root.path_join(GOLDEN_PRESETS), FileAccess.WRITE)
		if check(file, "cannot write " + GOLDEN_PRESETS):
			file.store_string(found)
		return
	check_equal(found, FileAccess.get_file_as_string("res://" + GOLDEN_PRESETS).replace("\r", ""))


func test_each_setting_changes_the_city_and_announces_it():
	var changes = {
		"center": Vector2(0.3, 0.6),
		"density_falloff": 0.1,
		"diagonal_count": 2,
		"river_width": 4,
		"density_map": halves(Color.WHITE, Color.BLACK),
		"district_map": halves(Color.RED, Color.BLUE),
		"district_colors": PackedColorArray([Color.BLUE, Color.RED]),
	}
	var generator = make()
	var announced = []
	generator.changed.connect(func(): announced.append(true))
	for property in changes:
		var before = generator.generate().get_hash()
		await get_tree().process_frame
		announced.clear()
		generator.street_plan.set(property, changes[property])
		await get_tree().process_frame
		check(generator.generate().get_hash() != before and not announced.is_empty(), property)


func test_road_classes_with_and_without_a_plan():
	var generator = make()
	for plan in [generator.street_plan, null]:
		generator.street_plan = plan
		var layout = generator.generate()
		var classes = layout.get_road_classes()
		var cells = layout.get_cells()
		var is_wrong = func(at): return (classes[at] > 0) != (cells[at] == CityLayout.CELL_ROAD)
		check(not range(cells.size()).any(is_wrong), "roads, and nothing else, have a class")
		check(classes.count(1) > classes.count(2) and classes.count(2) > 0)
		check_equal(classes.count(3) > 0, plan != null)
		check_equal(CityLayout.from_bytes(layout.to_bytes()).get_road_classes(), classes)
	check_equal(CityLayout.new().get_road_classes(), PackedByteArray())


func test_a_grey_map_reads_alike_in_every_format():
	var hashes = {}
	for format in [Image.FORMAT_L8, Image.FORMAT_RGB8, Image.FORMAT_RGBAF, Image.FORMAT_RF]:
		var generator = make(64)
		generator.street_plan.density_map = halves(Color.WHITE, Color.BLACK, format)
		hashes[generator.generate().get_hash()] = true
	check_equal(hashes.size(), 1)


func test_a_district_map_places_districts():
	var generator = make()
	generator.street_plan.district_map = halves(Color.BLUE, Color.GREEN)
	var layout = generator.generate()
	check_equal(layout.get_district_at(Vector2i(1, 1)), &"industry")
	check_equal(layout.get_district_at(Vector2i(126, 1)), &"park")


func test_a_plan_with_maps_loads_and_generates_on_threads():
	var generator = make(64)
	generator.street_plan.density_map = halves(Color.WHITE, Color.BLACK)
	generator.street_plan.district_map = halves(Color.RED, Color.YELLOW)
	var loaded = await load_threaded(generator, "user://planned.tres")
	var thread = Thread.new()
	thread.start(loaded.generate)
	check_equal(thread.wait_to_finish().get_hash(), generator.generate().get_hash())


func test_bridge_spacing_works_without_a_plan():
	var mask = Image.create_empty(32, 1, false, Image.FORMAT_L8)
	mask.fill(Color.WHITE)
	mask.fill_rect(Rect2i(15, 0, 1, 1), Color.BLACK)
	var generator = make(192)
	generator.street_plan = null
	generator.site_mask = ImageTexture.create_from_image(mask)
	check_equal(generator.generate().get_crossings().size(), 1)
	generator.bridge_spacing = 32
	var count = generator.generate().get_crossings().size()
	check(count >= 4 and count <= 8, "%d bridges" % count)


func test_bad_settings_are_named():
	var huge = ImageTexture.create_from_image(Image.create_empty(5000, 1, false, Image.FORMAT_L8))
	for case in [
		["center", Vector2(NAN, 0), "street_plan.center.x is NaN"],
		["diagonal_count", -1, "street_plan.diagonal_count is -1"],
		["river_width", 17, "street_plan.river_width is 17"],
		["density_map", ImageTexture.new(), "street_plan.density_map has no pixels"],
		["district_map", huge, "street_plan.district_map has 5000×1 pixels"],
	]:
		var planned = make(64)
		planned.street_plan.set(case[0], case[1])
		refused(planned, case[2])
	var generator = make(64)
	expect_error("street_plan has no endless meaning")
	check_equal(generator.generate_chunk(Vector2i.ZERO), null)
	generator.bridge_spacing = -1
	refused(generator, "bridge_spacing is -1")


func test_classes_and_diagonals_are_drawn_only_with_a_plan():
	var generator = make(96)
	generator.street_plan.diagonal_count = 4
	generator.street_plan.river_width = 4
	var theme = load(THEME % "city_3d")
	var planned = drawn_items(generator.generate(), theme)
	generator.street_plan = null
	var unplanned = drawn_items(generator.generate(), theme)
	for item in ["main_road", "avenue", "diagonal", "diagonal_avenue", "plaza", "fountain"]:
		check(item in planned and item not in unplanned, item)


func test_a_theme_without_diagonals_shows_steps():
	var generator = make(96)
	generator.street_plan.diagonal_count = 4
	var theme = load(THEME % "city_3d").duplicate()
	theme.roads = theme.roads.filter(func(piece): return piece.name == &"street")
	var drawn = drawn_items(generator.generate(), theme)
	check("street" in drawn and "diagonal_avenue" not in drawn and "avenue" not in drawn)


func test_painted_layers_tell_the_classes_apart():
	var layout = make(64).generate()
	var classes = layout.get_road_classes()
	var masks = layout.get_road_masks()
	for theme_name in ["top_down", "isometric"]:
		var theme = load(THEME % theme_name)
		var layer = TileMapLayer.new()
		layer.tile_set = theme.tile_set
		layout.paint_tile_map(layer, theme)
		var tiles = {}
		for at in classes.size():
			if masks[at] == 5:
				tiles[layer.get_cell_atlas_coords(Vector2i(at % 64, at >> 6))] = classes[at]
		var shown = tiles.values()
		shown.sort()
		check_equal(shown, [1, 2, 3], theme_name)
		layer.free()


func test_the_demo_page_follows_the_centre_and_the_brush():
	var page = load(Catalog.PAGE_PATH % "plan").new()
	page.start_seed = 7
	page.size = Vector2(1000, 600)
	add_child(page)
	page.plan.river_width = 0
	await page.settle()
	# The press is on the ring, and the last move comes after the release.
	for step in [[72, 56, true], [36.5, 28.5, null], [36.5, 28.5, false], [100, 90, null]]:
		var event = InputEventMouseMotion.new() if step[2] == null else InputEventMouseButton.new()
		event.position = page.stage.canvas_transform * (Vector2(step[0], step[1]) * 64)
		if step[2] != null:
			event.button_index = MOUSE_BUTTON_LEFT
			event.pressed = step[2]
		page.stage_view.gui_input.emit(event)
	await page.settle()
	check_equal(Array(page.map.get_layout().get_centers()), [Vector2i(36, 28)])
	var roads_in_corner = func():
		var classes = page.map.get_layout().get_road_classes()
		return range(classes.size()).filter(func(at): return classes[at] and at % 144 > 100).size()
	var before = roads_in_corner.call()
	for y in range(0, 112, 8):
		page.paint(Vector2(122, y), Vector2(122, y), true)
	await page.settle()
	check(roads_in_corner.call() > 1.3 * before, "the painted strip has more streets")
	page.free()

extends "res://tests/harness/test_case.gd"

const Arguments = preload("res://demo/arguments.gd")
const Catalog = preload("res://demo/catalog.gd")


func open_page(page_name, preset = ""):
	var page = load(Catalog.PAGE_PATH % page_name).new()
	page.start_seed = 7
	page.start_preset = preset
	page.size = Vector2(1000, 600)
	add_child(page)
	await page.settle()
	return page


func run_app(words, with_errors = false):
	var output = []
	var engine = ["--headless", "--no-header", "--path", ProjectSettings.globalize_path("res://")]
	var code = OS.execute(OS.get_executable_path(), engine + ["--"] + words, output, with_errors)
	return {"code": code, "text": output[0].replace("\r\n", "\n")}


func test_every_page_opens():
	for page_name in Catalog.page_names():
		var page = await open_page(page_name)
		check(page.stage.get_child_count() > 0, "%s shows something" % page_name)
		page.free()


func test_streets_page_shows_every_preset():
	for preset in Catalog.preset_names():
		var page = await open_page("streets", preset)
		var generator = Catalog.load_preset(preset)
		generator.rng_seed = 7
		check_equal(page.layout.get_hash(), Catalog.generate(generator).get_hash(), preset)
		page.free()


func test_streets_page_follows_its_controls():
	var page = await open_page("streets")
	page.panel.find_children("", "HSlider", true, false)[0].value = 100
	await page.settle()
	check_equal(page.layout.get_size(), Vector2i(100, 64))
	for switch in page.panel.find_children("", "CheckButton", true, false):
		var before = page.layout.get_hash()
		var picture = page._picture.texture.get_image().get_data()
		switch.button_pressed = true
		await page.settle()
		var keeps_city = switch.text in ["Autotile roads", "Draw with art"]
		check_equal(page.layout.get_hash() == before, keeps_city, switch.text)
		check_equal(
			page._picture.texture.get_image().get_data() == picture, keeps_city, switch.text
		)
		check_equal(page._map.visible, switch.text == "Draw with art", switch.text)
		switch.button_pressed = false
		await page.settle()
		check_equal(page.layout.get_hash(), before, "%s off again" % switch.text)
	page.free()


## The control of the row or the switch that has this text.
func control_of(page, text):
	for node in page.panel.find_children("", "Control", true, false):
		if node.is_visible_in_tree() and node.get("text") == text:
			return node if node is CheckButton else node.get_parent().get_child(1)


func test_streets_page_edits_nested_settings():
	var page = await open_page("streets")
	var generator = CityGenerator.new()
	generator.rng_seed = 7
	generator.buildings = CityBuildingSettings.new()
	generator.buildings.density = 0.5
	generator.buildings.types[0].max_size = Vector2i(4, 2)
	generator.street_plan = CityStreetPlan.new()
	generator.street_plan.center.y = 0.25
	check_equal(control_of(page, "Density"), null)
	control_of(page, "Buildings").button_pressed = true
	control_of(page, "Density").value = 0.5
	control_of(page, "Types").item_selected.emit(1)
	control_of(page, "Max size x").value = 4
	control_of(page, "Street plan").button_pressed = true
	control_of(page, "Center y").value = 0.25
	await page.settle()
	check_equal(page.layout.get_hash(), generator.generate().get_hash())
	control_of(page, "Buildings").button_pressed = false
	control_of(page, "Buildings").button_pressed = true
	check_equal(control_of(page, "Density").value, 0.5)
	page.free()


func test_streets_page_keeps_its_city_on_bad_settings():
	var page = await open_page("streets")
	var before = page.layout
	page.generator.dead_end_ratio = 1.0
	page.panel.edited.emit()
	await page.settle()
	check_equal(page.layout, before)
	check('"Dead ends"' in page._status.text and "_" not in page._status.text, page._status.text)
	page.free()


func test_a_size_can_be_typed_and_seed_minus_one_is_drawn_once():
	var page = await open_page("streets")
	var fields = page.panel.find_children("", "LineEdit", true, false)
	fields[0].text_changed.emit("-1")
	fields[1].text = " 37 "
	fields[1].focus_exited.emit()
	await page.settle()
	var before = page.layout.get_hash()
	check(page.layout.get_size().x == 37 and page.layout.get_seed() != 7)
	control_of(page, "Draw with art").button_pressed = true
	await page.settle()
	check_equal(page.layout.get_hash(), before)
	page.free()


func test_streets_page_names_the_cluster_under_the_pointer():
	var page = await open_page("streets")
	var count = page.layout.get_cluster_count()
	var index = page.layout.get_clusters().find(count)
	page._camera.hovered.emit(Vector2(index % 64 + 0.5, floorf(index / 64.0) + 0.5))
	check("Cluster %d at" % count in page._status.text, page._status.text)
	page.free()


func test_streets_page_saves_a_png():
	var page = await open_page("streets")
	var path = "user://test_demo.png"
	page.save_picture(path)
	var picture = Image.load_from_file(path)
	check_equal(picture.get_size(), Vector2i(1024, 1024))
	check_equal(picture.get_pixel(0, 0).to_html(false), "808080", "the ring road")
	DirAccess.remove_absolute(path)
	page.free()


func test_mask_page_follows_the_brush():
	var page = await open_page("mask")
	var cell = Vector2i(30, 30)
	check(page.map.get_layout().get_cell(cell) != CityLayout.CELL_TERRAIN, "land at first")
	page.paint(Vector2(26, 30), Vector2(34, 30), false)
	await page.settle()
	check_equal(page.map.get_layout().get_cell(cell), CityLayout.CELL_TERRAIN)
	page.paint(Vector2(20, 30), Vector2(40, 30), true)
	await page.settle()
	check(page.map.get_layout().get_cell(cell) != CityLayout.CELL_TERRAIN, "land again")
	page.free()


func test_command_line_is_read():
	var arguments = Arguments.new(["Route", "--seed=-9223372036854775808", "--print"])
	check_equal([arguments.error, arguments.target, arguments.print_text], ["", "route", true])
	check_equal(arguments.rng_seed, -9223372036854775807 - 1)
	check_equal(Arguments.new(["--seed", "+007"]).rng_seed, 7)


func test_bad_command_lines_name_the_cause():
	var causes = {
		["nowhere"]: '"nowhere"',
		["--seed"]: "needs a value",
		["--seed", "1.5"]: '"1.5"',
		["--seed", ""]: "whole number",
		["--seed", "9223372036854775808"]: "64 bits",
		["--sede", "1"]: '"--sede"',
		["route", "village"]: '"village"',
		["mask", "--print"]: "needs a preset",
		["--screenshot", "city.jpg"]: ".png",
		["--print", "--screenshot", "city.png"]: "one of them",
	}
	for words in causes:
		var error = Arguments.new(words).error
		check(causes[words] in error, "%s gave: %s" % [words, error])


func test_print_writes_the_map_alone():
	var generator = Catalog.load_preset("route")
	generator.rng_seed = 5
	var text = generator.generate().to_text().trim_suffix("\n") + "\n"
	check_equal(run_app(["route", "--print", "--seed", "5"], true), {"code": 0, "text": text})
	check_equal(run_app(["nowhere", "--print"]), {"code": 1, "text": ""})

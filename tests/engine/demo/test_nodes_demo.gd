extends "res://tests/harness/test_case.gd"
## The demo's pages that stand on the map nodes, and the addon's example, used as a player would.


func open(page_name: String):
	var page = load("res://demo/pages/%s.gd" % page_name).new()
	page.start_seed = 3
	page.size = Vector2(1280, 800)
	add_child(page)
	await page.settle()
	return page


func test_the_car_reaches_the_road_nearest_the_click_and_stays_on_roads():
	var page = await open("drive")
	var layout: CityLayout = page._map.get_layout()
	page._camera.clicked.emit(page._map.cell_to_world(Vector2i(40, 3)))
	for step in 2000:
		page._car._process(0.02)
		if not check_equal(
			layout.get_cell(page._map.world_to_cell(page._car.position)), CityLayout.CELL_ROAD
		):
			break
	check_equal(
		page._map.world_to_cell(page._car.position), layout.get_nearest_road(Vector2i(40, 3))
	)


func test_clicking_the_highest_roof_tells_its_building():
	for page_name in ["city_3d", "isometric"]:
		var page = await open(page_name)
		var map = page._map
		var indices := range(map.get_layout().get_building_count())
		indices.sort_custom(
			func(a, b): return map.get_building_height(a) > map.get_building_height(b)
		)
		var building: Dictionary = map.get_layout().get_building(indices[0])
		var height: float = map.get_building_height(indices[0])
		if map is Node3D:
			var slant := Vector3(1, -1, 1).normalized()
			page._camera.clicked.emit(
				map.cell_to_world(building.door) + Vector3.UP * height - slant * 50, slant
			)
		else:
			page._camera.clicked.emit(map.cell_to_world(building.door) + Vector2.UP * height)
		check(page._card.text.begins_with(building.type.capitalize()), page._card.text)
		check(str(building.door) in page._card.text, page._card.text)
		for preset in page.PRESETS.size():
			page._choose(preset, 24)
			check(map.get_layout() != null)


func test_the_flight_goes_on_in_every_view_and_after_a_jump():
	var page = await open("endless")
	for view in [1, 2]:
		page._choose(view, &"_view")
		await page.settle()
	page._jump()
	await page._map.chunk_unloaded
	await page._map.chunk_loaded
	check(page._map.get_layout().get_origin().x > 899_000_000)


func test_the_example_walks_to_a_click():
	var example = load("res://addons/city_generator/example/example.tscn").instantiate()
	add_child(example)
	var map: CityMap2D = example.get_node("CityMap2D")
	var walker = map.get_node("Walker")
	await map.layout_ready
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.pressed = true
	click.position = walker.get_canvas_transform() * map.cell_to_world(Vector2i.ZERO)
	walker._unhandled_input(click)
	for step in 1000:
		walker._process(0.1)
	check_equal(map.world_to_cell(walker.global_position), Vector2i.ZERO)

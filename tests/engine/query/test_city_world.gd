extends "../support/nodes_case.gd"


func country(preset = "country"):
	var generator = load(ADDON + "presets/%s.tres" % preset).duplicate()
	generator.rng_seed = 7
	return generator


func building_in(world, town):
	for step in 400:
		var building = world.get_building_at(town.center + Vector2i(step % 20, step / 20))
		if building and building.address:
			return building


func test_routes_and_addresses_lead_from_town_to_town_a_billion_cells_out():
	var generator = country()
	var world = CityWorld.from_generator(generator)
	var towns = generator.get_towns(Rect2i(999_000_000, -999_000_000, 500, 500))
	var town = towns[0]
	check_equal(world.get_town_at(town.center), town)
	check(towns.any(func(it): return it.name in town.roads_to))
	var building = building_in(world, towns[-1])
	check(building.address.ends_with(", " + towns[-1].name), building.address)
	check_equal(world.find_address(building.address.to_upper(), town.center), building)
	check_equal(world.find_building(building.id), building)
	var route = world.find_route(town.center, building.door)
	check(route[-1].distance_to(building.door - town.center) < 2.5, str(route[-1]))
	for index in range(0, route.size(), 7):
		var cell = town.center + Vector2i(route[index].floor())
		check_equal(world.get_nearest_road(cell), cell)
	check(world.find_route(town.center, building.door, true) != route)


func test_a_maps_world_follows_its_edits_and_ids_stay():
	var generator = city()
	generator.buildings = CityBuildingSettings.new()
	var map = add_map("CityMap2D", generator)
	var world = map.get_city_world()
	var first = map.get_layout().get_building(0)
	var last = map.get_layout().get_building(map.get_layout().get_building_count() - 1)
	var edit = map.get_layout().edit()
	edit.remove_building(first.door)
	var areas = []
	map.area_changed.connect(areas.append)
	map.show_layout(CityLayout.from_bytes(edit.commit().to_bytes()))
	await settle()
	check(areas.size() == 1 and areas[0].encloses(first.rect))
	check_equal([world.find_building(first.id), world.find_building(last.id).rect], [{}, last.rect])
	check_equal(world.get_town_at(first.door), {})


func test_a_picture_and_landmarks_come_from_any_thread():
	var world = CityWorld.from_generator(country("kingdom"))
	var area = Rect2i(-256, -256, 512, 512)
	var thread = Thread.new()
	thread.start(func(): return [world.create_image(area, 4), world.get_landmarks(area)])
	var found = thread.wait_to_finish()
	check_equal(found[0].get_size(), Vector2i(128, 128))
	check_equal(found[0].get_data(), world.create_image(area, 4).get_data())
	check(found[1].any(func(it): return it.name == "mill"))
	check(found[1].all(func(it): return it.rect.intersects(area) and it.facing != Vector2i.ZERO))


func test_bad_questions_get_one_error():
	var world = CityWorld.from_generator(country())
	for case in [
		["null", CityWorld.from_generator.bind(null)],
		["no cells", CityWorld.from_layout.bind(CityLayout.new())],
		["16384", world.find_route.bind(Vector2i.ZERO, Vector2i(20000, 0))],
		["area", world.get_landmarks.bind(Rect2i(0, 0, -1, 4))],
		["4096", world.create_image.bind(Rect2i(0, 0, 5000, 4))],
		["cells_per_pixel", world.create_image.bind(Rect2i(0, 0, 5, 4), 0)],
	]:
		expect_error(case[0])
		check(not case[1].call(), case[0])
	var empty = CityWorld.from_layout(CityLayout.create_empty(Vector2i(8, 8)))
	check_equal(empty.get_nearest_road(Vector2i.ZERO), Vector2i.MAX)
	check_equal(world.find_address("", Vector2i.ZERO), {})

extends "../support/nodes_case.gd"
## The node. The rules of the road are tested in the core.


func town(size = 32):
	var generator = city(size)
	generator.buildings = CityBuildingSettings.new()
	return generator


func add_traffic(map, properties = {}):
	var traffic = CityTraffic.new()
	traffic.active = false
	for property in properties:
		traffic.set(property, properties[property])
	map.add_child(traffic)
	return traffic


func test_every_theme_has_cars_and_people_who_are_drawn_in_few_nodes():
	for art in ["top_down", "isometric", "medieval_2d", "city_3d", "street_3d", "medieval_3d"]:
		var theme = load(ADDON + "themes/%s.tres" % art)
		check(theme.vehicles.size() >= 3 and theme.people.size() >= 3, art)
		var map = add_map(CLASSES[int(art.ends_with("3d"))], town(), {city_theme = theme})
		var before = drawn(map).size()
		var traffic = add_traffic(map, {active = true})
		await settle()
		var cars = traffic.get_car_arrays()
		check(cars.id.size() > 30 and traffic.get_people_arrays().id.size() > 30, art)
		check(drawn(map).size() - before < 60, "%s: %d" % [art, drawn(map).size() - before])
		check(cars.size[0].x > cars.size[0].y and cars.direction[0].is_normalized())
		check(Array(cars.speed).max() > 0, "it moves by itself")
		map.free()


func test_the_seed_and_the_time_decide():
	var results = []
	for case in [[1, 1], [1, 40], [2, 1]]:
		var traffic = add_traffic(add_map("CityMap2D", town()), {rng_seed = case[0]})
		for step in case[1]:
			traffic.advance(10.0 / case[1])
		await settle()
		results.append([traffic.get_car_arrays().point, traffic.get_people_arrays().point])
	check(results[0] == results[1] and results[0] != results[2])


func test_densities_and_the_side_of_the_road():
	var map = add_map("CityMap3D", town())
	for left in [false, true]:
		var traffic = add_traffic(map, {car_density = 1, people_density = 0, left_hand = left})
		var cars = traffic.get_car_arrays()
		check(cars.id.size() >= 0.4 * map.get_layout().get_cells().count(CityLayout.CELL_ROAD))
		check(traffic.get_people_arrays().id.is_empty())
		for index in cars.id.size():
			var aside = cars.point[index] - cars.point[index].floor() - Vector2(0.5, 0.5)
			if cars.direction[index].abs() in [Vector2.RIGHT, Vector2.DOWN]:
				check_equal(cars.direction[index].cross(aside) < 0, left)
		traffic.advance(7.0)
		check_equal(map.signal_time, 7.0)
		traffic.free()


func test_a_car_arrives_unless_an_obstacle_blocks_it_and_can_be_removed():
	var edit = CityLayout.create_empty(Vector2i(20, 3)).edit()
	edit.add_road(range(20).map(func(x): return Vector2i(x, 1)))
	var map = add_map("CityMap2D", null, {saved_layout = edit.commit()})
	var traffic = add_traffic(map, {car_density = 0, people_density = 0})
	var rock = Node2D.new()
	map.add_child(rock)
	rock.position = map.cell_to_world(Vector2i(10, 1))
	traffic.add_obstacle(rock, 0.5)
	var arrived = []
	traffic.car_arrived.connect(arrived.append)
	var id = traffic.add_car(Vector2i(3, 2), Vector2i(16, 2))
	traffic.advance(60.0)
	await settle()
	check(arrived.is_empty() and traffic.get_car_arrays().point[0].x < 10)
	traffic.add_obstacle(rock, 0)
	traffic.advance(30.0)
	await settle()
	check_equal(arrived, [id])
	traffic.remove_car(id)
	check(traffic.get_car_arrays().id.is_empty())


func test_cars_near_a_target_are_solid():
	for type in CLASSES:
		var map = add_map(type, town(), {collision_enabled = true})
		var traffic = add_traffic(map, {car_density = 1})
		var player = Node2D.new() if map is Node2D else Node3D.new()
		map.add_child(player)
		player.position = map.cell_to_world(Vector2i(16, 16))
		map.add_target(player)
		for frame in 4:
			await get_tree().physics_frame
			await get_tree().process_frame
		var points = Array(traffic.get_car_arrays().point)
		points.sort_custom(
			func(a, b): return a.distance_to(Vector2(16, 16)) < b.distance_to(Vector2(16, 16))
		)
		var query = PhysicsPointQueryParameters2D.new()
		var space = get_viewport().world_2d.direct_space_state
		if map is Node3D:
			query = PhysicsPointQueryParameters3D.new()
			query.position.y = 0.08
			space = map.get_world_3d().direct_space_state
		query.position += map.point_to_world(points[0])
		check_equal(space.intersect_point(query).size(), 1, type)
		map.free()


func test_a_scene_gets_instances_that_are_told_their_speed():
	var script = GDScript.new()
	script.source_code = "extends Sprite2D\nvar speed: float = -1.0"
	script.reload()
	var car = Sprite2D.new()
	car.set_script(script)
	car.texture = ImageTexture.create_from_image(Image.create_empty(24, 10, false, Image.FORMAT_L8))
	var piece = CityPiece.new()
	piece.name = "car"
	piece.top_speed = 0.3
	piece.frames = 1
	piece.scene = PackedScene.new()
	piece.scene.pack(car)
	car.free()
	var theme = load(ADDON + "themes/top_down.tres").duplicate()
	theme.vehicles = [piece]
	var map = add_map("CityMap2D", town(12), {city_theme = theme, scale = Vector2.ONE / 20})
	var traffic = add_traffic(map)
	traffic.advance(5.0)
	await settle()
	var instances = drawn(map, "Sprite2D").filter(func(it): return it.has_meta("traffic_id"))
	check(not instances.is_empty() and instances.all(func(it): return it.speed >= 0))
	check(is_equal_approx(Array(traffic.get_car_arrays().speed).max(), 0.3))


func test_bad_calls_get_one_error_and_change_nothing():
	var traffic = add_traffic(add_map("CityMap2D", town(12)))
	var before = traffic.get_car_arrays()
	for case in [
		["car_density", traffic.set.bind("car_density", 2)],
		["people_density", traffic.set.bind("people_density", NAN)],
		["seconds", traffic.advance.bind(-1)],
		["seconds", traffic.advance.bind(1e9)],
		["no car has", traffic.remove_car.bind(-5)],
		["no position", traffic.add_obstacle.bind(self, 1)],
		["radius", traffic.add_obstacle.bind(traffic.get_parent(), 9)],
		["from", traffic.add_car.bind(Vector2i.MAX, Vector2i.ZERO)],
	]:
		expect_error(case[0])
		case[1].call()
	check_equal([traffic.get_car_arrays(), traffic.preview], [before, false])
	traffic.reparent(self)
	expect_error("Make it a child")
	traffic.advance(1.0)

extends "res://tests/harness/test_case.gd"


func open(page_name):
	var page = load("res://demo/pages/%s.gd" % page_name).new()
	page.start_seed = 4
	add_child(page)
	await frames(3)
	return page


func frames(count):
	for frame in count:
		await get_tree().physics_frame


func hold(key, count = 0):
	for is_pressed in [true, false]:
		var event = InputEventKey.new()
		event.keycode = key
		event.physical_keycode = key
		event.pressed = is_pressed
		Input.parse_input_event(event)
		Input.flush_buffered_events()
		await frames(count if is_pressed else 1)


func test_you_walk_drive_and_turn_on_the_night():
	var page = await open("walk")
	var walker = page.scene.walker
	var start = walker.position
	await hold(KEY_W, 30)
	check((walker.position - start).dot(-walker.basis.z) > 1.5, "walked to %s" % walker.position)
	check(absf(walker.position.y - 0.12) < 0.03, "on the pavement: %s" % walker.position)
	await hold(KEY_N)
	await hold(KEY_C)
	check_equal(page.stage.get_camera_3d(), page.car.camera)
	start = page.car.position
	await hold(KEY_W, 90)
	check(page.car.position.distance_to(start) > 3, "drove at %s" % page.car.speed())
	await hold(KEY_S, 60)
	await hold(KEY_C, 20)
	check_equal(page.stage.get_camera_3d(), walker.camera)
	check(walker.position.distance_to(page.car.position) < 4 and walker.is_on_floor())
	check(page.scene.map.night == 1.0 and page.car.headlights.visible)
	check(Array(page.traffic.get_car_arrays().speed).max() > 0.5)


func test_the_maze_is_played_in_first_person():
	var page = await open("maze")
	await hold(KEY_F)
	var street = page.street
	var route = page.city.get_maze_route()
	check(not page.map.visible and page.stage.get_camera_3d() == street.walker.camera)
	street.walker.face(street.map.cell_to_world(route[1]))
	await hold(KEY_W, 60)
	check_equal(page.map.world_to_cell(page.walker.position), route[1])
	for barricade in page.city.get_barricades().slice(0, 1):
		var beside = [Vector2i.UP, Vector2i.RIGHT, Vector2i.DOWN, Vector2i.LEFT]
		beside = beside.filter(func(step): return page.city.is_passable(barricade.cell + step))
		street.walker.place(street.map.cell_to_world(barricade.cell + beside[0]))
		street.walker.face(street.map.cell_to_world(barricade.cell))
		await hold(KEY_W, 50)
		check_equal(Vector2i(street.point()), barricade.cell + beside[0], "at a barricade")
	street.walker.place(street.map.cell_to_world(page.city.get_manholes()[0]))
	await frames(2)
	await hold(KEY_E, 150)
	check(page.is_underground() and street.walker.is_on_floor(), str(street.walker.position))
	await hold(KEY_E, 150)
	check(not page.is_underground() and street.walker.is_on_floor(), str(street.walker.position))
	street.walker.place(street.map.cell_to_world(page.city.get_maze_goal()))
	await frames(2)
	check(page._has_won)
	await hold(KEY_F)
	check(page.street == null and page.map.visible)
	check_equal(page.map.world_to_cell(page.walker.position), page.city.get_maze_goal())

extends "res://tests/harness/test_case.gd"

const ZOMBIE = "res://addons/city_generator/presets/zombie.tres"
const PAGE = "res://demo/pages/maze.gd"
const STEPS_PER_CELL = 4

var map: CityMap2D
var body: CharacterBody2D
var cell_size: float


func _build(generator: CityGenerator) -> CityLayout:
	map = CityMap2D.new()
	map.generator = generator
	map.collision_enabled = true
	add_child(map)
	cell_size = map.cell_to_world(Vector2i.RIGHT).x - map.cell_to_world(Vector2i.ZERO).x
	var shape = CollisionShape2D.new()
	shape.shape = CircleShape2D.new()
	shape.shape.radius = cell_size / 5
	body = CharacterBody2D.new()
	body.add_child(shape)
	add_child(body)
	await get_tree().physics_frame
	await get_tree().physics_frame
	return map.get_layout()


func _zombie() -> CityGenerator:
	var generator = ResourceLoader.load(ZOMBIE, "", ResourceLoader.CACHE_MODE_IGNORE)
	generator.rng_seed = 4
	return generator


## Pushes the body towards a cell, sliding along what it meets, and says whether it got there.
func _push(cell: Vector2i, cells: int) -> bool:
	for step in cells * STEPS_PER_CELL:
		var motion = (map.cell_to_world(cell) - body.position).limit_length(
			cell_size / STEPS_PER_CELL
		)
		var collision = body.move_and_collide(motion)
		if collision:
			body.move_and_collide(collision.get_remainder().slide(collision.get_normal()))
	return map.world_to_cell(body.position) == cell


func _check_barricades_hold(layout: CityLayout) -> void:
	check(layout.get_barricades().size() > 10)
	for barricade in layout.get_barricades():
		for way in [barricade.facing, -barricade.facing]:
			for lean in [-0.25, 0.0, 0.25]:
				var aside = Vector2(way).orthogonal() * lean * cell_size
				body.position = map.cell_to_world(barricade.cell - way) + aside
				check(not _push(barricade.cell + way, 6), "walked through %s" % barricade)
				check_equal(map.world_to_cell(body.position), barricade.cell - way)


func _press(key: Key, is_pressed := true) -> void:
	var event = InputEventKey.new()
	event.keycode = key
	event.physical_keycode = key
	event.pressed = is_pressed
	Input.parse_input_event(event)
	Input.flush_buffered_events()


func _tap(key: Key) -> void:
	_press(key)
	_press(key, false)


func test_a_body_walks_the_route_and_every_crossing():
	var layout = await _build(_zombie())
	body.position = map.cell_to_world(layout.get_maze_start())
	for cell in layout.get_maze_route():
		if not check(_push(cell, 1), "stuck before %s" % cell):
			return
	check_equal(map.world_to_cell(body.position), layout.get_maze_goal())
	var astar = layout.create_astar_grid(Vector2.ONE)
	check(layout.get_crossings().size() > 0)
	for crossing in layout.get_crossings():
		for end in [crossing.cells.front(), crossing.cells.back()]:
			for cell in astar.get_id_path(map.world_to_cell(body.position), end):
				_push(cell, 1)
			check_equal(map.world_to_cell(body.position), end)


func test_a_body_cannot_walk_through_a_barricade():
	_check_barricades_hold(await _build(_zombie()))


func test_nor_through_one_across_a_double_road():
	var generator = _zombie()
	generator.allow_double_roads = true
	_check_barricades_hold(await _build(generator))


func test_the_demo_game_answers_its_keys():
	var page = load(PAGE).new()
	page.start_seed = 4
	add_child(page)
	var route = page.city.get_maze_route()
	var keys = {
		Vector2i.UP: KEY_W, Vector2i.LEFT: KEY_A, Vector2i.DOWN: KEY_S, Vector2i.RIGHT: KEY_D
	}
	_press(keys[route[1] - route[0]])
	for frame in 10:
		await get_tree().physics_frame
	_press(keys[route[1] - route[0]], false)
	check_equal(page.map.world_to_cell(page.walker.position), route[1])
	_tap(KEY_M)
	check(page.shows_maze)
	page.walker.position = page.map.cell_to_world(page.city.get_manholes()[0])
	_tap(KEY_E)
	check_equal(page.map.get_layout().get_hash(), page.city.get_sewer().get_hash())
	_tap(KEY_E)
	check(not page.is_underground())
	_tap(KEY_R)
	check_equal(page.map.world_to_cell(page.walker.position), route[0])

extends "../support/interiors_case.gd"
## A character body in buildings and in the sewer.

const Walker = preload("res://addons/city_generator/example/first_person.gd")
const SPEED = 5.0
const STRIDES_A_FRAME = 12

var map
var body


## With the engine's defaults, so that a user's character can do the same.
func add_body(feet):
	var shape = CollisionShape3D.new()
	shape.shape = CapsuleShape3D.new()
	shape.shape.radius = 0.35
	shape.shape.height = 1.8
	shape.position.y = 0.9
	body = CharacterBody3D.new()
	body.add_child(shape)
	body.position = feet + Vector3.UP * 0.2
	add_child(body)
	map.interior_target = body
	await catch_up()


func walk_to(goal) -> bool:
	for frame in int(body.position.distance_to(goal) * 3) + 10:
		await get_tree().physics_frame
		for stride in STRIDES_A_FRAME:
			var ahead = (goal - body.position) * Vector3(1, 0, 1)
			var fall = 0.0 if body.is_on_floor() else body.velocity.y - 0.3
			body.velocity = (ahead * 30).limit_length(SPEED) + Vector3.UP * fall
			body.move_and_slide()
			if ahead.length() < 0.05 and body.is_on_floor():
				return absf(body.position.y - goal.y) < 0.3
	return false


## The tiles of a shortest way through a floor plan that keeps to the middle lines of its cells.
func way(plan, from, to) -> Array:
	var grid = AStarGrid2D.new()
	grid.region = Rect2i(Vector2i.ZERO, plan.size)
	grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_NEVER
	grid.update()
	for index in plan.walls.size():
		var tile = Vector2i(index % plan.size.x, index / plan.size.x)
		grid.set_point_solid(tile, plan.walls[index] == 1 or (tile.x % 5 != 2 and tile.y % 5 != 2))
	var middle_of = func(tile): return tile / 5 * 5 + Vector2i(2, 2)
	return grid.get_id_path(middle_of.call(from), middle_of.call(to))


## Whether that way reaches the stairs between their flights, and not from the side.
func has_stairs_ahead(building) -> bool:
	var plan = map.get_layout().get_floor_plan(building.index, 0)
	var tiles = way(plan, plan.door, plan.stairs_up)
	return tiles.size() == 1 or (tiles[-1] - tiles[-2]).abs() == building.facing.abs()


func visit_top_floor(building):
	var layout = map.get_layout()
	var place = func(level, tile): return map.floor_tile_to_world(building.index, level, tile)
	var plan = layout.get_floor_plan(building.index, 0)
	var ahead = Vector3(building.facing.x, 0, building.facing.y)
	await add_body(before_door(map, building))
	for tile in way(plan, plan.door, plan.stairs_up):
		check(await walk_to(place.call(0, tile)), "to tile %s, at %s" % [tile, body.position])
	for level in building.floors - 1:
		var stairs = layout.get_floor_plan(building.index, level).stairs_up
		var foot = place.call(level, stairs)
		var beside = body.position + (foot - body.position).project(ahead)
		for goal in [beside, foot, place.call(level + 1, stairs)]:
			check(await walk_to(goal), "floor %d: to %s, at %s" % [level, goal, body.position])
	check(body.position.y > before_door(map, building).y + 3 * (building.floors - 1))
	check(not await walk_to(body.position + ahead * 60), "the walls hold")
	check(building.rect.has_point(map.world_to_cell(body.position)))


func test_a_body_walks_in_at_the_door_and_up_to_the_top_floor():
	var is_house = func(it): return it.type == &"house" and it.floors == 2
	var is_tall = func(it): return it.floors in [4, 5] and it.rect.get_area() > 2
	for case in [
		[is_house, {}],
		[is_tall, {}],
		[is_house, {"collision_mode": CityMap3D.COLLISION_CELLS}],
	]:
		map = add_town(case[1])
		var suits = func(it): return case[0].call(it) and has_stairs_ahead(it)
		var building = find_building(map.get_layout(), suits)
		await visit_top_floor(building)
		body.free()
		map.free()


func test_on_hills_a_body_walks_in_from_the_street_in_the_street_theme():
	var generator = city(24, 3)
	generator.buildings = CityBuildingSettings.new()
	generator.hills = CityHillSettings.new()
	generator.hills.hill_size = 24
	map = add_town({"city_theme": load(ADDON + "themes/street_3d.tres")}, generator)
	var is_on_a_slope = func(it):
		var along = Vector2(it.facing).orthogonal() / 2
		var front = Vector2(it.door + it.facing) + Vector2(0.5, 0.5)
		var ends = [front - along, front + along].map(map.get_layout().get_height_at)
		return absf(ends[0] - ends[1]) > 0.12 and it.floors in [2, 3] and has_stairs_ahead(it)
	await visit_top_floor(find_building(map.get_layout(), is_on_a_slope))


func test_a_building_is_solid_again_once_the_body_has_left():
	map = add_town()
	var building = find_building(map.get_layout())
	var eye = Vector3.UP * 1.5
	var hit = func(aside):
		var shift = eye + Vector3(building.facing.y, 0, building.facing.x) * aside
		var ray = PhysicsRayQueryParameters3D.create(
			before_door(map, building, 0.55) + shift, before_door(map, building, 0.2) + shift
		)
		return map.get_world_3d().direct_space_state.intersect_ray(ray)
	await add_body(before_door(map, building))
	check_equal(hit.call(0.0), {}, "the doorway is free")
	var wall = hit.call(1.1)
	check_equal(map.get_hit_building(wall.collider, wall.shape).index, building.index)
	body.position.y = 500
	await catch_up()
	check_equal(sections(map), [])
	check(not hit.call(0.0).is_empty(), "the doorway is closed")


func test_the_demo_walker_climbs_down_a_manhole_walks_in_the_sewer_and_climbs_out():
	for mode in [CityMap3D.COLLISION_SHAPES, CityMap3D.COLLISION_CELLS]:
		map = add_town({"collision_mode": mode}, maze())
		var layout = map.get_layout()
		var manholes = layout.get_manholes()
		body = Walker.new()
		add_child(body)
		body.set_physics_process(false)
		body.map = map
		body.climb_speed = 40.0
		body.place(map.cell_to_world(manholes[0]) + Vector3.UP * 0.3)
		map.interior_target = body
		await catch_up()
		check(await walk_to(map.cell_to_world(manholes[0])), "the cover holds")
		await climb()
		check(body.position.y < -6, "down: %s" % body.position)
		var grid = layout.get_sewer().create_astar_grid(Vector2.ONE)
		var ways = manholes.slice(1).map(func(cell): return grid.get_id_path(manholes[0], cell))
		ways.sort_custom(func(one, other): return one.size() < other.size())
		var depth = body.position.y
		for cell in ways[0]:
			var goal = map.cell_to_world(cell)
			if not await walk_to(Vector3(goal.x, depth, goal.z)):
				check(false, "mode %d: to %s, at %s" % [mode, cell, body.position])
				return
		await climb()
		check(await walk_to(map.cell_to_world(ways[0][-1]) + Vector3(1.5, 0, 0)), "on the street")
		body.free()
		map.free()


func climb():
	check(body.take_ladder(), "there is a ladder at %s" % body.position)
	body.set_physics_process(true)
	while body.is_climbing():
		await get_tree().physics_frame
	body.set_physics_process(false)
	await catch_up()


func test_an_edit_elsewhere_leaves_the_floor_under_the_body():
	map = add_town({"frame_budget": 0.1})
	var building = find_building(map.get_layout(), func(it): return it.floors > 1)
	var feet = map.floor_tile_to_world(building.index, 1, Vector2i(2, 2))
	await add_body(feet)
	for frame in 40:
		await get_tree().process_frame
	var edit = map.get_layout().edit()
	var other = find_building(map.get_layout(), func(it): return it.door != building.door)
	check_equal(edit.remove_building(other.door), OK)
	map.show_layout(edit.commit())
	for frame in 15:
		check(await walk_to(feet), "frame %d: at %s" % [frame, body.position])


func test_a_body_stays_upstairs_when_its_own_walls_are_made_again():
	map = add_town({"frame_budget": 2.0})
	var building = find_building(map.get_layout(), func(it): return it.floors > 2)
	var feet = map.floor_tile_to_world(building.index, 1, Vector2i(2, 2))
	await add_body(feet)
	for frame in 40:
		await get_tree().process_frame
	var is_neighbour = func(it):
		return it.door != building.door and it.door / 16 == building.door / 16
	var edit = map.get_layout().edit()
	check_equal(edit.remove_building(find_building(map.get_layout(), is_neighbour).door), OK)
	for change in [map.regenerate, map.show_layout.bind(edit.commit())]:
		await get_tree().process_frame
		change.call()
		for frame in 10:
			check(await walk_to(feet), "%s, frame %d: at %s" % [change, frame, body.position])

extends "../support/nodes_case.gd"
## Real agents on the navigation of the map nodes.

const PATIENCE_MS = 20000
const PAVEMENT = 1
const ROAD = 2
const OPEN_GROUND = 4
const PARKS = 8


func town(size := 40) -> CityGenerator:
	var generator := city(size)
	generator.dead_end_ratio = 0.1
	generator.buildings = CityBuildingSettings.new()
	return generator


func regions(map) -> Array:
	return drawn(map, "NavigationRegion2D" if map is Node2D else "NavigationRegion3D")


func _cell_length(map) -> float:
	var cell = map.origin_cell
	return map.cell_to_world(cell).distance_to(map.cell_to_world(cell + Vector2i.RIGHT))


func doorsteps(map, layout) -> Array:
	return range(layout.get_building_count()).map(layout.get_building).map(
		func(it):
			var point = Vector2(it.door) + Vector2(0.5, 0.5) + Vector2(it.facing) * 0.65
			return map.point_to_world(point, layout.get_origin())
	)


func find_path(map, from, to, layers := PAVEMENT):
	if map is Node2D:
		return NavigationServer2D.map_get_path(
			map.get_world_2d().navigation_map, from, to, true, layers
		)
	return NavigationServer3D.map_get_path(
		map.get_world_3d().navigation_map, from, to, true, layers
	)


func leads(map, from, to, layers := PAVEMENT) -> bool:
	var path = find_path(map, from, to, layers)
	var near = 0.05 * _cell_length(map)
	return path.size() > 0 and path[0].distance_to(from) < near and path[-1].distance_to(to) < near


## The engine joins regions on threads of its own.
func until(condition: Callable, message := "timed out"):
	var deadline := Time.get_ticks_msec() + PATIENCE_MS
	await get_tree().physics_frame
	while not condition.call() and Time.get_ticks_msec() < deadline:
		await get_tree().physics_frame
	return check(condition.call(), message)


func _add_walker(map, position):
	var cell = _cell_length(map)
	var body = CharacterBody2D.new() if map is Node2D else CharacterBody3D.new()
	var shape = CollisionShape2D.new() if map is Node2D else CollisionShape3D.new()
	var agent = NavigationAgent2D.new() if map is Node2D else NavigationAgent3D.new()
	shape.shape = CircleShape2D.new() if map is Node2D else SphereShape3D.new()
	shape.shape.radius = 0.06 * cell
	if map is Node3D:
		shape.position.y = 0.2 * cell
	agent.path_desired_distance = 0.01 * cell
	agent.target_desired_distance = 0.05 * cell
	body.add_child(agent)
	body.add_child(shape)
	body.position = position
	add_child(body)
	return body


## Returns how often the body touched a wall.
func walk(map, body, target) -> int:
	var agent = body.get_child(0)
	var bumps = [0]
	agent.target_position = target
	var stride = func():
		for step in 50:
			if not agent.is_navigation_finished():
				var ahead = agent.get_next_path_position() - body.global_position
				bumps[0] += int(
					body.move_and_collide(ahead.limit_length(_cell_length(map) / 4)) != null
				)
		return agent.is_target_reached()
	await until(stride, "the agent arrives")
	return bumps[0]


func test_an_agent_walks_from_door_to_door_at_once_and_touches_no_wall():
	for look in LOOKS:
		var theme = load(ADDON + "themes/%s.tres" % look[1])
		var map = add_map(
			look[0],
			town(),
			{"city_theme": theme, "navigation_enabled": true, "collision_enabled": true}
		)
		var doors = doorsteps(map, map.get_layout())
		var body = _add_walker(map, doors[0])
		for index in [-1, doors.size() / 2, 1, -20]:
			check_equal(await walk(map, body, doors[index]), 0, look[1])
		body.free()
		# The next walker must not set off on what the engine still has of this map.
		map.navigation_enabled = false
		await until(func(): return find_path(map, doors[0], doors[1]).is_empty())
		map.free()


func test_every_door_is_reached_in_every_kind_of_town():
	for type in CLASSES:
		for preset in ["downtown", "zombie", "village", "harbour"]:
			var generator = load(ADDON + "presets/%s.tres" % preset).duplicate()
			generator.rng_seed = 2
			generator.city_width = mini(generator.city_width, 72)
			generator.city_height = mini(generator.city_height, 72)
			generator.buildings = CityBuildingSettings.new()
			var map = add_map(type, generator, {"navigation_enabled": true})
			var doors = doorsteps(map, map.get_layout())
			var is_reached = func(door): return leads(map, doors[0], door)
			await until(func(): return doors.all(is_reached), "%s in %s" % [preset, type])
			map.free()


func test_the_default_search_limit_reaches_across_a_large_town():
	var map = add_map("CityMap3D", city(256), {"navigation_enabled": true})
	var ends = [Vector2(0.15, 0.15), Vector2(255.85, 255.85)].map(map.point_to_world)
	await until(func(): return leads(map, ends[0], ends[1]))
	map.free()


func test_the_default_search_limit_is_enough_on_every_preset():
	for file in DirAccess.get_files_at(ADDON + "presets"):
		var generator = load(ADDON + "presets/" + file).duplicate()
		generator.rng_seed = 2
		var map = add_map("CityMap3D", generator, {navigation_enabled = true, art_enabled = false})
		var layout: CityLayout = map.get_layout()
		var doors: Array = doorsteps(map, layout) if generator is CityGenerator else []
		doors = doors.filter(func(door): return layout.is_passable(map.world_to_cell(door)))
		var is_reached := func(at: int):
			var path = find_path(map, doors[at], doors[-1 - at])
			return path.size() > 0 and path[-1].distance_to(doors[-1 - at]) < 0.1
		var starts := range(0, doors.size(), maxi(doors.size() / 20, 1))
		await until(func(): return starts.all(is_reached), file)
		map.free()


func test_a_turned_and_scaled_map_joins():
	for type in CLASSES:
		var map = ClassDB.instantiate(type)
		map.generator = town(70)
		map.navigation_enabled = true
		map.rotation = 0.7 if map is Node2D else Vector3(0, 0.7, 0)
		map.scale *= 0.3
		add_child(map)
		var doors = doorsteps(map, map.get_layout()).slice(0, -1, 15)
		await until(func(): return doors.all(func(door): return leads(map, doors[0], door)), type)
		map.free()


func test_walkers_keep_to_the_pavement_and_cross_at_junctions():
	var columns = range(12).map(func(_x): return [1, 0, 1])
	columns[9] = [0, 0, 0]
	for type in CLASSES:
		var map = add_map(type, null, {"navigation_enabled": true})
		map.show_layout(CityLayout.from_city_layout(columns))
		var ends = [Vector2(6.5, 1.15), Vector2(6.5, 1.85)].map(map.point_to_world)
		await until(func(): return leads(map, ends[0], ends[1]))
		var cells = Array(find_path(map, ends[0], ends[1])).map(map.world_to_cell)
		check(Vector2i(9, 1) in cells, "by way of the junction")
		var middles = [Vector2(1.5, 1.5), Vector2(10.5, 1.5)].map(map.point_to_world)
		check(leads(map, middles[0], middles[1], ROAD) and not leads(map, middles[0], middles[1]))
		map.free()


func test_areas_choose_the_regions_and_their_layers():
	for type in CLASSES:
		var generator = town(64)
		generator.buildings.open_parks = true
		var map = add_map(type, generator)
		check_equal(regions(map), [])
		var art = drawn(map)
		map.navigation_enabled = true
		for case in [[15, [1, 2, 3, 8]], [PAVEMENT, [1, 3]], [ROAD | PARKS, [2, 3, 8]], [0, []]]:
			map.navigation_areas = case[0]
			await settle()
			var layers = {}
			for region in regions(map):
				layers[region.navigation_layers] = true
			check(layers.size() == case[1].size() and layers.has_all(case[1]), str(layers))
		check(art.all(is_instance_valid), "the art is not drawn again")
		map.navigation_areas = map.NAVIGATION_PAVEMENT | map.NAVIGATION_PARKS
		var layout = map.get_layout()
		var park = layout.get_parks().find(1)
		var ends = [doorsteps(map, layout)[0], map.cell_to_world(Vector2i(park % 64, park / 64))]
		await until(func(): return leads(map, ends[0], ends[1], PAVEMENT | PARKS))
		check(not leads(map, ends[0], ends[1]))
		map.free()


func test_open_ground_is_on_its_own_layer():
	var generator = load(ADDON + "presets/route.tres").duplicate()
	generator.rng_seed = 1
	for type in CLASSES:
		var map = add_map(type, generator, {"navigation_enabled": true})
		var layout = map.get_layout()
		var start = layout.get_nearest_road(layout.get_size() / 2)
		var grid = layout.create_astar_grid(Vector2.ONE)
		var is_field = func(cell):
			return (
				layout.get_cell(cell) == CityLayout.CELL_TERRAIN and grid.get_id_path(start, cell)
			)
		var ends = [start, layout.get_spawn_points(50).filter(is_field)[0]].map(map.cell_to_world)
		await until(
			func(): return leads(map, ends[0], ends[1], map.NAVIGATION_OPEN_GROUND | PAVEMENT)
		)
		check(not leads(map, ends[0], ends[1]))
		map.free()


func test_a_changed_map_replaces_only_the_regions_that_differ():
	for type in CLASSES:
		var generator = city(96)
		var columns = generator.generate_city_layout()
		var map = add_map(type, null, {"navigation_enabled": true})
		map.show_layout(CityLayout.from_city_layout(columns))
		var ends = [Vector2(90.5, 0.15), Vector2(1.5, 1.15)].map(map.point_to_world)
		await until(func(): return leads(map, ends[0], map.point_to_world(Vector2(0.15, 90.5))))
		check(not leads(map, ends[0], map.point_to_world(Vector2(1.85, 1.5))))
		var before = regions(map)
		columns[1][1] = 0
		map.show_layout(CityLayout.from_city_layout(columns))
		await until(func(): return leads(map, ends[0], map.point_to_world(Vector2(1.85, 1.5))))
		var kept = before.filter(func(region): return is_instance_valid(region) and region.enabled)
		check(kept.size() >= before.size() - 3 and kept.size() < before.size())
		map.free()


func test_an_agent_crosses_the_seams_of_an_endless_city():
	for type in CLASSES:
		var generator = town(32)
		generator.allow_double_roads = true
		var target = Node2D.new() if type == "CityMap2D" else Node3D.new()
		add_child(target)
		var far = Vector2i(32_000_000, -64_000_000)
		var map = add_map(
			type,
			generator,
			{
				"follow_target": target,
				"navigation_enabled": true,
				"frame_budget": 8.0,
				"origin_cell": far
			}
		)
		var corners = [far - Vector2i(32, 32), far + Vector2i(32, 32)]
		for margin in [0.125, 0.07]:
			map.navigation_margin = margin
			await until(func(): return corners.all(map.get_chunk_at))
			# A door may open onto the street of a chunk that is not loaded.
			var is_loaded = func(door): return map.get_chunk_at(map.world_to_cell(door)) != null
			var ends = corners.map(
				func(cell): return doorsteps(map, map.get_chunk_at(cell)).filter(is_loaded)[0]
			)
			await until(func(): return leads(map, ends[0], ends[1]))
			var body = _add_walker(map, ends[0])
			await walk(map, body, ends[1])
			body.free()
			map.regenerate()
		map.free()
		target.free()


func test_a_wider_margin_keeps_further_from_walls():
	var map = add_map("CityMap2D", city(), {"navigation_enabled": true, "navigation_margin": 0.25})
	var nearest = func():
		return NavigationServer2D.map_get_closest_point(
			map.get_world_2d().navigation_map, Vector2.ZERO
		)
	await until(func(): return not find_path(map, Vector2.ZERO, Vector2.ONE * 999).is_empty())
	check_equal(nearest.call(), map.point_to_world(Vector2(0.25, 0.25)))
	var before = regions(map)
	expect_error("navigation_margin is 2")
	map.navigation_margin = 2.0
	await settle()
	check_equal(regions(map), before)
	map.free()


func test_a_baked_map_keeps_its_navigation():
	var map = add_map("CityMap2D", town(), {"navigation_enabled": true})
	var doors = doorsteps(map, map.get_layout())
	var baked = map.bake()
	map.navigation_enabled = false
	await settle()
	add_child(baked)
	check_equal(regions(map), [])
	await until(func(): return leads(map, doors[0], doors[-1]))
	baked.free()
	map.free()


func test_an_edit_opens_and_closes_ways():
	for type in CLASSES:
		var map = add_map(type, city(), {"navigation_enabled": true})
		var edit = map.get_layout().edit()
		check_equal(edit.add_road([Vector2i(1, 1), Vector2i(2, 1), Vector2i(2, 2)]), OK)
		var before = map.get_layout()
		var ends = [Vector2(0.15, 20.5), Vector2(2.85, 2.5)].map(map.point_to_world)
		map.show_layout(edit.commit())
		await until(func(): return leads(map, ends[0], ends[1]))
		map.show_layout(before)
		await until(func(): return not leads(map, ends[0], ends[1]))
		map.free()

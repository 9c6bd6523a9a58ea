extends "../support/nodes_case.gd"
## The map nodes streaming a country, and keeping a game's edits to endless maps.

const SIDE = 32
const PATIENCE_MS = 60000

## Chunk coordinates to layouts, as the signals tell it.
var loaded := {}


func world(seed_value := 7) -> CityWorldGenerator:
	var generator := CityWorldGenerator.new()
	generator.rng_seed = seed_value
	generator.chunk_size = SIDE
	return generator


func endless_town() -> CityGenerator:
	var generator := city(SIDE)
	generator.buildings = CityBuildingSettings.new()
	return generator


func stream(type, generator, properties := {}):
	loaded.clear()
	var target = Node2D.new() if type == "CityMap2D" else Node3D.new()
	var map = add_map(
		type, generator, properties.merged({follow_target = target, frame_budget = 50})
	)
	map.add_child(target)
	map.chunk_loaded.connect(func(coords, layout): loaded[coords] = layout)
	map.chunk_unloaded.connect(func(coords): loaded.erase(coords))
	return map


func until(condition: Callable):
	var deadline := Time.get_ticks_msec() + PATIENCE_MS
	await get_tree().process_frame
	while not condition.call() and Time.get_ticks_msec() < deadline:
		await get_tree().process_frame
	check(condition.call(), "timed out")


func coords_of(cell: Vector2i) -> Vector2i:
	return (cell - Vector2i(posmod(cell.x, SIDE), posmod(cell.y, SIDE))) / SIDE


func go_to(map, cell: Vector2i):
	map.follow_target.global_position = map.cell_to_world(cell)
	var count: int = (2 * map.chunk_radius + 1) ** 2
	var near := Rect2i(coords_of(cell), Vector2i.ONE).grow(map.chunk_radius)
	await until(func(): return loaded.keys().filter(near.has_point).size() == count)


func first_town(generator, near := Vector2i.ZERO) -> Dictionary:
	return generator.get_towns(Rect2i(near, Vector2i(128, 128)))[0]


## The road cell furthest from the town that is loaded, and can be driven to on what is loaded.
func out_of_town(map, start: Vector2i) -> Vector2i:
	var found := [start]
	var seen := {start: true}
	for cell in found:
		for step in [Vector2i.LEFT, Vector2i.RIGHT, Vector2i.UP, Vector2i.DOWN]:
			var chunk = map.get_chunk_at(cell + step)
			if chunk and not seen.has(cell + step):
				seen[cell + step] = true
				if chunk.get_cell(cell + step - chunk.get_origin()) == CityLayout.CELL_ROAD:
					found.append(cell + step)
	return found[-1]


func is_solid(map, cell: Vector2i) -> bool:
	if map is Node2D:
		var flat := PhysicsPointQueryParameters2D.new()
		flat.position = map.cell_to_world(cell)
		return map.get_world_2d().direct_space_state.intersect_point(flat).size() > 0
	var query := PhysicsPointQueryParameters3D.new()
	query.position = map.cell_to_world(cell) + Vector3.UP * 0.5
	return map.get_world_3d().direct_space_state.intersect_point(query).size() > 0


func test_both_nodes_stream_a_country_with_collision_and_navigation_far_from_the_origin():
	for type in CLASSES:
		var center: Vector2i = first_town(world(), Vector2i(900_000_000, -900_000_000)).center
		var options := {collision_enabled = true, navigation_enabled = true, origin_cell = center}
		var map = stream(type, world(), options)
		await go_to(map, center)
		await get_tree().physics_frame
		for coords in loaded:
			check_equal(loaded[coords].get_hash(), world().generate_chunk(coords).get_hash())
			for index in range(0, SIDE * SIDE, 37):
				var cell := Vector2i(index % SIDE, index / SIDE)
				check_equal(
					is_solid(map, coords * SIDE + cell), not loaded[coords].is_passable(cell)
				)
		var goal := out_of_town(map, center)
		check(coords_of(goal) != coords_of(center))
		var server = NavigationServer2D if map is Node2D else NavigationServer3D
		var space = (map.get_world_2d() if map is Node2D else map.get_world_3d()).navigation_map
		var arrives := func():
			if server.map_get_iteration_id(space) == 0:
				return false
			var ends := [map.cell_to_world(center), map.cell_to_world(goal)]
			var path = server.map_get_path(space, ends[0], ends[1], true, 2)
			return path.size() > 1 and [center, goal] == [path[0], path[-1]].map(map.world_to_cell)
		await until(arrives)
		map.free()


func test_the_ground_follows_the_hills_across_seams():
	var generator := world()
	generator.hills = CityHillSettings.new()
	var center: Vector2i = first_town(generator).center
	var map = stream("CityMap3D", generator, {collision_enabled = true})
	await go_to(map, center)
	await get_tree().physics_frame
	var heights := {}
	for chunk in loaded.values():
		for along in SIDE:
			for cell in [Vector2i(0, along), Vector2i(SIDE - 1, along)].filter(chunk.is_passable):
				var ground: Vector3 = map.cell_to_world(chunk.get_origin() + cell)
				var ray := PhysicsRayQueryParameters3D.create(
					ground + Vector3.UP, ground + Vector3.DOWN
				)
				var hit: Dictionary = map.get_world_3d().direct_space_state.intersect_ray(ray)
				check(hit and hit.position.distance_to(ground) < 0.05, "at %s" % ground)
				heights[snappedf(ground.y, 0.1)] = true
	check(heights.size() > 5)


func test_a_map_shows_the_towns_that_its_generator_lists_with_a_drawn_seed():
	var map = stream("CityMap2D", world(-1), {chunk_radius = 0})
	var seeds := {}
	for attempt in 2:
		map.regenerate()
		await settle()
		await go_to(map, first_town(map.generator).center)
		check_equal(map.get_layout().get_seed(), map.generator.used_seed)
		seeds[map.generator.used_seed] = true
	check_equal(seeds.size(), 2)


func without_building(chunk: CityLayout) -> CityLayout:
	var edit := chunk.edit()
	check_equal(edit.remove_building(chunk.get_building(0).door), OK)
	check_equal(edit.set_passable([chunk.get_building(0).door], true), OK)
	return edit.commit()


func test_edits_show_at_once_and_again_when_the_chunk_comes_back():
	for type in CLASSES:
		for generator in [world(), endless_town()]:
			var cell: Vector2i = first_town(world()).center
			var map = stream(type, generator, {chunk_radius = 0, collision_enabled = true})
			await go_to(map, cell)
			var original: CityLayout = map.get_chunk_at(cell)
			var door: Vector2i = original.get_origin() + original.get_building(0).door
			for repeat in 2:
				check_equal(map.keep_chunk(without_building(map.get_chunk_at(cell))), OK)
			var edited: CityLayout = map.get_chunk_at(cell)
			check_equal(edited.get_building_count(), original.get_building_count() - 2)
			await until(func(): return not is_solid(map, door))
			await go_to(map, cell + Vector2i(5 * SIDE, 0))
			check_equal(map.get_chunk_at(cell), null)
			await go_to(map, cell)
			check(map.get_chunk_at(cell) == edited and loaded[coords_of(cell)] == edited)
			check_equal(map.get_kept_chunks(), [edited])
			map.forget_chunk(coords_of(cell))
			await until(func(): return is_solid(map, door))
			check_equal(map.get_chunk_at(cell).get_hash(), original.get_hash())
			check_equal(map.get_kept_chunks(), [])
			map.free()


func test_a_saved_chunk_can_be_kept_before_it_is_loaded_and_while_it_is_on_its_way():
	var bytes := without_building(endless_town().generate_chunk(Vector2i.ZERO)).to_bytes()
	for frames in 3:
		var map = stream("CityMap2D", endless_town(), {chunk_radius = 0, frame_budget = 0.1})
		for frame in frames:
			await get_tree().process_frame
		check_equal(map.keep_chunk(CityLayout.from_bytes(bytes)), OK)
		await go_to(map, Vector2i.ZERO)
		check_equal(map.get_layout().to_bytes(), bytes)
		map.generator.rng_seed += 1
		await until(func(): return map.get_layout() and map.get_layout().get_seed() == 6)
		check_equal(map.get_kept_chunks().size(), 1, "another seed loses nothing")
		map.free()


func test_a_layout_that_is_no_chunk_of_the_map_is_refused():
	var map = stream("CityMap3D", world(), {chunk_radius = 0})
	var layouts := {
		"is null": null,
		"no chunk of this map": CityLayout.new(),
		"24×24": city().generate(),
		"seed 8": world(8).generate_chunk(Vector2i.ZERO),
	}
	for cause in layouts:
		expect_error(cause)
		check_equal(map.keep_chunk(layouts[cause]), ERR_INVALID_PARAMETER)
	map.forget_chunk(Vector2i(9, 9))
	check_equal(map.get_kept_chunks(), [])

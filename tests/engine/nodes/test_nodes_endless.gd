extends "res://tests/harness/test_case.gd"
## The map nodes following a target through an endless world.

const CLASSES = ["CityMap2D", "CityMap3D"]
const SIDE = 32
const PATIENCE_MS = 30000

## Chunk coordinates to layouts, as the signals tell it.
var loaded := {}


func add_map(type, properties := {}):
	loaded.clear()
	var map = ClassDB.instantiate(type)
	map.generator = CityGenerator.new()
	map.generator.city_width = SIDE
	map.generator.city_height = SIDE
	map.generator.rng_seed = 8
	map.follow_target = Node2D.new() if map is Node2D else Node3D.new()
	map.add_child(map.follow_target)
	for property in properties:
		map.set(property, properties[property])
	map.chunk_loaded.connect(_on_loaded)
	map.chunk_unloaded.connect(
		func(coords): check(loaded.erase(coords), "unloaded but never loaded")
	)
	add_child(map)
	return map


func _on_loaded(coords, layout):
	check(not loaded.has(coords), "loaded twice")
	loaded[coords] = layout


func until(condition: Callable):
	var deadline := Time.get_ticks_msec() + PATIENCE_MS
	await get_tree().process_frame
	while not condition.call() and Time.get_ticks_msec() < deadline:
		await get_tree().process_frame
	check(condition.call(), "timed out")


func go_to(map, centre: Vector2i):
	map.follow_target.global_position = map.cell_to_world(centre * SIDE + Vector2i(3, 3))
	var around := range(9).map(func(index): return centre + Vector2i(index % 3 - 1, index / 3 - 1))
	await until(func(): return loaded.has_all(around))


func chunk_nodes(map) -> Array:
	return map.find_children("Chunk*", "", true, false)


func test_chunks_come_and_go_with_the_target():
	for type in CLASSES:
		var map = add_map(type, {collision_enabled = true})
		await go_to(map, Vector2i.ZERO)
		check_equal(loaded.keys()[0], Vector2i.ZERO, "the nearest comes first")
		for coords in loaded:
			check_equal(loaded[coords].get_hash(), map.generator.generate_chunk(coords).get_hash())
		check_equal(map.get_layout(), loaded[Vector2i.ZERO])
		check_equal(map.get_chunk_at(Vector2i(-1, SIDE)), loaded[Vector2i(-1, 1)])
		await go_to(map, Vector2i(1, 0))
		check_equal(loaded.size(), 12, "one row of slack")
		await go_to(map, Vector2i(-40, 7))
		check_equal(loaded.size(), 9)
		check_equal(chunk_nodes(map).size(), 9)
		check_equal(map.get_chunk_at(Vector2i.ZERO), null)
		map.free()


func test_tiles_are_in_place_past_the_16_bit_range_and_at_the_worlds_end():
	var map = add_map("CityMap2D")
	for centre in [Vector2i(1300, -1300), Vector2i(31_000_000, -31_000_000)]:
		if centre.x > 10_000:
			map.origin_cell = centre * SIDE
		await go_to(map, centre)
		var road: Vector2i = loaded[centre].get_nearest_road(Vector2i(9, 9))
		var chunk: Node = map.find_child("Chunk %d %d" % [centre.x, centre.y], true, false)
		var layer: TileMapLayer = chunk.find_child("Roads", true, false)
		check(layer.get_cell_source_id(road) != -1)
		check_equal(
			map.world_to_cell(layer.to_global(layer.map_to_local(road))), centre * SIDE + road
		)


func test_moving_the_origin_moves_the_chunks_and_keeps_them():
	var map = add_map("CityMap3D")
	await go_to(map, Vector2i.ZERO)
	var before := loaded.duplicate()
	var shift: Vector3 = map.cell_to_world(Vector2i(SIDE, 0)) - map.cell_to_world(Vector2i.ZERO)
	map.origin_cell = Vector2i(SIDE, 0)
	await go_to(map, Vector2i.ZERO)
	check_equal(loaded, before)
	check_equal(map.find_child("Chunk 0 0", true, false).position, -shift)


func test_a_changed_generator_starts_afresh_and_no_target_ends_it():
	var map = add_map("CityMap2D", {chunk_radius = 0, frame_budget = 0.1})
	await until(func(): return loaded.size() == 1)
	map.generator.rng_seed = 9
	await until(func(): return loaded.size() == 1 and loaded[Vector2i.ZERO].get_seed() == 9)
	expect_error("endless map cannot be baked")
	check_equal(map.bake(), null)
	map.follow_target = null
	await until(func(): return loaded.is_empty())
	check_equal(map.get_layout().get_hash(), map.generator.generate().get_hash())


func test_the_target_is_saved_with_the_scene():
	var map = add_map("CityMap2D")
	map.follow_target.owner = map
	var scene := PackedScene.new()
	scene.pack(map)
	map.free()
	var copy = scene.instantiate()
	add_child(copy)
	check_equal(copy.follow_target, copy.get_child(0))
	await until(func(): return copy.get_layout() != null)


func test_a_freed_target_leaves_the_world_as_it_is():
	var map = add_map("CityMap2D")
	await go_to(map, Vector2i.ZERO)
	map.follow_target.free()
	await until(func(): return map.follow_target == null)
	check_equal(chunk_nodes(map).size(), 9)


func test_the_map_may_be_freed_at_any_moment():
	for frames in 12:
		var map = add_map(CLASSES[frames % 2], {frame_budget = 0.1})
		for frame in frames:
			map.follow_target.global_position = map.cell_to_world(Vector2i(frame * SIDE, 0))
			await get_tree().process_frame
		map.free()
	check_equal(get_child_count(), 0)


func test_what_cannot_be_endless_is_refused_once():
	expect_error("the world ends")
	var map = add_map("CityMap2D", {origin_cell = Vector2i(2_000_000_000, 0)})
	await until(func(): return not map._get_warnings().is_empty())
	await get_tree().create_timer(0.1).timeout
	map.free()
	var wide = add_map("CityMap3D")
	expect_error("Lower chunk_radius")
	wide.generator.city_width = 4096
	await until(func(): return not wide._get_warnings().is_empty())

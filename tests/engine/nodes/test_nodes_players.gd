extends "../support/nodes_case.gd"
## Several targets, servers, loading bars, and chunks that are saved with a scene.


func node_for(map, cell):
	var node = Node2D.new() if map is Node2D else Node3D.new()
	map.add_child(node)
	node.position = map.cell_to_world(cell)
	return node


func endless(type):
	var map = add_map(type, city(32), {frame_budget = 50})
	map.follow_target = node_for(map, Vector2i(8, 8))
	return map


func test_targets_share_one_set_of_chunks():
	for type in CLASSES:
		var map = endless(type)
		var count = [0]
		map.chunk_loaded.connect(func(_coords, _layout): count[0] += 1)
		var near = node_for(map, Vector2i(40, 8))
		var far = node_for(map, Vector2i(800, 8))
		map.add_target(near)
		map.add_target(far)
		await map.drawn
		await settle()
		check_equal(count[0], 12 + 9)
		map.remove_target(far)
		await map.chunk_unloaded
		await settle()
		check(map.get_chunk_at(Vector2i(800, 8)) == null and map.get_chunk_at(Vector2i(70, 8)))
		map.free()


func test_a_server_has_bodies_and_no_art():
	for type in CLASSES:
		var map = add_map(type, city(), {art_enabled = false, collision_enabled = true})
		check(drawn(map, "StaticBody" + type.right(2)))
		check(not drawn(map, "TileMapLayer") and not drawn(map, "GeometryInstance3D"))


func test_a_map_that_is_drawn_gradually_tells_its_progress_and_ends_the_same():
	for type in CLASSES:
		var whole = add_map(type, city(96))
		var map = add_map(type, city(96), {draw_gradually = true, frame_budget = 0.1})
		var shares = [map.get_draw_progress()]
		var is_drawn = []
		map.drawn.connect(is_drawn.append.bind(true))
		while not is_drawn:
			await get_tree().process_frame
			check(map.get_draw_progress() >= shares[-1])
			shares.append(map.get_draw_progress())
		check(shares[0] < 0.5 and shares[-1] == 1.0 and shares.size() > 3)
		check_equal(drawn(map).size(), drawn(whole).size())


func test_saved_chunks_are_shown_and_stored_with_the_scene():
	var map = endless("CityMap2D")
	await map.drawn
	var plain = map.get_chunk_at(Vector2i(40, 4))
	var edit = plain.edit()
	edit.set_ground([Vector2i(5, 5)], "mud")
	map.saved_chunks = [edit.commit()]
	await map.area_changed
	map.follow_target.owner = map
	var scene = PackedScene.new()
	scene.pack(map)
	ResourceSaver.save(scene, "user://chunks.tscn")
	for path in ["user://chunks.tscn", "res://tests/stored/edits/saved_chunks.tscn"]:
		var again = load(path).instantiate()
		add_child(again)
		await again.drawn
		check_equal(again.get_chunk_at(Vector2i(40, 4)).get_ground_name(Vector2i(5, 5)), &"mud")
	map.saved_chunks = []
	await map.area_changed
	check_equal(map.get_chunk_at(Vector2i(40, 4)).get_hash(), plain.get_hash())


func test_land_goes_on_beyond_a_map_at_real_size():
	var map = add_map("CityMap3D", city(), {world_scale = 10, frame_budget = 100})
	var widest = func():
		var meshes = drawn(map, "MeshInstance3D").filter(func(it): return it.is_visible_in_tree())
		return meshes.reduce(
			func(box, it): return box.merge(it.global_transform * it.get_aabb()), AABB()
		)
	await get_tree().create_timer(1.0).timeout
	check(widest.call().size.x > 2000, str(widest.call()))
	map.horizon_enabled = false
	await get_tree().create_timer(0.2).timeout
	check(widest.call().size.x < 300, str(widest.call()))

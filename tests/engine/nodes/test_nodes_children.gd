extends "../support/nodes_case.gd"
## The nodes that a map makes: bodies, the user's scenes, and what is saved and baked.


func is_solid(map, cell: Vector2i, height := 0.1) -> bool:
	var flat: bool = map is Node2D
	var query = PhysicsPointQueryParameters2D.new() if flat else PhysicsPointQueryParameters3D.new()
	query.position = (
		map.cell_to_world(cell) if flat else map.cell_to_world(cell) + Vector3.UP * height
	)
	query.collision_mask = 4
	var world = map.get_world_2d() if flat else map.get_world_3d()
	return not world.direct_space_state.intersect_point(query).is_empty()


func test_collision_is_what_is_not_passable():
	var generator: CityGenerator = load(ADDON + "presets/zombie.tres").duplicate()
	generator.rng_seed = 3
	for look in LOOKS:
		var theme = load(ADDON + "themes/%s.tres" % look[1])
		var map = add_map(
			look[0], generator, {collision_enabled = true, collision_layer = 4, city_theme = theme}
		)
		await get_tree().physics_frame
		await get_tree().physics_frame
		var size: Vector2i = map.get_layout().get_size()
		var passable: PackedByteArray = map.get_layout().get_passable()
		for index in passable.size():
			var cell := Vector2i(index % size.x, index / size.x)
			if not check_equal(
				is_solid(map, cell), passable[index] == 0, "%s at %s" % [look, cell]
			):
				break
		check(is_solid(map, Vector2i(-1, 5)) and is_solid(map, size), "a wall round the map")
		check(drawn(map, "CollisionShape" + look[0].right(2)).size() * 5 < passable.count(0))
		if map is Node3D:
			check(is_solid(map, map.get_layout().get_nearest_road(Vector2i.ZERO), -0.1), "a floor")
		map.free()


func test_collision_height():
	var map = add_map(
		"CityMap3D", city(), {collision_enabled = true, collision_layer = 4, collision_height = 5.0}
	)
	await get_tree().physics_frame
	var side: float = map.get_bounds().size.x / 24
	check(
		(
			is_solid(map, Vector2i(-1, 0), side * 4.9)
			and not is_solid(map, Vector2i(-1, 0), side * 5.1)
		)
	)
	expect_error("collision_height is NaN")
	map.collision_height = NAN
	await settle()
	expect_error("collision_layer is -1")
	map.collision_layer = -1
	await settle()


func test_nothing_drawn_is_saved_or_duplicated():
	for type in CLASSES:
		var map = add_map(type, city(), {collision_enabled = true})
		var scene := PackedScene.new()
		scene.pack(map)
		check_equal(scene.get_state().get_node_count(), 1)
		for copy in [map.duplicate(), scene.instantiate()]:
			add_child(copy)
			check_equal(copy.get_layout().get_hash(), map.get_layout().get_hash())
			check_equal(drawn(copy).size(), drawn(map).size())


func test_a_script_on_the_map_and_its_children_may_ask_at_once():
	var script := GDScript.new()
	script.source_code = "extends CityMap2D\nvar seen: CityLayout\n"
	script.source_code += "func _ready() -> void: seen = get_layout()"
	script.reload()
	var map = script.new()
	var child := Node2D.new()
	child.ready.connect(map.regenerate)
	map.add_child(child)
	map.layout_ready.connect(func(_layout): map.queue_free())
	add_child(map)
	check(map.seen != null and tiles(map).size() == 64 * 64)
	await settle()
	check(not is_instance_valid(map))


func test_a_themes_scenes_may_ask_the_map_as_they_enter_and_are_baked_as_instances():
	var house := Node3D.new()
	house.set_script(preload("../support/nodes_house.gd"))
	var scene := PackedScene.new()
	scene.pack(house)
	house.free()
	ResourceSaver.save(scene, "user://house.tscn")
	var style := CityBuildingStyle.new()
	style.scene = load("user://house.tscn")
	var theme := CityTheme.new()
	theme.buildings = [style]
	var map = add_map(
		"CityMap3D", null, {city_theme = theme, name = "Map", region = Rect2i(0, 0, 9, 9)}
	)
	var houses := drawn(map).filter(func(node): return node.scene_file_path != "")
	check(houses and houses.all(func(node): return node.stands_on_its_lot))
	var baked: Node = map.bake()
	scene.pack(baked)
	baked.free()
	check_equal(scene.get_state().get_node_count(), houses.size() + 1)
	check_equal(scene.get_state().get_node_instance(1), style.scene)


func test_a_baked_city_names_nothing_of_the_addon():
	var generator := city()
	generator.buildings = CityBuildingSettings.new()
	for look in LOOKS:
		var theme = load(ADDON + "themes/%s.tres" % look[1])
		var map = add_map(look[0], generator, {collision_enabled = true, city_theme = theme})
		var baked: Node = map.bake()
		var scene := PackedScene.new()
		scene.pack(baked)
		baked.free()
		ResourceSaver.save(scene, "user://baked.tscn")
		var text := FileAccess.get_file_as_string("user://baked.tscn")
		check(not "addons/" in text and not 'type="City' in text, look[1])
		var loaded: Node = (
			ResourceLoader
			. load("user://baked.tscn", "", ResourceLoader.CACHE_MODE_IGNORE)
			. instantiate()
		)
		add_child(loaded)
		check_equal(drawn(loaded).size(), drawn(map).size() - 2)
		check_equal(tiles(loaded), tiles(map))
		for layer in drawn(loaded, "TileMapLayer") + drawn(map, "TileMapLayer"):
			check(
				layer.get_used_cells().all(
					func(cell): return layer.get_cell_tile_data(cell) != null
				)
			)


func test_too_large_a_map_is_drawn_in_part_and_not_baked():
	var map = add_map("CityMap2D", city(1030), {region = Rect2i(0, 0, 8, 8)})
	map.bake().free()
	map.city_theme = CityTheme.new()
	map.region = Rect2i()
	expect_warning("only the top left 1024×1024 are drawn")
	expect_error("too many to bake")
	check_equal(map.bake(), null)

extends "../support/nodes_case.gd"
## A change rebuilds only what it affects, a refused one nothing, and users' scripts may interfere.

const Kit = preload("../support/themes_kit.gd")


func town(size := 96) -> CityGenerator:
	var generator := city(size)
	generator.buildings = CityBuildingSettings.new()
	return generator


func looks(generator, properties := {}) -> Array:
	var make := func(look):
		var own := {collision_enabled = true, city_theme = load(ADDON + "themes/%s.tres" % look[1])}
		return add_map(look[0], generator, own.merged(properties, true))
	return LOOKS.map(make)


## The nodes of `before` that the map no longer has.
func lost(map, before: Array) -> Array:
	return before.filter(
		func(node): return not (is_instance_valid(node) and map.is_ancestor_of(node))
	)


## All that is drawn, in the order of the tree within each kind of node.
func content(map) -> Array:
	var describe := func(node):
		if node is MeshInstance2D:
			return [node.position, node.mesh.surface_get_arrays(0).slice(0, 5)]
		return Kit.content(node) if node is TileMapLayer else [node.position, node.shape.get_rect()]
	var kinds := ["MeshInstance2D", "TileMapLayer", "CollisionShape2D"]
	return kinds.map(func(kind): return drawn(map, kind).map(describe))


func scene_with(source: String, root: Node) -> PackedScene:
	var script := GDScript.new()
	script.source_code = "extends %s\n%s" % [root.get_class(), source]
	script.reload()
	root.set_script(script)
	return Kit.scene(root)


func test_an_equal_layout_keeps_every_node():
	for map in looks(town()):
		var before := drawn(map)
		var twin: CityLayout = map.generator.generate()
		map.show_layout(twin)
		await settle()
		check_equal([map.get_layout(), drawn(map)], [twin, before])


func test_a_changed_cell_rebuilds_its_patch_alone():
	var columns := city(96).generate_city_layout()
	var first := CityLayout.from_city_layout(columns)
	columns[40][50] = 1 - columns[40][50]
	for map in looks(null):
		map.show_layout(first)
		var before := drawn(map)
		var in_patch := drawn(map.find_child("Patch 1 1", true, false))
		map.show_layout(CityLayout.from_city_layout(columns))
		var gone := lost(map, before)
		check(gone.any(func(node): return node.get_class().begins_with("StaticBody")))
		check(gone.all(in_patch.has))


func test_any_history_ends_in_what_a_new_node_draws():
	var map = add_map("CityMap2D", town(70), {collision_enabled = true})
	var changes := [
		[map.generator.buildings, "bench_density", 0.9],
		[map, "region", Rect2i(40, 35, 25, 30)],
		[map, "city_theme", load(ADDON + "themes/isometric.tres")],
		[map, "region", Rect2i()],
		[map.generator, "city_width", 40],
	]
	for change in changes:
		change[0].set(change[1], change[2])
		await settle()
		var fresh = map.duplicate()
		add_child(fresh)
		check(content(map) == content(fresh), change[1])
		fresh.free()


func test_a_setting_rebuilds_only_what_it_affects():
	var map = add_map("CityMap3D", town(), {collision_enabled = true})
	var before := drawn(map)
	var art := drawn(map, "MultiMeshInstance3D")
	map.collision_layer = 6
	map.origin_cell = Vector2i(3, 4)
	map.city_theme = load(ADDON + "themes/city_3d.tres").duplicate()
	await settle()
	check_equal(drawn(map), before)
	check(drawn(map, "StaticBody3D").all(func(body): return body.collision_layer == 6))
	for change in [["collision_height", 3.0], ["collision_enabled", false]]:
		var bodies := drawn(map, "StaticBody3D")
		map.set(change[0], change[1])
		await settle()
		check_equal([lost(map, art).size(), lost(map, bodies).size()], [0, bodies.size()])


func test_chunks_stay_loaded_through_a_change_of_look():
	var map = add_map("CityMap3D", city(32), {chunk_radius = 0})
	map.follow_target = map
	await map.chunk_loaded
	map.chunk_unloaded.connect(func(_coords): check(false, "a chunk was given up"))
	var art := drawn(map, "MultiMeshInstance3D")
	map.collision_enabled = true
	while drawn(map, "StaticBody3D").is_empty():
		await get_tree().process_frame
	check_equal(drawn(map, "MultiMeshInstance3D"), art)


func test_a_refused_setting_logs_once_and_leaves_the_map():
	var broken := Kit.theme({cell_size_3d = -1.0})
	var changes := [
		[false, "collision_height", 0.0, "collision_height is 0"],
		[false, "region", Rect2i(500, 500, 4, 4), "misses the map"],
		[false, "city_theme", broken, "cell_size_3d is -1"],
		[true, "city_theme", broken, "cell_size_3d is -1"],
		[true, "chunk_radius", 99, "chunk_radius is 99"],
		[true, "frame_budget", 0.0, "frame_budget is 0"],
		[true, "generator", city(2), "city_width is 2"],
		[true, "generator", city(2000), "Lower chunk_radius"],
	]
	for change in changes:
		var map = add_map("CityMap3D", city(32), {collision_enabled = true, chunk_radius = 0})
		if change[0]:
			map.follow_target = map
			await map.chunk_loaded
		var before := [drawn(map), map.get_layout(), map.get_bounds()]
		expect_error(change[3])
		map.set(change[1], change[2])
		await settle()
		check_equal([drawn(map), map.get_layout(), map.get_bounds()], before, change[3])
		map.free()


func test_too_many_things_are_refused_and_the_map_stays():
	var heavy := Node3D.new()
	for index in 400:
		heavy.add_child(Marker3D.new())
	var theme := Kit.theme({grounds = [Kit.piece({scene = Kit.scene(heavy)})]})
	var map = add_map("CityMap3D", city(4), {city_theme = theme})
	var before := [drawn(map), map.get_layout()]
	expect_error("too many things to draw")
	map.generator = city(128)
	await settle()
	check_equal([drawn(map), map.get_layout()], before)
	map.region = Rect2i(0, 0, 3, 3)
	check_equal(map.get_layout().get_size().x, 128, "it is shown once it fits")


func test_the_origin_moves_the_map_at_once():
	var map = add_map("CityMap3D", city())
	var batch: Node3D = drawn(map, "MultiMeshInstance3D")[0]
	map.origin_cell = Vector2i(10, 0)
	check_equal(batch.global_position, Vector3(-10, 0, 0))


func test_after_its_target_is_freed_a_map_can_be_finite_again():
	for change in [func(map): map.regenerate(), func(map): map.generator.rng_seed = 6]:
		var target := Node2D.new()
		add_child(target)
		var map = add_map("CityMap2D", city(32), {follow_target = target})
		await map.chunk_loaded
		target.free()
		change.call(map)
		await settle()
		check_equal(map.get_layout().get_hash(), map.generator.generate().get_hash())


func test_a_map_passes_on_the_generators_warning_once():
	var palace = Kit.make(CityBuildingType.new(), {name = &"palace", min_count = 1})
	Kit.make(palace, {min_size = Vector2i(30, 30), max_size = Vector2i(30, 30)})
	var generator := town(24)
	generator.buildings.types.append(palace)
	expect_warning('CityMap2D: building type "palace"')
	var map = add_map("CityMap2D", generator)
	map.collision_enabled = true
	await settle()
	check("palace" in map._get_warnings()[0])


func test_scripts_may_free_any_drawn_node():
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for type in CLASSES:
		var map = add_map(type, town(40), {collision_enabled = true, frame_budget = 0.2})
		var count := drawn(map).size()
		for frame in 60:
			map.follow_target = map if frame >= 20 and frame < 50 else null
			map.collision_layer = frame % 2 + 1
			var nodes := drawn(map)
			for node in (
				[]
				if nodes.is_empty()
				else [nodes[random.randi() % nodes.size()], nodes[frame % 3 % nodes.size()]]
			):
				if is_instance_valid(node):
					node.queue_free()
					if random.randi() % 2:
						node.free()
			await get_tree().process_frame
		map.regenerate()
		await settle()
		check(drawn(map).size() > count * 0.9, "regenerate() draws it all again")


func test_scenes_may_change_the_map_as_they_get_ready():
	var calls := ["regenerate()", "show_layout(map.get_layout())", "origin_cell += Vector2i.ONE"]
	for call in calls + ["collision_enabled = true", "bake().free()", "generator.rng_seed += 1"]:
		var source = 'func _ready() -> void:\n\tvar map: Node = find_parent("Map")\n\tmap.' + call
		var theme := Kit.theme(
			{buildings = [Kit.style({scene = scene_with(source, Node2D.new())})]}
		)
		var map = add_map("CityMap2D", town(6), {city_theme = theme, name = "Map"})
		for frame in 4:
			await get_tree().process_frame
		check(drawn(map).any(func(node): return node.has_meta("building_index")), call)
		map.free()


func test_scenes_outlive_what_does_not_concern_them_but_not_regenerate():
	var theme := Kit.theme({buildings = [Kit.style({scene = Kit.scene(Marker3D.new())})]})
	var map = add_map("CityMap3D", town(40), {city_theme = theme, collision_enabled = true})
	var houses := drawn(map, "Marker3D")
	map.collision_layer = 2
	theme.emit_changed()
	await settle()
	check(houses and lost(map, houses).is_empty())
	map.regenerate()
	check_equal(
		[lost(map, houses).size(), drawn(map, "Marker3D").size()], [houses.size(), houses.size()]
	)

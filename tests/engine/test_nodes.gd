extends "res://tests/harness/test_case.gd"
## CityMap2D and CityMap3D on finite maps. Most tests run on both.

const CLASSES = ["CityMap2D", "CityMap3D"]
const LOOKS = [["CityMap2D", "top_down"], ["CityMap2D", "isometric"], ["CityMap3D", "city_3d"]]
const ADDON = "res://addons/city_generator/"


func city(size := 24, seed_value := 5) -> CityGenerator:
	var generator := CityGenerator.new()
	generator.city_width = size
	generator.city_height = size
	generator.rng_seed = seed_value
	return generator


func add_map(type, generator, properties := {}):
	var map = ClassDB.instantiate(type)
	map.generator = generator
	for property in properties:
		map.set(property, properties[property])
	add_child(map)
	return map


func drawn(map, type := "") -> Array:
	return map.find_children("*", type, true, false)


func tiles(map) -> Dictionary:
	var cells := {}
	for layer in drawn(map, "TileMapLayer"):
		for cell in layer.get_used_cells():
			cells[cell] = true
	return cells


func settle():
	await get_tree().process_frame
	await get_tree().process_frame


func test_a_new_node_shows_a_city_at_once():
	for type in CLASSES:
		var map = add_map(type, null)
		check(map.get_layout().get_building_count() > 0)
		check(drawn(map, "TileMapLayer" if type == "CityMap2D" else "MultiMeshInstance3D"))
		check_equal(map.get_child_count(), 0, "the drawing is internal")
		check("sample" in map._get_warnings()[0])


func test_the_layout_on_show_is_the_generators_and_is_announced_once():
	for type in CLASSES:
		for generator in [city(), load(ADDON + "presets/route.tres").duplicate()]:
			var map = add_map(type, generator)
			var announced := []
			map.layout_ready.connect(func(layout): announced.append(layout))
			await settle()
			check_equal(announced, [map.get_layout()])
			var replay = generator.duplicate()
			replay.rng_seed = map.get_layout().get_seed()
			check_equal(map.get_layout().get_hash(), replay.generate().get_hash())


func test_edits_in_one_frame_cost_one_layout_and_keep_a_random_seed():
	for type in CLASSES:
		var generator := city(24, -1)
		var map = add_map(type, generator)
		await settle()
		var first_seed = map.get_layout().get_seed()
		var announced := []
		map.layout_ready.connect(func(layout): announced.append(layout))
		generator.city_width = 30
		generator.buildings = CityBuildingSettings.new()
		await settle()
		check_equal(announced.size(), 1)
		check_equal(map.get_layout().get_size(), Vector2i(30, 24))
		check_equal(map.get_layout().get_seed(), first_seed)
		generator.city_width = 31
		map.regenerate()
		var rerolled = map.get_layout()
		check(rerolled.get_seed() != first_seed and rerolled.get_size().x == 31)
		await settle()
		check_equal(announced.slice(1), [rerolled])
		check_equal(generator.rng_seed, -1)


func test_a_replaced_generator_is_no_longer_followed():
	var old := city()
	var map = add_map("CityMap2D", old)
	map.generator = city(30)
	check_equal(map.get_layout().get_size(), Vector2i(30, 30))
	check(old.changed.get_connections().is_empty())


func test_a_changed_theme_redraws_the_same_layout():
	var theme: CityTheme = load(ADDON + "themes/city_3d.tres").duplicate()
	var map = add_map("CityMap3D", city(), {city_theme = theme})
	var shown = map.get_layout()
	theme.cell_size_3d = 5.0
	await settle()
	check_equal([map.get_layout(), map.get_bounds().size.x], [shown, 120.0])
	map.city_theme = CityTheme.new()
	await settle()
	check("no art" in map._get_warnings()[0])


func test_bad_settings_log_once_and_keep_the_city():
	for type in CLASSES:
		var map = add_map(type, city())
		var shown = map.get_layout()
		expect_error(type + ": city_width is 2")
		map.generator.city_width = 2
		await settle()
		map.collision_enabled = true
		await settle()
		check_equal(map.get_layout(), shown)
		check("city_width is 2" in map._get_warnings()[0])
		map.generator.city_width = 20
		await settle()
		check_equal(map._get_warnings(), PackedStringArray())


func test_a_wrong_resource_or_region_is_named():
	expect_error("generator is a Gradient")
	check_equal(add_map("CityMap2D", Gradient.new()).get_layout(), null)
	expect_error("misses the map of 24×24")
	add_map("CityMap3D", city(), {region = Rect2i(30, 0, 4, 4)})


func test_a_given_layout_stays_until_the_generator_is_asked_again():
	for type in CLASSES:
		var map = add_map(type, city())
		var given := city(9).generate()
		map.show_layout(given)
		map.collision_enabled = true
		await settle()
		check_equal(map.get_layout(), given)
		map.regenerate()
		check_equal(map.get_layout().get_size(), Vector2i(24, 24))
	expect_error("null or has no cells")
	add_map("CityMap2D", city()).show_layout(CityLayout.new())


func test_region_chooses_the_cells_but_not_the_layout():
	var map = add_map("CityMap2D", city(), {region = Rect2i(20, 2, 10, 3)})
	check_equal(tiles(map).size(), 12)
	check(tiles(map).has(Vector2i(23, 4)))
	check_equal(map.get_layout().get_size(), Vector2i(24, 24))


func test_cells_and_positions_agree_with_the_tiles():
	for theme in ["top_down", "isometric"]:
		var properties := {position = Vector2(70, -9), rotation = 0.4, scale = Vector2(2, 2)}
		properties.city_theme = load(ADDON + "themes/%s.tres" % theme)
		var map = add_map("CityMap2D", city(), properties)
		for cell in [Vector2i.ZERO, Vector2i(23, 4), Vector2i(-3, 40)]:
			var middle: Vector2 = map.cell_to_world(cell)
			check_equal(map.world_to_cell(middle), cell)
			check_equal(map.get_bounds().has_point(map.to_local(middle)), cell.x >= 0)
			for layer in drawn(map, "TileMapLayer"):
				check(layer.to_global(layer.map_to_local(cell)).distance_to(middle) < 0.01)


func test_cells_and_positions_in_3d():
	var map = add_map(
		"CityMap3D", city(), {position = Vector3(5, 1, -9), rotation = Vector3(0, 0.4, 0)}
	)
	for cell in [Vector2i.ZERO, Vector2i(23, 4), Vector2i(-3, 40)]:
		check_equal(map.world_to_cell(map.cell_to_world(cell) + Vector3.UP * 7), cell)
	var last: Vector3 = map.to_local(map.cell_to_world(Vector2i(23, 23)))
	check(last.distance_to(map.get_bounds().end * 23.5 / 24) < 0.001)


func test_building_heights_grow_with_floors():
	var map = add_map("CityMap3D", null)
	var layout: CityLayout = map.get_layout()
	var indices := range(layout.get_building_count())
	indices.sort_custom(
		func(a, b): return layout.get_building(a).floors < layout.get_building(b).floors
	)
	check(map.get_building_height(indices[0]) > 0)
	check(map.get_building_height(indices[-1]) > map.get_building_height(indices[0]))
	expect_error("index is -1")
	check_equal(map.get_building_height(-1), 0.0)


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
	script.source_code = "extends CityMap2D\nvar seen: CityLayout\nfunc _ready() -> void:\n\tseen = get_layout()"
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
	house.set_script(preload("nodes_house.gd"))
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
